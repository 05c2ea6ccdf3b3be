/* Choosing where a warp lands. */
#ifndef KWIT_DRIVE_RECOVER_LANDING_H
#define KWIT_DRIVE_RECOVER_LANDING_H

#include "perceive/perception.h"

typedef struct kwit_landing {
    kwit_v3 position, forward, up;
} kwit_landing;

/* A place from which the racer can drive on: with a run-up for a jump and clear of obstacles, and further on
 * each time that it comes to grief at the same spot. `asked` is whether it is asking for a warp now. */
kwit_landing kwit_warp_landing(const kwit_world *world, const kwit_body *body, const kwit_vehicle *vehicle,
                               const kwit_progress *progress, bool asked);

#endif
