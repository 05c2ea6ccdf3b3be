/* Avoidance alone: from a Perception and an Intent that are written by hand to a Path. */
#include "drive/avoid/avoid.h"
#include "drive/rig.h"

#define TICK (1.0f / 60.0f)
/* 70 m of straight, and then a hairpin. */
#define BEFORE_A_HAIRPIN                                                                                     \
    "kartwit: 1\nclosed: false\nwidth: 10\n"                                                                 \
    "points: [[0, 0], [30, 0], [60, 0], [70, 0], [77, 3], [80, 10], [77, 17], [70, 20], [60, 20], [0, "      \
    "20]]\n"

static kwit_path avoid(const rig *r) {
    kwit_path path = kwit_path_on(0.0f);
    kwit_lane_costs costs;
    kwit_avoid_choose_lane(&r->view, &r->intent, NULL, 0, &path, &costs);
    kwit_avoid_tick(&r->view, &r->intent, 1.0f, &path, TICK);
    return path;
}

/* m to the left of the centre. */
static float offset_of(const rig *r, const kwit_path *path) {
    kwit_section section = kwit_section_at(&r->view, path->base, RIG_DISTANCE + 25.0f);
    return kwit_section_offset(&section, path->lane);
}

static void empty_road_gives_the_lane_wished_for_and_no_bounds(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    r.intent.lane = 0.7f;
    kwit_path path = avoid(&r);
    assert_true(path.lane == 0.7f && path.bounds.speed == INFINITY && path.stop_gap == INFINITY);
    assert_int_equal(path.lane_reflexes | path.speed_reflexes, 0);
    rig_close(&r);
}

static void obstacle_is_missed_on_its_nearer_side_by_about_the_clearance(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        rig r;
        rig_open(&r, RIG_STRAIGHT, 20.0f);
        rig_hazard(&r, KWIT_HAZARD_SOLID, 25.0f, -0.5f * (float)side, 1.0f);
        kwit_path path = avoid(&r);
        float touching = 0.5f + 0.5f * r.bodies[0].width;
        assert_between((float)side * offset_of(&r, &path), touching, touching + 1.5f * r.bodies[0].width);
        assert_int_equal(path.lane_reflexes, KWIT_REFLEX_SWERVES);
        assert_true(path.stop_gap == INFINITY);
        rig_close(&r);
    }
}

static void obstacle_beyond_the_horizon_is_left_for_later(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    rig_hazard(&r, KWIT_HAZARD_SOLID, 60.0f, 0.0f, 1.0f); /* 2.9 s away */
    assert_true(avoid(&r).lane == 0.0f);
    r.settings.avoid_urgent_seconds = r.settings.avoid_horizon_seconds = 3.5f;
    assert_true(avoid(&r).lane != 0.0f);
    rig_close(&r);
}

static void blocked_road_bounds_the_speed_to_what_the_brakes_can_stop(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    rig_hazard(&r, KWIT_HAZARD_SOLID, 22.0f, 0.0f, 8.0f);
    r.settings.reflex_braking = 0.5f;
    kwit_path path = avoid(&r);
    float length = r.bodies[0].length;
    float gap = 22.0f - 8.0f - 0.5f * length;
    assert_near(path.stop_gap, gap, 1e-4);
    float braking = 0.5f * r.line->vehicle.braking.value[0];
    assert_near(path.bounds.speed, sqrtf(2.0f * braking * (gap - 0.25f * length)), 0.01);
    assert_int_equal(path.speed_reflexes, KWIT_REFLEX_STOPS);
    rig_close(&r);
}

static void pickup_draws_the_lane_as_far_as_it_is_worth(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    rig_hazard(&r, KWIT_HAZARD_PICKUP, 25.0f, 1.6f, 0.8f);
    kwit_path path = avoid(&r);
    assert_true(fabsf(offset_of(&r, &path) - 1.6f) < 0.8f + 0.5f * r.bodies[0].width);
    assert_int_equal(path.lane_reflexes, KWIT_REFLEX_DETOURS);
    r.settings.pickup_detour_widths = 0.5f;
    assert_true(avoid(&r).lane == 0.0f);
    rig_close(&r);
}

