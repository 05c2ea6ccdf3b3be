/* The potential field: the wished-for lane attracts, and rivals, hazards and edges repel. */
#ifndef KWIT_DRIVE_AVOID_FIELD_H
#define KWIT_DRIVE_AVOID_FIELD_H

#include "drive/driver.h"

/* Sets the driver's lane to the lowest point of the field, and notes what that lane does not clear. */
void kwit_field_choose(const kwit_view *view, kwit_driver *driver, const kwit_sightings *sightings);

#endif
