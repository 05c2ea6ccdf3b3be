/* Speeds, times and corners of a lane whose shape is known. */
#ifndef KWIT_LINE_PROFILE_H
#define KWIT_LINE_PROFILE_H

#include "line/line.h"

/* What a profile depends on besides its lane. */
typedef struct kwit_run {
    const kwit_strip *strip;
    const kwit_vehicle *vehicle;
    const kwit_habit *habits; /* by station; NULL to use all of the vehicle */
    float first_speed;        /* m/s; the most at the start of an open strip */
    float last_limit;         /* m/s; the limit at its end */
    bool boosted;             /* slow ground does not slow it */
} kwit_run;

/* Fills in each point's limit, speed and time. */
void kwit_profile(const kwit_run *run, kwit_lane_point *points);

/* Finds the corners of a route's racing line, in the order of their exits. False if memory runs out. */
bool kwit_find_corners(kwit_route_line *route, kwit_arena *arena, const kwit_strip *strip,
                       const kwit_vehicle *vehicle, float road_width);

#endif
