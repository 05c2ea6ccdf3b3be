/* The inside of kwit_agents: a group, with handles, bindings and listeners. */
#ifndef KWIT_UTILITY_AGENTS_AGENTS_H
#define KWIT_UTILITY_AGENTS_AGENTS_H

#include "utility/run/exchange.h"
#include "utility/run/group.h"
#include "utility/run/listeners.h"

typedef struct kwit_seat {
    uint32_t generation; /* odd while an agent has the slot */
    uint32_t id;
    void *object;
} kwit_seat;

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

/* For a layer below, such as dumps. All run on the calling thread, and none while muted but the last three.
 */
typedef struct kwit_observer {
    void *user;
    void (*before)(void *user, int32_t slot); /* the agent is fed and due */
    void (*after)(void *user, int32_t slot);  /* its decision is committed */
    void (*joined)(void *user, int32_t slot); /* it was added, or its behaviour was replaced */
    void (*left)(void *user, int32_t slot);   /* it is about to be removed, or its behaviour replaced */
    void (*gone)(void *user);                 /* the agents are about to be destroyed */
} kwit_observer;

typedef enum kwit_phase {
    KWIT_PHASE_IDLE,
    KWIT_PHASE_DECIDING, /* callbacks may only read */
    KWIT_PHASE_TELLING,  /* listeners may do all but update and reload */
} kwit_phase;

struct kwit_agents {
    kwit_group group;
    kwit_arena names;
    kwit_tasks tasks;
    kwit_behaviour *owned; /* since a reload */
    kwit_phase phase;
    bool muted;

    kwit_seat *seats;
    int32_t *by_id; /* the live slots */
    int32_t seat_count;
    int32_t displaced; /* agents whose id is not their slot */

    kwit_port *ports;
    int32_t port_count, port_room;
    /* The bindings, sorted anew when they or the agents change: those that are plain columns, and the rest.
     */
    kwit_column *columns;
    int32_t *fields; /* ports */
    int32_t column_count, field_count;
    bool computes, sorted;

    kwit_listeners listeners;
    kwit_change_cursor polled;
    const kwit_observer *observer; /* NULL for none; it has every function */
    kwit_error error;
};

/* KWIT_OK if the handle is live, and if `changes`, no input callback is running. */
kwit_status kwit_agents_check(kwit_agents *agents, kwit_agent agent, bool changes);
/* KWIT_OK if the phase is no further on than is allowed. */
kwit_status kwit_agents_check_phase(kwit_agents *agents, bool in_listener);
/* The first place in by_id whose id is at least this. */
int32_t kwit_agents_place(const kwit_agents *agents, uint64_t id);
/* Makes `*items` room for `room` of them, keeping `count`. False after setting the error. */
bool kwit_agents_grow(kwit_agents *agents, void *items, int32_t count, int32_t room, size_t size);

/* Finds each port in the current behaviour. */
void kwit_agents_rebind(kwit_agents *agents);
/* Before each update. */
void kwit_agents_sort_bindings(kwit_agents *agents);
/* Runs the callbacks for one agent. */
void kwit_agents_compute(const kwit_agents *agents, int32_t slot);
/* Reads the bound fields that are not columns, for some slots; on any thread. */
void kwit_agents_gather(const kwit_agents *agents, int32_t first, int32_t end);
/* Offers the changes of the ids from `first` up to `end` for polling, and tells them to the listeners. */
void kwit_agents_tell(kwit_agents *agents, uint64_t first, uint64_t end);

#endif
