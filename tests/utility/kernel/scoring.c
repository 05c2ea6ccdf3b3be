/* What nodes and curves score. Expected values are worked by hand from the formulas in docs/behaviours.md. */
#include "base/maths.h"
#include "utility/rig.h"

static float node_at(const char *node, float x) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   V1 "params: {two: 2, half: 0.5}\ninputs: {x: {range: [0, 1]}, raw: number}\nactions:\n  "
                      "a:\n    score: %s\n",
                   node);
    rig r = rig_open(text);
    set(r, "x", x);
    set(r, "raw", x);
    tick(r);
    float result = score(r, "a");
    rig_close(r);
    return result;
}

static float curve_at(const char *curve, float x) {
    char node[512];
    (void)snprintf(node, sizeof node, "{input: raw, curve: %s}", curve);
    return node_at(node, x);
}

static void a_value_passes_through_range_curve_to_and_weight_in_order(void **state) {
    (void)state;
    const char *node = "{input: raw, range: [10, 30], curve: {power: 2}, to: [1, 5], weight: 3}";
    assert_true(node_at(node, 20) == 6 && node_at(node, -5) == 3 && node_at(node, 99) == 15);
    assert_true(node_at("{input: raw, range: [30, 10]}", 15) == 0.75f);
    assert_true(node_at("{input: x}", 7) == 1 && node_at("{input: raw}", 7) == 7);
    assert_true(node_at("{sum: [1, 2], to: [1, 2]}", 0) == 4);
    assert_true(node_at("{sum: [1, 2], range: [0, 4]}", 0) == 0.75f);
}

static void a_range_and_a_stretch_reach_their_ends_exactly(void **state) {
    (void)state;
    assert_true(node_at("{input: raw, range: [0, 100], curve: {step: 0.3}}", 30) == 1);
    assert_true(node_at("{input: raw, range: [0, 41], to: [1, 0]}", 41) == 0);
    assert_true(node_at("{input: x, to: [0.95, 0.2]}", 1) == 0.2f &&
                node_at("{input: x, to: [0.95, 0.2]}", 0) == 0.95f);
    assert_true(node_at("{input: x, to: [0.1, 0.7]}", 1) == 0.7f &&
                node_at("{input: x, to: [0.1, 0.7]}", 0) == 0.1f);
}

static void each_curve_follows_its_formula(void **state) {
    (void)state;
    const struct {
        const char *curve;
        float x;
        double y;
    } cases[] = {
        {"linear", 1.5f, 1.5},
        {"smoothstep", 0.25f, 0.15625},
        {"{power: 3}", 0.5f, 0.125},
        {"{power: 0.5}", 0.25f, 0.5},
        {"{power: 2.5}", 0.3f, pow(0.3, 2.5)},
        {"{step: 0.5}", 0.5f, 1},
        {"{step: 0.5}", 0.49f, 0},
        {"{step: 1.5}", 1.6f, 1},
        {"logistic", 0.75f,
         (1 / (1 + exp(-2.5)) - 1 / (1 + exp(5))) / (1 / (1 + exp(-5)) - 1 / (1 + exp(5)))},
        {"{logistic: {midpoint: 0.5, steepness: 1000}}", 0.501f, 1 / (1 + exp(-1000 * (0.501f - 0.5)))},
        {"{logistic: {midpoint: -3, steepness: 10}}", 0.1f, (1 - exp(-1)) / (1 - exp(-10))},
        {"{logistic: {midpoint: 4, steepness: 10}}", 0.9f, (exp(9) - 1) / (exp(10) - 1)},
        {"{points: [[0.2, 1], [0.6, 3], [2, 0]]}", 0.4f, 2},
        {"{points: [[0.2, 1], [0.6, 3], [2, 0]]}", 1.3f, 1.5},
        {"{points: [[0.5, 0.7]]}", 0.1f, 0.7},
        {"{bezier: [[0, 0], [1, 1]]}", 0.25f, 0.15625},
        {"{bezier: [[0, 0, 0, 3], [0.5, 1, -6, 0]]}", 0.25f, (3 * 0.5 + 3 * 2 + 1) / 8},
        {"{bell: {centre: 0.4, width: 0.1}}", 0.6f, exp(-2)},
        {"{logit: 5}", 0.75f, 0.5 + log(3) / 5},
        {"sine", 1.0f / 3, 0.25},
        {"{sine: {cycles: 2, phase: 0.25}}", 0.125f, 1},
        {"{exponential: 2}", 0.5f, (exp(1) - 1) / (exp(2) - 1)},
        {"{exponential: 0}", 0.3f, 0.3},
        {"{curvature_linear: {m: -2, c: 0.1, b: 1}}", 0.3f, 0.6},
        {"{curvature_polynomial: {m: -1, k: 3, c: 1}}", 0.5f, 0.125},
        {"{curvature_polynomial: {k: 4, c: 1}}", 0.5f, 0.0625},
        {"{curvature_logistic: {m: 0.8, k: 2, c: 0.1, b: 0.1}}", 0.7f, 0.8 / (1 + exp(-2)) + 0.1},
        {"{curvature_logit: {m: 1}}", 0.75f, log(3) / 5 + 0.5},
        {"{curvature_normal: {k: 2, c: 0.1}}", 0.5f, exp(-0.6)},
        {"{curvature_sine: {c: 0.25}}", 1.0f / 3, 0.75},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!(fabs(curve_at(cases[i].curve, cases[i].x) - cases[i].y) < 2e-5))
            fail_msg("%s gives %g, not %g", cases[i].curve, curve_at(cases[i].curve, cases[i].x), cases[i].y);
    }
}

