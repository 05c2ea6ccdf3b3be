/* Three loops, from the outside in. The path loop asks for a curvature. The slip loop turns that into a rate
 * of yaw that the tail can follow. The yaw loop finds the wheel that gives it, whatever the tyres are doing.
 */
#include "drive/control/wheel.h"

#include "perceive/lane_change.h"
#include "vehicle/limits.h"

#define STEEPEST_APPROACH 0.6f /* radians */
#define LEAD_SHARE 0.4f        /* of the course's time constant: the most of the lag that is looked past */
#define CHANGE_GRIP 0.45f      /* share of the grip with which a change of lane is stopped */
#define LEAST_LEFT 0.3f        /* of which this much is always counted on */
#define BRAKING_GRIP 0.4f      /* and with which one is started while braking for a corner */
#define LANE_GRIP 0.4f         /* a change of lane that asks for more than this is not worth slowing for */
#define MOST_GRIP 1.2f         /* asking for more than this share of the grip only scrubs the tyres */

#define FREE_SLIP 0.14f   /* radians between nose and course that the tail is allowed */
#define EASY_SLIP 0.11f   /* from which the pedals are eased */
#define LOST_SLIP 0.25f   /* and by which they are eased fully */
#define COUNTERSTEER 6.0f /* 1/s at which the slip is brought to the allowed one */

#define WHEELBASE_LENGTHS 0.6f
#define YAW_SECONDS 0.08f  /* radians of front wheel for each radian/s of yaw that is missing */
#define YAW_LAGS 0.5f      /* the most gain for each tick in the steering's lag; more would ring */
#define YAW_LAG 0.5f       /* share of the lag that passes before the nose turns */
#define TRIM_RATE 4.0f     /* 1/s */
#define TRIM_LEAK 0.5f     /* 1/s */
#define MOST_TRIM 0.06f    /* radians of front wheel */
#define LONGEST_STEP 0.03f /* s; the trim would overshoot with more */
#define FILTER_SECONDS 0.02f
#define DRIFT_WHEEL 0.1f

/* What the loops share. */
typedef struct moment {
    float speed; /* m/s, never near 0 */
    float lag;   /* s from asking for a turn to getting it */
    float share; /* of the gains */
    float dt;
    bool drifting;
} moment;

/* The direction of travel relative to the lane, in radians; `slip` gets the nose's angle to it. */
static float course_error(const kwit_view *view, const kwit_lane_point *lane, float *slip) {
    const kwit_motion *m = &view->perception->motion;
    /* Near rest the velocity says nothing, so the nose takes over. */
    float nose = kwit_maxf(0.08f * view->vehicle->top_speed - view->self->speed, 0.0f) * 2.0f;
    float along = m->along + nose * m->nose_along;
    float across = m->across + nose * m->nose_across;
    *slip = (along * m->nose_across - across * m->nose_along) /
            kwit_maxf(sqrtf(along * along + across * across), 1e-9f);
    return kwit_atan2f(across * lane->along - along * lane->aside,
                       along * lane->along + across * lane->aside);
}

/* Keeps a sideways speed off the racers beside us, as far as the edges allow. */
static float bounded(const kwit_bounds *bounds, float across) {
    float least = kwit_minf(bounds->least_across, kwit_maxf(bounds->left_out, across));
    float most = kwit_maxf(bounds->most_across, kwit_minf(-bounds->right_out, across));
    return least > most ? 0.5f * (least + most) : kwit_clampf(across, least, most);
}

