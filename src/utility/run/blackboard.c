#include "utility/run/blackboard.h"

#include <string.h>

void kwit_blackboard_unset(kwit_blackboard blackboard, int32_t row) {
    kwit_blackboard_cell(blackboard, row)->u = blackboard.behaviour->rows[row].initial;
}

/* The word that holds the bit which says that the game has set a parameter. */
static uint32_t *set_bits(kwit_blackboard blackboard, int32_t param) {
    return &kwit_blackboard_cell(blackboard, blackboard.behaviour->params_set_row + param / 32)->u;
}

void kwit_blackboard_set_param(kwit_blackboard blackboard, int32_t param, float value) {
    KWIT_ASSERT(param >= 0 && param < blackboard.behaviour->param_count);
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
