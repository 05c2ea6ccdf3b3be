/* The steering wheel: the lane's curvature at a near point is fed forward, and feedback on offset, course
 * and yaw rate brings the vehicle onto the lane by a far point. */
#ifndef KWIT_DRIVE_CONTROL_WHEEL_H
#define KWIT_DRIVE_CONTROL_WHEEL_H

#include "drive/control/control.h"

/* What the wheel and the pedals work on. */
typedef struct kwit_control_tick {
    const kwit_view *view;
    const kwit_path *path; /* NULL in a crawl */
    kwit_controller *controller;
    kwit_driver_controls *controls;
    float dt;
} kwit_control_tick;

/* What the pedals need to know of the turn. */
typedef struct kwit_turn {
    float needed;  /* 1/m that it takes to stay on the road, whether or not the vehicle has it */
    float granted; /* 1/m asked of the vehicle */
    float wide;    /* m outside the lane, in its bend */
    float slip;    /* radians from the course to the nose, to the left */
    float slide;   /* from 0 while the tail holds to 1 when it is about to be lost */
    float stretch; /* m of route for each m of lane here */
} kwit_turn;

kwit_turn kwit_wheel_steer(const kwit_control_tick *tick);

#endif
