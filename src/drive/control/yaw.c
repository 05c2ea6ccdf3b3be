/* The slip loop turns a curvature into a rate of yaw: it leads a sliding vehicle's nose into the bend, and
 * holds a car's tail. The yaw loop finds the wheel that gives that rate, whatever the tyres are doing. */
#include "drive/control/yaw.h"

#include "vehicle/limits.h"

#define SLIP_RESERVE 1.3f       /* times the slip that all of the grip takes, which is allowed */
#define MOST_SLIP 0.85f         /* the sine of the most that is ever allowed */
#define EASY_SLIP 0.8f          /* times the allowed slip, from which the pedals are eased */
#define LOST_SLIP 1.8f          /* and by which they are eased fully */
#define COUNTERSTEER 6.0f       /* 1/s at which the slip is brought to the allowed one */
#define COUNTERSTEER_SHARE 1.2f /* and at most this times the slip gain */

/* A tail that is further out than the asked turn explains is caught before it reaches the allowed slip. */
#define TAIL_GAIN 5.4f     /* 1/s */
#define TAIL_RESERVE 1.15f /* times the slip that the turn takes */
#define TAIL_PLAY 0.04f    /* radians on top of that */
#define TAIL_LEAD 0.5f     /* share of the slip to come that counts, since it is guessed from a noisy rate */

#define LEAST_KEEL 0.4f   /* of the side force's turning is counted on, however hard it brakes */
#define BIAS_SECONDS 0.5f /* over which the turning that the figures miss is averaged */
#define SWING_SHARE 1.0f  /* of the change of slip that the lane calls for, which is fed forward */
#define MOST_BIAS 0.5f    /* radians/s */

#define YAW_LAG 0.5f          /* share of the lag that passes before the nose turns */
#define UNDERSTEER_SHARE 0.7f /* of a car's understeer, that a sudden turn of the wheel meets */
#define TRIM_SHARE 1.0f       /* of the course gain */
#define SLIDING_TRIM 0.3f     /* share of that for a sliding vehicle, whose stick has more to do */
#define TRIM_LEAK 0.5f        /* 1/s */
#define MOST_TRIM 0.06f       /* radians of front wheel */
#define TRIM_REACH 2.0f       /* wheelbases: the least radius that the trim works through */
#define MOST_TRIM_REACH 3.0f  /* and at most this times the vehicle's */
#define LONGEST_STEP 0.03f    /* s; the trim would overshoot with more */
#define AT_LOCK 0.98f

static float delay_of(const kwit_control_tick *tick) {
    return tick->controller->stick.response.delay;
}

/* Radians that the slip will have gained once the delay has passed. */
static float coming_slip(const kwit_control_tick *tick, const kwit_turn *turn) {
    return delay_of(tick) * (turn->slip_rate + turn->coming.meanwhile);
}

/* Radians/s for a vehicle that is steered by its slip. Its course turns by `stiffness` times the slip: partly
 * from the side force, and partly from the thrust. */
static float yaw_for_slip(const kwit_control_tick *tick, const kwit_turn *turn) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    kwit_controller *controller = tick->controller;
    float speed = tick->steered;
    float keel = turn->cosine / kwit_slip_lag_at(vehicle, speed);
    float push = controller->push - kwit_drag_at(vehicle, speed * turn->cosine);
    float stiffness = kwit_maxf(keel + push / speed, LEAST_KEEL * keel);

    float course_rate = tick->view->self->yaw_rate - turn->slip_rate;
    float missed = kwit_clampf(course_rate - stiffness * turn->slip, -MOST_BIAS, MOST_BIAS);
    controller->course_bias =
        kwit_lerpf(controller->course_bias, missed, tick->dt / (BIAS_SECONDS + tick->dt));

    float slip = turn->slip + turn->cosine * coming_slip(tick, turn);
    float wanted =
        kwit_clampf((turn->granted * speed - controller->course_bias) / stiffness, -MOST_SLIP, MOST_SLIP);
    float swing = SWING_SHARE * turn->tightening * speed / stiffness;
    float mending = kwit_maxf(turn->gains.slip, stiffness) * (wanted - slip);
    return stiffness * slip + controller->course_bias + (swing + mending) / turn->cosine;
}

/* Radians/s to take from the yaw. Only a vehicle whose slip is known can tell when it has too much. */
static float catch_tail(const kwit_control_tick *tick, const kwit_turn *turn, float tail, float slip_lag) {
    if (!kwit_has_slip_lag(tick->view->vehicle)) {
        return 0.0f;
    }
    float way = kwit_signf(tail);
    float explained =
        TAIL_RESERVE * slip_lag * kwit_maxf(way * turn->granted * tick->steered, 0.0f) + TAIL_PLAY;
    return way * (1.0f - turn->gains.sliding) * TAIL_GAIN * kwit_maxf(way * tail - explained, 0.0f);
}

