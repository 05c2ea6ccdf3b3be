#include "utility/load/merge.h"

#include "base/names.h"
#include "base/random.h"
#include "utility/load/advice.h"
#include "utility/tree.h"

#include <string.h>

enum {
    MOST_MERGED_BYTES = 128 << 20
};

kwit_yaml *kwit_yaml_copy(kwit_loader *loader, const kwit_yaml *node, int32_t extra) {
    size_t count = node ? (size_t)node->count : 0, capacity = count + (size_t)extra;
    kwit_yaml *copy = kwit_loader_take(loader, &loader->scratch, 1, sizeof *copy);
    const kwit_yaml **items = kwit_loader_take(loader, &loader->scratch, 2 * capacity, sizeof *items);
    if (!copy || !items)
        return NULL;
    *copy = node ? *node : (kwit_yaml){.kind = KWIT_YAML_MAP, .text = ""};
    copy->items = items;
    copy->keys = items + capacity;
    for (size_t i = 0; i < count; i++) {
        copy->items[i] = node->items[i];
        copy->keys[i] =
            node->kind == KWIT_YAML_MAP ? node->keys[i] : node->items[i]; /* a list's are never read */
    }
    return copy;
}

static void drop_deleted(kwit_yaml *map) {
    int32_t kept = 0;
    for (int32_t i = 0; i < map->count; i++) {
        map->keys[kept] = map->keys[i];
        map->items[kept] = map->items[i];
        kept += map->items[i] != NULL;
    }
    map->count = kept;
}

void kwit_yaml_put(kwit_yaml *map, const kwit_yaml *key, const kwit_yaml *value) {
    int32_t at = 0;
    while (at < map->count && strcmp(map->keys[at]->text, key->text) != 0)
        at++;
    if (at == map->count)
        map->count++;
    map->keys[at] = key;
    map->items[at] = value;
    drop_deleted(map);
}

void kwit_yaml_replace(kwit_yaml *map, const char *key, const kwit_yaml *value) {
    for (int32_t i = 0; i < map->count; i++) {
        if (strcmp(map->keys[i]->text, key) == 0)
            map->items[i] = value;
    }
    drop_deleted(map);
}

/* Where a map lies in a document: the top-level key above it, and how far down it is. */
typedef struct position {
    const char *section;
    int32_t depth;
} position;

/* Two nodes, or two manoeuvres, would merge into nonsense, so the later replaces the earlier. So does
 * `nodes`, which must keep its nulls. */
static bool replaces_whole(position at, const char *key) {
    static const char *const of_nodes[] = {"trees", "facts", "settings", NULL},
                             *const of_commands[] = {"actions", "steps", NULL},
                             *const whole[] = {"score", "keep", "do", "nodes", NULL};
    if (at.depth == 1)
        return kwit_word_index(at.section, of_nodes) >= 0;
    return at.depth == 2 && kwit_word_index(at.section, of_commands) >= 0 && kwit_word_index(key, whole) >= 0;
}

static const kwit_yaml *merge(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over, position at);

const kwit_yaml *kwit_merge_curve(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over) {
    bool alike = kwit_yaml_is_map(base) && kwit_yaml_is_map(over) && base->count == 1 && over->count == 1 &&
                 strcmp(base->keys[0]->text, over->keys[0]->text) == 0;
    return alike ? merge(loader, base, over, (position){"", 2}) : over;
}

static const kwit_yaml *merge_value(kwit_loader *loader, const kwit_yaml *old, const kwit_yaml *key,
                                    const kwit_yaml *value, position at) {
    if (value->kind == KWIT_YAML_NULL)
        return NULL;
    if (at.depth == 1 && strcmp(at.section, "curves") == 0)
        return kwit_merge_curve(loader, old, value);
    if (!kwit_yaml_is_map(value) || replaces_whole(at, key->text))
        return value;
    position below = {at.depth == 0 ? key->text : at.section, at.depth + 1};
    return merge(loader, kwit_yaml_is_map(old) ? old : NULL, value, below);
}

/* NULL when memory runs out. */
static const kwit_yaml *merge(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over,
                              position at) {
    if (over->count > KWIT_MOST_NAMES || (base && base->count > KWIT_MOST_NAMES)) {
        kwit_fail(loader, KWIT_OVER_LIMIT, over->at, "a map holds at most %d names; use fewer",
                  KWIT_MOST_NAMES);
        return base;
    }
    /* Each file copies the maps that it changes, so many small files over large maps could swell. */
    if (loader->scratch.bytes > MOST_MERGED_BYTES) {
        if (loader->status != KWIT_OVER_LIMIT)
            kwit_fail(loader, KWIT_OVER_LIMIT, over->at, "merging these files takes over %d MB; join some",
                      MOST_MERGED_BYTES >> 20);
        return base;
    }
    kwit_yaml *result = kwit_yaml_copy(loader, base, over->count);
    if (!result)
        return NULL;
    result->at = base && at.depth > 0 ? base->at : over->at;
    kwit_names index = {.seed = kwit_mix(loader->bytes_read)};
    for (int32_t i = 0; i < result->count; i++) {
        if (!kwit_names_set(&index, &loader->scratch, result->keys[i]->text, i))
            return kwit_out_of_memory(loader);
    }
    for (int32_t i = 0; i < over->count; i++) {
        const kwit_yaml *key = over->keys[i];
        int32_t slot = kwit_names_find(&index, key->text, strlen(key->text));
        bool deletes_nothing = slot < 0 && over->items[i]->kind == KWIT_YAML_NULL;
        bool is_name = at.depth == 1; /* of an action, a parameter or the like, and not a key of one */
        if (deletes_nothing && is_name)
            kwit_warn(loader, key->at,
                      "'%.80s' has no value, which deletes it, but there is none to delete; %s", key->text,
                      kwit_advice_from_keys(loader, key->text, base, "give it a value or remove it"));
        if (slot < 0)
            slot = result->count++;
        /* "{weight:0}" is a key with no value. It is left in, so that the reader refuses it with advice. */
        if (deletes_nothing && !is_name)
            result->items[slot] = over->items[i];
        else
            result->items[slot] = merge_value(loader, result->items[slot], key, over->items[i], at);
        result->keys[slot] = key;
    }
    drop_deleted(result);
    return result;
}

const kwit_yaml *kwit_merge_documents(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over) {
    return merge(loader, base, over, (position){"", 0});
}
