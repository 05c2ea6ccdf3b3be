/* Thousands of racers: spread round a winding ring in a real race, and all in one heap. */
#include "cli/pool.h"
#include "support/game.h"
#include "tick.h"

#define METRES_PER_RACER 6.0
#define METRES_PER_POINT 40.0
#define WARM_UP_SECONDS 4.0

enum {
    FEW = 1000,
    MANY = 10000,
    SKIPPED = 4, /* ticks after a restore, which sorts afresh and cools the caches */
    TICKS = 16 + SKIPPED,
    REPEATS = 3,
    POINTS_PER_BOX = 2,
};

static kwit_track *make_ring(int32_t racers) {
    int32_t count = (int32_t)(racers * METRES_PER_RACER / METRES_PER_POINT) / 6 * 6;
    kwit_vec3 *points = must(calloc((size_t)count, sizeof *points), NULL);
    kwit_spot_desc *boxes = must(calloc((size_t)count, sizeof *boxes), NULL);
    kwit_ribbon_desc road = kwit_ribbon_desc_default();
    kwit_track_desc desc = kwit_track_desc_default();
    for (int32_t i = 0; i < count; i++) {
        double angle = 2.0 * KWIT_PI * i / count;
        double radius = count * METRES_PER_POINT / (2.0 * KWIT_PI) + 30.0 * kwit_sin(2.0 * KWIT_PI * i / 6.0);
        points[i] = (kwit_vec3){radius * kwit_cos(angle), radius * kwit_sin(angle), 0.0};
        if (i % POINTS_PER_BOX == 0) {
            boxes[desc.spot_count] = kwit_spot_desc_default();
            boxes[desc.spot_count].tag = "item_box";
            boxes[desc.spot_count++].position = points[i];
        }
    }
    road.points = points;
    road.count = count;
    road.width = 14.0f;
    road.smooth = true;
    desc.ribbons = &road;
    desc.ribbon_count = 1;
    desc.spots = boxes;
    kwit_error error;
    kwit_track *track = must(kwit_track_create(&desc, NULL, &error), &error);
    free(points);
    free(boxes);
    return track;
}

/* Lets one race run on one thread or two, and times the work that it hands out. */
typedef struct crew {
    cli_pool *pool;
    double handed_out; /* ns */
} crew;

static void run_jobs(void *user, void (*job)(void *context, uint32_t index), void *context, uint32_t count) {
    crew *c = user;
    double start = busy();
    cli_pool_run(c->pool, job, context, count);
    c->handed_out += busy() - start;
}

/* Their paces differ, so that they pass each other, and every fourth starts with an item. */
static sim_game *start_crowd(sim_assets *assets, const kwit_track *track, int32_t count, crew *workers) {
    static const sim_param paces[] = {{"pace", 1.0f}, {"pace", 0.9f}, {"pace", 0.95f}};
    kwit_track_info info = {.size = sizeof info};
    kwit_track_get_info(track, &info);
    sim_racer *racers = must(calloc((size_t)count, sizeof *racers), NULL);
    for (int32_t i = 0; i < count; i++) {
        racers[i] = (sim_racer){
            .behaviour = must(sim_load_shipped(assets, "racer.yaml"), &assets->error),
            .params = &paces[i % 3],
            .param_count = 1,
            .start = sim_start_on(track, (float)(info.length * i / count), 3.0f * (float)(i % 3 - 1), 12.0f),
            .items = {i % 4 ? SIM_NO_ITEM : (sim_item)(1 + i / 4 % (SIM_ITEM_END - 1))},
        };
    }
    sim_desc desc = sim_desc_default(track, racers, count);
    desc.countdown = 0.0f;
    desc.count_actions = false;
    desc.race.tasks = (kwit_tasks){run_jobs, workers};
    sim_game *game = start_game(&desc);
    free(racers);
    sim_run_for(game, WARM_UP_SECONDS);
    return game;
}

static double tick_time(sim_game *game, double (*timer)(void)) {
    double times[TICKS];
    time_ticks(game, TICKS, REPEATS, timer, times);
    return mean_of(times + SKIPPED, TICKS - SKIPPED);
}

/* One thread and two take turns on the same clock, so that a slow spell of the machine hits both. */
static double gain_of_two_threads(sim_game *game, crew *workers) {
    cli_pool *pool = cli_pool_create(2);
    double least[2] = {INFINITY, INFINITY};
    for (int32_t turn = 0; turn < 2 * REPEATS; turn++) {
        workers->pool = turn % 2 ? pool : NULL;
        least[turn % 2] = fmin(least[turn % 2], tick_time(game, now));
    }
    workers->pool = NULL;
    cli_pool_destroy(pool);
    return least[0] / least[1];
}

static double shared_out(sim_game *game, crew *workers) {
    double times[TICKS];
    workers->handed_out = 0.0;
    time_ticks(game, TICKS, 1, busy, times);
    return workers->handed_out / (TICKS * mean_of(times, TICKS));
}

