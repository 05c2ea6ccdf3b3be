/* The track, its lanes and places on it, as dumps and debug drawing give them. */
#ifndef KWIT_RACE_RECORD_OUTLINE_H
#define KWIT_RACE_RECORD_OUTLINE_H

#include "dump/emitter.h"
#include "race/race.h"

/* Where the corners of a polyline along a strip must be. Returns the station after `from`, which is below the
 * strip's count. `lane` may be NULL, for the edges. */
int32_t kwit_next_vertex(const kwit_strip *strip, const kwit_lane_point *lane, int32_t from);
/* A place on a lane of the route that a driver follows. */
kwit_v3 kwit_lane_position(const kwit_view *view, const kwit_driver *driver, float lane, float distance);

static inline kwit_v3 kwit_station_point(const kwit_station *station, float offset) {
    return v3_move(station->centre, station->left, offset);
}

/* Dumps are in the files' frame, whatever the game's axes. */
static inline kwit_vec3 kwit_dump_point(const kwit_track *track, kwit_v3 point) {
    kwit_vec3 origin = track->space.origin;
    return (kwit_vec3){point.x + origin.x, point.y + origin.y, point.z + origin.z};
}

/* The members "x", "y" and "z". */
void kwit_write_position(const kwit_emitter *emitter, const kwit_track *track, kwit_v3 position);
/* The members of a dump's header, given the race; and of a line's entry, given the line. */
void kwit_describe_race(const kwit_emitter *emitter, const void *context);
void kwit_describe_line(const kwit_emitter *emitter, const void *context);

#endif
