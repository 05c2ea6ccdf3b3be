/* The keys of a behaviour file. The loader checks files against these tables, and the schema and the
 * reference are written from them. */
#ifndef KWIT_UTILITY_LOAD_KEYS_H
#define KWIT_UTILITY_LOAD_KEYS_H

#include "text/yaml.h"

typedef struct kwit_key {
    const char *name; /* NULL ends a table */
    /* A definition in the schema: "T", "[T" for a list of them, "{T" for a map from names to them, or "T+"
     * for one or a list. */
    const char *type;
    const char *help;
} kwit_key;

enum {
    KWIT_ACTION_INPUTS = 4,
    KWIT_MOST_KEYS = 32, /* in one table */
};

extern const kwit_key kwit_file_keys[], kwit_input_keys[], kwit_list_keys[], kwit_manoeuvre_keys[],
    kwit_argument_keys[], kwit_channel_keys[], kwit_action_keys[], kwit_step_keys[], kwit_expectation_keys[];
/* The first is in the order of kwit_move_kind. */
extern const kwit_key kwit_moves_keys[], kwit_move_keys[];
/* The first KWIT_NODE_KINDS say what kind of node it is, in the order of kwit_node_kind. */
extern const kwit_key kwit_node_keys[];
/* The inputs that tell an action's state, in the order of kwit_signal_kind from KWIT_SIGNAL_RUNNING. Their
 * `type` is their unit. */
extern const kwit_key kwit_action_inputs[];
extern const char *const kwit_kind_names[];

/* Reports each key of `map` that is not in the table. False only if `map` is there and is no map, since the
 * rest of one with an unknown key can still be read. */
bool kwit_check_keys(kwit_loader *loader, const kwit_yaml *map, const char *what, const kwit_key *keys);

#endif
