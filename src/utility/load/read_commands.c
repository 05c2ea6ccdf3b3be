/* Reads a `do`, and the values of arguments and settings. */
#include "utility/load/reader.h"

#include <float.h>

static bool is_bounded(const kwit_argument_row *row) {
    return row->kind == KWIT_KIND_NUMBER && row->low != row->high;
}

static kwit_value default_value(const kwit_argument_row *row) {
    kwit_value value = {
        .number = kwit_constant(row->preset), .node = -1, .low = -FLT_MAX, .high = FLT_MAX, .text = ""};
    if (is_bounded(row)) {
        value.low = row->low;
        value.high = row->high;
    } else if (row->kind == KWIT_KIND_FLAG) {
        value.low = 0;
        value.high = 1;
    }
    if (row->choices)
        value.text = row->choices[(int32_t)row->preset];
    return value;
}

static void check_bounds(kwit_reader *r, const kwit_argument_row *row, const kwit_yaml *given, double value) {
    /* The bounds are floats, so a number that is typed as one of them may lie a rounding beyond it. */
    double low = row->low - fabsf(row->low) * (FLT_EPSILON / 2.0);
    double high = row->high + fabsf(row->high) * (FLT_EPSILON / 2.0);
    if (is_bounded(row) && (value < low || value > high))
        kwit_fail(r->loader, KWIT_BAD_FILE, given->at, "%s is %.40s; make it from %g to %g", row->name,
                  given->text, (double)row->low, (double)row->high);
}

static kwit_value read_value(kwit_reader *r, const kwit_argument_row *row, const kwit_yaml *given) {
    kwit_value value = default_value(row);
    if (!given)
        return value;
    value.given = true;
    bool is_category = row->kind == KWIT_KIND_CATEGORY;
    float word = 0;
    if (!is_category && given->kind == KWIT_YAML_MAP) {
        value.node = kwit_read_node(r, given);
    } else if (!is_category && kwit_names_a_param(given)) {
        (void)kwit_read_number(r, given, row->name, -KWIT_LARGEST, KWIT_LARGEST, &value.number);
    } else if (row->kind == KWIT_KIND_NUMBER) {
        if (kwit_read_number(r, given, row->name, -KWIT_LARGEST, KWIT_LARGEST, &value.number))
            check_bounds(r, row, given, value.number.value);
    } else if (kwit_read_word(r, given, row->name, row->kind, row->choices, &word)) {
        value.number = kwit_constant(word);
        value.text = is_category ? kwit_read_copy(r, given->text) : "";
    }
    return value;
}

kwit_value *kwit_read_values(kwit_reader *r, kwit_table rows, const kwit_yaml *map, const char *what) {
    kwit_value *values = kwit_read_take(r, (size_t)rows.count, sizeof *values);
    const char **names =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)rows.count + 1, sizeof *names);
    if (!values || !names)
        return NULL;
    for (int32_t i = 0; i < rows.count; i++)
        names[i] = ((const kwit_argument_row *)kwit_table_row(rows, i))->name;
    (void)kwit_yaml_keys(r->loader, map, what, names);
    for (int32_t i = 0; i < rows.count; i++)
        values[i] = read_value(r, kwit_table_row(rows, i), kwit_read_key(map, names[i]));
    return values;
}

static void check_target(kwit_reader *r, const kwit_manoeuvre_row *row, kwit_origin at) {
    if (!row->family || r->list == KWIT_ANY_LIST)
        return;
    if (strcmp(row->family, "*") == 0) {
        if (r->list < 0)
            kwit_fail(r->loader, KWIT_BAD_FILE, at,
                      "'%.80s' needs a target; give the action a 'for_each' that lists one", row->name);
    } else if (r->list < 0 || strcmp(row->family, r->behaviour->lists[r->list].about.family) != 0) {
        kwit_fail(r->loader, KWIT_BAD_FILE, at,
                  "'%.80s' needs a target of the family '%.80s'; give the action a 'for_each' that lists one",
                  row->name, row->family);
    }
}

/* A file's own manoeuvre may take a built-in one's name, and a later release may give the built-in one more
 * arguments. The built-in files pass it only those that it declares. */
static const kwit_yaml *declared_arguments(kwit_reader *r, const kwit_manoeuvre_row *row,
                                           const kwit_yaml *given) {
    kwit_table declared = kwit_manoeuvre_arguments(row);
    kwit_yaml *kept = kwit_yaml_is_map(given) ? kwit_yaml_copy(r->loader, given, 0) : NULL;
    if (!kept)
        return given;
    for (int32_t i = 0; i < given->count; i++) {
        if (kwit_table_find(declared, given->keys[i]->text) < 0)
            kwit_yaml_replace(kept, given->keys[i]->text, NULL);
    }
    return kept;
}

void kwit_read_command(kwit_reader *r, const kwit_yaml *node, kwit_command *command) {
    const kwit_behaviour *b = r->behaviour;
    *command = (kwit_command){.manoeuvre = -1};
    if (!node)
        return;
    if (node->kind != KWIT_YAML_SCALAR && (node->kind != KWIT_YAML_MAP || node->count != 1)) {
        kwit_fail(r->loader, KWIT_BAD_FILE, node->at,
                  "'do' names one manoeuvre; write 'do: {name: {argument: value}}', and put a second on "
                  "another channel");
        return;
    }
    const kwit_yaml *name = node->kind == KWIT_YAML_MAP ? node->keys[0] : node;
    int32_t index = kwit_read_name(r, name, "manoeuvre", kwit_behaviour_table(b, KWIT_PART_MANOEUVRE),
                                   "declare it under 'manoeuvres'");
    if (index < 0)
        return;
    const kwit_manoeuvre_row *row = &b->manoeuvres[index];
    check_target(r, row, name->at);
    const kwit_yaml *given = kwit_read_key(node, name->text);
    if (index >= b->vocabulary.manoeuvres.count && kwit_is_shipped(name->at.file))
        given = declared_arguments(r, row, given);
    command->arguments = kwit_read_values(r, kwit_manoeuvre_arguments(row), given, row->name);
    if (!command->arguments)
        return;
    command->manoeuvre = index;
    for (int32_t i = 0; i < row->argument_count; i++)
        command->has_nodes |= command->arguments[i].node >= 0;
}
