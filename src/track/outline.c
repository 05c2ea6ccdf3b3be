/* From a ribbon's points to its outline: the spline, if it has one, and a rung across each point. */
#include "track/build.h"

#define SAME_POINT 1e-4f /* road widths within which a point repeats the one before */
#define CROWDED 0.02f    /* road widths; between points this close, rounding swamps the direction */
/* Sines of the slope. On a level road, left is horizontal. From STEEP to SHEER that rule fades out, and left
 * is carried on from the previous point instead. */
#define STEEP 0.5f
#define SHEER 0.9f
/* Ratios of the two chords at a point. Up to EVEN_CHORDS the spline follows the circle through the three
 * points. From STRAIGHT_CHORD the longer chord is treated as a straight. */
#define EVEN_CHORDS 1.5f
#define STRAIGHT_CHORD 4.0f
#define DOUBLED_BACK (-0.998f)  /* cosine of a turn that no road makes */
#define DOUBLED_BACK_CHORD 0.5f /* road widths; a shorter step backwards is only noise */
/* Spans are cut into pieces with this odd rounding, so that a round length is never on the boundary between
 * two counts, where a change of scale could tip it. */
#define PIECE_ROUNDING 0.37f

enum {
    MEDIAN_STEPS = 32,
    RUNGS_PER_STATION = 2,
};

/* A source point, relative to the track's origin. */
typedef struct knot {
    kwit_v3 at, up, across;
    float width[2], bank, point;
} knot;

typedef struct knots {
    knot *items; /* items[count] ends it */
    int32_t count;
    bool closed;
} knots;

static double chord(const kwit_source_ribbon *ribbon, int32_t i) {
    kwit_vec3 a = ribbon->points[i].at;
    kwit_vec3 b = ribbon->points[(i + 1) % ribbon->count].at;
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) + (b.z - a.z) * (b.z - a.z));
}

double kwit_source_length(const kwit_source_ribbon *ribbon, bool closed) {
    double length = 0;
    for (int32_t i = 0; i < ribbon->count - !closed; i++) {
        length += chord(ribbon, i);
    }
    return length;
}

static float span_width(const kwit_source_ribbon *ribbon, int32_t i) {
    const float *a = ribbon->points[i].width;
    const float *b = ribbon->points[(i + 1) % ribbon->count].width;
    return 0.5f * ((a[0] + a[1]) + (b[0] + b[1]));
}

