/* The game's events, and its reading and setting of what an agent remembers. */
#include "utility/agents/agents.h"

kwit_status kwit_agents_report_event(kwit_agents *agents, kwit_agent agent, const char *event,
                                     uint32_t target, const char *with, float amount) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    status = kwit_give_event(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), event, target, with,
                             amount, &agents->error);
    if (status == KWIT_OK && agents->observer && !agents->muted)
        agents->observer->heard(agents->observer->user, (int32_t)agent.slot, event, with, target);
    return status;
}

kwit_status kwit_agents_get_variable(kwit_agents *agents, kwit_agent agent, const char *name, uint32_t target,
                                     float *value) {
    kwit_status status = kwit_agents_check(agents, agent, false);
    if (status != KWIT_OK)
        return status;
    return kwit_get_variable(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), name, target, value,
                             &agents->error);
}

kwit_status kwit_agents_set_variable(kwit_agents *agents, kwit_agent agent, const char *name, uint32_t target,
                                     float value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    return kwit_give_variable(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), name, target, value,
                              &agents->error);
}
