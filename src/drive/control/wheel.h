/* The steering wheel: the lane's curvature at a near point is fed forward, and feedback on offset and course
 * brings the vehicle onto the lane by a far point. */
#ifndef KWIT_DRIVE_CONTROL_WHEEL_H
#define KWIT_DRIVE_CONTROL_WHEEL_H

#include "drive/control/tick.h"

kwit_turn kwit_wheel_steer(const kwit_control_tick *tick);

#endif
