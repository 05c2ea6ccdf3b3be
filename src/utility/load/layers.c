/* `extends`: reads each file once, bases first, and merges them key by key. */
#include "utility/load/layers.h"

#include "base/names.h"
#include "base/random.h"

#include <string.h>

enum {
    MOST_MERGED_BYTES = 128 << 20
};

const char *kwit_advice(kwit_loader *loader, const char *word, const char *const *names, size_t count,
                        size_t stride, const char *otherwise) {
    enum {
        ADVICE_BYTES = 128
    };
    bool heard = loader->errors < KWIT_MAX_REPORTS && loader->warnings < KWIT_MAX_REPORTS;
    const char *nearest = heard && count > 0 ? kwit_suggest(word, names, count, stride) : NULL;
    char *text = nearest ? kwit_loader_take(loader, &loader->scratch, ADVICE_BYTES, 1) : NULL;
    if (!text)
        return otherwise;
    (void)kwit_format(text, ADVICE_BYTES, "did you mean '%.80s'?", nearest);
    return text;
}

const char *kwit_advice_from_keys(kwit_loader *loader, const char *word, const kwit_yaml *map,
                                  const char *otherwise) {
    const char *names[KWIT_MOST_NAMES];
    size_t count = 0;
    for (int32_t i = 0; map && map->kind == KWIT_YAML_MAP && i < map->count && count < KWIT_MOST_NAMES; i++) {
        if (strcmp(map->keys[i]->text, word) != 0)
            names[count++] = map->keys[i]->text;
    }
    return kwit_advice(loader, word, names, count, sizeof *names, otherwise);
}

kwit_yaml *kwit_yaml_copy(kwit_loader *loader, const kwit_yaml *node, int32_t extra) {
    size_t count = node ? (size_t)node->count : 0, room = count + (size_t)extra;
    kwit_yaml *copy = kwit_loader_take(loader, &loader->scratch, 1, sizeof *copy);
    const kwit_yaml **items = kwit_loader_take(loader, &loader->scratch, 2 * room, sizeof *items);
    if (!copy || !items)
        return NULL;
    *copy = node ? *node : (kwit_yaml){.kind = KWIT_YAML_MAP, .text = ""};
    copy->items = items;
    copy->keys = items + room;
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
    map->count += at == map->count;
    map->keys[at] = key;
    map->items[at] = value;
    drop_deleted(map);
}

static bool is_map(const kwit_yaml *node) {
    return node && node->kind == KWIT_YAML_MAP;
}

/* A place in a document: the top-level key above it, and how far down it is. */
typedef struct place {
    const char *section;
    int32_t depth;
} place;

/* Two nodes, or two manoeuvres, would merge into nonsense. Patches keep their nulls until they are applied.
 */
static bool replaces_whole(place at, const char *key) {
    static const char *const of_nodes[] = {"trees", "facts", "settings", NULL},
                             *const of_commands[] = {"actions", "steps", NULL},
                             *const whole[] = {"score", "keep", "do", "nodes", NULL};
    if (at.depth == 1)
        return kwit_word_index(at.section, of_nodes) >= 0;
    return at.depth == 2 && kwit_word_index(at.section, of_commands) >= 0 && kwit_word_index(key, whole) >= 0;
}

static const kwit_yaml *merge(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over, place at);

const kwit_yaml *kwit_merge_curve(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over) {
    bool alike = is_map(base) && is_map(over) && base->count == 1 && over->count == 1 &&
                 strcmp(base->keys[0]->text, over->keys[0]->text) == 0;
    return alike ? merge(loader, base, over, (place){"", 2}) : over;
}

static const kwit_yaml *merge_value(kwit_loader *loader, const kwit_yaml *old, const kwit_yaml *key,
                                    const kwit_yaml *value, place at) {
    if (value->kind == KWIT_YAML_NULL)
        return NULL;
    if (at.depth == 1 && strcmp(at.section, "curves") == 0)
        return kwit_merge_curve(loader, old, value);
    if (!is_map(value) || replaces_whole(at, key->text))
        return value;
    return merge(loader, is_map(old) ? old : NULL, value,
                 (place){at.depth == 0 ? key->text : at.section, at.depth + 1});
}

/* NULL when memory runs out. */
static const kwit_yaml *merge(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over, place at) {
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
        /* "{weight:0}" is a key with no value. Left in, it is refused with the mend. */
        bool slip = slot < 0 && over->items[i]->kind == KWIT_YAML_NULL && at.depth != 1 &&
                    !kwit_yaml_get(base, key->text);
        if (slot < 0 && at.depth == 1 && over->items[i]->kind == KWIT_YAML_NULL)
            kwit_warn(loader, key->at,
                      "'%.80s' has no value, which deletes it, but there is none to delete; %s", key->text,
                      kwit_advice_from_keys(loader, key->text, base, "give it a value or remove it"));
        if (slot < 0)
            slot = result->count++;
        result->items[slot] =
            slip ? over->items[i] : merge_value(loader, result->items[slot], key, over->items[i], at);
        result->keys[slot] = key;
    }
    drop_deleted(result);
    return result;
}

typedef struct stacker {
    kwit_loader *loader;
    kwit_stack *stack;
    const char *open[KWIT_MOST_LAYERS]; /* files whose bases are being read */
    int32_t open_count;
    size_t work;
} stacker;

