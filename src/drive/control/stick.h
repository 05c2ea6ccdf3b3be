/* What becomes of the stick after it is sent: how the nose answers it, and what is still on its way. */
#ifndef KWIT_DRIVE_CONTROL_STICK_H
#define KWIT_DRIVE_CONTROL_STICK_H

#include "drive/control/tick.h"

/* Starts every tick, while the controls are still the last tick's. Sets the tick's speed and rate. */
void kwit_stick_watch(kwit_control_tick *tick);

kwit_coming kwit_stick_coming(const kwit_control_tick *tick);
/* When nothing is on its way any more. What is known of the response stays. */
void kwit_stick_forget(kwit_stick *stick);

/* Moves the wheel smoothly towards `wheel`. */
void kwit_stick_move(const kwit_control_tick *tick, float wheel);

#endif
