/* A bounded YAML reader that keeps each node's place. Aliases and merge keys are already resolved. */
#ifndef KWIT_TEXT_YAML_H
#define KWIT_TEXT_YAML_H

#include "base/loader.h"

enum {
    KWIT_FORMAT_VERSION = 1,
    KWIT_YAML_MAX_BYTES = 16 << 20,
    KWIT_YAML_MAX_DEPTH = 128,
    KWIT_YAML_MAX_NODES = 500000, /* in one load, with every alias written out */
};

typedef enum kwit_yaml_kind {
    KWIT_YAML_NULL,
    KWIT_YAML_SCALAR,
    KWIT_YAML_LIST,
    KWIT_YAML_MAP,
} kwit_yaml_kind;

/* Lives in the loader's scratch arena. Aliases share nodes, so treat them as read-only. */
typedef struct kwit_yaml {
    kwit_yaml_kind kind;
    kwit_origin at;
    const char *text; /* of a scalar, where an unquoted "!word" reads as typed; otherwise "" */
    bool quoted;
    int32_t count;
    const struct kwit_yaml **items;   /* a list's items, or a map's values */
    const struct kwit_yaml **keys;    /* a map's keys: distinct scalars, in file order */
    const struct kwit_patch *patches; /* of a behaviour's node that later files have changed; else NULL */
} kwit_yaml;

/* Returns NULL after reporting a fault. A NULL file also gives NULL, with no report. */
const kwit_yaml *kwit_yaml_parse(kwit_loader *loader, const kwit_file *file);
/* As above, for one of our files: the root is a map whose `kartwit` is a version that we can read. */
const kwit_yaml *kwit_yaml_document(kwit_loader *loader, const kwit_file *file);

/* Whether a path ends in .yaml or .yml. */
bool kwit_is_yaml_path(const char *path);
/* Whether a file is YAML: by its extension, or else by the `kartwit` key, unless it is named as CSV. */
bool kwit_is_yaml(const kwit_file *file);

/* The values in a node, counted as for KWIT_YAML_MAX_NODES. */
size_t kwit_yaml_size(const kwit_yaml *node);
/* NULL if `map` is NULL, is no map or lacks the key. */
const kwit_yaml *kwit_yaml_get(const kwit_yaml *map, const char *key);

/* Each of the rest returns false after reporting a fault. A NULL node is an absent key: it is no fault, and
 * the output keeps its default. `what` names the value in messages. */

/* A map with only the `known` keys, which end with NULL. Reports each unknown key with the nearest one. */
bool kwit_yaml_keys(kwit_loader *loader, const kwit_yaml *map, const char *what, const char *const *known);
/* Refuses a document that is plainly of another kind, such as a track given as a vehicle, with one report in
 * place of one for each key. kwit_yaml_keys does this first. */
bool kwit_yaml_file_kind(kwit_loader *loader, const kwit_yaml *root, const char *what,
                         const char *const *known);
bool kwit_yaml_expect(kwit_loader *loader, const kwit_yaml *node, const char *what, kwit_yaml_kind kind);
bool kwit_yaml_number(kwit_loader *loader, const kwit_yaml *node, const char *what, double low, double high,
                      double *value);
bool kwit_yaml_float(kwit_loader *loader, const kwit_yaml *node, const char *what, double low, double high,
                     float *value);
bool kwit_yaml_integer(kwit_loader *loader, const kwit_yaml *node, const char *what, int32_t low,
                       int32_t high, int32_t *value);
bool kwit_yaml_flag(kwit_loader *loader, const kwit_yaml *node, const char *what, bool *value);
bool kwit_yaml_text(kwit_loader *loader, const kwit_yaml *node, const char *what, const char **value);
/* One of `names`, which end with NULL. */
bool kwit_yaml_choice(kwit_loader *loader, const kwit_yaml *node, const char *what, const char *const *names,
                      int32_t *index);
/* A list of `least` to `most` numbers; the node's `count` says how many. */
bool kwit_yaml_numbers(kwit_loader *loader, const kwit_yaml *node, const char *what, int32_t least,
                       int32_t most, double *values);
/* The value of a key that must be there; NULL after reporting that it is not. */
const kwit_yaml *kwit_yaml_require(kwit_loader *loader, const kwit_yaml *map, const char *what,
                                   const char *key);

#endif
