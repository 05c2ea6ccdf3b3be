/* What the parts of control share during one tick. */
#ifndef KWIT_DRIVE_CONTROL_TICK_H
#define KWIT_DRIVE_CONTROL_TICK_H

#include "drive/control/control.h"
#include "perceive/lane_change.h"

/* The cosine of the slip is taken to be at least this where it divides: about 70 degrees. */
#define KWIT_LEAST_COSINE 0.32f

typedef struct kwit_control_tick {
    const kwit_view *view;
    const kwit_path *path; /* NULL in a crawl */
    kwit_controller *controller;
    kwit_driver_controls *controls;
    float dt;

    bool drifting;
    float speed;        /* m/s along the course; negative when it rolls backwards */
    float steered;      /* m/s: the same, but never near 0, for steering to divide by */
    float rate;         /* radians/s at full lock and that speed, with the present throttle */
    kwit_station place; /* where the controls sent now will act, with the grip that has been learnt there */
} kwit_control_tick;

/* Radians/s by which what the stick has already sent will change the rate of yaw. */
typedef struct kwit_coming {
    float in_the_end; /* once the delay has passed */
    float meanwhile;  /* on average until then */
} kwit_coming;

/* The turn that the path asks for, and how the vehicle stands in it. */
typedef struct kwit_turn {
    kwit_steering_gains gains;
    kwit_coming coming;
    float bend;       /* 1/m: the lane's own curvature, where the controls will act */
    float tightening; /* 1/m each second, there */
    float grip;       /* m/s^2 of turning that the vehicle has into that bend */
    float needed;     /* 1/m that it takes to stay on the road, whether or not the vehicle has it */
    float granted;    /* 1/m asked of the vehicle */
    float yaw;        /* radians/s asked of the nose */
    float error;      /* m left of the lane */
    float wide;       /* m outside the lane, in its bend */
    float stretch;    /* m of route for each m of lane here */
    float slip;       /* the sine of the angle from the course to the nose, to the left */
    float cosine;     /* of that angle */
    float slip_rate;  /* radians/s */
    float slide;      /* from 0 while the tail holds to 1 when it is about to be lost */
} kwit_turn;

#endif
