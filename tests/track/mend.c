/* Polygons, noisy points and laps that miss their start give the road that was meant: it keeps its width, its
 * racing line is smooth, and a racer laps it cleanly. */
#include "track/drawing.h"

#include "sim/scene.h"

#ifndef SEEDS
#define SEEDS 8
#endif

static drawing drawn, truth;

static double lap_time(const kwit_track *track) {
    kwit_line *line = kwit_line_create(track, NULL, NULL, NULL);
    assert_non_null(line);
    double time = kwit_line_lap_time(line, KWIT_LANE_RACING);
    kwit_line_destroy(line);
    return time;
}

/* How often the racing line changes from one bend to the opposite one. It must never outdo the steering. */
static int count_weaves(const kwit_track *track, const kwit_line *line) {
    const float slight = 0.005f; /* 1/m */
    const float tightest = 1.05f / kwit_vehicle_default().turn_radius.value[0];
    int weaves = 0;
    float last = 0;
    for (int metres = 0; metres < info_of(track).length; metres++) {
        kwit_line_sample sample = kwit_line_sample_default();
        assert_int_equal(kwit_line_get_sample(line, KWIT_LANE_RACING, 0, metres, &sample), KWIT_OK);
        assert_between(sample.curvature, -tightest, tightest);
        if (fabsf(sample.curvature) > slight) {
            weaves += sample.curvature * last < 0;
            last = sample.curvature;
        }
    }
    return weaves;
}

/* Returns the racing line's lap time. */
static double expect_a_clean_lap(void **state, const kwit_track *track, int most_weaves) {
    kwit_line *line = kwit_line_create(track, NULL, NULL, NULL);
    assert_non_null(line);
    assert_between(count_weaves(track, line), 0, most_weaves);
    double time = kwit_line_lap_time(line, KWIT_LANE_RACING);
    sim_racer racer = {.behaviour = sim_load_shipped(*state, "racer.yaml"), .line = line};
    sim_desc desc = sim_desc_default(track, &racer, 1);
    desc.race.laps = 1;
    sim_game *game = sim_create(&desc, NULL);
    assert_non_null(game);
    sim_run(game);
    sim_result result = game->karts[0].result;
    sim_destroy(game);
    kwit_line_destroy(line);
    assert_true(result.finished);
    assert_int_equal(result.resets + result.contacts, 0);
    assert_between(result.off_track, 0, 0.5);
    assert_between(result.time, 0, 1.15 * time + 4); /* from a standing start */
    return time;
}

/* The most by which the middle of the road lies off a polygon. */
static double furthest_from(const kwit_track *track, const drawing *polygon) {
    double furthest = 0;
    for (int metres = 0; metres < info_of(track).length; metres += 3) {
        kwit_vec3 left = edge_at(track, (float)metres, KWIT_LEFT);
        kwit_vec3 right = edge_at(track, (float)metres, KWIT_RIGHT);
        furthest =
            fmax(furthest,
                 distance_to(polygon, (kwit_vec3){0.5 * (left.x + right.x), 0.5 * (left.y + right.y), 0}));
    }
    return furthest;
}

/* Checks a track that is meant to be the seed's lobed loop, to within `error` m. Destroys it. */
static void expect_the_lobed_loop(void **state, kwit_track *track, uint64_t seed, double width,
                                  double error) {
    test_game game = {0};
    draw_lobed(&truth, seed, 300, 0);
    kwit_track *clean = track_along(&truth, width, false, &game);
    assert_between(least_width(track), 0.9 * width, width);
    assert_between(furthest_from(track, &truth), 0, error);
    assert_near(track->source_length / clean->source_length, 1, 0.02);
    assert_near(expect_a_clean_lap(state, track, 8) / lap_time(clean), 1, 0.02);
    kwit_track_destroy(clean);
    kwit_track_destroy(track);
}

/* ---- Corners ---- */

