#include "line/shapes.h"
#include "line/text.h"
#include "support/check.h"
#include "vehicle/drift.h"
#include "vehicle/limits.h"
#include "vehicle/presets.h"

#include <stdio.h>

static const kwit_station LEVEL = {
    .forward = {{1, 0, 0}}, .left = {{0, 1, 0}}, .up = {{0, 0, 1}}, .grip = 1, .speed = 1};

static kwit_vehicle parsed(const char *text, const kwit_host *host) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_int_equal(kwit_vehicle_parse(&vehicle, "v.yaml", text, strlen(text), host, NULL), KWIT_OK);
    return vehicle;
}

static void assert_same(const kwit_vehicle *a, const kwit_vehicle *b) {
    kwit_vehicle checked[2];
    assert_int_equal(kwit_vehicle_in_metres(a, 1.0, &checked[0], NULL), KWIT_OK);
    assert_int_equal(kwit_vehicle_in_metres(b, 1.0, &checked[1], NULL), KWIT_OK);
    assert_memory_equal(&checked[0], &checked[1], sizeof checked[0]);
}

static void the_default_kart_reaches_its_top_speed_in_four_seconds(void **state) {
    (void)state;
    kwit_vehicle kart = kwit_vehicle_default();
    float speed = 0.0f;
    for (int step = 0; step < 4000; step++) {
        speed += 0.001f * kwit_acceleration_at(&kart, speed);
    }
    assert_near(speed, 25.0, 0.1);
}

static void the_example_kart_is_the_default_and_survives_being_written(void **state) {
    (void)state;
    static page file;
    kwit_vehicle kart = kwit_vehicle_default();
    kwit_vehicle loaded = point_mass();
    assert_int_equal(kwit_vehicle_load(&loaded, KWIT_SOURCE_DIR "/examples/vehicles/kart.yaml", NULL, NULL),
                     KWIT_OK);
    assert_same(&loaded, &kart);
    assert_int_equal(kwit_vehicle_write(&kart, onto(&file), NULL, NULL), KWIT_OK);
    loaded = parsed(file.text, NULL);
    assert_same(&loaded, &kart);
    assert_int_equal(kwit_vehicle_write(&kart, (kwit_sink){0}, NULL, NULL), KWIT_IO_FAILED);
}

static void a_file_is_straight_between_its_points_and_has_no_drift_unless_it_says(void **state) {
    (void)state;
    kwit_vehicle car = parsed("kartwit: 1\ntop_speed: 70\ngrip: [[10, 12], [30, 20]]\n", NULL);
    assert_near(kwit_grip_at(&car, 0), 12, 0);
    assert_near(kwit_grip_at(&car, 15), 14, 1e-6);
    assert_near(kwit_grip_at(&car, 99), 20, 0);
    assert_near(kwit_turn_radius_at(&car, 10), 8.6, 1e-6);
    assert_false(car.drift.enabled);
    assert_true(parsed("kartwit: 1\ndrift: true\n", NULL).drift.enabled);
    assert_false(parsed("kartwit: 1\ndrift: none\n", NULL).drift.enabled);
}

static void a_drift_that_commits_the_vehicle_survives_being_written(void **state) {
    (void)state;
    static page file;
    kwit_vehicle kart =
        parsed("kartwit: 1\ndrift: {turn_radius: 1.25, least_turn: 0.2, kick: 57, kick_seconds: 0.7,\n"
               "        lockout: 0.9, boost_at_once: 0.5}\n",
               NULL);
    assert_int_equal(kwit_vehicle_write(&kart, onto(&file), NULL, NULL), KWIT_OK);
    kwit_vehicle loaded = parsed(file.text, NULL);
    assert_same(&loaded, &kart);
    assert_near(loaded.drift_boost_at_once, 0.5, 0);

    kwit_drift_span right = kwit_drift_span_of(&loaded, -1);
    assert_near(kwit_turn_of_stick(right, -1), -0.8, 1e-6);
    assert_near(kwit_turn_of_stick(right, 1), -0.2, 1e-6);
    /* Half of the tightest turn, for half of the kick's time, gives a quarter of the kick. */
    kwit_kick kick = kwit_kick_after(&loaded, -0.4f, 0.35f);
    assert_near(kick.rate * kick.seconds / KWIT_DEGREE, -57.0 / 4, 1e-3);
    assert_near(kick.lockout, 0.9, 1e-6);
}

