/* Rounds the corners that are tighter than the road's inside is wide. A disc is rolled into each corner, and
 * its rim replaces the centre line there. Its centre is where the two inner edges meet, so the road keeps its
 * width all the way round. */
#include "track/knots.h"

/* Radii, as shares of the inner width. They grow in turn, so that two corners with too little road between
 * them share it. The last leaves the inner edge a little length. */
static const float RADII[] = {0.3f, 0.55f, 0.8f, 1.03f};

#define LEAST_INSIDE 0.3f /* of the whole width, for a centre line that runs near one edge */
#define TOO_TIGHT 0.97f   /* of the radius, below which a bend is rounded; its own arc is then left alone */
#define STEEP 0.7f        /* sine of a slope on which a road without normals has no plane to bend in */
#define DEEPEST 40.0f     /* radii from a corner's tip to the disc's centre: a turn of about 177 degrees */
#define RECEDING 0.5f     /* radii beyond the nearest point, at which the search along a leg ends */
#define SETTLED 0.002f    /* radii by which the disc may miss a leg */
#define PARALLEL 0.999f   /* cosine at which two legs cannot hold a disc */

enum {
    MOST_ROLLS = 8,
    LEG_KNOTS = 256,
};

typedef struct corner {
    const kwit_knots *line;
    int32_t tip;
    kwit_v3 up;
    kwit_v3 axis; /* `up` in a left-hand corner, and its opposite in a right-hand one */
    float radius; /* m */
} corner;

/* Where a leg comes nearest to the disc's centre. */
typedef struct contact {
    int32_t span; /* counted on from the tip, without wrapping */
    kwit_v3 at;
    kwit_v3 inward; /* towards the centre, in the corner's plane; its length is the distance */
} contact;

static kwit_v3 flatten(kwit_v3 v, kwit_v3 up) {
    return v3_move(v, up, -v3_dot(v, up));
}

static kwit_v3 up_at(const kwit_knots *line, int32_t index) {
    return v3_unit(kwit_knot_of(line, index)->up, v3(0, 0, 1));
}

static int inner_side(const kwit_knots *line, int32_t index) {
    kwit_v3 axis = v3_cross(kwit_knots_chord(line, index - 1), kwit_knots_chord(line, index));
    return v3_dot(axis, up_at(line, index)) > 0 ? KWIT_LEFT : KWIT_RIGHT;
}

/* m: the radius that the road needs at a knot. Banking stands the inner half up, so that it needs less. */
static float needed_radius(const kwit_knots *line, int32_t index) {
    const kwit_knot *k = kwit_knot_of(line, index);
    float inside = kwit_maxf(k->width[inner_side(line, index)], LEAST_INSIDE * (k->width[0] + k->width[1]));
    return k->bank == 0 ? inside : inside * fabsf(kwit_cosf(k->bank));
}

static bool is_too_tight(const kwit_knots *line, int32_t index, float share) {
    kwit_v3 up = up_at(line, index);
    kwit_v3 in = kwit_knots_chord(line, index - 1);
    kwit_v3 out = kwit_knots_chord(line, index);
    float turn = v3_length(flatten(kwit_knots_turn(line, index), up));
    return fabsf(v3_dot(in, up)) < STEEP * v3_length(in) &&
           turn * TOO_TIGHT * share * needed_radius(line, index) > 0.5f * (v3_length(in) + v3_length(out));
}

/* `way` is -1 for the leg before the tip, and 1 for the leg after it. */
static contact touch(const corner *c, kwit_v3 centre, int32_t way) {
    const kwit_knots *line = c->line;
    int32_t most = way < 0 ? c->tip : line->count - c->tip;
    most = kwit_mini(line->closed ? line->count / 2 - 1 : most, LEG_KNOTS);
    contact best = {0};
    float nearest = INFINITY;
    for (int32_t k = 0; k < most; k++) {
        int32_t span = way < 0 ? c->tip - 1 - k : c->tip + k;
        kwit_v3 a = kwit_knot_at(line, span);
        kwit_v3 b = kwit_knot_at(line, span + 1);
        float t = kwit_segment_foot(flatten(v3_sub(a, centre), c->up), flatten(v3_sub(b, centre), c->up),
                                    v3(0, 0, 0));
        kwit_v3 at = v3_lerp(a, b, t);
        kwit_v3 inward = flatten(v3_sub(centre, at), c->up);
        if (v3_length(inward) > nearest + RECEDING * c->radius) {
            break;
        }
        if (v3_length(inward) < nearest) {
            nearest = v3_length(inward);
            best = (contact){span, at, inward};
        }
    }
    return best;
}

/* Between the two legs, as they run within a radius or so of the tip. */
static kwit_v3 bisect(const corner *c) {
    kwit_v3 sum = v3(0, 0, 0);
    for (int32_t way = -1; way <= 1; way += 2) {
        kwit_v3 leg = v3(0, 0, 0);
        for (int32_t k = 1; k <= LEG_KNOTS && v3_length(leg) < c->radius; k++) {
            leg = v3_sub(kwit_knot_at(c->line, c->tip + way * k), kwit_knot_at(c->line, c->tip));
        }
        sum = v3_add(sum, v3_unit(leg, v3(0, 0, 0)));
    }
    return v3_unit(flatten(sum, c->up), v3(0, 0, 0));
}

