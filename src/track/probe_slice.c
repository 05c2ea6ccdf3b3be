/* Measures one cross-section. From a foot on the road it walks out to each side, sampling the ground, and
 * bisects wherever the ground changes. Rays cast sideways find the walls, however thin. */
#include "track/probe.h"

/* In headrooms. */
#define KERB 0.07f     /* a higher step, up or down, ends the road */
#define KNEE 0.25f     /* a higher one is a wall or a drop */
#define RAIL 0.5f      /* the height of a second ray, for a barrier that is open underneath */
#define NARROWEST 0.6f /* anything narrower is the top of a wall, and no road */

/* Slopes across the slice, from the plane of the ground at its foot. */
#define SHOULDER 0.45f /* a steeper one ends the road */
#define CLIFF 1.0f     /* a steeper one is a wall or a drop */

/* In road widths. */
#define ASIDE 0.75f  /* from the guide, within which a foot is looked for */
#define BANKING 0.6f /* from the foot, within which the ground decides the banking */

#define ASIDE_SLOPE 0.1f /* m more of height that is searched for each m aside */

enum {
    MOST_STEPS = 64,     /* across one side; they grow longer if they must */
    RUN_OFF_STRIDE = 2,  /* times as coarsely as the road that run-off is sampled */
    RECENT_PATCHES = 16, /* that a tagged sample may belong to */
};

typedef struct sample {
    float out, height; /* m from the foot */
    float slope;       /* m of rise for each m out */
    kwit_touch touch;
} sample;

typedef struct walk {
    kwit_survey *survey;
    int32_t index;
    kwit_v3 foot, out, up;
    float foot_offset, sign; /* m to the left of the guide; 1 when walking to the left */
    float limit;             /* m to which the road may reach */
    kwit_ground worst;       /* that still counts as road */
    sample ray;              /* from which the last ray was cast sideways */
    float clear;             /* m out to which that ray met nothing */
    bool walled;             /* what it met there is a wall */
    kwit_v3 rim;             /* the furthest road that counts towards the banking */
    kwit_mean grip, speed;
} walk;

static kwit_v3 place(const walk *w, float out, float height) {
    return v3_move(v3_move(w->foot, w->out, out), w->up, height);
}

static float carried_on(const sample *from, float out) {
    return from->height + from->slope * (out - from->out);
}

static sample sample_of(const walk *w, float out, const kwit_touch *touch) {
    const float least_upright = 0.01f; /* keeps a sheer face's slope finite */
    float upright = kwit_maxf(v3_dot(touch->normal, w->up), least_upright);
    return (sample){out, v3_dot(v3_sub(touch->at, w->foot), w->up), -v3_dot(touch->normal, w->out) / upright,
                    *touch};
}

/* Casts a ray outwards, `lift` m above the ground at `last`. Returns the m out at which it ends. */
static float cast_out(const walk *w, const sample *last, float lift, float end, bool *is_wall) {
    kwit_touch touch;
    *is_wall = false;
    if (!kwit_probe_cast(w->survey->prober, place(w, last->out, last->height + lift),
                         place(w, end, carried_on(last, end) + lift), &touch)) {
        return end;
    }
    float out = v3_dot(v3_sub(touch.at, w->foot), w->out);
    *is_wall = touch.ground == KWIT_GROUND_WALL || sample_of(w, out, &touch).slope > CLIFF;
    return out;
}

/* One pair of rays serves for as long as the ground stays parallel to them. An upright wall leans over a
 * banked road, so the upper ray stops short of what the lower one met. */
static bool is_behind_wall(walk *w, const sample *last, float out) {
    float headroom = w->survey->prober->headroom;
    float knee = KNEE * headroom;
    bool has_strayed = fabsf(carried_on(last, out) - carried_on(&w->ray, out)) > 0.5f * knee;
    if (has_strayed || (out > w->clear && !w->walled)) {
        w->ray = *last;
        w->clear = cast_out(w, last, knee, kwit_maxf(w->limit + w->survey->run_off, out), &w->walled);
        bool railed = false;
        if (w->clear - knee > last->out) {
            float rail = cast_out(w, last, RAIL * headroom, w->clear - knee, &railed);
            w->clear = railed ? rail : w->clear;
        }
        w->walled = w->walled || railed;
    }
    return w->walled && out >= w->clear;
}

static sample look(walk *w, const sample *last, float out) {
    kwit_prober *prober = w->survey->prober;
    if (!prober->desc.lookup && is_behind_wall(w, last, out)) {
        return (sample){.out = out, .touch.ground = KWIT_GROUND_WALL};
    }
    kwit_touch touch;
    if (!kwit_probe_ground(prober, place(w, last->out, last->height), place(w, out, carried_on(last, out)),
                           w->up, KNEE * prober->headroom, prober->headroom, &touch)) {
        return (sample){.out = out, .touch.ground = KWIT_GROUND_DROP};
    }
    return sample_of(w, out, &touch);
}

