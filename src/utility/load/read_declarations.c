/* What a file declares before it scores anything: parameters, lists of targets, inputs and manoeuvres. */
#include "base/number.h"
#include "utility/load/reader.h"
#include "utility/run/select.h"

enum {
    DEFAULT_MOST_TARGETS = 8
};

static bool read_params(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    if (!kwit_read_section(r, "params", KWIT_MOST_NAMES, &r->params) ||
        !(b->params = kwit_read_take(r, (size_t)r->params.count, sizeof *b->params)))
        return false;
    for (int32_t i = 0; i < r->params.count; i++) {
        const kwit_yaml *key = r->params.map->keys[i], *value = r->params.map->items[i];
        kwit_param *param = &b->params[b->param_count++];
        *param = (kwit_param){
            .name = kwit_read_copy(r, key->text), .value = 1, .source = kwit_read_source(r, key->at)};
        if (kwit_names_a_param(key))
            kwit_fail(r->loader, KWIT_BAD_FILE, key->at,
                      "a parameter is declared without its '$'; write '%.80s'", key->text + 1);
        param->value = kwit_read_param_value(r, value);
    }
    return true;
}

static bool read_lists(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    kwit_table built_in = b->vocabulary.lists;
    if (!kwit_read_section(r, "targets", KWIT_MOST_LISTS, &r->lists) ||
        !(b->lists = kwit_read_take(r, (size_t)built_in.count + (size_t)r->lists.count, sizeof *b->lists)))
        return false;
    for (int32_t i = 0; i < built_in.count; i++) {
        b->lists[b->list_count++].about = *(const kwit_list_row *)kwit_table_row(built_in, i);
        kwit_hide_if_declared(&r->lists, &b->lists[i].about.name);
    }
    for (int32_t i = 0; i < r->lists.count; i++) {
        const kwit_yaml *key = r->lists.map->keys[i], *map = r->lists.map->items[i];
        kwit_list_row *list = &b->lists[b->list_count++].about;
        (void)kwit_check_keys(r->loader, map, "a list of targets", kwit_list_keys);
        list->name = kwit_read_copy(r, key->text);
        list->family = kwit_read_key(map, "family") ? kwit_read_text(r, map, "family") : list->name;
        list->help = kwit_read_text(r, map, "help");
        list->most = DEFAULT_MOST_TARGETS;
        (void)kwit_yaml_integer(r->loader, kwit_read_key(map, "most"), "'most'", 1, KWIT_MOST_TARGETS,
                                &list->most);
    }
    return true;
}

static const char *const *read_categories(kwit_reader *r, const kwit_yaml *list) {
    if (!list || !kwit_yaml_expect(r->loader, list, "'categories'", KWIT_YAML_LIST))
        return NULL;
    if (list->count < 1 || list->count > KWIT_MOST_NAMES) {
        kwit_fail(r->loader, list->count ? KWIT_OVER_LIMIT : KWIT_BAD_FILE, list->at,
                  "there are %d categories; list 1 to %d, or write 'type: category' for any text",
                  list->count, KWIT_MOST_NAMES);
        return NULL;
    }
    const char **names = kwit_read_take(r, (size_t)list->count + 1, sizeof *names);
    for (int32_t i = 0; names && i < list->count; i++) {
        const char *text = "";
        (void)kwit_yaml_text(r->loader, list->items[i], "a category", &text);
        names[i] = kwit_read_copy(r, text);
    }
    return names;
}

/* `declaration` is a type's name, or a map. */
static kwit_kind read_kind(kwit_reader *r, const kwit_yaml *declaration, const char *const **choices) {
    const kwit_yaml *categories = kwit_read_key(declaration, "categories");
    const kwit_yaml *range = kwit_read_key(declaration, "range");
    const kwit_yaml *type =
        declaration->kind == KWIT_YAML_SCALAR ? declaration : kwit_read_key(declaration, "type");
    int32_t kind = categories ? KWIT_KIND_CATEGORY : KWIT_KIND_NUMBER;
    (void)kwit_yaml_choice(r->loader, type, "the type", kwit_kind_names, &kind);
    if (categories && kind != KWIT_KIND_CATEGORY)
        kwit_fail(r->loader, KWIT_BAD_FILE, categories->at, "a %s has no categories; remove them or the type",
                  kwit_kind_names[kind]);
    if (range && kind != KWIT_KIND_NUMBER)
        kwit_fail(r->loader, KWIT_BAD_FILE, range->at, "a %s has no range; remove it", kwit_kind_names[kind]);
    *choices = read_categories(r, categories);
    return (kwit_kind)kind;
}

