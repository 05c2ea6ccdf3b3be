/* The racing half of dumps. A race with no dump pays one test in each update. */
#ifndef KWIT_RACE_RECORD_RECORD_H
#define KWIT_RACE_RECORD_RECORD_H

#include "dump/dump.h"
#include "race/race.h"

/* After a setup is filled, emptied or given another behaviour or line. May allocate. */
void kwit_record_racer(kwit_race *race, int32_t slot);
/* At the end of an update. */
/* Something that the game did to a racer between updates. */
void kwit_record_event(kwit_race *race, int32_t slot, const char *event);
void kwit_record_tick(kwit_race *race);

#endif
