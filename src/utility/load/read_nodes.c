/* Reads a tree of nodes, expanding named trees where they are used. */
#include "utility/load/reader.h"

enum {
    MOST_VALUES = 1000000 /* a tree is read again at each use, however much text it holds */
};

static bool must_stop(const kwit_reader *r) {
    return r->loader->status == KWIT_OUT_OF_MEMORY || r->loader->errors > KWIT_MAX_REPORTS ||
           r->has_too_many_nodes;
}

/* The YAML values of a node, without its children's. */
static size_t count_own_values(const kwit_yaml *node) {
    if (node->kind != KWIT_YAML_MAP)
        return kwit_yaml_size(node);
    size_t values = 1;
    for (int32_t i = 0; i < node->count; i++) {
        bool holds_children =
            node->items[i]->count > 0 && kwit_word_index(node->keys[i]->text, kwit_node_names) >= 0;
        values += kwit_yaml_size(node->keys[i]) + (holds_children ? 1 : kwit_yaml_size(node->items[i]));
    }
    return values;
}

static int32_t add_node(kwit_reader *r, const kwit_yaml *at, int32_t depth) {
    kwit_behaviour *b = r->behaviour;
    if (must_stop(r))
        return -1;
    r->values_read += count_own_values(at) + kwit_count_patch_values(at->patches);
    if (b->node_count == KWIT_MOST_NODES || depth > KWIT_MOST_DEPTH || r->values_read > MOST_VALUES) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, at->at,
                  "a behaviour has at most %d nodes, %d deep and of %d values in all, counting each use of a "
                  "tree; simplify it",
                  KWIT_MOST_NODES, KWIT_MOST_DEPTH, MOST_VALUES);
        r->has_too_many_nodes = true;
        return -1;
    }
    if (b->node_count == r->node_capacity) {
        int32_t capacity = kwit_maxi(64, 4 * r->node_capacity);
        kwit_node *nodes = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)capacity, sizeof *nodes);
        if (!nodes)
            return -1;
        if (b->node_count > 0)
            memcpy(nodes, b->nodes, (size_t)b->node_count * sizeof *nodes);
        b->nodes = nodes;
        r->node_capacity = capacity;
    }
    return b->node_count++;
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

/* The value of the one key that says what kind of node this is, or NULL after reporting that it has none. */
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
    if (has_input) {
        if (!kwit_read_consideration(r, map, content, node))
            return;
    } else if (node->kind == KWIT_NODE_VALUE) {
        (void)kwit_read_number(r, content, "'value'", -KWIT_LARGEST, KWIT_LARGEST, &node->value);
    } else if (node->kind == KWIT_NODE_USE) {
        read_use(r, content, depth, node);
    } else {
        read_aggregation(r, map, content, depth, node);
    }

    static const char *const input_keys[] = {"is", "of", "same_target", "delay", "smooth"};
    for (size_t i = 0; !has_input && i < KWIT_COUNT(input_keys); i++)
        kwit_refuse_key(r, map, input_keys[i], "a node with an 'input'");
    if (node->kind != KWIT_NODE_PRODUCT)
        kwit_refuse_key(r, map, "compensation", "a 'product'");
    if (node->kind < KWIT_NODE_PRODUCT)
        kwit_refuse_key(r, map, "threshold", "a list such as 'sum' (elsewhere, use 'curve: {step: x}')");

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
                      .sources = kwit_keep_sources(r, yaml->at, yaml->patches),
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

/* The nodes are read only for their faults, and then thrown away. */
static void read_unused(kwit_reader *r, const kwit_section_index *index) {
    kwit_behaviour *b = r->behaviour;
    int32_t nodes = b->node_count, signals = b->signal_count;
    for (int32_t i = 0; i < index->count && !must_stop(r); i++) {
        if (!index->used[i])
            (void)read_node(r, index->map->items[i], 1);
        b->signal_count = signals;
    }
    b->node_count = nodes;
}

bool kwit_read_unused_nodes(kwit_reader *r) {
    r->action = 0;
    r->list = KWIT_ANY_LIST;
    read_unused(r, &r->trees);
    read_unused(r, &r->facts);
    r->action = r->list = -1;
    return !kwit_read_failed(r);
}
