/* Reads the nodes that have an `input`, and adds the signals that they need. */
#include "utility/load/reader.h"
#include "utility/run/select.h"

/* Returns the index of the signal, which equal ones share, or -1 after reporting that there is no room. */
static int32_t add_signal(kwit_reader *r, kwit_signal signal, kwit_origin at) {
    kwit_behaviour *b = r->behaviour;
    for (int32_t i = 0; i < b->signal_count; i++) {
        const kwit_signal *old = &b->signals[i];
        if (old->input == signal.input && old->list == signal.list && old->action == signal.action &&
            kwit_numbers_equal(old->delay, signal.delay) && kwit_numbers_equal(old->smooth, signal.smooth))
            return i;
    }
    if (b->signal_count == KWIT_MOST_NAMES) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, at,
                  "at most %d inputs can be delayed, smoothed, remembered or about an action; use fewer",
                  KWIT_MOST_NAMES);
        return -1;
    }
    if (!b->signals &&
        !(b->signals = kwit_loader_take(r->loader, &r->loader->scratch, KWIT_MOST_NAMES, sizeof signal)))
        return -1;
    b->signals[b->signal_count] = signal;
    return b->signal_count++;
}

/* An action that has been retired or deleted never runs, so whatever is asked about it has a constant answer.
 */
static void read_absent_state(kwit_signal_kind kind, kwit_node *node) {
    bool is_matched = false;
    for (int32_t i = 0; i < node->is_count; i++)
        is_matched |= kind == KWIT_SIGNAL_RUNNING && node->is[i] == 0;
    node->value = kwit_constant(kind == KWIT_SIGNAL_TIME_SINCE ? KWIT_LARGEST : is_matched);
    node->kind = KWIT_NODE_VALUE;
    node->input = -1;
    node->is_count = 0;
}

/* The list of the target being scored, if the node asks about that target alone; otherwise -1. */
static int32_t read_same_target(kwit_reader *r, const kwit_yaml *map) {
    const kwit_yaml *key = kwit_read_key(map, "same_target");
    bool is_same = false;
    (void)kwit_yaml_flag(r->loader, key, "'same_target'", &is_same);
    if (!is_same || r->list == KWIT_ANY_LIST)
        return -1;
    if (r->list < 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, key->at,
                  "there is no target here; use 'same_target' in an action with 'for_each'");
    return r->list;
}

static void read_action_state(kwit_reader *r, const kwit_yaml *map, kwit_node *node) {
    const kwit_behaviour *b = r->behaviour;
    const kwit_yaml *of = kwit_read_key(map, "of");
    kwit_signal signal = {.kind = KWIT_SIGNAL_RUNNING,
                          .input = node->input,
                          .list = read_same_target(r, map),
                          .action = r->action,
                          .delay = kwit_constant(0),
                          .smooth = kwit_constant(0)};
    while (kwit_action_inputs[signal.kind - KWIT_SIGNAL_RUNNING].name != b->inputs[node->input].about.name)
        signal.kind++;
    if (of && (kwit_read_deleted(r, "actions", of->text, of->at) ||
               kwit_read_retired_action(r, of, "this node reads it as never having run"))) {
        read_absent_state(signal.kind, node);
        return;
    }
    if (of)
        signal.action = kwit_read_action_name(r, of);
    else if (r->action < 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at,
                  "this node is in no action; say which it means with 'of'");
    kwit_refuse_key(r, map, "delay", "inputs from the game");
    kwit_refuse_key(r, map, "smooth", "inputs from the game");
    node->list = signal.list;
    node->signal = add_signal(r, signal, map->at);
}

