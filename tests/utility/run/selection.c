/* Who wins, and why. A string of letters is the winner at each tick of 0.1 s. */
#include "utility/rig.h"

#define assert_reason(r, why) assert_string_equal(kwit_reason_text(decision(r, 0).reason), why)

static void ties_go_to_file_order_and_all_vetoed_to_nobody_or_the_fallback(void **state) {
    (void)state;
    rig r = rig_open(ABCD "channels: {other: {fallback: z}}\n"
                          "actions: {y: {score: {input: a}}, x: {score: {input: b}}, z: {channel: other}}");
    tick(r);
    assert_winner(r, "-");
    assert_string_equal(winner(r, 1), "z");
    assert_int_equal(decision(r, 1).reason, KWIT_REASON_FALLBACK);
    set(r, "b", 0.5f);
    assert_string_equal(winners(r, 1), "x");
    set(r, "a", 0.5f);
    assert_string_equal(winners(r, 1), "y");
    rig_close(r);
}

static void a_score_equal_to_min_score_is_a_veto_and_the_action_overrides_its_channel(void **state) {
    (void)state;
    rig r = rig_open(ABCD "select: {min_score: 0.3, inertia: 1}\nactions: {x: {score: {input: a}}, y: "
                          "{score: {input: b}, min_score: 0.1}}");
    set(r, "a", 0.31f);
    assert_string_equal(winners(r, 1), "x");
    set(r, "a", 0.3f);
    assert_string_equal(winners(r, 1), "-");
    set(r, "b", 0.2f);
    assert_string_equal(winners(r, 1), "y");
    rig_close(r);
}

static void inertia_stops_dithering_but_not_an_emergency(void **state) {
    (void)state;
    rig r = rig_open(
        ABCD "select: {inertia: 0.1, min_time: 0.05}\n"
             "actions: {a: {score: 0.5}, b: {score: {input: b}}, emergency: {score: {input: c}, rank: 1}}");
    for (int i = 0; i < 20; i++) {
        set(r, "b", i % 2 ? 0.51f : 0.49f);
        assert_string_equal(winners(r, 1), "a");
        assert_reason(r, i % 2 ? "inertia" : "score");
        assert_true(score(r, "a") == 0.5f);
    }
    set(r, "c", 0.01f);
    assert_string_equal(winners(r, 1), "e");
    assert_reason(r, "rank");
    rig_close(r);
}

static void min_time_holds_until_it_expires_or_a_veto_or_a_rank_comes(void **state) {
    (void)state;
    for (int ending = 0; ending < 3; ending++) {
        rig r = rig_open(ABCD "select: {inertia: 0.2}\n"
                              "actions: {a: {score: {input: a}, min_time: 0.5}, b: {score: {input: b}}, c: "
                              "{score: {input: c}, rank: 1}}");
        set(r, "a", 0.2f);
        tick(r);
        set(r, "b", 0.9f);
        assert_string_equal(winners(r, 2), "aa");
        assert_reason(r, "min_time");
        set(r, "a", ending == 1 ? 0 : 0.2f);
        set(r, "c", ending == 2 ? 0.1f : 0);
        assert_string_equal(winners(r, 3), ((const char *[]){"aab", "bbb", "ccc"})[ending]);
        rig_close(r);
    }
}

static void a_cooldown_starts_when_the_action_stops_and_its_score_still_shows(void **state) {
    (void)state;
    rig r = rig_open(ABCD "actions: {a: {score: {input: a}, cooldown: 0.5}, b: {score: 0.3}}");
    set(r, "a", 0.9f);
    assert_string_equal(winners(r, 8), "aaaaaaaa");
    set(r, "a", 0.1f);
    assert_string_equal(winners(r, 1), "b");
    set(r, "a", 0.9f);
    assert_string_equal(winners(r, 4), "bbbb");
    assert_true(score(r, "a") == 0.9f);
    assert_string_equal(winners(r, 1), "a");
    rig_close(r);
}

