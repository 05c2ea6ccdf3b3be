/* Picks one channel's winner for one agent. docs/behaviours.md gives the rules, in order, under Selection. */
#include "utility/run/select.h"

#include "base/random.h"
#include "utility/run/goals.h"

#define NO_DRAW (-1.0f) /* in a draw row, between opportunities */

typedef struct candidate {
    int32_t action, place;
    uint32_t target;
    float score; /* it is called raw before inertia is applied */
} candidate;

#define NO_CANDIDATE ((candidate){-1, -1, KWIT_NO_TARGET, -INFINITY})

/* The choice of one winner, while it is being made. */
typedef struct selection {
    kwit_blackboard blackboard;
    const kwit_channel *channel;
    int32_t index; /* of the channel */
    uint64_t seed;
    candidate running; /* its place is -1 if its target has gone */
    bool running_is_eligible;
    float rank;               /* the highest that has a candidate */
    float highest;            /* score in any rank, without inertia */
    candidate best, best_raw; /* in that rank, with and without inertia */
} selection;

static kwit_cell *state(const selection *s, int32_t offset) {
    return kwit_blackboard_cell(s->blackboard, s->channel->row + offset);
}

static const kwit_action *action_of(const selection *s, int32_t action) {
    return &s->blackboard.behaviour->actions[action];
}

static bool same_choice(candidate a, candidate b) {
    return a.action == b.action && a.target == b.target;
}

/* Ties go to file order and then to the lowest id, so that the order of a list never matters. */
static bool beats(candidate a, candidate b) {
    if (b.action < 0)
        return true;
    if (a.score != b.score)
        return a.score > b.score;
    if (a.action != b.action)
        return a.action < b.action;
    return a.target < b.target;
}

static candidate candidate_at(const selection *s, int32_t index, int32_t place) {
    const kwit_action *action = action_of(s, index);
    return (candidate){index, place, kwit_blackboard_target_at(s->blackboard, action->list, place),
                       kwit_blackboard_score(s->blackboard, action, place)};
}

static candidate with_inertia(const selection *s, candidate raw) {
    if (same_choice(raw, s->running))
        raw.score *= 1.0f + kwit_blackboard_number(s->blackboard, action_of(s, raw.action)->inertia);
    return raw;
}

/* The candidate of an action and a target. Its place is -1 if the target is not in the list. */
static candidate locate(const selection *s, int32_t action, uint32_t target) {
    for (int32_t place = 0; place < kwit_blackboard_places(s->blackboard, action_of(s, action)); place++) {
        if (kwit_blackboard_target_at(s->blackboard, action_of(s, action)->list, place) == target)
            return candidate_at(s, action, place);
    }
    return (candidate){action, -1, target, 0};
}

static float draw(const selection *s, uint64_t purpose, uint32_t target, uint32_t counter) {
    return kwit_draw(s->seed, kwit_blackboard_cell(s->blackboard, KWIT_ROW_ID)->u,
                     kwit_hash_join(purpose, target), counter);
}

/* An opportunity lasts while the action is neither vetoed nor cooling, and has one draw. */
static void draw_chances(const selection *s, int32_t index) {
    const kwit_action *action = action_of(s, index);
    uint32_t *draws = &kwit_blackboard_cell(s->blackboard, action->draws_row)->u;
    bool drew = false;
    for (int32_t place = 0; place < kwit_blackboard_places(s->blackboard, action); place++) {
        float *drawn = &kwit_blackboard_action_cell(s->blackboard, action, action->draw_row, place)->f;
        kwit_bar bar = kwit_blackboard_bar(s->blackboard, index, place);
        if (bar != KWIT_BAR_NONE && bar != KWIT_BAR_CHANCE) {
            *drawn = NO_DRAW;
        } else if (*drawn < 0) {
            *drawn =
                draw(s, action->key, kwit_blackboard_target_at(s->blackboard, action->list, place), *draws);
            drew = true;
        }
    }
    *draws += drew;
}

static void consider(selection *s, candidate raw) {
    float rank = kwit_blackboard_number(s->blackboard, action_of(s, raw.action)->rank);
    candidate boosted = with_inertia(s, raw);
    bool outranks = rank > s->rank, is_level = rank == s->rank;
    if (outranks || (is_level && beats(boosted, s->best)))
        s->best = boosted;
    if (outranks || (is_level && beats(raw, s->best_raw)))
        s->best_raw = raw;
    s->running_is_eligible |= same_choice(raw, s->running);
    s->highest = kwit_maxf(raw.score, s->highest);
    s->rank = kwit_maxf(rank, s->rank);
}

