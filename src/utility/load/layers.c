/* `extends`: reads each file once, bases first, and lays each over those before it. */
#include "utility/load/layers.h"

#include "base/random.h"
#include "utility/load/keys.h"
#include "utility/load/merge.h"
#include "utility/load/patch.h"

#include <string.h>

typedef struct stacker {
    kwit_loader *loader;
    kwit_stack *stack;
    const kwit_file *open[KWIT_MOST_LAYERS]; /* files whose bases are being read */
    int32_t open_count;
    size_t work;
} stacker;

bool kwit_is_shipped(const kwit_file *file) {
    return file && strncmp(file->path, KWIT_BUILTIN_FOLDER, strlen(KWIT_BUILTIN_FOLDER)) == 0;
}

/* The hashes are summed, so that the order of the names does not matter. */
static uint64_t hash_own_names(const kwit_yaml *document) {
    static const char *const sections[] = {"actions", "inputs", "params", "channels"};
    uint64_t sum = 0;
    for (size_t i = 0; i < KWIT_COUNT(sections); i++) {
        const kwit_yaml *names = kwit_yaml_get(document, sections[i]);
        for (int32_t j = 0; kwit_yaml_is_map(names) && j < names->count; j++)
            sum += kwit_mix(kwit_hash_text(names->keys[j]->text) + i);
    }
    return sum;
}

static bool apply(stacker *s, const kwit_file *file, const kwit_yaml *document) {
    kwit_moves *moves = &s->stack->moves;
    kwit_yaml *base = kwit_yaml_copy(s->loader, s->stack->root, 0);
    const kwit_yaml *renamed = kwit_moves_rename(s->loader, moves, document);
    if (!base || !renamed)
        return false;
    kwit_yaml_replace(base, "expect", NULL); /* expectations are not inherited */
    const kwit_yaml *merged = kwit_merge_documents(s->loader, base, renamed);
    kwit_yaml *root = merged ? kwit_yaml_copy(s->loader, merged, KWIT_MOVE_KINDS) : NULL;
    if (!root || !kwit_apply_patches(s->loader, moves, document, root, &s->work) ||
        !kwit_moves_read(s->loader, moves, document, root))
        return false;
    if (kwit_is_shipped(file) && !s->stack->shipped)
        s->stack->shipped = root;
    s->stack->root = root;
    s->stack->documents[s->stack->count] = renamed;
    s->stack->files[s->stack->count++] = file;
    return s->loader->status != KWIT_OUT_OF_MEMORY && s->loader->status != KWIT_OVER_LIMIT;
}

/* Behind a linked folder, two files may have one plain path. A layer in memory stands in for the file of its
 * name, whatever that holds. */
static bool is_same_file(const kwit_file *a, const kwit_file *b) {
    return strcmp(a->path, b->path) == 0 ||
           (strcmp(a->plain_path, b->plain_path) == 0 && (a->adopted || strcmp(a->text, b->text) == 0));
}

static int32_t index_of_applied(const stacker *s, const kwit_file *file) {
    for (int32_t i = 0; i < s->stack->count; i++) {
        if (is_same_file(s->stack->files[i], file))
            return i;
    }
    return -1;
}

/* Which built-in files the game asks for is part of its own names. What those extend in turn is not. */
static void note_request(stacker *s, const kwit_file *file, kwit_origin from) {
    if (kwit_is_shipped(file) && !kwit_is_shipped(from.file))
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

static bool is_behaviour(kwit_loader *loader, const kwit_yaml *document) {
    const char *names[KWIT_MOST_KEYS + 1] = {0};
    for (int32_t i = 0; kwit_file_keys[i].name; i++)
        names[i] = kwit_file_keys[i].name;
    return kwit_yaml_file_kind(loader, document, "a behaviour", names);
}

static bool add_new_file(stacker *s, const kwit_file *file, kwit_origin from) {
    if (s->stack->count + s->open_count >= KWIT_MOST_LAYERS)
        return kwit_fail(s->loader, KWIT_OVER_LIMIT, from, "a behaviour has at most %d files; join some",
                         KWIT_MOST_LAYERS);
    const kwit_yaml *document = kwit_yaml_document(s->loader, file);
    if (!document || !is_behaviour(s->loader, document))
        return false;
    if (!kwit_is_shipped(file))
        s->stack->own_names += hash_own_names(document);
    s->open[s->open_count++] = file;
    bool has_bases = add_bases(s, kwit_yaml_get(document, "extends"));
    s->open_count--;
    return has_bases && apply(s, file, document);
}

static bool add_file(stacker *s, const kwit_file *file, kwit_origin from) {
    if (!file)
        return false;
    for (int32_t i = 0; i < s->open_count; i++) {
        if (is_same_file(s->open[i], file))
            return kwit_fail(s->loader, KWIT_BAD_FILE, from,
                             "'%s' extends itself, in a circle; remove one 'extends'", file->path);
    }
    note_request(s, file, from);
    return index_of_applied(s, file) >= 0 || add_new_file(s, file, from);
}

/* A file that deletes a built-in channel cannot know of the actions that a later release puts on it. */
static bool drop_actions_of_deleted_channels(kwit_loader *loader, kwit_stack *stack) {
    const kwit_yaml *actions = kwit_yaml_get(stack->root, "actions");
    if (!stack->shipped || !kwit_yaml_is_map(actions))
        return true;
    kwit_yaml *root = kwit_yaml_copy(loader, stack->root, 0), *kept = kwit_yaml_copy(loader, actions, 0);
    if (!root || !kept)
        return false;
    const kwit_yaml *channels = kwit_yaml_get(root, "channels");
    const kwit_yaml *shipped_channels = kwit_yaml_get(stack->shipped, "channels");
    for (int32_t i = 0; i < actions->count; i++) {
        const kwit_yaml *channel = kwit_yaml_get(actions->items[i], "channel");
        bool is_deleted = channel && kwit_yaml_get(shipped_channels, channel->text) &&
                          !kwit_yaml_get(channels, channel->text);
        if (is_deleted && kwit_is_shipped(actions->keys[i]->at.file))
            kwit_yaml_replace(kept, actions->keys[i]->text, NULL);
    }
    kwit_yaml_replace(root, "actions", kept);
    stack->root = root;
    return true;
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
        int32_t known = index_of_applied(&s, file);
        if (known < 0 || strcmp(stack->files[known]->text, file->text) != 0) {
            if (!add_new_file(&s, file, KWIT_NOWHERE))
                return false;
            known = stack->count - 1;
        }
        stack->given[known] = true;
    }
    return drop_actions_of_deleted_channels(loader, stack);
}
