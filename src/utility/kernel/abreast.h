/* An agent that is alone in its vector would leave the other lanes idle. So its own considerations are also
 * laid out in batches, those of one kind side by side, and the lanes then hold considerations, not agents. */
#ifndef KWIT_UTILITY_KERNEL_ABREAST_H
#define KWIT_UTILITY_KERNEL_ABREAST_H

#include "utility/kernel/program.h"

enum {
    KWIT_MOST_BATCHES = 16
};

/* A batch's rows. The curve's numbers follow: a logistic's five, a step's one, or x, y and the slope of each
 * point. */
enum {
    KWIT_BATCH_FROM,
    KWIT_BATCH_WIDTH,
    KWIT_BATCH_LOW,
    KWIT_BATCH_HIGH,
    KWIT_BATCH_WEIGHT,
    KWIT_BATCH_CURVE,
};

typedef struct kwit_batch {
    kwit_op_code code;
    int32_t count;               /* of considerations; spare lanes repeat the last */
    int32_t numbers;             /* of the longest curve */
    int32_t offsets[KWIT_BLOCK]; /* of the inputs, in cells */
    const kwit_cell *rows;
} kwit_batch;

struct kwit_reader;
/* Makes the program's batches from the `count` ops of the agent's section, and tells those ops their places.
 */
bool kwit_lay_abreast(struct kwit_reader *r, kwit_program *program, kwit_op *ops, int32_t count);

#endif
