/* The checked calls by which a game sets and reads one agent. The agents API and the race API both offer
 * them, each behind its own handles, and <kartwit/agents.h> says what they do. A call that fails sets `error`
 * and changes nothing. */
#ifndef KWIT_UTILITY_RUN_EXCHANGE_H
#define KWIT_UTILITY_RUN_EXCHANGE_H

#include "utility/run/blackboard.h"

#include <kartwit/agents.h>

/* Reports a name that the behaviour lacks, with the nearest that it has. */
kwit_status kwit_no_such_name(const kwit_behaviour *behaviour, kwit_part part, const char *what,
                              const char *name, kwit_error *error);
kwit_status kwit_check_channel(const kwit_behaviour *behaviour, int32_t channel, kwit_error *error);

/* ---- In ---- */

/* `list` and `input` are the behaviour's own numbers. A list that it has no use for is left alone. */
kwit_status kwit_give_targets(kwit_blackboard blackboard, int32_t list, const uint32_t *ids, int32_t count,
                              kwit_error *error);
kwit_status kwit_give_target_input(kwit_blackboard blackboard, int32_t list, int32_t place, int32_t input,
                                   float value, kwit_error *error);
kwit_status kwit_give_param(kwit_blackboard blackboard, const char *name, float value, kwit_error *error);
kwit_status kwit_give_force(kwit_blackboard blackboard, const char *action, uint32_t target,
                            kwit_error *error);
kwit_status kwit_give_event(kwit_blackboard blackboard, const char *event, uint32_t target, const char *with,
                            float amount, kwit_error *error);
kwit_status kwit_give_variable(kwit_blackboard blackboard, const char *name, uint32_t target, float value,
                               kwit_error *error);
/* The channel must be the behaviour's, here and below. */
kwit_status kwit_give_outcome(kwit_blackboard blackboard, int32_t channel, kwit_outcome outcome,
                              kwit_error *error);

/* NULL if the list's actions do not read the input. */
const kwit_feed *kwit_feed_in(const kwit_list *list, int32_t input);

/* Copies the caller's binding, which may be NULL, and fills in its defaults. `name` is that of its input. */
kwit_status kwit_read_binding(const kwit_binding *callers, const char *name, kwit_binding *binding,
                              kwit_error *error);
/* Fills one cell from a binding. `holder` is the agent's object or its target's, and may be NULL. */
void kwit_fill_bound(kwit_blackboard blackboard, int32_t row, const kwit_binding *binding, uint32_t id,
                     void *object, uint32_t target, const void *holder);

/* ---- Out ---- */

kwit_decision kwit_blackboard_decision(kwit_blackboard blackboard, int32_t channel);
kwit_status kwit_write_decision(kwit_decision *callers, kwit_decision decision, kwit_error *error);
kwit_status kwit_get_argument(kwit_blackboard blackboard, int32_t channel, const char *name, float *value,
                              const char **text, kwit_error *error);
kwit_status kwit_get_variable(kwit_blackboard blackboard, const char *name, uint32_t target, float *value,
                              kwit_error *error);
/* Here the channel may also be -1, for all. */
kwit_status kwit_get_scores(kwit_blackboard blackboard, int32_t channel, kwit_score *scores, int32_t capacity,
                            int32_t *count, kwit_error *error);

#endif
