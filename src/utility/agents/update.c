/* Updates the agents, and reports their changes to the game. */
#include "utility/agents/agents.h"
#include "utility/run/select.h"

#include <string.h>

enum {
    JOB_SLOTS = 32 * KWIT_BLOCK,   /* some microseconds of work, to be worth a task */
    GATHER_SLOTS = 4 * KWIT_BLOCK, /* few enough that they are still in the cache when scored */
};

#define ALL_IDS ((uint64_t)UINT32_MAX + 1)

/* Some slots, and the same agents as indices into by_id. */
typedef struct update {
    const kwit_agents *agents;
    kwit_batch batch;
    int32_t first_index, end_index;
    bool gathered;
} update;

static void run_slots(const update *u, int32_t first, int32_t end) {
    kwit_float_mode host_mode = kwit_float_mode_enter();
    bool gathers = !u->gathered && u->agents->field_count > 0;
    kwit_batch batch = u->batch;
    for (batch.first = first; batch.first < end; batch.first = batch.end) {
        batch.end = gathers ? kwit_mini(batch.first + GATHER_SLOTS, end) : end;
        if (gathers)
            kwit_agents_gather(u->agents, batch.first, batch.end);
        kwit_group_run(&u->agents->group, &batch);
    }
    kwit_float_mode_leave(host_mode);
}

static void run_job(void *context, uint32_t index) {
    const update *u = context;
    run_slots(u, (int32_t)index * JOB_SLOTS, kwit_mini(((int32_t)index + 1) * JOB_SLOTS, u->batch.end));
}

/* An observer sees the inputs before the decision, so they cannot be left for the kernel to copy. */
static void show_before(update *u) {
    const kwit_agents *agents = u->agents;
    kwit_float_mode host_mode = kwit_float_mode_enter();
    kwit_agents_gather(agents, u->batch.first, u->batch.end);
    u->gathered = true;
    for (int32_t index = u->first_index; index < u->end_index; index++) {
        int32_t slot = agents->by_id[index];
        kwit_blackboard blackboard = kwit_group_blackboard(&agents->group, slot);
        for (int32_t i = 0; i < agents->column_count; i++)
            memcpy(kwit_blackboard_cell(blackboard, agents->columns[i].row),
                   agents->columns[i].values + (size_t)slot * sizeof(float), sizeof(float));
        kwit_blackboard_set_due(blackboard, (float)u->batch.dt);
        agents->observer->before(agents->observer->user, slot);
    }
    kwit_float_mode_leave(host_mode);
}

static void commit(kwit_agents *agents, const update *u, bool observed) {
    kwit_float_mode host_mode = kwit_float_mode_enter();
    for (int32_t index = u->first_index; index < u->end_index; index++) {
        kwit_group_commit(&agents->group, agents->by_id[index]);
        if (observed)
            agents->observer->after(agents->observer->user, agents->by_id[index]);
    }
    kwit_float_mode_leave(host_mode);
}

static void decide(kwit_agents *agents, update *u) {
    bool observed = agents->observer && !agents->muted;
    if (!agents->sorted)
        kwit_agents_sort_bindings(agents);
    u->batch.columns = agents->columns;
    u->batch.column_count = agents->column_count;
    agents->phase = KWIT_PHASE_DECIDING;
    for (int32_t index = u->first_index; agents->computes && index < u->end_index; index++)
        kwit_agents_compute(agents, agents->by_id[index]);
    if (observed)
        show_before(u);
    if (agents->tasks.run && u->batch.end - u->batch.first > JOB_SLOTS)
        agents->tasks.run(agents->tasks.user, run_job, u,
                          (uint32_t)((u->batch.end + JOB_SLOTS - 1) / JOB_SLOTS));
    else
        run_slots(u, u->batch.first, u->batch.end);
    if (observed || agents->group.behaviour->goals)
        commit(agents, u, observed);
    agents->phase = KWIT_PHASE_IDLE;
}

static kwit_status check_step(kwit_agents *agents, double dt) {
    const double shortest = 1e-30; /* s; less would be 0 as a float */
    if (!agents || agents->phase != KWIT_PHASE_IDLE)
        return kwit_agents_check_phase(agents, false);
    if (dt >= shortest && dt <= KWIT_LONGEST_TIME)
        return KWIT_OK;
    return kwit_error_set(
        &agents->error, KWIT_BAD_ARGUMENT,
        "dt is %g; pass the seconds since the last update, above 0, and skip the update while paused", dt);
}

