/* A built track, as the racing layers read it, in the inner frame (base/space.h).
 *
 *   ribbon    one road: the main road or a branch
 *   station   a sample of a road's centre line, with its frame, widths and surface
 *   strip     a run of evenly spaced stations
 *   route     a branch's strip, extended at both ends along the roads that it leaves and joins
 *   lead      one of those extensions: the lead-in or the lead-out
 *   outline   the road as its author gave it, mended if it must be, in cross-sections (rungs)
 *   place     a ribbon, a distance along it, and an offset and height from its centre line
 *   progress  distance along the lap, measured on the main road
 *
 * Offsets and curvatures are positive to the left. */
#ifndef KWIT_TRACK_TRACK_H
#define KWIT_TRACK_TRACK_H

#include "base/memory.h"
#include "base/space.h"

#include <kartwit/track.h>

enum {
    KWIT_LEFT = 0,
    KWIT_RIGHT = 1,
};

enum {
    KWIT_STATION_HOLDS = 1 << 0, /* anti-gravity: the road holds the vehicle, whichever way is up */
    KWIT_STATION_GAP = 1 << 1,   /* no road: the vehicle is in the air */
};

typedef struct kwit_station {
    kwit_v3 centre;
    kwit_v3 forward, left, up; /* orthonormal */
    float width[2];            /* m from the centre to each edge */
    float run_off[2];          /* m of slow ground between each edge and what `edge` names */
    float inset[2];            /* m inside each edge that lanes keep to, on the way to a checkpoint */
    float curvature;           /* 1/m, in the road's plane */
    float dip;                 /* 1/m, towards `up`; negative over a crest */
    float grip;                /* factor on the vehicle's grip */
    float speed;               /* factor on its top speed, unless boosted */
    float least_speed;         /* m/s needed here to clear a jump; 0 elsewhere */
    float progress;            /* m along the lap, as the main ribbon measures it */
    float slant;     /* m of progress for each m of offset, where a branch lies at an angle to its parent */
    float distance;  /* m along `ribbon` */
    int32_t rung;    /* of the main ribbon's outline, at or before the station; 0 on a branch */
    int16_t ribbon;  /* the ribbon that it lies on, which varies along a route */
    uint8_t edge[2]; /* kwit_edge */
    uint8_t flags;
} kwit_station;

/* Station i lies at i * spacing. A closed strip repeats its first station at index `count`, and an open one
 * ends there, so stations[i + 1] is valid for every i below `count`. */
typedef struct kwit_strip {
    const kwit_station *stations;
    int32_t count;
    float spacing, per_metre, length;
    bool closed;
} kwit_strip;

typedef struct kwit_junction {
    int32_t ribbon; /* the parent; -1 on the main ribbon */
    float distance; /* m along the parent */
} kwit_junction;

/* A cross-section of the road. The outline's edges are the straight lines from one rung to the next. */
typedef struct kwit_rung {
    kwit_v3 centre, edge[2], up;
    float distance; /* m along the centres */
    float point;    /* in the source's points, from 0 */
} kwit_rung;

/* As in a strip, rungs[count] ends it, and repeats the first when it is closed. */
typedef struct kwit_outline {
    const kwit_rung *rungs;
    int32_t count;
    bool closed;
} kwit_outline;

enum {
    KWIT_LINKS = 3 /* other ribbons that can be reached from one station */
};

typedef struct kwit_link {
    int32_t ribbon; /* -1 ends a station's links */
    float distance; /* m along it */
} kwit_link;

/* A stretch of another ribbon that a route runs over, or beside while the two roads overlap. */
typedef struct kwit_lead {
    int32_t ribbon;
    float from, length; /* m along that ribbon */
    float route_from;   /* m along the route */
} kwit_lead;

typedef struct kwit_sphere {
    kwit_v3 centre;
    float radius; /* m; negative when it holds nothing */
} kwit_sphere;

typedef struct kwit_ribbon {
    const char *name;
    kwit_strip strip;
    kwit_junction fork, join;
    bool barred; /* the AI may not choose it, in this direction */
    /* The route is one smooth strip: a lead-in along the parent's route, the ribbon itself from route_fork to
     * route_join, and a lead-out along the route that it joins. Racing lines are computed on routes, and
     * drivers follow them. The main ribbon's route is its `strip`. A branch's `strip` is the middle part of
     * its route, and shares its stations. */
    kwit_strip route;
    float route_fork, route_join; /* m along the route */
    float route_commit;           /* m along the route, where the two roads stop overlapping */
    float route_merge;            /* m along the route, where it starts to overlap the road that it joins */
    const kwit_lead *leads;
    int32_t lead_count;
    /* The stations' edges lie within the outline's, and cut the corners of it that fall between them. */
    kwit_outline outline;
    const kwit_link *links;    /* KWIT_LINKS for each station; NULL on a track without branches */
    const kwit_sphere *bounds; /* a binary tree over runs of stations, rooted at 1 */
    int32_t leaves;            /* of that tree; a power of two */
} kwit_ribbon;