static void a_file_comes_out_in_the_games_units(void **state) {
    (void)state;
    kwit_host unreal = kwit_host_default();
    unreal.axes = KWIT_AXES_UNREAL;
    kwit_vehicle car =
        parsed("kartwit: 1\ntop_speed: 70\ndrag: 0.001\ngrip: [[10, 12], [30, 20]]\n", &unreal);
    assert_near(car.top_speed, 7000, 1e-2);
    assert_near(car.drag, 1e-5, 1e-10);
    assert_near(car.gravity, 981, 1e-3);
    assert_near(kwit_grip_at(&car, 1500), 1400, 1e-2);
}

static void every_preset_survives_being_written(void **state) {
    (void)state;
    for (int32_t preset = 0; preset < KWIT_PRESET_COUNT; preset++) {
        static page file;
        char text[80];
        file = (page){0};
        (void)snprintf(text, sizeof text, "kartwit: 1\npreset: %s\ntop_speed: 33\n",
                       kwit_preset_names[preset]);
        kwit_vehicle vehicle = parsed(text, NULL);
        assert_int_equal(kwit_vehicle_write(&vehicle, onto(&file), NULL, NULL), KWIT_OK);
        kwit_vehicle loaded = parsed(file.text, NULL);
        assert_same(&loaded, &vehicle);
    }
}

static void a_preset_that_drag_holds_back_does_so_at_the_top_speed_of_its_file(void **state) {
    (void)state;
    static const char *const FILES[] = {"kartwit: 1\npreset: sphere_kart\ntop_speed: 50\n",
                                        "kartwit: 1\npreset: hover\ntop_speed: 50\n",
                                        "kartwit: 1\npreset: boat\ntop_speed: 50\n"};
    for (size_t i = 0; i < KWIT_COUNT(FILES); i++) {
        kwit_vehicle craft = parsed(FILES[i], NULL);
        assert_near(kwit_drag_at(&craft, 50), kwit_acceleration_at(&craft, 50), 1e-3);
    }
}

static void a_turn_rate_replaces_the_turn_radius(void **state) {
    (void)state;
    kwit_vehicle craft = parsed("kartwit: 1\nturn_radius: 3\nturn_rate: 2\n", NULL);
    assert_near(kwit_turn_radius_at(&craft, 17), 8.5, 1e-4);
    assert_true(kwit_turns_on_the_spot(&craft));
    craft = parsed("kartwit: 1\nturn_rate: [[0, 0], [10, 2]]\n", NULL);
    assert_near(kwit_turn_radius_at(&craft, 1), 5, 1e-4);
    assert_false(kwit_turns_on_the_spot(&craft));
    craft = parsed("kartwit: 1\npreset: hover\nturn_radius: 3\n", NULL);
    assert_near(kwit_turn_rate_at(&craft, 6), 2, 1e-6);
}

static void a_struct_that_ends_at_its_drift_or_is_zero_after_it_is_the_same_vehicle(void **state) {
    (void)state;
    const size_t first_size = offsetof(kwit_vehicle, input_delay);
    kwit_vehicle kart = kwit_vehicle_default();
    kwit_vehicle older = kart;
    memset((char *)&older + first_size, 0, sizeof older - first_size);
    assert_same(&older, &kart);
    memset((char *)&older + first_size, 0xff, sizeof older - first_size);
    older.size = first_size;
    assert_same(&older, &kart);
}

