/* Runs a program's ops. Each is decoded once for a whole tile of vectors, whose values stay in the
 * processor's registers from one step of a node to the next. */
#ifndef KWIT_UTILITY_KERNEL_SIMD_OPS_H
#define KWIT_UTILITY_KERNEL_SIMD_OPS_H

#include "utility/kernel/simd_nodes.h"

/* Up to TILE vectors of agents, each with at least one agent that is due. The functions here take the number
 * of vectors as `n`, which is always the constant TILE or 1. */
typedef struct tile {
    mask due[TILE];
    floats dt[TILE]; /* s since each agent last decided */
    kwit_cell *cells[TILE];
    int32_t slots[TILE];
    bool all_due; /* stores need no mask */
    uint32_t
        flags; /* the ops' flags that apply: all, or all but KWIT_SHAPE_CHECKED if the check has failed */
} tile;

/* `children` are `stride` vectors apart for each register, and `offset` leads to the target's rows. */
KWIT_OUTLINE floats run_node(const kwit_op *op, const floats *children, int stride, kwit_cell *cells,
                             ptrdiff_t offset, mask due) {
    const kwit_node *node = op->node;
    floats x;
    mask known = due;
    if (node->kind == KWIT_NODE_VALUE) {
        x = load_number(cells, node->value);
    } else if (node->kind == KWIT_NODE_INPUT) {
        x = load(cells + offset, op->row);
        known = equal(x, x);
        if (node->is_count > 0)
            x = test_category(node, x);
    } else {
        aggregate t = {splat(0.0f), splat(0.0f)};
        for (int32_t i = 0; i < op->child_count; i++)
            aggregate_add(&t, node, i, children[op->children[i] * stride]);
        x = aggregate_end(&t, node, cells);
    }
    x = node_curve(node, cells, due, node_range(node, &op->shape, cells, x));
    return zero_unless(known, node_scale(node, &op->shape, cells, x));
}

/* The curves that need no more than one step. */
KWIT_INLINE floats simple_curve(kwit_op_code code, const float *c, floats x) {
    switch (code) {
    case KWIT_OP_SMOOTHSTEP:
        return smoothstep(x);
    case KWIT_OP_SQUARE:
        return x * x;
    case KWIT_OP_STEP:
        return step_up(c, x);
    default:
        return x;
    }
}

/* Scores a consideration as fixed_range, apply_curve and fixed_scale do, but tests each flag once for the
 * tile. */
KWIT_INLINE void consider(const kwit_op *op, kwit_op_code code, const tile *t, int n, ptrdiff_t offset,
                          floats *result) {
    const kwit_shape *shape = &op->shape;
    const uint32_t flags = shape->flags & t->flags;
    const float *c = shape->prepared;
    floats x[TILE], y[TILE];
    offset += op->offset;
    EACH (v)
        x[v] = load(t->cells[v] + offset, 0);
    if (!(flags & KWIT_SHAPE_CHECKED)) {
        if (!(flags & KWIT_SHAPE_UNIT)) {
            EACH (v)
                x[v] = (x[v] - shape->from) / shape->width;
        }
        EACH (v)
            x[v] = clamp(x[v], 0.0f, 1.0f);
    }
    if (code == KWIT_OP_POINTS) {
        through_points(c, x, true, n, y);
    } else if (code == KWIT_OP_LOGISTIC) {
        logistic(c, x, n, y);
    } else {
        EACH (v)
            y[v] = simple_curve(code, c, x[v]);
    }
    if (flags & KWIT_SHAPE_TO) {
        EACH (v)
            y[v] = stretch(y[v], splat(shape->low), splat(shape->high));
    }
    /* A checked input is not NaN, so without a weight there is nothing to do here. */
    if ((flags & (KWIT_SHAPE_WEIGHT | KWIT_SHAPE_CHECKED)) != KWIT_SHAPE_CHECKED) {
        EACH (v) {
            floats input = load(t->cells[v] + offset, 0);
            y[v] = zero_unless(equal(input, input), y[v] * shape->weight);
        }
    }
    if (flags & KWIT_SHAPE_CHAINED) {
        EACH (v)
            y[v] = result[v] * y[v];
    }
    EACH (v)
        result[v] = y[v];
}

KWIT_INLINE void store_score(const kwit_op *op, const tile *t, int n, ptrdiff_t offset, const mask *due,
                             const floats *y) {
    offset += op->store_offset;
    if (op->stores_as_is && t->all_due) {
        EACH (v)
            store(t->cells[v] + offset, 0, everybody(), y[v] + 0.0f);
    } else if (op->stores_as_is) {
        EACH (v)
            store(t->cells[v] + offset, 0, due[v], y[v] + 0.0f);
    } else {
        EACH (v)
            store(t->cells[v] + offset, 0, due[v], sanitise(y[v] * load_number(t->cells[v], op->factor)));
    }
}

