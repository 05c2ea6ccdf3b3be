/* All of a race that changes, but for the minds, as arrays of pointer-free records. A snapshot is these. */
#ifndef KWIT_RACE_REGIONS_H
#define KWIT_RACE_REGIONS_H

#include "race/race.h"

enum {
    KWIT_MOST_REGIONS = 24,
    KWIT_BY_RACER = -1, /* in place of a count: a record for each racer's slot */
};

typedef struct kwit_region {
    const char *name; /* for messages */
    void *records;
    size_t size; /* bytes in a record */
    int32_t count;
    /* Whether a record from outside keeps every index in bounds; NULL if it holds none. It must not trust the
     * race's other changing state, which is about to be replaced. */
    bool (*valid)(const kwit_race *race, const void *record);
    /* How many of a record's first bytes are worth saving; the rest come back as zeros. NULL for all. */
    size_t (*used)(const void *record);
} kwit_region;

typedef struct kwit_regions {
    int32_t count;
    kwit_region list[KWIT_MOST_REGIONS];
} kwit_regions;

void kwit_race_regions(const kwit_race *race, kwit_regions *regions);
/* Once the pools exist: takes `race->spare_record`, in which a restore checks records. */
bool kwit_regions_allocate(kwit_race *race);
/* After a restore: works out again all that is by slot, since slots are not saved. */
void kwit_regions_reindex(kwit_race *race);

/* For `valid`: whether a bool holds 0 or 1, as the compiler assumes. */
static inline bool kwit_is_flag(const bool *flag) {
    return *(const unsigned char *)flag <= 1;
}

static inline bool kwit_is_index(int32_t index, int32_t count) {
    return index >= 0 && index < count;
}

#endif
