/* Random trees against a plain evaluator in doubles, and every kernel against every other. */
#include "base/random.h"
#include "utility/kernel/program.h"
#include "utility/rig.h"
#include "utility/run/group.h"

enum {
    INPUTS = 4,
    AGENTS = 77, /* several blocks, and a part of one */
    ACTIONS = 5,
};

/* Writes a random tree as YAML, and works out its value for each agent on the way. */
typedef struct author {
    uint64_t seed, draws;
    char text[1 << 17];
    size_t used;
    float inputs[AGENTS][INPUTS], params[AGENTS];
    bool with_targets;
} author;

static int choose(author *a, int count) {
    return (int)(kwit_draw_bits(a->seed, 0, 0, a->draws++) % (uint64_t)count);
}

/* In hundredths, so that it is written exactly. */
static double between(author *a, int low, int high) {
    return (low + choose(a, high - low + 1)) / 100.0;
}

#define SAY(a, ...)                                                                                          \
    ((a)->used += kwit_format((a)->text + (a)->used, sizeof(a)->text - (a)->used, __VA_ARGS__))

static double unit(double x) {
    return fmin(fmax(x, 0), 1);
}

static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}

static double bezier(double x, double x1, double y0, double y1, double slope) {
    double t = unit(x / x1), s = 1 - t;
    return s * s * s * y0 + 3 * s * s * t * (y0 + slope * x1 / 3) + 3 * s * t * t * (y1 + slope * x1 / 3) +
           t * t * t * y1;
}

static double curve_value(int kind, double p, double q, double x, double param) {
    double u = unit(x), k = 12 * q;
    const double values[] = {
        u * u * (3 - 2 * u),
        pow(u, 1 + 2 * p),
        u * u,
        pow(u, param),
        (sigmoid(k * (u - p)) - sigmoid(-k * p)) / (sigmoid(k * (1 - p)) - sigmoid(-k * p)),
        u < p ? q + (1.2 - q) * u / p : 1.2 * (1 - u) / (1 - p),
        bezier(x, p + 0.2, q, 0.5, q),
        exp(-0.5 * (u - p) * (u - p) / (q * q)),
        0.5 - 0.5 * cos(2 * KWIT_PI * (p * u + q)),
        (exp(-3 * q * u) - 1) / (exp(-3 * q) - 1),
        unit(p * exp(-30 * q * (u - 0.5) * (u - 0.5))),
    };
    return values[kind];
}

static void write_curve(author *a, double *values) {
    int kind = choose(a, 16);
    double p = between(a, 20, 80), q = between(a, 20, 100);
    char texts[11][96] = {"smoothstep", "", "{power: 2}", "{power: $p}"};
    (void)kwit_format(texts[1], 96, "{power: %g}", 1 + 2 * p);
    (void)kwit_format(texts[4], 96, "{logistic: {midpoint: %g, steepness: %g}}", p, 12 * q);
    (void)kwit_format(texts[5], 96, "{points: [[0, %g], [%g, 1.2], [1, 0]]}", q, p);
    (void)kwit_format(texts[6], 96, "{bezier: [[0, %g, 7, %g], [%g, 0.5, %g]]}", q, q, p + 0.2, -q);
    (void)kwit_format(texts[7], 96, "{bell: {centre: %g, width: %g}}", p, q);
    (void)kwit_format(texts[8], 96, "{sine: {cycles: %g, phase: %g}}", p, q);
    (void)kwit_format(texts[9], 96, "{exponential: %g}", -3 * q);
    (void)kwit_format(texts[10], 96, "{curvature_normal: {m: %g, k: %g}}", p, q);
    if (kind >= 11)
        return;
    SAY(a, ", curve: %s", texts[kind]);
    for (int i = 0; i < AGENTS; i++)
        values[i] = curve_value(kind, p, q, values[i], a->params[i]);
}

