/* What the parts of the behaviour loader share. They report every fault that they can and carry on, so the
 * behaviour under construction is only to be trusted while the loader has no errors. */
#ifndef KWIT_UTILITY_LOAD_READER_H
#define KWIT_UTILITY_LOAD_READER_H

#include "base/names.h"
#include "utility/load/advice.h"
#include "utility/load/keys.h"
#include "utility/load/layers.h"
#include "utility/load/merge.h"
#include "utility/run/blackboard.h"

#include <string.h>

enum {
    KWIT_ANY_LIST = -2 /* in place of a list, where a node may read any family of targets */
};

/* A top-level map of named things. */
typedef struct kwit_section_index {
    const kwit_yaml *map; /* NULL if it is absent or faulty */
    int32_t count;
    kwit_names names;
    bool *used; /* by name, for the warnings about unused ones */
} kwit_section_index;

typedef struct kwit_reader {
    kwit_loader *loader;
    kwit_behaviour *behaviour;
    kwit_stack stack;
    int32_t errors_before;
    kwit_section_index params, inputs, curves, trees, actions, channels, lists, manoeuvres, steps, facts;
    kwit_section_index variables, events;
    kwit_curve *named_curves;
    bool *open_trees;   /* being expanded */
    bool *faulty_trees; /* reported once already */
    int32_t node_capacity;
    bool has_too_many_nodes;
    kwit_names *categories;           /* by input */
    size_t numbers_read, values_read; /* of curves and of nodes, to hold them to their limits */
    /* The action that holds the node being read, and its list of targets. Either may be -1. */
    int32_t action, list;
} kwit_reader;

static inline bool kwit_read_failed(const kwit_reader *r) {
    return r->loader->errors > r->errors_before;
}

static inline double kwit_within_largest(double value) {
    return fmax(fmin(value, KWIT_LARGEST), -KWIT_LARGEST);
}

static inline bool kwit_names_a_param(const kwit_yaml *node) {
    return node->text[0] == '$';
}

/* ---- Memory and places in files ---- */

/* Both results live as long as the behaviour. When memory runs out, they are NULL and "". */
void *kwit_read_take(kwit_reader *r, size_t count, size_t size);
const char *kwit_read_copy(kwit_reader *r, const char *text);
/* These convert between a place in the loader's files and the same place in the behaviour's copies of them.
 */
kwit_file_place kwit_read_source(const kwit_reader *r, kwit_origin at);
kwit_origin kwit_read_origin(const kwit_reader *r, kwit_file_place source);

/* ---- Names. A lookup gives -1 for one that is not there. ---- */

/* Indexes the top-level map under `key`, which may hold up to `most` names. False if the load cannot go on.
 */
bool kwit_read_section(kwit_reader *r, const char *key, int32_t most, kwit_section_index *index);
int32_t kwit_read_find(const kwit_section_index *index, const char *name);
/* The same for a node, which may be NULL or no scalar. */
int32_t kwit_read_find_scalar(const kwit_section_index *index, const kwit_yaml *name);
/* Fills an empty index with a table's names. If two are equal, the first wins. */
bool kwit_read_index(kwit_reader *r, kwit_table table, kwit_arena *arena, kwit_names *index);
/* Looks a name up in a table. An unknown one is reported as a `what`, with the nearest name or else `advice`.
 */
int32_t kwit_read_name(kwit_reader *r, const kwit_yaml *name, const char *what, kwit_table table,
                       const char *advice);
int32_t kwit_read_action_name(kwit_reader *r, const kwit_yaml *name);
/* Whether it names an action that a base has retired. If so, it warns, and `outcome` says what follows. */
bool kwit_read_retired_action(kwit_reader *r, const kwit_yaml *name, const char *outcome);
/* A user's file may delete a name that nothing else used when it was written, and a later release's built-in
 * files may then come to use it. For a use at `at` in one of those, this gives the definition that was
 * deleted. It is NULL for any other use. */
const kwit_yaml *kwit_read_deleted(const kwit_reader *r, const char *section, const char *name,
                                   kwit_origin at);

/* ---- Values. Those with an output leave it alone when the node is NULL or faulty. ---- */

