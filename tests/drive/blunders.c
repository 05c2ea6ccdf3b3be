/* Mistakes that no driver would make: at jumps, forks, warps and the finish, and after a pause of the game.
 */
#include "base/format.h"
#include "race/race.h"
#include "race/stage.h"

/* A loop whose one jump comes after a long straight. More keys may follow. */
#define JUMP(speed)                                                                                          \
    "kartwit: 1\nwidth: 10\npoints: [[0, 0], [90, 0], {at: [170, 0], name: lip}, {at: [184, 0], name: "      \
    "far},\n"                                                                                                \
    "  [250, 0], [290, 35], [250, 70], [90, 70], [-50, 70], [-90, 35], [-50, 0]]\n"                          \
    "sections: [{from: lip, to: far, jump_speed: " #speed "}]\n"

static const kwit_behaviour *with_params(void **state, const char *params) {
    char text[256];
    kwit_format(text, sizeof text, EXTENDS "params: {%s}\n", params);
    return stage_behaviour(state, text);
}

static const sim_result *race_alone(void **state, const kwit_track *track, const kwit_behaviour *behaviour) {
    sim_racer racer = {.behaviour = behaviour};
    sim_game *game = scene_game(state, track, &racer, 1);
    sim_run(game);
    assert_true(game->karts[0].result.finished);
    return &game->karts[0].result;
}

static void jump_is_cleared_at_any_pace(void **state) {
    static const char *const paces[] = {"pace: 0.4", "pace: 0.86, mistakes: 1", "pace: 0.95", "pace: 1.05"};
    const kwit_track *track = scene_track(state, JUMP(23.5));
    for (size_t i = 0; i < KWIT_COUNT(paces); i++) {
        assert_int_equal(race_alone(state, track, with_params(state, paces[i]))->falls, 0);
    }
    const kwit_behaviour *careless =
        stage_behaviour(state, EXTENDS "params: {pace: 0.6}\nsettings: {run_up_to_jumps: false}\n");
    assert_true(race_alone(state, track, careless)->falls > 0);
}

static void director_does_not_drop_a_racer_into_a_gap(void **state) {
    sim_racer racers[2] = {{.behaviour = with_params(state, "pace: 0.45"), .role = KWIT_ROLE_PLAYER},
                           {.behaviour = stage_behaviour(state, EXTENDS)}};
    sim_desc desc = sim_desc_default(scene_track(state, JUMP(24)), racers, 2);
    desc.boxes = false;
    desc.director = sim_load_director(*state, "rubber_band.yaml", true);
    sim_game *game = scene_start(state, &desc);
    float least_power = 1.0f;
    while (sim_step(game)) {
        least_power = kwit_minf(least_power, game->karts[1].controls.power);
    }
    assert_true(least_power < 24.0f / 25.0f); /* which would not reach the jump's speed */
    assert_int_equal(game->karts[1].result.falls, 0);
}

/* On a track with hills, where a racer at full pace runs on beyond its top speed. */
static void more_pace_is_never_slower_and_there_is_no_step_at_full_pace(void **state) {
    static const char *const paces[] = {"pace: 0.9", "pace: 0.95", "pace: 0.98", "pace: 0.9999", "pace: 1"};
    const kwit_track *track = sim_load_track(*state, KWIT_SOURCE_DIR "/examples/tracks/pass.yaml", false);
    double times[KWIT_COUNT(paces)];
    for (size_t i = 0; i < KWIT_COUNT(paces); i++) {
        times[i] = race_alone(state, track, with_params(state, paces[i]))->time;
        assert_true(i == 0 || times[i] < 1.002 * times[i - 1]);
    }
    assert_near(times[3] / times[4], 1.0, 0.004);
}

static void branch_that_looks_good_for_one_decision_is_not_taken(void **state) {
    const kwit_track *track = stage_docks(state);
    const kwit_ribbon *yard = &track->ribbons[1];
    for (int decisions = 1; decisions <= 6; decisions += 5) {
        kwit_race *race = stage_race(track, 1, NULL);
        kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
        for (int tick = 0; tick < 20; tick++) {
            bool open = tick >= 10 && tick < 10 + decisions;
            assert_ok(kwit_race_set_gate(race, 0, open, -1.0f));
            stage_put(race, racer, track, yard->fork.distance - 60.0f + 1.6f * (float)tick, 24.0f);
            assert_ok(kwit_race_update(race, 1.0 / 15.0));
        }
        assert_int_equal(race->states[racer.slot].driver.intent.branch, decisions > 1);
        kwit_race_destroy(race);
    }
}

static void racer_stops_after_a_stage_and_drives_on_after_a_loop(void **state) {
    const char *tracks[] = {"kartwit: 1\nclosed: false\nwidth: 10\npoints: [[0, 0], [200, 0]]\n", CIRCUIT};
    for (int loop = 0; loop < 2; loop++) {
        const kwit_track *track = scene_track(state, tracks[loop]);
        kwit_race *race = stage_race(track, 1, NULL);
        kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
        float end = track->ribbons[0].strip.length;
        for (int metres = 1; (float)metres < end + 10.0f; metres++) {
            kwit_state moving =
                stage_state(track, kwit_minf((float)metres, loop ? INFINITY : end), 0.0f, 10.0f);
            moving.position.x += loop ? 0.0 : kwit_maxf((float)metres - end, 0.0f);
            assert_ok(kwit_race_set_state(race, racer, &moving));
            assert_ok(kwit_race_update(race, 0.1));
        }
        assert_true(race->world.bodies[racer.slot].laps.finished);
        assert_int_equal(stage_controls(race, racer).brake == 1.0f, !loop);
        kwit_race_destroy(race);
    }
}

