/* From a rough path to the road that it runs along. The path is lowered onto the ground, drawn to the middle
 * of the road by two rough passes, and then measured finely. */
#include "track/probe.h"

#include "track/build.h"

/* In headrooms. */
#define GUESSED_WIDTH 6.0f /* of a road that has not been measured yet */
#define FIRST_REACH 24.0f
#define ROUGH_SPACING 2.0f
#define LEAST_SPACING 1.25f
#define LEAST_STEP 0.55f
#define ROUGH_EDGE 0.2f /* the uncertainty that is left in an edge */
#define FINE_EDGE 0.04f

/* In road widths. */
#define SPACING 0.2f
#define STEP 0.1f
#define REACH 2.5f
#define RUN_OFF 1.0f
#define BLUR 0.35f
#define UNUSUAL 1.2f /* times the width nearby; a wider slice takes in a fork or a lay-by */

#define FUNNEL 0.5f         /* m that an edge may move out in each m along, as at the mouth of a side road */
#define FEWEST_EDGED 0.1f   /* of the slices that must have both edges, for the road's width to be known */
#define LEAST_FOUND 0.5f    /* of the main road's slices that must have ground */
#define CROSS_COUNTRY 0.25f /* of the slices, from which a path is meant to run over run-off */

enum {
    ROUGH_PASSES = 2,
    NEARBY = 14, /* slices either way that give the width nearby */
    MOST_BLURS = 64,
};

static float total_width(const kwit_slice *slice) {
    return slice->verges[KWIT_LEFT].width + slice->verges[KWIT_RIGHT].width;
}

static float spacing_of(const kwit_survey *survey) {
    return (float)(kwit_knots_length(&survey->guide) / survey->guide.count);
}

static void *take(const kwit_survey *survey, int32_t count, size_t size) {
    kwit_loader *loader = survey->prober->loader;
    return kwit_loader_take(loader, &loader->scratch, (size_t)count, size);
}

static bool check_length(const kwit_survey *survey, float spacing) {
    const kwit_knots *guide = &survey->guide;
    return kwit_knots_length(guide) / spacing < KWIT_MAX_TRACK_POINTS ||
           kwit_fail(guide->loader, KWIT_OVER_LIMIT, KWIT_NOWHERE,
                     "'%s' is %.3g m long, and probing it would give over %d points; look for a stray point, "
                     "and check the host's unit and the probe's `headroom`",
                     guide->name, kwit_knots_length(guide), KWIT_MAX_TRACK_POINTS);
}

/* Spaces the guide's knots evenly, and gives each an empty slice. */
static bool respace(kwit_survey *survey, float spacing) {
    if (!check_length(survey, spacing) || !kwit_knots_resample(&survey->guide, spacing)) {
        return false;
    }
    survey->count = survey->guide.count + !survey->guide.closed;
    survey->slices = take(survey, survey->count, sizeof *survey->slices);
    return survey->slices != NULL;
}

/* A recorded lap may run past its start, stand still or reverse. That is expected of a rough path, so it is
 * mended without a warning. */
static bool read_path(kwit_survey *survey, const kwit_source_ribbon *path) {
    kwit_knots *guide = &survey->guide;
    float spacing = ROUGH_SPACING * survey->prober->headroom;
    if (!kwit_knots_read(guide, path->points, path->count, survey->prober->space.origin) ||
        !check_length(survey, spacing)) {
        return false;
    }
    (void)kwit_mend_overshoot(guide);
    kwit_mend_seam(guide);
    if (!kwit_mend_noise(guide) || !kwit_knots_check_turns(guide) ||
        (path->smooth && !kwit_knots_spline(guide, spacing)) || !respace(survey, spacing)) {
        return false;
    }
    kwit_knots_find_ups(guide);
    return true;
}

/* ---- Tidying the slices ---- */

static kwit_v3 offset_of(const kwit_survey *survey, int32_t index) {
    return v3_sub(kwit_slice_of(survey, index)->at, kwit_knot_at(&survey->guide, index));
}

