/* One plan, played against a prospect and valued in seconds. */
#ifndef KWIT_PERCEIVE_ROLLOUT_H
#define KWIT_PERCEIVE_ROLLOUT_H

#include "perceive/scenario.h"

typedef enum kwit_macro {
    KWIT_MACRO_LEFT,
    KWIT_MACRO_RIGHT,
    KWIT_MACRO_BOOST,
    KWIT_MACRO_COVER,
    KWIT_MACRO_CLEAR, /* the racing line with nobody on it, as a branch offers beside its own time */
    KWIT_MACRO_COUNT,
} kwit_macro;

/* Hold a lane for a while, then go back to the racing line. */
typedef struct kwit_macro_plan {
    float lane;
    int32_t steps; /* of the forecast; 0 for staying on the line, and for no plan yet */
} kwit_macro_plan;

/* What the behaviour takes things to be worth, in seconds. */
typedef struct kwit_stakes {
    float place, item, hit;
} kwit_stakes;

/* What the rollouts of one decision share. */
typedef struct kwit_trial {
    kwit_prospect prospect;
    kwit_stakes stakes;
    const kwit_item *boost; /* NULL if it holds none */
    float usual_speed;      /* m/s over a lap, which turns metres into seconds */
    float sideways;         /* m/s away from its lane */
    kwit_section here;
    /* By steps gone: what the wheel leaves of an error in offset, and of a sideways speed. */
    float error_left[KWIT_PROSPECT_STEPS + 1], drift_left[KWIT_PROSPECT_STEPS + 1];
} kwit_trial;

/* Fills the rest of a trial whose prospect and stakes are set. The driver is on `lane`, and its wheel closes
 * on another at `closing_rate`, in 1/s. */
void kwit_trial_open(kwit_trial *trial, float lane, float closing_rate);
/* Only the difference between two rollouts of one trial means anything. */
float kwit_roll_out(const kwit_trial *trial, kwit_macro macro, kwit_macro_plan plan);

#endif
