#include "race/director_layers.h"

#include "utility/load/advice.h"
#include "utility/load/merge.h"

#include <string.h>

enum {
    MOST_FILES = 16,
    MOST_PARAMS = 64, /* and so the most keys of any map that is worth merging */
};

static bool can_merge(const kwit_yaml *base, const kwit_yaml *over) {
    return kwit_yaml_is_map(base) && kwit_yaml_is_map(over) && base->count <= MOST_PARAMS &&
           over->count <= MOST_PARAMS;
}

/* Maps merge key by key, and a null stays, since the reader takes it for an absent key. */
static const kwit_yaml *merge(kwit_loader *loader, const kwit_yaml *base, const kwit_yaml *over) {
    if (!can_merge(base, over)) {
        return over;
    }
    kwit_yaml *merged = kwit_yaml_copy(loader, base, over->count);
    for (int32_t i = 0; merged && i < over->count; i++) {
        const kwit_yaml *key = over->keys[i];
        const kwit_yaml *old = kwit_yaml_get(base, key->text);
        bool is_curve = strcmp(key->text, "curve") == 0;
        const kwit_yaml *value =
            is_curve ? kwit_merge_curve(loader, old, over->items[i]) : merge(loader, old, over->items[i]);
        if (!value) {
            return NULL;
        }
        kwit_yaml_put(merged, key, value);
    }
    return merged;
}

static bool note_file(kwit_reader *r, const kwit_file *file, kwit_origin from) {
    kwit_behaviour *store = r->behaviour;
    for (int32_t i = 0; i < store->file_count; i++) {
        if (strcmp(store->files[i].path, file->path) == 0) {
            return kwit_fail(r->loader, KWIT_BAD_FILE, from,
                             "'%s' extends itself, in a circle; remove one 'extends'", file->path);
        }
    }
    if (store->file_count == MOST_FILES) {
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, from, "a director has at most %d files; join some",
                         MOST_FILES);
    }
    store->files[store->file_count++] = (kwit_file){
        .path = kwit_read_copy(r, file->path), .text = kwit_read_copy(r, file->text), .length = file->length};
    store->path = store->files[0].path;
    return true;
}

static const kwit_yaml *stack_files(kwit_reader *r, const kwit_file *file, kwit_origin from) {
    const kwit_yaml *root = file && note_file(r, file, from) ? kwit_yaml_document(r->loader, file) : NULL;
    const kwit_yaml *extends = kwit_read_key(root, "extends");
    const char *path = NULL;
    if (!root || !extends) {
        return root;
    }
    if (!kwit_yaml_text(r->loader, extends, "'extends'", &path)) {
        return NULL;
    }
    const kwit_yaml *base = stack_files(r, kwit_loader_read(r->loader, path, extends->at), extends->at);
    return base ? merge(r->loader, base, root) : NULL;
}

static bool keep_params(kwit_reader *r, const kwit_yaml *params) {
    kwit_behaviour *store = r->behaviour;
    if (!params || !kwit_yaml_expect(r->loader, params, "'params'", KWIT_YAML_MAP)) {
        return !params;
    }
    if (params->count > MOST_PARAMS) {
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, params->at,
                         "a director has at most %d parameters; use fewer", MOST_PARAMS);
    }
    store->params = kwit_read_take(r, (size_t)params->count, sizeof *store->params);
    for (int32_t i = 0; store->params && i < params->count; i++) {
        kwit_param *param = &store->params[store->param_count++];
        param->name = kwit_read_copy(r, params->keys[i]->text);
        (void)kwit_yaml_float(r->loader, params->items[i], "a parameter", -KWIT_LARGEST, KWIT_LARGEST,
                              &param->value);
    }
    return r->loader->status == KWIT_OK;
}

/* Returns the node itself if it names no parameter. `used` has a bit for each one that has been named. */
static const kwit_yaml *substitute(kwit_loader *loader, const kwit_yaml *node, const kwit_yaml *params,
                                   uint64_t *used) {
    if (kwit_names_a_param(node)) {
        for (int32_t i = 0; params && i < params->count; i++) {
            if (strcmp(params->keys[i]->text, node->text + 1) == 0) {
                *used |= (uint64_t)1 << i;
                return params->items[i];
            }
        }
        kwit_fail(loader, KWIT_BAD_FILE, node->at, "unknown parameter '%.80s'; %s", node->text + 1,
                  kwit_advice_from_keys(loader, node->text + 1, params, "declare it under 'params'"));
    }
    kwit_yaml *copy = NULL;
    for (int32_t i = 0; i < node->count && loader->errors < KWIT_MAX_REPORTS; i++) {
        const kwit_yaml *item = substitute(loader, node->items[i], params, used);
        if (item != node->items[i] && (copy || (copy = kwit_yaml_copy(loader, node, 0)))) {
            copy->items[i] = item;
        }
    }
    return copy ? copy : node;
}

const kwit_yaml *kwit_director_resolve(kwit_reader *r, const kwit_file *file) {
    r->behaviour->files = kwit_read_take(r, MOST_FILES, sizeof *r->behaviour->files);
    const kwit_yaml *root = r->behaviour->files ? stack_files(r, file, KWIT_NOWHERE) : NULL;
    const kwit_yaml *params = kwit_read_key(root, "params");
    if (!root || !keep_params(r, params)) {
        return NULL;
    }
    uint64_t used = 0;
    root = substitute(r->loader, root, params, &used);
    for (int32_t i = 0; params && i < params->count; i++) {
        const kwit_yaml *name = params->keys[i];
        if (!(used >> i & 1) && name->at.file == file) {
            kwit_warn(r->loader, name->at,
                      "the parameter '%.80s' is never used; use it as $%.80s, or remove it", name->text,
                      name->text);
        }
    }
    return r->loader->status == KWIT_OK ? root : NULL;
}
