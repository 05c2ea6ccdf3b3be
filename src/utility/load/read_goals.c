/* Reads the steps of plans, the actions' goals, and where each atom's truth comes from. */
#include "utility/load/reader.h"
#include "utility/run/goals.h"
#include "utility/run/select.h"

#define DEFAULT_RETRY 5.0 /* s; long enough that a step which keeps failing does not take every turn */

/* The planner reads the needs and gives. Costs are read here, since they may be parameters. */
static bool read_steps(kwit_reader *r, kwit_goals *goals) {
    static const kwit_yaml cost_key = {.kind = KWIT_YAML_SCALAR, .text = "cost"};
    kwit_behaviour *b = r->behaviour;
    kwit_yaml *costless = kwit_yaml_copy(r->loader, r->steps.map, 0);
    b->steps = kwit_read_take(r, (size_t)r->steps.count, sizeof *b->steps);
    if (!costless || !b->steps)
        return false;
    for (int32_t i = 0; i < r->steps.count; i++) {
        const kwit_yaml *map = r->steps.map->items[i];
        kwit_plan_step *step = &b->steps[b->step_count++];
        *step = (kwit_plan_step){kwit_read_copy(r, r->steps.map->keys[i]->text), .cost = kwit_constant(1),
                                 .retry = kwit_constant(DEFAULT_RETRY)};
        (void)kwit_read_number(r, kwit_read_key(map, "cost"), "'cost'", 0, KWIT_PLAN_MAX_COST, &step->cost);
        (void)kwit_read_number(r, kwit_read_key(map, "retry"), "'retry'", 0, KWIT_LONGEST_TIME, &step->retry);
        kwit_read_command(r, kwit_read_key(map, "do"), &step->command);
        kwit_yaml *copy = kwit_read_key(map, "cost") ? kwit_yaml_copy(r->loader, map, 1) : NULL;
        if (copy) {
            kwit_yaml_put(copy, &cost_key, NULL);
            costless->items[i] = copy;
        }
    }
    return kwit_domain_read(&goals->domain, r->loader, &b->arena, costless,
                            (const char *const[]){"do", "retry", NULL});
}

/* The goal as dumps show it, such as "fed !tired". NULL when memory runs out. */
static const char *goal_text(kwit_reader *r, const kwit_domain *domain, kwit_literals literals) {
    size_t size = 1, used = 0;
    for (int32_t i = 0; i < literals.count; i++)
        size += strlen(domain->atoms[literals.items[i] / 2].name) + strlen(" !");
    char *text = kwit_read_take(r, size, 1);
    for (int32_t i = 0; text && i < literals.count; i++) {
        int32_t atom = literals.items[i] / 2;
        const char *sign = literals.items[i] == kwit_literal(atom, true) ? "" : "!";
        used +=
            kwit_format(text + used, size - used, "%s%s%s", i > 0 ? " " : "", sign, domain->atoms[atom].name);
    }
    return text;
}

/* An atom that no step mentions is probably a misspelling of an earlier one. */
static void check_goal_atom(kwit_reader *r, const kwit_domain *domain, int32_t index, kwit_origin at) {
    const kwit_atom *atom = &domain->atoms[index];
    if (atom->givers[0] || atom->givers[1] || atom->needers[0] || atom->needers[1])
        return;
    kwit_warn(r->loader, at, "no step gives '%s'; %s", atom->name,
              kwit_advice(r->loader, atom->name, &domain->atoms->name, (size_t)index, sizeof *atom,
                          "add one under 'steps'"));
}

static void read_goal(kwit_reader *r, kwit_goals *goals, int32_t index) {
    kwit_behaviour *b = r->behaviour;
    kwit_action *action = &b->actions[index];
    const kwit_yaml *goal = kwit_read_key(r->actions.map->items[index], "goal");
    if (!goal || !kwit_domain_read_literals(&goals->domain, r->loader, &b->arena, goal, "'goal'",
                                            &goals->goals[index]))
        return;
    kwit_literals literals = goals->goals[index];
    if (literals.count == 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, goal->at,
                  "this goal has no atoms; write it as in 'goal: fed !tired'");
    if (action->command.manoeuvre >= 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, goal->at,
                  "an action has a 'goal' or a 'do', not both; move the 'do' to a step");
    for (int32_t i = 0; i < literals.count; i++)
        check_goal_atom(r, &goals->domain, literals.items[i] / 2, goal->at);
    action->goal = goal_text(r, &goals->domain, literals);
    b->channels[action->channel].plans = true;
    b->goals = goals;
}

/* The node that gives an atom's truth: the fact of that name, or else the input. It is -1 if there is
 * neither. */
static int32_t read_sensor(kwit_reader *r, const char *atom) {
    int32_t fact = kwit_read_find(&r->facts, atom);
    if (fact >= 0) {
        r->facts.used[fact] = true;
        return kwit_read_node(r, r->facts.map->items[fact]);
    }
    if (kwit_read_input(r, atom) < 0)
        return -1;
    kwit_origin at = r->steps.map ? r->steps.map->at : r->stack.root->at;
    const kwit_yaml key = {.kind = KWIT_YAML_SCALAR, .at = at, .text = "input"},
                    name = {.kind = KWIT_YAML_SCALAR, .at = at, .text = atom};
    const kwit_yaml *keys[] = {&key}, *items[] = {&name};
    return kwit_read_node(
        r,
        &(kwit_yaml){.kind = KWIT_YAML_MAP, .at = at, .text = "", .count = 1, .items = items, .keys = keys});
}

bool kwit_read_goals(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    kwit_goals *goals = kwit_read_take(r, 1, sizeof *goals);
    if (!goals || !(goals->goals = kwit_read_take(r, (size_t)b->action_count, sizeof *goals->goals)) ||
        !kwit_read_section(r, "facts", KWIT_MOST_NAMES, &r->facts) || !read_steps(r, goals))
        return false;
    for (int32_t i = 0; i < b->action_count; i++)
        read_goal(r, goals, i);
    goals->atoms = kwit_read_take(r, (size_t)goals->domain.atom_count, sizeof *goals->atoms);
    for (int32_t i = 0, beliefs = 0; goals->atoms && i < goals->domain.atom_count; i++) {
        const kwit_atom *atom = &goals->domain.atoms[i];
        goals->atoms[i].node = read_sensor(r, atom->name);
        goals->atoms[i].belief = goals->atoms[i].node < 0 ? beliefs++ : -1;
        if (goals->atoms[i].node < 0 && atom->needers[0] && !atom->givers[0])
            kwit_warn(r->loader, r->steps.map->keys[atom->needers[0]->step]->at,
                      "this step needs '%s', which is never true; %s", atom->name,
                      kwit_advice_from_keys(r->loader, atom->name, r->inputs.map,
                                            "make it an input or a fact, or let a step give it"));
    }
    return goals->atoms != NULL;
}