kwit_status kwit_agents_update(kwit_agents *agents, double dt) {
    kwit_status status = check_step(agents, dt);
    if (status != KWIT_OK)
        return status;
    decide(agents, &(update){agents, {.end = agents->group.end, .dt = dt}, .end_index = agents->group.count});
    kwit_agents_notify(agents, 0, ALL_IDS);
    return KWIT_OK;
}

kwit_status kwit_agents_update_one(kwit_agents *agents, kwit_agent agent, double dt) {
    kwit_status status = check_step(agents, dt);
    if (status != KWIT_OK || (status = kwit_agents_check(agents, agent, true)) != KWIT_OK)
        return status;
    uint64_t id = agents->slots[agent.slot].id;
    int32_t slot = (int32_t)agent.slot, index = kwit_agents_index_of_id(agents, id);
    decide(agents, &(update){agents,
                             {.first = slot, .end = slot + 1, .dt = dt},
                             .first_index = index,
                             .end_index = index + 1});
    kwit_agents_notify(agents, id, id + 1);
    return KWIT_OK;
}

/* ---- Changes ---- */

static bool next_change(const kwit_agents *agents, kwit_change_cursor *cursor, kwit_change *change) {
    int32_t index = cursor->hint;
    if (index >= agents->group.count || agents->slots[agents->by_id[index]].id != cursor->id)
        index = kwit_agents_index_of_id(agents, cursor->id);
    for (; index < agents->group.count; index++) {
        int32_t slot = agents->by_id[index];
        uint32_t id = agents->slots[slot].id;
        if (id >= cursor->end)
            break;
        int32_t first_channel = id == cursor->id ? cursor->channel : 0;
        for (int32_t channel = first_channel; channel < agents->group.behaviour->channel_count; channel++) {
            if (kwit_blackboard_change(kwit_group_blackboard(&agents->group, slot), channel, change)) {
                *cursor = (kwit_change_cursor){id, cursor->end, channel + 1, index};
                return true;
            }
        }
    }
    *cursor = (kwit_change_cursor){0};
    return false;
}

void kwit_change_init(kwit_change *change, uint32_t size) {
    static const kwit_change defaults = {.action = -1,
                                         .target = KWIT_NO_TARGET,
                                         .step = -1,
                                         .previous_action = -1,
                                         .previous_target = KWIT_NO_TARGET};
    kwit_sized_init(change, size, &defaults, sizeof defaults);
}

bool kwit_agents_poll(kwit_agents *agents, kwit_change *change) {
    if (!agents || agents->phase == KWIT_PHASE_DECIDING)
        return false;
    kwit_change_cursor cursor = agents->polled;
    kwit_change full;
    bool found = next_change(agents, &cursor, &full);
    if (found && !kwit_sized_write(change, &full, sizeof full)) {
        kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                       "the change is NULL or has no size; start from kwit_change_default()");
        return false;
    }
    agents->polled = cursor;
    return found;
}

void kwit_agents_notify(kwit_agents *agents, uint64_t first, uint64_t end) {
    agents->polled = (kwit_change_cursor){.id = first, .end = agents->muted ? 0 : end};
    if (agents->listeners.count == 0)
        return;
    kwit_change_cursor cursor = agents->polled;
    kwit_change change;
    agents->phase = KWIT_PHASE_NOTIFYING;
    while (agents->listeners.count > 0 && next_change(agents, &cursor, &change)) {
        kwit_listener_slot entry;
        for (int32_t at = 0; kwit_listeners_next(&agents->listeners, &at, &entry);)
            ((void (*)(void *, const kwit_change *))entry.callback)(entry.user, &change);
    }
    agents->phase = KWIT_PHASE_IDLE;
}

kwit_status kwit_agents_listen(kwit_agents *agents, void (*callback)(void *user, const kwit_change *change),
                               void *user, kwit_agents_listener *listener) {
    if (!agents)
        return KWIT_BAD_ARGUMENT;
    uint32_t handle[2];
    kwit_status status = kwit_listeners_add(&agents->listeners, &agents->group.host,
                                            (kwit_any_callback *)callback, user, handle, &agents->error);
    if (status == KWIT_OK && listener)
        *listener = (kwit_agents_listener){handle[0], handle[1]};
    return status;
}

kwit_status kwit_agents_unlisten(kwit_agents *agents, kwit_agents_listener listener) {
    if (!agents)
        return KWIT_BAD_ARGUMENT;
    return kwit_listeners_remove(&agents->listeners, listener.slot, listener.generation, &agents->error);
}

kwit_status kwit_agents_set_muted(kwit_agents *agents, bool muted) {
    if (!agents)
        return KWIT_BAD_ARGUMENT;
    agents->muted = muted;
    return KWIT_OK;
}
