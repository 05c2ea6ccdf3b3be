#include "sense/events.h"

/* clang-format off */
static const kwit_event_row EVENTS[] = {
    [KWIT_NOTICE_HIT] = {"hit", "rival", "We have been hit. The target is the attacker, unless that was nobody or ourselves, and `with` tests the item's name."},
    [KWIT_NOTICE_LANDED_HIT] = {"landed_hit", "rival", "We have hit the target, and `with` tests the item's name."},
    [KWIT_NOTICE_TOUCH] = {"touch", "rival", "We and the target have come into contact, whoever caused it."},
    [KWIT_NOTICE_PASS] = {"pass", "rival", "We have taken a place from the target."},
    [KWIT_NOTICE_WAS_PASSED] = {"was_passed", "rival", "The target has taken a place from us."},
    [KWIT_NOTICE_LAP] = {"lap", NULL, "We have completed a lap."},
};
/* clang-format on */

kwit_table kwit_events_table(void) {
    return (kwit_table)KWIT_TABLE(EVENTS);
}
