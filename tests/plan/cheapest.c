/* Random domains, planned both by us and by plain Dijkstra. */
#include "support/check.h"

#include "base/format.h"
#include "base/random.h"
#include "plan/dijkstra.h"

#include <kartwit/plan.h>

enum {
    MOST_STEPS = 28,
    TEXT = 256,
    ROOM = 64,
};

static uint64_t draws;

static uint32_t below(uint32_t bound) {
    return (uint32_t)(kwit_mix(++draws) % bound);
}

static plain_atoms random_atoms(uint32_t atom_count, uint32_t tries, char text[TEXT]) {
    plain_atoms atoms = {0};
    size_t used = kwit_format(text, TEXT, " ");
    for (; tries > 0; tries--) {
        uint32_t atom = below(atom_count);
        bool value = below(3) > 0;
        if ((atoms.yes | atoms.no) >> atom & 1)
            continue;
        *(value ? &atoms.yes : &atoms.no) |= 1u << atom;
        used += kwit_format(text + used, TEXT - used, "%sa%u ", value ? "" : "!", atom);
    }
    return atoms;
}

/* Unrelated steps come between the real ones, so that states span several words. */
static void add_random_steps(kwit_planner *planner, plain_step *steps, int count, uint32_t atom_count) {
    for (int i = 0; i < count; i++) {
        char name[16], needs[TEXT], gives[TEXT];
        steps[i].needs = random_atoms(atom_count, below(4), needs);
        steps[i].gives = random_atoms(atom_count, 1 + below(3), gives);
        steps[i].cost = below(2) ? below(5) : below(1000) / 100.0;
        (void)kwit_format(name, sizeof name, "s%d", i);
        assert_int_equal(kwit_planner_add_step(planner, name, needs, gives, steps[i].cost, NULL), KWIT_OK);
        (void)kwit_format(name, sizeof name, "idle%d", i);
        (void)kwit_format(gives, sizeof gives, "p%d q%d r%d s%d t%d u%d v%d w%d x%d y%d", i, i, i, i, i, i, i,
                          i, i, i);
        assert_int_equal(kwit_planner_add_step(planner, name, NULL, gives, 0, NULL), KWIT_OK);
    }
}

static kwit_plan_outcome compare_once(kwit_planner *planner, uint32_t atom_count, int step_count) {
    plain_step steps[MOST_STEPS];
    kwit_planner_clear(planner);
    add_random_steps(planner, steps, step_count, atom_count);
    char state_text[TEXT], goal_text[TEXT];
    plain_atoms state = random_atoms(atom_count, below(2 * atom_count), state_text);
    plain_atoms goal = random_atoms(atom_count, 1 + below(5), goal_text);
    int32_t chosen[ROOM];
    kwit_plan_request request = kwit_plan_request_default();
    request.state = state_text;
    request.goal = goal_text;
    request.steps = chosen;
    request.step_capacity = ROOM;
    request.budget = PLAIN_MOST_STATES;
    kwit_plan plan = kwit_plan_default();
    assert_int_equal(kwit_planner_plan(planner, &request, &plan, NULL), KWIT_OK);

    double cheapest = plain_cheapest(steps, step_count, state, goal), cost = 0;
    assert_true(cheapest >= -1);
    assert_int_equal(plan.outcome, plain_holds(state, goal) ? KWIT_PLAN_MET
                                   : cheapest < 0           ? KWIT_PLAN_UNREACHABLE
                                                            : KWIT_PLAN_FOUND);
    if (cheapest < 0) {
        assert_contains(goal_text, plan.blocked_goal);
        assert_true(plan.blocked_goal[0] && plan.blocked_by[0]);
        return plan.outcome;
    }
    for (int32_t i = 0; i < plan.step_count; i++) {
        assert_int_equal(chosen[i] % 2, 0);
        const plain_step *step = &steps[chosen[i] / 2];
        assert_true(plain_holds(state, step->needs));
        state = plain_after(state, step->gives);
        cost += step->cost;
    }
    assert_true(plain_holds(state, goal));
    assert_near(cost, cheapest, 1e-9);
    assert_near(plan.cost, cheapest, 1e-9);
    return plan.outcome;
}

static void plans_are_valid_and_as_cheap_as_dijkstras(void **state) {
    (void)state;
    kwit_planner *planner = kwit_planner_create(NULL, NULL);
    int outcomes[KWIT_PLAN_OVER_BUDGET + 1] = {0};
    for (int i = 0; i < 4000; i++) {
        uint32_t atom_count = 3 + below(6);
        outcomes[compare_once(planner, atom_count, 2 + (int)below(MOST_STEPS - 1))]++;
    }
    kwit_planner_destroy(planner);
    assert_true(outcomes[KWIT_PLAN_FOUND] > 1000 && outcomes[KWIT_PLAN_MET] > 100 &&
                outcomes[KWIT_PLAN_UNREACHABLE] > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_are_valid_and_as_cheap_as_dijkstras),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
