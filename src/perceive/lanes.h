/* One number names a path along the road. Lane 0 is a base line (the racing line or the centre), 1 and -1 are
 * the left and right lanes, and 2 and -2 hug the edges. Between them, paths and speeds are blended. */
#ifndef KWIT_PERCEIVE_LANES_H
#define KWIT_PERCEIVE_LANES_H

#include "perceive/view.h"

#define KWIT_EDGE_LANE 2.0f

enum {
    KWIT_SECTION_LANES = 5,
    KWIT_SECTION_BASE = 2, /* the index of lane 0 */
};

/* The offsets of lanes -2 to 2 at one distance along the route. */

typedef struct kwit_section {
    float offsets[KWIT_SECTION_LANES];
} kwit_section;

kwit_section kwit_section_at(const kwit_view *view, kwit_lane base, float distance);
/* The lane nearest to the base that passes through `offset`, or the edge lane if none does. */
float kwit_section_lane(const kwit_section *section, float offset);

static inline float kwit_section_offset(const kwit_section *section, float lane) {
    float x = lane + KWIT_EDGE_LANE;
    int32_t below = kwit_mini((int32_t)x, KWIT_SECTION_LANES - 2);
    return kwit_lerpf(section->offsets[below], section->offsets[below + 1], x - (float)below);
}

/* m/s on one of the line's lanes at a station: as the driver has learnt it, if it calibrates itself. */
static inline float kwit_station_limit(const kwit_view *view, kwit_lane lane, int32_t station) {
    return view->learnt_rows ? view->learnt_rows[(int32_t)lane * (view->strip->count + 1) + station]
                             : view->route_line->lanes[lane][station].limit;
}

kwit_lane_point kwit_lane_at(const kwit_view *view, kwit_lane base, float lane, float distance);
/* Its `curvature` alone. */
float kwit_lane_curvature(const kwit_view *view, kwit_lane base, float lane, float distance);
/* Its `limit` alone. */
float kwit_lane_limit(const kwit_view *view, kwit_lane base, float lane, float distance);

/* The bend that the driver is in or comes to next; NULL if there is none. `skip` passes over that many. */
const kwit_corner *kwit_corner_ahead(const kwit_view *view, float distance, int32_t skip);
/* The bend that decides who stays ahead: the same, but past its apex the next one. */
const kwit_corner *kwit_deciding_corner(const kwit_view *view, float distance);
/* 1 if the inside of the bend that matters from `distance` on is the left, otherwise -1. */
float kwit_inside_side(const kwit_view *view, float distance);

/* 1 for the left or -1 for the right. `side` is a kwit_side_choice before KWIT_SIDE_ANY. */
float kwit_chosen_side(const kwit_view *view, int32_t side, float distance);

/* The share of the grip, or of the lock, that the racing line takes just ahead, at our speed. */
float kwit_turning_load(const kwit_view *view);
/* How far towards its own side lane each of two racers must keep for them to run side by side. */
float kwit_abreast_lane(const kwit_view *view);

#endif
