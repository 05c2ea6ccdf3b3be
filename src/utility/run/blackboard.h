/* Reading and setting one agent: its inputs before a decision, and its winners and scores after one. */
#ifndef KWIT_UTILITY_RUN_BLACKBOARD_H
#define KWIT_UTILITY_RUN_BLACKBOARD_H

#include "utility/cells.h"
#include "utility/kernel/curve.h"
#include "utility/kernel/explain.h"

#include <kartwit/agents.h>

static inline float kwit_blackboard_value(kwit_blackboard blackboard, const kwit_value *value) {
    return kwit_clampf(kwit_blackboard_number(blackboard, value->number), value->low, value->high);
}

static inline double kwit_blackboard_time(kwit_blackboard blackboard, int32_t row) {
    return (double)kwit_blackboard_cell(blackboard, row)->i +
           (double)kwit_blackboard_cell(blackboard, row + 1)->f;
}

/* The seconds from the time in `row` to the agent's clock. */
static inline double kwit_blackboard_seconds_since(kwit_blackboard blackboard, int32_t row) {
    return kwit_blackboard_time(blackboard, KWIT_ROW_CLOCK) - kwit_blackboard_time(blackboard, row);
}

/* ---- Before a decision ---- */

static inline void kwit_blackboard_set_due(kwit_blackboard blackboard, float dt) {
    kwit_blackboard_cell(blackboard, KWIT_ROW_DUE)->f = dt;
}

static inline void kwit_blackboard_feed(kwit_blackboard blackboard, const kwit_feed *feed, float value) {
    kwit_blackboard_cell(blackboard, feed->row)->f = value;
}

/* The list must be used, and `count` at most its `most`. */
static inline void kwit_blackboard_set_count(kwit_blackboard blackboard, const kwit_list *list,
                                             int32_t count) {
    KWIT_ASSERT(list->used && count <= list->about.most);
    kwit_blackboard_cell(blackboard, list->count_row)->i = count;
}

/* The ids in a list must be distinct. */
static inline void kwit_blackboard_set_target(kwit_blackboard blackboard, const kwit_list *list,
                                              int32_t place, uint32_t id) {
    KWIT_ASSERT(list->used && place >= 0 && place < list->about.most);
    kwit_blackboard_cell(blackboard, list->id_row + place * list->stride)->u = id;
}

static inline void kwit_blackboard_feed_target(kwit_blackboard blackboard, const kwit_list *list,
                                               int32_t place, const kwit_feed *feed, float value) {
    KWIT_ASSERT(place >= 0 && place < list->about.most);
    kwit_blackboard_cell(blackboard, feed->row + place * list->stride)->f = value;
}

/* Gives the cell at `row`, which is a feed's plus any target's offset, its input's default. */
void kwit_blackboard_unset(kwit_blackboard blackboard, int32_t row);

/* ---- Parameters and settings ---- */

static inline float kwit_blackboard_param(kwit_blackboard blackboard, int32_t param) {
    return kwit_blackboard_cell(blackboard, KWIT_ROW_PARAMS + param)->f;
}

/* `value` must be finite. A parameter that was set keeps its value through a reload. */
void kwit_blackboard_set_param(kwit_blackboard blackboard, int32_t param, float value);
/* Sets each parameter that both behaviours have, from the value in `from` at 0 to that in `to` at 1. */
void kwit_blackboard_blend_params(kwit_blackboard blackboard, const kwit_behaviour *from,
                                  const kwit_behaviour *to, float blend);

static inline float kwit_blackboard_setting(kwit_blackboard blackboard, int32_t setting) {
    KWIT_ASSERT(setting >= 0 && setting < blackboard.behaviour->vocabulary.settings.count);
    return kwit_blackboard_value(blackboard, &blackboard.behaviour->settings[setting]);
}

/* ---- After a decision ---- */

static inline kwit_cell *kwit_blackboard_channel(kwit_blackboard blackboard, int32_t channel,
                                                 int32_t offset) {
    KWIT_ASSERT(channel >= 0 && channel < blackboard.behaviour->channel_count);
    return kwit_blackboard_cell(blackboard, blackboard.behaviour->channels[channel].row + offset);
}

static inline int32_t kwit_blackboard_winner(kwit_blackboard blackboard, int32_t channel) {
    return kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_ACTION)->i;
}

/* How long ago the channel's winner started. */
static inline double kwit_blackboard_seconds_running(kwit_blackboard blackboard, int32_t channel) {
    return kwit_blackboard_seconds_since(blackboard,
                                         blackboard.behaviour->channels[channel].row + KWIT_CHANNEL_SINCE);
}

/* A committed or forced action goes on when its target has left the list. */
static inline uint32_t kwit_blackboard_target(kwit_blackboard blackboard, int32_t channel) {
    return kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_TARGET)->u;
}

static inline kwit_reason kwit_blackboard_reason(kwit_blackboard blackboard, int32_t channel) {
    return (kwit_reason)kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_REASON)->i;
}