static kwit_input declare_input(kwit_reader *r, const char *name, const kwit_yaml *declaration) {
    const char *const *choices = NULL;
    kwit_kind kind = read_kind(r, declaration, &choices);
    kwit_input input = kwit_declare_input(r, name, declaration, kind);
    input.about.choices = choices;
    const kwit_yaml *preset = kwit_read_key(declaration, "default");
    float word = 0;
    if (preset && (kind == KWIT_KIND_NUMBER || (kind == KWIT_KIND_FLAG && kwit_names_a_param(preset))))
        (void)kwit_read_number(r, preset, "'default'", -KWIT_LARGEST, KWIT_LARGEST, &input.preset);
    else if (preset && kwit_read_word(r, preset, "'default'", kind, choices, &word))
        input.preset = kwit_constant(word);
    return input;
}

static bool read_inputs(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    kwit_table built_in = b->vocabulary.inputs;
    if (!kwit_read_section(r, "inputs", KWIT_MOST_NAMES, &r->inputs) ||
        !kwit_read_section(r, "variables", KWIT_MOST_NAMES, &r->variables))
        return false;
    size_t capacity =
        (size_t)r->inputs.count + (size_t)r->variables.count + (size_t)built_in.count + KWIT_ACTION_INPUTS;
    b->inputs = kwit_read_take(r, capacity, sizeof *b->inputs);
    r->categories = kwit_loader_take(r->loader, &r->loader->scratch, capacity, sizeof *r->categories);
    if (!b->inputs || !r->categories)
        return false;
    for (int32_t i = 0; i < r->inputs.count; i++) {
        const kwit_yaml *key = r->inputs.map->keys[i], *declaration = r->inputs.map->items[i];
        if (declaration->kind != KWIT_YAML_SCALAR)
            (void)kwit_check_keys(r->loader, declaration, "an input", kwit_input_keys);
        const kwit_yaml *delay = kwit_read_key(declaration, "delay");
        const kwit_yaml *smooth = kwit_read_key(declaration, "smooth");
        /* A filter alone leaves a built-in input in place; anything more shadows it. */
        bool only_filters = (delay || smooth) && declaration->count == (delay != NULL) + (smooth != NULL);
        int32_t builtin = only_filters ? kwit_table_find(built_in, key->text) : -1;
        kwit_input *input = &b->inputs[b->input_count++];
        if (builtin >= 0)
            *input = kwit_input_from_row(kwit_table_row(built_in, builtin), builtin);
        else
            *input = declare_input(r, key->text, declaration);
        input->source = kwit_read_source(r, key->at);
        (void)kwit_read_number(r, delay, "'delay'", 0, KWIT_LONGEST_TIME, &input->delay);
        (void)kwit_read_number(r, smooth, "'smooth'", 0, KWIT_LONGEST_TIME, &input->smooth);
    }
    return true;
}

static const char *const *step_names(kwit_reader *r) {
    const char **names = kwit_read_take(r, (size_t)r->steps.count + 1, sizeof *names);
    for (int32_t i = 0; names && i < r->steps.count; i++)
        names[i] = kwit_read_copy(r, r->steps.map->keys[i]->text);
    return names;
}

/* One of the inputs that tell an action's state. */
static kwit_input action_input(kwit_reader *r, int32_t index) {
    const kwit_key *key = &kwit_action_inputs[index];
    kwit_input_row row = {.name = key->name, .unit = key->type, .help = key->help, .kind = KWIT_KIND_NUMBER};
    int32_t signal = KWIT_SIGNAL_RUNNING + index;
    if (signal == KWIT_SIGNAL_RUNNING) {
        row.kind = KWIT_KIND_FLAG;
    } else if (signal == KWIT_SIGNAL_STEP) {
        row.kind = KWIT_KIND_CATEGORY;
        row.choices = step_names(r);
    }
    kwit_input input = kwit_input_from_row(&row, -1);
    input.is_action_state = true;
    return input;
}

int32_t kwit_read_input(kwit_reader *r, const char *name) {
    kwit_behaviour *b = r->behaviour;
    int32_t index = kwit_read_find(&r->inputs, name);
    if (index >= 0) {
        if (index < r->inputs.count)
            r->inputs.used[index] = true;
        else if (index < r->inputs.count + r->variables.count)
            r->variables.used[index - r->inputs.count] = true;
        return index;
    }
    kwit_table action_inputs = {kwit_action_inputs, KWIT_ACTION_INPUTS, sizeof *kwit_action_inputs};
    int32_t builtin = kwit_table_find(b->vocabulary.inputs, name);
    int32_t of_action = kwit_table_find(action_inputs, name);
    kwit_input input;
    if (builtin >= 0)
        input = kwit_input_from_row(kwit_table_row(b->vocabulary.inputs, builtin), builtin);
    else if (of_action >= 0)
        input = action_input(r, of_action);
    else
        return -1;
    if (!kwit_names_set(&r->inputs.names, &r->loader->scratch, input.about.name, b->input_count)) {
        (void)kwit_out_of_memory(r->loader);
        return -1;
    }
    b->inputs[b->input_count] = input;
    if (input.about.event)
        kwit_read_remembered(r, b->input_count);
    return b->input_count++;
}