/* Draws the chances, and finds the deciding rank and its best candidates. */
static void find_best(selection *s) {
    s->rank = s->highest = -INFINITY;
    s->best = s->best_raw = NO_CANDIDATE;
    s->running_is_eligible = false;
    for (int32_t i = 0; i < s->channel->action_count; i++) {
        int32_t index = s->channel->actions[i];
        const kwit_action *action = action_of(s, index);
        if (action->draw_row >= 0)
            draw_chances(s, index);
        float min_score = kwit_blackboard_number(s->blackboard, action->min_score);
        int32_t places = kwit_blackboard_places(s->blackboard, action);
        for (int32_t place = 0; place < places; place++) {
            /* Most actions are vetoed, and this finds those without a call. */
            bool is_vetoed = kwit_blackboard_score(s->blackboard, action, place) <= min_score;
            if (!is_vetoed && kwit_blackboard_bar(s->blackboard, index, place) == KWIT_BAR_NONE)
                consider(s, candidate_at(s, index, place));
        }
    }
}

/* ---- The policies other than `highest` ---- */

/* A walk through the eligible candidates of the deciding rank, in file order. It starts zeroed. */
typedef struct cursor {
    int32_t nth_action, place;
    candidate current;
} cursor;

static bool next_candidate(const selection *s, cursor *at) {
    for (; at->nth_action < s->channel->action_count; at->nth_action++, at->place = 0) {
        int32_t index = s->channel->actions[at->nth_action];
        if (kwit_blackboard_number(s->blackboard, action_of(s, index)->rank) != s->rank)
            continue;
        while (at->place < kwit_blackboard_places(s->blackboard, action_of(s, index))) {
            int32_t place = at->place++;
            if (kwit_blackboard_bar(s->blackboard, index, place) == KWIT_BAR_NONE) {
                at->current = with_inertia(s, candidate_at(s, index, place));
                return true;
            }
        }
    }
    return false;
}

/* The best target of the first action that has any above the threshold. */
static candidate first_over_threshold(const selection *s) {
    float threshold = kwit_blackboard_number(s->blackboard, s->channel->threshold);
    candidate first = NO_CANDIDATE;
    for (cursor at = {0}; next_candidate(s, &at);) {
        bool is_later_action = first.action >= 0 && at.current.action != first.action;
        if (at.current.score > threshold && !is_later_action && beats(at.current, first))
            first = at.current;
    }
    return first;
}

/* The weakest candidate that `top` and `tolerance` let into the draw. */
static candidate last_admitted(const selection *s) {
    float top = kwit_blackboard_number(s->blackboard, s->channel->top);
    float least = s->best.score - kwit_blackboard_number(s->blackboard, s->channel->tolerance);
    candidate last = s->best;
    if (isinf(top)) {
        for (cursor at = {0}; next_candidate(s, &at);) {
            if (at.current.score >= least && beats(last, at.current))
                last = at.current;
        }
        return last;
    }
    for (int32_t admitted = 2; (float)admitted <= top; admitted++) {
        candidate runner_up = NO_CANDIDATE;
        for (cursor at = {0}; next_candidate(s, &at);) {
            if (at.current.score >= least && beats(last, at.current) && beats(at.current, runner_up))
                runner_up = at.current;
        }
        if (runner_up.action < 0)
            break;
        last = runner_up;
    }
    return last;
}

/* Each candidate draws a waiting time at the rate of its weight, and the shortest wins. That is a weighted
 * choice which does not depend on the order of the candidates. The running action stays while they are the
 * same. */
static candidate draw_winner(const selection *s) {
    const float least_weight = 1e-30f; /* keeps the division finite */
    candidate last = last_admitted(s), winner = NO_CANDIDATE;
    uint32_t *draws = &state(s, KWIT_CHANNEL_DRAWS)->u;
    uint32_t candidates_hash = 1;
    bool running_is_admitted = false;
    for (cursor at = {0}; next_candidate(s, &at);) {
        candidate entrant = at.current;
        if (beats(last, entrant))
            continue;
        uint64_t purpose = kwit_hash_join(s->channel->key, action_of(s, entrant.action)->key);
        float weight =
            s->channel->policy == KWIT_POLICY_RANDOM ? 1.0f : kwit_maxf(entrant.score, least_weight);
        candidates_hash += (uint32_t)kwit_mix(purpose + entrant.target);
        running_is_admitted |= same_choice(entrant, s->running);
        entrant.score = kwit_logf(1.0f - draw(s, purpose, entrant.target, *draws)) / weight;
        if (beats(entrant, winner))
            winner = entrant;
    }
    if (running_is_admitted && candidates_hash == state(s, KWIT_CHANNEL_CANDIDATES)->u)
        return s->running;
    state(s, KWIT_CHANNEL_CANDIDATES)->u = candidates_hash;
    ++*draws;
    return winner;
}

