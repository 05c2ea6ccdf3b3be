/* Following points over crossings, loops, branches and the start line. */
#include "track/support.h"

#include "base/random.h"

#define STEP 0.25 /* m */

enum {
    MAIN,
    STEEP,
    PIT_LANE,
    OUTER,
    TWIG,
};

/* A point that is followed, with the progress that a race would add up for it. */
typedef struct walker {
    const kwit_track *track;
    kwit_vec3 at;
    kwit_location location;
    double progress, longest_jump; /* m */
} walker;

static walker start_at(const kwit_track *track, kwit_vec3 at) {
    return (walker){track, at, kwit_track_locate(track, at, (kwit_vec3){0}), 0, 0};
}

static void step_to(walker *w, kwit_vec3 at) {
    double before = kwit_track_progress_at(w->track, w->location);
    w->at = at;
    w->location = kwit_track_relocate(w->track, at, w->location);
    double change =
        remainder(kwit_track_progress_at(w->track, w->location) - before, info_of(w->track).length);
    w->progress += change;
    w->longest_jump = fmax(w->longest_jump, fabs(change));
}

static void walk_to(walker *w, double x, double y, double z) {
    kwit_vec3 from = w->at;
    int steps = 1 + (int)(hypot(hypot(x - from.x, y - from.y), z - from.z) / STEP);
    for (int i = 1; i <= steps; i++) {
        double t = (double)i / steps;
        step_to(w,
                (kwit_vec3){from.x + (x - from.x) * t, from.y + (y - from.y) * t, from.z + (z - from.z) * t});
    }
}

static void pushed_off_the_upper_deck_a_point_stays_on_it(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("eight.yaml"));
    walker w = start_at(track, (kwit_vec3){0, 0, 3.7});
    assert_near(w.location.distance, info_of(track).length / 2, 0.5);
    assert_near(remainder(locate(track, 0, 0, 2.4).distance, info_of(track).length), 0, 0.5);
    walk_to(&w, 7 / sqrt(2), 7 / sqrt(2), 3.7);
    assert_false(kwit_track_on_road(track, w.location));
    walk_to(&w, w.at.x, w.at.y, 0);
    assert_near(w.progress, 0, 1);
    assert_near(w.location.height, -3.5, 0.2);
    assert_between(w.longest_jump, 0, STEP);
    assert_true(kwit_track_on_road(track, w.location));
    kwit_track_destroy(track);
}

static void dropping_from_a_deck_onto_the_finish_gains_no_lap(void **state) {
    (void)state;
    kwit_track *track = parse_track(
        "t.yaml", "kartwit: 1\nwidth: 10\npoints: [[0, 0, 0], [50, 40, 1], [100, 0, 5], [50, -40, 9], "
                  "[0, 0, 10], [-50, 40, 9], [-100, 0, 5], [-50, -40, 1]]\n");
    walker w = start_at(track, (kwit_vec3){-2, -2, 10});
    walk_to(&w, 5, 5, 0);
    assert_near(w.location.distance, info_of(track).length / 2, 3);
    assert_near(kwit_track_point_at(track, (kwit_location){0, w.location.distance, 0, 0}).z, 10, 0.1);
    kwit_track_destroy(track);
}

static void a_level_crossing_is_settled_by_heading(void **state) {
    (void)state;
    kwit_track *track = parse_track(
        "t.yaml", "kartwit: 1\nwidth: 10\npoints: [[0, 0], [50, 40], [100, 0], [50, -40], [0, 0], "
                  "[-50, 40], [-100, 0], [-50, -40]]\n");
    double length = info_of(track).length;
    assert_near(remainder(kwit_track_locate(track, (kwit_vec3){0}, (kwit_vec3){1, 1, 0}).distance, length), 0,
                0.1);
    assert_near(kwit_track_locate(track, (kwit_vec3){0}, (kwit_vec3){-1, 1, 0}).distance, length / 2, 0.1);
    kwit_track_destroy(track);
}

static void every_point_of_a_loop_and_a_wall_ride_is_found_again(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("loop.yaml"));
    kwit_location followed = {0};
    double length = info_of(track).length;
    for (int i = 1; i < length; i++) {
        kwit_location truth = {0, (float)i, 7 * kwit_draw(1, i, 0, 0) - 3.5f, 0.4f};
        kwit_vec3 point = kwit_track_point_at(track, truth);
        followed = kwit_track_relocate(track, point, followed);
        kwit_location found = kwit_track_locate(track, point, (kwit_vec3){0});
        assert_near(followed.distance, truth.distance, 0.08);
        assert_near(followed.offset, truth.offset, 0.02);
        assert_near(followed.height, truth.height, 0.02);
        assert_near(found.distance, truth.distance, 0.08);
    }
    kwit_track_destroy(track);
}

static void crossing_the_line_back_and_forth_gains_nothing(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    walker w = start_at(track, (kwit_vec3){-15, 0, 0});
    for (int i = 0; i < 5; i++) {
        walk_to(&w, 15, 0, 0);
        assert_near(w.progress, 30, 0.01);
        walk_to(&w, -15, 0, 0);
        assert_near(w.progress, 0, 0.01);
    }
    kwit_track_destroy(track);
}

