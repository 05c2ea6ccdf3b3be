/* What the headers say that threads may share, or split between them, gives the same answers as on one
 * thread. run.sh also runs this under ThreadSanitizer. */
#include "cli/pool.h"
#include "sim/assets.h"
#include "sim/sim.h"

#include <kartwit/kartwit.h>

#include <stdio.h>
#include <string.h>

enum {
    JOBS = 4,
    AGENTS = 3000, /* enough for an update to split its work */
    RACERS = 3,
};

typedef struct shared {
    const kwit_track *track;
    const kwit_behaviour *behaviour;
    const kwit_director *director;
    kwit_planner *planner;
    uint64_t hashes[JOBS];
    double costs[JOBS];
} shared;

/* Each race lays its own line on the shared track. */
static void race_and_plan(void *context, uint32_t job) {
    shared *s = context;
    sim_racer racers[RACERS];
    for (int i = 0; i < RACERS; i++)
        racers[i] = (sim_racer){.behaviour = s->behaviour};
    sim_desc desc = sim_desc_default(s->track, racers, RACERS);
    desc.director = s->director;
    sim_game *game = sim_create(&desc, NULL);
    if (game) {
        sim_run_for(game, 5.0);
        s->hashes[job] = game->clock->hash;
    }
    sim_destroy(game);

    int32_t steps[2];
    kwit_plan_request request = kwit_plan_request_default();
    request.goal = "fed";
    request.steps = steps;
    request.step_capacity = 2;
    kwit_plan plan = kwit_plan_default();
    kwit_planner_plan(s->planner, &request, &plan, NULL);
    s->costs[job] = plan.cost;
}

static bool races_and_plans_share_what_never_changes(cli_pool *pool) {
    sim_assets assets = sim_assets_make(NULL, NULL);
    shared s = {
        .track = sim_load_track_text(&assets, &sim_shipped_tracks[0], false),
        .behaviour = sim_load_shipped(&assets, "racer.yaml"),
        .director = sim_load_director(&assets, "rubber_band.yaml", true),
        .planner = kwit_planner_create(NULL, NULL),
    };
    kwit_planner_add_step(s.planner, "buy", NULL, "has_food", 2, NULL);
    kwit_planner_add_step(s.planner, "eat", "has_food", "fed", 1, NULL);
    shared alone = s;
    cli_pool_run(pool, race_and_plan, &s, JOBS);
    race_and_plan(&alone, 0);
    bool same = alone.hashes[0] != 0;
    for (int job = 0; job < JOBS; job++)
        same = same && s.hashes[job] == alone.hashes[0] && s.costs[job] == 2 + 1;
    kwit_planner_destroy(s.planner);
    sim_assets_free(&assets);
    return same;
}

/* Each agent eats when its hunger is above a half. */
static bool agents_split_an_update(cli_pool *pool) {
    static const char TEXT[] = "{kartwit: 1, inputs: {hunger: {range: [0, 1]}},"
                               " actions: {idle: {score: 0.5}, eat: {score: {input: hunger}}}}";
    static double hungers[AGENTS];
    static int32_t winners[AGENTS];
    kwit_behaviour *behaviour = kwit_behaviour_parse("b.yaml", TEXT, strlen(TEXT), NULL, NULL);
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    desc.tasks = cli_pool_tasks(pool);
    kwit_agents *agents = kwit_agents_create(&desc, NULL, NULL);
    kwit_binding binding = kwit_binding_default();
    binding.type = KWIT_FIELD_DOUBLE;
    bool right = kwit_agents_bind(agents, kwit_agents_input(agents, "hunger"), &binding) == KWIT_OK;
    for (uint32_t id = 0; id < AGENTS; id++)
        kwit_agents_add(agents, id, &hungers[id], &(kwit_agent){0});
    for (int tick = 0; tick < 20; tick++) {
        for (int id = 0; id < AGENTS; id++)
            hungers[id] = (id + tick) % 7 / 7.0;
        kwit_agents_update(agents, 0.1);
        kwit_agents_get_winners(agents, 0, winners, AGENTS);
        for (int id = 0; id < AGENTS; id++)
            right = right && winners[id] == (hungers[id] > 0.5);
    }
    kwit_agents_destroy(agents);
    kwit_behaviour_destroy(behaviour);
    return right;
}

int main(void) {
    cli_pool *pool = cli_pool_create(2);
    const char *fault = !pool ? "there is no second thread"
                        : !races_and_plans_share_what_never_changes(pool)
                            ? "races or plans differ when they share"
                        : !agents_split_an_update(pool) ? "agents decide wrongly on two threads"
                                                        : NULL;
    cli_pool_destroy(pool);
    if (fault)
        fprintf(stderr, "%s\n", fault);
    return fault != NULL;
}