static void a_rectangle_keeps_its_width_and_its_inner_corners(void **state) {
    (void)state;
    drawn = (drawing){{{0, 0, 0}, {200, 0, 0}, {200, 40, 0}, {0, 40, 0}}, 4};
    test_game game = {0};
    kwit_track *track = track_along(&drawn, 10, false, &game);
    assert_int_equal(game.warnings, 0);
    assert_near(track->source_length, 480, 1e-3);
    assert_between(least_width(track), 9.5, 10);
    for (int metres = 0; metres < info_of(track).length; metres++) {
        kwit_vec3 inner = edge_at(track, (float)metres, KWIT_LEFT);
        kwit_vec3 outer = edge_at(track, (float)metres, KWIT_RIGHT);
        assert_between(fmin(95 - fabs(inner.x - 100), 15 - fabs(inner.y - 20)), -0.6, 0.1);
        assert_between(fmin(105 - fabs(outer.x - 100), 25 - fabs(outer.y - 20)), -0.01, 3.2);
    }
    for (int32_t i = 0; i < 4; i++) {
        assert_true(kwit_track_on_road(track, kwit_track_locate(track, drawn.points[i], (kwit_vec3){0})));
    }
    kwit_track_destroy(track);
}

/* Corners at uneven angles and distances round a point, with a point every `step` m between them. */
static void draw_polygon(drawing *d, uint64_t seed, int32_t corners, double step) {
    truth.count = 0;
    for (int32_t i = 0; i < corners; i++) {
        double angle = 2 * KWIT_PI * (i + uniform(seed, 10 + (uint64_t)i, -0.2, 0.2)) / corners;
        double radius = uniform(seed, 30 + (uint64_t)i, 45, 110);
        add_point(&truth, (kwit_vec3){radius * cos(angle), (seed % 2 ? 1 : -1) * radius * sin(angle), 0});
    }
    d->count = 0;
    for (int32_t i = 0; i < corners; i++) {
        kwit_vec3 a = truth.points[i];
        kwit_vec3 b = truth.points[(i + 1) % corners];
        int32_t pieces = 1 + (int32_t)(hypot(b.x - a.x, b.y - a.y) / step);
        for (int32_t k = 0; k < pieces; k++) {
            add_point(d, (kwit_vec3){a.x + (b.x - a.x) * k / pieces, a.y + (b.y - a.y) * k / pieces, 0});
        }
    }
}

static void any_polygon_keeps_its_width_however_many_points_its_sides_have(void **state) {
    static const double steps[] = {1000, 1000, 15, 4, 0.5};
    for (uint64_t seed = 1; seed <= 2 * SEEDS; seed++) {
        int32_t corners = 3 + (int32_t)uniform(seed, 1, 0, 8);
        double width = uniform(seed, 2, 6, 14);
        draw_polygon(&drawn, seed, corners, steps[seed % KWIT_COUNT(steps)]);
        test_game game = {0};
        kwit_track *track = track_along(&drawn, width, false, &game);
        assert_between(least_width(track), 0.78 * width, width);
        assert_between(furthest_from(track, &truth), 0, 0.5 * width);
        expect_a_clean_lap(state, track, 2 * corners);
        kwit_track_destroy(track);
    }
}

static void a_corner_that_is_cut_short_or_narrowed_is_named(void **state) {
    (void)state;
    test_game game = {0};
    drawn = (drawing){{{0, 0, 0}, {200, 0, 0}, {0, 25, 0}}, 3};
    kwit_track_destroy(track_along(&drawn, 10, false, &game));
    assert_contains(game.heard, "turns too sharply for its width at point 1");
    drawn = (drawing){{{0, 0, 0}, {200, 0, 0}, {200, 3, 0}, {100, 3, 0}, {100, 60, 0}, {0, 60, 0}}, 6};
    kwit_track_destroy(track_along(&drawn, 10, false, &game));
    assert_contains(game.heard, "inner edge folds over itself");
}

/* The seed's loop, but for a spike on its far side. */
static void draw_spike(uint64_t seed) {
    drawn.count = 0;
    int32_t gap = 1 + (int32_t)uniform(seed, 3, 0, 4);
    for (int32_t i = 0; i < truth.count; i += i == 60 ? gap : 1) {
        add_point(&drawn, truth.points[i]);
        if (i == 60) {
            add_point(&drawn, lobed(seed, (60 + 0.5 * gap) / 120, -uniform(seed, 4, 8, 60)));
        }
    }
}

