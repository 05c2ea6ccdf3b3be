/* The hazards and gates in a dump, written when they change. */
#ifndef KWIT_RACE_RECORD_PROPS_H
#define KWIT_RACE_RECORD_PROPS_H

#include "dump/dump.h"
#include "world/world.h"

void kwit_record_props(kwit_dump *dump, const kwit_world *world);

#endif
