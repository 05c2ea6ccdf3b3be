/* Writes what the last pass measured into the track's source: points, sections and spots. */
#include "track/probe.h"

#define LEVEL 0.002f       /* sine of a banking that is left out, to keep a written track short */
#define SAME_RUN_OFF 0.03f /* road widths within which slices share a section */
#define FACTOR_STEPS 20.0f /* to which grip and speed are rounded */
#define LANDING_DIP 0.2f   /* headrooms by which a vehicle may fall short in height, and still land */
#define LEAST_ARC 0.05f    /* m of fall for each m of a gap, below which no likely speed clears it */

static float rounded(float value) {
    return (float)kwit_source_round(value);
}

static kwit_vec3 position_of(const kwit_prober *prober, kwit_v3 at) {
    kwit_vec3 origin = prober->space.origin;
    return (kwit_vec3){kwit_source_round(origin.x + at.x), kwit_source_round(origin.y + at.y),
                       kwit_source_round(origin.z + at.z)};
}

static bool record_points(const kwit_survey *survey, int32_t ribbon) {
    kwit_prober *prober = survey->prober;
    kwit_new_points fresh;
    if (!kwit_new_points_reserve(prober->loader, &fresh, survey->count)) {
        return false;
    }
    for (int32_t i = 0; i <= survey->guide.count; i++) {
        const kwit_slice *slice = kwit_slice_of(survey, i);
        kwit_source_point *point = &fresh.points[i];
        point->at = position_of(prober, slice->at);
        for (int side = 0; side < 2; side++) {
            point->width[side] = rounded(kwit_maxf(slice->verges[side].width, survey->fine));
        }
        if (fabsf(slice->left.z) > LEVEL || slice->up.z < 0.9f) {
            point->up = v3(rounded(slice->up.x), rounded(slice->up.y), rounded(slice->up.z));
        }
        fresh.marks[i] = survey->guide.items[i].point;
    }
    fresh.count = survey->count;
    kwit_source_replace_points(prober->source, ribbon, &fresh);
    return true;
}

/* ---- Sections ---- */

typedef struct recorder {
    const kwit_survey *survey;
    int32_t ribbon;
    int32_t count, room; /* of this ribbon's sections; those past `room` are only counted */
    int32_t least;       /* slices in a section */
} recorder;

/* The section reaches halfway to the slices before `first` and after `last`. */
static void add_section(recorder *r, kwit_source_section section, int32_t first, int32_t last) {
    const kwit_survey *survey = r->survey;
    section.stretch = (kwit_stretch){r->ribbon, first > 0 ? first - 0.5 : 0.0,
                                     last + 1 == survey->count ? survey->guide.count : last + 0.5};
    if (last >= survey->count) {
        section.stretch.to -= survey->count;
    }
    if (r->count < r->room) {
        survey->prober->sections[survey->prober->section_count + r->count] = section;
    }
    r->count++;
}

static kwit_edge worse_edge(kwit_edge a, kwit_edge b) {
    return a == KWIT_EDGE_DROP || b == KWIT_EDGE_OPEN ? a : b;
}

static void record_verges(recorder *r, int side) {
    const kwit_survey *survey = r->survey;
    for (int32_t first = 0, end = 0; first < survey->count; first = end) {
        const kwit_verge *start = &survey->slices[first].verges[side];
        kwit_verge worst = *start;
        for (end = first + 1; end < survey->count; end++) {
            const kwit_verge *next = &survey->slices[end].verges[side];
            bool is_alike = next->edge == start->edge &&
                            fabsf(next->run_off - start->run_off) <= SAME_RUN_OFF * survey->guide.width;
            if (!is_alike && end - first >= r->least) {
                break;
            }
            worst.edge = worse_edge(worst.edge, next->edge);
            worst.run_off = kwit_minf(worst.run_off, next->run_off);
        }
        kwit_source_section section = kwit_source_section_make((kwit_stretch){0});
        section.edge[side] = (int32_t)worst.edge;
        section.run_off[side] = rounded(worst.run_off);
        add_section(r, section, first, end - 1);
    }
}

static float stepped(float factor) {
    return kwit_maxf(floorf(factor * FACTOR_STEPS + 0.5f), 1.0f) / FACTOR_STEPS;
}

static void record_surface(recorder *r) {
    const kwit_survey *survey = r->survey;
    for (int32_t first = 0, end = 0; first < survey->count; first = end) {
        kwit_source_section section = kwit_source_section_make((kwit_stretch){0});
        section.grip = stepped(survey->slices[first].grip);
        section.speed = stepped(survey->slices[first].speed);
        for (end = first + 1; end < survey->count; end++) {
            float grip = stepped(survey->slices[end].grip);
            float speed = stepped(survey->slices[end].speed);
            if ((grip != section.grip || speed != section.speed) && end - first >= r->least) {
                break;
            }
            section.grip = kwit_minf(section.grip, grip);
            section.speed = kwit_minf(section.speed, speed);
        }
        if (section.grip != 1.0f || section.speed != 1.0f) {
            add_section(r, section, first, end - 1);
        }
    }
}

