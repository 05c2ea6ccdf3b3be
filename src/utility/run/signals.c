/* What is derived for an agent before it is scored: its variables, its memory of each target, delayed and
 * smoothed inputs, and the state of its actions. */
#include "utility/kernel/simd.h"
#include "utility/run/select.h"
#include "utility/run/variables.h"

#define DELAY_SLACK 1e-6f /* a fraction of the delay, for the rounding in a sample's summed age */

static void swap_memory(kwit_blackboard blackboard, const kwit_list *list, int32_t a, int32_t b) {
    for (int32_t row = list->known_row; row < list->known_row + list->memory_rows; row++) {
        kwit_cell *first = kwit_blackboard_cell(blackboard, row + a * list->stride);
        kwit_cell *second = kwit_blackboard_cell(blackboard, row + b * list->stride);
        kwit_cell kept = *first;
        *first = *second;
        *second = kept;
    }
}

static uint32_t *known_at(kwit_blackboard blackboard, const kwit_list *list, int32_t place) {
    return &kwit_blackboard_cell(blackboard, list->known_row + place * list->stride)->u;
}

void kwit_blackboard_follow_targets(kwit_blackboard blackboard, int32_t index) {
    const kwit_list *list = &blackboard.behaviour->lists[index];
    int32_t count = kwit_blackboard_cell(blackboard, list->count_row)->i;
    KWIT_ASSERT(count >= 0 && count <= list->about.most);
    /* First each target that is known gets its memory back. Then the other places are cleared. */
    for (int32_t place = 0; place < count; place++) {
        uint32_t id = kwit_blackboard_target_at(blackboard, index, place);
        for (int32_t other = 0; *known_at(blackboard, list, place) != id && other < list->about.most;
             other++) {
            if (*known_at(blackboard, list, other) == id)
                swap_memory(blackboard, list, place, other);
        }
    }
    for (int32_t place = 0; place < list->about.most; place++) {
        uint32_t id = place < count ? kwit_blackboard_target_at(blackboard, index, place) : KWIT_NO_TARGET;
        if (*known_at(blackboard, list, place) == id)
            continue;
        for (int32_t row = list->known_row; row < list->known_row + list->memory_rows; row++)
            kwit_blackboard_cell(blackboard, row + place * list->stride)->u =
                blackboard.behaviour->rows[row].initial;
        *known_at(blackboard, list, place) = id;
    }
}

static float *sample_age(kwit_blackboard blackboard, int32_t row, int32_t sample) {
    KWIT_ASSERT(sample < KWIT_DELAY_SAMPLES);
    return &kwit_blackboard_cell(blackboard, row + KWIT_DELAY_QUEUE + 2 * sample)->f;
}

static kwit_cell *sample_value(kwit_blackboard blackboard, int32_t row, int32_t sample) {
    return kwit_blackboard_cell(blackboard, row + KWIT_DELAY_QUEUE + 2 * sample + 1);
}

/* Samples wait in a short queue. A change that comes too soon after the last is taken a little later, so the
 * output may be late by a seventh of the delay, but is never early. */
static kwit_cell delayed(kwit_blackboard blackboard, int32_t row, kwit_cell input, float delay) {
    kwit_cell *output = kwit_blackboard_cell(blackboard, row);
    int32_t *count = &kwit_blackboard_cell(blackboard, row + KWIT_DELAY_COUNT)->i;
    float wait = delay - kwit_maxf(KWIT_TIMER_SLACK, delay * DELAY_SLACK);
    float newest_age = INFINITY;
    kwit_cell newest = *output;
    int32_t kept = 0;
    for (int32_t i = 0; i < *count; i++) {
        newest_age = *sample_age(blackboard, row, i) + kwit_blackboard_dt(blackboard);
        newest = *sample_value(blackboard, row, i);
        if (newest_age >= wait) {
            *output = newest;
        } else {
            *sample_age(blackboard, row, kept) = newest_age;
            *sample_value(blackboard, row, kept++) = newest;
        }
    }
    bool has_room = kept < KWIT_DELAY_SAMPLES && newest_age * KWIT_DELAY_SAMPLES >= wait;
    if (wait <= 0) {
        *output = input;
    } else if (input.u != newest.u && has_room) {
        *sample_age(blackboard, row, kept) = 0;
        *sample_value(blackboard, row, kept++) = input;
    }
    *count = kept;
    return *output;
}

