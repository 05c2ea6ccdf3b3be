/* Gives every value that varies by agent its row. A row's key comes from names alone, so that it finds its
 * counterpart in another version of the behaviour. Saves hold the keys, so a row keeps its key for as long as
 * it keeps its meaning, and no longer. */
#include "base/random.h"
#include "utility/load/reader.h"
#include "utility/run/goals.h"
#include "utility/run/row_map.h"
#include "utility/run/select.h"
#include "utility/run/variables.h"

#define MINUS_ONE_BITS 0xbf800000u /* the float -1 */
#define NONE 0xffffffffu           /* the index -1, and also KWIT_NO_TARGET */

/* The layout is made twice: first with no `rows`, to count them, and then to fill them in. */
typedef struct layout {
    kwit_behaviour *b;
    kwit_row *rows;
    int32_t count;
    int32_t *feed_rows; /* by input, for the agent or the list at hand */
} layout;

static int32_t add(layout *l, uint64_t key, uint32_t initial, bool is_float) {
    if (l->rows)
        l->rows[l->count] = (kwit_row){kwit_mix(key), initial, is_float, -1};
    /* The count stops just past the limit, which is reported later. */
    if (l->count <= KWIT_MOST_ROWS)
        l->count++;
    return l->count - 1;
}

static int32_t add_time(layout *l, uint64_t key, int32_t seconds) {
    int32_t row = add(l, key, (uint32_t)seconds, false);
    (void)add(l, key + 1, 0, true);
    return row;
}

static uint32_t bits(float value) {
    return (kwit_cell){.f = value}.u;
}

static uint32_t unset_bits(const kwit_input *input) {
    if (input->preset.row >= 0)
        return KWIT_UNSET_BITS;
    return isnan(input->preset.value) ? KWIT_NAN_BITS : bits((float)input->preset.value);
}

static void add_basics(layout *l) {
    const kwit_behaviour *b = l->b;
    for (int32_t row = 0; row < KWIT_ROW_PARAMS; row++)
        (void)add(l, (uint64_t)row + 1, 0, row == KWIT_ROW_DUE || row > KWIT_ROW_CLOCK);
    for (int32_t i = 0; i < b->param_count; i++)
        (void)add(l, kwit_key_of(KWIT_OWNER_PARAMS, b->params[i].name), bits(b->params[i].value), true);
    l->b->params_set_row = l->count;
    for (int32_t i = 0; i < b->param_count; i += 32)
        (void)add(l, kwit_key_of((uint64_t)i, "params set"), 0, false);
}

static void add_channel(layout *l, kwit_channel *channel) {
    static const uint32_t initial[KWIT_CHANNEL_ROWS] = {
        [KWIT_CHANNEL_ACTION] = NONE,          [KWIT_CHANNEL_PREVIOUS] = NONE, [KWIT_CHANNEL_FORCED] = NONE,
        [KWIT_CHANNEL_FORCED_TARGET] = NONE,   [KWIT_CHANNEL_TARGET] = NONE,   [KWIT_CHANNEL_PLACE] = NONE,
        [KWIT_CHANNEL_PREVIOUS_TARGET] = NONE, [KWIT_CHANNEL_STEP] = NONE,
    };
    channel->row = l->count;
    for (int32_t i = 0; i < KWIT_CHANNEL_ROWS; i++)
        (void)add(l, kwit_key_of(KWIT_OWNER_CHANNELS, channel->name) + (uint64_t)i, initial[i],
                  i == KWIT_CHANNEL_SINCE + 1);
    channel->beliefs_row = l->count;
    for (int32_t i = 0; channel->plans && i < l->b->goals->domain.atom_count; i++) {
        if (l->b->goals->atoms[i].node < 0)
            (void)add(l, kwit_key_of(channel->key, l->b->goals->domain.atoms[i].name), 0, false);
    }
}

static void add_values(layout *l, uint64_t owner, kwit_value *values, kwit_table rows) {
    for (int32_t i = 0; i < rows.count; i++) {
        const kwit_argument_row *row = kwit_table_row(rows, i);
        if (values[i].node >= 0)
            values[i].number.row = add(l, kwit_key_of(owner, row->name), bits(row->preset), true);
    }
}