/* The course, in radians from the lane's, on which to close an `error` in offset. */
static float approach(const kwit_control_tick *tick, const moment *m, const kwit_lane_point *lane,
                      float error, float grip) {
    const kwit_view *view = tick->view;
    float turning = kwit_minf(grip, m->speed * m->speed / kwit_turn_radius_at(view->vehicle, m->speed));
    /* A move towards the outside of a bend must be stopped with what the bend leaves. */
    float bending = kwit_maxf(kwit_signf(error) * lane->curvature * m->speed * m->speed, 0.0f);
    turning = kwit_maxf(turning - bending, LEAST_LEFT * turning);
    float closing = kwit_minf(kwit_offset_gain(view) * m->share * fabsf(error),
                              sqrtf(2.0f * CHANGE_GRIP * turning * fabsf(error)));
    float angle = -copysignf(kwit_minf(closing / m->speed, STEEPEST_APPROACH), error);
    float across = m->speed * (lane->aside + angle * lane->along);
    float allowed = bounded(&tick->path->bounds, across);
    if (allowed != across) {
        angle += kwit_clampf((allowed - across) / m->speed, -STEEPEST_APPROACH, STEEPEST_APPROACH);
        tick->controller->gave_room = true;
    }
    return angle;
}

/* Returns the lane's own curvature at the near point. */
static float follow_path(const kwit_control_tick *tick, const moment *m, kwit_turn *turn) {
    const kwit_view *view = tick->view;
    const kwit_motion *motion = &view->perception->motion;
    kwit_lane base = tick->path->base;
    kwit_lane_point here = kwit_lane_at(view, base, tick->path->lane, motion->distance);
    turn->stretch = kwit_clampf(view->strip->spacing / here.step, 0.25f, 4.0f);
    float bend =
        kwit_lane_at(view, base, tick->path->lane, motion->distance + m->speed * m->lag * turn->stretch)
            .curvature;
    float grip = kwit_lateral_available(view->vehicle, kwit_station_at(view, motion->distance), m->speed,
                                        kwit_signf(bend), 1.0f);
    float tightest = grip / (m->speed * m->speed);
    float error = (motion->offset - here.offset) * here.along;

    /* The turn that is already under way goes on for the length of the lag. */
    float course = course_error(view, &here, &turn->slip);
    course += (view->self->yaw_rate - view->self->speed * here.curvature) *
              kwit_minf(m->lag, LEAD_SHARE / KWIT_COURSE_GAIN);
    float mending = KWIT_COURSE_GAIN * m->share / m->speed;
    float holding = bend - course * mending;
    float wanted = holding + approach(tick, m, &here, error, grip) * mending;

    /* Holding the lane's direction comes first. Getting across to it can wait for the brakes. */
    float braking = tick->controller->effort.pressing ? kwit_minf(2.0f * tick->controls->brake, 1.0f) : 0.0f;
    float spare = kwit_lerpf(MOST_GRIP, BRAKING_GRIP, braking) * tightest;
    wanted = kwit_clampf(wanted, kwit_minf(holding, bend - spare), kwit_maxf(holding, bend + spare));
    float most = MOST_GRIP * tightest * (m->drifting ? view->vehicle->drift.grip : 1.0f);
    tick->controller->curvature = wanted;
    turn->granted = kwit_clampf(wanted, -most, most);
    turn->needed = kwit_clampf(wanted, kwit_minf(holding - LANE_GRIP * tightest, 0.0f),
                               kwit_maxf(holding + LANE_GRIP * tightest, 0.0f));
    turn->wide = -error * kwit_signf(here.curvature);
    return bend;
}

/* Radians/s. A nose that turns faster than the course adds to the slip, so near the allowed slip it may turn
 * no faster, and beyond it must turn slower. */
static float limit_slip(const kwit_control_tick *tick, const moment *m, kwit_turn *turn) {
    const kwit_view *view = tick->view;
    float yaw = turn->granted * m->speed;
    if (m->drifting) {
        return yaw;
    }
    /* In a slow, tight turn the middle of a car runs inside its nose, and no tyre slips. */
    float rolling = -0.5f * WHEELBASE_LENGTHS * view->self->length * view->self->yaw_rate / m->speed;
    float tail = turn->slip - kwit_clampf(turn->slip, kwit_minf(rolling, 0.0f), kwit_maxf(rolling, 0.0f));
    float course_rate =
        view->self->yaw_rate - kwit_clampf((turn->slip - tick->controller->effort.slip) / m->dt, -2.0f, 2.0f);
    float allowance = view->settings->slip_allowance;
    float free = FREE_SLIP * allowance;
    turn->slide = kwit_rampf(fabsf(tail), EASY_SLIP * allowance, LOST_SLIP * allowance);
    float held = kwit_clampf(yaw, course_rate - COUNTERSTEER * (free + tail),
                             course_rate + COUNTERSTEER * (free - tail));
    return kwit_lerpf(yaw, held, kwit_rampf(fabsf(tail), 0.25f * free, 0.5f * free));
}

