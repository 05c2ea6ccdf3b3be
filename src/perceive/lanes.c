#include "perceive/lanes.h"

#include "vehicle/limits.h"

#define EDGE_WIDTHS 0.75f    /* of the vehicle, from an edge lane to the edge */
#define EDGE_LANE_PACE 0.94f /* an edge lane has no profile of its own: this share of its side lane's */
#define LOAD_SECONDS 0.3f    /* ahead, where a change of lane that starts now would take its grip */
#define LANE_SPREAD 0.6f     /* share of the usable road that lies between the two side lanes in a bend */

static float offset_of(const kwit_lane_point *lane, kwit_cursor at) {
    return kwit_lerpf(lane[at.index].offset, lane[at.index + 1].offset, at.t);
}

/* Positive for both sides. */
static float edge_reach(const kwit_view *view, kwit_cursor at, int side) {
    const kwit_station *station = &view->strip->stations[at.index];
    return kwit_lerpf(station->width[side], station[1].width[side], at.t) -
           kwit_maxf(EDGE_WIDTHS * view->vehicle->width, station->inset[side]);
}

kwit_section kwit_section_at(const kwit_view *view, kwit_lane base, float distance) {
    kwit_cursor at = kwit_strip_cursor(view->strip, distance);
    float left = offset_of(view->route_line->lanes[KWIT_LANE_LEFT], at);
    float right = offset_of(view->route_line->lanes[KWIT_LANE_RIGHT], at);
    return (kwit_section){{
        kwit_minf(-edge_reach(view, at, KWIT_RIGHT), right),
        right,
        offset_of(view->route_line->lanes[base], at),
        left,
        kwit_maxf(edge_reach(view, at, KWIT_LEFT), left),
    }};
}

float kwit_section_lane(const kwit_section *section, float offset) {
    int direction = offset > section->offsets[KWIT_SECTION_BASE] ? 1 : -1;
    for (int step = 0; step < 2; step++) {
        float from = section->offsets[KWIT_SECTION_BASE + direction * step];
        float to = section->offsets[KWIT_SECTION_BASE + direction * (step + 1)];
        if ((float)direction * (to - offset) > 0.0f) {
            return (float)direction * ((float)step + kwit_rampf(offset, from, to));
        }
    }
    return (float)direction * KWIT_EDGE_LANE;
}

static const kwit_lane_point *side_lane(const kwit_view *view, float lane) {
    return view->route_line->lanes[lane > 0.0f ? KWIT_LANE_LEFT : KWIT_LANE_RIGHT];
}

kwit_lane_point kwit_lane_at(const kwit_view *view, kwit_lane base, float lane, float distance) {
    kwit_cursor at = kwit_strip_cursor(view->strip, distance);
    const kwit_lane_point *middle = &view->route_line->lanes[base][at.index];
    kwit_lane_point point = kwit_lane_blend(middle, middle + 1, at.t);
    if (lane == 0.0f) {
        return point;
    }
    const kwit_lane_point *beside = &side_lane(view, lane)[at.index];
    kwit_lane_point side = kwit_lane_blend(beside, beside + 1, at.t);
    float share = fabsf(lane);
    if (share <= 1.0f) {
        return kwit_lane_blend(&point, &side, share);
    }
    float sign = kwit_signf(lane);
    float reach = kwit_maxf(edge_reach(view, at, lane > 0.0f ? KWIT_LEFT : KWIT_RIGHT), sign * side.offset);
    side.offset = kwit_lerpf(side.offset, sign * reach, share - 1.0f);
    side.aside *= KWIT_EDGE_LANE - share;
    side.limit *= kwit_lerpf(1.0f, EDGE_LANE_PACE, share - 1.0f);
    return side;
}

static float curvature_of(const kwit_lane_point *lane, kwit_cursor at) {
    return kwit_lerpf(lane[at.index].curvature, lane[at.index + 1].curvature, at.t);
}

