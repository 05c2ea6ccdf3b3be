/* Structs that start with a size can grow. Each call that takes one is given it shorter than the library's,
 * as by a program from an earlier release, and longer, as by one from a later. What lies past its end is NaN,
 * -1 and a wild pointer all at once, and must be neither read nor written. abi.sh checks that none is left
 * out. */
#include "support/check.h"

#include <kartwit/kartwit.h>

enum {
    POISON = 0xff,
    GUARD_BYTES = 32,
    MOST_COPIES = 64,
    COPY_BYTES = 1024
};

typedef struct scene {
    int change; /* bytes by which the program's structs differ from the library's */
    _Alignas(8) unsigned char copies[MOST_COPIES][COPY_BYTES];
    size_t lengths[MOST_COPIES];
    int count;
    kwit_host *host;
    kwit_track *track;
    kwit_error error;
} scene;

/* An array of `count` equal structs, as the other release lays them out. */
static void *resize(scene *s, const void *value, size_t ours, size_t count) {
    uint32_t size = (uint32_t)((int)ours + s->change);
    assert_true(s->count < MOST_COPIES && size * count + GUARD_BYTES <= COPY_BYTES);
    unsigned char *copy = s->copies[s->count];
    for (size_t i = 0; i < count; i++) {
        memcpy(copy + i * size, value, size < ours ? size : ours);
        memcpy(copy + i * size, &size, sizeof size);
    }
    memset(copy + size * count, POISON, GUARD_BYTES);
    s->lengths[s->count++] = size * count;
    return copy;
}

#define OTHER(value) resize(s, &(value), sizeof(value), 1)
#define TWO_OTHERS(value) resize(s, &(value), sizeof(value), 2)
#define assert_ok(call) assert_int_equal(call, KWIT_OK)

static const kwit_vec3 SQUARE[] = {{0, 0, 0}, {50, 0, 0}, {50, 50, 0}, {0, 50, 0}};

static void make_track(scene *s) {
    kwit_host host = kwit_host_default();
    s->host = OTHER(host);
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.points = SQUARE;
    ribbon.count = 4;
    ribbon.width = 12;
    kwit_section_desc section = kwit_section_desc_default();
    section.grip = 0.5f;
    kwit_spot_desc spot = kwit_spot_desc_default();
    spot.tag = "pad";
    spot.radius = 2;
    kwit_gate_desc gate = kwit_gate_desc_default();
    gate.from = 1;
    gate.to = 1.5;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = OTHER(ribbon);
    desc.sections = TWO_OTHERS(section);
    desc.spots = TWO_OTHERS(spot);
    desc.gates = TWO_OTHERS(gate);
    desc.ribbon_count = 1;
    desc.section_count = desc.spot_count = desc.gate_count = 2;
    s->track = kwit_track_create(OTHER(desc), s->host, &s->error);
    assert_non_null(s->track);
}

/* A straight road 8 m wide, between walls. */
static bool look_up(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    (void)user, (void)from;
    assert_int_equal(hit->size, sizeof *hit);
    hit->ground = fabs(to->y) < 4 ? KWIT_GROUND_ROAD : KWIT_GROUND_WALL;
    return true;
}

static void probe_track(scene *s) {
    kwit_ribbon_desc path = kwit_ribbon_desc_default();
    path.points = SQUARE;
    path.count = 2;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.closed = false;
    desc.ribbons = &path;
    desc.ribbon_count = 1;
    kwit_probe_desc probe = kwit_probe_desc_default();
    probe.lookup = true;
    probe.probe = look_up;
    kwit_track *track = kwit_track_create_probed(&desc, OTHER(probe), s->host, &s->error);
    kwit_track_info info = kwit_track_info_default();
    assert_ok(kwit_track_get_info(track, &info));
    assert_near(info.width, 8, 0.2);
    kwit_track_destroy(track);
}

