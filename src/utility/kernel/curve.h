/* The table of curves, which the loader, the schema and the reference all read. */
#ifndef KWIT_UTILITY_KERNEL_CURVE_H
#define KWIT_UTILITY_KERNEL_CURVE_H

#include "utility/cells.h"

enum {
    KWIT_CURVE_ARGUMENTS = 4,
    KWIT_CURVE_PREPARED = 2 + 6 * KWIT_MOST_POINTS, /* the most floats that `prepare` writes */
};

typedef struct kwit_curve_row {
    const char *name;
    const char *help;
    const char *example; /* YAML */
    int32_t point_size;  /* numbers in each point; 0 for a curve that has arguments instead */
    int32_t argument_count;
    const kwit_argument_row *arguments;
    /* Turns `count` numbers into what the kernel reads, and returns how many floats that is. Any finite
     * numbers give a finite curve, since parameters can be set to anything. */
    int32_t (*prepare)(const double *numbers, int32_t count, float *prepared);
} kwit_curve_row;

extern const kwit_curve_row kwit_curves[KWIT_CURVE_KINDS];

/* A curve at x, with an agent's parameters. A blackboard with NULL cells stands for the parameters' defaults.
 */
float kwit_blackboard_curve(kwit_blackboard blackboard, const kwit_curve *curve, float x);
/* Whether a `curvature_` curve, with its parameters at their defaults, is infinite or NaN anywhere from `low`
 * to `high`. If so, `x` is such a place. */
bool kwit_curve_breaks_within(const kwit_curve *curve, double low, double high, float *x);

#endif
