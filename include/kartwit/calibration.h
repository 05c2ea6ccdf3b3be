/* What a racer has learnt of its vehicle and of the track's corners. A racer learns when it is added with
 * `calibrate` set and gets one of the race's `calibration_slots`. For any other racer these calls fail with
 * KWIT_BAD_ARGUMENT, or with KWIT_FULL while it waits for a slot. */
#ifndef KARTWIT_CALIBRATION_H
#define KARTWIT_CALIBRATION_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Overwrites a vehicle from kwit_vehicle_default() with the one that the racer now believes it drives. */
KWIT_API kwit_status kwit_race_get_learnt_vehicle(kwit_race *race, kwit_racer racer, kwit_vehicle *vehicle);

/* Writes a short YAML file. */
KWIT_API kwit_status kwit_race_write_calibration(kwit_race *race, kwit_racer racer, kwit_sink sink);
/* Replaces what the racer has learnt. A file from another track gives the vehicle's part alone. One from a
 * vehicle of another size or top speed fails with KWIT_MISMATCH. */
KWIT_API kwit_status kwit_race_load_calibration(kwit_race *race, kwit_racer racer, const char *path);
/* From memory; `name` is shown in messages. */
KWIT_API kwit_status kwit_race_parse_calibration(kwit_race *race, kwit_racer racer, const char *name,
                                                 const void *data, size_t length);

#ifdef __cplusplus
}
#endif

#endif
