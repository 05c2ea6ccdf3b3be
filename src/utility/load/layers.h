/* Turns a file and all that it extends into one document. */
#ifndef KWIT_UTILITY_LOAD_LAYERS_H
#define KWIT_UTILITY_LOAD_LAYERS_H

#include "utility/load/moves.h"
#include "utility/tree.h"

typedef struct kwit_stack {
    const kwit_yaml *root;
    const kwit_yaml *shipped; /* the root as the first built-in file left it; NULL if there is none */
    const kwit_file *files[KWIT_MOST_LAYERS];     /* in the order applied */
    const kwit_yaml *documents[KWIT_MOST_LAYERS]; /* of those, with old names brought up to date */
    bool given[KWIT_MOST_LAYERS];                 /* by the caller, not through `extends` */
    int32_t count;
    kwit_moves moves;
    /* A hash of the actions, inputs, parameters and channels that the game's own files name, and of which
     * built-in files they or the caller ask for. No release changes it, whatever it ships in those. */
    uint64_t own_names;
} kwit_stack;

/* Whether a file, which may be NULL, is compiled into the library. */
bool kwit_is_shipped(const kwit_file *file);

/* False after reporting why there is no document. A faulty patch is reported, but leaves one. */
bool kwit_stack_layers(kwit_loader *loader, const kwit_layer *layers, int32_t count, kwit_stack *stack);

#endif
