#include "line/line.h"
#include "line/shapes.h"
#include "support/check.h"
#include "vehicle/limits.h"

#include <stdio.h>

/* A line with the track that it lies on. */
typedef struct laid {
    kwit_track *track;
    kwit_line *line;
    const kwit_strip *strip;
    const kwit_lane_point *racing;
} laid;

static laid lay(kwit_track *track, kwit_vehicle vehicle, float margin) {
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = &vehicle;
    desc.margin = margin;
    kwit_line *line = kwit_line_create(track, &desc, NULL, NULL);
    assert_non_null(line);
    return (laid){track, line, &track->ribbons[0].strip, line->routes[0].lanes[KWIT_LANE_RACING]};
}

static void drop(laid l) {
    kwit_line_destroy(l.line);
    kwit_track_destroy(l.track);
}

static kwit_track *parsed(const char *text) {
    kwit_error error;
    kwit_track *track = kwit_track_parse("t.yaml", text, strlen(text), NULL, &error);
    if (!track) {
        fail_msg("%s", error.text);
    }
    return track;
}

static kwit_track *ring(const kwit_section_desc *section, double bank) {
    piece circle = arc(60, 360);
    return track_of(
        (plan){&circle, 1, .width = 10, .bank = bank, .sections = section, .section_count = section != NULL},
        NULL);
}

static kwit_track *oval(void) {
    piece half[] = {{200, 0}, arc(40, 180)};
    return track_of((plan){half, 2, 2, .width = 12}, NULL);
}

static kwit_line_sample sample(const kwit_line *line, int32_t ribbon, kwit_lane lane, double distance) {
    kwit_line_sample at = kwit_line_sample_default();
    assert_int_equal(kwit_line_get_sample(line, lane, ribbon, distance, &at), KWIT_OK);
    return at;
}

/* A circle takes 2 pi sqrt(r / grip), so the smallest is the fastest. */
static void round_a_ring_the_line_hugs_the_inside(void **state) {
    (void)state;
    laid l = lay(ring(NULL, 0), point_mass(), 1);
    assert_near(kwit_line_lap_time(l.line, KWIT_LANE_RACING), 2 * KWIT_PI * sqrt(56 / 12.0), 0.07);
    kwit_line_sample at = sample(l.line, 0, KWIT_LANE_RACING, 100.3);
    assert_near(hypot(at.position.x, at.position.y - 60), 56.03, 0.04);
    assert_near(at.offset, 4, 0.08);
    assert_near(at.curvature, 1 / 56.0, 3e-4);
    assert_near(at.forward.x * at.position.x + at.forward.y * (at.position.y - 60), 0, 0.1);
    assert_near(sample(l.line, 0, KWIT_LANE_RACING, 100.3 - 3.0 * l.strip->length).time, at.time, 1e-3);
    drop(l);
}

static void banking_raises_the_speed_as_the_textbook_says(void **state) {
    (void)state;
    laid l = lay(ring(NULL, 15), point_mass(), 1);
    double sine = 0.258819;
    double cosine = 0.965926;
    double radius = 60 - l.racing[9].offset * cosine;
    assert_near(l.racing[9].speed, sqrt(radius * (9.81 * sine + 12 * cosine) / (cosine - 12 / 9.81 * sine)),
                0.6); /* the dip is the centre line's, and less than the lane's */
    drop(l);
}

/* 70 m/s takes 70 / 6 s and 408 m. */
static void a_straight_stage_is_driven_from_rest(void **state) {
    (void)state;
    piece straight = {1000, 0};
    laid l = lay(track_of((plan){&straight, 1, .width = 10, .open = true}, NULL), point_mass(), -1);
    assert_near(kwit_line_lap_time(l.line, KWIT_LANE_RACING), 70 / 6.0 + (1000 - 4900 / 12.0) / 70, 0.1);
    assert_int_equal(l.line->routes[0].corner_count, 0);
    assert_int_equal(l.line->routes[0].next_corner[0], -1);
    drop(l);
}

static kwit_v3 lane_point(const kwit_strip *strip, const kwit_lane_point *lane, int32_t index) {
    return v3_move(strip->stations[index].centre, strip->stations[index].left, lane[index].offset);
}