static void curves_are_flat_beyond_their_ends(void **state) {
    (void)state;
    const char *curves[] = {"smoothstep",
                            "{power: 1.7}",
                            "logistic",
                            "{points: [[0, 0.2], [1, 1.3]]}",
                            "{bezier: [[0, 0.2, 5, 5], [1, 1.3, 5, 5]]}",
                            "bell",
                            "logit",
                            "sine",
                            "exponential",
                            "{curvature_linear: {m: 0.5, b: 0.2}}"};
    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++)
        assert_true(curve_at(curves[i], -4) == curve_at(curves[i], 0) &&
                    curve_at(curves[i], INFINITY) == curve_at(curves[i], 1));
}

static void a_logistic_is_exactly_0_and_1_at_its_ends(void **state) {
    (void)state;
    const double midpoints[] = {-2, 0, 0.13, 0.5, 0.77, 1, 3},
                 steepnesses[] = {0.001, 0.3, 1, 6, 10, 47, 200, 1e5};
    for (int i = 0; i < 7 * 8; i++) {
        char curve[128];
        (void)snprintf(curve, sizeof curve, "{logistic: {midpoint: %g, steepness: %g}}", midpoints[i / 8],
                       steepnesses[i % 8]);
        if (curve_at(curve, 0) != 0 || curve_at(curve, 1) != 1)
            fail_msg("%s runs from %g to %.9g", curve, curve_at(curve, 0), curve_at(curve, 1));
    }
}

static void a_square_rises_strictly_near_1(void **state) {
    (void)state;
    for (int i = 0; i < 20; i++)
        assert_true(curve_at("{power: 2}", 1 - 1e-4f * (float)(i + 1)) <
                    curve_at("{power: 2}", 1 - 1e-4f * (float)i));
}

static void a_logit_at_its_ends_and_a_root_of_a_negative_base_are_finite(void **state) {
    (void)state;
    assert_true(curve_at("logit", 0) == 0 && curve_at("logit", 1) == 1);
    assert_true(node_at("{input: x, curve: {curvature_polynomial: {k: 0.5, c: 0.6}}, to: [1, 2]}", 0.2f) ==
                1);
    assert_true(node_at("{value: -3, curve: {power: 0.3}, to: [1, 2]}", 0) == 1);
}

