/* The engine, the damping, the brakes, and how much of the engine the tyres take. */
#include "vehicle/lesson.h"

#include "vehicle/limits.h"

/* At full throttle a strong engine with much damping feels like a weak one with none, so the two are fitted
 * together. These are in units of the told acceleration at rest, and in 1/s. */
static const kwit_doubt ENGINE_DOUBT = {.common = 2.0f, .band = 0.5f, .extra = 0.5f};
#define ENGINE_NOISE 0.15f /* of the told acceleration at rest */
#define DELAY_NOISE 10.0f  /* 1/s: a changing force is noisier by this for each second of delay */
/* Each second lets a figure wander by this share of its first doubt's variance. It is more at first, when the
 * delay is not yet known, and never nothing, so that wear is followed. */
#define FIRST_AGEING 0.05f
#define LAST_AGEING 1e-4f
#define GOVERNED 0.88f   /* of the top speed, from which the game may be cutting the engine */
#define LIGHT_BRAKE 0.3f /* with more, the engine is not measured */
#define CORNERING 0.5f   /* nor with more of the tyres' grip in use */
#define SHUT 0.05f       /* throttle */

#define FIRM_BRAKE 0.1f
#define BRAKING_TURN 0.7f         /* share of the grip in use, up to which the brakes are measured */
#define UNTRIED_BRAKING_TURN 0.9f /* and while the tyres have never let go */
#define BRAKING_STEP 0.3f         /* above the braking in use, while the wheels have never locked */
#define LAST_BRAKING_STEP 0.15f   /* and from then on */
#define SETTLED_SECONDS 0.6f      /* of locking, between the two */
#define BRAKING_KEPT 0.95f        /* of what locking wheels give */
/* A wheel that locks under a light pedal, or in a turn, has been lifted by a bump or by the turn. */
#define HARD_BRAKE 0.7f        /* share of the braking that the pedal asks for */
#define STRAIGHT_BRAKE 0.5f    /* share of the grip in use */
#define MOST_BRAKING_DROP 0.8f /* the least ratio that a sample is taken to show */
/* Some of the pedal is kept in hand for a late start, and more of it with a delay. */
#define PEDAL_KEPT 0.95f
#define PEDAL_A_DELAY 1.0f /* share for each second */
#define LEAST_PEDAL_KEPT 0.75f

#define DRIVE_RISE 0.22f   /* 1/s: of the drive share, while it holds the throttle back and nothing slides */
#define DRIVE_FALL 1.4f    /* 1/s: and while the tail steps out under power */
#define POWER_SLIDE 0.042f /* radians of excess slip */
#define POWER_THROTTLE 0.3f
#define PLANTED 0.01f        /* radians of excess slip, below which the tail holds */
#define GRIPPING_SPIN 0.036f /* wheel slip, likewise */

void kwit_learner_resume_engine(kwit_vehicle_learner *learner, const kwit_vehicle *told) {
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        learner->engine.value[band] = learner->vehicle.acceleration.value[band] / told->acceleration.value[0];
    }
    learner->engine.value[KWIT_EXTRA] = learner->vehicle.damping;
    kwit_regression_start(&learner->engine, ENGINE_DOUBT, learner->seconds[KWIT_FIGURE_ACCELERATION]);
}

/* The share of the tyres' grip that the turn takes from the pedals. */
static float cornering_use(const kwit_lesson *l) {
    return (1.0f - l->learner->vehicle.thrust) * fabsf(l->feel->sideways) / l->grip;
}

static bool shows_engine(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    const kwit_lesson_setting *setting = l->setting;
    bool governed = feel->speed > GOVERNED * setting->top_speed && feel->now.throttle > SHUT;
    return setting->plain_engine && !setting->drifting && !governed && feel->now.brake <= LIGHT_BRAKE &&
           cornering_use(l) <= CORNERING && setting->wheel_spin <= KWIT_SKIDDING && setting->surface >= 1.0f;
}

