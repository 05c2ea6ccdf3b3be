/* Keeping a spline within its room. */
#include "line/spline.h"

enum {
    REPAIR_ROUNDS = 8,
    REPAIR_SPREAD = 4, /* nodes each way over which a repair fades */
    EDGE_SAMPLES = 3,  /* between two stations */
};

/* Of the spacing: how far the spline may be left outside its room, and the least room that a node is given.
 */
static const double TOLERANCE = 5e-4;
/* The share of the way to the centre of a bend that a node may slide in one go; further on, nodes collide. */
static const double MOST_INWARD = 0.6;
/* Of the road's width: how near a room's side the outline is looked at, and the most by which it may then
 * widen the room, since the stations' edges cut its corners. */
static const double NEAR_EDGE = 0.08;
static const double CUT_CORNER = 0.015;

static kwit_spline_node *node_near(const kwit_spline *path, double knot) {
    int32_t index = (int32_t)kwit_clamp(knot + 0.5, 0.0, path->segments);
    return &path->nodes[kwit_spline_index(path, index)];
}

static void narrow(kwit_spline_node *node, const kwit_room *room, const kwit_crossing *crossing) {
    /* Sliding square to the lane moves its crossing by more, when it crosses at a slant. */
    node->low = kwit_max(node->low, node->shift + (room->low - crossing->offset) * crossing->along);
    node->high = kwit_min(node->high, node->shift + (room->high - crossing->offset) * crossing->along);
    if (room->firmness > node->firmness) {
        node->firmness = room->firmness;
        node->wish_low = node->shift + (room->wish_low - crossing->offset) * crossing->along;
        node->wish_high = node->shift + (room->wish_high - crossing->offset) * crossing->along;
    }
}

/* Between two stations the lane bulges towards the outside of its bend, while the edge runs straight. */
static void narrow_between(kwit_spline *path, int32_t index) {
    const kwit_crossing *a = &path->crossings[index];
    const kwit_crossing *b = a + 1;
    const kwit_room *room = &path->rooms[index];
    double step = (b->knot - a->knot) * path->spacing;
    double bulge = 0.25 * (a->curvature + b->curvature) * step * step;
    double first = (bulge > 0.0 ? a->offset - room->low : room->high - a->offset) * a->along;
    double last = (bulge > 0.0 ? b->offset - room[1].low : room[1].high - b->offset) * b->along;
    if (fabs(last - first) < fabs(bulge)) {
        double t = 0.5 - 0.5 * (last - first) / fabs(bulge);
        double spare = first + t * (last - first) - fabs(bulge) * t * (1.0 - t);
        kwit_spline_node *node = node_near(path, a->knot + t * (b->knot - a->knot));
        if (bulge > 0.0) {
            node->low = kwit_max(node->low, node->shift - spare);
        } else {
            node->high = kwit_min(node->high, node->shift + spare);
        }
    }
}

/* Gives the node nearest to a knot `spare` metres towards one side (1 is left). */
static void allow(const kwit_spline *path, double knot, double sign, double spare) {
    kwit_spline_node *node = node_near(path, knot);
    if (sign > 0.0) {
        node->high = kwit_min(node->high, node->shift + spare);
    } else {
        node->low = kwit_max(node->low, node->shift - spare);
    }
}

/* Keeps the lane between two stations away from one straight piece of the outline, and from the corner at its
 * start. `samples` are evenly spaced from the one crossing to the other. */
