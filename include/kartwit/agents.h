/* Agents that share a behaviour: villagers, guards or anything else that decides. It knows nothing of racing.
 *
 *     kwit_agents_set_input(agents, agent, hunger, 80);    or bind the input once
 *     kwit_agents_update(agents, dt);
 *     kwit_agents_get_decision(agents, agent, 0, &decision);
 *
 * A call that fails changes nothing, and kwit_agents_error() says why. One thread at a time may use them. */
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
    int32_t capacity;                /* agents to make room for at once; adding more allocates; 16 */
    const kwit_behaviour *behaviour; /* must outlive them, or last until it is replaced */
    uint64_t seed;                   /* of chances and random policies; 1 */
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
/* Not from one of their own callbacks. */
KWIT_API void kwit_agents_destroy(kwit_agents *agents);
/* Why the latest failed call on these agents failed. */
KWIT_API const kwit_error *kwit_agents_error(const kwit_agents *agents);

/* `id` is unique, and keys the agent's random draws. `object` is the game's, for bindings; it may be NULL. */
KWIT_API kwit_status kwit_agents_add(kwit_agents *agents, uint32_t id, void *object, kwit_agent *agent);
KWIT_API kwit_status kwit_agents_remove(kwit_agents *agents, kwit_agent agent);
KWIT_API kwit_status kwit_agents_find(kwit_agents *agents, uint32_t id, kwit_agent *agent);

/* Every agent decides. `dt` is the seconds since the last update, above 0. Allocates nothing. */
KWIT_API kwit_status kwit_agents_update(kwit_agents *agents, double dt);
/* One agent decides, for a game that staggers them. `dt` is the seconds since that agent last did. */
KWIT_API kwit_status kwit_agents_update_one(kwit_agents *agents, kwit_agent agent, double dt);

/* ---- Inputs. Each keeps its value until it is set again. ---- */

/* The number of an input or of a list of targets, which outlasts reloads; -1 if there is no such name.
 * Setting one that a reload has taken away does nothing. */
KWIT_API int32_t kwit_agents_input(kwit_agents *agents, const char *name);
KWIT_API int32_t kwit_agents_target_list(kwit_agents *agents, const char *name);
/* The value that stands for a word of a category input, until the next reload; NaN if there is none. */
KWIT_API float kwit_agents_category(kwit_agents *agents, int32_t input, const char *word);

/* A flag is 0 or 1. NaN makes the input's considerations score 0. */
KWIT_API kwit_status kwit_agents_set_input(kwit_agents *agents, kwit_agent agent, int32_t input, float value);
/* Gives the input its `default`, or else the effect of NaN. Every input starts so. */
KWIT_API kwit_status kwit_agents_unset_input(kwit_agents *agents, kwit_agent agent, int32_t input);
/* Fills a list with distinct ids, in any order, and unsets their inputs. */
KWIT_API kwit_status kwit_agents_set_targets(kwit_agents *agents, kwit_agent agent, int32_t list,
                                             const uint32_t *ids, int32_t count);
/* For the target at `index` among those ids. */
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

