/* What a style adds to driving, beyond the lanes that were laid with it. Without one, these change nothing.
 */
#ifndef KWIT_DRIVE_MANOEUVRES_HABIT_H
#define KWIT_DRIVE_MANOEUVRES_HABIT_H

#include "drive/driver.h"

/* At a decision: applies the style's caps to the intent, and draws this lap's departures from the habit. */
void kwit_habit_plan(const kwit_view *view, kwit_driver *driver);
/* The speed to drive at `distance`, given the lane's `limit` there and the share of it that is safe. */
float kwit_habit_speed(const kwit_view *view, const kwit_driver *driver, float distance, float limit,
                       float reserve);
/* m/s^2: the most that the driver asks of the engine. */
float kwit_habit_acceleration(const kwit_view *view, const kwit_driver *driver);

#endif
