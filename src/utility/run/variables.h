/* What an agent remembers: numbers that events and actions change, and that fade. docs/memory.md gives the
 * rules. A variable is a table of entries, one for each target that is not at the default. A variable of the
 * agent itself has one entry, whose target is KWIT_NO_TARGET. */
#ifndef KWIT_UTILITY_RUN_VARIABLES_H
#define KWIT_UTILITY_RUN_VARIABLES_H

#include "utility/run/blackboard.h"

/* An entry's rows. Saves know them by number, so a new one goes last. */
enum {
    KWIT_ENTRY_TARGET,
    KWIT_ENTRY_VALUE, /* NaN while the entry is free */
    /* What rounding has left out of the value, without which a slow fade would stall at a high frame rate.
     * NaN from when the value is set until the next decision, which reads it as it was set. */
    KWIT_ENTRY_ERROR,
    KWIT_ENTRY_ROWS,
};

/* An event as one agent hears of it. */
typedef struct kwit_occurrence {
    int32_t event;
    uint32_t target; /* an id, or KWIT_NO_TARGET */
    float with;      /* a kwit_category, or 0 */
    float amount;    /* factor on what the changes add */
} kwit_occurrence;

static inline const kwit_input_row *kwit_variable_about(const kwit_behaviour *behaviour, int32_t variable) {
    return &behaviour->inputs[behaviour->variables[variable].input].about;
}

/* A variable of the agent itself ignores `target`. */
float kwit_variable_get(kwit_blackboard blackboard, int32_t index, uint32_t target);
/* For a variable of targets, KWIT_NO_TARGET sets it for every one that is remembered. */
void kwit_variable_set(kwit_blackboard blackboard, int32_t index, uint32_t target, float value);
/* Gives the target of the first entry in use from `*entry` on, and moves past it. False if there is none. A
 * variable of the agent itself has its one entry even at its default. */
bool kwit_variable_next(kwit_blackboard blackboard, int32_t index, int32_t *entry, uint32_t *target);
/* Puts every variable of this family back to its default for one target. */
void kwit_variables_forget(kwit_blackboard blackboard, const char *family, uint32_t target);

/* Makes the changes that an event calls for, at once. */
void kwit_variables_hear(kwit_blackboard blackboard, kwit_occurrence occurrence);
/* Before scoring: fades them, and makes the changes for the time since the last decision. */
void kwit_variables_advance(kwit_blackboard blackboard);

#endif
