/* The behaviour that the scoring benchmark runs three ways: six actions over twelve inputs, each the product
 * of a line, a parabola, a logistic and four points. */
#ifndef KWIT_BENCH_SHAPE_H
#define KWIT_BENCH_SHAPE_H

enum {
    SHAPE_INPUTS = 12,
    SHAPE_ACTIONS = 6,
    SHAPE_POINTS = 4,
};

typedef struct shape_action {
    int inputs[4];
    float line[2], parabola[2]; /* their `to` */
    float midpoint, steepness;
    float heights[SHAPE_POINTS];
} shape_action;

static const float SHAPE_XS[SHAPE_POINTS] = {0, 0.25f, 0.65f, 1};

/* No two nodes are equal, so nothing can be shared, and each action wins often. */
static const shape_action SHAPE[SHAPE_ACTIONS] = {
    {{0, 1, 2, 3}, {0.3f, 0.9f}, {0.25f, 0.9f}, 0.35f, 7, {0.15f, 0.75f, 0.55f, 1}},
    {{4, 5, 6, 7}, {0.9f, 0.3f}, {0.25f, 0.92f}, 0.38f, 8, {0.1f, 0.8f, 0.5f, 0.95f}},
    {{8, 9, 10, 11}, {0.25f, 0.95f}, {0.3f, 0.85f}, 0.41f, 9, {0.2f, 0.7f, 0.6f, 1}},
    {{3, 6, 9, 0}, {0.85f, 0.35f}, {0.2f, 1}, 0.44f, 10, {0.12f, 0.85f, 0.58f, 0.9f}},
    {{7, 10, 1, 4}, {0.35f, 0.92f}, {0.28f, 0.95f}, 0.47f, 11, {0.18f, 0.78f, 0.62f, 1}},
    {{11, 2, 5, 8}, {1, 0.28f}, {0.3f, 0.97f}, 0.52f, 12, {0.22f, 0.82f, 0.66f, 0.98f}},
};

#endif