/* The same, with a dead end whose way back is under 1 m from its way out. No vehicle can turn there. */
static void draw_dead_end(uint64_t seed) {
    drawn.count = 0;
    double gap = uniform(seed, 3, 0.01, 0.2);
    for (int32_t i = 0; i < truth.count; i++) {
        add_point(&drawn, truth.points[i]);
        for (int32_t k = -19; i == 60 && k <= 20; k++) {
            add_point(&drawn,
                      lobed(seed, (k > 0 ? 60 + gap : 60) / 120, -4.5 * (20 - abs(k > 0 ? k : k - 1))));
        }
    }
}

static void a_bad_corner_leaves_the_line_alone_elsewhere(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 2 * SEEDS; seed++) {
        test_game game = {0};
        double width = uniform(seed, 2, 6, 12);
        draw_lobed(&truth, seed, 120, 0);
        (seed % 4 < 2 ? draw_spike : draw_dead_end)(seed);
        kwit_track *tracks[2] = {track_along(&truth, width, seed % 2, &game),
                                 track_along(&drawn, width, seed % 2, &game)};
        kwit_line *lines[2] = {kwit_line_create(tracks[0], NULL, NULL, NULL),
                               kwit_line_create(tracks[1], NULL, NULL, NULL)};
        for (int32_t i = -15; i <= 15; i++) {
            kwit_line_sample samples[2] = {kwit_line_sample_default(), kwit_line_sample_default()};
            for (int k = 0; k < 2; k++) {
                kwit_location at = kwit_track_locate(tracks[k], lobed(seed, i / 120.0, 0), (kwit_vec3){0});
                assert_int_equal(
                    kwit_line_get_sample(lines[k], KWIT_LANE_RACING, 0, at.distance, &samples[k]), KWIT_OK);
            }
            assert_near(samples[1].offset, samples[0].offset, 0.5);
            assert_near(samples[1].speed / samples[0].speed, 1, 0.02);
        }
        for (int k = 0; k < 2; k++) {
            kwit_line_destroy(lines[k]);
            kwit_track_destroy(tracks[k]);
        }
    }
}

/* ---- Noise ---- */

static void noisy_points_give_the_road_that_they_were_measured_on(void **state) {
    static const struct {
        int32_t count;
        double deviation; /* m */
    } logs[] = {{2700, 0.2}, {5000, 1.0}, {1100, 0.1}, {550, 0.5}, {270, 0.4}, {180, 0.8}};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        double deviation = logs[seed % KWIT_COUNT(logs)].deviation;
        double width = uniform(seed, 2, 8, 14);
        draw_lobed(&drawn, seed, logs[seed % KWIT_COUNT(logs)].count, 0);
        add_noise(&drawn, seed, deviation);
        test_game game = {0};
        kwit_track *track = track_along(&drawn, width, seed % 4 == 0, &game);
        assert_contains(game.heard, "zigzags");
        expect_the_lobed_loop(state, track, seed, width, 0.2 + 1.5 * deviation);
    }
}

/* Some of these logs give a sound road as they are, and so are left alone. */
static void one_noisy_fix_a_second_gives_a_road_that_can_be_raced(void **state) {
    int smoothed = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        draw_lobed(&drawn, seed, 45, 0);
        add_noise(&drawn, seed, 2);
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, false, &game);
        smoothed += strstr(game.heard, "zigzags") != NULL;
        assert_between(least_width(track), 7.8, 10);
        expect_a_clean_lap(state, track, 20);
        kwit_track_destroy(track);
    }
    assert_true(smoothed >= SEEDS / 2);
}

static void a_path_of_tiles_gives_the_curve_that_it_steps_along(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS / 2; seed++) {
        draw_lobed(&drawn, seed, 2000, 0);
        for (int32_t i = 0; i < drawn.count; i++) {
            drawn.points[i] = (kwit_vec3){round(drawn.points[i].x), round(drawn.points[i].y), 0};
        }
        test_game game = {0};
        expect_the_lobed_loop(state, track_along(&drawn, 10, false, &game), seed, 10, 0.8);
    }
}