static void a_lap_three_metres_off_the_road_is_one_lap(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    double length = info_of(track).length;
    for (int side = -1; side <= 1; side += 2) {
        walker w = start_at(track, (kwit_vec3){0, 8 * side, 0});
        assert_false(kwit_track_on_road(track, w.location));
        for (int i = 1; i <= 4000; i++) {
            step_to(&w, kwit_track_point_at(
                            track, (kwit_location){0, (float)(length * i / 4000), 8.0f * (float)side, 0}));
        }
        assert_int_equal(w.location.ribbon, MAIN);
        assert_near(w.progress, length, 0.01);
        assert_between(w.longest_jump, 0, 5);
    }
    kwit_track_destroy(track);
}

static void a_stage_runs_on_past_its_ends(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("stage.yaml"));
    assert_false(info_of(track).closed);
    walker w = start_at(track, (kwit_vec3){-10, 1, 0});
    assert_near(kwit_track_progress_at(track, w.location), -10, 0.01);
    assert_near(kwit_track_point_at(track, w.location).x, -10, 0.01);
    walk_to(&w, 150, 0, 0);
    assert_int_equal(w.location.ribbon, 1);
    walk_to(&w, 320, 1, 0);
    assert_near(kwit_track_progress_at(track, w.location), info_of(track).length + 20, 0.01);
    assert_near(road_at(track, w.location).centre.x, 320, 0.01);
    assert_true(kwit_track_on_road(track, w.location));
    kwit_track_destroy(track);
}

static void branches_find_their_parents_and_keep_their_access(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    for (int way = 0; way < 2; way++, track = turn_round(track)) {
        for (int32_t i = STEEP; i <= TWIG; i++) {
            kwit_ribbon_info info = {.size = sizeof info};
            assert_int_equal(kwit_track_get_ribbon(track, i, &info), KWIT_OK);
            assert_int_equal(info.fork.ribbon, i == TWIG ? OUTER : MAIN);
            assert_int_equal(info.join.ribbon, i == TWIG ? OUTER : MAIN);
            assert_int_equal(info.barred, i == PIT_LANE || (i == OUTER && way == 1));
            kwit_vec3 fork = kwit_track_point_at(track, info.fork);
            kwit_vec3 first = kwit_track_point_at(track, (kwit_location){i, 0, 0, 0});
            assert_near(hypot(fork.x - first.x, fork.y - first.y), 0, 0.3);
        }
    }
    kwit_track_destroy(track);
}

static void rejoining_at_seventy_degrees_never_faces_the_wrong_way(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    walker w = start_at(track, (kwit_vec3){158, 33, 0});
    assert_int_equal(w.location.ribbon, STEEP);
    assert_near(road_at(track, w.location).speed, 0.5, 0);
    for (int i = 1; i <= 100; i++) {
        walk_to(&w, 158 + 0.137 * i, 33 - 0.377 * i, 0);
        kwit_road road = road_at(track, w.location);
        assert_between(road.forward.x * cos(70 * KWIT_PI / 180) - road.forward.y * sin(70 * KWIT_PI / 180),
                       0.3, 1.001);
        assert_true(kwit_track_on_road(track, w.location));
    }
    assert_near(road_at(track, w.location).speed, 1, 0);
    walk_to(&w, 199, 0, 0);
    assert_int_equal(w.location.ribbon, MAIN);
    kwit_track_destroy(track);
}

static void the_main_road_keeps_a_point_that_only_passes_a_fork(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    walker w = start_at(track, (kwit_vec3){30, 4.5, 0});
    for (int x = 30; x < 190; x++) {
        walk_to(&w, x, 4.5, 0);
        assert_int_equal(w.location.ribbon, MAIN);
    }
    float distance = 0;
    assert_false(kwit_route_distance(track, STEEP, (kwit_place){MAIN, 125, 0, 0}, &distance));
    assert_false(kwit_route_distance(track, MAIN, (kwit_place){STEEP, 70, 0, 0}, &distance));
    kwit_track_destroy(track);
}

/* Along a route, or back along it, at a share of its width. */
static void drive_route(const kwit_track *track, int32_t index, float share, bool backwards) {
    const kwit_strip *route = &track->ribbons[index].route;
    kwit_place place =
        kwit_track_find(track, route->stations[backwards ? route->count : 0].centre, v3(0, 0, 0));
    for (int i = 1; i * STEP < route->length; i++) {
        float distance = (float)(backwards ? route->length - i * STEP : i * STEP);
        float offset = share * kwit_strip_width(route, kwit_strip_cursor(route, distance),
                                                share > 0 ? KWIT_LEFT : KWIT_RIGHT);
        float before = kwit_track_progress(track, place);
        place = kwit_track_follow(track, kwit_strip_point(route, distance, offset), place);
        assert_between(kwit_strip_miss(&track->ribbons[place.ribbon].strip, place), -100, 0.05);
        assert_near(
            kwit_progress_between(&track->ribbons[0].strip, before, kwit_track_progress(track, place)), 0,
            0.3 * track->width);
        float found = 0;
        assert_true(kwit_route_distance(track, index, place, &found));
        assert_near(kwit_progress_between(route, distance, found), 0, 0.1);
    }
}

