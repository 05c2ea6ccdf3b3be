/* The racing half of dumps. A race with no dump pays one test in each update. */
#ifndef KWIT_RACE_RECORD_RECORD_H
#define KWIT_RACE_RECORD_RECORD_H

#include "dump/dump.h"
#include "race/race.h"

/* After a setup is filled, emptied or given another behaviour or line. May allocate. */
void kwit_record_racer(kwit_race *race, int32_t slot);
/* Something that has happened to a racer. `what` may be NULL, and `other` is an id or KWIT_NOBODY. */
void kwit_record_event(kwit_race *race, int32_t slot, const char *event, const char *what, uint32_t other);
/* At the end of an update. */
void kwit_record_tick(kwit_race *race);

#endif
