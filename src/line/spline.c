#include "line/spline.h"

enum {
    LEAST_NODES = 16,
    PADDING = 2,             /* extra control points at each end */
    CONSTRAINTS_A_NODE = 10, /* the most that any method adds */
    TRACE_STEPS = 8,
    REPAIR_ROUNDS = 8,
    REPAIR_SPREAD = 4, /* nodes each way over which a repair fades */
};

/* Nodes to a road's width. Finer gains under 0.1% of a lap. */
static const double NODES_A_WIDTH = 3.0;
/* Of the spacing: how far the spline may be left outside its room, and the least room that a node is given.
 */
static const double TOLERANCE = 5e-4;
/* The share of the way to the centre of a bend that a node may slide in one go; further on, nodes collide. */
static const double MOST_INWARD = 0.6;

typedef struct curve_point {
    kwit_vec3 at, velocity, acceleration;
} curve_point;

/* A mean that leans to the narrow parts, which need the closest nodes. */
static double usual_width(const kwit_strip *strip) {
    double sum = 0.0;
    for (int32_t i = 0; i < strip->count; i++) {
        const float *width = strip->stations[i].width;
        sum += 1.0 / kwit_max(width[KWIT_LEFT] + width[KWIT_RIGHT], strip->spacing);
    }
    return strip->count / sum;
}

bool kwit_spline_reserve(kwit_spline *path, kwit_arena *arena, const kwit_strip *strip,
                         const kwit_room *rooms) {
    const double longest_lane = 1.25; /* times the centre line; a longer one gets wider spacing */
    const double least_a_lap = 48.0;  /* nodes */
    *path = (kwit_spline){.strip = strip, .rooms = rooms, .scale = usual_width(strip)};
    path->finest =
        kwit_min(path->scale / NODES_A_WIDTH, strip->length / (strip->closed ? least_a_lap : LEAST_NODES));
    path->capacity = (int32_t)(longest_lane * strip->length / path->finest) + LEAST_NODES;
    size_t padded = (size_t)path->capacity + 2 * (size_t)PADDING + 1;
    path->nodes = kwit_arena_take(arena, padded, sizeof *path->nodes);
    path->controls = kwit_arena_take(arena, padded, sizeof *path->controls);
    path->lengths = kwit_arena_take(arena, padded, sizeof *path->lengths);
    path->crossings = kwit_arena_take(arena, (size_t)strip->count + 1, sizeof *path->crossings);
    return path->nodes && path->controls && path->lengths && path->crossings &&
           kwit_barrier_reserve(&path->barrier, arena, 2 * path->capacity,
                                CONSTRAINTS_A_NODE * path->capacity);
}

/* ---- The spline ---- */

static void gather_controls(kwit_spline *path) {
    kwit_vec3 *points = path->controls + PADDING;
    int32_t n = path->count;
    for (int32_t i = 0; i < n; i++) {
        points[i] = kwit_spline_point(&path->nodes[i]);
    }
    for (int32_t k = 1; k <= PADDING; k++) {
        int32_t last = n - 1 + k;
        if (path->strip->closed) {
            points[-k] = points[n - k];
            points[last] = points[k - 1];
        } else { /* an open end keeps its curvature */
            points[-k] = d3_move(points[3 - k], d3_sub(points[1 - k], points[2 - k]), 3.0);
            points[last] = d3_move(points[last - 3], d3_sub(points[last - 1], points[last - 2]), 3.0);
        }
    }
}

static inline curve_point spline_at(const kwit_spline *path, double knot) {
    if (path->strip->closed && (knot < 0.0 || knot >= path->segments)) {
        knot -= path->segments * floor(knot / path->segments);
    }
    int32_t segment = (int32_t)kwit_clamp(knot, 0.0, path->segments - 1);
    double t = knot - segment;
    const kwit_vec3 *p = path->controls + PADDING + segment;
    kwit_vec3 before = d3_sub(p[0], p[-1]);
    kwit_vec3 chord = d3_sub(p[1], p[0]);
    kwit_vec3 second = d3_sub(chord, before);
    kwit_vec3 third = d3_sub(d3_sub(d3_sub(p[2], p[1]), chord), second);
    kwit_vec3 first = d3_move(before, second, 0.5);
    return (curve_point){
        d3_move(d3_move(d3_move(p[0], first, t), second, 1.0 / 6.0 + 0.5 * t * t), third,
                t * t * t * (1.0 / 6.0)),
        d3_move(d3_move(first, second, t), third, 0.5 * t * t),
        d3_move(second, third, t),
    };
}

