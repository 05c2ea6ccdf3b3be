/* Manoeuvres: what an action's `do` can ask for. Each knows how, never whether. They write the driver's
 * Intent, channel by channel, so a later channel's overrules an earlier one's where both speak. */
#ifndef KWIT_DRIVE_MANOEUVRES_MANOEUVRES_H
#define KWIT_DRIVE_MANOEUVRES_MANOEUVRES_H

#include "drive/intent.h"
#include "perceive/view.h"

/* What the game's own manoeuvres asked for at this tick's decision, in the inner frame. */
typedef struct kwit_pending_orders {
    int32_t wheel_channel; /* whose orders take the wheel; -1 for none */
    float lane, pace, most_speed, care;
    float go_round, headway, concede; /* NaN if the game left them alone */
    uint32_t buttons;
    int32_t use_slot;
    bool backwards, drift;
} kwit_pending_orders;

/* Of kwit_manoeuvre_row, for the vocabulary. */
kwit_table kwit_manoeuvres_table(void);

static inline bool kwit_is_built_in(kwit_blackboard blackboard, const kwit_command *command) {
    return command->manoeuvre < blackboard.behaviour->vocabulary.manoeuvres.count;
}

/* Before any manoeuvre has spoken. */
kwit_intent kwit_intent_idle(void);
/* Only driving on, at the pace of `intent`. */
kwit_intent kwit_intent_cruising(const kwit_intent *intent);

/* Drops what has been carried out: an item's use, and a warp that the game has granted. */
static inline void kwit_intent_begin_tick(const kwit_view *view, kwit_intent *intent) {
    intent->use_slot = -1;
    intent->warps = intent->warps && !view->self->moved;
}

/* Runs the manoeuvre of a channel's winner, and tells the blackboard if that has ended the action. `previous`
 * is the intent of the decision before. */
void kwit_run_winner(const kwit_view *view, kwit_blackboard blackboard, int32_t channel,
                     const kwit_pending_orders *orders, const kwit_intent *previous, kwit_intent *intent);

/* After all the channels: adds the driver's mistakes, and its style's limits and variation. */
void kwit_intent_humanise(const kwit_view *view, kwit_intent *intent);

#endif