static void write_shape(author *a, double *values) {
    write_curve(a, values);
    double low = between(a, 0, 100), high = between(a, 0, 130), weight = between(a, 50, 150);
    int stretched = choose(a, 2), weighted = choose(a, 6);
    if (stretched)
        SAY(a, ", to: [%g, %g]", low, high);
    if (weighted < 2)
        weighted ? SAY(a, ", weight: %g", weight) : SAY(a, ", weight: $p");
    for (int i = 0; i < AGENTS; i++)
        values[i] = (stretched ? low + (high - low) * values[i] : values[i]) * (weighted == 0   ? a->params[i]
                                                                                : weighted == 1 ? weight
                                                                                                : 1);
    SAY(a, "}");
}

static void write_consideration(author *a, double *values) {
    int input = choose(a, INPUTS), ranged = choose(a, 5);
    double from = ranged < 2 ? 0 : between(a, -50, 30), to = ranged == 0   ? 1
                                                             : ranged == 1 ? 2
                                                                           : between(a, 70, 150);
    SAY(a, "{input: %sx%d", a->with_targets && input == 0 ? "t." : "", input);
    if (ranged > 0)
        ranged == 4 ? SAY(a, ", range: [$p, %g]", from) : SAY(a, ", range: [%g, %g]", from, to);
    for (int i = 0; i < AGENTS; i++) {
        double x = a->inputs[i][input];
        values[i] = unit(ranged == 4 ? (x - a->params[i]) / (from - a->params[i]) : (x - from) / (to - from));
    }
    write_shape(a, values);
    for (int i = 0; i < AGENTS; i++)
        values[i] = isnan(a->inputs[i][input]) ? 0 : values[i];
}

static double compensated(double s, int count) {
    return s > 1 ? s : s + (1 - s) * (1 - 1.0 / count) * s;
}

static double aggregated(int kind, int count, double children[][AGENTS], int agent) {
    double product = 1, each = 1, sum = 0, squares = 0, least = INFINITY, most = -INFINITY, lifted = 1;
    for (int i = 0; i < count; i++) {
        double x = children[i][agent];
        product *= x;
        each *= compensated(x, count);
        sum += x;
        squares += x * x;
        least = fmin(least, x);
        most = fmax(most, x);
        lifted *= 0.1 + 0.9 * x;
    }
    const double values[] = {product,
                             each,
                             compensated(product, count),
                             sum,
                             sum / count,
                             least,
                             most,
                             sqrt(squares / count),
                             pow(lifted, 1.0 / count)};
    return values[kind];
}

static void write_node(author *a, int depth, double *values) {
    static const char *const kinds[] = {"product",
                                        "compensation: each, product",
                                        "compensation: total, product",
                                        "sum",
                                        "average",
                                        "min",
                                        "max",
                                        "rms",
                                        "geometric_mean"};
    if (depth == 0 || choose(a, 5) == 0) {
        write_consideration(a, values);
        return;
    }
    int kind = choose(a, 3) ? choose(a, 9) : 0, count = 1 + choose(a, 4);
    double children[4][AGENTS];
    uint64_t first_draw = a->draws;
    SAY(a, "{%s: [", kinds[kind]);
    for (int i = 0; i < count; i++) {
        /* Repeats give the compiler something to share. A root magnifies any error near 0, so is kept from
         * it. */
        uint64_t draws = a->draws;
        a->draws = i == 2 ? first_draw : draws;
        SAY(a, "%s", kind == 8 ? "{to: [0.1, 1], sum: [" : "");
        write_node(a, depth - 1, children[i]);
        SAY(a, "%s, ", kind == 8 ? "]}" : "");
        a->draws = i == 2 ? draws : a->draws;
    }
    SAY(a, "]");
    for (int i = 0; i < AGENTS; i++)
        values[i] = aggregated(kind, count, children, i);
    if (choose(a, 2))
        write_shape(a, values);
    else
        SAY(a, "}");
}

static void draw_inputs(author *a) {
    bool gaps = choose(a, 2), strays = choose(a, 2);
    for (int i = 0; i < AGENTS; i++) {
        for (int j = 0; j < INPUTS; j++)
            a->inputs[i][j] =
                gaps && choose(a, 30) == 0 ? NAN : (float)between(a, strays ? -20 : 0, strays ? 120 : 100);
    }
}

