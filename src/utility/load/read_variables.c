/* Declares the events and the variables. */
#include "utility/load/reader.h"
#include "utility/run/select.h"

enum {
    DEFAULT_MOST_REMEMBERED = 16, /* targets; as many as a race has racers by default */
    MOST_REMEMBERED_BUILT_IN = 8, /* the latest targets of an event that a built-in input tells of */
};

static void declare_event(kwit_reader *r, const kwit_yaml *key, const kwit_yaml *map, kwit_event_row *row) {
    (void)kwit_check_keys(r->loader, map, "an event", kwit_event_keys);
    row->name = kwit_read_copy(r, key->text);
    row->help = kwit_read_text(r, map, "help");
    const kwit_yaml *target = kwit_read_key(map, "target");
    if (!target)
        return;
    row->family = kwit_family_named(r->behaviour, target->text, strlen(target->text));
    if (!row->family)
        kwit_fail(r->loader, KWIT_BAD_FILE, target->at,
                  "no list holds targets of the family '%.80s'; declare one under 'targets'", target->text);
}

static bool read_events(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    kwit_table built_in = b->vocabulary.events;
    if (!kwit_read_section(r, "events", KWIT_MOST_NAMES, &r->events) ||
        !(b->events = kwit_read_take(r, (size_t)built_in.count + (size_t)r->events.count, sizeof *b->events)))
        return false;
    for (int32_t i = 0; i < built_in.count; i++) {
        b->events[b->event_count++] = *(const kwit_event_row *)kwit_table_row(built_in, i);
        kwit_hide_if_declared(&r->events, &b->events[i].name);
    }
    for (int32_t i = 0; i < r->events.count; i++)
        declare_event(r, r->events.map->keys[i], r->events.map->items[i], &b->events[b->event_count++]);
    return true;
}

static kwit_variable *add_variable(kwit_behaviour *b, int32_t input, int32_t most_targets) {
    b->inputs[input].variable = b->variable_count;
    b->variables[b->variable_count] =
        (kwit_variable){.input = input,
                        .preset = kwit_constant(0),
                        .half_life = kwit_constant(0),
                        .fade = kwit_constant(0),
                        .most = b->inputs[input].about.family ? most_targets : 1};
    return &b->variables[b->variable_count++];
}

static void read_default(kwit_reader *r, const kwit_yaml *preset, const kwit_input *input,
                         kwit_number *number) {
    double low = -KWIT_LARGEST, high = KWIT_LARGEST;
    if (input->has_range && !kwit_has_param(input->range)) {
        low = fmin(input->range[0].value, input->range[1].value);
        high = fmax(input->range[0].value, input->range[1].value);
    }
    (void)kwit_read_number(r, preset, "'default'", low, high, number);
}

static bool declare_variable(kwit_reader *r, const kwit_yaml *key, const kwit_yaml *map) {
    kwit_behaviour *b = r->behaviour;
    (void)kwit_check_keys(r->loader, map, "a variable", kwit_variable_keys);
    if (kwit_read_find(&r->inputs, key->text) >= 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, key->at, "'%.80s' is an input too; rename one of the two",
                  key->text);
    kwit_input *input = &b->inputs[b->input_count];
    *input = kwit_declare_input(r, key->text, map, KWIT_KIND_NUMBER);
    input->source = kwit_read_source(r, key->at);
    kwit_variable *variable = add_variable(b, b->input_count, DEFAULT_MOST_REMEMBERED);
    read_default(r, kwit_read_key(map, "default"), input, &variable->preset);
    (void)kwit_read_number(r, kwit_read_key(map, "half_life"), "'half_life'", 0, KWIT_LONGEST_TIME,
                           &variable->half_life);
    (void)kwit_read_number(r, kwit_read_key(map, "fade"), "'fade'", 0, KWIT_LARGEST, &variable->fade);
    if (input->about.family)
        (void)kwit_yaml_integer(r->loader, kwit_read_key(map, "most"), "'most'", 1, KWIT_MOST_TARGETS,
                                &variable->most);
    else
        kwit_refuse_key(r, map, "most", "a variable of targets, such as 'rival.grudge'");
    return kwit_names_set(&r->inputs.names, &r->loader->scratch, input->about.name, b->input_count++) ||
           kwit_out_of_memory(r->loader) != NULL;
}

static size_t count_changes(const kwit_reader *r) {
    size_t count = 0;
    for (int32_t i = 0; i < r->variables.count; i++) {
        const kwit_yaml *changes = kwit_read_key(r->variables.map->items[i], "changes");
        count += changes ? (size_t)changes->count : 0;
    }
    return count;
}

bool kwit_read_variables(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    size_t changes = count_changes(r), built_in = 0;
    if (changes > KWIT_MOST_NAMES)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, r->variables.map->at,
                         "the variables have at most %d changes in all; use fewer", KWIT_MOST_NAMES);
    for (int32_t i = 0; i < b->vocabulary.inputs.count; i++)
        built_in += ((const kwit_input_row *)kwit_table_row(b->vocabulary.inputs, i))->event != NULL;
    b->variables = kwit_read_take(r, (size_t)r->variables.count + built_in, sizeof *b->variables);
    b->rules = kwit_read_take(r, changes + built_in, sizeof *b->rules);
    if (!b->variables || !b->rules || !read_events(r))
        return false;
    for (int32_t i = 0; i < r->variables.count; i++) {
        if (!declare_variable(r, r->variables.map->keys[i], r->variables.map->items[i]))
            return false;
    }
    /* A file may have declared a built-in input to delay it. */
    for (int32_t i = 0; i < r->inputs.count; i++) {
        if (b->inputs[i].about.event)
            kwit_read_remembered(r, i);
    }
    return true;
}

/* A time since an event is set to 0 by it, and fades back to the top of its range at a second a second. */
void kwit_read_remembered(kwit_reader *r, int32_t input) {
    kwit_behaviour *b = r->behaviour;
    const kwit_input_row *about = &b->inputs[input].about;
    bool is_time = about->kind == KWIT_KIND_NUMBER;
    b->rules[b->rule_count++] = (kwit_rule){.variable = b->variable_count,
                                            .trigger = KWIT_TRIGGER_EVENT,
                                            .cause = kwit_table_find(b->vocabulary.events, about->event),
                                            .list = -1,
                                            .effect = is_time ? KWIT_EFFECT_SET : KWIT_EFFECT_KEEP_WORD,
                                            .amount = kwit_constant(0),
                                            .amount_node = -1};
    kwit_variable *variable = add_variable(b, input, MOST_REMEMBERED_BUILT_IN);
    variable->preset = kwit_constant(about->high);
    variable->fade = kwit_constant(is_time);
}

int32_t kwit_read_event_name(kwit_reader *r, const kwit_yaml *name) {
    const kwit_behaviour *b = r->behaviour;
    return kwit_read_name(r, name, "event", (kwit_table){b->events, b->event_count, sizeof *b->events},
                          "declare it under 'events'");
}
