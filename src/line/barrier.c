#include "line/barrier.h"

#include <math.h>
#include <string.h>

enum {
    NARROW = 3 /* the reach of a curvature alone */
};

/* How far towards zero a slack or a dual may go in one step. */
static const double TO_BOUNDARY = 0.97;
/* The border's entries die away along the road. Below this share of the pivot they are dropped, which saves
 * most of the work and keeps clear of denormal numbers. */
static const double NEGLIGIBLE = 1e-18;

bool kwit_barrier_reserve(kwit_barrier *barrier, kwit_arena *arena, int32_t unknowns, int32_t constraints) {
    size_t rows = (size_t)unknowns + KWIT_REACH;
    barrier->band = kwit_arena_take(arena, rows, sizeof *barrier->band);
    barrier->border = kwit_arena_take(arena, rows, sizeof *barrier->border);
    barrier->step = kwit_arena_take(arena, rows, sizeof *barrier->step);
    barrier->constraints = kwit_arena_take(arena, (size_t)constraints, sizeof *barrier->constraints);
    return barrier->band && barrier->border && barrier->step && barrier->constraints;
}

void kwit_barrier_start(kwit_barrier *barrier, int32_t count, int32_t reach, double gap) {
    barrier->count = count;
    barrier->reach = reach <= NARROW ? NARROW : KWIT_REACH;
    barrier->gap = gap;
    barrier->steps = 0;
}

void kwit_barrier_begin(kwit_barrier *barrier) {
    size_t rows = (size_t)barrier->count + KWIT_REACH;
    memset(barrier->band, 0, rows * sizeof *barrier->band);
    memset(barrier->border, 0, rows * sizeof *barrier->border);
    memset(barrier->step, 0, rows * sizeof *barrier->step);
    barrier->used = 0;
}

void kwit_barrier_add_wide(kwit_barrier *barrier, const kwit_term *term, double force, double weight) {
    if (term->count == KWIT_REACH - 1) {
        kwit_barrier_add_sized(barrier, term, KWIT_REACH - 1, force, weight);
    } else if (term->count == NARROW) {
        kwit_barrier_add_sized(barrier, term, NARROW, force, weight);
    } else {
        kwit_barrier_add_sized(barrier, term, term->count, force, weight);
    }
}

/* Folds what ran past the last unknown back to the first, and moves every entry that touches the tail of the
 * unknowns from the band to the border. */
static void wrap(kwit_barrier *barrier, int32_t tail) {
    int32_t n = barrier->count;
    for (int32_t i = 0; i < barrier->reach; i++) {
        barrier->step[i] += barrier->step[n + i];
        barrier->step[n + i] = 0.0;
        for (int32_t k = 0; k < barrier->reach; k++) {
            barrier->band[i][k] += barrier->band[n + i][k];
        }
    }
    for (int32_t i = tail - barrier->reach + 1; i < n; i++) {
        for (int32_t k = i < tail ? tail - i : 0; k < barrier->reach; k++) {
            if (i + k < n) {
                barrier->border[i][i + k - tail] += barrier->band[i][k];
            } else {
                barrier->border[i + k - n][i - tail] += barrier->band[i][k];
            }
            barrier->band[i][k] = 0.0;
        }
    }
}

KWIT_EXPAND void eliminate_border(kwit_barrier *barrier, int32_t i, int32_t width, double inverse) {
    int32_t tail = barrier->count - width;
    double *edge = barrier->border[i];
    double size = 0.0;
    KWIT_UNROLL
    for (int32_t c = 0; c < width; c++) {
        size += fabs(edge[c]);
    }
    if (size * inverse < NEGLIGIBLE) {
        return;
    }
    for (int32_t k = 0; k < width; k++) {
        double in_band = barrier->band[i][k + 1] * inverse;
        double in_tail = edge[k] * inverse;
        barrier->step[tail + k] -= in_tail * barrier->step[i];
        KWIT_UNROLL
        for (int32_t c = 0; c < width; c++) {
            barrier->border[i + k + 1][c] -= in_band * edge[c];
            barrier->border[tail + k][c] -= in_tail * edge[c];
        }
    }
}

