#include "utility/run/row_map.h"

#include "base/random.h"
#include "utility/run/select.h"

#include <string.h>

/* ---- The keys, in their order ---- */

static size_t first_action(const kwit_row_map_head *head) {
    return head->rows;
}

static size_t first_step(const kwit_row_map_head *head) {
    return first_action(head) + head->actions;
}

static size_t first_word(const kwit_row_map_head *head) {
    return first_step(head) + head->steps;
}

static size_t key_count(const kwit_row_map_head *head) {
    return first_word(head) + 2 * (size_t)head->words;
}

static uint64_t size_of(const kwit_row_map_head *head) {
    uint64_t keys = (uint64_t)head->rows + head->actions + head->steps + 2 * (uint64_t)head->words;
    return sizeof *head + keys * sizeof(uint64_t) + (uint64_t)head->rows * sizeof(uint32_t);
}

static uint64_t key_at(const kwit_row_map *row_map, size_t index) {
    uint64_t key;
    memcpy(&key, row_map->bytes + sizeof row_map->head + index * sizeof key, sizeof key);
    return key;
}

static uint32_t initial_bits_at(const kwit_row_map *row_map, size_t row) {
    size_t start = sizeof row_map->head + key_count(&row_map->head) * sizeof(uint64_t);
    uint32_t bits;
    memcpy(&bits, row_map->bytes + start + row * sizeof bits, sizeof bits);
    return bits;
}

/* A word is one of a category's choices. It has two keys: this one, and its text as an open category holds
 * it. */
static uint64_t word_key(const kwit_input_row *input, float place) {
    return kwit_hash_join(kwit_hash_text(input->name), (kwit_cell){.f = place + 0.0f}.u);
}

/* An action carries on only if it keeps its name, its channel and the family of its targets. */
static uint64_t action_key(const kwit_behaviour *b, int32_t index, const char *name) {
    const kwit_action *action = &b->actions[index];
    const char *family = action->list < 0 ? "" : b->lists[action->list].about.family;
    uint64_t key = kwit_hash_join(kwit_hash_text(name), b->channels[action->channel].key);
    return kwit_hash_join(key, kwit_hash_text(family));
}

/* ---- Making and opening ---- */

static uint32_t count_words(const kwit_input_row *input) {
    uint32_t count = 0;
    while (input->choices && input->choices[count])
        count++;
    return count;
}

static void write_keys(const kwit_behaviour *b, uint64_t *key) {
    for (int32_t row = 0; row < b->row_count; row++)
        *key++ = b->rows[row].key;
    for (int32_t i = 0; i < b->action_count; i++)
        *key++ = action_key(b, i, b->actions[i].name);
    for (int32_t i = 0; i < b->step_count; i++)
        *key++ = kwit_hash_text(b->steps[i].name);
    for (int32_t i = 0; i < b->input_count; i++) {
        const kwit_input_row *about = &b->inputs[i].about;
        for (uint32_t place = 0, count = count_words(about); place < count; place++) {
            *key++ = word_key(about, (float)place);
            *key++ = (uint64_t)kwit_category(about->choices[place]);
        }
    }
}

const kwit_row_map *kwit_row_map_make(kwit_loader *loader, kwit_behaviour *b, uint64_t own_names) {
    kwit_row_map_head head = {.own_names = own_names,
                              .rows = (uint32_t)b->row_count,
                              .actions = (uint32_t)b->action_count,
                              .steps = (uint32_t)b->step_count,
                              .params_row = KWIT_ROW_PARAMS,
                              .params_set_row = (uint32_t)b->params_set_row};
    for (int32_t i = 0; i < b->input_count; i++)
        head.words += count_words(&b->inputs[i].about);
    size_t size = (size_t)size_of(&head);
    kwit_row_map *row_map = kwit_loader_take(loader, &b->arena, 1, sizeof *row_map);
    kwit_row_map_head *start = kwit_loader_take(loader, &b->arena, 1, size);
    if (!row_map || !start)
        return NULL;
    uint64_t *keys = (uint64_t *)(start + 1);
    uint32_t *initials = (uint32_t *)(keys + key_count(&head));
    write_keys(b, keys);
    for (int32_t row = 0; row < b->row_count; row++)
        initials[row] = b->rows[row].initial;
    head.layout = kwit_hash_bytes(0, keys, key_count(&head) * sizeof *keys);
    *start = head;
    *row_map = (kwit_row_map){head, (const unsigned char *)start, size};
    return row_map;
}

