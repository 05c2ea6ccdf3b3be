/* A rolling start: each racer's place in the formation, and the clocks and laps until the green light. */
#ifndef KWIT_WORLD_ROLLING_START_H
#define KWIT_WORLD_ROLLING_START_H

#include "world/world.h"

static inline bool kwit_is_rolling(const kwit_world *world) {
    return world->state->rolling.pace_speed > 0.0f;
}

/* The formation is taken from where the racers are at the next update. */
void kwit_rolling_begin(kwit_world *world, float pace_speed, int32_t formation_laps);
/* On each update while rolling, after the bodies are observed and before they are ranked. */
void kwit_rolling_update(kwit_world *world, float dt);
void kwit_rolling_end(kwit_world *world);
/* m from a racer to where the green light will come by itself. */
float kwit_rolling_distance_left(const kwit_world *world, const kwit_body *body);

#endif
