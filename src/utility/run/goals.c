/* Plans for the actions that have goals. Only a plan's first step is kept: the rest is found again when it
 * ends. */
#include "utility/run/goals.h"

#include "base/random.h"
#include "plan/search.h"
#include "utility/run/select.h"

#include <string.h>

enum {
    SEARCH_BUDGET = 4096 /* states; it bounds the time and the memory of one decision */
};

typedef struct kwit_planning {
    kwit_arena arena;
    kwit_domain domain; /* with steps of its own, whose costs are the agent's */
    uint64_t *state;
    bool *barred;
    void *workspace;
} kwit_planning;

bool kwit_planning_create(kwit_group *group) {
    if (group->planning || !group->behaviour->goals)
        return true;
    const kwit_domain *domain = &group->behaviour->goals->domain;
    kwit_planning p = {.arena = kwit_arena_make(&group->host), .domain = *domain};
    kwit_planning *kept = kwit_arena_take(&p.arena, 1, sizeof p);
    p.domain.steps = kwit_arena_take(&p.arena, (size_t)domain->step_count, sizeof *domain->steps);
    p.state = kwit_arena_take(&p.arena, (size_t)kwit_state_words(domain), sizeof *p.state);
    p.barred = kwit_arena_take(&p.arena, (size_t)domain->step_count, sizeof *p.barred);
    p.workspace = kwit_arena_take(&p.arena, kwit_search_size(domain, SEARCH_BUDGET), 1);
    if (!kept || !p.domain.steps || !p.state || !p.barred || !p.workspace) {
        kwit_arena_free(&p.arena);
        return false;
    }
    for (int32_t i = 0; i < domain->step_count; i++)
        p.domain.steps[i] = domain->steps[i];
    *kept = p;
    group->planning = kept;
    return true;
}

void kwit_planning_destroy(kwit_group *group) {
    if (group->planning)
        kwit_arena_free(&group->planning->arena);
    group->planning = NULL;
}

/* The values are hashed, and saves hold the hashes. */
typedef enum truth {
    TRUTH_UNKNOWN = -1, /* an unset input is neither true nor false */
    TRUTH_FALSE = 0,
    TRUTH_TRUE = 1,
} truth;

static truth sense(kwit_blackboard blackboard, int32_t index) {
    const kwit_node *node = &blackboard.behaviour->nodes[index];
    if (node->kind == KWIT_NODE_INPUT && isnan(kwit_blackboard_cell(blackboard, node->row)->f))
        return TRUTH_UNKNOWN;
    return kwit_blackboard_explain(blackboard, index, 0, NULL) >= 0.5f ? TRUTH_TRUE : TRUTH_FALSE;
}

/* A step that has failed is left out of plans until its `retry` has passed. */
static bool is_barred(kwit_blackboard blackboard, int32_t step) {
    return !kwit_blackboard_expired(blackboard, blackboard.behaviour->steps[step].failed_row,
                                    blackboard.behaviour->steps[step].retry);
}

/* A hash of everything that a plan depends on, apart from beliefs. It is never 0. */
static uint32_t hash_facts(kwit_blackboard blackboard) {
    const kwit_behaviour *b = blackboard.behaviour;
    uint64_t hash = 0;
    for (int32_t i = 0; i < b->goals->domain.atom_count; i++) {
        if (b->goals->atoms[i].node >= 0)
            hash = kwit_hash_join(hash, (uint64_t)(int64_t)sense(blackboard, b->goals->atoms[i].node));
    }
    for (int32_t i = 0; i < b->step_count; i++)
        hash = kwit_hash_join(hash, is_barred(blackboard, i));
    return (uint32_t)kwit_mix(hash) | 1;
}

bool kwit_goal_is_stuck(kwit_blackboard blackboard, const kwit_action *action) {
    uint32_t stuck = kwit_blackboard_cell(blackboard, action->stuck_row)->u;
    return stuck != 0 && stuck == hash_facts(blackboard);
}

static kwit_outcome step_outcome(kwit_blackboard blackboard, int32_t channel) {
    kwit_outcome reported =
        (kwit_outcome)kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_OUTCOME)->i;
    if (kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STEP)->i < 0)
        return KWIT_OUTCOME_NONE;
    const kwit_command *command = kwit_blackboard_command(blackboard, channel);
    bool instant = command && kwit_command_is_instant(blackboard.behaviour, command);
    return reported == KWIT_OUTCOME_NONE && instant ? KWIT_OUTCOME_DONE : reported;
}

static int32_t *belief(kwit_blackboard blackboard, int32_t channel, int32_t atom) {
    return &kwit_blackboard_cell(blackboard, blackboard.behaviour->channels[channel].beliefs_row +
                                                 blackboard.behaviour->goals->atoms[atom].belief)
                ->i;
}

