/* A track: roads in 3D, called ribbons (docs/tracks.md). The first is the main road; the others are branches
 * that fork from an earlier ribbon and join one again. A track never changes, so any number of races and
 * threads may share it.
 *
 * Left and right are the driver's, and offsets are positive to the left. */
#ifndef KARTWIT_TRACK_H
#define KARTWIT_TRACK_H

#include <kartwit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_track kwit_track;

/* What lies past the run-off on one side of the road. */
typedef enum kwit_edge {
    KWIT_EDGE_WALL = 0,
    KWIT_EDGE_OPEN = 1, /* endless slow ground, or another road */
    KWIT_EDGE_DROP = 2,
} kwit_edge;

typedef enum kwit_gate_kind {
    KWIT_GATE_BARRIER = 0,  /* while shut, a wall across the road at each end of the stretch */
    KWIT_GATE_PLATFORM = 1, /* a drawbridge or a moving section: while shut, the stretch has no road */
} kwit_gate_kind;

/* ---- Making a track ---- */

/* Reads a YAML or CSV track. */
KWIT_API kwit_track *kwit_track_load(const char *path, const kwit_host *host, kwit_error *error);
KWIT_API kwit_track *kwit_track_parse(const char *name, const void *data, size_t length,
                                      const kwit_host *host, kwit_error *error);
/* A loop through `count` centre points, with the road's full width at each. */
KWIT_API kwit_track *kwit_track_create_loop(const kwit_vec3 *points, const float *widths, int32_t count,
                                            const kwit_host *host, kwit_error *error);
/* The same roads in the other direction, with the same start line. `track` may be destroyed afterwards. */
KWIT_API kwit_track *kwit_track_create_reversed(const kwit_track *track, kwit_error *error);
/* Writes a YAML track that loads as the same road, in metres and the files' axes. */
KWIT_API kwit_status kwit_track_write(const kwit_track *track, kwit_sink sink, kwit_error *error);
KWIT_API void kwit_track_destroy(kwit_track *track);

/* In which race direction the AI may choose a branch. */
typedef enum kwit_access {
    KWIT_ACCESS_BOTH = 0,
    KWIT_ACCESS_FORWARD = 1, /* not on the reversed track */
    KWIT_ACCESS_REVERSE = 2, /* only on the reversed track */
    KWIT_ACCESS_BARRED = 3,
} kwit_access;

/* One ribbon. A branch starts and ends on or beside an earlier ribbon, which is found from its end points. */
typedef struct kwit_ribbon_desc {
    uint32_t size;
    int32_t count;             /* the length of each array below */
    const char *name;          /* may be NULL */
    const kwit_vec3 *points;   /* units; the centre line, in driving order */
    const float *left_widths;  /* units from the centre to the edge; NULL for half of `width` */
    const float *right_widths; /* likewise */
    const kwit_vec3 *ups;      /* the road's normals, of any length; NULL for no banking */
    const kwit_vec3 *lefts;    /* from each point towards its left edge; NULL for a right angle to the road */
    float width;               /* units from edge to edge; used for a side that has no array of widths */
    kwit_access access;
    bool smooth; /* a spline runs through the points, which can then be few; false joins them with lines */
    /* In place of `points` and the widths: the road's two edges, joined with lines. The left one is in
     * driving order, and sections and gates count in its points. The right one need not match it point for
     * point. */
    const kwit_vec3 *left_edge, *right_edge; /* units */
    int32_t left_count, right_count;
} kwit_ribbon_desc;

KWIT_API void kwit_ribbon_desc_init(kwit_ribbon_desc *desc, uint32_t size);
static inline kwit_ribbon_desc kwit_ribbon_desc_default(void) {
    kwit_ribbon_desc desc;
    kwit_ribbon_desc_init(&desc, sizeof desc);
    return desc;
}

/* Sets the surface and edges of a stretch of a ribbon. A negative value, which is the default, keeps whatever
 * earlier sections have set. */
typedef struct kwit_section_desc {
    uint32_t size;
    int32_t ribbon;
    /* In point numbers from 0, so 2.5 is midway between the third point and the fourth. If `to` is below
     * `from`, the section crosses the start line. The default is the whole ribbon. */
    double from, to;
    float grip;                        /* factor on a vehicle's grip; 1 unless set */
    float speed;                       /* factor on its top speed, unless boosted; 1 unless set */
    float left_run_off, right_run_off; /* units of slow ground beside the road */
    int32_t left_edge, right_edge;     /* kwit_edge; a wall unless set */
    int32_t holds;                     /* 1 for anti-gravity: the road holds the vehicle at any angle */
    float jump_speed;                  /* units/s; above 0, the stretch is a gap that needs this speed */
} kwit_section_desc;