/* `y` is the latest op's result, which a chained one multiplies. */
KWIT_INLINE void run_op(const kwit_op *op, const tile *t, int n, ptrdiff_t offset, const mask *due,
                        floats *registers, floats *y) {
    switch (op->code) {
    case KWIT_OP_LINEAR:
        consider(op, KWIT_OP_LINEAR, t, n, offset, y);
        break;
    case KWIT_OP_SMOOTHSTEP:
        consider(op, KWIT_OP_SMOOTHSTEP, t, n, offset, y);
        break;
    case KWIT_OP_SQUARE:
        consider(op, KWIT_OP_SQUARE, t, n, offset, y);
        break;
    case KWIT_OP_STEP:
        consider(op, KWIT_OP_STEP, t, n, offset, y);
        break;
    case KWIT_OP_LOGISTIC:
        consider(op, KWIT_OP_LOGISTIC, t, n, offset, y);
        break;
    case KWIT_OP_POINTS:
        consider(op, KWIT_OP_POINTS, t, n, offset, y);
        break;
    case KWIT_OP_PRODUCT:
        EACH (v)
            y[v] = registers[op->children[0] * n + v];
        for (int32_t i = 1; i < op->child_count; i++) {
            const floats *child = registers + op->children[i] * n;
            EACH (v)
                y[v] = y[v] * child[v];
        }
        break;
    case KWIT_OP_MAX:
        EACH (v)
            y[v] = registers[op->children[0] * n + v];
        for (int32_t i = 1; i < op->child_count; i++) {
            EACH (v)
                y[v] = larger(registers[op->children[i] * n + v], y[v]);
        }
        break;
    case KWIT_OP_COPY:
        EACH (v)
            y[v] = registers[op->children[0] * n + v];
        break;
    default:
        for (int v = 0; v < n; v++)
            registers[op->result * n + v] = run_node(op, registers + v, n, t->cells[v], offset, due[v]);
        EACH (v)
            y[v] = registers[op->result * n + v];
    }
}

KWIT_INLINE void run_section(const kwit_section *section, const tile *t, int n, ptrdiff_t offset,
                             const mask *due, floats *registers) {
    floats y[TILE];
    EACH (v)
        y[v] = splat(0.0f);
    for (const kwit_op *op = section->ops, *end = section->end; op < end; op++) {
        run_op(op, t, n, offset, due, registers, y);
        if (!op->needs_register)
            continue;
        EACH (v)
            registers[op->result * n + v] = y[v];
        if (op->stores)
            store_score(op, t, n, offset, due, y);
    }
}

#define ONE_BITS 0x3f800000u

/* The bits of a float from 0 to 1 lie from 0 to ONE_BITS, and NaN's do not. The result is above ONE_BITS if
 * either argument is. */
KWIT_INLINE uints note_outliers(uints outliers, uints bits) {
#if KWIT_WIDTH == 8
    return (uints)_mm256_max_epu32((__m256i)outliers, (__m256i)bits);
#else
    return outliers | ((bits | (ONE_BITS - bits)) & 0x80000000u);
#endif
}

/* Flags and normalised inputs seldom leave 0 to 1, and one test of each input shows it. */
KWIT_INLINE bool are_within_unit(const kwit_program *program, const tile *t, int n, const mask *due) {
    uints outliers[TILE];
    mask any = nobody();
    EACH (v)
        outliers[v] = (uints)splat_ints(0);
    for (int32_t i = 0; i < program->checked_count; i++) {
        EACH (v)
            outliers[v] = note_outliers(outliers[v], (uints)load_ints(t->cells[v] + program->checked[i], 0));
    }
    EACH (v)
        any |= due[v] &
               invert(equal_ints((ints)((outliers[v] | (ONE_BITS - outliers[v])) >> 31), splat_ints(0)));
    return !mask_bits(any);
}

/* Narrows `due` to the agents that have a target at `place`. False if none has. */
KWIT_INLINE bool find_agents_with_target(const kwit_list *list, int32_t place, const tile *t, int n,
                                         mask *due) {
    mask anyone = nobody();
    EACH (v) {
        due[v] &= less(splat((float)place), to_floats(load_ints(t->cells[v], list->count_row)));
        anyone |= due[v];
    }
    return mask_bits(anyone) != 0;
}

KWIT_INLINE void run_program(const kwit_program *program, const tile *given, int n, bool all_due,
                             floats *registers) {
    /* This is a copy, so that the compiler knows that no store to a cell changes it. */
    tile t;
    EACH (v)
        t.cells[v] = given->cells[v];
    t.flags = are_within_unit(program, &t, n, given->due) ? ~0u : ~(uint32_t)KWIT_SHAPE_CHECKED;
    for (int32_t i = 0; i < program->section_count; i++) {
        const kwit_list *list = program->sections[i].list;
        int32_t places = list ? list->about.most : 1;
        ptrdiff_t stride = list ? (ptrdiff_t)list->stride * KWIT_BLOCK : 0;
        for (int32_t place = 0; place < places; place++) {
            mask due[TILE];
            EACH (v)
                due[v] = given->due[v];
            if (list && !find_agents_with_target(list, place, &t, n, due))
                break;
            t.all_due = all_due && !list;
            run_section(&program->sections[i], &t, n, place * stride, due, registers);
        }
    }
}

#endif