static void end_step(kwit_blackboard blackboard, int32_t channel, int32_t step, kwit_outcome outcome) {
    const kwit_goals *goals = blackboard.behaviour->goals;
    kwit_literals gives = goals->domain.steps[step].gives;
    if (outcome == KWIT_OUTCOME_FAILED)
        kwit_blackboard_stamp(blackboard, blackboard.behaviour->steps[step].failed_row, 0);
    for (int32_t i = 0; outcome == KWIT_OUTCOME_DONE && i < gives.count; i++) {
        int32_t atom = gives.items[i] / 2;
        if (goals->atoms[atom].node < 0)
            *belief(blackboard, channel, atom) = gives.items[i] == kwit_literal(atom, true);
    }
}

static double cost_of(kwit_blackboard blackboard, kwit_number cost) {
    if (cost.row < 0)
        return cost.value;
    return kwit_clampf(kwit_blackboard_number(blackboard, cost), 0, (float)KWIT_PLAN_MAX_COST);
}

static kwit_plan_outcome plan(kwit_planning *p, kwit_blackboard blackboard, int32_t action, bool continues,
                              int32_t *step) {
    const kwit_behaviour *b = blackboard.behaviour;
    memset(p->state, 0, (size_t)kwit_state_words(&p->domain) * sizeof *p->state);
    for (int32_t atom = 0; atom < p->domain.atom_count; atom++) {
        int32_t node = b->goals->atoms[atom].node;
        if (node < 0) {
            bool is_believed = continues && *belief(blackboard, b->actions[action].channel, atom);
            kwit_state_put(p->state, kwit_literal(atom, is_believed));
            continue;
        }
        truth sensed = sense(blackboard, node);
        if (sensed != TRUTH_UNKNOWN)
            kwit_state_put(p->state, kwit_literal(atom, sensed == TRUTH_TRUE));
    }
    for (int32_t i = 0; i < b->step_count; i++) {
        p->barred[i] = is_barred(blackboard, i);
        p->domain.steps[i].cost = cost_of(blackboard, b->steps[i].cost);
    }
    kwit_search_task task = {.state = p->state,
                             .goal = b->goals->goals[action],
                             .barred = p->barred,
                             .budget = SEARCH_BUDGET,
                             .workspace = p->workspace,
                             .steps = step,
                             .step_capacity = 1};
    return kwit_search(&p->domain, &task).outcome;
}

kwit_outcome kwit_goal_pursue(const kwit_group *group, kwit_blackboard blackboard, int32_t index,
                              bool continues, int32_t *step) {
    const kwit_action *action = &blackboard.behaviour->actions[index];
    const kwit_goals *goals = blackboard.behaviour->goals;
    *step = kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_STEP)->i;
    kwit_outcome ended = continues ? step_outcome(blackboard, action->channel) : KWIT_OUTCOME_NONE;
    if (ended != KWIT_OUTCOME_NONE)
        end_step(blackboard, action->channel, *step, ended);
    uint32_t facts = hash_facts(blackboard);
    uint32_t *planned_for = &kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_FACTS)->u;
    if (continues && ended == KWIT_OUTCOME_NONE && facts == *planned_for)
        return KWIT_OUTCOME_NONE;

    KWIT_ASSERT(group->planning);
    kwit_plan_outcome outcome = plan(group->planning, blackboard, index, continues, step);
    /* Only a fresh start shows that there is nothing to do, since what was believed goes with the action. */
    kwit_blackboard_cell(blackboard, action->stuck_row)->u =
        outcome != KWIT_PLAN_FOUND && !continues ? facts : 0;
    if (outcome == KWIT_PLAN_FOUND || continues)
        *planned_for = facts;
    if (outcome != KWIT_PLAN_FOUND) {
        *step = -1;
        return outcome == KWIT_PLAN_MET ? KWIT_OUTCOME_DONE : KWIT_OUTCOME_FAILED;
    }
    for (int32_t atom = 0; !continues && atom < goals->domain.atom_count; atom++) {
        if (goals->atoms[atom].node < 0)
            *belief(blackboard, action->channel, atom) = 0;
    }
    return KWIT_OUTCOME_NONE;
}

void kwit_goal_take_step(kwit_blackboard blackboard, int32_t channel, int32_t step) {
    int32_t *current = &kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STEP)->i;
    kwit_outcome ended = step_outcome(blackboard, channel);
    if (!kwit_blackboard_started(blackboard, channel) && (step != *current || ended != KWIT_OUTCOME_NONE)) {
        kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STARTED)->i = 1;
        kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS)->i =
            kwit_blackboard_winner(blackboard, channel);
        kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS_TARGET)->u =
            kwit_blackboard_target(blackboard, channel);
        kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i =
            (int32_t)(ended != KWIT_OUTCOME_NONE ? ended : KWIT_OUTCOME_INTERRUPTED);
    }
    *current = step;
}
