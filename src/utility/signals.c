/* What is derived for an agent before it is scored: its memory of each target, delayed and smoothed inputs,
 * and its own state as inputs. */
#include "utility/select.h"

#define DELAY_SLACK 1e-6f /* a share of the delay, for the rounding in a sample's summed age */

static void swap_memory(kwit_mind mind, const kwit_list *list, int32_t a, int32_t b) {
    for (int32_t row = list->known_row; row < list->known_row + list->memory_rows; row++) {
        kwit_cell *first = kwit_mind_cell(mind, row + a * list->stride);
        kwit_cell *second = kwit_mind_cell(mind, row + b * list->stride);
        kwit_cell kept = *first;
        *first = *second;
        *second = kept;
    }
}

static uint32_t *known_at(kwit_mind mind, const kwit_list *list, int32_t place) {
    return &kwit_mind_cell(mind, list->known_row + place * list->stride)->u;
}

void kwit_mind_follow_targets(kwit_mind mind, int32_t index) {
    const kwit_list *list = &mind.behaviour->lists[index];
    int32_t count = kwit_mind_cell(mind, list->count_row)->i;
    for (int32_t place = 0; place < count; place++) {
        uint32_t id = kwit_mind_target_at(mind, index, place);
        for (int32_t other = 0; *known_at(mind, list, place) != id && other < list->about.most; other++) {
            if (*known_at(mind, list, other) == id)
                swap_memory(mind, list, place, other);
        }
    }
    for (int32_t place = 0; place < list->about.most; place++) {
        uint32_t id = place < count ? kwit_mind_target_at(mind, index, place) : KWIT_NO_TARGET;
        if (*known_at(mind, list, place) == id)
            continue;
        for (int32_t row = list->known_row; row < list->known_row + list->memory_rows; row++)
            kwit_mind_cell(mind, row + place * list->stride)->u = mind.behaviour->rows[row].initial;
        *known_at(mind, list, place) = id;
    }
}

/* Samples wait in a short queue. A change that comes too soon after the last is taken a little later, so the
 * output may be late by a seventh of the delay, but is never early. */
static kwit_cell delayed(kwit_mind mind, int32_t row, kwit_cell input, float delay) {
    kwit_cell *output = kwit_mind_cell(mind, row);
    int32_t *count = &kwit_mind_cell(mind, row + 1)->i;
    float due = delay - kwit_maxf(KWIT_TIMER_SLACK, delay * DELAY_SLACK), newest_age = INFINITY;
    kwit_cell newest = *output;
    int32_t kept = 0;
    for (int32_t i = 0; i < *count; i++) {
        newest_age = kwit_mind_cell(mind, row + 2 + 2 * i)->f + kwit_mind_dt(mind);
        newest = *kwit_mind_cell(mind, row + 3 + 2 * i);
        if (newest_age >= due) {
            *output = newest;
        } else {
            kwit_mind_cell(mind, row + 2 + 2 * kept)->f = newest_age;
            *kwit_mind_cell(mind, row + 3 + 2 * kept++) = newest;
        }
    }
    if (due <= 0) {
        *output = input;
    } else if (input.u != newest.u && kept < KWIT_DELAY_SAMPLES && newest_age * KWIT_DELAY_SAMPLES >= due) {
        kwit_mind_cell(mind, row + 2 + 2 * kept)->f = 0;
        *kwit_mind_cell(mind, row + 3 + 2 * kept++) = input;
    }
    *count = kept;
    return *output;
}

static void filter(kwit_mind mind, const kwit_signal *signal, int32_t offset) {
    kwit_cell value = *kwit_mind_cell(mind, signal->from_row + offset);
    if (isnan(value.f) && value.u != KWIT_UNSET_BITS)
        value.u = KWIT_NAN_BITS;
    if (signal->queue_row >= 0)
        value = delayed(mind, signal->queue_row + offset, value, kwit_mind_number(mind, signal->delay));
    if (value.u == KWIT_UNSET_BITS)
        value.f = kwit_mind_number(mind, mind.behaviour->inputs[signal->input].preset);
    kwit_cell *output = kwit_mind_cell(mind, signal->row + offset);
    float seconds = kwit_mind_number(mind, signal->smooth);
    if (seconds > 0 && isfinite(value.f - output->f)) {
        float left = (output->f - value.f) * kwit_expf(-kwit_mind_dt(mind) / seconds);
        /* An input that has fallen to 0 must get there, or it could never veto. */
        const float negligible = 1e-6f;
        value.f += fabsf(left) < negligible ? 0.0f : left;
    }
    *output = value;
}

static float own_state(kwit_mind mind, const kwit_signal *signal) {
    const kwit_action *action = &mind.behaviour->actions[signal->action];
    bool won = kwit_mind_winner(mind, action->channel) == signal->action;
    kwit_outcome ending = won ? kwit_mind_ending(mind, action->channel) : KWIT_OUTCOME_NONE;
    bool runs = won && ending == KWIT_OUTCOME_NONE;
    double now = kwit_mind_time(mind, KWIT_ROW_CLOCK);
    if (signal->kind == KWIT_SIGNAL_RUNNING)
        return runs ? 1.0f : 0.0f;
    if (signal->kind == KWIT_SIGNAL_STEP)
        return runs ? (float)kwit_mind_channel(mind, action->channel, KWIT_CHANNEL_STEP)->i : -1.0f;
    if (signal->kind == KWIT_SIGNAL_TIME_RUNNING) {
        int32_t since = mind.behaviour->channels[action->channel].row + KWIT_CHANNEL_SINCE;
        return runs ? (float)(now - kwit_mind_time(mind, since)) : 0.0f;
    }
    if (won)
        return runs || ending == KWIT_OUTCOME_TIMED_OUT ? 0.0f : kwit_mind_dt(mind);
    return (float)(now - kwit_mind_time(mind, action->stopped_row));
}

void kwit_mind_prepare(kwit_mind mind) {
    const kwit_behaviour *behaviour = mind.behaviour;
    for (int32_t i = 0; i < behaviour->list_count; i++) {
        if (behaviour->lists[i].memory_rows > 0)
            kwit_mind_follow_targets(mind, i);
    }
    for (int32_t i = 0; i < behaviour->signal_count; i++) {
        const kwit_signal *signal = &behaviour->signals[i];
        if (signal->kind != KWIT_SIGNAL_FILTER) {
            kwit_mind_cell(mind, signal->row)->f = own_state(mind, signal);
            continue;
        }
        int32_t count =
            signal->list < 0 ? 1 : kwit_mind_cell(mind, behaviour->lists[signal->list].count_row)->i;
        for (int32_t place = 0; place < count; place++)
            filter(mind, signal, kwit_place_offset(behaviour, signal->list, place));
    }
}
