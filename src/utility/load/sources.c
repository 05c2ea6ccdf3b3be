/* Keeps which files define and patch each parameter, action and node, for dumps and explanations. */
#include "utility/load/reader.h"

/* Where a name was last defined, and what later files have said of it. */
typedef struct history {
    kwit_origin defined;
    const kwit_patch *patches;
} history;

static kwit_mention patch_source(kwit_reader *r, const kwit_patch *patch) {
    bool has_keys = kwit_yaml_is_map(patch->given);
    int32_t count = has_keys ? patch->given->count : 1;
    const char **keys = kwit_read_take(r, (size_t)count, sizeof *keys);
    for (int32_t i = 0; keys && i < count; i++)
        keys[i] = has_keys ? kwit_read_copy(r, patch->given->keys[i]->text) : "value";
    return (kwit_mention){kwit_read_source(r, patch->at), keys, keys ? count : 0};
}

kwit_mentions kwit_keep_sources(kwit_reader *r, kwit_origin defined, const kwit_patch *patches) {
    int32_t count = 1;
    for (const kwit_patch *patch = patches; patch; patch = patch->earlier)
        count++;
    kwit_mention *list = patches ? kwit_read_take(r, (size_t)count, sizeof *list) : NULL;
    if (!list)
        return (kwit_mentions){0};
    list[0] = (kwit_mention){.place = kwit_read_source(r, defined)};
    kwit_mention *source = list + count;
    for (const kwit_patch *patch = patches; patch; patch = patch->earlier)
        *--source = patch_source(r, patch);
    return (kwit_mentions){list, count};
}

size_t kwit_count_patch_values(const kwit_patch *patches) {
    size_t values = 0;
    for (const kwit_patch *patch = patches; patch; patch = patch->earlier) {
        values++;
        for (int32_t i = 0; kwit_yaml_is_map(patch->given) && i < patch->given->count; i++)
            values += kwit_yaml_size(patch->given->keys[i]);
    }
    return values;
}

/* No value deletes the name, and its history with it. */
static bool add_mention(kwit_reader *r, const kwit_yaml *key, const kwit_yaml *value, history *past) {
    if (value->kind == KWIT_YAML_NULL) {
        *past = (history){0};
    } else if (!past->defined.file) {
        past->defined = key->at;
    } else {
        kwit_patch *patch = kwit_loader_take(r->loader, &r->loader->scratch, 1, sizeof *patch);
        if (!patch)
            return false;
        *patch = (kwit_patch){past->patches, key->at, value};
        past->patches = patch;
    }
    return true;
}

/* By the index of each name in a section. NULL when memory runs out. */
static const history *trace_section(kwit_reader *r, const char *key, const kwit_section_index *index) {
    history *pasts = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)index->count, sizeof *pasts);
    for (int32_t layer = 0; pasts && layer < r->stack.count; layer++) {
        const kwit_yaml *section = kwit_yaml_get(r->stack.documents[layer], key);
        if (section && !kwit_yaml_is_map(section))
            memset(pasts, 0, (size_t)index->count * sizeof *pasts);
        for (int32_t i = 0; kwit_yaml_is_map(section) && i < section->count; i++) {
            int32_t found = kwit_read_find(index, section->keys[i]->text);
            if (found >= 0 && !add_mention(r, section->keys[i], section->items[i], &pasts[found]))
                return NULL;
        }
    }
    return pasts;
}

bool kwit_read_sources(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    const history *params = trace_section(r, "params", &r->params);
    const history *actions = trace_section(r, "actions", &r->actions);
    if (!params || !actions)
        return false;
    for (int32_t i = 0; i < b->param_count; i++)
        b->params[i].sources = kwit_keep_sources(r, params[i].defined, params[i].patches);
    for (int32_t i = 0; i < b->action_count; i++)
        b->actions[i].sources = kwit_keep_sources(r, actions[i].defined, actions[i].patches);
    return !kwit_read_failed(r);
}
