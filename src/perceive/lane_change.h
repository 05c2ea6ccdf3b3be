/* How quickly a driver closes on a lane. Control steers by these gains, and forecasts count on them.
 *
 * Steering is four loops, one inside another: offset, course, slip and rate of yaw. Each may be only so much
 * quicker than what lies inside it, so all follow from how soon the nose answers the stick. */
#ifndef KWIT_PERCEIVE_LANE_CHANGE_H
#define KWIT_PERCEIVE_LANE_CHANGE_H

#include "perceive/view.h"

#define KWIT_COURSE_GAIN 6.0f       /* 1/s: the most rate of turn for each radian of course error */
#define KWIT_WHEELBASE_LENGTHS 0.6f /* of a usual car */
#define KWIT_WHEEL_FILTER 0.02f     /* s over which the wheel is smoothed */

/* How the nose answers the stick, and how often the stick can move. */
typedef struct kwit_steering_timing {
    float delay, lag, dt; /* s */
} kwit_steering_timing;

typedef struct kwit_steering_gains {
    float yaw;     /* rate of yaw asked on top, for each unit that is missing */
    float slip;    /* 1/s at which the slip is brought to the wanted one */
    float course;  /* 1/s: rate of turn for each radian of course error */
    float offset;  /* 1/s: sideways speed for each metre of offset */
    float sliding; /* from 0 if the course follows the nose by itself, to 1 if it is steered by the slip */
    float preview; /* s from asking for a turn to getting it */
} kwit_steering_gains;

/* `speed` is above 0. */
kwit_steering_gains kwit_steering_gains_at(const kwit_view *view, kwit_steering_timing timing, float speed);

/* 1/s: the natural frequency with which an offset from the lane dies away. */
float kwit_closing_rate(const kwit_view *view);
/* Seconds before a change of lane starts to show. */
float kwit_lane_change_delay(const kwit_view *view);

#endif