/* What `next` is to a vehicle that comes from `last`. */
static kwit_ground judge(const walk *w, const sample *last, const sample *next) {
    if (next->touch.ground >= KWIT_GROUND_WALL) {
        return next->touch.ground;
    }
    float headroom = w->survey->prober->headroom;
    if (fabsf(next->slope) > CLIFF) {
        bool is_overhang = next->height - carried_on(last, next->out) > KERB * headroom;
        return next->slope > 0 || is_overhang ? KWIT_GROUND_WALL : KWIT_GROUND_DROP;
    }
    /* The step is what a crease between the two slopes cannot account for. */
    float run = next->out - last->out;
    float rise = next->height - last->height;
    float step = rise - kwit_clampf(rise, run * kwit_minf(last->slope, next->slope),
                                    run * kwit_maxf(last->slope, next->slope));
    if (fabsf(step) > KNEE * headroom) {
        return step > 0 ? KWIT_GROUND_WALL : KWIT_GROUND_DROP;
    }
    bool ends_road = fabsf(step) > KERB * headroom || fabsf(next->slope) > SHOULDER;
    return ends_road ? KWIT_GROUND_RUN_OFF : next->touch.ground;
}

/* ---- What the surface is like ---- */

static void add_to_mean(kwit_mean *mean, float value) {
    if (value >= 0) {
        mean->sum += value;
        mean->count++;
    }
}

static void note_patch(const walk *w, const sample *s) {
    kwit_survey *survey = w->survey;
    float offset = w->foot_offset + w->sign * s->out;
    float near = 1.5f * survey->step;
    float spacing = v3_length(kwit_knots_chord(&survey->guide, 0));
    for (int32_t i = kwit_maxi(survey->patch_count - RECENT_PATCHES, 0); i < survey->patch_count; i++) {
        kwit_patch *p = &survey->patches[i];
        if (p->tag == s->touch.tag && p->last >= w->index - 1 && offset > p->low - near &&
            offset < p->high + near && (float)(w->index - p->first) * spacing < survey->guide.width) {
            p->centre = v3_lerp(p->centre, s->touch.at, 1.0f / (float)++p->samples);
            p->low = kwit_minf(p->low, offset);
            p->high = kwit_maxf(p->high, offset);
            p->last = w->index;
            return;
        }
    }
    if (survey->patch_count <= KWIT_MAX_SPOTS) {
        survey->patches[survey->patch_count++] =
            (kwit_patch){s->touch.tag, s->touch.at, offset, offset, w->index, w->index, 1};
    }
}

static void note_road(walk *w, const sample *s) {
    const kwit_source *source = w->survey->prober->source;
    bool is_slow = s->touch.ground == KWIT_GROUND_RUN_OFF;
    float usual_grip = is_slow ? source->off_road_grip : 1.0f;
    float usual_speed = is_slow ? source->off_road_speed : 1.0f;
    add_to_mean(&w->grip, s->touch.grip > 0 ? s->touch.grip : usual_grip);
    add_to_mean(&w->speed, s->touch.speed > 0 ? s->touch.speed : usual_speed);
    if (s->touch.tag && w->survey->patches) {
        note_patch(w, s);
    }
}

static void note_run_off(const walk *w, const sample *s) {
    if (s->touch.ground == KWIT_GROUND_RUN_OFF) {
        add_to_mean(&w->survey->prober->run_off_grip, s->touch.grip);
        add_to_mean(&w->survey->prober->run_off_speed, s->touch.speed);
    }
}

/* ---- Walking ---- */

/* Moves `last` outwards, as far as `end` or until the ground is worse than it may be. Returns that ground,
 * and its first sample in `next`, or KWIT_GROUND_ROAD on reaching `end`. */
static kwit_ground advance(walk *w, bool on_road, float end, sample *last, sample *next) {
    kwit_ground worst = on_road ? w->worst : KWIT_GROUND_RUN_OFF;
    float stride = on_road ? 1.0f : RUN_OFF_STRIDE;
    float step = kwit_maxf(stride * w->survey->step, (end - last->out) / MOST_STEPS);
    float fine = step * stride * w->survey->fine / w->survey->step;
    while (last->out < end) {
        *next = look(w, last, kwit_minf(last->out + step, end));
        while (judge(w, last, next) > worst && next->out - last->out > fine) {
            sample middle = look(w, last, 0.5f * (last->out + next->out));
            *(judge(w, last, &middle) > worst ? next : last) = middle;
        }
        kwit_ground ground = judge(w, last, next);
        if (ground <= worst) {
            *last = *next;
        }
        if (on_road && last->out <= BANKING * w->survey->guide.width) {
            w->rim = place(w, last->out, last->height);
        }
        if (ground > worst) {
            return ground;
        }
        if (on_road) {
            note_road(w, last);
        } else {
            note_run_off(w, last);
        }
    }
    return KWIT_GROUND_ROAD;
}