static void add_command(layout *l, uint64_t owner, const kwit_command *command) {
    if (!command->has_nodes)
        return;
    const kwit_manoeuvre_row *row = &l->b->manoeuvres[command->manoeuvre];
    add_values(l, kwit_key_of(owner, row->name), (kwit_value *)command->arguments,
               kwit_manoeuvre_arguments(row));
}

static bool is_timed(const kwit_behaviour *b, int32_t action, bool by_target) {
    for (int32_t i = 0; i < b->signal_count; i++) {
        const kwit_signal *signal = &b->signals[i];
        if (signal->kind == KWIT_SIGNAL_TIME_SINCE && signal->action == action &&
            (signal->list >= 0) == by_target)
            return true;
    }
    return false;
}

static void add_action_state(layout *l, int32_t index) {
    const int32_t spare_cooldowns = 2; /* for targets that have left the list and may come back */
    kwit_action *action = &l->b->actions[index];
    bool cools = !kwit_is_constant(action->cooldown, 0);
    action->stopped_row = action->draws_row = action->stuck_row = -1;
    if ((cools && action->list < 0) || is_timed(l->b, index, false))
        action->stopped_row = add_time(l, kwit_key_of(action->key, "stopped"), KWIT_LONG_AGO);
    bool times_targets = action->list >= 0 && (cools || is_timed(l->b, index, true));
    action->cooling_count = times_targets ? l->b->lists[action->list].about.most + spare_cooldowns : 0;
    action->cooling_row = l->count;
    for (int32_t i = 0; i < action->cooling_count; i++) {
        uint64_t key = kwit_key_of(kwit_key_of(action->key + (uint64_t)i, "cooling"),
                                   l->b->lists[action->list].about.family);
        (void)add(l, key - 1, NONE, false);
        (void)add_time(l, key, KWIT_LONG_AGO);
    }
    if (!kwit_is_constant(action->chance, 1))
        action->draws_row = add(l, kwit_key_of(action->key, "draws"), 0, false);
    if (action->goal)
        action->stuck_row = add(l, kwit_key_of(action->key, "stuck"), 0, false);
    add_command(l, action->key, &action->command);
}

static bool describes(const kwit_behaviour *b, const kwit_input *input, int32_t list) {
    const char *family = input->about.family;
    if (list < 0)
        return family == NULL;
    return family && strcmp(family, b->lists[list].about.family) == 0;
}

/* The game's own inputs always have a row, so that setting one is never a fault. */
static int32_t add_feeds(layout *l, uint64_t owner, int32_t list, kwit_feed *feeds) {
    kwit_behaviour *b = l->b;
    for (int32_t i = 0; i < b->input_count; i++)
        l->feed_rows[i] = b->inputs[i].builtin < 0 && describes(b, &b->inputs[i], list) ? 0 : -1;
    for (int32_t i = 0; i < b->node_count; i++) {
        if (b->nodes[i].kind == KWIT_NODE_INPUT && b->nodes[i].list == list)
            l->feed_rows[b->nodes[i].input] = 0;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < b->input_count; i++) {
        kwit_input *input = &b->inputs[i];
        if (l->feed_rows[i] < 0 || kwit_input_is_derived(input))
            continue;
        l->feed_rows[i] =
            add(l, kwit_key_of(kwit_key_of(owner, "input"), input->about.name), unset_bits(input), true);
        if (l->rows && input->about.kind == KWIT_KIND_CATEGORY)
            l->rows[l->feed_rows[i]].category = (int16_t)i;
        if (list < 0)
            input->row = l->feed_rows[i];
        if (feeds)
            feeds[count] = (kwit_feed){i, input->builtin, l->feed_rows[i]};
        count++;
    }
    return count;
}

