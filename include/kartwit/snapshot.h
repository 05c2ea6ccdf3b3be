/* Saving and restoring a whole race, for rollback netcode, replays and saved games. Nothing here allocates,
 * except as changes.h says for the first patch of grip.
 *
 * A snapshot holds everything that changes as a race runs, but not what the game set up. The race that
 * restores it must have the same track and kwit_race_desc. Its racers must have the same ids, behaviours and
 * vehicles, but may have been added in any order. Later releases can read a snapshot too
 * (docs/compatibility.md). */
#ifndef KARTWIT_SNAPSHOT_H
#define KARTWIT_SNAPSHOT_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most bytes that a snapshot can take. It changes only when racers or their behaviours do. */
KWIT_API size_t kwit_race_save_size(const kwit_race *race);
/* `data` may have any alignment. `length`, unless NULL, gets the bytes written. */
KWIT_API kwit_status kwit_race_save(kwit_race *race, void *data, size_t capacity, size_t *length);
/* Racers' handles stay valid, and hazards' handles go back to what they were when the snapshot was saved.
 * `length` may exceed the snapshot's size. Returns KWIT_BAD_FILE for damaged data, and KWIT_MISMATCH for a
 * different set-up or a later format. A behaviour's numbers, such as its weights, are not checked. */
KWIT_API kwit_status kwit_race_restore(kwit_race *race, const void *data, size_t length);

/* While a race is muted, its updates raise no events and write to no dump. Use it for ticks that a rollback
 * simulates again. */
KWIT_API kwit_status kwit_race_set_muted(kwit_race *race, bool muted);

/* A hash of every racer's state, standing, winners and controls; 0 for a NULL race. Peers that are in step
 * get the same hash on any platform. Do not compare their snapshots instead, since padding bytes may differ.
 */
KWIT_API uint64_t kwit_race_hash(const kwit_race *race);

#ifdef __cplusplus
}
#endif

#endif
