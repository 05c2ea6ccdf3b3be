/* Changing YAML documents, and laying one over another. Documents are shared, so every change makes a copy.
 */
#ifndef KWIT_UTILITY_LOAD_MERGE_H
#define KWIT_UTILITY_LOAD_MERGE_H

#include "text/yaml.h"

/* What a later file says of a node, an action or a parameter. */
typedef struct kwit_patch {
    const struct kwit_patch *earlier;
    kwit_origin at;
    const kwit_yaml *given;
} kwit_patch;

static inline bool kwit_yaml_is_map(const kwit_yaml *node) {
    return node && node->kind == KWIT_YAML_MAP;
}

/* A copy with room for `extra` more items. `node` may be NULL, for an empty map. NULL when memory runs out.
 */
kwit_yaml *kwit_yaml_copy(kwit_loader *loader, const kwit_yaml *node, int32_t extra);
/* Sets a key of a copy, or with a NULL value removes it. */
void kwit_yaml_put(kwit_yaml *map, const kwit_yaml *key, const kwit_yaml *value);
/* Gives a key of a copy a new value, or removes it. The key keeps its place in the file. If the map has no
 * such key, nothing changes. */
void kwit_yaml_replace(kwit_yaml *map, const char *key, const kwit_yaml *value);

/* A behaviour file laid over the files that it extends. NULL when memory runs out. */
const kwit_yaml *kwit_merge_documents(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over);
/* A curve laid over another of its own kind keeps the arguments that it does not give. */
const kwit_yaml *kwit_merge_curve(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over);

#endif
