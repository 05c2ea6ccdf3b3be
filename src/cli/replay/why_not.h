/* The smallest change of one input that would have made an action win. */
#ifndef KWIT_CLI_REPLAY_WHY_NOT_H
#define KWIT_CLI_REPLAY_WHY_NOT_H

#include "cli/replay/sandbox.h"

typedef struct input_change {
    sandbox_input input;
    float from, to;
    const char *word; /* the name of `to`, for a category; otherwise NULL */
    double size;      /* of the change, as a fraction of the span over which the behaviour reads the input */
} input_change;

/* Fills up to `most` changes, each for another input, the smallest first, and returns how many; -1 if memory
 * runs out. Leaves the sandbox with its decision made as before. */
int32_t find_winning_changes(sandbox *s, int32_t action, input_change *changes, int32_t most);

#endif