/* Steering feeds the curvature forward and brakes to the limit, so both must be true to the offsets. */
static void assert_drivable(const kwit_line *line, const kwit_strip *strip, const kwit_lane_point *lane) {
    for (int32_t i = 1; i < strip->count; i++) {
        const kwit_station *station = &strip->stations[i];
        kwit_v3 in = v3_sub(lane_point(strip, lane, i), lane_point(strip, lane, i - 1));
        kwit_v3 out = v3_sub(lane_point(strip, lane, i + 1), lane_point(strip, lane, i));
        float sine = v3_dot(v3_cross(in, out), station->up) / (v3_length(in) * v3_length(out));
        assert_near(lane[i].curvature, 2 * sine / v3_length(v3_add(in, out)),
                    0.004 + 0.15 * fabsf(lane[i].curvature));
        assert_near(lane[i].aside, v3_dot(v3_unit(v3_add(in, out), in), station->left), 0.05);
        assert_between(lane[i].offset, -station->width[KWIT_RIGHT], station->width[KWIT_LEFT]);
        assert_between(lane[i].speed, 0.5, lane[i].limit);
        if (station->least_speed == 0.0f) {
            assert_between(lane[i].limit, 0.5,
                           1.01 * kwit_corner_speed(&line->vehicle, station, lane[i].curvature, 1));
        }
    }
}

static void every_lane_of_every_example_is_drivable_and_meets_its_parent(void **state) {
    (void)state;
    static const char *const PATHS[] = {KWIT_SOURCE_DIR "/examples/tracks/docks.yaml",
                                        KWIT_SOURCE_DIR "/examples/tracks/pass.yaml"};
    for (size_t i = 0; i < KWIT_COUNT(PATHS); i++) {
        laid l = lay(kwit_track_load(PATHS[i], NULL, NULL), kwit_vehicle_default(), -1);
        for (int32_t k = 0; k < l.track->ribbon_count * KWIT_LANE_COUNT; k++) {
            const kwit_strip *route = &l.track->ribbons[k / KWIT_LANE_COUNT].route;
            kwit_lane lane = (kwit_lane)(k % KWIT_LANE_COUNT);
            const kwit_lane_point *points = l.line->routes[k / KWIT_LANE_COUNT].lanes[lane];
            assert_drivable(l.line, route, points);
            for (int32_t end = 0; end <= route->count; end += route->count) {
                kwit_line_sample parents =
                    sample(l.line, route->stations[end].ribbon, lane, route->stations[end].distance);
                kwit_v3 apart =
                    v3_sub(lane_point(route, points, end), kwit_point_in(&l.track->space, parents.position));
                assert_near(v3_dot(apart, route->stations[end].left), 0, 0.2);
            }
        }
        drop(l);
    }
}

static void the_lanes_keep_their_margin_and_their_sides(void **state) {
    (void)state;
    laid l = lay(circuit_of(2, 1, NULL), point_mass(), 0.7f);
    const kwit_lane_point *const *lanes = l.line->routes[0].lanes;
    float widest = 0.0f;
    for (int32_t i = 0; i <= l.strip->count; i++) {
        widest = kwit_maxf(widest, fabsf(l.racing[i].offset));
        assert_between(lanes[KWIT_LANE_LEFT][i].offset, 0.6, 5.31);
        assert_between(lanes[KWIT_LANE_CENTRE][i].offset, -2, 2);
        assert_between(lanes[KWIT_LANE_RIGHT][i].offset, -5.31, -0.6);
    }
    assert_between(widest, 5.25, 5.31);
    for (int32_t lane = KWIT_LANE_CENTRE; lane < KWIT_LANE_COUNT; lane++) {
        assert_between(kwit_line_lap_time(l.line, lane) / kwit_line_lap_time(l.line, KWIT_LANE_RACING), 1.03,
                       1.2);
    }
    drop(l);
}

static float lap_time_with(const kwit_track *track, const kwit_pin *pins, int32_t count, kwit_line_sample *at,
                           double distance) {
    kwit_vehicle car = point_mass();
    kwit_line_desc desc = {sizeof desc, 0.7f, &car, NULL, pins, count};
    kwit_line *line = kwit_line_create(track, &desc, NULL, NULL);
    *at = sample(line, 0, KWIT_LANE_RACING, distance);
    float time = kwit_line_lap_time(line, KWIT_LANE_RACING);
    kwit_line_destroy(line);
    return time;
}

