/* A track's source: the track as its author gave it, in metres and in the files' axes. Every reader fills
 * one, and a built track keeps a copy, so that it can be reversed or written out again. */
#ifndef KWIT_TRACK_SOURCE_H
#define KWIT_TRACK_SOURCE_H

#include "base/loader.h"
#include "track/track.h"

enum {
    KWIT_MAX_TRACK_POINTS = 250000, /* over all ribbons */
    KWIT_MAX_RIBBONS = 128,
    KWIT_MAX_SECTIONS = 4096,
    KWIT_MAX_SPOTS = 8192,
    KWIT_MAX_GATES = 256,
};

#define KWIT_MAX_COORDINATE 1e8       /* m; map grids reach a tenth of this */
#define KWIT_MAX_WIDTH 1e5            /* m */
#define KWIT_MAX_SURFACE_FACTOR 10.0f /* on grip or top speed */
/* The default factors on a vehicle's grip and top speed when it is off the road. */
#define KWIT_OFF_ROAD_GRIP 0.7f
#define KWIT_OFF_ROAD_SPEED 0.5f

typedef struct kwit_source_point {
    kwit_vec3 at;
    float width[2];   /* m to each edge */
    float bank;       /* degrees; positive lowers the left edge */
    kwit_v3 up;       /* zero for level */
    kwit_v3 across;   /* towards the left edge; zero for square to the road */
    const char *name; /* NULL for none */
} kwit_source_point;

typedef struct kwit_source_ribbon {
    const char *name;
    kwit_origin at;
    kwit_source_point *points;
    int32_t count;
    int32_t parents[2]; /* that it forks from and joins; -1 for the nearest earlier ribbon */
    kwit_access access;
    bool smooth;
} kwit_source_ribbon;

/* A stretch of a ribbon, in its points from 0. */
typedef struct kwit_stretch {
    int32_t ribbon;
    double from, to;
} kwit_stretch;

/* Negative values leave what earlier sections set. */
typedef struct kwit_source_section {
    kwit_stretch stretch;
    float grip, speed, jump_speed, run_off[2];
    int32_t edge[2], holds;
} kwit_source_section;

typedef struct kwit_source_spot {
    const char *tag;
    kwit_vec3 at;   /* unless it has a ribbon */
    int32_t ribbon; /* -1 for none */
    double point;
    float offset, radius;
    bool drop; /* from `at` onto the road below */
} kwit_source_spot;

typedef struct kwit_source_gate {
    const char *name;
    kwit_stretch stretch;
    kwit_gate_kind kind;
    float open, shut, phase;
} kwit_source_gate;

/* In degrees of WGS 84. */
typedef struct kwit_globe_place {
    double latitude, longitude;
} kwit_globe_place;

typedef struct kwit_source {
    const char *name;
    bool closed, reversed;
    /* A stage only because its ends are far apart. It is hashed as the loop that 1.0.0 made of it. */
    bool opened;
    kwit_source_ribbon *ribbons;
    kwit_source_section *sections;
    kwit_source_spot *spots;
    kwit_source_gate *gates;
    int32_t ribbon_count, section_count, spot_count, gate_count;
    float off_road_grip, off_road_speed;
    float default_width; /* m, for a YAML track that gives none; set before it is read */
    bool on_globe;
    kwit_globe_place origin; /* of x and y, if it is on the globe; only the tool uses it */
} kwit_source;

/* An empty loop. */
kwit_source kwit_source_make(const char *name);
/* A file's name without its folder and extension. NULL after reporting that there is no memory. */
const char *kwit_track_name_of(kwit_loader *loader, const char *path);
/* A section that sets nothing. */
kwit_source_section kwit_source_section_make(kwit_stretch stretch);
/* Where a ribbon ends, in its points: the main road of a loop comes back to its first. */
double kwit_source_end(const kwit_source *source, int32_t ribbon);
/* "branch 3", for one that has no name. NULL after reporting that there is no memory. */
const char *kwit_branch_name(kwit_loader *loader, int32_t ribbon);
/* A deep copy that does not refer to any file. NULL after reporting why not. */
kwit_source *kwit_source_copy(kwit_loader *loader, kwit_arena *arena, const kwit_source *source);
void kwit_source_reverse(kwit_source *source);

/* Points that are to replace a ribbon's. */
typedef struct kwit_new_points {
    kwit_source_point *points;
    /* By point, and one more that ends a loop: where it lies in the old points. They never fall. */
    float *marks;
    int32_t count;
} kwit_new_points;

/* Makes room for `most` points and the end of a loop. False after reporting that there is no memory. */
bool kwit_new_points_reserve(kwit_loader *loader, kwit_new_points *fresh, int32_t most);
/* To four decimals: a tenth of a millimetre. */
double kwit_source_round(double value);
/* The point in the middle of a cross-section, which runs along `across` from the right edge to the left. Its
 * numbers are rounded, so that they are short in a file. */
kwit_source_point kwit_source_rung(kwit_vec3 origin, kwit_v3 middle, kwit_v3 across);
/* Sections, spots and gates stay at their places on the road. */
void kwit_source_replace_points(kwit_source *source, int32_t ribbon, const kwit_new_points *fresh);
/* Takes a ribbon's points as its left edge, and replaces them with the road between that edge and `right`.
 * Only positions are read. False after reporting why not. */
bool kwit_source_join_edges(kwit_loader *loader, kwit_source *source, int32_t ribbon,
                            const kwit_source_point *right, int32_t right_count);
/* For a format that cannot say whether the main road is a loop: makes it a stage if its ends cannot be
 * joined, and warns at `last`, the place of its last point, if they are far apart. */
void kwit_source_judge_ends(kwit_loader *loader, kwit_source *source, kwit_origin last);

/* Saved files identify their track by this hash, so it must not change between releases: a new field may join
 * it only when the field is not at its default. It includes `origin`, since saved positions are measured from
 * there. */
uint64_t kwit_source_hash(const kwit_source *source, kwit_vec3 origin);

/* Each returns false after reporting why not. What they fill lives in the loader's scratch arena. */
bool kwit_source_read_csv(kwit_loader *loader, const kwit_file *file, kwit_source *source);
bool kwit_source_read_yaml(kwit_loader *loader, const kwit_file *file, kwit_source *source);
/* From the game's arrays. Unless it `needs_widths`, a ribbon may have a width of 0 at all of its points. */
bool kwit_source_convert(kwit_loader *loader, const kwit_track_desc *callers, bool needs_widths,
                         kwit_source *source);
/* Whether the host's axes and unit make sense. */
bool kwit_check_host_space(kwit_loader *loader);

/* Each is NULL after reporting why not. A source's numbers and indices must be within their ranges. */
kwit_track *kwit_track_build(kwit_loader *loader, const kwit_source *source);
kwit_track *kwit_track_read(kwit_loader *loader, const kwit_file *file);

/* The words of the YAML format, by value; each list ends with NULL. */
extern const char *const kwit_edge_names[];
extern const char *const kwit_access_names[];
extern const char *const kwit_gate_kind_names[];

#endif
