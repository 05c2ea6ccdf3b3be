/* Cutting a racing line into corners. */
#include "line/profile.h"
#include "vehicle/limits.h"

/* A lane is turning where it takes this share of the grip at top speed, or has a radius under this many road
 * widths. */
static const float TURNING_GRIP = 0.25f;
static const float TURNING_WIDTHS = 20.0f;
/* A smaller turn is no corner. */
static const float LEAST_ANGLE = 12.0f * KWIT_DEGREE;
/* Two bends the same way are two corners if the curvature between falls below this share of both. */
static const float SADDLE = 0.4f;
/* A corner runs from and to where its curvature is this share of the most. */
static const float FRINGE = 0.2f;

/* The bounds of the types of turn. Radii and gaps are in road widths. */
static const float KINK_ANGLE = 35.0f * KWIT_DEGREE;
static const float HAIRPIN_ANGLE = 125.0f * KWIT_DEGREE;
static const float HAIRPIN_RADIUS = 4.0f;
static const float SWEEPER_RADIUS = 6.0f;
static const float CHICANE_GAP = 2.0f;
/* A turn tightens if its apex comes after this share of it. */
static const float LATE_APEX = 0.6f;

/* Indices run on past the end of a loop. */
typedef struct scan {
    const kwit_strip *strip;
    const kwit_lane_point *points;
    float threshold; /* 1/m */
} scan;

static int32_t wrapped(const scan *s, int32_t index) {
    return s->strip->closed ? (index + s->strip->count) % s->strip->count : index;
}

static const kwit_lane_point *point_at(const scan *s, int32_t index) {
    return &s->points[wrapped(s, index)];
}

static float distance_at(const scan *s, int32_t index) {
    return (float)wrapped(s, index) * s->strip->spacing;
}

/* The index after the bend that starts at `first`. */
static int32_t bend_end(const scan *s, int32_t first, int32_t end) {
    float sign = kwit_signf(point_at(s, first)->curvature);
    float peak = 0.0f;
    float saddle = 0.0f;
    int32_t saddle_at = first;
    for (int32_t i = first; i < end; i++) {
        float bend = sign * point_at(s, i)->curvature;
        if (bend < s->threshold) {
            return i;
        }
        if (saddle < SADDLE * kwit_minf(peak, bend)) {
            return saddle_at;
        }
        if (bend > peak || bend < saddle) {
            peak = kwit_maxf(peak, bend);
            saddle = bend;
            saddle_at = i;
        }
    }
    return end;
}

static kwit_corner describe(const scan *s, int32_t first, int32_t end) {
    kwit_corner corner = {.speed = HUGE_VALF};
    int32_t apex = first;
    for (int32_t i = first; i < end; i++) {
        const kwit_lane_point *point = point_at(s, i);
        corner.angle += point->curvature * point->step;
        corner.speed = kwit_minf(corner.speed, point->speed);
        apex = fabsf(point->curvature) > fabsf(point_at(s, apex)->curvature) ? i : apex;
    }
    float peak = fabsf(point_at(s, apex)->curvature);
    int32_t last = end - 1;
    while (fabsf(point_at(s, first)->curvature) < FRINGE * peak) {
        first++;
    }
    while (fabsf(point_at(s, last)->curvature) < FRINGE * peak) {
        last--;
    }
    int32_t brake = first;
    int32_t earliest = s->strip->closed ? first - s->strip->count + 1 : 0;
    while (brake > earliest && point_at(s, brake - 1)->speed > point_at(s, brake)->speed &&
           point_at(s, brake)->speed >= point_at(s, brake)->limit) {
        brake--;
    }
    corner.brake = distance_at(s, brake);
    corner.entry = distance_at(s, first);
    corner.apex = distance_at(s, apex);
    corner.exit = distance_at(s, last);
    corner.radius = 1.0f / peak;
    return corner;
}

