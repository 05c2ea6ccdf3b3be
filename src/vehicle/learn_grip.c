/* The sideways limit. Until it is passed, the belief is kept a step above the most that has been used, and it
 * falls back to what the tyres give when they let go. Tyres that let go far below what they have been proven
 * to hold are on a slippery patch, which says nothing of the vehicle. */
#include "vehicle/lesson.h"

#include "vehicle/drift.h"
#include "vehicle/limits.h"

#define SHORTFALL 0.12f /* share of the asked turn that is missing when the tyres have let go */
#define HARD_TURN 0.75f /* share of the grip; a gentler turn that falls short is the steering's fault */
#define LEAST_HARD_SURFACE 0.4f /* on a slipperier patch, a hard turn is judged as on this one */
#define NEAR_LIMIT 0.6f         /* share of the grip that must be in use, unless the wheel is firm */
#define OVERWOUND 1.4f          /* times the wheel that the turn should take: the front tyres have let go */
#define SOFTENING 0.02f         /* radians of excess slip: all of them are near their limit */
#define SHORT_SECONDS 0.2f      /* for which the turn must fall short, to count against the vehicle */

#define GRIP_STEP 0.2f         /* above the grip in use, while the limit has never been met */
#define THRUST_STEP 0.3f       /* and this much more for a hull, which gives warning by its slip */
#define LAST_GRIP_STEP 0.105f  /* and from then on */
#define SETTLED_SECONDS 0.6f   /* of sliding, between the two */
#define GRIP_KEPT 0.95f        /* of what sliding tyres give, which leaves some to steer with */
#define DELIVERED 0.89f        /* share of the asked turn, without which a turn proves no more grip */
#define AT_LOCK 0.9f           /* unless the wheel is this far over */
#define LINEAR_SLIP 0.02f      /* radians of excess slip, with more of which it proves none either */
#define LINEAR_HULL_SLIP 0.1f  /* and this much more for a hull */
#define DRIVEN_SHARE 0.5f      /* of the tyres, that the engine works through */
#define MOST_PEDAL_USE 0.7f    /* with more, a slide says little of the sideways grip */
#define LEAST_SLIDING_USE 0.4f /* and with less of the grip in use, likewise */
#define OVERBRAKED 0.9f        /* the factor on the braking that a slide with that much of the brakes shows */
#define MOST_SLIDING_GAIN 1.05f
#define BUILDING 0.05f /* of the grip each second: a force that still grows so fast is not yet the limit */

#define PROVING_RATE 3.0f     /* 1/s at which the proven grip rises to the force in use */
#define DISPROVING_RATE 0.05f /* 1/s at which it falls while on patches, in case the whole road is wet */
#define SLICK 0.6f            /* of the proven grip: tyres that let go below it are on a patch */
#define PATCH_SHORTFALL 1.3f  /* times the force that must have been asked for */
#define PATCH_SLIP 0.05f      /* radians of excess slip that show a patch at once */
#define PATCH_STEP 1.05f      /* times the force in use, that a patch which holds it is taken to give */
#define PATCH_SECONDS 0.35f   /* or for which a firm wheel must go unanswered */

static bool is_hull(const kwit_lesson *l) {
    return l->learner->vehicle.thrust > 0.5f;
}

static bool is_overwound(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    float radius = kwit_lesson_figure(l, KWIT_FIGURE_TURN_RADIUS);
    if (l->setting->drifting && !kwit_drift_is_planned(&l->learner->vehicle)) {
        radius *= l->learner->vehicle.drift.turn_radius; /* a planned drift's is in the wheel already */
    }
    float way = kwit_signf(feel->now.asked);
    return way * feel->now.wheel * feel->speed > OVERWOUND * way * feel->now.yaw_rate * radius;
}

bool kwit_tyres_have_let_go(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    float asked = fabsf(feel->now.asked);
    if (kwit_signf(feel->now.asked) * feel->turning >= (1.0f - SHORTFALL) * asked) {
        return false;
    }
    if (l->excess > KWIT_TAIL_OUT) {
        return true;
    }
    if (asked * kwit_minf(l->setting->surface / LEAST_HARD_SURFACE, 1.0f) <= HARD_TURN * l->grip) {
        return false;
    }
    bool near_limit = fabsf(feel->sideways) > NEAR_LIMIT * l->grip;
    /* Only a vehicle that its front tyres turn can show their limit by turning too little. */
    bool ploughing =
        !is_hull(l) && (near_limit || fabsf(feel->now.wheel) > KWIT_FIRM_WHEEL) && is_overwound(l);
    return ploughing || (near_limit && l->excess > SOFTENING);
}

/* The share of the tyres that the pedals take. */
static float pedal_use(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    const kwit_vehicle *vehicle = &l->learner->vehicle;
    float force = feel->lengthways + vehicle->damping * feel->ahead;
    float braking = kwit_lesson_figure(l, KWIT_FIGURE_BRAKING) * feel->traction;
    float driven = DRIVEN_SHARE * kwit_maxf(l->learner->drive_share, 1.0f);
    return (1.0f - vehicle->thrust) * kwit_maxf(-force, force / driven) / braking;
}

