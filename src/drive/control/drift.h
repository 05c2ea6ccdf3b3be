/* The stick and the button of a vehicle whose drifts are planned. */
#ifndef KWIT_DRIVE_CONTROL_DRIFT_H
#define KWIT_DRIVE_CONTROL_DRIFT_H

#include "drive/control/tick.h"

/* Whether a drift, its kick or a plan is in force, so that this file is to steer. */
static inline bool kwit_drift_steers(const kwit_control_tick *tick) {
    return tick->path->drifts_by_plan || tick->view->perception->drift.kick.seconds > 0.0f ||
           (tick->drifting && kwit_drift_is_planned(tick->view->vehicle));
}
/* The wheel for the turn, given the drift and the kick. Sets the turn's yaw. */
float kwit_drift_wheel(const kwit_control_tick *tick, kwit_turn *turn);
/* The wheel that would turn as much as this one does now, if there were no drift and no kick. */
float kwit_drift_plain_wheel(const kwit_control_tick *tick, float wheel);
/* Once the wheel has moved: presses and lets go as the plan says. */
void kwit_drift_follow_plan(const kwit_control_tick *tick);

#endif