static void ask_track(scene *s) {
    kwit_track_info info = kwit_track_info_default(), *other_info = OTHER(info);
    kwit_ribbon_info ribbon = kwit_ribbon_info_default();
    kwit_spot_info spot = kwit_spot_info_default(), *other_spot = OTHER(spot);
    kwit_gate_info gate = kwit_gate_info_default();
    kwit_road road = kwit_road_default(), *other_road = OTHER(road);
    assert_ok(kwit_track_get_info(s->track, other_info));
    assert_ok(kwit_track_get_ribbon(s->track, 0, OTHER(ribbon)));
    assert_ok(kwit_track_get_spot(s->track, 1, other_spot));
    assert_ok(kwit_track_get_gate(s->track, 1, OTHER(gate)));
    assert_ok(kwit_track_get_road(s->track, (kwit_location){.distance = 20}, other_road));
    kwit_vehicle vehicle = kwit_vehicle_default();
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.vehicle = OTHER(vehicle);
    kwit_grid_slot slot = kwit_grid_slot_default(), *other_slot = OTHER(slot);
    assert_ok(kwit_track_get_grid_slot(s->track, OTHER(grid), 7, other_slot, &s->error));
    assert_near(other_slot->forward.y, -1, 1e-3);
    assert_near(other_info->width, 12, 0.5);
    assert_near(other_spot->radius, 2, 1e-6);
    assert_near(other_road->left_width, 6, 0.5);
}

static bool discard(void *user, const void *data, size_t length) {
    (void)user, (void)data, (void)length;
    return true;
}

static void lay_line(scene *s) {
    kwit_vehicle vehicle = kwit_vehicle_default(), *other = OTHER(vehicle);
    assert_ok(kwit_vehicle_write(other, (kwit_sink){discard, NULL}, s->host, &s->error));
    static const char TEXT[] = "{kartwit: 1, top_speed: 20, acceleration: 5, braking: 9, grip: 9}";
    assert_ok(kwit_vehicle_parse(other, "v.yaml", TEXT, sizeof TEXT - 1, s->host, &s->error));
    assert_ok(kwit_vehicle_estimate(other, 2, 1, 5, s->host, &s->error));
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = other;
    kwit_line *line = kwit_line_create(s->track, OTHER(desc), s->host, &s->error);
    kwit_line_sample sample = kwit_line_sample_default(), *other_sample = OTHER(sample);
    assert_ok(kwit_line_get_sample(line, KWIT_LANE_CENTRE, 0, 25, other_sample));
    assert_near(other_sample->offset, 0, 2.1);
    kwit_line_destroy(line);

    kwit_pin pin = kwit_pin_default();
    pin.position = kwit_track_point_at(s->track, (kwit_location){.distance = 25, .offset = -2});
    desc.pins = TWO_OTHERS(pin);
    desc.pin_count = 2;
    line = kwit_line_create(s->track, &desc, s->host, &s->error);
    assert_ok(kwit_line_get_sample(line, KWIT_LANE_RACING, 0, 25, other_sample));
    assert_near(other_sample->offset, -2, 0.2);
    kwit_line_destroy(line);
}

static void learn_laps(scene *s) {
    kwit_learner *learner = kwit_learner_create(s->track, 4, s->host, &s->error);
    kwit_observation seen = kwit_observation_default(), *other = OTHER(seen);
    kwit_track_info track = kwit_track_info_default();
    kwit_track_get_info(s->track, &track);
    for (int step = 0; step < 700; step++) {
        other->time = step * 0.1;
        kwit_location place = {.distance = (float)fmod(step, track.length)};
        other->position = kwit_track_point_at(s->track, place);
        assert_ok(kwit_learner_watch(learner, other));
    }
    kwit_lap_info lap = kwit_lap_info_default(), *other_lap = OTHER(lap);
    assert_ok(kwit_learner_get_lap(learner, 1, other_lap));
    assert_near(other_lap->time, track.length / 10, 0.2);
    kwit_ghost *ghost = kwit_learner_make_ghost(learner, &s->error);
    kwit_ghost_pose pose = kwit_ghost_pose_default();
    assert_ok(kwit_ghost_get_pose(ghost, 1, OTHER(pose)));
    kwit_ghost_destroy(ghost);
    kwit_learner_destroy(learner);
}