float kwit_lane_curvature(const kwit_view *view, kwit_lane base, float lane, float distance) {
    kwit_cursor at = kwit_strip_cursor(view->strip, distance);
    float middle = curvature_of(view->route_line->lanes[base], at);
    if (lane == 0.0f) {
        return middle;
    }
    float side = curvature_of(side_lane(view, lane), at);
    return fabsf(lane) <= 1.0f ? kwit_lerpf(middle, side, fabsf(lane)) : side;
}

static float limit_of(const kwit_view *view, kwit_lane lane, kwit_cursor at) {
    return kwit_lerpf(kwit_station_limit(view, lane, at.index), kwit_station_limit(view, lane, at.index + 1),
                      at.t);
}

float kwit_lane_limit(const kwit_view *view, kwit_lane base, float lane, float distance) {
    kwit_cursor at = kwit_strip_cursor(view->strip, distance);
    float limit = limit_of(view, base, at);
    if (lane == 0.0f) {
        return limit;
    }
    float side = limit_of(view, lane > 0.0f ? KWIT_LANE_LEFT : KWIT_LANE_RIGHT, at);
    float share = fabsf(lane);
    if (share > 1.0f) {
        return side * kwit_lerpf(1.0f, EDGE_LANE_PACE, share - 1.0f);
    }
    /* Curvatures blend, and a speed goes with the inverse root of its curvature. */
    return 1.0f / sqrtf(kwit_lerpf(1.0f / (limit * limit), 1.0f / (side * side), share));
}

const kwit_corner *kwit_corner_ahead(const kwit_view *view, float distance, int32_t skip) {
    const kwit_route_line *route = view->route_line;
    int32_t next =
        route->corner_count > 0 ? route->next_corner[kwit_strip_cursor(view->strip, distance).index] : -1;
    if (next < 0 || (!view->strip->closed && next + skip >= route->corner_count)) {
        return NULL;
    }
    return &route->corners[(next + skip) % route->corner_count];
}

const kwit_corner *kwit_deciding_corner(const kwit_view *view, float distance) {
    const kwit_corner *corner = kwit_corner_ahead(view, distance, 0);
    if (corner && kwit_strip_gap(view->strip, corner->apex - distance) < 0.0f) {
        const kwit_corner *next = kwit_corner_ahead(view, distance, 1);
        return next ? next : corner;
    }
    return corner;
}

float kwit_inside_side(const kwit_view *view, float distance) {
    const kwit_corner *corner = kwit_deciding_corner(view, distance);
    return corner ? kwit_signf(corner->angle) : 1.0f;
}

float kwit_chosen_side(const kwit_view *view, int32_t side, float distance) {
    switch (side) {
    case KWIT_SIDE_LEFT:
        return 1.0f;
    case KWIT_SIDE_RIGHT:
        return -1.0f;
    case KWIT_SIDE_INSIDE:
        return kwit_inside_side(view, distance);
    default:
        return -kwit_inside_side(view, distance);
    }
}

float kwit_turning_load(const kwit_view *view) {
    float speed = kwit_road_speed(view);
    kwit_cursor at = kwit_strip_cursor(view->strip, view->perception->motion.distance + LOAD_SECONDS * speed);
    float curvature = fabsf(view->route_line->lanes[KWIT_LANE_RACING][at.index].curvature);
    float turn = speed * speed * curvature / kwit_grip_at(view->vehicle, speed);
    return kwit_maxf(turn, curvature * kwit_turn_radius_at(view->vehicle, speed));
}

float kwit_abreast_lane(const kwit_view *view) {
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance);
    float width = view->self->width;
    float road = station->width[KWIT_LEFT] + station->width[KWIT_RIGHT] - 2.0f * EDGE_WIDTHS * width;
    float apart = (1.0f + view->settings->clearance) * width;
    return apart / kwit_maxf(LANE_SPREAD * road, apart);
}