static void much_slower_racer_is_passed_on_the_side_that_the_settings_name_or_followed(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    rig_rival(&r, 11.0f, 0.3f, 5.0f);
    kwit_path path = avoid(&r);
    assert_true(offset_of(&r, &path) < 0.3f - r.bodies[0].width);
    assert_int_equal(path.lane_reflexes, KWIT_REFLEX_GOES_ROUND);

    r.settings.reflex_pass_side = KWIT_SIDE_LEFT;
    path = avoid(&r);
    assert_true(offset_of(&r, &path) > 0.3f + r.bodies[0].width);

    r.settings.pass_by_reflex = 0.0f;
    path = avoid(&r);
    assert_true(path.lane == 0.0f && path.bounds.speed < 20.0f);
    assert_int_equal(path.speed_reflexes, KWIT_REFLEX_FOLLOWS);
    rig_close(&r);
}

static void pass_keeps_clear_of_its_target_only_as_far_as_it_cares(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    r.intent.pass_target = rig_rival(&r, 8.0f, 0.0f, 18.0f);
    r.intent.pulled_out = true;
    r.intent.pass_side = 1.0f;
    kwit_path path = avoid(&r);
    assert_true(offset_of(&r, &path) > r.bodies[0].width);
    assert_int_equal(path.lane_reflexes, 0); /* the action asked for it */
    r.intent.care = 0.0f;
    assert_true(avoid(&r).lane == 0.0f);
    rig_close(&r);
}

static void racer_that_squeezes_us_against_an_edge_is_backed_out_from(void **state) {
    (void)state;
    rig r;
    rig_open(&r, RIG_STRAIGHT, 20.0f);
    float width = r.bodies[0].width;
    r.perception.motion.offset = 6.0f - 0.6f * width;
    rig_rival(&r, 1.0f, r.perception.motion.offset - 1.05f * width, 20.0f);
    r.perception.neighbours[0].across = 1.0f;
    r.settings.back_out_pace = 0.8f;
    kwit_path path = avoid(&r);
    assert_true(path.bounds.least_across > 1.0f);
    assert_near(path.bounds.speed, 0.8 * 20.0, 1e-4);
    assert_int_equal(path.speed_reflexes, KWIT_REFLEX_BACKS_OUT);
    r.settings.back_out_of_gaps = 0.0f;
    assert_true(avoid(&r).bounds.speed == INFINITY);
    rig_close(&r);
}

static void corner_is_conceded_to_a_racer_that_leads_and_the_reflex_says_so(void **state) {
    (void)state;
    rig r;
    rig_open(&r, BEFORE_A_HAIRPIN, 22.0f);
    rig_rival(&r, 0.5f * r.bodies[0].length, 2.0f * r.bodies[0].width, 22.0f);
    r.settings.concede_pace = 0.9f;
    kwit_path path = avoid(&r);
    assert_near(path.bounds.speed, 0.9 * 22.0, 1e-4);
    assert_int_equal(path.speed_reflexes, KWIT_REFLEX_CONCEDES);
    r.intent.concede = 0.6f;
    assert_true(avoid(&r).bounds.speed == INFINITY);
    r.intent.concede = 0.3f;
    r.settings.concede_corners = 0.0f;
    assert_true(avoid(&r).bounds.speed == INFINITY);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_road_gives_the_lane_wished_for_and_no_bounds),
        cmocka_unit_test(obstacle_is_missed_on_its_nearer_side_by_about_the_clearance),
        cmocka_unit_test(obstacle_beyond_the_horizon_is_left_for_later),
        cmocka_unit_test(blocked_road_bounds_the_speed_to_what_the_brakes_can_stop),
        cmocka_unit_test(pickup_draws_the_lane_as_far_as_it_is_worth),
        cmocka_unit_test(much_slower_racer_is_passed_on_the_side_that_the_settings_name_or_followed),
        cmocka_unit_test(pass_keeps_clear_of_its_target_only_as_far_as_it_cares),
        cmocka_unit_test(racer_that_squeezes_us_against_an_edge_is_backed_out_from),
        cmocka_unit_test(corner_is_conceded_to_a_racer_that_leads_and_the_reflex_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
