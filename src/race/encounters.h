/* What happens between two racers: hits, which the game reports, and passes and touches, which the race finds
 * for itself. All of it runs on the calling thread. */
#ifndef KWIT_RACE_ENCOUNTERS_H
#define KWIT_RACE_ENCOUNTERS_H

#include "race/race.h"

/* One racer's. It makes at most one pass and begins at most one touch in an update, and any other waits for
 * the next, so none needs a queue. */
typedef struct kwit_encounters {
    int32_t place;        /* from 1, in the settled order; 0 before it has one */
    uint32_t passed;      /* the id of the racer that it last passed */
    uint32_t touched;     /* the id of the other racer in the touch that this one keeps track of */
    uint32_t touch_until; /* ms on the race's clock, wrapping round, at which that touch is over */
} kwit_encounters;

/* Racers are held by id, since they may leave before the hit is told. */
typedef struct kwit_reported_hit {
    uint32_t victim, attacker;
    int32_t item;
} kwit_reported_hit;

bool kwit_encounters_allocate(kwit_race *race);
/* Once the racers have been ranked: finds this update's passes and touches, and takes in its hits. */
void kwit_encounters_find(kwit_race *race);
/* After a restore. */
void kwit_encounters_restart(kwit_race *race);

#endif
