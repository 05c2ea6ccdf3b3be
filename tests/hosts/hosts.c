/* The hosts themselves: a figure measured in them means nothing unless they do what they claim. */
#include "game.h"
#include "pursuit.h"
#include "support/check.h"

#define DT (1.0 / 60)

static host_body held(host_kind kind, host_body body, host_pad pad, double seconds) {
    host_vehicle vehicle = host_vehicle_of(kind, 0);
    for (int frame = 0; frame < seconds / DT; frame++)
        host_move(&vehicle, &body, pad, 1, DT);
    return body;
}

static host_body cruising(host_kind kind) {
    return held(kind, (host_body){0}, (host_pad){.throttle = 1}, 60);
}

static double slip_of(host_body body) {
    return remainder(body.heading - atan2(body.vy, body.vx), 2 * HOST_PI);
}

static void every_kind_reaches_its_top_speed_stops_and_reverses(void **state) {
    (void)state;
    for (host_kind kind = 0; kind < HOST_KINDS; kind++) {
        assert_near(cruising(kind).vx / host_vehicle_of(kind, 0).top_speed, 1, 0.01);
        assert_near(held(kind, cruising(kind), (host_pad){.brake = 1}, 10).vx, 0, 0.05);
        assert_true(held(kind, (host_body){0}, (host_pad){.throttle = 1, .reverse = true}, 3).vx < -1);
        assert_true(held(kind, cruising(kind), (host_pad){.steer = 0.3, .throttle = 1}, 1).y < 0);
    }
}

/* In a steady turn of rate w, a velocity damped at the rate k trails its push by atan(w / k). */
static void the_sphere_slides_by_the_angle_that_its_damping_gives(void **state) {
    (void)state;
    host_vehicle sphere = host_vehicle_of(HOST_SPHERE, 0);
    host_body body = held(HOST_SPHERE, cruising(HOST_SPHERE), (host_pad){.steer = -0.4, .throttle = 1}, 20);
    assert_near(slip_of(body), atan(0.4 * sphere.turn_rate * sphere.top_speed / sphere.acceleration), 0.02);
}

static void only_the_tank_and_the_hover_craft_turn_at_rest(void **state) {
    (void)state;
    for (host_kind kind = 0; kind < HOST_KINDS; kind++) {
        bool spins = kind == HOST_TANK || kind == HOST_HOVER;
        host_body body = held(kind, (host_body){0}, (host_pad){.steer = -1}, 3);
        assert_near(body.yaw_rate, spins ? host_vehicle_of(kind, 0).turn_rate : 0, 0.01);
    }
}

static void the_handbrake_swings_the_cars_tail_out(void **state) {
    (void)state;
    host_body entry = {.vx = 15};
    assert_between(slip_of(held(HOST_CAR, entry, (host_pad){.steer = -0.4}, 0.8)), -0.1, 0.1);
    assert_true(slip_of(held(HOST_CAR, entry, (host_pad){.steer = -0.4, .handbrake = true}, 0.8)) > 0.3);
}

static void a_pad_acts_after_the_delay(void **state) {
    (void)state;
    static host_world world;
    host_rules rules = {.vehicle = host_vehicle_of(HOST_TANK, 0), .frame_rate = 50, .delay = 0.1};
    host_loop_generate(&world.loop, 1);
    host_world_start(&world, &rules, 1, 1);
    while (world.cars[0].body.yaw_rate == 0)
        host_world_step(&world, &(host_pad){.steer = 1});
    assert_int_equal(world.frame, 5 + 1);
}

static void a_loop_closes_after_one_whole_turn(void **state) {
    (void)state;
    static host_loop loop;
    for (uint32_t seed = 1; seed <= 40; seed++) {
        host_loop_generate(&loop, seed);
        double turn = 0;
        for (int i = 0; i < loop.count; i++) {
            const host_point *a = host_loop_point(&loop, i), *b = host_loop_point(&loop, i + 1);
            assert_near(hypot(b->x - a->x, b->y - a->y), loop.spacing, 0.01);
            turn += asin(a->forward_x * b->forward_y - a->forward_y * b->forward_x);
        }
        assert_near(turn, seed % 2 ? 2 * HOST_PI : -2 * HOST_PI, 1e-6);
    }
}

static void the_tuned_pursuit_laps_cleanly_at_near_half_the_top_speed_or_more(void **state) {
    (void)state;
    static host_loop loop;
    host_loop_generate(&loop, 2);
    for (host_kind kind = 0; kind < HOST_KINDS; kind++) {
        host_rules rules = host_setup_of(kind).rules;
        host_pursuit pursuit = host_pursuit_tune(&rules, 2, 1);
        host_tally tally = host_pursuit_race(&pursuit, &rules, 2, 3);
        assert_int_equal(tally.wall_hits, 0);
        double speed = loop.count * loop.spacing / host_laps_time(&tally, 3, 3);
        assert_between(speed / rules.vehicle.top_speed, 0.45, 1.05);
    }
}

static void axes_and_units_do_not_change_a_lap(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.laps = 1;
    double plain = host_race(&setup).lap_times[0];
    assert_true(plain > 0);
    setup.metres_per_unit = 0.01;
    for (setup.axes = KWIT_AXES_Y_UP; setup.axes <= KWIT_AXES_2D_SCREEN; setup.axes++)
        assert_near(host_race(&setup).lap_times[0] / plain, 1, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_reaches_its_top_speed_stops_and_reverses),
        cmocka_unit_test(the_sphere_slides_by_the_angle_that_its_damping_gives),
        cmocka_unit_test(only_the_tank_and_the_hover_craft_turn_at_rest),
        cmocka_unit_test(the_handbrake_swings_the_cars_tail_out),
        cmocka_unit_test(a_pad_acts_after_the_delay),
        cmocka_unit_test(a_loop_closes_after_one_whole_turn),
        cmocka_unit_test(the_tuned_pursuit_laps_cleanly_at_near_half_the_top_speed_or_more),
        cmocka_unit_test(axes_and_units_do_not_change_a_lap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
