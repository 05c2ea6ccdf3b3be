/* Selection for many agents at once, on a plain channel: the highest score wins, and no action has targets,
 * a chance, a goal or an end of its own. It must agree with select.c, which serves all the other cases. */
#ifndef KWIT_UTILITY_RUN_SIMD_SELECT_H
#define KWIT_UTILITY_RUN_SIMD_SELECT_H

#include "utility/kernel/simd.h"
#include "utility/run/select.h"

#include <float.h>

KWIT_INLINE floats whole_part(floats x) {
    return to_floats(to_ints(x));
}

/* Whole seconds and fractions are compared apart, so that neither rounds the other away. */
KWIT_INLINE mask expired(const kwit_cell *cells, int32_t row, kwit_number length) {
    floats whole, rest, slack = all(KWIT_TIMER_SLACK);
    if (length.row < 0) {
        int32_t seconds = (int32_t)length.value;
        whole = all((float)seconds);
        rest = all((float)(length.value - seconds));
    } else {
        floats seconds = clamp(load(cells, length.row), 0.0f, (float)KWIT_LONGEST_TIME);
        whole = whole_part(seconds);
        rest = seconds - whole;
        slack = larger(slack, seconds * (FLT_EPSILON / 2)); /* a parameter is only a float */
    }
    floats wholes = to_floats(load_ints(cells, KWIT_ROW_CLOCK) - load_ints(cells, row)) - whole;
    floats rests = load(cells, KWIT_ROW_CLOCK + 1) - load(cells, row + 1) - rest;
    return at_most(-slack, wholes + rests);
}

KWIT_INLINE void stamp(kwit_cell *cells, int32_t row, mask m) {
    store_ints(cells, row, m, load_ints(cells, KWIT_ROW_CLOCK));
    store(cells, row + 1, m, load(cells, KWIT_ROW_CLOCK + 1));
}

typedef struct verdict {
    ints action, reason;
} verdict;

/* With no rank, inertia, timer or `keep`. */
KWIT_INLINE verdict judge_bare(const kwit_behaviour *behaviour, const kwit_channel *channel,
                               const kwit_cell *cells) {
    const kwit_action *first = &behaviour->actions[channel->actions[0]];
    floats best = load_number(cells, first->min_score);
    ints winner = all_ints(-1), index = all_ints(channel->actions[0]);
    for (int32_t row = first->score_row, end = row + channel->action_count; row < end; row++) {
        floats score = load(cells, row);
        winner = pick_ints(less(best, score), index, winner);
        best = larger(score, best);
        index = index + 1;
    }
    return (verdict){winner, all_ints(KWIT_REASON_SCORE)};
}

KWIT_INLINE verdict judge(const kwit_behaviour *behaviour, const kwit_channel *channel, kwit_cell *cells,
                          mask due, ints running) {
    floats rank = all(-INFINITY), best = rank, best_unaided = rank, highest = rank, held_rank = rank;
    ints winner = all_ints(-1), unaided = winner;
    mask held = nobody();
    for (int32_t i = 0; i < channel->action_count; i++) {
        const kwit_action *action = &behaviour->actions[channel->actions[i]];
        ints index = all_ints(channel->actions[i]);
        mask runs = same(running, index);
        if (action->keep >= 0)
            store(cells, action->score_row, due & runs, load(cells, action->keep_row));
        floats score = load(cells, action->score_row), own_rank = load_number(cells, action->rank);
        mask able = less(load_number(cells, action->min_score), score);
        if (action->stopped_row >= 0)
            able &= runs | expired(cells, action->stopped_row, action->cooldown);
        if (action->min_time.row >= 0 || action->min_time.value > 0) {
            mask holds =
                able & runs & other_than(expired(cells, channel->row + KWIT_CHANNEL_SINCE, action->min_time));
            held |= holds;
            held_rank = pick(holds, own_rank, held_rank);
        }
        floats aided = pick(runs, score * (1.0f + load_number(cells, action->inertia)), score);
        mask above = able & less(rank, own_rank), level = able & equal(rank, own_rank);
        mask leads = above | (level & less(best, aided));
        mask leads_unaided = above | (level & less(best_unaided, score));
        rank = pick(above, own_rank, rank);
        best = pick(leads, aided, best);
        winner = pick_ints(leads, index, winner);
        best_unaided = pick(leads_unaided, score, best_unaided);
        unaided = pick_ints(leads_unaided, index, unaided);
        highest = pick(able, larger(score, highest), highest);
    }
    ints reason =
        pick_ints(less(best_unaided, highest), all_ints(KWIT_REASON_RANK), all_ints(KWIT_REASON_SCORE));
    reason = pick_ints(same(winner, unaided), reason, all_ints(KWIT_REASON_INERTIA));
    held &= equal(held_rank, rank) & other_than(same(winner, running));
    return (verdict){pick_ints(held, running, winner),
                     pick_ints(held, all_ints(KWIT_REASON_MIN_TIME), reason)};
}

/* Returns the lanes that it leaves to select.c: those that the game has forced, released or reported on. */
KWIT_INLINE mask select_plain(const kwit_behaviour *behaviour, const kwit_channel *channel, kwit_cell *cells,
                              mask due) {
    kwit_cell *own = cells + (ptrdiff_t)channel->row * KWIT_BLOCK;
    mask usual = same(load_ints(own, KWIT_CHANNEL_FORCED), all_ints(-1)) &
                 same(load_ints(own, KWIT_CHANNEL_OUTCOME), all_ints(KWIT_OUTCOME_NONE)) &
                 other_than(same(load_ints(own, KWIT_CHANNEL_REASON), all_ints(KWIT_REASON_FORCED)));
    mask left = due & other_than(usual);
    due &= usual;

    ints running = load_ints(own, KWIT_CHANNEL_ACTION);
    verdict v = channel->bare ? judge_bare(behaviour, channel, cells)
                              : judge(behaviour, channel, cells, due, running);
    mask none = same(v.action, all_ints(-1));
    v.action = pick_ints(none, all_ints(channel->fallback), v.action);
    v.reason =
        pick_ints(none, all_ints(channel->fallback < 0 ? KWIT_REASON_NONE : KWIT_REASON_FALLBACK), v.reason);

    mask changed = due & other_than(same(v.action, running));
    store_ints(own, KWIT_CHANNEL_ACTION, due, v.action);
    store_ints(own, KWIT_CHANNEL_REASON, due, v.reason);
    store_ints(own, KWIT_CHANNEL_STARTED, due, pick_ints(changed, all_ints(1), all_ints(0)));
    store_ints(own, KWIT_CHANNEL_PREVIOUS, changed, running);
    store_ints(own, KWIT_CHANNEL_PREVIOUS_OUTCOME, changed,
               pick_ints(same(running, all_ints(-1)), all_ints(KWIT_OUTCOME_NONE),
                         all_ints(KWIT_OUTCOME_INTERRUPTED)));
    stamp(cells, channel->row + KWIT_CHANNEL_SINCE, changed);
    for (int32_t i = 0; !channel->bare && i < channel->action_count; i++) {
        int32_t row = behaviour->actions[channel->actions[i]].stopped_row;
        if (row >= 0)
            stamp(cells, row, changed & same(running, all_ints(channel->actions[i])));
    }
    return left;
}

#endif