static void dress_race(scene *s, kwit_race *race) {
    kwit_item_desc item = kwit_item_desc_default();
    item.name = item.role = "boost";
    int32_t number;
    assert_ok(kwit_race_add_item(race, OTHER(item), &number));
    kwit_meter_desc meter = kwit_meter_desc_default();
    meter.name = "nitro";
    assert_ok(kwit_race_add_meter(race, OTHER(meter), &number));
    kwit_hazard_desc cone = kwit_hazard_desc_default();
    cone.radius = 1;
    kwit_hazard hazard;
    assert_ok(kwit_race_add_hazard(race, OTHER(cone), &hazard));
    assert_ok(kwit_race_set_hazard(race, hazard, OTHER(cone)));
    kwit_viewer viewer = kwit_viewer_default();
    assert_ok(kwit_race_set_viewers(race, TWO_OTHERS(viewer), 2));
}

static void run_race(scene *s) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = s->track;
    kwit_race *race = kwit_race_create(OTHER(desc), s->host, &s->error);
    dress_race(s, race);
    kwit_behaviour *behaviour = kwit_racing_load("racer.yaml", s->host, &s->error);
    kwit_vehicle vehicle = kwit_vehicle_default();
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.behaviour = behaviour;
    entry.vehicle = OTHER(vehicle);
    kwit_racer racer;
    assert_ok(kwit_race_add_racer(race, OTHER(entry), &racer));
    kwit_dump_desc recording = kwit_dump_desc_default();
    recording.sink.write = discard;
    kwit_dump *dump = kwit_dump_create(OTHER(recording), s->host, &s->error);
    assert_ok(kwit_race_record(race, dump));

    kwit_state state = kwit_state_default();
    state.position.x = 15;
    state.forward.x = 1;
    assert_ok(kwit_race_set_state(race, racer, OTHER(state)));
    assert_ok(kwit_race_update(race, 0.1));
    kwit_controls controls = kwit_controls_default(), *other_controls = OTHER(controls);
    kwit_standing standing = kwit_standing_default(), *other_standing = OTHER(standing);
    kwit_rails_pose pose = kwit_rails_pose_default();
    kwit_canvas canvas = kwit_canvas_default();
    assert_ok(kwit_race_get_controls(race, racer, other_controls));
    assert_ok(kwit_race_get_standing(race, racer, other_standing));
    assert_ok(kwit_race_get_rails_pose(race, racer, OTHER(pose)));
    assert_ok(kwit_race_draw(race, racer, OTHER(canvas)));
    kwit_event event = kwit_event_default(), *other_event = OTHER(event);
    assert_true(kwit_race_poll(race, other_event) && other_event->channel == 0);
    assert_between(other_controls->throttle, 0.1, 1);
    assert_int_equal(other_standing->place, 1);
    kwit_finding finding = kwit_finding_default(), *other_finding = OTHER(finding);
    for (int tick = 0; tick < 100; tick++)
        assert_ok(kwit_race_update(race, 0.1));
    assert_ok(kwit_race_get_finding(race, racer, 0, other_finding));
    assert_string_equal(other_finding->id, "not_moving");
    assert_ok(kwit_dump_destroy(dump));
    kwit_race_destroy(race);
    kwit_behaviour_destroy(behaviour);
}

