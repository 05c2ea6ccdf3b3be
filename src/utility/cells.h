/* How an agent is stored. Its inputs, parameters and state are one 32-bit cell in each of its behaviour's
 * rows, with no pointers. Agents are stored in blocks, with a row's cells side by side, so that a row loads
 * as one vector. */
#ifndef KWIT_UTILITY_CELLS_H
#define KWIT_UTILITY_CELLS_H

#include "base/assert.h"
#include "base/maths.h"
#include "utility/tree.h"

#include <float.h>

enum {
    KWIT_BLOCK = 16 /* agents in a block */
};

typedef union kwit_cell {
    float f;
    int32_t i;
    uint32_t u;
} kwit_cell;

/* The rows that every behaviour starts with. A time takes two rows, whole seconds (i) and the fraction (f),
 * so that it is as precise after a year as at the start. */
enum {
    KWIT_ROW_ID,
    KWIT_ROW_LIVE,
    KWIT_ROW_DUE, /* s since the last decision if one is wanted now; deciding negates it */
    KWIT_ROW_CLOCK,
    KWIT_ROW_CLOCK_ERROR = KWIT_ROW_CLOCK + 2, /* what rounding has left out of the clock */
    KWIT_ROW_PARAMS,
};

/* A channel's rows, as offsets from its first. Saves know these and the rows above by number, so a new one
 * goes last. */
enum {
    KWIT_CHANNEL_ACTION, /* -1 for none */
    KWIT_CHANNEL_REASON,
    KWIT_CHANNEL_STARTED, /* 1 if the latest decision began this action, target or step, or ended the last */
    KWIT_CHANNEL_SINCE,   /* a time */
    KWIT_CHANNEL_PREVIOUS = KWIT_CHANNEL_SINCE + 2,
    KWIT_CHANNEL_PREVIOUS_OUTCOME,
    KWIT_CHANNEL_OUTCOME, /* as reported since the latest decision */
    KWIT_CHANNEL_FORCED,  /* an action, or -1 */
    KWIT_CHANNEL_FORCED_TARGET,
    KWIT_CHANNEL_TARGET, /* an id */
    KWIT_CHANNEL_PLACE,  /* the target's place in its list at the latest decision; -1 for none */
    KWIT_CHANNEL_PREVIOUS_TARGET,
    KWIT_CHANNEL_STEP,
    KWIT_CHANNEL_FACTS,      /* a hash of those that the plan was made for */
    KWIT_CHANNEL_CANDIDATES, /* a hash of those that a random policy last drew from */
    KWIT_CHANNEL_DRAWS,
    KWIT_CHANNEL_ROWS,
};

/* Where one agent's cells are. It points into its group, so it is valid only until the group grows. */
typedef struct kwit_blackboard {
    const kwit_behaviour *behaviour;
    kwit_cell *cells;
} kwit_blackboard;

static inline kwit_cell *kwit_blackboard_cell(kwit_blackboard blackboard, int32_t row) {
    KWIT_ASSERT(row >= 0 && (!blackboard.behaviour || row < blackboard.behaviour->row_count));
    return blackboard.cells + (ptrdiff_t)row * KWIT_BLOCK;
}

static inline float kwit_blackboard_number(kwit_blackboard blackboard, kwit_number number) {
    return number.row < 0 ? (float)number.value : kwit_blackboard_cell(blackboard, number.row)->f;
}

/* A double as the float that a cell holds. One that is too large becomes infinite, which a cast does not
 * promise. */
static inline float kwit_narrow(double value) {
    if (value > FLT_MAX)
        return INFINITY;
    if (value < -FLT_MAX)
        return -INFINITY;
    return (float)value;
}

/* What to add to a row of target 0 to reach the target at `place`. */
static inline int32_t kwit_place_offset(const kwit_behaviour *behaviour, int32_t list, int32_t place) {
    return list < 0 ? 0 : place * behaviour->lists[list].stride;
}

#endif
