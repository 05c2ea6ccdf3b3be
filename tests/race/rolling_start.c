/* Rolling starts. Most tests begin one themselves in a game that knows nothing of it, as another game would.
 */
#include "base/memory.h"
#include "race/stage.h"

#define PACE 12.0f /* m/s */

enum {
    FIELD = 8
};

/* Stock racers on the library's grid, of which the back half have the quicker vehicle. `pole` may be a
 * player. */
static sim_game *line_up(void **state, const kwit_track *track, float setback, const kwit_behaviour *pole) {
    kwit_vehicle quick = kwit_vehicle_default();
    quick.top_speed = 30;
    quick.acceleration.value[0] = 13;
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.setback = setback;
    sim_racer racers[FIELD];
    for (int32_t i = 0; i < FIELD; i++) {
        kwit_grid_slot slot = kwit_grid_slot_default();
        assert_ok(kwit_track_get_grid_slot(track, &grid, i, &slot, NULL));
        racers[i] = (sim_racer){.behaviour = i == 0 ? pole : sim_load_shipped(*state, "racer.yaml"),
                                .vehicle = i >= FIELD / 2 ? &quick : NULL,
                                .start = {.given = true, .at = slot.position},
                                .items = {SIM_SHELL, SIM_BOOST}};
    }
    return scene_game(state, track, racers, FIELD);
}

static sim_game *roll(void **state, const char *name, float setback, int32_t laps) {
    sim_game *game = line_up(state, sim_load_named_track(*state, name, false), setback,
                             sim_load_shipped(*state, "racer.yaml"));
    assert_ok(kwit_race_begin_rolling_start(game->race, PACE, laps));
    return game;
}

static kwit_standing standing_of(const sim_game *game, int32_t kart) {
    kwit_standing standing = kwit_standing_default();
    assert_ok(kwit_race_get_standing(game->race, game->karts[kart].racer, &standing));
    return standing;
}

static void assert_in_formation(const sim_game *game) {
    for (int32_t i = 0; i < FIELD; i++) {
        const sim_kart *kart = &game->karts[i];
        assert_int_equal(sim_place(game, i), i + 1);
        assert_int_equal(kart->result.contacts + kart->result.resets + kart->result.items_used, 0);
        assert_true(kart->result.off_track == 0.0);
        assert_true(standing_of(game, i).time == 0.0 && standing_of(game, i).laps == 0);
    }
}

/* Checks the formation on every step until the green light. */
static void roll_to_green(sim_game *game) {
    for (sim_step(game); kwit_race_is_rolling(game->race); sim_step(game)) {
        assert_between(game->clock->time, 0, 300);
        assert_in_formation(game);
    }
}

static void the_field_keeps_its_formation_for_a_whole_lap(void **state) {
    const char *const names[] = {
        "pass", "docks", "generated:1", "generated:2+all", "generated:3+all", "generated:4+hills"};
    for (size_t n = 0; n < KWIT_COUNT(names); n++) {
        sim_game *game = roll(state, names[n], 0, 1);
        float lanes[FIELD];
        for (int32_t i = 0; i < FIELD; i++) {
            lanes[i] = game->karts[i].ground.location.offset;
        }
        roll_to_green(game);
        assert_near(game->karts[0].progress, game->track.length, 0.5);
        assert_near(game->clock->time, game->track.length / PACE, 0.07 * game->clock->time);
        for (int32_t i = 0; i < FIELD; i++) {
            assert_near(sim_speed(&game->karts[i]), PACE, 0.5);
            assert_near(game->karts[0].progress - game->karts[i].progress, 2.8 * i, 0.3 * i);
            assert_near(game->karts[i].ground.location.offset, lanes[i], 0.5);
        }
    }
}

static void cars_and_vehicles_that_slide_roll_in_close_order(void **state) {
    const char *const files[] = {KWIT_SOURCE_DIR "/examples/vehicles/gt.yaml",
                                 KWIT_SOURCE_DIR "/examples/vehicles/hover.yaml",
                                 KWIT_SOURCE_DIR "/examples/vehicles/boat.yaml",
                                 KWIT_SOURCE_DIR "/examples/vehicles/sphere-kart.yaml"};
    const kwit_track *track = sim_load_named_track(*state, "generated:5+large", false);
    for (size_t n = 0; n < KWIT_COUNT(files); n++) {
        sim_racer racers[FIELD];
        for (int32_t i = 0; i < FIELD; i++) {
            racers[i] = (sim_racer){.behaviour = sim_load_shipped(*state, "racer.yaml"),
                                    .vehicle = sim_load_vehicle(*state, files[n])};
        }
        sim_desc desc = sim_desc_default(track, racers, FIELD);
        desc.rolling_start = true;
        sim_game *game = scene_start(state, &desc);
        while (game->clock->time < 0.0) {
            sim_step(game);
            assert_in_formation(game);
        }
        double seconds =
            (game->karts[0].progress - game->karts[FIELD - 1].progress) / sim_speed(&game->karts[0]);
        assert_between(seconds, 0.5, 4);
    }
}