static void write_habits(author *a) {
    static const char *const habits[] = {
        "rank: 1, min_score: 0.5", "inertia: 0.3",      "min_time: 0.35", "cooldown: $p",
        "cooldown: 0.3",           "keep: {input: x1}", "min_score: 0.2", "rank: $p, min_score: 0.6"};
    if (a->seed % 4 != 0)
        SAY(a, "%s, ", habits[choose(a, 8)]);
    if (a->with_targets)
        SAY(a, "for_each: t, ");
}

static kwit_behaviour *write_behaviour(author *a, uint64_t seed, double expected[ACTIONS][AGENTS]) {
    *a = (author){.seed = seed};
    for (int i = 0; i < AGENTS; i++)
        a->params[i] = (float)between(a, 100, 150);
    draw_inputs(a);
    SAY(a,
        V1 "params: {p: 1}\ntargets: {t: {most: 2}}\nselect: {%s}\ninputs: {t.x0: &unit {range: [0, 1]}, x0: "
           "*unit, x1: *unit, x2: *unit, x3: *unit}\nactions:\n",
        seed % 5 ? "" : "fallback: a1");
    for (int i = 0; i < ACTIONS; i++) {
        a->with_targets = seed % 3 == 0 && i % 2 == 0;
        SAY(a, "  a%d: {", i);
        write_habits(a);
        SAY(a, "score: ");
        write_node(a, choose(a, 4), expected[i]);
        SAY(a, "}\n");
    }
    return parse(a->text);
}

/* The last target has the agent's own x0. */
static void feed(const author *a, kwit_group *group) {
    const kwit_behaviour *b = group->behaviour;
    for (int32_t slot = 0; slot < AGENTS; slot++) {
        if (slot == group->end)
            assert_int_equal(kwit_group_add(group, (uint32_t)slot), slot);
        kwit_blackboard blackboard = kwit_group_blackboard(group, slot);
        kwit_blackboard_set_param(blackboard, 0, a->params[slot]);
        for (int i = 0; i < INPUTS; i++)
            kwit_blackboard_feed(blackboard, &b->feeds[i], a->inputs[slot][i]);
        for (int32_t place = 0; b->lists[0].used && place <= slot % 2; place++) {
            kwit_blackboard_set_count(blackboard, b->lists, place + 1);
            kwit_blackboard_set_target(blackboard, b->lists, place, (uint32_t)place);
            kwit_blackboard_feed_target(blackboard, b->lists, place, b->lists[0].feeds,
                                        place == slot % 2 ? a->inputs[slot][0] : 0.5f);
        }
    }
}

static void random_trees_agree_with_doubles_and_explain_to_the_bit(void **state) {
    (void)state;
    static author a;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        double expected[ACTIONS][AGENTS];
        kwit_behaviour *b = write_behaviour(&a, seed, expected);
        kwit_group group = kwit_group_make(b, seed, NULL);
        feed(&a, &group);
        kwit_group_run(&group, &(kwit_batch){.end = AGENTS, .dt = 0.1});
        for (int32_t i = 0; i < AGENTS * ACTIONS; i++) {
            kwit_blackboard blackboard = kwit_group_blackboard(&group, i / ACTIONS);
            const kwit_action *action = &b->actions[i % ACTIONS];
            int32_t place = kwit_blackboard_places(blackboard, action) - 1;
            double wanted = expected[i % ACTIONS][i / ACTIONS];
            assert_near(kwit_blackboard_score(blackboard, action, place), wanted, 1e-4 * fmax(1, wanted));
            assert_true(kwit_blackboard_explain(blackboard, action->score, place, NULL) ==
                        kwit_blackboard_score(blackboard, action, place));
        }
        kwit_group_free(&group);
        kwit_behaviour_destroy(b);
    }
}

static size_t cell_bytes(const kwit_group *group) {
    return (size_t)kwit_group_blocks(group) * (size_t)group->behaviour->row_count * KWIT_BLOCK *
           sizeof(kwit_cell);
}

