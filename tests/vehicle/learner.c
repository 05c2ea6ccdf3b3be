/* The learner alone: a body with known figures is swung from side to side on a plain, with no road or driver.
 */
#include "vehicle/learner.h"
#include "support/check.h"
#include "vehicle/limits.h"

#define DT (1.0 / 60)

static const kwit_station LEVEL = {
    .forward = {{1, 0, 0}}, .left = {{0, 1, 0}}, .up = {{0, 0, 1}}, .grip = 1, .speed = 1};

typedef struct body {
    double rate; /* radians/s at full lock */
    double keel; /* 1/s at which a slide dies */
    double grip; /* m/s^2 */
    double engine, damping;
    double heading, vx, vy, time;
} body;

typedef struct student {
    kwit_vehicle told;
    kwit_vehicle_learner learner;
    kwit_feel feel;
    float least_surface; /* that any lesson has shown */
    bool lifts; /* off the throttle when the tyres let go; a slide under power says little of the grip */
} student;

static void enrol(student *s) {
    *s = (student){.told = kwit_vehicle_default(), .least_surface = 1.0f};
    assert_int_equal(kwit_vehicle_estimate(&s->told, 2.5f, 1.5f, 30, NULL, NULL), KWIT_OK);
    assert_int_equal(kwit_vehicle_in_metres(&s->told, 1.0, &s->told, NULL), KWIT_OK);
    kwit_learner_start(&s->learner, &s->told);
}

static void move(body *b, double wheel, double throttle) {
    b->heading += b->rate * wheel * DT;
    double c = cos(b->heading), s = sin(b->heading);
    double push = b->engine * throttle - b->damping * (b->vx * c + b->vy * s);
    double side = fmax(fmin(-b->keel * (b->vy * c - b->vx * s), b->grip), -b->grip);
    b->vx += (push * c - side * s) * DT;
    b->vy += (push * s + side * c) * DT;
    b->time += DT;
}

/* The wheel swings as far as `lock`, and the driver asks for the turn that the nose makes. */
static void swing(student *s, body *b, double lock, double seconds, kwit_upset upset) {
    for (int frame = 0; frame * DT < seconds; frame++) {
        double wheel = lock * sin(0.9 * b->time), throttle = 0.7 + 0.3 * sin(0.55 * b->time);
        throttle *= s->lifts && s->feel.short_seconds > 0.0f ? 0.2 : 1.0;
        move(b, wheel, throttle);
        double yaw_rate = b->rate * wheel;
        kwit_felt controls = {(float)wheel, (float)throttle, 0.0f, (float)(yaw_rate * hypot(b->vx, b->vy)),
                              (float)yaw_rate};
        if (kwit_feel_tick(&s->feel, &(kwit_tick_feel){controls, upset, (float)DT})) {
            kwit_feel_motion motion = {v3((float)cos(b->heading), (float)sin(b->heading), 0),
                                       v3((float)b->vx, (float)b->vy, 0), 0};
            kwit_feel_sample(&s->feel, &motion, &s->learner.vehicle, &LEVEL);
            kwit_lesson_setting setting = {
                .share = 1, .surface = 1, .top_speed = 30, .plain_engine = true, .racing = true};
            s->least_surface =
                fminf(s->least_surface, kwit_learner_learn(&s->learner, &s->told, &s->feel, &setting));
        }
    }
}

static const body HOVER = {.rate = 1.6, .keel = 1.25, .grip = 1e3, .engine = 18, .damping = 0.6};
static const body KART = {.rate = 1.6, .keel = 25, .grip = 12, .engine = 18, .damping = 0.6};

static void a_sliding_craft_is_known_in_twenty_seconds(void **state) {
    (void)state;
    student s;
    body craft = HOVER;
    enrol(&s);
    swing(&s, &craft, 0.5, 20.0, KWIT_UPSET_NONE);
    const kwit_vehicle *found = &s.learner.vehicle;
    assert_near(kwit_slip_lag_at(found, 18), 0.8, 0.08);
    assert_near(kwit_turn_rate_at(found, 18), 1.6, 0.16);
    assert_near(kwit_acceleration_at(found, 18), 18, 1.8);
    assert_near(found->damping, 0.6, 0.06);
    assert_near(found->thrust, 1.0, 0.01);
}

static void its_slip_is_not_taken_for_lost_grip_in_an_hour(void **state) {
    (void)state;
    student s;
    body craft = HOVER;
    enrol(&s);
    swing(&s, &craft, 0.5, 3600.0, KWIT_UPSET_NONE);
    assert_false(kwit_has_met_its_limit(&s.learner));
    assert_true(kwit_grip_at(&s.learner.vehicle, 18) > kwit_grip_at(&s.told, 18));
    assert_near(s.least_surface, 1.0, 0.0);
    assert_near(kwit_slip_lag_at(&s.learner.vehicle, 18), 0.8, 0.08);
    assert_near(s.learner.vehicle.damping, 0.6, 0.06);
}

