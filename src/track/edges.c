/* A road from its left and right edges. They may have any number of points, and start anywhere on a loop, so
 * the two are walked together and joined by the shortest rungs. */
#include "track/knots.h"

/* In road widths. */
#define LONGEST_STEP 0.25f  /* along an edge */
#define SHORTEST_STEP 0.05f /* points closer than this are left out */
#define RUNG_GAP 0.33f      /* between two rungs, where neither edge turns */
#define WIDEST 20.0f        /* a longer rung joins edges that do not belong together */
#define LONGEST_EDGE 50000.0

#define CORNER 0.15f      /* radians that an edge turns at a point which must have a rung of its own */
#define LEAST_WIDTH 1e-4f /* m */

enum {
    SAMPLES = 31 /* places at which the two edges are compared */
};

typedef struct nearest {
    int32_t span;
    float t, distance;
} nearest;

static nearest nearest_on(const kwit_knots *edge, kwit_v3 point) {
    nearest best = {.distance = INFINITY};
    for (int32_t i = 0; i < edge->count; i++) {
        float t = kwit_segment_foot(edge->items[i].at, edge->items[i + 1].at, point);
        float distance = v3_length(v3_sub(v3_lerp(edge->items[i].at, edge->items[i + 1].at, t), point));
        if (distance < best.distance) {
            best = (nearest){i, t, distance};
        }
    }
    return best;
}

typedef struct comparison {
    float width;     /* m; the median */
    float same_way;  /* above 0 if the edges run the same way */
    float left_side; /* above 0 if the left edge is on the left */
} comparison;

static comparison compare_edges(const kwit_knots edges[2]) {
    const kwit_knots *left = &edges[KWIT_LEFT];
    const kwit_knots *right = &edges[KWIT_RIGHT];
    comparison found = {0};
    float widths[SAMPLES];
    for (int32_t k = 0; k < SAMPLES; k++) {
        float place = ((float)k + 0.5f) * (float)left->count / SAMPLES;
        int32_t span = (int32_t)place;
        kwit_v3 at = v3_lerp(left->items[span].at, left->items[span + 1].at, place - (float)span);
        nearest facing = nearest_on(right, at);
        kwit_v3 there = v3_lerp(right->items[facing.span].at, right->items[facing.span + 1].at, facing.t);
        kwit_v3 forward = v3_unit(kwit_knots_chord(left, span), v3(0, 0, 0));
        widths[k] = facing.distance;
        found.same_way += v3_dot(forward, v3_unit(kwit_knots_chord(right, facing.span), v3(0, 0, 0)));
        found.left_side += v3_cross(forward, v3_unit(v3_sub(at, there), v3(0, 0, 0))).z;
    }
    found.width = kwit_sort_for_median(widths, SAMPLES);
    return found;
}

/* Cuts long steps up and leaves out tiny ones, keeping the corners. A loop is made to begin at `start`. */
static bool even_out(kwit_knots *edge, nearest start) {
    float longest = LONGEST_STEP * edge->width;
    size_t room = (size_t)(kwit_knots_length(edge) / longest) + 2 * (size_t)edge->count + 4;
    kwit_knot *items = kwit_loader_take(edge->loader, &edge->loader->scratch, room, sizeof *items);
    if (!items) {
        return false;
    }
    kwit_knot from = items[0] =
        kwit_knot_between(&edge->items[start.span], &edge->items[start.span + 1], start.t);
    int32_t count = 0;
    int32_t spans = edge->count + (start.t > 0);
    for (int32_t i = 0; i < spans; i++) {
        int32_t span = kwit_index_around(start.span + i, edge->count, true);
        kwit_knot to = i == edge->count ? items[0] : edge->items[span + 1];
        float length = v3_length(v3_sub(to.at, from.at));
        if (length < SHORTEST_STEP * edge->width && i + 1 < spans) {
            continue;
        }
        int32_t pieces = 1 + (int32_t)(length / longest);
        for (int32_t k = 1; k <= pieces; k++) {
            items[++count] = kwit_knot_between(&from, &to, (float)k / (float)pieces);
        }
        from = to;
    }
    edge->items = items;
    edge->count = count;
    return true;
}

static bool prepare(kwit_knots edges[2], bool *swapped) {
    float width = compare_edges(edges).width;
    if (!(width >= LEAST_WIDTH) ||
        kwit_knots_length(&edges[0]) + kwit_knots_length(&edges[1]) > 2 * LONGEST_EDGE * width) {
        return kwit_fail(edges->loader, KWIT_BAD_FILE, edges->origin,
                         "the left and right edges are only %.3g m apart; give two different lines, and look "
                         "for a stray point",
                         (double)width);
    }
    for (int side = 0; side < 2; side++) {
        edges[side].width = width;
        (void)kwit_mend_overshoot(&edges[side]);
        if (!kwit_mend_noise(&edges[side])) {
            return false;
        }
    }
    comparison found = compare_edges(edges);
    *swapped = found.left_side < 0;
    if (*swapped) {
        kwit_knots_tell(&edges[KWIT_LEFT],
                        "lies on the driver's right, so the two are exchanged; if the road "
                        "should run the other way, list the points in driving order");
    }
    if (found.same_way < 0) {
        kwit_knots_flip(&edges[KWIT_RIGHT]);
    }
    nearest start =
        edges->closed ? nearest_on(&edges[KWIT_RIGHT], edges[KWIT_LEFT].items[0].at) : (nearest){0};
    return even_out(&edges[KWIT_LEFT], (nearest){0}) && even_out(&edges[KWIT_RIGHT], start);
}