static void a_pin_is_passed_and_no_pin_makes_the_line_faster(void **state) {
    (void)state;
    kwit_track *track = oval();
    float spacing = track->ribbons[0].strip.spacing;
    kwit_line_sample at;
    float fastest = lap_time_with(track, NULL, 0, &at, 0);
    for (int32_t i = 0; i < 12; i++) {
        kwit_location place = {0, (float)(55 + 5 * i) * spacing, (float)(i % 3 - 1) * 4.0f, 0};
        kwit_pin pin = {sizeof pin, .position = kwit_track_point_at(track, place)};
        assert_between(lap_time_with(track, &pin, 1, &at, place.distance), 0.9995 * fastest, 1.15 * fastest);
        assert_near(at.offset, place.offset, 0.1);
    }
    kwit_track_destroy(track);
}

static void a_supplied_line_is_followed_and_gets_its_own_speeds(void **state) {
    (void)state;
    enum {
        PINS = 16
    };
    kwit_track *track = ring(NULL, 0);
    kwit_pin pins[PINS];
    for (int32_t i = 0; i < PINS; i++) {
        double angle = 2 * KWIT_PI * (i + 0.3) / PINS;
        pins[i] =
            (kwit_pin){sizeof *pins, .position = {63 * sin(angle), 60 - 63 * cos(angle), 0}, .joined = true};
    }
    kwit_line_sample at;
    assert_near(lap_time_with(track, pins, PINS, &at, 1), 2 * KWIT_PI * sqrt(63 / 12.0), 0.2);
    assert_near(at.offset, -3, 0.06);
    kwit_track_destroy(track);
}

static float default_margin_at(kwit_edge edge, float run_off) {
    kwit_section_desc section = kwit_section_desc_default();
    section.left_edge = (int32_t)edge;
    section.left_run_off = run_off;
    laid l = lay(ring(&section, 0), point_mass(), -1);
    float margin = 5 - l.racing[9].offset;
    drop(l);
    return margin;
}

static void the_default_margin_is_wider_at_a_wall_and_wider_again_at_a_drop(void **state) {
    (void)state;
    float open = default_margin_at(KWIT_EDGE_OPEN, 0);
    float wall = default_margin_at(KWIT_EDGE_WALL, 0);
    assert_between(open, 0.4, wall - 0.1);
    assert_between(default_margin_at(KWIT_EDGE_DROP, 0), wall + 0.3, 2);
    assert_near(default_margin_at(KWIT_EDGE_DROP, 4), open, 0.02);
}

static void a_model_at_a_tenth_of_the_size_takes_the_same_time(void **state) {
    (void)state;
    kwit_vehicle model = kwit_vehicle_default();
    kwit_vehicle_scale(&model, 0.1);
    laid real = lay(circuit_of(2, 1, NULL), kwit_vehicle_default(), -1);
    laid small = lay(circuit_of(2, 0.1, NULL), model, -1);
    for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
        assert_near(kwit_line_lap_time(small.line, lane) / kwit_line_lap_time(real.line, lane), 1, 0.001);
    }
    drop(real);
    drop(small);
}

static void a_bend_that_is_too_tight_is_crawled_round(void **state) {
    (void)state;
    kwit_vehicle bus = point_mass();
    bus.turn_radius = kwit_at_any_speed(80);
    laid l = lay(oval(), bus, -1);
    assert_false(l.line->routes[0].passable);
    assert_drivable(l.line, l.strip, l.racing);
    assert_near(l.line->routes[0].corners[0].speed, KWIT_CRAWL * 70, 1e-3);
    drop(l);
}

/* Left to itself the line would tighten to a radius of about 34 m. */
static void the_line_stays_within_the_steering_if_the_road_allows(void **state) {
    (void)state;
    kwit_vehicle bus = point_mass();
    bus.turn_radius = kwit_at_any_speed(41);
    laid l = lay(oval(), bus, -1);
    assert_true(l.line->routes[0].passable);
    assert_between(l.line->routes[0].corners[0].radius, 41, 46);
    drop(l);
}