static void a_bad_file_is_refused_at_its_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"kartwit: 1\ntopspeed: 3", "top_speed"},
        {"kartwit: 1\ngrip: 0", "grip"},
        {"kartwit: 1\npreset: hoover", "hover"},
        {"kartwit: 1\nthrust: 2", "thrust"},
        {"kartwit: 1\ndrift: {kick: -5}", "kick"},
        {"kartwit: 1\ndrift: {turn_radius: 2, least_turn: 0.6}", "tightest turn"},
        {"kartwit: 1\nslip_lag: [[0, 1], [9, -1]]", "slip_lag"},
        {"kartwit: 1\ngrip: []", "0 points"},
        {"kartwit: 1\ngrip: [10, 12]", "not a pair"},
        {"kartwit: 1\nbraking: [[5, 1], [5, 2]]", "do not rise"},
        {"kartwit: 1\nacceleration: [[0, 0], [5, 2]]", "acceleration"},
        {"kartwit: 1\ndrift: {tiers: [{charge: 1, boost: 1.1}]}", "duration"},
        {"kartwit: 1\ndrift: {tiers: [{}, {}, {}, {}]}", "at most 3"},
        {"kartwit: 1\ndrift: {tiers: [{charge: 2, boost: 1, duration: 1}, {charge: 1, boost: 1, duration: "
         "1}]}",
         "order"},
    };
    for (size_t i = 0; i < KWIT_COUNT(CASES); i++) {
        kwit_vehicle vehicle = point_mass();
        kwit_error error;
        assert_int_not_equal(
            kwit_vehicle_parse(&vehicle, "v.yaml", CASES[i][0], strlen(CASES[i][0]), NULL, &error), KWIT_OK);
        assert_contains(error.message, CASES[i][1]);
        assert_int_equal(error.line, 2);
        assert_near(vehicle.top_speed, 70, 0);
    }
}

static void a_bad_struct_is_refused_by_name(void **state) {
    (void)state;
    static const char *const NAMES[] = {"top_speed", "grip has 17", "bad speed", "drift.grip", "size field"};
    kwit_vehicle bad[KWIT_COUNT(NAMES)];
    for (size_t i = 0; i < KWIT_COUNT(NAMES); i++) {
        bad[i] = kwit_vehicle_default();
    }
    bad[0].top_speed = NAN;
    bad[1].grip.count = 17;
    bad[2].turn_radius.speed[2] = 1.0f;
    bad[3].drift.grip = -1.0f;
    bad[4].size = 0;
    for (size_t i = 0; i < KWIT_COUNT(NAMES); i++) {
        kwit_error error;
        kwit_vehicle metric;
        assert_int_equal(kwit_vehicle_in_metres(&bad[i], 1.0, &metric, &error), KWIT_BAD_ARGUMENT);
        assert_contains(error.message, NAMES[i]);
    }
}

static void an_estimate_errs_below_the_real_thing(void **state) {
    (void)state;
    kwit_vehicle guess = kwit_vehicle_default();
    assert_int_equal(kwit_vehicle_estimate(&guess, 1.4f, 0.8f, 25, NULL, NULL), KWIT_OK);
    assert_between(kwit_grip_at(&guess, 20), 0.6 * 16, 16);
    assert_int_equal(kwit_vehicle_estimate(&guess, 0.14f, 0.08f, 2.5f, NULL, NULL), KWIT_OK);
    assert_between(kwit_grip_at(&guess, 2), 0.6 * 1.6, 1.6);
    assert_int_equal(kwit_vehicle_estimate(&guess, 4.5f, 1.9f, 80, NULL, NULL), KWIT_OK);
    assert_between(kwit_grip_at(&guess, 40), 9, 16); /* a racing car has 1.5 g or more */
    assert_int_equal(kwit_vehicle_estimate(&guess, 4.5f, 1.9f, 0, NULL, NULL), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_vehicle_estimate(NULL, 4.5f, 1.9f, 80, NULL, NULL), KWIT_BAD_ARGUMENT);
}

