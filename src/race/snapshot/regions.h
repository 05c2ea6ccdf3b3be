/* All of a race that changes, but for the blackboards, as arrays of pointer-free records. A snapshot is
 * these. */
#ifndef KWIT_RACE_SNAPSHOT_REGIONS_H
#define KWIT_RACE_SNAPSHOT_REGIONS_H

#include "race/race.h"
#include "race/snapshot/fields.h"

enum {
    KWIT_MOST_REGIONS = 24,
    KWIT_BY_RACER = -1, /* in place of a count: a record for each racer's slot */
};

typedef struct kwit_region {
    const char *name; /* snapshots know it by this */
    void *records;
    size_t size; /* bytes in a record */
    int32_t count;
    const kwit_shape *shape; /* NULL if it starts afresh, all zero, in another release */
    /* Whether a record from outside keeps every index in bounds; NULL if it holds none. It must not trust the
     * race's other changing state, which is about to be replaced. */
    bool (*valid)(const kwit_race *race, const void *record);
    /* How many of a record's first bytes are worth saving; the rest come back as zeros. NULL for all. With
     * one, a record that starts with 32 zero bits is free, and nothing reads the rest of it. */
    size_t (*used)(const void *record);
    /* The rest may be NULL. Before and after a zeroed record gets another release's fields: */
    void (*blank)(void *record);
    void (*adopt)(const kwit_race *race, void *record); /* `valid` comes after it */
    const int32_t *order; /* the record to save at each place, if a release may order them otherwise */
    /* Takes the memory that the region needs when any of its records is not free. False if there is none. */
    bool (*reserve)(kwit_race *race);
} kwit_region;

typedef struct kwit_regions {
    int32_t count;
    kwit_region list[KWIT_MOST_REGIONS];
} kwit_regions;

void kwit_race_regions(const kwit_race *race, kwit_regions *regions);
/* Once the pools exist: makes the race's manifest, and the spare record in which a restore checks others. */
bool kwit_regions_allocate(kwit_race *race);
/* After a restore: works out again all that is by slot, since slots are not saved. */
void kwit_regions_reindex(kwit_race *race);

static inline int32_t kwit_region_count(const kwit_race *race, const kwit_region *region) {
    return region->count == KWIT_BY_RACER ? race->racer_count : region->count;
}

/* By its place in a snapshot. */
static inline void *kwit_region_record(const kwit_race *race, const kwit_region *region, int32_t place) {
    int32_t index = region->order ? region->order[place] : place;
    if (region->count == KWIT_BY_RACER) {
        index = race->by_id[place].slot;
    }
    return (char *)region->records + (size_t)index * region->size;
}

#endif
