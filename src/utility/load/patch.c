/* An action's `nodes`: changes to inherited nodes, found by name. */
#include "utility/load/layers.h"

#include <string.h>

enum {
    MOST_WORK = 1 << 20 /* YAML nodes visited or copied by all the patches of a load */
};

typedef struct patcher {
    kwit_loader *loader;
    const kwit_yaml *trees;
    const kwit_yaml *name, *patch;
    int32_t found;
    const char *seen[KWIT_MOST_NAMES]; /* the names passed over, to suggest one */
    size_t seen_count;
    size_t *work;
} patcher;

static const kwit_yaml name_key = {.kind = KWIT_YAML_SCALAR, .text = "name"};

static bool says_kind(const char *key) {
    return kwit_word_index(key, kwit_node_names) >= 0;
}

/* A tree that is used goes by its own name, unless it is given another. */
static const kwit_yaml *name_of(const kwit_yaml *node) {
    const kwit_yaml *name = kwit_yaml_get(node, "name");
    name = name ? name : kwit_yaml_get(node, "use");
    return name && name->kind == KWIT_YAML_SCALAR ? name : NULL;
}

/* NULL deletes the node. */
static const kwit_yaml *apply(patcher *p, const kwit_yaml *node) {
    static const kwit_yaml value_key = {.kind = KWIT_YAML_SCALAR, .text = "value"};
    const kwit_yaml *patch = p->patch;
    p->found++;
    if (patch->kind == KWIT_YAML_NULL)
        return NULL;
    *p->work += (size_t)patch->count * (size_t)(node->count + patch->count);
    kwit_yaml *result = *p->work > MOST_WORK ? NULL : kwit_yaml_copy(p->loader, node, patch->count + 2);
    if (!result)
        return node;
    if (patch->kind != KWIT_YAML_MAP) {
        result->count = 0;
        kwit_yaml_put(result, &name_key, p->name);
        kwit_yaml_put(result, &value_key, patch);
        return result;
    }
    for (int32_t i = 0; i < patch->count; i++) {
        const kwit_yaml *key = patch->keys[i], *value = patch->items[i];
        for (int32_t j = result->count - 1; says_kind(key->text) && j >= 0; j--) {
            if (says_kind(result->keys[j]->text))
                kwit_yaml_put(result, result->keys[j], NULL);
        }
        if (strcmp(key->text, "curve") == 0)
            value = kwit_merge_curve(p->loader, kwit_yaml_get(node, "curve"), value);
        bool deletes = !value || (value->kind == KWIT_YAML_NULL && !strchr(key->text, ':'));
        kwit_yaml_put(result, key, deletes ? NULL : value);
    }
    return result;
}

/* The node itself if nothing in it changes. A named tree that changes is copied in, for this action alone. */
static const kwit_yaml *walk(patcher *p, const kwit_yaml *node, int32_t depth) {
    *p->work += 1 + (size_t)node->count;
    if (*p->work > MOST_WORK || depth > 2 * KWIT_MOST_DEPTH + 2)
        return node;
    const kwit_yaml *name = name_of(node);
    *p->work += name ? kwit_yaml_size(name) - 1 : 0; /* a long name takes long to compare */
    if (name && strcmp(name->text, p->name->text) == 0)
        return apply(p, node);
    if (name && p->seen_count < KWIT_COUNT(p->seen))
        p->seen[p->seen_count++] = name->text;

    kwit_yaml *copy = NULL;
    int32_t kept = 0;
    for (int32_t i = 0; i < node->count; i++) {
        const kwit_yaml *key = node->kind == KWIT_YAML_MAP ? node->keys[i] : NULL, *item = node->items[i];
        const kwit_yaml *inner = item;
        if (key && strcmp(key->text, "use") == 0 && item->kind == KWIT_YAML_SCALAR) {
            *p->work += p->trees ? (size_t)p->trees->count * kwit_yaml_size(item) / 16 : 0;
            inner = kwit_yaml_get(p->trees, item->text);
        }
        const kwit_yaml *changed = inner ? walk(p, inner, depth + 1) : NULL;
        if (changed != inner && !copy && !(copy = kwit_yaml_copy(p->loader, node, 1)))
            return node;
        if (copy) {
            copy->keys[kept] = key;
            copy->items[kept] = changed != inner ? changed : item;
        }
        kept += changed || !inner;
    }
    if (!copy)
        return node;
    copy->count = kept;
    if (name)
        kwit_yaml_put(copy, &name_key, name);
    return copy;
}

const kwit_yaml *kwit_patch_action(kwit_loader *loader, const kwit_yaml *action, const kwit_yaml *trees,
                                   size_t *work) {
    static const kwit_yaml nodes_key = {.kind = KWIT_YAML_SCALAR, .text = "nodes"};
    const kwit_yaml *patches = kwit_yaml_get(action, "nodes");
    kwit_yaml *bare = patches ? kwit_yaml_copy(loader, action, 1) : NULL;
    if (!bare)
        return action;
    kwit_yaml_put(bare, &nodes_key, NULL);
    action = bare;
    if (patches->kind == KWIT_YAML_NULL || !kwit_yaml_expect(loader, patches, "'nodes'", KWIT_YAML_MAP))
        return action;
    for (int32_t i = 0; i < patches->count && *work <= MOST_WORK; i++) {
        patcher p = {.loader = loader,
                     .trees = trees,
                     .name = patches->keys[i],
                     .patch = patches->items[i],
                     .work = work};
        const kwit_yaml *patched = walk(&p, action, 0);
        action = patched ? patched : action;
        if (*work > MOST_WORK)
            kwit_fail(loader, KWIT_OVER_LIMIT, p.name->at,
                      "the patches visit over %d nodes; use fewer, or replace the score", MOST_WORK);
        else if (p.found == 0)
            kwit_fail(loader, KWIT_BAD_FILE, p.name->at, "this action has no node named '%.80s'; %s",
                      p.name->text,
                      kwit_advice(loader, p.name->text, p.seen, p.seen_count, sizeof *p.seen,
                                  "give the node that 'name' where it is written"));
    }
    return action;
}
