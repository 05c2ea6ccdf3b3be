/* Checks cells that come from a save, so that none can lead an index out of bounds. */
#include "utility/run/select.h"

#include <string.h>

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
    /* The clock stops once it has passed 2^29 s, and its last step may be a long one. */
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
    int32_t action = saved_at(s, row + KWIT_CHANNEL_ACTION);
    bool has_targets = action >= 0 && b->actions[action].list >= 0;
    int32_t last_place = has_targets ? kwit_list_capacity(b, b->actions[action].list) - 1 : -1;
    return is_action_of(b, s, channel, KWIT_CHANNEL_PREVIOUS) && is_time(s, row + KWIT_CHANNEL_SINCE, 0) &&
           within(s, row + KWIT_CHANNEL_PLACE, -1, last_place) &&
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
        if (signal->queue_row < 0)
            continue;
        int32_t places = kwit_list_capacity(b, signal->list);
        for (int32_t place = 0; valid && place < places; place++)
            valid =
                within(s, signal->queue_row + KWIT_DELAY_COUNT + kwit_place_offset(b, signal->list, place), 0,
                       KWIT_DELAY_SAMPLES);
    }
    return valid;
}
