/* A woodcutter who fills a box with logs, eats when hungry and replants the wood. The game picks a goal and
 * carries out steps; the planner finds the steps. Usage: woodcutter examples/woodcutter/steps.yaml */
#include <kartwit/plan.h>

#include <stdio.h>
#include <string.h>

enum {
    TURNS = 80,
    HUNGRY_AFTER = 14, /* turns without food */
    FEW_TREES = 2,
    GROWING_TURNS = 12,
    FRUIT_PER_TREE = 2,
    LONGEST_PLAN = 16,
};

typedef enum thing {
    NOTHING,
    AXE,
    WOOD,
    FRUIT,
    THING_COUNT
} thing;

typedef struct world {
    int lying[THING_COUNT];
    thing held;
    int trees, saplings, growth;
    int hunger, stored, meals, planted;
} world;

static const char *sign(bool value) {
    return value ? "" : "!";
}

static bool sees(const world *w, thing wanted) {
    return w->held == wanted || w->lying[wanted] > 0;
}

static void describe(const world *w, char *out, size_t size) {
    snprintf(out, size,
             "sees_box %shas_axe %shas_wood %shas_fruit %ssees_axe %ssees_wood %ssees_fruit %ssees_tree "
             "%ssees_growing_tree %shungry",
             sign(w->held == AXE), sign(w->held == WOOD), sign(w->held == FRUIT), sign(sees(w, AXE)),
             sign(sees(w, WOOD)), sign(sees(w, FRUIT)), sign(w->trees > 0), sign(w->saplings > 0),
             sign(w->hunger >= HUNGRY_AFTER));
}

static void pick_up(world *w, thing wanted) {
    w->lying[w->held]++;
    w->lying[wanted]--;
    w->held = wanted;
}

static void carry_out(world *w, const char *step) {
    if (strcmp(step, "pickup_axe") == 0) {
        pick_up(w, AXE);
    } else if (strcmp(step, "pickup_wood") == 0) {
        pick_up(w, WOOD);
    } else if (strcmp(step, "pickup_fruit") == 0) {
        pick_up(w, FRUIT);
    } else if (strcmp(step, "cut_tree") == 0) {
        w->trees--;
        w->lying[WOOD]++;
        w->lying[FRUIT] += FRUIT_PER_TREE;
    } else if (strcmp(step, "store_wood") == 0) {
        w->held = NOTHING;
        w->stored++;
    } else if (strcmp(step, "eat_fruit") == 0) {
        w->held = NOTHING;
        w->hunger = 0;
        w->meals++;
    } else if (strcmp(step, "grow_tree") == 0) {
        w->held = NOTHING;
        w->saplings++;
        w->planted++;
    }
}

static void pass_time(world *w) {
    w->hunger++;
    if (w->saplings > 0 && ++w->growth == GROWING_TURNS) {
        w->growth = 0;
        w->saplings--;
        w->trees++;
    }
}

/* Plans afresh each turn and takes the first step, so a changed world needs no handling of its own. */
static bool pursue(const kwit_planner *planner, world *w, const char *goal, int turn) {
    char state[256];
    describe(w, state, sizeof state);
    int32_t steps[LONGEST_PLAN];
    kwit_plan_request request = kwit_plan_request_default();
    request.state = state;
    request.goal = goal;
    request.steps = steps;
    request.step_capacity = LONGEST_PLAN;
    kwit_plan plan = kwit_plan_default();
    if (kwit_planner_plan(planner, &request, &plan, NULL) != KWIT_OK || plan.outcome != KWIT_PLAN_FOUND)
        return false;
    printf("%3d  %-18s", turn, goal);
    for (int32_t i = 0; i < plan.step_count; i++)
        printf("%s%s", i == 0 ? " " : " > ", kwit_planner_step_name(planner, steps[i]));
    printf("\n");
    carry_out(w, kwit_planner_step_name(planner, steps[0]));
    return true;
}

int main(int argc, char **argv) {
    kwit_error error;
    kwit_planner *planner =
        kwit_planner_load(argc > 1 ? argv[1] : "examples/woodcutter/steps.yaml", NULL, &error);
    if (!planner) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    world w = {.lying[AXE] = 1, .trees = 4};
    printf("turn goal               plan\n");
    for (int turn = 1; turn <= TURNS; turn++) {
        /* The first goal that is unmet and has a plan. */
        bool busy = pursue(planner, &w, "!hungry", turn) ||
                    (w.trees <= FEW_TREES && pursue(planner, &w, "sees_growing_tree", turn)) ||
                    pursue(planner, &w, "wood_stored", turn);
        if (!busy)
            printf("%3d  nothing can be done\n", turn);
        pass_time(&w);
    }
    printf("Stored %d logs, ate %d times and planted %d trees.\n", w.stored, w.meals, w.planted);
    kwit_planner_destroy(planner);
    return w.stored > 0 && w.meals > 0 && w.planted > 0 ? 0 : 1;
}
