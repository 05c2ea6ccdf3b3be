/* A manifest says where a release keeps each lasting field of its records. Every snapshot carries its
 * writer's.
 */
#ifndef KWIT_RACE_SNAPSHOT_MANIFEST_H
#define KWIT_RACE_SNAPSHOT_MANIFEST_H

#include "base/random.h"
#include "race/snapshot/regions.h"

enum {
    KWIT_MOST_KEPT = 256,     /* fields in one record */
    KWIT_MOST_ENTRIES = 4096, /* in a snapshot's manifest */
};

/* `count` items of `size` bytes, `stride` apart. */
typedef struct kwit_entry {
    uint64_t key; /* of the region's name, and then of each member's on the way to the field */
    uint16_t offset, size, count, stride;
} kwit_entry;

typedef struct kwit_manifest {
    uint64_t build; /* a hash of all but the lines that must be the same for records to be copied whole */
    size_t count;
    uint64_t keys[KWIT_MOST_REGIONS];     /* of the regions' names */
    size_t starts[KWIT_MOST_REGIONS + 1]; /* each region's first entry */
    kwit_entry entries[];
} kwit_manifest;

/* NULL if memory runs out. */
kwit_manifest *kwit_manifest_make(kwit_race *race, const kwit_regions *regions);

static inline uint64_t kwit_member_key(uint64_t outer, const char *name) {
    return kwit_mix(kwit_hash_join(outer, kwit_hash_text(name)));
}

/* The fields of one region that two releases share. */
typedef struct kwit_translation {
    size_t count;
    struct {
        kwit_entry theirs, ours;
    } pairs[KWIT_MOST_KEPT];
} kwit_translation;

/* `theirs` is `count` entries from outside, at any address. */
void kwit_translation_make(kwit_translation *translation, const kwit_manifest *ours, int32_t region,
                           const void *theirs, size_t count);
/* Copies the fields that lie within the `length` bytes of a saved record. */
void kwit_translate(const kwit_translation *translation, void *record, const void *saved, size_t length);

#endif