bool kwit_check_same_targets(kwit_reader *r) {
    const kwit_behaviour *b = r->behaviour;
    if (kwit_read_failed(r))
        return true;
    for (const kwit_node *node = b->nodes; node < b->nodes + b->node_count; node++) {
        if (node->kind != KWIT_NODE_INPUT || node->list < 0 || !b->inputs[node->input].is_action_state)
            continue;
        const kwit_action *action = &b->actions[b->signals[node->signal].action];
        const char *family = b->lists[node->list].about.family;
        if (action->list < 0 || strcmp(b->lists[action->list].about.family, family) != 0)
            return kwit_fail(r->loader, KWIT_BAD_FILE, kwit_read_origin(r, node->source),
                             "'%.80s' has no targets of the family '%.80s', so it never has this one; remove "
                             "'same_target'",
                             action->name, family);
    }
    return true;
}

static void read_filter(kwit_reader *r, const kwit_yaml *map, kwit_node *node) {
    const kwit_input *input = &r->behaviour->inputs[node->input];
    kwit_signal signal = {.kind = input->variable < 0 ? KWIT_SIGNAL_FILTER : KWIT_SIGNAL_VARIABLE,
                          .input = node->input,
                          .list = node->list,
                          .action = -1,
                          .delay = input->delay,
                          .smooth = input->smooth};
    (void)kwit_read_number(r, kwit_read_key(map, "delay"), "'delay'", 0, KWIT_LONGEST_TIME, &signal.delay);
    (void)kwit_read_number(r, kwit_read_key(map, "smooth"), "'smooth'", 0, KWIT_LONGEST_TIME, &signal.smooth);
    kwit_refuse_key(r, map, "of", "the inputs that start with 'action.'");
    kwit_refuse_key(r, map, "same_target", "the inputs that start with 'action.'");
    bool smooths = !kwit_is_constant(signal.smooth, 0);
    if (smooths && (input->about.kind == KWIT_KIND_CATEGORY || node->is_count > 0))
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at, "what 'is' tests cannot be smoothed; use 'delay'");
    if (smooths || !kwit_is_constant(signal.delay, 0) || input->preset.row >= 0 || input->variable >= 0)
        node->signal = add_signal(r, signal, map->at);
}

/* An input's categories by name, indexed at their first test. NULL for none, or when memory runs out. */
static const kwit_names *categories_of(kwit_reader *r, int32_t input) {
    const char *const *choices = r->behaviour->inputs[input].about.choices;
    kwit_table table = {choices, 0, sizeof *choices};
    kwit_names *index = &r->categories[input];
    if (!choices)
        return NULL;
    if (index->count > 0)
        return index;
    while (choices[table.count])
        table.count++;
    return kwit_read_index(r, table, &r->loader->scratch, index) ? index : NULL;
}

static void read_is(kwit_reader *r, const kwit_yaml *is, const kwit_input_row *about, kwit_node *node) {
    bool listed = is->kind == KWIT_YAML_LIST;
    int32_t count = listed ? is->count : 1;
    if (about->kind == KWIT_KIND_NUMBER || count < 1 || count > KWIT_MOST_POINTS) {
        kwit_fail(r->loader, KWIT_BAD_FILE, is->at,
                  "'is' tests a category or a flag against 1 to %d values; %s", KWIT_MOST_POINTS,
                  about->kind == KWIT_KIND_NUMBER ? "for a number, use 'range' and 'curve'"
                                                  : "mend the list");
        return;
    }
    float *values = kwit_read_take(r, (size_t)count, sizeof *values);
    const char **names = kwit_read_take(r, (size_t)count, sizeof *names);
    if (!values || !names)
        return;
    const kwit_names *categories = categories_of(r, node->input);
    for (int32_t i = 0; i < count; i++) {
        const kwit_yaml *item = listed ? is->items[i] : is;
        int32_t index = -1;
        if (categories && item->kind == KWIT_YAML_SCALAR)
            index = kwit_names_find(categories, item->text, strlen(item->text));
        if (index >= 0)
            values[i] = (float)index;
        else
            (void)kwit_read_word(r, item, about->name, about->kind, about->choices, &values[i]);
        names[i] = kwit_read_copy(r, item->text);
    }
    node->is = values;
    node->is_names = names;
    node->is_count = count;
}

