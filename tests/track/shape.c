/* The stations that a source turns into: their frames, their edges and what lies beside them. */
#include "track/support.h"

#include "base/random.h"

enum {
    POINTS = 120
};

typedef struct loop {
    kwit_vec3 points[POINTS];
    float left[POINTS], right[POINTS];
} loop;

static kwit_track *create(const loop *shape, const kwit_host *host) {
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.count = POINTS;
    ribbon.points = shape->points;
    ribbon.left_widths = shape->left;
    ribbon.right_widths = shape->right;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    kwit_error error;
    return expect_track(kwit_track_create(&desc, host, &error), &error);
}

/* Lobes with bends down to the road's own width, and ragged edges. */
static loop flower(uint64_t seed) {
    loop shape;
    for (int i = 0; i < POINTS; i++) {
        double angle = 2 * KWIT_PI * i / POINTS;
        double radius = 80 + 22 * sin(5 * angle + (double)seed) + 6 * sin(2 * angle);
        shape.points[i] = (kwit_vec3){radius * cos(angle), radius * sin(angle), 0};
        shape.left[i] = 4.0f + kwit_draw(seed, i, 0, 0);
        shape.right[i] = 5.0f + kwit_draw(seed, i, 1, 0);
    }
    return shape;
}

static kwit_vec3 edge_corner(const loop *shape, int i, int side) {
    kwit_vec3 before = shape->points[(i + POINTS - 1) % POINTS];
    kwit_vec3 after = shape->points[(i + 1) % POINTS];
    kwit_vec3 at = shape->points[i % POINTS];
    double out = (side == KWIT_LEFT ? shape->left[i % POINTS] : -shape->right[i % POINTS]) /
                 hypot(after.x - before.x, after.y - before.y);
    return (kwit_vec3){at.x - (after.y - before.y) * out, at.y + (after.x - before.x) * out, 0};
}

/* m inside one edge polygon, by brute force and by counting crossings; the loop runs anticlockwise. */
static double depth_inside(const loop *shape, int side, kwit_vec3 p) {
    double nearest = INFINITY;
    bool enclosed = false;
    for (int i = 0; i < POINTS; i++) {
        kwit_vec3 a = edge_corner(shape, i, side);
        kwit_vec3 b = edge_corner(shape, i + 1, side);
        double dx = b.x - a.x;
        double dy = b.y - a.y;
        double t = fmin(fmax(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
        nearest = fmin(nearest, hypot(a.x + t * dx - p.x, a.y + t * dy - p.y));
        enclosed ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) * dx / dy;
    }
    return enclosed == (side == KWIT_RIGHT) ? nearest : -nearest;
}

static void edges_hug_the_sources_polygon_from_inside(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        loop shape = flower(seed);
        kwit_track *track = create(&shape, NULL);
        const int samples = 1500;
        double total = 0;
        for (int i = 0; i < samples; i++) {
            kwit_location at = {0, (float)(info_of(track).length * i / samples), 0, 0};
            kwit_road road = road_at(track, at);
            at.offset = i % 2 == KWIT_LEFT ? road.left_width : -road.right_width;
            double depth = depth_inside(&shape, i % 2, kwit_track_point_at(track, at));
            assert_between(depth, -0.01, 0.8);
            total += depth;
        }
        assert_between(total / samples, 0, 0.1);
        kwit_track_destroy(track);
    }
}

