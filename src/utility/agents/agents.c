/* Creates agents, adds and removes them, and checks their handles. */
#include "utility/agents/agents.h"

#include "base/float_check.h"

#include <string.h>

void kwit_agents_desc_init(kwit_agents_desc *desc, uint32_t size) {
    kwit_agents_desc defaults = {.capacity = KWIT_BLOCK, .seed = 1};
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

static kwit_status out_of_memory(kwit_error *error) {
    return kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
}

bool kwit_agents_grow(kwit_agents *agents, void *items, int32_t count, int32_t capacity, size_t size) {
    void *old, *larger = kwit_allocate(&agents->group.host, (size_t)capacity, size);
    if (!larger) {
        (void)out_of_memory(&agents->error);
        return false;
    }
    memcpy(&old, items, sizeof old);
    if (count > 0)
        memcpy(larger, old, (size_t)count * size);
    kwit_release(&agents->group.host, old);
    memcpy(items, &larger, sizeof larger);
    return true;
}

static kwit_status reserve(kwit_agents *agents, int32_t least) {
    if (!kwit_group_reserve(&agents->group, least))
        return out_of_memory(&agents->error);
    int32_t capacity = agents->group.capacity;
    if (!kwit_agents_grow(agents, &agents->slots, agents->slot_count, capacity, sizeof *agents->slots) ||
        !kwit_agents_grow(agents, &agents->by_id, agents->group.count, capacity, sizeof *agents->by_id))
        return KWIT_OUT_OF_MEMORY;
    agents->slot_count = capacity;
    return KWIT_OK;
}

kwit_agents *kwit_agents_create(const kwit_agents_desc *callers, const kwit_host *host, kwit_error *error) {
    if (!kwit_float_check_build(error))
        return NULL;
    kwit_agents_desc desc = kwit_agents_desc_default();
    if (!kwit_sized_read(&desc, sizeof desc, callers) || !desc.behaviour || desc.capacity < 0) {
        (void)kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "the description is not valid; start from kwit_agents_desc_default(), and give it a behaviour");
        return NULL;
    }
    kwit_group group = kwit_group_make(desc.behaviour, desc.seed, host);
    kwit_agents *agents = kwit_allocate(&group.host, 1, sizeof *agents);
    if (agents) {
        agents->group = group;
        agents->names = kwit_arena_make(&group.host);
        agents->tasks = desc.tasks;
    }
    if (agents && reserve(agents, kwit_maxi(desc.capacity, 1)) == KWIT_OK)
        return agents;
    kwit_agents_destroy(agents);
    (void)out_of_memory(error);
    return NULL;
}

void kwit_agents_destroy(kwit_agents *agents) {
    if (!agents)
        return;
    if (agents->observer)
        agents->observer->gone(agents->observer->user);
    kwit_host host = agents->group.host;
    kwit_group_free(&agents->group);
    kwit_behaviour_destroy(agents->owned);
    kwit_arena_free(&agents->names);
    void *blocks[] = {agents->slots,  agents->by_id,           agents->ports, agents->columns,
                      agents->fields, agents->listeners.slots, agents};
    for (size_t i = 0; i < KWIT_COUNT(blocks); i++)
        kwit_release(&host, blocks[i]);
}

const kwit_error *kwit_agents_error(const kwit_agents *agents) {
    static const kwit_error none = {KWIT_BAD_ARGUMENT,    0, 0, "", "the agents are NULL",
                                    "the agents are NULL"};
    return agents ? &agents->error : &none;
}

kwit_status kwit_agents_check_phase(kwit_agents *agents, bool in_listener) {
    if (!agents)
        return KWIT_BAD_ARGUMENT;
    if (agents->phase == KWIT_PHASE_IDLE || (in_listener && agents->phase == KWIT_PHASE_NOTIFYING))
        return KWIT_OK;
    return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                          "this call cannot be made from that callback; make it after the update");
}

