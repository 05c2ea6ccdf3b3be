/* The inside of kwit_agents: a group, with handles, bindings and listeners. */
#ifndef KWIT_UTILITY_AGENTS_AGENTS_H
#define KWIT_UTILITY_AGENTS_AGENTS_H

#include "utility/run/exchange.h"
#include "utility/run/group.h"
#include "utility/run/listeners.h"

/* What the API keeps beside the group for each slot. */
typedef struct kwit_agent_slot {
    uint32_t generation; /* odd while an agent has the slot */
    uint32_t id;
    void *object;
} kwit_agent_slot;

/* An input or a list that the game has asked for by name. */
typedef struct kwit_port {
    const char *name;
    kwit_part part;
    int32_t index; /* in the current behaviour; -1 if it has gone */
    int32_t row;   /* of an input of the agent itself; else -1 */
    bool bound;
    kwit_binding binding;
} kwit_port;

/* How far a walk through the latest changes has got. It goes by id, so agents may come and go meanwhile. */
typedef struct kwit_change_cursor {
    uint64_t id, end; /* the ids that are left */
    int32_t channel;
    int32_t hint; /* where in by_id that id was */
} kwit_change_cursor;

/* Hooks for a layer that is built on the agents, such as dumps. They run on the calling thread. `before`,
 * `after` and `heard` are skipped while the agents are muted. */
typedef struct kwit_observer {
    void *user;
    void (*before)(void *user, int32_t slot); /* the agent is fed and due */
    void (*after)(void *user, int32_t slot);  /* its decision is committed */
    void (*joined)(void *user, int32_t slot); /* it was added, or its behaviour was replaced */
    void (*left)(void *user, int32_t slot);   /* it is about to be removed, or its behaviour replaced */
    void (*heard)(void *user, int32_t slot, const char *event, const char *with, uint32_t target);
    void (*gone)(void *user); /* the agents are about to be destroyed */
} kwit_observer;

typedef enum kwit_phase {
    KWIT_PHASE_IDLE,
    KWIT_PHASE_DECIDING,  /* callbacks may only read */
    KWIT_PHASE_NOTIFYING, /* listeners may do all but update and reload */
} kwit_phase;

struct kwit_agents {
    kwit_group group;
    kwit_arena names;
    kwit_tasks tasks;
    kwit_behaviour *owned; /* the behaviour, if a reload made it */
    kwit_phase phase;
    bool muted;

    kwit_agent_slot *slots;
    int32_t *by_id; /* the live slots, in order of id */
    int32_t slot_count;
    int32_t displaced; /* agents whose id is not their slot */

    kwit_port *ports;
    int32_t port_count, port_capacity;
    /* The bindings are sorted into plain columns of floats and other fields whenever they or the agents
     * change. */
    kwit_column *columns;
    int32_t *fields; /* ports */
    int32_t column_count, field_count;
    bool computes, sorted;

    kwit_listeners listeners;
    kwit_change_cursor polled;
    const kwit_observer *observer; /* NULL for none; it has every function */
    kwit_error error;
};

static inline bool kwit_agents_is_live(const kwit_agents *agents, int32_t slot) {
    return agents->slots[slot].generation % 2 == 1;
}

/* KWIT_OK if the handle is live. A call that `changes` the agent is also refused inside an input callback. */
kwit_status kwit_agents_check(kwit_agents *agents, kwit_agent agent, bool changes);
/* KWIT_OK outside any callback, and also inside a listener if `in_listener` allows that. */
kwit_status kwit_agents_check_phase(kwit_agents *agents, bool in_listener);
/* The first index into by_id whose id is at least this. */
int32_t kwit_agents_index_of_id(const kwit_agents *agents, uint64_t id);
/* Replaces the array at `*items` by one of `capacity`, and keeps its first `count`. False after setting the
 * error. */
bool kwit_agents_grow(kwit_agents *agents, void *items, int32_t count, int32_t capacity, size_t size);

/* Finds each port in the current behaviour. */
void kwit_agents_rebind(kwit_agents *agents);
/* Fills `columns` and `fields` from the bindings. */
void kwit_agents_sort_bindings(kwit_agents *agents);
/* Runs the callbacks for one agent. */
void kwit_agents_compute(const kwit_agents *agents, int32_t slot);
/* Reads the bound fields that are not columns, for some slots; on any thread. */
void kwit_agents_gather(const kwit_agents *agents, int32_t first, int32_t end);
/* Offers the changes of the ids from `first` up to `end` for polling, and sends them to the listeners. */
void kwit_agents_notify(kwit_agents *agents, uint64_t first, uint64_t end);

#endif
