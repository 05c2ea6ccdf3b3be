/* A director as loaded, and its step in the tick. */
#ifndef KWIT_RACE_DIRECTOR_H
#define KWIT_RACE_DIRECTOR_H

#include "race/race.h"

#include <kartwit/director.h>

/* A value's way through `range`, `curve` and `to`, as in a behaviour's node. */
typedef struct kwit_response {
    float range[2], to[2];
    kwit_curve curve;
} kwit_response;

/* Factors, by the seconds that a racer is beyond the dead zone. */
typedef struct kwit_band {
    kwit_response skill, power;
} kwit_band;

/* Which players a racer is measured against. */
typedef enum kwit_focus {
    KWIT_FOCUS_SPAN, /* the first if it is ahead of all, the last if it is behind all, and else none */
    KWIT_FOCUS_LEADER,
    KWIT_FOCUS_NEAREST,
} kwit_focus;

struct kwit_director {
    kwit_behaviour store; /* has only the curves' arena, the parameters and the files */
    kwit_focus focus;
    float dead_zone; /* s */
    float smoothing; /* s */
    kwit_band ahead, behind;
    kwit_response trailing_player; /* power, by the seconds behind the first player */
    kwit_response fade;            /* strength, by the share of the race that is run */
    kwit_response script;          /* the share of the field that should be ahead of the player, likewise */
    float spread;                  /* s from the first racer of a scripted field to the last; 0 for none */
};

extern const kwit_builtin kwit_shipped_directors[];

/* After kwit_world_index, on the calling thread. */
void kwit_race_direct(kwit_race *race);

#endif