KWIT_INLINE void filter(kwit_blackboard blackboard, const kwit_signal *signal, int32_t offset,
                        kwit_cell value) {
    if (isnan(value.f) && value.u != KWIT_UNSET_BITS)
        value.u = KWIT_NAN_BITS;
    if (signal->queue_row >= 0)
        value = delayed(blackboard, signal->queue_row + offset, value,
                        kwit_blackboard_number(blackboard, signal->delay));
    if (value.u == KWIT_UNSET_BITS)
        value.f = kwit_blackboard_number(blackboard, blackboard.behaviour->inputs[signal->input].preset);
    kwit_cell *output = kwit_blackboard_cell(blackboard, signal->row + offset);
    float seconds = kwit_blackboard_number(blackboard, signal->smooth);
    if (seconds > 0 && isfinite(value.f - output->f)) {
        float left = (output->f - value.f) * kwit_expf(-kwit_blackboard_dt(blackboard) / seconds);
        /* An input that has fallen to 0 must get there, or it could never veto. */
        const float negligible = 1e-6f;
        value.f += fabsf(left) < negligible ? 0.0f : left;
    }
    *output = value;
}

/* With a `target` of KWIT_NO_TARGET, any target counts. */
KWIT_INLINE float action_state(kwit_blackboard blackboard, const kwit_signal *signal, uint32_t target) {
    const kwit_action *action = &blackboard.behaviour->actions[signal->action];
    bool won = kwit_blackboard_winner(blackboard, action->channel) == signal->action &&
               (target == KWIT_NO_TARGET || kwit_blackboard_target(blackboard, action->channel) == target);
    kwit_outcome ending = won ? kwit_blackboard_ending(blackboard, action->channel) : KWIT_OUTCOME_NONE;
    bool runs = won && ending == KWIT_OUTCOME_NONE;
    switch (signal->kind) {
    case KWIT_SIGNAL_RUNNING:
        return runs ? 1.0f : 0.0f;
    case KWIT_SIGNAL_STEP:
        return runs ? (float)kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_STEP)->i
                    : -1.0f;
    case KWIT_SIGNAL_TIME_RUNNING:
        return runs ? (float)kwit_blackboard_seconds_running(blackboard, action->channel) : 0.0f;
    default:
        KWIT_ASSERT(signal->kind == KWIT_SIGNAL_TIME_SINCE);
        if (!won && target != KWIT_NO_TARGET)
            return kwit_blackboard_seconds_since_left(blackboard, action, target);
        if (!won)
            return (float)kwit_blackboard_seconds_since(blackboard, action->stopped_row);
        /* Selection has not yet noted the end. A reported one counts from the last decision. */
        return runs || ending == KWIT_OUTCOME_TIMED_OUT ? 0.0f : kwit_blackboard_dt(blackboard);
    }
}

/* For a signal that goes by each target's id: a variable, or what an action did with that target. */
KWIT_OUTLINE void recall(kwit_blackboard blackboard, const kwit_signal *signal) {
    int32_t variable = blackboard.behaviour->inputs[signal->input].variable;
    for (int32_t place = 0; place < kwit_blackboard_list_places(blackboard, signal->list); place++) {
        uint32_t target = kwit_blackboard_target_at(blackboard, signal->list, place);
        int32_t offset = kwit_place_offset(blackboard.behaviour, signal->list, place);
        if (variable >= 0)
            filter(blackboard, signal, offset,
                   (kwit_cell){.f = kwit_variable_get(blackboard, variable, target)});
        else
            kwit_blackboard_cell(blackboard, signal->row + offset)->f =
                action_state(blackboard, signal, target);
    }
}

void kwit_blackboard_prepare(kwit_blackboard blackboard) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    for (int32_t i = 0; behaviour->remembers_targets && i < behaviour->list_count; i++) {
        if (behaviour->lists[i].memory_rows > 0)
            kwit_blackboard_follow_targets(blackboard, i);
    }
    if (behaviour->variable_count > 0)
        kwit_variables_advance(blackboard);
    for (int32_t i = 0; i < behaviour->signal_count; i++) {
        const kwit_signal *signal = &behaviour->signals[i];
        if (signal->kind >= KWIT_SIGNAL_RUNNING && signal->list < 0) {
            kwit_blackboard_cell(blackboard, signal->row)->f =
                action_state(blackboard, signal, KWIT_NO_TARGET);
            continue;
        }
        if (signal->kind != KWIT_SIGNAL_FILTER) {
            recall(blackboard, signal);
            continue;
        }
        int32_t count = kwit_blackboard_list_places(blackboard, signal->list);
        for (int32_t place = 0; place < count; place++) {
            int32_t offset = kwit_place_offset(behaviour, signal->list, place);
            filter(blackboard, signal, offset, *kwit_blackboard_cell(blackboard, signal->from_row + offset));
        }
    }
}
