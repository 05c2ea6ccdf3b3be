/* Noticing a lack of progress. */
#ifndef KWIT_PERCEIVE_PROGRESS_H
#define KWIT_PERCEIVE_PROGRESS_H

#include "perceive/view.h"

/* s of facing against the route before it counts as the wrong way; a spin or a sharp join takes less. */
#define KWIT_WRONG_WAY_SECONDS 1.0f

void kwit_progress_watch(const kwit_view *view, kwit_progress *progress, float dt);
/* Whether the racer has got no further than the place that it was last warped from. */
bool kwit_is_at_last_warp(const kwit_progress *progress, const kwit_body *body);

#endif
