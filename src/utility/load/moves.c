#include "utility/load/moves.h"

#include "base/assert.h"
#include "base/random.h"
#include "utility/load/advice.h"
#include "utility/load/keys.h"
#include "utility/load/merge.h"
#include "utility/tree.h"

#include <string.h>

static const char *const KIND_WORDS[KWIT_MOVE_KINDS] = {"parameter", "tree", "action", "node"};

static const char *section_of(kwit_move_kind kind) {
    return kwit_moves_keys[kind].name;
}

const kwit_move *kwit_moves_find(const kwit_moves *moves, kwit_move_kind kind, const char *name) {
    KWIT_ASSERT(kind != KWIT_MOVE_NODE);
    int32_t index = kwit_names_find(&moves->by_old_name[kind], name, strlen(name));
    return index < 0 ? NULL : &moves->items[index];
}

const char *kwit_moves_present_name(const kwit_moves *moves, kwit_move_kind kind, const char *name) {
    const kwit_move *move = kwit_moves_find(moves, kind, name);
    return move && move->name ? move->name : name;
}

void kwit_warn_retired(kwit_loader *loader, const kwit_move *move, kwit_origin at, const char *outcome) {
    kwit_warn(loader, at, "%s has retired the %s '%.80s', so %s; remove it", move->old->at.file->path,
              KIND_WORDS[move->kind], move->old->text, outcome);
}

/* ---- Reading ---- */

typedef struct move_reader {
    kwit_loader *loader;
    kwit_moves *moves;
    const kwit_yaml *document;
    kwit_yaml *root;
} move_reader;

/* Earlier moves that led to a name which now moves again follow it. */
static void redirect_earlier_moves(kwit_moves *moves, const kwit_move *next) {
    for (int32_t i = 0; i < moves->count; i++) {
        kwit_move *move = &moves->items[i];
        if (move->kind != next->kind || !move->name || strcmp(move->name, next->old->text) != 0)
            continue;
        bool stays_defined = !next->name && next->was;
        if (!stays_defined)
            move->name = next->name;
    }
}

static bool add_move(move_reader *r, kwit_move move) {
    kwit_moves *moves = r->moves;
    if (moves->count == KWIT_MOST_NAMES)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, move.old->at, "at most %d names can move; use fewer",
                         KWIT_MOST_NAMES);
    if (!moves->items)
        moves->items = kwit_loader_take(r->loader, &r->loader->scratch, KWIT_MOST_NAMES, sizeof move);
    if (!moves->items)
        return false;
    if (move.kind != KWIT_MOVE_NODE) {
        kwit_names *index = &moves->by_old_name[move.kind];
        if (index->count == 0)
            index->seed = kwit_mix(r->loader->bytes_read);
        if (!kwit_names_set(index, &r->loader->scratch, move.old->text, moves->count))
            return kwit_out_of_memory(r->loader) != NULL;
        redirect_earlier_moves(moves, &move);
    }
    moves->items[moves->count++] = move;
    return true;
}

/* `entry` is null, a name or a map. False after reporting a fault. */
static bool read_entry(kwit_loader *loader, const kwit_yaml *entry, kwit_move *move) {
    if (entry->kind == KWIT_YAML_NULL)
        return true;
    if (entry->kind != KWIT_YAML_MAP)
        return kwit_yaml_text(loader, entry, "the new name", &move->name);
    int32_t errors = loader->errors;
    (void)kwit_check_keys(loader, entry, "a move", kwit_move_keys);
    (void)kwit_yaml_text(loader, kwit_yaml_get(entry, "name"), "'name'", &move->name);
    (void)kwit_yaml_text(loader, kwit_yaml_get(entry, "action"), "'action'", &move->action);
    (void)kwit_yaml_text(loader, kwit_yaml_get(entry, "tree"), "'tree'", &move->tree);
    move->was = kwit_yaml_get(entry, "was");
    return loader->errors == errors;
}

static bool check_defined(move_reader *r, kwit_move_kind kind, const char *name, kwit_origin at) {
    const kwit_yaml *section = kwit_yaml_get(r->root, section_of(kind));
    if (kwit_yaml_get(section, name))
        return true;
    return kwit_fail(r->loader, KWIT_BAD_FILE, at, "there is no %s '%.80s' to move to; %s", KIND_WORDS[kind],
                     name, kwit_advice_from_keys(r->loader, name, section, "give the name that it has now"));
}