static void curvatures_curves_give_0_where_their_formulas_are_not_finite(void **state) {
    (void)state;
    for (int i = 0; i < 3 * 5 * 3 * 9; i++) {
        const double slopes[] = {1, -1, 0}, exponents[] = {-1, -0.5, 0.5, 2, -400},
                     shifts[] = {0, 0.5, -0.25};
        double m = slopes[i % 3], k = exponents[i / 3 % 5], c = shifts[i / 15 % 3];
        int eighths = i / 45;
        double x = eighths / 8.0, d = x - c;
        const char *names[] = {"polynomial", "logit", "normal"};
        const double formulas[] = {m * pow(d, k), m * log(d / (1 - d)) / 5 + 0.5,
                                   m * exp(-30 * k * (d - 0.5) * (d - 0.5))};
        for (int kind = 0; kind < 3; kind++) {
            char curve[128];
            (void)snprintf(curve, sizeof curve, "{curvature_%s: {m: %g, k: %g, c: %g, b: 0.25}}", names[kind],
                           m, k, c);
            double wanted = isfinite(formulas[kind]) ? fmax(fmin(formulas[kind] + 0.25, 1), 0) : 0;
            if (!(fabs(curve_at(curve, (float)x) - wanted) < 2e-5))
                fail_msg("%s gives %g at %g, not %g", curve, curve_at(curve, (float)x), x, wanted);
        }
    }
}

static void each_aggregation_follows_its_formula(void **state) {
    (void)state;
    assert_true(node_at("{product: [{value: 0.5, weight: 1}, {input: x, weight: 1}]}", 0.5f) == 0.25f);
    assert_near(node_at("{sum: [0.7, 0.8]}", 0), 1.5, 1e-6);
    assert_near(node_at("{average: [0.2, {value: 0.4, weight: 2}]}", 0), 0.5, 1e-6);
    assert_true(node_at("{min: [0.7, 0.2, 0.4]}", 0) == 0.2f && node_at("{max: [0.2, 0.7, 0.4]}", 0) == 0.7f);
    assert_near(node_at("{geometric_mean: [0.2, 0.8]}", 0), 0.4, 1e-6);
    assert_near(node_at("{geometric_mean: [1e-20, 1e-20, 1e-20], weight: 1e9}", 0), 1e-11, 1e-15);
    assert_true(node_at("{geometric_mean: [0.9, 0, 0.9]}", 0) == 0);
    assert_near(node_at("{rms: [0.1, 0.7]}", 0), 0.5, 1e-6);
    assert_true(node_at("{first_nonzero: [0, 0.3, 0.9]}", 0) == 0.3f);
    assert_true(node_at("{sum: [0.5, {input: x}], threshold: 0.5}", 0.5f) == 1);
    assert_true(node_at("{sum: [0.5, {input: x}], threshold: 0.5}", 0.4f) == 0);
}

static void compensation_lets_eight_good_considerations_beat_one_fair(void **state) {
    (void)state;
#define EIGHT "[0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9]"
    assert_near(node_at("{product: " EIGHT "}", 0), 0.4305, 1e-4);
    assert_near(node_at("{product: " EIGHT ", compensation: each}", 0), 0.8421, 1e-4);
    assert_near(node_at("{product: " EIGHT ", compensation: total}", 0), 0.6450, 1e-4);
    assert_near(node_at("{geometric_mean: " EIGHT "}", 0), 0.9, 1e-6);
    assert_true(node_at("{product: [2, 1.5], compensation: each}", 0) == 3);
}

static void a_change_five_deep_reaches_the_root_in_the_same_tick(void **state) {
    (void)state;
    rig r = rig_open(
        ABCD "actions: {x: {score: {sum: [{max: [{product: [{min: [{average: [{input: a}]}]}]}]}]}}}");
    for (int i = 1; i <= 4; i++) {
        set(r, "a", 0.25f * (float)i);
        tick(r);
        assert_true(score(r, "x") == 0.25f * (float)i);
    }
    rig_close(r);
}

