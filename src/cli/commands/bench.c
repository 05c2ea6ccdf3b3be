/* kartwit bench: times scoring and selection through the public API, on inputs that change at every update.
 */
#include "base/random.h"
#include "cli/cli.h"
#include "cli/system.h"
#include "text/json.h"
#include "utility/agents/agents.h"

#include <kartwit/race.h>
#include <stdlib.h>
#include <string.h>

#define DT (1.0 / 60)  /* s */
#define MOST_BYTES 2e9 /* that the agents and their inputs may take */

enum {
    ROUNDS = 9,
    FRAMES = 256,          /* sets of inputs, too many for a branch predictor to learn */
    FEW_AGENTS = 64,       /* up to here, copying a frame costs less than binding it */
    ROUND_DECISIONS = 256, /* at least so many between readings of the clock */
    TARGETS = 2,           /* in each list */
};

typedef struct bench {
    kwit_agents *agents;
    size_t count; /* agents */
    int32_t inputs;
    int32_t *numbers; /* by input; -1 for one that the game does not set */
    /* Random input values. With many agents, each input has one long array, and each frame binds a window of
     * it. With few, `pool` holds whole frames one after another, and each update copies one into `frame`. */
    float *pool, *frame;
    size_t length;
    int32_t *winners;
    uint32_t updates;
} bench;

static float sample(const kwit_input *input, uint64_t column, uint64_t index) {
    float draw = kwit_draw(1, column, 0, index);
    int32_t choices = input->about.kind == KWIT_KIND_FLAG ? 2 : 0;
    while (input->about.choices && input->about.choices[choices])
        choices++;
    if (choices > 0)
        return floorf(draw * (float)choices);
    return input->has_range ? kwit_lerpf(input->about.low, input->about.high, draw) : draw;
}

static bool is_few(const bench *b) {
    return b->count <= FEW_AGENTS;
}

static void bind(bench *b, int32_t input, const float *values) {
    kwit_binding binding = kwit_binding_default();
    binding.array = values;
    binding.count = b->length;
    if (b->numbers[input] >= 0)
        (void)kwit_agents_bind(b->agents, b->numbers[input], &binding);
}

static bool add_agents(bench *b, const kwit_behaviour *behaviour) {
    for (size_t id = 0; id < b->count; id++) {
        kwit_agent agent;
        const uint32_t targets[TARGETS] = {(uint32_t)id, (uint32_t)id + 1};
        if (kwit_agents_add(b->agents, (uint32_t)id, NULL, &agent) != KWIT_OK)
            return false;
        for (int32_t i = 0; i < behaviour->list_count; i++) {
            const kwit_list_row *list = &behaviour->lists[i].about;
            (void)kwit_agents_set_targets(b->agents, agent, kwit_agents_target_list(b->agents, list->name),
                                          targets, kwit_mini(TARGETS, list->most));
        }
    }
    return true;
}

static bool set_up(bench *b, const kwit_behaviour *behaviour) {
    size_t inputs = (size_t)b->inputs;
    size_t values = is_few(b) ? b->length * FRAMES : b->length + FRAMES * KWIT_BLOCK; /* of each input */
    b->numbers = calloc(inputs + 1, sizeof *b->numbers);
    b->pool = calloc(inputs * values + 1, sizeof *b->pool);
    b->frame = calloc(inputs * b->length + 1, sizeof *b->frame);
    b->winners = calloc(b->count, sizeof *b->winners);
    if (!b->agents || !b->numbers || !b->pool || !b->frame || !b->winners || !add_agents(b, behaviour))
        return false;
    for (size_t i = 0; i < inputs; i++) {
        for (size_t j = 0; j < values; j++) {
            size_t at = is_few(b) ? (j / b->length * inputs + i) * b->length + j % b->length : i * values + j;
            b->pool[at] = sample(&behaviour->inputs[i], i, j);
        }
        b->numbers[i] = kwit_agents_input(b->agents, behaviour->inputs[i].about.name);
        bind(b, (int32_t)i, b->frame + i * b->length);
    }
    return true;
}

static void update(bench *b) {
    size_t frame = b->updates++ % FRAMES, floats = (size_t)b->inputs * b->length;
    if (is_few(b))
        memcpy(b->frame, b->pool + frame * floats, floats * sizeof *b->frame);
    for (int32_t i = 0; !is_few(b) && i < b->inputs; i++)
        bind(b, i, b->pool + (size_t)i * (b->length + FRAMES * KWIT_BLOCK) + frame * KWIT_BLOCK);
    (void)kwit_agents_update(b->agents, DT);
    (void)kwit_agents_get_winners(b->agents, 0, b->winners, b->count);
}

