#include "drive/control/stick.h"

#include "vehicle/limits.h"

#include <string.h>

#define LEAST_STEERED 0.05f  /* of the top speed */
#define LEAST_AUTHORITY 0.2f /* of its turn, that a vehicle which steers by the throttle is taken to keep */

/* Near their limit tyres answer slowly and weakly, which is not what the gains are for. Turns count for half
 * at this share of the grip, and ever less beyond it. They never count for nothing, or a weave could hide. */
#define HALF_WEIGHT_USE 0.7f
#define HALF_WEIGHT_SLIDE 0.25f
#define LEAST_WEIGHT 0.03f
/* s: the longest lag that is believed of tyres, and of a hull. A tail that is letting go looks like more. */
#define TYRE_LAG 0.32f
#define HULL_LAG 1.3f

/* Of what is on its way, this share is counted on while the response fits poorly, as with tyres at their
 * limit. */
#define LEAST_PREDICTED 0.4f

/* A driver that learns no figures still eases a stick that turns it more than this many times as hard as
 * told, or it would weave. */
#define TOLERATED_GAIN 1.15f

/* The share of the top speed from which it shows which way the stick turns in reverse. */
#define REVERSING_PACE 0.01f
#define REVERSING_PROOF 0.1f /* radians of turning that are remembered as proof of that */

/* Steering that reverses from one tick to the next is too quick for the response's samples to show, so it
 * cuts the yaw gain directly. */
#define CHATTER_STEP 0.015f    /* of the stick */
#define CHATTER_RISE 0.04f     /* share of the gain that each such reversal takes */
#define CHATTER_SMOOTHING 1.5f /* times the wheel's smoothing that is added once all of the gain is gone */
#define CHATTER_FALL 0.05f     /* 1/s at which it comes back */

#define NO_DELAY 1e-3f   /* s */
#define NEGLIGIBLE 1e-9f /* less would fade into denormals, which are slow */

static float speed_along_course(const kwit_view *view) {
    const kwit_motion *motion = &view->perception->motion;
    float nosewards = view->self->speed;
    if (nosewards <= 0.0f) {
        return nosewards;
    }
    /* The cap takes it smoothly to 0 as a spin passes a right angle. */
    float course = sqrtf(motion->along * motion->along + motion->across * motion->across);
    return kwit_minf(course, nosewards / KWIT_LEAST_COSINE);
}

static void set_moment(kwit_control_tick *tick) {
    const kwit_view *view = tick->view;
    const kwit_vehicle *vehicle = view->vehicle;
    tick->drifting = view->self->pose.drift != 0 && vehicle->drift.enabled;
    tick->speed = speed_along_course(view);
    tick->steered = kwit_maxf(tick->speed, LEAST_STEERED * vehicle->top_speed);
    float authority = 1.0f - vehicle->throttle_steering * (1.0f - tick->controls->throttle);
    tick->rate = kwit_turn_rate_at(vehicle, tick->steered) * kwit_maxf(authority, LEAST_AUTHORITY);
    if (tick->drifting) {
        tick->rate /= vehicle->drift.turn_radius;
    }
    float reach = tick->steered * tick->controller->stick.response.delay;
    tick->place = kwit_learnt_station_at(view, view->perception->motion.distance + reach);
}

/* How far the last tick's yaw can be put down to the stick alone, from 0 to 1. */
static float weight_of_tick(const kwit_control_tick *tick, float rate) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    const kwit_body *self = tick->view->self;
    bool disturbed = self->pose.condition & (KWIT_HELPLESS | KWIT_TOUCHING);
    bool drifting = self->pose.drift != 0 || tick->view->perception->drift.kick.seconds > 0.0f;
    if (disturbed || drifting || tick->controls->reverse || tick->speed < 0.0f) {
        return 0.0f;
    }
    float grip = kwit_grip_at(vehicle, tick->speed) * kwit_traction_at(vehicle, &tick->place, tick->speed);
    float yaw = kwit_maxf(fabsf(tick->controller->stick.acting) * rate, fabsf(self->yaw_rate));
    float use = (1.0f - vehicle->thrust) * yaw * tick->speed / (HALF_WEIGHT_USE * grip);
    use = kwit_maxf(use, tick->controller->slide / HALF_WEIGHT_SLIDE);
    return kwit_maxf(1.0f / (1.0f + kwit_squaref(use * use * use)), LEAST_WEIGHT);
}

static float trail(float value, float towards, float share) {
    value = kwit_lerpf(value, towards, share);
    return fabsf(value) < NEGLIGIBLE ? 0.0f : value;
}

/* The wheel as it was, after the lag, `age` seconds ago. */
static float lagged_before(const kwit_stick *stick, float age) {
    if (age < stick->since) {
        return kwit_lerpf(stick->lagged, stick->history[0], age / stick->since);
    }
    float periods = kwit_clampf((age - stick->since) / KWIT_RESPONSE_PERIOD, 0.0f, KWIT_RESPONSE_DELAYS - 1);
    int32_t whole = kwit_mini((int32_t)periods, KWIT_RESPONSE_DELAYS - 2);
    return kwit_lerpf(stick->history[whole], stick->history[whole + 1], periods - (float)whole);
}