static void bridge_slice(kwit_survey *survey, int32_t index, int32_t before, int32_t after) {
    const kwit_slice *a = kwit_slice_of(survey, before);
    const kwit_slice *b = kwit_slice_of(survey, after);
    float t = kwit_rampf((float)index, (float)before, (float)after);
    kwit_v3 offset = v3_lerp(offset_of(survey, before), offset_of(survey, after), t);
    kwit_slice slice = {.at = v3_add(kwit_knot_at(&survey->guide, index), offset),
                        .left = v3_unit(v3_lerp(a->left, b->left, t), a->left),
                        .up = v3_unit(v3_lerp(a->up, b->up, t), a->up),
                        .grip = 1.0f,
                        .speed = 1.0f};
    for (int side = 0; side < 2; side++) {
        slice.verges[side] = (kwit_verge){
            .width = kwit_lerpf(a->verges[side].width, b->verges[side].width, t), .edge = KWIT_EDGE_DROP};
    }
    *kwit_slice_of(survey, index) = slice;
}

/* Gives the slices over each gap a place and a width, from those at its ends. */
static void bridge_gaps(kwit_survey *survey) {
    bool closed = survey->guide.closed;
    int32_t start = closed ? kwit_gap_end(survey, 0) : 0;
    for (int32_t i = start; i < start + survey->count; i++) {
        int32_t end = kwit_gap_end(survey, i);
        int32_t before = closed || i > 0 ? i - 1 : end;
        int32_t after = closed || end < survey->count ? end : before;
        for (; i < end; i++) {
            bridge_slice(survey, i, before, after);
        }
    }
}

/* The road that is taken off becomes run-off, so what lies beyond it stays where it is. */
static void narrow(kwit_verge *verge, float width) {
    if (width < verge->width) {
        verge->run_off += verge->width - width;
        verge->width = width;
    }
}

/* Where a side has no edge, as at a crossing, the road keeps its usual width. */
static void close_open_sides(kwit_survey *survey) {
    float usual = survey->guide.width;
    for (kwit_slice *slice = survey->slices; slice < survey->slices + survey->count; slice++) {
        for (int side = 0; slice->found && side < 2; side++) {
            const kwit_verge *other = &slice->verges[!side];
            if (!slice->verges[side].has_edge) {
                narrow(&slice->verges[side],
                       kwit_maxf(other->has_edge ? usual - other->width : 0, 0.5f * usual));
            }
        }
    }
}

/* A loop is swept twice, to carry the funnel over the start line. */
static void funnel(kwit_survey *survey) {
    float widening = FUNNEL * spacing_of(survey);
    int32_t steps = survey->guide.closed ? 2 * survey->count : survey->count - 1;
    for (int32_t way = -1; way <= 1; way += 2) {
        for (int32_t k = 0; k < steps; k++) {
            int32_t from = way > 0 ? k : steps - k;
            const kwit_slice *last = kwit_slice_of(survey, from);
            kwit_slice *next = kwit_slice_of(survey, from + way);
            /* A foot that was found to one side of the guide has its widths measured from there. */
            float aside = v3_dot(v3_sub(offset_of(survey, from), offset_of(survey, from + way)), next->left);
            for (int side = 0; side < 2; side++) {
                float reached = last->verges[side].width + kwit_side_sign(side) * aside;
                if (last->found && last->verges[side].has_edge) {
                    narrow(&next->verges[side], kwit_maxf(reached + widening, 0.0f));
                }
            }
        }
    }
}

/* ---- The passes ---- */

static bool check_ground(const kwit_survey *survey, float least_share) {
    int32_t found = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        found += survey->slices[i].found;
    }
    return !survey->prober->failed &&
           ((float)found > least_share * (float)survey->count ||
            kwit_fail(
                survey->guide.loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
                "the probe finds no road under %.0f%% of '%s'; check that the scenery is loaded and can be "
                "hit, that the path follows the road, and that the host's axes and unit are the game's",
                100.0 - 100.0 * found / survey->count, survey->guide.name));
}

