/* Variables, and what an action did with one target. */
#include "utility/rig.h"

#define NOBODY KWIT_NO_TARGET
#define EVENTS "events: {poke: {target: t}, dawn: {}}\n"
#define GRUDGE(keys)                                                                                         \
    ABCD EVENTS "variables: {t.grudge: {range: [0, 10], " keys                                               \
                " changes: [{event: poke, add: 1}, {event: dawn, set: 0}]}}\n"                               \
                "actions: {idle: {score: 0.01}, hit: {for_each: t, score: {input: t.grudge}}}"

static const float ONES[] = {1, 1, 1, 1};

static float variable(rig r, const char *name, uint32_t target) {
    float value = NAN;
    assert_ok(kwit_agents_get_variable(r.agents, r.agent, name, target, &value));
    return value;
}

static void poke(rig r, uint32_t by, float amount) {
    assert_ok(kwit_agents_report_event(r.agents, r.agent, "poke", by, NULL, amount));
}

static void a_grudge_follows_its_target_out_of_the_list_and_back(void **state) {
    (void)state;
    rig r = rig_open(GRUDGE(""));
    poke(r, 70, 4);
    set_targets(r, 2, (uint32_t[]){5, 6}, ONES);
    assert_string_equal(winners(r, 3), "iii");
    set_targets(r, 3, (uint32_t[]){5, 70, 6}, ONES);
    assert_string_equal(winners(r, 1), "h");
    assert_int_equal(decision(r, 0).target, 70);
    assert_near(score(r, "hit"), 0.4, 1e-6);
    poke(r, 6, 100);
    poke(r, NOBODY, 1);
    assert_true(variable(r, "t.grudge", 6) == 10 && variable(r, "t.grudge", 70) == 4);
    assert_ok(kwit_agents_report_event(r.agents, r.agent, "dawn", NOBODY, NULL, 1));
    assert_string_equal(winners(r, 1), "i");
    rig_close(r);
}

static void fading_does_not_depend_on_the_frame_rate(void **state) {
    (void)state;
    const int rates[] = {2, 60, 1000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        rig halving = rig_open(GRUDGE("half_life: 2,")), steady = rig_open(GRUDGE("fade: 0.001,"));
        poke(halving, 1, 8);
        poke(steady, 1, 8);
        for (int n = 0; n < 6 * rates[i]; n++) {
            assert_ok(kwit_agents_update(halving.agents, 1.0 / rates[i]));
            assert_ok(kwit_agents_update(steady.agents, 1.0 / rates[i]));
        }
        assert_near(variable(halving, "t.grudge", 1), 1, 1e-4);
        assert_near(variable(steady, "t.grudge", 1), 7.994, 1e-5);
        rig_close(halving);
        rig_close(steady);
    }
}

static void a_full_table_forgets_the_faintest(void **state) {
    (void)state;
    rig r = rig_open(GRUDGE("most: 2,"));
    poke(r, 1, 5);
    poke(r, 2, 2);
    poke(r, 3, 3);
    assert_true(variable(r, "t.grudge", 1) == 5 && variable(r, "t.grudge", 2) == 0);
    assert_true(variable(r, "t.grudge", 3) == 3);
    rig_close(r);
}

static void with_picks_the_events_that_count(void **state) {
    (void)state;
    rig r = rig_open(ABCD EVENTS "variables: {cuts: {changes: [{event: poke, with: [axe, knife], add: 2}]}}\n"
                                 "actions: {idle: {score: {input: cuts}}}");
    const char *weapons[] = {"axe", "feather", NULL, "knife"};
    for (int i = 0; i < 4; i++)
        assert_ok(kwit_agents_report_event(r.agents, r.agent, "poke", 1, weapons[i], 1));
    assert_true(variable(r, "cuts", NOBODY) == 4);
    rig_close(r);
}

