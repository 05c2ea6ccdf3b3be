/* What keeps an action from winning: a veto, a cooldown, a lost draw, or a goal with nothing to do. */
#include "utility/run/goals.h"
#include "utility/run/select.h"

bool kwit_blackboard_has_earned(kwit_blackboard blackboard, int32_t action, uint32_t target) {
    int32_t channel = blackboard.behaviour->actions[action].channel;
    if (kwit_blackboard_winner(blackboard, channel) != action ||
        kwit_blackboard_target(blackboard, channel) != target)
        return false;
    kwit_reason reason = kwit_blackboard_reason(blackboard, channel);
    return reason != KWIT_REASON_FALLBACK && reason != KWIT_REASON_FORCED;
}

kwit_bar kwit_blackboard_bar(kwit_blackboard blackboard, int32_t action, int32_t place) {
    const kwit_action *about = &blackboard.behaviour->actions[action];
    if (!(kwit_blackboard_score(blackboard, about, place) >
          kwit_blackboard_number(blackboard, about->min_score)))
        return KWIT_BAR_VETOED;
    if (about->goal && kwit_goal_is_stuck(blackboard, about))
        return KWIT_BAR_GOAL;
    uint32_t target = kwit_blackboard_target_at(blackboard, about->list, place);
    if (kwit_blackboard_has_earned(blackboard, action, target))
        return KWIT_BAR_NONE;
    if (kwit_blackboard_cooling(blackboard, action, target) > 0)
        return KWIT_BAR_COOLING;
    if (about->draw_row < 0)
        return KWIT_BAR_NONE;
    float draw = kwit_blackboard_action_cell(blackboard, about, about->draw_row, place)->f;
    return draw < kwit_blackboard_number(blackboard, about->chance) ? KWIT_BAR_NONE : KWIT_BAR_CHANCE;
}