/* Sets the guide's `width` to the median. A branch with too few edges takes the main road's. */
static bool find_usual_width(kwit_survey *survey) {
    float *widths = take(survey, survey->count, sizeof *widths);
    if (!widths) {
        return false;
    }
    int32_t count = 0;
    for (const kwit_slice *slice = survey->slices; slice < survey->slices + survey->count; slice++) {
        if (slice->found && slice->verges[KWIT_LEFT].has_edge && slice->verges[KWIT_RIGHT].has_edge) {
            widths[count++] = total_width(slice);
        }
    }
    bool is_known = (float)count > FEWEST_EDGED * (float)survey->count;
    survey->guide.width = is_known ? kwit_sort_for_median(widths, count) : survey->prober->main_width;
    return survey->guide.width > 0 ||
           kwit_fail(survey->guide.loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
                     "the probe finds no edges within %.3g m of '%s'; give the ribbon a `width`, or have the "
                     "probe say which ground is run-off",
                     (double)survey->reach, survey->guide.name);
}

static bool slice_road(kwit_survey *survey) {
    for (int32_t i = 0; i < survey->count; i++) {
        kwit_probe_slice(survey, i);
    }
    bool is_main = survey->prober->main_width == 0;
    if (!check_ground(survey, is_main ? LEAST_FOUND : 0.0f) || !find_usual_width(survey)) {
        return false;
    }
    close_open_sides(survey);
    funnel(survey);
    return true;
}

static float width_nearby(const kwit_survey *survey, int32_t index) {
    float widths[2 * NEARBY + 1];
    int32_t count = 0;
    for (int32_t k = -NEARBY; k <= NEARBY; k++) {
        if (kwit_slice_of(survey, index + k)->found) {
            widths[count++] = total_width(kwit_slice_of(survey, index + k));
        }
    }
    return kwit_sort_for_median(widths, count);
}

/* Whether the middle of a slice is the middle of the road. At a fork it would be on the way to the island. */
static bool is_plain(const kwit_survey *survey, int32_t index) {
    const kwit_slice *slice = kwit_slice_of(survey, index);
    return slice->found && !slice->off_road && slice->verges[KWIT_LEFT].has_edge &&
           slice->verges[KWIT_RIGHT].has_edge && total_width(slice) <= UNUSUAL * width_nearby(survey, index);
}

/* m to the left, interpolated between the nearest plain slices. The others' `shifts` are NaN. */
static float shift_between(const kwit_survey *survey, const float *shifts, int32_t index) {
    float sum = 0;
    float weights = 0;
    for (int32_t way = -1; way <= 1; way += 2) {
        for (int32_t k = 1; k <= 2 * NEARBY; k++) {
            float shift = shifts[kwit_slice_of(survey, index + way * k) - survey->slices];
            if (!isnan(shift)) {
                sum += shift / (float)k;
                weights += 1.0f / (float)k;
                break;
            }
        }
    }
    return weights > 0 ? sum / weights : 0.0f;
}

/* Changes a shift as little as keeps half of a road's width from each edge. */
static float keep_off_edges(const kwit_survey *survey, int32_t index, float shift) {
    const kwit_slice *slice = &survey->slices[index];
    float margin = 0.5f * kwit_minf(total_width(slice), width_nearby(survey, index));
    if (slice->verges[KWIT_LEFT].has_edge) {
        shift = kwit_minf(shift, slice->verges[KWIT_LEFT].width - margin);
    }
    if (slice->verges[KWIT_RIGHT].has_edge) {
        shift = kwit_maxf(shift, margin - slice->verges[KWIT_RIGHT].width);
    }
    return shift;
}

static bool centre_slices(kwit_survey *survey) {
    float *shifts = take(survey, survey->count, sizeof *shifts);
    for (int32_t i = 0; shifts && i < survey->count; i++) {
        const kwit_verge *verges = survey->slices[i].verges;
        shifts[i] = is_plain(survey, i) ? 0.5f * (verges[KWIT_LEFT].width - verges[KWIT_RIGHT].width) : NAN;
    }
    for (int32_t i = 0; shifts && i < survey->count; i++) {
        kwit_slice *slice = &survey->slices[i];
        if (slice->found) {
            float shift =
                isnan(shifts[i]) ? keep_off_edges(survey, i, shift_between(survey, shifts, i)) : shifts[i];
            slice->at = v3_move(slice->at, slice->left, shift);
        }
    }
    return shifts != NULL;
}

