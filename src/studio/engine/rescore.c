/* `rescore` and `readings`: the archived decisions of the behaviour --id, made again under the edited one. As
 * in `kartwit replay`, each starts from its own recorded state, so one change does not affect the next. */
#include "studio/engine/archive.h"
#include "studio/engine/bridge.h"
#include "studio/engine/layers.h"
#include "text/json.h"
#include "utility/kernel/explain.h"
#include "utility/kernel/program.h"
#include "utility/run/row_map.h"

#include <stdlib.h>
#include <string.h>

enum {
    KERNEL_WIDTH = 4 /* see sse2/emmintrin.h */
};

typedef struct trial {
    archive_shelf *shelf;
    sandbox edited;
    bool same_layout;
    int32_t *new_defaults; /* rows whose initial value the edit has changed; only with the same layout */
    int32_t new_default_count;
} trial;

/* The kernel is quicker with a block of agents than with one, so a sandbox gets a whole block. */
static bool fill_block(sandbox *s) {
    while (s->group.count < KWIT_BLOCK) {
        if (kwit_group_add(&s->group, 0) < 0)
            return cli_error("out of memory");
    }
    s->blackboard = kwit_group_blackboard(&s->group, 0);
    return true;
}

static bool trial_begin(trial *t, const cli_call *call) {
    int64_t id = 0;
    *t = (trial){0};
    if (!cli_integer(call, "--id", 0, INT32_MAX, &id))
        return false;
    t->shelf = archive_find((int32_t)id);
    if (!t->shelf || !t->shelf->recorded.before) {
        (void)cli_error("this behaviour has no recorded decisions");
        return false;
    }
    studio_layers layers;
    studio_layers_begin(&layers, call);
    t->edited.behaviour = studio_layers_build(&layers);
    (void)kwit_loader_end(&layers.loader);
    if (!t->edited.behaviour || !sandbox_set_up(&t->edited, t->shelf->recorded.group.seed))
        return false;
    if (!fill_block(&t->edited) || !fill_block(&t->shelf->recorded))
        return false;
    const kwit_behaviour *now = t->edited.behaviour, *then = t->shelf->recorded.behaviour;
    t->same_layout =
        now->row_map->head.layout == then->row_map->head.layout && now->row_count == then->row_count;
    t->new_defaults = calloc((size_t)now->row_count, sizeof *t->new_defaults);
    if (!t->new_defaults)
        return cli_error("out of memory");
    for (int32_t row = KWIT_ROW_PARAMS; t->same_layout && row < now->row_count; row++) {
        if (now->rows[row].initial != then->rows[row].initial)
            t->new_defaults[t->new_default_count++] = row;
    }
    return true;
}

static void trial_end(trial *t) {
    sandbox_close(&t->edited);
    free(t->new_defaults);
}

/* As on a reload: a parameter keeps the value that the game gave it, and any other cell one that it has left
 * its default for. */
static bool keeps_its_value(const kwit_behaviour *then, const kwit_cell *cells, int32_t row) {
    int32_t param = row - KWIT_ROW_PARAMS;
    if (param < then->param_count)
        return (cells[then->params_set_row + param / 32].u >> (param % 32)) & 1;
    return cells[row].u != then->rows[row].initial;
}

/* A row at a time, since a block holds a row's cells side by side. */
static void restore_block(const kwit_group *group, const archive_decision *decisions, int32_t count) {
    const kwit_cell *from[KWIT_BLOCK];
    for (int32_t slot = 0; slot < KWIT_BLOCK; slot++)
        from[slot] = decisions[kwit_mini(slot, count - 1)].cells;
    kwit_cell *to = group->cells;
    for (int32_t row = 0, rows = group->behaviour->row_count; row < rows; row++) {
        for (int32_t slot = 0; slot < KWIT_BLOCK; slot++)
            *to++ = from[slot][row];
    }
}

/* A drag changes only numbers, which leaves the layout alone. Copying is then far quicker than matching each
 * row by its name. */
