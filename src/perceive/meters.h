/* What spending a meter would do, worked out from the figures that the game gave for it. */
#ifndef KWIT_PERCEIVE_METERS_H
#define KWIT_PERCEIVE_METERS_H

#include "perceive/view.h"

/* The time that a short burst would save from here, over the time that it saves in the middle of a long
 * one on a straight. It is 0 for a meter that does not make the vehicle faster. */
float kwit_meter_gain(const kwit_view *view, const kwit_meter *meter);

#endif