/* Gives the row its range, and returns that as typed in `bounds`, lowest first. */
static void read_argument_range(kwit_reader *r, const kwit_yaml *range, kwit_argument_row *row,
                                double bounds[2]) {
    double ends[2] = {0, 0};
    (void)kwit_yaml_numbers(r->loader, range, "'range'", 2, 2, ends);
    double low = fmin(ends[0], ends[1]), high = fmax(ends[0], ends[1]);
    row->low = (float)kwit_within_largest(low);
    row->high = (float)kwit_within_largest(high);
    if (row->low != row->high) {
        bounds[0] = low;
        bounds[1] = high;
    }
}

/* `declaration` is a default number, a type's name, or a map. */
static kwit_argument_row declare_argument(kwit_reader *r, const kwit_yaml *key,
                                          const kwit_yaml *declaration) {
    kwit_argument_row row = {.name = kwit_read_copy(r, key->text)};
    row.unit = kwit_read_text(r, declaration, "unit");
    row.help = kwit_read_text(r, declaration, "help");
    double bounds[2] = {-KWIT_LARGEST, KWIT_LARGEST}, unused;
    const kwit_yaml *preset = declaration;
    if (!kwit_parse_number(declaration->text, strlen(declaration->text), &unused)) {
        if (declaration->kind != KWIT_YAML_SCALAR)
            (void)kwit_check_keys(r->loader, declaration, "an argument", kwit_argument_keys);
        row.kind = read_kind(r, declaration, &row.choices);
        preset = kwit_read_key(declaration, "default");
        read_argument_range(r, kwit_read_key(declaration, "range"), &row, bounds);
    }
    row.preset = kwit_clampf(0, row.low, row.high);
    if (row.kind == KWIT_KIND_NUMBER)
        (void)kwit_yaml_float(r->loader, preset, "the default", bounds[0], bounds[1], &row.preset);
    else if (preset && row.kind == KWIT_KIND_CATEGORY && !row.choices)
        kwit_fail(r->loader, KWIT_BAD_FILE, preset->at,
                  "free text has no default; list its 'categories', or remove this");
    else
        (void)kwit_read_word(r, preset, "the default", row.kind, row.choices, &row.preset);
    return row;
}

static void declare_manoeuvre(kwit_reader *r, const kwit_yaml *key, const kwit_yaml *map,
                              kwit_manoeuvre_row *row) {
    (void)kwit_check_keys(r->loader, map, "a manoeuvre", kwit_manoeuvre_keys);
    row->name = kwit_read_copy(r, key->text);
    row->help = kwit_read_text(r, map, "help");
    (void)kwit_yaml_flag(r->loader, kwit_read_key(map, "instant"), "'instant'", &row->instant);
    const kwit_yaml *target = kwit_read_key(map, "target"), *arguments = kwit_read_key(map, "arguments");
    if (target) {
        bool takes_any = strcmp(target->text, "any") == 0;
        row->family = takes_any ? "*" : kwit_family_named(r->behaviour, target->text, strlen(target->text));
        if (!row->family)
            kwit_fail(
                r->loader, KWIT_BAD_FILE, target->at,
                "no list holds targets of the family '%.80s'; declare one under 'targets', or write 'any'",
                target->text);
    }
    if (!arguments || !kwit_yaml_expect(r->loader, arguments, "'arguments'", KWIT_YAML_MAP))
        return;
    if (arguments->count > KWIT_MOST_ARGUMENTS) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, arguments->at,
                  "a manoeuvre has at most %d arguments; use fewer", KWIT_MOST_ARGUMENTS);
        return;
    }
    kwit_argument_row *rows = kwit_read_take(r, (size_t)arguments->count, sizeof *rows);
    row->arguments = rows;
    for (int32_t i = 0; rows && i < arguments->count; i++)
        rows[row->argument_count++] = declare_argument(r, arguments->keys[i], arguments->items[i]);
}

static bool read_manoeuvres(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    kwit_table built_in = b->vocabulary.manoeuvres;
    if (!kwit_read_section(r, "manoeuvres", KWIT_MOST_NAMES, &r->manoeuvres) ||
        !(b->manoeuvres =
              kwit_read_take(r, (size_t)built_in.count + (size_t)r->manoeuvres.count, sizeof *b->manoeuvres)))
        return false;
    for (int32_t i = 0; i < built_in.count; i++) {
        b->manoeuvres[b->manoeuvre_count++] = *(const kwit_manoeuvre_row *)kwit_table_row(built_in, i);
        kwit_hide_if_declared(&r->manoeuvres, &b->manoeuvres[i].name);
    }
    for (int32_t i = 0; i < r->manoeuvres.count; i++)
        declare_manoeuvre(r, r->manoeuvres.map->keys[i], r->manoeuvres.map->items[i],
                          &b->manoeuvres[b->manoeuvre_count++]);
    return true;
}

bool kwit_read_declarations(kwit_reader *r) {
    return read_params(r) && read_lists(r) && read_inputs(r) && read_manoeuvres(r) &&
           kwit_read_section(r, "steps", KWIT_MOST_NAMES, &r->steps);
}
