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
    KWIT_FAMILY_METER,
} kwit_family;

typedef struct kwit_target {
    kwit_family family;
    uint32_t id; /* a racer's id, a hazard's serial, or the index of a ribbon, spot, item slot or meter */
    float gap;   /* m ahead along the route */
    float offset;
    float along;
    int32_t slot; /* of a racer that may be far off, whose `rival` is NULL until kwit_complete_target */
    const kwit_neighbour *rival;
    const kwit_hazard_state *hazard;
} kwit_target;

enum {
    KWIT_LIST_MOST = 6 /* targets in any list */
};

/* Fills `targets` with at most `most`, the nearest first, and returns how many. */
typedef int32_t kwit_lister(const kwit_view *view, int32_t most, kwit_target *targets);

typedef struct kwit_target_list {
    kwit_list_row about;
    kwit_lister *fill;
} kwit_target_list;

/* Of kwit_target_list, for the vocabulary. */
kwit_table kwit_target_lists(void);
kwit_lister kwit_list_spots;

/* Measures a racer that was listed by who it is, into `room`, which must last as long as the target does. */
void kwit_measure_target(const kwit_view *view, kwit_target *target, kwit_neighbour *room);

static inline void kwit_complete_target(const kwit_view *view, kwit_target *target, kwit_neighbour *room) {
    if (target->family == KWIT_FAMILY_RIVAL && !target->rival) {
        kwit_measure_target(view, target, room);
    }
}

/* Finds a target in one of a behaviour's lists; false if it has left it, or the list is the game's own. */
bool kwit_find_target(const kwit_view *view, int32_t list, uint32_t id, kwit_target *target,
                      kwit_neighbour *room);

#endif