static void stray_points_and_steps_backwards_are_left_out(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        int32_t count = (int32_t)uniform(seed, 1, 100, 600);
        int32_t stray = (int32_t)uniform(seed, 3, 5, 0.4 * count);
        int32_t reverses = (int32_t)uniform(seed, 4, 0.6 * count, 0.9 * count);
        drawn.count = 0;
        for (int32_t i = 0; i < count; i++) {
            bool strays = i >= stray && i <= stray + (int32_t)(seed % 3);
            add_point(&drawn, lobed(seed, (double)i / count, strays ? uniform(seed, 5, 25, 200) : 0));
            for (int32_t k = -5; i == reverses && k <= 5; k++) {
                add_point(&drawn, lobed(seed, (double)(i + abs(k) - 5) / count, 0));
            }
        }
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, seed % 2, &game);
        assert_contains(game.heard, "strays or steps backwards in 2 places");
        expect_the_lobed_loop(state, track, seed, 10, 2.5);
    }
}

/* ---- The ends of a lap ---- */

static void a_lap_that_runs_past_its_start_is_cut_there_in_either_direction(void **state) {
    static const double overshoots[] = {0.008, 0.02, 0.06, 0.3, 1.0, 1.4}; /* laps */
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        double per_lap = uniform(seed, 1, 200, 900);
        double drift = uniform(seed, 3, -2.5, 2.5); /* m to the left, by the end of the first lap */
        drawn.count = 0;
        for (int32_t i = 0; i < per_lap * (1 + overshoots[seed % KWIT_COUNT(overshoots)]); i++) {
            add_point(&drawn, lobed(seed, i / per_lap, drift * fmin(i / per_lap, 1) - 0.5 * drift));
        }
        add_noise(&drawn, seed, seed % 4 == 3 ? 0.3 : 0);
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, seed % 5 == 0, &game);
        assert_contains(game.heard, "runs on past its start");
        kwit_track *reversed = kwit_track_create_reversed(track, NULL);
        assert_near(info_of(reversed).length, info_of(track).length, 2);
        assert_between(least_width(reversed), 9, 10);
        kwit_track_destroy(reversed);
        expect_the_lobed_loop(state, track, seed, 10, 0.7 + 0.5 * fabs(drift));
    }
}

static void a_lap_that_set_out_from_the_pits_loses_its_way_in(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS / 2; seed++) {
        int32_t per_lap = (int32_t)uniform(seed, 1, 150, 700);
        double laps = uniform(seed, 3, 1.05, 2.8);
        drawn.count = 0;
        for (int32_t i = -per_lap / 8; i < per_lap * laps; i++) {
            add_point(&drawn, lobed(seed, (double)i / per_lap, 300.0 * kwit_mini(i, 0) / per_lap));
        }
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, seed % 2, &game);
        assert_contains(game.heard, "ends on an earlier part of itself");
        kwit_track *reversed = kwit_track_create_reversed(track, NULL);
        assert_near(info_of(reversed).length, info_of(track).length, 2);
        kwit_track_destroy(reversed);
        expect_the_lobed_loop(state, track, seed, 10, 0.5);
    }
}

static void a_run_of_points_that_is_listed_backwards_is_left_out(void **state) {
    for (int32_t run = 3; run <= 12; run += 3) {
        draw_lobed(&drawn, 1, 250, 0);
        for (int32_t i = 0; i < run; i++) {
            drawn.points[50 + i] = lobed(1, (49.0 + run - i) / 250, 0);
        }
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, false, &game);
        assert_contains(game.heard, "steps backwards");
        expect_the_lobed_loop(state, track, 1, 10, 2.5);
    }
}

static void a_lap_that_ends_short_of_its_start_or_beside_it_is_joined(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        int32_t count = (int32_t)uniform(seed, 1, 200, 900);
        double drift = seed % 2 ? 3 : -3;
        double driven = 1 - (seed % 3 ? uniform(seed, 3, 0, 0.04) : 0);
        drawn.count = 0;
        for (int32_t i = 0; i < count; i++) {
            add_point(&drawn, lobed(seed, driven * i / count, drift * ((double)i / count - 0.5)));
        }
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, false, &game);
        assert_between(least_width(track), 7.8, 10);
        expect_a_clean_lap(state, track, 8);
        kwit_track_destroy(track);
    }
}

