/* Files and games that were written against an earlier version of their base. */
#include "utility/load/expect.h"
#include "utility/rig.h"
#include "utility/run/group.h"

#define COMMON V1 "inputs: {x: {range: [0, 10]}, y: {range: [0, 10]}}\n"

static const char OLD[] =
    COMMON "params: {reach: 0.5, lean: 0.25}\n"
           "trees: {close: {product: [{name: inner, input: x}, 0.5]}, spare: {input: x, weight: 0.5}}\n"
           "select: {fallback: idle}\n"
           "actions:\n  idle: {score: 0.01}\n  chase: {score: {product: [$reach, {use: close}]}}\n"
           "  ram: {score: {product: [{name: keen, value: 0.1}, {name: rash, value: 0.5}]}}\n";

static const char NEW[] = COMMON
    "params: {pass_reach: 0.5}\n"
    "trees: {near: {product: [{name: inner, input: x}, 0.5]}, common: {name: shared, value: 0.5}}\n"
    "select: {fallback: idle}\n"
    "actions:\n  idle: {score: 0.01}\n  pursue: {score: {product: [$pass_reach, {use: near}]}}\n"
    "  block: {score: {product: [{name: both, value: 0.2}, {name: slot free, input: y}]}}\n"
    "  guard: {score: {product: [{name: both, value: 0.1}, {name: shot at, value: 0.5}, {use: common}]}}\n"
    "moved:\n  params: {reach: pass_reach, lean: {was: 0.25}}\n"
    "  trees: {close: near, spare: {was: {input: x, weight: 0.5}}}\n"
    "  actions: {chase: pursue, ram: null}\n"
    "  nodes:\n    ram: {keen: {action: guard, name: shot at}}\n"
    "    block:\n      both: [both, {action: guard}]\n      under fire: {action: guard, name: shot at}\n"
    "      shared: {tree: common}\n      gone: null\n"
    "      hand free: {name: slot free, was: {input: x, range: [0, 20]}}\n";

/* `middle` extends new.yaml, and `top` extends that. NULL if it does not load. */
static kwit_behaviour *load_over(test_game *game, const char *middle, const char *top) {
    static char texts[2][1024];
    static const test_file files[] = {
        {"top.yaml", texts[0]}, {"middle.yaml", texts[1]}, {"new.yaml", NEW}, {0}};
    (void)snprintf(texts[0], sizeof texts[0], V1 "extends: middle.yaml\n%s", top);
    (void)snprintf(texts[1], sizeof texts[1], V1 "extends: new.yaml\n%s", middle);
    *game = (test_game){.files = files};
    kwit_host host = test_game_host(game);
    return kwit_behaviour_load("top.yaml", &host, NULL);
}

/* After one tick with x at 5 and y at 10. Unpatched, pursue scores 0.125, block 0.2 and guard 0.025. */
static rig run_over(test_game *game, const char *middle, const char *top) {
    kwit_behaviour *behaviour = load_over(game, middle, top);
    if (!behaviour)
        fail_msg("%s", game->heard);
    rig r = rig_with(behaviour, NULL);
    set(r, "x", 5);
    set(r, "y", 10);
    tick(r);
    return r;
}

static void assert_heard(const test_game *game, const char *words) {
    if (!strstr(game->heard, words))
        fail_msg("no '%s' in: %s", words, game->heard);
}

