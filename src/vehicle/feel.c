#include "vehicle/feel.h"

#include "vehicle/limits.h"

#define SAMPLE_SECONDS 0.045f /* at least: three ticks at 60 Hz */
#define SMOOTHING_SECONDS 0.07f
#define CALM_SECONDS 0.4f      /* after an upset, before the smoothed values are clean again */
#define HIT_SECONDS 0.4f       /* more after a hit, which leaves the vehicle out of shape */
#define LEAST_TRACTION 0.6f    /* of the surface's; over a crest the load is too uncertain */
#define LONGEST_TURN_LAG 0.35f /* s; steering makes up for any more */
#define NEGLIGIBLE 1e-12f      /* less would fade into denormals, which are slow */

bool kwit_feel_tick(kwit_feel *feel, const kwit_tick_feel *tick) {
    if (tick->upset == KWIT_UPSET_HIT) {
        feel->calm_seconds = -HIT_SECONDS;
    } else if (tick->upset == KWIT_UPSET_MOVED) {
        feel->calm_seconds = kwit_minf(feel->calm_seconds, -NEGLIGIBLE);
    } else if (tick->upset == KWIT_UPSET_UNUSUAL) {
        feel->calm_seconds = kwit_minf(feel->calm_seconds, 0.0f);
    }
    feel->sums.wheel += tick->controls.wheel * tick->dt;
    feel->sums.throttle += tick->controls.throttle * tick->dt;
    feel->sums.brake += tick->controls.brake * tick->dt;
    feel->sums.asked += tick->controls.asked * tick->dt;
    feel->sums.yaw_rate += tick->controls.yaw_rate * tick->dt;
    feel->elapsed += tick->dt;
    return feel->elapsed >= SAMPLE_SECONDS;
}

bool kwit_feel_is_calm(const kwit_feel *feel) {
    return feel->calm_seconds >= CALM_SECONDS;
}

static void smooth(float *value, float towards, float share) {
    *value = kwit_lerpf(*value, towards, share);
    *value = fabsf(*value) < NEGLIGIBLE ? 0.0f : *value;
}

static void feel_controls(kwit_feel *feel, const kwit_vehicle *vehicle, float share) {
    float period = feel->period;
    float per_period = 1.0f / period;
    float delay = period / (0.5f * vehicle->input_delay + period);
    float turn_lag =
        kwit_minf(kwit_response_seconds(vehicle, feel->speed), vehicle->input_delay + LONGEST_TURN_LAG);
    smooth(&feel->half_throttle, feel->sums.throttle * per_period, delay);
    smooth(&feel->late.throttle, feel->half_throttle, delay);
    smooth(&feel->half_brake, feel->sums.brake * per_period, delay);
    smooth(&feel->late.brake, feel->half_brake, delay);
    smooth(&feel->late.asked, feel->sums.asked * per_period, period / (turn_lag + period));
    smooth(&feel->now.throttle, feel->late.throttle, share);
    smooth(&feel->now.brake, feel->late.brake, share);
    smooth(&feel->now.asked, feel->late.asked, share);
    feel->late.wheel = feel->sums.wheel * per_period;
    smooth(&feel->now.wheel, feel->late.wheel, share);
    smooth(&feel->now.yaw_rate, feel->sums.yaw_rate * per_period, share);
}

static void feel_forces(kwit_feel *feel, const kwit_feel_motion *motion, const kwit_vehicle *vehicle,
                        const kwit_station *station, float share) {
    kwit_v3 velocity = v3_lerp(feel->velocity, motion->velocity, 0.5f);
    kwit_v3 nose = v3_unit(v3_add(feel->nose, motion->nose), motion->nose);
    kwit_v3 left = v3_cross(station->up, nose);
    float ahead = v3_dot(velocity, nose);
    float slide = -v3_dot(velocity, left);
    float speed = sqrtf(ahead * ahead + slide * slide);
    /* A hit would ring on in the smoothing. */
    float per_period = feel->calm_seconds < 0.0f ? 0.0f : 1.0f / feel->period;
    kwit_v3 change = v3_scale(v3_sub(motion->velocity, feel->velocity), per_period);
    float sideways = v3_dot(change, left);
    float lengthways = v3_dot(change, nose);
    smooth(&feel->speed, speed, share);
    smooth(&feel->ahead, ahead, share);
    smooth(&feel->slide, slide, share);
    smooth(&feel->turning, (sideways * ahead + lengthways * slide) / kwit_maxf(speed, NEGLIGIBLE), share);
    float side_before = fabsf(feel->sideways);
    smooth(&feel->sideways, sideways - kwit_pull_at(vehicle, station, left), share);
    feel->building = (fabsf(feel->sideways) - side_before) / feel->period;
    float before = feel->lengthways;
    smooth(&feel->lengthways,
           lengthways + vehicle->drag * ahead * ahead - kwit_pull_at(vehicle, station, nose), share);
    feel->jerk = fabsf(feel->lengthways - before);
}

void kwit_feel_sample(kwit_feel *feel, const kwit_feel_motion *motion, const kwit_vehicle *vehicle,
                      const kwit_station *station) {
    feel->period = feel->elapsed;
    if (feel->traction == 0.0f) { /* the first sample has no start to go by */
        feel->calm_seconds = kwit_minf(feel->calm_seconds, -NEGLIGIBLE);
    }
    float share = feel->period / (SMOOTHING_SECONDS + feel->period);
    feel_controls(feel, vehicle, share);
    feel_forces(feel, motion, vehicle, station, share);
    float traction = kwit_traction_at(vehicle, station, feel->speed);
    smooth(&feel->traction, traction, share);
    smooth(&feel->lock, motion->wheel_lock, share);
    feel->calm_seconds = kwit_minf(feel->calm_seconds + feel->period, 2.0f * CALM_SECONDS);
    if (traction < LEAST_TRACTION * station->grip) {
        feel->calm_seconds = kwit_minf(feel->calm_seconds, 0.5f * CALM_SECONDS);
    }
    feel->elapsed = 0.0f;
    feel->sums = (kwit_felt){0};
    feel->nose = motion->nose;
    feel->velocity = motion->velocity;
}
