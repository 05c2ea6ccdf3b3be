/* The minimum-time path. Each node has two unknowns, its shift and its speed squared. The cost is the lap
 * time; the constraints are the friction ellipse on both sides of each node, the engine, the top speed, the
 * steering's reach and the room. The Hessian is Gauss-Newton's, which keeps it positive definite. */
#include "line/spline.h"
#include "vehicle/limits.h"

/* The unknowns round node i, in the order of a term that starts at node i - 1. */
enum {
    SHIFT_BEFORE,
    SPEED_BEFORE,
    SHIFT,
    SPEED,
    SHIFT_AFTER,
    SPEED_AFTER,
    WINDOW,
};

enum {
    MOST_STEPS = 70,
};

/* As shares of a segment's time. */
static const double FIRST_GAP = 4e-2;
static const double LAST_GAP = 6e-5;
static const double SHRINK = 0.45;
/* The room depends on the path's slant, so it is measured afresh whenever the gap has shrunk by this factor.
 */
static const double GAP_A_TRACE = 0.4;
/* The share of the start's speeds to begin from: well inside the constraints. */
static const double FIRST_PACE = 0.85;
/* The share of the steering's reach that is used, so that some is left for corrections. */
static const double STEERING_USE = 0.95;
/* s^2: the cost in seconds of changing the share of grip in use, per (share a second)^2 and second. Without
 * it the line flicks from lock to lock in an instant. The steering's lag, squared, adds to it. */
static const double FLICK_COST = 1e-3;
static const double FLICK_COST_OF_LAG = 0.6;
/* The share of a slip lag that counts as steering lag there: the nose must swing to change the turn. */
#define SLIP_AS_LAG 0.3f
/* Times the engine, that is added to the ellipse of a vehicle with thrust, so that it does not bind. */
static const double FREE_ENGINES = 3.0;
/* In segment times: the cost of asking twice the steering that there is, of turning at 1 g in the air, and
 * (times its firmness) of missing a wish by the road's width. */
static const double OVERSTEER_COST = 2e3;
static const double AIR_TURN_COST = 1e3;
static const double WISH_COST = 0.5;

/* A value that depends on the speed squared, and its slope in that. */
typedef struct figure {
    double value, slope;
} figure;

/* What the vehicle can do at one node. */
typedef struct ability {
    figure grip, braking, engine, radius;
    figure drag;          /* m/s^2 */
    figure drive;         /* m/s^2: the half-axis of the ellipse under power */
    double scrub;         /* see kwit_scrub_at */
    double across, along; /* m/s^2 of gravity's pull that the tyres and the engine must answer */
} ability;

/* The shape at one node. */
typedef struct shape {
    kwit_term curvature;
    kwit_term lengths[2]; /* of the segments before and after */
} shape;

static figure figure_of(float low, float high, double per_span) {
    return (figure){0.5 * ((double)low + high), ((double)high - low) * per_span};
}

/* Slopes are taken across a few per cent of the speed, which rounds off the corners of the vehicle's tables.
 */
static ability ability_at(const kwit_vehicle *vehicle, const kwit_station *station, double speed) {
    float slow = (float)(0.97 * speed);
    float fast = (float)(1.03 * speed);
    double per_span = 1.0 / ((double)fast * fast - (double)slow * slow);
    float slow_load = kwit_traction_at(vehicle, station, slow);
    float fast_load = kwit_traction_at(vehicle, station, fast);
    ability can = {
        .grip = figure_of(kwit_turning_on(vehicle, slow, slow_load),
                          kwit_turning_on(vehicle, fast, fast_load), per_span),
        .braking = figure_of(kwit_braking_at(vehicle, slow) * slow_load,
                             kwit_braking_at(vehicle, fast) * fast_load, per_span),
        .engine =
            figure_of(kwit_acceleration_at(vehicle, slow), kwit_acceleration_at(vehicle, fast), per_span),
        .radius = figure_of(kwit_turn_radius_at(vehicle, slow), kwit_turn_radius_at(vehicle, fast), per_span),
    };
    can.drag = (figure){vehicle->drag * speed * speed + vehicle->damping * speed,
                        vehicle->drag + 0.5 * vehicle->damping / speed};
    double free_drive = FREE_ENGINES * vehicle->thrust;
    can.drive = (figure){can.braking.value + free_drive * can.engine.value,
                         can.braking.slope + free_drive * can.engine.slope};
    can.scrub = vehicle->thrust > 0.0f ? kwit_scrub_at(vehicle, (float)speed) : 0.0;
    double most_across = KWIT_MOST_SLOPE_USE * can.grip.value;
    double most_along = 0.5 * can.braking.value;
    double most_climb = kwit_min(most_along, KWIT_MOST_SLOPE_USE * vehicle->acceleration.value[0]);
    can.across = kwit_clamp(kwit_pull_at(vehicle, station, station->left), -most_across, most_across);
    can.along = kwit_clamp(kwit_pull_at(vehicle, station, station->forward), -most_climb, most_along);
    return can;
}

