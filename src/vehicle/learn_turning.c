/* How the stick turns the nose, and how the side force builds with the slip. Both are measured in turns that
 * are firm, but too gentle for the tyres' limit to bend the result. */
#include "vehicle/lesson.h"

#include "vehicle/limits.h"

/* Shares of the grip. */
#define FIRM_SLIP 0.1f      /* from which the slip is measured */
#define FIRM_STEERING 0.25f /* and the steering, which a dead zone would spoil in gentler turns */
#define LINEAR_PROVEN 0.7f  /* of the proven grip, up to which both are */
#define LINEAR_TOLD 0.45f   /* or of the told grip, while little is proven */
#define PEDALLING 0.6f      /* lengthways, from which neither is */
/* The pedals shift the weight, and with it the steering. So once there is enough evidence at a speed, only
 * turns with less of them add to it. */
#define LAST_PEDALLING 0.35f
#define CHOOSY_SECONDS 3.0f

/* A figure moves as a running mean does, by MEAN_GAIN over the seconds of evidence. */
#define MEAN_GAIN 1.5f
#define FIRST_SECONDS 0.1f /* that the told figure counts as */
#define LAST_RATE 0.1f     /* 1/s, so that it still follows wear and weather */
#define MOST_SHARE 0.4f    /* of the way to one sample */
#define SPILL_SECONDS 0.2f /* a band with less evidence than this follows the others */

#define STEADY_SECONDS 0.25f /* a wheel that would change by all of itself in this time counts for half */
#define GENTLE_TURN 0.15f    /* share of the grip at which an expected turn counts for half */
#define MOST_MISS 0.7f       /* share of the rate of turn, in one sample */
#define THROTTLE_STEERING_RATE 3.0f /* 1/s */
#define MOST_THROTTLE_STEERING 0.9f

#define SPOT_WHEEL 0.3f   /* from which the turn at rest is measured */
#define SPOT_SECONDS 0.3f /* of evidence, before it is believed */
#define SPOT_MEMORY 3.0f  /* s */
#define SPOT_SHARE 0.25f  /* of the rate at the next band, below which it is taken for none */

#define SMALL_SLIP 0.2f /* radians at which tyres' slip counts for half, since they may be sliding */
#define SLIP_JUMP 0.3f  /* s by which one sample may always differ from the slip lag */

/* No tyre needs much slip to give its force. What does is a hull or a cushion of air, driven by thrust. */
#define THRUST_PACE 0.5f  /* of the top speed, at which the slip for all of the grip is judged */
#define TYRES_SLIP 0.17f  /* radians, up to which it is on tyres */
#define THRUST_SLIP 0.27f /* and from which it has only thrust */
#define THRUST_RATE 2.0f  /* 1/s */
#define LEAST_THRUST 1e-3f

void kwit_learner_set_turn_rate(kwit_vehicle_learner *learner) {
    kwit_by_speed *rate = &learner->vehicle.turn_rate;
    const kwit_by_speed *radius = &learner->vehicle.turn_radius;
    float rolling_rate = radius->speed[1] / radius->value[1];
    if (learner->spot_seconds < SPOT_SECONDS || learner->spot_rate < SPOT_SHARE * rolling_rate) {
        if (kwit_has_turn_rate(&learner->vehicle)) {
            *rate = kwit_at_any_speed(0.0f);
        }
        return;
    }
    *rate = *radius;
    rate->value[0] = kwit_minf(learner->spot_rate, KWIT_FASTEST_TURN);
    for (int32_t band = 1; band < KWIT_BANDS; band++) {
        rate->value[band] = kwit_minf(radius->speed[band] / radius->value[band], KWIT_FASTEST_TURN);
    }
}