static float plan_length(kwit_v3 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

/* m/s at which a vehicle that leaves one slice along the road's slope comes down at another. 0 for none. */
static float speed_to_clear(const kwit_survey *survey, int32_t lip, int32_t landing) {
    kwit_v3 ramp = v3_sub(kwit_slice_of(survey, lip)->at, kwit_slice_of(survey, lip - 1)->at);
    kwit_v3 leap = v3_sub(kwit_slice_of(survey, landing)->at, kwit_slice_of(survey, lip)->at);
    float slope = ramp.z / plan_length(ramp);
    float distance = plan_length(leap);
    float fall = slope * distance - leap.z + LANDING_DIP * survey->prober->headroom;
    float speed = distance * sqrtf(survey->prober->gravity * (1.0f + slope * slope) / (2.0f * fall));
    return fall > LEAST_ARC * distance && isfinite(speed) ? speed : 0.0f;
}

static void tell_of_gap(const kwit_survey *survey, int32_t first, int32_t end, float speed) {
    const kwit_space *space = &survey->prober->space;
    kwit_vec3 at = kwit_point_out(space, survey->slices[first].at);
    double length = (end - first) * (double)v3_length(kwit_knots_chord(&survey->guide, 0));
    char place[256];
    (void)kwit_format(place, sizeof place, "'%.100s' has no ground for %.3g m from [%.1f, %.1f, %.1f]",
                      survey->guide.name, length, at.x, at.y, at.z);
    if (speed > 0) {
        kwit_warn(
            survey->guide.loader, KWIT_NOWHERE,
            "%s, which is taken as a jump that needs %.3g m/s; if it is not one, let the probe hit the road "
            "there",
            place, (double)speed);
    } else {
        kwit_warn(
            survey->guide.loader, KWIT_NOWHERE,
            "%s, and no jump would clear that, so the road is laid across it; let the probe hit the road "
            "there, or give the stretch a section with its `jump_speed`",
            place);
    }
}

static void record_gaps(recorder *r, bool tell) {
    const kwit_survey *survey = r->survey;
    bool closed = survey->guide.closed;
    for (int32_t i = closed ? kwit_gap_end(survey, 0) : 0; i <= survey->count - !closed; i++) {
        int32_t end = kwit_gap_end(survey, i);
        bool is_at_end = !closed && (i == 0 || end == survey->count);
        if (end == i || (is_at_end && end - i == 1)) {
            continue;
        }
        int32_t first = i % survey->count;
        int32_t last = first + end - i - 1;
        float speed = is_at_end ? 0.0f : speed_to_clear(survey, i - 1, end);
        if (speed > 0) {
            kwit_source_section section = kwit_source_section_make((kwit_stretch){0});
            section.jump_speed = rounded(speed);
            add_section(r, section, first, last);
        }
        if (tell) {
            tell_of_gap(survey, first, last + 1, speed);
        }
        i = end;
    }
}

/* A ragged roadside may need more sections than a track can hold. They are then made longer, and each takes
 * the worst of its slices. */
static bool record_sections(const kwit_survey *survey, int32_t ribbon) {
    kwit_prober *prober = survey->prober;
    int32_t spare = KWIT_MAX_SECTIONS - prober->source->section_count - prober->section_count;
    int32_t sharers = prober->source->ribbon_count - ribbon;
    recorder r = {
        .survey = survey, .ribbon = ribbon, .room = spare / (ribbon == 0 ? kwit_mini(sharers, 2) : sharers)};
    for (r.least = 1; r.least < 2 * survey->count; r.least *= 2) {
        r.count = 0;
        record_verges(&r, KWIT_LEFT);
        record_verges(&r, KWIT_RIGHT);
        record_surface(&r);
        record_gaps(&r, r.least == 1);
        if (r.count <= r.room) {
            prober->section_count += r.count;
            return true;
        }
    }
    return kwit_fail(
        prober->loader, KWIT_OVER_LIMIT, KWIT_NOWHERE,
        "with what the probe finds on '%s', the track has over %d sections; give fewer of your own",
        survey->guide.name, KWIT_MAX_SECTIONS);
}

/* ---- Spots ---- */

/* Where two roads meet, both find the same patch. */
static bool is_known(const kwit_prober *prober, const kwit_source_spot *spot) {
    for (const kwit_source_spot *s = prober->spots; s < prober->spots + prober->spot_count; s++) {
        kwit_v3 apart =
            v3((float)(s->at.x - spot->at.x), (float)(s->at.y - spot->at.y), (float)(s->at.z - spot->at.z));
        if (s->tag == spot->tag && v3_length(apart) < kwit_maxf(s->radius, spot->radius)) {
            return true;
        }
    }
    return false;
}

static bool record_spots(const kwit_survey *survey) {
    kwit_prober *prober = survey->prober;
    for (const kwit_patch *p = survey->patches; p < survey->patches + survey->patch_count; p++) {
        kwit_source_spot spot = {.tag = p->tag,
                                 .at = position_of(prober, p->centre),
                                 .ribbon = -1,
                                 .radius = rounded(0.5f * (p->high - p->low + survey->step))};
        if (is_known(prober, &spot)) {
            continue;
        }
        if (prober->source->spot_count + prober->spot_count == KWIT_MAX_SPOTS) {
            return kwit_fail(prober->loader, KWIT_OVER_LIMIT, KWIT_NOWHERE,
                             "with what the probe finds, the track has over %d spots; tag less of the road",
                             KWIT_MAX_SPOTS);
        }
        prober->spots[prober->spot_count++] = spot;
    }
    return true;
}

bool kwit_probe_record(const kwit_survey *survey, int32_t ribbon) {
    return record_points(survey, ribbon) && record_sections(survey, ribbon) && record_spots(survey);
}