/* ---- Choosing ---- */

/* What keeps the running action on, whatever the others score. It is KWIT_REASON_NONE if nothing does. */
static kwit_reason reason_to_hold(const selection *s) {
    if (s->running.action < 0)
        return KWIT_REASON_NONE;
    const kwit_action *action = action_of(s, s->running.action);
    if (s->rank > kwit_blackboard_number(s->blackboard, action->rank))
        return KWIT_REASON_NONE;
    if (action->commits && kwit_blackboard_has_earned(s->blackboard, s->running.action, s->running.target))
        return KWIT_REASON_COMMITTED;
    if (!s->running_is_eligible)
        return KWIT_REASON_NONE;
    bool has_had_its_time =
        kwit_blackboard_expired(s->blackboard, s->channel->row + KWIT_CHANNEL_SINCE, action->min_time);
    return has_had_its_time ? KWIT_REASON_NONE : KWIT_REASON_MIN_TIME;
}

static candidate best_target(const selection *s, int32_t action) {
    candidate best = NO_CANDIDATE;
    for (int32_t place = 0; place < kwit_blackboard_places(s->blackboard, action_of(s, action)); place++) {
        candidate next = with_inertia(s, candidate_at(s, action, place));
        if (beats(next, best))
            best = next;
    }
    return best;
}

static candidate forced_choice(const selection *s) {
    int32_t action = state(s, KWIT_CHANNEL_FORCED)->i;
    uint32_t target = state(s, KWIT_CHANNEL_FORCED_TARGET)->u;
    if (action_of(s, action)->list >= 0 && target != KWIT_NO_TARGET)
        return locate(s, action, target);
    candidate best = best_target(s, action);
    best.action = action;
    return best;
}

static kwit_reason reason_for_best(const selection *s) {
    if (!same_choice(s->best, s->best_raw))
        return KWIT_REASON_INERTIA;
    return s->best_raw.score < s->highest ? KWIT_REASON_RANK : KWIT_REASON_SCORE;
}

/* A random policy makes no draw while the running action is held. */
static kwit_reason apply_policy(const selection *s, bool is_held, candidate *winner) {
    kwit_policy policy = s->channel->policy;
    bool is_random = policy == KWIT_POLICY_RANDOM || policy == KWIT_POLICY_WEIGHTED_RANDOM;
    if (is_random && s->best.action >= 0) {
        *winner = is_held ? NO_CANDIDATE : draw_winner(s);
        return KWIT_REASON_RANDOM;
    }
    if (policy == KWIT_POLICY_FIRST) {
        *winner = first_over_threshold(s);
        if (winner->action >= 0)
            return KWIT_REASON_ORDER;
    }
    *winner = s->best;
    return reason_for_best(s);
}

static kwit_reason choose(selection *s, candidate *winner) {
    find_best(s);
    if (state(s, KWIT_CHANNEL_FORCED)->i >= 0) {
        *winner = forced_choice(s);
        return KWIT_REASON_FORCED;
    }
    kwit_reason hold = reason_to_hold(s);
    kwit_reason reason = apply_policy(s, hold != KWIT_REASON_NONE, winner);
    if (hold != KWIT_REASON_NONE && !same_choice(*winner, s->running)) {
        *winner = s->running;
        return hold;
    }
    if (winner->action >= 0)
        return reason;
    if (s->channel->fallback >= 0)
        *winner = best_target(s, s->channel->fallback);
    return winner->action >= 0 ? KWIT_REASON_FALLBACK : KWIT_REASON_NONE;
}

/* ---- Ending and starting ---- */

