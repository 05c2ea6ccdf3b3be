/* Which of the race's hazards a driver sees. */
#ifndef KWIT_PERCEIVE_HAZARDS_H
#define KWIT_PERCEIVE_HAZARDS_H

#include "perceive/view.h"

/* Those within sight. A trap or a shot is seen once it is as old as the driver's `reaction`, and then only
 * with the chance of its `alertness`. */
void kwit_hazards_gather(const kwit_view *view, kwit_seen_hazards *seen);
/* The solid ones all around, those behind too. */
void kwit_hazards_gather_solids(const kwit_view *view, kwit_seen_hazards *seen);
/* Measures one on the route; false if it is on another road. */
bool kwit_hazard_measure(const kwit_view *view, const kwit_hazard_state *hazard, kwit_seen_hazard *seen);

#endif
