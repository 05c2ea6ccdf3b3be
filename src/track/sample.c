/* From an outline to stations: a smooth centre line, and widths measured to the outline. */
#include "track/build.h"

#define EDGE_SHARE 0.25f     /* of the width: the least that the centre line keeps from each edge */
#define FOLD_WARNING 0.85f   /* inner width over radius at which the centre line is eased */
#define FOLD_LIMIT 0.98f     /* the same, at which the road is cut off */
#define GLANCING 1.3f        /* times the distance to an edge: the most that a slanting normal may claim */
#define LEAST_BOW 0.001f     /* spacings of turn times change of width, below which an edge is straight */
#define PINCH 0.9f           /* share of its width that a station keeps when the next one is too wide */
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
        *(outline->rungs[middle].distance <= distance ? &low : &high) = middle;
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

static bool outline_path(kwit_builder *builder, const kwit_outline *outline, kwit_path *path) {
    *path = (kwit_path){kwit_build_scratch(builder, (size_t)outline->count + 1, sizeof(kwit_node)),
                        outline->count, outline->closed};
    for (int32_t i = 0; path->nodes && i <= outline->count; i++) {
        const kwit_rung *rung = &outline->rungs[i];
        float left = v3_length(v3_sub(rung->edge[0], rung->centre));
        float share = left / v3_length(v3_sub(rung->edge[0], rung->edge[1]));
        float kept = kwit_clampf(share, EDGE_SHARE, 1.0f - EDGE_SHARE);
        kwit_v3 at = kept == share ? rung->centre : v3_lerp(rung->edge[0], rung->edge[1], kept);
        path->nodes[i] = (kwit_node){at, rung->up, rung->distance};
    }
    return path->nodes != NULL;
}

/* m along a station's normal to one edge of the outline, among the rungs near it. */
static float measure_width(const kwit_outline *outline, const kwit_path *path, int32_t index,
                           const kwit_station *station, int side) {
    int32_t window = kwit_mini(WINDOW, path->count / 4);
    const kwit_node *behind = &path->nodes[kwit_index_around(index - window, path->count, path->closed)];
    const kwit_node *ahead = &path->nodes[kwit_index_around(index + window, path->count, path->closed)];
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
static bool ease_folds(const kwit_outline *outline, kwit_path *path, float *weights) {
    bool any = false;
    for (int32_t i = 0; i <= path->count; i++) {
        weights[i] = 0;
    }
    for (int32_t i = 0; i < path->count; i++) {
        kwit_station station = kwit_path_station(path, i);
        float bend = fabsf(station.curvature);
        float width = outline_width(outline, path->nodes[i].mark);
        if (bend * width < FOLD_WARNING) {
            continue;
        }
        float inside =
            measure_width(outline, path, i, &station, station.curvature > 0 ? KWIT_LEFT : KWIT_RIGHT);
        if (bend * inside < FOLD_WARNING || inside < EDGE_SHARE * width) {
            continue;
        }
        for (int32_t k = -EASING_REACH; k <= EASING_REACH; k++) {
            float *weight = &weights[kwit_index_around(i + k, path->count, path->closed)];
            *weight = kwit_maxf(*weight, kwit_squaref(1.0f - kwit_squaref((float)k / (EASING_REACH + 1))));
        }
        any = true;
    }
    if (any) {
        kwit_path_relax(path, weights);
    }
    return any;
}

static bool centre_line(kwit_builder *builder, const kwit_outline *outline, float spacing, int32_t passes,
                        kwit_path *path) {
    kwit_path corners;
    kwit_path even;
    if (!outline_path(builder, outline, &corners) ||
        !kwit_path_resample(builder, &corners, spacing, false, &even)) {
        return false;
    }
    float *weights = kwit_build_scratch(builder, (size_t)even.count + 1, sizeof *weights);
    if (!weights) {
        return false;
    }
    /* A narrow part is blurred less, so that the line stays on it. */
    for (int32_t i = 0; i <= even.count; i++) {
        float share = outline_width(outline, even.nodes[i].mark) / (spacing * KWIT_STATIONS_PER_WIDTH);
        weights[i] = kwit_minf(share * share, 1.0f);
    }
    if (!kwit_path_smooth(builder, &even, weights, passes)) {
        return false;
    }
    for (int round = 0; round < EASING_ROUNDS && ease_folds(outline, &even, weights); round++) {
    }
    return kwit_path_resample(builder, &even, spacing, true, path);
}

float kwit_draft_reach(const kwit_draft *draft, int32_t index, int side) {
    const kwit_strip *strip = &draft->strip;
    const kwit_station *here = &strip->stations[index];
    float reach = INFINITY;
    for (int32_t step = -1; step <= 1; step += 2) {
        const kwit_station *other =
            &strip->stations[kwit_index_around(index + step, strip->count, strip->closed)];
        float turn = (float)step * kwit_side_sign(side) * v3_dot(other->forward, here->left);
        float gap = fabsf(v3_dot(v3_sub(other->centre, here->centre), other->forward));
        if (other != here && turn > 0) {
            reach = kwit_minf(FOLD_LIMIT * gap / turn, reach);
        }
    }
    return reach;
}

void kwit_draft_exclude(kwit_draft *draft, kwit_cursor at, int side, float width) {
    float excess = kwit_strip_width(&draft->strip, at, side) - width;
    if (!(excess > 0)) {
        return;
    }
    /* Both stations give way by their share, but a step in the edge must not pinch the narrower one shut. */
    float *ends[2] = {&draft->stations[at.index].width[side], &draft->stations[at.index + 1].width[side]};
    int wide = *ends[1] > *ends[0];
    float share = wide ? at.t : 1.0f - at.t;
    float given = excess * (1.0f - share) / (kwit_squaref(share) + kwit_squaref(1.0f - share));
    *ends[!wide] = kwit_maxf(*ends[!wide] - given, PINCH * kwit_minf(*ends[!wide], width));
    if (share > 0) {
        *ends[wide] = kwit_clampf((width - (1.0f - share) * *ends[!wide]) / share, 0.0f, *ends[wide]);
    }
    if (draft->strip.closed && at.index == 0) {
        draft->stations[draft->strip.count].width[side] = *ends[0];
    } else if (draft->strip.closed && at.index + 1 == draft->strip.count) {
        draft->stations[0].width[side] = *ends[1];
    }
}

/* The outline's corners that fall between two stations must not be on the road. */
static void exclude_corners(const kwit_outline *outline, const kwit_path *path, kwit_draft *draft) {
    const kwit_strip *strip = &draft->strip;
    int32_t near = 0;
    for (int32_t i = 0; i <= outline->count; i++) {
        while (near < path->count && path->nodes[near].mark < outline->rungs[i].distance) {
            near++;
        }
        float from = (float)near * strip->spacing;
        for (int side = 0; side < 2; side++) {
            kwit_place corner = kwit_strip_project_near(strip, outline->rungs[i].edge[side], from, WINDOW);
            float width = kwit_side_sign(side) * corner.offset;
            kwit_v3 foot = kwit_strip_point(strip, corner.distance, corner.offset);
            float stray = v3_length(v3_sub(foot, outline->rungs[i].edge[side])) - fabsf(corner.height);
            if (width > 0 && stray < 0.1f * strip->spacing &&
                kwit_strip_overrun(strip, corner.distance) == 0) {
                kwit_draft_exclude(draft, kwit_strip_cursor(strip, corner.distance), side, width);
            }
        }
    }
}

/* Where the normal turns while the width changes, the edge bows between two stations. */
static void exclude_bows(const kwit_outline *outline, const kwit_path *path, kwit_draft *draft) {
    for (int32_t i = 0; i < path->count; i++) {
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
                                   measure_width(outline, path, i, &between, side));
            }
        }
    }
}

