/* From an outline to stations: a smooth centre line, and widths measured to the outline. */
#include "track/build.h"

#define EDGE_MARGIN 0.25f  /* of the width: the least that the centre line keeps from each edge */
#define FOLD_WARNING 0.85f /* a bend's inner width over its radius, at which the centre line is eased */
#define GLANCING 1.3f /* times the distance to an edge: the most width that a slanting normal may measure */
/* Turn times change of width, in station spacings, below which an edge is straight. */
#define LEAST_BOW 0.001f
/* Station spacings by which a corner's projection may miss it and still count. */
#define CORNER_TOLERANCE 0.1f
#define DEFAULT_RUN_OFF 0.4f /* road widths */

enum {
    LINE_PASSES = 6,   /* of smoothing, for points joined by lines: a blur of 0.4 road widths */
    SPLINE_PASSES = 1, /* for a spline, whose curvature only steps */
    BOW_STEPS = 6,
    EASING_ROUNDS = 16,
    EASING_REACH = 4, /* stations either side of a fold that move */
    WINDOW = 6,       /* stations either way in which an edge is looked for */
};

/* The rung at or before a distance along the outline. */
static kwit_cursor outline_cursor(const kwit_outline *outline, float distance) {
    int32_t low = 0;
    int32_t high = outline->count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (outline->rungs[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const kwit_rung *a = &outline->rungs[low];
    return (kwit_cursor){low, kwit_rampf(distance, a->distance, a[1].distance)};
}

static float outline_width(const kwit_outline *outline, float distance) {
    kwit_cursor at = outline_cursor(outline, distance);
    const kwit_rung *a = &outline->rungs[at.index];
    return kwit_lerpf(v3_length(v3_sub(a->edge[0], a->edge[1])),
                      v3_length(v3_sub(a[1].edge[0], a[1].edge[1])), at.t);
}

static bool outline_polyline(kwit_builder *builder, const kwit_outline *outline, kwit_polyline *polyline) {
    *polyline = (kwit_polyline){kwit_build_scratch(builder, (size_t)outline->count + 1, sizeof(kwit_vertex)),
                                outline->count, outline->closed};
    for (int32_t i = 0; polyline->vertices && i <= outline->count; i++) {
        const kwit_rung *rung = &outline->rungs[i];
        float left = v3_length(v3_sub(rung->edge[0], rung->centre));
        float fraction = left / v3_length(v3_sub(rung->edge[0], rung->edge[1]));
        float kept = kwit_clampf(fraction, EDGE_MARGIN, 1.0f - EDGE_MARGIN);
        kwit_v3 at = kept == fraction ? rung->centre : v3_lerp(rung->edge[0], rung->edge[1], kept);
        polyline->vertices[i] = (kwit_vertex){at, rung->up, rung->distance};
    }
    return polyline->vertices != NULL;
}

/* m along a station's normal to one edge of the outline, among the rungs near it. */
static float measure_width(const kwit_outline *outline, const kwit_polyline *polyline, int32_t index,
                           const kwit_station *station, int side) {
    int32_t window = kwit_mini(WINDOW, polyline->count / 4);
    const kwit_vertex *behind =
        &polyline->vertices[kwit_index_around(index - window, polyline->count, polyline->closed)];
    const kwit_vertex *ahead =
        &polyline->vertices[kwit_index_around(index + window, polyline->count, polyline->closed)];
    int32_t last = outline_cursor(outline, ahead->mark).index;
    float hit = INFINITY;
    float nearest = INFINITY;
    for (int32_t i = outline_cursor(outline, behind->mark).index;; i = (i + 1) % outline->count) {
        kwit_v3 a = v3_sub(outline->rungs[i].edge[side], station->centre);
        kwit_v3 along = v3_sub(outline->rungs[i + 1].edge[side], outline->rungs[i].edge[side]);
        float foot = kwit_clampf(-v3_dot(a, along) / v3_dot(along, along), 0.0f, 1.0f);
        nearest = kwit_minf(v3_length(v3_move(a, along, foot)), nearest);
        float t = -v3_dot(a, station->forward) / v3_dot(along, station->forward);
        float out = kwit_side_sign(side) * v3_dot(v3_move(a, along, t), station->left);
        if (t >= 0.0f && t <= 1.0f && out >= 0.0f) {
            hit = kwit_minf(out, hit);
        }
        if (i == last) {
            return hit < INFINITY ? kwit_minf(hit, GLANCING * nearest) : nearest;
        }
    }
}

/* Where the inside of a bend is as wide as its radius, normals would cross on the road. Drawing the centre
 * line towards the apex both widens the radius and narrows the inside. Returns whether anything moved. */
static bool ease_folds(const kwit_outline *outline, kwit_polyline *polyline, float *weights) {
    bool any = false;
    for (int32_t i = 0; i <= polyline->count; i++) {
        weights[i] = 0;
    }
    for (int32_t i = 0; i < polyline->count; i++) {
        kwit_station station = kwit_polyline_station(polyline, i);
        float bend = fabsf(station.curvature);
        float width = outline_width(outline, polyline->vertices[i].mark);
        if (bend * width < FOLD_WARNING) {
            continue;
        }
        float inside =
            measure_width(outline, polyline, i, &station, station.curvature > 0 ? KWIT_LEFT : KWIT_RIGHT);
        if (bend * inside < FOLD_WARNING || inside < EDGE_MARGIN * width) {
            continue;
        }
        for (int32_t k = -EASING_REACH; k <= EASING_REACH; k++) {
            float *weight = &weights[kwit_index_around(i + k, polyline->count, polyline->closed)];
            *weight = kwit_maxf(*weight, kwit_squaref(1.0f - kwit_squaref((float)k / (EASING_REACH + 1))));
        }
        any = true;
    }
    if (any) {
        kwit_polyline_relax(polyline, weights);
    }
    return any;
}

static bool centre_line(kwit_builder *builder, const kwit_outline *outline, float spacing, int32_t passes,
                        kwit_polyline *polyline) {
    kwit_polyline corners;
    kwit_polyline even;
    if (!outline_polyline(builder, outline, &corners) ||
        !kwit_polyline_resample(builder, &corners, spacing, false, &even)) {
        return false;
    }
    float *weights = kwit_build_scratch(builder, (size_t)even.count + 1, sizeof *weights);
    if (!weights) {
        return false;
    }
    /* A narrow part is blurred less, so that the line stays on it. */
    for (int32_t i = 0; i <= even.count; i++) {
        float fraction = outline_width(outline, even.vertices[i].mark) / (spacing * KWIT_STATIONS_PER_WIDTH);
        weights[i] = kwit_minf(fraction * fraction, 1.0f);
    }
    if (!kwit_polyline_smooth(builder, &even, weights, passes)) {
        return false;
    }
    for (int round = 0; round < EASING_ROUNDS && ease_folds(outline, &even, weights); round++) {
    }
    return kwit_polyline_resample(builder, &even, spacing, true, polyline);
}

/* The outline's corners that fall between two stations must not be on the road. */
static void exclude_corners(const kwit_outline *outline, const kwit_polyline *polyline, kwit_draft *draft) {
    const kwit_strip *strip = &draft->strip;
    int32_t near = 0;
    for (int32_t i = 0; i <= outline->count; i++) {
        while (near < polyline->count && polyline->vertices[near].mark < outline->rungs[i].distance) {
            near++;
        }
        float from = (float)near * strip->spacing;
        for (int side = 0; side < 2; side++) {
            kwit_place corner = kwit_strip_project_near(strip, outline->rungs[i].edge[side], from, WINDOW);
            float width = kwit_side_sign(side) * corner.offset;
            kwit_v3 foot = kwit_strip_point(strip, corner.distance, corner.offset);
            float stray = v3_length(v3_sub(foot, outline->rungs[i].edge[side])) - fabsf(corner.height);
            if (width > 0 && stray < CORNER_TOLERANCE * strip->spacing &&
                kwit_strip_overrun(strip, corner.distance) == 0) {
                kwit_draft_exclude(draft, kwit_strip_cursor(strip, corner.distance), side, width);
            }
        }
    }
}

/* Where the normal turns while the width changes, the edge bows between two stations. */
static void exclude_bows(const kwit_outline *outline, const kwit_polyline *polyline, kwit_draft *draft) {
    for (int32_t i = 0; i < polyline->count; i++) {
        const kwit_station *a = &draft->stations[i];
        float turn = v3_length(v3_sub(a[1].left, a->left));
        for (int side = 0; side < 2; side++) {
            bool bowed = turn * fabsf(a[1].width[side] - a->width[side]) > LEAST_BOW * draft->strip.spacing;
            for (int step = 1; bowed && step < BOW_STEPS; step++) {
                float t = (float)step / BOW_STEPS;
                kwit_v3 left = v3_lerp(a->left, a[1].left, t);
                kwit_station between = {.centre = v3_lerp(a->centre, a[1].centre, t),
                                        .forward = v3_cross(left, v3_lerp(a->up, a[1].up, t)),
                                        .left = v3_scale(left, 1.0f / v3_dot(left, left))};
                kwit_draft_exclude(draft, (kwit_cursor){i, t}, side,
                                   measure_width(outline, polyline, i, &between, side));
            }
        }
    }
}

bool kwit_outline_sample(kwit_builder *builder, int32_t ribbon, const kwit_outline *outline, float spacing,
                         kwit_arena *arena, kwit_draft *draft) {
    kwit_polyline polyline;
    int32_t passes = builder->source->ribbons[ribbon].smooth ? SPLINE_PASSES : LINE_PASSES;
    if (!centre_line(builder, outline, spacing, passes, &polyline) ||
        !kwit_polyline_draft(builder, &polyline, arena, draft)) {
        return false;
    }
    for (int32_t i = 0; i <= polyline.count; i++) {
        kwit_station *station = &draft->stations[i];
        kwit_cursor at = outline_cursor(outline, polyline.vertices[i].mark);
        draft->points[i] =
            kwit_lerpf(outline->rungs[at.index].point, outline->rungs[at.index + 1].point, at.t);
        station->rung = ribbon == 0 ? at.index : 0;
        station->ribbon = (int16_t)ribbon;
        station->grip = 1.0f;
        station->speed = 1.0f;
        for (int side = 0; side < 2; side++) {
            station->width[side] = kwit_minf(measure_width(outline, &polyline, i, station, side),
                                             kwit_draft_reach(draft, i, side));
            station->run_off[side] = DEFAULT_RUN_OFF * builder->track->width;
        }
    }
    exclude_corners(outline, &polyline, draft);
    exclude_bows(outline, &polyline, draft);
    return kwit_apply_sections(builder, ribbon, draft);
}
