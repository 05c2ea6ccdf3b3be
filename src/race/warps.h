/* Where warps land, so that racers which are warped together do not land on each other. */
#ifndef KWIT_RACE_WARPS_H
#define KWIT_RACE_WARPS_H

#include "drive/recover/landing.h"
#include "race/race.h"

/* The racer must be present. It depends only on the race's state, not on which racers have been asked about.
 */
kwit_landing kwit_race_landing(const kwit_race *race, int32_t slot);

#endif