static void move_guide(kwit_survey *survey) {
    bridge_gaps(survey);
    for (int32_t i = 0; i < survey->count; i++) {
        kwit_knot *k = &survey->guide.items[i];
        float shift = v3_dot(offset_of(survey, i), survey->slices[i].left);
        k->at = survey->slices[i].at;
        k->up = survey->slices[i].up;
        k->width[KWIT_LEFT] -= shift;
        k->width[KWIT_RIGHT] += shift;
        k->noisy = true;
    }
    kwit_knots_close(&survey->guide);
}

static bool runs_over_run_off(const kwit_survey *survey) {
    int32_t count = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        count += survey->slices[i].off_road;
    }
    return (float)count > CROSS_COUNTRY * (float)survey->count;
}

static bool rough_pass(kwit_survey *survey) {
    float headroom = survey->prober->headroom;
    float spacing = kwit_maxf(ROUGH_SPACING * headroom, SPACING * survey->guide.width);
    survey->step = kwit_maxf(STEP * survey->guide.width, LEAST_STEP * headroom);
    survey->fine = ROUGH_EDGE * headroom;
    if (!respace(survey, spacing) || !slice_road(survey)) {
        return false;
    }
    survey->reach = REACH * survey->guide.width;
    survey->cross_country = survey->cross_country || runs_over_run_off(survey);
    if (survey->cross_country) {
        return true;
    }
    if (!centre_slices(survey)) {
        return false;
    }
    move_guide(survey);
    float blurs = 2.0f * kwit_squaref(BLUR * survey->guide.width / spacing_of(survey));
    return kwit_knots_smooth(&survey->guide, (int32_t)kwit_clampf(blurs + 0.5f, 1.0f, MOST_BLURS));
}

static bool fine_pass(kwit_survey *survey) {
    float headroom = survey->prober->headroom;
    float width = survey->guide.width;
    survey->fine = FINE_EDGE * headroom;
    survey->run_off = RUN_OFF * width;
    survey->patches = take(survey, KWIT_MAX_SPOTS + 1, sizeof *survey->patches);
    /* A spline through the knots, since their own corners would make the slices fan out in bunches. */
    float spacing = kwit_clampf(SPACING * width, LEAST_SPACING * headroom, ROUGH_SPACING * headroom);
    if (!survey->patches || !kwit_knots_spline(&survey->guide, 0.25f * spacing) ||
        !respace(survey, spacing) || !slice_road(survey)) {
        return false;
    }
    bridge_gaps(survey);
    return true;
}

bool kwit_probe_road(kwit_prober *prober, int32_t ribbon) {
    const kwit_source_ribbon *path = &prober->source->ribbons[ribbon];
    kwit_survey survey = {.prober = prober,
                          .guide = {.closed = ribbon == 0 && prober->source->closed,
                                    .width = GUESSED_WIDTH * prober->headroom,
                                    .loader = prober->loader,
                                    .name = path->name,
                                    .quiet = true},
                          .limited = path->points[0].width[KWIT_LEFT] + path->points[0].width[KWIT_RIGHT] > 0,
                          .heading = 2,
                          .reach = FIRST_REACH * prober->headroom};
    if (!read_path(&survey, path) || !kwit_probe_levels(&survey) || !check_ground(&survey, 0.0f)) {
        return false;
    }
    move_guide(&survey);
    for (int pass = 0; pass < ROUGH_PASSES; pass++) {
        if (!rough_pass(&survey)) {
            return false;
        }
        survey.heading = 1;
    }
    if (!fine_pass(&survey) || !kwit_probe_record(&survey, ribbon)) {
        return false;
    }
    if (ribbon == 0) {
        prober->main_width = survey.guide.width;
    }
    return true;
}