float kwit_draft_distance(const kwit_draft *draft, double point) {
    int32_t low = 0;
    int32_t high = draft->strip.count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        *(draft->points[middle] <= point ? &low : &high) = middle;
    }
    return ((float)low + kwit_rampf((float)point, draft->points[low], draft->points[high])) *
           draft->strip.spacing;
}

bool kwit_outline_sample(kwit_builder *builder, int32_t ribbon, const kwit_outline *outline, float spacing,
                         kwit_arena *arena, kwit_draft *draft) {
    kwit_path path;
    int32_t passes = builder->source->ribbons[ribbon].smooth ? SPLINE_PASSES : LINE_PASSES;
    if (!centre_line(builder, outline, spacing, passes, &path) ||
        !kwit_path_draft(builder, &path, arena, draft)) {
        return false;
    }
    for (int32_t i = 0; i <= path.count; i++) {
        kwit_station *station = &draft->stations[i];
        kwit_cursor at = outline_cursor(outline, path.nodes[i].mark);
        draft->points[i] =
            kwit_lerpf(outline->rungs[at.index].point, outline->rungs[at.index + 1].point, at.t);
        station->rung = ribbon == 0 ? at.index : 0;
        station->ribbon = (int16_t)ribbon;
        station->grip = 1.0f;
        station->speed = 1.0f;
        for (int side = 0; side < 2; side++) {
            station->width[side] =
                kwit_minf(measure_width(outline, &path, i, station, side), kwit_draft_reach(draft, i, side));
            station->run_off[side] = DEFAULT_RUN_OFF * builder->track->width;
        }
    }
    exclude_corners(outline, &path, draft);
    exclude_bows(outline, &path, draft);
    return kwit_apply_sections(builder, ribbon, draft);
}
