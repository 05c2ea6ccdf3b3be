/* Agents that share a behaviour: villagers, guards or anything else that decides. No racing code is involved.
 *
 *     kwit_agents_set_input(agents, agent, hunger, 80);    or bind the input once
 *     kwit_agents_update(agents, dt);
 *     kwit_agents_get_decision(agents, agent, 0, &decision);
 *
 * A call that fails changes nothing, and kwit_agents_error() says why. Only one thread at a time may use a
 * kwit_agents. */
#ifndef KARTWIT_AGENTS_H
#define KARTWIT_AGENTS_H

#include <kartwit/behaviour.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_agents kwit_agents;

/* A handle. All zero is never valid. */
typedef struct kwit_agent {
    uint32_t slot, generation;
} kwit_agent;

typedef struct kwit_agents_desc {
    uint32_t size;
    int32_t capacity;                /* initial room for agents; adding more allocates; default 16 */
    const kwit_behaviour *behaviour; /* must stay valid until it is replaced or the agents are destroyed */
    uint64_t seed;                   /* for chances and random policies; default 1 */
    kwit_tasks tasks;
} kwit_agents_desc;

KWIT_API void kwit_agents_desc_init(kwit_agents_desc *desc, uint32_t size);
static inline kwit_agents_desc kwit_agents_desc_default(void) {
    kwit_agents_desc desc;
    kwit_agents_desc_init(&desc, sizeof desc);
    return desc;
}

KWIT_API kwit_agents *kwit_agents_create(const kwit_agents_desc *desc, const kwit_host *host,
                                         kwit_error *error);
/* Do not call this from one of the agents' own callbacks. */
KWIT_API void kwit_agents_destroy(kwit_agents *agents);
/* Why the latest failed call on these agents failed. */
KWIT_API const kwit_error *kwit_agents_error(const kwit_agents *agents);

/* `id` must be unique, and the agent's random choices depend on it. `object` is the game's own pointer, from
 * which bindings read; it may be NULL. */
KWIT_API kwit_status kwit_agents_add(kwit_agents *agents, uint32_t id, void *object, kwit_agent *agent);
KWIT_API kwit_status kwit_agents_remove(kwit_agents *agents, kwit_agent agent);
KWIT_API kwit_status kwit_agents_find(kwit_agents *agents, uint32_t id, kwit_agent *agent);

/* Every agent decides. `dt` is the seconds since the last update, and must be above 0. Allocates nothing. */
KWIT_API kwit_status kwit_agents_update(kwit_agents *agents, double dt);
/* One agent decides, for a game that staggers them. `dt` is the seconds since that agent last decided. */
KWIT_API kwit_status kwit_agents_update_one(kwit_agents *agents, kwit_agent agent, double dt);

/* ---- Inputs. Each keeps its value until it is set again. ---- */

/* The number of an input or of a list of targets, or -1 if there is no such name. The number stays valid
 * across reloads. If a reload removes the input or list, setting it does nothing. */
KWIT_API int32_t kwit_agents_input(kwit_agents *agents, const char *name);
KWIT_API int32_t kwit_agents_target_list(kwit_agents *agents, const char *name);
/* The value to set a category input to for one of its words, or NaN if there is no such word. It is valid
 * until the next reload. */
KWIT_API float kwit_agents_category(kwit_agents *agents, int32_t input, const char *word);

/* A flag is 0 or 1. NaN makes the input's considerations score 0. */
KWIT_API kwit_status kwit_agents_set_input(kwit_agents *agents, kwit_agent agent, int32_t input, float value);
/* The input takes its `default`. If it has none, its considerations score 0. Every input starts unset. */
KWIT_API kwit_status kwit_agents_unset_input(kwit_agents *agents, kwit_agent agent, int32_t input);
/* Fills a list with distinct ids, in any order, and unsets their inputs. */
KWIT_API kwit_status kwit_agents_set_targets(kwit_agents *agents, kwit_agent agent, int32_t list,
                                             const uint32_t *ids, int32_t count);
/* Sets an input of the target at `index` among the ids last given to kwit_agents_set_targets. */
KWIT_API kwit_status kwit_agents_set_target_input(kwit_agents *agents, kwit_agent agent, int32_t list,
                                                  int32_t index, int32_t input, float value);
