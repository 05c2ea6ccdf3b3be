/* Scoring and selection through the public API, against the pointer tree and the hard-coded limit.
 *
 * All three get the same changing inputs, each in the layout that suits it, and must name the same winners.
 * The baselines read the inputs where they lie; the library also pays for being handed them, and for its
 * clocks. */
#include "limit.h"
#include "pointer_tree.h"

#include "base/random.h"
#include "utility/agents/agents.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    CROWD = 10000,
    ROWS = 2 * CROWD, /* sets of inputs, which the updates slide along */
    ROUNDS = 15,
    ROUND_DECISIONS = 200000,
};

static limit_function *const LIMITS[KWIT_SIMD_KINDS] = {
    [KWIT_SIMD_PLAIN] = limit_plain,
#ifdef KWIT_HAS_SSE2
    [KWIT_SIMD_SSE2] = limit_sse2,
#endif
#ifdef KWIT_HAS_NEON
    [KWIT_SIMD_NEON] = limit_neon,
#endif
#ifdef KWIT_HAS_AVX2
    [KWIT_SIMD_AVX2] = limit_avx2,
#endif
#ifdef KWIT_HAS_AVX512
    [KWIT_SIMD_AVX512] = limit_avx512,
#endif
};

typedef struct trial {
    _Alignas(64) float columns[SHAPE_INPUTS][ROWS];
    float rows[ROWS][SHAPE_INPUTS];
    float packed[ROWS * SHAPE_INPUTS]; /* for few agents: each update's columns together */
    float current[SHAPE_INPUTS * KWIT_BLOCK];
    int32_t winners[CROWD];
    int count; /* agents */
    kwit_simd simd;
    pointer_tree *tree;
    kwit_agents *agents;
} trial;

static kwit_behaviour *load_shape(void) {
    char text[4096];
    size_t used = kwit_format(text, sizeof text, "kartwit: 1\ninputs:\n");
    for (int i = 0; i < SHAPE_INPUTS; i++)
        used += kwit_format(text + used, sizeof text - used, "  x%d: {range: [0, 1]}\n", i);
    used += kwit_format(text + used, sizeof text - used, "actions:\n");
    for (const shape_action *a = SHAPE; a < SHAPE + SHAPE_ACTIONS; a++) {
        used +=
            kwit_format(text + used, sizeof text - used,
                        "  a%d: {score: {product: [{input: x%d, to: [%g, %g]},\n"
                        "    {input: x%d, curve: {power: 2}, to: [%g, %g]},\n"
                        "    {input: x%d, curve: {logistic: {midpoint: %g, steepness: %g}}},\n"
                        "    {input: x%d, curve: {points: [",
                        (int)(a - SHAPE), a->inputs[0], a->line[0], a->line[1], a->inputs[1], a->parabola[0],
                        a->parabola[1], a->inputs[2], a->midpoint, a->steepness, a->inputs[3]);
        for (int i = 0; i < SHAPE_POINTS; i++)
            used += kwit_format(text + used, sizeof text - used, "[%g, %g], ", SHAPE_XS[i], a->heights[i]);
        used += kwit_format(text + used, sizeof text - used, "]}}]}}\n");
    }
    return kwit_behaviour_parse("shape.yaml", text, used, NULL, NULL);
}

static void bind(trial *t, int input, const float *values) {
    kwit_binding binding = kwit_binding_default();
    binding.array = values;
    binding.count = (size_t)t->count;
    (void)kwit_agents_bind(t->agents, input, &binding);
}

static void run_library(trial *t, int first) {
    if (t->count < CROWD)
        memcpy(t->current, t->packed + first * SHAPE_INPUTS, (size_t)t->count * SHAPE_INPUTS * sizeof(float));
    for (int i = 0; t->count == CROWD && i < SHAPE_INPUTS; i++)
        bind(t, i, t->columns[i] + first);
    (void)kwit_agents_update(t->agents, 1.0 / 60);
    (void)kwit_agents_get_winners(t->agents, 0, t->winners, (size_t)t->count);
}

static void run_tree(trial *t, int first) {
    for (int i = 0; i < t->count; i++)
        t->winners[i] = pointer_tree_decide(t->tree, t->rows[first + i]);
}

