#include "utility/load/patch.h"

#include "utility/load/advice.h"
#include "utility/load/merge.h"
#include "utility/tree.h"

#include <string.h>

enum {
    MOST_WORK = 1 << 20, /* YAML nodes visited or copied by all the patches of a load */
    /* Each level of nodes is a map and a list, and the action and its `do` come above them. */
    MOST_YAML_DEPTH = 2 * KWIT_MOST_DEPTH + 2,
    KEYS_IN_A_VISIT = 16, /* comparing this many keys takes about as long as visiting a node */
};

typedef struct patcher {
    kwit_loader *loader;
    const kwit_moves *moves;
    kwit_yaml *actions, *trees; /* copies, which the patches change */
    size_t *work;
    /* The patch at hand. */
    const kwit_yaml *patch;
    kwit_origin at;
    const char *name;
    const kwit_yaml *was;              /* what it is applied to in place of the node; NULL for the node */
    int32_t found;                     /* nodes that it has changed */
    const char *seen[KWIT_MOST_NAMES]; /* the names passed over, to suggest one */
    size_t seen_count;
} patcher;

static const kwit_yaml NAME_KEY = {.kind = KWIT_YAML_SCALAR, .text = "name"};
static const kwit_yaml VALUE_KEY = {.kind = KWIT_YAML_SCALAR, .text = "value"};

static bool is_over_limit(const patcher *p) {
    return *p->work > MOST_WORK;
}

static bool says_kind(const char *key) {
    return kwit_word_index(key, kwit_node_names) >= 0;
}

/* A tree that is used goes by its own name, unless it is given another. */
static const kwit_yaml *name_of(const kwit_yaml *node) {
    const kwit_yaml *name = kwit_yaml_get(node, "name");
    if (!name)
        name = kwit_yaml_get(node, "use");
    return name && name->kind == KWIT_YAML_SCALAR ? name : NULL;
}

/* ---- Changing one node ---- */

static void set_key(patcher *p, kwit_yaml *node, const kwit_yaml *key, const kwit_yaml *value) {
    /* A node is of one kind, so a new kind takes the place of the old. */
    for (int32_t i = node->count - 1; says_kind(key->text) && i >= 0; i--) {
        if (says_kind(node->keys[i]->text))
            kwit_yaml_put(node, node->keys[i], NULL);
    }
    if (strcmp(key->text, "curve") == 0)
        value = kwit_merge_curve(p->loader, kwit_yaml_get(node, "curve"), value);
    /* "{weight:0}" is a key with no value. It is left in, so that the reader refuses it with advice. */
    bool deletes = !value || (value->kind == KWIT_YAML_NULL && !strchr(key->text, ':'));
    kwit_yaml_put(node, key, deletes ? NULL : value);
}

