/* What a search can leave out without losing the cheapest plan, and why a goal cannot be reached. */
#ifndef KWIT_PLAN_PRUNE_H
#define KWIT_PLAN_PRUNE_H

#include "plan/search.h"

/* The arrays are the search's. Sets of literals are bits, and may hold an atom both ways. */
typedef struct kwit_pruner {
    const kwit_domain *domain;
    const kwit_search_task *task;
    uint64_t *relevant; /* literals that the goal or a useful step needs */
    bool *useful;       /* for each step: it is not barred, and gives a relevant literal */
    int32_t *steps;     /* the steps to try; room for all */
    int32_t step_count;
    int64_t work; /* steps looked at */
    /* Scratch: two sets, a number for each step and a number for each literal. */
    uint64_t *first_set, *second_set;
    int32_t *marks, *queue;
} kwit_pruner;

/* Fills `relevant` and `useful`, and lists the useful steps. */
void kwit_prune_irrelevant(kwit_pruner *pruner);
/* Lists steps among which a cheapest plan from `state` starts. `mark` is above 0 and new for each call. */
void kwit_prune_orders(kwit_pruner *pruner, const uint64_t *state, int32_t mark);
/* True, with the result's two literals set, if the goal is out of reach even with steps that undo nothing. */
bool kwit_prune_blocked(kwit_pruner *pruner, kwit_search_result *result);

#endif
