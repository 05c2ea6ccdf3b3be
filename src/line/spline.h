/* A lane while it is being shaped: a cubic B-spline whose control points slide sideways.
 *
 * The points are spaced along the lane and slide square to it, not to the road, so a kink in the centre line
 * or a hairpin whose inner edge comes to a point leaves no mark. A B-spline's curvature at a knot is that of
 * its three control points, and never overshoots in between. Doubles, since curvature is a second difference.
 */
#ifndef KWIT_LINE_SPLINE_H
#define KWIT_LINE_SPLINE_H

#include "line/barrier.h"
#include "line/corridor.h"
#include "line/precise.h"

enum {
    KWIT_PADDING = 2, /* extra control points at each end */
};

typedef struct kwit_spline_node {
    kwit_vec3 base, side, up;   /* the control point is base + side * shift */
    double shift;               /* m to the left */
    double low, high;           /* the room, as shifts */
    double wish_low, wish_high; /* likewise */
    double firmness;
    double speed_squared; /* m^2/s^2, while the time is being minimised */
    int32_t station;      /* the nearest */
} kwit_spline_node;

/* Where the spline crosses a station. */
typedef struct kwit_crossing {
    double knot; /* the spline's parameter: node i is at i */
    float offset, along, aside, curvature;
} kwit_crossing;

typedef struct kwit_spline {
    const kwit_strip *strip;
    const kwit_room *rooms;
    /* To keep a margin to the centimetre: the road as its source drew it, whose corners fall between the
     * stations. NULL to go by the rooms alone. */
    const kwit_outline *outline;
    double margin; /* m from the outline */
    kwit_spline_node *nodes;
    kwit_vec3 *controls;      /* scratch: the control points, with extra ones at both ends */
    double *lengths;          /* scratch: m along the spline to each knot */
    kwit_crossing *crossings; /* by station */
    int32_t count, capacity;  /* of nodes */
    int32_t segments;         /* `count` round a loop, otherwise one fewer */
    double spacing;           /* m between nodes */
    double scale;             /* m; the road's usual width, to which every other length is tied */
    double finest;            /* m; the least spacing that there is room for */
    bool has_wishes;
    kwit_barrier barrier;
} kwit_spline;

/* m: a mean that leans to the narrow parts, which need the closest nodes. */
double kwit_usual_width(const kwit_strip *strip);
/* `scale` is the road's usual width. False if memory runs out. */
bool kwit_spline_reserve(kwit_spline *path, kwit_arena *arena, const kwit_strip *strip,
                         const kwit_room *rooms, double scale);
/* Starts from the middle of the wishes. */
void kwit_spline_start(kwit_spline *path, double spacing);
/* Lays new nodes evenly along the traced spline, with no shift. */
void kwit_spline_respace(kwit_spline *path, double spacing);
/* Finds the crossings, after the nodes have moved. */
void kwit_spline_trace(kwit_spline *path);
/* Gives each node its room, from the crossings. */
void kwit_spline_bound(kwit_spline *path);
/* Adds the room and wishes of a node, whose shift is `unknown`, to the barrier. A lane's wish costs
 * `wish_cost` when it is missed by the path's scale. */
void kwit_spline_confine(kwit_spline *path, const kwit_spline_node *node, int32_t unknown, double wish_cost);
/* Eases the traced spline back wherever it still leaves its room. */
void kwit_spline_repair(kwit_spline *path);
/* Fills in the shape of a lane: all but its speeds and times. */
void kwit_spline_write(const kwit_spline *path, kwit_lane_point *points);

/* Reshapes the path to change its curvature as little as it can (smooth.c). Below a radius of `tight_radius`
 * road widths the cost grows with the fourth power of the curvature, which flattens the peak of a hairpin,
 * where the speed is set. */
void kwit_spline_smooth(kwit_spline *path, double spacing, double tight_radius);
/* Reshapes a smooth path to take the least time (fastest.c). `points` are its speeds so far, whose first and
 * last also bind the ends of an open path. */
void kwit_spline_hasten(kwit_spline *path, const kwit_vehicle *vehicle, const kwit_lane_point *points);

/* The same, a step at a time. The path and the vehicle must stay where they are meanwhile. */
typedef struct kwit_hastening {
    kwit_spline *path;
    const kwit_vehicle *vehicle;
    double tick;                    /* s; the mean time of a segment */
    double first_speed, last_speed; /* m/s; the most at the ends of an open path */
    double roughness;  /* times the usual gap at which it stops; 1 unless the caller changes it */
    double next_trace; /* the gap at which the room is next measured */
} kwit_hastening;

kwit_hastening kwit_hastening_begin(kwit_spline *path, const kwit_vehicle *vehicle,
                                    const kwit_lane_point *points);
/* False once the path is finished and traced. */
bool kwit_hastening_step(kwit_hastening *hastening);

/* Wraps round a loop; `index` is at most one lap out. */
static inline int32_t kwit_spline_index(const kwit_spline *path, int32_t index) {
    if (index < 0) {
        return index + path->count;
    }
    return index < path->count ? index : index - path->count;
}

static inline kwit_vec3 kwit_spline_point(const kwit_spline_node *node) {
    return d3_move(node->base, node->side, node->shift);
}

typedef struct kwit_curve_point {
    kwit_vec3 at, velocity, acceleration;
} kwit_curve_point;

/* As it stood when it was last traced or respaced. */
static inline kwit_curve_point kwit_spline_at(const kwit_spline *path, double knot) {
    if (path->strip->closed && (knot < 0.0 || knot >= path->segments)) {
        knot -= path->segments * floor(knot / path->segments);
    }
    int32_t segment = (int32_t)kwit_clamp(knot, 0.0, path->segments - 1);
    double t = knot - segment;
    const kwit_vec3 *p = path->controls + KWIT_PADDING + segment;
    kwit_vec3 before = d3_sub(p[0], p[-1]);
    kwit_vec3 chord = d3_sub(p[1], p[0]);
    kwit_vec3 second = d3_sub(chord, before);
    kwit_vec3 third = d3_sub(d3_sub(d3_sub(p[2], p[1]), chord), second);
    kwit_vec3 first = d3_move(before, second, 0.5);
    return (kwit_curve_point){
        d3_move(d3_move(d3_move(p[0], first, t), second, 1.0 / 6.0 + 0.5 * t * t), third,
                t * t * t * (1.0 / 6.0)),
        d3_move(d3_move(first, second, t), third, 0.5 * t * t),
        d3_move(second, third, t),
    };
}

#endif