/* A position on a strip. */
typedef struct kwit_place {
    int32_t ribbon;
    float distance, offset, height;
} kwit_place;

#define KWIT_ITEM_BOX_TAG "item_box"
#define KWIT_FIXED_TRAP_TAG "fixed_trap"
#define KWIT_MUST_PASS_TAG "must_pass"

/* An item box, a boost pad, a trap, a checkpoint or a place with the game's own tag. */
typedef struct kwit_spot {
    const char *tag;
    kwit_v3 position;
    kwit_place place;
    float progress, radius;
    bool draws; /* a racer may want to go there: it is neither a trap nor a checkpoint */
} kwit_spot;

/* A stretch that the game opens and closes: a gate, a drawbridge, a moving platform. */
typedef struct kwit_gate {
    const char *name;
    int32_t ribbon;
    float from, to; /* m along the ribbon */
    kwit_gate_kind kind;
    float open, shut, phase; /* s; the timetable of kwit_gate_desc */
} kwit_gate;

struct kwit_track {
    kwit_arena arena;
    kwit_space space;
    uint64_t hash;     /* of everything that affects a race; may differ between releases */
    uint64_t identity; /* of what the game gave, and so the same in every release */
    const char *name;
    const kwit_ribbon *ribbons; /* the main one first; a parent before its branches */
    int32_t ribbon_count;
    const kwit_spot *spots;     /* by progress */
    const int32_t *given_spots; /* for each of the source's spots, its index in `spots` */
    int32_t spot_count;
    const kwit_gate *gates;
    int32_t gate_count;
    float off_road_grip, off_road_speed; /* factors, on run-off */
    float width;                         /* m, the main road's median */
    bool reversed;
    double source_length;             /* m, of the source's main centre line in 3D */
    const struct kwit_source *source; /* what it was built from */
};

/* Into [0, length) on a closed strip; clamped on an open one. */
static inline float kwit_strip_wrap(const kwit_strip *strip, float distance) {
    if (strip->closed && (distance < 0.0f || distance >= strip->length)) {
        distance -= strip->length * floorf(distance / strip->length);
    }
    return kwit_clampf(distance, 0.0f, strip->length);
}

/* Between stations `index` and `index + 1`. */
typedef struct kwit_cursor {
    int32_t index;
    float t;
} kwit_cursor;

static inline kwit_cursor kwit_strip_cursor(const kwit_strip *strip, float distance) {
    float x = kwit_strip_wrap(strip, distance) * strip->per_metre;
    int32_t index = kwit_mini((int32_t)x, strip->count - 1);
    return (kwit_cursor){index, x - (float)index};
}

/* The station that says what the surface, the edges and the flags are at a cursor. */
static inline const kwit_station *kwit_strip_station(const kwit_strip *strip, kwit_cursor at) {
    return &strip->stations[at.index + (at.t > 0.5f)];
}

/* m from the centre to one edge. */
static inline float kwit_strip_width(const kwit_strip *strip, kwit_cursor at, int side) {
    return kwit_lerpf(strip->stations[at.index].width[side], strip->stations[at.index + 1].width[side], at.t);
}

/* 1 for KWIT_LEFT and -1 for KWIT_RIGHT: the sign of offsets on that side. */
static inline float kwit_side_sign(int side) {
    return side == KWIT_LEFT ? 1.0f : -1.0f;
}

/* Past an open end, it runs straight on. */
kwit_v3 kwit_strip_point(const kwit_strip *strip, float distance, float offset);

/* The inverse of kwit_strip_point, found by walking from the distance `near`. Past an open end, the distance
 * runs on below 0 or beyond the length. The place's ribbon is left 0. */
kwit_place kwit_strip_project(const kwit_strip *strip, kwit_v3 point, float near);

kwit_v3 kwit_track_point(const kwit_track *track, kwit_place place);
/* Where a point is, given where it just was: it changes ribbon only where roads meet. */
kwit_place kwit_track_follow(const kwit_track *track, kwit_v3 point, kwit_place last);
/* Where a point is, with no history. `forward` settles a level crossing, and may be zero. */
kwit_place kwit_track_find(const kwit_track *track, kwit_v3 point, kwit_v3 forward);
/* Whether a place is between the edges of its own ribbon, or of any other road at its level. */
bool kwit_track_holds(const kwit_track *track, kwit_place place);
/* m along the lap; continuous through forks and joins. */
float kwit_track_progress(const kwit_track *track, kwit_place place);
/* How far along a ribbon's route a place lies; false if the route does not pass there. */
bool kwit_route_distance(const kwit_track *track, int32_t route, kwit_place place, float *distance);

#endif
