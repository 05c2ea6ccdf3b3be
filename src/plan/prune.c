#include "plan/prune.h"

#include "base/assert.h"

#include <string.h>

static const kwit_step_link *givers(const kwit_pruner *p, int32_t literal) {
    return p->domain->atoms[literal >> 1].givers[literal & 1];
}

static const kwit_step_link *needers(const kwit_pruner *p, int32_t literal) {
    return p->domain->atoms[literal >> 1].needers[literal & 1];
}

static void empty(const kwit_pruner *p, uint64_t *set) {
    memset(set, 0, (size_t)kwit_state_words(p->domain) * sizeof *set);
}

/* True if the literal is new to the set. */
static bool include(uint64_t *set, int32_t literal) {
    bool is_new = !kwit_state_has(set, literal);
    set[literal >> 6] |= (uint64_t)1 << (literal & 63);
    return is_new;
}

/* Queues those that are new to the set, and returns the queue's length. */
static int32_t enqueue(kwit_pruner *p, int32_t queued, uint64_t *set, kwit_literals literals) {
    for (int32_t i = 0; i < literals.count; i++)
        if (include(set, literals.items[i]))
            p->queue[queued++] = literals.items[i];
    return queued;
}

void kwit_prune_irrelevant(kwit_pruner *p) {
    const bool *barred = p->task->barred;
    empty(p, p->relevant);
    memset(p->useful, 0, (size_t)p->domain->step_count * sizeof *p->useful);
    int32_t queued = enqueue(p, 0, p->relevant, p->task->goal);
    for (int32_t next = 0; next < queued; next++) {
        for (const kwit_step_link *link = givers(p, p->queue[next]); link; link = link->next) {
            if (p->useful[link->step] || (barred && barred[link->step]))
                continue;
            p->useful[link->step] = true;
            queued = enqueue(p, queued, p->relevant, p->domain->steps[link->step].needs);
        }
    }
    p->step_count = 0;
    for (int32_t step = 0; step < p->domain->step_count; step++) {
        p->marks[step] = 0;
        if (p->useful[step])
            p->steps[p->step_count++] = step;
    }
}

static void list_steps(kwit_pruner *p, const kwit_step_link *link, int32_t mark) {
    int32_t first = p->step_count;
    for (; link; link = link->next, p->work++) {
        if (p->useful[link->step] && p->marks[link->step] != mark) {
            p->marks[link->step] = mark;
            p->steps[p->step_count++] = link->step;
        }
    }
    /* Links run from the newest step, and ties should go to the oldest. */
    for (int32_t last = p->step_count - 1; first < last; first++, last--) {
        int32_t step = p->steps[first];
        p->steps[first] = p->steps[last];
        p->steps[last] = step;
    }
}

/* Partial-order reduction with a stubborn set:
 * - It starts with the givers of one unmet part of the goal, so every plan uses one of its steps.
 * - A step that cannot run yet adds the givers of one need that it lacks, so the first of the set's steps in
 * any plan can run now.
 * - A step that can run adds every step that it could interfere with, so it can be moved to the front of the
 * plan. Twenty independent tasks then make twenty states instead of a million. */
void kwit_prune_orders(kwit_pruner *p, const uint64_t *state, int32_t mark) {
    uint64_t *givers_listed = p->first_set, *needers_listed = p->second_set;
    empty(p, givers_listed);
    empty(p, needers_listed);
    p->step_count = 0;
    list_steps(p, givers(p, kwit_state_lacks(state, p->task->goal)), mark);
    for (int32_t next = 0; next < p->step_count; next++) {
        const kwit_step *step = &p->domain->steps[p->steps[next]];
        int32_t lacked = kwit_state_lacks(state, step->needs);
        if (lacked >= 0 && include(givers_listed, lacked))
            list_steps(p, givers(p, lacked), mark);
        for (int32_t i = 0; lacked < 0 && i < step->gives.count; i++) {
            int32_t given = step->gives.items[i];
            if (include(needers_listed, given ^ 1))
                list_steps(p, needers(p, given ^ 1), mark);
            if (kwit_state_has(p->relevant, given) && include(givers_listed, given ^ 1))
                list_steps(p, givers(p, given ^ 1), mark);
        }
    }
}

