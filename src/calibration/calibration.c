/* Learning the vehicle's figures.
 *
 * Steering, brakes and engine answer in proportion to their controls, so any firm use of one measures it. The
 * tyres' limit shows only when it is passed: until then the belief is kept a step above the most that has
 * been used, and it falls back to what the tyres give when they let go. */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

#include <string.h>

#define FIRST_TRUST 0.85f     /* of the told grip and braking, before there is any evidence */
#define MOST_CORRECTION 16.0f /* a learnt figure stays within this factor of the told one */
#define FEEL_SECONDS 0.1f     /* of smoothing */
#define CALM_SECONDS 0.4f     /* after a disturbance, before the smoothed values are clean again */
#define HIT_SECONDS 0.8f      /* more after a hit, which leaves the vehicle out of shape */
#define LEAST_PACE 0.12f      /* of the top speed */
#define LEAST_TRACTION 0.6f   /* of the surface's; over a crest the load is too uncertain */

#define DIP_TRUST 0.5f /* see kwit_trusted_dip */

#define FIRST_RATE 5.0f     /* 1/s at which a figure moves to what is measured, at first */
#define LAST_RATE 0.25f     /* and in the end, so that it still follows wear and weather */
#define SETTLE_SECONDS 0.6f /* of evidence, which halve the rate */
#define SPILL_SECONDS 0.3f  /* a band with less evidence than this follows the others */

#define FIRM_WHEEL 0.12f  /* share of the grip in use, from which steering is measured */
#define LINEAR_WHEEL 0.8f /* and up to which */
#define STEADY 0.15f      /* share by which the wheel may move while it is smoothed */
#define OVERWOUND 1.4f    /* times the wheel that the turn should take: the front tyres have let go */
#define SLIDING 0.12f     /* radians of slip: the rear ones have */
#define FIRM_PEDAL 0.2f
#define SHORTFALL 0.12f      /* share of the asked turn that is missing when the tyres have let go */
#define HARD_TURN 0.75f      /* share of the grip; a gentler turn that falls short is the steering's fault */
#define SHORT_SECONDS 0.2f   /* for which it must be missing */
#define GRIP_STEP 0.2f       /* above the grip in use, while the limit has never been met */
#define LAST_GRIP_STEP 0.09f /* and from then on */
#define DRIVEN_SHARE 0.5f    /* of the tyres, that the engine works through */
#define GRIP_KEPT 0.95f      /* of what sliding tyres give, which leaves some to steer with */
#define BRAKING_STEP 0.3f    /* the same two steps for the braking */
#define LAST_BRAKING_STEP 0.15f
#define LOCKED 0.12f /* wheel slip at which the tyres give all the braking that they have */
#define BRAKING_KEPT 0.95f

kwit_by_speed *kwit_calibration_figure(kwit_calibration *calibration, kwit_figure figure) {
    kwit_vehicle *vehicle = &calibration->vehicle;
    kwit_by_speed *figures[KWIT_FIGURE_COUNT] = {&vehicle->turn_radius, &vehicle->grip, &vehicle->braking,
                                                 &calibration->brake_pedal, &vehicle->acceleration};
    return figures[figure];
}

static const kwit_by_speed *told_figure(const kwit_vehicle *told, kwit_figure figure) {
    const kwit_by_speed *figures[KWIT_FIGURE_COUNT] = {&told->turn_radius, &told->grip, &told->braking,
                                                       &told->braking, &told->acceleration};
    return figures[figure];
}

float kwit_credible(const kwit_vehicle *told, kwit_figure figure, float speed, float value) {
    float anchor = kwit_by_speed_at(told_figure(told, figure), speed);
    return kwit_clampf(value, anchor / MOST_CORRECTION, anchor * MOST_CORRECTION);
}

