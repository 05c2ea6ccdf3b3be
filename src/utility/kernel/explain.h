/* Scores one agent's tree node by node. The arithmetic is that of the compiled program, so the bits are the
 * same. */
#ifndef KWIT_UTILITY_KERNEL_EXPLAIN_H
#define KWIT_UTILITY_KERNEL_EXPLAIN_H

#include "utility/cells.h"

/* The steps of one node. */
typedef struct kwit_trace {
    float input; /* before `range`: the input, the value or the aggregate. NaN if the input is unset or NaN */
    float x, y;  /* into and out of the curve */
    float score;
} kwit_trace;

/* The score of node `index`, from the agent's cells as they stand. `place` picks the target. Unless `traces`
 * is NULL, traces[i] gets the steps of node index + i, for the node's whole tree. It changes nothing. */
float kwit_blackboard_explain(kwit_blackboard blackboard, int32_t index, int32_t place, kwit_trace *traces);
/* Works out the arguments that are nodes, for the target at `place`. */
void kwit_blackboard_fill_command(kwit_blackboard blackboard, const kwit_command *command, int32_t place);

#endif