static void nan_and_unset_inputs_score_0_whatever_follows(void **state) {
    (void)state;
    rig r = rig_open(V1 "params: {p: 0.25}\n"
                        "inputs: {a: number, b: number, c: number, unset: {range: [0, 1]}, usual: {default: "
                        "0.75}, tied: {default: $p}}\n"
                        "actions: {w: {score: {input: b}}, x: {score: {input: a}}, y: {score: {input: c}},\n"
                        "  falling: {score: {input: unset, range: [1, 0], to: [0.5, 2]}}, usual: {score: "
                        "{input: usual}}, tied: {score: {input: tied}}}");
    set(r, "a", 0.9f);
    set(r, "b", NAN);
    set(r, "c", 0.1f);
    tick(r);
    assert_winner(r, "x");
    assert_true(score(r, "w") == 0 && score(r, "falling") == 0 && score(r, "usual") == 0.75f &&
                score(r, "tied") == 0.25f);
    set(r, "usual", NAN);
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "p", 0.5f));
    tick(r);
    assert_true(score(r, "usual") == 0 && score(r, "tied") == 0.5f);
    assert_ok(kwit_agents_unset_input(r.agents, r.agent, kwit_agents_input(r.agents, "usual")));
    tick(r);
    assert_true(score(r, "usual") == 0.75f);
    rig_close(r);
    assert_true(node_at("{product: [{input: raw}, 0]}", INFINITY) == 0);
    assert_true(isfinite(node_at("{product: [{input: raw}, {input: raw}, {input: raw}]}", INFINITY)));
}

static void a_parameter_stands_wherever_a_number_does(void **state) {
    (void)state;
    assert_true(node_at("$half", 0) == 0.5f);
    assert_true(
        node_at("{input: raw, range: [$half, 2.5], curve: {power: $two}, to: [$two, 6], weight: $half}",
                1.5f) == 1.5f);
    assert_near(node_at("{input: x, curve: {points: [[0, 0], [$half, $two]]}}", 0.25f), 1, 1e-6);
    rig r = rig_open(V1 "params: {top: 4, knee: 0.5}\ninputs: {x: {range: [0, $top]}}\n"
                        "actions: {a: {score: {input: x}}, b: {score: {input: x, curve: {points: [[0, 0], "
                        "[$knee, 1], [0.8, 0]]}}}}");
    set(r, "x", 1);
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "top", 8));
    tick(r);
    assert_true(score(r, "a") == 0.125f && score(r, "b") == 0.25f);
    /* Equal ends make a step, and points out of order a jump. */
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "top", 0));
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "knee", 5));
    tick(r);
    assert_true(score(r, "a") == 1);
    assert_near(score(r, "b"), 0.2, 1e-6);
    rig_close(r);
}

static void named_curves_and_trees_are_shaped_where_they_are_used(void **state) {
    (void)state;
    rig r = rig_open(
        ABCD "curves: {steep: {power: 3}}\ntrees: {both: {product: [{input: a, curve: steep}, {input: b}]}}\n"
             "actions: {x: {score: {use: both}}, y: {score: {use: both, to: [1, 0]}, weight: 2}}");
    set(r, "a", 0.5f);
    set(r, "b", 0.5f);
    tick(r);
    assert_true(score(r, "x") == 0.0625f && score(r, "y") == 1.875f);
    rig_close(r);
}

static void is_tests_closed_and_open_categories(void **state) {
    (void)state;
    rig r = rig_open(
        V1
        "inputs: {mood: {categories: [calm, sad, angry]}, tool: category, lit: flag}\n"
        "actions: {upset: {score: {input: mood, is: [sad, angry]}}, chop: {score: {input: tool, is: axe}},\n"
        "  dark: {score: {input: lit, is: false}}}");
    int32_t mood = kwit_agents_input(r.agents, "mood"), tool = kwit_agents_input(r.agents, "tool");
    assert_true(kwit_agents_category(r.agents, mood, "angry") == 2 &&
                isnan(kwit_agents_category(r.agents, mood, "glad")));
    set(r, "mood", 2);
    set(r, "tool", kwit_agents_category(r.agents, tool, "saw"));
    set(r, "lit", 0);
    tick(r);
    assert_true(score(r, "upset") == 1 && score(r, "chop") == 0 && score(r, "dark") == 1);
    set(r, "mood", 0);
    set(r, "tool", kwit_agents_category(r.agents, tool, "axe"));
    tick(r);
    assert_true(score(r, "upset") == 0 && score(r, "chop") == 1);
    rig_close(r);
}

