/* Runs a program's ops. Each is decoded once for a whole tile of vectors, whose values stay in the
 * processor's registers from one step of a node to the next. */
#ifndef KWIT_UTILITY_LANE_OPS_H
#define KWIT_UTILITY_LANE_OPS_H

#include "utility/lane_nodes.h"

enum {
    TILE = 4 /* vectors */
};

/* Vectors in which somebody is due. Functions take their number, `n`, as a constant: TILE or 1. */
typedef struct tile {
    mask due[TILE];
    kwit_cell *cells[TILE];
    int32_t slots[TILE];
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
                          floats *y) {
    const kwit_shape *shape = &op->shape;
    const float *c = shape->prepared;
    floats x[TILE];
    offset += op->offset;
    EACH (v)
        x[v] = load(t->cells[v] + offset, 0);
    if (!(shape->steps & KWIT_SHAPE_UNIT)) {
        EACH (v)
            x[v] = (x[v] - shape->from) / shape->width;
    }
    EACH (v)
        x[v] = clamp(x[v], 0.0f, 1.0f);
    if (code == KWIT_OP_POINTS) {
        through_points(c, x, n, y);
    } else {
        EACH (v)
            y[v] = code == KWIT_OP_SMOOTHSTEP ? smoothstep(x[v])
                   : code == KWIT_OP_SQUARE   ? x[v] * x[v]
                   : code == KWIT_OP_STEP     ? step_up(c, x[v])
                   : code == KWIT_OP_LOGISTIC ? logistic(c, x[v])
                                              : x[v];
    }
    if (shape->steps & KWIT_SHAPE_TO) {
        EACH (v)
            y[v] = stretch(y[v], all(shape->low), all(shape->high));
    }
    if (shape->steps & KWIT_SHAPE_WEIGHT) {
        EACH (v)
            y[v] = y[v] * shape->weight;
    }
    EACH (v) {
        floats input = load(t->cells[v] + offset, 0);
        y[v] = only(equal(input, input), y[v]);
    }
}

KWIT_INLINE void store_score(const kwit_op *op, const tile *t, int n, ptrdiff_t offset, const mask *due,
                             const floats *y) {
    offset += op->offset;
    if (op->tame) {
        EACH (v)
            store(t->cells[v] + offset, 0, due[v], y[v] + 0.0f);
    } else {
        EACH (v)
            store(t->cells[v] + offset, 0, due[v], tidy(y[v] * load_number(t->cells[v], op->factor)));
    }
}

KWIT_INLINE void run_section(const kwit_section *section, const tile *t, int n, ptrdiff_t offset,
                             const mask *due, floats *registers) {
    for (const kwit_op *op = section->ops, *end = section->end; op < end; op++) {
        floats y[TILE], *result = registers + op->result * n;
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
            if (op->stores)
                store_score(op, t, n, offset, due, y);
            break;
        case KWIT_OP_MAX:
            EACH (v)
                y[v] = registers[op->children[0] * n + v];
            for (int32_t i = 1; i < op->count; i++) {
                EACH (v)
                    y[v] = larger(registers[op->children[i] * n + v], y[v]);
            }
            break;
        case KWIT_OP_STORE:
            store_score(op, t, n, offset, due, result);
            continue;
        default:
            for (int v = 0; v < n; v++)
                result[v] = run_node(op, registers + v, n, t->cells[v], offset, due[v]);
            continue;
        }
        EACH (v)
            result[v] = y[v];
    }
}

KWIT_INLINE void run_program(const kwit_program *program, const tile *given, int n, floats *registers) {
    /* A copy, so that the compiler need not fear that a store to a cell has changed it. */
    tile t;
    EACH (v)
        t.cells[v] = given->cells[v];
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
            if (!lanes_in(anyone))
                break;
            run_section(&program->sections[i], &t, n, list ? (ptrdiff_t)place * list->stride * KWIT_BLOCK : 0,
                        due, registers);
        }
    }
}

#endif
