/* One plan, played against a scenario and valued in seconds. */
#ifndef KWIT_PERCEIVE_ROLLOUT_H
#define KWIT_PERCEIVE_ROLLOUT_H

#include "perceive/scenario.h"

/* What the rollouts of one decision share. */
typedef struct kwit_trial {
    kwit_scenario scenario;

    const kwit_item *boost; /* NULL if it holds none */
    float usual_speed;      /* m/s over a lap, which turns metres into seconds */
    float sideways;         /* m/s away from its lane */
    kwit_section here;
    /* By steps gone: what steering leaves of an error in offset, and of a sideways speed. */
    float error_left[KWIT_SCENARIO_STEPS + 1], drift_left[KWIT_SCENARIO_STEPS + 1];
} kwit_trial;

void kwit_trial_open(kwit_trial *trial, const kwit_view *view);
/* Only the difference between two rollouts of one trial means anything. */
float kwit_roll_out(const kwit_trial *trial, kwit_macro macro, kwit_macro_plan plan);

#endif
