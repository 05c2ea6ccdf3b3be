/* One agent's inputs, parameters and state: a 32-bit cell in each of its behaviour's rows, with no pointers.
 * Agents are stored in blocks, a row's cells side by side, so that the kernel loads a row as a vector. */
#ifndef KWIT_UTILITY_MIND_H
#define KWIT_UTILITY_MIND_H

#include "base/maths.h"
#include "utility/tree.h"

#include <kartwit/agents.h>

enum {
    KWIT_BLOCK = 16 /* agents */
};

typedef union kwit_cell {
    float f;
    int32_t i;
    uint32_t u;
} kwit_cell;

/* A time takes two rows, whole seconds (i) and the rest (f), so it is as fine after a year as at the start.
 */
enum {
    KWIT_ROW_ID,
    KWIT_ROW_LIVE,
    KWIT_ROW_DUE, /* s since the last decision if one is wanted now; deciding negates it */
    KWIT_ROW_CLOCK,
    KWIT_ROW_CLOCK_ERROR = KWIT_ROW_CLOCK + 2, /* what rounding has left out of the clock */
    KWIT_ROW_PARAMS,
};

/* Offsets from a channel's row. Saves know these, like those above, by number, so a new one goes last. */
enum {
    KWIT_CHANNEL_ACTION, /* -1 for none */
    KWIT_CHANNEL_REASON,
    KWIT_CHANNEL_STARTED, /* 1 if the latest decision began this action, target or step, or ended the last */
    KWIT_CHANNEL_SINCE,   /* a time */
    KWIT_CHANNEL_PREVIOUS = KWIT_CHANNEL_SINCE + 2,
    KWIT_CHANNEL_PREVIOUS_OUTCOME,
    KWIT_CHANNEL_OUTCOME, /* as reported since the latest decision */
    KWIT_CHANNEL_FORCED,  /* an action, or -1 */
    KWIT_CHANNEL_FORCED_TARGET,
    KWIT_CHANNEL_TARGET, /* an id */
    KWIT_CHANNEL_PLACE,  /* the target's place in its list at the latest decision; -1 for none */
    KWIT_CHANNEL_PREVIOUS_TARGET,
    KWIT_CHANNEL_STEP,
    KWIT_CHANNEL_FACTS,      /* a hash of those that the plan was made for */
    KWIT_CHANNEL_CANDIDATES, /* a hash of those that a random policy last drew from */
    KWIT_CHANNEL_DRAWS,
    KWIT_CHANNEL_ROWS,
};

/* A view, good until its group grows. */
typedef struct kwit_mind {
    const kwit_behaviour *behaviour;
    kwit_cell *cells;
} kwit_mind;

static inline kwit_cell *kwit_mind_cell(kwit_mind mind, int32_t row) {
    return mind.cells + (ptrdiff_t)row * KWIT_BLOCK;
}

static inline float kwit_mind_number(kwit_mind mind, kwit_number number) {
    return number.row < 0 ? (float)number.value : kwit_mind_cell(mind, number.row)->f;
}

static inline float kwit_mind_value(kwit_mind mind, const kwit_value *value) {
    return kwit_clampf(kwit_mind_number(mind, value->number), value->low, value->high);
}

static inline double kwit_mind_time(kwit_mind mind, int32_t row) {
    return (double)kwit_mind_cell(mind, row)->i + (double)kwit_mind_cell(mind, row + 1)->f;
}

/* ---- Before a decision ---- */

static inline void kwit_mind_set_due(kwit_mind mind, float dt) {
    kwit_mind_cell(mind, KWIT_ROW_DUE)->f = dt;
}

static inline void kwit_mind_feed(kwit_mind mind, const kwit_feed *feed, float value) {
    kwit_mind_cell(mind, feed->row)->f = value;
}

/* The list must be used, and `count` at most its `most`. */
static inline void kwit_mind_set_count(kwit_mind mind, const kwit_list *list, int32_t count) {
    kwit_mind_cell(mind, list->count_row)->i = count;
}

/* Ids are distinct within a list. */
static inline void kwit_mind_set_target(kwit_mind mind, const kwit_list *list, int32_t place, uint32_t id) {
    kwit_mind_cell(mind, list->id_row + place * list->stride)->u = id;
}

static inline void kwit_mind_feed_target(kwit_mind mind, const kwit_list *list, int32_t place,
                                         const kwit_feed *feed, float value) {
    kwit_mind_cell(mind, feed->row + place * list->stride)->f = value;
}

/* Gives the cell at `row`, which is a feed's plus any target's offset, its input's default. */
void kwit_mind_unset(kwit_mind mind, int32_t row);

/* ---- Parameters and settings ---- */

static inline float kwit_mind_param(kwit_mind mind, int32_t param) {
    return kwit_mind_cell(mind, KWIT_ROW_PARAMS + param)->f;
}

/* `value` must be finite. It outlives a reload, as the file's own values do not. */
void kwit_mind_set_param(kwit_mind mind, int32_t param, float value);
/* Sets each parameter that both behaviours have, from the value in `from` at 0 to that in `to` at 1. */
void kwit_mind_blend_params(kwit_mind mind, const kwit_behaviour *from, const kwit_behaviour *to,
                            float blend);

static inline float kwit_mind_setting(kwit_mind mind, int32_t setting) {
    return kwit_mind_value(mind, &mind.behaviour->settings[setting]);
}

/* ---- After a decision ---- */

static inline kwit_cell *kwit_mind_channel(kwit_mind mind, int32_t channel, int32_t offset) {
    return kwit_mind_cell(mind, mind.behaviour->channels[channel].row + offset);
}