/* The mean of that over the last `seconds`. It takes every sample, since a few would mistake a swing as long
 * as the delay for a steady turn, and feed it. */
static float mean_over(const kwit_stick *stick, float seconds) {
    float sum = 0.0f, age = 0.0f, value = stick->lagged;
    for (int32_t i = 0; i < KWIT_RESPONSE_DELAYS; i++) {
        float older = stick->since + (float)i * KWIT_RESPONSE_PERIOD;
        if (older >= seconds) {
            break;
        }
        sum += 0.5f * (value + stick->history[i]) * (older - age);
        age = older;
        value = stick->history[i];
    }
    return (sum + 0.5f * (value + lagged_before(stick, seconds)) * (seconds - age)) / seconds;
}

static void follow_wheel(kwit_stick *stick, float wheel, float dt) {
    float before = stick->lagged;
    stick->lagged = trail(before, wheel, dt / (stick->response.lag + dt));
    stick->since = kwit_clampf(stick->since + dt, 0.0f, KWIT_RESPONSE_DELAYS * KWIT_RESPONSE_PERIOD);
    while (stick->since >= KWIT_RESPONSE_PERIOD) {
        stick->since -= KWIT_RESPONSE_PERIOD;
        memmove(stick->history + 1, stick->history, sizeof stick->history - sizeof *stick->history);
        stick->history[0] = kwit_lerpf(stick->lagged, before, kwit_minf(stick->since / dt, 1.0f));
    }
    stick->acting = stick->on_its_way = stick->lagged;
    float delay = stick->response.delay;
    if (delay > NO_DELAY) {
        stick->acting = lagged_before(stick, delay);
        stick->on_its_way = mean_over(stick, delay);
    }
}

/* A car's nose swings against the stick in reverse. In many games a craft's swings with it. */
static void watch_reversing(const kwit_control_tick *tick) {
    const kwit_body *self = tick->view->self;
    kwit_stick *stick = &tick->controller->stick;
    if (tick->controls->reverse && tick->speed < -REVERSING_PACE * self->top_speed &&
        !(self->pose.condition & (KWIT_HELPLESS | KWIT_TOUCHING))) {
        float turned = stick->reversing_turn + stick->acting * self->yaw_rate * tick->dt;
        stick->reversing_turn = kwit_clampf(turned, -REVERSING_PROOF, REVERSING_PROOF);
    }
}

void kwit_stick_watch(kwit_control_tick *tick) {
    const kwit_view *view = tick->view;
    kwit_stick *stick = &tick->controller->stick;
    kwit_yaw_response *response = &stick->response;
    if (response->gain == 0.0f) {
        kwit_yaw_response_start(response, view->vehicle);
    }
    set_moment(tick);
    float dt = tick->dt;
    float rate = tick->rate;
    if (!kwit_turns_on_the_spot(view->vehicle)) {
        rate *= kwit_maxf(tick->speed, 0.0f) / tick->steered;
    }
    kwit_yaw_tick last = {
        .asked = tick->controls->wheel * rate,
        .got = view->self->yaw_rate,
        .weight = weight_of_tick(tick, rate),
        .longest_lag = kwit_maxf(kwit_lerpf(TYRE_LAG, HULL_LAG, view->vehicle->thrust),
                                 kwit_told_vehicle(view)->steering_lag),
        .dt = dt,
    };
    kwit_yaw_response_observe(response, &last);
    if (!view->learnt.vehicle) {
        tick->rate *= kwit_maxf(response->gain / TOLERATED_GAIN, 1.0f);
    }

    follow_wheel(stick, tick->controls->wheel, dt);
    watch_reversing(tick);
}

kwit_coming kwit_stick_coming(const kwit_control_tick *tick) {
    const kwit_stick *stick = &tick->controller->stick;
    float sureness = kwit_squaref(kwit_squaref(stick->response.trust));
    float rate = kwit_lerpf(LEAST_PREDICTED, 1.0f, sureness) * tick->rate;
    return (kwit_coming){rate * (stick->lagged - stick->acting), rate * (stick->on_its_way - stick->acting)};
}

void kwit_stick_forget(kwit_stick *stick) {
    stick->lagged = stick->acting = stick->on_its_way = 0.0f;
    memset(stick->history, 0, sizeof stick->history);
}

void kwit_stick_move(const kwit_control_tick *tick, float wheel) {
    kwit_stick *stick = &tick->controller->stick;
    float dt = tick->dt;
    float smoothing = KWIT_WHEEL_FILTER * (1.0f + CHATTER_SMOOTHING * kwit_squaref(stick->chatter));
    float step = (kwit_clampf(wheel, -1.0f, 1.0f) - tick->controls->wheel) * dt / (smoothing + dt);
    bool reverses = step * stick->last_step < -kwit_squaref(CHATTER_STEP);
    stick->chatter = kwit_clampf(stick->chatter + (reverses ? CHATTER_RISE : -CHATTER_FALL * dt), 0.0f, 1.0f);
    stick->last_step = step;
    tick->controls->wheel += step;
}
