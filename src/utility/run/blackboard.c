/* Reading and setting one agent, and saving it. */
#include "utility/run/select.h"

#include <string.h>

void kwit_blackboard_unset(kwit_blackboard blackboard, int32_t row) {
    kwit_blackboard_cell(blackboard, row)->u = blackboard.behaviour->rows[row].initial;
}

static uint32_t *set_bits(kwit_blackboard blackboard, int32_t param) {
    return &kwit_blackboard_cell(blackboard, blackboard.behaviour->params_set_row + param / 32)->u;
}

void kwit_blackboard_set_param(kwit_blackboard blackboard, int32_t param, float value) {
    kwit_blackboard_cell(blackboard, KWIT_ROW_PARAMS + param)->f = value;
    *set_bits(blackboard, param) |= 1u << param % 32;
}

/* The parameter of `other` that has the name of one of `b`'s, or an old name of it; -1 if there is none. */
static int32_t find_counterpart(const kwit_behaviour *b, int32_t param, const kwit_behaviour *other) {
    int32_t found = kwit_behaviour_find(other, KWIT_PART_PARAM, b->params[param].name);
    for (int32_t i = 0; found < 0 && i < b->old_name_count; i++) {
        const kwit_old_name *old = &b->old_names[i];
        if (old->part == KWIT_PART_PARAM && old->index == param)
            found = kwit_behaviour_find(other, KWIT_PART_PARAM, old->name);
    }
    return found;
}

void kwit_blackboard_blend_params(kwit_blackboard blackboard, const kwit_behaviour *from,
                                  const kwit_behaviour *to, float blend) {
    for (int32_t i = 0; i < blackboard.behaviour->param_count; i++) {
        int32_t in_from = find_counterpart(blackboard.behaviour, i, from);
        int32_t in_to = find_counterpart(blackboard.behaviour, i, to);
        if (in_from < 0 || in_to < 0)
            continue;
        float first = from->params[in_from].value, last = to->params[in_to].value;
        kwit_blackboard_set_param(blackboard, i, blend == 1.0f ? last : kwit_lerpf(first, last, blend));
    }
}

bool kwit_blackboard_change(kwit_blackboard blackboard, int32_t channel, kwit_change *change) {
    if (!kwit_blackboard_started(blackboard, channel))
        return false;
    *change = (kwit_change){
        .size = sizeof *change,
        .id = kwit_blackboard_cell(blackboard, KWIT_ROW_ID)->u,
        .channel = channel,
        .action = kwit_blackboard_winner(blackboard, channel),
        .target = kwit_blackboard_target(blackboard, channel),
        .step = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STEP)->i,
        .reason = kwit_blackboard_reason(blackboard, channel),
        .previous_action = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS)->i,
        .previous_target = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS_TARGET)->u,
        .previous_outcome =
            (kwit_outcome)kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i,
    };
    return true;
}

float kwit_blackboard_best_score(kwit_blackboard blackboard, const kwit_action *action, int32_t *place) {
    int32_t best = -1;
    for (int32_t i = 0; i < kwit_blackboard_places(blackboard, action); i++) {
        if (best < 0 ||
            kwit_blackboard_score(blackboard, action, i) > kwit_blackboard_score(blackboard, action, best))
            best = i;
    }
    if (place)
        *place = best;
    return best < 0 ? 0.0f : kwit_blackboard_score(blackboard, action, best);
}

void kwit_blackboard_save(kwit_blackboard blackboard, void *cells) {
    for (int32_t row = 0, rows = blackboard.behaviour->row_count; row < rows; row++)
        memcpy((char *)cells + (size_t)row * sizeof(kwit_cell), kwit_blackboard_cell(blackboard, row),
               sizeof(kwit_cell));
}

void kwit_blackboard_restore(kwit_blackboard blackboard, const kwit_cell *cells) {
    for (int32_t row = 0; row < blackboard.behaviour->row_count; row++)
        *kwit_blackboard_cell(blackboard, row) = cells[row];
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

/* A fraction of a second, or what rounding has left out of one, which after the longest step is a few
 * seconds. */
static bool is_fraction(saved s, int32_t row) {
    const float most = 64.0f;
    return fabsf((kwit_cell){.i = saved_at(s, row)}.f) <= most;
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
    bool valid = within(s, KWIT_ROW_LIVE, 0, 1) && is_time(s, KWIT_ROW_CLOCK, 0) &&
                 is_fraction(s, KWIT_ROW_CLOCK + 1) && is_fraction(s, KWIT_ROW_CLOCK_ERROR);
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
