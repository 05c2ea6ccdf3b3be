/* Intent: what the winning actions asked for at the latest decision. Only manoeuvres/ writes it. */
#ifndef KWIT_DRIVE_INTENT_H
#define KWIT_DRIVE_INTENT_H

#include "perceive/perception.h"

#include <kartwit/line.h>

/* How a recovery may get the vehicle out of trouble. */
typedef enum kwit_recovery_method {
    KWIT_RECOVER_BY_SEARCH, /* merge if that will do, and else plan an escape path */
    KWIT_RECOVER_BY_SHUNT,  /* merge if that will do, and else go to and fro */
    KWIT_RECOVER_BY_MERGE,  /* ordinary steering only */
} kwit_recovery_method;

typedef struct kwit_intent {
    /* Where and how fast */
    bool drives;      /* some manoeuvre has taken the wheel; if none has, the controls are idle */
    kwit_lane base;   /* the line that lanes are counted from */
    float lane;       /* wished for; avoidance may choose another */
    int32_t branch;   /* the ribbon to take; 0 for the main road */
    float pace;       /* share of the speed that the lane allows */
    float most_speed; /* m/s */
    float misjudged;  /* share of speed too many, in this corner */
    float pace_noise; /* share of speed by which its style departs from its habit, just here */
    bool handbrake;
    bool drifts;
    bool drifts_by_plan; /* the plan in the Perception works the button */
    bool waits;          /* by choice, so its lack of progress is not being stuck */
    float lean;          /* share of a drift's extra grip to use */
    kwit_aim aim;

    /* Among other racers */
    float care;           /* 1 avoids contact with racers, 0 does not try */
    float go_round;       /* a racer ahead is steered round when we close on it by this share of our speed */
    float headway;        /* s to keep behind a racer that we follow */
    float concede;        /* lengths of lead at which a racer beside us is let go into a corner */
    uint32_t pass_target; /* a racer's id */
    bool pulled_out;      /* of its slipstream */
    bool shut_out;        /* the rival has covered that side, so the pass waits for the next corner */
    float pass_side;      /* 1 to pass on its left, -1 on its right */
    float outbrake;       /* pace that a pass adds just here, as far as the driver has it in hand */
    float yield_side;     /* the side that it has moved to for a faster racer, or 0 */
    float block_side;     /* the side being covered, or 0 */
    float contested_apex; /* m along the route: of the corner that a pass or a block is for */
    float block_share;    /* of the way to that side's lane that the block has moved; `lane` may be another
                             channel's */

    /* In trouble */
    bool recovers;
    bool escapes; /* ordinary steering will not do, so the recovery is to take over */
    bool blocked; /* and the cause is something unseen in front */
    kwit_recovery_method method;
    float stuck_after; /* s without progress */
    float patience;    /* s that a recovery may wait for traffic */
    bool warps;

    /* Buttons */
    int32_t use_slot, hold_slot;
    bool backwards;
    uint32_t buttons;
} kwit_intent;

#endif
