/* From a ribbon's points to its outline: the spline, if it has one, and a rung across each point. */
#include "track/build.h"

/* Sines of the slope. On a level road, left is horizontal. From STEEP to SHEER that rule fades out, and left
 * is carried on from the previous point instead. */
#define STEEP 0.5f
#define SHEER 0.9f
/* Ratios of the two chords at a point. Up to EVEN_CHORDS the spline follows the circle through the three
 * points. From STRAIGHT_CHORD the longer chord is treated as a straight. */
#define EVEN_CHORDS 1.5f
#define STRAIGHT_CHORD 4.0f
/* Spans are cut into pieces with this odd rounding, so that a round length is never on the boundary between
 * two counts, where a change of scale could tip it. */
#define PIECE_ROUNDING 0.37f
#define FOLD_LIMIT 0.99f /* a bend's inner width over its radius, at which a mended road is cut off */

enum {
    MEDIAN_STEPS = 32,
};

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

/* The tangent of the circle through a knot and its neighbours. It leans towards the shorter chord, which
 * would make a long straight bulge before a tight bend, so a much longer chord sets the direction instead. */
static kwit_v3 inner_tangent(const kwit_knots *line, int32_t i) {
    kwit_v3 in = v3_sub(kwit_knot_at(line, i), kwit_knot_at(line, i - 1));
    kwit_v3 out = v3_sub(kwit_knot_at(line, i + 1), kwit_knot_at(line, i));
    float before = v3_length(in);
    float after = v3_length(out);
    float straight = kwit_rampf(kwit_maxf(before / after, after / before), EVEN_CHORDS, STRAIGHT_CHORD);
    float weight = kwit_lerpf(before / (before + after), before > after ? 0.0f : 1.0f, straight);
    out = v3_scale(out, 1.0f / after);
    return v3_unit(v3_lerp(v3_scale(in, 1.0f / before), out, weight), out);
}

