/* The race's pool of calibrations: who has one, and its share of a tick. */
#ifndef KWIT_RACE_CALIBRATION_POOL_H
#define KWIT_RACE_CALIBRATION_POOL_H

#include "race/race.h"

bool kwit_calibrations_allocate(kwit_race *race);
/* The vehicle to lay a calibrating racer's line for, in the game's units: `wary`, or else the caller's own if
 * that is unfit, so that its fault is reported as it was given. */
const kwit_vehicle *kwit_wary_vehicle(const kwit_vehicle *callers, const kwit_track *track,
                                      kwit_vehicle *wary);
/* Gives a racer a free one, if it wants one and there is one. */
void kwit_calibration_offer(kwit_race *race, int32_t slot);
/* After a racer has left: its calibration, counted from 1, goes to the waiting racer with the lowest id. */
void kwit_calibration_release(kwit_race *race, int32_t number);
/* Learns from the last tick, before this one is steered. */
void kwit_calibration_tick(const kwit_race *race, int32_t slot, const kwit_view *view, float dt);

/* For snapshots: whether a record keeps every index in bounds, and how many of its bytes matter. */
bool kwit_calibration_valid(const kwit_race *race, const void *record);
size_t kwit_calibration_used(const void *record);
/* Starts one from another release again on its owner's line, with the figures that it had learnt. */
void kwit_calibration_adopt(const kwit_race *race, void *record);

#endif
