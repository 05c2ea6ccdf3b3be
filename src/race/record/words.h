/* The text behind the codes that category inputs read, such as an item's name. A reader of a dump gathers the
 * member "words" from every line that has one. */
#ifndef KWIT_RACE_RECORD_WORDS_H
#define KWIT_RACE_RECORD_WORDS_H

#include "dump/emitter.h"
#include "race/race.h"

/* Each writes the member "words". */
void kwit_write_word(const kwit_emitter *emitter, const char *text);
void kwit_write_track_words(const kwit_emitter *emitter, const kwit_track *track);
/* Of the items and the meters, which a game may add at any time. */
void kwit_write_inventory_words(const kwit_emitter *emitter, const kwit_world *world);

#endif
