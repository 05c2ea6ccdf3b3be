/* Placing the driver, and other things, on a route. */
#ifndef KWIT_PERCEIVE_LOCATE_H
#define KWIT_PERCEIVE_LOCATE_H

#include "perceive/view.h"

/* Neighbours and hazards are seen this far behind, as a share of kwit_sight_range. */
#define KWIT_SIGHT_BEHIND 0.75f

typedef struct kwit_placement {
    int32_t route;
    kwit_motion motion;
} kwit_placement;

/* The driver's place on the route through the ribbon `wanted` (0 for the main road) if that can still be
 * reached, or else on the one that it is on. */
kwit_placement kwit_find_placement(const kwit_view *view, int32_t wanted);

/* Where a point lies on the route; `lap_progress` is the point's own. False if it is on another road. */
bool kwit_project_on_route(const kwit_view *view, kwit_v3 point, kwit_place place, float lap_progress,
                           float radius, kwit_place *on_route);

/* m ahead within which neighbours and hazards are seen. */
float kwit_sight_range(const kwit_view *view);

#endif
