/* Picks one channel's winner for one agent. */
#include "utility/run/select.h"

#include "base/random.h"
#include "utility/run/goals.h"

#define NO_DRAW (-1.0f)

typedef struct candidate {
    int32_t action, place;
    uint32_t target;
    float score; /* with inertia, unless said otherwise */
} candidate;

#define NOBODY ((candidate){-1, -1, KWIT_NO_TARGET, -INFINITY})

/* One selection. */
typedef struct contest {
    kwit_blackboard blackboard;
    const kwit_channel *channel;
    int32_t index; /* of the channel */
    uint64_t seed;
    candidate running; /* its place is -1 if its target has gone */
    bool running_able;
    float rank;              /* the highest that has a candidate */
    float highest;           /* score in any rank, without inertia */
    candidate best, unaided; /* in that rank, with and without inertia */
} contest;

static kwit_cell *state(const contest *c, int32_t offset) {
    return kwit_blackboard_cell(c->blackboard, c->channel->row + offset);
}

static const kwit_action *action_of(const contest *c, int32_t action) {
    return &c->blackboard.behaviour->actions[action];
}

static bool same_choice(candidate a, candidate b) {
    return a.action == b.action && a.target == b.target;
}

/* Ties go to file order and then to the lowest id, so that the order of a list never matters. */
static bool beats(candidate a, candidate b) {
    if (b.action < 0 || a.score != b.score)
        return b.action < 0 || a.score > b.score;
    return a.action != b.action ? a.action < b.action : a.target < b.target;
}

static candidate candidate_at(const contest *c, int32_t index, int32_t place) {
    const kwit_action *action = action_of(c, index);
    return (candidate){index, place, kwit_blackboard_target_at(c->blackboard, action->list, place),
                       kwit_blackboard_score(c->blackboard, action, place)};
}

static candidate with_inertia(const contest *c, candidate one) {
    if (same_choice(one, c->running))
        one.score *= 1.0f + kwit_blackboard_number(c->blackboard, action_of(c, one.action)->inertia);
    return one;
}

static candidate locate(const contest *c, int32_t action, uint32_t target) {
    for (int32_t place = 0; place < kwit_blackboard_places(c->blackboard, action_of(c, action)); place++) {
        if (kwit_blackboard_target_at(c->blackboard, action_of(c, action)->list, place) == target)
            return candidate_at(c, action, place);
    }
    return (candidate){action, -1, target, 0};
}

static kwit_cell *cell_at(const contest *c, const kwit_action *action, int32_t row, int32_t place) {
    return kwit_blackboard_cell(c->blackboard,
                                row + kwit_place_offset(c->blackboard.behaviour, action->list, place));
}

static float draw(const contest *c, uint64_t purpose, uint32_t target, uint32_t counter) {
    return kwit_draw(c->seed, kwit_blackboard_cell(c->blackboard, KWIT_ROW_ID)->u,
                     kwit_hash_join(purpose, target), counter);
}

/* An opportunity lasts while the action is neither vetoed nor cooling, and has one draw. */
static void draw_chances(const contest *c, int32_t index) {
    const kwit_action *action = action_of(c, index);
    uint32_t *draws = &kwit_blackboard_cell(c->blackboard, action->draws_row)->u;
    bool drew = false;
    for (int32_t place = 0; place < kwit_blackboard_places(c->blackboard, action); place++) {
        float *drawn = &cell_at(c, action, action->draw_row, place)->f;
        kwit_bar bar = kwit_blackboard_bar(c->blackboard, index, place);
        if (bar != KWIT_BAR_NONE && bar != KWIT_BAR_CHANCE) {
            *drawn = NO_DRAW;
        } else if (*drawn < 0) {
            *drawn =
                draw(c, action->key, kwit_blackboard_target_at(c->blackboard, action->list, place), *draws);
            drew = true;
        }
    }
    *draws += drew;
}

