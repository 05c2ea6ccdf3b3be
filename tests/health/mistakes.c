/* Each mistake of a programmer's first hour, made on purpose in a host, is named. */
#include "health/findings.h"

#define QUARTER_TURN (HOST_PI / 2)

/* Runs until the finding is there. */
static kwit_finding await(host_game *game, const char *id, double seconds) {
    kwit_finding finding;
    while (!find(game->race, game->racers[0], id, &finding)) {
        if (game->world.time > seconds) {
            bool other = find(game->race, game->racers[0], NULL, &finding);
            fail_msg("the %s has no %s after %.0f s; %s", host_kind_name(game->setup.rules.vehicle.kind), id,
                     seconds, other ? finding.text : "it has no finding");
        }
        run_for(game, 0.5);
    }
    assert_true(strlen(finding.advice) > 0);
    return finding;
}

static kwit_finding named(const host_setup *setup, const char *id, double seconds) {
    host_game *game = host_open(setup);
    kwit_finding finding = await(game, id, seconds);
    host_close(game);
    return finding;
}

/* For every kind of vehicle, calibrating or not, it comes first within half a minute. */
static void check_every_kind(host_hooks hooks, const char *id, const char *words) {
    for (int i = 0; i < 2 * HOST_KINDS; i++) {
        host_setup setup = host_setup_of((host_kind)(i / 2));
        setup.calibrate = i % 2;
        setup.loop = 1 + (uint32_t)i;
        setup.hooks = hooks;
        host_game *game = host_open(&setup);
        run_for(game, 15);
        await(game, id, 30);
        kwit_finding first;
        assert_true(find(game->race, game->racers[0], NULL, &first));
        assert_string_equal(first.id, id);
        assert_contains(first.text, words);
        host_close(game);
    }
}

/* ---- Steering and throttle ---- */

static void scale_steer(void *factor, int car, kwit_controls *controls) {
    (void)car;
    controls->steer *= *(float *)factor;
}

static void scale_throttle(void *factor, int car, kwit_controls *controls) {
    (void)car;
    controls->throttle *= *(float *)factor;
}

static void reversed_steering_is_named(void **state) {
    (void)state;
    check_every_kind((host_hooks){&(float){-1}, .controls = scale_steer}, "steering_reversed", "reversed");
}

static void reversed_steering_is_forgotten_once_it_is_mended(void **state) {
    (void)state;
    float sign = -1;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.hooks = (host_hooks){&sign, .controls = scale_steer};
    host_game *game = host_open(&setup);
    kwit_finding finding = await(game, "steering_reversed", 30);
    sign = 1;
    run_for(game, 60);
    assert_false(find(game->race, game->racers[0], "steering_reversed", &finding));
    host_close(game);
}

static void steering_that_is_not_applied_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_KINEMATIC);
    setup.hooks = (host_hooks){&(float){0}, .controls = scale_steer};
    assert_near(named(&setup, "steering_ignored", 20).measured, 0, 1e-3);
}

static void a_throttle_that_is_not_applied_is_named(void **state) {
    (void)state;
    check_every_kind((host_hooks){&(float){0}, .controls = scale_throttle}, "not_moving", "has not moved");
}

/* ---- Forward ---- */

static void turn_forward(void *angle, int car, kwit_state *state) {
    (void)car;
    double cosine = cos(*(double *)angle), sine = sin(*(double *)angle);
    kwit_vec3 nose = state->forward;
    state->forward = (kwit_vec3){nose.x * cosine - nose.y * sine, nose.x * sine + nose.y * cosine, 0};
}

static void give_up_as_forward(void *user, int car, kwit_state *state) {
    (void)user, (void)car;
    state->forward = (kwit_vec3){0, 0, 1};
}

static void a_forward_that_points_backwards_is_named(void **state) {
    (void)state;
    check_every_kind((host_hooks){&(double){HOST_PI}, .state = turn_forward}, "forward_wrong", "backwards");
}

static void a_forward_that_points_sideways_is_named_with_its_side(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    double angle = QUARTER_TURN;
    setup.hooks = (host_hooks){&angle, .state = turn_forward};
    assert_contains(named(&setup, "forward_wrong", 30).text, "to the right");
    angle = -QUARTER_TURN;
    assert_contains(named(&setup, "forward_wrong", 30).text, "to the left");
    check_every_kind(setup.hooks, "forward_wrong", "sideways");
}

static void a_forward_that_points_up_is_named(void **state) {
    (void)state;
    check_every_kind((host_hooks){.state = give_up_as_forward}, "forward_wrong", "wrong axis");
}

/* ---- Units and axes ---- */

static void leave_units_at_metres(void *user, kwit_host *host) {
    (void)user;
    host->metres_per_unit = 1;
}

static void leave_axes_at_z_up(void *user, kwit_host *host) {
    (void)user;
    host->axes = KWIT_AXES_Z_UP;
}

