/* How the nose answers the stick: after what delay, with what lag, and how strongly. Every driver measures
 * this as it goes, since steering that is tuned for the wrong figures chatters or weaves. */
#ifndef KWIT_VEHICLE_RESPONSE_H
#define KWIT_VEHICLE_RESPONSE_H

#include <kartwit/vehicle.h>

#define KWIT_RESPONSE_PERIOD (1.0f / 30.0f) /* s between samples, whatever the frame rate */

enum {
    KWIT_RESPONSE_DELAYS = 12 /* that are tried, in periods from 0 */
};

/* All zero until it is started. "Asked" is the rate of turn that the vehicle's figures give for the stick,
 * and "got" is the one that the nose made. Both are in radians/s, less their slow trend. */
typedef struct kwit_yaw_response {
    float delay, lag; /* s */
    float gain;       /* got over asked */
    float trust;      /* from 0, when these are as told, to 1, when they are measured and fit well */

    /* The sample in hand. Its weight recovers slowly after a disturbance, as the trends do. */
    float elapsed, asked_sum, got_sum, weight;
    float asked_trend, got_trend;
    float asked[KWIT_RESPONSE_DELAYS]; /* the latest first */
    float got;
    float usual_miss; /* radians/s by which a sample misses the fit: about the median */
    float memory;     /* samples that the sums hold */
    float unfitted;   /* samples since the last fit */

    /* Fading sums of products, by delay. The step is the change in what was got since the sample before. */
    float got_got, got_step, step_step;
    float asked_asked[KWIT_RESPONSE_DELAYS];
    float asked_got[KWIT_RESPONSE_DELAYS];
    float asked_step[KWIT_RESPONSE_DELAYS];
} kwit_yaw_response;

/* One tick, throughout which the stick was held. */
typedef struct kwit_yaw_tick {
    float asked, got;
    float weight; /* from 1 for a plain turn to 0 if something else was turning the nose, or holding it */
    float longest_lag; /* s that may be believed */
    float dt;
} kwit_yaw_tick;

void kwit_yaw_response_start(kwit_yaw_response *response, const kwit_vehicle *vehicle);
void kwit_yaw_response_observe(kwit_yaw_response *response, const kwit_yaw_tick *tick);
/* After ticks that it did not see, or a jump in the motion. */
void kwit_yaw_response_interrupt(kwit_yaw_response *response);

#endif
