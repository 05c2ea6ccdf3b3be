/* Flattens the trees into the kernel's program: equal sub-trees become one op, what does not depend on a
 * target is computed once for all of them, and a register is reused when its value is no longer needed. */
#include "base/random.h"
#include "utility/kernel/program.h"

#include <string.h>

typedef struct compiler {
    kwit_loader *loader;
    kwit_origin at;
    bool is_out_of_memory;
    kwit_behaviour *b;
    kwit_program *program;
    int32_t *twin;   /* by node: the one that stands for all that equal it */
    int32_t *copies; /* by twin: how many nodes it stands for */
    int32_t *op_of;  /* by twin: its op, plus 1; 0 before it has one */
    kwit_op *ops;    /* in the order emitted, naming ops in place of registers */
    int32_t *list_of, *last_use;
    double *bounds;
    int32_t op_count;
} compiler;

static void *take(compiler *c, kwit_arena *arena, size_t count, size_t size) {
    void *items = kwit_loader_take(c->loader, arena, count, size);
    c->is_out_of_memory |= !items;
    return items;
}

/* Memory that lasts as long as the load. */
static void *scratch(compiler *c, int32_t count, size_t size) {
    return take(c, &c->loader->scratch, (size_t)count, size);
}

/* Memory that lasts as long as the behaviour. */
static void *keep(compiler *c, size_t count, size_t size) {
    return take(c, &c->b->arena, count, size);
}

static kwit_shape shape_of(const kwit_node *node) {
    kwit_shape shape = {.curve = node->curve.kind,
                        .prepared = node->curve.prepared,
                        .from = (float)node->range[0].value,
                        .low = (float)node->to[0].value,
                        .high = (float)node->to[1].value,
                        .weight = (float)node->weight.value};
    if (node->has_range) {
        shape.width = (float)node->range[1].value - shape.from;
        shape.steps = KWIT_SHAPE_RANGE | (shape.from == 0 && shape.width == 1 ? KWIT_SHAPE_UNIT : 0);
    }
    if (!kwit_is_constant(node->to[0], 0) || !kwit_is_constant(node->to[1], 1))
        shape.steps |= KWIT_SHAPE_TO;
    if (!kwit_is_constant(node->weight, 1))
        shape.steps |= KWIT_SHAPE_WEIGHT;
    if (node->range[0].row >= 0 || node->range[1].row >= 0 || node->to[0].row >= 0 || node->to[1].row >= 0 ||
        node->weight.row >= 0)
        shape.steps |= KWIT_SHAPE_LIVE;
    return shape;
}

enum {
    SIGNATURE_NUMBERS = 8
};

/* All of a node's own that affects its score, without padding, so that it can be hashed and compared whole.
 */
typedef struct signature {
    double values[SIGNATURE_NUMBERS];
    int32_t rows[SIGNATURE_NUMBERS];
    int32_t facts[8];
} signature;

static signature signature_of(const kwit_node *n) {
    const kwit_number numbers[] = {n->value, n->threshold, n->range[0], n->range[1],
                                   n->to[0], n->to[1],     n->weight};
    signature s = {.facts = {(int32_t)n->kind, n->row, n->child_count, n->is_count, (int32_t)n->compensation,
                             n->has_threshold + 2 * n->has_range, (int32_t)n->curve.kind, n->curve.count}};
    for (size_t i = 0; i < KWIT_COUNT(numbers); i++) {
        s.values[i] = numbers[i].value;
        s.rows[i] = numbers[i].row;
    }
    return s;
}

static uint64_t hash_node(const compiler *c, int32_t index) {
    const kwit_node *node = &c->b->nodes[index];
    signature s = signature_of(node);
    uint64_t hash = kwit_hash_bytes(0, &s, sizeof s);
    for (int32_t i = 0; i < node->curve.count; i++)
        hash = kwit_hash_bytes(hash + (uint32_t)node->curve.numbers[i].row, &node->curve.numbers[i].value,
                               sizeof(double));
    for (int32_t i = 0; i < node->is_count; i++)
        hash = kwit_hash_join(hash, (uint64_t)node->is[i]);
    for (int32_t child = 1; child < node->size; child += node[child].size)
        hash = kwit_hash_join(hash, (uint64_t)c->twin[index + child]);
    return kwit_mix(hash);
}