static void scale_velocity(void *factor, int car, kwit_state *state) {
    (void)car;
    state->velocity.x *= *(double *)factor;
    state->velocity.y *= *(double *)factor;
}

static void mirror_velocity(void *user, int car, kwit_state *state) {
    (void)user, (void)car;
    state->velocity.y = -state->velocity.y;
}

static void pixels_taken_for_metres_are_named_before_the_first_update(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.rules.vehicle.length = 4;
    setup.rules.vehicle.top_speed = 40;
    setup.metres_per_unit = 1.0 / 15;
    setup.hooks.host = leave_units_at_metres;
    assert_contains(named(&setup, "units_wrong", -1).text, "60 m long, with a top speed of 600 m/s");
}

static void metres_taken_for_centimetres_are_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.metres_per_unit = setup.scale = 0.01;
    assert_near(named(&setup, "units_wrong", -1).measured, setup.rules.vehicle.length / 100, 1e-6);
}

static void a_track_on_its_edge_is_named_as_the_wrong_axes(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.axes = KWIT_AXES_GODOT;
    setup.hooks.host = leave_axes_at_z_up;
    named(&setup, "axes_wrong", -1);
}

static void a_velocity_in_the_wrong_unit_is_named_with_its_ratio(void **state) {
    (void)state;
    double factors[] = {3.6, 1.0 / 60, 0}; /* km/h, units a frame, and never set */
    for (int i = 0; i < 3; i++) {
        host_setup setup = host_setup_of(HOST_KINEMATIC);
        setup.hooks = (host_hooks){&factors[i], .state = scale_velocity};
        kwit_finding finding = named(&setup, "velocity_wrong", 10);
        assert_near(finding.expected / finding.measured, factors[i], 0.05 * factors[i]);
        check_every_kind(setup.hooks, "velocity_wrong", "does not match the position");
    }
}

static void a_velocity_in_the_wrong_axes_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_TANK);
    setup.hooks.state = mirror_velocity;
    assert_contains(named(&setup, "velocity_wrong", 60).text, "degrees away");
}

/* ---- The vehicle's figures ---- */

static void scale_top_speed(void *factor, kwit_vehicle *vehicle) {
    vehicle->top_speed *= *(float *)factor;
}

static void a_top_speed_that_is_never_reached_is_named_with_the_real_one(void **state) {
    (void)state;
    for (int calibrate = 0; calibrate < 2; calibrate++) {
        host_setup setup = host_setup_of(HOST_TANK);
        setup.calibrate = calibrate;
        setup.hooks = (host_hooks){&(float){1.5f}, .vehicle = scale_top_speed};
        kwit_finding finding = named(&setup, "top_speed_unreached", 60);
        assert_near(finding.measured, setup.rules.vehicle.top_speed, 0.5);
        assert_near(finding.expected, 1.5 * setup.rules.vehicle.top_speed, 1e-3);
    }
}

static void a_throttle_that_is_applied_in_part_is_named_by_the_speed_that_it_gives(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_KINEMATIC);
    setup.hooks = (host_hooks){&(float){0.5f}, .controls = scale_throttle};
    assert_near(named(&setup, "top_speed_unreached", 60).measured, 0.5 * setup.rules.vehicle.top_speed, 0.5);
}

static void a_top_speed_that_is_far_exceeded_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_TANK);
    setup.hooks = (host_hooks){&(float){0.5f}, .vehicle = scale_top_speed};
    assert_true(named(&setup, "top_speed_exceeded", 60).measured > 0.65 * setup.rules.vehicle.top_speed);
}

static void tell_grip(void *grip, kwit_vehicle *vehicle) {
    vehicle->grip = kwit_at_any_speed(*(float *)grip);
}

static void a_learnt_grip_far_from_the_told_one_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.hooks = (host_hooks){&(float){25}, .vehicle = tell_grip};
    host_game *game = host_open(&setup);
    run_for(game, 120);
    kwit_finding finding = await(game, "learnt_grip", 0);
    assert_near(finding.expected, 25, 1e-3);
    assert_near(finding.measured / setup.rules.vehicle.grip, 1, 0.4);
    host_close(game);
}

static void tell_other_figures(void *user, kwit_vehicle *vehicle) {
    (void)user;
    vehicle->acceleration = kwit_at_any_speed(20);
    vehicle->braking = kwit_at_any_speed(30);
}

static void tell_wide_lock(void *user, kwit_vehicle *vehicle) {
    (void)user;
    vehicle->turn_radius = kwit_at_any_speed(25);
}