static const char *const BRANCHED[] = {FIXTURE("branches.yaml"), FIXTURE("stage.yaml"),
                                       EXAMPLE("quarry.yaml"),   EXAMPLE("docks.yaml"),
                                       EXAMPLE("orchard.yaml"),  EXAMPLE("pass.yaml")};

static void every_route_is_on_the_road_with_steady_progress_both_ways(void **state) {
    (void)state;
    for (size_t i = 0; i < KWIT_COUNT(BRANCHED); i++) {
        kwit_track *track = load_track(BRANCHED[i]);
        for (int way = 0; way < 2; way++, track = turn_round(track)) {
            for (int32_t route = 1; route < track->ribbon_count; route++) {
                for (int lane = -1; lane <= 1; lane++) {
                    drive_route(track, route, 0.85f * (float)lane, false);
                    drive_route(track, route, 0.85f * (float)lane, true);
                }
            }
        }
        kwit_track_destroy(track);
    }
}

static double segment_distance(kwit_vec3 p, const double *a, const double *b) {
    double dx = b[0] - a[0];
    double dy = b[1] - a[1];
    double t = fmin(fmax(((p.x - a[0]) * dx + (p.y - a[1]) * dy) / (dx * dx + dy * dy), 0), 1);
    return hypot(a[0] + t * dx - p.x, a[1] + t * dy - p.y);
}

static void a_route_is_smooth_and_claims_no_ground_between_the_roads(void **state) {
    (void)state;
    static const double steep[][2] = {{70, 0}, {110, 25}, {140, 40}, {158, 33}, {171.7, -4.7}};
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    const kwit_ribbon *ribbon = &track->ribbons[STEEP];
    assert_between(ribbon->route_fork, 12 * 10, 15 * 10);
    assert_true(ribbon->route_fork < ribbon->route_commit && ribbon->route_commit < ribbon->route_merge &&
                ribbon->route_merge < ribbon->route_join);
    for (int i = 0; i * STEP < ribbon->strip.length; i++) {
        kwit_location at = {STEEP, (float)(i * STEP), 0, 0};
        kwit_road road = road_at(track, at);
        at.offset = i % 2 ? road.left_width : -road.right_width;
        kwit_vec3 edge = kwit_track_point_at(track, at);
        double outside = fabs(edge.y) - 5;
        for (size_t k = 1; k < KWIT_COUNT(steep); k++) {
            outside = fmin(outside, segment_distance(edge, steep[k - 1], steep[k]) - 3);
        }
        assert_between(outside, -100, 0.2);
        assert_between(road.left_width + road.right_width, 4, 15);
        assert_near(road.curvature, 0, fabs(road.centre.y) < 15 ? 1 / 7.0 : 1 / 4.0);
    }
    kwit_track_destroy(track);
}

static void walls_open_at_a_fork_and_stand_elsewhere(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    /* The branch's centre line passes the main road's wall, at y = 7, 11 m after it leaves. */
    kwit_road mouth = road_at(track, (kwit_location){MAIN, 81, 0, 0});
    assert_int_equal(mouth.left_edge, KWIT_EDGE_OPEN);
    assert_int_equal(mouth.right_edge, KWIT_EDGE_WALL);
    assert_int_equal(road_at(track, (kwit_location){MAIN, 120, 0, 0}).left_edge, KWIT_EDGE_WALL);
    assert_int_equal(road_at(track, locate(track, 110, 25, 0)).right_edge, KWIT_EDGE_WALL);
    kwit_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushed_off_the_upper_deck_a_point_stays_on_it),
        cmocka_unit_test(dropping_from_a_deck_onto_the_finish_gains_no_lap),
        cmocka_unit_test(a_level_crossing_is_settled_by_heading),
        cmocka_unit_test(every_point_of_a_loop_and_a_wall_ride_is_found_again),
        cmocka_unit_test(crossing_the_line_back_and_forth_gains_nothing),
        cmocka_unit_test(a_lap_three_metres_off_the_road_is_one_lap),
        cmocka_unit_test(a_stage_runs_on_past_its_ends),
        cmocka_unit_test(branches_find_their_parents_and_keep_their_access),
        cmocka_unit_test(rejoining_at_seventy_degrees_never_faces_the_wrong_way),
        cmocka_unit_test(the_main_road_keeps_a_point_that_only_passes_a_fork),
        cmocka_unit_test(every_route_is_on_the_road_with_steady_progress_both_ways),
        cmocka_unit_test(a_route_is_smooth_and_claims_no_ground_between_the_roads),
        cmocka_unit_test(walls_open_at_a_fork_and_stand_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