/* A key's value, or NULL if it is absent or null. */
const kwit_yaml *kwit_read_key(const kwit_yaml *map, const char *key);
/* A copy of a key's text, or "" if it has none. */
const char *kwit_read_text(kwit_reader *r, const kwit_yaml *map, const char *key);
/* A parameter's default, which is a number, `true` or `false`. */
float kwit_read_param_value(kwit_reader *r, const kwit_yaml *node);
/* A constant or a parameter, which must lie from `low` to `high`. */
bool kwit_read_number(kwit_reader *r, const kwit_yaml *node, const char *what, double low, double high,
                      kwit_number *number);
bool kwit_read_pair(kwit_reader *r, const kwit_yaml *node, const char *what, kwit_number pair[2]);
/* A pair whose ends differ. This one is false for a NULL node too. */
bool kwit_read_range(kwit_reader *r, const kwit_yaml *node, kwit_number range[2]);
/* A flag or a category, as the float that stands for it. */
bool kwit_read_word(kwit_reader *r, const kwit_yaml *node, const char *what, kwit_kind kind,
                    const char *const *choices, float *value);
/* Reports `key` if the map has it, since it is only for `owner`. */
void kwit_refuse_key(kwit_reader *r, const kwit_yaml *map, const char *key, const char *owner);

/* ---- The parts, in the order in which they run. Each is false if the load cannot go on. ---- */

bool kwit_read_declarations(kwit_reader *r);
bool kwit_read_variables(kwit_reader *r);
bool kwit_read_curves(kwit_reader *r);
bool kwit_read_actions(kwit_reader *r);
bool kwit_read_changes(kwit_reader *r);
bool kwit_read_goals(kwit_reader *r);
/* Once every action's list is known. */
bool kwit_check_same_targets(kwit_reader *r);
/* Looks for faults in the trees and facts that nothing uses. */
bool kwit_read_unused_nodes(kwit_reader *r);
/* Of the parameters and the actions. */
bool kwit_read_sources(kwit_reader *r);
bool kwit_lay_out_rows(kwit_reader *r);
bool kwit_read_expectations(kwit_reader *r);
void kwit_lint(kwit_reader *r);

/* ---- What the parts call of each other ---- */

/* The family that a list has by this name; NULL if there is none. */
const char *kwit_family_named(const kwit_behaviour *b, const char *name, size_t length);
/* A file's own list, manoeuvre or event shadows a built-in one. A game that is not about racing may have a
 * "follow" of its own, and the tool must still accept its files. */
void kwit_hide_if_declared(const kwit_section_index *declared, const char **built_in_name);
/* `builtin` is the row's index in the vocabulary, or -1. */
kwit_input kwit_input_from_row(const kwit_input_row *row, int32_t builtin);
/* An input or a variable, with the `range`, `unit` and `help` that its declaration gives. */
kwit_input kwit_declare_input(kwit_reader *r, const char *name, const kwit_yaml *declaration, kwit_kind kind);
/* Adds the variable that keeps a built-in input which has an `event`. */
void kwit_read_remembered(kwit_reader *r, int32_t input);
int32_t kwit_read_event_name(kwit_reader *r, const kwit_yaml *name);
/* The input of this name, or -1. A built-in one is added to the behaviour when it is first used. */
int32_t kwit_read_input(kwit_reader *r, const char *name);
void kwit_read_curve(kwit_reader *r, const kwit_yaml *node, kwit_curve *curve);
/* Reads the keys that only a node with an `input` has. `name` is the value of that key. False if the node is
 * to score 0 whatever its other keys say. */
bool kwit_read_consideration(kwit_reader *r, const kwit_yaml *map, const kwit_yaml *name, kwit_node *node);
/* Returns the new node's index, or -1 if there is no room for it. */
int32_t kwit_read_node(kwit_reader *r, const kwit_yaml *node);
kwit_mentions kwit_keep_sources(kwit_reader *r, kwit_origin defined, const kwit_patch *patches);
/* How many YAML values that keeps. */
size_t kwit_count_patch_values(const kwit_patch *patches);
/* Reads a `do`, which may be NULL. */
void kwit_read_command(kwit_reader *r, const kwit_yaml *node, kwit_command *command);
/* Reads the arguments or the settings that `rows` describe. NULL when memory runs out. */
kwit_value *kwit_read_values(kwit_reader *r, kwit_table rows, const kwit_yaml *map, const char *what);

#endif
