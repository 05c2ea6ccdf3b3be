/* The outer loops of steering, which ask for a curvature. They work on where the vehicle will be once the
 * controls' delay has passed. */
#include "drive/control/wheel.h"

#include "drive/control/drift.h"
#include "drive/control/stick.h"
#include "drive/control/yaw.h"
#include "vehicle/limits.h"

#define STEEPEST_APPROACH 0.6f /* radians */
#define LONGEST_LEAD 0.067f    /* s of the lag for which the turn under way is taken to go on */
#define CHANGE_GRIP 0.45f      /* share of the grip with which a change of lane is stopped */
#define LEAST_LEFT 0.3f        /* of which this much is always counted on */
#define BRAKING_GRIP 0.4f      /* and with which one is started while tyres are braking for a corner */
#define LATE_BRAKING 1.02f     /* times the wanted speed, from which the brakes come first at any pace */
#define LANE_GRIP 0.4f         /* a change of lane that asks for more than this is not worth slowing for */
#define MOST_GRIP 1.25f        /* asking for more than this share of the grip only scrubs the tyres */
#define MOST_THRUST_GRIP 1.4f  /* a sliding vehicle has more than is planned on, at more slip */

#define NOSE_PACE 0.08f         /* of the top speed, below which the nose stands in for the course */
#define MOST_SLIP_RATE 4.0f     /* radians/s; more is a knock */
#define MOST_STRETCH 4.0f       /* between a route's metres and a lane's */
#define TIGHTENING_SECONDS 0.2f /* over which the change of the lane's curvature is measured */
#define SLIDING_PREVIEW 0.03f   /* s past the delay; the swing of the nose has a lead of its own */
#define DRIFT_WHEEL 0.1f        /* into the bend, from which the drift button is pressed */

/* The direction of travel relative to the lane, in radians. Sets the turn's slip. */
static float measure_course(const kwit_control_tick *tick, const kwit_lane_point *lane, kwit_turn *turn) {
    const kwit_view *view = tick->view;
    const kwit_motion *m = &view->perception->motion;
    float nose = 2.0f * kwit_maxf(NOSE_PACE * view->vehicle->top_speed - view->self->speed, 0.0f);
    float along = m->along + nose * m->nose_along;
    float across = m->across + nose * m->nose_across;
    turn->slip = (along * m->nose_across - across * m->nose_along) /
                 kwit_maxf(sqrtf(along * along + across * across), 1e-9f);
    turn->cosine = sqrtf(kwit_maxf(1.0f - turn->slip * turn->slip, KWIT_LEAST_COSINE * KWIT_LEAST_COSINE));
    const kwit_effort *last = &tick->controller->effort;
    if (last->following) {
        float rate = (turn->slip - last->slip) / (tick->dt * turn->cosine);
        turn->slip_rate = kwit_clampf(rate, -MOST_SLIP_RATE, MOST_SLIP_RATE);
    }
    return kwit_atan2f(across * lane->along - along * lane->aside,
                       along * lane->along + across * lane->aside);
}

static float bend_after(const kwit_control_tick *tick, const kwit_turn *turn, float seconds) {
    float distance = tick->view->perception->motion.distance + tick->steered * turn->stretch * seconds;
    return kwit_lane_curvature(tick->view, tick->path->base, tick->path->lane, distance);
}

static void look_at_bend(const kwit_control_tick *tick, kwit_turn *turn) {
    float preview = turn->gains.preview;
    turn->bend = bend_after(tick, turn, preview);
    if (turn->gains.sliding > 0.0f) {
        float first = bend_after(tick, turn, preview - 0.5f * TIGHTENING_SECONDS);
        float last = bend_after(tick, turn, preview + 0.5f * TIGHTENING_SECONDS);
        turn->tightening = (last - first) / TIGHTENING_SECONDS;
        float near = bend_after(tick, turn, tick->controller->stick.response.delay + SLIDING_PREVIEW);
        turn->bend = kwit_lerpf(turn->bend, near, turn->gains.sliding);
    }
}

/* Where the vehicle stands to its lane. */
typedef struct standing {
    float error;  /* m to the left */
    float course; /* radians to the left */
} standing;

/* What the stick has already asked for is on its way, and then the turn goes on for part of the lag. */
static standing look_past_delay(const kwit_control_tick *tick, const kwit_turn *turn, standing now,
                                float curvature) {
    float delay = tick->controller->stick.response.delay;
    float speed = tick->steered;
    float turning = tick->view->self->yaw_rate - turn->gains.sliding * turn->slip_rate;
    float following = 1.0f - turn->gains.sliding; /* the share of a change of yaw that the course follows */
    float later_curvature = kwit_lerpf(curvature, turn->bend, delay / turn->gains.preview);
    float lane_turning = 0.5f * tick->speed * (curvature + later_curvature);
    float strayed = (turning + following * turn->coming.meanwhile - lane_turning) * delay;
    float later_straying = turning + following * turn->coming.in_the_end - tick->speed * later_curvature;
    return (standing){
        .error = now.error + speed * (now.course + 0.5f * strayed) * delay,
        .course =
            now.course + strayed + later_straying * kwit_minf(turn->gains.preview - delay, LONGEST_LEAD),
    };
}

