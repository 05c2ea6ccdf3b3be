/* A primal-dual interior-point method for problems along a road, in which each term touches a few
 * neighbouring unknowns. Its Newton system is a band that wraps round, so a step costs O(n).
 *
 * One step: kwit_barrier_begin, then the terms and the constraints, then kwit_barrier_step. The constraints
 * must come in the same order each time. */
#ifndef KWIT_LINE_BARRIER_H
#define KWIT_LINE_BARRIER_H

#include "base/memory.h"

enum {
    KWIT_REACH = 7 /* the most neighbouring unknowns that a term touches */
};

/* A quantity and its slopes in `count` unknowns from `first` on, which may run past the last one. */
typedef struct kwit_term {
    int32_t first, count;
    double value;
    double slope[KWIT_REACH];
} kwit_term;

typedef struct kwit_constraint {
    kwit_term term;     /* must not be above 0 */
    double give;        /* 0 if it is hard; otherwise breaking it costs value^2 / (2 * give) */
    double slack, dual; /* kept from step to step */
    double slack_step, dual_step;
} kwit_constraint;

typedef struct kwit_barrier {
    int32_t count;                /* of unknowns; above twice KWIT_REACH */
    int32_t reach;                /* of this problem's widest term */
    double (*band)[KWIT_REACH];   /* row i holds the entries (i, i + k) */
    double (*border)[KWIT_REACH]; /* the entries in the last reach - 1 columns, which wrapping fills in */
    double *step;                 /* of each unknown, after kwit_barrier_step */
    kwit_constraint *constraints;
    int32_t used;
    int32_t steps; /* taken so far */
    double gap;    /* the cost that each constraint is still allowed; it shrinks as the steps succeed */
} kwit_barrier;

/* Makes room for problems up to these sizes. False if memory runs out. */
bool kwit_barrier_reserve(kwit_barrier *barrier, kwit_arena *arena, int32_t unknowns, int32_t constraints);
void kwit_barrier_start(kwit_barrier *barrier, int32_t count, int32_t reach, double gap);
void kwit_barrier_begin(kwit_barrier *barrier);

/* The loops over a term's unknowns take most of the time, and run faster when their length is a
 * constant and they are unrolled. */
#ifdef __GNUC__
#define KWIT_UNROLL _Pragma("GCC unroll 7")
#define KWIT_EXPAND static inline __attribute__((always_inline))
#else
#define KWIT_UNROLL
#define KWIT_EXPAND static inline
#endif

KWIT_EXPAND void kwit_barrier_add_sized(kwit_barrier *barrier, const kwit_term *term, int32_t count,
                                        double force, double weight) {
    const double *restrict slope = term->slope;
    double(*restrict rows)[KWIT_REACH] = barrier->band + term->first;
    double *restrict step = barrier->step + term->first;
    KWIT_UNROLL
    for (int32_t i = 0; i < count; i++) {
        double weighted = weight * slope[i];
        step[i] -= force * slope[i];
        KWIT_UNROLL
        for (int32_t k = i; k < count; k++) {
            rows[i][k - i] += weighted * slope[k];
        }
    }
}

void kwit_barrier_add_wide(kwit_barrier *barrier, const kwit_term *term, double force, double weight);

/* Adds `force` times the term's slopes to the cost's gradient, and `weight` times their outer product to its
 * Hessian. */
KWIT_EXPAND void kwit_barrier_add(kwit_barrier *barrier, const kwit_term *term, double force, double weight) {
    if (term->count == 1) {
        kwit_barrier_add_sized(barrier, term, 1, force, weight);
    } else {
        kwit_barrier_add_wide(barrier, term, force, weight);
    }
}

/* Adds weight * value^2 / 2 to the cost. */
static inline void kwit_barrier_square(kwit_barrier *barrier, const kwit_term *term, double weight) {
    kwit_barrier_add(barrier, term, weight * term->value, weight);
}

/* The next constraint. Fill in its term, then call kwit_barrier_keep. */
static inline kwit_constraint *kwit_barrier_next(kwit_barrier *barrier) {
    return &barrier->constraints[barrier->used++];
}

KWIT_EXPAND void kwit_barrier_keep(kwit_barrier *barrier, kwit_constraint *c, double give) {
    const double first_slack = 0.05; /* constraints are scaled so that 1 is a lot */
    if (barrier->steps == 0) {
        c->slack = -c->term.value > first_slack ? -c->term.value : first_slack;
        c->dual = barrier->gap / c->slack;
    }
    c->give = give;
    /* Until the step is known, these two hold how the dual's step depends on it. */
    double inverse = 1.0 / (c->slack + give * c->dual);
    c->slack_step = c->dual * inverse;
    c->dual_step = (c->dual * (c->term.value - give * c->dual) + barrier->gap) * inverse;
    kwit_barrier_add(barrier, &c->term, c->dual + c->dual_step, c->slack_step);
}

/* Keeps slope * (unknown - limit) from rising above 0, where the unknown now has `value`. */
static inline void kwit_barrier_bound(kwit_barrier *barrier, int32_t unknown, double value, double limit,
                                      double slope, double give) {
    kwit_constraint *c = kwit_barrier_next(barrier);
    c->term.first = unknown;
    c->term.count = 1;
    c->term.value = slope * (value - limit);
    c->term.slope[0] = slope;
    kwit_barrier_keep(barrier, c, give);
}

/* Solves for the step, and shrinks the gap by up to the factor `shrink`. Returns the share of Newton's step
 * that was taken; 0, with a step of nothing, if the arithmetic broke down. */
double kwit_barrier_step(kwit_barrier *barrier, double shrink);

#endif
