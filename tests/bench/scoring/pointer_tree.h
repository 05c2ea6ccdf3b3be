/* The baseline that most utility libraries amount to: a tree of heap nodes, with a call through a pointer for
 * each and libm for the curves. It scores the behaviour of shape.h and takes the best, with no state. */
#ifndef KWIT_BENCH_POINTER_TREE_H
#define KWIT_BENCH_POINTER_TREE_H

#include "shape.h"

typedef struct pointer_tree pointer_tree;

/* NULL when memory runs out. */
pointer_tree *pointer_tree_create(void);
void pointer_tree_destroy(pointer_tree *tree);
/* The winning action, or -1. */
int pointer_tree_decide(const pointer_tree *tree, const float inputs[SHAPE_INPUTS]);
/* Nanoseconds of processor time for one decision, over this many with changing inputs; NaN without memory. */
double pointer_tree_time(int decisions);

#endif