static void run_limit(trial *t, int first) {
    const float *columns[SHAPE_INPUTS];
    for (int i = 0; i < SHAPE_INPUTS; i++)
        columns[i] = t->columns[i] + first;
    LIMITS[t->simd](columns, t->count, t->winners);
}

typedef void contender(trial *t, int first);

static double time_round(trial *t, contender *run) {
    int updates = ROUND_DECISIONS / t->count, first = 0, step = t->count < CROWD ? t->count : 31 * KWIT_BLOCK;
    clock_t start = clock();
    for (int i = 0; i < updates; i++) {
        run(t, first);
        first = first + step + t->count <= ROWS ? first + step : 0;
    }
    return (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / (updates * t->count);
}

/* Roundings differ, so a near tie may go either way. */
static bool agrees_with_tree(trial *t, contender *run) {
    int differences = 0;
    for (int first = 0; first < CROWD; first += t->count) {
        run(t, first);
        for (int i = 0; i < t->count; i++)
            differences += t->winners[i] != pointer_tree_decide(t->tree, t->rows[first + i]);
    }
    return differences <= 2;
}

static bool set_up(trial *t, const kwit_behaviour *behaviour) {
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    desc.capacity = t->count;
    t->agents = kwit_agents_create(&desc, NULL, NULL);
    if (!t->agents)
        return false;
    t->agents->group.simd = t->simd;
    for (int i = 0; i < t->count; i++)
        (void)kwit_agents_add(t->agents, (uint32_t)i, NULL, NULL);
    for (int i = 0; i < SHAPE_INPUTS; i++) {
        bind(t, kwit_agents_input(t->agents, kwit_behaviour_name(behaviour, KWIT_PART_INPUT, i)),
             t->count < CROWD ? t->current + i * t->count : t->columns[i]);
        for (int row = 0; row < ROWS; row++) {
            t->rows[row][i] = t->columns[i][row] = kwit_draw(1, (uint64_t)i, 0, (uint64_t)row);
            t->packed[(row / t->count * SHAPE_INPUTS + i) * t->count + row % t->count] = t->rows[row][i];
        }
    }
    return agrees_with_tree(t, run_library) && (t->count < CROWD || agrees_with_tree(t, run_limit));
}

/* The contenders take turns, and each keeps its best round, so that a busy machine disturbs the ratios least.
 */
static bool report(trial *t, const kwit_behaviour *behaviour, int count, kwit_simd simd) {
    contender *const contenders[] = {run_library, run_tree, run_limit};
    double best[] = {INFINITY, INFINITY, INFINITY};
    t->count = count;
    t->simd = simd;
    bool ready = set_up(t, behaviour);
    for (int round = 0; ready && round < ROUNDS; round++) {
        for (int i = 0; i < (count == CROWD ? 3 : 2); i++)
            best[i] = fmin(best[i], time_round(t, contenders[i]));
    }
    kwit_agents_destroy(t->agents);
    if (!ready)
        return fprintf(stderr, "%s: no memory, or the winners differ\n", kwit_simd_names[simd]) < 0;
    printf("%6d  %-6s  %10.2f  %7.1f  %10.1f", count, kwit_simd_names[simd], best[0], best[1],
           best[1] / best[0]);
    if (count == CROWD)
        printf("  %8.2f  %10.1f", best[2], best[0] / best[2]);
    printf("\n");
    return true;
}

int main(void) {
    static trial t;
    kwit_behaviour *behaviour = load_shape();
    t.tree = pointer_tree_create();
    bool ok = behaviour && t.tree;
    kwit_simd widest = KWIT_SIMD_PLAIN;
    printf("agents  simd    kartwit ns  tree ns  tree / our  limit ns  our / limit\n");
    for (int simd = 0; ok && simd < KWIT_SIMD_KINDS; simd++) {
        if (kwit_simd_available((kwit_simd)simd))
            ok = report(&t, behaviour, CROWD, widest = (kwit_simd)simd);
    }
    ok = ok && report(&t, behaviour, 8, widest) && report(&t, behaviour, 1, widest);
    pointer_tree_destroy(t.tree);
    kwit_behaviour_destroy(behaviour);
    return ok ? 0 : 1;
}