static void a_delayed_input_is_never_early_and_barely_late(void **state) {
    (void)state;
    for (int rate = 10; rate <= 240; rate += 46) {
        rig r = rig_open(V1 "params: {reaction: 0.4}\ninputs: {time: {delay: $reaction}}\nactions: {a: "
                            "{score: {input: time}}}");
        for (int i = 1; i < 2 * rate; i++) {
            double now = (double)i / rate;
            set(r, "time", (float)now);
            assert_ok(kwit_agents_update(r.agents, 1.0 / rate));
            if (score(r, "a") > 0 || now > 0.6)
                assert_between(now - score(r, "a"), 0.4 - 1e-5,
                               rate == 10 ? 0.4 + 1e-5 : 0.4 * 8 / 7 + 1.0 / rate);
        }
        rig_close(r);
    }
}

static void smoothing_does_not_depend_on_the_rate_and_settles_on_0(void **state) {
    (void)state;
    for (int rate = 4; rate <= 64; rate *= 4) {
        rig r =
            rig_open(ABCD "actions: {slow: {score: {input: a, smooth: 0.5}}, quick: {score: {input: a}}}");
        set(r, "a", 1);
        tick(r);
        set(r, "a", 0);
        for (int i = 0; i < rate; i++)
            assert_ok(kwit_agents_update(r.agents, 1.0 / rate));
        assert_near(score(r, "slow"), exp(-2), 1e-5);
        assert_true(score(r, "quick") == 0);
        assert_ok(kwit_agents_update(r.agents, 10));
        assert_winner(r, "-");
        rig_close(r);
    }
}

static void a_targets_delay_follows_it_round_the_list(void **state) {
    (void)state;
    rig r = rig_open(ABCD "actions: {x: {for_each: t, score: {input: t.x, delay: 0.3}}}");
    set_targets(r, 2, (uint32_t[]){7, 8}, (float[]){0.2f, 0.5f});
    assert_string_equal(winners(r, 4), "---x");
    set_targets(r, 3, (uint32_t[]){9, 8, 7}, (float[]){1, 0.5f, 0.2f});
    for (int i = 0; i < 4; i++) {
        tick(r);
        assert_int_equal(decision(r, 0).target, i < 3 ? 8 : 9);
    }
    rig_close(r);
}

static void an_agent_can_read_its_own_timers(void **state) {
    (void)state;
    rig r = rig_open(
        V1 "actions:\n  work: {score: {product: [{input: action.time_running, range: [0.35, 0.34]},\n"
           "    {max: [{input: action.running}, {input: action.time_since, range: [0.15, 0.16]}]}]}}\n"
           "  rest: {score: 0.1}\n  watch: {score: {input: action.time_since, of: work}, rank: -1}");
    assert_string_equal(winners(r, 12), "wwwwrrwwwwrr");
    assert_near(score(r, "watch"), 0.1, 1e-6);
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_passes_through_range_curve_to_and_weight_in_order),
        cmocka_unit_test(a_range_and_a_stretch_reach_their_ends_exactly),
        cmocka_unit_test(each_curve_follows_its_formula),
        cmocka_unit_test(curves_are_flat_beyond_their_ends),
        cmocka_unit_test(a_logistic_is_exactly_0_and_1_at_its_ends),
        cmocka_unit_test(a_square_rises_strictly_near_1),
        cmocka_unit_test(a_logit_at_its_ends_and_a_root_of_a_negative_base_are_finite),
        cmocka_unit_test(curvatures_curves_give_0_where_their_formulas_are_not_finite),
        cmocka_unit_test(each_aggregation_follows_its_formula),
        cmocka_unit_test(compensation_lets_eight_good_considerations_beat_one_fair),
        cmocka_unit_test(a_change_five_deep_reaches_the_root_in_the_same_tick),
        cmocka_unit_test(nan_and_unset_inputs_score_0_whatever_follows),
        cmocka_unit_test(a_parameter_stands_wherever_a_number_does),
        cmocka_unit_test(named_curves_and_trees_are_shaped_where_they_are_used),
        cmocka_unit_test(is_tests_closed_and_open_categories),
        cmocka_unit_test(a_delayed_input_is_never_early_and_barely_late),
        cmocka_unit_test(smoothing_does_not_depend_on_the_rate_and_settles_on_0),
        cmocka_unit_test(a_targets_delay_follows_it_round_the_list),
        cmocka_unit_test(an_agent_can_read_its_own_timers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
