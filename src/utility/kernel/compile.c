/* Flattens the trees into a program. Equal sub-trees become one op, whatever does not depend on a target is
 * computed once for all of them, and a register is used again when its value is no longer needed. */
#include "utility/kernel/duplicates.h"

#define SURELY_FINITE 1e30 /* a bound on a result that is far enough below FLT_MAX for any rounding */

/* What is known of an op only while compiling. */
typedef struct op_notes {
    int32_t list;     /* whose section it belongs in; -1 for the agent's */
    int32_t last_use; /* the last op that reads it; 0 if none does, and -1 once its register is free again */
    int32_t result;   /* its register */
    double bound;     /* no result of it is larger in size */
} op_notes;

typedef struct compiler {
    kwit_loader *loader;
    kwit_behaviour *b;
    kwit_program *program;
    bool is_out_of_memory;
    kwit_duplicates duplicates;
    int32_t *op_of; /* by original node: its op plus 1, or 0 before it has one */
    kwit_op *ops;   /* in the order emitted. Their children are ops, and not yet registers */
    op_notes *notes;
    int32_t op_count, op_capacity;
    int32_t *free_registers;
    int32_t free_count;
} compiler;

static void *take(compiler *c, kwit_arena *arena, int32_t count, size_t size) {
    void *items = kwit_loader_take(c->loader, arena, (size_t)count, size);
    c->is_out_of_memory |= !items;
    return items;
}

/* Memory that lasts as long as the load. */
static void *scratch(compiler *c, int32_t count, size_t size) {
    return take(c, &c->loader->scratch, count, size);
}

/* Memory that lasts as long as the behaviour. */
static void *keep(compiler *c, int32_t count, size_t size) {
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
        shape.flags = KWIT_SHAPE_RANGE;
        if (shape.from == 0 && shape.width == 1)
            shape.flags |= KWIT_SHAPE_UNIT;
    }
    if (!kwit_is_constant(node->to[0], 0) || !kwit_is_constant(node->to[1], 1))
        shape.flags |= KWIT_SHAPE_TO;
    if (!kwit_is_constant(node->weight, 1))
        shape.flags |= KWIT_SHAPE_WEIGHT;
    if (kwit_has_param(node->range) || kwit_has_param(node->to) || node->weight.row >= 0)
        shape.flags |= KWIT_SHAPE_PARAMS;
    return shape;
}

/* ---- Emitting ops ---- */

/* Whether one of the ops from KWIT_OP_LINEAR on can score it. */
static bool is_common_consideration(const kwit_node *node, const kwit_shape *shape) {
    if (node->kind != KWIT_NODE_INPUT || node->is_count > 0 || !(shape->flags & KWIT_SHAPE_RANGE))
        return false;
    if ((shape->flags & KWIT_SHAPE_PARAMS) || !shape->prepared)
        return false;
    if (shape->curve == KWIT_CURVE_POWER)
        return shape->prepared[0] == 2;
    return shape->curve <= KWIT_CURVE_POINTS;
}

static kwit_op_code code_of(const compiler *c, int32_t index) {
    const kwit_node *node = &c->b->nodes[index];
    const kwit_shape *shape = &c->program->shapes[index];
    if (is_common_consideration(node, shape))
        return (kwit_op_code)(KWIT_OP_LINEAR + (int32_t)shape->curve);
    bool only_aggregates =
        kwit_shape_is_identity(shape) && node->compensation == KWIT_COMPENSATION_NONE && !node->has_threshold;
    if (only_aggregates && node->kind == KWIT_NODE_PRODUCT)
        return KWIT_OP_PRODUCT;
    if (only_aggregates && node->kind == KWIT_NODE_MAX)
        return KWIT_OP_MAX;
    return KWIT_OP_NODE;
}

static bool is_consideration(kwit_op_code code) {
    return code >= KWIT_OP_LINEAR;
}