/* Newton's method on the distances to the two legs. False if the disc does not fit. */
static bool roll_disc(const corner *c, contact legs[2]) {
    kwit_v3 tip = kwit_knot_at(c->line, c->tip);
    kwit_v3 inward = bisect(c);
    kwit_v3 centre = v3_move(tip, inward, c->radius);
    for (int roll = 0; roll < MOST_ROLLS && v3_length(v3_sub(centre, tip)) < DEEPEST * c->radius; roll++) {
        kwit_v3 normals[2];
        float misses[2];
        for (int leg = 0; leg < 2; leg++) {
            legs[leg] = touch(c, centre, 2 * leg - 1);
            /* A centre that has slipped out across a leg must come back in. */
            kwit_v3 inside = v3_cross(c->axis, kwit_knots_chord(c->line, legs[leg].span));
            float sign = kwit_signf(v3_dot(legs[leg].inward, inside));
            normals[leg] = v3_unit(v3_scale(legs[leg].inward, sign), inward);
            misses[leg] = c->radius - sign * v3_length(legs[leg].inward);
        }
        if (fabsf(misses[0]) + fabsf(misses[1]) < SETTLED * c->radius) {
            return true;
        }
        float cosine = v3_dot(normals[0], normals[1]);
        if (fabsf(cosine) > PARALLEL) {
            return false;
        }
        for (int leg = 0; leg < 2; leg++) {
            centre = v3_move(centre, normals[leg],
                             (misses[leg] - cosine * misses[!leg]) / (1.0f - cosine * cosine));
        }
    }
    return false;
}

/* Spreads the knots between the two contacts over the disc's rim. */
static void lay_arc(const corner *c, const contact legs[2]) {
    kwit_v3 axis = c->axis;
    kwit_v3 spoke = v3_scale(legs[0].inward, -1.0f);
    kwit_v3 centre = v3_add(legs[0].at, legs[0].inward);
    float angle = kwit_atan2f(v3_dot(v3_cross(legs[0].inward, legs[1].inward), axis),
                              v3_dot(legs[0].inward, legs[1].inward));
    float climb = v3_dot(v3_sub(legs[1].at, legs[0].at), c->up);
    int32_t count = legs[1].span - legs[0].span;
    for (int32_t k = 0; angle > 0 && k < count; k++) {
        float t = ((float)k + 0.5f) / (float)count;
        kwit_v3 at = v3_move(v3_move(centre, c->up, t * climb), spoke, kwit_cosf(t * angle));
        kwit_knot_of(c->line, legs[0].span + 1 + k)->at =
            v3_move(at, v3_cross(axis, spoke), kwit_sinf(t * angle));
    }
}

static void round_corners(kwit_knots *line, float share) {
    for (int32_t i = !line->closed; i < line->count; i++) {
        if (!is_too_tight(line, i, share)) {
            continue;
        }
        int32_t last = i;
        while (last + 1 < line->count && is_too_tight(line, last + 1, share) &&
               inner_side(line, last + 1) == inner_side(line, i)) {
            last++;
        }
        int32_t tip = (i + last) / 2;
        kwit_v3 up = up_at(line, tip);
        corner c = {line, tip, up, v3_scale(up, kwit_side_sign(inner_side(line, tip))),
                    share * needed_radius(line, tip)};
        contact legs[2];
        if (roll_disc(&c, legs)) {
            lay_arc(&c, legs);
        }
        i = last;
    }
    kwit_knots_close(line);
}

/* A rounded corner is still the road that was drawn, unless it no longer covers the drawn point. */
static void tell_of_cuts(const kwit_knots *line, const kwit_knot *drawn) {
    const kwit_knot *worst = NULL;
    float deepest = 0;
    for (int32_t i = 0; i < line->count; i++) {
        float moved = v3_length(v3_sub(line->items[i].at, drawn[i].at));
        if (moved > drawn[i].width[!inner_side(line, i)] && moved > kwit_maxf(deepest, 0.5f * line->width)) {
            deepest = moved;
            worst = &drawn[i];
        }
    }
    if (worst) {
        kwit_knots_tell(line,
                        "turns too sharply for its width at point %d (counting from 0), so the road turns "
                        "%.3g m short of it; to reach that point, draw the bend with more points",
                        (int)(worst->point + 0.5f), (double)deepest);
    }
}

bool kwit_mend_corners(kwit_knots *line, float spacing) {
    if (!kwit_knots_resample(line, spacing)) {
        return false;
    }
    const kwit_knot *drawn = line->items;
    if (!kwit_knots_detach(line)) {
        return false;
    }
    for (size_t i = 0; i < KWIT_COUNT(RADII); i++) {
        round_corners(line, RADII[i]);
    }
    tell_of_cuts(line, drawn);
    return true;
}