static void restore_alike(trial *t, const archive_decision *decisions, int32_t count) {
    restore_block(&t->edited.group, decisions, count);
    for (int32_t slot = 0; slot < count; slot++) {
        for (int32_t i = 0; i < t->new_default_count; i++) {
            if (!keeps_its_value(t->shelf->recorded.behaviour, decisions[slot].cells, t->new_defaults[i]))
                kwit_blackboard_unset(kwit_group_blackboard(&t->edited.group, slot), t->new_defaults[i]);
        }
    }
}

/* Slot 0 comes last, since sandbox_copy_state works in it. */
static void restore_by_name(trial *t, const archive_decision *decisions, int32_t count) {
    const sandbox *then = &t->shelf->recorded;
    for (int32_t slot = count - 1; slot >= 0; slot--) {
        memcpy(then->before, decisions[slot].cells, (size_t)then->behaviour->row_count * sizeof(kwit_cell));
        sandbox_copy_state(&t->edited, then);
        kwit_blackboard_restore(kwit_group_blackboard(&t->edited.group, slot), t->edited.before);
    }
}

static void decide_block(kwit_group *group, int32_t count) {
    bool fits = group->behaviour->program->register_count * KERNEL_WIDTH <= KWIT_REGISTER_FLOATS;
    (fits ? kwit_kernel_sse2 : kwit_kernel_plain)(group, &(kwit_batch){.end = count});
    for (int32_t slot = 0; slot < count; slot++)
        kwit_group_commit(group, slot);
}

/* Makes up to a block of decisions from `first` on, each in a slot of the edited sandbox. Returns how many.
 */
static int32_t decide_edited(trial *t, size_t first) {
    int32_t count = kwit_mini((int32_t)(t->shelf->count - first), KWIT_BLOCK);
    (t->same_layout ? restore_alike : restore_by_name)(t, t->shelf->decisions + first, count);
    decide_block(&t->edited.group, count);
    return count;
}

/* ---- Flips ---- */

static archive_choice choice_on(kwit_blackboard agent, int32_t channel) {
    int32_t action = channel < 0 ? -1 : kwit_blackboard_winner(agent, channel);
    return (archive_choice){action, action < 0 ? KWIT_NO_TARGET : kwit_blackboard_target(agent, channel)};
}

/* The outcomes are worked out again rather than read from the records, so that a dump from another release
 * shows only what the edit changes. */
static bool find_outcomes(sandbox *then, archive_decision *decisions, int32_t count) {
    int32_t channels = then->behaviour->channel_count;
    restore_block(&then->group, decisions, count);
    decide_block(&then->group, count);
    for (int32_t slot = 0; slot < count; slot++) {
        archive_choice *outcomes = decisions[slot].outcomes = calloc((size_t)channels, sizeof *outcomes);
        if (!outcomes)
            return cli_error("out of memory");
        for (int32_t c = 0; c < channels; c++)
            outcomes[c] = choice_on(kwit_group_blackboard(&then->group, slot), c);
    }
    return true;
}

/* A channel's index in each of the two behaviours, or -1. */
typedef struct channel_pair {
    const char *name;
    int32_t then, now;
} channel_pair;

static int32_t pair_channels(const kwit_behaviour *then, const kwit_behaviour *now, channel_pair *pairs) {
    int32_t count = 0;
    for (int32_t c = 0; c < then->channel_count; c++) {
        const char *name = then->channels[c].name;
        pairs[count++] = (channel_pair){name, c, kwit_behaviour_find(now, KWIT_PART_CHANNEL, name)};
    }
    for (int32_t c = 0; c < now->channel_count; c++) {
        if (kwit_behaviour_find(then, KWIT_PART_CHANNEL, now->channels[c].name) < 0)
            pairs[count++] = (channel_pair){now->channels[c].name, -1, c};
    }
    return count;
}

static const char *action_name(const sandbox *s, archive_choice choice) {
    return choice.action < 0 ? "" : s->behaviour->actions[choice.action].name;
}

static void open_row(kwit_json *json, const archive_decision *decision) {
    kwit_json_array(json, NULL);
    kwit_json_fixed(json, NULL, decision->time, 3);
    kwit_json_integer(json, NULL, decision->cells[KWIT_ROW_ID].u);
}

