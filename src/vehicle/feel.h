/* What a driver feels of its vehicle: the controls as they act and the forces that follow, smoothed alike so
 * that they can be compared. Forces are in m/s^2, along the nose and to its left, without gravity's pull. */
#ifndef KWIT_VEHICLE_FEEL_H
#define KWIT_VEHICLE_FEEL_H

#include "track/track.h"

#include <kartwit/vehicle.h>

/* What makes a tick poor evidence, from the least to the most. */
typedef enum kwit_upset {
    KWIT_UPSET_NONE,
    KWIT_UPSET_UNUSUAL, /* flight, a boost or rough ground */
    KWIT_UPSET_MOVED,   /* the game has put it somewhere */
    KWIT_UPSET_HIT,
} kwit_upset;

typedef struct kwit_felt {
    float wheel; /* after the steering's delay and lag */
    float throttle, brake;
    float asked;    /* m/s^2 of turning that the driver wanted */
    float yaw_rate; /* radians/s */
} kwit_felt;

typedef struct kwit_tick_feel {
    kwit_felt controls;
    kwit_upset upset;
    float dt;
} kwit_tick_feel;

/* The vehicle at the end of a sample. */
typedef struct kwit_feel_motion {
    kwit_v3 nose, velocity;
    float wheel_lock;
} kwit_feel_motion;

/* It starts as all zero. */
typedef struct kwit_feel {
    /* The sample in hand. */
    float elapsed; /* s */
    kwit_felt sums;
    kwit_v3 nose, velocity; /* at its start */

    float period;                    /* s that the last sample took */
    float half_throttle, half_brake; /* its pedals after half of the delay */
    kwit_felt late;                  /* and after all of it, with what was asked after the lag too */
    kwit_felt now;                   /* the same, smoothed as the forces are */
    float speed;                     /* m/s */
    float ahead;                     /* m/s along the nose */
    float slide;                     /* m/s to its right, which a force to the left resists */
    float sideways, lengthways;
    float jerk;     /* by how much `lengthways` has just changed */
    float building; /* m/s^3 at which the size of `sideways` grows */
    float turning;  /* m/s^2 to the left of the course, gravity's pull included */
    float traction; /* the factor on the tyres */
    float lock;
    float calm_seconds;  /* since the last upset; negative after a hit */
    float excess;        /* radians by which the tail was too far out, at the last lesson */
    float short_seconds; /* for which the tyres have let go */
} kwit_feel;

/* Takes one tick. True when that completes a sample, which kwit_feel_sample must then take. */
bool kwit_feel_tick(kwit_feel *feel, const kwit_tick_feel *tick);
void kwit_feel_sample(kwit_feel *feel, const kwit_feel_motion *motion, const kwit_vehicle *vehicle,
                      const kwit_station *station);

/* Whether the smoothed values are clean of the last upset. */
bool kwit_feel_is_calm(const kwit_feel *feel);

#endif