/* The curvature is 2 (in x out) . up / (|in| |out| (|in| + |out|)). */
static shape shape_at(const kwit_spline *path, int32_t index) {
    int32_t first = kwit_spline_index(path, index - 1);
    const kwit_spline_node *before = &path->nodes[first];
    const kwit_spline_node *node = &path->nodes[index];
    const kwit_spline_node *after = &path->nodes[kwit_spline_index(path, index + 1)];
    kwit_vec3 in = d3_sub(kwit_spline_point(node), kwit_spline_point(before));
    kwit_vec3 out = d3_sub(kwit_spline_point(after), kwit_spline_point(node));
    double a = d3_length(in);
    double b = d3_length(out);
    double per_a = 1.0 / a;
    double per_b = 1.0 / b;
    double per_sum = 1.0 / (a + b);
    kwit_vec3 by_in = d3_cross(out, node->up);
    kwit_vec3 by_out = d3_cross(node->up, in);
    double factor = 2.0 * per_a * per_b * per_sum;
    double curvature = factor * d3_dot(in, by_in);
    shape s = {
        {2 * first, WINDOW, curvature, {0}},
        {{2 * first,
          WINDOW,
          a,
          {[SHIFT_BEFORE] = -d3_dot(in, before->side) * per_a, [SHIFT] = d3_dot(in, node->side) * per_a}},
         {2 * first,
          WINDOW,
          b,
          {[SHIFT] = -d3_dot(out, node->side) * per_b, [SHIFT_AFTER] = d3_dot(out, after->side) * per_b}}},
    };
    s.curvature.slope[SHIFT_BEFORE] = -factor * d3_dot(by_in, before->side);
    s.curvature.slope[SHIFT] = factor * d3_dot(d3_sub(by_in, by_out), node->side);
    s.curvature.slope[SHIFT_AFTER] = factor * d3_dot(by_out, after->side);
    for (int32_t k = SHIFT_BEFORE; k <= SHIFT_AFTER; k += 2) {
        s.curvature.slope[k] -= curvature * (s.lengths[0].slope[k] * (per_a + per_sum) +
                                             s.lengths[1].slope[k] * (per_b + per_sum));
    }
    return s;
}

/* Divides a term by a figure of the node's speed. */
static void divide(kwit_term *term, figure by) {
    double inverse = 1.0 / by.value;
    term->value *= inverse;
    for (int32_t k = 0; k < WINDOW; k++) {
        term->slope[k] *= inverse;
    }
    term->slope[SPEED] -= term->value * by.slope * inverse;
}

/* m/s^2 that the tyres give lengthways, over the segment before the node (0) or after it (1). */
static kwit_term push_over(const kwit_hastening *p, int32_t index, const shape *s, const ability *can,
                           int32_t side) {
    const kwit_spline_node *nodes = p->path->nodes;
    const kwit_term *length = &s->lengths[side];
    double from = nodes[kwit_spline_index(p->path, index - 1 + side)].speed_squared;
    double to = nodes[kwit_spline_index(p->path, index + side)].speed_squared;
    double half = 0.5 / length->value;
    double gain = (to - from) * half;
    kwit_term push = {length->first, WINDOW, gain + can->drag.value - can->along, {0}};
    for (int32_t k = SHIFT_BEFORE; k <= SHIFT_AFTER; k += 2) {
        push.slope[k] = -2.0 * gain * half * length->slope[k];
    }
    push.slope[SPEED_BEFORE + 2 * side] = -half;
    push.slope[SPEED + 2 * side] = half;
    push.slope[SPEED] += can->drag.slope;
    return push;
}