static void a_dozen_points_on_a_circle_give_the_circle(void **state) {
    (void)state;
    kwit_vec3 points[12];
    float widths[12];
    for (int i = 0; i < 12; i++) {
        points[i] = (kwit_vec3){50 * cos(i * KWIT_PI / 6), 50 * sin(i * KWIT_PI / 6), 0};
        widths[i] = 8;
    }
    kwit_track *track = kwit_track_create_loop(points, widths, 12, NULL, NULL);
    assert_near(info_of(track).length, 100 * KWIT_PI, 0.1);
    assert_near(track->ribbons[0].strip.spacing, 2, 0.02);
    for (int metres = 0; metres < 314; metres++) {
        kwit_road road = road_at(track, (kwit_location){0, (float)metres, 0, 0});
        assert_near(road.curvature, 1 / 50.0, 0.0004);
        assert_near(road.left.x, -cos(metres / 50.0), 0.002);
        assert_near(road.up.z, 1, 1e-6);
        assert_near(road.left_width, 4, 0.02);
        assert_near(road.left_run_off, 3.2, 1e-3);
        assert_int_equal(road.right_edge, KWIT_EDGE_WALL);
    }
    kwit_track_destroy(track);
}

static void a_shape_is_the_same_in_any_axes_at_any_scale_and_far_from_the_origin(void **state) {
    (void)state;
    loop shape = flower(1);
    kwit_track *plain = create(&shape, NULL);
    const kwit_strip *expected = &plain->ribbons[0].strip;
    for (int axes = KWIT_AXES_Z_UP; axes <= KWIT_AXES_2D_SCREEN; axes++) {
        kwit_host host = kwit_host_default();
        host.axes = (kwit_axes)axes;
        float scale = axes % 2 ? 0.1f : 1.0f;
        float units = scale * (axes == KWIT_AXES_UNREAL ? 100.0f : 1.0f);
        loop moved = shape;
        for (int i = 0; i < POINTS; i++) {
            kwit_vec3 p = shape.points[i];
            moved.points[i] =
                kwit_axes_out(host.axes, (kwit_vec3){(p.x + 2e5) * units, (p.y - 2e4) * units, 0});
            moved.left[i] *= units;
            moved.right[i] *= units;
        }
        kwit_track *track = create(&moved, &host);
        const kwit_strip *strip = &track->ribbons[0].strip;
        assert_int_equal(strip->count, expected->count);
        for (int32_t i = 0; i <= strip->count; i++) {
            assert_near(strip->stations[i].centre.x / scale, expected->stations[i].centre.x, 0.002);
            assert_near(strip->stations[i].curvature * scale, expected->stations[i].curvature, 1e-4);
            assert_near(strip->stations[i].width[KWIT_LEFT] / scale, expected->stations[i].width[KWIT_LEFT],
                        0.01);
        }
        kwit_location found = kwit_track_locate(track, moved.points[30], (kwit_vec3){0});
        assert_near(found.distance / units,
                    kwit_track_locate(plain, shape.points[30], (kwit_vec3){0}).distance, 0.01);
        kwit_track_destroy(track);
    }
    kwit_track_destroy(plain);
}

/* Two straights 10 m apart and 10 m wide, so that each hairpin turns about a point. */
static const char HAIRPINS[] =
    "kartwit: 1\nwidth: 10\npoints: [[0, 0], [100, 0], [103.54, 1.46], [105, 5], [103.54, 8.54], "
    "[100, 10], [0, 10], [-100, 10], [-103.54, 8.54], [-105, 5], [-103.54, 1.46], [-100, 0]]\n";

static void normals_do_not_cross_where_an_inner_edge_comes_to_a_point(void **state) {
    (void)state;
    kwit_track *track = parse_track("t.yaml", HAIRPINS);
    const kwit_strip *strip = &track->ribbons[0].strip;
    for (int32_t i = 0; i < 8 * strip->count; i++) {
        float distance = (float)i * strip->spacing / 8;
        float width = kwit_strip_width(strip, kwit_strip_cursor(strip, distance), KWIT_LEFT);
        float outside = kwit_strip_width(strip, kwit_strip_cursor(strip, distance), KWIT_RIGHT);
        kwit_v3 rim = kwit_strip_point(strip, distance, -outside);
        assert_between(hypot(fmax(fabsf(rim.x) - 100, 0), rim.y), 9, 10.05); /* chords cut the outside */
        assert_true(width + outside > 8.5f);
        kwit_place place =
            kwit_strip_project(strip, kwit_strip_point(strip, distance, 0.9f * width), distance - 4);
        assert_near(kwit_progress_between(strip, distance, place.distance), 0, 0.2);
        assert_near(place.offset, 0.9f * width, 0.02);
    }
    kwit_track_destroy(track);
}

