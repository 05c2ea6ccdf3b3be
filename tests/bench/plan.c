/* The woodcutter's six-step plan, through the public API, beside a bare Dijkstra over hard-coded bits. */
#include "plan/dijkstra.h"

#include <kartwit/plan.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 15, /* the quickest counts */
    CALLS = 20000,
    PLAN_STEPS = 6,
};

enum {
    AXE = 1 << 0,
    WOOD = 1 << 1,
    FRUIT = 1 << 2,
    SEES_AXE = 1 << 3,
    SEES_WOOD = 1 << 4,
    SEES_FRUIT = 1 << 5,
    SEES_TREE = 1 << 6,
    SEES_BOX = 1 << 7,
    SAPLING = 1 << 8,
    HUNGRY = 1 << 9,
    STORED = 1 << 10,
};

static const plain_step PLAIN_STEPS[] = {
    {{SEES_AXE, AXE}, {AXE, WOOD | FRUIT}, 1},
    {{SEES_WOOD, WOOD}, {WOOD, AXE | FRUIT}, 1},
    {{SEES_FRUIT, FRUIT}, {FRUIT, AXE | WOOD}, 1},
    {{AXE | SEES_TREE, 0}, {SEES_WOOD | SEES_FRUIT, 0}, 1},
    {{WOOD | SEES_BOX, 0}, {STORED, WOOD}, 1},
    {{FRUIT, 0}, {0, HUNGRY | FRUIT}, 1},
    {{FRUIT, 0}, {SAPLING, FRUIT}, 1},
    {{SAPLING, 0}, {SEES_TREE, 0}, 10},
};

#define STATE "sees_axe sees_tree sees_box hungry !has_axe !has_wood !has_fruit"
static volatile uint32_t plain_state = SEES_AXE | SEES_TREE | SEES_BOX | HUNGRY;

static double plan_once(const kwit_planner *planner, const kwit_plan_request *request) {
    if (!request)
        return plain_cheapest(PLAIN_STEPS, sizeof PLAIN_STEPS / sizeof *PLAIN_STEPS,
                              (plain_atoms){plain_state, AXE | WOOD | FRUIT}, (plain_atoms){STORED, HUNGRY});
    kwit_plan plan = kwit_plan_default();
    return kwit_planner_plan(planner, request, &plan, NULL) == KWIT_OK ? plan.cost : -1;
}

/* Of processor time for one plan, or -1 if a plan was wrong. */
static double microseconds(const kwit_planner *planner, const kwit_plan_request *request) {
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        for (int call = 0; call < CALLS; call++)
            if (plan_once(planner, request) != PLAN_STEPS)
                return -1;
        double taken = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / CALLS;
        least = taken < least ? taken : least;
    }
    return least;
}

int main(void) {
    kwit_planner *planner = kwit_planner_load(KWIT_SOURCE_DIR "/examples/woodcutter/steps.yaml", NULL, NULL);
    if (!planner)
        return EXIT_FAILURE;
    int32_t steps[PLAN_STEPS];
    kwit_plan_request text = kwit_plan_request_default();
    text.state = STATE;
    text.goal = "wood_stored !hungry";
    text.steps = steps;
    text.step_capacity = PLAN_STEPS;
    text.workspace_size = kwit_planner_workspace_size(planner, text.budget);
    text.workspace = malloc(text.workspace_size);

    static const char *const NAMES[] = {"sees_axe", "sees_tree", "sees_box", "hungry",
                                        "has_axe",  "has_wood",  "has_fruit"};
    int8_t facts[16] = {0};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        facts[kwit_planner_find_atom(planner, NAMES[i])] = i < 4 ? 1 : -1;
    kwit_plan_request numbers = text;
    numbers.state = NULL;
    numbers.facts = facts;
    numbers.fact_count = sizeof facts;

    double plain = microseconds(planner, NULL), by_text = microseconds(planner, &text);
    double by_facts = microseconds(planner, &numbers);
    printf("The woodcutter's six-step plan    microseconds  ratio\n");
    printf("Dijkstra over hard-coded bits     %12.2f  %5.1f\n", plain, 1.0);
    printf("kartwit, the state as facts       %12.2f  %5.1f\n", by_facts, by_facts / plain);
    printf("kartwit, the state as text        %12.2f  %5.1f\n", by_text, by_text / plain);
    free(text.workspace);
    kwit_planner_destroy(planner);
    return plain > 0 && by_text > 0 && by_facts > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
