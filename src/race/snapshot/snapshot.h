/* Format 1 of a snapshot, in the machine's byte order and with no alignment:
 *
 *     kwit_snapshot_head
 *     the manifest's entries (manifest.h)
 *     each behaviour's row map (utility/row_map.h)
 *     each racer, in id order: a kwit_saved_racer, its blackboard's cells and its kwit_saved_corners
 *     each region: a kwit_section_head and its records
 *
 * Behaviours, records and regions describe themselves, so they may change. Anything else here changes only
 * with the version, and then the reader of this one stays. */
#ifndef KWIT_RACE_SNAPSHOT_SNAPSHOT_H
#define KWIT_RACE_SNAPSHOT_SNAPSHOT_H

#include "race/snapshot/manifest.h"

#define KWIT_SNAPSHOT_MAGIC "kwitrace"

enum {
    KWIT_SNAPSHOT_VERSION = 1
};

/* Every later version keeps the first four fields. */
typedef struct kwit_snapshot_head {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t length;   /* bytes, with the head */
    uint32_t version;
    int32_t racer_count;
    uint64_t track, rules, pools; /* hashes of what the game gave */
    uint64_t build;               /* the manifest's */
    uint64_t row_map_bytes;
    uint32_t entry_count;
    float lap_length; /* m, as its writer built the track */
} kwit_snapshot_head;

#define KWIT_NO_ROW_MAP UINT64_MAX

typedef struct kwit_saved_racer {
    uint32_t id, corner_count;
    uint64_t row_map; /* bytes into the row maps; KWIT_NO_ROW_MAP for a player */
    uint64_t vehicle; /* a hash of what the game gave */
    uint64_t line;    /* and of what its writer made of that */
} kwit_saved_racer;

/* What a calibration has learnt of a corner, in terms that outlive the line. */
typedef struct kwit_saved_corner {
    int32_t route;
    float apex, share;
} kwit_saved_corner;

typedef struct kwit_section_head {
    uint64_t key;   /* of the region's name */
    uint64_t bytes; /* that follow */
    uint32_t count;
    uint32_t size; /* bytes in a record; 0 if each follows its own length, as a uint32_t */
} kwit_section_head;

/* As a snapshot of the race now would have them, but for the lengths, the checksum and the row map's place.
 */
kwit_snapshot_head kwit_snapshot_describe(const kwit_race *race);
kwit_saved_racer kwit_snapshot_describe_racer(const kwit_race *race, int32_t slot);

/* Of a whole snapshot. Every later version keeps it too. */
uint64_t kwit_snapshot_checksum(const void *data, size_t length);

/* Once another build's records are in: works out again all that rests on the track's stations or on a line.
 * `stretch` is this build's lap over that one's. */
void kwit_race_upgrade(kwit_race *race, float stretch);

#endif
