/* Gives running agents another behaviour, keeping what they know. */
#include "utility/agents/agents.h"
#include "utility/run/row_map.h"

static void move_agents(const kwit_agents *agents, kwit_group *successor) {
    const kwit_group *old = &agents->group;
    for (int32_t slot = 0; slot < old->end; slot++)
        (void)kwit_group_add(successor, agents->slots[slot].id);
    for (int32_t slot = 0; slot < old->end; slot++) {
        if (kwit_agents_is_live(agents, slot))
            kwit_blackboard_inherit(kwit_group_blackboard(successor, slot), kwit_group_blackboard(old, slot));
        else
            kwit_group_remove(successor, slot);
    }
}

kwit_status kwit_agents_set_behaviour(kwit_agents *agents, const kwit_behaviour *behaviour) {
    kwit_status status = kwit_agents_check_phase(agents, false);
    if (status != KWIT_OK || behaviour == agents->group.behaviour)
        return status;
    if (!behaviour)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the behaviour is NULL; the old one runs on");
    kwit_group successor = kwit_group_make(behaviour, agents->group.seed, &agents->group.host);
    successor.simd = agents->group.simd;
    if (!kwit_group_reserve(&successor, agents->group.capacity)) {
        kwit_group_free(&successor);
        return kwit_error_set(&agents->error, KWIT_OUT_OF_MEMORY, "out of memory");
    }
    for (int32_t i = 0; agents->observer && i < agents->group.count; i++)
        agents->observer->left(agents->observer->user, agents->by_id[i]);
    move_agents(agents, &successor);
    kwit_group_free(&agents->group);
    kwit_behaviour_destroy(agents->owned);
    agents->owned = NULL;
    agents->group = successor;
    agents->polled = (kwit_change_cursor){0};
    kwit_agents_rebind(agents);
    for (int32_t i = 0; agents->observer && i < agents->group.count; i++)
        agents->observer->joined(agents->observer->user, agents->by_id[i]);
    return KWIT_OK;
}

kwit_status kwit_agents_reload(kwit_agents *agents) {
    kwit_status status = kwit_agents_check_phase(agents, false);
    if (status != KWIT_OK)
        return status;
    kwit_error error;
    kwit_behaviour *behaviour = kwit_behaviour_reload(agents->group.behaviour, &error);
    if (!behaviour) {
        agents->error = error;
        return error.status;
    }
    status = kwit_agents_set_behaviour(agents, behaviour);
    if (status == KWIT_OK)
        agents->owned = behaviour;
    else
        kwit_behaviour_destroy(behaviour);
    return status;
}
