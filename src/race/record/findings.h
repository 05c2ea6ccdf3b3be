/* A racer's health report, as lines of a dump. */
#ifndef KWIT_RACE_RECORD_FINDINGS_H
#define KWIT_RACE_RECORD_FINDINGS_H

#include "dump/dump.h"
#include "race/race.h"

/* What a dump last said of a racer's health. All zero at first. */
typedef struct kwit_health_told {
    double checked, written; /* s */
    uint32_t faults;         /* a bit for each kind */
    bool begun, finished;
} kwit_health_told;

/* On every recorded tick of a bot. It writes a line when the kinds of finding change, and now and then
 * besides. */
void kwit_record_findings(kwit_dump *dump, const kwit_race *race, int32_t slot, kwit_health_told *told);

#endif
