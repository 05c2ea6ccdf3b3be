/* Looking ahead: a rolling-horizon search over macro actions. It decides nothing. It gives each macro's
 * expected gain over staying on the racing line, for the tree to weigh. */
#ifndef KWIT_PERCEIVE_LOOKAHEAD_H
#define KWIT_PERCEIVE_LOOKAHEAD_H

#include "perceive/rollout.h"

/* The search's state from one decision to the next. All zero is a fresh one. */
typedef struct kwit_foresight {
    kwit_macro_plan plans[KWIT_MACRO_COUNT]; /* the best known for each macro */
    float gains[KWIT_MACRO_COUNT];           /* s */
    uint32_t turn;                           /* of the macros, counted from the start */
} kwit_foresight;

typedef struct kwit_foresight_terms {
    kwit_premises premises;
    kwit_stakes stakes;
    float lane, closing_rate; /* as kwit_trial_open takes them */
    int32_t rollouts;         /* the budget of one call; macros take turns in it */
} kwit_foresight_terms;

void kwit_foresight_advance(const kwit_view *view, const kwit_sightings *sightings, kwit_foresight *foresight,
                            const kwit_foresight_terms *terms);

#endif