static inline int32_t kwit_mind_winner(kwit_mind mind, int32_t channel) {
    return kwit_mind_channel(mind, channel, KWIT_CHANNEL_ACTION)->i;
}

/* A committed or forced action goes on when its target has left the list. */
static inline uint32_t kwit_mind_target(kwit_mind mind, int32_t channel) {
    return kwit_mind_channel(mind, channel, KWIT_CHANNEL_TARGET)->u;
}

static inline kwit_reason kwit_mind_reason(kwit_mind mind, int32_t channel) {
    return (kwit_reason)kwit_mind_channel(mind, channel, KWIT_CHANNEL_REASON)->i;
}

/* Holds until the agent's next decision. */
static inline bool kwit_mind_started(kwit_mind mind, int32_t channel) {
    return kwit_mind_channel(mind, channel, KWIT_CHANNEL_STARTED)->i != 0;
}

/* What the winner, or the step of its plan, does; NULL for nothing. */
static inline const kwit_deed *kwit_mind_deed(kwit_mind mind, int32_t channel) {
    int32_t action = kwit_mind_winner(mind, channel);
    int32_t step = kwit_mind_channel(mind, channel, KWIT_CHANNEL_STEP)->i;
    if (action < 0)
        return NULL;
    const kwit_deed *deed =
        step < 0 ? &mind.behaviour->actions[action].deed : &mind.behaviour->steps[step].deed;
    return deed->manoeuvre < 0 ? NULL : deed;
}

static inline float kwit_mind_argument(kwit_mind mind, const kwit_deed *deed, int32_t argument) {
    return kwit_mind_value(mind, &deed->arguments[argument]);
}

/* Ends the winner, or the step of its plan. It stays the winner until the next decision. */
static inline void kwit_mind_report(kwit_mind mind, int32_t channel, kwit_outcome outcome) {
    kwit_mind_channel(mind, channel, KWIT_CHANNEL_OUTCOME)->i = (int32_t)outcome;
}

/* From the next decision on, `action` (of this channel) wins whatever it scores; -1 releases it. With
 * KWIT_NO_TARGET, an action that has targets takes the best. */
static inline void kwit_mind_force(kwit_mind mind, int32_t channel, int32_t action, uint32_t target) {
    kwit_mind_channel(mind, channel, KWIT_CHANNEL_FORCED)->i = action;
    kwit_mind_channel(mind, channel, KWIT_CHANNEL_FORCED_TARGET)->u = target;
}

/* False if the agent's latest decision changed nothing on this channel. */
bool kwit_mind_change(kwit_mind mind, int32_t channel, kwit_change *change);

/* How many times an action is scored: 1, or the number of its targets. */
static inline int32_t kwit_mind_places(kwit_mind mind, const kwit_action *action) {
    return action->list < 0 ? 1 : kwit_mind_cell(mind, mind.behaviour->lists[action->list].count_row)->i;
}

/* What to add to a row of target 0 to reach the target at `place`. */
static inline int32_t kwit_place_offset(const kwit_behaviour *behaviour, int32_t list, int32_t place) {
    return list < 0 ? 0 : place * behaviour->lists[list].stride;
}

static inline uint32_t kwit_mind_target_at(kwit_mind mind, int32_t list, int32_t place) {
    if (list < 0)
        return KWIT_NO_TARGET;
    const kwit_list *targets = &mind.behaviour->lists[list];
    return kwit_mind_cell(mind, targets->id_row + place * targets->stride)->u;
}

/* At the latest decision, before inertia; from `keep` if the action was running then. */
static inline float kwit_mind_score(kwit_mind mind, const kwit_action *action, int32_t place) {
    return kwit_mind_cell(mind, action->score_row + kwit_place_offset(mind.behaviour, action->list, place))
        ->f;
}

/* The score of the best target, whose place is given if asked for; 0 and -1 if there is none. */
float kwit_mind_best_score(kwit_mind mind, const kwit_action *action, int32_t *place);

/* What keeps an action from winning. */
typedef enum kwit_bar {
    KWIT_BAR_NONE,
    KWIT_BAR_VETOED,
    KWIT_BAR_COOLING,
    KWIT_BAR_CHANCE, /* it lost this opportunity's draw */
    KWIT_BAR_GOAL,   /* its goal is met or out of reach */
} kwit_bar;

kwit_bar kwit_mind_bar(kwit_mind mind, int32_t action, int32_t place);
/* Seconds of cooldown left; 0 for none. */
float kwit_mind_cooling(kwit_mind mind, int32_t action, uint32_t target);

/* ---- Explaining ---- */

typedef struct kwit_trace {
    float input; /* before `range`: the input, the value or the aggregate. NaN if the input is unset or NaN */
    float x, y;  /* into and out of the curve */
    float score;
} kwit_trace;

/* A node's score from the agent's cells as they stand, with the kernel's bits. `place` picks the target.
 * Unless NULL, traces[i] gets node index + i, for the node's whole tree. Changes nothing. */
float kwit_mind_explain(kwit_mind mind, int32_t index, int32_t place, kwit_trace *traces);
/* A curve at x. A mind with NULL cells stands for the parameters' defaults. */
float kwit_mind_curve(kwit_mind mind, const kwit_curve *curve, float x);

/* ---- Whole agents ---- */

/* `cells` has the behaviour's row_count. Restoring one from just before a decision, in any group with the
 * same behaviour and seed, and deciding, repeats that decision. */
void kwit_mind_save(kwit_mind mind, void *cells);
void kwit_mind_restore(kwit_mind mind, const kwit_cell *cells);
/* Whether saved cells, `stride` apart, keep every index within the behaviour. For data from outside. */
bool kwit_cells_valid(const kwit_behaviour *behaviour, const void *cells, size_t stride);

#endif
