/* Saving and restoring a whole race, for rollback netcode, replays and saved games. Nothing here allocates.
 *
 * A snapshot holds all that changes as a race runs. It does not hold what the game set up: the race that
 * takes it must have the same track and kwit_race_desc, and racers of the same ids, behaviours and vehicles,
 * added in any order. Every later release reads it too (docs/compatibility.md). */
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
/* Racers' handles stay valid, and hazards' handles are again those of the saved moment. `length` may exceed
 * the snapshot's own. KWIT_BAD_FILE for damaged data, KWIT_MISMATCH for another race or a later format. */
KWIT_API kwit_status kwit_race_restore(kwit_race *race, const void *data, size_t length);

/* While a race is muted, its updates raise no events and write to no dump: for ticks that are run again. */
KWIT_API kwit_status kwit_race_set_muted(kwit_race *race, bool muted);

/* Of every racer's state, standing, winners and controls; 0 for a NULL race. Peers that are in step have the
 * same hash on any platform, whereas their snapshots may differ in bytes that mean nothing. */
KWIT_API uint64_t kwit_race_hash(const kwit_race *race);

#ifdef __cplusplus
}
#endif

#endif
