/* The steps of a decision that are taken for one agent at a time: signals, timers and selection. */
#ifndef KWIT_UTILITY_RUN_SELECT_H
#define KWIT_UTILITY_RUN_SELECT_H

#include "utility/run/group.h"

/* Timers expire this early, so that ten steps of 0.1 s make a second. */
#define KWIT_TIMER_SLACK 1e-6f /* s */
#define KWIT_LONGEST_TIME 1e8  /* s; of a timer, or of one step */

enum {
    KWIT_LONG_AGO = -1000000000, /* s; when an action that has never run stopped */
    KWIT_DELAY_SAMPLES = 8,
    /* A delay's rows are its output, the count of its samples, and then each sample's age and value, oldest
     * first. */
    KWIT_DELAY_COUNT = 1,
    KWIT_DELAY_QUEUE = 2,
    KWIT_DELAY_ROWS = KWIT_DELAY_QUEUE + 2 * KWIT_DELAY_SAMPLES,
    KWIT_COOLING_ROWS = 3, /* a target's id and a time */
};

/* A NaN that marks an unset input whose default is a parameter, which a filter then supplies. */
#define KWIT_UNSET_BITS 0x7fc0dea1u
#define KWIT_NAN_BITS 0x7fc00000u

/* The seconds that the current or latest decision covers. */
static inline float kwit_blackboard_dt(kwit_blackboard blackboard) {
    return fabsf(kwit_blackboard_cell(blackboard, KWIT_ROW_DUE)->f);
}

/* Whether a timer that began at the time in `row` has run its length. */
bool kwit_blackboard_expired(kwit_blackboard blackboard, int32_t row, kwit_number length);
/* How the channel's winner has ended, if it has, given the clock as it now stands. */
kwit_outcome kwit_blackboard_ending(kwit_blackboard blackboard, int32_t channel);
/* Writes to `row` the time that the clock showed `ago` seconds ago. */
void kwit_blackboard_stamp(kwit_blackboard blackboard, int32_t row, float ago);
/* Notes that an action stopped `ago` seconds ago, which starts its cooldown. */
void kwit_blackboard_stop(kwit_blackboard blackboard, const kwit_action *action, uint32_t target, float ago);
/* Since an action with targets left this one; KWIT_LARGEST if it does not remember doing so. */
float kwit_blackboard_seconds_since_left(kwit_blackboard blackboard, const kwit_action *action,
                                         uint32_t target);
/* Whether an action is running on this target by its own score, and not as a fallback or by force. */
bool kwit_blackboard_has_earned(kwit_blackboard blackboard, int32_t action, uint32_t target);

/* The first half of kwit_blackboard_prepare, for a list that remembers its targets. A second call changes
 * nothing. */
void kwit_blackboard_follow_targets(kwit_blackboard blackboard, int32_t index);
/* Before scoring: moves what is remembered of each target to its new place, and derives the signals. */
void kwit_blackboard_prepare(kwit_blackboard blackboard);
/* After scoring: picks a channel's winner, and works out its arguments. */
void kwit_blackboard_select(const kwit_group *group, kwit_blackboard blackboard, int32_t channel);

#endif
