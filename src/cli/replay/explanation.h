/* How `kartwit explain` takes inputs by hand (by_hand.c) and prints its answers (explanation.c). */
#ifndef KWIT_CLI_REPLAY_EXPLANATION_H
#define KWIT_CLI_REPLAY_EXPLANATION_H

#include "cli/replay/why_not.h"

/* Applies each --set NAME=VALUE to the stage's `before`. False after saying what is wrong with the call. */
bool stage_set_by_hand(stage *s, const cli_call *call);

typedef struct question {
    const cJSON *decision; /* the record that it is about; NULL for inputs given by hand */
    int32_t why_not;       /* an action, or -1 */
    const remedy *remedies;
    int32_t remedy_count;
} question;

void print_explanation(const stage *s, const question *asked);
void print_explanation_json(const stage *s, const question *asked);

#endif
