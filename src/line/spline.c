#include "line/spline.h"

enum {
    LEAST_NODES = 16,
    CONSTRAINTS_A_NODE = 10, /* the most that any method adds */
    TRACE_STEPS = 8,
};

/* Nodes to a road's width. Finer gains under 0.1% of a lap. */
static const double NODES_A_WIDTH = 3.0;

double kwit_usual_width(const kwit_strip *strip) {
    double sum = 0.0;
    for (int32_t i = 0; i < strip->count; i++) {
        const float *width = strip->stations[i].width;
        sum += 1.0 / kwit_max(width[KWIT_LEFT] + width[KWIT_RIGHT], strip->spacing);
    }
    return strip->count / sum;
}

bool kwit_spline_reserve(kwit_spline *path, kwit_arena *arena, const kwit_strip *strip,
                         const kwit_room *rooms, double scale) {
    const double longest_lane = 1.25; /* times the centre line; a longer one gets wider spacing */
    const double least_a_lap = 48.0;  /* nodes */
    *path = (kwit_spline){.strip = strip, .rooms = rooms, .scale = scale};
    path->finest =
        kwit_min(path->scale / NODES_A_WIDTH, strip->length / (strip->closed ? least_a_lap : LEAST_NODES));
    path->capacity = (int32_t)(longest_lane * strip->length / path->finest) + LEAST_NODES;
    size_t padded = (size_t)path->capacity + 2 * (size_t)KWIT_PADDING + 1;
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
    kwit_vec3 *points = path->controls + KWIT_PADDING;
    int32_t n = path->count;
    for (int32_t i = 0; i < n; i++) {
        points[i] = kwit_spline_point(&path->nodes[i]);
    }
    for (int32_t k = 1; k <= KWIT_PADDING; k++) {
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

/* Newton's method for the knot, not below `least`, at which the spline passes the station's plane. */
static kwit_crossing cross(const kwit_spline *path, const kwit_station *station, double knot, double least) {
    const double close_enough = 0.01; /* of a segment; the rest is made up along the tangent */
    kwit_vec3 centre = d3_of(station->centre);
    kwit_vec3 forward = d3_of(station->forward);
    kwit_curve_point point;
    double along;
    double step;
    for (int32_t i = 0;; i++) {
        point = kwit_spline_at(path, knot);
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

/* Where the road turns right round, the spline may turn before it reaches a station's plane. The search then
 * runs off along the road, and must not take the later stations with it. */
static bool has_run_off(const kwit_spline *path, const kwit_station *station, double guess, double knot) {
    return knot > guess + 1.0 && d3_length(d3_sub(kwit_spline_at(path, knot).at, d3_of(station->centre))) >
                                     station->width[KWIT_LEFT] + station->width[KWIT_RIGHT];
}

void kwit_spline_trace(kwit_spline *path) {
    const kwit_strip *strip = path->strip;
    kwit_crossing *crossings = path->crossings;
    gather_controls(path);
    double least = -KWIT_PADDING;
    for (int32_t i = 0; i <= strip->count; i++) {
        double guess = kwit_max(crossings[i].knot, least);
        crossings[i] = cross(path, &strip->stations[i], guess, least);
        if (has_run_off(path, &strip->stations[i], guess, crossings[i].knot)) {
            crossings[i] =
                (kwit_crossing){.knot = guess, .along = 1.0f, .curvature = strip->stations[i].curvature};
        }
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
    kwit_vec3 last = kwit_spline_at(path, 0.0).at;
    path->lengths[0] = 0.0;
    for (int32_t i = 1; i <= path->segments; i++) {
        kwit_vec3 next = kwit_spline_at(path, i).at;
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
    kwit_curve_point point = kwit_spline_at(old, knot);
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
    gather_controls(path);
}

void kwit_spline_write(const kwit_spline *path, kwit_lane_point *points) {
    float slack = path->outline ? 0.5f * (float)path->margin : 0.0f;
    const kwit_strip *strip = path->strip;
    for (int32_t i = 0; i <= strip->count; i++) {
        const kwit_crossing *crossing = &path->crossings[i];
        points[i] = (kwit_lane_point){
            .offset = kwit_clampf(crossing->offset, path->rooms[i].low - slack, path->rooms[i].high + slack),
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