void kwit_calibration_start(kwit_calibration *calibration, const kwit_line *line) {
    uint32_t owner = calibration->owner;
    memset(calibration, 0, kwit_calibration_bytes(line->track));
    calibration->owner = owner;
    calibration->bytes = (uint32_t)kwit_calibration_bytes(line->track);
    calibration->visit.corner = -1;
    memcpy(&calibration->vehicle, &line->vehicle, sizeof line->vehicle);
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        const kwit_by_speed *told = told_figure(&line->vehicle, figure);
        kwit_by_speed *believed = kwit_calibration_figure(calibration, figure);
        float trust = figure == KWIT_FIGURE_GRIP || figure == KWIT_FIGURE_BRAKING ? FIRST_TRUST : 1.0f;
        *believed = (kwit_by_speed){.count = KWIT_BANDS};
        for (int32_t band = 0; band < KWIT_BANDS; band++) {
            believed->speed[band] = line->vehicle.top_speed * (float)band / (KWIT_BANDS - 1);
            believed->value[band] = trust * kwit_by_speed_at(told, believed->speed[band]);
        }
    }
    for (int32_t route = 0; route < line->track->ribbon_count; route++) {
        float *shares = kwit_calibration_row(calibration, line->track, route, KWIT_SHARES_ROW);
        for (int32_t corner = 0; corner < line->routes[route].corner_count; corner++) {
            shares[corner] = 1.0f;
        }
    }
}

/* One tick's evidence. */
typedef struct lesson {
    kwit_calibration *calibration;
    const kwit_view *view;
    const kwit_feel *feel;
    float speed, dt;
    float band;       /* where the speed lies among the bands */
    float grip;       /* m/s^2 that the tyres are believed to give sideways, here and now */
    float drift_grip; /* the factor on that from a drift */
    float share;      /* the corner's */
} lesson;

static float believed(const lesson *l, kwit_figure figure) {
    return kwit_by_speed_at(kwit_calibration_figure(l->calibration, figure), l->speed);
}

static float evidence(const lesson *l, kwit_figure figure) {
    return l->calibration->seconds[figure][(int32_t)(l->band + 0.5f)];
}

/* Moves a figure towards `ratio` times itself. `proof` is how far this counts as evidence, from 0 to 1. */
static void correct(const lesson *l, kwit_figure figure, float ratio, float proof) {
    kwit_by_speed *values = kwit_calibration_figure(l->calibration, figure);
    float *seconds = l->calibration->seconds[figure];
    float rate = LAST_RATE + FIRST_RATE * SETTLE_SECONDS / (SETTLE_SECONDS + evidence(l, figure));
    float change = (kwit_clampf(ratio, 0.5f, 2.0f) - 1.0f) * kwit_minf(rate * l->dt, 0.5f);
    /* That steering is sharp at speed does not make it sharper still when slow, as a lock that shrinks would.
     */
    float least = figure == KWIT_FIGURE_TURN_RADIUS ? believed(l, figure) : 0.0f;
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        float near = kwit_maxf(1.0f - fabsf(l->band - (float)band), 0.0f);
        float weight = kwit_maxf(near, SPILL_SECONDS / (SPILL_SECONDS + seconds[band]));
        if (near == 0.0f && (float)band < l->band && change < 0.0f && values->value[band] <= least) {
            continue;
        }
        values->value[band] = kwit_credible(&l->view->line->vehicle, figure, values->speed[band],
                                            values->value[band] * (1.0f + weight * change));
        seconds[band] += near * proof * l->dt;
    }
}

static void learn_steering(const lesson *l) {
    const kwit_feel *feel = l->feel;
    float expected = feel->wheel * l->speed * l->speed / believed(l, KWIT_FIGURE_TURN_RADIUS);
    float use = kwit_maxf(fabsf(feel->sideways), fabsf(feel->turning)) / l->grip;
    bool steady = fabsf(feel->lagged_wheel - feel->wheel) < STEADY * fabsf(feel->wheel);
    bool firm = use > FIRM_WHEEL || fabsf(feel->wheel) > 0.5f;
    bool gripping = use < LINEAR_WHEEL && fabsf(feel->lengthways) < 0.4f * l->grip &&
                    feel->lock < 0.5f * LOCKED && feel->short_seconds == 0.0f;
    if (steady && firm && gripping && expected * feel->turning > 0.0f && l->view->self->pose.drift == 0) {
        correct(l, KWIT_FIGURE_TURN_RADIUS, kwit_clampf(expected / feel->turning, 0.75f, 1.33f), 1.0f);
    }
}

