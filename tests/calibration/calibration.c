/* Self-calibration, in the reference game: the racer is told one vehicle and drives another. */
#include "race/stage.h"

#include <stdlib.h>

#define STADIUM                                                                                              \
    "kartwit: 1\nwidth: 12\npoints: [[0, 0], [80, 0], [160, 0], [185, 25], [160, 50], [80, 50], [0, 50], "   \
    "[-25, 25]]\n"

typedef enum figure {
    GRIP,
    BRAKING,
    TURN_RADIUS,
    FIGURE_COUNT,
} figure;

static kwit_by_speed *figure_of(kwit_vehicle *vehicle, figure which) {
    return which == GRIP ? &vehicle->grip : which == BRAKING ? &vehicle->braking : &vehicle->turn_radius;
}

static kwit_vehicle misjudged(kwit_vehicle vehicle, figure which, float factor) {
    kwit_by_speed *table = figure_of(&vehicle, which);
    for (int32_t i = 0; i < table->count; i++)
        table->value[i] *= factor;
    return vehicle;
}

static kwit_vehicle plain_kart(void) {
    kwit_vehicle kart = kwit_vehicle_default();
    kart.drift.enabled = false;
    return kart;
}

static sim_game *start(void **state, const char *track, const kwit_vehicle *real, const kwit_vehicle *told,
                       bool calibrate) {
    sim_racer racer = {
        .behaviour = stage_behaviour(state, EXTENDS), .vehicle = real, .told = told, .calibrate = calibrate};
    return scene_game(state, scene_track(state, track), &racer, 1);
}

static double first_lap(sim_game *game) {
    while (game->karts[0].result.laps == 0)
        assert_true(sim_step(game));
    return game->karts[0].result.last_lap;
}

static double third_lap(sim_game *game) {
    sim_run(game);
    assert_true(game->karts[0].result.finished);
    assert_int_equal(game->karts[0].result.resets, 0);
    return game->karts[0].result.last_lap;
}

static kwit_vehicle learnt(sim_game *game) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_ok(kwit_race_get_learnt_vehicle(game->race, game->karts[0].racer, &vehicle));
    return vehicle;
}

typedef struct text {
    char data[4096];
    size_t length;
} text;

static bool append(void *user, const void *data, size_t length) {
    text *t = user;
    if (length >= sizeof t->data - t->length)
        return false;
    memcpy(t->data + t->length, data, length);
    t->data[t->length += length] = '\0';
    return true;
}

static text saved(sim_game *game) {
    text t = {.length = 0};
    assert_ok(kwit_race_write_calibration(game->race, game->karts[0].racer, (kwit_sink){append, &t}));
    return t;
}

static kwit_status load(sim_game *game, const char *data) {
    return kwit_race_parse_calibration(game->race, game->karts[0].racer, "c.yaml", data, strlen(data));
}

static void lap_within_3_percent(void **state, figure which) {
    const kwit_vehicle karts[] = {kwit_vehicle_default(), plain_kart()};
    for (int k = 0; k < 2; k++) {
        double informed = third_lap(start(state, CIRCUIT, &karts[k], NULL, false));
        for (int way = -1; way <= 1; way += 2) {
            float factor = 1.0f + 0.3f * (float)way;
            kwit_vehicle told = misjudged(karts[k], which, which == TURN_RADIUS ? 1.0f / factor : factor);
            assert_between(third_lap(start(state, CIRCUIT, &karts[k], &told, true)) / informed, 0.9, 1.03);
        }
    }
}

static void grip_30_percent_off_costs_under_3_percent_by_the_third_lap(void **state) {
    lap_within_3_percent(state, GRIP);
}

static void braking_30_percent_off_costs_under_3_percent_by_the_third_lap(void **state) {
    lap_within_3_percent(state, BRAKING);
}

static void steering_30_percent_off_costs_under_3_percent_by_the_third_lap(void **state) {
    lap_within_3_percent(state, TURN_RADIUS);
}

static void without_calibration_too_little_grip_stays_slow(void **state) {
    kwit_vehicle kart = plain_kart(), told = misjudged(kart, GRIP, 0.7f);
    double informed = third_lap(start(state, CIRCUIT, &kart, NULL, false));
    assert_between(third_lap(start(state, CIRCUIT, &kart, &told, false)) / informed, 1.05, 1.2);
}