/* By bisection, which needs neither memory nor a sort. */
float kwit_source_median_width(const kwit_source_ribbon *ribbon, bool closed) {
    double half = 0.5 * kwit_source_length(ribbon, closed);
    float low = span_width(ribbon, 0);
    float high = low;
    for (int32_t i = 0; i < ribbon->count - !closed; i++) {
        low = kwit_minf(low, span_width(ribbon, i));
        high = kwit_maxf(high, span_width(ribbon, i));
    }
    for (int step = 0; step < MEDIAN_STEPS && low < high; step++) {
        float middle = 0.5f * (low + high);
        double narrower = 0;
        for (int32_t i = 0; i < ribbon->count - !closed; i++) {
            narrower += span_width(ribbon, i) <= middle ? chord(ribbon, i) : 0;
        }
        if (narrower >= half) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return high;
}

kwit_v3 kwit_build_point(const kwit_builder *builder, kwit_vec3 at) {
    kwit_vec3 origin = builder->track->space.origin;
    return v3((float)(at.x - origin.x), (float)(at.y - origin.y), (float)(at.z - origin.z));
}

static bool is_zero(kwit_v3 v) {
    return v3_dot(v, v) == 0.0f;
}

/* Whether a point adds nothing between the last knot and the point after it. */
static bool is_crowded(const kwit_builder *builder, const knot *last, const knot *k, kwit_vec3 after) {
    float change = fabsf(k->width[0] - last->width[0]) + fabsf(k->width[1] - last->width[1]);
    float gaps =
        v3_length(v3_sub(k->at, last->at)) + v3_length(v3_sub(kwit_build_point(builder, after), k->at));
    return gaps + change < CROWDED * builder->track->width;
}

static bool make_knots(kwit_builder *builder, int32_t index, knots *out) {
    const kwit_source_ribbon *ribbon = &builder->source->ribbons[index];
    bool closed = index == 0 && builder->source->closed;
    knot *items = kwit_build_scratch(builder, (size_t)ribbon->count + 1, sizeof *items);
    if (!items) {
        return false;
    }
    float same = SAME_POINT * builder->track->width;
    int32_t count = 0;
    for (int32_t i = 0; i < ribbon->count + closed; i++) {
        const kwit_source_point *p = &ribbon->points[i % ribbon->count];
        knot next = {
            kwit_build_point(builder, p->at), v3_unit(p->up, v3(0, 0, 0)), v3_unit(p->across, v3(0, 0, 0)),
            {p->width[0], p->width[1]},       p->bank * KWIT_DEGREE,       (float)i};
        if (count > 0 && i + 1 < ribbon->count && is_crowded(builder, &items[count - 1], &next, p[1].at)) {
            continue;
        }
        if (count == 0 || v3_length(v3_sub(next.at, items[count - 1].at)) > same) {
            items[count++] = next;
        } else if (i == ribbon->count) {
            items[count - 1] = next;
        }
    }
    *out = (knots){items, count - 1, closed};
    return out->count >= (closed ? 3 : 1) ||
           kwit_fail(builder->loader, KWIT_BAD_FILE, ribbon->at,
                     "'%s' has too few distinct points; give it at least %d", ribbon->name, closed ? 3 : 2);
}

static kwit_v3 knot_at(const knots *line, int32_t i) {
    return line->items[kwit_index_around(i, line->count, line->closed)].at;
}

static bool check_turns(kwit_builder *builder, int32_t index, const knots *line) {
    for (int32_t i = !line->closed; i < line->count; i++) {
        kwit_v3 in = v3_sub(knot_at(line, i), knot_at(line, i - 1));
        kwit_v3 out = v3_sub(knot_at(line, i + 1), knot_at(line, i));
        if (kwit_minf(v3_length(in), v3_length(out)) > DOUBLED_BACK_CHORD * builder->track->width &&
            v3_dot(in, out) < DOUBLED_BACK * v3_length(in) * v3_length(out)) {
            const kwit_source_ribbon *ribbon = &builder->source->ribbons[index];
            return kwit_fail(builder->loader, KWIT_BAD_FILE, ribbon->at,
                             "'%s' doubles back on itself at point %d (counting from 0); list the points in "
                             "driving order",
                             ribbon->name, (int)line->items[i].point);
        }
    }
    return true;
}

/* The tangent of the circle through a knot and its neighbours. It leans towards the shorter chord, which
 * would make a long straight bulge before a tight bend, so a much longer chord sets the direction instead. */
static kwit_v3 inner_tangent(const knots *line, int32_t i) {
    kwit_v3 in = v3_sub(knot_at(line, i), knot_at(line, i - 1));
    kwit_v3 out = v3_sub(knot_at(line, i + 1), knot_at(line, i));
    float before = v3_length(in);
    float after = v3_length(out);
    float straight = kwit_rampf(kwit_maxf(before / after, after / before), EVEN_CHORDS, STRAIGHT_CHORD);
    float weight = kwit_lerpf(before / (before + after), before > after ? 0.0f : 1.0f, straight);
    out = v3_scale(out, 1.0f / after);
    return v3_unit(v3_lerp(v3_scale(in, 1.0f / before), out, weight), out);
}

/* The spline's derivative at knot `i`, for the span that starts at `span`. An open end has no curvature. */
static kwit_v3 derivative(const knots *line, int32_t span, int32_t i) {
    kwit_v3 along = v3_sub(knot_at(line, span + 1), knot_at(line, span));
    float length = v3_length(along);
    bool end = !line->closed && (i == 0 || i == line->count);
    if (end && line->count == 1) {
        return along;
    }
    kwit_v3 tangent = inner_tangent(line, end ? 2 * span + 1 - i : i);
    /* The length with which a cubic follows a circular arc. */
    float arc = 2.0f * length / (1.0f + kwit_maxf(v3_dot(tangent, along) / length, 0.0f));
    kwit_v3 inner = v3_scale(tangent, arc);
    return end ? v3_move(v3_scale(along, 1.5f), inner, -0.5f) : inner;
}

static knot spline_knot(const knot *a, const knot *b, const kwit_v3 derivatives[2], float t) {
    float ease = t * t * (3.0f - 2.0f * t);
    knot k = {
        .at = v3_lerp(a->at, b->at, ease),
        .width = {kwit_lerpf(a->width[0], b->width[0], ease), kwit_lerpf(a->width[1], b->width[1], ease)},
        .bank = kwit_lerpf(a->bank, b->bank, ease),
        .point = kwit_lerpf(a->point, b->point, t)};
    k.at = v3_move(k.at, derivatives[0], t * (1.0f - t) * (1.0f - t));
    k.at = v3_move(k.at, derivatives[1], t * t * (t - 1.0f));
    if (!is_zero(a->up) || !is_zero(b->up)) {
        k.up = v3_lerp(is_zero(a->up) ? v3(0, 0, 1) : a->up, is_zero(b->up) ? v3(0, 0, 1) : b->up, t);
    }
    if (!is_zero(a->across) && !is_zero(b->across)) {
        k.across = v3_unit(v3_lerp(a->across, b->across, t), a->across);
    }
    return k;
}

static int32_t span_pieces(const knots *line, int32_t span, float step) {
    return 1 +
           (int32_t)(v3_length(v3_sub(knot_at(line, span + 1), knot_at(line, span))) / step + PIECE_ROUNDING);
}

static bool spline(kwit_builder *builder, knots *line, float step) {
    int32_t count = 0;
    for (int32_t i = 0; i < line->count; i++) {
        count += span_pieces(line, i, step);
    }
    knot *items = kwit_build_scratch(builder, (size_t)count + 1, sizeof *items);
    if (!items) {
        return false;
    }
    knot *next = items;
    for (int32_t i = 0; i < line->count; i++) {
        kwit_v3 derivatives[2] = {derivative(line, i, i), derivative(line, i, i + 1)};
        int32_t pieces = span_pieces(line, i, step);
        for (int32_t k = 0; k < pieces; k++) {
            *next++ =
                spline_knot(&line->items[i], &line->items[i + 1], derivatives, (float)k / (float)pieces);
        }
    }
    *next = line->items[line->count];
    line->items = items;
    line->count = count;
    return true;
}

static kwit_v3 knot_forward(const knots *line, int32_t i) {
    return v3_unit(v3_sub(knot_at(line, i + 1), knot_at(line, i - 1)), v3(1, 0, 0));
}

/* Gives each knot its `across`. Without a normal the road is level. On a steep part, left is carried on from
 * the previous knot, and the road may come out upside down. So a vertical loop needs nothing but its points.
 */
static void find_lefts(knots *line) {
    kwit_v3 carried = v3_unit(v3_cross(v3(0, 0, 1), knot_forward(line, 0)), v3(0, 1, 0));
    float way_up = 1.0f;
    bool may_turn_over = false;
    for (int32_t i = 0; i <= line->count; i++) {
        knot *k = &line->items[i];
        kwit_v3 forward = knot_forward(line, i);
        kwit_v3 level = v3_unit(v3_cross(v3(0, 0, 1), forward), carried);
        bool given = !is_zero(k->across) || !is_zero(k->up);
        float steepness = kwit_rampf(fabsf(forward.z), STEEP, SHEER);
        carried = v3_unit(v3_move(carried, forward, -v3_dot(carried, forward)), carried);
        if (may_turn_over) {
            way_up = kwit_signf(v3_dot(level, carried));
        }
        kwit_v3 left = v3_unit(v3_lerp(v3_scale(level, way_up), carried, steepness), carried);
        if (given) {
            left = is_zero(k->across) ? v3_unit(v3_cross(k->up, forward), left) : k->across;
        }
        if (given || steepness == 0) {
            carried = left;
        }
        may_turn_over = given || steepness > 0;
        kwit_v3 up = v3_unit(v3_cross(forward, left), v3(0, 0, 1));
        k->across =
            k->bank == 0 ? left : v3_move(v3_scale(left, kwit_cosf(k->bank)), up, -kwit_sinf(k->bank));
    }
    if (line->closed) {
        line->items[line->count].across = line->items[0].across;
    }
}

bool kwit_outline_make(kwit_builder *builder, int32_t ribbon, float spacing, kwit_outline *outline) {
    knots line;
    if (!make_knots(builder, ribbon, &line) || !check_turns(builder, ribbon, &line) ||
        (builder->source->ribbons[ribbon].smooth && !spline(builder, &line, spacing / RUNGS_PER_STATION))) {
        return false;
    }
    kwit_rung *rungs = kwit_build_keep(builder, (size_t)line.count + 1, sizeof *rungs);
    if (!rungs) {
        return false;
    }
    find_lefts(&line);
    double distance = 0;
    for (int32_t i = 0; i <= line.count; i++) {
        const knot *k = &line.items[i];
        distance += i > 0 ? v3_length(v3_sub(k->at, k[-1].at)) : 0.0f;
        rungs[i] = (kwit_rung){
            .centre = k->at,
            .edge = {v3_move(k->at, k->across, k->width[0]), v3_move(k->at, k->across, -k->width[1])},
            .up = v3_unit(v3_cross(knot_forward(&line, i), k->across), v3(0, 0, 1)),
            .distance = (float)distance,
            .point = k->point};
    }
    KWIT_ASSERT(line.count >= 1);
    *outline = (kwit_outline){rungs, line.count, line.closed};
    return true;
}
