/* A style as its file holds it, and what it makes of one route. */
#ifndef KWIT_LINE_STYLE_H
#define KWIT_LINE_STYLE_H

#include "line/corridor.h"

#include <kartwit/style.h>

enum {
    KWIT_GAP_ENTRY,
    KWIT_GAP_APEX,
    KWIT_GAP_EXIT,
    KWIT_GAPS,
};

enum {
    KWIT_LANDMARKS = 4, /* points of the centre line by which a style knows its track */
};

/* The least share of anything that a style may use. */
#define KWIT_LEAST_USE 0.05f
/* Road widths: the most that a style may keep from an edge. */
#define KWIT_MOST_GAP 0.45f

/* How a turn is taken. Here `habit.place_spread` is in road widths. */
typedef struct kwit_manner {
    kwit_habit habit;
    float gap[KWIT_GAPS]; /* road widths left unused: outside at entry, inside at the apex, outside at exit */
} kwit_manner;

/* One turn of the style's own track, and the road from there to the next. */
typedef struct kwit_segment {
    float entry, apex, exit; /* m along the lap */
    kwit_turn_type type;
    kwit_manner manner;
    const float *places; /* m left of the centre, evenly spaced from `entry` up to the next segment's */
    int32_t place_count;
} kwit_segment;

struct kwit_style {
    kwit_arena arena;
    uint64_t hash;
    float pace, variation; /* factors on every speed, and on every spread */
    kwit_manner overall;
    kwit_manner turns[KWIT_TURN_TYPE_COUNT];
    bool has_turn[KWIT_TURN_TYPE_COUNT]; /* otherwise it is a copy of `overall` */
    kwit_caps caps;
    float track_length;                  /* m */
    double landmarks[KWIT_LANDMARKS][2]; /* x and y in the files' frame, evenly spaced along the lap */
    kwit_segment *segments;              /* in the order of their apexes */
    int32_t segment_count;
};

/* Ends with NULL. */
extern const char *const kwit_turn_type_names[KWIT_TURN_TYPE_COUNT + 1];

/* One that uses all of the vehicle. NULL if memory runs out. */
kwit_style *kwit_style_make(const kwit_host *host);
/* Sets the hash, once the rest is filled in. Snapshots hold it, so no release may change that of a style. */
void kwit_style_seal(kwit_style *style);
void kwit_landmarks_of(const kwit_track *track, double landmarks[KWIT_LANDMARKS][2]);
/* Whether the style's segments are of this track, in this direction. */
bool kwit_style_knows(const kwit_style *style, const kwit_track *track);

/* The segments that a style's turn types make of a route's corners: `route->corner_count` of them. */
void kwit_style_segments(const kwit_style *style, const kwit_route_line *route, kwit_segment *segments);

/* The stations from one segment's apex to the next one's; `end` may run past the end of a loop. */
typedef struct kwit_leg {
    int32_t first, change, end; /* the next turn's cornering applies from `change` on */
    int32_t from, to;           /* the two segments, which are the same before the first apex of an open strip
                                 * and after its last */
} kwit_leg;

static inline int32_t kwit_leg_count(const kwit_strip *strip, int32_t segments) {
    return segments + (!strip->closed && segments > 0);
}
kwit_leg kwit_leg_at(const kwit_strip *strip, const kwit_segment *segments, int32_t count, int32_t index);

/* Fills count + 1 habits, with the style's pace and variation applied. */
void kwit_style_habits(const kwit_style *style, const kwit_segment *segments, int32_t count,
                       const kwit_strip *strip, float road_width, kwit_habit *habits);
/* Has a lane wish to leave the gaps of these segments, which are the route's corners. False if they have
 * none. */
bool kwit_style_leave_gaps(const kwit_segment *segments, const kwit_route_line *route,
                           const kwit_strip *strip, float road_width, kwit_room *rooms);
/* The station that holds one of a segment's places. */
int32_t kwit_place_station(const kwit_style *style, const kwit_strip *strip, int32_t segment, int32_t place);
/* Has a lane wish to pass the places of the style's own track. False if there are none. */
bool kwit_style_pass_places(const kwit_style *style, const kwit_strip *strip, kwit_room *rooms);

#endif