bool kwit_row_map_open(kwit_row_map *row_map, const void *data, size_t length) {
    kwit_row_map_head head;
    if (length < sizeof head)
        return false;
    memcpy(&head, data, sizeof head);
    *row_map = (kwit_row_map){head, data, (size_t)size_of(&head)};
    return size_of(&head) <= length && head.rows > KWIT_ROW_LIVE && head.rows <= KWIT_MOST_ROWS;
}

/* ---- Inheriting ---- */

/* An agent's cells under the behaviour that it had. */
typedef struct old_cells {
    const kwit_row_map *row_map;
    const unsigned char *cells;
    size_t stride;
} old_cells;

static kwit_cell cell_at(old_cells from, size_t row) {
    kwit_cell cell;
    memcpy(&cell, from.cells + row * from.stride * sizeof cell, sizeof cell);
    return cell;
}

static bool was_set_by_the_game(old_cells from, uint32_t row) {
    const kwit_row_map_head *head = &from.row_map->head;
    uint32_t param = row - head->params_row;
    uint64_t bits_row = (uint64_t)head->params_set_row + param / 32;
    if (row < head->params_row || bits_row >= head->rows)
        return false;
    return (cell_at(from, (size_t)bits_row).u >> (param % 32)) & 1;
}

/* The value that a category's word has now, since its place among the choices may have changed. */
static float translate_word(const kwit_input_row *input, const kwit_row_map *old, float place) {
    uint64_t key = word_key(input, place);
    size_t at = first_word(&old->head), end = key_count(&old->head);
    while (at < end && key_at(old, at) != key)
        at += 2;
    if (at == end)
        return place;
    float text = (float)key_at(old, at + 1);
    for (int32_t i = 0; input->choices && input->choices[i]; i++) {
        if (kwit_category(input->choices[i]) == text)
            return (float)i;
    }
    return input->choices ? NAN : text;
}

/* The row that has a key, or the parameter that had it under an old name; -1 if there is neither. */
static int32_t find_row(const kwit_behaviour *b, uint64_t key) {
    int32_t row = kwit_behaviour_row(b, key);
    for (int32_t i = 0; row < 0 && i < b->old_name_count; i++) {
        const kwit_old_name *old = &b->old_names[i];
        if (old->part == KWIT_PART_PARAM && old->index >= 0 && kwit_param_key(old->name) == key)
            row = KWIT_ROW_PARAMS + old->index;
    }
    return row;
}

static void inherit_row(kwit_blackboard agent, old_cells from, uint32_t source) {
    const kwit_behaviour *b = agent.behaviour;
    int32_t row = find_row(b, key_at(from.row_map, source));
    int32_t params_end = b->params_set_row + (b->param_count + 31) / 32;
    kwit_cell cell = cell_at(from, source);
    if (row >= KWIT_ROW_PARAMS && row < params_end) {
        if (row < b->params_set_row && was_set_by_the_game(from, source))
            kwit_blackboard_set_param(agent, row - KWIT_ROW_PARAMS, cell.f);
        return;
    }
    /* A cell that was still at its old default takes the new one. */
    if (row < KWIT_ROW_DUE || cell.u == initial_bits_at(from.row_map, source))
        return;
    if (b->rows[row].category >= 0)
        cell.f = translate_word(&b->inputs[b->rows[row].category].about, from.row_map, cell.f);
    *kwit_blackboard_cell(agent, row) = cell;
}

/* Where one of the old row map's keys lies among `count` of the new one's; -1 if it does not. */
static int32_t find_key(const kwit_row_map *row_map, size_t first, uint32_t count, uint64_t key) {
    for (uint32_t i = 0; i < count; i++) {
        if (key_at(row_map, first + i) == key)
            return (int32_t)i;
    }
    return -1;
}

/* The action that has a key, under its own name or an old one; -1 if there is none. */
static int32_t find_action(const kwit_behaviour *b, uint64_t key) {
    int32_t action = find_key(b->row_map, first_action(&b->row_map->head), b->row_map->head.actions, key);
    for (int32_t i = 0; action < 0 && i < b->old_name_count; i++) {
        const kwit_old_name *old = &b->old_names[i];
        if (old->part == KWIT_PART_ACTION && old->index >= 0 && action_key(b, old->index, old->name) == key)
            action = old->index;
    }
    return action;
}

