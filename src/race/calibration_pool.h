/* The race's pool of calibrations: who has one, and their share of a tick. */
#ifndef KWIT_RACE_CALIBRATION_POOL_H
#define KWIT_RACE_CALIBRATION_POOL_H

#include "race/race.h"

/* Both are false if memory runs out. The relay is large, so it is taken only once a racer calibrates. */
bool kwit_calibrations_allocate(kwit_race *race);
bool kwit_calibrations_reserve_relay(kwit_race *race);

/* Brings every calibration's speed limits up to date, after the road has changed. */
void kwit_calibrations_sweep_all(kwit_race *race);

/* Gives a racer its group's or a free one, if it wants one and there is one. */
void kwit_calibration_offer(kwit_race *race, int32_t slot);
/* Gives a racer one that it shares with nobody, holding all that its group had learnt. False if none is free.
 */
bool kwit_calibration_make_own(kwit_race *race, int32_t slot);
/* After a racer has left: its calibration, counted from 1, stays with the rest of its group, or else goes to
 * the waiting racer with the lowest id. */
void kwit_calibration_release(kwit_race *race, int32_t number);

/* Learns from a racer's tick, once it has steered. Racers who learn alone may do so on any thread. */
void kwit_calibration_tick(const kwit_race *race, int32_t slot, const kwit_view *view);
/* On the calling thread, after all have steered: the groups learn, and one line is worked on. */
void kwit_calibrations_serve(kwit_race *race);

/* For snapshots: whether a record keeps every index in bounds, and how many of its bytes matter. */
bool kwit_calibration_valid(const kwit_race *race, const void *record);
size_t kwit_calibration_used(const void *record);
/* Starts one from another release again on its owner's line, with the figures that it had learnt. */
void kwit_calibration_adopt(const kwit_race *race, void *record);
/* After calibrations may have changed hands, or their racers' lines have moved. */
void kwit_calibrations_link(kwit_race *race);

#endif
