/* Throttle and brake: follow the lane's speed limit, inside the friction ellipse. */
#ifndef KWIT_DRIVE_CONTROL_PEDALS_H
#define KWIT_DRIVE_CONTROL_PEDALS_H

#include "drive/control/wheel.h"

/* Returns whether the lane's own limit, at full pace, is what holds the speed down. */
bool kwit_pedals_press(const kwit_control_tick *tick, const kwit_turn *turn);

/* Eases the pedals where the game reports wheel slip. `straight` is 1 when the tyres have nothing else
 * to do, and 0 when they are turning at their limit. */
void kwit_pedals_assist(const kwit_control_tick *tick, float straight);

#endif
