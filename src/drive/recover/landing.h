/* Choosing where a warp lands. */
#ifndef KWIT_DRIVE_RECOVER_LANDING_H
#define KWIT_DRIVE_RECOVER_LANDING_H

#include "perceive/perception.h"

typedef struct kwit_landing {
    kwit_v3 position, forward, up;
} kwit_landing;

/* Whether a racer is in the kind of trouble that a game warps racers out of. */
bool kwit_may_be_warped(const kwit_body *body, const kwit_progress *progress);

/* The middle of the road, just behind where the racer last drove properly. */
kwit_landing kwit_plain_landing(const kwit_world *world, const kwit_body *body,
                                const kwit_progress *progress);

/* A place near that from which the racer can drive on. It has a run-up for a jump, it is clear of obstacles,
 * traps, other racers and the places `taken` by other warps, and it is further on each time that the racer
 * comes to grief at the same spot. */
kwit_landing kwit_clear_landing(const kwit_world *world, const kwit_body *body, const kwit_vehicle *vehicle,
                                const kwit_progress *progress, const kwit_v3 *taken, int32_t taken_count);

#endif