static void report_unknown_input(kwit_reader *r, const kwit_yaml *name) {
    kwit_table built_in = r->behaviour->vocabulary.inputs;
    const char *advice = kwit_advice(r->loader, name->text, &kwit_action_inputs->name, KWIT_ACTION_INPUTS,
                                     sizeof *kwit_action_inputs, "declare it under 'inputs'");
    advice =
        kwit_advice(r->loader, name->text, built_in.rows, (size_t)built_in.count, built_in.stride, advice);
    advice = kwit_advice_from_keys(r->loader, name->text, r->variables.map, advice);
    kwit_fail(r->loader, KWIT_BAD_FILE, name->at, "unknown input '%.80s'; %s", name->text,
              kwit_advice_from_keys(r->loader, name->text, r->inputs.map, advice));
}

static bool has_target_of(const kwit_reader *r, const char *family) {
    if (r->list == KWIT_ANY_LIST)
        return true;
    return r->list >= 0 && strcmp(r->behaviour->lists[r->list].about.family, family) == 0;
}

/* Whether the node at hand is in an action that no file but the built-in ones has named. A user's tree or
 * patch may reach one that a later release has added, and that has other targets than it was written for. */
static bool is_in_shipped_action(const kwit_reader *r) {
    return r->action >= 0 && kwit_is_shipped(r->actions.map->keys[r->action]->at.file);
}

static void report_no_target(kwit_reader *r, const kwit_yaml *name, const char *family) {
    const kwit_behaviour *b = r->behaviour;
    int32_t fit = 0;
    while (fit < b->list_count - 1 && strcmp(b->lists[fit].about.family, family) != 0)
        fit++;
    kwit_fail(r->loader, KWIT_BAD_FILE, name->at,
              "'%.80s' describes a target of the family '%.80s', and there is none here; use it in an action "
              "with 'for_each: %.80s'",
              name->text, family, b->list_count > 0 ? b->lists[fit].about.name : family);
}

/* False if the node is to score 0, because its action has no target that its input describes. */
static bool read_target(kwit_reader *r, const kwit_yaml *name, const char *family, kwit_node *node) {
    if (has_target_of(r, family)) {
        node->list = r->list;
        return true;
    }
    if (!is_in_shipped_action(r) || kwit_is_shipped(name->at.file)) {
        report_no_target(r, name, family);
        return true;
    }
    kwit_warn(r->loader, name->at,
              "the built-in action '%.80s' has no target that '%.80s' describes, so this scores 0 there; "
              "give that action a node of its own",
              r->behaviour->actions[r->action].name, name->text);
    return false;
}

bool kwit_read_consideration(kwit_reader *r, const kwit_yaml *map, const kwit_yaml *name, kwit_node *node) {
    const char *text = NULL;
    if (!kwit_yaml_text(r->loader, name, "'input'", &text))
        return true;
    int32_t index = kwit_read_input(r, text);
    if (index < 0) {
        report_unknown_input(r, name);
        return true;
    }
    const kwit_input *input = &r->behaviour->inputs[index];
    if (input->about.family && !read_target(r, name, input->about.family, node)) {
        node->kind = KWIT_NODE_VALUE;
        return false;
    }
    node->input = index;
    const kwit_yaml *is = kwit_yaml_get(map, "is");
    if (is) {
        read_is(r, is, &input->about, node);
    } else if (input->about.kind == KWIT_KIND_CATEGORY) {
        bool has_example = input->about.choices && input->about.choices[0];
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at,
                  "'%.80s' is a category, not a number; test it with 'is: %.80s'", text,
                  has_example ? input->about.choices[0] : "something");
    } else {
        node->has_range = input->has_range;
        memcpy(node->range, input->range, sizeof node->range);
    }
    if (input->is_action_state)
        read_action_state(r, map, node);
    else
        read_filter(r, map, node);
    return true;
}
