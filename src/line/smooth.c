/* The smoothest path through its room: least squares on the angle turned at each node, with a little tension.
 * Between the places where it touches an edge, its curvature changes evenly. */
#include "line/spline.h"

enum {
    MOST_ROUNDS = 8,
    MOST_STEPS = 40,
};

/* In road widths: the length over which tension outweighs smoothness, and the one over which a lane's wish
 * does. */
static const double TENSION_LENGTH = 12.0;
static const double WISH_LENGTH = 0.35;
/* The weight on turning in the air, where a vehicle cannot. */
static const double GAP_WEIGHT = 1e4;
static const double FIRST_GAP = 4e-2;
static const double LAST_GAP = 2e-7;
static const double SHRINK = 0.15;
/* Of the road's width: a round that moves no node further than this is the last. */
static const double SETTLED = 0.08;

/* Radians to the left, at most a right angle or so; the sine would make a reversal look straight. */
static double turn_at(const kwit_spline *path, int32_t index) {
    const kwit_spline_node *node = &path->nodes[index];
    kwit_vec3 in = d3_sub(node->base, path->nodes[kwit_spline_index(path, index - 1)].base);
    kwit_vec3 out = d3_sub(path->nodes[kwit_spline_index(path, index + 1)].base, node->base);
    double lengths = d3_length(in) * d3_length(out);
    double half_cosine = sqrt(kwit_max(0.5 + 0.5 * d3_dot(in, out) / lengths, 0.01));
    return kwit_clamp(d3_dot(d3_cross(in, out), node->up) / (lengths * half_cosine), -2.0, 2.0);
}

/* The cost is the integral of (scale * curvature)^2 / 2 over distance / scale, and so free of units. */
static void add_terms(kwit_spline *path, const double *turns, double tight_radius) {
    kwit_barrier *barrier = &path->barrier;
    double inverse = 1.0 / path->spacing;
    double bending = path->scale * inverse;
    double tension = 1.0 / (TENSION_LENGTH * TENSION_LENGTH * bending);
    double wish_cost = 0.5 / (WISH_LENGTH * WISH_LENGTH * WISH_LENGTH * WISH_LENGTH * bending);
    for (int32_t i = 0; i < path->count; i++) {
        const kwit_spline_node *node = &path->nodes[i];
        int32_t first = kwit_spline_index(path, i - 1);
        double rise = path->nodes[kwit_spline_index(path, i + 1)].shift - node->shift;
        if (i < path->segments) {
            kwit_term slant = {i, 2, rise * inverse, {-inverse, inverse}};
            kwit_barrier_square(barrier, &slant, tension);
        }
        if (path->strip->closed || (i > 0 && i < path->segments)) {
            double bend = rise - node->shift + path->nodes[first].shift;
            kwit_term turn = {first, 3, turns[i] + bend * inverse, {inverse, -2.0 * inverse, inverse}};
            bool in_air = path->strip->stations[node->station].flags & KWIT_STATION_GAP;
            double weight = in_air ? GAP_WEIGHT * bending : bending;
            double tight = turn.value * bending * tight_radius;
            kwit_barrier_add(barrier, &turn, weight * turn.value * (1.0 + tight * tight),
                             weight * (1.0 + 3.0 * tight * tight));
            barrier->step[i] += tension * turns[i] * inverse; /* the inside of a bend is shorter */
        }
        kwit_spline_confine(path, node, i, wish_cost);
    }
}

/* Returns the largest shift. */
static double solve_round(kwit_spline *path, double tight_radius) {
    kwit_barrier *barrier = &path->barrier;
    double *turns = path->lengths;
    for (int32_t i = 0; i < path->count; i++) {
        turns[i] = turn_at(path, i);
    }
    kwit_barrier_start(barrier, path->count, 3, FIRST_GAP);
    while (barrier->gap > LAST_GAP && barrier->steps < MOST_STEPS) {
        kwit_barrier_begin(barrier);
        add_terms(path, turns, tight_radius);
        if (kwit_barrier_step(barrier, SHRINK) == 0.0) {
            break;
        }
        for (int32_t i = 0; i < path->count; i++) {
            path->nodes[i].shift += barrier->step[i];
        }
    }
    double largest = 0.0;
    for (int32_t i = 0; i < path->count; i++) {
        largest = kwit_max(largest, fabs(path->nodes[i].shift));
    }
    return largest;
}

void kwit_spline_smooth(kwit_spline *path, double spacing, double tight_radius) {
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        kwit_spline_respace(path, spacing);
        kwit_spline_bound(path);
        double moved = solve_round(path, tight_radius);
        kwit_spline_trace(path);
        if (round > 0 && moved < SETTLED * path->scale) {
            break;
        }
    }
}
