/* What the manoeuvres share: a call, and the arguments of all those that take the wheel. Each manoeuvre names
 * its own arguments in an enum, and its table of rows is indexed by those names. */
#ifndef KWIT_DRIVE_MANOEUVRES_CALL_H
#define KWIT_DRIVE_MANOEUVRES_CALL_H

#include "drive/intent.h"
#include "perceive/targets.h"

#define KWIT_HOLD_SECONDS 0.4f /* an offset is turned into the lane that has it this far ahead */

typedef struct kwit_call {
    const kwit_view *view;
    kwit_blackboard blackboard;
    const kwit_command *command;
    uint32_t target_id;
    const kwit_target *target; /* NULL if the action has none, or it has left its list */
    bool starting;
    const kwit_intent *previous;
    kwit_intent *intent;
} kwit_call;

typedef kwit_outcome kwit_manoeuvre_run(const kwit_call *call);

typedef struct kwit_manoeuvre {
    kwit_manoeuvre_row about;
    kwit_manoeuvre_run *run;
} kwit_manoeuvre;

enum {
    KWIT_DRIVING_PACE,
    KWIT_DRIVING_CARE,
    KWIT_DRIVING_GO_ROUND,
    KWIT_DRIVING_HEADWAY,
    KWIT_DRIVING_CONCEDE,
    KWIT_DRIVING_ARGUMENTS, /* a manoeuvre's own start here */
};

enum {
    KWIT_FOLLOW_LANE = KWIT_DRIVING_ARGUMENTS,
    KWIT_FOLLOW_AMOUNT,
    KWIT_FOLLOW_GUARD,
};

/* The choices of KWIT_FOLLOW_LANE, after the four sides. */
enum {
    KWIT_FOLLOW_RACING = KWIT_SIDE_ANY,
    KWIT_FOLLOW_CENTRE,
};

enum {
    KWIT_PASS_SIDE = KWIT_DRIVING_ARGUMENTS,
    KWIT_PASS_TOW,
    KWIT_PASS_GUARD,
    KWIT_PASS_OUTBRAKE,
    KWIT_PASS_RESPECTS_BLOCKS,
};

enum {
    KWIT_BLOCK_COVER = KWIT_DRIVING_ARGUMENTS,
    KWIT_BLOCK_GUARD,
    KWIT_BLOCK_LEAST,
    KWIT_BLOCK_SIDE,
    KWIT_BLOCK_WEAVE,
    KWIT_BLOCK_OUTBRAKE,
};

enum {
    KWIT_MAKE_WAY_AMOUNT = KWIT_DRIVING_ARGUMENTS,
};

enum {
    KWIT_HOLD_OFFSET_OFFSET = KWIT_DRIVING_ARGUMENTS,
};

enum {
    KWIT_HOLD_SPEED_SPEED = KWIT_DRIVING_ARGUMENTS,
};

enum {
    KWIT_FORMATION_GAP = KWIT_DRIVING_ARGUMENTS,
    KWIT_FORMATION_SPREAD,
    KWIT_FORMATION_CATCH_UP,
    KWIT_FORMATION_PATIENCE,
};

enum {
    KWIT_RECOVER_PATIENCE = KWIT_DRIVING_ARGUMENTS,
    KWIT_RECOVER_METHOD,
    KWIT_RECOVER_STUCK_AFTER,
    KWIT_RECOVER_MERGE_ANGLE,
    KWIT_RECOVER_DONE_ANGLE,
};

enum {
    KWIT_RETRY_SPREAD = KWIT_DRIVING_ARGUMENTS,
    KWIT_RETRY_EASE,
};

enum {
    KWIT_USE_ROLE,
    KWIT_USE_DIRECTION,
    KWIT_USE_ITEM,
};

/* The choices of KWIT_USE_DIRECTION. */
enum {
    KWIT_SEND_AT_TARGET,
    KWIT_SEND_FORWARDS,
    KWIT_SEND_BACKWARDS,
};

enum {
    KWIT_DRIFT_LEAN,
    KWIT_DRIFT_BY_PLAN,
};

enum {
    KWIT_PRESS_BUTTON,
};

enum {
    KWIT_SPEND_METER,
};

/* lanes.c */
kwit_manoeuvre_run kwit_run_follow, kwit_run_steer_at, kwit_run_hold_offset, kwit_run_hold_speed,
    kwit_run_take_branch;
/* duels.c */
kwit_manoeuvre_run kwit_run_pass, kwit_run_make_way, kwit_run_block;
/* formation.c */
kwit_manoeuvre_run kwit_run_keep_formation;
/* trouble.c */
kwit_manoeuvre_run kwit_run_recover, kwit_run_warp, kwit_run_try_differently;
/* buttons.c */
kwit_manoeuvre_run kwit_run_use_item, kwit_run_hold_item, kwit_run_drift, kwit_run_handbrake, kwit_run_press,
    kwit_run_spend_meter;

static inline float kwit_argument(const kwit_call *call, int32_t argument) {
    return kwit_blackboard_argument(call->blackboard, call->command, argument);
}

/* The first manoeuvre at the wheel sets all the driving arguments; a later channel's sets only those that its
 * file gives. */
void kwit_take_wheel(const kwit_call *call);
/* Trails an item behind, if one that can be is held. */
void kwit_hold_guard(const kwit_call *call);
/* The lane that has `offset` at `gap` metres ahead. */
float kwit_lane_through(const kwit_call *call, float gap, float offset);

#endif
