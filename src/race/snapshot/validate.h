/* Checks of the records in a snapshot, which may come from anywhere. kwit_region says what each must hold. */
#ifndef KWIT_RACE_SNAPSHOT_VALIDATE_H
#define KWIT_RACE_SNAPSHOT_VALIDATE_H

#include "race/race.h"

typedef bool kwit_record_check(const kwit_race *race, const void *record);
kwit_record_check kwit_clock_valid, kwit_body_valid, kwit_racer_valid, kwit_rail_valid, kwit_viewers_valid,
    kwit_search_slot_valid, kwit_hazard_valid, kwit_spot_valid, kwit_gate_valid;

typedef size_t kwit_record_size(const void *record);
kwit_record_size kwit_viewers_used, kwit_search_used, kwit_hazard_used;

#endif
