/* Dumps and explanations of agents that do not race. */
#include "utility/agents/agents.h"
#include "dump/dump.h"
#include "dump/explain.h"

#include <string.h>

/* It exists only while the agents have a dump, so that they pay for no observer otherwise. */
typedef struct recorder {
    kwit_dump *dumps; /* first, so that the list's address is the recorder's */
    kwit_agents *agents;
    kwit_observer observer;
} recorder;

static double clock_of(const kwit_agents *agents, int32_t slot) {
    return kwit_blackboard_time(kwit_group_blackboard(&agents->group, slot), KWIT_ROW_CLOCK);
}

/* Each agent's clock starts when it is added. Its subject keeps how far that clock lags behind the dump's. */
static void follow(kwit_dump *dump, const kwit_agents *agents, int32_t slot) {
    kwit_subject *subject = kwit_dump_follow(dump, slot, agents->slots[slot].id, agents->group.behaviour);
    double lag = dump->now - clock_of(agents, slot);
    if (subject)
        memcpy(subject->seen, &lag, sizeof lag);
}

static void before(void *user, int32_t slot) {
    const recorder *r = user;
    kwit_dump_before(r->dumps, slot, kwit_group_blackboard(&r->agents->group, slot));
}

static void after(void *user, int32_t slot) {
    const recorder *r = user;
    for (kwit_dump *dump = r->dumps; dump; dump = dump->next) {
        kwit_subject *subject = kwit_dump_subject(dump, slot);
        double lag, clock = clock_of(r->agents, slot);
        if (!subject) {
            dump->now = fmax(dump->now, clock);
            continue;
        }
        memcpy(&lag, subject->seen, sizeof lag);
        if (kwit_dump_reach(dump, clock + lag))
            (void)kwit_dump_decision(dump, subject, kwit_group_blackboard(&r->agents->group, slot), NULL,
                                     NULL);
    }
}

static void joined(void *user, int32_t slot) {
    const recorder *r = user;
    kwit_float_mode mode = kwit_float_mode_enter();
    for (kwit_dump *dump = r->dumps; dump; dump = dump->next)
        follow(dump, r->agents, slot);
    kwit_float_mode_leave(mode);
}

static void left(void *user, int32_t slot) {
    for (kwit_dump *dump = ((recorder *)user)->dumps; dump; dump = dump->next)
        kwit_dump_unfollow(dump, slot);
}

static void heard(void *user, int32_t slot, const char *event, const char *with, uint32_t target) {
    for (kwit_dump *dump = ((recorder *)user)->dumps; dump; dump = dump->next) {
        const kwit_subject *subject = kwit_dump_subject(dump, slot);
        if (subject && kwit_dump_reach(dump, dump->now))
            kwit_dump_event(dump, subject, event, with, target);
    }
}

static void gone(void *user) {
    for (kwit_dump *dump = ((recorder *)user)->dumps, *next; dump; dump = next) {
        next = dump->next;
        kwit_dump_detach(dump);
    }
}

static void free_if_idle(kwit_dump **list) {
    recorder *r = (recorder *)list;
    if (r->dumps)
        return;
    r->agents->observer = NULL;
    kwit_release(&r->agents->group.host, r);
}

static recorder *recorder_of(kwit_agents *agents) {
    if (agents->observer)
        return agents->observer->user;
    recorder *r = kwit_allocate(&agents->group.host, 1, sizeof *r);
    if (r) {
        *r = (recorder){NULL, agents, {r, before, after, joined, left, heard, gone}};
        agents->observer = &r->observer;
    }
    return r;
}

kwit_status kwit_agents_record(kwit_agents *agents, kwit_dump *dump) {
    kwit_status status = kwit_agents_check_phase(agents, true);
    if (status != KWIT_OK)
        return status;
    if (!dump || dump->used)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the dump is NULL or has been used; create one for these agents");
    recorder *r = recorder_of(agents);
    if (r) {
        kwit_float_mode mode = kwit_float_mode_enter();
        (void)kwit_dump_attach(dump, &r->dumps, agents->group.seed, NULL, NULL);
        dump->on_detach = free_if_idle;
        for (int32_t i = 0; i < agents->group.count; i++)
            dump->now = fmax(dump->now, clock_of(agents, agents->by_id[i]));
        for (int32_t i = 0; i < agents->group.count; i++)
            follow(dump, agents, agents->by_id[i]);
        kwit_float_mode_leave(mode);
        if (dump->status == KWIT_OK)
            return KWIT_OK;
        kwit_dump_detach(dump);
    }
    return kwit_error_set(&agents->error, KWIT_OUT_OF_MEMORY, "out of memory while starting a dump");
}

kwit_status kwit_agents_explain(kwit_agents *agents, kwit_agent agent, kwit_explain_fn callback, void *user) {
    kwit_status status = kwit_agents_check(agents, agent, false);
    if (status == KWIT_OK && callback)
        kwit_explain_blackboard(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), callback, user);
    return status;
}
