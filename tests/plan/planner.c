#include "support/check.h"
#include "support/game.h"

#include "plan/search.h"

enum {
    ROOM = 2048
};

static int32_t steps[ROOM];
static kwit_error error;

static kwit_planner *parse(const char *text) {
    return kwit_planner_parse("steps.yaml", text, strlen(text), NULL, &error);
}

static kwit_planner *woodcutter(const kwit_host *host) {
    kwit_planner *planner = kwit_planner_load(KWIT_SOURCE_DIR "/examples/woodcutter/steps.yaml", host, NULL);
    assert_non_null(planner);
    return planner;
}

static kwit_plan_request request_for(const char *state, const char *goal) {
    kwit_plan_request request = kwit_plan_request_default();
    request.state = state;
    request.goal = goal;
    request.steps = steps;
    request.step_capacity = ROOM;
    return request;
}

static kwit_plan answer(const kwit_planner *planner, kwit_plan_request request, kwit_status expected) {
    kwit_plan plan = kwit_plan_default();
    assert_int_equal(kwit_planner_plan(planner, &request, &plan, &error), expected);
    return plan;
}

static kwit_plan ask(const kwit_planner *planner, const char *state, const char *goal) {
    return answer(planner, request_for(state, goal), KWIT_OK);
}

static void two_steps_of_cost_1_beat_one_of_cost_4(void **state) {
    (void)state;
    kwit_planner *planner = parse("kartwit: 1\nsteps: {leap: {gives: a b c, cost: 4}, one: {gives: x}, "
                                  "two: {needs: [x], gives: a b c}}");
    kwit_plan plan = ask(planner, "", "a b c");
    assert_true(plan.outcome == KWIT_PLAN_FOUND && plan.cost == 2 && plan.step_count == 2);
    assert_string_equal(kwit_planner_step_name(planner, steps[0]), "one");
    assert_int_equal(kwit_planner_find_step(planner, "two"), steps[1]);
    kwit_planner_destroy(planner);
}

static void a_met_goal_a_misspelt_atom_and_a_short_buffer_are_three_answers(void **state) {
    (void)state;
    kwit_planner *planner = woodcutter(NULL);
    assert_int_equal(ask(planner, "has_axe dancing", "has_axe dancing").outcome, KWIT_PLAN_MET);
    kwit_plan plan = ask(planner, "has_wood sees_box", "wood_stord");
    assert_int_equal(plan.outcome, KWIT_PLAN_UNREACHABLE);
    assert_string_equal(plan.blocked_by, "wood_stord");
    kwit_plan_request request = request_for("sees_axe sees_tree sees_box !has_axe", "wood_stored");
    request.step_capacity = 1;
    steps[1] = -1;
    assert_int_equal(answer(planner, request, KWIT_FULL).step_count, 4);
    assert_true(steps[0] == kwit_planner_find_step(planner, "pickup_axe") && steps[1] == -1);
    kwit_planner_destroy(planner);
}

static void an_unreachable_goal_names_the_atom_at_the_root(void **state) {
    (void)state;
    const char *const cases[][4] = {
        {"sees_tree sees_box !has_axe", "wood_stored", "wood_stored", "sees_axe"},
        {"sees_axe !has_axe sees_box", "wood_stored", "wood_stored",
         "sees_tree"},                                  /* trees need fruit needs trees */
        {"sees_axe", "has_axe", "has_axe", "!has_axe"}, /* unknown is not false */
        {"sees_axe sees_wood has_axe !has_wood", "has_axe has_wood", "has_wood", "has_wood"}, /* one hand */
    };
    kwit_planner *planner = woodcutter(NULL);
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        kwit_plan plan = ask(planner, cases[i][0], cases[i][1]);
        assert_int_equal(plan.outcome, KWIT_PLAN_UNREACHABLE);
        assert_string_equal(plan.blocked_goal, cases[i][2]);
        assert_string_equal(plan.blocked_by, cases[i][3]);
    }
    kwit_planner_destroy(planner);
}

static void anything_but_a_name_separates_atoms(void **state) {
    (void)state;
    kwit_planner *planner = woodcutter(NULL);
    assert_true(ask(planner, "sees_axe,sees_tree;(sees_box)!has_axe", "\twood_stored\n").cost == 4);
    kwit_planner_destroy(planner);
}

static void add_numbered(kwit_planner *planner, int count, bool chained) {
    for (int i = 0; i < count; i++) {
        char needs[16], gives[16];
        (void)kwit_format(needs, sizeof needs, "a%d", i);
        (void)kwit_format(gives, sizeof gives, "a%d", i + 1);
        assert_int_equal(kwit_planner_add_step(planner, gives, chained ? needs : NULL, gives, 1, NULL),
                         KWIT_OK);
    }
}

static void a_chain_of_2000_atoms_is_planned_unless_the_budget_is_short(void **state) {
    (void)state;
    kwit_planner *planner = kwit_planner_create(NULL, NULL);
    add_numbered(planner, 2000, true);
    assert_int_equal(ask(planner, "a0", "a2000").step_count, 2000);
    kwit_plan_request request = request_for("a0", "a2000");
    request.budget = 2000;
    assert_int_equal(answer(planner, request, KWIT_OK).outcome, KWIT_PLAN_OVER_BUDGET);
    kwit_planner_destroy(planner);
}

static void independent_errands_do_not_multiply_and_keep_their_order(void **state) {
    (void)state;
    kwit_planner *planner = kwit_planner_create(NULL, NULL);
    add_numbered(planner, 300, false);
    char goal[2048];
    for (size_t i = 1, used = 0; i <= 300; i++)
        used += kwit_format(goal + used, sizeof goal - used, "a%zu ", i);
    kwit_plan plan = ask(planner, NULL, goal);
    assert_true(plan.cost == 300 && plan.states == 301);
    for (int32_t i = 0; i < 300; i++)
        assert_int_equal(steps[i], i);
    kwit_planner_destroy(planner);
}