/* The game's own clock and lap count are the second method: its first lap is the formation lap. */
static void times_and_laps_start_as_the_leader_crosses_the_line(void **state) {
    sim_game *game = roll(state, "generated:1", 0, 1);
    roll_to_green(game);
    double green = game->karts[0].result.last_lap;
    while (game->karts[FIELD - 1].result.laps < 2) {
        assert_true(sim_step(game));
    }
    sim_step(game);
    kwit_standing last = standing_of(game, FIELD - 1);
    assert_int_equal(last.laps, 1);
    assert_near(last.last_lap, game->karts[FIELD - 1].lap_began - green, 0.003);
    assert_near(last.progress, game->track.length, 1);
    assert_string_not_equal(stage_winner(game->race, game->karts[0].racer), "keep_formation");
}

static void the_game_can_give_the_green_light_on_either_side_of_the_line(void **state) {
    const double seconds[] = {4, 9};
    for (size_t n = 0; n < KWIT_COUNT(seconds); n++) {
        sim_game *game = roll(state, "generated:1", 60, 3);
        scene_step(game, seconds[n]);
        assert_in_formation(game);
        assert_between(standing_of(game, 0).progress, -4 * game->track.length, -2 * game->track.length);
        assert_ok(kwit_race_give_green_light(game->race));
        assert_false(kwit_race_is_rolling(game->race));
        scene_step(game, 2);
        for (int32_t i = 0; i < FIELD; i++) {
            assert_near(standing_of(game, i).time, 2, 1e-3);
            assert_near(standing_of(game, i).progress, game->karts[i].progress, 0.7);
        }
        assert_string_not_equal(stage_winner(game->race, game->karts[0].racer), "keep_formation");
    }
}

static void the_field_goes_on_without_a_player_who_stays_on_the_grid(void **state) {
    sim_game *game = line_up(state, sim_load_named_track(*state, "generated:1", false), 60, NULL);
    assert_ok(kwit_race_begin_rolling_start(game->race, PACE, 1));
    scene_step(game, 20);
    assert_between(game->karts[1].progress - game->karts[FIELD - 1].progress, 0, 1.5 * 2.8 * (FIELD - 2));
    for (int32_t i = 1; i < FIELD; i++) {
        assert_int_equal(sim_place(game, i), i);
        assert_int_equal(game->karts[i].result.contacts, 0);
    }
}

static void the_field_stays_behind_a_slow_leader(void **state) {
    const kwit_behaviour *dawdler = stage_behaviour(
        state, "kartwit: 1\nactions: {dawdle: {score: 1, do: {hold_speed: {speed: 0.25}}}}\n");
    sim_game *game = line_up(state, sim_load_named_track(*state, "generated:1", false), 60, dawdler);
    assert_ok(kwit_race_begin_rolling_start(game->race, PACE, 0));
    roll_to_green(game);
    assert_near(sim_speed(&game->karts[FIELD - 1]), 0.25 * 25, 0.5);
}

static void a_behaviour_chooses_how_to_roll(void **state) {
    const char *text =
        EXTENDS "actions:\n  keep_formation:\n    score: {input: rolling_start.seconds, range: [1.9, 2]}\n"
                "    do: {keep_formation: {spread: 0}}\n";
    sim_game *game =
        line_up(state, sim_load_named_track(*state, "generated:1", false), 60, stage_behaviour(state, text));
    assert_ok(kwit_race_begin_rolling_start(game->race, PACE, 0));
    while (game->karts[0].progress < -2.1 * PACE) {
        sim_step(game);
    }
    assert_near(game->karts[0].ground.location.offset, 0, 0.3);
    assert_near(sim_speed(&game->karts[0]), PACE, 0.5);
    scene_step(game, 1);
    assert_true(kwit_race_is_rolling(game->race));
    assert_between(sim_speed(&game->karts[0]), 1.2 * PACE, INFINITY); /* it has jumped the start */
}

static void on_a_stage_the_light_is_green_by_halfway(void **state) {
    sim_game *game =
        line_up(state, scene_track(state, STRAIGHT(8)), 0, sim_load_shipped(*state, "racer.yaml"));
    assert_int_equal(kwit_race_begin_rolling_start(game->race, PACE, 1), KWIT_BAD_ARGUMENT);
    assert_ok(kwit_race_begin_rolling_start(game->race, PACE, 0));
    roll_to_green(game);
    assert_near(game->karts[0].progress, 750, 0.5);
}

static void a_racer_that_joins_late_is_on_the_same_lap_and_clock(void **state) {
    const kwit_track *track = stage_docks(state);
    kwit_race *race = stage_race(track, 2, NULL);
    kwit_racer first = stage_add(race, 0, NULL);
    assert_ok(kwit_race_begin_rolling_start(race, PACE, 1));
    stage_run(race, 1);
    stage_put(race, first, track, 100, PACE);
    stage_run(race, 1);
    kwit_racer second = stage_add(race, 1, NULL);
    stage_put(race, second, track, 90, PACE);
    stage_run(race, 1);
    kwit_standing standings[2] = {kwit_standing_default(), kwit_standing_default()};
    assert_ok(kwit_race_get_standing(race, first, &standings[0]));
    assert_ok(kwit_race_get_standing(race, second, &standings[1]));
    assert_near(standings[0].progress - standings[1].progress, 10, 0.01);
    assert_true(standings[1].progress < 0 && standings[1].time == 0 && standings[1].place == 2);
    kwit_race_destroy(race);
}

