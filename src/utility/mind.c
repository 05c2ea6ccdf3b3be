/* Reading and setting one agent, saving it, and moving it to another behaviour. */
#include "utility/select.h"

#include <string.h>

void kwit_mind_unset(kwit_mind mind, int32_t row) {
    kwit_mind_cell(mind, row)->u = mind.behaviour->rows[row].initial;
}

static uint32_t *set_bits(kwit_mind mind, int32_t param) {
    return &kwit_mind_cell(mind, mind.behaviour->params_set_row + param / 32)->u;
}

void kwit_mind_set_param(kwit_mind mind, int32_t param, float value) {
    kwit_mind_cell(mind, KWIT_ROW_PARAMS + param)->f = value;
    *set_bits(mind, param) |= 1u << param % 32;
}

/* The row of `behaviour` that means what `row` of `other` does; -1 if there is none. */
static int32_t counterpart(const kwit_behaviour *behaviour, const kwit_behaviour *other, int32_t row) {
    uint64_t key = other->rows[row].key;
    for (uint32_t at = (uint32_t)key;; at++) {
        int32_t found = behaviour->rows_by_key[at & behaviour->row_mask];
        if (found < 0 || behaviour->rows[found].key == key)
            return found;
    }
}

void kwit_mind_blend_params(kwit_mind mind, const kwit_behaviour *from, const kwit_behaviour *to,
                            float blend) {
    for (int32_t i = 0; i < mind.behaviour->param_count; i++) {
        int32_t a = counterpart(from, mind.behaviour, KWIT_ROW_PARAMS + i),
                b = counterpart(to, mind.behaviour, KWIT_ROW_PARAMS + i);
        if (a < 0 || b < 0)
            continue;
        float first = from->params[a - KWIT_ROW_PARAMS].value, last = to->params[b - KWIT_ROW_PARAMS].value;
        kwit_mind_set_param(mind, i, blend == 1.0f ? last : kwit_lerpf(first, last, blend));
    }
}

