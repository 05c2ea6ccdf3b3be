/* What the next three seconds hold for a driver, whatever it does: where its rivals will be, and what will be
 * lying on the road. Looking ahead makes it once for a decision, and plays every plan against it. */
#ifndef KWIT_PERCEIVE_SCENARIO_H
#define KWIT_PERCEIVE_SCENARIO_H

#include "perceive/forecast.h"
#include "perceive/gates.h"

enum {
    KWIT_PROSPECT_STEPS = 10,
    KWIT_PROSPECT_THINGS = 12,
};

/* Where a rival is after one step. */
typedef struct kwit_waypoint {
    float at, offset, speed; /* m ahead of where the driver is now, m, m/s */
    kwit_section section;    /* of the road there */
} kwit_waypoint;

typedef struct kwit_course {
    const kwit_neighbour *rival;
    float slowness; /* the share by which it is slower than the driver */
    kwit_waypoint after[KWIT_PROSPECT_STEPS];
} kwit_course;

/* A box to collect, or else a trap or an obstacle. */
typedef struct kwit_thing {
    bool is_box;
    float gap, offset; /* m */
    float touch;       /* m between its centre and ours at contact */
    float chance;      /* that no rival has taken it when we come */
    kwit_section section;
} kwit_thing;

/* What the driver believes. */
typedef struct kwit_premises {
    float pace;      /* its own */
    float tow_gain;  /* share of the top speed that a slipstream adds */
    float tow_reach; /* m behind a racer */
} kwit_premises;

typedef struct kwit_prospect {
    const kwit_view *view;
    kwit_premises premises;
    kwit_gate_ahead gate;
    int32_t course_count, thing_count;
    kwit_course courses[KWIT_NEIGHBOURS]; /* the furthest ahead first */
    kwit_thing things[KWIT_PROSPECT_THINGS];
} kwit_prospect;

void kwit_prospect_make(kwit_prospect *prospect, const kwit_view *view, const kwit_sightings *sightings,
                        kwit_premises premises);

/* A runner in traffic: it is towed and held up by those ahead, and waits at a gate. */
typedef struct kwit_follower {
    kwit_runner runner;
    float before;   /* m: where it was before the latest step */
    int32_t steps;  /* taken */
    float tow;      /* 0 to 1 of the slipstream */
    bool sheltered; /* after the latest step */
} kwit_follower;

kwit_follower kwit_follower_of(const kwit_prospect *prospect, const kwit_body *body, kwit_runner runner);
void kwit_follower_step(const kwit_prospect *prospect, kwit_follower *follower, float lane);
/* After a step, for each rival whose path is `apart` m to one side of the follower's. */
void kwit_follower_meet(const kwit_prospect *prospect, kwit_follower *follower, const kwit_course *other,
                        float apart);

#endif
