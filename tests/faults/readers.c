#include "faults/readers.h"

#include "utility/load/expect.h"

#include <kartwit/kartwit.h>

#include <string.h>

/* Gives every input a value and every list a target, where the behaviour allows it. */
static void feed(kwit_agents *agents, kwit_agent agent, float value) {
    const kwit_behaviour *behaviour = kwit_agents_behaviour(agents);
    int32_t lists = kwit_behaviour_count(behaviour, KWIT_PART_TARGETS);
    for (int32_t list = 0; list < lists; list++)
        (void)kwit_agents_set_targets(agents, agent, list, (const uint32_t[]){7}, 1);
    for (int32_t input = 0; input < kwit_behaviour_count(behaviour, KWIT_PART_INPUT); input++) {
        (void)kwit_agents_set_input(agents, agent, input, value);
        for (int32_t list = 0; list < lists; list++)
            (void)kwit_agents_set_target_input(agents, agent, list, 0, input, value);
    }
}

static bool run_agent(const kwit_behaviour *behaviour, const kwit_host *host, kwit_error *error) {
    static const float VALUES[] = {0, 1, 0.5f, -1e30f};
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    kwit_agents *agents = kwit_agents_create(&desc, host, error);
    kwit_agent agent;
    bool ok = agents && kwit_agents_add(agents, 1, NULL, &agent) == KWIT_OK;
    for (size_t i = 0; ok && i < KWIT_COUNT(VALUES); i++) {
        ok = kwit_agents_update(agents, 0.5) == KWIT_OK;
        feed(agents, agent, VALUES[i]);
    }
    if (agents && !ok)
        *error = *kwit_agents_error(agents);
    kwit_agents_destroy(agents);
    return ok;
}

static bool meets_expectations(const kwit_behaviour *behaviour, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    (void)kwit_behaviour_test(&loader, behaviour);
    return kwit_loader_end(&loader) == KWIT_OK;
}

/* Also lets an agent decide. */
static bool read_behaviour(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_behaviour *behaviour = kwit_behaviour_parse("b.yaml", data, length, host, error);
    bool taken = behaviour && run_agent(behaviour, host, error) && meets_expectations(behaviour, host, error);
    kwit_behaviour_destroy(behaviour);
    return taken;
}

static kwit_race *create_small_race(const kwit_track *track, const kwit_host *host, kwit_error *error) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.max_racers = 1;
    return track ? kwit_race_create(&desc, host, error) : NULL;
}

static kwit_track *create_small_track(const kwit_host *host, kwit_error *error) {
    const kwit_vec3 corners[] = {{0, 0, 0}, {40, 0, 0}, {40, 30, 0}, {0, 30, 0}};
    return kwit_track_create_loop(corners, (const float[]){12, 12, 12, 12}, 4, host, error);
}

/* Holds one racer at the origin for a few ticks. */
static bool run_racer(const kwit_track *track, const kwit_behaviour *behaviour, const kwit_host *host,
                      kwit_error *error) {
    kwit_race *race = behaviour ? create_small_race(track, host, error) : NULL;
    kwit_racer_desc bot = kwit_racer_desc_default();
    bot.behaviour = behaviour;
    kwit_state state = kwit_state_default();
    state.forward = (kwit_vec3){1, 0, 0};
    kwit_racer racer;
    bool ok = race && kwit_race_add_racer(race, &bot, &racer) == KWIT_OK;
    for (int tick = 0; ok && tick < 4; tick++)
        ok = kwit_race_set_state(race, racer, &state) == KWIT_OK && kwit_race_update(race, 0.05f) == KWIT_OK;
    if (race && !ok)
        *error = *kwit_race_error(race);
    kwit_race_destroy(race);
    return ok;
}

/* Also lets a racer drive by it. */
static bool read_racer(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_behaviour *behaviour =
        kwit_racing_load_layers(&(kwit_layer){"r.yaml", data, length}, 1, host, error);
    kwit_track *track = behaviour ? create_small_track(host, error) : NULL;
    bool taken = run_racer(track, behaviour, host, error);
    kwit_track_destroy(track);
    kwit_behaviour_destroy(behaviour);
    return taken;
}

/* Also plans for the last atom, from a state in which the first three are true, false and true. */
static bool read_plan(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_planner *planner = kwit_planner_parse("p.yaml", data, length, host, error);
    int32_t steps[8];
    kwit_plan plan = kwit_plan_default();
    kwit_plan_request request = kwit_plan_request_default();
    request.facts = (const int8_t[]){1, -1, 1};
    request.fact_count = 3;
    request.goal = kwit_planner_atom_name(planner, kwit_planner_atom_count(planner) - 1);
    request.steps = steps;
    request.step_capacity = sizeof steps / sizeof *steps;
    bool taken = planner && (!request.goal || kwit_planner_plan(planner, &request, &plan, error) == KWIT_OK);
    kwit_planner_destroy(planner);
    return taken;
}