/* Keeps a sideways speed off the racers beside us, as far as the edges allow. */
static float bounded(const kwit_bounds *bounds, float across) {
    float least = kwit_minf(bounds->least_across, kwit_maxf(bounds->left_out, across));
    float most = kwit_maxf(bounds->most_across, kwit_minf(-bounds->right_out, across));
    return least > most ? 0.5f * (least + most) : kwit_clampf(across, least, most);
}

/* The course, in radians from the lane's, on which to close an `error` in offset. */
static float approach(const kwit_control_tick *tick, const kwit_turn *turn, const kwit_lane_point *lane,
                      float error) {
    float speed = tick->steered;
    float turning = kwit_minf(turn->grip, speed * tick->rate);
    /* A move towards the outside of a bend must be stopped with what the bend leaves. */
    float bending = kwit_maxf(kwit_signf(error) * lane->curvature * speed * speed, 0.0f);
    turning = kwit_maxf(turning - bending, LEAST_LEFT * turning);
    float closing =
        kwit_minf(turn->gains.offset * fabsf(error), sqrtf(2.0f * CHANGE_GRIP * turning * fabsf(error)));
    float angle = -copysignf(kwit_minf(closing / speed, STEEPEST_APPROACH), error);
    float across = speed * (lane->aside + angle * lane->along);
    float allowed = bounded(&tick->path->bounds, across);
    if (allowed != across) {
        angle += kwit_clampf((allowed - across) / speed, -STEEPEST_APPROACH, STEEPEST_APPROACH);
        tick->controller->gave_room = true;
    }
    return angle;
}

static void ask_for_curvature(const kwit_control_tick *tick, kwit_turn *turn, const kwit_lane_point *here,
                              standing later) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    float speed = tick->steered;
    turn->grip = kwit_lateral_available(vehicle, &tick->place, speed, kwit_signf(turn->bend), 1.0f);
    float tightest = turn->grip / (speed * speed);
    float mending = turn->gains.course / speed;
    float holding = turn->bend - later.course * mending;
    float wanted = holding + approach(tick, turn, here, later.error) * mending;

    /* Holding the lane's direction comes first. Getting across to it can wait for the brakes. */
    bool late =
        tick->controller->effort.pressing || tick->speed > LATE_BRAKING * tick->controller->wanted_speed;
    float braking = late ? kwit_minf(2.0f * tick->controls->brake, 1.0f) : 0.0f;
    float spare = kwit_lerpf(MOST_GRIP, BRAKING_GRIP, braking * (1.0f - vehicle->thrust)) * tightest;
    wanted =
        kwit_clampf(wanted, kwit_minf(holding, turn->bend - spare), kwit_maxf(holding, turn->bend + spare));
    float most = kwit_lerpf(MOST_GRIP, MOST_THRUST_GRIP, vehicle->thrust) * tightest;
    most *= tick->drifting ? vehicle->drift.grip : 1.0f;
    tick->controller->curvature = wanted;
    turn->granted = kwit_clampf(wanted, -most, most);
    turn->needed = kwit_clampf(wanted, kwit_minf(holding - LANE_GRIP * tightest, 0.0f),
                               kwit_maxf(holding + LANE_GRIP * tightest, 0.0f));
}

kwit_turn kwit_wheel_steer(const kwit_control_tick *tick) {
    const kwit_view *view = tick->view;
    const kwit_motion *motion = &view->perception->motion;
    const kwit_yaw_response *response = &tick->controller->stick.response;
    kwit_steering_timing timing = {response->delay, response->lag, tick->dt};
    kwit_lane_point here = kwit_lane_at(view, tick->path->base, tick->path->lane, motion->distance);
    kwit_turn turn = {
        .gains = kwit_steering_gains_at(view, timing, tick->steered),
        .coming = kwit_stick_coming(tick),
        .stretch = kwit_clampf(view->strip->spacing / here.step, 1.0f / MOST_STRETCH, MOST_STRETCH),
        .error = (motion->offset - here.offset) * here.along,
    };
    turn.wide = -turn.error * kwit_signf(here.curvature);
    look_at_bend(tick, &turn);
    standing now = {turn.error, measure_course(tick, &here, &turn)};
    ask_for_curvature(tick, &turn, &here, look_past_delay(tick, &turn, now, here.curvature));
    /* The error that builds up in flight must not wrench the landing. */
    if (view->self->pose.condition & KWIT_AIRBORNE) {
        turn.granted = turn.needed = turn.bend;
    }
    kwit_stick_move(tick,
                    kwit_drift_steers(tick) ? kwit_drift_wheel(tick, &turn) : kwit_yaw_steer(tick, &turn));

    if (tick->path->drifts_by_plan) {
        kwit_drift_follow_plan(tick);
    } else {
        /* The button locks whichever way the wheel points, so it waits until that is into the bend. */
        bool turned_in = tick->controls->wheel * kwit_signf(turn.bend) > DRIFT_WHEEL;
        tick->controls->drift = tick->path->drifts && (tick->drifting || turned_in);
    }
    tick->controller->aim_distance = motion->distance + turn.stretch * tick->steered / turn.gains.offset;
    return turn;
}
