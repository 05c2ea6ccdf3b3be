/* The things that an action can be scored for, one list of them at a time. */
#ifndef KWIT_PERCEIVE_TARGETS_H
#define KWIT_PERCEIVE_TARGETS_H

#include "perceive/lanes.h"

typedef enum kwit_family {
    KWIT_FAMILY_RIVAL,
    KWIT_FAMILY_BRANCH,
    KWIT_FAMILY_SPOT,
    KWIT_FAMILY_HAZARD,
    KWIT_FAMILY_SLOT,
} kwit_family;

typedef struct kwit_target {
    kwit_family family;
    uint32_t id; /* a racer's id, a hazard's serial, or the index of a ribbon, spot or item slot */
    float gap;   /* m ahead along the route */
    float offset;
    float along;
    const kwit_neighbour *rival;
    const kwit_hazard_state *hazard;
} kwit_target;

enum {
    KWIT_LIST_MOST = 6 /* targets in any list */
};

/* Each fills `targets` with at most `most`, the nearest first, and returns how many. */
typedef int32_t kwit_lister(const kwit_view *view, const kwit_sightings *sightings, int32_t most,
                            kwit_target *targets);

kwit_lister kwit_list_rivals, kwit_list_rivals_ahead, kwit_list_rivals_behind, kwit_list_branches,
    kwit_list_spots, kwit_list_hazards, kwit_list_slots;

#endif
