/* An agent's timers: when its actions end, and how long they cool. */
#include "utility/run/simd_select.h"

bool kwit_blackboard_expired(kwit_blackboard blackboard, int32_t row, kwit_number length) {
    return mask_bits(expired(blackboard.cells, row, length)) != 0;
}

kwit_outcome kwit_blackboard_ending(kwit_blackboard blackboard, int32_t channel) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    int32_t winner = kwit_blackboard_winner(blackboard, channel);
    if (winner < 0)
        return KWIT_OUTCOME_NONE;
    const kwit_action *action = &behaviour->actions[winner];
    /* With a goal, a report ends only the step. */
    if (!action->goal) {
        kwit_outcome reported =
            (kwit_outcome)kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_OUTCOME)->i;
        if (reported != KWIT_OUTCOME_NONE)
            return reported;
        if (kwit_command_is_instant(behaviour, &action->command))
            return KWIT_OUTCOME_DONE;
    }
    bool can_time_out = kwit_blackboard_number(blackboard, action->timeout) > 0 &&
                        kwit_blackboard_reason(blackboard, channel) != KWIT_REASON_FORCED;
    if (can_time_out &&
        kwit_blackboard_expired(blackboard, behaviour->channels[channel].row + KWIT_CHANNEL_SINCE,
                                action->timeout))
        return KWIT_OUTCOME_TIMED_OUT;
    return KWIT_OUTCOME_NONE;
}

/* The row of the time at which the action last left this target; -1 if none is kept. */
static int32_t stop_time_row(kwit_blackboard blackboard, const kwit_action *action, uint32_t target) {
    if (action->list < 0)
        return action->stopped_row;
    for (int32_t i = 0; i < action->cooling_count; i++) {
        int32_t row = action->cooling_row + i * KWIT_COOLING_ROWS;
        if (kwit_blackboard_cell(blackboard, row)->u == target)
            return row + 1;
    }
    return -1;
}

float kwit_blackboard_seconds_since_left(kwit_blackboard blackboard, const kwit_action *action,
                                         uint32_t target) {
    int32_t row = stop_time_row(blackboard, action, target);
    return row < 0 ? (float)KWIT_LARGEST : (float)kwit_blackboard_seconds_since(blackboard, row);
}

void kwit_blackboard_stamp(kwit_blackboard blackboard, int32_t row, float ago) {
    *kwit_blackboard_cell(blackboard, row) = *kwit_blackboard_cell(blackboard, KWIT_ROW_CLOCK);
    kwit_blackboard_cell(blackboard, row + 1)->f =
        kwit_blackboard_cell(blackboard, KWIT_ROW_CLOCK + 1)->f - ago;
}

static int32_t oldest_stop_time_row(kwit_blackboard blackboard, const kwit_action *action) {
    int32_t oldest = action->cooling_row + 1;
    for (int32_t i = 1; i < action->cooling_count; i++) {
        int32_t row = action->cooling_row + i * KWIT_COOLING_ROWS + 1;
        if (kwit_blackboard_time(blackboard, row) < kwit_blackboard_time(blackboard, oldest))
            oldest = row;
    }
    return oldest;
}

void kwit_blackboard_stop(kwit_blackboard blackboard, const kwit_action *action, uint32_t target, float ago) {
    if (action->stopped_row >= 0)
        kwit_blackboard_stamp(blackboard, action->stopped_row, ago);
    if (action->cooling_count == 0)
        return;
    int32_t row = stop_time_row(blackboard, action, target);
    if (row < 0)
        row = oldest_stop_time_row(blackboard, action);
    kwit_blackboard_cell(blackboard, row - 1)->u = target;
    kwit_blackboard_stamp(blackboard, row, ago);
}

float kwit_blackboard_cooling(kwit_blackboard blackboard, int32_t action, uint32_t target) {
    const kwit_action *about = &blackboard.behaviour->actions[action];
    int32_t row = stop_time_row(blackboard, about, target);
    if (row < 0 || kwit_blackboard_expired(blackboard, row, about->cooldown))
        return 0;
    double elapsed = kwit_blackboard_seconds_since(blackboard, row);
    return kwit_maxf((float)(kwit_blackboard_number(blackboard, about->cooldown) - elapsed),
                     KWIT_TIMER_SLACK);
}
