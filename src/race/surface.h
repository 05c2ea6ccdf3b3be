/* Grip that changes during a race. Tracks and lines never change, so from the first patch on, the race drives
 * on copies of its own. They follow from the patches alone, and only the patches are saved. */
#ifndef KWIT_RACE_SURFACE_H
#define KWIT_RACE_SURFACE_H

#include "race/race.h"

#include <kartwit/changes.h>

typedef struct kwit_grip_patch {
    int32_t number; /* the game's */
    int32_t ribbon; /* or KWIT_ALL_RIBBONS */
    float from, to; /* m along it */
    float grip;
} kwit_grip_patch;

typedef struct kwit_grip_patches {
    int32_t count;
    kwit_grip_patch
        list[KWIT_GRIP_PATCHES]; /* by number, so that the order of the game's calls leaves no trace */
} kwit_grip_patches;

/* Makes the copies, unless the race has them. False, with nothing changed, if memory runs out. */
bool kwit_surface_open(kwit_race *race);
void kwit_surface_close(kwit_race *race);
/* Brings the copies up to date with the patches. False if those had not changed. */
bool kwit_surface_refresh(kwit_race *race);

/* The line to drive in place of `given`, which is `given` itself until there are copies. NULL if memory runs
 * out. Each is to be released once. */
const kwit_line *kwit_surface_take_line(kwit_race *race, const kwit_line *given);
void kwit_surface_release_line(kwit_race *race, const kwit_line *line);

/* For snapshots, as kwit_region has them. */
bool kwit_patches_valid(const kwit_race *race, const void *record);
size_t kwit_patches_used(const void *record);

#endif
