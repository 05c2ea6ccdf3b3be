/* A* over states. Its heuristic never overestimates, so the first plan that it finds is a cheapest one. */
#include "plan/search.h"

#include "base/assert.h"
#include "plan/prune.h"

#include <string.h>

enum {
    FEW_STEPS = 10,   /* up to here, trying every order is quicker than pruning orders */
    FIRST_SLOTS = 64, /* the table grows as it fills, so a short search never clears a large one */
    /* The budget also bounds time. Work is counted in visits to a step or an atom. */
    WORK_PER_STATE = 512, /* allowed for each state of the budget */
    WORK_PER_STEP = 8,    /* allowed for each step of the domain, at each atom that a plan may pass through */
    CLOSED = -1,
};

typedef struct node {
    double cost, estimate; /* so far, and still to come */
    int32_t parent, step;
    int32_t place; /* in the heap, or CLOSED */
    uint32_t hash;
} node;

typedef struct search {
    kwit_pruner pruner;
    size_t words;
    node *nodes;
    uint64_t *states; /* one for each node, and one to build the next in */
    double *shares;   /* for each literal of the goal: the least that making it hold can cost */
    int32_t *heap, *slots;
    int32_t node_count, heap_count;
    uint32_t slot_count;
} search;

static void *reserve(char *workspace, size_t *used, size_t count, size_t size) {
    size_t start = *used;
    *used += (count * size + 7) & ~(size_t)7;
    return workspace ? workspace + start : NULL;
}

/* Returns the bytes that it takes. With no workspace it only measures. */
static size_t lay_out(search *s, const kwit_domain *domain, int32_t budget, char *workspace) {
    size_t used = 0, states = (size_t)budget, steps = (size_t)domain->step_count, slots = FIRST_SLOTS;
    size_t literals = 2 * (size_t)domain->atom_count;
    while (slots < 2 * states)
        slots *= 2;
    s->words = (size_t)kwit_state_words(domain);
    s->pruner.relevant = reserve(workspace, &used, s->words, sizeof(uint64_t));
    s->pruner.first_set = reserve(workspace, &used, s->words, sizeof(uint64_t));
    s->pruner.second_set = reserve(workspace, &used, s->words, sizeof(uint64_t));
    s->pruner.useful = reserve(workspace, &used, steps, sizeof(bool));
    s->pruner.steps = reserve(workspace, &used, steps, sizeof(int32_t));
    s->pruner.marks = reserve(workspace, &used, steps, sizeof(int32_t));
    s->pruner.queue = reserve(workspace, &used, literals, sizeof(int32_t));
    s->shares = reserve(workspace, &used, literals, sizeof(double));
    s->nodes = reserve(workspace, &used, states, sizeof(node));
    s->states = reserve(workspace, &used, (states + 1) * s->words, sizeof(uint64_t));
    s->heap = reserve(workspace, &used, states, sizeof(int32_t));
    s->slots = reserve(workspace, &used, slots, sizeof(int32_t));
    return used;
}

size_t kwit_search_size(const kwit_domain *domain, int32_t budget) {
    search s;
    /* The largest searches overflow a 32-bit size_t. They get a size that no allocator can give. */
    uint64_t most =
        ((uint64_t)kwit_state_words(domain) * sizeof(uint64_t) + 2 * sizeof(node)) * (uint64_t)budget;
    return most > SIZE_MAX / 2 ? SIZE_MAX / 2 : lay_out(&s, domain, budget, NULL);
}

static inline uint64_t *state_of(const search *s, int32_t index) {
    return s->states + (size_t)index * s->words;
}

/* A step's cost is split evenly over the parts of the goal that it gives, so no sum of shares counts it
 * twice. */
static void share_costs(search *s) {
    const kwit_pruner *p = &s->pruner;
    kwit_literals goal = p->task->goal;
    memset(p->first_set, 0, s->words * sizeof(uint64_t));
    for (int32_t i = 0; i < goal.count; i++) {
        kwit_state_put(p->first_set, goal.items[i]);
        s->shares[goal.items[i]] = KWIT_PLAN_MAX_COST;
    }
    for (int32_t i = 0; i < p->step_count; i++) {
        const kwit_step *step = &p->domain->steps[p->steps[i]];
        int32_t parts = 0;
        for (int32_t j = 0; j < step->gives.count; j++)
            parts += kwit_state_has(p->first_set, step->gives.items[j]);
        for (int32_t j = 0; parts > 0 && j < step->gives.count; j++) {
            int32_t given = step->gives.items[j];
            if (kwit_state_has(p->first_set, given) && step->cost / parts < s->shares[given])
                s->shares[given] = step->cost / parts;
        }
    }
}

