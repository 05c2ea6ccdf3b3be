/* Control alone: from a Path and a motion that are written by hand to Controls. */
#include "drive/control/control.h"
#include "drive/avoid/avoid.h"
#include "drive/rig.h"
#include "vehicle/limits.h"

#define TICK (1.0f / 60.0f)
#define HOVER "kartwit: 1\npreset: hover\n"
#define KART "kartwit: 1\n"
/* Straight for 70 m, and then a long bend to the left. */
#define BEFORE_A_BEND                                                                                        \
    "kartwit: 1\nclosed: false\nwidth: 6\npoints: [[0, 0], [30, 0], [60, 0], [70, 0], [85, 1.9], [99, "      \
    "7.3], "                                                                                                 \
    "[112, 17], [122, 30], [128, 45], [130, 60], [130, 120]]\n"

typedef struct bench {
    rig r;
    kwit_path path;
    kwit_controller controller;
    kwit_driver_controls controls;
} bench;

static void open_bench(bench *b, const char *track, const char *vehicle_file, float speed) {
    memset(b, 0, sizeof *b);
    rig *r = &b->r;
    rig_open(r, track, speed);
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_int_equal(kwit_vehicle_parse(&vehicle, "v.yaml", vehicle_file, strlen(vehicle_file), NULL, NULL),
                     KWIT_OK);
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = &vehicle;
    kwit_line_destroy(r->line);
    r->line = kwit_line_create(r->track, &desc, NULL, NULL);
    r->bodies[0] = rig_body(r, 0, speed);
    r->view = kwit_view_make(&r->world, 0, r->line, (kwit_learnt){0}, &r->settings, &r->perception);
    b->path = kwit_path_on(0.0f);
    kwit_avoid_tick(&r->view, &r->intent, 1.0f, &b->path, TICK);
    b->path.base = KWIT_LANE_CENTRE;
}

static void follow(bench *b, int ticks, float dt) {
    for (int i = 0; i < ticks; i++) {
        kwit_control_follow(&b->r.view, &b->path, &b->controller, &b->controls, dt);
    }
}

/* On the lane at `distance`, with the nose `slip` radians to the left of the course. */
static void place(bench *b, float distance, float speed, float slip) {
    kwit_lane_point lane = kwit_lane_at(&b->r.view, KWIT_LANE_CENTRE, 0.0f, distance);
    float nose = atan2f(lane.aside, lane.along) + slip;
    b->r.perception.motion =
        (kwit_motion){distance, lane.offset, speed * lane.along, speed * lane.aside, cosf(nose), sinf(nose)};
    b->r.bodies[0].speed = speed * cosf(slip);
    b->r.bodies[0].yaw_rate = speed * lane.curvature;
}

static void it_steers_back_to_the_lane_and_is_still_on_it(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side++) {
        bench b;
        open_bench(&b, RIG_STRAIGHT, KART, 20.0f);
        b.r.perception.motion.offset = (float)side;
        follow(&b, 3, TICK);
        assert_between(side == 0 ? 0.1f - fabsf(b.controls.wheel) : -(float)side * b.controls.wheel, 0.099,
                       1.0);
        assert_true(b.controls.throttle == 1.0f && b.controls.brake == 0.0f);
        rig_close(&b.r);
    }
}

/* m along the road at which the wheel first turns a tenth of the way. */
static float turning_point(const char *vehicle, float measured_delay) {
    int distance = 30;
    for (bool turned = false; !turned && distance < 100; distance++) {
        bench b;
        open_bench(&b, BEFORE_A_BEND, vehicle, 20.0f);
        place(&b, (float)distance, 20.0f, 0.0f);
        kwit_yaw_response_start(&b.controller.stick.response, b.r.view.vehicle);
        b.controller.stick.response.delay = measured_delay;
        follow(&b, 4, TICK);
        turned = b.controls.wheel > 0.1f;
        rig_close(&b.r);
    }
    return (float)distance;
}

static void a_craft_that_slides_points_its_nose_in_earlier(void **state) {
    (void)state;
    float gripping = turning_point(HOVER "slip_lag: 0\n", 0.0f);
    assert_between(turning_point(HOVER, 0.0f), 35.0, gripping - 3.0);
}

static void a_delay_moves_the_turning_point_by_at_least_the_distance_that_it_covers(void **state) {
    (void)state;
    assert_between(turning_point(KART, 0.0f) - turning_point(KART, 0.25f), 0.25 * 20, 25.0);
}

