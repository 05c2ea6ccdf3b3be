/* What the files that read a race file share. Each function returns false or NULL after reporting a fault,
 * and takes a NULL node as a key that is absent. */
#ifndef KWIT_SIM_RACE_READER_H
#define KWIT_SIM_RACE_READER_H

#include "base/names.h"
#include "sim/race_file.h"
#include "sim/race_keys.h"

#include <string.h>

typedef struct reader {
    kwit_loader loader;
    sim_assets *assets;
    sim_overrides overrides;
    sim_desc *desc;
    const kwit_vehicle *vehicle; /* of racers without their own */
    double units_per_metre;
    kwit_names missing; /* by path: 1 if there is no such file */
} reader;

static inline void *take(reader *r, int32_t count, size_t size) {
    return kwit_loader_take(&r->loader, &r->assets->arena, (size_t)count, size);
}

static inline const char *keep(reader *r, const char *text) {
    const char *copy = kwit_arena_text(&r->assets->arena, text, strlen(text));
    return copy ? copy : kwit_out_of_memory(&r->loader);
}

static inline bool check_keys(reader *r, const kwit_yaml *map, const char *what, const kwit_key *keys) {
    return kwit_check_keys(&r->loader, map, what, keys) && r->loader.status == KWIT_OK;
}

/* A map from names to things, with at most `most` of them. */
static inline bool check_names(reader *r, const kwit_yaml *map, const char *what, int32_t most) {
    if (!kwit_yaml_expect(&r->loader, map, what, KWIT_YAML_MAP)) {
        return false;
    }
    if (map->count > most) {
        return kwit_fail(&r->loader, KWIT_OVER_LIMIT, map->at, "there are %d %s; use at most %d", map->count,
                         what, most);
    }
    for (int32_t i = 0; i < map->count; i++) {
        if (!*map->keys[i]->text) {
            return kwit_fail(&r->loader, KWIT_BAD_FILE, map->keys[i]->at,
                             "one of the %s has no name; give it one", what);
        }
    }
    return true;
}

/* Text that outlives the load. */
static inline bool read_kept_text(reader *r, const kwit_yaml *node, const char *what, const char **text) {
    return !node || (kwit_yaml_text(&r->loader, node, what, text) && (*text = keep(r, *text)));
}

/* A key whose value is a number within a range. */
typedef struct figure {
    const char *key;
    double low, high;
    float *value;
} figure;

static inline bool read_figure_table(reader *r, const kwit_yaml *map, const figure *figures, size_t count) {
    bool good = true;
    for (const figure *f = figures; f < figures + count; f++) {
        good &= kwit_yaml_float(&r->loader, kwit_yaml_get(map, f->key), f->key, f->low, f->high, f->value);
    }
    return good;
}

/* race_items.c */
/* `items`, which is a flag or a map, and `item_slots`. */
bool sim_read_items(reader *r, const kwit_yaml *root);
bool sim_read_starting_items(reader *r, const kwit_yaml *list, sim_racer *racer);

/* race_meters.c */
/* After the track. */
bool sim_read_meters(reader *r, const kwit_yaml *map);
bool sim_read_starting_meters(reader *r, const kwit_yaml *map, sim_racer *racer);

/* race_inputs.c */
/* After the racers, since their behaviours declare the inputs: those of the race and of each listed racer. */
bool sim_read_inputs(reader *r, const kwit_yaml *root, sim_racer *racers);
/* The name among one part of a behaviour that a word may be a misspelling of; NULL if there is none. */
const char *sim_nearest_name(reader *r, const kwit_behaviour *behaviour, kwit_part part, const char *word);

#endif
