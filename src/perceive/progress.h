/* Noticing a lack of progress, and choosing where a warp lands. */
#ifndef KWIT_PERCEIVE_PROGRESS_H
#define KWIT_PERCEIVE_PROGRESS_H

#include "drive/driver.h"

/* s of facing against the route before it counts as the wrong way; a spin or a sharp join takes less. */
#define KWIT_WRONG_WAY_SECONDS 1.0f

void kwit_headway_watch(const kwit_view *view, kwit_driver *driver, float dt);

typedef struct kwit_landing {
    kwit_v3 position, forward, up;
} kwit_landing;

/* A place from which the racer can drive on: with a run-up for a jump and clear of obstacles, and further on
 * each time that it comes to grief at the same spot. */
kwit_landing kwit_warp_landing(const kwit_world *world, const kwit_body *body, const kwit_vehicle *vehicle,
                               const kwit_driver *driver);

#endif