static double time_updates(bench *b, size_t updates) {
    double start = cli_stopwatch();
    for (size_t i = 0; i < updates; i++)
        update(b);
    return cli_stopwatch() - start;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median round, in nanoseconds for one agent's decision. */
static double measure(bench *b, double seconds) {
    size_t updates = 1 + ROUND_DECISIONS / b->count;
    while (time_updates(b, updates) < seconds / ROUNDS / 2)
        updates *= 2;
    double rounds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++)
        rounds[i] = time_updates(b, updates) * 1e9 / (double)(updates * b->count);
    qsort(rounds, ROUNDS, sizeof *rounds, by_value);
    return rounds[ROUNDS / 2];
}

static void print_result(const cli_call *call, const bench *b, double nanoseconds) {
    const kwit_group *group = &b->agents->group;
    size_t bytes = (size_t)group->behaviour->row_count * sizeof(kwit_cell) + sizeof(kwit_agent_slot) +
                   sizeof *b->agents->by_id;
    if (!cli_flag(call, "--json")) {
        printf("%.1f ns a decision, with %zu agent%s on one thread (%s)\n", nanoseconds, b->count,
               b->count == 1 ? "" : "s", kwit_simd_names[group->simd]);
        printf("%d actions and %d nodes; %zu bytes an agent\n", group->behaviour->action_count,
               group->behaviour->node_count, bytes);
        return;
    }
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_fixed(&json, "ns_per_decision", nanoseconds, 3);
    kwit_json_integer(&json, "agents", (int64_t)b->count);
    kwit_json_text(&json, "simd", kwit_simd_names[group->simd]);
    kwit_json_integer(&json, "nodes", group->behaviour->node_count);
    kwit_json_integer(&json, "bytes_per_agent", (int64_t)bytes);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

static int run_loaded(const cli_call *call, const kwit_behaviour *behaviour, int64_t count, double seconds,
                      int32_t simd) {
    double bytes = (double)count * (behaviour->row_count + 2.0 * behaviour->input_count) * sizeof(float);
    if (bytes > MOST_BYTES)
        return cli_bad_call(call, "so many agents would take %.0f MB; use at most %.0f", bytes / 1e6,
                            floor((double)count * MOST_BYTES / bytes));
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    desc.capacity = (int32_t)count;
    bench b = {.agents = kwit_agents_create(&desc, NULL, NULL),
               .count = (size_t)count,
               .inputs = behaviour->input_count,
               .length = (size_t)count};
    for (int32_t i = 0; i < behaviour->list_count; i++)
        if (behaviour->lists[i].used)
            b.length = b.count + TARGETS - 1;
    bool ready = set_up(&b, behaviour);
    if (ready) {
        if (simd >= 0)
            b.agents->group.simd = (kwit_simd)simd;
        print_result(call, &b, measure(&b, seconds));
    }
    kwit_agents_destroy(b.agents);
    free(b.numbers);
    free(b.pool);
    free(b.frame);
    free(b.winners);
    return ready ? CLI_OK : cli_failed("out of memory; use fewer agents");
}

static int run(const cli_call *call) {
    int64_t count = 10000;
    double seconds = 0.5;
    if (!cli_integer(call, "--agents", 1, 10000000, &count) ||
        !cli_number(call, "--seconds", 0.01, 600, &seconds))
        return CLI_BAD_CALL;
    const char *name = cli_text(call, "--simd", NULL);
    const kwit_table simd_names = {kwit_simd_names, KWIT_SIMD_KINDS, sizeof *kwit_simd_names};
    int32_t simd = name ? kwit_table_find(simd_names, name) : -1;
    if (name && !kwit_simd_available((kwit_simd)simd))
        return cli_bad_call(call, "this build or this processor has no '%s'; leave --simd out, or use plain",
                            name);
    kwit_behaviour *behaviour = kwit_racing_load(call->operands[0], &call->host, NULL);
    int status = behaviour ? run_loaded(call, behaviour, count, seconds, simd) : CLI_FAILED;
    kwit_behaviour_destroy(behaviour);
    return status;
}

static const cli_option OPTIONS[] = {
    {"--agents", "N", "How many agents decide at each update (default: 10000)"},
    {"--seconds", "S", "Roughly how long to measure for (default: 0.5)"},
    {"--simd", "NAME", "plain, sse2, neon, avx2 or avx512 (default: the widest that this processor has)"},
    {"--json", NULL, "Print the results as JSON"},
    {0},
};

const cli_command cli_bench_command = {
    .name = "bench",
    .operands = "BEHAVIOUR",
    .least = 1,
    .most = 1,
    .summary = "Time a behaviour's scoring and selection",
    .details =
        "Each update gives every agent new random inputs within their ranges, scores, selects and reads the\n"
        "winners, through the public API on one thread. Each list has two targets. The figure is the median\n"
        "of nine rounds of processor time. It does not include sensing or steering.\n\n"
        "Example:\n"
        "  kartwit bench examples/villager/villager.yaml --agents 10000\n",
    .options = OPTIONS,
    .run = run,
};
