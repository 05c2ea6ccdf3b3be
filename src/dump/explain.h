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

/* What barred an action at the latest decision, which is not a cooldown that began with its losing. */
kwit_bar kwit_bar_when_scored(kwit_blackboard blackboard, int32_t action, int32_t place);
/* What a consideration reads, be it an input or the agent's own state. */
const kwit_input_row *kwit_node_input(const kwit_behaviour *behaviour, const kwit_node *node);

/* Allocates nothing. */
void kwit_explain_blackboard(kwit_blackboard blackboard, kwit_explain_fn hear, void *user);

#endif