static void clear_piece(const kwit_spline *path, int32_t index, const kwit_vec3 *samples,
                        const kwit_rung *rung, int side) {
    double sign = kwit_side_sign(side);
    double first = path->crossings[index].knot;
    double span = path->crossings[index + 1].knot - first;
    kwit_vec3 up = d3_of(path->strip->stations[index].up);
    kwit_vec3 corner = d3_of(rung->edge[side]);
    kwit_vec3 piece = d3_sub(d3_of(rung[1].edge[side]), corner);
    kwit_vec3 chord = d3_sub(samples[EDGE_SAMPLES], samples[0]);
    double t = d3_dot(d3_sub(corner, samples[0]), chord) / d3_dot(chord, chord);
    if (t > -0.1 && t < 1.1) {
        kwit_curve_point near = kwit_spline_at(path, first + t * span);
        double knot = first + t * span +
                      d3_dot(d3_sub(corner, near.at), near.velocity) / d3_dot(near.velocity, near.velocity);
        near = kwit_spline_at(path, knot);
        double out = d3_dot(d3_sub(corner, near.at), d3_cross(up, near.velocity)) / d3_length(near.velocity);
        allow(path, knot, sign, sign * out - path->margin);
    }
    double length = d3_length(piece);
    bool alongside = d3_dot(piece, chord) > 0.7 * length * d3_length(chord); /* not where the edge folds */
    for (int32_t k = 0; alongside && k < EDGE_SAMPLES; k++) {
        kwit_vec3 away = d3_sub(samples[k], corner);
        double foot = d3_dot(away, piece);
        if (foot >= 0.0 && foot <= length * length) {
            allow(path, first + span * k / EDGE_SAMPLES, sign,
                  -sign * d3_dot(away, d3_cross(up, piece)) / length - path->margin);
        }
    }
}

/* Whether the outline, rather than the room, bounds one side of a station. */
static bool goes_by_outline(const kwit_spline *path, int32_t index, int side) {
    const kwit_room *room = &path->rooms[index];
    float offset = path->crossings[index].offset;
    return path->outline && room->plain &&
           (side == KWIT_LEFT ? room->high - offset : offset - room->low) < NEAR_EDGE * path->scale;
}

static void clear_outline(const kwit_spline *path, int32_t index, int side) {
    const kwit_outline *outline = path->outline;
    const kwit_station *station = &path->strip->stations[index];
    const kwit_crossing *crossing = &path->crossings[index];
    kwit_vec3 samples[EDGE_SAMPLES + 1];
    for (int32_t k = 0; k <= EDGE_SAMPLES; k++) {
        samples[k] =
            kwit_spline_at(path, crossing->knot + (crossing[1].knot - crossing->knot) * k / EDGE_SAMPLES).at;
    }
    /* Rungs are not square to the stations, so those of the neighbouring stations count too. */
    int32_t n = path->strip->count;
    int32_t first =
        path->strip->stations[outline->closed ? (index + n - 1) % n : kwit_maxi(index - 1, 0)].rung - 1;
    int32_t last = (index + 2 <= n    ? station[2].rung
                    : outline->closed ? path->strip->stations[1].rung
                                      : outline->count) +
                   1;
    last += last < first + 2 ? outline->count : 0;
    for (int32_t r = first; r <= last; r++) {
        if (outline->closed || (r >= 0 && r < outline->count)) {
            clear_piece(path, index, samples, &outline->rungs[(r + outline->count) % outline->count], side);
        }
    }
}

static void narrow_at(const kwit_spline *path, kwit_spline_node *node, int32_t index) {
    kwit_room room = path->rooms[index];
    float widening = (float)kwit_min(CUT_CORNER * path->scale, 0.5 * path->margin);
    room.high += goes_by_outline(path, index, KWIT_LEFT) ? widening : 0.0f;
    room.low -= goes_by_outline(path, index, KWIT_RIGHT) ? widening : 0.0f;
    narrow(node, &room, &path->crossings[index]);
}

/* Each station narrows the node nearest to it, and each node takes its wish from its own station if it can.
 */
static void gather_room(kwit_spline *path) {
    for (kwit_spline_node *node = path->nodes; node < path->nodes + path->count; node++) {
        node->low = -HUGE_VAL;
        node->high = HUGE_VAL;
        node->firmness = 0.0;
        narrow_at(path, node, node->station);
    }
    for (int32_t i = 0; i <= path->strip->count; i++) {
        narrow_at(path, node_near(path, path->crossings[i].knot), i);
    }
    for (int32_t i = 0; i < path->strip->count; i++) {
        bool exact = false;
        for (int side = 0; side < 2; side++) {
            if (path->rooms[i].plain && path->rooms[i + 1].plain &&
                (goes_by_outline(path, i, side) || goes_by_outline(path, i + 1, side))) {
                clear_outline(path, i, side);
                exact = true;
            }
        }
        if (!exact) {
            narrow_between(path, i);
        }
    }
}

