/* Grip that the game changes while the race runs. */
#include "hosts/game.h"
#include "race/stage.h"
#include "race/surface.h"
#include "support/game.h"
#include "support/releases.h"

/* ---- Driving on it, in a game whose physics is not the library's ---- */

static void make_slippery(host_game *game, double from, double to, double grip) {
    for (int i = 0; i < game->world.loop.count; i++) {
        double distance = i * game->world.loop.spacing;
        game->world.loop.points[i].surface = distance >= from && distance <= to ? grip : 1.0;
    }
}

/* Wall hits on the two laps after rain has begun in the third. */
static int wall_hits_in_rain(uint32_t loop, bool told) {
    host_setup setup = host_setup_of(HOST_CAR);
    setup.loop = loop;
    setup.laps = 4;
    host_game *game = host_open(&setup);
    while (game->world.cars[0].tally.laps < 2 && host_step(game)) {
    }
    int before = game->world.cars[0].tally.wall_hits;
    /* The forecast comes a little before the rain, or a car that is in a corner could do nothing about it. */
    if (told) {
        assert_ok(kwit_race_set_grip(game->race, 0, KWIT_ALL_RIBBONS, 0.0f, 0.0f, 0.45f));
    }
    for (int frame = 0; frame < 180; frame++) {
        host_step(game);
    }
    make_slippery(game, 0.0, INFINITY, 0.45);
    while (host_step(game)) {
    }
    int hits = game->world.cars[0].tally.wall_hits - before;
    assert_true(!told || game->world.cars[0].tally.laps == 4);
    host_close(game);
    return hits;
}

static void racer_that_is_told_of_rain_hits_far_fewer_walls(void **state) {
    (void)state;
    int told = 0, untold = 0;
    for (uint32_t loop = 1; loop <= 8; loop++) {
        told += wall_hits_in_rain(loop, true);
        untold += wall_hits_in_rain(loop, false);
    }
    assert_true(4 * told < untold);
}

/* ---- The speeds ---- */

#define RING                                                                                                 \
    "kartwit: 1\nwidth: 4\npoints: [[20, 0], [14.14, 14.14], [0, 20], [-14.14, 14.14], [-20, 0],\n"          \
    "  [-14.14, -14.14], [0, -20], [14.14, -14.14]]\n"

static const kwit_lane_point *point_at(const kwit_race *race, kwit_racer racer, float distance) {
    const kwit_line *line = race->setups[racer.slot].line;
    const kwit_strip *strip = &line->track->ribbons[0].route;
    return &line->routes[0].lanes[KWIT_LANE_CENTRE][kwit_strip_cursor(strip, distance).index];
}

static void corner_speed_goes_with_the_root_of_the_grip_and_overlapping_patches_multiply(void **state) {
    const kwit_track *track = scene_track(state, RING);
    kwit_race *race = stage_race(track, 2, NULL), *other = stage_race(track, 1, NULL);
    kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
    kwit_racer elsewhere = stage_add(other, 0, stage_behaviour(state, EXTENDS));
    float dry = point_at(race, racer, 60.0f)->limit;
    assert_ok(kwit_race_set_grip(race, 9, KWIT_ALL_RIBBONS, 0.0f, 0.0f, 0.5f));
    assert_near(point_at(race, racer, 60.0f)->limit / dry, sqrt(0.5), 0.01);
    assert_ok(kwit_race_set_grip(race, 2, 0, 40.0f, 80.0f, 0.5f));
    assert_near(point_at(race, racer, 60.0f)->limit / dry, 0.5, 0.01);
    assert_near(point_at(race, racer, 90.0f)->limit / dry, sqrt(0.5), 0.03);

    kwit_racer late = stage_add(race, 1, NULL);
    assert_true(point_at(race, late, 60.0f)->limit == point_at(race, racer, 60.0f)->limit);
    assert_true(point_at(other, elsewhere, 60.0f)->limit == dry);

    assert_ok(kwit_race_set_grip(race, 9, KWIT_ALL_RIBBONS, 0.0f, 0.0f, 1.0f));
    assert_ok(kwit_race_set_grip(race, 2, 0, 110.0f, 10.0f, 0.25f)); /* moved, across the start line */
    assert_near(point_at(race, racer, 0.0f)->limit / dry, 0.5, 0.02);
    assert_near(point_at(race, racer, 30.0f)->limit / dry, 1.0, 0.03);
    assert_ok(kwit_race_set_grip(race, 2, 0, 0.0f, 0.0f, 1.0f));
    assert_true(point_at(race, racer, 60.0f)->limit == dry);
    kwit_race_destroy(race);
    kwit_race_destroy(other);
}

static void oil_on_a_branch_lowers_what_it_saves(void **state) {
    const kwit_track *track = stage_docks(state);
    kwit_race *race = stage_race(track, 1, NULL);
    kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
    float dry = race->setups[racer.slot].line->routes[2].saving;
    assert_ok(kwit_race_set_grip(race, 0, 2, 0.0f, track->ribbons[2].strip.length, 0.1f));
    assert_true(race->setups[racer.slot].line->routes[2].saving < dry - 0.2f);
    kwit_race_destroy(race);
}