static void run_agents(scene *s) {
    static const char TEXT[] =
        "{kartwit: 1, inputs: {need: {range: [0, 1]}}, actions: {act: {score: {input: need}}}}";
    kwit_behaviour *behaviour = kwit_behaviour_parse("b.yaml", TEXT, sizeof TEXT - 1, s->host, &s->error);
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    kwit_agents *agents = kwit_agents_create(OTHER(desc), s->host, &s->error);
    float need = 0.25f;
    kwit_agent agent;
    assert_ok(kwit_agents_add(agents, 0, &need, &agent));
    kwit_binding binding = kwit_binding_default();
    assert_ok(kwit_agents_bind(agents, kwit_agents_input(agents, "need"), OTHER(binding)));
    assert_ok(kwit_agents_update(agents, 0.1));
    kwit_decision decision = kwit_decision_default(), *other = OTHER(decision);
    assert_ok(kwit_agents_get_decision(agents, agent, 0, other));
    assert_near(other->score, 0.25, 1e-6);
    kwit_change change = kwit_change_default(), *other_change = OTHER(change);
    assert_false(kwit_agents_poll(agents, &(kwit_change){0})); /* and the change is not lost */
    assert_true(kwit_agents_poll(agents, other_change) && other_change->action == 0);
    kwit_agents_destroy(agents);
    kwit_behaviour_destroy(behaviour);
}

static void make_plan(scene *s) {
    kwit_planner *planner = kwit_planner_create(s->host, &s->error);
    assert_ok(kwit_planner_add_step(planner, "eat", NULL, "fed", 3, &s->error));
    int32_t step;
    kwit_plan_request request = kwit_plan_request_default();
    request.goal = "fed";
    request.steps = &step;
    request.step_capacity = 1;
    kwit_plan plan = kwit_plan_default(), *other = OTHER(plan);
    assert_ok(kwit_planner_plan(planner, OTHER(request), other, &s->error));
    assert_near(other->cost, 3, 1e-9);
    kwit_planner_destroy(planner);
}

static void call_everything(int change) {
    scene s = {.change = change};
    make_track(&s);
    probe_track(&s);
    ask_track(&s);
    lay_line(&s);
    learn_laps(&s);
    run_race(&s);
    run_agents(&s);
    make_plan(&s);
    kwit_track_destroy(s.track);
    for (int i = 0; i < s.count; i++) {
        for (size_t at = 0; at < GUARD_BYTES; at++)
            assert_int_equal(s.copies[i][s.lengths[i] + at], POISON);
    }
}

static void shorter_structs_of_an_earlier_release_work(void **state) {
    (void)state;
    call_everything(-8);
}

static void longer_structs_of_a_later_release_work(void **state) {
    (void)state;
    call_everything(16);
}

static void host_written_without_its_size_keeps_its_axes(void **state) {
    (void)state;
    static const char TEXT[] =
        "{kartwit: 1, width: 8, smooth: false, points: [[0, 0, 5], [90, 0, 5], [90, 90, 5], [0, 90, 5]]}";
    kwit_host host = {.axes = KWIT_AXES_UNITY};
    kwit_track *track = kwit_track_parse("t.yaml", TEXT, sizeof TEXT - 1, &host, NULL);
    assert_non_null(track);
    assert_near(kwit_track_point_at(track, (kwit_location){.distance = 40}).y, 5, 1e-3);
    kwit_track_destroy(track);
}

static void host_in_other_axes_than_its_track_is_refused(void **state) {
    (void)state;
    kwit_error error;
    kwit_track *track = kwit_track_create_loop(SQUARE, (const float[]){9, 9, 9, 9}, 4, NULL, &error);
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_UNITY;
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    assert_null(kwit_race_create(&desc, &host, &error));
    assert_contains(error.message, "other axes");
    assert_null(kwit_line_create(track, NULL, &host, &error));
    assert_contains(error.message, "other axes");
    kwit_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shorter_structs_of_an_earlier_release_work),
        cmocka_unit_test(longer_structs_of_a_later_release_work),
        cmocka_unit_test(host_written_without_its_size_keeps_its_axes),
        cmocka_unit_test(host_in_other_axes_than_its_track_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