static bool check_named_move(move_reader *r, const kwit_move *move, kwit_origin at) {
    const char *word = KIND_WORDS[move->kind], *old = move->old->text;
    const kwit_yaml *own = kwit_yaml_get(kwit_yaml_get(r->document, section_of(move->kind)), old);
    bool needs_definition = !move->name && move->kind != KWIT_MOVE_ACTION;
    if (own && own->kind != KWIT_YAML_NULL)
        return kwit_fail(r->loader, KWIT_BAD_FILE, move->old->at,
                         "this file still has the %s '%.80s'; remove either that or this", word, old);
    if (move->action || move->tree)
        return kwit_fail(r->loader, KWIT_BAD_FILE, at,
                         "only a node moves to an action or a tree; give the %s's new name alone", word);
    if (needs_definition && !move->was)
        return kwit_fail(
            r->loader, KWIT_BAD_FILE, move->old->at,
            "other files may still use the %s '%.80s'; give its last definition with '{was: ...}'", word,
            old);
    if (!needs_definition && move->was)
        return kwit_fail(r->loader, KWIT_BAD_FILE, move->was->at,
                         "'was' is only for a node, or a retired parameter or tree; remove it");
    return !move->name || check_defined(r, move->kind, move->name, at);
}

/* Retired parameters and trees stay defined, for the files that use them. */
static bool keep_definitions(move_reader *r, kwit_move_kind kind, const kwit_yaml *section_key,
                             int32_t first) {
    const kwit_yaml *section = kwit_yaml_get(r->root, section_of(kind));
    if (kind == KWIT_MOVE_ACTION || (section && !kwit_yaml_is_map(section)))
        return true;
    kwit_yaml *copy = kwit_yaml_copy(r->loader, section, r->moves->count - first);
    if (!copy)
        return false;
    if (!section)
        copy->at = section_key->at;
    for (int32_t i = first; i < r->moves->count; i++) {
        const kwit_move *move = &r->moves->items[i];
        if (move->was && !kwit_yaml_get(copy, move->old->text))
            kwit_yaml_put(copy, move->old, move->was);
    }
    kwit_yaml_put(r->root, section_key, copy);
    return true;
}

static bool read_named_moves(move_reader *r, kwit_move_kind kind, const kwit_yaml *section_key,
                             const kwit_yaml *entries) {
    int32_t first = r->moves->count;
    for (int32_t i = 0; i < entries->count && r->loader->errors < KWIT_MAX_REPORTS; i++) {
        kwit_move move = {.kind = kind, .old = entries->keys[i]};
        const kwit_yaml *entry = entries->items[i];
        if (read_entry(r->loader, entry, &move) && check_named_move(r, &move, entry->at) &&
            !add_move(r, move))
            return false;
    }
    return keep_definitions(r, kind, section_key, first);
}

static bool read_node_move(move_reader *r, const char *action, const kwit_yaml *old, const kwit_yaml *entry) {
    kwit_move move = {.kind = KWIT_MOVE_NODE, .old = old, .old_action = action};
    if (!read_entry(r->loader, entry, &move))
        return true;
    if (entry->kind == KWIT_YAML_NULL)
        return add_move(r, move);
    if (move.action && move.tree) {
        (void)kwit_fail(r->loader, KWIT_BAD_FILE, entry->at,
                        "this has both 'action' and 'tree'; write a list with one entry for each");
        return true;
    }
    if (!move.name)
        move.name = old->text;
    if (!move.action && !move.tree)
        move.action = kwit_moves_present_name(r->moves, KWIT_MOVE_ACTION, action);
    bool exists = move.action ? check_defined(r, KWIT_MOVE_ACTION, move.action, entry->at)
                              : check_defined(r, KWIT_MOVE_TREE, move.tree, entry->at);
    return !exists || add_move(r, move);
}

static bool read_node_moves(move_reader *r, const char *action, const kwit_yaml *nodes) {
    if (!kwit_yaml_expect(r->loader, nodes, "an action's moved nodes", KWIT_YAML_MAP))
        return true;
    for (int32_t i = 0; i < nodes->count; i++) {
        const kwit_yaml *entries = nodes->items[i];
        bool is_list = entries->kind == KWIT_YAML_LIST;
        int32_t count = is_list ? entries->count : 1;
        for (int32_t j = 0; j < count && r->loader->errors < KWIT_MAX_REPORTS; j++) {
            if (!read_node_move(r, action, nodes->keys[i], is_list ? entries->items[j] : entries))
                return false;
        }
    }
    return true;
}

static bool read_moves_of_kind(move_reader *r, kwit_move_kind kind, const kwit_yaml *moved) {
    int32_t at = 0;
    while (at < moved->count && strcmp(moved->keys[at]->text, section_of(kind)) != 0)
        at++;
    if (at == moved->count || moved->items[at]->kind == KWIT_YAML_NULL)
        return true;
    const kwit_yaml *entries = moved->items[at];
    if (!kwit_yaml_expect(r->loader, entries, "this part of 'moved'", KWIT_YAML_MAP))
        return true;
    if (kind != KWIT_MOVE_NODE)
        return read_named_moves(r, kind, moved->keys[at], entries);
    for (int32_t i = 0; i < entries->count; i++) {
        if (!read_node_moves(r, entries->keys[i]->text, entries->items[i]))
            return false;
    }
    return true;
}