static void survey(contest *c) {
    c->rank = c->highest = -INFINITY;
    c->best = c->unaided = NOBODY;
    c->running_able = false;
    for (int32_t i = 0; i < c->channel->action_count; i++) {
        int32_t index = c->channel->actions[i];
        const kwit_action *action = action_of(c, index);
        if (action->draw_row >= 0)
            draw_chances(c, index);
        float least = kwit_blackboard_number(c->blackboard, action->min_score);
        for (int32_t place = 0, count = kwit_blackboard_places(c->blackboard, action); place < count;
             place++) {
            if (kwit_blackboard_score(c->blackboard, action, place) <= least ||
                kwit_blackboard_bar(c->blackboard, index, place) != KWIT_BAR_NONE)
                continue;
            candidate one = candidate_at(c, index, place), aided = with_inertia(c, one);
            float rank = kwit_blackboard_number(c->blackboard, action->rank);
            c->running_able |= same_choice(one, c->running);
            c->highest = kwit_maxf(one.score, c->highest);
            if (rank > c->rank || (rank == c->rank && beats(aided, c->best)))
                c->best = aided;
            if (rank > c->rank || (rank == c->rank && beats(one, c->unaided)))
                c->unaided = one;
            c->rank = kwit_maxf(rank, c->rank);
        }
    }
}

/* Steps through the candidates of the deciding rank, in file order. Start with a cursor of zeros. */
static bool next_candidate(const contest *c, int32_t cursor[2], candidate *one) {
    for (; cursor[0] < c->channel->action_count; cursor[0]++, cursor[1] = 0) {
        int32_t index = c->channel->actions[cursor[0]];
        if (kwit_blackboard_number(c->blackboard, action_of(c, index)->rank) != c->rank)
            continue;
        while (cursor[1] < kwit_blackboard_places(c->blackboard, action_of(c, index))) {
            int32_t place = cursor[1]++;
            if (kwit_blackboard_bar(c->blackboard, index, place) == KWIT_BAR_NONE) {
                *one = with_inertia(c, candidate_at(c, index, place));
                return true;
            }
        }
    }
    return false;
}

static candidate first_over_threshold(const contest *c) {
    float threshold = kwit_blackboard_number(c->blackboard, c->channel->threshold);
    candidate first = NOBODY, one;
    for (int32_t cursor[2] = {0}; next_candidate(c, cursor, &one);) {
        if (one.score > threshold && (first.action < 0 || (one.action == first.action && beats(one, first))))
            first = one;
    }
    return first;
}

/* The weakest candidate that `top` and `tolerance` let into the draw. */
static candidate last_admitted(const contest *c) {
    float top = kwit_blackboard_number(c->blackboard, c->channel->top);
    float least = c->best.score - kwit_blackboard_number(c->blackboard, c->channel->tolerance);
    candidate last = c->best, one;
    if (isinf(top)) {
        for (int32_t cursor[2] = {0}; next_candidate(c, cursor, &one);) {
            if (one.score >= least && beats(last, one))
                last = one;
        }
        return last;
    }
    for (int32_t admitted = 2; (float)admitted <= top; admitted++) {
        candidate next = NOBODY;
        for (int32_t cursor[2] = {0}; next_candidate(c, cursor, &one);) {
            if (one.score >= least && beats(last, one) && beats(one, next))
                next = one;
        }
        if (next.action < 0)
            break;
        last = next;
    }
    return last;
}

/* Each candidate draws a waiting time at the rate of its weight, and the shortest wins: that is a weighted
 * choice which no order of the candidates can change. */
static candidate draw_winner(const contest *c) {
    const float least_weight = 1e-30f;
    candidate last = last_admitted(c), winner = NOBODY, one;
    uint32_t field = 1, *draws = &state(c, KWIT_CHANNEL_DRAWS)->u;
    bool running_admitted = false;
    for (int32_t cursor[2] = {0}; next_candidate(c, cursor, &one);) {
        if (beats(last, one))
            continue;
        uint64_t purpose = kwit_hash_join(c->channel->key, action_of(c, one.action)->key);
        float weight = c->channel->policy == KWIT_POLICY_RANDOM ? 1.0f : kwit_maxf(one.score, least_weight);
        field += (uint32_t)kwit_mix(purpose + one.target);
        running_admitted |= same_choice(one, c->running);
        one.score = kwit_logf(1.0f - draw(c, purpose, one.target, *draws)) / weight;
        if (beats(one, winner))
            winner = one;
    }
    if (running_admitted && field == state(c, KWIT_CHANNEL_CANDIDATES)->u)
        return c->running;
    state(c, KWIT_CHANNEL_CANDIDATES)->u = field;
    ++*draws;
    return winner;
}