static bool are_equal(const compiler *c, int32_t first, int32_t second) {
    const kwit_node *a = &c->b->nodes[first], *b = &c->b->nodes[second];
    signature of_a = signature_of(a), of_b = signature_of(b);
    bool equal = memcmp(of_a.facts, of_b.facts, sizeof of_a.facts) == 0;
    for (int32_t i = 0; equal && i < SIGNATURE_NUMBERS; i++)
        equal = of_a.rows[i] == of_b.rows[i] && of_a.values[i] == of_b.values[i];
    for (int32_t i = 0; equal && i < a->curve.count; i++)
        equal = a->curve.numbers[i].row == b->curve.numbers[i].row &&
                a->curve.numbers[i].value == b->curve.numbers[i].value;
    for (int32_t i = 0; equal && i < a->is_count; i++)
        equal = a->is[i] == b->is[i];
    for (int32_t i = 1, j = 1; equal && i < a->size; i += a[i].size, j += b[j].size)
        equal = c->twin[first + i] == c->twin[second + j];
    return equal;
}

static bool is_unshaped(const kwit_shape *shape) {
    return shape->steps == 0 && shape->curve == KWIT_CURVE_LINEAR;
}

static bool find_twins(compiler *c) {
    uint32_t mask = 15;
    while (mask < 2u * (uint32_t)c->b->node_count)
        mask = 2 * mask + 1;
    int32_t *table = scratch(c, (int32_t)mask + 1, sizeof *table);
    /* Backwards, children come before their parents. */
    for (int32_t i = c->b->node_count - 1; table && i >= 0; i--) {
        if (c->b->nodes[i].kind == KWIT_NODE_USE && is_unshaped(&c->program->shapes[i])) {
            c->twin[i] = c->twin[i + 1];
            continue;
        }
        uint32_t at = (uint32_t)hash_node(c, i) & mask;
        while (table[at] && !are_equal(c, table[at] - 1, i))
            at = (at + 1) & mask;
        if (!table[at])
            table[at] = i + 1;
        c->twin[i] = table[at] - 1;
        c->copies[c->twin[i]]++;
    }
    return table != NULL;
}

static kwit_op_code code_of(const kwit_node *node, const kwit_shape *shape) {
    if (is_unshaped(shape) && !node->compensation && !node->has_threshold && node->kind != KWIT_NODE_INPUT)
        return node->kind == KWIT_NODE_PRODUCT ? KWIT_OP_PRODUCT
               : node->kind == KWIT_NODE_MAX   ? KWIT_OP_MAX
                                               : KWIT_OP_NODE;
    bool fixed = (shape->steps & (KWIT_SHAPE_RANGE | KWIT_SHAPE_LIVE)) == KWIT_SHAPE_RANGE && shape->prepared;
    if (node->kind != KWIT_NODE_INPUT || !fixed || node->is_count > 0 || shape->curve > KWIT_CURVE_POINTS ||
        (shape->curve == KWIT_CURVE_POWER && shape->prepared[0] != 2))
        return KWIT_OP_NODE;
    return (kwit_op_code)(KWIT_OP_LINEAR + (int32_t)shape->curve);
}

/* No result of an op is larger than this; infinity where that is not plain to see. */
static double bound_of(const compiler *c, const kwit_op *op) {
    double bound = op->code == KWIT_OP_NODE ? INFINITY : 1;
    for (int32_t i = 0; op->children && i < op->count; i++)
        bound *= c->bounds[op->children[i]];
    for (int32_t i = 1; op->code == KWIT_OP_POINTS && i < op->node->curve.count; i += 2)
        bound += fabs(op->node->curve.numbers[i].value);
    return bound * (1 + 2 * fabs((double)op->shape.low) + fabs((double)op->shape.high)) *
           (1 + fabs((double)op->shape.weight));
}

static bool is_consideration(kwit_op_code code) {
    return code >= KWIT_OP_LINEAR;
}

/* Whether each child after the first can multiply by the product so far, which then needs no op of its own.
 */
static bool can_chain(const compiler *c, int32_t index) {
    const kwit_node *node = &c->b->nodes[index];
    bool can = code_of(node, &c->program->shapes[index]) == KWIT_OP_PRODUCT && node->child_count > 1;
    for (int32_t child = can ? 1 + node[1].size : 0; can && child < node->size; child += node[child].size) {
        int32_t twin = c->twin[index + child];
        can = c->copies[twin] == c->copies[index] && node[child].list == node->list &&
              is_consideration(code_of(&c->b->nodes[twin], &c->program->shapes[twin]));
    }
    return can;
}

static int32_t add_op(compiler *c, int32_t index, const int32_t *children, int32_t count) {
    const kwit_node *node = &c->b->nodes[index];
    const kwit_shape *shape = &c->program->shapes[index];
    c->ops[c->op_count] = (kwit_op){.code = code_of(node, shape),
                                    .row = node->row,
                                    .count = count,
                                    .children = children,
                                    .node = node,
                                    .shape = *shape};
    c->bounds[c->op_count] = bound_of(c, &c->ops[c->op_count]);
    c->list_of[c->op_count] = node->list;
    return c->op_count++;
}

