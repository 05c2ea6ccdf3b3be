/* Telling a racer what has happened to it, for its variables and its dumps. */
#ifndef KWIT_RACE_MEMORY_H
#define KWIT_RACE_MEMORY_H

#include "race/race.h"
#include "sense/events.h"

/* Changes only the racer's own variables, so any phase may call it. `other` is a racer's id or KWIT_NOBODY,
 * and `item` is 0 for none. */
void kwit_race_remember(kwit_race *race, int32_t slot, kwit_notice notice, uint32_t other, int32_t item);
/* The same, and writes it to the dumps, so it is for the calling thread. */
void kwit_race_notice(kwit_race *race, int32_t slot, kwit_notice notice, uint32_t other, int32_t item);
/* When a racer leaves, so that the next to get its id inherits no grudge. */
void kwit_race_forget(kwit_race *race, uint32_t id);

#endif