static void run_off_stops_halfway_to_a_road_alongside(void **state) {
    (void)state;
    kwit_track *track =
        parse_track("t.csv", "0,0,10\n90,0,10\n100,0,10\n107,7,10\n100,14,10\n90,14,10\n0,14,10\n-90,14,10\n"
                             "-100,14,10\n-107,7,10\n-100,0,10\n-90,0,10\n");
    kwit_road road = road_at(track, locate(track, 30, 0, 0));
    assert_near(road.left_run_off, (14 - 10) / 2.0, 0.05);
    assert_near(road.right_run_off, 4, 1e-3);
    kwit_track_destroy(track);
}

static void a_centre_line_along_one_edge_keeps_the_whole_road(void **state) {
    (void)state;
    loop shape = flower(0);
    for (int i = 0; i < POINTS; i++) {
        shape.left[i] = 0;
        shape.right[i] = 6;
    }
    kwit_track *track = create(&shape, NULL);
    for (int metres = 0; metres < info_of(track).length; metres++) {
        kwit_road road = road_at(track, (kwit_location){0, (float)metres, 0, 0});
        assert_between(road.left_width, 1, 2);
        assert_between(road.left_width + road.right_width, 5.5, 6.1);
    }
    kwit_track_destroy(track);
}

static void points_closer_than_their_rounding_keep_the_roads_width(void **state) {
    (void)state;
    static kwit_vec3 points[20000];
    for (size_t i = 0; i < KWIT_COUNT(points); i++) {
        double angle = 2 * KWIT_PI * (double)i / 20000;
        points[i] = (kwit_vec3){round(3000 * cos(angle)) / 100, round(3000 * sin(angle)) / 100, 0};
    }
    kwit_ribbon_desc ribbon = {
        .size = sizeof ribbon, .count = KWIT_COUNT(points), .points = points, .width = 10};
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    kwit_track *track = kwit_track_create(&desc, NULL, NULL);
    for (int metres = 0; metres < 188; metres++) {
        kwit_road road = road_at(track, (kwit_location){0, (float)metres, 0, 0});
        assert_near(road.left_width + road.right_width, 10, 0.1);
    }
    kwit_track_destroy(track);
}

static void a_vertical_loop_needs_only_its_points(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("loop.yaml"));
    for (int way = 0; way < 2; way++, track = turn_round(track)) {
        kwit_road top = road_at(track, locate(track, 0, 6, 23.8));
        assert_near(top.up.z, -1, 0.02);
        assert_near(top.dip, 1 / 12.0, 0.012);
        assert_true(top.holds);
        kwit_road wall = road_at(track, locate(track, -5, 77.8, 4));
        assert_near(wall.up.y, -1, 0.01);
        assert_near(road_at(track, locate(track, 105, 45, 0)).up.z, 1, 1e-3);
        assert_false(road_at(track, locate(track, 105, 45, 0)).holds);
        const kwit_strip *strip = &track->ribbons[0].strip;
        for (int32_t i = 0; i < strip->count; i++) {
            assert_between(v3_dot(strip->stations[i].left, strip->stations[i + 1].left), 0.97, 1.001);
        }
    }
    kwit_track_destroy(track);
}