static void an_old_name_reaches_its_new_place_without_a_warning(void **state) {
    (void)state;
    const struct {
        const char *top, *action;
        double score;
    } cases[] = {
        {"params: {reach: 1}", "pursue", 0.25},
        {"actions: {mine: {score: $reach}}", "mine", 0.5},
        {"params: {lean: 0.75}\nactions: {mine: {score: $lean}}", "mine", 0.75},
        {"actions: {mine: {score: $lean}}", "mine", 0.25},
        {"trees: {close: 0.8}", "pursue", 0.4},
        {"actions: {mine: {score: {use: close}}}", "mine", 0.25},
        {"actions: {mine: {score: {use: close}, nodes: {inner: 1}}}", "mine", 0.5},
        {"actions: {mine: {score: {use: spare}}}", "mine", 0.25},
        {"actions: {chase: {weight: 2}}", "pursue", 0.25},
        {"actions: {chase: {nodes: {inner: 1}}}", "pursue", 0.25},
        {"actions: {chase: {nodes: {close: {weight: 4}}}}", "pursue", 0.5},
        {"actions: {mine: {score: {input: action.running, of: chase, to: [0.3, 1]}}}", "mine", 0.3},
        {"actions: {block: {nodes: {under fire: 1}}}", "guard", 0.05},
        {"actions: {block: {nodes: {under fire: null}}}", "guard", 0.05},
        {"actions: {ram: {nodes: {keen: 1}}}", "guard", 0.05},
        {"actions: {block: {nodes: {both: {weight: 2}}}}", "block", 0.4},
        {"actions: {block: {nodes: {both: {weight: 2}}}}", "guard", 0.05},
        {"actions: {block: {nodes: {shared: 1}}}", "guard", 0.05},
        {"actions: {block: {nodes: {hand free: {range: [0, 10]}}}}", "block", 0.1},
        {"actions: {block: {nodes: {slot free: {range: [0, 40]}}}}", "block", 0.05},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_game game;
        rig r = run_over(&game, cases[i].top, "");
        if (game.warnings > 0 || !(fabs(score(r, cases[i].action) - cases[i].score) < 1e-6))
            fail_msg("%s: scores %g; %s", cases[i].top, score(r, cases[i].action), game.heard);
        rig_close(r);
    }
}

static void deleting_an_action_by_its_old_name_deletes_it(void **state) {
    (void)state;
    test_game game;
    rig r = run_over(&game, "", "actions: {chase: null}");
    assert_int_equal(kwit_behaviour_find(r.behaviour, KWIT_PART_ACTION, "pursue"), -1);
    assert_int_equal(kwit_behaviour_find(r.behaviour, KWIT_PART_ACTION, "chase"), -1);
    assert_int_equal(game.warnings, 0);
    rig_close(r);
}

static void two_files_that_patch_a_redefined_node_both_count(void **state) {
    (void)state;
    test_game game;
    rig r = run_over(&game, "actions: {block: {nodes: {hand free: {range: [0, 10]}}}}",
                     "actions: {block: {nodes: {hand free: {weight: 3}}}}");
    assert_near(score(r, "block"), 0.2 * 0.5 * 3, 1e-6);
    rig_close(r);
}

static void a_name_that_moves_twice_is_followed_to_the_end(void **state) {
    (void)state;
    test_game game;
    rig r = run_over(&game, "params: {pass_reach: null, span: 0.5}\nmoved: {params: {pass_reach: span}}",
                     "params: {reach: 1}");
    assert_near(score(r, "pursue"), 0.25, 1e-6);
    rig_close(r);
}

static void a_patch_of_a_retired_name_loads_with_a_warning_at_its_place(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"params: {lean: 1}", "middle.yaml:3:10"},
        {"trees: {spare: 1}", "middle.yaml:3:9"},
        {"actions: {ram: {weight: 9}}", "middle.yaml:3:11"},
        {"actions: {ram: null}", "middle.yaml:3:11"},
        {"actions: {ram: {nodes: {rash: 9}}}", "middle.yaml:3:25"},
        {"actions: {block: {nodes: {gone: 9}}}", "middle.yaml:3:27"},
        {"actions: {block: {nodes: {spare: 9}}}", "middle.yaml:3:27"},
        {"select: {fallback: ram}", "middle.yaml:3:20"},
        {"params: {reach: 9, pass_reach: 0.5}", "middle.yaml:3:10"},
        {"actions: {guard: {score: 0.025}, block: {nodes: {under fire: 9}}}", "middle.yaml:3:50"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_game game;
        rig r = run_over(&game, cases[i][0], "");
        assert_heard(&game, cases[i][1]);
        assert_heard(&game, "no longer has an effect");
        assert_int_equal(game.warnings, 1);
        assert_near(score(r, "pursue") + score(r, "block") + score(r, "guard"), 0.35, 1e-6);
        rig_close(r);
    }
}

static void a_retired_action_reads_as_never_having_run(void **state) {
    (void)state;
    test_game game;
    rig r =
        run_over(&game, "",
                 "actions:\n  a: {score: {input: action.time_since, of: ram, range: [3, 4], weight: 0.3}}\n"
                 "  b: {score: {input: action.running, of: ram, is: false, weight: 0.4}}\n"
                 "  c: {score: {input: action.time_running, of: ram, range: [0, 1], to: [0.5, 1]}}");
    assert_true(score(r, "a") == 0.3f && score(r, "b") == 0.4f && score(r, "c") == 0.5f);
    assert_heard(&game, "retired the action 'ram'");
    rig_close(r);
}