static bool apply_patches(stacker *s, kwit_yaml *root) {
    for (int32_t i = 0; i < root->count; i++) {
        if (strcmp(root->keys[i]->text, "actions") != 0 || !is_map(root->items[i]))
            continue;
        kwit_yaml *actions = kwit_yaml_copy(s->loader, root->items[i], 0);
        if (!actions)
            return false;
        for (int32_t j = 0; j < actions->count; j++)
            actions->items[j] =
                kwit_patch_action(s->loader, actions->items[j], kwit_yaml_get(root, "trees"), &s->work);
        root->items[i] = actions;
    }
    return true;
}

static bool is_built_in(const char *path) {
    return strncmp(path, KWIT_BUILTIN_FOLDER, strlen(KWIT_BUILTIN_FOLDER)) == 0;
}

/* A sum, so that their order does not matter. */
static uint64_t hash_own_names(const kwit_yaml *document) {
    static const char *const sections[] = {"actions", "inputs", "params", "channels"};
    uint64_t sum = 0;
    for (size_t i = 0; i < KWIT_COUNT(sections); i++) {
        const kwit_yaml *names = kwit_yaml_get(document, sections[i]);
        for (int32_t j = 0; is_map(names) && j < names->count; j++)
            sum += kwit_mix(kwit_hash_text(names->keys[j]->text) + i);
    }
    return sum;
}

static bool apply(stacker *s, const kwit_file *file, const kwit_yaml *document) {
    static const kwit_yaml expect = {.kind = KWIT_YAML_SCALAR, .text = "expect"};
    kwit_yaml *base = kwit_yaml_copy(s->loader, s->stack->root, 1);
    if (!base)
        return false;
    kwit_yaml_put(base, &expect, NULL);
    const kwit_yaml *merged = merge(s->loader, base, document, (place){"", 0});
    kwit_yaml *root = merged ? kwit_yaml_copy(s->loader, merged, 0) : NULL;
    if (!root || !apply_patches(s, root))
        return false;
    s->stack->root = root;
    s->stack->files[s->stack->count++] = file;
    return s->loader->status != KWIT_OUT_OF_MEMORY && s->loader->status != KWIT_OVER_LIMIT;
}

static int32_t applied(const stacker *s, const char *path) {
    for (int32_t i = 0; i < s->stack->count; i++) {
        if (strcmp(s->stack->files[i]->path, path) == 0)
            return i;
    }
    return -1;
}

static void note_request(stacker *s, const kwit_file *file, kwit_origin from) {
    if (is_built_in(file->path) && !(from.file && is_built_in(from.file->path)))
        s->stack->own_names += kwit_hash_text(file->path + strlen(KWIT_BUILTIN_FOLDER));
}

static bool add_file(stacker *s, const kwit_file *file, kwit_origin from);

static bool add_bases(stacker *s, const kwit_yaml *extends) {
    if (!extends || extends->kind == KWIT_YAML_NULL)
        return true;
    bool listed = extends->kind == KWIT_YAML_LIST;
    if (extends->count > KWIT_MOST_LAYERS)
        return kwit_fail(s->loader, KWIT_OVER_LIMIT, extends->at,
                         "'extends' names at most %d files; join some", KWIT_MOST_LAYERS);
    for (int32_t i = 0; i < (listed ? extends->count : 1); i++) {
        const kwit_yaml *name = listed ? extends->items[i] : extends;
        const char *path = NULL;
        if (!kwit_yaml_text(s->loader, name, "a file in 'extends'", &path) ||
            !add_file(s, kwit_loader_read(s->loader, path, name->at), name->at))
            return false;
    }
    return true;
}

static bool add_new_file(stacker *s, const kwit_file *file, kwit_origin from) {
    if (s->stack->count + s->open_count >= KWIT_MOST_LAYERS)
        return kwit_fail(s->loader, KWIT_OVER_LIMIT, from, "a behaviour has at most %d files; join some",
                         KWIT_MOST_LAYERS);
    const kwit_yaml *document = kwit_yaml_document(s->loader, file);
    if (!document)
        return false;
    s->stack->own_names += is_built_in(file->path) ? 0 : hash_own_names(document);
    s->open[s->open_count++] = file->path;
    bool based = add_bases(s, kwit_yaml_get(document, "extends"));
    s->open_count--;
    return based && apply(s, file, document);
}

static bool add_file(stacker *s, const kwit_file *file, kwit_origin from) {
    if (!file)
        return false;
    for (int32_t i = 0; i < s->open_count; i++) {
        if (strcmp(s->open[i], file->path) == 0)
            return kwit_fail(s->loader, KWIT_BAD_FILE, from,
                             "'%s' extends itself, in a circle; remove one 'extends'", file->path);
    }
    note_request(s, file, from);
    return applied(s, file->path) >= 0 || add_new_file(s, file, from);
}

bool kwit_stack_layers(kwit_loader *loader, const kwit_layer *layers, int32_t count, kwit_stack *stack) {
    *stack = (kwit_stack){0};
    if (!layers || count < 1)
        return kwit_fail(loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE, "there are no layers; pass at least one");
    stacker s = {.loader = loader, .stack = stack};
    for (int32_t i = 0; i < count; i++) {
        const kwit_layer *layer = &layers[i];
        const kwit_file *file = layer->data
                                    ? kwit_loader_adopt(loader, layer->path, layer->data, layer->length)
                                    : kwit_loader_read(loader, layer->path, KWIT_NOWHERE);
        if (!file)
            return false;
        note_request(&s, file, KWIT_NOWHERE);
        /* Two layers in memory may share a name, or have none, and still differ. */
        int32_t known = applied(&s, file->path);
        if (known < 0 || strcmp(stack->files[known]->text, file->text) != 0) {
            if (!add_new_file(&s, file, KWIT_NOWHERE))
                return false;
            known = stack->count - 1;
        }
        stack->given[known] = true;
    }
    return true;
}