static void corner_speeds_follow_the_textbook(void **state) {
    (void)state;
    kwit_vehicle car = point_mass();
    const double g = 9.81;
    const double mu = 12 / g;
    assert_near(kwit_corner_speed(&car, &LEVEL, 1 / 75.0f, 1), 30, 1e-3);
    assert_near(kwit_corner_speed(&car, &LEVEL, -1 / 75.0f, 0.25f), 15, 1e-3);

    /* A turn of radius 100 m, banked by 20 degrees: v^2 = r g (sin + mu cos) / (cos - mu sin). */
    float sine = 0.34202f;
    float cosine = 0.93969f;
    kwit_station banked = LEVEL;
    banked.left = v3(0, cosine, -sine);
    banked.up = v3(0, sine, cosine);
    banked.dip = sine / 100;
    assert_near(kwit_corner_speed(&car, &banked, cosine / 100, 1),
                sqrt(100 * g * (sine + mu * cosine) / (cosine - mu * sine)), 0.03);
    banked.flags = KWIT_STATION_HOLDS;
    assert_near(kwit_corner_speed(&car, &banked, 1 / 75.0f, 1), 30, 0.03);

    /* v^2 / r = mu (g + (downforce + dip) v^2). */
    kwit_station crest = LEVEL;
    crest.dip = -0.004f;
    assert_near(kwit_corner_speed(&car, &crest, 0.01f, 1), sqrt(12 / (0.01 + mu * 0.004)), 0.03);
    car.downforce = 0.003f;
    assert_near(kwit_corner_speed(&car, &LEVEL, 0.01f, 1), sqrt(12 / (0.01 - mu * 0.003)), 0.03);
}

static void the_steering_limits_a_tight_bend_and_never_to_a_stop(void **state) {
    (void)state;
    kwit_vehicle kart = kwit_vehicle_default();
    assert_near(kwit_corner_speed(&kart, &LEVEL, 1 / 5.45f, 1), 5, 1e-3);
    assert_near(kwit_corner_speed(&kart, &LEVEL, 1, 1), KWIT_CRAWL * 25, 1e-6);
}

/* With drag, v^2 + braking / drag grows by exp(2 drag s) going backwards. */
static void the_limit_before_a_stop_follows_braking_and_drag(void **state) {
    (void)state;
    kwit_vehicle car = point_mass();
    car.drag = 0.002f;
    float limit = 0.0f;
    for (int step = 0; step < 50; step++) {
        limit = kwit_limit_before(&car, &LEVEL, 0, 2, limit, 1, 0.5f);
    }
    assert_near(limit, sqrt(6 / 0.002 * (exp(2 * 0.002 * 100) - 1)), 0.01);
    /* Three fifths of the grip in use leaves four fifths of the braking. */
    assert_near(kwit_braking_available(&car, &LEVEL, 10, 0.072f, 1, 1), 0.8 * 12 + 0.2, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_kart_reaches_its_top_speed_in_four_seconds),
        cmocka_unit_test(the_example_kart_is_the_default_and_survives_being_written),
        cmocka_unit_test(a_file_is_straight_between_its_points_and_has_no_drift_unless_it_says),
        cmocka_unit_test(a_drift_that_commits_the_vehicle_survives_being_written),
        cmocka_unit_test(a_file_comes_out_in_the_games_units),
        cmocka_unit_test(every_preset_survives_being_written),
        cmocka_unit_test(a_preset_that_drag_holds_back_does_so_at_the_top_speed_of_its_file),
        cmocka_unit_test(a_turn_rate_replaces_the_turn_radius),
        cmocka_unit_test(a_struct_that_ends_at_its_drift_or_is_zero_after_it_is_the_same_vehicle),
        cmocka_unit_test(a_bad_file_is_refused_at_its_place),
        cmocka_unit_test(a_bad_struct_is_refused_by_name),
        cmocka_unit_test(an_estimate_errs_below_the_real_thing),
        cmocka_unit_test(corner_speeds_follow_the_textbook),
        cmocka_unit_test(the_steering_limits_a_tight_bend_and_never_to_a_stop),
        cmocka_unit_test(the_limit_before_a_stop_follows_braking_and_drag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