typedef struct walk {
    const kwit_knots *edges;
    int32_t at[2]; /* by side: the knot that has been reached */
} walk;

/* m; the rung after a step along one side, or the present one for a side of -1. */
static float rung_length(const walk *w, int side) {
    if (side >= 0 && w->at[side] == w->edges[side].count) {
        return INFINITY;
    }
    return v3_length(
        v3_sub(w->edges[0].items[w->at[0] + (side == 0)].at, w->edges[1].items[w->at[1] + (side == 1)].at));
}

static int next_side(const walk *w) {
    return rung_length(w, KWIT_RIGHT) < rung_length(w, KWIT_LEFT) ? KWIT_RIGHT : KWIT_LEFT;
}

/* A stage ends where its shorter edge does. */
static bool has_ended(const walk *w) {
    bool left_ended = w->at[0] == w->edges[0].count;
    bool right_ended = w->at[1] == w->edges[1].count;
    if (w->edges->closed) {
        return left_ended && right_ended;
    }
    return (left_ended || right_ended) && rung_length(w, next_side(w)) > rung_length(w, -1);
}

static kwit_v3 middle_of(const walk *w) {
    return v3_lerp(w->edges[0].items[w->at[0]].at, w->edges[1].items[w->at[1]].at, 0.5f);
}

static kwit_source_point point_of(const walk *w, kwit_vec3 origin, bool swapped) {
    kwit_v3 across =
        v3_sub(w->edges[swapped].items[w->at[swapped]].at, w->edges[!swapped].items[w->at[!swapped]].at);
    return kwit_source_rung(origin, middle_of(w), across);
}

static bool join_edges(const kwit_knots edges[2], kwit_vec3 origin, bool swapped, kwit_new_points *out) {
    walk w = {.edges = edges};
    while (!edges->closed && (w.at[0] == 0 || w.at[1] == 0) &&
           rung_length(&w, next_side(&w)) < rung_length(&w, -1)) {
        w.at[next_side(&w)]++;
    }
    kwit_v3 last = middle_of(&w);
    for (bool wanted = true;;) {
        if (rung_length(&w, -1) > WIDEST * edges->width) {
            return kwit_fail(
                edges->loader, KWIT_BAD_FILE, edges->origin,
                "the edges are %.3g m apart at point %d of the left one (counting from 0); give two "
                "lines that run beside each other",
                (double)rung_length(&w, -1), (int)edges[0].items[w.at[0]].point);
        }
        if (wanted || has_ended(&w)) {
            last = middle_of(&w);
            out->marks[out->count] = edges[0].items[w.at[0]].point;
            out->points[out->count++] = point_of(&w, origin, swapped);
        }
        if (has_ended(&w)) {
            out->count -= edges->closed;
            return true;
        }
        int side = next_side(&w);
        w.at[side]++;
        wanted = v3_length(kwit_knots_turn(&edges[side], w.at[side])) > CORNER ||
                 v3_length(v3_sub(middle_of(&w), last)) > RUNG_GAP * edges->width;
    }
}

bool kwit_source_join_edges(kwit_loader *loader, kwit_source *source, int32_t ribbon,
                            const kwit_source_point *right, int32_t right_count) {
    const kwit_source_ribbon *left = &source->ribbons[ribbon];
    kwit_vec3 origin = left->points[0].at;
    kwit_knots edges[2];
    for (int side = 0; side < 2; side++) {
        edges[side] = (kwit_knots){.closed = ribbon == 0 && source->closed,
                                   .loader = loader,
                                   .name = side == KWIT_LEFT ? "the left edge" : "the right edge",
                                   .origin = left->at};
    }
    bool swapped = false;
    kwit_new_points joined;
    if (!kwit_knots_read(&edges[KWIT_LEFT], left->points, left->count, origin) ||
        !kwit_knots_read(&edges[KWIT_RIGHT], right, right_count, origin) || !prepare(edges, &swapped) ||
        !kwit_new_points_reserve(loader, &joined, edges[0].count + edges[1].count) ||
        !join_edges(edges, origin, swapped, &joined)) {
        return false;
    }
    kwit_source_replace_points(source, ribbon, &joined);
    return true;
}