/* Newton's method for the knot, not below `least`, at which the spline passes the station's plane. */
static kwit_crossing cross(const kwit_spline *path, const kwit_station *station, double knot, double least) {
    const double close_enough = 0.01; /* of a segment; the rest is made up along the tangent */
    kwit_vec3 centre = d3_of(station->centre);
    kwit_vec3 forward = d3_of(station->forward);
    curve_point point;
    double along;
    double step;
    for (int32_t i = 0;; i++) {
        point = spline_at(path, knot);
        along = kwit_max(d3_dot(point.velocity, forward), 0.1 * path->spacing);
        step =
            kwit_max(kwit_clamp(d3_dot(d3_sub(centre, point.at), forward) / along, -1.0, 1.0), least - knot);
        knot += step;
        if (fabs(step) < close_enough || i == TRACE_STEPS) {
            break;
        }
    }
    kwit_vec3 left = d3_of(station->left);
    double aside = d3_dot(point.velocity, left);
    double inverse = 1.0 / sqrt(along * along + aside * aside);
    double turning = along * d3_dot(point.acceleration, left) - aside * d3_dot(point.acceleration, forward);
    return (kwit_crossing){knot, (float)(d3_dot(d3_sub(point.at, centre), left) + aside * step),
                           (float)(along * inverse), (float)(aside * inverse),
                           (float)(turning * inverse * inverse * inverse)};
}

void kwit_spline_trace(kwit_spline *path) {
    const kwit_strip *strip = path->strip;
    kwit_crossing *crossings = path->crossings;
    gather_controls(path);
    double least = -PADDING;
    for (int32_t i = 0; i <= strip->count; i++) {
        crossings[i] = cross(path, &strip->stations[i], kwit_max(crossings[i].knot, least), least);
        least = crossings[i].knot;
    }
    if (strip->closed) {
        crossings[strip->count] = crossings[0];
        crossings[strip->count].knot += path->segments;
    }
}

/* ---- Laying nodes ---- */

static void set_count(kwit_spline *path, double length, double spacing) {
    path->segments = (int32_t)kwit_clamp(length / spacing + 0.5, LEAST_NODES, path->capacity - 1);
    path->count = path->segments + !path->strip->closed;
    path->spacing = length / path->segments;
}

void kwit_spline_start(kwit_spline *path, double spacing) {
    const kwit_strip *strip = path->strip;
    set_count(path, strip->length, spacing);
    for (int32_t i = 0; i < path->count; i++) {
        float distance = (float)(i * path->spacing);
        const kwit_room *room = &path->rooms[kwit_strip_cursor(strip, distance).index];
        float offset = kwit_clampf(0.5f * (room->wish_low + room->wish_high), room->low, room->high);
        path->nodes[i] = (kwit_spline_node){.base = d3_of(kwit_strip_point(strip, distance, offset))};
    }
    path->has_wishes = false;
    for (int32_t i = 0; i <= strip->count; i++) {
        path->has_wishes = path->has_wishes || path->rooms[i].firmness > 0.0f;
        path->crossings[i].knot = (double)i * path->segments / strip->count;
    }
    kwit_spline_trace(path);
}

/* Metres along the spline to a knot, by the table in `lengths`. */
static double length_to(const kwit_spline *path, double knot) {
    int32_t segment = (int32_t)kwit_clamp(knot, 0.0, path->segments - 1);
    const double *length = path->lengths + segment;
    return length[0] + (knot - segment) * (length[1] - length[0]);
}

static void measure_lengths(kwit_spline *path) {
    kwit_vec3 last = spline_at(path, 0.0).at;
    path->lengths[0] = 0.0;
    for (int32_t i = 1; i <= path->segments; i++) {
        kwit_vec3 next = spline_at(path, i).at;
        path->lengths[i] =
            path->lengths[i - 1] + kwit_max(d3_length(d3_sub(next, last)), 1e-6 * path->spacing);
        last = next;
    }
}