static void learn_grip(const lesson *l) {
    const kwit_feel *feel = l->feel;
    float braking = believed(l, KWIT_FIGURE_BRAKING) * feel->traction;
    float lengthways = kwit_maxf(-feel->lengthways, feel->lengthways / DRIVEN_SHARE) / braking;
    float use = fabsf(feel->sideways) / (l->grip * l->share);
    if (feel->short_seconds > SHORT_SECONDS) {
        float whole = GRIP_KEPT * use / sqrtf(1.0f - kwit_squaref(kwit_minf(lengthways, 0.7f)));
        if (lengthways < 0.7f && use > 0.4f) {
            correct(l, KWIT_FIGURE_GRIP, kwit_minf(whole, 1.05f), 1.0f);
        }
    } else if (feel->short_seconds == 0.0f) {
        /* Speeds are planned without a drift's extra grip, so a racer that drifts would never prove any. */
        use *= l->drift_grip;
        float step = kwit_lerpf(LAST_GRIP_STEP, GRIP_STEP,
                                kwit_rampf(evidence(l, KWIT_FIGURE_GRIP), SETTLE_SECONDS, 0.0f));
        if (use * (GRIP_KEPT + step) > 1.0f) {
            correct(l, KWIT_FIGURE_GRIP, use * (GRIP_KEPT + step), 0.0f);
        }
    }
}

static void learn_brakes(const lesson *l) {
    const kwit_feel *feel = l->feel;
    float sideways = fabsf(feel->sideways) / l->grip;
    if (feel->brake < FIRM_PEDAL * feel->traction || feel->throttle > 0.05f || sideways > 0.7f) {
        return;
    }
    float pedal = believed(l, KWIT_FIGURE_BRAKE_PEDAL);
    float braking = believed(l, KWIT_FIGURE_BRAKING);
    float given = -feel->lengthways / (feel->traction * sqrtf(1.0f - sideways * sideways));
    if (feel->lock > LOCKED) {
        correct(l, KWIT_FIGURE_BRAKING, BRAKING_KEPT * given / braking, 1.0f);
        return;
    }
    correct(l, KWIT_FIGURE_BRAKE_PEDAL, -feel->lengthways / (feel->brake * pedal), 1.0f);
    float step = kwit_lerpf(LAST_BRAKING_STEP, BRAKING_STEP,
                            kwit_rampf(evidence(l, KWIT_FIGURE_BRAKING), SETTLE_SECONDS, 0.0f));
    float proven = kwit_minf(kwit_maxf(given * (BRAKING_KEPT + step), braking), pedal);
    correct(l, KWIT_FIGURE_BRAKING, proven / braking, 0.0f);
}

static void learn_engine(const lesson *l, const kwit_effort *effort) {
    const kwit_feel *feel = l->feel;
    const kwit_body *self = l->view->self;
    float top =
        l->view->vehicle->top_speed * kwit_station_at(l->view, l->view->perception->motion.distance)->speed;
    bool plain = effort->full_power && self->pose.speed_factor == 1.0f && self->pose.drift == 0;
    if (plain && feel->throttle > 0.7f && feel->lengthways > 0.0f && l->speed < 0.93f * top &&
        fabsf(feel->sideways) < 0.5f * l->grip && self->pose.wheel_spin < LOCKED) {
        correct(l, KWIT_FIGURE_ACCELERATION,
                feel->lengthways / (feel->throttle * believed(l, KWIT_FIGURE_ACCELERATION)), 1.0f);
    }
}

/* Whether it turns less than it asked to because of the tyres, rather than the steering's lag or lock. */
static bool has_let_go(const lesson *l, const kwit_effort *effort, bool drifting) {
    const kwit_feel *feel = l->feel;
    float radius =
        believed(l, KWIT_FIGURE_TURN_RADIUS) * (drifting ? l->view->vehicle->drift.turn_radius : 1.0f);
    float way = kwit_signf(feel->asked);
    float turning = way * feel->turning;
    bool overwound = way * feel->wheel * l->speed * l->speed > OVERWOUND * turning * radius;
    return way * feel->asked > HARD_TURN * l->grip && turning < (1.0f - SHORTFALL) * way * feel->asked &&
           (overwound || (!drifting && way * effort->slip > SLIDING));
}

