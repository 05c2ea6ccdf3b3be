/* Reflexes: the bounds on speed and sideways motion that keep a vehicle from touching things. */
#ifndef KWIT_DRIVE_AVOID_REFLEX_H
#define KWIT_DRIVE_AVOID_REFLEX_H

#include "drive/driver.h"

typedef struct kwit_bounds {
    float least_across, most_across; /* m/s to the left, for the racers at our sides */
    float left_out, right_out;       /* m/s at which we may move towards each edge when making room */
    float speed;                     /* m/s */
    float acceleration;              /* m/s^2 with which that bound is changing */
} kwit_bounds;

kwit_bounds kwit_reflex_bounds(const kwit_view *view, kwit_driver *driver);

#endif
