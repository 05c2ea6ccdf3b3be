/* A line of points on its way from a source to an outline, and the steps that mend one: a lap that runs past
 * its start, stray points, noise and sharp corners. */
#ifndef KWIT_TRACK_KNOTS_H
#define KWIT_TRACK_KNOTS_H

#include "track/source.h"

/* A source point, relative to an origin near it. */
typedef struct kwit_knot {
    kwit_v3 at, up, across; /* `up` and `across` are zero unless they were given */
    float width[2];         /* m */
    float bank;             /* radians */
    float point;            /* where it lies in the source's points */
    bool noisy;
} kwit_knot;

typedef struct kwit_knots {
    kwit_knot *items; /* items[count] ends it, and on a loop repeats the first but for its `point` */
    int32_t count;
    bool closed;
    float width; /* m; the road's usual width, to which every length in the steps below is tied */
    kwit_loader *loader;
    const char *name; /* for messages, as is `origin` */
    kwit_origin origin;
    bool reversed; /* from the order in which the points were recorded */
    bool quiet;    /* what is mended has been reported before */
} kwit_knots;

/* Wraps an index round a loop, or clamps it to 0..count on an open line. */
static inline int32_t kwit_index_around(int32_t index, int32_t count, bool closed) {
    if (closed && count > 0) {
        return (index % count + count) % count;
    }
    return kwit_mini(kwit_maxi(index, 0), count);
}

static inline kwit_knot *kwit_knot_of(const kwit_knots *line, int32_t index) {
    return &line->items[kwit_index_around(index, line->count, line->closed)];
}

static inline kwit_v3 kwit_knot_at(const kwit_knots *line, int32_t index) {
    return kwit_knot_of(line, index)->at;
}

/* From one knot to the next. */
static inline kwit_v3 kwit_knots_chord(const kwit_knots *line, int32_t index) {
    return v3_sub(kwit_knot_at(line, index + 1), kwit_knot_at(line, index));
}

static inline bool kwit_is_zero(kwit_v3 v) {
    return v3_dot(v, v) == 0.0f;
}

/* How far from `a` to `b`, from 0 to 1, the point nearest to `point` lies. */
static inline float kwit_segment_foot(kwit_v3 a, kwit_v3 b, kwit_v3 point) {
    kwit_v3 along = v3_sub(b, a);
    return kwit_clampf(v3_dot(v3_sub(point, a), along) / v3_dot(along, along), 0.0f, 1.0f);
}

/* Each function here that returns false has reported why. Memory comes from the loader's scratch arena. */

/* ---- knots.c ---- */

/* Fills the items of `line`, whose other members are set, leaving out points that repeat the one before. */
bool kwit_knots_read(kwit_knots *line, const kwit_source_point *points, int32_t count, kwit_vec3 origin);
/* Gives `line` a copy of its items, so that changes leave the old ones alone. */
bool kwit_knots_detach(kwit_knots *line);
/* After a change to the first knot of a loop. */
void kwit_knots_close(kwit_knots *line);
/* Reverses the order. A loop keeps its first knot. */
void kwit_knots_flip(kwit_knots *line);
kwit_knot kwit_knot_between(const kwit_knot *a, const kwit_knot *b, float t);
double kwit_knots_length(const kwit_knots *line);
/* The change of direction at a knot: it points into the bend, and its length is about the angle. */
kwit_v3 kwit_knots_turn(const kwit_knots *line, int32_t index);
/* The direction of travel over a road width after a knot (`way` is 1) or before it (-1). */
kwit_v3 kwit_knots_heading(const kwit_knots *line, int32_t index, int32_t way);
bool kwit_knots_resample(kwit_knots *line, float spacing);
/* `count` is at least 1. */
float kwit_sort_for_median(float *values, int32_t count);
/* Warns of a change, as "'name' " and the text. */
KWIT_PRINTF(2) void kwit_knots_tell(const kwit_knots *line, const char *format, ...);

/* ---- mend_lap.c ---- */

/* Cuts off what a loop repeats after it has come round to its start. Returns whether there was any. */
bool kwit_mend_overshoot(kwit_knots *line);
/* Where a loop ends beside its start, draws the end across to meet it. */
void kwit_mend_seam(kwit_knots *line);

/* ---- mend_noise.c ---- */

/* Whether some stretch zigzags from point to point, as no road does. */
bool kwit_knots_are_noisy(const kwit_knots *line);
/* Blurs the knots that are marked as noisy, and leaves bends their radius. */
bool kwit_knots_smooth(kwit_knots *line, int32_t passes);
/* Leaves out stray points and steps backwards, and smooths the stretches that zigzag. */
bool kwit_mend_noise(kwit_knots *line);

/* ---- mend_corners.c ---- */

/* Spaces the knots evenly, and rounds each corner about the point where its inner edges meet. */
bool kwit_mend_corners(kwit_knots *line, float spacing);

#endif
