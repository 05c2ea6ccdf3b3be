/* What agents have decided, and the game's reports on it. */
#include "utility/agents/agents.h"

#include <string.h>

static kwit_status find_blackboard(kwit_agents *agents, kwit_agent agent, int32_t channel, bool changes,
                                   kwit_blackboard *blackboard) {
    kwit_status status = kwit_agents_check(agents, agent, changes);
    if (status != KWIT_OK)
        return status;
    *blackboard = kwit_group_blackboard(&agents->group, (int32_t)agent.slot);
    return kwit_check_channel(agents->group.behaviour, channel, &agents->error);
}

kwit_status kwit_agents_get_decision(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                     kwit_decision *callers) {
    kwit_blackboard blackboard;
    kwit_status status = find_blackboard(agents, agent, channel, false, &blackboard);
    if (status != KWIT_OK)
        return status;
    return kwit_write_decision(callers, kwit_blackboard_decision(blackboard, channel), &agents->error);
}

/* For when every id is its slot. A block's winners lie side by side, with -1 in its free slots. */
static void copy_winners_by_slot(const kwit_group *group, int32_t channel, int32_t *actions, size_t count) {
    size_t end = (size_t)group->end, slot = 0;
    for (; slot < end && slot + KWIT_BLOCK <= count; slot += KWIT_BLOCK) {
        kwit_blackboard first = kwit_group_blackboard(group, (int32_t)slot);
        memcpy(actions + slot, kwit_blackboard_channel(first, channel, KWIT_CHANNEL_ACTION),
               KWIT_BLOCK * sizeof *actions);
    }
    for (; slot < end && slot < count; slot++)
        actions[slot] = kwit_blackboard_winner(kwit_group_blackboard(group, (int32_t)slot), channel);
    for (; slot < count; slot++)
        actions[slot] = -1;
}

static void copy_winners_by_id(const kwit_agents *agents, int32_t channel, int32_t *actions, size_t count) {
    for (size_t id = 0; id < count; id++)
        actions[id] = -1;
    for (int32_t slot = 0; slot < agents->group.end; slot++) {
        uint32_t id = agents->slots[slot].id;
        if (kwit_agents_is_live(agents, slot) && id < count)
            actions[id] = kwit_blackboard_winner(kwit_group_blackboard(&agents->group, slot), channel);
    }
}

kwit_status kwit_agents_get_winners(kwit_agents *agents, int32_t channel, int32_t *actions, size_t count) {
    if (!agents || kwit_check_channel(agents->group.behaviour, channel, &agents->error) != KWIT_OK)
        return KWIT_BAD_ARGUMENT;
    if (!actions && count > 0)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the array is NULL; pass room for the actions");
    if (agents->displaced == 0)
        copy_winners_by_slot(&agents->group, channel, actions, count);
    else
        copy_winners_by_id(agents, channel, actions, count);
    return KWIT_OK;
}

kwit_status kwit_agents_get_argument(kwit_agents *agents, kwit_agent agent, int32_t channel, const char *name,
                                     float *value, const char **text) {
    kwit_blackboard blackboard;
    kwit_status status = find_blackboard(agents, agent, channel, false, &blackboard);
    if (status != KWIT_OK)
        return status;
    return kwit_get_argument(blackboard, channel, name, value, text, &agents->error);
}

kwit_status kwit_agents_get_scores(kwit_agents *agents, kwit_agent agent, int32_t channel, kwit_score *scores,
                                   int32_t capacity, int32_t *count) {
    kwit_blackboard blackboard;
    kwit_status status = find_blackboard(agents, agent, channel == -1 ? 0 : channel, false, &blackboard);
    if (status != KWIT_OK)
        return status;
    return kwit_get_scores(blackboard, channel, scores, capacity, count, &agents->error);
}

kwit_status kwit_agents_report_outcome(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                       kwit_outcome outcome) {
    kwit_blackboard blackboard;
    kwit_status status = find_blackboard(agents, agent, channel, true, &blackboard);
    if (status != KWIT_OK)
        return status;
    return kwit_give_outcome(blackboard, channel, outcome, &agents->error);
}

kwit_status kwit_agents_release_action(kwit_agents *agents, kwit_agent agent, int32_t channel) {
    kwit_blackboard blackboard;
    kwit_status status = find_blackboard(agents, agent, channel, true, &blackboard);
    if (status == KWIT_OK)
        kwit_blackboard_force(blackboard, channel, -1, KWIT_NO_TARGET);
    return status;
}
