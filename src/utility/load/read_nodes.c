/* Reads a tree of nodes, expanding named trees where they are used. */
#include "utility/load/reader.h"
#include "utility/run/select.h"

enum {
    MOST_VALUES = 1000000 /* a tree is read again at each use, however much text it holds */
};

static bool must_stop(const kwit_reader *r) {
    return r->loader->status == KWIT_OUT_OF_MEMORY || r->loader->errors > KWIT_MAX_REPORTS ||
           r->node_room < 0;
}

/* The YAML values of a node, without its children's. */
static size_t own_values(const kwit_yaml *node) {
    if (node->kind != KWIT_YAML_MAP)
        return kwit_yaml_size(node);
    size_t values = 1;
    for (int32_t i = 0; i < node->count; i++) {
        bool children =
            node->items[i]->count > 0 && kwit_word_index(node->keys[i]->text, kwit_node_names) >= 0;
        values += kwit_yaml_size(node->keys[i]) + (children ? 1 : kwit_yaml_size(node->items[i]));
    }
    return values;
}

static int32_t add_node(kwit_reader *r, const kwit_yaml *at, int32_t depth) {
    kwit_behaviour *b = r->behaviour;
    if (must_stop(r))
        return -1;
    r->values_read += own_values(at);
    if (b->node_count == KWIT_MOST_NODES || depth > KWIT_MOST_DEPTH || r->values_read > MOST_VALUES) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, at->at,
                  "a behaviour has at most %d nodes, %d deep and of %d values in all, counting each use of a "
                  "tree; simplify it",
                  KWIT_MOST_NODES, KWIT_MOST_DEPTH, MOST_VALUES);
        r->node_room = -1;
        return -1;
    }
    if (b->node_count == r->node_room) {
        int32_t room = kwit_maxi(64, 4 * r->node_room);
        kwit_node *nodes = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)room, sizeof *nodes);
        if (!nodes)
            return -1;
        if (b->node_count > 0)
            memcpy(nodes, b->nodes, (size_t)b->node_count * sizeof *nodes);
        b->nodes = nodes;
        r->node_room = room;
    }
    return b->node_count++;
}

static bool same_number(kwit_number a, kwit_number b) {
    return a.row == b.row && a.value == b.value;
}

static int32_t add_signal(kwit_reader *r, kwit_signal signal, kwit_origin at) {
    kwit_behaviour *b = r->behaviour;
    for (int32_t i = 0; i < b->signal_count; i++) {
        const kwit_signal *old = &b->signals[i];
        if (old->input == signal.input && old->list == signal.list && old->action == signal.action &&
            same_number(old->delay, signal.delay) && same_number(old->smooth, signal.smooth))
            return i;
    }
    if (b->signal_count == KWIT_MOST_NAMES) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, at,
                  "at most %d inputs can be delayed, smoothed or about an action; use fewer",
                  KWIT_MOST_NAMES);
        return -1;
    }
    if (!b->signals &&
        !(b->signals = kwit_loader_take(r->loader, &r->loader->scratch, KWIT_MOST_NAMES, sizeof signal)))
        return -1;
    b->signals[b->signal_count] = signal;
    return b->signal_count++;
}

