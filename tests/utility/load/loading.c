/* Files: layers, patches, errors, warnings, expectations, limits and a built-in vocabulary. */
#include "utility/load/expect.h"
#include "utility/rig.h"
#include "utility/run/group.h"

static const char BASE[] = V1 "params: {p: 0.5}\ninputs: {x: {range: [0, 10]}}\ncurves: {s: {logistic: "
                              "{midpoint: 0.5, steepness: 3}}}\n"
                              "trees: {shared: {product: [{name: inner, input: x}, 0.5]}}\nmanoeuvres: {go: "
                              "{arguments: {a: 1, b: 2}}}\n"
                              "actions:\n  first: {score: $p, do: {go: {a: 5}}}\n"
                              "  second: {score: {product: [{name: room, input: x, to: [0, 0.5]}, {name: "
                              "half, value: 0.5}]}, weight: 2}\n"
                              "  third: {score: {use: shared}}\n  fourth: {score: {use: shared}}\n  fifth: "
                              "{score: {input: x, curve: s}, weight: 0.1}\n";

/* top.yaml, with x at 5, after one tick. */
static rig over_base(test_game *game, const char *top) {
    static test_file files[] = {
        {"top.yaml", NULL},
        {"lib/base.yaml", BASE},
        {"lib/easy.yaml", V1 "extends: base.yaml\nparams: {p: 0.1}"},
        {"lib/bully.yaml", V1 "extends: ../lib/./base.yaml\nactions: {ram: {score: $p}}"},
        {0},
    };
    files[0].text = top;
    *game = (test_game){.files = files};
    kwit_host host = test_game_host(game);
    kwit_behaviour *behaviour = kwit_behaviour_load("top.yaml", &host, NULL);
    if (!behaviour)
        fail_msg("%s", game->heard);
    rig r = rig_with(behaviour, NULL);
    set(r, "x", 5);
    tick(r);
    return r;
}

static void a_shared_base_is_applied_once(void **state) {
    (void)state;
    test_game game;
    rig r = over_base(&game, V1 "extends: [lib/easy.yaml, lib/bully.yaml]");
    assert_true(score(r, "first") == 0.1f && score(r, "ram") == 0.1f);
    rig_close(r);
    assert_true(game.bytes == 0 && game.files_open == 0 && game.warnings == 0);
}

static void maps_merge_null_deletes_and_scores_and_commands_replace(void **state) {
    (void)state;
    test_game game;
    rig r = over_base(
        &game,
        V1 "extends: lib/base.yaml\ncurves: {s: {logistic: {midpoint: 0}}}\nactions:\n  new: {score: 0.01}\n "
           " third: null\n"
           "  second: {score: {input: x, weight: 0.2}}\n  fourth: {weight: 0}\n  first: {do: {go: {b: 7}}}");
    const char *order[] = {"first", "second", "fourth", "fifth", "new"};
    assert_int_equal(kwit_behaviour_count(r.behaviour, KWIT_PART_ACTION), 5);
    for (int32_t i = 0; i < 5; i++)
        assert_string_equal(kwit_behaviour_name(r.behaviour, KWIT_PART_ACTION, i), order[i]);
    assert_true(score(r, "second") == 0.2f && score(r, "fourth") == 0);
    assert_near(score(r, "fifth"), 0.1 * tanh(0.75) / tanh(1.5), 1e-6);
    float a = 0, b = 0;
    assert_ok(kwit_agents_get_argument(r.agents, r.agent, 0, "a", &a, NULL));
    assert_ok(kwit_agents_get_argument(r.agents, r.agent, 0, "b", &b, NULL));
    assert_true(a == 1 && b == 7);
    rig_close(r);
}

