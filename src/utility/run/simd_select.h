/* Picks the winners of a vector of agents at once. It serves channels on which the highest score wins and no
 * action has targets, a chance, a goal or an end of its own. select.c serves all the others, and a property
 * test holds the two to the same results. Without this, a crowd of simple agents would spend nine tenths of
 * its time selecting. */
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
    floats whole, rest, slack = splat(KWIT_TIMER_SLACK);
    if (length.row < 0) {
        int32_t seconds = (int32_t)length.value;
        whole = splat((float)seconds);
        rest = splat((float)(length.value - seconds));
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

typedef struct choice {
    ints action, reason;
} choice;

/* For a channel whose actions have no rank, inertia, timer or `keep`. */
KWIT_INLINE choice choose_by_score(const kwit_behaviour *behaviour, const kwit_channel *channel,
                                   const kwit_cell *cells) {
    const kwit_action *first = &behaviour->actions[channel->actions[0]];
    floats best = load_number(cells, first->min_score);
    ints winner = splat_ints(-1), index = splat_ints(channel->actions[0]);
    for (int32_t row = first->score_row, end = row + channel->action_count; row < end; row++) {
        floats score = load(cells, row);
        winner = pick_ints(less(best, score), index, winner);
        best = larger(score, best);
        index = index + 1;
    }
    return (choice){winner, splat_ints(KWIT_REASON_SCORE)};
}

/* A raw score is one without inertia. If the winner by raw scores differs, inertia is the reason. */
KWIT_INLINE choice choose(const kwit_behaviour *behaviour, const kwit_channel *channel, kwit_cell *cells,
                          mask due, ints running) {
    floats rank = splat(-INFINITY), best = rank, best_raw = rank, highest = rank, held_rank = rank;
    ints winner = splat_ints(-1), raw_winner = winner;
    mask held = nobody();
    for (int32_t i = 0; i < channel->action_count; i++) {
        const kwit_action *action = &behaviour->actions[channel->actions[i]];
        ints index = splat_ints(channel->actions[i]);
        mask runs = equal_ints(running, index);
        if (action->keep >= 0)
            store(cells, action->score_row, due & runs, load(cells, action->keep_row));
        floats score = load(cells, action->score_row), own_rank = load_number(cells, action->rank);
        mask eligible = less(load_number(cells, action->min_score), score);
        if (action->stopped_row >= 0)
            eligible &= runs | expired(cells, action->stopped_row, action->cooldown);
        if (action->min_time.row >= 0 || action->min_time.value > 0) {
            mask holds =
                eligible & runs & invert(expired(cells, channel->row + KWIT_CHANNEL_SINCE, action->min_time));
            held |= holds;
            held_rank = pick(holds, own_rank, held_rank);
        }
        floats with_inertia = pick(runs, score * (1.0f + load_number(cells, action->inertia)), score);
        mask above = eligible & less(rank, own_rank), level = eligible & equal(rank, own_rank);
        mask leads = above | (level & less(best, with_inertia));
        mask leads_raw = above | (level & less(best_raw, score));
        rank = pick(above, own_rank, rank);
        best = pick(leads, with_inertia, best);
        winner = pick_ints(leads, index, winner);
        best_raw = pick(leads_raw, score, best_raw);
        raw_winner = pick_ints(leads_raw, index, raw_winner);
        highest = pick(eligible, larger(score, highest), highest);
    }
    ints reason =
        pick_ints(less(best_raw, highest), splat_ints(KWIT_REASON_RANK), splat_ints(KWIT_REASON_SCORE));
    reason = pick_ints(equal_ints(winner, raw_winner), reason, splat_ints(KWIT_REASON_INERTIA));
    held &= equal(held_rank, rank) & invert(equal_ints(winner, running));
    return (choice){pick_ints(held, running, winner),
                    pick_ints(held, splat_ints(KWIT_REASON_MIN_TIME), reason)};
}

/* Returns the agents that it leaves to select.c: those that the game has forced, released or reported on. */
KWIT_INLINE mask select_with_simd(const kwit_behaviour *behaviour, const kwit_channel *channel,
                                  kwit_cell *cells, mask due) {
    kwit_cell *state = cells + (ptrdiff_t)channel->row * KWIT_BLOCK;
    mask usual = equal_ints(load_ints(state, KWIT_CHANNEL_FORCED), splat_ints(-1)) &
                 equal_ints(load_ints(state, KWIT_CHANNEL_OUTCOME), splat_ints(KWIT_OUTCOME_NONE)) &
                 invert(equal_ints(load_ints(state, KWIT_CHANNEL_REASON), splat_ints(KWIT_REASON_FORCED)));
    mask left = due & invert(usual);
    due &= usual;

    ints running = load_ints(state, KWIT_CHANNEL_ACTION);
    bool scores_only = channel->selector == KWIT_SELECTOR_SIMD_SCORES;
    choice winner = scores_only ? choose_by_score(behaviour, channel, cells)
                                : choose(behaviour, channel, cells, due, running);
    mask none = equal_ints(winner.action, splat_ints(-1));
    kwit_reason reason_for_none = channel->fallback < 0 ? KWIT_REASON_NONE : KWIT_REASON_FALLBACK;
    winner.action = pick_ints(none, splat_ints(channel->fallback), winner.action);
    winner.reason = pick_ints(none, splat_ints((int32_t)reason_for_none), winner.reason);

    mask changed = due & invert(equal_ints(winner.action, running));
    store_ints(state, KWIT_CHANNEL_ACTION, due, winner.action);
    store_ints(state, KWIT_CHANNEL_REASON, due, winner.reason);
    store_ints(state, KWIT_CHANNEL_STARTED, due, pick_ints(changed, splat_ints(1), splat_ints(0)));
    store_ints(state, KWIT_CHANNEL_PREVIOUS, changed, running);
    store_ints(state, KWIT_CHANNEL_PREVIOUS_OUTCOME, changed,
               pick_ints(equal_ints(running, splat_ints(-1)), splat_ints(KWIT_OUTCOME_NONE),
                         splat_ints(KWIT_OUTCOME_INTERRUPTED)));
    stamp(cells, channel->row + KWIT_CHANNEL_SINCE, changed);
    for (int32_t i = 0; !scores_only && i < channel->action_count; i++) {
        int32_t row = behaviour->actions[channel->actions[i]].stopped_row;
        if (row >= 0)
            stamp(cells, row, changed & equal_ints(running, splat_ints(channel->actions[i])));
    }
    return left;
}

#endif
