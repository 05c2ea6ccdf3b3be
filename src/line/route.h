/* Laying the lanes of one route. */
#ifndef KWIT_LINE_ROUTE_H
#define KWIT_LINE_ROUTE_H

#include "line/corridor.h"

/* A pin, located on the track. */
typedef struct kwit_placed_pin {
    kwit_v3 position;
    kwit_place place;
    float radius; /* m */
    bool joined;
} kwit_placed_pin;

/* What a line is made from, checked and in metres. */
typedef struct kwit_recipe {
    float margin; /* negative for the default */
    const kwit_placed_pin *pins;
    int32_t pin_count;
    const kwit_style *style;
} kwit_recipe;

/* Lays `line->routes[ribbon]` into `route`; the routes of its parents are already laid. False if memory runs
 * out. */
bool kwit_lay_route(kwit_line *line, const kwit_recipe *recipe, int32_t ribbon, kwit_route_line *route);

/* Finds the caller's pins on the track (pins.c). */
kwit_status kwit_place_pins(const kwit_track *track, const kwit_pin *pins, int32_t count,
                            kwit_placed_pin *placed, kwit_error *error);
/* Holds a route's racing line to those that lie on its own ribbon. */
void kwit_apply_pins(const kwit_track *track, const kwit_recipe *recipe, int32_t ribbon, kwit_room *rooms);

/* A lane between two stations. */
kwit_lane_point kwit_lane_between(const kwit_strip *strip, const kwit_lane_point *points, float distance);

#endif
