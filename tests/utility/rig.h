/* One agent with a behaviour from text, driven through the public API. */
#ifndef KWIT_TESTS_RIG_H
#define KWIT_TESTS_RIG_H

#include "support/check.h"
#include "support/game.h"

#include <kartwit/agents.h>

#define V1 "kartwit: 1\n"
/* Inputs for most tests: a to d from 0 to 1, and targets with one input. */
#define ABCD                                                                                                 \
    V1 "inputs: {a: {range: [0, 1]}, b: {range: [0, 1]}, c: {range: [0, 1]}, d: {range: [0, 1]},\n  t.x: "   \
       "{range: [0, 1]}}\ntargets: {t: {most: 4}}\n"

#define assert_ok(call) assert_int_equal(call, KWIT_OK)
#define assert_winner(r, name) assert_string_equal(winner(r, 0), name)

typedef struct rig {
    kwit_behaviour *behaviour;
    kwit_agents *agents;
    kwit_agent agent;
} rig;

static inline kwit_behaviour *parse(const char *text) {
    kwit_error error;
    kwit_behaviour *behaviour = kwit_behaviour_parse("test.yaml", text, strlen(text), NULL, &error);
    if (!behaviour)
        fail_msg("%s", error.text);
    return behaviour;
}

static inline rig rig_with(kwit_behaviour *behaviour, const kwit_host *host) {
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    rig r = {behaviour, kwit_agents_create(&desc, host, NULL), {0}};
    assert_ok(kwit_agents_add(r.agents, 0, NULL, &r.agent));
    return r;
}

static inline rig rig_open(const char *text) {
    return rig_with(parse(text), NULL);
}

static inline void rig_close(rig r) {
    kwit_agents_destroy(r.agents);
    kwit_behaviour_destroy(r.behaviour);
}

static inline void set(rig r, const char *input, float value) {
    assert_ok(kwit_agents_set_input(r.agents, r.agent, kwit_agents_input(r.agents, input), value));
}

/* Fills the list "t". */
static inline void set_targets(rig r, int32_t count, const uint32_t *ids, const float *xs) {
    int32_t list = kwit_agents_target_list(r.agents, "t"), input = kwit_agents_input(r.agents, "t.x");
    assert_ok(kwit_agents_set_targets(r.agents, r.agent, list, ids, count));
    for (int32_t i = 0; i < count; i++)
        assert_ok(kwit_agents_set_target_input(r.agents, r.agent, list, i, input, xs[i]));
}

static inline void tick(rig r) {
    assert_ok(kwit_agents_update(r.agents, 0.1));
}

static inline kwit_decision decision(rig r, int32_t channel) {
    kwit_decision result = kwit_decision_default();
    assert_ok(kwit_agents_get_decision(r.agents, r.agent, channel, &result));
    return result;
}

/* "-" for none. */
static inline const char *winner(rig r, int32_t channel) {
    const char *name =
        kwit_behaviour_name(kwit_agents_behaviour(r.agents), KWIT_PART_ACTION, decision(r, channel).action);
    return name ? name : "-";
}

/* The first letter of the winner at each of some ticks. */
static inline const char *winners(rig r, int ticks) {
    static char letters[256];
    for (int i = 0; i < ticks; i++) {
        tick(r);
        letters[i] = winner(r, 0)[0];
    }
    letters[ticks] = '\0';
    return letters;
}

/* Of the action's best target; NaN if it has none. */
static inline float score(rig r, const char *action) {
    kwit_score scores[64];
    int32_t count = 0, index = kwit_behaviour_find(kwit_agents_behaviour(r.agents), KWIT_PART_ACTION, action);
    assert_ok(kwit_agents_get_scores(r.agents, r.agent, -1, scores, 64, &count));
    for (int32_t i = 0; i < count; i++) {
        if (scores[i].action == index)
            return scores[i].score;
    }
    return NAN;
}

#endif