static float wheel_for(const kwit_control_tick *tick, const moment *m, float yaw) {
    const kwit_view *view = tick->view;
    const kwit_body *self = view->self;
    const kwit_vehicle *vehicle = view->vehicle;
    float wheelbase = WHEELBASE_LENGTHS * self->length;
    float radius = kwit_turn_radius_at(vehicle, m->speed) * (m->drifting ? vehicle->drift.turn_radius : 1.0f);
    float gain = kwit_minf(YAW_SECONDS * m->speed / wheelbase, YAW_LAGS * vehicle->steering_lag / m->dt);

    tick->controller->lagged_yaw =
        kwit_lerpf(tick->controller->lagged_yaw, yaw, m->dt / (YAW_LAG * m->lag + m->dt));
    float missing = (tick->controller->lagged_yaw - self->yaw_rate) / m->speed;
    bool at_lock = fabsf(tick->controls->wheel) > 0.98f && missing * tick->controls->wheel > 0.0f;
    bool helpless = self->speed < m->speed || (self->pose.condition & KWIT_HELPLESS);
    float growth = at_lock || helpless ? 0.0f : TRIM_RATE * m->share * (1.0f + gain) * missing;
    tick->controller->trim =
        kwit_clampf(tick->controller->trim +
                        (growth - TRIM_LEAK * tick->controller->trim) * kwit_minf(m->dt, LONGEST_STEP),
                    -MOST_TRIM / wheelbase, MOST_TRIM / wheelbase);

    /* A radius that is learnt to be larger is understeer, which a sudden turn of the wheel does not feel. */
    float sudden = kwit_minf(kwit_turn_radius_at(&view->line->vehicle, m->speed), radius);
    return yaw / m->speed * radius +
           (gain * (yaw - self->yaw_rate) / m->speed + tick->controller->trim) * sudden;
}

kwit_turn kwit_wheel_steer(const kwit_control_tick *tick) {
    const kwit_view *view = tick->view;
    float dt = tick->dt;
    const kwit_body *self = view->self;
    float speed = kwit_maxf(self->speed, 0.05f * view->vehicle->top_speed);
    moment m = {.speed = speed,
                .lag = view->vehicle->steering_lag + FILTER_SECONDS + 0.5f * dt,
                .share = kwit_gain_share(view, speed),
                .dt = dt,
                .drifting = self->pose.drift != 0 && view->vehicle->drift.enabled};
    kwit_turn turn = {0};
    float bend = follow_path(tick, &m, &turn);
    if (self->pose.condition &
        KWIT_AIRBORNE) { /* the error that builds up in flight must not wrench the landing */
        turn.granted = turn.needed = bend;
    }
    float wheel = wheel_for(tick, &m, limit_slip(tick, &m, &turn));
    tick->controls->wheel =
        kwit_lerpf(tick->controls->wheel, kwit_clampf(wheel, -1.0f, 1.0f), dt / (FILTER_SECONDS + dt));

    /* The button locks whichever way the wheel points, so it waits until that is into the bend. */
    bool turned_in = tick->controls->wheel * kwit_signf(bend) > DRIFT_WHEEL;
    tick->controls->drift = tick->path->drifts && (m.drifting || turned_in);
    tick->controller->aim_distance =
        view->perception->motion.distance + turn.stretch * speed / (kwit_offset_gain(view) * m.share);
    return turn;
}
