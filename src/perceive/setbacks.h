/* What a racer remembers of the road itself: where it came to grief, and walls that the track does not have.
 */
#ifndef KWIT_PERCEIVE_SETBACKS_H
#define KWIT_PERCEIVE_SETBACKS_H

#include "perceive/view.h"

/* On every tick, before the progress is brought up to date. `before` is the motion of the last tick, or NULL
 * if that was on another route. */
void kwit_setbacks_watch(const kwit_view *view, const kwit_motion *before, kwit_setbacks *setbacks, float dt);

/* The place of failure on our route that we are in or come to next, or NULL. `gap` gets the metres to it,
 * which are 0 from where the trouble began until where it ended. */
const kwit_failure *kwit_next_failure(const kwit_view *view, float *gap);
/* How often we have failed on a route. */
int32_t kwit_failures_on(const kwit_view *view, int32_t route);

/* The learnt walls that lie ahead, as traps. `states` holds what `seen` points to; both have room for
 * KWIT_LEARNT_WALLS. Returns how many. */
int32_t kwit_walls_ahead(const kwit_view *view, kwit_hazard_state *states, kwit_seen_hazard *seen);

#endif
