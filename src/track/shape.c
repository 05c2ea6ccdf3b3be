/* Decides a ribbon's shape. Points that give a sound road are taken exactly as they are, and others are
 * mended first. */
#include "track/build.h"

#define DOUBLED_BACK (-0.998f)  /* cosine of a turn that no road makes */
#define DOUBLED_BACK_CHORD 0.5f /* road widths; a shorter step backwards is only noise */
/* Shares of the width that was given. A sound road keeps the first everywhere, and is below the second only
 * briefly, where the outside of a tight bend is cut off. */
#define PINCHED 0.78f
#define NARROWED 0.92f
#define BRIEFLY 4.0f /* road widths */

enum {
    RUNGS_PER_STATION = 2,
};

/* The first knot at which the line turns right round, or -1. */
static int32_t find_reversal(const kwit_knots *line) {
    for (int32_t i = !line->closed; i < line->count; i++) {
        kwit_v3 in = kwit_knots_chord(line, i - 1);
        kwit_v3 out = kwit_knots_chord(line, i);
        if (kwit_minf(v3_length(in), v3_length(out)) > DOUBLED_BACK_CHORD * line->width &&
            v3_dot(in, out) < DOUBLED_BACK * v3_length(in) * v3_length(out)) {
            return i;
        }
    }
    return -1;
}

bool kwit_knots_check_turns(const kwit_knots *line) {
    int32_t index = find_reversal(line);
    if (index < 0) {
        return true;
    }
    bool closing = line->closed && (index == 0 || index == line->count - 1);
    return kwit_fail(
        line->loader, KWIT_BAD_FILE, line->origin,
        "'%s' doubles back on itself at point %d (counting from 0); %s", line->name,
        (int)line->items[index].point,
        closing ? "list the points in driving order, and if the road is not a loop, set 'closed: false'"
                : "list the points in driving order");
}

/* Where the source says which way the edges lie, they are exactly where its author wants them. */
static bool has_given_edges(const kwit_knots *line) {
    for (int32_t i = 0; i <= line->count; i++) {
        if (!kwit_is_zero(line->items[i].across)) {
            return true;
        }
    }
    return false;
}

/* Whether any rung lies at a slant to the road, or crosses or opposes the next. Nothing else can take width
 * away. */
static bool is_suspect(const kwit_outline *outline) {
    for (const kwit_rung *rung = outline->rungs; rung < outline->rungs + outline->count; rung++) {
        kwit_v3 forward = v3_unit(v3_sub(rung[1].centre, rung->centre), v3(0, 0, 0));
        if (v3_dot(v3_sub(rung->edge[0], rung->edge[1]), v3_sub(rung[1].edge[0], rung[1].edge[1])) < 0) {
            return true;
        }
        for (int k = 0; k < 2; k++) {
            kwit_v3 across = v3_unit(v3_sub(rung[k].edge[0], rung[k].edge[1]), v3(0, 0, 0));
            bool slants = v3_length(v3_cross(forward, across)) < NARROWED;
            if (slants || v3_dot(v3_sub(rung[1].edge[k], rung->edge[k]), forward) < 0) {
                return true;
            }
        }
    }
    return false;
}

/* m: the least width that the source gives between two of its points. */
static float given_width(const kwit_source_ribbon *ribbon, float from, float to) {
    float least = INFINITY;
    for (int32_t i = (int32_t)from; i <= (int32_t)ceilf(to); i++) {
        const float *width = ribbon->points[i % ribbon->count].width;
        least = kwit_minf(width[0] + width[1], least);
    }
    return least;
}

typedef struct narrowing {
    float share, width, point; /* at the worst station */
    float length;              /* m; the longest run below NARROWED */
} narrowing;

