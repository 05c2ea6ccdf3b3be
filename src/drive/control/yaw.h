/* The inner loops of steering: from the curvature that the path asks for to the wheel that gives it. */
#ifndef KWIT_DRIVE_CONTROL_YAW_H
#define KWIT_DRIVE_CONTROL_YAW_H

#include "drive/control/tick.h"

/* Returns the wheel, which may be past its stops. Sets the turn's `yaw` and `slide`. */
float kwit_yaw_steer(const kwit_control_tick *tick, kwit_turn *turn);

#endif
