/* Tables of the keys that a YAML map may have. Readers check files against them, and the schemas are written
 * from them. */
#ifndef KWIT_TEXT_KEYS_H
#define KWIT_TEXT_KEYS_H

#include "text/yaml.h"

typedef struct kwit_key {
    const char *name; /* NULL ends a table */
    /* A definition in the schema: "T", "[T" for a list of them, "{T" for a map from names to them, or "T+"
     * for one or a list. */
    const char *type;
    const char *help;
} kwit_key;

enum {
    KWIT_MOST_KEYS = 32, /* in one table */
};

/* The spellings of a flag, false and true in turn; they end with NULL. */
extern const char *const kwit_flag_words[];

/* Reports each key of `map` that is not in the table. False only if `map` is there and is no map, since the
 * rest of one with an unknown key can still be read. */
bool kwit_check_keys(kwit_loader *loader, const kwit_yaml *map, const char *what, const kwit_key *keys);
/* The same, but false for an unknown key too. */
bool kwit_require_known_keys(kwit_loader *loader, const kwit_yaml *map, const char *what,
                             const kwit_key *keys);

#endif
