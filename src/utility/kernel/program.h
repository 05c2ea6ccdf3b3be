/* The trees of a behaviour as one flat program, in which equal sub-trees are computed once. */
#ifndef KWIT_UTILITY_KERNEL_PROGRAM_H
#define KWIT_UTILITY_KERNEL_PROGRAM_H

#include "utility/cells.h"

enum {
    /* The kernel's stack holds this many floats: a program with many values alive runs on narrower lanes. */
    KWIT_REGISTER_FLOATS = 4096,
};

/* The steps of a node that have any effect, and which of them read parameters. */
enum {
    KWIT_SHAPE_RANGE = 1 << 0,
    KWIT_SHAPE_UNIT = 1 << 1, /* the range is 0 to 1, so it only clamps */
    KWIT_SHAPE_TO = 1 << 2,
    KWIT_SHAPE_WEIGHT = 1 << 3,
    KWIT_SHAPE_LIVE = 1 << 4,
    KWIT_SHAPE_CHAINED = 1 << 6, /* of an op: it multiplies the result of the op before, its one child */
    KWIT_SHAPE_CHECKED =
        1 << 5, /* of an op: its range is the unit, and its input is among the program's checked */
};

typedef struct kwit_shape {
    uint32_t steps;
    kwit_curve_kind curve;
    float from, width;
    float low, high, weight;
    const float *prepared;
} kwit_shape;

typedef enum kwit_op_code {
    KWIT_OP_NODE,    /* any node */
    KWIT_OP_PRODUCT, /* with nothing else to it */
    KWIT_OP_MAX,     /* likewise */
    KWIT_OP_COPY,    /* of its child, to store it again or to start a chain */
    /* A consideration with a constant range and shape; one code for each of the common curves. */
    KWIT_OP_LINEAR,
    KWIT_OP_SMOOTHSTEP,
    KWIT_OP_SQUARE,
    KWIT_OP_STEP,
    KWIT_OP_LOGISTIC,
    KWIT_OP_POINTS,
} kwit_op_code;

typedef struct kwit_op {
    kwit_op_code code;
    int32_t result;          /* a register */
    int32_t row;             /* that a consideration reads; of target 0 in a list's section */
    int32_t offset;          /* the same in cells */
    int32_t count;           /* of children */
    const int32_t *children; /* registers */
    const kwit_node *node;
    kwit_shape shape;
    bool outlasts;        /* more than the next op in a chain needs its result */
    bool stores;          /* it also stores its result */
    int32_t store_offset; /* in cells */
    bool tame;            /* what is stored is finite, and its factor is 1 */
    kwit_number factor;   /* of a store */
} kwit_op;

/* Ops that run once for the agent, or once for each target of a list. */
typedef struct kwit_section {
    const kwit_list *list;
    const kwit_op *ops, *end;
} kwit_section;

typedef struct kwit_program {
    const kwit_section *sections; /* the agent's comes first, and the others may read its registers */
    int32_t section_count, register_count, op_count;
    const kwit_shape *shapes; /* by node */
    const int32_t *checked;   /* offsets in cells of some of the agent's own inputs */
    int32_t checked_count;
    bool prepares; /* kwit_blackboard_prepare has work to do */
} kwit_program;

/* Gives a behaviour whose rows are laid out its program, and says which of its channels are plain. False
 * after reporting why not, at `at`. */
bool kwit_compile(kwit_loader *loader, kwit_behaviour *behaviour, kwit_origin at);

#endif