/* Some ticks have everyone due, some a few, and some one. */
static void decide_some(author *a, kwit_group *group, int tick) {
    feed(a, group);
    for (int32_t slot = 0; slot < AGENTS; slot++) {
        float draw = kwit_draw(a->seed, (uint64_t)slot, 0, (uint64_t)tick);
        kwit_blackboard blackboard = kwit_group_blackboard(group, slot);
        if (draw < (const float[]){2, 0.5f, 2, 0.08f}[tick % 4])
            kwit_blackboard_set_due(blackboard, 0.05f + draw / 10);
        if (draw < 0.03f)
            kwit_blackboard_force(blackboard, 0, tick % 3 - 1, KWIT_NO_TARGET);
        if (draw > 0.98f && kwit_blackboard_winner(blackboard, 0) >= 0)
            kwit_blackboard_report(blackboard, 0, KWIT_OUTCOME_DONE);
    }
    kwit_group_decide(group, 0, kwit_group_blocks(group));
}

static void every_kernel_leaves_the_same_bits_as_one_agent_at_a_time(void **state) {
    (void)state;
    static author a;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        double expected[ACTIONS][AGENTS];
        kwit_behaviour *b = write_behaviour(&a, seed, expected), *general = parse(a.text);
        general->channels[0].selector = KWIT_SELECTOR_GENERAL;
        kwit_group groups[KWIT_SIMD_KINDS + 1];
        for (int i = 0; i <= KWIT_SIMD_KINDS; i++) {
            groups[i] = kwit_group_make(i == 0 ? general : b, seed, NULL);
            groups[i].simd =
                i > 0 && kwit_simd_available((kwit_simd)(i - 1)) ? (kwit_simd)(i - 1) : KWIT_SIMD_PLAIN;
        }
        for (int tick = 0; tick < 24; tick++) {
            for (int i = 0; i <= KWIT_SIMD_KINDS; i++) {
                decide_some(&a, &groups[i], tick);
                assert_int_equal(memcmp(groups[i].cells, groups[0].cells, cell_bytes(groups)), 0);
            }
            draw_inputs(&a);
        }
        for (int i = 0; i <= KWIT_SIMD_KINDS; i++)
            kwit_group_free(&groups[i]);
        kwit_behaviour_destroy(b);
        kwit_behaviour_destroy(general);
    }
}

/* Long enough for several batches of each curve, with curves of unequal lengths side by side. */
static kwit_behaviour *write_many_considerations(author *a, uint64_t seed) {
    static const char *const CURVES[] = {
        "linear",
        "smoothstep",
        "{power: 2}",
        "{step: 0.4}",
        "{logistic: {midpoint: 0.3, steepness: 7}}",
        "{logistic: {midpoint: 1.2, steepness: 900}}",
        "{points: [[0.2, 0.9], [0.8, 0.1]]}",
        "{points: [[0, 0], [0.1, 1.4], [0.5, 0.3], [0.6, 0.6], [0.9, 1]]}",
    };
    *a = (author){.seed = seed};
    SAY(a, "kartwit: 1\ninputs: {x0: {range: [0, 1]}, x1: {range: [0, 2]}, x2: flag}\nactions:\n");
    for (int action = 0; action < 12 * (int)seed; action++) {
        SAY(a, "  a%d: {score: {product: [", action);
        for (int i = choose(a, 4); i >= 0; i--) {
            int input = choose(a, 3), curve = choose(a, KWIT_COUNT(CURVES));
            double low = between(a, 0, 50), weight = choose(a, 2) ? 1 : between(a, 50, 150);
            SAY(a, "{input: x%d, curve: %s, to: [%g, 1], weight: %g}, ", input, CURVES[curve], low, weight);
        }
        SAY(a, "]}}\n");
    }
    return parse(a->text);
}

