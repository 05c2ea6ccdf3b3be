/* Throttle and brake: follow the lane's speed limit, inside the friction ellipse. */
#ifndef KWIT_DRIVE_CONTROL_PEDALS_H
#define KWIT_DRIVE_CONTROL_PEDALS_H

#include "drive/control/tick.h"

/* Sets the effort's `pressing` and `held_back`. */
void kwit_pedals_press(const kwit_control_tick *tick, const kwit_turn *turn, kwit_effort *effort);

/* Eases the pedals where the game reports wheel slip. `straight` is 1 when the tyres have nothing else
 * to do, and 0 when they are turning at their limit. */
void kwit_pedals_assist(const kwit_control_tick *tick, float straight);

#endif
