/* What the next three seconds hold for a driver, whatever it does: where its rivals will be, and what will be
 * lying on the road. Looking ahead makes it once for a decision, and plays every plan against it. */
#ifndef KWIT_PERCEIVE_SCENARIO_H
#define KWIT_PERCEIVE_SCENARIO_H

#include "perceive/forecast.h"
#include "perceive/gates.h"

enum {
    KWIT_SCENARIO_STEPS = 10,
    KWIT_SCENARIO_THINGS = 12,
};

/* Where a rival is after one step. */
typedef struct kwit_escapepoint {
    float at, offset, speed; /* m ahead of where the driver is now, m, m/s */
    kwit_section section;    /* of the road there */
} kwit_escapepoint;

typedef struct kwit_course {
    const kwit_neighbour *rival;
    float slowness; /* the share by which it is slower than the driver */
    kwit_escapepoint after[KWIT_SCENARIO_STEPS];
} kwit_course;

/* A box to collect, or else a trap or an obstacle. */
typedef struct kwit_thing {
    bool is_box;
    float gap, offset; /* m */
    float touch;       /* m between its centre and ours at contact */
    float chance;      /* that no rival has taken it when we come */
    kwit_section section;
} kwit_thing;

typedef struct kwit_scenario {
    const kwit_view *view;
    kwit_gate_ahead gate;
    int32_t course_count, thing_count;
    kwit_course courses[KWIT_NEIGHBOURS]; /* the furthest ahead first */
    kwit_thing things[KWIT_SCENARIO_THINGS];
} kwit_scenario;

void kwit_scenario_make(kwit_scenario *scenario, const kwit_view *view);

/* A point mass in traffic: it is towed and held up by those ahead, and waits at a gate. */
typedef struct kwit_traffic_mass {
    kwit_point_mass mass;
    float before;   /* m: where it was before the latest step */
    int32_t steps;  /* taken */
    float tow;      /* 0 to 1 of the slipstream */
    bool sheltered; /* after the latest step */
} kwit_traffic_mass;

kwit_traffic_mass kwit_traffic_mass_of(const kwit_scenario *scenario, const kwit_body *body,
                                       kwit_point_mass mass);
void kwit_traffic_mass_step(const kwit_scenario *scenario, kwit_traffic_mass *racer, float lane);
/* After a step, for each rival whose path is `apart` m to one side of its own. */
void kwit_traffic_mass_meet(const kwit_scenario *scenario, kwit_traffic_mass *racer, const kwit_course *other,
                            float apart);

#endif
