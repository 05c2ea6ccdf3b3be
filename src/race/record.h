/* The racing half of dumps. A race with no dump pays one test in each update. */
#ifndef KWIT_RACE_RECORD_H
#define KWIT_RACE_RECORD_H

#include "dump/dump.h"
#include "race/race.h"

/* After a seat is filled, emptied or given another behaviour or line. May allocate. */
void kwit_record_seat(kwit_race *race, int32_t slot);
/* At the end of an update. */
void kwit_record_tick(kwit_race *race);

/* scenery.c */
void kwit_record_scenery(kwit_dump *dump, const kwit_world *world);

/* The members "x", "y" and "z". */
void kwit_write_position(const kwit_pen *pen, const kwit_track *track, kwit_v3 position);
/* A place on a lane of the route that a driver follows. */
kwit_v3 kwit_lane_position(const kwit_view *view, const kwit_driver *driver, float lane, float distance);

/* outline.c: where the corners of a polyline along a strip must be. Returns the station after `from`, which
 * is below the strip's count. `lane` may be NULL, for the edges. */
int32_t kwit_next_vertex(const kwit_strip *strip, const kwit_lane_point *lane, int32_t from);
/* The members of the header, given the race; and of a line's entry, given the line. */
void kwit_describe_race(const kwit_pen *pen, const void *context);
void kwit_describe_line(const kwit_pen *pen, const void *context);

static inline kwit_v3 kwit_station_point(const kwit_station *station, float offset) {
    return v3_move(station->centre, station->left, offset);
}

/* Dumps are in the files' frame, whatever the game's axes. */
static inline kwit_vec3 kwit_dump_point(const kwit_track *track, kwit_v3 point) {
    kwit_vec3 origin = track->space.origin;
    return (kwit_vec3){point.x + origin.x, point.y + origin.y, point.z + origin.z};
}

#endif
