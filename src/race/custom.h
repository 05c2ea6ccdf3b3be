/* The game's own inputs, lists and manoeuvres, which it knows by name across all the behaviours of a race. */
#ifndef KWIT_RACE_CUSTOM_H
#define KWIT_RACE_CUSTOM_H

#include "race/race.h"

#include <kartwit/custom.h>

enum {
    KWIT_MOST_RIVAL_INPUTS = 16
};

typedef struct kwit_custom {
    const char *name;
    kwit_part part;
    int32_t shown; /* of a "rival." input: its place in kwit_rival_inputs; otherwise -1 */
    bool bound;
    kwit_binding binding;
    kwit_manoeuvre_fn run;
    void *user;
} kwit_custom;

/* What the game has set for others to see of one racer. */
typedef struct kwit_rival_inputs {
    uint32_t set; /* a bit for each value */
    float values[KWIT_MOST_RIVAL_INPUTS];
} kwit_rival_inputs;

/* The number of a name, which is added if it is new; -1 after setting the race's error. */
int32_t kwit_custom_open(kwit_race *race, kwit_part part, const char *name, const char *call);
/* Looks up each name in a new group's behaviour. */
void kwit_custom_connect(const kwit_race *race, kwit_racer_group *group);

/* Each is for a racer that decides on this tick, and runs on the calling thread: before the decision, */
void kwit_custom_feed(kwit_race *race, int32_t slot);
/* and after it, if the behaviour has manoeuvres of the game's. */
void kwit_custom_order(kwit_race *race, int32_t slot);

#endif
