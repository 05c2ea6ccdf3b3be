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
    KWIT_ANY_LIST = -2 /* as the list of a node whose targets are not to be checked */
};

/* A top-level map of named things. */
typedef struct kwit_section_index {
    const kwit_yaml *map; /* NULL if it is absent or faulty */
    int32_t count;
    kwit_names names;
    bool *used;
} kwit_section_index;

typedef struct kwit_reader {
    kwit_loader *loader;
    kwit_behaviour *behaviour;
    kwit_stack stack;
    int32_t errors_before;
    kwit_section_index params, inputs, curves, trees, actions, channels, lists, manoeuvres, steps, facts;
    kwit_curve *named_curves;
    bool *open_trees;   /* being expanded */
    bool *faulty_trees; /* reported once already */
    int32_t node_room;
    kwit_names *categories; /* by input */
    size_t numbers_read, values_read;
    /* Where the node being read stands. */
    int32_t action, list;
} kwit_reader;

static inline bool kwit_read_failed(const kwit_reader *r) {
    return r->loader->errors > r->errors_before;
}

/* ---- reader.c ---- */

/* Both live as long as the behaviour. The text is "" when memory runs out. */
void *kwit_read_take(kwit_reader *r, size_t count, size_t size);
const char *kwit_read_copy(kwit_reader *r, const char *text);
kwit_file_place kwit_read_source(const kwit_reader *r, kwit_origin at);
kwit_origin kwit_read_origin(const kwit_reader *r, kwit_file_place source);
/* A key's value; NULL if it is absent or null. */
const kwit_yaml *kwit_read_key(const kwit_yaml *map, const char *key);
bool kwit_read_section(kwit_reader *r, const char *key, int32_t most, kwit_section_index *index);
int32_t kwit_read_find(const kwit_section_index *index, const char *name);
/* Fills an empty index with a table's names, of which the first of any two that are equal wins. */
bool kwit_read_index(kwit_reader *r, kwit_table table, kwit_arena *arena, kwit_names *index);
/* As kwit_table_find, after reporting a `what` that is not there, with the nearest name or else `mend`. */
int32_t kwit_read_name(kwit_reader *r, const kwit_yaml *name, const char *what, kwit_table table,
                       const char *mend);
/* A user's file may delete a name that nothing else used when it was written, and a later release's built-in
 * files may then come to use it. For a use at `at` in one of those, this gives the definition that was
 * deleted. It is NULL for any other use. */
const kwit_yaml *kwit_read_deleted(const kwit_reader *r, const char *section, const char *name,
                                   kwit_origin at);
/* Whether it names an action that a base has retired. If so, it warns, and `outcome` says what follows. */
bool kwit_read_retired_action(kwit_reader *r, const kwit_yaml *name, const char *outcome);
int32_t kwit_read_action_name(kwit_reader *r, const kwit_yaml *name);
/* These leave the output alone when the node is NULL or faulty. */
bool kwit_read_number(kwit_reader *r, const kwit_yaml *node, const char *what, double low, double high,
                      kwit_number *number);
bool kwit_read_pair(kwit_reader *r, const kwit_yaml *node, const char *what, kwit_number pair[2]);
bool kwit_read_range(kwit_reader *r, const kwit_yaml *node, kwit_number range[2]);
const char *kwit_read_text(kwit_reader *r, const kwit_yaml *map, const char *key);
/* A flag or a category as the float that stands for it. */
bool kwit_read_word(kwit_reader *r, const kwit_yaml *node, const char *what, kwit_kind kind,
                    const char *const *choices, float *value);

/* ---- The parts, in the order in which they run. Each is false if the load cannot go on. ---- */

bool kwit_read_declarations(kwit_reader *r);
bool kwit_read_curves(kwit_reader *r);
bool kwit_read_actions(kwit_reader *r);
bool kwit_read_goals(kwit_reader *r);
/* Looks for faults in the trees and facts that nothing uses. */
bool kwit_read_spare_nodes(kwit_reader *r);
bool kwit_lay_out_rows(kwit_reader *r);
bool kwit_read_expectations(kwit_reader *r);
void kwit_lint(kwit_reader *r);

/* The input of this name, which for a built-in one is added on first use; -1 if there is none. */
int32_t kwit_read_input(kwit_reader *r, const char *name);
void kwit_read_curve(kwit_reader *r, const kwit_yaml *node, kwit_curve *curve);
/* The new node's index; -1 if there is no room for it. */
int32_t kwit_read_node(kwit_reader *r, const kwit_yaml *node);
void kwit_read_command(kwit_reader *r, const kwit_yaml *node, kwit_command *command);

#endif