static void add_grip_and_engine(kwit_hastening *p, int32_t index, const shape *s, const ability *can) {
    kwit_barrier *barrier = &p->path->barrier;
    double squared = p->path->nodes[index].speed_squared;
    kwit_term turn = s->curvature;
    turn.value = squared * turn.value - can->across;
    for (int32_t k = SHIFT_BEFORE; k <= SHIFT_AFTER; k += 2) {
        turn.slope[k] *= squared;
    }
    turn.slope[SPEED] = s->curvature.value;
    const kwit_term turning = turn;
    divide(&turn, can->grip);
    double duals = 0.0;
    for (int32_t side = 0; side < 2; side++) {
        kwit_term push = push_over(p, index, s, can, side);
        divide(&push, push.value > 0.0 ? can->drive : can->braking);
        kwit_constraint *ellipse = kwit_barrier_next(barrier);
        ellipse->term =
            (kwit_term){turn.first, WINDOW, turn.value * turn.value + push.value * push.value - 1.0, {0}};
        for (int32_t k = 0; k < WINDOW; k++) {
            ellipse->term.slope[k] = 2.0 * (turn.value * turn.slope[k] + push.value * push.slope[k]);
        }
        kwit_barrier_keep(barrier, ellipse, 0.0);
        kwit_barrier_add(barrier, &push, 0.0, 2.0 * ellipse->dual);
        duals += ellipse->dual;
    }
    kwit_barrier_add(barrier, &turn, 0.0, 2.0 * duals);

    kwit_constraint *engine = kwit_barrier_next(barrier);
    engine->term = push_over(p, index, s, can, 1);
    engine->term.value -= can->engine.value;
    engine->term.slope[SPEED] -= can->engine.slope;
    if (can->scrub > 0.0) {
        engine->term.value += can->scrub * turning.value * turning.value;
        for (int32_t k = 0; k < WINDOW; k++) {
            engine->term.slope[k] += 2.0 * can->scrub * turning.value * turning.slope[k];
        }
    }
    double unit = p->vehicle->acceleration.value[0];
    divide(&engine->term, (figure){unit, 0.0});
    kwit_barrier_keep(barrier, engine, 0.0);
    if (can->scrub > 0.0) {
        kwit_barrier_add(barrier, &turning, 0.0, 2.0 * engine->dual * can->scrub / unit);
    }
}

static void add_steering(kwit_hastening *p, const shape *s, const ability *can) {
    kwit_barrier *barrier = &p->path->barrier;
    kwit_term lock = s->curvature;
    double radius = can->radius.value;
    divide(&lock, (figure){STEERING_USE / radius, -STEERING_USE * can->radius.slope / (radius * radius)});
    kwit_constraint *reach = kwit_barrier_next(barrier);
    reach->term = (kwit_term){lock.first, SPEED_AFTER, 0.5 * (lock.value * lock.value - 1.0), {0}};
    for (int32_t k = 0; k < SPEED_AFTER; k++) {
        reach->term.slope[k] = lock.value * lock.slope[k];
    }
    kwit_barrier_keep(barrier, reach, 1.0 / (OVERSTEER_COST * p->tick));
    kwit_barrier_add(barrier, &lock, 0.0, reach->dual);
}

/* The time from half-way along the segment before the node to half-way along the one after. */
static void add_time(kwit_hastening *p, int32_t index, const shape *s, double speed) {
    kwit_barrier *barrier = &p->path->barrier;
    double pace = 1.0 / speed;
    double per_squared = pace * pace;
    double time = 0.5 * (s->lengths[0].value + s->lengths[1].value) * pace;
    double *gradient = barrier->step + s->curvature.first;
    for (int32_t k = SHIFT_BEFORE; k <= SHIFT_AFTER; k += 2) {
        gradient[k] -= 0.5 * pace * (s->lengths[0].slope[k] + s->lengths[1].slope[k]);
    }
    kwit_term own_speed = {2 * index + 1, 1, 0.0, {per_squared}};
    kwit_barrier_add(barrier, &own_speed, -0.5 * time, 0.75 * time);
    kwit_term slant = {2 * index, 3, 0.0, {-1.0, 0.0, 1.0}};
    kwit_barrier_add(barrier, &slant, 0.0, pace / s->lengths[1].value);
}

/* The change of curvature from the node before, in shares of the most that the vehicle can turn. */
static void add_flick(kwit_hastening *p, const kwit_term *before, const shape *s, const ability *can,
                      double speed) {
    kwit_term change = {before->first, KWIT_REACH, s->curvature.value - before->value, {0}};
    for (int32_t k = SHIFT_BEFORE; k <= SHIFT_AFTER; k += 2) {
        change.slope[k] -= before->slope[k];
        change.slope[k + 2] += s->curvature.slope[k];
    }
    double lag = p->vehicle->steering_lag + SLIP_AS_LAG * kwit_slip_lag_at(p->vehicle, (float)speed);
    double radius = kwit_max(speed * speed / can->grip.value, can->radius.value);
    double cost =
        (FLICK_COST + FLICK_COST_OF_LAG * lag * lag) * radius * radius * speed / s->lengths[0].value;
    kwit_barrier_square(&p->path->barrier, &change, 2.0 * cost);
}

