/* Finding the habits with which a lane's profile matches a driver's speeds. */
#ifndef KWIT_STYLE_TUNE_H
#define KWIT_STYLE_TUNE_H

#include "line/profile.h"
#include "style/learner.h"

typedef struct kwit_tuning {
    const kwit_style *style; /* for its `overall`, where there are no segments */
    kwit_run run;
    float road_width;
    const kwit_usual *usual;
    kwit_lane_point *points; /* the lane; its profile is overwritten */
    kwit_habit *habits;
    kwit_segment *segments; /* their habits are the first guess, and then the result */
    int32_t count;
} kwit_tuning;

typedef enum kwit_tie {
    KWIT_TIE_ALL,  /* every segment moves alike */
    KWIT_TIE_TYPE, /* those of one type do */
    KWIT_TIE_NONE,
} kwit_tie;

/* False if memory runs out. */
bool kwit_tune(kwit_tuning *tuning, kwit_tie tie, kwit_arena *scratch);
/* Whether the turns of one type would be hardly any faster than they were, with all of the grip: the laps
 * then give only a lower bound on their cornering. `scratch` has room for a speed at each station. */
bool kwit_tune_is_flat_out(kwit_tuning *tuning, kwit_turn_type type, float *scratch);
/* Whether the laps show a top speed of their own, below what the straights allow. */
bool kwit_tune_holds_back(kwit_tuning *tuning, float *scratch);
/* Changes the pace of every segment alike, until the lane takes `lap_time`. */
void kwit_tune_lap_time(kwit_tuning *tuning, float lap_time);

#endif