/* `force` is all that the tyres give, in m/s^2 on plain, level ground. */
static float measure_patch(const kwit_lesson *l, float force) {
    const kwit_feel *feel = l->feel;
    kwit_vehicle_learner *learner = l->learner;
    bool lasting = feel->short_seconds >= PATCH_SECONDS;
    bool sliding = l->excess >= PATCH_SLIP && (lasting || !is_hull(l));
    bool unanswered = lasting && fabsf(feel->now.wheel) >= KWIT_FIRM_WHEEL;
    if (!(sliding || unanswered) || fabsf(feel->now.asked) < PATCH_SHORTFALL * force * feel->traction) {
        return l->setting->surface;
    }
    learner->proven_grip *= 1.0f - kwit_minf(DISPROVING_RATE * feel->period, 0.5f);
    float elsewhere = kwit_minf(learner->proven_grip, kwit_lesson_figure(l, KWIT_FIGURE_GRIP));
    return kwit_clampf(force / elsewhere, KWIT_LEAST_SURFACE, 1.0f);
}

/* `sideways` is in m/s^2 on plain, level ground. */
static float learn_from_sliding(const kwit_lesson *l, float sideways) {
    const kwit_feel *feel = l->feel;
    float lengthways = feel->lengthways / feel->traction;
    float force = sqrtf(sideways * sideways + (1.0f - l->learner->vehicle.thrust) * lengthways * lengthways);
    if (l->setting->surface < 1.0f || force < SLICK * l->learner->proven_grip) {
        return measure_patch(l, force);
    }
    float pedals = pedal_use(l);
    float use = sideways / kwit_lesson_figure(l, KWIT_FIGURE_GRIP);
    if (feel->short_seconds <= SHORT_SECONDS) {
        return 1.0f;
    }
    if (pedals >= MOST_PEDAL_USE && feel->lengthways < 0.0f) {
        kwit_lesson_correct(l, KWIT_FIGURE_BRAKING, OVERBRAKED, 1.0f);
    } else if (pedals < MOST_PEDAL_USE && use > LEAST_SLIDING_USE) {
        float whole = GRIP_KEPT * use / sqrtf(1.0f - pedals * pedals);
        float least = feel->building > BUILDING * l->grip ? 1.0f : 0.0f;
        kwit_lesson_correct(l, KWIT_FIGURE_GRIP, kwit_clampf(whole, least, MOST_SLIDING_GAIN), 1.0f);
    }
    return 1.0f;
}

/* Speeds are planned without a drift's extra grip, so a racer that drifts would never prove any. All of its
 * force counts here. */
static float learn_from_gripping(const kwit_lesson *l, float sideways) {
    const kwit_feel *feel = l->feel;
    float thrust = l->learner->vehicle.thrust;
    float use = sideways / kwit_lesson_figure(l, KWIT_FIGURE_GRIP);
    if (l->setting->surface < 1.0f) {
        return kwit_clampf(PATCH_STEP * use, l->setting->surface, 1.0f);
    }
    float settled = kwit_rampf(kwit_lesson_evidence(l, KWIT_FIGURE_GRIP), 0.0f, SETTLED_SECONDS);
    float step = kwit_lerpf(GRIP_STEP + THRUST_STEP * thrust, LAST_GRIP_STEP, settled);
    /* What a corner is known to have on top, from a camber perhaps, is not the vehicle's. */
    float shown = use * (GRIP_KEPT + step) / kwit_maxf(l->setting->share, 1.0f);
    bool delivered = fabsf(feel->turning) > DELIVERED * fabsf(feel->now.asked) || is_hull(l) ||
                     fabsf(feel->now.wheel) > AT_LOCK;
    if (shown > 1.0f && delivered && l->excess < LINEAR_SLIP + LINEAR_HULL_SLIP * thrust) {
        kwit_lesson_correct(l, KWIT_FIGURE_GRIP, shown, 0.0f);
    }
    return 1.0f;
}

float kwit_learn_grip(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    kwit_vehicle_learner *learner = l->learner;
    float sideways = fabsf(feel->sideways) / feel->traction;
    float plain = sideways / (l->setting->drifting ? learner->vehicle.drift.grip : 1.0f);
    if (plain > learner->proven_grip) {
        learner->proven_grip =
            kwit_lerpf(learner->proven_grip, plain, kwit_minf(PROVING_RATE * feel->period, 1.0f));
    }
    if (feel->short_seconds == 0.0f) {
        return learn_from_gripping(l, sideways);
    }
    return feel->short_seconds > 0.5f * SHORT_SECONDS ? learn_from_sliding(l, plain) : l->setting->surface;
}
