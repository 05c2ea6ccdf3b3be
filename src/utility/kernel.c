/* The kernel: advances the clocks, runs the program and selects, for KWIT_WIDTH agents at a time. It is built
 * once for each instruction set, under the name KWIT_KERNEL. */
#include "utility/lane_nodes.h"
#include "utility/lane_select.h"

#ifndef KWIT_KERNEL
#define KWIT_KERNEL kwit_kernel_plain
#endif

/* The fraction of a second is summed with its rounding error carried over (Knuth's two-sum). */
KWIT_INLINE void advance_clock(kwit_cell *cells, mask due, floats dt, float dt_error) {
    floats rest = load(cells, KWIT_ROW_CLOCK + 1);
    floats sum = rest + dt;
    floats added = sum - rest;
    floats error = load(cells, KWIT_ROW_CLOCK_ERROR) + (((rest - (sum - added)) + (dt - added)) + dt_error);
    ints carry = to_ints(sum);
    sum = sum - to_floats(carry);
    rest = sum + error;
    store(cells, KWIT_ROW_CLOCK + 1, due, rest);
    store(cells, KWIT_ROW_CLOCK_ERROR, due, error - (rest - sum));
    /* It stops after 34 years, before a difference of two times could overflow. */
    ints whole = load_ints(cells, KWIT_ROW_CLOCK);
    store_ints(cells, KWIT_ROW_CLOCK, due & same(whole >> 30, all_ints(0)), whole + carry);
}

KWIT_OUTLINE floats run_node(const kwit_op *op, const floats *registers, kwit_cell *cells,
                             const kwit_cell *target, mask due) {
    const kwit_node *node = op->node;
    floats x;
    mask known = due;
    if (node->kind == KWIT_NODE_VALUE) {
        x = load_number(cells, node->value);
    } else if (node->kind == KWIT_NODE_INPUT) {
        x = load(target, op->row);
        known = equal(x, x);
        if (node->is_count > 0)
            x = test_category(node, x);
    } else {
        tally t = {all(0.0f), all(0.0f)};
        for (int32_t i = 0; i < op->count; i++)
            tally_add(&t, node, i, registers[op->children[i]]);
        x = tally_end(&t, node, cells);
    }
    x = node_curve(node, cells, due, node_range(node, &op->shape, cells, x));
    return pick(known, node_scale(node, &op->shape, cells, x), all(0.0f));
}

KWIT_INLINE floats consider(const kwit_op *op, const kwit_cell *target, kwit_curve_kind curve) {
    floats x = load(target, op->row);
    floats y = apply_curve(curve, op->shape.prepared, fixed_range(&op->shape, x));
    return pick(equal(x, x), fixed_scale(&op->shape, y), all(0.0f));
}

/* `target` is `cells` moved on to the rows of the target being scored. */
KWIT_INLINE void run_section(const kwit_section *section, floats *registers, kwit_cell *cells,
                             kwit_cell *target, mask due) {
    for (const kwit_op *op = section->ops, *end = section->end; op < end; op++) {
        floats result;
        switch (op->code) {
        case KWIT_OP_LINEAR:
            result = consider(op, target, KWIT_CURVE_LINEAR);
            break;
        case KWIT_OP_SMOOTHSTEP:
            result = consider(op, target, KWIT_CURVE_SMOOTHSTEP);
            break;
        case KWIT_OP_POWER:
            result = consider(op, target, KWIT_CURVE_POWER);
            break;
        case KWIT_OP_STEP:
            result = consider(op, target, KWIT_CURVE_STEP);
            break;
        case KWIT_OP_LOGISTIC:
            result = consider(op, target, KWIT_CURVE_LOGISTIC);
            break;
        case KWIT_OP_POINTS:
            result = consider(op, target, KWIT_CURVE_POINTS);
            break;
        case KWIT_OP_PRODUCT:
            result = registers[op->children[0]];
            for (int32_t i = 1; i < op->count; i++)
                result = result * registers[op->children[i]];
            break;
        case KWIT_OP_STORE:
            store(target, op->row, due, tidy(registers[op->result] * load_number(cells, op->factor)));
            continue;
        default:
            result = run_node(op, registers, cells, target, due);
        }
        registers[op->result] = result;
    }
}

KWIT_INLINE void run_program(const kwit_program *program, floats *registers, kwit_cell *cells, mask due) {
    for (int32_t i = 0; i < program->section_count; i++) {
        const kwit_list *list = program->sections[i].list;
        floats count = list ? to_floats(load_ints(cells, list->count_row)) : all(1.0f);
        for (int32_t place = 0; place < (list ? list->about.most : 1); place++) {
            mask present = due & less(all((float)place), count);
            if (!lanes_in(present))
                break;
            kwit_cell *target = list ? cells + (ptrdiff_t)place * list->stride * KWIT_BLOCK : cells;
            run_section(&program->sections[i], registers, cells, target, present);
        }
    }
}

KWIT_INLINE void select_winners(const kwit_group *group, kwit_cell *cells, mask due) {
    const kwit_behaviour *behaviour = group->behaviour;
    for (int32_t i = 0; i < behaviour->channel_count; i++) {
        const kwit_channel *channel = &behaviour->channels[i];
        if (channel->plans)
            continue;
        uint32_t left = lanes_in(channel->plain ? select_plain(behaviour, channel, cells, due) : due);
        for (kwit_cell *lane = cells; left; left >>= 1, lane++) {
            if (left & 1)
                kwit_mind_select(group, (kwit_mind){behaviour, lane}, i);
        }
    }
}

/* The last vector may reach past the columns' end. */
KWIT_INLINE void copy_columns(const kwit_pass *pass, int32_t slot, kwit_cell *cells, mask due) {
    for (int32_t i = 0; i < pass->column_count; i++) {
        floats values = all(0.0f);
        const char *from = pass->columns[i].values + (size_t)slot * sizeof(float);
        if (slot + KWIT_WIDTH <= pass->end)
            memcpy(&values, from, sizeof values);
        else
            memcpy(&values, from, (size_t)(pass->end - slot) * sizeof(float));
        store(cells, pass->columns[i].row, due, values);
    }
}

void KWIT_KERNEL(const kwit_group *group, const kwit_pass *pass) {
    const double dt = pass->dt;
    floats registers[KWIT_REGISTER_FLOATS / KWIT_WIDTH];
    const kwit_behaviour *behaviour = group->behaviour;
    const float step = (float)dt, step_error = (float)(dt - (double)step);
    for (int32_t slot = pass->first; slot < pass->end; slot += KWIT_WIDTH) {
        kwit_cell *cells = kwit_group_mind(group, slot).cells;
        floats steps = dt > 0 ? all(step) : clamp(load(cells, KWIT_ROW_DUE), 0.0f, (float)KWIT_LONGEST_TIME);
        mask due = less(all(0.0f), steps) & same(load_ints(cells, KWIT_ROW_LIVE), all_ints(1));
        uint32_t lanes = lanes_in(due);
        if (!lanes)
            continue;
        copy_columns(pass, slot, cells, due);
        store(cells, KWIT_ROW_DUE, due, -steps);
        advance_clock(cells, due, steps, step_error);
        for (kwit_cell *lane = cells; behaviour->program->prepares && lanes; lanes >>= 1, lane++) {
            if (lanes & 1)
                kwit_mind_prepare((kwit_mind){behaviour, lane});
        }
        run_program(behaviour->program, registers, cells, due);
        select_winners(group, cells, due);
    }
}