static void expectations_and_fallbacks_follow_old_names(void **state) {
    (void)state;
    test_game game;
    rig r = run_over(&game, "",
                     "select: {min_score: 0.9, fallback: chase}\nexpect:\n"
                     "  - {given: {x: 10}, params: {reach: 2}, wins: chase, scores: {chase: 1}}\n"
                     "  - {running: ram, wins: ram, target: 0, scores: {ram: 1}}");
    assert_winner(r, "pursue");
    assert_heard(&game, "expectation is skipped");
    kwit_loader loader = kwit_loader_begin(NULL, NULL);
    assert_true(kwit_behaviour_test(&loader, r.behaviour));
    assert_ok(kwit_loader_end(&loader));
    rig_close(r);
}

static void a_game_may_set_and_force_by_old_names(void **state) {
    (void)state;
    test_game game;
    rig r = run_over(&game, "", "");
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "reach", 0.1f));
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "lean", 1));
    assert_ok(kwit_agents_force_action(r.agents, r.agent, "ram", KWIT_NO_TARGET));
    tick(r);
    assert_winner(r, "block");
    assert_ok(kwit_agents_force_action(r.agents, r.agent, "chase", KWIT_NO_TARGET));
    tick(r);
    assert_winner(r, "pursue");
    assert_near(score(r, "pursue"), 0.025, 1e-6);
    assert_int_equal(kwit_agents_force_action(r.agents, r.agent, "never", KWIT_NO_TARGET), KWIT_NOT_FOUND);
    rig_close(r);
}

static void parameters_blend_from_a_behaviour_that_has_the_old_names(void **state) {
    (void)state;
    kwit_behaviour *old = parse(OLD), *new = parse(NEW);
    kwit_behaviour *keen = parse(V1 "params: {reach: 1.5}\nactions: {a: {score: $reach}}");
    kwit_group group = kwit_group_make(new, 1, NULL);
    int32_t slot = kwit_group_add(&group, 0);
    kwit_blackboard blackboard = kwit_group_blackboard(&group, slot);
    kwit_blackboard_blend_params(blackboard, old, keen, 0.25f);
    assert_true(kwit_blackboard_param(blackboard, 0) == 0.75f);
    kwit_group_free(&group);
    kwit_behaviour_destroy(old);
    kwit_behaviour_destroy(new);
    kwit_behaviour_destroy(keen);
}

static void a_set_parameter_and_a_forced_action_outlive_their_renaming(void **state) {
    (void)state;
    rig r = rig_open(OLD);
    kwit_behaviour *new = parse(NEW);
    set(r, "x", 5);
    set(r, "y", 10);
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "reach", 0.1f));
    assert_ok(kwit_agents_force_action(r.agents, r.agent, "chase", KWIT_NO_TARGET));
    tick(r);
    assert_ok(kwit_agents_set_behaviour(r.agents, new));
    tick(r);
    assert_winner(r, "pursue");
    assert_near(score(r, "pursue"), 0.025, 1e-6);
    rig_close(r);
    kwit_behaviour_destroy(new);
}

static void a_faulty_move_is_refused_with_its_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"moved: {params: {a: pass_raech}}", "did you mean 'pass_reach'?"},
        {"moved: {params: {a: null}}", "give its last definition"},
        {"params: {a: 1}\nmoved: {params: {a: pass_reach}}", "still has the parameter 'a'"},
        {"moved: {actions: {a: {was: 1}}}", "'was' is only for"},
        {"moved: {trees: {a: {action: block}}}", "only a node moves"},
        {"moved: {nodes: {block: {a: {action: nobody}}}}", "no action 'nobody'"},
        {"moved: {nodes: {block: {a: {action: guard, tree: near}}}}", "both 'action' and 'tree'"},
        {"moved: {nodes: {block: [a]}}", "moved nodes"},
        {"moved: {prams: {}}", "params"},
        {"moved: [a]", "'moved'"},
        {"actions: {block: {nodes: {never: 1}}}", "no node named 'never'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_game game;
        assert_null(load_over(&game, "", cases[i][0]));
        assert_heard(&game, cases[i][1]);
        assert_int_equal(game.errors, 1);
    }
}

/* ---- A built-in base that has gained uses of its names ---- */