void kwit_learn_turning_on_the_spot(kwit_vehicle_learner *learner, const kwit_feel *feel) {
    if (fabsf(feel->now.wheel) < SPOT_WHEEL) {
        return;
    }
    /* Any vehicle that still rolls turns a little. */
    float rolling = feel->speed / kwit_maxf(learner->vehicle.turn_radius.value[0], learner->vehicle.length);
    float rate = kwit_maxf(fabsf(feel->now.yaw_rate / feel->now.wheel) - rolling, 0.0f);
    learner->spot_seconds = kwit_minf(learner->spot_seconds + feel->period, SPOT_MEMORY);
    float share = kwit_minf(feel->period / learner->spot_seconds, 1.0f);
    learner->spot_rate = kwit_minf(kwit_lerpf(learner->spot_rate, rate, share), KWIT_FASTEST_TURN);
    kwit_learner_set_turn_rate(learner);
}

/* Finds the share of the way to a sample that each band moves, and counts the sample as evidence. */
static void weigh_bands(const kwit_lesson *l, kwit_figure figure, float weight, float *shares) {
    float *seconds = l->learner->seconds[figure];
    float time = weight * l->feel->period;
    float rate = LAST_RATE + MEAN_GAIN / (FIRST_SECONDS + kwit_lesson_evidence(l, figure));
    float share = kwit_minf(rate * time, MOST_SHARE);
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        float near = kwit_band_nearness(l, band);
        shares[band] = share * kwit_maxf(near, SPILL_SECONDS / (SPILL_SECONDS + seconds[band]));
        seconds[band] += near * time;
    }
}

/* What the steering does at speed says little of slower bends: a bike turns far tighter there, and a kart
 * that turns sharply at speed may be at its lock. So a slower band's radius never grows by it, and shrinks
 * only as far as the same rate of turn would take it. */
static void move_radii(const kwit_lesson *l, float radius_here, float miss, float weight) {
    kwit_by_speed *radius = &l->learner->vehicle.turn_radius;
    float shares[KWIT_BANDS];
    weigh_bands(l, KWIT_FIGURE_TURN_RADIUS, weight, shares);
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        float before = radius->value[band];
        float after = before * (1.0f - shares[band] * miss);
        if ((float)band + 1.0f <= l->band) {
            float at_same_rate = radius_here * (float)kwit_maxi(band, 1) / l->band;
            after = kwit_clampf(after, kwit_minf(before, at_same_rate), before);
        }
        radius->value[band] = kwit_credible(l->told, KWIT_FIGURE_TURN_RADIUS, radius->speed[band], after);
    }
}

/* A turn that is stronger than expected whenever the throttle is further open than usual is partly its work.
 */
static void learn_throttle_steering(const kwit_lesson *l, float miss, float time) {
    kwit_vehicle_learner *learner = l->learner;
    kwit_vehicle *vehicle = &learner->vehicle;
    float throttle = l->feel->now.throttle;
    learner->usual_throttle = kwit_lerpf(learner->usual_throttle, throttle, kwit_minf(time, 1.0f));
    float change = THROTTLE_STEERING_RATE * time * miss * (throttle - learner->usual_throttle);
    /* On tyres it is only the shift of the weight. */
    float most = kwit_maxf(MOST_THROTTLE_STEERING * vehicle->thrust, l->told->throttle_steering);
    vehicle->throttle_steering = kwit_clampf(vehicle->throttle_steering + change, 0.0f, most);
}

/* `lock_share` is the larger of the wheel and of the share of the believed rate that the turn has. */
static void learn_steering(const kwit_lesson *l, float radius, float lock_share) {
    const kwit_feel *feel = l->feel;
    float authority = 1.0f - l->learner->vehicle.throttle_steering * (1.0f - feel->now.throttle);
    float expected = feel->now.wheel * authority * feel->speed / radius;
    float got = feel->now.yaw_rate;
    if (expected * got <= 0.0f) {
        return;
    }
    /* While the wheel moves, an error in the lag looks like one in the rate. */
    float moving = (feel->late.wheel - feel->now.wheel) / (feel->period * feel->now.wheel);
    float gentle = GENTLE_TURN * l->grip / feel->speed;
    float firmness =
        kwit_clampf(lock_share, expected * expected / (expected * expected + gentle * gentle), 1.0f);
    float weight = firmness / (1.0f + kwit_squaref(STEADY_SECONDS * moving));
    float miss = kwit_clampf(2.0f * (got - expected) / (got + expected), -MOST_MISS, MOST_MISS);
    move_radii(l, radius, miss, weight);
    learn_throttle_steering(l, miss, weight * feel->period);
    kwit_learner_set_turn_rate(l->learner);
}