/* What keeps the running action on, whatever the others score; NONE if nothing does. */
static kwit_reason hold(const contest *c) {
    if (c->running.action < 0)
        return KWIT_REASON_NONE;
    const kwit_action *action = action_of(c, c->running.action);
    if (c->rank > kwit_blackboard_number(c->blackboard, action->rank))
        return KWIT_REASON_NONE;
    if (action->commits && kwit_blackboard_has_earned(c->blackboard, c->running.action, c->running.target))
        return KWIT_REASON_COMMITTED;
    bool young =
        !kwit_blackboard_expired(c->blackboard, c->channel->row + KWIT_CHANNEL_SINCE, action->min_time);
    return c->running_able && young ? KWIT_REASON_MIN_TIME : KWIT_REASON_NONE;
}

static candidate best_target(const contest *c, int32_t action) {
    candidate best = NOBODY;
    for (int32_t place = 0; place < kwit_blackboard_places(c->blackboard, action_of(c, action)); place++) {
        candidate one = with_inertia(c, candidate_at(c, action, place));
        if (beats(one, best))
            best = one;
    }
    return best;
}

static candidate forced_choice(const contest *c) {
    int32_t action = state(c, KWIT_CHANNEL_FORCED)->i;
    uint32_t target = state(c, KWIT_CHANNEL_FORCED_TARGET)->u;
    if (action_of(c, action)->list >= 0 && target != KWIT_NO_TARGET)
        return locate(c, action, target);
    candidate best = best_target(c, action);
    best.action = action;
    return best;
}

static kwit_reason choose(contest *c, candidate *winner) {
    survey(c);
    if (state(c, KWIT_CHANNEL_FORCED)->i >= 0) {
        *winner = forced_choice(c);
        return KWIT_REASON_FORCED;
    }
    kwit_reason held = hold(c), reason = c->unaided.score < c->highest ? KWIT_REASON_RANK : KWIT_REASON_SCORE;
    *winner = c->best;
    if (!same_choice(c->best, c->unaided))
        reason = KWIT_REASON_INERTIA;
    if (c->channel->policy == KWIT_POLICY_FIRST) {
        candidate first = first_over_threshold(c);
        if (first.action >= 0) {
            *winner = first;
            reason = KWIT_REASON_ORDER;
        }
    } else if (c->channel->policy != KWIT_POLICY_HIGHEST && c->best.action >= 0) {
        *winner = held == KWIT_REASON_NONE ? draw_winner(c) : NOBODY;
        reason = KWIT_REASON_RANDOM;
    }
    if (held != KWIT_REASON_NONE && !same_choice(*winner, c->running)) {
        *winner = c->running;
        return held;
    }
    if (winner->action >= 0)
        return reason;
    if (c->channel->fallback >= 0)
        *winner = best_target(c, c->channel->fallback);
    return winner->action >= 0 ? KWIT_REASON_FALLBACK : KWIT_REASON_NONE;
}

