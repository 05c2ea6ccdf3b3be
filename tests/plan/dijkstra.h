/* A second planner, as plain as can be, to check and time ours against: Dijkstra over every state it meets.
 */
#ifndef KWIT_TESTS_PLAN_DIJKSTRA_H
#define KWIT_TESTS_PLAN_DIJKSTRA_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PLAIN_MOST_STATES = 6561 /* eight atoms, each true, false or unknown */
};

typedef struct plain_atoms {
    uint32_t yes, no;
} plain_atoms;

typedef struct plain_step {
    plain_atoms needs, gives;
    double cost;
} plain_step;

static inline bool plain_holds(plain_atoms state, plain_atoms wanted) {
    return (wanted.yes & ~state.yes) == 0 && (wanted.no & ~state.no) == 0;
}

static inline plain_atoms plain_after(plain_atoms state, plain_atoms gives) {
    return (plain_atoms){(state.yes & ~gives.no) | gives.yes, (state.no & ~gives.yes) | gives.no};
}

/* The cheapest cost, -1 if there is no plan, or -2 if there are too many states. */
static inline double plain_cheapest(const plain_step *steps, int step_count, plain_atoms start,
                                    plain_atoms goal) {
    static struct plain_node {
        plain_atoms state;
        double cost;
    } nodes[PLAIN_MOST_STATES];
    nodes[0] = (struct plain_node){start, 0};
    for (int done = 0, count = 1; done < count; done++) {
        int best = done;
        for (int i = done; i < count; i++)
            best = nodes[i].cost < nodes[best].cost ? i : best;
        struct plain_node from = nodes[best];
        nodes[best] = nodes[done];
        nodes[done] = from;
        if (plain_holds(from.state, goal))
            return from.cost;
        for (int s = 0; s < step_count; s++) {
            if (!plain_holds(from.state, steps[s].needs))
                continue;
            struct plain_node to = {plain_after(from.state, steps[s].gives), from.cost + steps[s].cost};
            int i = 0;
            while (i < count && (nodes[i].state.yes != to.state.yes || nodes[i].state.no != to.state.no))
                i++;
            if (i == PLAIN_MOST_STATES)
                return -2;
            if (i == count || to.cost < nodes[i].cost)
                nodes[i] = to;
            count += i == count;
        }
    }
    return -1;
}

#endif