static void a_patch_changes_one_node_of_one_action(void **state) {
    (void)state;
    const struct {
        const char *patch;
        float second, third;
    } cases[] = {
        {"second: {nodes: {room: {range: [0, 5]}}}", 0.5f, 0.25f},
        {"second: {nodes: {room: {to: null}}}", 0.5f, 0.25f},
        {"second: {nodes: {half: null}}", 0.5f, 0.25f},
        {"second: {nodes: {half: 2, room: {sum: [1, 2]}}}", 6, 0.25f},
        {"third: {nodes: {inner: {curve: {power: 2}}}}", 0.25f, 0.125f},
        {"third: {nodes: {inner: {weight: 2}, shared: {weight: 3}}}", 0.25f, 1.5f},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char top[256];
        test_game game;
        (void)snprintf(top, sizeof top, V1 "extends: lib/base.yaml\nactions: {%s}", cases[i].patch);
        rig r = over_base(&game, top);
        assert_true(score(r, "second") == cases[i].second && score(r, "third") == cases[i].third &&
                    score(r, "fourth") == 0.25f);
        rig_close(r);
    }
}

static void layers_given_to_the_api_stack_like_extends(void **state) {
    (void)state;
    const char *patch = V1 "actions: {second: {nodes: {half: 1}}}", *gentle = V1 "params: {p: 0.125}";
    kwit_layer layers[] = {
        {NULL, BASE, strlen(BASE)}, {NULL, patch, strlen(patch)}, {NULL, gentle, strlen(gentle)}};
    rig r = rig_with(kwit_behaviour_load_layers(layers, 3, NULL, NULL), NULL);
    set(r, "x", 5);
    assert_ok(kwit_agents_reload(r.agents));
    tick(r);
    assert_true(score(r, "first") == 0.125f && score(r, "second") == 0.5f);
    rig_close(r);
}

/* All that a load and its expectations say. */
static const test_game *diagnose(const char *text) {
    static test_game game;
    test_file files[] = {{"f.yaml", text}, {"base.yaml", BASE}, {0}};
    game = (test_game){.files = files};
    kwit_host host = test_game_host(&game);
    kwit_behaviour *behaviour = kwit_behaviour_load("f.yaml", &host, NULL);
    assert_int_equal(behaviour == NULL, game.errors > 0);
    kwit_loader loader = kwit_loader_begin(&host, NULL);
    if (behaviour)
        (void)kwit_behaviour_test(&loader, behaviour);
    (void)kwit_loader_end(&loader);
    kwit_behaviour_destroy(behaviour);
    game.files = NULL;
    assert_int_equal(game.bytes, 0);
    return &game;
}

#define SCORE(node) ABCD "actions: {x: {score: " node "}}"
#define ACTION(keys) ABCD "actions: {x: {score: 1, " keys "}}"
#define ONE "\nactions: {x: {score: 1}}"