static void an_agent_alone_gets_the_bits_that_it_gets_in_a_crowd(void **state) {
    (void)state;
    static author a;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        kwit_behaviour *b = write_many_considerations(&a, seed);
        kwit_group crowd = kwit_group_make(b, seed, NULL), alone = crowd;
        for (int32_t slot = 0; slot < AGENTS; slot++) {
            assert_int_equal(kwit_group_add(&crowd, (uint32_t)slot), kwit_group_add(&alone, (uint32_t)slot));
            for (int32_t i = 0; i < b->input_count; i++) {
                float x = choose(&a, 12) ? (float)between(&a, -20, 220) : NAN;
                kwit_blackboard_cell(kwit_group_blackboard(&crowd, slot), b->inputs[i].row)->f = x;
                kwit_blackboard_cell(kwit_group_blackboard(&alone, slot), b->inputs[i].row)->f = x;
            }
            kwit_group_run(&alone, &(kwit_batch){.first = slot, .end = slot + 1, .dt = 0.1});
        }
        kwit_group_run(&crowd, &(kwit_batch){.end = AGENTS, .dt = 0.1});
        assert_memory_equal(alone.cells, crowd.cells, cell_bytes(&crowd));
        kwit_group_free(&crowd);
        kwit_group_free(&alone);
        kwit_behaviour_destroy(b);
    }
}

static void equal_sub_trees_are_computed_once(void **state) {
    (void)state;
#define PAIR "{sum: [{input: a, curve: bell}, {input: b}]}"
    kwit_behaviour *one = parse(ABCD "actions: {x: {score: " PAIR "}}");
    kwit_behaviour *three = parse(ABCD "actions: {x: {score: " PAIR "}, y: {score: " PAIR
                                       "}, z: {for_each: t, score: " PAIR "}}");
    assert_int_equal(three->program->op_count,
                     one->program->op_count + 2); /* a store for each further action */
    kwit_behaviour_destroy(one);
    kwit_behaviour_destroy(three);
}

/* One look at the inputs stands in for each clamp, but only while all of them are within 0 to 1. */
static void one_stray_input_in_a_crowd_is_still_clamped(void **state) {
    (void)state;
    const float strays[] = {0.25f, 1.5f, -0.5f, NAN, INFINITY}, expected[] = {0.625f, 1, 0.5f, 0, 1};
    rig r = rig_open(ABCD "actions: {x: {score: {product: [{input: b}, {input: a, to: [0.5, 1]}]}}}");
    for (uint32_t id = 0; id < 64; id++) {
        assert_ok(id ? kwit_agents_add(r.agents, id, NULL, &r.agent) : KWIT_OK);
        set(r, "a", 0.5f);
        set(r, "b", 1);
    }
    for (int i = 0; i < 5; i++) {
        set(r, "a", strays[i]);
        tick(r);
        assert_true(score(r, "x") == expected[i]);
    }
    rig_close(r);
}

static void a_sum_of_thousands_runs_on_narrower_vectors(void **state) {
    (void)state;
    static author a;
    for (int count = 100; count <= 3600; count += 700) {
        a.used = 0;
        SAY(&a, ABCD "actions: {x: {score: {sum: [");
        for (int i = 1; i <= count; i++)
            SAY(&a, "{input: a, weight: %d}, ", i);
        SAY(&a, "]}}}");
        rig r = rig_open(a.text);
        for (uint32_t id = 1; id < AGENTS; id++) {
            assert_ok(kwit_agents_add(r.agents, id, NULL, &r.agent));
            set(r, "a", 1);
        }
        tick(r);
        assert_near(score(r, "x"), count * (count + 1) / 2.0, 0);
        rig_close(r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_agree_with_doubles_and_explain_to_the_bit),
        cmocka_unit_test(every_kernel_leaves_the_same_bits_as_one_agent_at_a_time),
        cmocka_unit_test(an_agent_alone_gets_the_bits_that_it_gets_in_a_crowd),
        cmocka_unit_test(equal_sub_trees_are_computed_once),
        cmocka_unit_test(one_stray_input_in_a_crowd_is_still_clamped),
        cmocka_unit_test(a_sum_of_thousands_runs_on_narrower_vectors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
