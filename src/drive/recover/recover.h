/* Getting back into the race: stopping, following a planned way, and shunting while there is none. */
#ifndef KWIT_DRIVE_RECOVER_RECOVER_H
#define KWIT_DRIVE_RECOVER_RECOVER_H

#include "drive/driver.h"

/* The speeds of a recovery are shares of this: the top speed, or less for a vehicle that takes many lengths
 * to reach it. */
static inline float kwit_recovery_scale(const kwit_view *view) {
    float nimble = 7.5f * sqrtf(view->vehicle->acceleration.value[0] * view->self->length);
    return kwit_minf(view->self->top_speed, nimble);
}

/* At which a way's turns are driven. */
#define KWIT_MANOEUVRE_PACE 0.17f

/* At each decision that a recovery wins; returns whether the racer is racing again. */
bool kwit_recover_decide(const kwit_view *view, kwit_driver *driver, bool starting);
/* Sets the pad. Returns false instead when ordinary steering can do the rest. */
bool kwit_recover_steer(const kwit_view *view, kwit_driver *driver, float dt);

static inline void kwit_recovery_enter(kwit_recovery *recovery, kwit_recovery_stage stage) {
    recovery->stage = stage;
    recovery->stage_seconds = 0.0f;
    recovery->blocked_seconds = 0.0f;
}

/* m that would be left to the wall or drop ahead, after turning back along the road at this speed. */
float kwit_room_to_turn(const kwit_view *view);

/* A body in the way's plane. */
kwit_flat_pose kwit_way_pose(const kwit_way *way, const kwit_body *body);

#endif
