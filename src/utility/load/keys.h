/* The keys of a behaviour file. The loader checks files against these tables, and the schema and the
 * reference are written from them. */
#ifndef KWIT_UTILITY_LOAD_KEYS_H
#define KWIT_UTILITY_LOAD_KEYS_H

#include "text/keys.h"

enum {
    KWIT_ACTION_INPUTS = 4,
};

extern const kwit_key kwit_file_keys[], kwit_input_keys[], kwit_list_keys[], kwit_manoeuvre_keys[],
    kwit_argument_keys[], kwit_channel_keys[], kwit_action_keys[], kwit_step_keys[], kwit_expectation_keys[];
extern const kwit_key kwit_variable_keys[], kwit_event_keys[], kwit_occurrence_keys[];
/* The first KWIT_TRIGGERS say when the change is made, in the order of kwit_trigger. */
extern const kwit_key kwit_change_keys[];
/* The first is in the order of kwit_move_kind. */
extern const kwit_key kwit_moves_keys[], kwit_move_keys[];
/* The first KWIT_NODE_KINDS say what kind of node it is, in the order of kwit_node_kind. */
extern const kwit_key kwit_node_keys[];
/* The inputs that tell an action's state, in the order of kwit_signal_kind from KWIT_SIGNAL_RUNNING. Their
 * `type` is their unit. */
extern const kwit_key kwit_action_inputs[];
extern const char *const kwit_kind_names[];

#endif