static const char SHIPPED[] =
    V1 "inputs: {t.x: {range: [0, 1]}}\ntargets: {t: {}}\nparams: {keen: 0.5}\ntrees: {calm: 0.25}\n"
       "channels: {side: {}}\nactions:\n  old: {for_each: t, score: {use: calm}}\n"
       "  added:\n    score: {sum: [$keen, {use: calm}, {input: action.running, of: old, to: [0.125, 1]}]}\n"
       "    do: {go: {speed: 2, care: 1}}\n  added_aside: {channel: side, score: 1}\n";

static rig run_over_shipped(test_game *game, const char *top) {
    static const kwit_argument_row arguments[] = {{.name = "speed"}, {.name = "care"}};
    static const kwit_manoeuvre_row manoeuvres[] = {
        {.name = "go", .arguments = arguments, .argument_count = 2}};
    static const kwit_builtin builtins[] = {{"shipped.yaml", SHIPPED, sizeof SHIPPED - 1}, {0}};
    static const test_file no_files[] = {{0}};
    char text[512];
    int length = snprintf(text, sizeof text, V1 "extends: shipped.yaml\n%s", top);
    *game = (test_game){.files = no_files};
    kwit_host host = test_game_host(game);
    kwit_loader loader = kwit_loader_begin(&host, NULL);
    loader.builtins = builtins;
    kwit_behaviour *behaviour =
        kwit_behaviour_build(&loader, &(kwit_vocabulary){.manoeuvres = KWIT_TABLE(manoeuvres)},
                             &(kwit_layer){"top.yaml", text, (size_t)length}, 1);
    if (kwit_loader_end(&loader) != KWIT_OK)
        fail_msg("%s", game->heard);
    rig r = rig_with(behaviour, NULL);
    tick(r);
    return r;
}

static void deleting_a_name_that_a_built_in_file_uses_leaves_that_use_working(void **state) {
    (void)state;
    test_game game;
    rig r = run_over_shipped(&game, "params: {keen: null}\ntrees: {calm: null}\nactions: {old: null}");
    assert_true(score(r, "added") == 0.875f);
    assert_int_equal(kwit_agents_set_param(r.agents, r.agent, "keen", 1), KWIT_NOT_FOUND);
    rig_close(r);
}

static void deleting_a_built_in_channel_deletes_its_built_in_actions(void **state) {
    (void)state;
    test_game game;
    rig r = run_over_shipped(&game, "channels: {side: null}");
    assert_int_equal(kwit_behaviour_count(r.behaviour, KWIT_PART_ACTION), 2);
    rig_close(r);
}

static void a_tree_about_targets_scores_0_in_a_built_in_action_without_any(void **state) {
    (void)state;
    test_game game;
    rig r = run_over_shipped(&game, "trees: {calm: {input: t.x, to: [1, 2]}}");
    assert_true(score(r, "added") == 0.625f);
    assert_heard(&game, "'added' has no target");
    rig_close(r);
}

static void a_files_own_manoeuvre_gets_only_the_arguments_that_it_declares(void **state) {
    (void)state;
    test_game game;
    rig r = run_over_shipped(&game, "manoeuvres: {go: {arguments: {speed: 1}}}");
    float speed = 0;
    assert_ok(kwit_agents_get_argument(r.agents, r.agent, 0, "speed", &speed, NULL));
    assert_true(speed == 2);
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_name_reaches_its_new_place_without_a_warning),
        cmocka_unit_test(deleting_an_action_by_its_old_name_deletes_it),
        cmocka_unit_test(two_files_that_patch_a_redefined_node_both_count),
        cmocka_unit_test(a_name_that_moves_twice_is_followed_to_the_end),
        cmocka_unit_test(a_patch_of_a_retired_name_loads_with_a_warning_at_its_place),
        cmocka_unit_test(a_retired_action_reads_as_never_having_run),
        cmocka_unit_test(expectations_and_fallbacks_follow_old_names),
        cmocka_unit_test(a_game_may_set_and_force_by_old_names),
        cmocka_unit_test(parameters_blend_from_a_behaviour_that_has_the_old_names),
        cmocka_unit_test(a_set_parameter_and_a_forced_action_outlive_their_renaming),
        cmocka_unit_test(a_faulty_move_is_refused_with_its_cause),
        cmocka_unit_test(deleting_a_name_that_a_built_in_file_uses_leaves_that_use_working),
        cmocka_unit_test(deleting_a_built_in_channel_deletes_its_built_in_actions),
        cmocka_unit_test(a_tree_about_targets_scores_0_in_a_built_in_action_without_any),
        cmocka_unit_test(a_files_own_manoeuvre_gets_only_the_arguments_that_it_declares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