static void timers_are_exact_after_many_small_steps_and_after_a_year(void **state) {
    (void)state;
    const struct {
        double dt, start;
        int ticks;
    } cases[] = {{0.01, 1, 10010}, {1.0 / 60, 3.2e7, 6006}, {0.001, 0.3, 100100},
                 {14.3, 1, 7},     {100.1 - 3e-6, 1, 2},    {100.1 - 5e-7, 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rig r = rig_open(ABCD "actions: {a: {score: {input: a}, cooldown: 100.1}}");
        set(r, "a", 1);
        tick(r);
        set(r, "a", 0);
        assert_ok(kwit_agents_update(r.agents, cases[i].start));
        set(r, "a", 1);
        int ticks = 0;
        for (; decision(r, 0).action < 0; ticks++)
            assert_ok(kwit_agents_update(r.agents, cases[i].dt));
        assert_int_equal(ticks, cases[i].ticks);
        rig_close(r);
    }
}

static void keep_replaces_the_score_while_running(void **state) {
    (void)state;
    rig r = rig_open(ABCD "actions: {a: {score: {input: a}, keep: {input: b}, weight: 2}, b: {score: 0.5}}");
    set(r, "b", 0.4f);
    assert_string_equal(winners(r, 1), "b");
    set(r, "a", 0.3f);
    assert_string_equal(winners(r, 1), "a");
    set(r, "a", 0);
    assert_string_equal(winners(r, 2), "aa");
    assert_true(score(r, "a") == 0.8f);
    set(r, "b", 0);
    assert_string_equal(winners(r, 1), "b");
    rig_close(r);
}

static void the_best_target_wins_and_is_kept_by_identity(void **state) {
    (void)state;
    rig r = rig_open(ABCD "select: {inertia: 0.2}\nactions: {x: {for_each: t, score: {input: t.x}}}");
    set_targets(r, 3, (uint32_t[]){10, 20, 30}, (float[]){0.2f, 0.9f, 0.5f});
    tick(r);
    assert_int_equal(decision(r, 0).target, 20);
    set_targets(r, 3, (uint32_t[]){20, 30, 10}, (float[]){0.9f, 1, 0.2f});
    tick(r);
    assert_true(decision(r, 0).target == 20 && !decision(r, 0).started && decision(r, 0).score == 0.9f);
    set_targets(r, 2, (uint32_t[]){30, 10}, (float[]){0.5f, 0.5f});
    tick(r);
    assert_true(decision(r, 0).target == 10 && decision(r, 0).started);
    set_targets(r, 0, NULL, NULL);
    assert_string_equal(winners(r, 1), "-");
    assert_true(isnan(score(r, "x")) && decision(r, 0).target == KWIT_NO_TARGET);
    rig_close(r);
}

static void a_cooldown_is_per_target_and_outlasts_its_absence(void **state) {
    (void)state;
    rig r = rig_open(ABCD "manoeuvres: {fire: {instant: true}}\nactions: {x: {for_each: t, score: {input: "
                          "t.x}, cooldown: 0.5, do: fire}}");
    const uint32_t none = KWIT_NO_TARGET, expected[] = {1, 2, none, none, none, 1, 2, none};
    for (int i = 0; i < 8; i++) {
        set_targets(r, i == 2 ? 0 : 2, (uint32_t[]){2, 1}, (float[]){0.5f, 0.9f});
        tick(r);
        assert_int_equal(decision(r, 0).target, expected[i]);
    }
    rig_close(r);
}

static void a_commitment_outlasts_a_veto_but_not_a_higher_rank(void **state) {
    (void)state;
    for (int ending = 0; ending < 3; ending++) {
        rig r = rig_open(ABCD "actions: {shortcut: {score: {input: a}, commit: true, timeout: 1}, road: "
                              "{score: 0.3}, crash: {score: {input: c}, rank: 1}}");
        set(r, "a", 1);
        tick(r);
        set(r, "a", 0);
        assert_string_equal(winners(r, 6), "ssssss");
        assert_reason(r, "committed");
        if (ending == 1)
            assert_ok(kwit_agents_report_outcome(r.agents, r.agent, 0, KWIT_OUTCOME_DONE));
        set(r, "c", ending == 2 ? 0.1f : 0);
        assert_string_equal(winners(r, ending == 0 ? 4 : 1), ((const char *[]){"sssr", "r", "c"})[ending]);
        kwit_change change = kwit_change_default();
        assert_true(kwit_agents_poll(r.agents, &change));
        assert_int_equal(change.previous_outcome, ((int[]){KWIT_OUTCOME_TIMED_OUT, KWIT_OUTCOME_DONE,
                                                           KWIT_OUTCOME_INTERRUPTED})[ending]);
        rig_close(r);
    }
}

static void a_forced_action_runs_until_it_is_released(void **state) {
    (void)state;
    rig r = rig_open(ABCD "actions: {work: {score: 1, rank: 5}, bow: {score: 0, commit: true, timeout: 0.2}, "
                          "wave: {score: {input: t.x}, for_each: t}}");
    assert_ok(kwit_agents_force_action(r.agents, r.agent, "bow", KWIT_NO_TARGET));
    assert_string_equal(winners(r, 5), "bbbbb");
    assert_reason(r, "forced");
    set_targets(r, 2, (uint32_t[]){4, 5}, (float[]){0.1f, 0.2f});
    for (uint32_t target = 3; target <= 5; target++) {
        assert_ok(kwit_agents_force_action(r.agents, r.agent, "wave", target == 5 ? KWIT_NO_TARGET : target));
        tick(r);
        assert_int_equal(decision(r, 0).target, target);
    }
    assert_ok(kwit_agents_release_action(r.agents, r.agent, 0));
    tick(r);
    assert_winner(r, "work");
    rig_close(r);
}

static void a_chance_is_drawn_once_for_each_opportunity_at_any_rate(void **state) {
    (void)state;
    int taken[2] = {0, 0};
    for (int fast = 0; fast < 2; fast++) {
        rig r =
            rig_open(ABCD "params: {expertise: 0.3}\nactions: {x: {score: {input: a}, chance: $expertise}}");
        for (int opportunity = 0; opportunity < 1000; opportunity++) {
            set(r, "a", 1);
            const char *run = winners(r, fast ? 12 : 2);
            assert_int_equal(strspn(run, run[0] == 'x' ? "x" : "-"), strlen(run));
            taken[fast] += run[0] == 'x';
            set(r, "a", 0);
            tick(r);
        }
        rig_close(r);
    }
    assert_near(taken[0], 300, 45); /* three deviations */
    assert_int_equal(taken[0], taken[1]);
}

static void each_target_has_its_own_chance_whatever_its_place(void **state) {
    (void)state;
    rig r = rig_open(ABCD "actions: {x: {for_each: t, score: {input: t.x}, chance: 0.5}}");
    int taken = 0;
    for (uint32_t id = 0; id < 2000; id += 2) {
        set_targets(r, 2, (uint32_t[]){id, id + 1}, (float[]){1, 0.5f});
        tick(r);
        uint32_t first = decision(r, 0).target;
        set_targets(r, 2, (uint32_t[]){id + 1, id}, (float[]){0.5f, 1});
        tick(r);
        assert_int_equal(decision(r, 0).target, first);
        taken += first != KWIT_NO_TARGET;
    }
    assert_near(taken, 750, 42);
    rig_close(r);
}

static void count_wins(const char *select, int wins[4]) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   V1 "select: %s\nactions: {a: {score: 0.1}, b: {score: 0.4}, c: {score: 0.3}, d: {score: "
                      "0.2}, e: {score: 9, rank: -1}}",
                   select);
    rig r = rig_open(text);
    memset(wins, 0, 4 * sizeof *wins);
    for (int i = 0; i < 2000; i++) {
        const char *run = winners(r, 3);
        assert_true(run[0] == run[2] && run[0] != 'e');
        wins[run[0] - 'a']++;
        assert_ok(kwit_agents_report_outcome(r.agents, r.agent, 0, KWIT_OUTCOME_DONE));
    }
    rig_close(r);
}

