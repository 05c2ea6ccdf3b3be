/* A scripted player that follows a line and knows nothing else. It shares no code with the library's
 * steering, so it can judge the game by itself, and stand in for a person. */
#ifndef KWIT_TESTS_PILOT_H
#define KWIT_TESTS_PILOT_H

#include "sim/sim.h"

/* Sets a player's controls for the next step. `pace` is a share of the line's speeds. */
void pilot_drive(sim_game *game, int32_t index, const kwit_line *line, float pace);
/* A vehicle in which that pace is possible: above 1, it has the engine and the tyres for it. */
kwit_vehicle pilot_vehicle(const kwit_vehicle *vehicle, float pace);

#endif