static void with_facts_and_a_workspace_nothing_is_allocated(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    kwit_planner *planner = woodcutter(&host);
    int8_t facts[16] = {0};
    facts[kwit_planner_find_atom(planner, "sees_fruit")] = 1;
    facts[kwit_planner_find_atom(planner, "has_fruit")] = -1;
    kwit_plan_request request = request_for(NULL, "!hungry");
    request.facts = facts;
    request.fact_count = KWIT_COUNT(facts);
    request.workspace_size = kwit_planner_workspace_size(planner, request.budget);
    char *memory = test_malloc(request.workspace_size + 1);
    request.workspace = memory + 1;
    int64_t before = game.allocations;
    assert_int_equal(answer(planner, request, KWIT_OK).step_count, 2);
    assert_int_equal(game.allocations, before);
    request.workspace_size--;
    (void)answer(planner, request, KWIT_BAD_ARGUMENT);
    test_free(memory);
    kwit_planner_destroy(planner);
}

static void a_barred_step_is_planned_around(void **state) {
    (void)state;
    kwit_loader loader = kwit_loader_begin(NULL, NULL);
    const char *text = "{walk: {gives: there, do: x}, crawl: {gives: there, cost: 5}}";
    kwit_domain domain = {0};
    assert_true(
        kwit_domain_read(&domain, &loader, &loader.scratch,
                         kwit_yaml_parse(&loader, kwit_loader_adopt(&loader, "f", text, strlen(text))),
                         (const char *const[]){"do", NULL}));
    kwit_search_task task = {
        .state = &(uint64_t){0},
        .goal = {&(int32_t){kwit_literal(kwit_domain_find_atom(&domain, "there"), true)}, 1},
        .barred = (const bool[]){true, false},
        .budget = 2,
        .workspace = kwit_arena_take(&loader.scratch, kwit_search_size(&domain, 2), 1)};
    assert_true(kwit_search(&domain, &task).cost == 5);
    (void)kwit_loader_end(&loader);
}

static void bad_calls_are_refused_and_change_no_step(void **state) {
    (void)state;
    kwit_planner *planner = woodcutter(NULL);
    assert_int_equal(kwit_planner_add_step(planner, "wait", NULL, "a", 1, &error), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_planner_add_step(planner, "x", "a !a", "b", 1, &error), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_planner_add_step(planner, "x", NULL, "b", -1, &error), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_planner_add_step(planner, "x", NULL, "b", NAN, &error), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_planner_add_step(NULL, "x", NULL, "b", 1, &error), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_planner_step_count(planner), 8);
    (void)answer(planner, request_for("hungry !hungry", "has_axe"), KWIT_BAD_ARGUMENT);
    (void)answer(planner, request_for("", "hungry !hungry"), KWIT_BAD_ARGUMENT);
    (void)answer(planner, request_for("", NULL), KWIT_BAD_ARGUMENT);
    (void)answer(planner, (kwit_plan_request){.goal = "hungry"}, KWIT_BAD_ARGUMENT);
    kwit_planner_clear(planner);
    assert_true(!kwit_planner_step_name(planner, 0) && !kwit_planner_atom_name(planner, 0));
    assert_int_equal(ask(planner, "", "hungry").outcome, KWIT_PLAN_UNREACHABLE);
    kwit_planner_destroy(planner);
}

static void one_load_reports_every_error_and_warning(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    const char *text = "kartwit: 1\nsteps:\n  a: {need: x, gives: y}\n  b: {gives: 'y !y', cost: -1}\n"
                       "  c: {needs: has-axe, gives: '! y'}\n  d: {needs: y}\n";
    assert_null(kwit_planner_parse("s.yaml", text, strlen(text), &host, NULL));
    assert_true(game.errors == 3 && game.warnings == 3);
    assert_contains(game.heard, "s.yaml:3:7: unknown key 'need' in step 'a'; did you mean 'needs'?");
}

static void an_unquoted_negation_is_never_dropped(void **state) {
    (void)state;
    kwit_planner *planner = parse("kartwit: 1\nsteps:\n  s:\n    needs: !a b\n    gives: !c\n");
    assert_int_equal(ask(planner, "a b", "!c").outcome, KWIT_PLAN_UNREACHABLE);
    assert_int_equal(ask(planner, "!a b", "!c").outcome, KWIT_PLAN_FOUND);
    kwit_planner_destroy(planner);
    assert_null(parse("kartwit: 1\nsteps:\n  s:\n    gives: !a !b\n"));
    assert_contains(error.message, "in quotes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_steps_of_cost_1_beat_one_of_cost_4),
        cmocka_unit_test(a_met_goal_a_misspelt_atom_and_a_short_buffer_are_three_answers),
        cmocka_unit_test(an_unreachable_goal_names_the_atom_at_the_root),
        cmocka_unit_test(anything_but_a_name_separates_atoms),
        cmocka_unit_test(a_chain_of_2000_atoms_is_planned_unless_the_budget_is_short),
        cmocka_unit_test(independent_errands_do_not_multiply_and_keep_their_order),
        cmocka_unit_test(with_facts_and_a_workspace_nothing_is_allocated),
        cmocka_unit_test(a_barred_step_is_planned_around),
        cmocka_unit_test(bad_calls_are_refused_and_change_no_step),
        cmocka_unit_test(one_load_reports_every_error_and_warning),
        cmocka_unit_test(an_unquoted_negation_is_never_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
