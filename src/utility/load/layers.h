/* Turns a file and all that it extends into one document. */
#ifndef KWIT_UTILITY_LOAD_LAYERS_H
#define KWIT_UTILITY_LOAD_LAYERS_H

#include "text/yaml.h"
#include "utility/tree.h"

typedef struct kwit_stack {
    const kwit_yaml *root;
    const kwit_file *files[KWIT_MOST_LAYERS]; /* in the order applied */
    bool given[KWIT_MOST_LAYERS];             /* by the caller, not through `extends` */
    int32_t count;
    /* A hash of the actions, inputs, parameters and channels that the game's own files name, and of which
     * built-in files they or the caller ask for. No release changes it, whatever it ships in those. */
    uint64_t own_names;
} kwit_stack;

/* False after reporting why there is no document. A faulty patch is reported, but leaves one. */
bool kwit_stack_layers(kwit_loader *loader, const kwit_layer *layers, int32_t count, kwit_stack *stack);

/* "did you mean 'x'?" for the nearest of some names, or else `otherwise`. It lasts as long as the load. */
const char *kwit_advice(kwit_loader *loader, const char *word, const char *const *names, size_t count,
                        size_t stride, const char *otherwise);
/* The same for the keys of a map, which may be NULL. */
const char *kwit_advice_from_keys(kwit_loader *loader, const char *word, const kwit_yaml *map,
                                  const char *otherwise);

/* Documents are shared, so a change makes a copy, here with room for `extra` more items. `node` may be NULL,
 * for an empty map. NULL when memory runs out. */
kwit_yaml *kwit_yaml_copy(kwit_loader *loader, const kwit_yaml *node, int32_t extra);
/* Sets a key of a copy, or with a NULL value removes it. */
void kwit_yaml_put(kwit_yaml *map, const kwit_yaml *key, const kwit_yaml *value);
/* A curve laid over another of its own kind keeps the arguments that it does not give. */
const kwit_yaml *kwit_merge_curve(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over);
/* An action with its `nodes` applied and removed. `work` counts the nodes visited in the whole load. */
const kwit_yaml *kwit_patch_action(kwit_loader *loader, const kwit_yaml *action, const kwit_yaml *trees,
                                   size_t *work);

#endif