static void corners_have_their_types_and_their_braking_points(void **state) {
    (void)state;
    static const struct {
        float distance; /* m to the middle of the bend */
        kwit_turn_type type;
    } TURNS[] = {{285, KWIT_TURN_HAIRPIN}, {441, KWIT_TURN_CHICANE}, {473, KWIT_TURN_CHICANE},
                 {605, KWIT_TURN_HAIRPIN}, {970, KWIT_TURN_SWEEPER}, {1240, KWIT_TURN_KINK}};
    laid l = lay(circuit_of(4, 1, NULL), point_mass(), -1);
    const kwit_route_line *route = l.line->routes;
    for (size_t i = 0; i < KWIT_COUNT(TURNS); i++) {
        assert_int_equal(
            route->corners[route->next_corner[(int32_t)(TURNS[i].distance * l.strip->per_metre)]].type,
            TURNS[i].type);
    }
    const kwit_corner *first = &route->corners[route->next_corner[(int32_t)(200 * l.strip->per_metre)]];
    assert_near(first->angle / KWIT_DEGREE, -160, 15);
    assert_near(first->apex, 260 + 25, 20);
    float from = sample(l.line, 0, KWIT_LANE_RACING, first->brake).speed;
    float to = sample(l.line, 0, KWIT_LANE_RACING, first->entry).speed;
    assert_near(first->entry - first->brake, (from * from - to * to) / 24, 6);
    drop(l);
}

#define SQUARE                                                                                               \
    "kartwit: 1\nwidth: 10\npoints: [[0, 0], [100, 0], [200, 0], [300, 0], [380, 80], [380, 160], [300, "    \
    "240], [200, 240], "                                                                                     \
    "[100, 240], [0, 240], [-80, 160], [-80, 80]]\n"
#define CUT                                                                                                  \
    SQUARE "branches:\n  - points: [[140, 0], [200, 20], [240, 80], [240, 160], [200, 220], [140, 240]]\n"

/* The kart is flat out on both roads, so the saving is the distance saved over its speed. */
static void a_branch_saves_what_its_length_and_its_ground_say(void **state) {
    (void)state;
    laid paved = lay(parsed(CUT), kwit_vehicle_default(), -1);
    laid rough = lay(parsed(CUT "    speed: 0.5\n"), kwit_vehicle_default(), -1);
    const kwit_ribbon *branch = &paved.track->ribbons[1];
    float saving = (branch->join.distance - branch->fork.distance - branch->strip.length) / 25;
    assert_true(paved.line->routes[1].passable);
    assert_near(paved.line->routes[1].saving, saving, 0.5);
    assert_near(rough.line->routes[1].boosted_saving, saving, 0.5);
    float slow = 0.0f; /* m, each of which takes twice as long */
    for (int32_t i = 0; i < rough.track->ribbons[1].route.count; i++) {
        slow +=
            rough.track->ribbons[1].route.stations[i].speed < 1 ? rough.line->routes[1].lanes[0][i].step : 0;
    }
    assert_between(slow, 150, 400);
    assert_near(rough.line->routes[1].saving, saving - slow / 25, 1.0);
    assert_near(sample(paved.line, 1, KWIT_LANE_RACING, 100).time, 4, 0.3);
    drop(paved);
    drop(rough);
}

static void a_branch_narrower_than_the_vehicle_is_not_passable(void **state) {
    (void)state;
    kwit_vehicle lorry = kwit_vehicle_default();
    lorry.width = 5;
    laid l = lay(parsed(CUT "    width: 4\n    run_off: 0\n"), lorry, -1);
    assert_false(l.line->routes[1].passable);
    drop(l);
}

static void a_jump_is_flown_straight_and_needs_its_speed(void **state) {
    (void)state;
    piece half[] = {{200, 0}, arc(40, 180)};
    kwit_section_desc gap = kwit_section_desc_default();
    gap.from = 60;
    gap.to = 66;
    for (int too_far = 0; too_far < 2; too_far++) {
        gap.jump_speed = too_far ? 30 : 20;
        laid l = lay(track_of((plan){half, 2, 2, .width = 12, .sections = &gap, .section_count = 1}, NULL),
                     kwit_vehicle_default(), -1);
        assert_int_equal(l.line->routes[0].passable, !too_far);
        for (int32_t i = 61; i < 65; i++) {
            assert_true(l.strip->stations[i].flags & KWIT_STATION_GAP);
            assert_near(l.racing[i].curvature, 0, 1e-3);
            assert_between(l.racing[i].limit, gap.jump_speed, 100);
        }
        drop(l);
    }
}