static void size_and_top_speed_are_enough(void **state) {
    kwit_vehicle kart = plain_kart(), guess = kwit_vehicle_default();
    assert_ok(kwit_vehicle_estimate(&guess, kart.length, kart.width, kart.top_speed, NULL, NULL));
    double informed = third_lap(start(state, CIRCUIT, &kart, NULL, false));
    assert_between(third_lap(start(state, CIRCUIT, &kart, &guess, true)) / informed, 0.9, 1.03);
}

static void the_learnt_figures_are_near_the_real_ones(void **state) {
    kwit_vehicle kart = plain_kart();
    kwit_vehicle told = misjudged(misjudged(misjudged(kart, GRIP, 1.3f), BRAKING, 1.3f), TURN_RADIUS, 1.3f);
    sim_game *game = start(state, CIRCUIT, &kart, &told, true);
    third_lap(game);
    kwit_vehicle found = learnt(game);
    assert_near(found.grip.speed[4], 20.0, 1e-4);
    assert_near(found.grip.value[4], 16.0, 1.6);
    assert_near(found.braking.value[4], 16.0, 2.0);
    assert_near(found.turn_radius.value[4], 8.6 + (17.0 - 8.6) * 10.0 / 15.0, 1.5);
}

static void no_figure_is_learnt_while_hit_airborne_or_boosted(void **state) {
    const kwit_track *track = scene_track(state, CIRCUIT);
    const uint32_t conditions[] = {KWIT_TOUCHING, KWIT_STUNNED, KWIT_AIRBORNE, 0, 0};
    for (int i = 0; i < 5; i++) {
        kwit_race *race = stage_race(track, 1, NULL);
        kwit_racer_desc desc = kwit_racer_desc_default();
        desc.behaviour = stage_behaviour(state, EXTENDS);
        desc.calibrate = true;
        kwit_racer racer;
        text before = {.length = 0}, after = {.length = 0};
        assert_ok(kwit_race_add_racer(race, &desc, &racer));
        assert_ok(kwit_race_write_calibration(race, racer, (kwit_sink){append, &before}));
        for (int tick = 0; tick < 900; tick++) { /* dragged round the track, whatever it asks for */
            kwit_state dragged = stage_state(track, 22.0f * TICK * (float)tick, 0.0f, 22.0f);
            dragged.condition = conditions[i];
            dragged.speed_factor = i == 3 ? 1.3f : 1.0f;
            assert_ok(kwit_race_set_state(race, racer, &dragged));
            assert_ok(kwit_race_update(race, TICK));
        }
        assert_ok(kwit_race_write_calibration(race, racer, (kwit_sink){append, &after}));
        kwit_race_destroy(race);
        size_t figures = (size_t)(strstr(before.data, "track:") - before.data);
        bool undisturbed = i == 4;
        assert_int_equal(strncmp(before.data, after.data, figures) != 0, undisturbed);
        /* All that a flight teaches is where it happens. */
        assert_int_equal(strcmp(before.data, after.data) != 0, undisturbed || conditions[i] == KWIT_AIRBORNE);
    }
}

static void a_loaded_calibration_is_fast_from_the_first_lap(void **state) {
    kwit_vehicle kart = plain_kart(), told = misjudged(kart, GRIP, 0.6f);
    sim_game *first = start(state, CIRCUIT, &kart, &told, true);
    double unprepared = first_lap(first);
    third_lap(first);
    text file = saved(first);
    sim_game *second = start(state, CIRCUIT, &kart, &told, true);
    assert_ok(load(second, file.data));
    assert_string_equal(saved(second).data, file.data);
    assert_between(first_lap(second) / unprepared, 0.8, 0.99);
}

static void another_track_takes_the_vehicle_but_not_the_corners(void **state) {
    sim_game *first = start(state, CIRCUIT, NULL, NULL, true);
    third_lap(first);
    sim_game *second = start(state, STADIUM, NULL, NULL, true);
    text fresh = saved(second);
    assert_ok(load(second, saved(first).data));
    assert_near(learnt(second).grip.value[3], learnt(first).grip.value[3], 0.0);
    text loaded = saved(second);
    assert_string_equal(strstr(loaded.data, "track:"), strstr(fresh.data, "track:"));
}

