/* Vehicles that the game changes while the race runs. */
#include "hosts/game.h"
#include "race/race.h"
#include "race/stage.h"
#include "support/game.h"
#include "support/releases.h"

/* ---- In a game whose physics is not the library's ---- */

static void run_to_lap(host_game *game, int laps) {
    while (game->world.cars[0].tally.laps < laps && host_step(game)) {
    }
    assert_int_equal(game->world.cars[0].tally.laps, laps);
}

static kwit_vehicle estimate_of(const host_vehicle *real) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_ok(kwit_vehicle_estimate(&vehicle, (float)real->length, (float)real->width, (float)real->top_speed,
                                    NULL, NULL));
    return vehicle;
}

static void kart_that_becomes_a_boat_is_soon_as_quick_as_one_that_always_was(void **state) {
    (void)state;
    for (uint32_t loop = 1; loop <= 2; loop++) {
        host_setup setup = host_setup_of(HOST_BOAT);
        setup.loop = loop;
        host_tally always = host_race(&setup);

        host_vehicle boat = setup.rules.vehicle;
        setup.rules.vehicle = host_vehicle_of(HOST_KINEMATIC, 0);
        setup.laps = 7;
        host_game *game = host_open(&setup);
        run_to_lap(game, 2);
        game->world.rules.vehicle = boat;
        game->world.cars[0].body.drive = 0.0;
        kwit_vehicle told = estimate_of(&boat);
        assert_ok(kwit_race_set_vehicle(game->race, game->racers[0], &told, true));
        run_to_lap(game, 4);
        int hits = game->world.cars[0].tally.wall_hits;
        run_to_lap(game, 7);
        assert_near(host_laps_time(&game->world.cars[0].tally, 5, 7) / host_laps_time(&always, 3, 5), 1.0,
                    0.05);
        assert_in_range(game->world.cars[0].tally.wall_hits - hits, 0, 1);
        host_close(game);
    }
}

static void wear_on_every_frame_carries_what_was_learnt_along(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    host_game *game = host_open(&setup);
    run_to_lap(game, 2);
    kwit_vehicle learnt = kwit_vehicle_default(), worn = estimate_of(&setup.rules.vehicle);
    assert_ok(kwit_race_get_learnt_vehicle(game->race, game->racers[0], &learnt));
    for (int frame = 0; frame < 100; frame++) {
        for (int32_t i = 0; i < worn.grip.count; i++) {
            worn.grip.value[i] *= 0.997f;
        }
        assert_ok(kwit_race_set_vehicle(game->race, game->racers[0], &worn, false));
    }
    kwit_vehicle now = kwit_vehicle_default();
    assert_ok(kwit_race_get_learnt_vehicle(game->race, game->racers[0], &now));
    assert_near(now.grip.value[3] / learnt.grip.value[3], pow(0.997, 100), 1e-3);
    assert_near(now.braking.value[3] / learnt.braking.value[3], 1.0, 1e-4);
    assert_near(now.turn_radius.value[3] / learnt.turn_radius.value[3], 1.0, 1e-4);
    assert_near(now.steering_lag, learnt.steering_lag, 1e-5);
    host_close(game);
}

/* ---- In the reference game ---- */

static kwit_vehicle kart_with(float grip, float top_speed, float width) {
    kwit_vehicle kart = kwit_vehicle_default();
    kart.grip = kart.braking = kwit_at_any_speed(grip);
    kart.top_speed = top_speed;
    kart.width = width;
    return kart;
}

/* The best lap of a kart that really is `real`, but is added as the default one and perhaps told the truth
 * later. */
static sim_result race_as(void **state, const kwit_vehicle *real, const kwit_vehicle *added, bool changes) {
    const kwit_track *track = scene_track(state, CIRCUIT "sections: [{left_run_off: 0, right_run_off: 0}]\n");
    sim_racer racer = {.behaviour = stage_behaviour(state, EXTENDS), .vehicle = real, .told = added};
    sim_game *game = scene_game(state, track, &racer, 1);
    scene_step(game, 0.5);
    if (changes) {
        assert_ok(kwit_race_set_vehicle(game->race, game->karts[0].racer, real, false));
    }
    sim_run(game);
    return game->karts[0].result;
}

static void racer_that_does_not_calibrate_drives_the_new_vehicle_as_if_added_with_it(void **state) {
    const kwit_vehicle usual = kwit_vehicle_default();
    const kwit_vehicle changed[] = {kart_with(8.0f, 25.0f, 0.8f), kart_with(26.0f, 34.0f, 0.8f),
                                    kart_with(16.0f, 25.0f, 2.2f)};
    for (size_t i = 0; i < KWIT_COUNT(changed); i++) {
        sim_result always = race_as(state, &changed[i], &changed[i], false);
        sim_result told = race_as(state, &changed[i], &usual, true);
        sim_result untold = race_as(state, &changed[i], &usual, false);
        assert_near(told.best_lap / always.best_lap, 1.0, 0.03);
        assert_int_equal(told.contacts + told.resets, 0);
        assert_true(untold.contacts > 0 || untold.best_lap > 1.03 * told.best_lap);
    }
}