/* Turns a cell that holds one of the old row map's actions into the same action of `b`, or -1. */
static int32_t translate_action(const kwit_behaviour *b, const kwit_row_map *old, kwit_cell *cell) {
    bool is_action = cell->u < old->head.actions;
    cell->i = is_action ? find_action(b, key_at(old, first_action(&old->head) + cell->u)) : -1;
    return cell->i;
}

static void inherit_channel(kwit_blackboard agent, const kwit_row_map *old, int32_t channel) {
    const kwit_row_map *now = agent.behaviour->row_map;
    bool was_running = kwit_blackboard_winner(agent, channel) >= 0;
    int32_t action =
        translate_action(agent.behaviour, old, kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_ACTION));
    (void)translate_action(agent.behaviour, old,
                           kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_PREVIOUS));
    (void)translate_action(agent.behaviour, old,
                           kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_FORCED));
    kwit_cell *step = kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_STEP);
    bool plans = action >= 0 && agent.behaviour->actions[action].goal && step->u < old->head.steps;
    if (plans)
        step->i = find_key(now, first_step(&now->head), now->head.steps,
                           key_at(old, first_step(&old->head) + step->u));
    else
        step->i = -1;
    kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_FACTS)->u = 0;
    kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_PLACE)->i = -1;
    if (was_running && action < 0) {
        kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_TARGET)->u = KWIT_NO_TARGET;
        kwit_blackboard_channel(agent, channel, KWIT_CHANNEL_REASON)->i = KWIT_REASON_NONE;
        kwit_blackboard_report(agent, channel, KWIT_OUTCOME_INTERRUPTED);
    }
}

static void inherit(kwit_blackboard agent, old_cells from) {
    const kwit_behaviour *b = agent.behaviour;
    for (uint32_t source = 0; source < from.row_map->head.rows; source++)
        inherit_row(agent, from, source);
    for (int32_t i = 0; i < b->channel_count; i++)
        inherit_channel(agent, from.row_map, i);
    for (const kwit_list *list = b->lists; list < b->lists + b->list_count; list++) {
        if (list->used)
            kwit_blackboard_set_count(
                agent, list, kwit_mini(kwit_blackboard_cell(agent, list->count_row)->i, list->about.most));
    }
}

void kwit_blackboard_inherit(kwit_blackboard agent, kwit_blackboard from) {
    inherit(agent, (old_cells){from.behaviour->row_map, (const unsigned char *)from.cells, KWIT_BLOCK});
}

/* ---- Saved cells ---- */

static bool is_laid_out_alike(const kwit_row_map *saved, const kwit_behaviour *b) {
    return saved->head.layout == b->row_map->head.layout && saved->head.rows == b->row_map->head.rows;
}

bool kwit_row_map_fits(const kwit_row_map *saved, const kwit_behaviour *behaviour) {
    return is_laid_out_alike(saved, behaviour) || saved->head.own_names == behaviour->row_map->head.own_names;
}

bool kwit_group_can_load(const kwit_group *group, int32_t slot, const kwit_row_map *saved,
                         const void *cells) {
    if (is_laid_out_alike(saved, group->behaviour))
        return kwit_cells_valid(group->behaviour, cells, 1);
    kwit_blackboard blackboard = kwit_group_blackboard(group, slot);
    kwit_blackboard_save(blackboard, kwit_group_spare(group));
    kwit_blackboard_load(blackboard, saved, cells);
    bool valid = kwit_cells_valid(group->behaviour, blackboard.cells, KWIT_BLOCK);
    kwit_blackboard_restore(blackboard, kwit_group_spare(group));
    return valid;
}

void kwit_blackboard_load(kwit_blackboard blackboard, const kwit_row_map *saved, const void *cells) {
    old_cells from = {saved, cells, 1};
    int32_t rows = blackboard.behaviour->row_count;
    if (is_laid_out_alike(saved, blackboard.behaviour)) {
        for (int32_t row = KWIT_ROW_DUE; row < rows; row++)
            *kwit_blackboard_cell(blackboard, row) = cell_at(from, (size_t)row);
        return;
    }
    for (int32_t row = KWIT_ROW_DUE; row < rows; row++)
        kwit_blackboard_unset(blackboard, row);
    inherit(blackboard, from);
}