/* A loose bound on the size of an op's results. It is infinite where there is no simple one. */
static double bound_of(const compiler *c, const kwit_op *op) {
    if (op->code == KWIT_OP_NODE)
        return INFINITY;
    double bound = 1;
    for (int32_t i = 0; op->children && i < op->child_count; i++)
        bound *= c->notes[op->children[i]].bound;
    for (int32_t i = 1; op->code == KWIT_OP_POINTS && i < op->node->curve.count; i += 2)
        bound += fabs(op->node->curve.numbers[i].value);
    double stretch = 1 + 2 * fabs((double)op->shape.low) + fabs((double)op->shape.high);
    return bound * stretch * (1 + fabs((double)op->shape.weight));
}

static int32_t append(compiler *c, kwit_op op, int32_t list, double bound) {
    KWIT_ASSERT(c->op_count < c->op_capacity);
    c->ops[c->op_count] = op;
    c->notes[c->op_count] = (op_notes){.list = list, .bound = bound};
    return c->op_count++;
}

static int32_t add_op(compiler *c, int32_t index, const int32_t *children, int32_t child_count) {
    const kwit_node *node = &c->b->nodes[index];
    kwit_op op = {.code = code_of(c, index),
                  .row = node->row,
                  .offset = node->row * KWIT_BLOCK,
                  .child_count = child_count,
                  .children = children,
                  .node = node,
                  .shape = c->program->shapes[index]};
    return append(c, op, node->list, bound_of(c, &op));
}

static int32_t add_copy(compiler *c, int32_t source, int32_t list) {
    int32_t *child = keep(c, 1, sizeof *child);
    if (child)
        *child = source;
    return append(c, (kwit_op){.code = KWIT_OP_COPY, .child_count = 1, .children = child}, list,
                  c->notes[source].bound);
}

/* A product is a chain when each child after the first can multiply the product so far by itself. The product
 * then needs no op of its own. That holds for considerations that nothing else uses. */
static bool can_chain(const compiler *c, int32_t index) {
    const kwit_node *node = &c->b->nodes[index];
    if (code_of(c, index) != KWIT_OP_PRODUCT || node->child_count < 2)
        return false;
    for (int32_t child = 1 + node[1].size; child < node->size; child += node[child].size) {
        int32_t original = c->duplicates.original[index + child];
        bool is_shared = c->duplicates.uses[original] != c->duplicates.uses[index];
        if (is_shared || node[child].list != node->list || !is_consideration(code_of(c, original)))
            return false;
    }
    return true;
}

/* `so_far` is the op of the product up to here. A link must come straight after it, so it is copied if need
 * be. */
static int32_t add_link(compiler *c, int32_t index, int32_t *so_far) {
    int32_t list = c->b->nodes[index].list;
    if (*so_far != c->op_count - 1 || c->notes[*so_far].list != list)
        *so_far = add_copy(c, *so_far, list);
    int32_t op = add_op(c, index, so_far, 1);
    c->ops[op].shape.flags |= KWIT_SHAPE_CHAINED;
    return op;
}

/* Returns the op that gives the node's score. */
static int32_t emit(compiler *c, int32_t index) {
    index = c->duplicates.original[index];
    if (c->op_of[index] != 0)
        return c->op_of[index] - 1;
    const kwit_node *node = &c->b->nodes[index];
    int32_t *children = keep(c, node->child_count, sizeof *children);
    bool is_chain = children && can_chain(c, index);
    for (int32_t i = 0, child = 1; children && i < node->child_count; i++, child += node[child].size) {
        if (is_chain && i > 0)
            children[i] = add_link(c, c->duplicates.original[index + child], &children[i - 1]);
        else
            children[i] = emit(c, index + child);
    }
    int32_t op = is_chain ? children[node->child_count - 1] : add_op(c, index, children, node->child_count);
    c->op_of[index] = op + 1;
    return op;
}

/* Writes a node's score, times `factor`, to a row. The node may be -1, for none. */
static void emit_store(compiler *c, int32_t node, int32_t list, int32_t row, kwit_number factor) {
    if (node < 0)
        return;
    KWIT_ASSERT(row >= 0 && row < c->b->row_count);
    int32_t source = emit(c, node);
    kwit_op *op = &c->ops[source];
    if (op->stores || c->notes[source].list != list)
        op = &c->ops[add_copy(c, source, list)];
    op->stores = op->needs_register = true;
    op->stores_as_is = c->notes[source].bound < SURELY_FINITE && kwit_is_constant(factor, 1);
    op->store_offset = row * KWIT_BLOCK;
    op->factor = factor;
}