static bool read_expression(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    char text[1024] = {0};
    memcpy(text, data, length < sizeof text ? length : sizeof text - 1);
    kwit_planner *planner = kwit_planner_create(host, error);
    int32_t step;
    kwit_plan plan = kwit_plan_default();
    kwit_plan_request request = kwit_plan_request_default();
    request.goal = text;
    request.state = text + strlen(text) / 2;
    request.steps = &step;
    request.step_capacity = 1;
    bool taken = planner && kwit_planner_add_step(planner, "s", request.state, text, 1, error) == KWIT_OK &&
                 kwit_planner_plan(planner, &request, &plan, error) == KWIT_OK;
    kwit_planner_destroy(planner);
    return taken;
}

/* Also reverses the track. */
static bool read_named_track(const char *name, const void *data, size_t length, const kwit_host *host,
                             kwit_error *error) {
    kwit_track *track = kwit_track_parse(name, data, length, host, error);
    kwit_track *reversed = track ? kwit_track_create_reversed(track, error) : NULL;
    bool taken = reversed != NULL;
    kwit_track_destroy(reversed);
    kwit_track_destroy(track);
    return taken;
}

static bool read_track(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    return read_named_track("t.yaml", data, length, host, error);
}

static bool read_circuit(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    return read_named_track("t.csv", data, length, host, error);
}

static bool read_line(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_track *track = kwit_track_parse("t.csv", data, length, host, error);
    kwit_line *line = track ? kwit_line_create(track, NULL, host, error) : NULL;
    bool taken = line != NULL;
    kwit_line_destroy(line);
    kwit_track_destroy(track);
    return taken;
}

static bool read_vehicle(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    return kwit_vehicle_parse(&vehicle, "v.yaml", data, length, host, error) == KWIT_OK;
}

static bool read_style(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_style *style = kwit_style_parse("style.yaml", data, length, host, error);
    bool taken = style != NULL;
    kwit_style_destroy(style);
    return taken;
}

static bool read_ghost(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_ghost *ghost = kwit_ghost_parse("ghost.csv", data, length, host, error);
    bool taken = ghost != NULL;
    kwit_ghost_destroy(ghost);
    return taken;
}

static bool read_director(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_director *director = kwit_director_parse("director.yaml", data, length, host, error);
    bool taken = director != NULL;
    kwit_director_destroy(director);
    return taken;
}

/* A track, and all that a race then makes of it. */
static bool read_race(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_track *track = kwit_track_parse("t.yaml", data, length, host, error);
    kwit_behaviour *behaviour = track ? kwit_racing_load("racer.yaml", host, error) : NULL;
    bool taken = run_racer(track, behaviour, host, error);
    kwit_behaviour_destroy(behaviour);
    kwit_track_destroy(track);
    return taken;
}

static bool read_calibration(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    kwit_track *track = create_small_track(host, error);
    kwit_race *race = create_small_race(track, host, error);
    kwit_racer_desc learner = kwit_racer_desc_default();
    learner.calibrate = true;
    kwit_racer racer;
    bool taken = race && kwit_race_add_racer(race, &learner, &racer) == KWIT_OK &&
                 kwit_race_parse_calibration(race, racer, "c.yaml", data, length) == KWIT_OK;
    if (race && !taken)
        *error = *kwit_race_error(race);
    kwit_race_destroy(race);
    kwit_track_destroy(track);
    return taken;
}

const reader READERS[] = {
    /* One row a reader. */
    {"behaviour", "behaviour.yaml", read_behaviour},
    {"racer", "racer.yaml", read_racer},
    {"plan", "plan.yaml", read_plan},
    {"expression", "expression.txt", read_expression},
    {"track", "track.yaml", read_track},
    {"circuit", "circuit.csv", read_circuit},
    {"line", "circuit.csv", read_line},
    {"vehicle", "vehicle.yaml", read_vehicle},
    {"style", "style.yaml", read_style},
    {"ghost", "laps.csv", read_ghost},
    {"director", "director.yaml", read_director},
    {"calibration", "calibration.yaml", read_calibration},
    {"snapshot", "snapshot.txt", read_snapshot},
    {"agent", "snapshot.txt", read_agent},
    {"race", "track.yaml", read_race},
    {"race_file", "race.yaml", read_race_file},
    {0},
};

const reader *find_reader(const char *name) {
    const reader *r = READERS;
    while (r->name && strcmp(r->name, name) != 0)
        r++;
    return r->name ? r : NULL;
}