/* Lays trial stations, and compares their widths with the source's. */
static bool measure_narrowing(kwit_builder *builder, int32_t ribbon, const kwit_outline *outline,
                              float spacing, narrowing *found) {
    *found = (narrowing){.share = 1.0f};
    kwit_draft draft;
    if (!kwit_outline_sample(builder, ribbon, outline, spacing, &builder->loader->scratch, &draft)) {
        return false;
    }
    float run = 0;
    for (int32_t i = 0; i <= draft.strip.count; i++) {
        float width = draft.stations[i].width[0] + draft.stations[i].width[1];
        float share =
            width / given_width(&builder->source->ribbons[ribbon], draft.points[kwit_maxi(i - 1, 0)],
                                draft.points[kwit_mini(i + 1, draft.strip.count)]);
        run = share < NARROWED ? run + draft.strip.spacing : 0.0f;
        found->length = kwit_maxf(run, found->length);
        if (share < found->share) {
            *found = (narrowing){share, width, draft.points[i], found->length};
        }
    }
    return true;
}

/* `line` is left as it was. */
static bool lay_as_given(kwit_builder *builder, int32_t ribbon, kwit_knots line, float spacing,
                         kwit_outline *outline) {
    bool ready = builder->source->ribbons[ribbon].smooth
                     ? kwit_knots_spline(&line, spacing / RUNGS_PER_STATION)
                     : kwit_knots_detach(&line);
    return ready && kwit_outline_lay(builder, &line, outline);
}

static bool lay_mended(kwit_builder *builder, int32_t ribbon, kwit_knots *line, float spacing,
                       kwit_outline *outline) {
    double given_length = kwit_knots_length(line);
    kwit_mend_seam(line);
    if (!kwit_mend_noise(line) || !kwit_knots_check_turns(line)) {
        return false;
    }
    float step = spacing / RUNGS_PER_STATION;
    if (builder->source->ribbons[ribbon].smooth && !kwit_knots_spline(line, step)) {
        return false;
    }
    if (ribbon == 0 && kwit_knots_length(line) != given_length) {
        builder->track->source_length = kwit_knots_length(line);
    }
    narrowing found;
    if (!kwit_mend_corners(line, step) || !kwit_outline_lay_unfolded(builder, line, outline) ||
        !measure_narrowing(builder, ribbon, outline, spacing, &found)) {
        return false;
    }
    if (found.share < PINCHED) {
        kwit_knots_tell(
            line,
            "bends so tightly near point %d (counting from 0) that its inner edge folds over itself, "
            "and the road is cut to %.3g m there; ease the bend or narrow its inside",
            (int)(found.point + 0.5f), (double)found.width);
    }
    return true;
}

bool kwit_outline_make(kwit_builder *builder, int32_t ribbon, float spacing, kwit_outline *outline) {
    const kwit_source_ribbon *given = &builder->source->ribbons[ribbon];
    kwit_knots line = {.closed = ribbon == 0 && builder->source->closed,
                       .width = builder->track->width,
                       .loader = builder->loader,
                       .name = given->name,
                       .origin = given->at,
                       .reversed = builder->source->reversed,
                       .quiet = builder->quiet};
    if (!kwit_knots_read(&line, given->points, given->count, builder->track->space.origin)) {
        return false;
    }
    if (ribbon > 0) {
        line.width = kwit_source_median_width(given, false);
    }
    bool was_cut = kwit_mend_overshoot(&line);
    if (was_cut) {
        builder->track->source_length = kwit_knots_length(&line);
    }
    bool is_exact = has_given_edges(&line);
    if (!is_exact && (kwit_knots_are_noisy(&line) || find_reversal(&line) >= 0)) {
        return lay_mended(builder, ribbon, &line, spacing, outline);
    }
    line.width = builder->track->width;
    if (!kwit_knots_check_turns(&line) || !lay_as_given(builder, ribbon, line, spacing, outline)) {
        return false;
    }
    if (ribbon == 0 && given->smooth) {
        builder->track->source_length = outline->rungs[outline->count].distance;
    }
    narrowing found = {.share = 1.0f};
    if (!is_exact && is_suspect(outline) && !measure_narrowing(builder, ribbon, outline, spacing, &found)) {
        return false;
    }
    bool is_sound = found.share >= PINCHED && found.length < BRIEFLY * line.width;
    return is_sound || lay_mended(builder, ribbon, &line, spacing, outline);
}
