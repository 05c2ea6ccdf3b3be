/* A view: read-only access to all that one driver may look at on one tick. */
#ifndef KWIT_PERCEIVE_VIEW_H
#define KWIT_PERCEIVE_VIEW_H

#include "line/line.h"
#include "perceive/perception.h"
#include "perceive/settings.h"

/* Times the top speed: times to reach things are worked out at no less, so that they stay finite at rest. */
#define KWIT_LEAST_ROAD_SPEED 0.15f

enum {
    KWIT_SHARES_ROW = KWIT_LANE_COUNT,
    KWIT_SURFACE_ROW,
    KWIT_LEARNT_ROWS,
};

/* What a driver that calibrates itself has learnt; all NULL for one that does not. */
typedef struct kwit_learnt {
    const kwit_vehicle *vehicle;
    const kwit_vehicle *told;
    /* The slowing that a full pedal would give if the wheels never locked. */
    const kwit_by_speed *brake_pedal;
    float drive_share; /* the factor on what the tyres take from the engine */
    /* For each route, KWIT_LEARNT_ROWS rows as long as its stations: each lane's limits in m/s; its corners'
     * shares of the grip and the braking; and the factor on each station's grip, which is above 1 until the
     * driver has been there. */
    const float *rows;
    const kwit_route_line *main_route; /* NULL until its racing lane has been laid again */
} kwit_learnt;

typedef struct kwit_view {
    const kwit_world *world;
    const kwit_body *self;
    const kwit_line *line;
    const kwit_vehicle *vehicle; /* as learnt, or else as told */
    const kwit_settings *settings;
    const kwit_perception *perception;
    const kwit_seen_hazards *hazards; /* NULL unless the driver decides on this tick */
    kwit_learnt learnt;

    /* Of the route that the driver is following: */
    const kwit_strip *strip;
    const kwit_route_line *route_line;
    const float *learnt_rows; /* NULL unless it calibrates */
} kwit_view;

/* Purposes of a racer's random draws. */
enum {
    KWIT_DRAW_NOTICE = 0x100,
    KWIT_DRAW_MISTAKE,
    KWIT_DRAW_MISTAKE_SIZE,
    KWIT_DRAW_PLAN,
    KWIT_DRAW_HABIT_PACE,
    KWIT_DRAW_HABIT_PLACE,
    KWIT_DRAW_FORM,
    KWIT_DRAW_DRIFT,
};

/* Where a route's first row starts in kwit_learnt.rows. */
static inline size_t kwit_learnt_route_start(const kwit_track *track, int32_t route) {
    size_t start = 0;
    for (int32_t i = 0; i < route; i++) {
        start += KWIT_LEARNT_ROWS * ((size_t)track->ribbons[i].route.count + 1);
    }
    return start;
}

static inline void kwit_view_set_route(kwit_view *view, int32_t route) {
    view->strip = &view->world->track->ribbons[route].route;
    view->route_line = &view->line->routes[route];
    if (route == 0 && view->learnt.main_route) {
        view->route_line = view->learnt.main_route;
    }
    if (view->learnt.rows) {
        view->learnt_rows = view->learnt.rows + kwit_learnt_route_start(view->world->track, route);
    }
}

static inline kwit_view kwit_view_make(const kwit_world *world, int32_t slot, const kwit_line *line,
                                       kwit_learnt learnt, const kwit_settings *settings,
                                       const kwit_perception *perception) {
    kwit_view view = {.world = world,
                      .self = &world->bodies[slot],
                      .line = line,
                      .vehicle = learnt.vehicle ? learnt.vehicle : &line->vehicle,
                      .settings = settings,
                      .perception = perception,
                      .learnt = learnt};
    kwit_view_set_route(&view, perception->route);
    return view;
}

/* The driver's vehicle as the game described it. */
static inline const kwit_vehicle *kwit_told_vehicle(const kwit_view *view) {
    return view->learnt.told ? view->learnt.told : &view->line->vehicle;
}

static inline const kwit_body *kwit_body_of(const kwit_view *view, const kwit_neighbour *neighbour) {
    return &view->world->bodies[neighbour->slot];
}

/* A rival's vehicle. One of our own size and top speed is taken to be like ours, which we may have learnt. */
static inline const kwit_vehicle *kwit_vehicle_of(const kwit_view *view, const kwit_neighbour *neighbour) {
    const kwit_body *self = view->self, *other = kwit_body_of(view, neighbour);
    bool like_ours =
        other->length == self->length && other->width == self->width && other->top_speed == self->top_speed;
    return like_ours || !other->present ? view->vehicle : view->world->vehicles[neighbour->slot];
}

static inline const kwit_station *kwit_station_at(const kwit_view *view, float distance) {
    kwit_cursor at = kwit_strip_cursor(view->strip, distance);
    return &view->strip->stations[at.index + (at.t > 0.5f)];
}

/* The same, with the grip that the driver has found there. */
static inline kwit_station kwit_learnt_station_at(const kwit_view *view, float distance) {
    const kwit_station *told = kwit_station_at(view, distance);
    kwit_station station = *told;
    if (view->learnt_rows) {
        const float *surface = view->learnt_rows + KWIT_SURFACE_ROW * ((size_t)view->strip->count + 1);
        station.grip *= kwit_minf(surface[told - view->strip->stations], 1.0f);
    }
    return station;
}

/* m/s along the road, but never so low that a time worked out from it is endless. */
static inline float kwit_road_speed(const kwit_view *view) {
    return kwit_maxf(view->perception->motion.along, KWIT_LEAST_ROAD_SPEED * view->vehicle->top_speed);
}

#endif
