/* What a game may change while a race runs. Call these between updates. Snapshots hold the changes, so set a
 * race up as it was at its start, and a restore brings them back. */
#ifndef KARTWIT_CHANGES_H
#define KARTWIT_CHANGES_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KWIT_GRIP_PATCHES = 64,
    KWIT_ALL_RIBBONS = -1,
};

/* Gives a racer, or a player, another vehicle. `vehicle` is copied.
 *
 * Without `relearn` it is the same vehicle with other figures, as after an upgrade, damage or tyre wear. A
 * racer that calibrates keeps what it has learnt, changed in the same proportion as the told figures. This is
 * cheap enough for every frame, as long as each change is small. With `relearn` it is another vehicle, as
 * when a kart becomes a boat, and learning starts again.
 *
 * The racer takes one of the race's `calibration_slots` for itself, whether or not it calibrates, and leaves
 * its `calibration_group`. KWIT_FULL if no slot is free. The first call allocates, unless some racer
 * calibrates. */
KWIT_API kwit_status kwit_race_set_vehicle(kwit_race *race, kwit_racer racer, const kwit_vehicle *vehicle,
                                           bool relearn);

/* Multiplies the grip of a stretch of road by `grip`, from 0.01 to 10, as rain or oil does. Racers brake for
 * it from the next update on. The track itself does not change, so other races on it are not affected.
 *
 * `patch` is a number of the game's choice, below KWIT_GRIP_PATCHES. Setting it again replaces that patch,
 * and a `grip` of 1 removes it. Where patches overlap, their factors multiply.
 *
 * `from` and `to` are distances along `ribbon` in the game's units, as in kwit_location. On a loop, a `to`
 * before `from` runs across the start line. KWIT_ALL_RIBBONS covers the whole track, and ignores both.
 *
 * The first patch allocates the race's own copy of the track's stations and of each line in use. Each change
 * then works out those lines' speeds again, so make one when the grip has changed noticeably, not on every
 * frame. */
KWIT_API kwit_status kwit_race_set_grip(kwit_race *race, int32_t patch, int32_t ribbon, float from, float to,
                                        float grip);

#ifdef __cplusplus
}
#endif

#endif