static void random_policies_draw_in_proportion_and_only_when_the_action_ends(void **state) {
    (void)state;
    const struct {
        const char *select;
        double shares[4];
    } cases[] = {
        {"{policy: weighted_random}", {0.1, 0.4, 0.3, 0.2}},
        {"{policy: random}", {0.25, 0.25, 0.25, 0.25}},
        {"{policy: weighted_random, top: 2}", {0, 4.0 / 7, 3.0 / 7, 0}},
        {"{policy: random, tolerance: 0.25}", {0, 1.0 / 3, 1.0 / 3, 1.0 / 3}},
        {"{policy: random, top: 9, tolerance: 0.15}", {0, 0.5, 0.5, 0}},
        {"{policy: first, threshold: 0.05}", {1, 0, 0, 0}},
        {"{policy: first, threshold: 0.5}", {0, 1, 0, 0}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int wins[4];
        count_wins(cases[i].select, wins);
        for (int a = 0; a < 4; a++)
            assert_near(wins[a], 2000 * cases[i].shares[a],
                        3.5 * sqrt(2000 * cases[i].shares[a] * (1 - cases[i].shares[a])));
    }
}

static void a_random_policy_draws_again_when_its_candidates_change(void **state) {
    (void)state;
    rig r = rig_open(ABCD "select: {policy: weighted_random}\nactions: {a: {score: {input: a}}, b: {score: "
                          "0.5}, c: {score: {input: c}}}");
    int switches[2] = {0, 0};
    for (int i = 0; i < 400; i++) {
        int32_t before = decision(r, 0).action;
        set(r, "a", i % 2 ? 0.2f : 0.9f);
        set(r, "c", i >= 200 && i % 2 ? 0.01f : 0);
        tick(r);
        switches[i / 200] += i > 0 && decision(r, 0).action != before;
    }
    assert_int_equal(switches[0], 0);
    assert_between(switches[1], 70, 150);
    rig_close(r);
}

static void agents_make_the_same_random_choices_in_any_order(void **state) {
    (void)state;
    enum {
        COUNT = 40
    };
    int32_t chosen[2][COUNT];
    for (int reversed = 0; reversed < 2; reversed++) {
        rig r = rig_open(V1 "select: {policy: weighted_random}\nactions: {a: {score: 1, timeout: 0.1}, b: "
                            "{score: 1, chance: 0.7}, c: {score: 1}}");
        assert_ok(kwit_agents_remove(r.agents, r.agent));
        kwit_agent agents[COUNT];
        for (uint32_t i = 0; i < COUNT; i++)
            assert_ok(kwit_agents_add(r.agents, reversed ? COUNT - 1 - i : i, NULL, &agents[i]));
        for (int i = 0; i < 2 * COUNT; i++)
            assert_ok(reversed ? kwit_agents_update_one(r.agents, agents[i % COUNT], 0.1)
                      : i < 2  ? kwit_agents_update(r.agents, 0.1)
                               : KWIT_OK);
        assert_ok(kwit_agents_get_winners(r.agents, 0, chosen[reversed], COUNT));
        rig_close(r);
    }
    assert_memory_equal(chosen[0], chosen[1], sizeof chosen[0]);
    assert_memory_not_equal(chosen[0], chosen[0] + COUNT / 2, sizeof chosen[0] / 2);
}

#define CHORES                                                                                               \
    V1 "params: {price: 5}\ninputs: {has_axe: flag, wood: {range: [0, 10]}, cold: flag}\nfacts: {has_wood: " \
       "{input: wood, range: [0, 1]}}\n"                                                                     \
       "manoeuvres: {walk: {arguments: {to: category}}}\n"                                                   \
       "steps:\n  fetch: {needs: '!has_axe', gives: has_axe, do: {walk: {to: shed}}}\n  chop: {needs: "      \
       "has_axe, gives: has_wood}\n"                                                                         \
       "  buy: {gives: has_wood, cost: $price, retry: 1}\n  light: {needs: has_wood, gives: "                \
       "warm}\nchannels: {voice: {}}\n"                                                                      \
       "actions: {heat: {score: {input: cold}, goal: warm}, idle: {score: 0.1},\n"                           \
       "  grunt: {channel: voice, score: {input: action.step, of: heat, is: chop}}}"

static const char *next_step(rig r, kwit_outcome outcome) {
    if (outcome != KWIT_OUTCOME_NONE)
        assert_ok(kwit_agents_report_outcome(r.agents, r.agent, 0, outcome));
    tick(r);
    const char *name = kwit_behaviour_name(r.behaviour, KWIT_PART_STEP, decision(r, 0).step);
    return name ? name : winner(r, 0);
}

static rig cold_cottage(void) {
    rig r = rig_open(CHORES);
    set(r, "has_axe", 0);
    set(r, "wood", 0);
    set(r, "cold", 1);
    return r;
}

static void utility_picks_the_goal_and_the_planner_the_steps(void **state) {
    (void)state;
    rig r = cold_cottage();
    const char *place = NULL;
    assert_string_equal(next_step(r, KWIT_OUTCOME_NONE), "fetch");
    assert_ok(kwit_agents_get_argument(r.agents, r.agent, 0, "to", NULL, &place));
    assert_string_equal(place, "shed");
    set(r, "has_axe", 1);
    assert_string_equal(next_step(r, KWIT_OUTCOME_DONE), "chop");
    assert_true(decision(r, 0).started);
    assert_string_equal(next_step(r, KWIT_OUTCOME_NONE), "chop");
    assert_false(decision(r, 0).started);
    assert_string_equal(winner(r, 1), "grunt");
    set(r, "wood", 3);
    assert_string_equal(next_step(r, KWIT_OUTCOME_NONE), "light");
    (void)next_step(r, KWIT_OUTCOME_DONE);
    kwit_change change = kwit_change_default();
    assert_true(kwit_agents_poll(r.agents, &change) && change.previous_outcome == KWIT_OUTCOME_DONE &&
                decision(r, 0).seconds == 0);
    rig_close(r);
}

static void a_failed_step_replans_and_a_hopeless_goal_gives_way(void **state) {
    (void)state;
    rig r = cold_cottage();
    assert_string_equal(next_step(r, KWIT_OUTCOME_NONE), "fetch");
    assert_string_equal(next_step(r, KWIT_OUTCOME_FAILED), "buy");
    assert_string_equal(next_step(r, KWIT_OUTCOME_FAILED), "idle");
    assert_string_equal(winners(r, 10), "iiiiiiiiih");
    rig_close(r);
    r = cold_cottage();
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "price", 1));
    assert_string_equal(next_step(r, KWIT_OUTCOME_NONE), "buy");
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_go_to_file_order_and_all_vetoed_to_nobody_or_the_fallback),
        cmocka_unit_test(a_score_equal_to_min_score_is_a_veto_and_the_action_overrides_its_channel),
        cmocka_unit_test(inertia_stops_dithering_but_not_an_emergency),
        cmocka_unit_test(min_time_holds_until_it_expires_or_a_veto_or_a_rank_comes),
        cmocka_unit_test(a_cooldown_starts_when_the_action_stops_and_its_score_still_shows),
        cmocka_unit_test(timers_are_exact_after_many_small_steps_and_after_a_year),
        cmocka_unit_test(keep_replaces_the_score_while_running),
        cmocka_unit_test(the_best_target_wins_and_is_kept_by_identity),
        cmocka_unit_test(a_cooldown_is_per_target_and_outlasts_its_absence),
        cmocka_unit_test(a_commitment_outlasts_a_veto_but_not_a_higher_rank),
        cmocka_unit_test(a_forced_action_runs_until_it_is_released),
        cmocka_unit_test(a_chance_is_drawn_once_for_each_opportunity_at_any_rate),
        cmocka_unit_test(each_target_has_its_own_chance_whatever_its_place),
        cmocka_unit_test(random_policies_draw_in_proportion_and_only_when_the_action_ends),
        cmocka_unit_test(a_random_policy_draws_again_when_its_candidates_change),
        cmocka_unit_test(agents_make_the_same_random_choices_in_any_order),
        cmocka_unit_test(utility_picks_the_goal_and_the_planner_the_steps),
        cmocka_unit_test(a_failed_step_replans_and_a_hopeless_goal_gives_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
