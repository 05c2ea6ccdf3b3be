/* The built-in events that can change a racer's variables. */
#ifndef KWIT_SENSE_EVENTS_H
#define KWIT_SENSE_EVENTS_H

#include "utility/vocabulary.h"

typedef enum kwit_notice {
    KWIT_NOTICE_HIT,
    KWIT_NOTICE_LANDED_HIT,
    KWIT_NOTICE_TOUCH,
    KWIT_NOTICE_PASS,
    KWIT_NOTICE_WAS_PASSED,
    KWIT_NOTICE_LAP,
} kwit_notice;

/* Of kwit_event_row, by kwit_notice. */
kwit_table kwit_events_table(void);

#endif
