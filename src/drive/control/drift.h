/* The stick and the button of a vehicle whose drifts are planned. */
#ifndef KWIT_DRIVE_CONTROL_DRIFT_H
#define KWIT_DRIVE_CONTROL_DRIFT_H

#include "drive/control/tick.h"

/* Whether a drift, its kick or a plan is in force, so that the two below are to steer. */
bool kwit_drift_steers(const kwit_control_tick *tick);
/* The wheel for the turn, given the drift and the kick. Sets the turn's yaw. */
float kwit_drift_wheel(const kwit_control_tick *tick, kwit_turn *turn);
/* Once the wheel has moved: presses and lets go as the plan says. */
void kwit_drift_follow_plan(const kwit_control_tick *tick);

#endif
