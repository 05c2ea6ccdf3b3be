/* The small readers that the parts of the behaviour loader share. */
#include "utility/load/reader.h"

#include "base/random.h"

void *kwit_read_take(kwit_reader *r, size_t count, size_t size) {
    return kwit_loader_take(r->loader, &r->behaviour->arena, count, size);
}

const char *kwit_read_copy(kwit_reader *r, const char *text) {
    /* A named tree copies its texts each time that it is used, so this is where a small file could swell. */
    const size_t most_bytes = (size_t)96 << 20;
    if (!*text)
        return "";
    if (r->behaviour->arena.bytes > most_bytes) {
        if (r->loader->status != KWIT_OVER_LIMIT)
            kwit_fail(r->loader, KWIT_OVER_LIMIT, r->stack.root->at,
                      "the behaviour takes over %zu MB; shorten its names", most_bytes >> 20);
        return "";
    }
    size_t size = strlen(text) + 1;
    char *copy = kwit_read_take(r, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

kwit_file_place kwit_read_source(const kwit_reader *r, kwit_origin at) {
    for (int32_t i = 0; i < r->stack.count; i++) {
        if (r->stack.files[i] == at.file)
            return (kwit_file_place){r->behaviour->files[i].path, at.line, at.column};
    }
    return (kwit_file_place){0};
}

kwit_origin kwit_read_origin(const kwit_reader *r, kwit_file_place source) {
    for (int32_t i = 0; i < r->stack.count; i++) {
        if (r->behaviour->files[i].path == source.file)
            return (kwit_origin){r->stack.files[i], source.line, source.column};
    }
    return KWIT_NOWHERE;
}

const kwit_yaml *kwit_read_key(const kwit_yaml *map, const char *key) {
    const kwit_yaml *value = kwit_yaml_get(map, key);
    return value && value->kind != KWIT_YAML_NULL ? value : NULL;
}

/* A name that has moved finds what its new name finds. */
static bool index_old_names(kwit_reader *r, const char *section, kwit_section_index *index) {
    const kwit_moves *moves = &r->stack.moves;
    for (const kwit_move *move = moves->items; move && move < moves->items + moves->count; move++) {
        if (!move->name || strcmp(kwit_moves_keys[move->kind].name, section) != 0)
            continue;
        int32_t found = kwit_read_find(index, move->name);
        bool taken = kwit_read_find(index, move->old->text) >= 0;
        if (found >= 0 && !taken &&
            !kwit_names_set(&index->names, &r->loader->scratch, move->old->text, found))
            return kwit_out_of_memory(r->loader) != NULL;
    }
    return true;
}

bool kwit_read_section(kwit_reader *r, const char *key, int32_t most, kwit_section_index *index) {
    const kwit_yaml *map = kwit_read_key(r->stack.root, key);
    char what[32];
    (void)kwit_format(what, sizeof what, "'%s'", key);
    *index = (kwit_section_index){.names.seed = kwit_mix(r->loader->bytes_read)};
    if (!map)
        return true;
    if (!kwit_yaml_expect(r->loader, map, what, KWIT_YAML_MAP))
        return false;
    if (map->count > most)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, map->at, "%s holds at most %d names; use fewer", what,
                         most);
    index->map = map;
    index->count = map->count;
    index->used = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)map->count, sizeof *index->used);
    for (int32_t i = 0; i < map->count; i++) {
        if (!kwit_names_set(&index->names, &r->loader->scratch, map->keys[i]->text, i))
            return kwit_out_of_memory(r->loader) != NULL;
    }
    return index->used != NULL && index_old_names(r, key, index);
}

int32_t kwit_read_find(const kwit_section_index *index, const char *name) {
    return kwit_names_find(&index->names, name, strlen(name));
}

int32_t kwit_read_find_scalar(const kwit_section_index *index, const kwit_yaml *name) {
    return name && name->kind == KWIT_YAML_SCALAR ? kwit_read_find(index, name->text) : -1;
}

bool kwit_read_index(kwit_reader *r, kwit_table table, kwit_arena *arena, kwit_names *index) {
    index->seed = kwit_mix(r->loader->bytes_read);
    for (int32_t i = table.count - 1; i >= 0; i--) {
        if (!kwit_names_set(index, arena, *(const char *const *)kwit_table_row(table, i), i))
            return kwit_out_of_memory(r->loader) != NULL;
    }
    return true;
}

