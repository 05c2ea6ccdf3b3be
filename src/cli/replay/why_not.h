/* The smallest change of one input that would have made an action win. */
#ifndef KWIT_CLI_REPLAY_WHY_NOT_H
#define KWIT_CLI_REPLAY_WHY_NOT_H

#include "cli/replay/stage.h"

typedef struct remedy {
    stage_input input;
    float from, to;
    const char *word; /* the name of `to`, for a category; otherwise NULL */
    double size;      /* of the change, as a share of the span over which the behaviour reads the input */
} remedy;

/* Fills up to `most` remedies, each for another input, the smallest first, and returns how many; -1 if memory
 * runs out. Leaves the stage with its decision made as before. */
int32_t find_remedies(stage *s, int32_t action, remedy *remedies, int32_t most);

#endif
