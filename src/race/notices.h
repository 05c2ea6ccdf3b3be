/* The events that happen to one racer, as its dumps name them. */
#ifndef KWIT_RACE_NOTICES_H
#define KWIT_RACE_NOTICES_H

#include "race/race.h"

typedef enum kwit_notice {
    KWIT_NOTICE_HIT,
    KWIT_NOTICE_LANDED_HIT,
    KWIT_NOTICE_TOUCH,
    KWIT_NOTICE_PASS,
    KWIT_NOTICE_WAS_PASSED,
} kwit_notice;

/* `other` is a racer's id or KWIT_NOBODY, and `item` is 0 for none. */
void kwit_race_notice(kwit_race *race, int32_t slot, kwit_notice notice, uint32_t other, int32_t item);

#endif
