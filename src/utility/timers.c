/* When actions end, and what keeps them from starting again. */
#include "utility/goals.h"
#include "utility/lane_select.h"

bool kwit_mind_expired(kwit_mind mind, int32_t row, kwit_number length) {
    return lanes_in(expired(mind.cells, row, length)) != 0;
}

kwit_outcome kwit_mind_ending(kwit_mind mind, int32_t channel) {
    const kwit_behaviour *behaviour = mind.behaviour;
    int32_t winner = kwit_mind_winner(mind, channel);
    if (winner < 0)
        return KWIT_OUTCOME_NONE;
    const kwit_action *action = &behaviour->actions[winner];
    /* With a goal, a report ends only the step. */
    if (!action->goal) {
        kwit_outcome reported = (kwit_outcome)kwit_mind_channel(mind, channel, KWIT_CHANNEL_OUTCOME)->i;
        if (reported != KWIT_OUTCOME_NONE)
            return reported;
        if (action->deed.manoeuvre >= 0 && behaviour->manoeuvres[action->deed.manoeuvre].instant)
            return KWIT_OUTCOME_DONE;
    }
    bool limited =
        kwit_mind_number(mind, action->timeout) > 0 && kwit_mind_reason(mind, channel) != KWIT_REASON_FORCED;
    if (limited &&
        kwit_mind_expired(mind, behaviour->channels[channel].row + KWIT_CHANNEL_SINCE, action->timeout))
        return KWIT_OUTCOME_TIMED_OUT;
    return KWIT_OUTCOME_NONE;
}

/* The row of the time at which the action last left this target; -1 if none is kept. */
static int32_t stop_time_row(kwit_mind mind, const kwit_action *action, uint32_t target) {
    if (action->list < 0)
        return action->stopped_row;
    for (int32_t i = 0; i < action->cooling_count; i++) {
        int32_t row = action->cooling_row + i * KWIT_COOLING_ROWS;
        if (kwit_mind_cell(mind, row)->u == target)
            return row + 1;
    }
    return -1;
}

void kwit_mind_stamp(kwit_mind mind, int32_t row, float ago) {
    *kwit_mind_cell(mind, row) = *kwit_mind_cell(mind, KWIT_ROW_CLOCK);
    kwit_mind_cell(mind, row + 1)->f = kwit_mind_cell(mind, KWIT_ROW_CLOCK + 1)->f - ago;
}

void kwit_mind_stop(kwit_mind mind, const kwit_action *action, uint32_t target, float ago) {
    if (action->stopped_row >= 0)
        kwit_mind_stamp(mind, action->stopped_row, ago);
    if (action->cooling_count == 0)
        return;
    int32_t row = stop_time_row(mind, action, target);
    if (row < 0) {
        row = action->cooling_row + 1;
        for (int32_t i = 1; i < action->cooling_count; i++) {
            int32_t other = action->cooling_row + i * KWIT_COOLING_ROWS + 1;
            if (kwit_mind_time(mind, other) < kwit_mind_time(mind, row))
                row = other;
        }
    }
    kwit_mind_cell(mind, row - 1)->u = target;
    kwit_mind_stamp(mind, row, ago);
}

float kwit_mind_cooling(kwit_mind mind, int32_t action, uint32_t target) {
    const kwit_action *about = &mind.behaviour->actions[action];
    int32_t row = stop_time_row(mind, about, target);
    if (row < 0 || kwit_mind_expired(mind, row, about->cooldown))
        return 0;
    double elapsed = kwit_mind_time(mind, KWIT_ROW_CLOCK) - kwit_mind_time(mind, row);
    return kwit_maxf((float)(kwit_mind_number(mind, about->cooldown) - elapsed), KWIT_TIMER_SLACK);
}

bool kwit_mind_has_earned(kwit_mind mind, int32_t action, uint32_t target) {
    int32_t channel = mind.behaviour->actions[action].channel;
    if (kwit_mind_winner(mind, channel) != action || kwit_mind_target(mind, channel) != target)
        return false;
    kwit_reason reason = kwit_mind_reason(mind, channel);
    return reason != KWIT_REASON_FALLBACK && reason != KWIT_REASON_FORCED;
}

kwit_bar kwit_mind_bar(kwit_mind mind, int32_t action, int32_t place) {
    const kwit_action *about = &mind.behaviour->actions[action];
    if (!(kwit_mind_score(mind, about, place) > kwit_mind_number(mind, about->min_score)))
        return KWIT_BAR_VETOED;
    if (about->goal && kwit_goal_is_stuck(mind, about))
        return KWIT_BAR_GOAL;
    uint32_t target = kwit_mind_target_at(mind, about->list, place);
    if (kwit_mind_has_earned(mind, action, target))
        return KWIT_BAR_NONE;
    if (kwit_mind_cooling(mind, action, target) > 0)
        return KWIT_BAR_COOLING;
    if (about->draw_row >= 0) {
        float draw =
            kwit_mind_cell(mind, about->draw_row + kwit_place_offset(mind.behaviour, about->list, place))->f;
        if (!(draw < kwit_mind_number(mind, about->chance)))
            return KWIT_BAR_CHANCE;
    }
    return KWIT_BAR_NONE;
}