static void a_refused_file_changes_nothing(void **state) {
    sim_game *game = start(state, CIRCUIT, NULL, NULL, true);
    sim_run_for(game, 15.0);
    text before = saved(game);
    assert_int_equal(load(game, "kartwit: 1\ncalibration: {length: 4, width: 2, top_speed: 25}"),
                     KWIT_MISMATCH);
    assert_contains(kwit_race_error(game->race)->text, "one file for each vehicle");
    assert_int_equal(load(game, "kartwit: 1\ncalibration: {length: 1.4, width: 0.8, top_speed: 25, "
                                "figures: {grip: {values: [9, 9, 9, 9, 9, 9], seconds: [1]}}}"),
                     KWIT_BAD_FILE);
    assert_int_equal(kwit_race_load_calibration(game->race, game->karts[0].racer, "no/such.yaml"),
                     KWIT_IO_FAILED);
    assert_int_equal(kwit_race_parse_calibration(game->race, game->karts[0].racer, NULL, NULL, 1),
                     KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_write_calibration(game->race, game->karts[0].racer, (kwit_sink){0}),
                     KWIT_IO_FAILED);
    assert_string_equal(saved(game).data, before.data);
}

static void a_freed_slot_goes_to_the_racer_that_waits(void **state) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = scene_track(state, CIRCUIT);
    desc.calibration_slots = 1;
    kwit_race *race = kwit_race_create(&desc, NULL, NULL);
    kwit_racer racers[3];
    kwit_racer_desc bot = kwit_racer_desc_default();
    for (int i = 0; i < 3; i++) {
        bot.calibrate = i != 1;
        assert_ok(kwit_race_add_racer(race, &bot, &racers[i]));
    }
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_ok(kwit_race_get_learnt_vehicle(race, racers[0], &vehicle));
    assert_int_equal(kwit_race_get_learnt_vehicle(race, racers[1], &vehicle), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_get_learnt_vehicle(race, racers[2], &vehicle), KWIT_FULL);
    assert_ok(kwit_race_remove_racer(race, racers[0]));
    assert_int_equal(kwit_race_get_learnt_vehicle(race, racers[0], &vehicle), KWIT_STALE_HANDLE);
    assert_ok(kwit_race_get_learnt_vehicle(race, racers[2], &vehicle));
    kwit_race_destroy(race);
}

static void a_snapshot_holds_what_is_being_learnt(void **state) {
    kwit_vehicle told = misjudged(kwit_vehicle_default(), GRIP, 0.7f);
    sim_racer racer = {.behaviour = stage_behaviour(state, EXTENDS), .told = &told, .calibrate = true};
    sim_game *game = scene_game(state, stage_docks(state), &racer, 1);
    sim_run_for(game, 12.0);
    size_t length = kwit_race_save_size(game->race);
    char *snapshot = test_malloc(length), *world = test_malloc(game->state_size);
    assert_ok(kwit_race_save(game->race, snapshot, length, &length));
    memcpy(world, game->state, game->state_size);
    sim_run_for(game, 30.0);
    uint64_t hash = game->clock->hash;
    text file = saved(game);
    assert_ok(kwit_race_restore(game->race, snapshot, length));
    memcpy(game->state, world, game->state_size);
    sim_run_for(game, 30.0);
    assert_int_equal(game->clock->hash, hash);
    assert_string_equal(saved(game).data, file.data);
    test_free(snapshot);
    test_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(grip_30_percent_off_costs_under_3_percent_by_the_third_lap),
        SCENE_TEST(braking_30_percent_off_costs_under_3_percent_by_the_third_lap),
        SCENE_TEST(steering_30_percent_off_costs_under_3_percent_by_the_third_lap),
        SCENE_TEST(without_calibration_too_little_grip_stays_slow),
        SCENE_TEST(size_and_top_speed_are_enough),
        SCENE_TEST(the_learnt_figures_are_near_the_real_ones),
        SCENE_TEST(no_figure_is_learnt_while_hit_airborne_or_boosted),
        SCENE_TEST(a_loaded_calibration_is_fast_from_the_first_lap),
        SCENE_TEST(another_track_takes_the_vehicle_but_not_the_corners),
        SCENE_TEST(a_refused_file_changes_nothing),
        SCENE_TEST(a_freed_slot_goes_to_the_racer_that_waits),
        SCENE_TEST(a_snapshot_holds_what_is_being_learnt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
