/* One node's arithmetic, shared by the kernel and by explanations so that both give the same bits. */
#ifndef KWIT_UTILITY_KERNEL_SIMD_NODES_H
#define KWIT_UTILITY_KERNEL_SIMD_NODES_H

#include "utility/kernel/curve.h"
#include "utility/kernel/program.h"
#include "utility/kernel/simd_curves.h"

#include <float.h>

/* An input without a range is clamped to this size, so that an infinite one times 0 is still 0. */
#define KWIT_HUGE 1e18f

/* It divides by the width, since multiplying by the reciprocal rounds twice. So 30 in [0, 100] gives exactly
 * the float that "0.3" reads as. */
KWIT_INLINE floats fixed_range(const kwit_shape *shape, floats x) {
    if (!(shape->flags & KWIT_SHAPE_UNIT))
        x = (x - shape->from) / shape->width;
    return clamp(x, 0.0f, 1.0f);
}

/* Maps 0 to `low` and 1 to `high`, both exactly. */
KWIT_INLINE floats stretch(floats y, floats low, floats high) {
    return low * (1.0f - y) + high * y;
}

KWIT_INLINE floats fixed_scale(const kwit_shape *shape, floats y) {
    if (shape->flags & KWIT_SHAPE_TO)
        y = stretch(y, splat(shape->low), splat(shape->high));
    if (shape->flags & KWIT_SHAPE_WEIGHT)
        y = y * shape->weight;
    return y;
}

KWIT_INLINE floats node_range(const kwit_node *node, const kwit_shape *shape, const kwit_cell *cells,
                              floats x) {
    if (!(shape->flags & KWIT_SHAPE_RANGE))
        return node->kind == KWIT_NODE_INPUT ? clamp(x, -KWIT_HUGE, KWIT_HUGE) : x;
    if (!(shape->flags & KWIT_SHAPE_PARAMS))
        return fixed_range(shape, x);
    floats from = load_number(cells, node->range[0]);
    return clamp((x - from) / (load_number(cells, node->range[1]) - from), 0.0f, 1.0f);
}

/* A curve that has parameters differs from one agent to the next, so it is worked out for each in turn. */
KWIT_INLINE floats node_curve(const kwit_node *node, kwit_cell *cells, mask due, floats x) {
    if (node->curve.prepared)
        return apply_curve(node->curve.kind, node->curve.prepared, x);
    float elements[KWIT_WIDTH];
    memcpy(elements, &x, sizeof x);
    for (uint32_t left = mask_bits(due); left; left &= left - 1) {
        int32_t i = first_element(left);
        elements[i] = kwit_blackboard_curve((kwit_blackboard){NULL, cells + i}, &node->curve, elements[i]);
    }
    memcpy(&x, elements, sizeof x);
    return x;
}

KWIT_INLINE floats node_scale(const kwit_node *node, const kwit_shape *shape, const kwit_cell *cells,
                              floats y) {
    if (!(shape->flags & KWIT_SHAPE_PARAMS))
        return fixed_scale(shape, y);
    if (shape->flags & KWIT_SHAPE_TO)
        y = stretch(y, load_number(cells, node->to[0]), load_number(cells, node->to[1]));
    return y * load_number(cells, node->weight);
}

KWIT_INLINE floats test_category(const kwit_node *node, floats x) {
    mask found = nobody();
    for (int32_t i = 0; i < node->is_count; i++)
        found |= equal(x, splat(node->is[i]));
    return zero_unless(found, splat(1.0f));
}

KWIT_INLINE floats compensate(floats score, int32_t count) {
    return score + larger(1.0f - score, splat(0.0f)) * (1.0f - 1.0f / (float)count) * score;
}

/* An aggregation part of the way through its children. */
typedef struct aggregate {
    floats total, least;
} aggregate;

KWIT_INLINE void aggregate_add(aggregate *t, const kwit_node *node, int32_t index, floats child) {
    floats term = child;
    if (node->compensation == KWIT_COMPENSATION_EACH)
        term = compensate(child, node->child_count);
    else if (node->kind == KWIT_NODE_RMS)
        term = child * child;
    else if (node->kind == KWIT_NODE_GEOMETRIC_MEAN)
        term = logarithm(child); /* a long product would underflow */

    if (index == 0) {
        t->total = term;
        t->least = child;
        return;
    }
    t->least = smaller(child, t->least);
    if (node->kind == KWIT_NODE_PRODUCT)
        t->total = t->total * term;
    else if (node->kind == KWIT_NODE_MAX)
        t->total = larger(term, t->total);
    else if (node->kind == KWIT_NODE_FIRST_NONZERO)
        t->total = pick(equal(t->total, splat(0.0f)), term, t->total);
    else
        t->total = t->total + term;
}

KWIT_INLINE floats aggregate_end(const aggregate *t, const kwit_node *node, const kwit_cell *cells) {
    floats result = t->total;
    float count = (float)node->child_count;
    if (node->compensation == KWIT_COMPENSATION_TOTAL)
        result = compensate(result, node->child_count);
    else if (node->kind == KWIT_NODE_MIN)
        result = t->least;
    else if (node->kind == KWIT_NODE_AVERAGE)
        result = result / count;
    else if (node->kind == KWIT_NODE_RMS)
        result = root(result / count);
    else if (node->kind == KWIT_NODE_GEOMETRIC_MEAN)
        result = pick(less(splat(0.0f), t->least), exponential(result / count), splat(0.0f));
    if (node->has_threshold)
        result = pick(at_most(load_number(cells, node->threshold), t->least), result, splat(0.0f));
    return result;
}

/* A stored score is finite, since platforms differ in the bits of a NaN. Adding 0 turns -0 into 0. */
KWIT_INLINE floats sanitise(floats score) {
    return zero_unless(equal(score, score), clamp(score, -FLT_MAX, FLT_MAX)) + 0.0f;
}

#endif