/* Sets one of the behaviour's `params` for this agent. */
KWIT_API kwit_status kwit_agents_set_param(kwit_agents *agents, kwit_agent agent, const char *name,
                                           float value);

typedef enum kwit_field_type {
    KWIT_FIELD_FLOAT = 0,
    KWIT_FIELD_DOUBLE = 1,
    KWIT_FIELD_INT32 = 2, /* also an enum whose values follow the input's `categories` */
    KWIT_FIELD_BOOL = 3,  /* one byte */
} kwit_field_type;

/* Where an input is read from at every update: `compute` if it is set, or else `array` if it is set, or else
 * a field of the agent's `object`. */
typedef struct kwit_binding {
    uint32_t size;
    kwit_field_type type;
    size_t offset; /* bytes to the field, in the object or in an element of the array */
    /* Indexed by the agent's id, or by the target's id for a target's input. An id past its end gives an
     * unset input. */
    const void *array;
    size_t count;  /* elements */
    size_t stride; /* bytes from one to the next; 0 for the size of `type` */
    /* Runs on the calling thread, in id order. `target` is KWIT_NO_TARGET for the agent's own input. */
    float (*compute)(void *user, uint32_t id, void *object, uint32_t target);
    void *user;
} kwit_binding;

KWIT_API void kwit_binding_init(kwit_binding *binding, uint32_t size);
static inline kwit_binding kwit_binding_default(void) {
    kwit_binding binding;
    kwit_binding_init(&binding, sizeof binding);
    return binding;
}

/* A NULL `binding` removes the input's binding. */
KWIT_API kwit_status kwit_agents_bind(kwit_agents *agents, int32_t input, const kwit_binding *binding);

/* ---- Variables, since 1.1.0. `target` is an id, or KWIT_NO_TARGET. docs/memory.md has the rules. ---- */

/* One of the behaviour's `events` has happened to the agent, and its changes are made at once. `with` is any
 * word, such as a weapon's name, or NULL. `amount` multiplies what the changes add, so it is usually 1. */
KWIT_API kwit_status kwit_agents_report_event(kwit_agents *agents, kwit_agent agent, const char *event,
                                              uint32_t target, const char *with, float amount);
/* A variable of the agent itself ignores `target`. A target that is not remembered has the default. */
KWIT_API kwit_status kwit_agents_get_variable(kwit_agents *agents, kwit_agent agent, const char *name,
                                              uint32_t target, float *value);
/* It is held within the variable's range. For a variable of targets, KWIT_NO_TARGET sets it for every one
 * that is remembered. */
KWIT_API kwit_status kwit_agents_set_variable(kwit_agents *agents, kwit_agent agent, const char *name,
                                              uint32_t target, float value);

/* ---- Decisions. Actions, channels, steps and manoeuvres are numbered as in the current behaviour. ---- */

typedef struct kwit_decision {
    uint32_t size;
    int32_t action;    /* -1 for none */
    uint32_t target;   /* its id, or KWIT_NO_TARGET */
    int32_t step;      /* the current step of the action's plan; -1 for none */
    int32_t manoeuvre; /* the `do` of the action or the step; -1 for none */
    kwit_reason reason;
    float score;   /* before inertia */
    float seconds; /* how long the action has run */
    bool started;  /* the latest update changed the action, the target or the step, or began it again */
} kwit_decision;

KWIT_API void kwit_decision_init(kwit_decision *decision, uint32_t size);
static inline kwit_decision kwit_decision_default(void) {
    kwit_decision decision;
    kwit_decision_init(&decision, sizeof decision);
    return decision;
}

KWIT_API kwit_status kwit_agents_get_decision(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                              kwit_decision *decision);
/* Every agent's winning action at once. Sets actions[id] for each id below `count`, to -1 if that agent has
 * no winner or does not exist. */
KWIT_API kwit_status kwit_agents_get_winners(kwit_agents *agents, int32_t channel, int32_t *actions,
                                             size_t count);
/* Reads an argument of the winning manoeuvre. `text` gets the word of a category argument, and "" for any
 * other. `value` and `text` may each be NULL. */
KWIT_API kwit_status kwit_agents_get_argument(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                              const char *name, float *value, const char **text);

/* One action's score. Its layout is fixed. For more detail, see kwit_explanation in dump.h. */
typedef struct kwit_score {
    int32_t action;
    uint32_t target; /* its id, or KWIT_NO_TARGET */
    float score;     /* before inertia */
    bool able;       /* could win: not vetoed, cooling down, or ruled out by its chance or its goal */
} kwit_score;