static void an_action_changes_variables_as_it_starts_runs_and_ends(void **state) {
    (void)state;
    rig r =
        rig_open(ABCD "variables:\n  starts: {changes: [{starts: work, add: 1}]}\n"
                      "  seconds: {changes: [{runs: work, add: 1}]}\n"
                      "  ends: {changes: [{ends: work, add: 1}]}\n"
                      "  done: {changes: [{done: work, add: 1}]}\n"
                      "  fails: {changes: [{fails: work, add: 1}]}\n"
                      "actions: {idle: {score: 0.5}, work: {score: {input: a}, timeout: 1, cooldown: 0.15}}");
    set(r, "a", 1);
    assert_string_equal(winners(r, 3), "www");
    set(r, "a", 0);
    assert_string_equal(winners(r, 2), "ii");
    set(r, "a", 1);
    assert_string_equal(winners(r, 2), "ww");
    assert_ok(kwit_agents_report_outcome(r.agents, r.agent, 0, KWIT_OUTCOME_DONE));
    assert_string_equal(winners(r, 13), "iwwwwwwwwwwii");
    assert_true(variable(r, "starts", NOBODY) == 3 && variable(r, "ends", NOBODY) == 3);
    assert_true(variable(r, "done", NOBODY) == 1 && variable(r, "fails", NOBODY) == 1);
    assert_near(variable(r, "seconds", NOBODY), 1.5, 1e-5);
    rig_close(r);
}

static void while_adds_by_the_score_for_each_target(void **state) {
    (void)state;
    rig r = rig_open(ABCD "variables:\n  t.seen: {changes: [{while: {input: t.x}, for_each: t, add: 2}]}\n"
                          "  crowd: {changes: [{while: {input: t.x}, for_each: t, add: 2}]}\n"
                          "actions: {idle: {score: {input: crowd}}}");
    set_targets(r, 3, (uint32_t[]){7, 8, 9}, (float[]){1, 0.25f, 0});
    (void)winners(r, 10);
    assert_near(variable(r, "t.seen", 7), 2, 1e-5);
    assert_near(variable(r, "t.seen", 8), 0.5, 1e-5);
    assert_true(variable(r, "t.seen", 9) == 0);
    assert_near(variable(r, "crowd", NOBODY), 2.5, 1e-5);
    rig_close(r);
}

static void variables_are_saved_and_are_reloaded_by_name(void **state) {
    (void)state;
    rig r = rig_open(GRUDGE("half_life: 1,"));
    poke(r, 3, 8);
    static char saved[8192];
    size_t length = 0;
    assert_ok(kwit_agents_save(r.agents, r.agent, saved, sizeof saved, &length));
    (void)winners(r, 10);
    float later = variable(r, "t.grudge", 3);
    assert_ok(kwit_agents_restore(r.agents, r.agent, saved, length));
    assert_true(variable(r, "t.grudge", 3) == 8);
    (void)winners(r, 10);
    assert_true(variable(r, "t.grudge", 3) == later);
    kwit_behaviour *edited =
        parse(ABCD "variables: {calm: {default: 2}, t.grudge: {most: 32}}\nactions: {idle: {score: 1}}");
    assert_ok(kwit_agents_set_behaviour(r.agents, edited));
    assert_true(variable(r, "t.grudge", 3) == later && variable(r, "calm", NOBODY) == 2);
    rig_close(r);
    kwit_behaviour_destroy(edited);
}

static void bad_calls_are_refused_with_the_cause(void **state) {
    (void)state;
    rig r = rig_open(GRUDGE(""));
    assert_int_equal(kwit_agents_report_event(r.agents, r.agent, "pokes", 1, NULL, 1), KWIT_NOT_FOUND);
    assert_contains(kwit_agents_error(r.agents)->text, "'poke'");
    assert_int_equal(kwit_agents_report_event(r.agents, r.agent, NULL, 1, NULL, 1), KWIT_NOT_FOUND);
    assert_int_equal(kwit_agents_report_event(r.agents, r.agent, "poke", 1, NULL, NAN), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_agents_set_variable(r.agents, r.agent, "a", 1, 1), KWIT_NOT_FOUND);
    assert_contains(kwit_agents_error(r.agents)->text, "is an input");
    assert_int_equal(kwit_agents_set_variable(r.agents, r.agent, NULL, 1, 1), KWIT_NOT_FOUND);
    assert_int_equal(kwit_agents_set_variable(r.agents, r.agent, "t.grudge", 1, INFINITY), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_agents_get_variable(r.agents, r.agent, "t.grudge", 1, NULL), KWIT_BAD_ARGUMENT);
    assert_true(variable(r, "t.grudge", 1) == 0);
    rig_close(r);
}