static void learn_engine(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    kwit_vehicle_learner *learner = l->learner;
    kwit_vehicle *vehicle = &learner->vehicle;
    float unit = l->told->acceleration.value[0];
    float factors[KWIT_UNKNOWNS] = {[KWIT_EXTRA] = -feel->ahead};
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        float near = kwit_band_nearness(l, band);
        factors[band] = near * feel->now.throttle * unit;
        learner->seconds[KWIT_FIGURE_ACCELERATION][band] += near * feel->period;
    }
    float braking = feel->now.brake * kwit_lesson_figure(l, KWIT_FIGURE_BRAKE_PEDAL) * feel->traction;
    /* An engine takes a moment to answer its pedal, and the delay is never known exactly. */
    float moving =
        fabsf(feel->late.throttle - feel->now.throttle) * kwit_acceleration_at(vehicle, feel->speed);
    float noise =
        ENGINE_NOISE * unit + braking + moving + (1.0f + DELAY_NOISE * vehicle->input_delay) * feel->jerk;
    kwit_regression_add(&learner->engine, factors, feel->lengthways + braking, noise);
    float ageing =
        LAST_AGEING + FIRST_AGEING / kwit_squaref(1.0f + kwit_lesson_evidence(l, KWIT_FIGURE_ACCELERATION));
    kwit_regression_age(&learner->engine, ENGINE_DOUBT, (int32_t)(l->band + 0.5f), ageing * feel->period);
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        vehicle->acceleration.value[band] =
            kwit_credible(l->told, KWIT_FIGURE_ACCELERATION, vehicle->acceleration.speed[band],
                          learner->engine.value[band] * unit);
    }
    vehicle->damping = kwit_clampf(learner->engine.value[KWIT_EXTRA], 0.0f, KWIT_MOST_DAMPING);
}

static bool shows_brakes(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    float most_turn = kwit_lesson_evidence(l, KWIT_FIGURE_GRIP) > 0.0f ? BRAKING_TURN : UNTRIED_BRAKING_TURN;
    return feel->now.brake >= FIRM_BRAKE && feel->now.throttle <= SHUT && cornering_use(l) <= most_turn &&
           feel->short_seconds == 0.0f && l->setting->surface >= 1.0f;
}

/* The pedal answers in proportion. The braking that is planned on is kept a step above the most that has been
 * used, within the pedal's reach, and falls to what the tyres give when the wheels lock. */
static void learn_brakes(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    const kwit_vehicle *vehicle = &l->learner->vehicle;
    float pedal = kwit_lesson_figure(l, KWIT_FIGURE_BRAKE_PEDAL);
    float braking = kwit_lesson_figure(l, KWIT_FIGURE_BRAKING);
    float turn = cornering_use(l);
    float slowing = -(feel->lengthways + vehicle->damping * feel->ahead) / feel->traction;
    float given = slowing / sqrtf(1.0f - turn * turn);
    if (feel->lock > KWIT_SKIDDING) {
        if (feel->now.brake * pedal > HARD_BRAKE * braking && turn < STRAIGHT_BRAKE) {
            kwit_lesson_correct(l, KWIT_FIGURE_BRAKING,
                                kwit_maxf(BRAKING_KEPT * given / braking, MOST_BRAKING_DROP), 1.0f);
        }
        return;
    }
    kwit_lesson_correct(l, KWIT_FIGURE_BRAKE_PEDAL, slowing / (feel->now.brake * pedal), 1.0f);
    float settled = kwit_rampf(kwit_lesson_evidence(l, KWIT_FIGURE_BRAKING), 0.0f, SETTLED_SECONDS);
    float proven =
        kwit_maxf(given * (BRAKING_KEPT + kwit_lerpf(BRAKING_STEP, LAST_BRAKING_STEP, settled)), braking);
    float reach = pedal * kwit_maxf(PEDAL_KEPT - PEDAL_A_DELAY * vehicle->input_delay, LEAST_PEDAL_KEPT);
    kwit_lesson_correct(l, KWIT_FIGURE_BRAKING, kwit_minf(proven, reach) / braking, 0.0f);
}

static void learn_drive_share(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    float share = l->learner->drive_share;
    float on_tyres = 1.0f - l->learner->vehicle.thrust;
    bool driving =
        feel->now.throttle > POWER_THROTTLE && feel->lengthways > 0.0f && l->setting->surface >= 1.0f;
    bool planted =
        l->excess < PLANTED && feel->short_seconds == 0.0f && l->setting->wheel_spin < GRIPPING_SPIN;
    if (driving && l->excess > kwit_maxf(POWER_SLIDE, feel->excess)) {
        share *= 1.0f - kwit_minf(on_tyres * DRIVE_FALL * feel->period, 0.5f);
    } else if (l->setting->held_back && planted) {
        share *= 1.0f + DRIVE_RISE * feel->period;
    }
    l->learner->drive_share = kwit_clampf(share, KWIT_LEAST_DRIVE_SHARE, KWIT_MOST_DRIVE_SHARE);
}

void kwit_learn_pedals(const kwit_lesson *l) {
    if (shows_engine(l)) {
        learn_engine(l);
    }
    if (shows_brakes(l)) {
        learn_brakes(l);
    }
    learn_drive_share(l);
}