static void racers_on_rails_keep_the_pace(void **state) {
    sim_game *game = roll(state, "generated:1", 0, 1);
    game->desc.rails = true;
    for (int32_t i = 0; i < FIELD; i++) {
        assert_ok(kwit_race_set_detail(game->race, game->karts[i].racer, KWIT_DETAIL_RAILS));
    }
    scene_step(game, 10);
    assert_true(game->karts[0].on_rails);
    assert_near(sim_speed(&game->karts[0]), PACE, 0.1);
}

static void a_snapshot_taken_in_formation_repeats_the_start(void **state) {
    sim_game *game = roll(state, "generated:1", 60, 0);
    scene_step(game, 2);
    size_t size = kwit_race_save_size(game->race), length = 0;
    char *saved = test_malloc(size + game->state_size);
    assert_ok(kwit_race_save(game->race, saved, size, &length));
    memcpy(saved + size, game->state, game->state_size);
    scene_step(game, 8);
    assert_false(kwit_race_is_rolling(game->race));
    uint64_t hash = kwit_race_hash(game->race);

    assert_ok(kwit_race_restore(game->race, saved, length));
    memcpy(game->state, saved + size, game->state_size);
    test_free(saved);
    assert_true(kwit_race_is_rolling(game->race));
    scene_step(game, 8);
    assert_int_equal(kwit_race_hash(game->race), hash);
}

static void a_bad_rolling_start_is_refused(void **state) {
    sim_game *game = line_up(state, stage_docks(state), 0, NULL);
    const float speeds[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < KWIT_COUNT(speeds); i++) {
        assert_int_equal(kwit_race_begin_rolling_start(game->race, speeds[i], 0), KWIT_BAD_ARGUMENT);
        assert_contains(kwit_race_error(game->race)->message, "pace speed");
    }
    assert_int_equal(kwit_race_begin_rolling_start(game->race, PACE, -1), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_begin_rolling_start(game->race, PACE, 101), KWIT_BAD_ARGUMENT);
    scene_step(game, 1);
    assert_int_equal(kwit_race_begin_rolling_start(game->race, PACE, 0), KWIT_BAD_ARGUMENT);
    assert_contains(kwit_race_error(game->race)->message, "has started");
    uint64_t hash = kwit_race_hash(game->race);
    assert_ok(kwit_race_give_green_light(game->race));
    assert_int_equal(kwit_race_hash(game->race), hash);
    assert_int_equal(kwit_race_give_green_light(NULL), KWIT_BAD_ARGUMENT);
    assert_false(kwit_race_is_rolling(NULL));
}

static void the_reference_game_and_the_library_agree_on_the_times(void **state) {
    sim_racer racers[FIELD];
    sim_desc desc = stage_desc(state, racers, FIELD);
    desc.rolling_start = true;
    sim_game *game = scene_start(state, &desc);
    while (game->clock->time < 0.0) {
        sim_step(game);
        assert_in_formation(game);
    }
    for (int32_t i = 0; i < FIELD; i++) {
        assert_int_equal(game->karts[i].pickups, 0);
        assert_near(sim_speed(&game->karts[i]), 12.5, 0.31 * 12.5); /* the back is still in the last corner */
    }
    assert_between(game->karts[0].progress, -2 * 12.5, 0);
    sim_run(game);
    sim_step(game);
    for (int32_t i = 0; i < FIELD; i++) {
        assert_true(standing_of(game, i).finished);
        assert_near(standing_of(game, i).time, game->karts[i].result.time, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_field_keeps_its_formation_for_a_whole_lap),
        SCENE_TEST(cars_and_vehicles_that_slide_roll_in_close_order),
        SCENE_TEST(times_and_laps_start_as_the_leader_crosses_the_line),
        SCENE_TEST(the_game_can_give_the_green_light_on_either_side_of_the_line),
        SCENE_TEST(the_field_goes_on_without_a_player_who_stays_on_the_grid),
        SCENE_TEST(the_field_stays_behind_a_slow_leader),
        SCENE_TEST(a_behaviour_chooses_how_to_roll),
        SCENE_TEST(on_a_stage_the_light_is_green_by_halfway),
        SCENE_TEST(a_racer_that_joins_late_is_on_the_same_lap_and_clock),
        SCENE_TEST(racers_on_rails_keep_the_pace),
        SCENE_TEST(a_snapshot_taken_in_formation_repeats_the_start),
        SCENE_TEST(a_bad_rolling_start_is_refused),
        SCENE_TEST(the_reference_game_and_the_library_agree_on_the_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