/* Radians/s. A nose that turns faster than the course adds to the slip, so near the allowed slip it may turn
 * no faster, and beyond it must turn slower. */
static float limit_slip(const kwit_control_tick *tick, kwit_turn *turn, float yaw) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    const kwit_body *self = tick->view->self;
    float speed = tick->steered;
    /* In a slow, tight turn the middle of a car runs inside its nose, and no tyre slips. */
    float rolling = -0.5f * KWIT_WHEELBASE_LENGTHS * self->length * self->yaw_rate / speed;
    float tail = turn->slip - kwit_clampf(turn->slip, kwit_minf(rolling, 0.0f), kwit_maxf(rolling, 0.0f));
    tail += TAIL_LEAD * coming_slip(tick, turn);

    float slip_lag = kwit_slip_lag_at(vehicle, speed);
    float needed = kwit_maxf(SLIP_RESERVE * kwit_grip_at(vehicle, speed) * slip_lag / speed, KWIT_TYRE_SLIP);
    float allowed = kwit_minf(needed * tick->view->settings->slip_allowance, MOST_SLIP);
    float strain = fabsf(tail) / allowed;
    turn->slide = (1.0f - vehicle->thrust) * kwit_rampf(strain, EASY_SLIP, LOST_SLIP);

    yaw -= catch_tail(tick, turn, tail, slip_lag);
    float course_rate = self->yaw_rate - turn->slip_rate;
    float gain = kwit_minf(COUNTERSTEER, COUNTERSTEER_SHARE * turn->gains.slip);
    float held =
        kwit_clampf(yaw, course_rate - gain * (allowed + tail), course_rate + gain * (allowed - tail));
    return kwit_lerpf(yaw, held, kwit_rampf(strain, 0.25f, 0.5f));
}

static void wind_trim(const kwit_control_tick *tick, const kwit_turn *turn, float yaw_rate, float gain) {
    const kwit_body *self = tick->view->self;
    kwit_controller *controller = tick->controller;
    float lag = YAW_LAG * (turn->gains.preview - delay_of(tick));
    controller->lagged_yaw = kwit_lerpf(controller->lagged_yaw, turn->yaw, tick->dt / (lag + tick->dt));
    float missing = (controller->lagged_yaw - yaw_rate) / tick->steered;
    bool at_lock = fabsf(tick->controls->wheel) > AT_LOCK && missing * tick->controls->wheel > 0.0f;
    bool helpless = tick->speed < tick->steered || (self->pose.condition & KWIT_HELPLESS);
    float rate =
        TRIM_SHARE * turn->gains.course * (1.0f + gain) * kwit_lerpf(1.0f, SLIDING_TRIM, turn->gains.sliding);
    float growth = (at_lock || helpless ? 0.0f : rate * missing) - TRIM_LEAK * controller->trim;
    float most = MOST_TRIM / (KWIT_WHEELBASE_LENGTHS * self->length);
    controller->trim =
        kwit_clampf(controller->trim + growth * kwit_minf(tick->dt, LONGEST_STEP), -most, most);
}

static float wheel_for(const kwit_control_tick *tick, const kwit_turn *turn) {
    const kwit_view *view = tick->view;
    const kwit_stick *stick = &tick->controller->stick;
    float speed = tick->steered;
    float yaw_rate = view->self->yaw_rate + turn->coming.in_the_end;
    float gain = turn->gains.yaw * (1.0f - stick->chatter);
    wind_trim(tick, turn, yaw_rate, gain);

    /* Feedback goes by the radius that a sudden turn of the wheel gives. A car's that is learnt to be larger
     * than told is understeer, which takes time to build; and the response may show a smaller one still. */
    float radius = speed / tick->rate;
    float sudden = radius;
    if (view->learnt.vehicle) {
        float told = kwit_minf(kwit_turn_radius_at(kwit_told_vehicle(view), speed), radius);
        sudden = kwit_lerpf(told, radius, kwit_maxf(view->vehicle->thrust, UNDERSTEER_SHARE));
        sudden = kwit_minf(sudden, radius / kwit_maxf(stick->response.gain, 1.0f));
    }
    /* A radius that is believed far too small must not leave the trim without the reach to show it. */
    float least =
        kwit_minf(TRIM_REACH * KWIT_WHEELBASE_LENGTHS * view->self->length, MOST_TRIM_REACH * radius);
    return (turn->yaw * radius + gain * (turn->yaw - yaw_rate) * sudden) / speed +
           tick->controller->trim * kwit_maxf(sudden, least);
}

float kwit_yaw_steer(const kwit_control_tick *tick, kwit_turn *turn) {
    turn->yaw = turn->granted * tick->steered;
    if (turn->gains.sliding > 0.0f) {
        turn->yaw = kwit_lerpf(turn->yaw, yaw_for_slip(tick, turn), turn->gains.sliding);
    }
    if (!tick->drifting) {
        turn->yaw = limit_slip(tick, turn, turn->yaw);
    }
    return wheel_for(tick, turn);
}