static void learn_slip(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    kwit_vehicle *vehicle = &l->learner->vehicle;
    float slip = feel->slide / feel->speed;
    float weight = 1.0f / (1.0f + (1.0f - vehicle->thrust) * kwit_squaref(slip / SMALL_SLIP));
    float lag = kwit_slip_lag_at(vehicle, feel->speed);
    float force = feel->sideways;
    float miss = (feel->slide - lag * force) * force / (force * force + kwit_squaref(FIRM_SLIP * l->grip));
    float most = kwit_maxf(lag, SLIP_JUMP);
    float shares[KWIT_BANDS];
    weigh_bands(l, KWIT_FIGURE_SLIP_LAG, weight, shares);
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        float *value = &vehicle->slip_lag.value[band];
        *value = kwit_credible(l->told, KWIT_FIGURE_SLIP_LAG, 0.0f,
                               *value + shares[band] * kwit_clampf(miss, -most, most));
    }
}

static void learn_thrust(const kwit_lesson *l) {
    kwit_vehicle *vehicle = &l->learner->vehicle;
    float speed = THRUST_PACE * vehicle->top_speed;
    float known = kwit_maxf(l->learner->proven_grip, kwit_grip_at(l->told, speed));
    float slip = kwit_minf(known, kwit_grip_at(vehicle, speed)) / kwit_slip_stiffness(vehicle, speed);
    float shown = kwit_maxf(kwit_rampf(slip, TYRES_SLIP, THRUST_SLIP), l->told->thrust);
    float thrust = kwit_lerpf(vehicle->thrust, shown, kwit_minf(THRUST_RATE * l->feel->period, 1.0f));
    vehicle->thrust = thrust < LEAST_THRUST ? 0.0f : kwit_minf(thrust, 1.0f);
}

/* `grip` is in m/s^2, and `proven` too. */
static bool is_linear(const kwit_lesson *l, float grip, float proven) {
    const kwit_feel *feel = l->feel;
    bool gripping = fabsf(feel->sideways) < kwit_maxf(LINEAR_PROVEN * proven, LINEAR_TOLD * grip);
    float choosy = kwit_rampf(kwit_lesson_evidence(l, KWIT_FIGURE_TURN_RADIUS), 0.0f, CHOOSY_SECONDS);
    float most_pedal = kwit_lerpf(PEDALLING, LAST_PEDALLING, choosy) * l->grip;
    bool pedalling = fabsf(feel->lengthways) * (1.0f - l->learner->vehicle.thrust) > most_pedal;
    bool skidding = feel->lock > 0.5f * KWIT_SKIDDING || feel->short_seconds > 0.0f;
    return gripping && !pedalling && !skidding && !l->setting->drifting && l->setting->surface >= 1.0f;
}

void kwit_learn_turning(const kwit_lesson *l) {
    const kwit_feel *feel = l->feel;
    float grip = kwit_minf(l->grip, kwit_grip_at(l->told, feel->speed) * feel->traction);
    float proven = l->learner->proven_grip * feel->traction;
    if (!is_linear(l, grip, proven)) {
        return;
    }
    float radius = kwit_lesson_figure(l, KWIT_FIGURE_TURN_RADIUS);
    float turning = fabsf(feel->now.yaw_rate) * feel->speed;
    float lock_share = kwit_maxf(fabsf(feel->now.wheel), fabsf(feel->now.yaw_rate) * radius / feel->speed);
    bool near_lock = lock_share > KWIT_FIRM_WHEEL;
    if (near_lock || turning > FIRM_STEERING * kwit_maxf(grip, proven)) {
        learn_steering(l, radius, lock_share);
    }
    if (near_lock || kwit_maxf(turning, fabsf(feel->sideways)) > FIRM_SLIP * grip) {
        learn_slip(l);
        learn_thrust(l);
    }
}
