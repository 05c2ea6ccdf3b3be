/* Looking ahead: a rolling-horizon search over macro actions, on the coarse model of forecast.h. It decides
 * nothing. It gives each macro's expected gain over staying on the racing line, for the tree to weigh. */
#ifndef KWIT_WORLD_FORESIGHT_H
#define KWIT_WORLD_FORESIGHT_H

#include "world/forecast.h"

typedef enum kwit_macro {
    KWIT_MACRO_LEFT,
    KWIT_MACRO_RIGHT,
    KWIT_MACRO_BOOST,
    KWIT_MACRO_COVER,
    KWIT_MACRO_CLEAR, /* the racing line with nobody on it, which is what a branch offers beside its own time
                       */
    KWIT_MACRO_COUNT,
} kwit_macro;

/* Hold a lane for a while, then go back to the racing line. */
typedef struct kwit_macro_plan {
    float lane;
    float seconds;
} kwit_macro_plan;

/* The search's state from one decision to the next. All zero is a fresh one. */
typedef struct kwit_foresight {
    kwit_macro_plan plans[KWIT_MACRO_COUNT]; /* the best known for each macro */
    float gains[KWIT_MACRO_COUNT];           /* s */
    uint32_t turn;                           /* macros taken up so far */
} kwit_foresight;

typedef struct kwit_foresight_terms {
    float pace;
    float place_seconds; /* what getting ahead of one rival is worth */
    int32_t rollouts;    /* the budget of one call; macros take turns in it */
} kwit_foresight_terms;

void kwit_foresight_advance(const kwit_view *view, kwit_foresight *foresight, kwit_foresight_terms terms);

#endif
