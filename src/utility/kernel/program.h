/* The trees of a behaviour, compiled into one flat program in which equal sub-trees are computed once. */
#ifndef KWIT_UTILITY_KERNEL_PROGRAM_H
#define KWIT_UTILITY_KERNEL_PROGRAM_H

#include "utility/cells.h"

enum {
    /* The registers lie on the stack, in this many floats. A program that needs many runs on narrower
     * vectors. */
    KWIT_REGISTER_FLOATS = 4096,
};

/* Flags that say which of a node's steps have any effect. */
enum {
    KWIT_SHAPE_RANGE = 1 << 0,
    KWIT_SHAPE_UNIT = 1 << 1, /* the range is 0 to 1, so it only clamps */
    KWIT_SHAPE_TO = 1 << 2,
    KWIT_SHAPE_WEIGHT = 1 << 3,
    KWIT_SHAPE_PARAMS = 1 << 4, /* the range, `to` or the weight reads a parameter */
    /* Only an op has the last two. */
    KWIT_SHAPE_CHECKED = 1 << 5, /* its input is among the program's `checked`, so it seldom needs clamping */
    KWIT_SHAPE_CHAINED = 1 << 6, /* it multiplies the result of the op before it, which is its one child */
};

/* A node's range, curve, `to` and weight, as the floats that scoring reads. */
typedef struct kwit_shape {
    uint32_t flags;
    kwit_curve_kind curve;
    float from, width;
    float low, high, weight;
    const float *prepared;
} kwit_shape;

typedef enum kwit_op_code {
    KWIT_OP_NODE,    /* any node */
    KWIT_OP_PRODUCT, /* a product with no range, curve, weight or threshold */
    KWIT_OP_MAX,     /* likewise a maximum */
    KWIT_OP_COPY,    /* repeats its child, to store it again or to start a chain */
    /* The rest are considerations without parameters. They follow the order of kwit_curve_kind. */
    KWIT_OP_LINEAR,
    KWIT_OP_SMOOTHSTEP,
    KWIT_OP_SQUARE,
    KWIT_OP_STEP,
    KWIT_OP_LOGISTIC,
    KWIT_OP_POINTS,
} kwit_op_code;

typedef struct kwit_op {
    kwit_op_code code;
    int32_t result; /* a register */
    int32_t row;    /* that a consideration reads; in a list's section, that of target 0 */
    int32_t offset; /* the same, counted in cells */
    int32_t child_count;
    const int32_t *children; /* registers */
    const kwit_node *node;
    kwit_shape shape;
    bool needs_register;  /* something other than the next op of a chain reads its result */
    bool stores;          /* it also writes its result, times `factor`, to a row */
    int32_t store_offset; /* of that row, in cells */
    bool stores_as_is;    /* the result is certainly finite, and the factor is 1 */
    kwit_number factor;
} kwit_op;

/* Ops that run once for the agent, or once for each target of a list. */
typedef struct kwit_section {
    const kwit_list *list; /* NULL for the agent's */
    const kwit_op *ops, *end;
} kwit_section;

typedef struct kwit_program {
    const kwit_section *sections; /* the agent's comes first, and the others may read its registers */
    int32_t section_count, register_count, op_count;
    const kwit_shape *shapes; /* by node */
    /* The offsets, in cells, of inputs that should lie from 0 to 1. One test of them all replaces a clamp in
     * every op that reads one. */
    const int32_t *checked;
    int32_t checked_count;
    bool prepares; /* kwit_blackboard_prepare has work to do */
} kwit_program;

/* Gives a behaviour its program, once its rows are laid out, and says how each of its channels is selected.
 * False after reporting why not, at `at`. */
bool kwit_compile(kwit_loader *loader, kwit_behaviour *behaviour, kwit_origin at);

#endif