bool kwit_mind_change(kwit_mind mind, int32_t channel, kwit_change *change) {
    if (!kwit_mind_started(mind, channel))
        return false;
    *change = (kwit_change){
        .size = sizeof *change,
        .id = kwit_mind_cell(mind, KWIT_ROW_ID)->u,
        .channel = channel,
        .action = kwit_mind_winner(mind, channel),
        .target = kwit_mind_target(mind, channel),
        .step = kwit_mind_channel(mind, channel, KWIT_CHANNEL_STEP)->i,
        .reason = kwit_mind_reason(mind, channel),
        .previous_action = kwit_mind_channel(mind, channel, KWIT_CHANNEL_PREVIOUS)->i,
        .previous_target = kwit_mind_channel(mind, channel, KWIT_CHANNEL_PREVIOUS_TARGET)->u,
        .previous_outcome = (kwit_outcome)kwit_mind_channel(mind, channel, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i,
    };
    return true;
}

float kwit_mind_best_score(kwit_mind mind, const kwit_action *action, int32_t *place) {
    int32_t best = -1;
    for (int32_t i = 0; i < kwit_mind_places(mind, action); i++) {
        if (best < 0 || kwit_mind_score(mind, action, i) > kwit_mind_score(mind, action, best))
            best = i;
    }
    if (place)
        *place = best;
    return best < 0 ? 0.0f : kwit_mind_score(mind, action, best);
}

void kwit_mind_save(kwit_mind mind, kwit_cell *cells) {
    for (int32_t row = 0; row < mind.behaviour->row_count; row++)
        cells[row] = *kwit_mind_cell(mind, row);
}

void kwit_mind_restore(kwit_mind mind, const kwit_cell *cells) {
    for (int32_t row = 0; row < mind.behaviour->row_count; row++)
        *kwit_mind_cell(mind, row) = cells[row];
}

/* Saved cells, which may be at any address. */
typedef struct saved {
    const char *bytes;
    size_t stride;
} saved;

static int32_t saved_at(saved s, int32_t row) {
    int32_t value;
    memcpy(&value, s.bytes + (size_t)row * s.stride * sizeof value, sizeof value);
    return value;
}

static bool within(saved s, int32_t row, int32_t low, int32_t high) {
    return saved_at(s, row) >= low && saved_at(s, row) <= high;
}

static bool is_time(saved s, int32_t row, int32_t least) {
    const int32_t latest = (1 << 30) + (int32_t)KWIT_LONGEST_TIME / 2;
    return row < 0 || within(s, row, least, latest);
}

static bool is_action_of(const kwit_behaviour *b, saved s, int32_t channel, int32_t offset) {
    int32_t action = saved_at(s, b->channels[channel].row + offset);
    return action == -1 || (action >= 0 && action < b->action_count && b->actions[action].channel == channel);
}

static bool channel_is_valid(const kwit_behaviour *b, saved s, int32_t channel) {
    int32_t row = b->channels[channel].row;
    if (!is_action_of(b, s, channel, KWIT_CHANNEL_ACTION) ||
        !is_action_of(b, s, channel, KWIT_CHANNEL_FORCED))
        return false;
    int32_t action = saved_at(s, row + KWIT_CHANNEL_ACTION), list = action < 0 ? -1 : b->actions[action].list;
    return is_action_of(b, s, channel, KWIT_CHANNEL_PREVIOUS) && is_time(s, row + KWIT_CHANNEL_SINCE, 0) &&
           within(s, row + KWIT_CHANNEL_PLACE, -1, list < 0 ? -1 : b->lists[list].about.most - 1) &&
           within(s, row + KWIT_CHANNEL_STEP, -1, b->step_count - 1) &&
           within(s, row + KWIT_CHANNEL_REASON, 0, KWIT_REASON_ORDER) &&
           within(s, row + KWIT_CHANNEL_OUTCOME, 0, KWIT_OUTCOME_INTERRUPTED) &&
           within(s, row + KWIT_CHANNEL_PREVIOUS_OUTCOME, 0, KWIT_OUTCOME_INTERRUPTED);
}

bool kwit_cells_valid(const kwit_behaviour *b, const void *cells, size_t stride) {
    saved s = {cells, stride};
    bool valid = within(s, KWIT_ROW_LIVE, 0, 1) && is_time(s, KWIT_ROW_CLOCK, 0);
    for (int32_t i = 0; valid && i < b->channel_count; i++)
        valid = channel_is_valid(b, s, i);
    for (int32_t i = 0; valid && i < b->list_count; i++)
        valid = !b->lists[i].used || within(s, b->lists[i].count_row, 0, b->lists[i].about.most);
    for (int32_t i = 0; valid && i < b->action_count; i++) {
        valid = is_time(s, b->actions[i].stopped_row, KWIT_LONG_AGO);
        for (int32_t j = 0; valid && j < b->actions[i].cooling_count; j++)
            valid = is_time(s, b->actions[i].cooling_row + j * KWIT_COOLING_ROWS + 1, KWIT_LONG_AGO);
    }
    for (int32_t i = 0; valid && i < b->step_count; i++)
        valid = is_time(s, b->steps[i].failed_row, KWIT_LONG_AGO);
    for (int32_t i = 0; valid && i < b->signal_count; i++) {
        const kwit_signal *signal = &b->signals[i];
        int32_t places = signal->queue_row < 0 ? 0 : signal->list < 0 ? 1 : b->lists[signal->list].about.most;
        for (int32_t place = 0; valid && place < places; place++)
            valid = within(s, signal->queue_row + 1 + kwit_place_offset(b, signal->list, place), 0,
                           KWIT_DELAY_SAMPLES);
    }
    return valid;
}

static const char *list_name(const kwit_behaviour *b, int32_t list) {
    return list < 0 ? "" : b->lists[list].about.family;
}

/* An action carries on only if it keeps its name, its channel and the family of its targets. */
static int32_t rename_action(kwit_mind heir, const kwit_behaviour *old, int32_t channel, int32_t offset) {
    const kwit_behaviour *b = heir.behaviour;
    int32_t *cell = &kwit_mind_channel(heir, channel, offset)->i, before = *cell;
    int32_t action =
        kwit_behaviour_find(b, KWIT_PART_ACTION, kwit_behaviour_name(old, KWIT_PART_ACTION, before));
    bool fits = action >= 0 && b->actions[action].channel == channel &&
                strcmp(list_name(b, b->actions[action].list), list_name(old, old->actions[before].list)) == 0;
    return *cell = fits ? action : -1;
}

static void inherit_channel(kwit_mind heir, const kwit_behaviour *old, int32_t channel) {
    bool was_running = kwit_mind_winner(heir, channel) >= 0;
    int32_t action = rename_action(heir, old, channel, KWIT_CHANNEL_ACTION);
    (void)rename_action(heir, old, channel, KWIT_CHANNEL_PREVIOUS);
    (void)rename_action(heir, old, channel, KWIT_CHANNEL_FORCED);
    int32_t *step = &kwit_mind_channel(heir, channel, KWIT_CHANNEL_STEP)->i;
    bool plans = action >= 0 && heir.behaviour->actions[action].goal;
    *step = plans ? kwit_behaviour_find(heir.behaviour, KWIT_PART_STEP,
                                        kwit_behaviour_name(old, KWIT_PART_STEP, *step))
                  : -1;
    kwit_mind_channel(heir, channel, KWIT_CHANNEL_FACTS)->u = 0;
    kwit_mind_channel(heir, channel, KWIT_CHANNEL_PLACE)->i = -1;
    if (was_running && action < 0) {
        kwit_mind_channel(heir, channel, KWIT_CHANNEL_TARGET)->u = KWIT_NO_TARGET;
        kwit_mind_channel(heir, channel, KWIT_CHANNEL_REASON)->i = KWIT_REASON_NONE;
        kwit_mind_report(heir, channel, KWIT_OUTCOME_INTERRUPTED);
    }
}

/* A category's place in its list may have changed. */
static void inherit_categories(kwit_mind heir, const kwit_behaviour *old, const kwit_feed *feed,
                               int32_t list) {
    const kwit_input_row *about = &heir.behaviour->inputs[feed->input].about;
    int32_t before =
        about->kind == KWIT_KIND_CATEGORY ? kwit_behaviour_find(old, KWIT_PART_INPUT, about->name) : -1;
    const char *const *old_choices = before < 0 ? NULL : old->inputs[before].about.choices;
    for (int32_t place = 0; old_choices && place < (list < 0 ? 1 : heir.behaviour->lists[list].about.most);
         place++) {
        int32_t row = feed->row + kwit_place_offset(heir.behaviour, list, place);
        const char *name = NULL;
        if (kwit_mind_cell(heir, row)->u == heir.behaviour->rows[row].initial &&
            counterpart(old, heir.behaviour, row) < 0)
            continue;
        for (int32_t i = 0; old_choices[i]; i++)
            name = kwit_mind_cell(heir, row)->f == (float)i ? old_choices[i] : name;
        if (name)
            kwit_mind_cell(heir, row)->f = kwit_input_word(about, name);
    }
}

static void inherit_feeds(kwit_mind heir, kwit_mind from, const kwit_feed *feeds, int32_t count,
                          int32_t list) {
    for (int32_t i = 0; i < count; i++) {
        inherit_categories(heir, from.behaviour, &feeds[i], list);
        /* What was unset takes the new default. */
        for (int32_t place = 0; place < (list < 0 ? 1 : heir.behaviour->lists[list].about.most); place++) {
            int32_t row = feeds[i].row + kwit_place_offset(heir.behaviour, list, place);
            int32_t old = counterpart(from.behaviour, heir.behaviour, row);
            if (old >= 0 && kwit_mind_cell(from, old)->u == from.behaviour->rows[old].initial)
                kwit_mind_unset(heir, row);
        }
    }
}

float kwit_input_word(const kwit_input_row *input, const char *word) {
    for (int32_t i = 0; input->choices && input->choices[i]; i++) {
        if (strcmp(input->choices[i], word) == 0)
            return (float)i;
    }
    return input->choices ? NAN : kwit_category(word);
}

void kwit_mind_inherit(kwit_mind heir, kwit_mind from) {
    const kwit_behaviour *b = heir.behaviour, *old = from.behaviour;
    int32_t params_end = b->params_set_row + (b->param_count + 31) / 32;
    for (int32_t row = KWIT_ROW_DUE; row < b->row_count; row++) {
        int32_t source = counterpart(old, b, row), param = source - KWIT_ROW_PARAMS;
        if (source >= 0 && (row < KWIT_ROW_PARAMS || row >= params_end))
            *kwit_mind_cell(heir, row) = *kwit_mind_cell(from, source);
        else if (source >= 0 && row < b->params_set_row && *set_bits(from, param) >> param % 32 & 1)
            kwit_mind_set_param(heir, row - KWIT_ROW_PARAMS, kwit_mind_param(from, param));
    }
    for (int32_t i = 0; i < b->channel_count; i++)
        inherit_channel(heir, old, i);
    inherit_feeds(heir, from, b->feeds, b->feed_count, -1);
    for (int32_t i = 0; i < b->list_count; i++) {
        const kwit_list *list = &b->lists[i];
        inherit_feeds(heir, from, list->feeds, list->feed_count, i);
        if (list->used)
            kwit_mind_set_count(heir, list,
                                kwit_mini(kwit_mind_cell(heir, list->count_row)->i, list->about.most));
    }
}