static void learnt_pedals_and_turning_far_from_the_told_ones_are_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_TANK);
    const host_vehicle *tank = &setup.rules.vehicle;
    setup.hooks.vehicle = tell_wide_lock;
    assert_between(named(&setup, "learnt_turning", 120).measured, 0, tank->top_speed / tank->turn_rate);
    setup = host_setup_of(HOST_CAR);
    setup.hooks.vehicle = tell_other_figures;
    assert_between(named(&setup, "learnt_acceleration", 120).measured, 2, 8);
    assert_between(named(&setup, "learnt_braking", 120).measured, 5, 16);
}

static void circle(void *user, int car, kwit_controls *controls) {
    (void)user, (void)car;
    *controls = (kwit_controls){.size = sizeof *controls, .steer = 0.4f, .throttle = 1};
}

static void a_craft_that_slides_but_is_told_to_grip_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_HOVER);
    setup.calibrate = false;
    setup.hooks.controls = circle;
    host_game *game = host_open(&setup);
    for (host_point *point = game->world.loop.points; point->width > 0; point++)
        point->left_wall = point->right_wall = 1e3;
    await(game, "sliding", 60);
    host_close(game);
}

static void tell_delay(void *delay, kwit_vehicle *vehicle) {
    vehicle->input_delay = *(float *)delay;
}

static void a_delay_is_named_with_its_length_unless_it_was_told(void **state) {
    (void)state;
    for (int i = 0; i < 2 * HOST_KINDS; i++) {
        host_setup setup = host_setup_of((host_kind)(i / 2));
        setup.calibrate = i % 2;
        setup.rules.delay = 0.2;
        assert_between(named(&setup, "input_delay", 90).measured, 0.15, 0.32);

        setup.hooks = (host_hooks){&(float){0.2f}, .vehicle = tell_delay};
        host_game *game = host_open(&setup);
        run_for(game, 60);
        kwit_finding finding;
        assert_false(find(game->race, game->racers[0], "input_delay", &finding));
        host_close(game);
    }
}

enum {
    QUEUED = 9 /* frames, which is 150 ms */
};

static void queue_steer(void *user, int car, kwit_controls *controls) {
    (void)car;
    float *queue = user, oldest = queue[0];
    memmove(queue, queue + 1, (QUEUED - 1) * sizeof *queue);
    queue[QUEUED - 1] = controls->steer;
    controls->steer = oldest;
}

static void a_delay_of_the_steering_alone_is_named(void **state) {
    (void)state;
    float queue[QUEUED] = {0};
    host_setup setup = host_setup_of(HOST_KINEMATIC);
    setup.hooks = (host_hooks){queue, .controls = queue_steer};
    assert_near(named(&setup, "input_delay", 60).measured, QUEUED / 60.0, 0.04);
}

/* ---- Steering that does not settle ---- */

static void wag(void *frame, int car, kwit_controls *controls) {
    (void)car;
    controls->steer += (float)(sin(2 * HOST_PI * ++*(int *)frame / 60));
}

static void shake_forward(void *frame, int car, kwit_state *state) {
    turn_forward(&(double){++*(int *)frame % 2 ? 0.05 : -0.05}, car, state);
}

/* A swing each way in every second. */
static void weaving_is_named_with_its_rate(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_TANK);
    setup.hooks = (host_hooks){&(int){0}, .controls = wag};
    assert_near(named(&setup, "weaving", 60).measured, 2, 0.4);
}

static void chatter_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_TANK);
    setup.hooks = (host_hooks){&(int){0}, .state = shake_forward};
    assert_between(named(&setup, "steering_chatter", 60).measured, 8, 60.1);
}

/* ---- Places ---- */

static double distance_to(const host_game *game, const kwit_finding *finding, int point) {
    const host_point *at = host_loop_point(&game->world.loop, point);
    kwit_vec3 there = host_to_game(&game->setup, at->x, at->y);
    double x = there.x - finding->position.x, y = there.y - finding->position.y,
           z = there.z - finding->position.z;
    return sqrt(x * x + y * y + z * z) * game->setup.metres_per_unit;
}

/* In centimetres and Unreal's axes, whether or not the game tells of contact. */
static void a_wall_across_half_the_road_is_named_with_its_place(void **state) {
    (void)state;
    for (int tells = 0; tells < 2; tells++) {
        host_setup setup = host_setup_of(HOST_KINEMATIC);
        setup.axes = KWIT_AXES_UNREAL;
        setup.metres_per_unit = 0.01;
        setup.tells_touching = tells;
        host_game *game = host_open(&setup);
        /* The wall stands well across the line that the racer has settled on, so that it is no mere graze. */
        const host_car *car = &game->world.cars[0];
        while (car->tally.laps < 2 || fabs(car->place.offset) < 3)
            host_step(game);
        int first = car->place.point % game->world.loop.count;
        host_point *points = game->world.loop.points;
        bool line_is_left = car->place.offset > 0;
        run_for(game, 2);
        for (int i = first; i < first + 5; i++)
            *(line_is_left ? &points[i].left_wall : &points[i].right_wall) = -1;
        kwit_finding finding = await(game, "unknown_wall", game->world.time + 180);
        assert_true(finding.has_place);
        assert_between(distance_to(game, &finding, first), 0, points[first].width);
        host_close(game);
    }
}