static bool is_same_place(kwit_origin a, kwit_origin b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

/* The patched copy of a node, or NULL if the patch deletes it. */
static const kwit_yaml *patch_node(patcher *p, const kwit_yaml *node) {
    const kwit_yaml *patch = p->patch, *name = name_of(node);
    p->found++;
    if (patch->kind == KWIT_YAML_NULL)
        return NULL;
    /* A copy keeps its original's place, which tells whether an earlier patch has gone back to `was`. */
    bool goes_back = kwit_yaml_is_map(p->was) && !is_same_place(node->at, p->was->at);
    const kwit_yaml *start = goes_back ? p->was : node;
    *p->work += (size_t)patch->count * (size_t)(start->count + patch->count);
    kwit_yaml *result = is_over_limit(p) ? NULL : kwit_yaml_copy(p->loader, start, patch->count + 2);
    kwit_patch *applied =
        result ? kwit_loader_take(p->loader, &p->loader->scratch, 1, sizeof *applied) : NULL;
    if (!applied)
        return node;
    *applied = (kwit_patch){start->patches, p->at, patch};
    result->patches = applied;
    if (patch->kind != KWIT_YAML_MAP) {
        result->count = 0;
        kwit_yaml_put(result, &NAME_KEY, name);
        kwit_yaml_put(result, &VALUE_KEY, patch);
        return result;
    }
    if (goes_back)
        kwit_yaml_put(result, &NAME_KEY, name);
    for (int32_t i = 0; i < patch->count; i++)
        set_key(p, result, patch->keys[i], patch->items[i]);
    return result;
}

/* ---- Finding it ---- */

/* What lies under an item of a map or a list. Under `use` that is the tree, or NULL if there is no such tree.
 */
static const kwit_yaml *content_of(patcher *p, const kwit_yaml *node, int32_t index) {
    const kwit_yaml *item = node->items[index];
    bool names_a_tree = node->kind == KWIT_YAML_MAP && strcmp(node->keys[index]->text, "use") == 0 &&
                        item->kind == KWIT_YAML_SCALAR;
    if (!names_a_tree)
        return item;
    *p->work += (size_t)p->trees->count * kwit_yaml_size(item) / KEYS_IN_A_VISIT;
    return kwit_yaml_get(p->trees, kwit_moves_present_name(p->moves, KWIT_MOVE_TREE, item->text));
}

/* The node itself if nothing in it changes, and NULL if it is deleted. A named tree that changes is copied
 * in, so that its other uses stay as they are. */
static const kwit_yaml *walk(patcher *p, const kwit_yaml *node, int32_t depth) {
    *p->work += 1 + (size_t)node->count;
    if (is_over_limit(p) || depth > MOST_YAML_DEPTH)
        return node;
    const kwit_yaml *name = name_of(node);
    if (name) {
        *p->work += kwit_yaml_size(name) - 1; /* a long name takes long to compare */
        if (strcmp(name->text, p->name) == 0)
            return patch_node(p, node);
        if (p->seen_count < KWIT_COUNT(p->seen))
            p->seen[p->seen_count++] = name->text;
    }
    kwit_yaml *copy = NULL;
    int32_t kept = 0;
    for (int32_t i = 0; i < node->count; i++) {
        const kwit_yaml *before = content_of(p, node, i);
        const kwit_yaml *after = before ? walk(p, before, depth + 1) : NULL;
        bool changed = after != before;
        if (changed && !copy && !(copy = kwit_yaml_copy(p->loader, node, 1)))
            return node;
        if (changed && !after)
            continue;
        if (copy) {
            copy->keys[kept] = node->kind == KWIT_YAML_MAP ? node->keys[i] : NULL;
            copy->items[kept] = changed ? after : node->items[i];
        }
        kept++;
    }
    if (!copy)
        return node;
    copy->count = kept;
    if (name)
        kwit_yaml_put(copy, &NAME_KEY, name);
    return copy;
}

/* Patches the nodes called `name` in one of the actions or the trees, if it is there. */
static void patch_in(patcher *p, kwit_yaml *owners, const char *owner, const char *name,
                     const kwit_yaml *was) {
    *p->work += (size_t)owners->count / KEYS_IN_A_VISIT;
    const kwit_yaml *before = kwit_yaml_get(owners, owner);
    p->name = name;
    p->was = was;
    const kwit_yaml *after = before ? walk(p, before, 0) : NULL;
    if (after && after != before)
        kwit_yaml_replace(owners, owner, after);
}

/* ---- Following moves ---- */

static const char *present_action(const patcher *p, const char *name) {
    return kwit_moves_present_name(p->moves, KWIT_MOVE_ACTION, name);
}

static bool is_move_of(const patcher *p, const kwit_move *move, const char *action, const char *node) {
    return move->kind == KWIT_MOVE_NODE && strcmp(move->old->text, node) == 0 &&
           strcmp(present_action(p, move->old_action), action) == 0;
}

/* Patches every place that a node has moved to. `action` and `node` give its old place, which is patched as
 * well if a node of that name is still there. Returns one of the moves, or NULL if the node has not moved. */
static const kwit_move *patch_everywhere(patcher *p, const char *action, const char *node) {
    const kwit_move *any = NULL;
    bool did_old_place = false;
    *p->work += (size_t)p->moves->count / KEYS_IN_A_VISIT;
    for (int32_t i = 0; i < p->moves->count; i++) {
        const kwit_move *move = &p->moves->items[i];
        if (!is_move_of(p, move, action, node))
            continue;
        any = move;
        if (move->action) {
            const char *new_action = present_action(p, move->action);
            did_old_place |= strcmp(new_action, action) == 0 && strcmp(move->name, node) == 0;
            patch_in(p, p->actions, new_action, move->name, move->was);
        } else if (move->tree) {
            patch_in(p, p->trees, kwit_moves_present_name(p->moves, KWIT_MOVE_TREE, move->tree), move->name,
                     move->was);
        }
    }
    if (!did_old_place)
        patch_in(p, p->actions, action, node, NULL);
    return any;
}

static void report_not_found(patcher *p, const char *action, const kwit_yaml *name, const kwit_move *move) {
    const kwit_move *action_move = kwit_moves_find(p->moves, KWIT_MOVE_ACTION, action);
    if (move && move->name)
        kwit_warn(p->loader, name->at,
                  "the node '%.80s' has moved to '%.80s' in '%.80s', and a later file has taken it out, "
                  "so " KWIT_NO_EFFECT "; remove it",
                  name->text, move->name, move->action ? move->action : move->tree);
    else if (move || action_move)
        kwit_warn_retired(p->loader, move ? move : action_move, name->at, KWIT_NO_EFFECT);
    else
        kwit_fail(p->loader, KWIT_BAD_FILE, name->at, "this action has no node named '%.80s'; %s", name->text,
                  kwit_advice(p->loader, name->text, p->seen, p->seen_count, sizeof *p->seen,
                              "give the node that 'name' where it is written"));
}

static void apply_patch(patcher *p, const char *action, const kwit_yaml *name, const kwit_yaml *patch) {
    p->patch = patch;
    p->at = name->at;
    p->found = 0;
    p->seen_count = 0;
    const kwit_move *move = patch_everywhere(p, action, name->text);
    /* A node that uses a tree goes by the tree's name, and so is renamed with it. */
    const kwit_move *tree_move = kwit_moves_find(p->moves, KWIT_MOVE_TREE, name->text);
    if (!move && p->found == 0 && tree_move) {
        move = tree_move->name ? patch_everywhere(p, action, tree_move->name) : tree_move;
    }
    if (is_over_limit(p))
        kwit_fail(p->loader, KWIT_OVER_LIMIT, name->at,
                  "the patches visit over %d nodes; use fewer, or replace the score", MOST_WORK);
    else if (p->found == 0)
        report_not_found(p, action, name, move);
}

static bool remove_patches(patcher *p) {
    for (int32_t i = 0; i < p->actions->count; i++) {
        if (!kwit_yaml_get(p->actions->items[i], "nodes"))
            continue;
        kwit_yaml *action = kwit_yaml_copy(p->loader, p->actions->items[i], 0);
        if (!action)
            return false;
        kwit_yaml_replace(action, "nodes", NULL);
        p->actions->items[i] = action;
    }
    return true;
}

bool kwit_apply_patches(kwit_loader *loader, const kwit_moves *moves, const kwit_yaml *document,
                        kwit_yaml *root, size_t *work) {
    const kwit_yaml *given = kwit_yaml_get(document, "actions");
    const kwit_yaml *actions = kwit_yaml_get(root, "actions"), *trees = kwit_yaml_get(root, "trees");
    if (!kwit_yaml_is_map(given) || !kwit_yaml_is_map(actions))
        return true;
    bool has_trees = kwit_yaml_is_map(trees);
    patcher p = {.loader = loader,
                 .moves = moves,
                 .actions = kwit_yaml_copy(loader, actions, 0),
                 .trees = kwit_yaml_copy(loader, has_trees ? trees : NULL, 0),
                 .work = work};
    if (!p.actions || !p.trees || !remove_patches(&p))
        return false;
    for (int32_t i = 0; i < given->count; i++) {
        const kwit_yaml *patches = kwit_yaml_get(given->items[i], "nodes");
        if (!patches || patches->kind == KWIT_YAML_NULL ||
            !kwit_yaml_expect(loader, patches, "'nodes'", KWIT_YAML_MAP))
            continue;
        for (int32_t j = 0; j < patches->count && !is_over_limit(&p); j++)
            apply_patch(&p, present_action(&p, given->keys[i]->text), patches->keys[j], patches->items[j]);
    }
    kwit_yaml_replace(root, "actions", p.actions);
    if (has_trees)
        kwit_yaml_replace(root, "trees", p.trees);
    return true;
}