/* A race with `count` stock racers, whose memory `counter` follows. */
static kwit_race *fill_race(sim_assets *assets, const kwit_track *track, const kwit_line *line, int32_t count,
                            test_game *counter, kwit_racer *racers) {
    kwit_host host = test_game_host(counter);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.max_racers = count;
    desc.max_hazards = racers ? count : desc.max_hazards;
    kwit_error error;
    kwit_race *race = must(kwit_race_create(&desc, &host, &error), &error);
    kwit_racer_desc bot = kwit_racer_desc_default();
    bot.behaviour = must(sim_load_shipped(assets, "racer.yaml"), &assets->error);
    bot.line = line;
    for (int32_t i = 0; i < count; i++) {
        kwit_racer unused;
        kwit_race_add_racer(race, &bot, racers ? &racers[i] : &unused);
    }
    return race;
}

static void measure_memory(sim_assets *assets) {
    const kwit_track *track = must(sim_load_track_text(assets, sim_shipped_tracks, false), &assets->error);
    const kwit_line *line = must(sim_make_line(assets, track, NULL, NULL), &assets->error);
    const int32_t counts[] = {16, MANY};
    double bytes[2];
    for (int i = 0; i < 2; i++) {
        test_game counter = {0};
        kwit_race *race = fill_race(assets, track, line, counts[i], &counter, NULL);
        bytes[i] = (double)counter.bytes;
        kwit_race_destroy(race);
    }
    double each = (bytes[1] - bytes[0]) / (counts[1] - counts[0]);
    report("memory for each added racer", each / 1024.0, "KB", false, 6.0);
    printf("    and %.0f KB of shared pools, at their default sizes\n",
           (bytes[0] - counts[0] * each) / 1024.0);
}

void measure_crowd(sim_assets *assets) {
    crew workers = {0};
    kwit_track *track = make_ring(FEW);
    sim_game *game = start_crowd(assets, track, FEW, &workers);
    double few = tick_time(game, busy) / FEW;
    sim_destroy(game);
    kwit_track_destroy(track);

    track = make_ring(MANY);
    game = start_crowd(assets, track, MANY, &workers);
    double full = tick_time(game, busy);
    report("a racer's cost, from 1,000 to 10,000", full / MANY / few, "times", false, 1.3);
    printf("    %.0f ns and %.0f ns\n", few, full / MANY);

    report("two threads, 10,000 racers", gain_of_two_threads(game, &workers), "times", true, 1.7);
    double share = shared_out(game, &workers);
    printf("    %.0f%% of a tick is handed out, which allows two idle cores %.2f times\n", 100.0 * share,
           1.0 / (1.0 - 0.5 * share));

    game->desc.rails = true;
    for (int32_t i = 0; i < MANY; i++) {
        kwit_detail detail = i < 100 ? KWIT_DETAIL_FULL : i < 1000 ? KWIT_DETAIL_REDUCED : KWIT_DETAIL_RAILS;
        kwit_race_set_detail(game->race, game->karts[i].racer, detail);
    }
    sim_run_for(game, WARM_UP_SECONDS);
    double mixed = tick_time(game, busy);
    report("100 full, 900 reduced, 9,000 on rails", mixed / full, "of full", false, 0.2);
    printf("    %.2f ms, and %.2f ms with all at full detail\n", mixed / 1e6, full / 1e6);
    sim_destroy(game);
    kwit_track_destroy(track);
    measure_memory(assets);
}

/* ns for each racer, when they and as many obstacles stand in one place, reshuffled on every tick. They get
 * nowhere, so in the later ticks all are trying to recover. */
static double heap_time(sim_assets *assets, int32_t count) {
    const kwit_track *track = must(sim_load_track_text(assets, sim_shipped_tracks, false), &assets->error);
    kwit_racer *racers = must(calloc((size_t)count, sizeof *racers), NULL);
    test_game counter = {0};
    kwit_race *race =
        fill_race(assets, track, sim_make_line(assets, track, NULL, NULL), count, &counter, racers);
    kwit_hazard_desc obstacle = kwit_hazard_desc_default();
    obstacle.radius = 0.2f;
    for (int32_t i = 0; i < count; i++) {
        obstacle.position = sim_start_on(track, 20.0f + 20.0f * (float)i / (float)count, 4.5f, 0.0f).at;
        kwit_race_add_hazard(race, &obstacle, &(kwit_hazard){0});
    }
    sim_start start = sim_start_on(track, 30.0f, 0.0f, 0.0f);
    kwit_state state = kwit_state_default();
    kwit_controls controls = kwit_controls_default();
    state.forward = (kwit_vec3){start.forward.x, start.forward.y, start.forward.z};
    double least = INFINITY;
    for (int32_t tick = 0; tick < 50; tick++) {
        double began = busy();
        for (int32_t i = 0; i < count; i++) {
            state.position = start.at;
            state.position.x += 1e-4 * ((i * 7919 + tick * i * 31) % 10007);
            kwit_race_set_state(race, racers[i], &state);
        }
        kwit_race_update(race, 1.0f / 15.0f);
        for (int32_t i = 0; i < count; i++) {
            kwit_race_get_controls(race, racers[i], &controls);
        }
        least = tick < 40 ? least : fmin(least, busy() - began);
    }
    kwit_race_destroy(race);
    free(racers);
    return least / count;
}

void measure_heap(sim_assets *assets) {
    double few = heap_time(assets, FEW);
    double many = heap_time(assets, MANY);
    report("a racer's cost in a heap, from 1,000 to 10,000", many / few, "times", false, 2.0);
    printf("    %.0f ns and %.0f ns, deciding on every tick; a quadratic cost would give 10 times\n", few,
           many);
}