KWIT_API void kwit_section_desc_init(kwit_section_desc *desc, uint32_t size);
static inline kwit_section_desc kwit_section_desc_default(void) {
    kwit_section_desc desc;
    kwit_section_desc_init(&desc, sizeof desc);
    return desc;
}

/* The tags that the library knows are "item_box", "boost_pad", "fixed_trap", which racers avoid, and
 * "must_pass", a checkpoint or a cannon's mouth, whose radius they pass within. */
typedef struct kwit_spot_desc {
    uint32_t size;
    float radius;       /* units; 0 for a tenth of the road's usual width */
    const char *tag;    /* one of those, or the game's own; default "item_box" */
    kwit_vec3 position; /* units */
} kwit_spot_desc;

KWIT_API void kwit_spot_desc_init(kwit_spot_desc *desc, uint32_t size);
static inline kwit_spot_desc kwit_spot_desc_default(void) {
    kwit_spot_desc desc;
    kwit_spot_desc_init(&desc, sizeof desc);
    return desc;
}

/* A stretch that the game opens and shuts (see kwit_race_set_gate). */
typedef struct kwit_gate_desc {
    uint32_t size;
    int32_t ribbon;
    const char *name; /* may be NULL */
    double from, to;  /* in the ribbon's points, as for a section */
    kwit_gate_kind kind;
    /* A timetable, for a game that wants to store one with the track. The AI does not read it. The gate is
     * open while (time + phase) modulo (open + shut) is below `open`. Leave all three at 0 for no timetable.
     */
    float open, shut, phase; /* s */
} kwit_gate_desc;

KWIT_API void kwit_gate_desc_init(kwit_gate_desc *desc, uint32_t size);
static inline kwit_gate_desc kwit_gate_desc_default(void) {
    kwit_gate_desc desc;
    kwit_gate_desc_init(&desc, sizeof desc);
    return desc;
}

/* Everything is copied. */
typedef struct kwit_track_desc {
    uint32_t size;
    bool closed; /* a loop; false for a stage from the first point to the last; default true */
    const char *name;
    const kwit_ribbon_desc *ribbons;
    const kwit_section_desc *sections;
    const kwit_spot_desc *spots;
    const kwit_gate_desc *gates;
    int32_t ribbon_count, section_count, spot_count, gate_count;
    float off_road_grip;  /* factor on a vehicle's grip on run-off; default 0.7 */
    float off_road_speed; /* factor on its top speed there; default 0.5 */
} kwit_track_desc;

KWIT_API void kwit_track_desc_init(kwit_track_desc *desc, uint32_t size);
static inline kwit_track_desc kwit_track_desc_default(void) {
    kwit_track_desc desc;
    kwit_track_desc_init(&desc, sizeof desc);
    return desc;
}

KWIT_API kwit_track *kwit_track_create(const kwit_track_desc *desc, const kwit_host *host, kwit_error *error);

/* ---- Reading a track ---- */

/* Names live as long as the track. */

typedef struct kwit_track_info {
    uint32_t size;
    bool closed;
    bool reversed;
    const char *name;
    uint64_t hash;                       /* of everything that affects a race */
    double length;                       /* units of progress in a lap */
    float width;                         /* units; the main road's median */
    float off_road_grip, off_road_speed; /* factors, as in kwit_track_desc */
    int32_t ribbon_count, spot_count, gate_count;
} kwit_track_info;

KWIT_API void kwit_track_info_init(kwit_track_info *info, uint32_t size);
static inline kwit_track_info kwit_track_info_default(void) {
    kwit_track_info info;
    kwit_track_info_init(&info, sizeof info);
    return info;
}

KWIT_API kwit_status kwit_track_get_info(const kwit_track *track, kwit_track_info *info);

/* A position relative to the road. Its layout is fixed. */
typedef struct kwit_location {
    int32_t ribbon;
    float distance; /* units along the ribbon; past the ends of a stage, below 0 or beyond its length */
    float offset;   /* units left of its centre */
    float height;   /* units above its surface */
} kwit_location;