/* In the bend, whose radius is about 60 m, the craft needs a slip of about 0.33 / (1 / 0.8 + 0.5). */
static void slip_that_the_turn_needs_is_kept_by_a_craft_and_caught_by_a_kart(void **state) {
    (void)state;
    float wheels[2];
    for (int is_kart = 0; is_kart < 2; is_kart++) {
        bench b;
        open_bench(&b, BEFORE_A_BEND, is_kart ? KART : HOVER, 20.0f);
        place(&b, 115.0f, 20.0f, 0.25f);
        follow(&b, 10, TICK);
        wheels[is_kart] = b.controls.wheel;
        assert_true((b.controls.throttle > 0.5f) == !is_kart);
        rig_close(&b.r);
    }
    assert_true(wheels[0] > 0.0f && wheels[1] < 0.0f);
}

typedef struct plant {
    double delay, lag, frame_rate, radius;
} plant;

/* Starts 2 m off the lane, on a straight, in a kart that turns as `p` says. Gives how far the stick travels
 * in the last four seconds of sixteen, and where the kart ends. */
static void settle(plant p, double *travel, double *offset) {
    bench b;
    open_bench(&b, RIG_STRAIGHT, KART, 20.0f);
    double dt = 1.0 / p.frame_rate, queue[64] = {0}, heading = 0.0, rate = 0.0;
    int late = (int)(p.delay * p.frame_rate + 0.5);
    *offset = 2.0;
    *travel = 0.0;
    for (int frame = 0; frame * dt < 16.0; frame++) {
        b.r.perception.motion = (kwit_motion){50.0f,
                                              (float)*offset,
                                              (float)(20 * cos(heading)),
                                              (float)(20 * sin(heading)),
                                              (float)cos(heading),
                                              (float)sin(heading)};
        b.r.bodies[0].yaw_rate = (float)rate;
        float before = b.controls.wheel;
        follow(&b, 1, (float)dt);
        *travel += frame * dt > 12.0 ? fabsf(b.controls.wheel - before) : 0.0;
        queue[(frame + late) % 64] = b.controls.wheel;
        rate += (queue[frame % 64] * 20.0 / p.radius - rate) * dt / (p.lag + dt);
        heading += rate * dt;
        *offset += 20.0 * sin(heading) * dt;
    }
    rig_close(&b.r);
}

/* The kart is told a lag of 80 ms, no delay, and a radius of 14 m at this speed. */
static void steering_settles_whatever_the_real_delay_lag_frame_rate_and_lock(void **state) {
    (void)state;
    static const double TIMES[] = {0.0, 0.05, 0.1, 0.2}, RATES[] = {30, 60, 240}, RADII[] = {7, 14, 24};
    for (int i = 0; i < 4 * 4 * 3 * 3; i++) {
        plant p = {TIMES[i % 4], TIMES[i / 4 % 4], RATES[i / 16 % 3], RADII[i / 48]};
        double travel, offset;
        settle(p, &travel, &offset);
        if (!(travel < 0.1 && fabs(offset) < 0.1)) {
            fail_msg("delay %g, lag %g, %g Hz, radius %g: the stick travels %g, %g m off", p.delay, p.lag,
                     p.frame_rate, p.radius, travel, offset);
        }
    }
}

static void a_crawl_in_reverse_learns_which_way_the_nose_swings(void **state) {
    (void)state;
    for (int like_a_car = 0; like_a_car < 2; like_a_car++) {
        bench b;
        open_bench(&b, RIG_STRAIGHT, KART, -2.0f);
        const kwit_crawl crawl = {.gear = -1.0f, .speed = 2.0f, .curvature = 0.2f};
        for (int tick = 0; tick < 60; tick++) {
            kwit_control_crawl(&b.r.view, &crawl, &b.controller, &b.controls, TICK);
            b.r.bodies[0].yaw_rate =
                (like_a_car ? -2.0f : 2.0f) * b.controls.wheel / kwit_turn_radius_at(b.r.view.vehicle, 2.0f);
        }
        assert_true(b.controls.reverse);
        assert_near(b.r.bodies[0].yaw_rate, -2.0 * 0.2, 1e-3);
        rig_close(&b.r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_steers_back_to_the_lane_and_is_still_on_it),
        cmocka_unit_test(a_craft_that_slides_points_its_nose_in_earlier),
        cmocka_unit_test(a_delay_moves_the_turning_point_by_at_least_the_distance_that_it_covers),
        cmocka_unit_test(slip_that_the_turn_needs_is_kept_by_a_craft_and_caught_by_a_kart),
        cmocka_unit_test(steering_settles_whatever_the_real_delay_lag_frame_rate_and_lock),
        cmocka_unit_test(a_crawl_in_reverse_learns_which_way_the_nose_swings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