bool kwit_moves_read(kwit_loader *loader, kwit_moves *moves, const kwit_yaml *document, kwit_yaml *root) {
    const kwit_yaml *moved = kwit_yaml_get(document, "moved");
    if (!moved || moved->kind == KWIT_YAML_NULL ||
        !kwit_check_keys(loader, moved, "'moved'", kwit_moves_keys))
        return true;
    move_reader r = {loader, moves, document, root};
    for (int32_t kind = 0; kind < KWIT_MOVE_KINDS; kind++) {
        if (!read_moves_of_kind(&r, (kwit_move_kind)kind, moved))
            return false;
    }
    return true;
}

/* ---- Renaming ---- */

/* Patches of an action's nodes are left out of this, since a node may have outlived its action. */
static bool only_patches_nodes(const kwit_yaml *action) {
    return action->count == 1 && kwit_yaml_get(action, "nodes");
}

static bool has_key_among(const kwit_yaml *map, int32_t count, const char *name) {
    kwit_yaml first = *map;
    first.count = count;
    return kwit_yaml_get(&first, name) != NULL;
}

static const kwit_yaml *rename_keys(kwit_loader *loader, const kwit_moves *moves, kwit_move_kind kind,
                                    const kwit_yaml *section) {
    kwit_yaml *renamed = kwit_yaml_copy(loader, section, 0);
    int32_t kept = 0;
    for (int32_t i = 0; renamed && i < section->count; i++) {
        const kwit_yaml *key = section->keys[i];
        const kwit_move *move = kwit_moves_find(moves, kind, key->text);
        if (move && !move->name && kind == KWIT_MOVE_ACTION) {
            if (!only_patches_nodes(section->items[i]))
                kwit_warn_retired(loader, move, key->at, KWIT_NO_EFFECT);
            continue;
        }
        if (move && move->name) {
            if (kwit_yaml_get(section, move->name) || has_key_among(renamed, kept, move->name)) {
                kwit_warn(loader, key->at,
                          "'%.80s' is now '%.80s', which this file also gives, so " KWIT_NO_EFFECT
                          "; join the two",
                          key->text, move->name);
                continue;
            }
            kwit_yaml *new_key = kwit_loader_take(loader, &loader->scratch, 1, sizeof *new_key);
            if (!new_key)
                return NULL;
            *new_key = (kwit_yaml){.kind = KWIT_YAML_SCALAR, .at = key->at, .text = move->name};
            key = new_key;
        }
        renamed->keys[kept] = key;
        renamed->items[kept++] = section->items[i];
    }
    if (renamed)
        renamed->count = kept;
    return renamed;
}

/* A channel whose fallback has been retired keeps the one that it inherits. */
static const kwit_yaml *drop_retired_fallback(kwit_loader *loader, const kwit_moves *moves,
                                              const kwit_yaml *channel) {
    const kwit_yaml *fallback = kwit_yaml_get(channel, "fallback");
    const kwit_move *move = fallback ? kwit_moves_find(moves, KWIT_MOVE_ACTION, fallback->text) : NULL;
    if (!move || move->name)
        return channel;
    kwit_yaml *copy = kwit_yaml_copy(loader, channel, 0);
    if (!copy)
        return channel;
    kwit_warn_retired(loader, move, fallback->at, KWIT_NO_EFFECT);
    kwit_yaml_replace(copy, "fallback", NULL);
    return copy;
}

static bool drop_retired_fallbacks(kwit_loader *loader, const kwit_moves *moves, kwit_yaml *document) {
    kwit_yaml_replace(document, "select",
                      drop_retired_fallback(loader, moves, kwit_yaml_get(document, "select")));
    const kwit_yaml *channels = kwit_yaml_get(document, "channels");
    if (!kwit_yaml_is_map(channels))
        return true;
    kwit_yaml *copy = kwit_yaml_copy(loader, channels, 0);
    if (!copy)
        return false;
    for (int32_t i = 0; i < copy->count; i++)
        copy->items[i] = drop_retired_fallback(loader, moves, copy->items[i]);
    kwit_yaml_replace(document, "channels", copy);
    return true;
}

const kwit_yaml *kwit_moves_rename(kwit_loader *loader, const kwit_moves *moves, const kwit_yaml *document) {
    kwit_yaml *copy = kwit_yaml_copy(loader, document, 0);
    if (!copy)
        return NULL;
    kwit_yaml_replace(copy, "moved", NULL);
    if (moves->count == 0)
        return copy;
    for (int32_t kind = 0; kind < KWIT_MOVE_NODE; kind++) {
        const kwit_yaml *section = kwit_yaml_get(copy, section_of((kwit_move_kind)kind));
        /* A section that is no map, or is too large, is refused later. */
        if (!kwit_yaml_is_map(section) || section->count > KWIT_MOST_NAMES)
            continue;
        const kwit_yaml *renamed = rename_keys(loader, moves, (kwit_move_kind)kind, section);
        if (!renamed)
            return NULL;
        kwit_yaml_replace(copy, section_of((kwit_move_kind)kind), renamed);
    }
    return drop_retired_fallbacks(loader, moves, copy) ? copy : NULL;
}