typedef struct kwit_ribbon_info {
    uint32_t size;
    bool barred; /* the AI may not choose it, in this direction */
    const char *name;
    float length;             /* units */
    float spacing;            /* units between the road's stored samples */
    kwit_location fork, join; /* where it leaves and meets its parents; ribbon -1 for the main road */
} kwit_ribbon_info;

KWIT_API void kwit_ribbon_info_init(kwit_ribbon_info *info, uint32_t size);
static inline kwit_ribbon_info kwit_ribbon_info_default(void) {
    kwit_ribbon_info info;
    kwit_ribbon_info_init(&info, sizeof info);
    return info;
}

KWIT_API kwit_status kwit_track_get_ribbon(const kwit_track *track, int32_t ribbon, kwit_ribbon_info *info);

typedef struct kwit_spot_info {
    uint32_t size;
    float radius; /* units */
    const char *tag;
    kwit_vec3 position; /* units */
    kwit_location location;
} kwit_spot_info;

KWIT_API void kwit_spot_info_init(kwit_spot_info *info, uint32_t size);
static inline kwit_spot_info kwit_spot_info_default(void) {
    kwit_spot_info info;
    kwit_spot_info_init(&info, sizeof info);
    return info;
}

/* Spots are numbered in the order in which a lap meets them. */
KWIT_API kwit_status kwit_track_get_spot(const kwit_track *track, int32_t spot, kwit_spot_info *info);

typedef struct kwit_gate_info {
    uint32_t size;
    int32_t ribbon;
    const char *name;
    float from, to; /* units along the ribbon */
    kwit_gate_kind kind;
    float open, shut, phase; /* s, as in kwit_gate_desc */
} kwit_gate_info;

KWIT_API void kwit_gate_info_init(kwit_gate_info *info, uint32_t size);
static inline kwit_gate_info kwit_gate_info_default(void) {
    kwit_gate_info info;
    kwit_gate_info_init(&info, sizeof info);
    return info;
}

KWIT_API kwit_status kwit_track_get_gate(const kwit_track *track, int32_t gate, kwit_gate_info *info);

/* ---- Where things are ---- */

/* These allocate nothing. A location with an invalid ribbon is treated as the start line. */

/* Finds a point by searching the whole track. `forward` picks the road where two cross at the same level, and
 * may be zero. */
KWIT_API kwit_location kwit_track_locate(const kwit_track *track, kwit_vec3 point, kwit_vec3 forward);
/* Finds a point by searching outwards from its last location. It stays on its own level at an overpass, and
 * changes ribbon only where roads meet. The cost does not depend on the track's size. */
KWIT_API kwit_location kwit_track_relocate(const kwit_track *track, kwit_vec3 point, kwit_location last);
KWIT_API kwit_vec3 kwit_track_point_at(const kwit_track *track, kwit_location location);
/* Units along the lap; continuous through forks and joins. */
KWIT_API double kwit_track_progress_at(const kwit_track *track, kwit_location location);
/* Whether a location is between the edges of its own ribbon, or of any other road at its level. */
KWIT_API bool kwit_track_on_road(const kwit_track *track, kwit_location location);

/* The cross-section of the road at one location. */
typedef struct kwit_road {
    uint32_t size;
    bool holds;                        /* anti-gravity: the road holds the vehicle, whichever way is up */
    bool gap;                          /* no road: a jump */
    kwit_vec3 centre;                  /* units */
    kwit_vec3 forward, left, up;       /* of length 1, square to each other */
    float left_width, right_width;     /* units from the centre to each edge */
    float left_run_off, right_run_off; /* units of slow ground beyond each edge */
    kwit_edge left_edge, right_edge;   /* what lies beyond the run-off; open at a fork or a join */
    float curvature;                   /* 1/units in the road's plane, positive to the left */
    float dip;                         /* 1/units towards `up`; negative over a crest */
    float grip, speed;                 /* factors on a vehicle's grip and top speed, between the edges */
    float jump_speed;                  /* units/s needed here to clear a gap; 0 elsewhere */
} kwit_road;

KWIT_API void kwit_road_init(kwit_road *road, uint32_t size);
static inline kwit_road kwit_road_default(void) {
    kwit_road road;
    kwit_road_init(&road, sizeof road);
    return road;
}

KWIT_API kwit_status kwit_track_get_road(const kwit_track *track, kwit_location location, kwit_road *road);

#ifdef __cplusplus
}
#endif

#endif