static void finishers_neither_shoot_nor_are_shot_at(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    for (int finisher = -1; finisher < 2; finisher++) {
        kwit_race *race = stage_race(track, 2, NULL);
        kwit_racer racers[] = {stage_add(race, 0, stage_behaviour(state, EXTENDS)), stage_add(race, 1, NULL)};
        kwit_item_desc missile = kwit_item_desc_default();
        missile.role = "projectile";
        missile.speed = 60.0f;
        missile.homing = 1.0f;
        missile.forwards = true;
        kwit_state armed = stage_state(track, 100.0f, 0.0f, 20.0f);
        assert_ok(kwit_race_add_item(race, &missile, &armed.items[0]));
        assert_ok(kwit_race_set_state(race, racers[0], &armed));
        stage_put(race, racers[1], track, 120.0f, 20.0f);
        if (finisher >= 0) {
            race->world.bodies[racers[finisher].slot].laps.finished = true;
        }
        bool fired = false;
        for (int tick = 0; tick < 60; tick++) {
            assert_ok(kwit_race_update(race, TICK));
            fired = fired || stage_controls(race, racers[0]).use_slot == 0;
        }
        assert_int_equal(fired, finisher < 0);
        kwit_race_destroy(race);
    }
}

static void one_long_update_is_not_being_stuck(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_race *race = stage_race(track, 1, NULL);
    kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
    for (int tick = 0; tick < 120; tick++) {
        stage_put(race, racer, track, 50.0f + 20.0f * TICK * (float)tick, 20.0f);
        assert_ok(kwit_race_update(race, tick == 60 ? 600.0 : TICK));
        assert_false(stage_controls(race, racer).warp);
        assert_string_equal(stage_winner(race, racer), "follow_line");
    }
    kwit_race_destroy(race);
}

static bool overlap(kwit_vec3 a, kwit_vec3 b, double length, double width) {
    return fabs(a.x - b.x) < length && fabs(a.y - b.y) < width;
}

static void warps_land_clear_of_each_other_of_parked_racers_and_of_traps(void **state) {
    enum {
        STUCK = 9
    };
    const kwit_vehicle kart = kwit_vehicle_default();
    const char *tracks[] = {STRAIGHT(10), STRAIGHT(2)};
    for (int narrow = 0; narrow < 2; narrow++) {
        const kwit_track *track = scene_track(state, tracks[narrow]);
        kwit_race *race = stage_race(track, STUCK, NULL);
        kwit_racer racers[STUCK];
        kwit_state places[STUCK];
        for (int i = 0; i < STUCK; i++) {
            racers[i] =
                stage_add(race, (uint32_t)(i * 5 % STUCK), i == 4 ? NULL : stage_behaviour(state, EXTENDS));
            places[i] =
                stage_state(track, 100.0f + 0.7f * (float)i, narrow ? 0.0f : (float)(i % 3 - 1), 0.0f);
            assert_ok(kwit_race_set_state(race, racers[i], &places[i]));
        }
        kwit_hazard_desc trap = kwit_hazard_desc_default();
        trap.kind = KWIT_HAZARD_TRAP;
        trap.position = (kwit_vec3){110.0, 0.0, 0.0};
        trap.radius = 0.5f;
        kwit_hazard handle;
        assert_ok(kwit_race_add_hazard(race, &trap, &handle));
        stage_run(race, 13.0f);
        for (int i = 0; i < STUCK; i++) {
            kwit_controls asked = stage_controls(race, racers[i]);
            assert_int_equal(asked.warp, i != 4);
            assert_between(asked.warp_position.x, 95.0, 140.0);
            assert_false(
                overlap(asked.warp_position, trap.position, 0.5 + kart.length / 2, 0.5 + kart.width / 2));
            for (int other = 0; other < STUCK; other++) {
                kwit_vec3 theirs = stage_controls(race, racers[other]).warp_position;
                assert_false(other != i && overlap(asked.warp_position, theirs, kart.length, kart.width));
                assert_false(other != i &&
                             overlap(asked.warp_position, places[other].position, kart.length, kart.width));
            }
        }
        kwit_race_destroy(race);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(jump_is_cleared_at_any_pace),
        SCENE_TEST(director_does_not_drop_a_racer_into_a_gap),
        SCENE_TEST(more_pace_is_never_slower_and_there_is_no_step_at_full_pace),
        SCENE_TEST(branch_that_looks_good_for_one_decision_is_not_taken),
        SCENE_TEST(racer_stops_after_a_stage_and_drives_on_after_a_loop),
        SCENE_TEST(finishers_neither_shoot_nor_are_shot_at),
        SCENE_TEST(one_long_update_is_not_being_stuck),
        SCENE_TEST(warps_land_clear_of_each_other_of_parked_racers_and_of_traps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