int32_t kwit_read_name(kwit_reader *r, const kwit_yaml *name, const char *what, kwit_table table,
                       const char *advice) {
    const char *text = NULL;
    if (!name || !kwit_yaml_text(r->loader, name, what, &text))
        return -1;
    int32_t index = kwit_table_find(table, text);
    if (index < 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at, "unknown %s '%.80s'; %s", what, text,
                  kwit_advice(r->loader, text, table.rows, (size_t)table.count, table.stride, advice));
    return index;
}

const kwit_yaml *kwit_read_deleted(const kwit_reader *r, const char *section, const char *name,
                                   kwit_origin at) {
    if (!kwit_is_shipped(at.file) || kwit_yaml_get(kwit_yaml_get(r->stack.root, section), name))
        return NULL;
    return kwit_yaml_get(kwit_yaml_get(r->stack.shipped, section), name);
}

bool kwit_read_retired_action(kwit_reader *r, const kwit_yaml *name, const char *outcome) {
    const kwit_move *move = kwit_moves_find(&r->stack.moves, KWIT_MOVE_ACTION, name->text);
    if (!move || move->name || kwit_read_find(&r->actions, name->text) >= 0)
        return false;
    kwit_warn_retired(r->loader, move, name->at, outcome);
    return true;
}

int32_t kwit_read_action_name(kwit_reader *r, const kwit_yaml *name) {
    int32_t index = kwit_read_find_scalar(&r->actions, name);
    if (index >= 0)
        return index;
    return kwit_read_name(r, name, "action", kwit_behaviour_table(r->behaviour, KWIT_PART_ACTION),
                          "name one under 'actions'");
}

static bool read_constant(kwit_reader *r, const kwit_yaml *node, const char *what, double low, double high,
                          kwit_number *number) {
    double value = 0;
    if (!kwit_yaml_number(r->loader, node, what, low, high, &value))
        return false;
    *number = kwit_constant(value);
    return true;
}

bool kwit_read_number(kwit_reader *r, const kwit_yaml *node, const char *what, double low, double high,
                      kwit_number *number) {
    if (!node)
        return true;
    if (!kwit_names_a_param(node))
        return read_constant(r, node, what, low, high, number);
    const char *name = node->text + 1;
    int32_t param = kwit_read_find(&r->params, name);
    if (param < 0) {
        const kwit_yaml *deleted = kwit_read_deleted(r, "params", name, node->at);
        if (deleted) {
            *number = kwit_constant(kwit_read_param_value(r, deleted));
            return true;
        }
        return kwit_fail(r->loader, KWIT_BAD_FILE, node->at, "unknown parameter '%.80s'; %s", name,
                         kwit_advice_from_keys(r->loader, name, r->params.map, "declare it under 'params'"));
    }
    r->params.used[param] = true;
    float value = r->behaviour->params[param].value;
    bool is_too_low = value < (float)low;
    if (is_too_low || value > (float)high)
        return kwit_fail(r->loader, KWIT_BAD_FILE, r->params.map->items[param]->at,
                         "$%.80s is %g, but it is used as %s on line %d of %s; make it at %s %g", name,
                         (double)value, what, node->at.line, node->at.file->path,
                         is_too_low ? "least" : "most", is_too_low ? low : high);
    *number = (kwit_number){value, KWIT_ROW_PARAMS + param};
    return true;
}

float kwit_read_param_value(kwit_reader *r, const kwit_yaml *node) {
    if (strcmp(node->text, "false") == 0)
        return 0;
    float value = 1;
    if (strcmp(node->text, "true") != 0)
        (void)kwit_yaml_float(r->loader, node, "a parameter", -KWIT_LARGEST, KWIT_LARGEST, &value);
    return value;
}