/* Finds every literal that could hold if no step undid anything (the delete relaxation). While it runs, a
 * step's mark counts its unmet needs. */
static void reach(kwit_pruner *p, uint64_t *reached) {
    const kwit_domain *domain = p->domain;
    const uint64_t *state = p->task->state;
    memcpy(reached, state, (size_t)kwit_state_words(domain) * sizeof *reached);
    int32_t queued = 0;
    for (int32_t step = 0; step < domain->step_count; step++) {
        kwit_literals needs = domain->steps[step].needs;
        p->marks[step] = 0;
        for (int32_t i = 0; i < needs.count; i++)
            p->marks[step] += !kwit_state_has(state, needs.items[i]);
        if (p->useful[step] && p->marks[step] == 0)
            queued = enqueue(p, queued, reached, domain->steps[step].gives);
    }
    for (int32_t next = 0; next < queued; next++)
        for (const kwit_step_link *link = needers(p, p->queue[next]); link; link = link->next)
            if (--p->marks[link->step] == 0 && p->useful[link->step])
                queued = enqueue(p, queued, reached, domain->steps[link->step].gives);
    memset(p->marks, 0, (size_t)domain->step_count * sizeof *p->marks);
}

/* A common mistake: a step lacks only "!a", and the state does not mention a at all. Returns that literal, or
 * -1. */
static int32_t left_unknown(const kwit_pruner *p, const uint64_t *reached, kwit_literals needs) {
    int32_t lacking = 0, lacked = kwit_state_lacks(reached, needs);
    for (int32_t i = 0; i < needs.count; i++)
        lacking += !kwit_state_has(reached, needs.items[i]);
    return lacking == 1 && lacked % 2 == 1 && !kwit_state_has(p->task->state, lacked ^ 1) ? lacked : -1;
}

/* The nearest literal behind `lacked` that no step gives or that was left unknown, or -1. */
static int32_t find_root(kwit_pruner *p, const uint64_t *reached, int32_t lacked) {
    uint64_t *seen = p->second_set;
    memcpy(seen, reached, (size_t)kwit_state_words(p->domain) * sizeof *seen);
    int32_t queued = enqueue(p, 0, seen, (kwit_literals){&lacked, 1});
    for (int32_t next = 0; next < queued; next++) {
        bool given = false;
        for (const kwit_step_link *link = givers(p, p->queue[next]); link; link = link->next) {
            given |= p->useful[link->step];
            if (!p->useful[link->step] || p->marks[link->step]++ > 0)
                continue;
            kwit_literals needs = p->domain->steps[link->step].needs;
            int32_t unknown = left_unknown(p, reached, needs);
            if (unknown >= 0)
                return unknown;
            queued = enqueue(p, queued, seen, needs);
        }
        if (!given)
            return p->queue[next];
    }
    return -1;
}

/* If every literal behind `lacked` has a giver, the steps depend on each other in a cycle. Returns a literal
 * on it. */
static int32_t find_cycle(kwit_pruner *p, const uint64_t *reached, int32_t lacked) {
    empty(p, p->second_set);
    while (include(p->second_set, lacked)) {
        int32_t oldest = 0;
        for (const kwit_step_link *link = givers(p, lacked); link; link = link->next)
            if (p->useful[link->step])
                oldest = link->step;
        lacked = kwit_state_lacks(reached, p->domain->steps[oldest].needs);
        KWIT_ASSERT(lacked >= 0);
    }
    return lacked;
}

bool kwit_prune_blocked(kwit_pruner *p, kwit_search_result *result) {
    reach(p, p->first_set);
    int32_t lacked = kwit_state_lacks(p->first_set, p->task->goal);
    if (lacked < 0)
        return false;
    int32_t root = find_root(p, p->first_set, lacked);
    result->blocked_goal = lacked;
    result->blocker = root >= 0 ? root : find_cycle(p, p->first_set, lacked);
    return true;
}
