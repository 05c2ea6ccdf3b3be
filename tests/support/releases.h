/* What another release would make of a game's track, and tools for editing snapshots. */
#ifndef KWIT_TESTS_RELEASES_H
#define KWIT_TESTS_RELEASES_H

#include "race/snapshot/snapshot.h"
#include "track/source.h"

#include <string.h>

static inline kwit_snapshot_head head_of(const unsigned char *snapshot) {
    kwit_snapshot_head head;
    memcpy(&head, snapshot, sizeof head);
    return head;
}

static inline void reseal(unsigned char *snapshot, size_t length) {
    uint64_t sum = kwit_snapshot_checksum(snapshot, length);
    memcpy(snapshot + offsetof(kwit_snapshot_head, checksum), &sum, sizeof sum);
}

/* The same track to the game, with other stations, another length and so other lines. All three follow from
 * the road's width, so this builds it wider and passes it off as the first. The caller destroys it. */
static inline kwit_track *track_built_otherwise(const kwit_track *track, float widening) {
    kwit_loader loader = kwit_loader_begin(NULL, NULL);
    kwit_source *source = kwit_source_copy(&loader, &loader.scratch, track->source);
    for (int32_t i = 0; source && i < source->ribbon_count; i++) {
        for (int32_t point = 0; point < source->ribbons[i].count; point++) {
            source->ribbons[i].points[point].width[KWIT_LEFT] *= widening;
            source->ribbons[i].points[point].width[KWIT_RIGHT] *= widening;
        }
    }
    kwit_track *other = source ? kwit_track_build(&loader, source) : NULL;
    (void)kwit_loader_end(&loader);
    if (other)
        other->identity = track->identity;
    return other;
}

#endif
