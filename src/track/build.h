/* The steps that build a track from its source. Their lengths are multiples of the road's width, so that a
 * shape gives the same stations at any scale. */
#ifndef KWIT_TRACK_BUILD_H
#define KWIT_TRACK_BUILD_H

#include "base/assert.h"
#include "track/knots.h"

#define KWIT_STATIONS_PER_WIDTH 4
#define KWIT_LEVEL 0.25f /* road widths of height within which two roads are on one level */

/* A point of a centre line that is being smoothed. */
typedef struct kwit_vertex {
    kwit_v3 at, up;
    float mark; /* m along the unsmoothed line: it says where the vertex came from, and smoothing keeps it */
} kwit_vertex;

/* As in a strip, vertices[count] ends it. */
typedef struct kwit_polyline {
    kwit_vertex *vertices;
    int32_t count;
    bool closed;
} kwit_polyline;

/* A strip that is still being built. */
typedef struct kwit_draft {
    kwit_strip strip;
    kwit_station *stations;
    float *points; /* by station: where it lies in the source's points; never falling */
} kwit_draft;

typedef struct kwit_builder {
    kwit_loader *loader;
    const kwit_source *source;
    kwit_track *track;
    kwit_ribbon *ribbons;
    kwit_draft *drafts;  /* by ribbon: its strip */
    kwit_draft *routes;  /* by ribbon: its route, which holds the strip's stations */
    float least_spacing; /* m; keeps the number of stations within bounds */
    bool quiet;          /* what is mended is not reported */
} kwit_builder;

/* Zeroed memory: `scratch` lasts for the build, and `keep` for as long as the track. Every step below that
 * returns false or NULL has reported why. */
static inline void *kwit_build_scratch(const kwit_builder *builder, size_t count, size_t size) {
    return kwit_loader_take(builder->loader, &builder->loader->scratch, count, size);
}
static inline void *kwit_build_keep(const kwit_builder *builder, size_t count, size_t size) {
    return kwit_loader_take(builder->loader, &builder->track->arena, count, size);
}

/* The signed distance from one progress to another, the shorter way round a loop. */
static inline float kwit_progress_between(const kwit_strip *lap, float from, float to) {
    float change = to - from;
    return lap->closed ? change - lap->length * floorf(change / lap->length + 0.5f) : change;
}

/* ---- outline.c ---- */

/* m; the width that half of a ribbon's length exceeds. */
float kwit_source_median_width(const kwit_source_ribbon *ribbon, bool closed);
double kwit_source_length(const kwit_source_ribbon *ribbon, bool closed);
kwit_v3 kwit_build_point(const kwit_builder *builder, kwit_vec3 at);
/* Replaces the knots with a spline's, about `step` apart. */
bool kwit_knots_spline(kwit_knots *line, float step);
/* Gives every knot the `up` that the road would have, in place of its `across` and `bank`. */
void kwit_knots_find_ups(kwit_knots *line);
/* Each lays a rung across every knot, and changes the knots. The second is for a mended line: it narrows the
 * inside of a bend where rungs would cross. */
bool kwit_outline_lay(kwit_builder *builder, kwit_knots *line, kwit_outline *outline);
bool kwit_outline_lay_unfolded(kwit_builder *builder, kwit_knots *line, kwit_outline *outline);

/* ---- shape.c ---- */

/* Refuses a line that turns right round at a point. */
bool kwit_knots_check_turns(const kwit_knots *line);
/* A ribbon's outline, mended if it must be. For the main road it also corrects the track's source_length. */
bool kwit_outline_make(kwit_builder *builder, int32_t ribbon, float spacing, kwit_outline *outline);

/* ---- polyline.c ---- */

/* Evenly spaced vertices, on straight lines or on a curve between those of `from`. */
bool kwit_polyline_resample(kwit_builder *builder, const kwit_polyline *from, float spacing, bool curved,
                            kwit_polyline *to);
/* Draws each vertex towards its neighbours, by its weight from 0 to 1. An open polyline keeps its ends. */
void kwit_polyline_relax(kwit_polyline *polyline, const float *weights);
/* Takes out kinks, and leaves bends their radius. */
bool kwit_polyline_smooth(kwit_builder *builder, kwit_polyline *polyline, const float *weights,
                          int32_t passes);