static void write_flip(kwit_json *json, const trial *t, const archive_decision *decision,
                       kwit_blackboard agent, channel_pair pair) {
    archive_choice was = pair.then < 0 ? (archive_choice){-1, KWIT_NO_TARGET} : decision->outcomes[pair.then];
    archive_choice now = choice_on(agent, pair.now);
    const char *from = action_name(&t->shelf->recorded, was), *to = action_name(&t->edited, now);
    /* One layout has one order of actions. */
    if (was.target == now.target && (t->same_layout ? was.action == now.action : strcmp(from, to) == 0))
        return;
    open_row(json, decision);
    kwit_json_text(json, NULL, pair.name);
    kwit_json_text(json, NULL, from);
    kwit_json_text(json, NULL, to);
    kwit_json_array_end(json);
}

static bool write_flips(kwit_json *json, trial *t) {
    static channel_pair pairs[2 * (KWIT_MOST_NAMES + 1)];
    archive_shelf *shelf = t->shelf;
    int32_t pair_count = pair_channels(shelf->recorded.behaviour, t->edited.behaviour, pairs);
    kwit_json_array(json, "flips");
    for (size_t first = 0; first < shelf->count; first += KWIT_BLOCK) {
        archive_decision *block = shelf->decisions + first;
        int32_t count = decide_edited(t, first);
        if (!block->outcomes && !find_outcomes(&shelf->recorded, block, count))
            return false;
        for (int32_t slot = 0; slot < count; slot++) {
            for (int32_t i = 0; i < pair_count; i++)
                write_flip(json, t, block + slot, kwit_group_blackboard(&t->edited.group, slot), pairs[i]);
        }
    }
    kwit_json_array_end(json);
    return true;
}

/* Each flip is [time, agent, channel, action before, action after]. */
int studio_rescore(const cli_call *call) {
    trial t;
    bool ok = trial_begin(&t, call);
    if (ok) {
        kwit_json json;
        kwit_json_begin(&json, cli_sink(stdout));
        kwit_json_object(&json, NULL);
        kwit_json_integer(&json, "decisions", (int64_t)t.shelf->count);
        kwit_json_integer(&json, "sampling", archive_sampling());
        (void)sandbox_warn_of_missing(&t.edited, &t.shelf->recorded);
        ok = write_flips(&json, &t);
        kwit_json_object_end(&json);
        (void)kwit_json_end_line(&json);
    }
    trial_end(&t);
    return ok ? CLI_OK : CLI_FAILED;
}

/* ---- What a node read ---- */

static bool print_readings(trial *t, int32_t node, int32_t list) {
    kwit_trace *traces = calloc((size_t)t->edited.behaviour->nodes[node].size, sizeof *traces);
    if (!traces)
        return cli_error("out of memory");
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_array(&json, NULL);
    for (size_t i = 0; i < t->shelf->count; i++) {
        if (i % KWIT_BLOCK == 0)
            (void)decide_edited(t, i);
        kwit_blackboard agent = kwit_group_blackboard(&t->edited.group, (int32_t)(i % KWIT_BLOCK));
        open_row(&json, &t->shelf->decisions[i]);
        for (int32_t place = 0; place < kwit_blackboard_list_places(agent, list); place++) {
            (void)kwit_blackboard_explain(agent, node, place, traces);
            if (!isnan(traces->input))
                kwit_json_float(&json, NULL, kwit_clampf(traces->input, -FLT_MAX, FLT_MAX));
        }
        kwit_json_array_end(&json);
    }
    kwit_json_array_end(&json);
    (void)kwit_json_end_line(&json);
    free(traces);
    return true;
}

/* For each decision, [time, agent, value...]: what went into the range of --node, for each target of
 * --action.
 */
int studio_readings(const cli_call *call) {
    trial t;
    int64_t node = 0, action = 0;
    bool ok = trial_begin(&t, call) &&
              cli_integer(call, "--node", 0, t.edited.behaviour->node_count - 1, &node) &&
              cli_integer(call, "--action", 0, t.edited.behaviour->action_count - 1, &action) &&
              print_readings(&t, (int32_t)node, t.edited.behaviour->actions[action].list);
    trial_end(&t);
    return ok ? CLI_OK : CLI_FAILED;
}