/* Only the game's inputs that are declared to lie from 0 to 1 are checked. One that often lay outside would
 * fail the test for all of them. */
static bool reads_unit_input(const compiler *c, const kwit_op *op) {
    if (!is_consideration(op->code) || !(op->shape.flags & KWIT_SHAPE_UNIT))
        return false;
    const kwit_input *input = &c->b->inputs[op->node->input];
    return input->builtin < 0 && op->row == input->row && input->about.low == 0 && input->about.high == 1;
}

static void choose_checked_inputs(compiler *c) {
    bool *is_listed = scratch(c, c->b->input_count, sizeof *is_listed);
    int32_t *checked = keep(c, c->b->input_count, sizeof *checked);
    for (int32_t i = 0; is_listed && checked && i < c->op_count; i++) {
        kwit_op *op = &c->ops[i];
        if (!reads_unit_input(c, op))
            continue;
        op->shape.flags |= KWIT_SHAPE_CHECKED;
        if (!is_listed[op->node->input])
            checked[c->program->checked_count++] = op->offset;
        is_listed[op->node->input] = true;
    }
    c->program->checked = checked;
}

/* ---- Registers and sections ---- */

static void note_use(compiler *c, int32_t op, int32_t user) {
    KWIT_ASSERT(op < user);
    op_notes *notes = &c->notes[op];
    c->ops[op].needs_register |= !(c->ops[user].shape.flags & KWIT_SHAPE_CHAINED);
    /* A list's section runs many times, so what it reads from the agent's must last to the end. */
    bool crosses_sections = notes->list != c->notes[user].list;
    notes->last_use = crosses_sections ? INT32_MAX : kwit_maxi(notes->last_use, user);
}

static void free_register(compiler *c, int32_t op) {
    c->notes[op].last_use = -1;
    c->free_registers[c->free_count++] = c->notes[op].result;
}

/* The op as it will run, with registers in place of the ops that are its children. */
static kwit_op with_registers(compiler *c, int32_t index) {
    kwit_op op = c->ops[index];
    int32_t *children = (int32_t *)op.children;
    for (int32_t i = 0; i < op.child_count; i++) {
        int32_t child = children[i];
        children[i] = c->notes[child].result;
        if (c->notes[child].last_use == index)
            free_register(c, child);
    }
    op.result = c->free_count > 0 ? c->free_registers[--c->free_count] : c->program->register_count++;
    c->notes[index].result = op.result;
    if (c->notes[index].last_use == 0)
        free_register(c, index);
    return op;
}

static void make_sections(compiler *c) {
    kwit_program *program = c->program;
    kwit_section *sections = keep(c, c->b->list_count + 1, sizeof *sections);
    kwit_op *next = keep(c, c->op_count, sizeof *next);
    c->free_registers = scratch(c, c->op_count, sizeof *c->free_registers);
    if (c->is_out_of_memory)
        return;
    for (int32_t i = 0; i < c->op_count; i++) {
        for (int32_t j = 0; j < c->ops[i].child_count; j++)
            note_use(c, c->ops[i].children[j], i);
    }
    for (int32_t list = -1; list < c->b->list_count; list++) {
        kwit_section section = {.list = list < 0 ? NULL : &c->b->lists[list], .ops = next};
        for (int32_t i = 0; i < c->op_count; i++) {
            if (c->notes[i].list == list)
                *next++ = with_registers(c, i);
        }
        section.end = next;
        if (section.end > section.ops)
            sections[program->section_count++] = section;
    }
    program->sections = sections;
    program->op_count = c->op_count;
}

/* ---- Channels ---- */

/* Whether simd_select.h handles all that the action uses. */
static bool can_select_with_simd(const kwit_behaviour *b, const kwit_channel *channel, int32_t index) {
    const kwit_action *action = &b->actions[index];
    bool ends_by_itself =
        kwit_command_is_instant(b, &action->command) || !kwit_is_constant(action->timeout, 0);
    bool is_cooling_fallback = index == channel->fallback && !kwit_is_constant(action->cooldown, 0);
    return action->list < 0 && action->draw_row < 0 && !action->commits && !action->goal &&
           !action->command.has_nodes && !ends_by_itself && !is_cooling_fallback;
}