static void each_fault_is_refused_once_with_its_place_and_mend(void **state) {
    (void)state;
    const char *cases[][2] = {
        {SCORE("{min: []}"), "f.yaml:5:28: 'min' needs a list"},
        {SCORE("{input: a, range: [1, 1]}"), "f.yaml:5:40: the ends of this range are equal"},
        {SCORE("{input: a, curve: {points: [[0, 0], [1, 1], [0.5, 1]]}}"),
         "f.yaml:5:66: the points are out of order"},
        {SCORE("{input: a, curve: {points: []}}"), "has no points"},
        {SCORE("{input: a, curve: {points: [[0, 0, 1]]}}"), "a list of 2 numbers"},
        {SCORE("{input: a, curve: smothstep}"), "did you mean 'smoothstep'?"},
        {SCORE("{input: a, curve: {power: 2, step: 1}}"), "one name or one key"},
        {SCORE("{input: a, curve: {power: -1}}"), "too small"},
        {SCORE("{input: a, curve: {logistic: {midpont: 1}}}"), "did you mean 'midpoint'?"},
        {SCORE("{input: a, rnage: [0, 1]}"), "did you mean 'range'?"},
        {SCORE("{input: a, to: [0,5, 1]}"), "a point for decimals"},
        {SCORE("{input: action.runing}"), "did you mean 'action.running'?"},
        {SCORE("{input: hunger}"), "declare it under 'inputs'"},
        {SCORE("{input: t.x}"), "'for_each: t'"},
        {SCORE("{input: a, is: big}"), "for a number, use 'range'"},
        {SCORE("{input: a, sum: [1]}"), "has both 'input' and 'sum'"},
        {SCORE("{weight: 2}"), "nothing to score"},
        {SCORE("{sum: [1], compensation: each}"), "only for a 'product'"},
        {SCORE("[1, 2]"), "a list is not a node"},
        {SCORE("a"), "write '{input: a}'"},
        {SCORE("$pace"), "declare it under 'params'"},
        {SCORE(".nan"), "a finite number"},
        {SCORE("{use: loop}") "\ntrees: {loop: {sum: [{use: loop}]}}", "uses itself"},
        {SCORE("{sum: [{use: bad}, {use: bad}]}") "\ntrees: {bad: {input: hunger}}", "unknown input"},
        {SCORE("1") "\ntrees: {spare: {input: hunger}}", "unknown input"},
        {ACTION("cooldwon: 1"), "did you mean 'cooldown'?"},
        {ACTION("cooldown: -1"), "at least 0"},
        {ACTION("weight:0"), "put a space after the colon"},
        {ACTION("chance: 30"), "at most 1"},
        {ACTION("cooldown: $p") "\nparams: {p: -1}", "f.yaml:6:13: $p is -1"},
        {ACTION("channel: item"), "declare it under 'channels'"},
        {ACTION("for_each: rival"), "declare it under 'targets'"},
        {ACTION("do: fly"), "declare it under 'manoeuvres'"},
        {ACTION("do: hit") "\nmanoeuvres: {hit: {target: t}}", "needs a target of the family 't'"},
        {ACTION("do: {go: {pace: 3}}") "\nmanoeuvres: {go: {arguments: {pace: {range: [0, 2]}}}}",
         "make it from 0 to 2"},
        {ACTION(
             "do: {go: {gait: trot}}") "\nmanoeuvres: {go: {arguments: {gait: {categories: [walk, run]}}}}",
         "use walk or run"},
        {ACTION("do: {go: {}, stop: {}}"), "names one manoeuvre"},
        {ACTION("do: go, goal: a") "\nmanoeuvres: {go: {}}", "not both"},
        {ACTION("channel: c") "\nselect: {fallback: x}\nchannels: {c: {}}", "on another channel"},
        {V1 "inputs: {m: {categories: [calm]}}\nactions: {x: {score: {input: m, is: clam}}}",
         "did you mean 'calm'?"},
        {V1 "inputs: {m: category}\nactions: {x: {score: {input: m}}}", "test it with 'is:"},
        {V1 "inputs: {m: {type: flag, range: [0, 2]}}" ONE, "a flag has no range"},
        {V1 "select: {policy: higest}" ONE, "did you mean 'highest'?"},
        {V1 "channels: {main: {}}" ONE, "under 'select'"},
        {V1 "params: {$p: 1}" ONE, "without its '$'"},
        {V1 "inputs: {}", "there are no actions"},
        {V1 "extends: f.yaml", "extends itself"},
        {V1 "extends: lost.yaml", "f.yaml:2:10:"},
        {V1 "extends: base.yaml\nactions: {secnod: {weight: 0}}", "did you mean 'second'?"},
        {V1 "extends: base.yaml\nactions: {second: {nodes: {rom: {weight: 0}}}}", "did you mean 'room'?"},
        {V1 "expect: [{given: {}}]" ONE, "expects nothing"},
        {V1 "expect: [{given: {mood: 1}, wins: x}]" ONE, "unknown input 'mood'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const test_game *game = diagnose(cases[i][0]);
        assert_contains(game->heard, cases[i][1]);
        if (game->errors != 1)
            fail_msg("%s", game->heard);
    }
}

static void one_run_reports_every_error(void **state) {
    (void)state;
    assert_int_equal(diagnose(V1 "colour: red\ninputs: {a: flg}\nactions:\n  x: {score: {input: b}, rank: "
                                 "high}\n  y: {score: {max: []}}")
                         ->errors,
                     5);
}

static void what_is_legal_but_surely_wrong_is_warned_of(void **state) {
    (void)state;
#define AB V1 "inputs: {a: {range: [0, 100]}}\nactions: {x: {score: "
    const char *cases[][2] = {
        {AB "{input: a, weight: 0.2}, min_score: 0.3}}", "'x' can never win: it scores at most 0.2"},
        {AB "{product: [{input: a}, 0]}}}", "can never win"},
        {AB "{input: a, to: [0.1, 0.4]}}, y: {score: 0.5}}", "'y' always beats it"},
        {AB "{input: a}}, y: {score: 0.1, rank: 1}}", "'y' always outranks it"},
        {AB "{input: a, range: [30, 120]}}}", "goes outside that of 'a', [0, 100]"},
        {AB "{input: a, curve: {points: [[0, 1], [1, 1]]}}}}", "this curve is flat"},
        {AB "{input: a, curve: {curvature_linear: {b: 2}}}}}", "this curve is flat"},
        {AB "{input: a, curve: curvature_logit}}}", "not a number when 1 goes in"},
        {AB "{input: a, curve: {curvature_polynomial: {k: 0.5, c: 0.2}}}}}", "when 0 goes in"},
        {AB "{input: a, curve: {curvature_polynomial: {m: 0.1, k: -1, c: 0.3}}}}}", "when 0.3 goes in"},
        {AB "{input: a, to: [1, 1]}}}", "this node is flat"},
        {AB "1}}", "the input 'a' is never used"},
        {AB "{input: a}}}\nparams: {p: 1}", "the parameter 'p' is never used"},
        {AB "{input: a}}}\nselect: {top: 2}", "does nothing with the policy 'highest'"},
        {AB "{input: a}, goal: fedd}}\nsteps: {eat: {gives: fed}}", "did you mean 'fed'?"},
        {V1 "extends: base.yaml\nactions: {secnod: null}", "did you mean 'second'?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const test_game *game = diagnose(cases[i][0]);
        assert_contains(game->heard, cases[i][1]);
        assert_true(game->errors == 0 && game->warnings == 1);
    }
    const char *sound[] = {
        AB "{input: a}, weight: 0}}",
        AB "{input: a, curve: {curvature_polynomial: {k: 0.5}}}}}",
        AB "{max: [0.1, {input: a, weight: 0.9}], curve: curvature_logit}}}",
        AB "{input: a, weight: 0.4}}, y: {score: 0.5, cooldown: 1}}",
        AB "{input: a, weight: $w}}, y: {score: 0.5}}\nparams: {w: 0}",
        AB "{input: a, curve: {bezier: [[0, 0, 0, 9], [1, 0]]}}}, y: {score: 0.5}}",
        AB "{product: [{input: a, weight: 0.6}, 0.6], compensation: each}}, y: {score: 0.5}}",
        AB "{input: a, curve: {sine: {cycles: 64}}}}}",
    };
    for (size_t i = 0; i < sizeof sound / sizeof *sound; i++)
        assert_string_equal(diagnose(sound[i])->heard, "[f.yaml]");
}

static void expectations_pass_or_say_why_not(void **state) {
    (void)state;
#define CASES(list)                                                                                          \
    ABCD "params: {w: 1}\nselect: {inertia: 1}\nactions:\n  x: {score: {product: [{input: a}, {name: keen, " \
         "input: b, delay: 1}]}, weight: $w}\n"                                                              \
         "  y: {for_each: t, score: {input: t.x}}\nexpect: " list
    assert_int_equal(
        diagnose(
            CASES(
                "[{wins: none}, {given: {a: 1, b: 0.5}, seconds: 1, wins: x, scores: {x: 0.5, y: [0, 0]}},\n"
                "{given: {a: 1, b: 1}, params: {w: 0}, seconds: 2, loses: x},\n"
                "{given: {t.x: 0.4, 't[1].x': 0.6}, wins: y, target: 1},\n"
                "{given: {t.x: 0.4, 't[1].x': 0.6}, running: y, wins: y, target: 0}]"))
            ->errors,
        0);
    assert_contains(
        diagnose(CASES("[{name: eager, given: {a: 1, b: 1, t.x: 0.3}, seconds: 0.9, wins: x}]"))->heard,
        "f.yaml:10:75: the expectation 'eager' fails: 'y' wins with 0.3, while 'x' scores 0 and is vetoed by "
        "'keen'");
    assert_int_equal(
        diagnose(CASES("[{given: {t.x: 1}, wins: y, target: 1, loses: y, scores: {y: 0.9}}]"))->errors, 3);
}

static void trees_that_double_at_each_level_are_refused(void **state) {
    (void)state;
    char text[4096];
    size_t used = kwit_format(text, sizeof text, V1 "trees:\n  t0: {name: leaf, value: 1}\n");
    for (int i = 1; i <= 30; i++)
        used += kwit_format(text + used, sizeof text - used, "  t%d: {sum: [{use: t%d}, {use: t%d}]}\n", i,
                            i - 1, i - 1);
    for (int patched = 0; patched < 2; patched++) {
        (void)kwit_format(text + used, sizeof text - used, "actions: {x: {score: {use: t30}%s}}",
                          patched ? ", nodes: {leaf: 2}" : "");
        const test_game *game = diagnose(text);
        assert_contains(game->heard, patched ? "the patches visit over" : "at most 65536 nodes");
        assert_true(game->peak_bytes < (size_t)128 << 20);
    }
}

static kwit_behaviour *with_vocabulary(const char *text) {
    static const kwit_input_row inputs[] = {{.name = "speed", .high = 10},
                                            {.name = "unread"},
                                            {.name = "rival.gap", .high = 4, .family = "rival"},
                                            {.name = "rival.pace", .high = 1, .family = "rival"}};
    static const kwit_list_row lists[] = {
        {"ahead", "rival", 2, ""}, {"behind", "rival", 2, ""}, {"unused", "rival", 2, ""}};
    static const kwit_argument_row arguments[] = {{.name = "offset", .low = -1, .high = 1}},
                                   settings[] = {{.name = "greed", .preset = 3}, {.name = "care"}};
    static const kwit_manoeuvre_row manoeuvres[] = {{"pass", "", "rival", arguments, 1, false}};
    const kwit_vocabulary vocabulary = {.inputs = KWIT_TABLE(inputs),
                                        .lists = KWIT_TABLE(lists),
                                        .manoeuvres = KWIT_TABLE(manoeuvres),
                                        .settings = KWIT_TABLE(settings)};
    kwit_loader loader = kwit_loader_begin(NULL, NULL);
    kwit_behaviour *behaviour =
        kwit_behaviour_build(&loader, &vocabulary, &(kwit_layer){"f", text, strlen(text)}, 1);
    assert_ok(kwit_loader_end(&loader));
    return behaviour;
}

static void only_the_built_in_inputs_that_are_read_are_fed(void **state) {
    (void)state;
    kwit_behaviour *b = with_vocabulary(V1 "inputs: {speed: {smooth: 1}, rival.pace: {range: [0, "
                                           "2]}}\nsettings: {care: {input: speed}}\nactions:\n"
                                           "  x: {for_each: ahead, score: {input: rival.gap}, do: {pass: "
                                           "{offset: {input: rival.gap, to: [-9, 0]}}}}\n"
                                           "  y: {for_each: behind, score: 1}");
    assert_true(b->feed_count == 1 && b->feeds[0].builtin == 0 && !b->lists[2].used);
    assert_true(b->lists[0].feed_count == 2 && b->lists[1].feed_count == 1 &&
                b->lists[1].feeds[0].builtin == -1);
    kwit_group group = kwit_group_make(b, 1, NULL);
    assert_true(kwit_group_add(&group, 5) == 0 && kwit_group_add(&group, 6) == 1);
    for (int32_t slot = 0; slot < 2; slot++) {
        kwit_blackboard blackboard = kwit_group_blackboard(&group, slot);
        kwit_blackboard_feed(blackboard, &b->feeds[0], 5);
        kwit_blackboard_set_count(blackboard, &b->lists[0], 1);
        kwit_blackboard_set_target(blackboard, &b->lists[0], 0, 9);
        kwit_blackboard_feed_target(blackboard, &b->lists[0], 0, &b->lists[0].feeds[1], 2);
    }
    kwit_blackboard due = kwit_group_blackboard(&group, 1);
    kwit_blackboard_set_due(due, 0.1f);
    kwit_group_decide(&group, 0, 1);
    assert_int_equal(kwit_blackboard_winner(kwit_group_blackboard(&group, 0), 0), -1);
    assert_true(kwit_blackboard_target(due, 0) == 9 &&
                kwit_blackboard_argument(due, kwit_blackboard_command(due, 0), 0) == -1);
    assert_true(kwit_blackboard_setting(due, 0) == 3 && kwit_blackboard_setting(due, 1) == 0.5f);
    kwit_group_free(&group);
    kwit_behaviour_destroy(b);
}

static void a_files_own_list_and_manoeuvre_shadow_built_in_ones(void **state) {
    (void)state;
    kwit_behaviour *b = with_vocabulary(
        V1
        "targets: {ahead: {}}\nmanoeuvres: {pass: {}}\nactions: {x: {for_each: ahead, score: 1, do: pass}}");
    assert_true(b->actions[0].list == 3 && b->actions[0].command.manoeuvre == 1 && !b->lists[0].used);
    kwit_behaviour_destroy(b);
}

static void parameters_blend_between_two_behaviours_by_name(void **state) {
    (void)state;
    kwit_behaviour *own = parse(V1 "params: {a: 1, b: 1}" ONE), *easy = parse(V1 "params: {b: 2, a: 0}" ONE),
                   *hard = parse(V1 "params: {b: 4}" ONE);
    kwit_group group = kwit_group_make(own, 1, NULL);
    assert_int_equal(kwit_group_add(&group, 0), 0);
    kwit_blackboard blackboard = kwit_group_blackboard(&group, 0);
    kwit_blackboard_blend_params(blackboard, easy, hard, 0.25f);
    assert_true(kwit_blackboard_param(blackboard, 0) == 1 && kwit_blackboard_param(blackboard, 1) == 2.5f);
    kwit_group_free(&group);
    kwit_behaviour_destroy(own);
    kwit_behaviour_destroy(easy);
    kwit_behaviour_destroy(hard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_base_is_applied_once),
        cmocka_unit_test(maps_merge_null_deletes_and_scores_and_commands_replace),
        cmocka_unit_test(a_patch_changes_one_node_of_one_action),
        cmocka_unit_test(layers_given_to_the_api_stack_like_extends),
        cmocka_unit_test(each_fault_is_refused_once_with_its_place_and_mend),
        cmocka_unit_test(one_run_reports_every_error),
        cmocka_unit_test(what_is_legal_but_surely_wrong_is_warned_of),
        cmocka_unit_test(expectations_pass_or_say_why_not),
        cmocka_unit_test(trees_that_double_at_each_level_are_refused),
        cmocka_unit_test(only_the_built_in_inputs_that_are_read_are_fed),
        cmocka_unit_test(a_files_own_list_and_manoeuvre_shadow_built_in_ones),
        cmocka_unit_test(parameters_blend_between_two_behaviours_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