static void keep_calm(kwit_feel *feel, const kwit_body *self, const kwit_effort *effort, float dt) {
    feel->calm_seconds = kwit_minf(feel->calm_seconds + dt, 2.0f * CALM_SECONDS);
    if (self->moved || (self->pose.condition & (KWIT_TOUCHING | KWIT_STUNNED))) {
        feel->calm_seconds = -HIT_SECONDS;
    } else if ((self->pose.condition & KWIT_HELPLESS) || fabsf(self->pose.speed_factor - 1.0f) > KWIT_TOWED ||
               !effort->racing || self->off_road > 0.0f || self->speed < LEAST_PACE * self->top_speed) {
        feel->calm_seconds = kwit_minf(feel->calm_seconds, 0.0f);
    }
}

float kwit_trusted_dip(float dip) {
    return kwit_minf(dip, DIP_TRUST * dip);
}

static void smooth(float *value, float towards, float share) {
    *value = kwit_lerpf(*value, towards, share);
    *value = fabsf(*value) < 1e-12f ? 0.0f : *value; /* denormals are slow */
}

static void sense_forces(kwit_feel *feel, const kwit_view *view, const kwit_effort *effort, float speed,
                         float dt) {
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_pose *pose = &view->self->pose;
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance);
    kwit_v3 course = v3_unit(v3_add(pose->velocity, feel->velocity), pose->forward);
    kwit_v3 left = v3_cross(station->up, course);
    kwit_v3 change = v3_scale(v3_sub(pose->velocity, feel->velocity), 1.0f / dt);
    feel->velocity = pose->velocity;
    if (feel->calm_seconds < 0.0f) {
        change = v3(0.0f, 0.0f, 0.0f); /* a hit would ring on in the smoothing */
    }
    kwit_station trusted = *station;
    trusted.dip = kwit_trusted_dip(station->dip);
    float traction = kwit_traction_at(vehicle, &trusted, speed);
    float lag = dt / (vehicle->steering_lag + dt);
    float share = dt / (FEEL_SECONDS + dt);
    smooth(&feel->lagged_wheel, effort->wheel, lag);
    smooth(&feel->lagged_asked, effort->curvature * speed * speed, lag);
    smooth(&feel->wheel, feel->lagged_wheel, share);
    smooth(&feel->asked, feel->lagged_asked, share);
    smooth(&feel->throttle, effort->throttle, share);
    smooth(&feel->brake, effort->brake * kwit_traction_at(vehicle, station, speed), share);
    smooth(&feel->traction, traction, share);
    smooth(&feel->lock, pose->wheel_lock, share);
    smooth(&feel->turning, v3_dot(change, left), share);
    smooth(&feel->sideways, v3_dot(change, left) - kwit_pull_at(vehicle, station, left), share);
    smooth(&feel->lengthways,
           v3_dot(change, course) + vehicle->drag * speed * speed - kwit_pull_at(vehicle, station, course),
           share);
    if (traction < LEAST_TRACTION * station->grip) {
        feel->calm_seconds = kwit_minf(feel->calm_seconds, 0.5f * CALM_SECONDS);
    }
}

void kwit_calibration_learn(kwit_calibration *calibration, const kwit_view *view, const kwit_effort *effort,
                            float dt) {
    const kwit_vehicle *vehicle = view->vehicle;
    kwit_feel *feel = &calibration->feel;
    float speed = v3_length(view->self->pose.velocity);
    keep_calm(feel, view->self, effort, dt);
    sense_forces(feel, view, effort, speed, dt);
    if (feel->calm_seconds < CALM_SECONDS) {
        feel->short_seconds = 0.0f;
        return;
    }
    bool drifting = view->self->pose.drift != 0 && vehicle->drift.enabled;
    lesson l = {
        .calibration = calibration,
        .view = view,
        .feel = feel,
        .speed = speed,
        .dt = dt,
        .band = kwit_clampf(speed / vehicle->top_speed, 0.0f, 1.0f) * (KWIT_BANDS - 1),
        .grip = kwit_grip_at(vehicle, speed) * feel->traction * (drifting ? vehicle->drift.grip : 1.0f),
        .drift_grip = drifting ? vehicle->drift.grip : 1.0f,
        .share = kwit_corner_share(view, view->perception->motion.distance),
    };
    feel->short_seconds = has_let_go(&l, effort, drifting) ? feel->short_seconds + dt : 0.0f;
    learn_steering(&l);
    learn_grip(&l);
    learn_brakes(&l);
    learn_engine(&l, effort);
}