static int32_t add_delay(layout *l, uint64_t key, const kwit_input *input) {
    int32_t first = add(l, key, unset_bits(input), true);
    for (int32_t i = 1; i < KWIT_DELAY_ROWS; i++)
        (void)add(l, key + (uint64_t)i, 0, i != KWIT_DELAY_COUNT);
    return first;
}

static void add_signals(layout *l, uint64_t owner, int32_t list) {
    kwit_behaviour *b = l->b;
    for (int32_t i = 0; i < b->signal_count; i++) {
        kwit_signal *signal = &b->signals[i];
        if (signal->list != list)
            continue;
        const kwit_input *input = &b->inputs[signal->input];
        uint64_t key = kwit_key_of(kwit_key_of(owner, "signal"), input->about.name);
        /* Several signals of one input are told apart by their order. */
        for (int32_t j = 0; j < i; j++) {
            if (b->signals[j].input == signal->input && b->signals[j].list == list)
                key = kwit_mix(key);
        }
        signal->from_row = kwit_input_is_derived(input) ? -1 : l->feed_rows[signal->input];
        signal->row = add(l, key, KWIT_NAN_BITS, true);
        signal->queue_row = kwit_is_constant(signal->delay, 0) ? -1 : add_delay(l, key + 1, input);
    }
    for (int32_t i = 0; i < b->node_count; i++) {
        kwit_node *node = &b->nodes[i];
        if (node->kind == KWIT_NODE_INPUT && node->list == list)
            node->row = node->signal >= 0 ? b->signals[node->signal].row : l->feed_rows[node->input];
    }
}

static void add_scores(layout *l, uint64_t owner, int32_t list) {
    for (int32_t i = 0; i < l->b->action_count; i++) {
        kwit_action *action = &l->b->actions[i];
        if (action->list != list)
            continue;
        action->score_row = add(l, kwit_key_of(owner + action->key, "score"), 0, true);
        action->keep_row = action->keep < 0 ? -1 : add(l, kwit_key_of(owner + action->key, "keep"), 0, true);
    }
}

static void add_draws(layout *l, uint64_t owner, int32_t list) {
    for (int32_t i = 0; i < l->b->action_count; i++) {
        kwit_action *action = &l->b->actions[i];
        if (action->list != list)
            continue;
        action->draw_row = -1;
        if (!kwit_is_constant(action->chance, 1))
            action->draw_row = add(l, kwit_key_of(owner + action->key, "draw"), MINUS_ONE_BITS, true);
    }
}

static void add_list(layout *l, int32_t index) {
    kwit_list *list = &l->b->lists[index];
    uint64_t owner = kwit_key_of(KWIT_OWNER_LISTS, list->about.name);
    list->count_row = add(l, owner, 0, false);
    list->id_row = add(l, owner + 1, NONE, false);
    list->feed_count = add_feeds(l, owner, index, (kwit_feed *)list->feeds);
    add_scores(l, owner, index);
    list->known_row = add(l, owner + 2, NONE, false);
    add_signals(l, owner, index);
    add_draws(l, owner, index);
    /* If nothing is remembered of a target, the row for its id is taken back. */
    if (l->count == list->known_row + 1 && l->count <= KWIT_MOST_ROWS)
        l->count--;
    list->memory_rows = l->count - list->known_row;
    l->b->remembers_targets |= list->memory_rows > 0;
    list->stride = l->count - list->id_row;
    for (int32_t place = 1; place < list->about.most && l->count <= KWIT_MOST_ROWS; place++) {
        for (int32_t i = 0; i < list->stride; i++) {
            kwit_row first = l->rows ? l->rows[list->id_row + i] : (kwit_row){0};
            int32_t row = add(l, first.key + (uint64_t)place, first.initial, first.is_float);
            if (l->rows)
                l->rows[row].category = first.category;
        }
    }
}