void kwit_spline_bound(kwit_spline *path) {
    double least = TOLERANCE * path->spacing;
    gather_room(path);
    for (int32_t i = 0; i < path->count; i++) {
        kwit_spline_node *node = &path->nodes[i];
        for (int32_t way = -1; way <= 1; way += 2) {
            if (!path->strip->closed && (i + way < 0 || i + way >= path->count)) {
                continue;
            }
            const kwit_spline_node *other = &path->nodes[kwit_spline_index(path, i + way)];
            kwit_vec3 chord = d3_sub(other->base, node->base);
            double closing = d3_dot(d3_sub(node->side, other->side), chord) / d3_dot(chord, chord);
            if (closing > 0.0) {
                node->high = kwit_min(node->high, kwit_max(MOST_INWARD / closing, node->low));
            } else if (closing < 0.0) {
                node->low = kwit_max(node->low, kwit_min(MOST_INWARD / closing, node->high));
            }
        }
        if (node->high - node->low < 2.0 * least) {
            double middle = 0.5 * (node->low + node->high);
            node->low = middle - least;
            node->high = middle + least;
        }
    }
}

void kwit_spline_confine(kwit_spline *path, const kwit_spline_node *node, int32_t unknown, double wish_cost) {
    kwit_barrier *barrier = &path->barrier;
    double slope = 1.0 / path->scale;
    kwit_barrier_bound(barrier, unknown, node->shift, node->high, slope, 0.0);
    kwit_barrier_bound(barrier, unknown, node->shift, node->low, -slope, 0.0);
    if (path->has_wishes) { /* on every node, since a wish may pass to a neighbour between steps */
        bool wishes = node->firmness > 0.0;
        double give = 0.5 / (wish_cost * (wishes ? node->firmness : 1.0));
        kwit_barrier_bound(barrier, unknown, node->shift, wishes ? node->wish_high : node->high, slope, give);
        kwit_barrier_bound(barrier, unknown, node->shift, wishes ? node->wish_low : node->low, -slope, give);
    }
}

/* Shifts each node by the most that a neighbour needs, faded by their distance. False if none needs any. */
static bool ease_back(kwit_spline *path) {
    double *pushes = path->barrier.step; /* to the left and to the right, by node */
    double least = TOLERANCE * path->spacing;
    bool needed = false;
    for (int32_t i = 0; i < 2 * path->count; i++) {
        pushes[i] = 0.0;
    }
    for (int32_t i = 0; i < path->count; i++) {
        const kwit_spline_node *node = &path->nodes[i];
        double needs[2] = {node->low - node->shift, node->shift - node->high};
        for (int32_t side = 0; side < 2; side++) {
            for (int32_t k = -REPAIR_SPREAD; needs[side] > least && k <= REPAIR_SPREAD; k++) {
                if (path->strip->closed || (i + k >= 0 && i + k < path->count)) {
                    double fade = 1.0 - (double)(k * k) / ((REPAIR_SPREAD + 1) * (REPAIR_SPREAD + 1));
                    double *push = &pushes[2 * kwit_spline_index(path, i + k) + side];
                    *push = kwit_max(*push, needs[side] * fade * fade);
                    needed = true;
                }
            }
        }
    }
    for (int32_t i = 0; i < path->count; i++, pushes += 2) {
        path->nodes[i].shift += pushes[0] - pushes[1];
    }
    return needed;
}

void kwit_spline_repair(kwit_spline *path) {
    for (int32_t round = 0; round < REPAIR_ROUNDS; round++) {
        gather_room(path);
        if (!ease_back(path)) {
            return;
        }
        kwit_spline_trace(path);
    }
}