static void end_running(contest *c, kwit_outcome outcome, float ago) {
    const kwit_action *action = action_of(c, c->running.action);
    kwit_blackboard_stop(c->blackboard, action, c->running.target, ago);
    if (action->draw_row >= 0 && c->running.place >= 0 && outcome != KWIT_OUTCOME_INTERRUPTED)
        cell_at(c, action, action->draw_row, c->running.place)->f = NO_DRAW;
    state(c, KWIT_CHANNEL_PREVIOUS)->i = c->running.action;
    state(c, KWIT_CHANNEL_PREVIOUS_TARGET)->u = c->running.target;
    state(c, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i = (int32_t)outcome;
    state(c, KWIT_CHANNEL_ACTION)->i = -1;
    state(c, KWIT_CHANNEL_STEP)->i = -1;
    state(c, KWIT_CHANNEL_STARTED)->i = 1;
    c->running = NOBODY;
}

/* Finds the running action's target again, and ends the action if it has ended. */
static void resume(contest *c) {
    state(c, KWIT_CHANNEL_STARTED)->i = 0;
    c->running = NOBODY;
    int32_t index = state(c, KWIT_CHANNEL_ACTION)->i;
    if (index < 0) {
        /* A reload that took the running action away leaves its outcome behind. */
        if (state(c, KWIT_CHANNEL_OUTCOME)->i == KWIT_OUTCOME_INTERRUPTED) {
            state(c, KWIT_CHANNEL_STARTED)->i = 1;
            state(c, KWIT_CHANNEL_PREVIOUS)->i = -1;
            state(c, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i = KWIT_OUTCOME_INTERRUPTED;
        }
        return;
    }
    const kwit_action *action = action_of(c, index);
    c->running = locate(c, index, state(c, KWIT_CHANNEL_TARGET)->u);
    kwit_outcome outcome = kwit_blackboard_ending(c->blackboard, c->index);
    /* A report came at some time after the last decision, which is when it counts from. */
    if (outcome != KWIT_OUTCOME_NONE)
        end_running(c, outcome, outcome == KWIT_OUTCOME_TIMED_OUT ? 0.0f : kwit_blackboard_dt(c->blackboard));
    else if (action->keep >= 0 && c->running.place >= 0)
        *cell_at(c, action, action->score_row, c->running.place) =
            *cell_at(c, action, action->keep_row, c->running.place);
}

static void crown(contest *c, candidate winner, kwit_reason reason) {
    if (!same_choice(winner, c->running)) {
        if (c->running.action >= 0) {
            end_running(c, KWIT_OUTCOME_INTERRUPTED, 0);
        } else if (!state(c, KWIT_CHANNEL_STARTED)->i) {
            state(c, KWIT_CHANNEL_PREVIOUS)->i = -1;
            state(c, KWIT_CHANNEL_PREVIOUS_TARGET)->u = KWIT_NO_TARGET;
            state(c, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i = KWIT_OUTCOME_NONE;
        }
        state(c, KWIT_CHANNEL_STARTED)->i = 1;
    }
    if (state(c, KWIT_CHANNEL_STARTED)->i)
        kwit_blackboard_stamp(c->blackboard, c->channel->row + KWIT_CHANNEL_SINCE, 0);
    state(c, KWIT_CHANNEL_ACTION)->i = winner.action;
    state(c, KWIT_CHANNEL_TARGET)->u = winner.target;
    state(c, KWIT_CHANNEL_PLACE)->i = winner.target == KWIT_NO_TARGET ? -1 : winner.place;
    state(c, KWIT_CHANNEL_REASON)->i = (int32_t)reason;
}

void kwit_blackboard_select(const kwit_group *group, kwit_blackboard blackboard, int32_t channel) {
    contest c = {.blackboard = blackboard,
                 .channel = &blackboard.behaviour->channels[channel],
                 .index = channel,
                 .seed = group->seed};
    resume(&c);
    candidate winner;
    kwit_reason reason = choose(&c, &winner);
    /* A goal that turns out to be met or out of reach bars its action, and the others get their turn. */
    int32_t step = -1;
    while (winner.action >= 0 && action_of(&c, winner.action)->goal) {
        bool continues = same_choice(winner, c.running);
        kwit_outcome outcome = kwit_goal_pursue(group, blackboard, winner.action, continues, &step);
        if (outcome == KWIT_OUTCOME_NONE || reason == KWIT_REASON_FORCED || reason == KWIT_REASON_FALLBACK)
            break;
        if (continues)
            end_running(&c, outcome, 0);
        reason = choose(&c, &winner);
    }
    crown(&c, winner, reason);
    if (c.channel->plans)
        kwit_goal_take_step(blackboard, channel, step);
    state(&c, KWIT_CHANNEL_OUTCOME)->i = KWIT_OUTCOME_NONE;
    const kwit_command *command = kwit_blackboard_command(blackboard, channel);
    if (command && command->has_nodes)
        kwit_blackboard_fill_command(blackboard, command, winner.place);
}
