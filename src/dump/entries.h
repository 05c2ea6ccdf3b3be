/* The descriptions of behaviours, lines and agents that records refer to, and the header that gathers them.
 */
#ifndef KWIT_DUMP_ENTRIES_H
#define KWIT_DUMP_ENTRIES_H

#include "dump/dump.h"

/* An entry in no list, to be given back with kwit_release. NULL, with the dump's status set, if memory runs
 * out. */
kwit_entry *kwit_entry_pack(kwit_dump *dump, kwit_describer describe, const void *context, size_t rows);
void kwit_entries_free(kwit_dump *dump);

void kwit_write_header(kwit_dump *dump, const kwit_emitter *emitter);
/* A line for each entry that has not been written. */
void kwit_write_entries(kwit_dump *dump);

#endif