bool kwit_read_pair(kwit_reader *r, const kwit_yaml *node, const char *what, kwit_number pair[2]) {
    if (!node)
        return true;
    double unused[2];
    if (node->kind != KWIT_YAML_LIST || node->count != 2)
        return kwit_yaml_numbers(r->loader, node, what, 2, 2, unused);
    bool first = kwit_read_number(r, node->items[0], what, -KWIT_LARGEST, KWIT_LARGEST, &pair[0]);
    return kwit_read_number(r, node->items[1], what, -KWIT_LARGEST, KWIT_LARGEST, &pair[1]) && first;
}

bool kwit_read_range(kwit_reader *r, const kwit_yaml *node, kwit_number range[2]) {
    if (!node || !kwit_read_pair(r, node, "'range'", range))
        return false;
    /* A parameter may bring the ends together, and the range is then a step. */
    if ((float)range[0].value != (float)range[1].value || range[0].row != range[1].row)
        return true;
    return kwit_fail(
        r->loader, KWIT_BAD_FILE, node->at,
        "the ends of this range are equal; move them apart, or use 'curve: {step: x}' for a threshold");
}

const char *kwit_read_text(kwit_reader *r, const kwit_yaml *map, const char *key) {
    const char *text = "";
    (void)kwit_yaml_text(r->loader, kwit_read_key(map, key), key, &text);
    return kwit_read_copy(r, text);
}

bool kwit_read_word(kwit_reader *r, const kwit_yaml *node, const char *what, kwit_kind kind,
                    const char *const *choices, float *value) {
    if (!node)
        return true;
    if (kind == KWIT_KIND_FLAG) {
        bool flag = false;
        if (!kwit_yaml_flag(r->loader, node, what, &flag))
            return false;
        *value = (float)flag;
    } else if (choices) {
        int32_t index = 0;
        if (!kwit_yaml_choice(r->loader, node, what, choices, &index))
            return false;
        *value = (float)index;
    } else {
        const char *text = "";
        if (!kwit_yaml_text(r->loader, node, what, &text))
            return false;
        *value = kwit_category(text);
    }
    return true;
}

void kwit_refuse_key(kwit_reader *r, const kwit_yaml *map, const char *key, const char *owner) {
    const kwit_yaml *value = kwit_read_key(map, key);
    if (value)
        kwit_fail(r->loader, KWIT_BAD_FILE, value->at, "'%s' is only for %s; remove it", key, owner);
}

/* ---- What several kinds of declaration share ---- */

void kwit_hide_if_declared(const kwit_section_index *declared, const char **built_in_name) {
    if (kwit_read_find(declared, *built_in_name) >= 0)
        *built_in_name = "(shadowed)";
}

const char *kwit_family_named(const kwit_behaviour *b, const char *name, size_t length) {
    for (int32_t i = 0; i < b->list_count; i++) {
        const char *family = b->lists[i].about.family;
        if (strncmp(family, name, length) == 0 && family[length] == '\0')
            return family;
    }
    return NULL;
}

kwit_input kwit_input_from_row(const kwit_input_row *row, int32_t builtin) {
    kwit_input input = {.about = *row,
                        .builtin = builtin,
                        .variable = -1,
                        .row = -1,
                        .preset = kwit_constant(NAN),
                        .delay = kwit_constant(0),
                        .smooth = kwit_constant(0)};
    if (row->kind == KWIT_KIND_FLAG) {
        input.about.low = 0;
        input.about.high = 1;
    }
    input.has_range = input.about.low != input.about.high;
    input.range[0] = kwit_constant(input.about.low);
    input.range[1] = kwit_constant(input.about.high);
    return input;
}

kwit_input kwit_declare_input(kwit_reader *r, const char *name, const kwit_yaml *declaration,
                              kwit_kind kind) {
    const char *dot = strchr(name, '.');
    kwit_input_row row = {.name = kwit_read_copy(r, name)};
    row.unit = kwit_read_text(r, declaration, "unit");
    row.help = kwit_read_text(r, declaration, "help");
    row.family = dot ? kwit_family_named(r->behaviour, name, (size_t)(dot - name)) : NULL;
    row.kind = kind;
    kwit_input input = kwit_input_from_row(&row, -1);
    if (kwit_read_range(r, kwit_read_key(declaration, "range"), input.range)) {
        input.has_range = true;
        input.about.low = (float)input.range[0].value;
        input.about.high = (float)input.range[1].value;
    }
    return input;
}