/* Whether the channel's action number `nth` has only a score and the first one's min_score, and comes in a
 * run from the first, both in the file and among the rows. */
static bool has_only_a_score(const kwit_behaviour *b, const kwit_channel *channel, int32_t nth) {
    const kwit_action *first = &b->actions[channel->actions[0]], *action = &b->actions[channel->actions[nth]];
    bool has_timer = action->stopped_row >= 0 || !kwit_is_constant(action->min_time, 0);
    bool is_favoured =
        action->keep >= 0 || !kwit_is_constant(action->rank, 0) || !kwit_is_constant(action->inertia, 0);
    bool is_in_the_run = action == first + nth && action->score_row == first->score_row + nth;
    return !has_timer && !is_favoured && is_in_the_run &&
           kwit_numbers_equal(action->min_score, first->min_score);
}

static kwit_selector selector_of(const kwit_behaviour *b, const kwit_channel *channel) {
    if (channel->policy != KWIT_POLICY_HIGHEST || channel->action_count == 0)
        return KWIT_SELECTOR_GENERAL;
    kwit_selector selector = KWIT_SELECTOR_SIMD_SCORES;
    for (int32_t i = 0; i < channel->action_count; i++) {
        if (!can_select_with_simd(b, channel, channel->actions[i]))
            return KWIT_SELECTOR_GENERAL;
        if (!has_only_a_score(b, channel, i))
            selector = KWIT_SELECTOR_SIMD;
    }
    return selector;
}

/* ---- The whole program ---- */

static void emit_stores(compiler *c) {
    const kwit_behaviour *b = c->b;
    for (const kwit_action *action = b->actions; action < b->actions + b->action_count; action++) {
        emit_store(c, action->score, action->list, action->score_row, action->weight);
        emit_store(c, action->keep, action->list, action->keep_row, action->weight);
    }
    for (int32_t i = 0; i < b->vocabulary.settings.count; i++)
        emit_store(c, b->settings[i].node, -1, b->settings[i].number.row, kwit_constant(1));
}

static bool needs_preparing(const kwit_behaviour *b) {
    return b->remembers_targets || b->signal_count > 0 || b->variable_count > 0;
}

bool kwit_compile(kwit_loader *loader, kwit_behaviour *b, kwit_origin at) {
    /* A node may take an op and a copy, and each store may take another copy. */
    int32_t most_ops = 2 * b->node_count + 2 * b->action_count + b->vocabulary.settings.count;
    compiler c = {.loader = loader, .b = b, .op_capacity = most_ops};
    c.program = keep(&c, 1, sizeof *c.program);
    kwit_shape *shapes = keep(&c, b->node_count, sizeof *shapes);
    c.op_of = scratch(&c, b->node_count, sizeof *c.op_of);
    c.ops = scratch(&c, most_ops, sizeof *c.ops);
    c.notes = scratch(&c, most_ops, sizeof *c.notes);
    if (c.is_out_of_memory)
        return false;
    for (int32_t i = 0; i < b->node_count; i++)
        shapes[i] = shape_of(&b->nodes[i]);
    c.program->shapes = shapes;
    c.program->prepares = needs_preparing(b);
    b->program = c.program;
    if (!kwit_find_duplicates(loader, b, shapes, &c.duplicates))
        return false;
    emit_stores(&c);
    choose_checked_inputs(&c);
    make_sections(&c);
    for (int32_t i = 0; i < b->channel_count; i++)
        b->channels[i].selector = selector_of(b, &b->channels[i]);
    if (c.program->register_count > KWIT_REGISTER_FLOATS)
        return kwit_fail(loader, KWIT_OVER_LIMIT, at,
                         "scoring needs over %d values at once; split the longest lists of nodes into groups",
                         KWIT_REGISTER_FLOATS);
    return !c.is_out_of_memory;
}