static void a_road_that_is_narrower_all_round_is_named(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    host_game *game = host_open(&setup);
    for (host_point *point = game->world.loop.points; point->width > 0; point++)
        point->left_wall = point->right_wall = point->width / 4;
    kwit_finding finding = await(game, "unknown_wall", 60);
    assert_near(finding.measured / finding.expected, 0.35, 0.15);
    host_close(game);
}

static void keep_still(void *game, int car, kwit_controls *controls) {
    (void)car;
    if ((*(host_game **)game)->world.time > 5)
        *controls = (kwit_controls){.size = sizeof *controls, .brake = 1};
}

static void a_vehicle_that_stops_for_good_is_named_as_stuck(void **state) {
    (void)state;
    host_game *game;
    host_setup setup = host_setup_of(HOST_TANK);
    setup.hooks = (host_hooks){&game, .controls = keep_still};
    game = host_open(&setup);
    kwit_finding finding = await(game, "stuck", 40);
    assert_between(distance_to(game, &finding, game->world.cars[0].place.point), 0, 10);
    host_close(game);
}

typedef struct mud {
    const host_game *game;
    int from, to; /* points */
} mud;

static void wade(void *user, int car, kwit_controls *controls) {
    const mud *m = user;
    const host_car *wader = &m->game->world.cars[car];
    int point = wader->place.point % m->game->world.loop.count;
    if (point >= m->from && point < m->to && hypot(wader->body.vx, wader->body.vy) > 5) {
        controls->throttle = 0;
        controls->brake = 1;
    }
}

static void the_corner_that_loses_most_time_is_named_first_with_its_place(void **state) {
    (void)state;
    for (int calibrate = 0; calibrate < 2; calibrate++) {
        mud m;
        host_setup setup = host_setup_of(HOST_CAR);
        setup.calibrate = calibrate;
        setup.hooks = (host_hooks){&m, .controls = wade};
        host_game *game = host_open(&setup);
        const host_loop *loop = &game->world.loop;
        int bend = loop->count / 2;
        while (fabs(loop->points[bend].curvature) < 1.0 / 25)
            bend++;
        m = (mud){game, bend - 3, bend + 12};
        run_for(game, 130);
        kwit_finding finding = await(game, "slow_corner", 0);
        assert_between(distance_to(game, &finding, bend), 0, 35);
        assert_between(finding.measured - finding.expected, 1, 30.0 / 5 + 2);
        host_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reversed_steering_is_named),
        cmocka_unit_test(reversed_steering_is_forgotten_once_it_is_mended),
        cmocka_unit_test(steering_that_is_not_applied_is_named),
        cmocka_unit_test(a_throttle_that_is_not_applied_is_named),
        cmocka_unit_test(a_forward_that_points_backwards_is_named),
        cmocka_unit_test(a_forward_that_points_sideways_is_named_with_its_side),
        cmocka_unit_test(a_forward_that_points_up_is_named),
        cmocka_unit_test(pixels_taken_for_metres_are_named_before_the_first_update),
        cmocka_unit_test(metres_taken_for_centimetres_are_named),
        cmocka_unit_test(a_track_on_its_edge_is_named_as_the_wrong_axes),
        cmocka_unit_test(a_velocity_in_the_wrong_unit_is_named_with_its_ratio),
        cmocka_unit_test(a_velocity_in_the_wrong_axes_is_named),
        cmocka_unit_test(a_top_speed_that_is_never_reached_is_named_with_the_real_one),
        cmocka_unit_test(a_throttle_that_is_applied_in_part_is_named_by_the_speed_that_it_gives),
        cmocka_unit_test(a_top_speed_that_is_far_exceeded_is_named),
        cmocka_unit_test(a_learnt_grip_far_from_the_told_one_is_named),
        cmocka_unit_test(learnt_pedals_and_turning_far_from_the_told_ones_are_named),
        cmocka_unit_test(a_craft_that_slides_but_is_told_to_grip_is_named),
        cmocka_unit_test(a_delay_is_named_with_its_length_unless_it_was_told),
        cmocka_unit_test(a_delay_of_the_steering_alone_is_named),
        cmocka_unit_test(weaving_is_named_with_its_rate),
        cmocka_unit_test(chatter_is_named),
        cmocka_unit_test(a_wall_across_half_the_road_is_named_with_its_place),
        cmocka_unit_test(a_road_that_is_narrower_all_round_is_named),
        cmocka_unit_test(a_vehicle_that_stops_for_good_is_named_as_stuck),
        cmocka_unit_test(the_corner_that_loses_most_time_is_named_first_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