/* The centre, frame and bending of one vertex. */
kwit_station kwit_polyline_station(const kwit_polyline *polyline, int32_t index);
bool kwit_polyline_draft(kwit_builder *builder, const kwit_polyline *polyline, kwit_arena *arena,
                         kwit_draft *draft);
kwit_vertex kwit_strip_vertex(const kwit_strip *strip, float distance);

/* ---- sample.c ---- */

/* The stations of a ribbon taken alone, with its sections applied. */
bool kwit_outline_sample(kwit_builder *builder, int32_t ribbon, const kwit_outline *outline, float spacing,
                         kwit_arena *arena, kwit_draft *draft);

/* ---- checkpoints.c ---- */

/* Once the routes and spots are built: sets the stations' insets, and bars branches that skip a checkpoint.
 */
void kwit_build_checkpoints(kwit_builder *builder);

/* ---- draft.c ---- */

/* m from the centre of a station within which its normal does not cross its neighbours'. */
float kwit_draft_reach(const kwit_draft *draft, int32_t index, int side);
/* Narrows the road just enough to leave an offset on or outside its edge. */
void kwit_draft_exclude(kwit_draft *draft, kwit_cursor at, int side, float width);
/* m along a draft at which one of the source's points lies. */
float kwit_draft_distance(const kwit_draft *draft, double point);

/* ---- sections.c ---- */

/* Sets the surface, edges and flags of a draft's stations, which must have no flags yet. */
bool kwit_apply_sections(kwit_builder *builder, int32_t ribbon, kwit_draft *draft);

/* ---- route.c ---- */

/* Joins a branch to its parents, which are complete but for their edges. */
bool kwit_build_branch(kwit_builder *builder, int32_t ribbon);

/* ---- attach.c ---- */

/* Where one of a route's leads gives way to the branch itself. */
typedef struct kwit_attachment {
    int32_t parent;
    int32_t station; /* of the route */
    float distance;  /* m along the parent's route */
} kwit_attachment;

/* Cuts a branch's strip from its route, and relates both to the rest of the track. */
bool kwit_attach_branch(kwit_builder *builder, int32_t ribbon, const kwit_attachment ends[2]);

/* ---- search.c ---- */

typedef struct kwit_road_search {
    kwit_v3 point, forward; /* `forward` may be zero */
    float cost;             /* m; only a place that costs less is taken, and this falls to its cost */
    kwit_place place;       /* the best so far */
    int32_t skip_at, skip;  /* the stations within `skip` of `skip_at` are left out */
    int32_t effort;         /* how many runs of stations may still be examined */
} kwit_road_search;

kwit_road_search kwit_search_make(kwit_v3 point, float cost);
/* For build steps that search from every station, and that set `cost` themselves. Its effort is limited, so
 * that roads piled on each other cannot make those steps take quadratic time. */
kwit_road_search kwit_search_nearby(kwit_v3 point);
/* Whether a ribbon has a better place. The cost is about the distance to the road's surface. */
bool kwit_search_ribbon(const kwit_track *track, int32_t ribbon, kwit_road_search *search);
/* The best place on any ribbon, as far as the search's effort goes. */
kwit_place kwit_search_track(const kwit_track *track, kwit_road_search search);
bool kwit_build_bounds(kwit_builder *builder, int32_t ribbon);

/* ---- locate.c ---- */

/* As kwit_strip_project, but it walks at most `steps` stations. */
kwit_place kwit_strip_project_near(const kwit_strip *strip, kwit_v3 point, float near, int32_t steps);
/* m by which a place is outside the road, and outside its run-off; negative inside. */
float kwit_strip_miss(const kwit_strip *strip, kwit_place place);
float kwit_strip_miss_run_off(const kwit_strip *strip, kwit_place place);
/* m by which a distance is past an open end. */
float kwit_strip_overrun(const kwit_strip *strip, float distance);
float kwit_strip_progress(const kwit_track *track, const kwit_strip *strip, float distance);

/* ---- roadside.c ---- */

/* Links the ribbons that meet, keeps walls off neighbouring roads, and opens them at junctions. */
bool kwit_build_roadside(kwit_builder *builder);

#endif