static inline double estimate(const search *s, const uint64_t *state) {
    kwit_literals goal = s->pruner.task->goal;
    double sum = 0;
    for (int32_t i = 0; i < goal.count; i++)
        if (!kwit_state_has(state, goal.items[i]))
            sum += s->shares[goal.items[i]];
    return sum;
}

/* Among equals the one nearer the goal goes first, then the older. */
static inline bool goes_before(const search *s, int32_t first, int32_t second) {
    const node *a = &s->nodes[first], *b = &s->nodes[second];
    double a_total = a->cost + a->estimate, b_total = b->cost + b->estimate;
    if (a_total != b_total)
        return a_total < b_total;
    if (a->estimate != b->estimate)
        return a->estimate < b->estimate;
    return first < second;
}

static inline void set_place(search *s, int32_t place, int32_t index) {
    s->heap[place] = index;
    s->nodes[index].place = place;
}

static inline void sift_up(search *s, int32_t place, int32_t index) {
    for (; place > 0 && goes_before(s, index, s->heap[(place - 1) / 2]); place = (place - 1) / 2)
        set_place(s, place, s->heap[(place - 1) / 2]);
    set_place(s, place, index);
}

static int32_t pop_best(search *s) {
    KWIT_ASSERT(s->heap_count > 0);
    int32_t best = s->heap[0], last = s->heap[--s->heap_count], place = 0;
    for (int32_t child = 1; child < s->heap_count; place = child, child = 2 * child + 1) {
        child += child + 1 < s->heap_count && goes_before(s, s->heap[child + 1], s->heap[child]);
        if (!goes_before(s, s->heap[child], last))
            break;
        set_place(s, place, s->heap[child]);
    }
    set_place(s, place, last);
    s->nodes[best].place = CLOSED;
    return best;
}

/* The slot that holds a state's node, or the free one where it belongs. */
static inline int32_t *find_slot(const search *s, const uint64_t *state, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        int32_t *slot = &s->slots[i & (s->slot_count - 1)];
        if (*slot < 0)
            return slot;
        const uint64_t *other = state_of(s, *slot);
        size_t same = 0;
        while (same < s->words && s->nodes[*slot].hash == hash && other[same] == state[same])
            same++;
        if (same == s->words)
            return slot;
    }
}

static void resize_slots(search *s, uint32_t count) {
    s->slot_count = count;
    memset(s->slots, 0xff, count * sizeof *s->slots);
    for (int32_t i = 0; i < s->node_count; i++)
        *find_slot(s, state_of(s, i), s->nodes[i].hash) = i;
}

/* Records a path to the state that was just built in the spare slot after the last node's. Returns false if
 * the budget has no room for it. */