/* The action ended `ago` seconds before this decision. */
static void end_running(selection *s, kwit_outcome outcome, float ago) {
    KWIT_ASSERT(s->running.action >= 0 && outcome != KWIT_OUTCOME_NONE);
    const kwit_action *action = action_of(s, s->running.action);
    kwit_blackboard_stop(s->blackboard, action, s->running.target, ago);
    if (action->draw_row >= 0 && s->running.place >= 0 && outcome != KWIT_OUTCOME_INTERRUPTED)
        kwit_blackboard_action_cell(s->blackboard, action, action->draw_row, s->running.place)->f = NO_DRAW;
    state(s, KWIT_CHANNEL_PREVIOUS)->i = s->running.action;
    state(s, KWIT_CHANNEL_PREVIOUS_TARGET)->u = s->running.target;
    state(s, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i = (int32_t)outcome;
    state(s, KWIT_CHANNEL_ACTION)->i = -1;
    state(s, KWIT_CHANNEL_STEP)->i = -1;
    state(s, KWIT_CHANNEL_STARTED)->i = 1;
    s->running = NO_CANDIDATE;
}

/* Finds the running action's target again, and ends the action if it has ended. */
static void resume(selection *s) {
    state(s, KWIT_CHANNEL_STARTED)->i = 0;
    s->running = NO_CANDIDATE;
    int32_t index = state(s, KWIT_CHANNEL_ACTION)->i;
    if (index < 0) {
        /* A reload that took the running action away leaves its outcome behind. */
        if (state(s, KWIT_CHANNEL_OUTCOME)->i == KWIT_OUTCOME_INTERRUPTED) {
            state(s, KWIT_CHANNEL_STARTED)->i = 1;
            state(s, KWIT_CHANNEL_PREVIOUS)->i = -1;
            state(s, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i = KWIT_OUTCOME_INTERRUPTED;
        }
        return;
    }
    const kwit_action *action = action_of(s, index);
    s->running = locate(s, index, state(s, KWIT_CHANNEL_TARGET)->u);
    kwit_outcome outcome = kwit_blackboard_ending(s->blackboard, s->index);
    /* A report came at some time since the last decision, so the cooldown counts from that decision. */
    if (outcome != KWIT_OUTCOME_NONE)
        end_running(s, outcome, outcome == KWIT_OUTCOME_TIMED_OUT ? 0.0f : kwit_blackboard_dt(s->blackboard));
    else if (action->keep >= 0 && s->running.place >= 0)
        *kwit_blackboard_action_cell(s->blackboard, action, action->score_row, s->running.place) =
            *kwit_blackboard_action_cell(s->blackboard, action, action->keep_row, s->running.place);
}

static void record_winner(selection *s, candidate winner, kwit_reason reason) {
    KWIT_ASSERT((winner.action < 0) == (reason == KWIT_REASON_NONE));
    KWIT_ASSERT(winner.action < 0 || action_of(s, winner.action)->channel == s->index);
    if (!same_choice(winner, s->running)) {
        if (s->running.action >= 0) {
            end_running(s, KWIT_OUTCOME_INTERRUPTED, 0);
        } else if (!state(s, KWIT_CHANNEL_STARTED)->i) {
            state(s, KWIT_CHANNEL_PREVIOUS)->i = -1;
            state(s, KWIT_CHANNEL_PREVIOUS_TARGET)->u = KWIT_NO_TARGET;
            state(s, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i = KWIT_OUTCOME_NONE;
        }
        state(s, KWIT_CHANNEL_STARTED)->i = 1;
    }
    if (state(s, KWIT_CHANNEL_STARTED)->i)
        kwit_blackboard_stamp(s->blackboard, s->channel->row + KWIT_CHANNEL_SINCE, 0);
    state(s, KWIT_CHANNEL_ACTION)->i = winner.action;
    state(s, KWIT_CHANNEL_TARGET)->u = winner.target;
    state(s, KWIT_CHANNEL_PLACE)->i = winner.target == KWIT_NO_TARGET ? -1 : winner.place;
    state(s, KWIT_CHANNEL_REASON)->i = (int32_t)reason;
}

void kwit_blackboard_select(const kwit_group *group, kwit_blackboard blackboard, int32_t channel) {
    selection s = {.blackboard = blackboard,
                   .channel = &blackboard.behaviour->channels[channel],
                   .index = channel,
                   .seed = group->seed};
    resume(&s);
    candidate winner;
    kwit_reason reason = choose(&s, &winner);
    /* A goal that turns out to be met or out of reach bars its action, and the others get their turn. */
    int32_t step = -1;
    while (winner.action >= 0 && action_of(&s, winner.action)->goal) {
        bool continues = same_choice(winner, s.running);
        kwit_outcome outcome = kwit_goal_pursue(group, blackboard, winner.action, continues, &step);
        if (outcome == KWIT_OUTCOME_NONE || reason == KWIT_REASON_FORCED || reason == KWIT_REASON_FALLBACK)
            break;
        if (continues)
            end_running(&s, outcome, 0);
        reason = choose(&s, &winner);
    }
    record_winner(&s, winner, reason);
    if (s.channel->plans)
        kwit_goal_take_step(blackboard, channel, step);
    state(&s, KWIT_CHANNEL_OUTCOME)->i = KWIT_OUTCOME_NONE;
    const kwit_command *command = kwit_blackboard_command(blackboard, channel);
    if (command && command->has_nodes)
        kwit_blackboard_fill_command(blackboard, command, winner.place);
}