static void add_variable(layout *l, int32_t index) {
    kwit_variable *variable = &l->b->variables[index];
    uint64_t owner = kwit_key_of(KWIT_OWNER_VARIABLES, kwit_variable_about(l->b, index)->name);
    variable->row = l->count;
    for (int32_t entry = 0; entry < variable->most; entry++) {
        uint64_t key = kwit_mix(kwit_hash_join(owner, (uint64_t)entry));
        (void)add(l, key + KWIT_ENTRY_TARGET, NONE, false);
        (void)add(l, key + KWIT_ENTRY_VALUE, KWIT_NAN_BITS, true);
        (void)add(l, key + KWIT_ENTRY_ERROR, 0, true);
    }
}

static void add_all(layout *l) {
    kwit_behaviour *b = l->b;
    l->count = 0;
    add_basics(l);
    b->feed_count = add_feeds(l, KWIT_OWNER_AGENT, -1, b->feeds);
    add_signals(l, KWIT_OWNER_AGENT, -1);
    add_scores(l, KWIT_OWNER_AGENT, -1);
    for (int32_t i = 0; i < b->channel_count; i++)
        add_channel(l, &b->channels[i]);
    add_draws(l, KWIT_OWNER_AGENT, -1);
    for (int32_t i = 0; i < b->action_count; i++)
        add_action_state(l, i);
    for (int32_t i = 0; i < b->step_count; i++) {
        uint64_t key = kwit_key_of(KWIT_OWNER_STEPS, b->steps[i].name);
        b->steps[i].failed_row = add_time(l, key, KWIT_LONG_AGO);
        add_command(l, key, &b->steps[i].command);
    }
    add_values(l, KWIT_OWNER_SETTINGS, b->settings, b->vocabulary.settings);
    for (int32_t i = 0; i < b->variable_count; i++)
        add_variable(l, i);
    for (int32_t i = 0; i < b->list_count; i++) {
        kwit_list *list = &b->lists[i];
        list->count_row = list->id_row = list->known_row = -1;
        if (list->used)
            add_list(l, i);
    }
}

static bool index_rows(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    b->row_mask = kwit_hash_table_mask(b->row_count);
    int32_t *table = kwit_read_take(r, (size_t)b->row_mask + 1, sizeof *table);
    if (!table)
        return false;
    memset(table, 0xff, ((size_t)b->row_mask + 1) * sizeof *table);
    for (int32_t row = 0; row < b->row_count; row++) {
        uint32_t at = (uint32_t)b->rows[row].key & b->row_mask;
        while (table[at] >= 0)
            at = (at + 1) & b->row_mask;
        table[at] = row;
    }
    b->rows_by_key = table;
    return true;
}

/* Nodes and signals grow in scratch memory, and move to the behaviour's own once they are complete. */
static void *keep(kwit_reader *r, const void *items, int32_t count, size_t size) {
    void *kept = kwit_read_take(r, (size_t)count, size);
    return kept && count > 0 ? memcpy(kept, items, (size_t)count * size) : kept;
}

bool kwit_lay_out_rows(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    b->nodes = keep(r, b->nodes, b->node_count, sizeof *b->nodes);
    b->signals = keep(r, b->signals, b->signal_count, sizeof *b->signals);
    layout l = {.b = b,
                .feed_rows = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)b->input_count,
                                              sizeof(int32_t))};
    if (kwit_read_failed(r))
        return false;
    add_all(&l);
    if (l.count > KWIT_MOST_ROWS)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, r->stack.root->at,
                         "each agent would take over %d KB; use fewer targets, inputs, variables or delays",
                         KWIT_MOST_ROWS / 256);
    b->row_count = l.count;
    l.rows = b->rows = kwit_read_take(r, (size_t)l.count + 1, sizeof *b->rows);
    b->feeds = kwit_read_take(r, (size_t)b->feed_count, sizeof *b->feeds);
    for (int32_t i = 0; i < b->list_count; i++)
        b->lists[i].feeds = kwit_read_take(r, (size_t)b->lists[i].feed_count, sizeof *b->feeds);
    if (kwit_read_failed(r))
        return false;
    add_all(&l);
    KWIT_ASSERT(l.count == b->row_count);
    b->row_map = kwit_row_map_make(r->loader, b, r->stack.own_names);
    return b->row_map && index_rows(r);
}