/* The tail is a small dense system, of which the upper triangle is used. */
static void solve_tail(kwit_barrier *barrier, int32_t tail) {
    int32_t width = barrier->reach - 1;
    double(*rows)[KWIT_REACH] = barrier->border + tail;
    double *x = barrier->step + tail;
    for (int32_t i = 0; i < width; i++) {
        for (int32_t k = i + 1; k < width; k++) {
            double factor = rows[i][k] / rows[i][i];
            x[k] -= factor * x[i];
            for (int32_t c = k; c < width; c++) {
                rows[k][c] -= factor * rows[i][c];
            }
        }
    }
    for (int32_t i = width - 1; i >= 0; i--) {
        for (int32_t c = i + 1; c < width; c++) {
            x[i] -= rows[i][c] * x[c];
        }
        x[i] /= rows[i][i];
    }
}

/* Gaussian elimination, which a positive definite matrix allows without pivoting. */
KWIT_EXPAND bool solve_sized(kwit_barrier *barrier, int32_t reach) {
    int32_t tail = barrier->count - (reach - 1);
    double *x = barrier->step;
    wrap(barrier, tail);
    for (int32_t i = 0; i < tail; i++) {
        double *row = barrier->band[i];
        if (!(row[0] > 0.0)) {
            return false;
        }
        row[0] = 1.0 / row[0];
        KWIT_UNROLL
        for (int32_t k = 1; k < reach; k++) {
            double factor = row[k] * row[0];
            x[i + k] -= factor * x[i];
            KWIT_UNROLL
            for (int32_t c = k; c < reach; c++) {
                barrier->band[i + k][c - k] -= factor * row[c];
            }
        }
        eliminate_border(barrier, i, reach - 1, row[0]);
    }
    solve_tail(barrier, tail);
    for (int32_t i = tail - 1; i >= 0; i--) {
        double sum = x[i];
        KWIT_UNROLL
        for (int32_t k = reach - 1; k > 0; k--) {
            sum -= barrier->border[i][k - 1] * x[tail + k - 1] + barrier->band[i][k] * x[i + k];
        }
        x[i] = sum * barrier->band[i][0];
    }
    memcpy(x + barrier->count, x, (size_t)reach * sizeof *x);
    return isfinite(x[0]);
}

static bool solve(kwit_barrier *barrier) {
    return barrier->reach == NARROW ? solve_sized(barrier, NARROW) : solve_sized(barrier, KWIT_REACH);
}

double kwit_barrier_step(kwit_barrier *barrier, double shrink) {
    if (!solve(barrier)) {
        memset(barrier->step, 0, (size_t)barrier->count * sizeof *barrier->step);
        return 0.0;
    }
    double share = 1.0;
    for (kwit_constraint *c = barrier->constraints; c < barrier->constraints + barrier->used; c++) {
        double change = 0.0;
        for (int32_t k = 0; k < c->term.count; k++) {
            change += c->term.slope[k] * barrier->step[c->term.first + k];
        }
        c->dual_step += c->slack_step * change;
        c->slack_step = c->give * (c->dual + c->dual_step) - c->term.value - change - c->slack;
        if (share * c->slack_step < -TO_BOUNDARY * c->slack) {
            share = -TO_BOUNDARY * c->slack / c->slack_step;
        }
    }
    for (kwit_constraint *c = barrier->constraints; c < barrier->constraints + barrier->used; c++) {
        double least = (1.0 - TO_BOUNDARY) * c->dual;
        c->slack += share * c->slack_step;
        c->dual += share * c->dual_step;
        c->dual = c->dual > least ? c->dual : least;
    }
    for (int32_t i = 0; i < barrier->count; i++) {
        barrier->step[i] *= share;
    }
    barrier->gap *= 1.0 - share * (1.0 - shrink);
    barrier->steps++;
    return share;
}