static int32_t add_copy(compiler *c, int32_t source, int32_t list) {
    int32_t *child = keep(c, 1, sizeof *child);
    if (child)
        *child = source;
    c->ops[c->op_count] = (kwit_op){.code = KWIT_OP_COPY, .count = 1, .children = child};
    c->bounds[c->op_count] = c->bounds[source];
    c->list_of[c->op_count] = list;
    return c->op_count++;
}

/* `so_far` names the op of the product up to here, which must come just before. */
static int32_t add_link(compiler *c, int32_t index, int32_t *so_far) {
    int32_t list = c->b->nodes[index].list;
    if (*so_far != c->op_count - 1 || c->list_of[*so_far] != list)
        *so_far = add_copy(c, *so_far, list);
    int32_t op = add_op(c, index, so_far, 1);
    c->ops[op].shape.steps |= KWIT_SHAPE_CHAINED;
    return op;
}

/* The op that gives the node's score. */
static int32_t emit(compiler *c, int32_t index) {
    index = c->twin[index];
    if (c->op_of[index])
        return c->op_of[index] - 1;
    const kwit_node *node = &c->b->nodes[index];
    int32_t *children = keep(c, (size_t)node->child_count, sizeof *children);
    bool chains = children && can_chain(c, index);
    for (int32_t i = 0, child = 1; children && i < node->child_count; i++, child += node[child].size)
        children[i] =
            chains && i > 0 ? add_link(c, c->twin[index + child], &children[i - 1]) : emit(c, index + child);
    c->op_of[index] =
        1 + (chains ? children[node->child_count - 1] : add_op(c, index, children, node->child_count));
    return c->op_of[index] - 1;
}

static void emit_store(compiler *c, int32_t node, int32_t list, int32_t row, kwit_number factor) {
    if (node < 0)
        return;
    int32_t source = emit(c, node);
    kwit_op *op = &c->ops[source];
    if (op->stores || c->list_of[source] != list)
        op = &c->ops[add_copy(c, source, list)];
    op->stores = op->outlasts = true;
    op->tame = c->bounds[source] < 1e30 && kwit_is_constant(factor, 1);
    op->store_offset = row * KWIT_BLOCK;
    op->factor = factor;
}

static void note_use(compiler *c, int32_t op, int32_t user) {
    c->ops[op].outlasts |= !(c->ops[user].shape.steps & KWIT_SHAPE_CHAINED);
    /* A list's section runs many times, so what it reads from the agent's must last to the end. */
    c->last_use[op] = c->list_of[op] != c->list_of[user] ? INT32_MAX : kwit_maxi(c->last_use[op], user);
}

typedef struct registers {
    int32_t *of_op, *spare;
    int32_t spare_count, count;
} registers;

static int32_t read_register(compiler *c, registers *pool, int32_t op, int32_t user) {
    if (c->last_use[op] == user) {
        c->last_use[op] = -1;
        pool->spare[pool->spare_count++] = pool->of_op[op];
    }
    return pool->of_op[op];
}

static kwit_op with_registers(compiler *c, registers *pool, int32_t index) {
    kwit_op op = c->ops[index];
    op.offset = op.row * KWIT_BLOCK;
    int32_t *children = (int32_t *)op.children;
    for (int32_t i = 0; i < op.count; i++)
        children[i] = read_register(c, pool, children[i], index);
    op.result = pool->of_op[index] = pool->spare_count > 0 ? pool->spare[--pool->spare_count] : pool->count++;
    if (c->last_use[index] == 0)
        pool->spare[pool->spare_count++] = op.result;
    return op;
}

static bool make_sections(compiler *c) {
    kwit_program *program = c->program;
    kwit_section *sections = keep(c, (size_t)c->b->list_count + 1, sizeof *sections);
    kwit_op *next = keep(c, (size_t)c->op_count, sizeof *next);
    registers pool = {.of_op = scratch(c, c->op_count, sizeof(int32_t))};
    pool.spare = scratch(c, c->op_count, sizeof(int32_t));
    if (c->is_out_of_memory)
        return false;
    for (int32_t i = 0; i < c->op_count; i++) {
        for (int32_t j = 0; j < c->ops[i].count; j++)
            note_use(c, c->ops[i].children[j], i);
    }
    for (int32_t list = -1; list < c->b->list_count; list++) {
        kwit_section section = {list < 0 ? NULL : &c->b->lists[list], next, NULL};
        for (int32_t i = 0; i < c->op_count; i++) {
            if (c->list_of[i] == list)
                *next++ = with_registers(c, &pool, i);
        }
        section.end = next;
        if (section.end > section.ops)
            sections[program->section_count++] = section;
    }
    program->sections = sections;
    program->op_count = c->op_count;
    program->register_count = pool.count;
    return pool.count <= KWIT_REGISTER_FLOATS ||
           kwit_fail(c->loader, KWIT_OVER_LIMIT, c->at,
                     "scoring needs over %d values at once; split the longest lists of nodes into groups",
                     KWIT_REGISTER_FLOATS);
}