/* Counts the corners, and stores them too if `corners` is not NULL. A loop is cut where it is straightest. */
static int32_t list_corners(const scan *s, kwit_corner *corners) {
    int32_t start = 0;
    for (int32_t i = 0; s->strip->closed && i < s->strip->count; i++) {
        start = fabsf(s->points[i].curvature) < fabsf(s->points[start].curvature) ? i : start;
    }
    int32_t count = 0;
    int32_t end = start + s->strip->count;
    for (int32_t i = start; i < end;) {
        int32_t next = bend_end(s, i, end);
        kwit_corner corner = next > i ? describe(s, i, next) : (kwit_corner){0};
        if (fabsf(corner.angle) >= LEAST_ANGLE) {
            /* Those past the start line go to the front. */
            int32_t at = count++;
            for (; corners && at > 0 && corners[at - 1].exit > corner.exit; at--) {
                corners[at] = corners[at - 1];
            }
            if (corners) {
                corners[at] = corner;
            }
        }
        i = kwit_maxi(next, i + 1);
    }
    return count;
}

static float ahead(const kwit_strip *strip, float from, float to) {
    return strip->closed ? kwit_strip_wrap(strip, to - from) : fabsf(to - from);
}

static bool is_half_a_chicane(const kwit_corner *corner, float road_width) {
    return fabsf(corner->angle) < HAIRPIN_ANGLE && corner->radius < SWEEPER_RADIUS * road_width;
}

static kwit_turn_type type_alone(const kwit_strip *strip, const kwit_corner *corner, float road_width) {
    if (fabsf(corner->angle) < KINK_ANGLE) {
        return KWIT_TURN_KINK;
    }
    if (fabsf(corner->angle) >= HAIRPIN_ANGLE && corner->radius < HAIRPIN_RADIUS * road_width) {
        return KWIT_TURN_HAIRPIN;
    }
    if (corner->radius >= SWEEPER_RADIUS * road_width) {
        return KWIT_TURN_SWEEPER;
    }
    bool late =
        ahead(strip, corner->entry, corner->apex) > LATE_APEX * ahead(strip, corner->entry, corner->exit);
    return late ? KWIT_TURN_TIGHTENING : KWIT_TURN_CONSTANT;
}

static void classify(const kwit_strip *strip, kwit_corner *corners, int32_t count, float road_width) {
    for (int32_t i = 0; i < count; i++) {
        corners[i].type = type_alone(strip, &corners[i], road_width);
    }
    for (int32_t i = 0; i < count - !strip->closed; i++) {
        kwit_corner *first = &corners[i];
        kwit_corner *second = &corners[(i + 1) % count];
        if (first->angle * second->angle < 0.0f && is_half_a_chicane(first, road_width) &&
            is_half_a_chicane(second, road_width) &&
            ahead(strip, first->exit, second->entry) < CHICANE_GAP * road_width) {
            first->type = second->type = KWIT_TURN_CHICANE;
        }
    }
}

bool kwit_find_corners(kwit_route_line *route, kwit_arena *arena, const kwit_strip *strip,
                       const kwit_vehicle *vehicle, float road_width) {
    float top = vehicle->top_speed;
    scan s = {strip, route->lanes[KWIT_LANE_RACING],
              kwit_minf(TURNING_GRIP * kwit_grip_at(vehicle, top) / (top * top),
                        1.0f / (TURNING_WIDTHS * road_width))};
    int32_t count = list_corners(&s, NULL);
    kwit_corner *corners = kwit_arena_take(arena, (size_t)count, sizeof *corners);
    int32_t *next_corner = kwit_arena_take(arena, (size_t)strip->count + 1, sizeof *next_corner);
    if (!corners || !next_corner) {
        return false;
    }
    list_corners(&s, corners);
    classify(strip, corners, count, road_width);
    int32_t after_last = strip->closed && count > 0 ? 0 : -1;
    for (int32_t i = 0, next = 0; i <= strip->count; i++) {
        while (next < count && corners[next].exit <= (float)i * strip->spacing) {
            next++;
        }
        next_corner[i] = next < count ? next : after_last;
    }
    route->corners = corners;
    route->corner_count = count;
    route->next_corner = next_corner;
    return true;
}
