/* Runs a program's ops. Each is decoded once for a whole tile of vectors, whose values stay in the
 * processor's registers from one step of a node to the next. */
#ifndef KWIT_UTILITY_KERNEL_SIMD_OPS_H
#define KWIT_UTILITY_KERNEL_SIMD_OPS_H

#include "utility/kernel/simd_nodes.h"

/* Vectors in which somebody is due. Functions take their number, `n`, as a constant: TILE or 1. */
typedef struct tile {
    mask due[TILE];
    floats dt[TILE]; /* s since each agent last decided */
    kwit_cell *cells[TILE];
    int32_t slots[TILE];
    bool whole;     /* every lane is due */
    uint32_t steps; /* all, less KWIT_SHAPE_CHECKED if the check has failed */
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
        tally t = {all(0.0f), all(0.0f)};
        for (int32_t i = 0; i < op->count; i++)
            tally_add(&t, node, i, children[op->children[i] * stride]);
        x = tally_end(&t, node, cells);
    }
    x = node_curve(node, cells, due, node_range(node, &op->shape, cells, x));
    return only(known, node_scale(node, &op->shape, cells, x));
}

/* As fixed_range, apply_curve and fixed_scale, with their tests made once. */
KWIT_INLINE void consider(const kwit_op *op, kwit_op_code code, const tile *t, int n, ptrdiff_t offset,
                          floats *result) {
    const kwit_shape *shape = &op->shape;
    const uint32_t steps = shape->steps & t->steps;
    const float *c = shape->prepared;
    floats x[TILE], y[TILE];
    offset += op->offset;
    EACH (v)
        x[v] = load(t->cells[v] + offset, 0);
    if (!(steps & KWIT_SHAPE_CHECKED)) {
        if (!(steps & KWIT_SHAPE_UNIT)) {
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
            y[v] = code == KWIT_OP_SMOOTHSTEP ? smoothstep(x[v])
                   : code == KWIT_OP_SQUARE   ? x[v] * x[v]
                   : code == KWIT_OP_STEP     ? step_up(c, x[v])
                                              : x[v];
    }
    if (steps & KWIT_SHAPE_TO) {
        EACH (v)
            y[v] = stretch(y[v], all(shape->low), all(shape->high));
    }
    if ((steps & (KWIT_SHAPE_WEIGHT | KWIT_SHAPE_CHECKED)) != KWIT_SHAPE_CHECKED) {
        EACH (v) {
            floats input = load(t->cells[v] + offset, 0);
            y[v] = only(equal(input, input), y[v] * shape->weight);
        }
    }
    if (steps & KWIT_SHAPE_CHAINED) {
        EACH (v)
            y[v] = result[v] * y[v];
    }
    EACH (v)
        result[v] = y[v];
}

KWIT_INLINE void store_score(const kwit_op *op, const tile *t, int n, ptrdiff_t offset, const mask *due,
                             const floats *y) {
    offset += op->store_offset;
    if (op->tame && t->whole) {
        EACH (v)
            store(t->cells[v] + offset, 0, everybody(), y[v] + 0.0f);
    } else if (op->tame) {
        EACH (v)
            store(t->cells[v] + offset, 0, due[v], y[v] + 0.0f);
    } else {
        EACH (v)
            store(t->cells[v] + offset, 0, due[v], tidy(y[v] * load_number(t->cells[v], op->factor)));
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
        for (int32_t i = 1; i < op->count; i++) {
            const floats *child = registers + op->children[i] * n;
            EACH (v)
                y[v] = y[v] * child[v];
        }
        break;
    case KWIT_OP_MAX:
        EACH (v)
            y[v] = registers[op->children[0] * n + v];
        for (int32_t i = 1; i < op->count; i++) {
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
        y[v] = all(0.0f);
    for (const kwit_op *op = section->ops, *end = section->end; op < end; op++) {
        run_op(op, t, n, offset, due, registers, y);
        if (!op->outlasts)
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
KWIT_INLINE words note_stray(words strays, words bits) {
#if KWIT_WIDTH == 8
    return (words)_mm256_max_epu32((__m256i)strays, (__m256i)bits);
#else
    return strays | ((bits | (ONE_BITS - bits)) & 0x80000000u);
#endif
}

/* Flags and normalised inputs seldom leave 0 to 1, and one look at each shows it. */
KWIT_INLINE bool are_within_unit(const kwit_program *program, const tile *t, int n, const mask *due) {
    words strays[TILE];
    mask any = nobody();
    EACH (v)
        strays[v] = (words)all_ints(0);
    for (int32_t i = 0; i < program->checked_count; i++) {
        EACH (v)
            strays[v] = note_stray(strays[v], (words)load_ints(t->cells[v] + program->checked[i], 0));
    }
    EACH (v)
        any |= due[v] & other_than(same((ints)((strays[v] | (ONE_BITS - strays[v])) >> 31), all_ints(0)));
    return !mask_bits(any);
}

KWIT_INLINE void run_program(const kwit_program *program, const tile *given, int n, bool whole,
                             floats *registers) {
    /* A copy, so that the compiler need not fear that a store to a cell has changed it. */
    tile t;
    EACH (v)
        t.cells[v] = given->cells[v];
    t.steps = are_within_unit(program, &t, n, given->due) ? ~0u : ~(uint32_t)KWIT_SHAPE_CHECKED;
    for (int32_t i = 0; i < program->section_count; i++) {
        const kwit_list *list = program->sections[i].list;
        for (int32_t place = 0; place < (list ? list->about.most : 1); place++) {
            mask due[TILE], anyone = nobody();
            EACH (v) {
                due[v] = given->due[v];
                if (list)
                    due[v] &= less(all((float)place), to_floats(load_ints(t.cells[v], list->count_row)));
                anyone |= due[v];
            }
            if (!mask_bits(anyone))
                break;
            t.whole = whole && !list;
            run_section(&program->sections[i], &t, n, list ? (ptrdiff_t)place * list->stride * KWIT_BLOCK : 0,
                        due, registers);
        }
    }
}

#endif