static void changed_racer_leaves_its_group_and_the_others_are_untouched(void **state) {
    const kwit_track *track = scene_track(state, CIRCUIT);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.calibration_slots = 2;
    kwit_race *race = kwit_race_create(&desc, NULL, NULL);
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.behaviour = stage_behaviour(state, EXTENDS);
    entry.calibrate = true;
    entry.calibration_group = 7;
    kwit_racer racers[4];
    for (int i = 0; i < 3; i++) {
        assert_ok(kwit_race_add_racer(race, &entry, &racers[i]));
        stage_put(race, racers[i], track, 10.0f * (float)(i + 1), 10.0f);
    }
    const kwit_vehicle slow = kart_with(16.0f, 12.0f, 0.8f);
    assert_ok(kwit_race_set_vehicle(race, racers[0], &slow, false));
    assert_int_equal(kwit_race_set_vehicle(race, racers[1], &slow, false), KWIT_FULL);
    assert_contains(kwit_race_error(race)->message, "raise calibration_slots");
    assert_ok(kwit_race_add_racer(race, &entry, &racers[3]));
    stage_run(race, 0.5f);
    for (int i = 0; i < 4; i++) {
        kwit_vehicle believed = kwit_vehicle_default();
        assert_ok(kwit_race_get_learnt_vehicle(race, racers[i], &believed));
        assert_near(believed.top_speed, i == 0 ? 12.0 : 25.0, 1e-4);
    }
    assert_ok(kwit_race_remove_racer(race, racers[0]));
    assert_ok(kwit_race_set_vehicle(race, racers[1], &slow, false));
    stage_run(race, 0.5f);
    kwit_race_destroy(race);
}

static void bad_vehicle_is_refused_and_the_old_one_stands(void **state) {
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), 1, NULL);
    kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
    uint64_t hash = kwit_race_hash(race);
    kwit_vehicle bad = kart_with(16.0f, NAN, 0.8f);
    assert_int_equal(kwit_race_set_vehicle(race, racer, &bad, false), KWIT_BAD_ARGUMENT);
    assert_contains(kwit_race_error(race)->message, "top_speed");
    assert_int_equal(kwit_race_set_vehicle(race, racer, NULL, false), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_set_vehicle(race, (kwit_racer){0}, &bad, false), KWIT_STALE_HANDLE);
    assert_true(race->world.bodies[racer.slot].top_speed == 25.0f &&
                race->states[racer.slot].calibration == 0);
    assert_true(kwit_race_hash(race) == hash);
    kwit_race_destroy(race);
}

/* ---- Snapshots ---- */

static sim_game *three_karts(void **state, const kwit_host *host) {
    sim_racer racers[3];
    sim_desc desc = stage_desc(state, racers, 3);
    desc.host = host ? *host : desc.host;
    return scene_start(state, &desc);
}

static void snapshots_hold_the_vehicle_either_way_and_in_a_fresh_race(void **state) {
    test_game memory = {0};
    kwit_host host = test_game_host(&memory);
    sim_game *game = three_karts(state, &host);
    scene_step(game, 3.0);
    stage_moment before = stage_keep(game);
    uint64_t unchanged = stage_hash_after(game, &before, 8.0);
    const kwit_vehicle damaged = kart_with(7.0f, 18.0f, 1.0f);
    assert_ok(kwit_race_set_vehicle(game->race, game->karts[1].racer, &damaged, false));
    scene_step(game, 0.2);
    stage_moment after = stage_keep(game);
    uint64_t changed = stage_hash_after(game, &after, 8.0);

    int64_t allocations = memory.allocations;
    assert_true(stage_hash_after(game, &before, 8.0) == unchanged);
    assert_true(stage_hash_after(game, &after, 8.0) == changed);
    assert_int_equal(memory.allocations, allocations);
    assert_true(stage_hash_after(three_karts(state, NULL), &after, 8.0) == changed);

    /* As another release would read it, field by field. */
    memset(after.race + offsetof(kwit_snapshot_head, build), 0, sizeof(uint64_t));
    reseal(after.race, after.length);
    game = three_karts(state, NULL);
    stage_hash_after(game, &after, 1.0);
    const kwit_vehicle *kept = game->race->world.vehicles[game->karts[1].racer.slot];
    assert_true(kept->top_speed == 18.0f && kept->width == 1.0f && kept->grip.value[0] == 7.0f);
    assert_true(kept->drift.enabled &&
                game->race->world.vehicles[game->karts[0].racer.slot]->top_speed == 25.0f);
    stage_forget(&before);
    stage_forget(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(kart_that_becomes_a_boat_is_soon_as_quick_as_one_that_always_was),
        SCENE_TEST(wear_on_every_frame_carries_what_was_learnt_along),
        SCENE_TEST(racer_that_does_not_calibrate_drives_the_new_vehicle_as_if_added_with_it),
        SCENE_TEST(changed_racer_leaves_its_group_and_the_others_are_untouched),
        SCENE_TEST(bad_vehicle_is_refused_and_the_old_one_stands),
        SCENE_TEST(snapshots_hold_the_vehicle_either_way_and_in_a_fresh_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