static void bad_files_are_refused_with_the_cause(void **state) {
    (void)state;
#define CHANGE(change) ABCD EVENTS "actions: {go: {score: 1}}\nvariables: {v: {changes: [" change "]}}"
    const char *cases[][2] = {
        {CHANGE("{event: pokes, add: 1}"), "did you mean 'poke'?"},
        {CHANGE("{starts: goo, add: 1}"), "did you mean 'go'?"},
        {CHANGE("{add: 1}"), "does not say when"},
        {CHANGE("{event: poke}"), "either 'add' or 'set'"},
        {CHANGE("{event: poke, starts: go, add: 1}"), "both 'event' and 'starts'"},
        {CHANGE("{starts: go, with: axe, add: 1}"), "'with' is only for"},
        {CHANGE("{while: {input: t.x}, add: 1}"), "for_each: t"},
        {ABCD "actions: {go: {score: 1}}\nvariables: {a: {}}", "is an input too"},
        {ABCD "actions: {go: {score: 1}}\nvariables: {v: {half_life: -1}}", "'half_life'"},
        {ABCD "actions: {go: {score: {input: action.running, same_target: true}}}", "no target here"},
        {ABCD "actions: {go: {for_each: t, score: {input: action.running, of: idle, same_target: true}}, "
              "idle: {score: 1}}",
         "'idle' has no targets"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        kwit_error error;
        assert_null(kwit_behaviour_parse("test.yaml", cases[i][0], strlen(cases[i][0]), NULL, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

static float score_for(rig r, const char *action, uint32_t target) {
    kwit_score scores[32];
    int32_t count = 0, index = kwit_behaviour_find(r.behaviour, KWIT_PART_ACTION, action);
    assert_ok(kwit_agents_get_scores(r.agents, r.agent, -1, scores, 32, &count));
    for (int32_t i = 0; i < count; i++) {
        if (scores[i].action == index && scores[i].target == target)
            return scores[i].score;
    }
    return NAN;
}

static void same_target_tells_the_targets_of_an_action_apart(void **state) {
    (void)state;
    rig r = rig_open(
        ABCD
        "channels: {mind: {}}\nactions:\n  greet: {for_each: t, score: {input: t.x}}\n"
        "  any: {channel: mind, for_each: t, score: {input: action.running, of: greet}}\n"
        "  same: {channel: mind, for_each: t, score: {input: action.running, of: greet, same_target: true}}\n"
        "  ago: {channel: mind, for_each: t,\n"
        "        score: {input: action.time_since, of: greet, same_target: true, range: [0, 10]}}");
    set_targets(r, 3, (uint32_t[]){7, 8, 9}, (float[]){0, 1, 0});
    (void)winners(r, 2);
    assert_true(score_for(r, "any", 7) == 1 && score_for(r, "any", 8) == 1);
    assert_true(score_for(r, "same", 7) == 0 && score_for(r, "same", 8) == 1);
    set_targets(r, 3, (uint32_t[]){9, 7, 8}, (float[]){0, 1, 0});
    (void)winners(r, 11);
    assert_true(score_for(r, "ago", 7) == 0 && score_for(r, "ago", 9) == 1);
    assert_near(score_for(r, "ago", 8), 0.1, 1e-5);
    set_targets(r, 1, (uint32_t[]){8}, ONES);
    assert_string_equal(winners(r, 1), "g");
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grudge_follows_its_target_out_of_the_list_and_back),
        cmocka_unit_test(fading_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(a_full_table_forgets_the_faintest),
        cmocka_unit_test(with_picks_the_events_that_count),
        cmocka_unit_test(an_action_changes_variables_as_it_starts_runs_and_ends),
        cmocka_unit_test(while_adds_by_the_score_for_each_target),
        cmocka_unit_test(variables_are_saved_and_are_reloaded_by_name),
        cmocka_unit_test(bad_calls_are_refused_with_the_cause),
        cmocka_unit_test(bad_files_are_refused_with_the_cause),
        cmocka_unit_test(same_target_tells_the_targets_of_an_action_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
