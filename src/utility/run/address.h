/* Inputs by name, as tables and expectations give them: "hunger"; "rival.gap" for the first target of every
 * list of that family; "rival_ahead[1].gap" for the second of one list; and "rival[1].id" for a target's
 * identity. */
#ifndef KWIT_UTILITY_RUN_ADDRESS_H
#define KWIT_UTILITY_RUN_ADDRESS_H

#include "utility/run/blackboard.h"

typedef struct kwit_address {
    const kwit_input_row *about; /* NULL for a target's id */
    int32_t input;               /* -1 for an id, or a built-in input that the behaviour does not read */
    const char *family;          /* NULL for the agent itself */
    int32_t list;                /* -1 for every list of the family */
    int32_t place;
} kwit_address;

bool kwit_address_find(const kwit_behaviour *behaviour, const char *name, kwit_address *address);
/* The name nearest to one that was not found; NULL if none is near. */
const char *kwit_address_suggest(const kwit_behaviour *behaviour, const char *name);
/* The cell that some text stands for. False if it is not a value of that input. */
bool kwit_address_parse(const kwit_address *address, const char *text, kwit_cell *value);
/* What such a value looks like, for messages. */
const char *kwit_address_wants(const kwit_address *address);

/* The variable that it names; -1 for anything else. */
int32_t kwit_address_variable(const kwit_behaviour *behaviour, const kwit_address *address);
/* The id of the target that it names. One that is in no list has its place as its id. */
uint32_t kwit_address_target(kwit_blackboard blackboard, const kwit_address *address);

/* Unsets every input, and empties every list. */
void kwit_blackboard_clear_inputs(kwit_blackboard blackboard);
/* Sets an input or a variable. A list grows to take in the target, and each target that it gains has its
 * place as its id.
 */
void kwit_blackboard_give(kwit_blackboard blackboard, const kwit_address *address, kwit_cell value);
bool kwit_blackboard_targets_distinct(kwit_blackboard blackboard);

#endif