static double most_speed(const kwit_hastening *p, int32_t index) {
    const kwit_spline *path = p->path;
    const kwit_station *station = &path->strip->stations[path->nodes[index].station];
    double most = p->vehicle->top_speed * kwit_maxf(station->speed, KWIT_CRAWL);
    if (!path->strip->closed && (index == 0 || index == path->segments)) {
        most = kwit_clamp(index ? p->last_speed : p->first_speed, KWIT_CRAWL * most, most);
    }
    return most;
}

static void add_terms(kwit_hastening *p) {
    kwit_spline *path = p->path;
    kwit_barrier *barrier = &path->barrier;
    bool closed = path->strip->closed;
    kwit_term last = shape_at(path, path->count - 1).curvature;
    for (int32_t i = 0; i < path->count; i++) {
        const kwit_spline_node *node = &path->nodes[i];
        const kwit_station *station = &path->strip->stations[node->station];
        double most = most_speed(p, i);
        double per_most = 1.0 / (most * most);
        kwit_spline_confine(path, node, 2 * i, WISH_COST * p->tick);
        kwit_barrier_bound(barrier, 2 * i + 1, node->speed_squared, most * most, per_most, 0.0);
        kwit_barrier_bound(barrier, 2 * i + 1, node->speed_squared, 0.0, -1.0 / node->speed_squared, 0.0);
        if (!closed && (i == 0 || i == path->segments)) {
            continue;
        }
        double speed = sqrt(node->speed_squared);
        shape s = shape_at(path, i);
        ability can = ability_at(p->vehicle, station, speed);
        add_time(p, i, &s, speed);
        add_grip_and_engine(p, i, &s, &can);
        add_steering(p, &s, &can);
        if (closed || i > 1) {
            add_flick(p, &last, &s, &can, speed);
        }
        if (station->flags & KWIT_STATION_GAP) {
            double radius = most * most / kwit_grip_at(p->vehicle, (float)most);
            kwit_barrier_square(barrier, &s.curvature, AIR_TURN_COST * p->tick * radius * radius);
        }
        last = s.curvature;
    }
}

kwit_hastening kwit_hastening_begin(kwit_spline *path, const kwit_vehicle *vehicle,
                                    const kwit_lane_point *points) {
    const kwit_lane_point *end = &points[path->strip->count];
    kwit_spline_respace(path, path->finest);
    kwit_spline_bound(path);
    kwit_hastening p = {path, vehicle, (double)end->time / path->segments, points->speed, end->limit,
                        1.0,  0.0};
    for (int32_t i = 0; i < path->count; i++) {
        double most = most_speed(&p, i);
        double speed = FIRST_PACE * kwit_clamp(points[path->nodes[i].station].speed, KWIT_CRAWL * most, most);
        path->nodes[i].speed_squared = speed * speed;
    }
    kwit_barrier_start(&path->barrier, 2 * path->count, KWIT_REACH, FIRST_GAP * p.tick);
    p.next_trace = path->barrier.gap * GAP_A_TRACE;
    return p;
}

/* False if the arithmetic broke down. */
static bool move_nodes(kwit_hastening *p) {
    kwit_spline *path = p->path;
    kwit_barrier_begin(&path->barrier);
    add_terms(p);
    if (kwit_barrier_step(&path->barrier, SHRINK) == 0.0) {
        return false;
    }
    const double *step = path->barrier.step;
    for (kwit_spline_node *node = path->nodes; node < path->nodes + path->count; node++, step += 2) {
        node->shift += step[0];
        node->speed_squared = kwit_max(node->speed_squared + step[1], 0.1 * node->speed_squared);
    }
    return true;
}

bool kwit_hastening_step(kwit_hastening *p) {
    const kwit_barrier *barrier = &p->path->barrier;
    bool unfinished = barrier->gap > p->roughness * LAST_GAP * p->tick && barrier->steps < MOST_STEPS;
    if (!unfinished || !move_nodes(p)) {
        kwit_spline_trace(p->path);
        return false;
    }
    if (barrier->gap < p->next_trace) {
        kwit_spline_trace(p->path);
        kwit_spline_bound(p->path);
        p->next_trace = barrier->gap * GAP_A_TRACE;
    }
    return true;
}

void kwit_spline_hasten(kwit_spline *path, const kwit_vehicle *vehicle, const kwit_lane_point *points) {
    kwit_hastening hastening = kwit_hastening_begin(path, vehicle, points);
    while (kwit_hastening_step(&hastening)) {
    }
}
