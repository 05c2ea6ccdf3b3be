#include "pointer_tree.h"

#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    CONSIDERATIONS = 4
};

typedef struct node node;
struct node {
    float (*score)(const node *self, const float *inputs);
    int input;
    float from, width; /* the range */
    float low, high;
    float exponent;
    float midpoint, steepness, at_zero, at_one;
    const float *xs, *ys;
    int count; /* of points or children */
    node *children[CONSIDERATIONS];
};

struct pointer_tree {
    node *actions[SHAPE_ACTIONS];
};

static float normalise(const node *n, const float *inputs) {
    float x = (inputs[n->input] - n->from) / n->width;
    return x < 0 ? 0 : x > 1 ? 1 : x;
}

static float stretch(const node *n, float y) {
    return n->low + (n->high - n->low) * y;
}

static float line(const node *n, const float *inputs) {
    return stretch(n, normalise(n, inputs));
}

static float power(const node *n, const float *inputs) {
    return stretch(n, powf(normalise(n, inputs), n->exponent));
}

static float sigmoid(const node *n, float x) {
    return 1 / (1 + expf(n->steepness * (n->midpoint - x)));
}

static float logistic(const node *n, const float *inputs) {
    return stretch(n, (sigmoid(n, normalise(n, inputs)) - n->at_zero) / (n->at_one - n->at_zero));
}

static float points(const node *n, const float *inputs) {
    float x = normalise(n, inputs);
    int i = 1;
    while (i < n->count - 1 && x > n->xs[i])
        i++;
    return stretch(n,
                   n->ys[i - 1] + (n->ys[i] - n->ys[i - 1]) * (x - n->xs[i - 1]) / (n->xs[i] - n->xs[i - 1]));
}

static float product(const node *n, const float *inputs) {
    float result = 1;
    for (int i = 0; i < n->count; i++)
        result *= n->children[i]->score(n->children[i], inputs);
    return result;
}

static node *make_action(const shape_action *a) {
    node parts[CONSIDERATIONS] = {
        {.score = line, .low = a->line[0], .high = a->line[1]},
        {.score = power, .low = a->parabola[0], .high = a->parabola[1], .exponent = 2},
        {.score = logistic, .high = 1, .midpoint = a->midpoint, .steepness = a->steepness},
        {.score = points, .high = 1, .xs = SHAPE_XS, .ys = a->heights, .count = SHAPE_POINTS},
    };
    parts[2].at_zero = sigmoid(&parts[2], 0);
    parts[2].at_one = sigmoid(&parts[2], 1);
    node *action = calloc(1, sizeof *action);
    while (action && action->count < CONSIDERATIONS &&
           (action->children[action->count] = malloc(sizeof *action))) {
        parts[action->count].input = a->inputs[action->count];
        parts[action->count].width = 1;
        *action->children[action->count] = parts[action->count];
        action->count++;
        action->score = product;
    }
    return action;
}

pointer_tree *pointer_tree_create(void) {
    pointer_tree *tree = calloc(1, sizeof *tree);
    for (int i = 0; tree && i < SHAPE_ACTIONS; i++) {
        tree->actions[i] = make_action(&SHAPE[i]);
        if (!tree->actions[i] || tree->actions[i]->count < CONSIDERATIONS) {
            pointer_tree_destroy(tree);
            return NULL;
        }
    }
    return tree;
}

void pointer_tree_destroy(pointer_tree *tree) {
    for (int i = 0; tree && i < SHAPE_ACTIONS && tree->actions[i]; i++) {
        for (int j = 0; j < CONSIDERATIONS; j++)
            free(tree->actions[i]->children[j]);
        free(tree->actions[i]);
    }
    free(tree);
}

int pointer_tree_decide(const pointer_tree *tree, const float inputs[SHAPE_INPUTS]) {
    int winner = -1;
    float best = 0;
    for (int i = 0; i < SHAPE_ACTIONS; i++) {
        float score = tree->actions[i]->score(tree->actions[i], inputs);
        if (score > best) {
            best = score;
            winner = i;
        }
    }
    return winner;
}

double pointer_tree_time(int decisions) {
    enum {
        ROWS = 16384
    }; /* too many for a branch predictor to learn */
    float *inputs = malloc((size_t)ROWS * SHAPE_INPUTS * sizeof *inputs);
    pointer_tree *tree = inputs ? pointer_tree_create() : NULL;
    for (int i = 0; tree && i < ROWS * SHAPE_INPUTS; i++)
        inputs[i] = kwit_draw(1, 0, 0, (uint64_t)i);
    volatile int winner = 0;
    clock_t start = clock();
    for (int i = 0; tree && i < decisions; i++)
        winner = pointer_tree_decide(tree, inputs + i % ROWS * SHAPE_INPUTS);
    (void)winner;
    double nanoseconds = tree ? (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / decisions : NAN;
    pointer_tree_destroy(tree);
    free(inputs);
    return nanoseconds;
}