/* Whether the latest decision changed the channel's action, target or step. It holds until the next one. */
static inline bool kwit_blackboard_started(kwit_blackboard blackboard, int32_t channel) {
    return kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STARTED)->i != 0;
}

/* What the winner, or the step of its plan, does; NULL for nothing. */
static inline const kwit_command *kwit_blackboard_command(kwit_blackboard blackboard, int32_t channel) {
    int32_t action = kwit_blackboard_winner(blackboard, channel);
    int32_t step = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STEP)->i;
    if (action < 0)
        return NULL;
    const kwit_command *command = step < 0 ? &blackboard.behaviour->actions[action].command
                                           : &blackboard.behaviour->steps[step].command;
    return command->manoeuvre < 0 ? NULL : command;
}

static inline float kwit_blackboard_argument(kwit_blackboard blackboard, const kwit_command *command,
                                             int32_t argument) {
    KWIT_ASSERT(argument >= 0 &&
                argument < blackboard.behaviour->manoeuvres[command->manoeuvre].argument_count);
    return kwit_blackboard_value(blackboard, &command->arguments[argument]);
}

/* Ends the winner, or the step of its plan. It stays the winner until the next decision. */
static inline void kwit_blackboard_report(kwit_blackboard blackboard, int32_t channel, kwit_outcome outcome) {
    kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_OUTCOME)->i = (int32_t)outcome;
}

/* From the next decision on, `action` (of this channel) wins whatever it scores; -1 releases it. With
 * KWIT_NO_TARGET, an action that has targets takes the best. */
static inline void kwit_blackboard_force(kwit_blackboard blackboard, int32_t channel, int32_t action,
                                         uint32_t target) {
    KWIT_ASSERT(action < 0 || blackboard.behaviour->actions[action].channel == channel);
    kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_FORCED)->i = action;
    kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_FORCED_TARGET)->u = target;
}

/* False if the agent's latest decision changed nothing on this channel. */
bool kwit_blackboard_change(kwit_blackboard blackboard, int32_t channel, kwit_change *change);

/* The number of targets in a list, or 1 for the list -1, which stands for the agent itself. */
static inline int32_t kwit_blackboard_list_places(kwit_blackboard blackboard, int32_t list) {
    if (list < 0)
        return 1;
    return kwit_blackboard_cell(blackboard, blackboard.behaviour->lists[list].count_row)->i;
}

/* How many times an action is scored: once, or once for each of its targets. */
static inline int32_t kwit_blackboard_places(kwit_blackboard blackboard, const kwit_action *action) {
    return kwit_blackboard_list_places(blackboard, action->list);
}

static inline uint32_t kwit_blackboard_target_at(kwit_blackboard blackboard, int32_t list, int32_t place) {
    if (list < 0)
        return KWIT_NO_TARGET;
    const kwit_list *targets = &blackboard.behaviour->lists[list];
    return kwit_blackboard_cell(blackboard, targets->id_row + place * targets->stride)->u;
}

/* The cell in one of an action's rows that belongs to its target at `place`. */
static inline kwit_cell *kwit_blackboard_action_cell(kwit_blackboard blackboard, const kwit_action *action,
                                                     int32_t row, int32_t place) {
    return kwit_blackboard_cell(blackboard,
                                row + kwit_place_offset(blackboard.behaviour, action->list, place));
}

/* The score at the latest decision, before inertia. It came from `keep` if the action was running then. */
static inline float kwit_blackboard_score(kwit_blackboard blackboard, const kwit_action *action,
                                          int32_t place) {
    return kwit_blackboard_action_cell(blackboard, action, action->score_row, place)->f;
}

/* The score of an action's best target, or 0 if it has none. Unless `place` is NULL, it gets that target's
 * place, or -1. */
float kwit_blackboard_best_score(kwit_blackboard blackboard, const kwit_action *action, int32_t *place);

/* What keeps an action from winning. */
typedef enum kwit_bar {
    KWIT_BAR_NONE,
    KWIT_BAR_VETOED,
    KWIT_BAR_COOLING,
    KWIT_BAR_CHANCE, /* it lost this opportunity's draw */
    KWIT_BAR_GOAL,   /* its goal is met or out of reach */
} kwit_bar;

kwit_bar kwit_blackboard_bar(kwit_blackboard blackboard, int32_t action, int32_t place);
/* Seconds of cooldown left; 0 for none. */
float kwit_blackboard_cooling(kwit_blackboard blackboard, int32_t action, uint32_t target);

/* ---- Whole agents ---- */

/* `cells` has the behaviour's row_count. Restoring one from just before a decision, in any group with the
 * same behaviour and seed, and deciding, repeats that decision. */
void kwit_blackboard_save(kwit_blackboard blackboard, void *cells);
void kwit_blackboard_restore(kwit_blackboard blackboard, const kwit_cell *cells);
/* Whether saved cells, `stride` apart, keep every index within the behaviour. Cells from outside must pass
 * this. */
bool kwit_cells_valid(const kwit_behaviour *behaviour, const void *cells, size_t stride);

#endif
