/* The gates on a route, and how long each would hold a racer up. */
#ifndef KWIT_PERCEIVE_GATES_H
#define KWIT_PERCEIVE_GATES_H

#include "perceive/view.h"

/* s that a shut gate is expected to stay so, when the game does not say. */
#define KWIT_UNKNOWN_WAIT 10.0f

typedef struct kwit_gate_ahead {
    float gap;     /* m to where it starts; infinite if there is none */
    float seconds; /* until we are there */
    float wait;    /* s that we would stand at it */
} kwit_gate_ahead;

kwit_gate_ahead kwit_next_gate(const kwit_view *view);

/* s lost at gates on a branch, less those that would be lost on the stretch of its parent that it replaces.
 */
float kwit_branch_wait(const kwit_view *view, int32_t branch);

#endif
