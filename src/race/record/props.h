/* The hazards, gates and patches of grip in a dump, written when they change. */
#ifndef KWIT_RACE_RECORD_PROPS_H
#define KWIT_RACE_RECORD_PROPS_H

#include "dump/dump.h"
#include "race/surface.h"

void kwit_record_props(kwit_dump *dump, const kwit_race *race);

#endif
