/* One node's arithmetic, shared by the kernel and by explanations so that both give the same bits. */
#ifndef KWIT_UTILITY_KERNEL_SIMD_NODES_H
#define KWIT_UTILITY_KERNEL_SIMD_NODES_H

#include "utility/kernel/curve.h"
#include "utility/kernel/program.h"
#include "utility/kernel/simd_curves.h"

#include <float.h>

/* An input without a range is held to this, so that an infinite one times 0 is still 0. */
#define KWIT_HUGE 1e18f

/* Dividing, where multiplying could round, takes 30 in [0, 100] to the very float that "0.3" is. */
KWIT_INLINE floats fixed_range(const kwit_shape *shape, floats x) {
    return clamp(shape->steps & KWIT_SHAPE_UNIT ? x : (x - shape->from) / shape->width, 0.0f, 1.0f);
}

/* Exact at both ends. */
KWIT_INLINE floats stretch(floats y, floats low, floats high) {
    return low * (1.0f - y) + high * y;
}

KWIT_INLINE floats fixed_scale(const kwit_shape *shape, floats y) {
    if (shape->steps & KWIT_SHAPE_TO)
        y = stretch(y, all(shape->low), all(shape->high));
    return shape->steps & KWIT_SHAPE_WEIGHT ? y * shape->weight : y;
}

KWIT_INLINE floats node_range(const kwit_node *node, const kwit_shape *shape, const kwit_cell *cells,
                              floats x) {
    if (!(shape->steps & KWIT_SHAPE_RANGE))
        return node->kind == KWIT_NODE_INPUT ? clamp(x, -KWIT_HUGE, KWIT_HUGE) : x;
    if (!(shape->steps & KWIT_SHAPE_LIVE))
        return fixed_range(shape, x);
    floats from = load_number(cells, node->range[0]);
    return clamp((x - from) / (load_number(cells, node->range[1]) - from), 0.0f, 1.0f);
}

/* A curve that has parameters differs from one agent to the next, so it goes a lane at a time. */
KWIT_INLINE floats node_curve(const kwit_node *node, kwit_cell *cells, mask due, floats x) {
    if (node->curve.prepared)
        return apply_curve(node->curve.kind, node->curve.prepared, x);
    float lanes[KWIT_WIDTH];
    memcpy(lanes, &x, sizeof x);
    uint32_t wanted = mask_bits(due);
    for (int lane = 0; lane < KWIT_WIDTH; lane++) {
        if (wanted >> lane & 1)
            lanes[lane] =
                kwit_blackboard_curve((kwit_blackboard){NULL, cells + lane}, &node->curve, lanes[lane]);
    }
    memcpy(&x, lanes, sizeof x);
    return x;
}

KWIT_INLINE floats node_scale(const kwit_node *node, const kwit_shape *shape, const kwit_cell *cells,
                              floats y) {
    if (!(shape->steps & KWIT_SHAPE_LIVE))
        return fixed_scale(shape, y);
    if (shape->steps & KWIT_SHAPE_TO)
        y = stretch(y, load_number(cells, node->to[0]), load_number(cells, node->to[1]));
    return y * load_number(cells, node->weight);
}

KWIT_INLINE floats test_category(const kwit_node *node, floats x) {
    mask found = nobody();
    for (int32_t i = 0; i < node->is_count; i++)
        found |= equal(x, all(node->is[i]));
    return only(found, all(1.0f));
}

KWIT_INLINE floats compensate(floats score, int32_t count) {
    return score + larger(1.0f - score, all(0.0f)) * (1.0f - 1.0f / (float)count) * score;
}

/* An aggregation part of the way through its children. */
typedef struct tally {
    floats total, least;
} tally;

KWIT_INLINE void tally_add(tally *t, const kwit_node *node, int32_t index, floats child) {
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
        t->total = pick(equal(t->total, all(0.0f)), term, t->total);
    else
        t->total = t->total + term;
}

KWIT_INLINE floats tally_end(const tally *t, const kwit_node *node, const kwit_cell *cells) {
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
        result = pick(less(all(0.0f), t->least), exponential(result / count), all(0.0f));
    if (node->has_threshold)
        result = pick(at_most(load_number(cells, node->threshold), t->least), result, all(0.0f));
    return result;
}

/* What is kept is finite and has one zero, since platforms differ in the bits of a NaN. */
KWIT_INLINE floats tidy(floats score) {
    return only(equal(score, score), clamp(score, -FLT_MAX, FLT_MAX)) + 0.0f;
}

#endif