/* The spline's derivative at knot `i`, for the span that starts at `span`. An open end has no curvature. */
static kwit_v3 derivative(const kwit_knots *line, int32_t span, int32_t i) {
    kwit_v3 along = v3_sub(kwit_knot_at(line, span + 1), kwit_knot_at(line, span));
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

static kwit_knot spline_knot(const kwit_knot *a, const kwit_knot *b, const kwit_v3 derivatives[2], float t) {
    float ease = t * t * (3.0f - 2.0f * t);
    kwit_knot k = kwit_knot_between(a, b, t);
    kwit_knot eased = kwit_knot_between(a, b, ease);
    k.at = eased.at;
    k.width[0] = eased.width[0];
    k.width[1] = eased.width[1];
    k.bank = eased.bank;
    k.at = v3_move(k.at, derivatives[0], t * (1.0f - t) * (1.0f - t));
    k.at = v3_move(k.at, derivatives[1], t * t * (t - 1.0f));
    return k;
}

static int32_t span_pieces(const kwit_knots *line, int32_t span, float step) {
    return 1 + (int32_t)(v3_length(v3_sub(kwit_knot_at(line, span + 1), kwit_knot_at(line, span))) / step +
                         PIECE_ROUNDING);
}

bool kwit_knots_spline(kwit_knots *line, float step) {
    int32_t count = 0;
    for (int32_t i = 0; i < line->count; i++) {
        count += span_pieces(line, i, step);
    }
    kwit_knot *items =
        kwit_loader_take(line->loader, &line->loader->scratch, (size_t)count + 1, sizeof *items);
    if (!items) {
        return false;
    }
    kwit_knot *next = items;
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

/* The direction of the road at a knot. */
typedef kwit_v3 direction(const kwit_knots *line, int32_t i);

static kwit_v3 between_neighbours(const kwit_knots *line, int32_t i) {
    return v3_unit(v3_sub(kwit_knot_at(line, i + 1), kwit_knot_at(line, i - 1)), v3(1, 0, 0));
}

/* Unlike the line between the neighbours, it does not lean to the longer chord. */
static kwit_v3 bisector(const kwit_knots *line, int32_t i) {
    kwit_v3 in = v3_unit(kwit_knots_chord(line, i - 1), v3(0, 0, 0));
    return v3_unit(v3_add(in, v3_unit(kwit_knots_chord(line, i), v3(0, 0, 0))), v3(1, 0, 0));
}

/* Gives each knot its `across`. Without a normal the road is level. On a steep part, left is carried on from
 * the previous knot, and the road may come out upside down. So a vertical loop needs nothing but its points.
 */
static void find_lefts(kwit_knots *line, direction *knot_forward) {
    kwit_v3 carried = v3_unit(v3_cross(v3(0, 0, 1), knot_forward(line, 0)), v3(0, 1, 0));
    float way_up = 1.0f;
    bool may_turn_over = false;
    for (int32_t i = 0; i <= line->count; i++) {
        kwit_knot *k = &line->items[i];
        kwit_v3 forward = knot_forward(line, i);
        kwit_v3 level = v3_unit(v3_cross(v3(0, 0, 1), forward), carried);
        bool given = !kwit_is_zero(k->across) || !kwit_is_zero(k->up);
        float steepness = kwit_rampf(fabsf(forward.z), STEEP, SHEER);
        carried = v3_unit(v3_move(carried, forward, -v3_dot(carried, forward)), carried);
        if (may_turn_over) {
            way_up = kwit_signf(v3_dot(level, carried));
        }
        kwit_v3 left = v3_unit(v3_lerp(v3_scale(level, way_up), carried, steepness), carried);
        if (given) {
            left = kwit_is_zero(k->across) ? v3_unit(v3_cross(k->up, forward), left) : k->across;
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

void kwit_knots_find_ups(kwit_knots *line) {
    find_lefts(line, between_neighbours);
    for (int32_t i = 0; i <= line->count; i++) {
        kwit_knot *k = &line->items[i];
        k->up = v3_unit(v3_cross(between_neighbours(line, i), k->across), v3(0, 0, 1));
        k->across = v3(0, 0, 0);
        k->bank = 0;
    }
}

/* Narrows the inside of each bend until its edge no longer runs backwards. */
static void unfold(kwit_knots *line) {
    for (int32_t i = 0; i < line->count; i++) {
        kwit_knot *k = &line->items[i];
        kwit_v3 along = kwit_knots_chord(line, i);
        for (int side = 0; side < 2; side++) {
            for (int end = 0; end < 2; end++) {
                float closing = kwit_side_sign(side) * v3_dot(v3_sub(k->across, k[1].across), along);
                if (closing * k[end].width[side] > FOLD_LIMIT * v3_dot(along, along)) {
                    k[end].width[side] = FOLD_LIMIT * v3_dot(along, along) / closing;
                }
            }
        }
    }
    for (int side = 0; line->closed && side < 2; side++) {
        float least = kwit_minf(line->items[0].width[side], line->items[line->count].width[side]);
        line->items[0].width[side] = line->items[line->count].width[side] = least;
    }
}

static bool lay_rungs(kwit_builder *builder, const kwit_knots *line, direction *knot_forward,
                      kwit_outline *outline) {
    kwit_rung *rungs = kwit_build_keep(builder, (size_t)line->count + 1, sizeof *rungs);
    if (!rungs) {
        return false;
    }
    double distance = 0;
    for (int32_t i = 0; i <= line->count; i++) {
        const kwit_knot *k = &line->items[i];
        distance += i > 0 ? v3_length(v3_sub(k->at, k[-1].at)) : 0.0f;
        rungs[i] = (kwit_rung){
            .centre = k->at,
            .edge = {v3_move(k->at, k->across, k->width[0]), v3_move(k->at, k->across, -k->width[1])},
            .up = v3_unit(v3_cross(knot_forward(line, i), k->across), v3(0, 0, 1)),
            .distance = (float)distance,
            .point = k->point};
    }
    KWIT_ASSERT(line->count >= 1);
    *outline = (kwit_outline){rungs, line->count, line->closed};
    return true;
}

bool kwit_outline_lay(kwit_builder *builder, kwit_knots *line, kwit_outline *outline) {
    find_lefts(line, between_neighbours);
    return lay_rungs(builder, line, between_neighbours, outline);
}

bool kwit_outline_lay_unfolded(kwit_builder *builder, kwit_knots *line, kwit_outline *outline) {
    find_lefts(line, bisector);
    unfold(line);
    return lay_rungs(builder, line, bisector, outline);
}