/* m along the ground, and not along the plane at the foot. */
static float distance_to(const sample *s) {
    return sqrtf(s->out * s->out + s->height * s->height);
}

static kwit_verge walk_out(walk *w, const kwit_touch *foot) {
    static const kwit_edge edges[] = {KWIT_EDGE_OPEN, KWIT_EDGE_OPEN, KWIT_EDGE_WALL, KWIT_EDGE_DROP};
    sample last = sample_of(w, 0, foot);
    sample next = last;
    w->rim = w->foot;
    w->clear = 0;
    w->walled = false;
    kwit_ground beyond = advance(w, true, w->limit, &last, &next);
    kwit_verge verge = {.width = distance_to(&last),
                        .has_edge = beyond != KWIT_GROUND_ROAD || w->survey->limited};
    if (beyond < KWIT_GROUND_WALL && verge.has_edge && w->survey->run_off > 0) {
        float end = last.out + w->survey->run_off;
        last = next;
        beyond = advance(w, false, end, &last, &next);
        verge.run_off = kwit_maxf(distance_to(&last) - verge.width, 0.0f);
    }
    verge.edge = edges[beyond];
    return verge;
}

static kwit_v3 forward_at(const kwit_survey *survey, int32_t index) {
    const kwit_knots *guide = &survey->guide;
    kwit_v3 along =
        v3_sub(kwit_knot_at(guide, index + survey->heading), kwit_knot_at(guide, index - survey->heading));
    return v3_unit(along, v3(1, 0, 0));
}

static kwit_slice measure_from(kwit_survey *survey, int32_t index, const kwit_touch *foot, float offset) {
    const kwit_knot *k = &survey->guide.items[index];
    kwit_v3 forward = forward_at(survey, index);
    kwit_v3 left = v3_unit(v3_cross(foot->normal, forward), v3(0, 1, 0));
    kwit_slice slice = {.at = foot->at, .off_road = foot->ground == KWIT_GROUND_RUN_OFF};
    walk w = {.survey = survey,
              .index = index,
              .foot = foot->at,
              .up = v3_cross(forward, left),
              .foot_offset = offset,
              .worst = slice.off_road || survey->cross_country ? KWIT_GROUND_RUN_OFF : KWIT_GROUND_ROAD};
    note_road(&w, &(sample){.touch = *foot});
    kwit_v3 rims[2];
    for (int side = 0; side < 2; side++) {
        w.sign = kwit_side_sign(side);
        w.out = v3_scale(left, w.sign);
        w.limit = w.worst == KWIT_GROUND_ROAD ? survey->reach : BANKING * survey->guide.width;
        if (survey->limited) {
            w.limit = k->width[side] - w.sign * offset;
        }
        slice.verges[side] = walk_out(&w, foot);
        rims[side] = w.rim;
    }
    slice.left = v3_unit(v3_sub(rims[KWIT_LEFT], rims[KWIT_RIGHT]), left);
    slice.up = v3_unit(v3_cross(forward, slice.left), w.up);
    slice.grip = (float)(w.grip.sum / w.grip.count);
    slice.speed = (float)(w.speed.sum / w.speed.count);
    slice.found = slice.verges[0].width + slice.verges[1].width >= NARROWEST * survey->prober->headroom;
    return slice;
}

/* Tries the guide, and then ever further to either side of it. Run-off under the guide is the last resort. */
void kwit_probe_slice(kwit_survey *survey, int32_t index) {
    kwit_prober *prober = survey->prober;
    const kwit_knot *k = &survey->guide.items[index];
    kwit_v3 up = v3_unit(k->up, v3(0, 0, 1));
    kwit_v3 left = v3_unit(v3_cross(up, forward_at(survey, index)), v3(0, 1, 0));
    kwit_slice *slice = &survey->slices[index];
    kwit_touch under = {.ground = KWIT_GROUND_DROP};
    int32_t tries = 2 * (int32_t)(ASIDE * survey->guide.width / survey->step);
    for (int32_t i = 0; i <= tries && !slice->found; i++) {
        int32_t steps = (i + 1) / 2;
        float aside = (float)steps * survey->step;
        float offset = kwit_side_sign(i % 2) * aside;
        float range = prober->headroom + ASIDE_SLOPE * aside;
        kwit_v3 at = v3_move(k->at, left, offset);
        kwit_touch foot;
        if ((survey->limited && i > 0 && aside > k->width[i % 2]) ||
            !kwit_probe_ground(prober, at, at, up, range, range, &foot) ||
            !kwit_touch_is_footing(&foot, up)) {
            continue;
        }
        if (foot.ground == KWIT_GROUND_ROAD || survey->cross_country) {
            *slice = measure_from(survey, index, &foot, offset);
        } else if (i == 0) {
            under = foot;
        }
    }
    if (!slice->found && under.ground == KWIT_GROUND_RUN_OFF) {
        *slice = measure_from(survey, index, &under, 0);
    }
}
