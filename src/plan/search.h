/* The search for the cheapest plan. It allocates nothing, and keeps nothing between calls. */
#ifndef KWIT_PLAN_SEARCH_H
#define KWIT_PLAN_SEARCH_H

#include "plan/domain.h"

/* A state is the set of literals that hold, as bits. An atom with neither of its bits is unknown. */
static inline int32_t kwit_state_words(const kwit_domain *domain) {
    return domain->atom_count / 32 + 1;
}
static inline bool kwit_state_has(const uint64_t *state, int32_t literal) {
    return state[literal >> 6] >> (literal & 63) & 1;
}
/* Makes a literal hold, and its opposite not. */
static inline void kwit_state_put(uint64_t *state, int32_t literal) {
    uint64_t both_bits = (uint64_t)3 << (literal & 62), own_bit = (uint64_t)1 << (literal & 63);
    state[literal >> 6] = (state[literal >> 6] & ~both_bits) | own_bit;
}
/* The first of `literals` that does not hold, or -1 if all do. */
static inline int32_t kwit_state_lacks(const uint64_t *state, kwit_literals literals) {
    for (int32_t i = 0; i < literals.count; i++)
        if (!kwit_state_has(state, literals.items[i]))
            return literals.items[i];
    return -1;
}

typedef struct kwit_search_task {
    const uint64_t *state; /* kwit_state_words() words */
    kwit_literals goal;
    const bool *barred; /* for each step: leave it out, as after it failed; may be NULL */
    int32_t budget;     /* states, from 1 */
    void *workspace;    /* kwit_search_size() bytes aligned to 8, with any content */
    int32_t *steps;     /* gets the first `step_capacity` steps of the plan */
    int32_t step_capacity;
} kwit_search_task;

typedef struct kwit_search_result {
    kwit_plan_outcome outcome;
    double cost;
    int32_t step_count; /* of the whole plan */
    int32_t states;     /* of the budget that were used */
    /* Literals, when unreachable, and otherwise -1: the part of the goal that fails, and the root cause. */
    int32_t blocked_goal, blocker;
} kwit_search_result;

size_t kwit_search_size(const kwit_domain *domain, int32_t budget);
kwit_search_result kwit_search(const kwit_domain *domain, const kwit_search_task *task);

#endif