/* ---- Snapshots ---- */

static sim_game *small_game(void **state, const kwit_host *host) {
    sim_racer racers[3];
    sim_desc desc = stage_desc(state, racers, 3);
    racers[1].calibrate = true;
    desc.host = host ? *host : desc.host;
    return scene_start(state, &desc);
}

static void snapshots_hold_the_grip_either_way_and_in_a_fresh_race(void **state) {
    test_game memory = {0};
    kwit_host host = test_game_host(&memory);
    sim_game *game = small_game(state, &host);
    scene_step(game, 3.0);
    stage_moment dry = stage_keep(game);
    uint64_t dry_hash = stage_hash_after(game, &dry, 6.0);
    assert_ok(kwit_race_set_grip(game->race, 5, 0, 100.0f, 400.0f, 0.4f));
    stage_moment wet = stage_keep(game);
    uint64_t wet_hash = stage_hash_after(game, &wet, 6.0);
    double wet_x = game->karts[0].position.x;

    int64_t allocations = memory.allocations;
    assert_true(stage_hash_after(game, &dry, 6.0) == dry_hash);
    assert_true(stage_hash_after(game, &wet, 6.0) == wet_hash);
    assert_int_equal(memory.allocations, allocations);
    game = small_game(state, NULL);
    assert_true(stage_hash_after(game, &wet, 6.0) == wet_hash);

    /* As another release would read it, field by field. */
    memset(wet.race + offsetof(kwit_snapshot_head, build), 0, sizeof(uint64_t));
    reseal(wet.race, wet.length);
    game = small_game(state, NULL);
    stage_hash_after(game, &wet, 6.0);
    assert_int_equal(game->race->patches->count, 1);
    assert_near(game->karts[0].position.x, wet_x, 3.0);
    stage_forget(&dry);
    stage_forget(&wet);
}

/* ---- Refusals ---- */

static void bad_patch_is_refused_with_its_cause_and_changes_nothing(void **state) {
    static const struct {
        int32_t patch, ribbon;
        float from, to, grip;
        const char *cause;
    } bad[] = {{64, 0, 0, 1, 0.5f, "number"}, {-1, 0, 0, 1, 0.5f, "number"}, {0, 9, 0, 1, 0.5f, "ribbon"},
               {0, 0, NAN, 1, 0.5f, "NaN"},   {0, 0, 0, 1, 0.0f, "grip"},    {0, 0, 0, 1, NAN, "grip"},
               {0, 1, 9, 1, 0.5f, "no loop"}};
    kwit_race *race = stage_race(stage_docks(state), 1, NULL);
    for (size_t i = 0; i < KWIT_COUNT(bad); i++) {
        assert_int_equal(
            kwit_race_set_grip(race, bad[i].patch, bad[i].ribbon, bad[i].from, bad[i].to, bad[i].grip),
            KWIT_BAD_ARGUMENT);
        assert_contains(kwit_race_error(race)->message, bad[i].cause);
    }
    assert_int_equal(race->patches->count, 0);
    assert_int_equal(kwit_race_set_grip(NULL, 0, 0, 0.0f, 1.0f, 0.5f), KWIT_BAD_ARGUMENT);
    kwit_race_destroy(race);
}

static void any_failed_allocation_leaves_the_race_as_it_was(void **state) {
    const kwit_track *track = stage_docks(state);
    kwit_status status = KWIT_OUT_OF_MEMORY;
    int failures = -1;
    for (; status != KWIT_OK; failures++) {
        test_game memory = {0};
        kwit_host host = test_game_host(&memory);
        kwit_race *race = stage_race(track, 1, &host);
        kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
        memory.failing = memory.allocations + 2 + failures;
        status = kwit_race_set_grip(race, 0, KWIT_ALL_RIBBONS, 0.0f, 0.0f, 0.5f);
        assert_true(status == KWIT_OK || (status == KWIT_OUT_OF_MEMORY && race->world.track == track));
        stage_put(race, racer, track, 50.0f, 20.0f);
        stage_run(race, 0.2f);
        assert_ok(kwit_race_remove_racer(race, racer));
        kwit_race_destroy(race);
        assert_int_equal(memory.bytes, 0);
    }
    assert_true(failures >= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(racer_that_is_told_of_rain_hits_far_fewer_walls),
        SCENE_TEST(corner_speed_goes_with_the_root_of_the_grip_and_overlapping_patches_multiply),
        SCENE_TEST(oil_on_a_branch_lowers_what_it_saves),
        SCENE_TEST(snapshots_hold_the_grip_either_way_and_in_a_fresh_race),
        SCENE_TEST(bad_patch_is_refused_with_its_cause_and_changes_nothing),
        SCENE_TEST(any_failed_allocation_leaves_the_race_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