/* A node for the place on the old spline at `knot`, between stations `index` and `index + 1`. */
static kwit_spline_node node_at(const kwit_spline *old, double knot, int32_t index, double spacing) {
    const kwit_station *station = &old->strip->stations[index];
    const kwit_crossing *crossing = &old->crossings[index];
    float t = kwit_clampf((float)((knot - crossing->knot) / (crossing[1].knot - crossing->knot)), 0.0f, 1.0f);
    kwit_vec3 up = d3_of(v3_unit(v3_lerp(station->up, station[1].up, t), station->up));
    curve_point point = spline_at(old, knot);
    kwit_vec3 side = d3_cross(up, point.velocity);
    double speed = d3_length(side);
    side = speed > 0.0 ? d3_scale(side, 1.0 / speed) : d3_of(station->left);
    /* A control point lies outside its curve by a sixth of the second difference. */
    double stretch = kwit_min(spacing / speed, 2.0);
    kwit_vec3 base = d3_move(point.at, side, -d3_dot(point.acceleration, side) * stretch * stretch / 6.0);
    double height = d3_dot(d3_sub(base, d3_of(v3_lerp(station->centre, station[1].centre, t))), up);
    return (kwit_spline_node){
        .base = d3_move(base, up, -height), .side = side, .up = up, .station = index + (t > 0.5f)};
}

void kwit_spline_respace(kwit_spline *path, double spacing) {
    int32_t stations = path->strip->count;
    kwit_crossing *crossings = path->crossings;
    measure_lengths(path);
    const kwit_spline old = *path;
    double start = length_to(&old, crossings[0].knot);
    double length =
        path->strip->closed ? old.lengths[old.segments] : length_to(&old, crossings[stations].knot) - start;
    set_count(path, kwit_max(length, old.spacing), spacing);
    int32_t segment = 0;
    int32_t index = 0;
    for (int32_t i = 0; i < path->count; i++) {
        double distance = start + i * path->spacing;
        while (segment < old.segments - 1 && old.lengths[segment + 1] < distance) {
            segment++;
        }
        const double *ends = old.lengths + segment;
        double knot = segment + (distance - ends[0]) / (ends[1] - ends[0]);
        while (index < stations - 1 && crossings[index + 1].knot < knot) {
            index++;
        }
        path->nodes[i] = node_at(&old, knot, index, path->spacing);
    }
    for (int32_t i = 0; i <= stations; i++) {
        crossings[i].knot = (length_to(&old, crossings[i].knot) - start) / path->spacing;
    }
}

/* ---- Keeping to the room ---- */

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

/* Each station narrows the node nearest to it, and each node takes its wish from its own station if it can.
 */
static void gather_room(kwit_spline *path) {
    for (kwit_spline_node *node = path->nodes; node < path->nodes + path->count; node++) {
        node->low = -HUGE_VAL;
        node->high = HUGE_VAL;
        node->firmness = 0.0;
        narrow(node, &path->rooms[node->station], &path->crossings[node->station]);
    }
    for (int32_t i = 0; i <= path->strip->count; i++) {
        narrow(node_near(path, path->crossings[i].knot), &path->rooms[i], &path->crossings[i]);
        if (i < path->strip->count) {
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

void kwit_spline_write(const kwit_spline *path, kwit_lane_point *points) {
    const kwit_strip *strip = path->strip;
    for (int32_t i = 0; i <= strip->count; i++) {
        const kwit_crossing *crossing = &path->crossings[i];
        points[i] = (kwit_lane_point){
            .offset = kwit_clampf(crossing->offset, path->rooms[i].low, path->rooms[i].high),
            .along = crossing->along,
            .aside = crossing->aside,
            .curvature = crossing->curvature,
        };
    }
    for (int32_t i = 0; i < strip->count; i++) {
        const kwit_station *station = &strip->stations[i];
        kwit_v3 chord =
            v3_move(v3_sub(station[1].centre, station->centre), station[1].left, points[i + 1].offset);
        points[i].step =
            kwit_maxf(v3_length(v3_move(chord, station->left, -points[i].offset)), 0.01f * strip->spacing);
    }
    points[strip->count].step = points[strip->closed ? 0 : strip->count - 1].step;
}
