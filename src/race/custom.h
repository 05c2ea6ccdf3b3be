/* The game's own inputs, lists and manoeuvres, which it knows by name across all the behaviours of a race. */
#ifndef KWIT_RACE_CUSTOM_H
#define KWIT_RACE_CUSTOM_H

#include "race/race.h"

#include <kartwit/custom.h>

enum {
    KWIT_MOST_SHOWN = 16
};

typedef struct kwit_custom {
    const char *name;
    kwit_part part;
    int32_t shown; /* of a "rival." input: its place in kwit_shown; otherwise -1 */
    bool bound;
    kwit_binding binding;
    kwit_manoeuvre_fn run;
    void *user;
} kwit_custom;

/* What the game has set for others to see of one racer. */
typedef struct kwit_shown {
    uint32_t set; /* a bit for each value */
    float values[KWIT_MOST_SHOWN];
} kwit_shown;

/* The orders of a racer's manoeuvres at this tick's decision, in the inner frame. */
typedef struct kwit_slip {
    int32_t wheel_channel; /* whose orders take the wheel; -1 for none */
    float lane, pace, most_speed, care;
    uint32_t buttons;
    int32_t use_slot;
    bool backwards, drift;
} kwit_slip;

/* The number of a name, which is added if it is new; -1 after setting the race's error. */
int32_t kwit_custom_open(kwit_race *race, kwit_part part, const char *name, const char *call);
/* Looks up each name in a new cast's behaviour. */
void kwit_custom_connect(const kwit_race *race, kwit_cast *cast);

/* Each is for a racer that decides on this tick, and runs on the calling thread: before the decision, */
void kwit_custom_feed(kwit_race *race, int32_t slot);
/* and after it, if the behaviour has manoeuvres of the game's. */
void kwit_custom_order(kwit_race *race, int32_t slot);
/* In place of a built-in manoeuvre; on any thread. */
void kwit_custom_obey(const kwit_slip *slip, int32_t channel, kwit_intent *intent);

#endif
