/* Whether something that the library knows of can explain a knock, a swerve or a slow corner. */
#ifndef KWIT_HEALTH_SURROUNDINGS_H
#define KWIT_HEALTH_SURROUNDINGS_H

#include "world/world.h"

/* Another racer is close ahead, beside or on its tail. */
bool kwit_is_in_traffic(const kwit_world *world, int32_t slot, float speed);
/* Another racer is within `reach` metres of its body. */
bool kwit_is_beside_racer(const kwit_world *world, int32_t slot, float reach);
/* A gate, or a hazard other than a pick-up, lies within `reach` metres of a place in the lap. */
bool kwit_is_near_obstacle(const kwit_world *world, float lap_progress, float reach);

#endif
