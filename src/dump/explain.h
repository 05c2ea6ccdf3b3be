/* An agent's latest decision, row by row, for overlays and the terminal. */
#ifndef KWIT_DUMP_EXPLAIN_H
#define KWIT_DUMP_EXPLAIN_H

#include "utility/run/blackboard.h"

#include <kartwit/dump.h>

/* By kwit_bar. */
extern const char *const kwit_bar_names[];

/* The node that gave an action its score at the latest decision: its `keep` if it was running, else `score`.
 */
int32_t kwit_scoring_root(kwit_blackboard blackboard, int32_t action, int32_t place);

/* What barred an action at the latest decision. A cooldown that began because it lost then does not count. */
kwit_bar kwit_bar_when_scored(kwit_blackboard blackboard, int32_t action, int32_t place);
/* The input that a consideration reads. */
const kwit_input_row *kwit_node_input(const kwit_behaviour *behaviour, const kwit_node *node);

/* A row, and what the tool needs to say more of it. Each row that is given to a callback is the start of one.
 */
typedef struct kwit_explained {
    kwit_explanation row;
    kwit_mentions sources;
    float weight; /* the action's or the node's own */
} kwit_explained;

/* Calls back with a row for each action and for each of its nodes. It allocates nothing. */
void kwit_explain_blackboard(kwit_blackboard blackboard, kwit_explain_fn callback, void *user);

#endif