static void sections_set_their_stretch_and_swap_sides_in_reverse(void **state) {
    (void)state;
    kwit_track *track = parse_track(
        "t.yaml", "kartwit: 1\nwidth: 8\ngrip: 0.9\n"
                  "points: [[0, 0], [100, 0], [100, 100], [-100, 100], {at: [-100, 0], name: last}]\n"
                  "smooth: false\nsections:\n"
                  "  - {from: 4.5, to: 0.25, grip: 0.5, left_edge: drop, left_run_off: 1}\n"
                  "  - {from: 2.5, to: 2.55, jump_speed: 12}\n");
    for (int way = 0; way < 2; way++, track = turn_round(track)) {
        for (int x = -80; x <= 80; x += 20) {
            kwit_road road = road_at(track, locate(track, x, 0, 0));
            bool within = x > -50 && x < 25;
            assert_near(road.grip, within ? 0.5f : 0.9f, 0);
            assert_int_equal(way ? road.right_edge : road.left_edge,
                             within ? KWIT_EDGE_DROP : KWIT_EDGE_WALL);
            assert_int_equal(way ? road.left_edge : road.right_edge, KWIT_EDGE_WALL);
            assert_near(way ? road.right_run_off : road.left_run_off, within ? 1 : 3.2, 1e-3);
        }
        kwit_location at = locate(track, -5, 100, 0);
        assert_true(road_at(track, at).gap);
        while (road_at(track, at).gap) {
            at.distance -= 0.5f;
        }
        assert_near(road_at(track, at).jump_speed, 12, 0);
        assert_near(kwit_track_point_at(track, at).x, way ? -10 : 0, 2);
    }
    kwit_track_destroy(track);
}

static void of_overlapping_sections_the_last_to_set_a_property_wins(void **state) {
    (void)state;
    kwit_track *track =
        parse_track("t.yaml", "kartwit: 1\nwidth: 8\nsmooth: false\n"
                              "points: [[0, 0], [100, 0], [100, 100], [-100, 100], [-100, 0]]\nsections:\n"
                              "  - {from: 4.3, to: 0.7, grip: 0.5, speed: 0.5, jump_speed: 9}\n"
                              "  - {from: 4.7, to: 0.3, grip: 0.25, jump_speed: 0}\n"
                              "  - {from: 0.1, to: 0.5, speed: 0.75}\n");
    static const struct {
        int x;
        float grip, speed;
        bool gap;
    } cases[] = {{-80, 1, 1, false},        {-40, 0.5f, 0.5f, true}, {0, 0.25f, 0.5f, false},
                 {20, 0.25f, 0.75f, false}, {40, 0.5f, 0.75f, true}, {60, 0.5f, 0.5f, true},
                 {80, 1, 1, false}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        kwit_road road = road_at(track, locate(track, cases[i].x, 0, 0));
        assert_near(road.grip, cases[i].grip, 0);
        assert_near(road.speed, cases[i].speed, 0);
        assert_int_equal(road.gap, cases[i].gap);
    }
    kwit_track_destroy(track);
}

static void reversing_twice_gives_the_same_track(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    uint64_t hash = track->hash;
    track = turn_round(track);
    assert_true(track->hash != hash);
    assert_true(info_of(track).reversed);
    assert_near(road_at(track, (kwit_location){0}).centre.x, 0, 0.01);
    assert_near(road_at(track, (kwit_location){0}).forward.x, -1, 1e-3);
    track = turn_round(track);
    assert_true(track->hash == hash);
    kwit_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_hug_the_sources_polygon_from_inside),
        cmocka_unit_test(a_dozen_points_on_a_circle_give_the_circle),
        cmocka_unit_test(a_shape_is_the_same_in_any_axes_at_any_scale_and_far_from_the_origin),
        cmocka_unit_test(normals_do_not_cross_where_an_inner_edge_comes_to_a_point),
        cmocka_unit_test(run_off_stops_halfway_to_a_road_alongside),
        cmocka_unit_test(a_centre_line_along_one_edge_keeps_the_whole_road),
        cmocka_unit_test(points_closer_than_their_rounding_keep_the_roads_width),
        cmocka_unit_test(a_vertical_loop_needs_only_its_points),
        cmocka_unit_test(sections_set_their_stretch_and_swap_sides_in_reverse),
        cmocka_unit_test(of_overlapping_sections_the_last_to_set_a_property_wins),
        cmocka_unit_test(reversing_twice_gives_the_same_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