kwit_status kwit_agents_check(kwit_agents *agents, kwit_agent agent, bool changes) {
    if (!agents)
        return KWIT_BAD_ARGUMENT;
    if (agent.slot >= (uint32_t)agents->group.end ||
        agents->slots[agent.slot].generation != agent.generation || agent.generation % 2 == 0)
        return kwit_error_set(
            &agents->error, KWIT_STALE_HANDLE,
            "there is no such agent; it was removed, or the handle is not from kwit_agents_add");
    if (changes && agents->phase == KWIT_PHASE_DECIDING)
        return kwit_agents_check_phase(agents, true);
    return KWIT_OK;
}

int32_t kwit_agents_index_of_id(const kwit_agents *agents, uint64_t id) {
    int32_t low = 0, high = agents->group.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (agents->slots[agents->by_id[middle]].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int32_t slot_of(const kwit_agents *agents, uint32_t id) {
    int32_t index = kwit_agents_index_of_id(agents, id);
    if (index == agents->group.count)
        return -1;
    int32_t slot = agents->by_id[index];
    return agents->slots[slot].id == id ? slot : -1;
}

kwit_status kwit_agents_find(kwit_agents *agents, uint32_t id, kwit_agent *agent) {
    if (!agents)
        return KWIT_BAD_ARGUMENT;
    int32_t slot = slot_of(agents, id);
    if (slot < 0)
        return kwit_error_set(&agents->error, KWIT_NOT_FOUND, "no agent has the id %u; add one first",
                              (unsigned)id);
    if (agent)
        *agent = (kwit_agent){(uint32_t)slot, agents->slots[slot].generation};
    return KWIT_OK;
}

kwit_status kwit_agents_add(kwit_agents *agents, uint32_t id, void *object, kwit_agent *agent) {
    kwit_status status = kwit_agents_check_phase(agents, true);
    if (status != KWIT_OK)
        return status;
    if (slot_of(agents, id) >= 0)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "an agent has the id %u already; give each its own", (unsigned)id);
    int32_t count = agents->group.count, index = kwit_agents_index_of_id(agents, id);
    if (count == agents->slot_count && (status = reserve(agents, count + count / 2)) != KWIT_OK)
        return status;
    int32_t slot = kwit_group_add(&agents->group, id);
    KWIT_ASSERT(slot >= 0 && slot < agents->slot_count && !kwit_agents_is_live(agents, slot));
    memmove(agents->by_id + index + 1, agents->by_id + index,
            (size_t)(count - index) * sizeof *agents->by_id);
    agents->by_id[index] = slot;
    agents->slots[slot] = (kwit_agent_slot){agents->slots[slot].generation + 1, id, object};
    agents->displaced += id != (uint32_t)slot;
    agents->sorted = false;
    if (agent)
        *agent = (kwit_agent){(uint32_t)slot, agents->slots[slot].generation};
    if (agents->observer)
        agents->observer->joined(agents->observer->user, slot);
    return KWIT_OK;
}

kwit_status kwit_agents_remove(kwit_agents *agents, kwit_agent agent) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    if (agents->observer)
        agents->observer->left(agents->observer->user, (int32_t)agent.slot);
    kwit_agent_slot *entry = &agents->slots[agent.slot];
    int32_t index = kwit_agents_index_of_id(agents, entry->id);
    KWIT_ASSERT(agents->by_id[index] == (int32_t)agent.slot);
    kwit_group_remove(&agents->group, (int32_t)agent.slot);
    memmove(agents->by_id + index, agents->by_id + index + 1,
            (size_t)(agents->group.count - index) * sizeof *agents->by_id);
    agents->displaced -= entry->id != agent.slot;
    agents->sorted = false;
    entry->generation++;
    return KWIT_OK;
}

const kwit_behaviour *kwit_agents_behaviour(const kwit_agents *agents) {
    return agents ? agents->group.behaviour : NULL;
}
