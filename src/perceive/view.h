/* The world from one driver's seat: itself, its neighbours and the hazards, all measured on the route that it
 * is following. */
#ifndef KWIT_PERCEIVE_VIEW_H
#define KWIT_PERCEIVE_VIEW_H

#include "line/line.h"
#include "world/world.h"

enum {
    KWIT_NEIGHBOURS_AHEAD = 5,
    KWIT_NEIGHBOURS_BEHIND = 3,
    KWIT_NEIGHBOURS = KWIT_NEIGHBOURS_AHEAD + KWIT_NEIGHBOURS_BEHIND,
    KWIT_SIGHTINGS = 40,
};

typedef struct kwit_neighbour {
    int32_t slot;
    uint32_t id;
    float gap;           /* m from centre to centre along the road; positive ahead */
    float offset;        /* m */
    float along, across; /* m/s */
    float reach_along;   /* m between the centres when nose touches tail */
    float reach_across;  /* m between the centres when the sides touch */
    float planned_room;  /* m that the chosen lane leaves beside it when we draw level; the field sets it */
    float form;          /* its usual speed, as a share of what the road and its top speed allow */
    bool same_road;      /* if not, only `gap` means anything */
    bool close;          /* near enough to be measured on every tick */
} kwit_neighbour;

/* What a driver keeps of its view from one tick to the next. */
typedef struct kwit_outlook {
    int32_t route;
    kwit_motion motion;
    int32_t neighbour_count;
    kwit_neighbour neighbours[KWIT_NEIGHBOURS]; /* those ahead, nearest first, then those behind */
} kwit_outlook;

/* A hazard near the route. */
typedef struct kwit_sighting {
    const kwit_hazard_state *hazard;
    float gap, offset;   /* m */
    float along, across; /* m/s */
} kwit_sighting;

/* The hazards that a driver has noticed, gathered for one decision. */
typedef struct kwit_sightings {
    int32_t count;
    kwit_sighting list[KWIT_SIGHTINGS];
} kwit_sightings;

typedef struct kwit_view {
    const kwit_world *world;
    const kwit_body *self;
    const kwit_line *line;
    const kwit_vehicle *vehicle;
    kwit_outlook *outlook;
    const kwit_strip *strip;     /* the route */
    const kwit_route_line *laid; /* its lanes */
    /* Both NULL unless the driver calibrates itself; then `vehicle` is the one that it has learnt. */
    const struct kwit_calibration *calibration;
    const float *learnt_rows; /* the route's */
} kwit_view;

/* Purposes of a racer's random draws. */
enum {
    KWIT_DRAW_NOTICE = 0x100,
    KWIT_DRAW_MISTAKE,
    KWIT_DRAW_MISTAKE_SIZE,
    KWIT_DRAW_PLAN,
    KWIT_DRAW_HABIT_PACE,
    KWIT_DRAW_HABIT_PLACE,
};

kwit_view kwit_view_make(const kwit_world *world, int32_t slot, const kwit_line *line,
                         const struct kwit_calibration *calibration, kwit_outlook *outlook);

/* Places the driver on the route through the ribbon `wanted` (0 for the main road) if that can still be
 * reached, or else on the one that it is on. Returns whether the route changed. */
bool kwit_view_locate(kwit_view *view, int32_t wanted);
/* Picks the neighbours afresh. */
void kwit_view_gather(const kwit_view *view);
/* Measures the close ones again. */
void kwit_view_refresh(const kwit_view *view);
/* NULL if that racer is no neighbour. */
const kwit_neighbour *kwit_view_neighbour(const kwit_view *view, uint32_t id);
/* A trap or a shot is seen once it is `reaction` seconds old, and then only with the chance `alertness`. */
void kwit_view_sight(const kwit_view *view, float reaction, float alertness, kwit_sightings *sightings);
/* The solid hazards all around, those behind too. */
void kwit_view_sight_solids(const kwit_view *view, kwit_sightings *sightings);
/* Adds one, if it is near the route and there is room. */
void kwit_view_add_sighting(const kwit_view *view, const kwit_hazard_state *hazard,
                            kwit_sightings *sightings);

/* Where a point lies on the route; `lap_progress` is the point's own. False if it is on another road. */
bool kwit_view_project(const kwit_view *view, kwit_v3 point, kwit_place place, float lap_progress,
                       float radius, kwit_place *on_route);

static inline const kwit_body *kwit_body_of(const kwit_view *view, const kwit_neighbour *neighbour) {
    return &view->world->bodies[neighbour->slot];
}

static inline const kwit_station *kwit_station_at(const kwit_view *view, float distance) {
    kwit_cursor at = kwit_strip_cursor(view->strip, distance);
    return &view->strip->stations[at.index + (at.t > 0.5f)];
}

/* Whether a neighbour that we overlap is at our side, rather than at our nose or tail. `apart` is our offset
 * less its own. */
static inline bool kwit_is_beside(const kwit_neighbour *neighbour, float apart) {
    return fabsf(apart) > 0.6f * neighbour->reach_across ||
           fabsf(neighbour->gap) < 0.6f * neighbour->reach_along;
}

/* 1 if we are on its left, otherwise -1. Two racers in one spot part by their ids. */
static inline float kwit_side_of(const kwit_view *view, const kwit_neighbour *neighbour, float apart) {
    return apart > 0.0f || (apart == 0.0f && view->self->id < neighbour->id) ? 1.0f : -1.0f;
}

/* m/s along the road, but never so low that a time worked out from it is endless. */
static inline float kwit_road_speed(const kwit_view *view) {
    return kwit_maxf(view->outlook->motion.along, 0.15f * view->vehicle->top_speed);
}

#endif