/* Only the game's inputs that are declared to lie from 0 to 1: one that strays would spoil the look for all.
 */
static bool choose_checked(compiler *c) {
    int32_t *readers = scratch(c, c->b->input_count, sizeof *readers);
    int32_t *checked = keep(c, (size_t)c->b->input_count, sizeof *checked);
    for (int32_t i = 0; readers && checked && i < c->op_count; i++) {
        kwit_op *op = &c->ops[i];
        const kwit_input *input = is_consideration(op->code) ? &c->b->inputs[op->node->input] : NULL;
        if (!input || input->builtin >= 0 || op->row != input->row || !(op->shape.steps & KWIT_SHAPE_UNIT) ||
            input->about.low != 0 || input->about.high != 1)
            continue;
        op->shape.steps |= KWIT_SHAPE_CHECKED;
        if (readers[op->node->input]++ == 0)
            checked[c->program->checked_count++] = op->row * KWIT_BLOCK;
    }
    c->program->checked = checked;
    return readers && checked;
}

static void classify(const kwit_behaviour *b, kwit_channel *channel) {
    channel->plain = channel->bare = channel->policy == KWIT_POLICY_HIGHEST && channel->action_count > 0;
    for (int32_t i = 0; i < channel->action_count; i++) {
        const kwit_action *a = &b->actions[channel->actions[i]], *first = &b->actions[channel->actions[0]];
        bool instant = a->command.manoeuvre >= 0 && b->manoeuvres[a->command.manoeuvre].instant;
        bool cooling_fallback = channel->actions[i] == channel->fallback && !kwit_is_constant(a->cooldown, 0);
        channel->plain &= a->list < 0 && a->draw_row < 0 && !a->commits && !a->goal &&
                          !a->command.has_nodes && !instant && kwit_is_constant(a->timeout, 0) &&
                          !cooling_fallback;
        channel->bare &= a->keep < 0 && a->stopped_row < 0 && kwit_is_constant(a->rank, 0) &&
                         kwit_is_constant(a->inertia, 0) && kwit_is_constant(a->min_time, 0) &&
                         a->min_score.row == first->min_score.row &&
                         a->min_score.value == first->min_score.value && a == first + i &&
                         a->score_row == first->score_row + i;
    }
    channel->bare &= channel->plain;
}

bool kwit_compile(kwit_loader *loader, kwit_behaviour *b, kwit_origin at) {
    compiler c = {.loader = loader, .at = at, .b = b};
    c.program = keep(&c, 1, sizeof *c.program);
    int32_t most_ops = 2 * b->node_count + 2 * b->action_count + b->vocabulary.settings.count;
    kwit_shape *shapes = keep(&c, (size_t)b->node_count, sizeof *shapes);
    c.twin = scratch(&c, b->node_count, sizeof *c.twin);
    c.copies = scratch(&c, b->node_count, sizeof *c.copies);
    c.op_of = scratch(&c, b->node_count, sizeof *c.op_of);
    c.ops = scratch(&c, most_ops, sizeof *c.ops);
    c.list_of = scratch(&c, most_ops, sizeof *c.list_of);
    c.bounds = scratch(&c, most_ops, sizeof *c.bounds);
    c.last_use = scratch(&c, most_ops, sizeof *c.last_use);
    if (c.is_out_of_memory)
        return false;
    for (int32_t i = 0; i < b->node_count; i++)
        shapes[i] = shape_of(&b->nodes[i]);
    c.program->shapes = shapes;
    b->program = c.program;
    if (!find_twins(&c))
        return false;
    for (int32_t i = 0; i < b->action_count; i++) {
        const kwit_action *action = &b->actions[i];
        emit_store(&c, action->score, action->list, action->score_row, action->weight);
        emit_store(&c, action->keep, action->list, action->keep_row, action->weight);
    }
    for (int32_t i = 0; i < b->vocabulary.settings.count; i++)
        emit_store(&c, b->settings[i].node, -1, b->settings[i].number.row, kwit_constant(1));
    for (int32_t i = 0; i < b->channel_count; i++)
        classify(b, &b->channels[i]);
    c.program->prepares = b->signal_count > 0;
    for (int32_t i = 0; i < b->list_count; i++)
        c.program->prepares |= b->lists[i].memory_rows > 0;
    return choose_checked(&c) && make_sections(&c);
}
