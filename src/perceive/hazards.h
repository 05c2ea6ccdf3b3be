/* Which of the race's hazards a driver sees. */
#ifndef KWIT_PERCEIVE_HAZARDS_H
#define KWIT_PERCEIVE_HAZARDS_H

#include "perceive/view.h"

/* Those within sight. A trap or a shot is seen once it is as old as the driver's `reaction`, and then only
 * with the chance of its `alertness`. Every hazard in that range is examined, and if they do not all fit,
 * those kept are the most threatening and then the soonest. So no number of harmless ones hides one that
 * matters. */
void kwit_hazards_gather(const kwit_view *view, kwit_seen_hazards *seen);
/* The solid ones all around, or the nearest if they do not all fit. */
void kwit_hazards_gather_solids(const kwit_view *view, kwit_seen_hazards *seen);
kwit_threat kwit_threat_of(const kwit_view *view, const kwit_seen_hazard *seen);
/* Measures one on the route; false if it is on another road. */
bool kwit_hazard_measure(const kwit_view *view, const kwit_hazard_state *hazard, kwit_seen_hazard *seen);

#endif