/* The latest scores on a channel, or on all channels if `channel` is -1, highest first. An action appears
 * once for each of its targets. `scores` gets the best `capacity` of them, and `count` gets how many there
 * are in all. */
KWIT_API kwit_status kwit_agents_get_scores(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                            kwit_score *scores, int32_t capacity, int32_t *count);

/* Ends the running action, or the current step of its plan. `outcome` is KWIT_OUTCOME_DONE or
 * KWIT_OUTCOME_FAILED. */
KWIT_API kwit_status kwit_agents_report_outcome(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                                kwit_outcome outcome);
/* From the next update until it is released, the action wins its channel whatever it scores. If the action
 * has targets and `target` is KWIT_NO_TARGET, it takes its best-scoring target. */
KWIT_API kwit_status kwit_agents_force_action(kwit_agents *agents, kwit_agent agent, const char *action,
                                              uint32_t target);
KWIT_API kwit_status kwit_agents_release_action(kwit_agents *agents, kwit_agent agent, int32_t channel);

/* ---- Changes of winner, in id order ---- */

/* A channel has started an action, switched to another target or step, or been left with no winner. */
typedef struct kwit_change {
    uint32_t size;
    uint32_t id; /* the agent's */
    int32_t channel;
    int32_t action;  /* -1 for none */
    uint32_t target; /* its id, or KWIT_NO_TARGET */
    int32_t step;    /* of the action's plan; -1 for none */
    kwit_reason reason;
    int32_t previous_action; /* -1 for none */
    uint32_t previous_target;
    kwit_outcome previous_outcome;
} kwit_change;

KWIT_API void kwit_change_init(kwit_change *change, uint32_t size);
static inline kwit_change kwit_change_default(void) {
    kwit_change change;
    kwit_change_init(&change, sizeof change);
    return change;
}

/* Gets the next change from the latest update. Returns false when there are no more, or if change->size is
 * not set. */
KWIT_API bool kwit_agents_poll(kwit_agents *agents, kwit_change *change);

/* A handle. All zero is never valid. */
typedef struct kwit_agents_listener {
    uint32_t slot, generation;
} kwit_agents_listener;

/* `hear` is called with each change at the end of an update. It may make any call except an update, a reload
 * or kwit_agents_destroy. For example, it may remove itself, another listener or an agent. `listener` may be
 * NULL. */
KWIT_API kwit_status kwit_agents_listen(kwit_agents *agents,
                                        void (*hear)(void *user, const kwit_change *change), void *user,
                                        kwit_agents_listener *listener);
KWIT_API kwit_status kwit_agents_unlisten(kwit_agents *agents, kwit_agents_listener listener);
/* While the agents are muted, updates report no changes and write to no dump. Use it for ticks that a
 * rollback simulates again. */
KWIT_API kwit_status kwit_agents_set_muted(kwit_agents *agents, bool muted);

/* ---- Reloading and saving ---- */

KWIT_API const kwit_behaviour *kwit_agents_behaviour(const kwit_agents *agents);
/* Switches every agent to another behaviour. Running actions, timers, inputs, variables, bindings and the
 * parameters that the game has set carry over, matched by name. */
KWIT_API kwit_status kwit_agents_set_behaviour(kwit_agents *agents, const kwit_behaviour *behaviour);
/* Reads the behaviour's files again, into a new behaviour that the agents own. If a file is bad, the old
 * behaviour keeps running. */
KWIT_API kwit_status kwit_agents_reload(kwit_agents *agents);

/* The size in bytes of one saved agent. It changes only when the behaviour does. */
KWIT_API size_t kwit_agents_save_size(const kwit_agents *agents);
/* Neither call allocates. `length`, unless it is NULL, gets the number of bytes written. Restoring gives
 * KWIT_MISMATCH for damaged data, and for data from a behaviour whose files have different names in them. The
 * agent keeps its handle and its id. */
KWIT_API kwit_status kwit_agents_save(kwit_agents *agents, kwit_agent agent, void *data, size_t capacity,
                                      size_t *length);
KWIT_API kwit_status kwit_agents_restore(kwit_agents *agents, kwit_agent agent, const void *data,
                                         size_t length);

#ifdef __cplusplus
}
#endif

#endif
