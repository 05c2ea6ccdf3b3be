/* Measuring a road in the game's world.
 *
 *   path     the rough line that the game gave
 *   guide    the best centre line so far: it starts as the path, and each pass improves it
 *   slice    a cross-section of the world, square to the guide at one of its knots
 *   foot     the place on the road from which a slice is walked out to both sides
 *   verge    one side of a slice: the road's edge, the run-off, and what ends it */
#ifndef KWIT_TRACK_PROBE_H
#define KWIT_TRACK_PROBE_H

#include "track/knots.h"

#include <kartwit/probe.h>

enum {
    KWIT_MAX_PROBE_TAGS = 64
};

/* Samples of road that have one tag and touch each other. */
typedef struct kwit_patch {
    const char *tag;
    kwit_v3 centre;
    float low, high;     /* m to the left of the guide */
    int32_t first, last; /* slices */
    int32_t samples;
} kwit_patch;

typedef struct kwit_mean {
    double sum;
    int32_t count;
} kwit_mean;

typedef struct kwit_prober {
    kwit_loader *loader;
    kwit_probe_desc desc;
    kwit_space space;
    float headroom, gravity; /* m, m/s^2 */
    kwit_source *source;
    float main_width; /* m; 0 until the main road has been measured */
    const char *tags[KWIT_MAX_PROBE_TAGS];
    int32_t tag_count;
    /* What has been found on all ribbons so far. */
    kwit_source_section *sections;
    kwit_source_spot *spots;
    int32_t section_count, spot_count;
    kwit_mean run_off_grip, run_off_speed;
    bool failed; /* a fault has been reported, and the game is asked no more */
} kwit_prober;

/* A kwit_hit in the inner frame. */
typedef struct kwit_touch {
    kwit_v3 at, normal; /* the normal is of length 1, and faces the ray */
    kwit_ground ground;
    float grip, speed;
    const char *tag;
} kwit_touch;

typedef struct kwit_verge {
    float width, run_off; /* m */
    kwit_edge edge;
    bool has_edge; /* false if the road goes on for as far as was looked */
} kwit_verge;

typedef struct kwit_slice {
    bool found;    /* false over a gap */
    bool off_road; /* its foot is on run-off */
    kwit_v3 at, left, up;
    kwit_verge verges[2];
    float grip, speed; /* factors; the means across the road */
} kwit_slice;

/* One pass along a ribbon. Lengths are in metres. */
typedef struct kwit_survey {
    kwit_prober *prober;
    kwit_knots guide;    /* its `width` is the road's usual one, or a guess before the first pass */
    kwit_slice *slices;  /* by knot */
    int32_t count;       /* of slices: a loop's last knot has none */
    bool limited;        /* the knots' widths say how far the road may reach */
    bool cross_country;  /* the path mostly runs over run-off, which then counts as road */
    int32_t heading;     /* knots either way that give a slice its direction */
    float reach;         /* within which an edge is looked for, unless `limited` */
    float step, fine;    /* between samples, and the uncertainty that is left in an edge */
    float run_off;       /* the most that is looked at; 0 but in the last pass */
    kwit_patch *patches; /* NULL but in the last pass */
    int32_t patch_count;
} kwit_survey;

static inline kwit_slice *kwit_slice_of(const kwit_survey *survey, int32_t index) {
    return &survey->slices[kwit_index_around(index, survey->guide.count, survey->guide.closed)];
}

/* The end of a run of slices that were not found: the next that was, counted on without wrapping. On a stage
 * it is `count` if there is none. */
static inline int32_t kwit_gap_end(const kwit_survey *survey, int32_t from) {
    int32_t end = survey->guide.closed ? from + survey->count : survey->count;
    while (from < end && !kwit_slice_of(survey, from)->found) {
        from++;
    }
    return from;
}

/* ---- probe_cast.c ---- */

/* Each is false if there is nothing there, or if the probe has failed. */
bool kwit_probe_cast(kwit_prober *prober, kwit_v3 from, kwit_v3 to, kwit_touch *touch);
/* The ground from `above` m over a point to `below` m under it. A lookup is told that it came from `last`. */
bool kwit_probe_ground(kwit_prober *prober, kwit_v3 last, kwit_v3 at, kwit_v3 up, float above, float below,
                       kwit_touch *touch);
/* Whether a slice can start from it. */
bool kwit_touch_is_footing(const kwit_touch *touch, kwit_v3 up);

/* ---- probe_level.c ---- */

/* Gives each slice only its `at`: the ground that the path belongs to. False after reporting why not. */
bool kwit_probe_levels(kwit_survey *survey);

/* ---- probe_slice.c ---- */

void kwit_probe_slice(kwit_survey *survey, int32_t index);

/* ---- probe_road.c ---- */

/* Replaces a ribbon's path with the road that it runs along. False after reporting why not. */
bool kwit_probe_road(kwit_prober *prober, int32_t ribbon);

/* ---- probe_record.c ---- */

/* Turns the last pass into points, sections and spots. False after reporting why not. */
bool kwit_probe_record(const kwit_survey *survey, int32_t ribbon);

#endif