static void a_polygon_that_repeats_its_first_corners_is_the_same_road(void **state) {
    (void)state;
    kwit_track *once = parse_track("t.csv", "0,0,10\n200,0,10\n200,40,10\n0,40,10\n");
    kwit_track *more = parse_track("t.csv", "0,0,10\n200,0,10\n200,40,10\n0,40,10\n0,0,10\n200,0,10\n");
    assert_true(once->hash == more->hash);
    kwit_track_destroy(once);
    kwit_track_destroy(more);
}

static void a_lap_that_crosses_or_passes_over_its_start_is_not_cut(void **state) {
    (void)state;
    for (int shape = 0; shape < 2; shape++) {
        drawn.count = 0;
        for (int32_t i = 0; i < 400; i++) {
            double angle = 2 * KWIT_PI * i / 400;
            kwit_vec3 eight = {120 * sin(angle), 60 * sin(2 * angle), 0};
            kwit_vec3 storeys = {50 * cos(2 * angle), 50 * sin(2 * angle), -2.5 * cos(angle)};
            add_point(&drawn, shape ? storeys : eight);
        }
        test_game game = {0};
        kwit_track *track = track_along(&drawn, 10, false, &game);
        assert_int_equal(game.warnings, 0);
        assert_between(info_of(track).length, 600, 800);
        kwit_track_destroy(track);
    }
}

static void a_csv_whose_ends_do_not_lead_to_each_other_is_a_stage(void **state) {
    (void)state;
    static const struct {
        double turn, wave; /* radians over the whole line; radians of weaving either way */
        bool closed;
    } lines[] = {{0, 0, false}, {0, 0.8, false}, {2, 0, false}, {5, 0, true}};
    for (size_t i = 0; i < KWIT_COUNT(lines); i++) {
        char text[4096] = "";
        double x = 0, y = 0;
        for (int k = 0; k <= 100; k++) {
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%.3f,%.3f,8\n", x, y);
            double heading = lines[i].turn * k / 100 + lines[i].wave * sin(k / 8.0);
            x += 4 * cos(heading);
            y += 4 * sin(heading);
        }
        test_game game = {0};
        kwit_host host = test_game_host(&game);
        kwit_track *track = kwit_track_parse("t.csv", text, strlen(text), &host, NULL);
        assert_non_null(track);
        assert_int_equal(info_of(track).closed, lines[i].closed);
        assert_contains(game.heard,
                        lines[i].closed ? "a straight road closes the loop" : "the road is a stage");
        assert_between(least_width(track), 0.78 * 8, 8.001);
        kwit_track_destroy(track);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_keeps_its_width_and_its_inner_corners),
        cmocka_unit_test(any_polygon_keeps_its_width_however_many_points_its_sides_have),
        cmocka_unit_test(a_corner_that_is_cut_short_or_narrowed_is_named),
        cmocka_unit_test(a_bad_corner_leaves_the_line_alone_elsewhere),
        cmocka_unit_test(noisy_points_give_the_road_that_they_were_measured_on),
        cmocka_unit_test(one_noisy_fix_a_second_gives_a_road_that_can_be_raced),
        cmocka_unit_test(a_path_of_tiles_gives_the_curve_that_it_steps_along),
        cmocka_unit_test(stray_points_and_steps_backwards_are_left_out),
        cmocka_unit_test(a_lap_that_runs_past_its_start_is_cut_there_in_either_direction),
        cmocka_unit_test(a_lap_that_set_out_from_the_pits_loses_its_way_in),
        cmocka_unit_test(a_run_of_points_that_is_listed_backwards_is_left_out),
        cmocka_unit_test(a_lap_that_ends_short_of_its_start_or_beside_it_is_joined),
        cmocka_unit_test(a_polygon_that_repeats_its_first_corners_is_the_same_road),
        cmocka_unit_test(a_lap_that_crosses_or_passes_over_its_start_is_not_cut),
        cmocka_unit_test(a_csv_whose_ends_do_not_lead_to_each_other_is_a_stage),
    };
    return cmocka_run_group_tests(tests, scene_setup, scene_teardown);
}