static void refuse(kwit_reader *r, const kwit_yaml *map, const char *key, const char *owner) {
    const kwit_yaml *value = kwit_read_key(map, key);
    if (value)
        kwit_fail(r->loader, KWIT_BAD_FILE, value->at, "'%s' is only for %s; remove it", key, owner);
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

static void read_action_state(kwit_reader *r, const kwit_yaml *map, kwit_node *node) {
    const kwit_behaviour *b = r->behaviour;
    const kwit_yaml *of = kwit_read_key(map, "of");
    kwit_signal signal = {.kind = KWIT_SIGNAL_RUNNING,
                          .input = node->input,
                          .list = -1,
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
    refuse(r, map, "delay", "inputs from the game");
    refuse(r, map, "smooth", "inputs from the game");
    node->signal = add_signal(r, signal, map->at);
}

static void read_filter(kwit_reader *r, const kwit_yaml *map, kwit_node *node) {
    const kwit_input *input = &r->behaviour->inputs[node->input];
    kwit_signal signal = {.kind = KWIT_SIGNAL_FILTER,
                          .input = node->input,
                          .list = node->list,
                          .action = -1,
                          .delay = input->delay,
                          .smooth = input->smooth};
    (void)kwit_read_number(r, kwit_read_key(map, "delay"), "'delay'", 0, KWIT_LONGEST_TIME, &signal.delay);
    (void)kwit_read_number(r, kwit_read_key(map, "smooth"), "'smooth'", 0, KWIT_LONGEST_TIME, &signal.smooth);
    refuse(r, map, "of", "the inputs that start with 'action.'");
    bool smooths = !kwit_is_constant(signal.smooth, 0);
    if (smooths && (input->about.kind == KWIT_KIND_CATEGORY || node->is_count > 0))
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at, "what 'is' tests cannot be smoothed; use 'delay'");
    if (smooths || !kwit_is_constant(signal.delay, 0) || input->preset.row >= 0)
        node->signal = add_signal(r, signal, map->at);
}

/* An input's categories by name, indexed at their first test. NULL for none, or when memory runs out. */
static const kwit_names *categories_of(kwit_reader *r, int32_t input) {
    const char *const *choices = r->behaviour->inputs[input].about.choices;
    kwit_table table = {choices, 0, sizeof *choices};
    if (!choices || r->categories[input].count > 0)
        return choices ? &r->categories[input] : NULL;
    while (choices[table.count])
        table.count++;
    return kwit_read_index(r, table, &r->loader->scratch, &r->categories[input]) ? &r->categories[input]
                                                                                 : NULL;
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
        int32_t index = categories && item->kind == KWIT_YAML_SCALAR
                            ? kwit_names_find(categories, item->text, strlen(item->text))
                            : -1;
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

/* False if the node is to score 0 whatever else it says. */
static bool read_consideration(kwit_reader *r, const kwit_yaml *map, const kwit_yaml *name, kwit_node *node) {
    const char *text = NULL;
    if (!kwit_yaml_text(r->loader, name, "'input'", &text))
        return true;
    node->input = kwit_read_input(r, text);
    if (node->input < 0) {
        report_unknown_input(r, name);
        return true;
    }
    const kwit_input *input = &r->behaviour->inputs[node->input];
    const char *family = input->about.family;
    if (family && !has_target_of(r, family)) {
        if (is_in_shipped_action(r) && !kwit_is_shipped(name->at.file)) {
            kwit_warn(
                r->loader, name->at,
                "the built-in action '%.80s' has no target that '%.80s' describes, so this scores 0 there; "
                "give that action a node of its own",
                r->behaviour->actions[r->action].name, text);
            node->kind = KWIT_NODE_VALUE;
            node->input = -1;
            return false;
        }
        report_no_target(r, name, family);
    }
    if (family)
        node->list = r->list;
    const kwit_yaml *is = kwit_yaml_get(map, "is");
    if (is) {
        read_is(r, is, &input->about, node);
    } else if (input->about.kind == KWIT_KIND_CATEGORY) {
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at,
                  "'%.80s' is a category, not a number; test it with 'is: %.80s'", text,
                  input->about.choices && input->about.choices[0] ? input->about.choices[0] : "something");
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

static int32_t read_node(kwit_reader *r, const kwit_yaml *yaml, int32_t depth);

static void read_child(kwit_reader *r, const kwit_yaml *yaml, int32_t depth, kwit_node *parent) {
    int32_t child = read_node(r, yaml, depth + 1);
    if (child >= 0) {
        parent->child_count++;
        parent->list = kwit_maxi(parent->list, r->behaviour->nodes[child].list);
    }
}

static void read_tree(kwit_reader *r, int32_t tree, int32_t depth, kwit_node *node) {
    int32_t errors = r->loader->errors;
    r->trees.used[tree] = r->open_trees[tree] = true;
    read_child(r, r->trees.map->items[tree], depth, node);
    r->open_trees[tree] = false;
    r->faulty_trees[tree] = r->loader->errors > errors;
}

static void read_use(kwit_reader *r, const kwit_yaml *name, int32_t depth, kwit_node *node) {
    if (name->kind == KWIT_YAML_MAP) {
        read_child(r, name, depth, node);
        return;
    }
    int32_t tree = kwit_read_find(&r->trees, name->text);
    const kwit_yaml *deleted = tree < 0 ? kwit_read_deleted(r, "trees", name->text, name->at) : NULL;
    if (deleted) {
        node->name = kwit_read_copy(r, name->text);
        read_child(r, deleted, depth, node);
    } else if (tree < 0) {
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at, "unknown tree '%.80s'; %s", name->text,
                  kwit_advice_from_keys(r->loader, name->text, r->trees.map, "declare it under 'trees'"));
    } else if (r->open_trees[tree]) {
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at, "the tree '%.80s' uses itself; remove this 'use'",
                  name->text);
    } else if (!r->faulty_trees[tree]) {
        node->name = kwit_read_copy(r, name->text);
        read_tree(r, tree, depth, node);
    }
}

static void read_aggregation(kwit_reader *r, const kwit_yaml *map, const kwit_yaml *children, int32_t depth,
                             kwit_node *node) {
    const char *kind = kwit_node_names[node->kind];
    if (children->kind != KWIT_YAML_LIST || children->count == 0) {
        kwit_fail(r->loader, KWIT_BAD_FILE, children->at,
                  "'%s' needs a list of at least one node; write '%s: [{input: a}, {input: b}]'", kind, kind);
        return;
    }
    for (int32_t i = 0; i < children->count && !must_stop(r); i++)
        read_child(r, children->items[i], depth, node);
    const kwit_yaml *threshold = kwit_read_key(map, "threshold");
    node->has_threshold = threshold && kwit_read_number(r, threshold, "'threshold'", -KWIT_LARGEST,
                                                        KWIT_LARGEST, &node->threshold);
    int32_t compensation = KWIT_COMPENSATION_NONE;
    (void)kwit_yaml_choice(r->loader, kwit_read_key(map, "compensation"), "'compensation'",
                           kwit_compensation_names, &compensation);
    node->compensation = (kwit_compensation)compensation;
}

/* The value of the one key that says what kind of node this is; NULL after reporting that there is no such.
 */
static const kwit_yaml *read_kind(kwit_reader *r, const kwit_yaml *map, kwit_node *node) {
    int32_t errors = r->loader->errors;
    (void)kwit_check_keys(r->loader, map, "a node", kwit_node_keys);
    const kwit_yaml *found = NULL;
    for (int32_t kind = 0; kind < KWIT_NODE_KINDS; kind++) {
        const kwit_yaml *value = kwit_yaml_get(map, kwit_node_names[kind]);
        if (value && found) {
            kwit_fail(r->loader, KWIT_BAD_FILE, value->at,
                      "this node has both '%s' and '%s'; keep one, or put both in a 'product'",
                      kwit_node_names[node->kind], kwit_node_names[kind]);
        } else if (value) {
            found = value;
            node->kind = (kwit_node_kind)kind;
        }
    }
    if (!found && errors == r->loader->errors)
        kwit_fail(
            r->loader, KWIT_BAD_FILE, map->at,
            "this node has nothing to score; give it an 'input', a 'value' or a list such as 'product'");
    return found;
}

static void read_map(kwit_reader *r, const kwit_yaml *map, int32_t depth, kwit_node *node) {
    const kwit_yaml *content = read_kind(r, map, node);
    if (!content)
        return;
    bool has_input = node->kind == KWIT_NODE_INPUT;
    if (has_input && !read_consideration(r, map, content, node))
        return;
    if (node->kind == KWIT_NODE_VALUE && !has_input)
        (void)kwit_read_number(r, content, "'value'", -KWIT_LARGEST, KWIT_LARGEST, &node->value);
    else if (node->kind == KWIT_NODE_USE)
        read_use(r, content, depth, node);
    else if (node->kind >= KWIT_NODE_PRODUCT)
        read_aggregation(r, map, content, depth, node);

    static const char *const input_keys[] = {"is", "of", "delay", "smooth"};
    for (size_t i = 0; !has_input && i < KWIT_COUNT(input_keys); i++)
        refuse(r, map, input_keys[i], "a node with an 'input'");
    if (node->kind != KWIT_NODE_PRODUCT)
        refuse(r, map, "compensation", "a 'product'");
    if (node->kind < KWIT_NODE_PRODUCT)
        refuse(r, map, "threshold", "a list such as 'sum' (elsewhere, use 'curve: {step: x}')");

    if (kwit_read_key(map, "name"))
        node->name = kwit_read_text(r, map, "name");
    node->has_range |= kwit_read_range(r, kwit_read_key(map, "range"), node->range);
    kwit_read_curve(r, kwit_read_key(map, "curve"), &node->curve);
    (void)kwit_read_pair(r, kwit_read_key(map, "to"), "'to'", node->to);
    (void)kwit_read_number(r, kwit_read_key(map, "weight"), "'weight'", -KWIT_LARGEST, KWIT_LARGEST,
                           &node->weight);
}

static int32_t read_node(kwit_reader *r, const kwit_yaml *yaml, int32_t depth) {
    int32_t index = add_node(r, yaml, depth);
    if (index < 0)
        return -1;
    const kwit_number zero = kwit_constant(0), one = kwit_constant(1);
    kwit_node node = {.source = kwit_read_source(r, yaml->at),
                      .input = -1,
                      .signal = -1,
                      .row = -1,
                      .list = -1,
                      .value = zero,
                      .threshold = zero,
                      .range = {zero, one},
                      .to = {zero, one},
                      .weight = one};
    kwit_read_curve(r, NULL, &node.curve);
    if (yaml->kind == KWIT_YAML_MAP)
        read_map(r, yaml, depth, &node);
    else if (yaml->kind == KWIT_YAML_LIST)
        kwit_fail(r->loader, KWIT_BAD_FILE, yaml->at,
                  "a list is not a node; say how to combine it, as in 'product: [...]'");
    else if (kwit_read_find(&r->inputs, yaml->text) >= 0 ||
             kwit_table_find(r->behaviour->vocabulary.inputs, yaml->text) >= 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, yaml->at, "a name alone is not a node; write '{input: %.80s}'",
                  yaml->text);
    else
        (void)kwit_read_number(r, yaml, "a node", -KWIT_LARGEST, KWIT_LARGEST, &node.value);
    node.size = r->behaviour->node_count - index;
    r->behaviour->nodes[index] = node;
    return index;
}

int32_t kwit_read_node(kwit_reader *r, const kwit_yaml *node) {
    return read_node(r, node, 1);
}

/* The nodes are read and thrown away. */
static void read_spare(kwit_reader *r, const kwit_section_index *index) {
    kwit_behaviour *b = r->behaviour;
    int32_t nodes = b->node_count, signals = b->signal_count;
    for (int32_t i = 0; i < index->count && !must_stop(r); i++) {
        if (!index->used[i])
            (void)read_node(r, index->map->items[i], 1);
        b->signal_count = signals;
    }
    b->node_count = nodes;
}

bool kwit_read_spare_nodes(kwit_reader *r) {
    r->action = 0;
    r->list = KWIT_ANY_LIST;
    read_spare(r, &r->trees);
    read_spare(r, &r->facts);
    r->action = r->list = -1;
    return !kwit_read_failed(r);
}