/* Where an input comes from at every update: the first of `compute`, `array` and the agent's `object`. */
typedef struct kwit_binding {
    uint32_t size;
    kwit_field_type type;
    size_t offset; /* bytes to the field, in the object or in an element of the array */
    /* Indexed by the agent's id, or for a target's input by the target's. An id past its end is unset. */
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

/* NULL unbinds. */
KWIT_API kwit_status kwit_agents_bind(kwit_agents *agents, int32_t input, const kwit_binding *binding);

/* ---- Decisions. Actions, channels, steps and manoeuvres are numbered as in the current behaviour. ---- */

typedef struct kwit_decision {
    uint32_t size;
    int32_t action;    /* -1 for none */
    uint32_t target;   /* its id, or KWIT_NO_TARGET */
    int32_t step;      /* of the action's plan; -1 for none */
    int32_t manoeuvre; /* the `do` of the action or the step; -1 for none */
    kwit_reason reason;
    float score;   /* before inertia */
    float seconds; /* for which the action has run */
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
/* Every agent's action at once: actions[id] for each id below `count`; -1 for none, or no such agent. */
KWIT_API kwit_status kwit_agents_get_winners(kwit_agents *agents, int32_t channel, int32_t *actions,
                                             size_t count);
/* An argument of the decision's manoeuvre. `text` gets a category's word, and otherwise "". Either may be
 * NULL. */
KWIT_API kwit_status kwit_agents_get_argument(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                              const char *name, float *value, const char **text);

/* Its layout is frozen; kwit_explanation tells more, and can grow. */
typedef struct kwit_score {
    int32_t action;
    uint32_t target; /* its id, or KWIT_NO_TARGET */
    float score;     /* before inertia */
    bool able;       /* not vetoed, cooling, or barred by its chance or its goal */
} kwit_score;

/* The latest scores of a channel, or with -1 of all, highest first, an action once for each target. `scores`
 * gets the best `capacity` of them, and `count` how many there are in all. */
KWIT_API kwit_status kwit_agents_get_scores(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                            kwit_score *scores, int32_t capacity, int32_t *count);

/* The running action, or the step of its plan, is KWIT_OUTCOME_DONE or KWIT_OUTCOME_FAILED. */
KWIT_API kwit_status kwit_agents_report_outcome(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                                kwit_outcome outcome);
/* From the next update until it is released, the action wins its channel whatever it scores. With
 * KWIT_NO_TARGET, one that has targets takes the best. */
KWIT_API kwit_status kwit_agents_force_action(kwit_agents *agents, kwit_agent agent, const char *action,
                                              uint32_t target);
KWIT_API kwit_status kwit_agents_release_action(kwit_agents *agents, kwit_agent agent, int32_t channel);

/* ---- Changes of winner, in id order ---- */

/* A channel has started an action, turned to another target or step, or fallen idle. */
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

/* The next change of the latest update; false when there are no more, or `change` has no size. */
KWIT_API bool kwit_agents_poll(kwit_agents *agents, kwit_change *change);

/* A handle. All zero is never valid. */
typedef struct kwit_agents_listener {
    uint32_t slot, generation;
} kwit_agents_listener;

/* `hear` runs at the end of an update. It may make any call but an update, a reload or destroy: so it may
 * remove itself, another listener or an agent. `listener` may be NULL. */
KWIT_API kwit_status kwit_agents_listen(kwit_agents *agents,
                                        void (*hear)(void *user, const kwit_change *change), void *user,
                                        kwit_agents_listener *listener);
KWIT_API kwit_status kwit_agents_unlisten(kwit_agents *agents, kwit_agents_listener listener);
/* While muted, as for ticks that a rollback simulates again, updates give no changes and dump nothing. */
KWIT_API kwit_status kwit_agents_set_muted(kwit_agents *agents, bool muted);

/* ---- Reloading and saving ---- */

KWIT_API const kwit_behaviour *kwit_agents_behaviour(const kwit_agents *agents);
/* State, inputs, bindings and the parameters that the game has set all follow their names. */
KWIT_API kwit_status kwit_agents_set_behaviour(kwit_agents *agents, const kwit_behaviour *behaviour);
/* Reads the behaviour's files again into one that the agents own. If they are bad, the old one runs on. */
KWIT_API kwit_status kwit_agents_reload(kwit_agents *agents);

/* Bytes of one saved agent; it changes only with the behaviour. */
KWIT_API size_t kwit_agents_save_size(const kwit_agents *agents);
/* Neither allocates. `length`, unless NULL, gets the bytes written. Restoring refuses damaged data, and data
 * of a behaviour whose files have other names, with KWIT_MISMATCH. The agent keeps its handle and its id. */
KWIT_API kwit_status kwit_agents_save(kwit_agents *agents, kwit_agent agent, void *data, size_t capacity,
                                      size_t *length);
KWIT_API kwit_status kwit_agents_restore(kwit_agents *agents, kwit_agent agent, const void *data,
                                         size_t length);

#ifdef __cplusplus
}
#endif

#endif
