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

kwit_status kwit_agents_get_winners(kwit_agents *agents, int32_t channel, int32_t *actions, size_t count) {
    if (!agents || kwit_check_channel(agents->group.behaviour, channel, &agents->error) != KWIT_OK)
        return KWIT_BAD_ARGUMENT;
    if (!actions && count > 0)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the array is NULL; pass room for the actions");
    const kwit_group *group = &agents->group;
    int32_t slot = 0;
    /* Where ids are slots, a block's winners lie side by side, with -1 in its free slots. */
    for (; agents->displaced == 0 && slot < group->end && (size_t)slot + KWIT_BLOCK <= count;
         slot += KWIT_BLOCK)
        memcpy(actions + slot,
               kwit_blackboard_channel(kwit_group_blackboard(group, slot), channel, KWIT_CHANNEL_ACTION),
               KWIT_BLOCK * sizeof *actions);
    for (size_t id = (size_t)slot; id < count; id++)
        actions[id] = agents->displaced == 0 && id < (size_t)group->end
                          ? kwit_blackboard_winner(kwit_group_blackboard(group, (int32_t)id), channel)
                          : -1;
    for (; agents->displaced > 0 && slot < group->end; slot++) {
        if (agents->seats[slot].generation % 2 == 1 && agents->seats[slot].id < count)
            actions[agents->seats[slot].id] =
                kwit_blackboard_winner(kwit_group_blackboard(group, slot), channel);
    }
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