static float speed_over_a_hump(const char *after) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "kartwit: 1\nwidth: 8\nclosed: false\npoints: [[0, 0, 0], [100, 0, 0], [160, 0, 0], "
                   "[180, 0, 3], [200, 0, 9], [210, 0, 10], [220, 0, 7], %s]\n",
                   after);
    laid l = lay(parsed(text), kwit_vehicle_default(), -1);
    float limit = l.racing[(int32_t)(200 * l.strip->per_metre)].limit;
    drop(l);
    return limit;
}

/* Flat out, the bend would be made on the ground, but the kart flies straight on from the hump. */
static void a_crest_slows_the_line_only_where_the_flight_would_leave_the_road(void **state) {
    (void)state;
    assert_between(speed_over_a_hump("[240, 0, 1], [260, 0, 0], [400, 0, 0]"), 25, 100);
    assert_between(speed_over_a_hump("[238, 6, 1], [254, 18, 0], [350, 110, 0]"), 10, 24);
}

static void bad_calls_are_refused_with_their_cause(void **state) {
    (void)state;
    kwit_track *track = oval();
    kwit_pin pins[] = {{sizeof *pins, .position = {100, 40, 0}},
                       {sizeof *pins, .radius = -1, .position = {100, 0, 0}},
                       {.position = {100, 0, 0}}};
    const kwit_line_desc descs[] = {
        {0},
        {sizeof *descs, .margin = NAN},
        {sizeof *descs, .pin_count = 1},
        {sizeof *descs, .pins = pins, .pin_count = 1},
        {sizeof *descs, .pins = pins + 1, .pin_count = 1},
        {sizeof *descs, .pins = pins + 2, .pin_count = 1},
    };
    static const char *const CAUSES[] = {"size field",   "margin",          "pin_count",
                                         "off the road", "negative radius", "kwit_pin_default"};
    kwit_error error;
    for (size_t i = 0; i < KWIT_COUNT(descs); i++) {
        assert_null(kwit_line_create(track, &descs[i], NULL, &error));
        assert_contains(error.message, CAUSES[i]);
    }
    assert_null(kwit_line_create(NULL, NULL, NULL, &error));
    laid l = lay(track, point_mass(), 100); /* a margin wider than the road leaves its middle */
    assert_near(l.racing[30].offset, 0, 0.3);
    kwit_line_sample at = kwit_line_sample_default();
    assert_int_equal(kwit_line_get_sample(l.line, KWIT_LANE_RACING, 1, 0, &at), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_line_get_sample(l.line, (kwit_lane)KWIT_LANE_COUNT, 0, 0, &at), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_line_get_sample(l.line, KWIT_LANE_RACING, 0, NAN, &at), KWIT_BAD_ARGUMENT);
    drop(l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_a_ring_the_line_hugs_the_inside),
        cmocka_unit_test(banking_raises_the_speed_as_the_textbook_says),
        cmocka_unit_test(a_straight_stage_is_driven_from_rest),
        cmocka_unit_test(every_lane_of_every_example_is_drivable_and_meets_its_parent),
        cmocka_unit_test(the_lanes_keep_their_margin_and_their_sides),
        cmocka_unit_test(a_pin_is_passed_and_no_pin_makes_the_line_faster),
        cmocka_unit_test(a_supplied_line_is_followed_and_gets_its_own_speeds),
        cmocka_unit_test(the_default_margin_is_wider_at_a_wall_and_wider_again_at_a_drop),
        cmocka_unit_test(a_model_at_a_tenth_of_the_size_takes_the_same_time),
        cmocka_unit_test(a_bend_that_is_too_tight_is_crawled_round),
        cmocka_unit_test(the_line_stays_within_the_steering_if_the_road_allows),
        cmocka_unit_test(corners_have_their_types_and_their_braking_points),
        cmocka_unit_test(a_branch_saves_what_its_length_and_its_ground_say),
        cmocka_unit_test(a_branch_narrower_than_the_vehicle_is_not_passable),
        cmocka_unit_test(a_jump_is_flown_straight_and_needs_its_speed),
        cmocka_unit_test(a_crest_slows_the_line_only_where_the_flight_would_leave_the_road),
        cmocka_unit_test(bad_calls_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
