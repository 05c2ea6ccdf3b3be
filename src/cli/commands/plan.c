/* kartwit plan: the cheapest steps from a state to a goal. */
#include "cli/cli.h"
#include "plan/domain.h"
#include "text/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_BUDGET = 2000000,  /* states */
    DEFAULT_BYTES = 200 << 20, /* with many atoms, the default budget is halved until it fits in this */
};

static const char *const OUTCOMES[] = {
    [KWIT_PLAN_FOUND] = "found",
    [KWIT_PLAN_MET] = "met",
    [KWIT_PLAN_UNREACHABLE] = "unreachable",
    [KWIT_PLAN_OVER_BUDGET] = "over_budget",
};

/* Warns of each atom in an expression that no step mentions, if a known atom has a similar name. */
static void warn_of_misspellings(const kwit_planner *planner, const char *text) {
    const char *names[KWIT_PLAN_MAX_ATOMS];
    int32_t count = kwit_planner_atom_count(planner), unknown_count = 0;
    for (int32_t i = 0; i < count; i++)
        names[i] = kwit_planner_atom_name(planner, i);
    for (kwit_term term; unknown_count < KWIT_MAX_REPORTS && kwit_term_next(&text, &term);) {
        char name[KWIT_PLAN_MAX_NAME + 2];
        (void)kwit_format(name, sizeof name, "%.*s", (int)term.length, term.name);
        if (kwit_planner_find_atom(planner, name) >= 0)
            continue;
        unknown_count++;
        const char *nearest = kwit_suggest(name, names, (size_t)count, sizeof *names);
        if (nearest)
            fprintf(stderr, "kartwit: warning: no step mentions '%s'; did you mean '%s'?\n",
                    cli_plain(name).text, cli_plain(nearest).text);
    }
}

static void print_json(const kwit_planner *planner, const kwit_plan *plan, const int32_t *steps) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_text(&json, "status", OUTCOMES[plan->outcome]);
    kwit_json_double(&json, "cost", plan->outcome <= KWIT_PLAN_MET ? plan->cost : NAN);
    kwit_json_array(&json, "steps");
    for (int32_t i = 0; i < plan->step_count; i++)
        kwit_json_text(&json, NULL, kwit_planner_step_name(planner, steps[i]));
    kwit_json_array_end(&json);
    if (plan->outcome == KWIT_PLAN_UNREACHABLE) {
        kwit_json_text(&json, "blocked_goal", plan->blocked_goal);
        kwit_json_text(&json, "blocked_by", plan->blocked_by);
    }
    kwit_json_integer(&json, "states", plan->states);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

static void print_text(const kwit_planner *planner, const kwit_plan *plan, const int32_t *steps) {
    if (plan->outcome == KWIT_PLAN_FOUND)
        printf("found: %d step%s, cost %.10g\n", plan->step_count, plan->step_count == 1 ? "" : "s",
               plan->cost);
    else if (plan->outcome == KWIT_PLAN_MET)
        printf("met: the goal already holds\n");
    else if (strcmp(plan->blocked_by, plan->blocked_goal) != 0)
        printf("unreachable: %s is blocked by %s, which does not hold and which no steps lead to\n",
               cli_plain(plan->blocked_goal).text, cli_plain(plan->blocked_by).text);
    else if (plan->outcome == KWIT_PLAN_UNREACHABLE)
        printf("unreachable: blocked by %s; no steps lead to it, or none that keep the rest of the goal\n",
               cli_plain(plan->blocked_by).text);
    if (plan->blocked_by[0] == '!')
        printf("An atom is false only if the state says so; one that is left out is unknown.\n");
    for (int32_t i = 0; i < plan->step_count; i++)
        printf("%4d  %s\n", i + 1, cli_plain(kwit_planner_step_name(planner, steps[i])).text);
}

static int plan_and_print(const cli_call *call, const kwit_planner *planner, kwit_plan_request *request) {
    kwit_plan plan = kwit_plan_default();
    kwit_error error;
    kwit_status status = kwit_planner_plan(planner, request, &plan, &error);
    if (status == KWIT_BAD_ARGUMENT)
        return cli_bad_call(call, "%s", error.text);
    if (status != KWIT_OK)
        return cli_failed("%s", error.text);
    if (plan.outcome == KWIT_PLAN_UNREACHABLE) {
        warn_of_misspellings(planner, request->state);
        warn_of_misspellings(planner, request->goal);
    }
    if (cli_flag(call, "--json"))
        print_json(planner, &plan, request->steps);
    else
        print_text(planner, &plan, request->steps);
    if (plan.outcome == KWIT_PLAN_OVER_BUDGET)
        return cli_failed("the search gave up within its budget of %d states; raise --budget",
                          request->budget);
    return CLI_OK;
}

static int run(const cli_call *call) {
    kwit_plan_request request = kwit_plan_request_default();
    request.state = cli_text(call, "--state", "");
    request.goal = cli_text(call, "--goal", NULL);
    int64_t budget = DEFAULT_BUDGET;
    if (!request.goal)
        return cli_bad_call(call, "there is no goal; add --goal \"atom !other\"");
    if (!cli_integer(call, "--budget", 1, KWIT_PLAN_MAX_BUDGET, &budget))
        return CLI_BAD_CALL;
    kwit_planner *planner = kwit_planner_load(call->operands[0], &call->host, NULL);
    if (!planner)
        return CLI_FAILED;
    while (!cli_flag(call, "--budget") &&
           kwit_planner_workspace_size(planner, (int32_t)budget) > DEFAULT_BYTES)
        budget /= 2;
    request.budget = request.step_capacity = (int32_t)budget; /* a plan visits a state for each step */
    request.steps = malloc((size_t)budget * sizeof *request.steps);
    int status =
        request.steps ? plan_and_print(call, planner, &request) : cli_failed("out of memory; lower --budget");
    free(request.steps);
    kwit_planner_destroy(planner);
    return status;
}

static const cli_option OPTIONS[] = {
    {"--state", "ATOMS",
     "What is true now, as in 'has_axe !hungry'. An atom that is left out is neither true nor false"},
    {"--goal", "ATOMS", "What must be true at the end"},
    {"--budget", "N", "States to visit before giving up (default: up to 2,000,000, within 200 MB)"},
    {"--json", NULL, "Print status, cost and steps as JSON"},
    {0},
};

const cli_command cli_plan_command = {
    .name = "plan",
    .operands = "STEPS --goal ATOMS",
    .least = 1,
    .most = 1,
    .summary = "Find the cheapest steps from a state to a goal",
    .details =
        "The answer is found, met (the goal already holds) or unreachable, with the atom that blocks it.\n"
        "All three exit with 0. A search that runs out of budget exits with 1.\n\n"
        "Example:\n"
        "  kartwit plan examples/woodcutter/steps.yaml --goal wood_stored \\\n"
        "      --state 'sees_axe sees_tree sees_box !has_axe'\n",
    .options = OPTIONS,
    .run = run,
};
