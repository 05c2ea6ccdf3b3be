/* How `kartwit explain` applies its --set options (overrides.c) and prints its answers (explanation.c). */
#ifndef KWIT_CLI_REPLAY_EXPLANATION_H
#define KWIT_CLI_REPLAY_EXPLANATION_H

#include "cli/replay/why_not.h"

/* Applies each --set NAME=VALUE to the sandbox's `before`. False after saying what is wrong with the call. */
bool sandbox_apply_overrides(sandbox *s, const cli_call *call);

typedef struct explain_request {
    const cJSON *decision; /* the record that it is about; NULL for a new agent */
    int32_t why_not;       /* an action, or -1 */
    const input_change *changes;
    int32_t change_count;
    /* Where the words for categories come from, besides the behaviour. */
    const dump_reader *reader;
    const cli_call *call;
} explain_request;

void print_explanation(const sandbox *s, const explain_request *request);
void print_explanation_json(const sandbox *s, const explain_request *request);

#endif