static inline bool add_state(search *s, double cost, int32_t parent, int32_t step) {
    uint64_t *state = state_of(s, s->node_count), mixed = 0;
    for (size_t i = 0; i < s->words; i++) {
        state[i] &= s->pruner.relevant[i];
        mixed = (mixed ^ mixed >> 29 ^ state[i] ^ state[i] >> 32) * 0x9e3779b97f4a7c15u;
    }
    uint32_t hash = (uint32_t)((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9u >> 32);
    int32_t *slot = find_slot(s, state, hash);
    if (*slot >= 0) {
        node *known = &s->nodes[*slot];
        if (known->place != CLOSED && cost < known->cost) {
            *known = (node){cost, known->estimate, parent, step, known->place, hash};
            sift_up(s, known->place, *slot);
        }
        return true;
    }
    if (s->node_count == s->pruner.task->budget)
        return false;
    *slot = s->node_count++;
    s->nodes[*slot] = (node){cost, estimate(s, state), parent, step, 0, hash};
    s->pruner.work += s->pruner.task->goal.count;
    sift_up(s, s->heap_count++, *slot);
    if ((uint32_t)s->node_count > s->slot_count / 2)
        resize_slots(s, s->slot_count * 2);
    return true;
}

static bool expand(search *s, int32_t index) {
    kwit_pruner *p = &s->pruner;
    const uint64_t *state = state_of(s, index);
    for (int32_t i = 0; i < p->step_count; i++) {
        const kwit_step *step = &p->domain->steps[p->steps[i]];
        p->work += 1 + step->needs.count;
        if (kwit_state_lacks(state, step->needs) >= 0 || kwit_state_lacks(state, step->gives) < 0)
            continue;
        uint64_t *next = state_of(s, s->node_count);
        next[0] = state[0];
        if (s->words > 1)
            memcpy(next, state, s->words * sizeof *next);
        for (int32_t j = 0; j < step->gives.count; j++)
            kwit_state_put(next, step->gives.items[j]);
        p->work += step->gives.count + (int64_t)s->words;
        if (!add_state(s, s->nodes[index].cost + step->cost, index, p->steps[i]))
            return false;
    }
    return true;
}

static void write_plan(const search *s, int32_t end, kwit_search_result *result) {
    const kwit_search_task *task = s->pruner.task;
    result->cost = s->nodes[end].cost;
    for (int32_t i = end; i > 0; i = s->nodes[i].parent)
        result->step_count++;
    for (int32_t i = end, place = result->step_count - 1; i > 0; i = s->nodes[i].parent, place--)
        if (place < task->step_capacity)
            task->steps[place] = s->nodes[i].step;
}

/* Each part of the goal is reachable, but not all together. Reports what the nearest state still lacks. */
static void report_nearest(const search *s, kwit_search_result *result) {
    int32_t nearest = 0;
    for (int32_t i = 1; i < s->node_count; i++)
        if (s->nodes[i].estimate < s->nodes[nearest].estimate)
            nearest = i;
    result->blocker = result->blocked_goal = kwit_state_lacks(state_of(s, nearest), s->pruner.task->goal);
}

static kwit_plan_outcome run(search *s, bool prune_orders, kwit_search_result *result) {
    const kwit_search_task *task = s->pruner.task;
    const kwit_domain *domain = s->pruner.domain;
    /* The second part lets a plan run through every atom, looking at every step on the way. */
    int64_t most_work =
        (int64_t)task->budget * WORK_PER_STATE +
        (int64_t)kwit_mini(task->budget, domain->atom_count) * domain->step_count * WORK_PER_STEP;
    resize_slots(s, FIRST_SLOTS);
    memcpy(s->states, task->state, s->words * sizeof *s->states);
    (void)add_state(s, 0, 0, 0);
    while (s->heap_count > 0) {
        int32_t best = pop_best(s);
        if (kwit_state_lacks(state_of(s, best), task->goal) < 0) {
            write_plan(s, best, result);
            return KWIT_PLAN_FOUND;
        }
        if (prune_orders)
            kwit_prune_orders(&s->pruner, state_of(s, best), best + 1);
        if (s->pruner.work > most_work || !expand(s, best))
            return KWIT_PLAN_OVER_BUDGET;
    }
    report_nearest(s, result);
    return KWIT_PLAN_UNREACHABLE;
}

kwit_search_result kwit_search(const kwit_domain *domain, const kwit_search_task *task) {
    KWIT_ASSERT(task->budget >= 1 && (uintptr_t)task->workspace % 8 == 0);
    kwit_search_result result = {.outcome = KWIT_PLAN_MET, .blocked_goal = -1, .blocker = -1};
    if (kwit_state_lacks(task->state, task->goal) < 0)
        return result;
    search s = {.pruner = {.domain = domain, .task = task}};
    (void)lay_out(&s, domain, task->budget, task->workspace);
    kwit_prune_irrelevant(&s.pruner);
    share_costs(&s);
    /* Reachability is checked before a large search, but after a small one, and only if that fails. */
    bool large = s.pruner.step_count > FEW_STEPS;
    bool blocked = large && kwit_prune_blocked(&s.pruner, &result);
    result.outcome = blocked ? KWIT_PLAN_UNREACHABLE : run(&s, large, &result);
    if (!large && result.outcome != KWIT_PLAN_FOUND && kwit_prune_blocked(&s.pruner, &result))
        result.outcome = KWIT_PLAN_UNREACHABLE;
    result.states = s.node_count;
    return result;
}