static void tyres_that_let_go_give_their_grip_and_stay_tyres(void **state) {
    (void)state;
    for (int i = 1; i <= 3; i++) {
        double grip = 6.0 * i;
        student s;
        body kart = KART;
        kart.grip = grip;
        enrol(&s);
        s.lifts = true;
        swing(&s, &kart, 1.25 * grip / (21.0 * kart.rate), 90.0, KWIT_UPSET_NONE);
        assert_true(kwit_has_met_its_limit(&s.learner));
        assert_between(kwit_grip_at(&s.learner.vehicle, 21) / grip, 0.85, 1.2);
        assert_near(s.learner.vehicle.thrust, 0.0, 0.0);
    }
}

static void ice_is_put_down_to_the_place_and_not_to_the_vehicle(void **state) {
    (void)state;
    student s;
    body kart = KART;
    enrol(&s);
    swing(&s, &kart, 0.3, 28.8, KWIT_UPSET_NONE); /* ends as a turn begins */
    float grip = kwit_grip_at(&s.learner.vehicle, 21);
    assert_near(s.least_surface, 1.0, 0.0);
    kart.grip = 3.0;
    swing(&s, &kart, 0.3, 1.5, KWIT_UPSET_NONE);
    assert_between(s.least_surface, 0.2, 0.5);
    assert_near(kwit_grip_at(&s.learner.vehicle, 21), grip, 0.03 * grip);
}

static void an_upset_vehicle_teaches_nothing(void **state) {
    (void)state;
    for (kwit_upset upset = KWIT_UPSET_UNUSUAL; upset <= KWIT_UPSET_HIT; upset++) {
        student s, fresh;
        body craft = HOVER;
        enrol(&s);
        enrol(&fresh);
        swing(&s, &craft, 0.5, 10.0, upset);
        assert_memory_equal(&s.learner, &fresh.learner, sizeof s.learner);
    }
}

static void turning_at_rest_shows_whether_it_turns_on_the_spot(void **state) {
    (void)state;
    for (int turns = 0; turns < 2; turns++) {
        student s;
        body parked = {.rate = 1.6 * turns};
        enrol(&s);
        swing(&s, &parked, 1.0, 3.0, KWIT_UPSET_NONE);
        assert_int_equal(kwit_turns_on_the_spot(&s.learner.vehicle), turns);
        assert_near(kwit_turn_rate_at(&s.learner.vehicle, 0), 1.6 * turns, 0.05);
    }
}

/* ---- What follows from the figures ---- */

static kwit_vehicle sphere(void) {
    static const char TEXT[] =
        "kartwit: 1\npreset: sphere_kart\nacceleration: 30\ndamping: 1.25\nslip_lag: 0.8\n";
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_int_equal(kwit_vehicle_parse(&vehicle, "v.yaml", TEXT, sizeof TEXT - 1, NULL, NULL), KWIT_OK);
    return vehicle;
}

/* A ball is damped alike in every direction, so all that turns it is the thrust's part across its course. */
static void a_damped_ball_turns_by_its_thrust_alone(void **state) {
    (void)state;
    kwit_vehicle ball = sphere();
    assert_near(kwit_lateral_available(&ball, &LEVEL, 15, 1, 1), 30 * KWIT_MOST_SLIP, 1e-3);
    assert_near(kwit_corner_speed(&ball, &LEVEL, 1 / 20.0f, 1), sqrtf(20 * 30 * KWIT_MOST_SLIP), 0.01);
    double along = sqrt(30 * 30 - 9 * 9) - 1.25 * 15;
    assert_near(kwit_drive_available(&ball, &LEVEL, 15, 9 / 225.0f, 1, 1), along, 0.05);
}

static void it_must_keep_some_thrust_to_turn_while_it_slows(void **state) {
    (void)state;
    kwit_vehicle ball = sphere();
    float straight = kwit_braking_available(&ball, &LEVEL, 15, 0, 1, 1);
    float turning = kwit_braking_available(&ball, &LEVEL, 15, 10 / 225.0f, 1, 1);
    assert_between(straight, 0.5 * 1.25 * 15,
                   1.25 * 15); /* any more and the nose would steer it the wrong way */
    assert_between(turning, 0.01, straight - 5.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliding_craft_is_known_in_twenty_seconds),
        cmocka_unit_test(its_slip_is_not_taken_for_lost_grip_in_an_hour),
        cmocka_unit_test(tyres_that_let_go_give_their_grip_and_stay_tyres),
        cmocka_unit_test(ice_is_put_down_to_the_place_and_not_to_the_vehicle),
        cmocka_unit_test(an_upset_vehicle_teaches_nothing),
        cmocka_unit_test(turning_at_rest_shows_whether_it_turns_on_the_spot),
        cmocka_unit_test(a_damped_ball_turns_by_its_thrust_alone),
        cmocka_unit_test(it_must_keep_some_thrust_to_turn_while_it_slows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
