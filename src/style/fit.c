/* From a learner's clean laps to a style. */
#include "style/fit.h"

#include "base/loader.h"
#include "style/tune.h"
#include "vehicle/limits.h"

#include <string.h>

/* Road widths between the places that a style keeps. */
static const float PLACE_SPACING = 1.1f;
/* Road widths: the fastest line touches an edge when it is this near, and a smaller gap is no habit. */
static const float TOUCHING = 0.03f;
/* A top speed that falls short by less than this is the vehicle's own. */
static const float FLAT_OUT = 0.995f;
/* The cornering of a driver who is flat out with BOLDER times their usual share of the grip. */
static const float UNAFRAID = 0.95f;
static const float BOLDER = 1.25f;
/* Times the top speed and the engine's acceleration: beyond these a boost is at work. */
static const float BOOSTED_SPEED = 1.02f;
static const float BOOSTED_GAIN = 1.3f;
/* Lap-to-lap spreads beyond these are taken for accidents. */
static const float MOST_PACE_SPREAD = 0.1f;
static const float MOST_PLACE_SPREAD = 0.2f;

static bool lack_memory(kwit_fitter *f) {
    f->status =
        kwit_error_set(f->error, KWIT_OUT_OF_MEMORY, "there is not enough memory to learn; free some");
    return false;
}

static void *take(kwit_fitter *f, kwit_arena *arena, int32_t count, size_t size) {
    void *block = kwit_arena_take(arena, (size_t)count, size);
    return block || lack_memory(f) ? block : NULL;
}

bool kwit_fit_begin(kwit_fitter *f, kwit_learner *learner, const kwit_vehicle *vehicle, kwit_error *error) {
    *f = (kwit_fitter){.learner = learner,
                       .vehicle = vehicle,
                       .error = error,
                       .status = kwit_learner_need_laps(learner, error)};
    if (f->status != KWIT_OK) {
        return false;
    }
    f->strip = &learner->track->ribbons[0].strip;
    f->scratch = kwit_arena_make(&learner->arena.host);
    f->usual = take(f, &f->scratch, f->strip->count + 1, sizeof *f->usual);
    f->style = kwit_style_make(&learner->arena.host);
    if (!f->usual || !f->style) {
        return lack_memory(f);
    }
    float lap_time = kwit_learner_usual(learner, f->usual);
    f->lap_time = f->strip->closed ? lap_time : 0.0f; /* a log does not say when a stage's clock started */
    f->style->track_length = f->strip->length;
    kwit_landmarks_of(learner->track, f->style->landmarks);
    return true;
}

void kwit_fit_end(kwit_fitter *f) {
    kwit_line_destroy(f->line);
    kwit_style_destroy(f->style);
    if (f->strip) {
        kwit_arena_free(&f->scratch);
    }
}

/* Makes the line that the style gives as it now stands, or with NULL the fastest. */
static bool lay(kwit_fitter *f, const kwit_style *style) {
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = f->vehicle;
    desc.style = style;
    kwit_error error;
    kwit_line_destroy(f->line);
    f->line = kwit_line_create(f->learner->track, &desc, &f->learner->arena.host, &error);
    if (!f->line) {
        f->status = kwit_error_set(f->error, error.status, "%s", error.message);
    }
    return f->line != NULL;
}

/* The stations from one distance to another; the end may run past that of a loop. */
static void span_of(const kwit_fitter *f, float from, float to, int32_t *first, int32_t *last) {
    *first = (int32_t)(from * f->strip->per_metre + 0.5f);
    *last = (int32_t)(to * f->strip->per_metre + 0.5f);
    *last += *last < *first ? f->strip->count : 0;
}

/* The latest line's corners as segments; a road without any is one long segment. */
static kwit_segment *segments_of(kwit_fitter *f, kwit_arena *arena, int32_t *count) {
    const kwit_route_line *route = f->line ? f->line->routes : NULL;
    *count = route ? kwit_maxi(route->corner_count, 1) : 1;
    kwit_segment *segments = take(f, arena, *count, sizeof *segments);
    if (segments) {
        float length = f->strip->length;
        segments[0] =
            (kwit_segment){0.0f, 0.5f * length, length, KWIT_TURN_CONSTANT, f->style->overall, NULL, 0};
    }
    if (segments && route) {
        kwit_style_segments(f->style, route, segments);
    }
    return segments;
}

/* ---- Where the driver goes ---- */

bool kwit_fit_places(kwit_fitter *f) {
    kwit_style *style = f->style;
    style->segments = segments_of(f, &style->arena, &style->segment_count);
    for (int32_t i = 0; style->segments && i < style->segment_count; i++) {
        kwit_segment *segment = &style->segments[i];
        bool last = i == style->segment_count - 1;
        float from = f->strip->closed || i > 0 ? segment->entry : 0.0f;
        float length =
            (last && !f->strip->closed ? f->strip->length : style->segments[last ? 0 : i + 1].entry) - from;
        length += length <= 0.0f ? f->strip->length : 0.0f;
        segment->place_count = 1 + (int32_t)(length / (PLACE_SPACING * f->learner->track->width));
        float *places = take(f, &style->arena, segment->place_count, sizeof *places);
        if (!places) {
            return false;
        }
        for (int32_t k = 0; k < segment->place_count; k++) {
            int32_t index = kwit_place_station(style, f->strip, i, k);
            bool seen = f->usual[index].weight > 0.0f || !f->line;
            places[k] = seen ? f->usual[index].offset : kwit_fit_lane(f)[index].offset;
        }
        segment->places = places;
    }
    return style->segments && lay(f, style);
}

/* Adds how much further the driver stays from one side than the fastest line does, if that touches it. */
static void measure_gap(const kwit_fitter *f, const kwit_room *rooms, float from, float to, bool left,
                        float tally[2]) {
    float fastest = HUGE_VALF;
    float drivers = HUGE_VALF;
    float spread = 0.0f;
    int32_t first;
    int32_t last;
    span_of(f, from, to, &first, &last);
    for (int32_t k = first; k <= last; k++) {
        int32_t i = kwit_fit_wrap(f, k);
        float line = kwit_fit_lane(f)[i].offset;
        float seen = f->usual[i].weight > 0.0f ? f->usual[i].offset : line;
        fastest = kwit_minf(fastest, left ? rooms[i].high - line : line - rooms[i].low);
        float gap = left ? rooms[i].high - seen : seen - rooms[i].low;
        spread = gap < drivers ? f->usual[i].offset_spread : spread;
        drivers = kwit_minf(drivers, gap);
    }
    float width = f->learner->track->width;
    if (fastest < TOUCHING * width) {
        /* A driver who aims at the very edge can stray only one way, and that is no gap. */
        float gap = drivers - fastest;
        tally[0] += kwit_clampf(2.0f * (gap - spread), 0.0f, kwit_maxf(gap, 0.0f)) / width;
        tally[1] += 1.0f;
    }
}

static void set_gaps(kwit_manner *manner, float tallies[KWIT_GAPS][2], const kwit_manner *otherwise) {
    for (int32_t k = 0; k < KWIT_GAPS; k++) {
        float gap = tallies[k][1] > 0.0f ? tallies[k][0] / tallies[k][1] : otherwise->gap[k];
        manner->gap[k] =
            gap < TOUCHING ? 0.0f : floorf(100.0f * kwit_minf(gap, KWIT_MOST_GAP) + 0.5f) / 100.0f;
    }
}

/* From the corners of the fastest line, which is the latest. */
static bool learn_gaps(kwit_fitter *f) {
    const kwit_route_line *route = f->line->routes;
    kwit_room *rooms = take(f, &f->scratch, f->strip->count + 1, sizeof *rooms);
    if (!rooms) {
        return false;
    }
    kwit_corridor_measure(rooms, f->strip, &f->line->vehicle, -1.0f);
    float tallies[KWIT_TURN_TYPE_COUNT + 1][KWIT_GAPS][2] = {{{0}}};
    float reach =
        f->learner->track->width; /* the line touches the outside just before a turn and just after */
    for (const kwit_corner *corner = route->corners; corner < route->corners + route->corner_count;
         corner++) {
        bool left = corner->angle > 0.0f;
        float before = kwit_strip_wrap(f->strip, corner->entry - reach);
        float after = kwit_strip_wrap(f->strip, corner->exit + reach);
        for (int32_t all = 0; all < 2; all++) {
            float(*tally)[2] = tallies[all ? KWIT_TURN_TYPE_COUNT : corner->type];
            measure_gap(f, rooms, before, corner->apex, !left, tally[KWIT_GAP_ENTRY]);
            measure_gap(f, rooms, corner->entry, corner->exit, left, tally[KWIT_GAP_APEX]);
            measure_gap(f, rooms, corner->apex, after, !left, tally[KWIT_GAP_EXIT]);
        }
    }
    set_gaps(&f->style->overall, tallies[KWIT_TURN_TYPE_COUNT], &f->style->overall);
    for (int32_t type = 0; type < KWIT_TURN_TYPE_COUNT; type++) {
        set_gaps(&f->style->turns[type], tallies[type], &f->style->overall);
    }
    return true;
}

/* ---- How much of the vehicle the driver uses ---- */

/* A turn that the driver always bypassed on a branch, or was always disturbed in, says nothing of them. Its
 * ends alone would not do, since the grip is used round the apex. */
static bool is_seen(const kwit_fitter *f, const kwit_segment *segment) {
    return f->usual[kwit_fit_wrap(f, (int32_t)(segment->apex * f->strip->per_metre + 0.5f))].weight > 0.0f;
}

/* The most of the grip that the mean lap takes in a segment's turn, on the latest line. */
static float cornering_seen(const kwit_fitter *f, const kwit_segment *segment) {
    float most = KWIT_LEAST_USE;
    int32_t first;
    int32_t last;
    span_of(f, segment->entry, segment->exit, &first, &last);
    for (int32_t k = first; k <= last; k++) {
        int32_t i = kwit_fit_wrap(f, k);
        float speed = f->usual[i].speed;
        float curvature = kwit_fit_lane(f)[i].curvature;
        float grip = kwit_lateral_available(&f->line->vehicle, &f->strip->stations[i], speed,
                                            kwit_signf(curvature), 1.0f);
        most = kwit_maxf(most, speed * speed * fabsf(curvature) / grip);
    }
    return kwit_minf(most, 1.0f);
}

static float mean_cornering_seen(const kwit_fitter *f, const kwit_segment *segments, int32_t count) {
    float sum = 0.0f;
    int32_t seen = 0;
    for (const kwit_segment *segment = segments; segment < segments + count; segment++) {
        if (is_seen(f, segment)) {
            sum += cornering_seen(f, segment);
            seen++;
        }
    }
    return seen > 0 ? sum / (float)seen : UNAFRAID;
}

/* Root mean squares over the segments of one type, or over all if `type` is KWIT_TURN_TYPE_COUNT. */
static void learn_spreads(const kwit_fitter *f, const kwit_segment *segments, int32_t count, int32_t type,
                          kwit_habit *habit) {
    float pace = 0.0f;
    float place = 0.0f;
    float weight = 1e-6f;
    for (const kwit_segment *segment = segments; segment < segments + count; segment++) {
        int32_t first;
        int32_t last;
        span_of(f, segment->entry, segment->exit, &first, &last);
        for (int32_t k = first; k <= last && (type == KWIT_TURN_TYPE_COUNT || type == (int32_t)segment->type);
             k++) {
            const kwit_usual *usual = &f->usual[kwit_fit_wrap(f, k)];
            pace += usual->weight > 0.0f ? usual->weight * kwit_squaref(usual->speed_spread / usual->speed)
                                         : 0.0f;
            place += usual->weight * kwit_squaref(usual->offset_spread);
            weight += usual->weight;
        }
    }
    habit->pace_spread = kwit_minf(sqrtf(pace / weight), MOST_PACE_SPREAD);
    habit->place_spread = kwit_minf(sqrtf(place / weight) / f->learner->track->width, MOST_PLACE_SPREAD);
}

static bool begin_tuning(kwit_fitter *f, kwit_segment *segments, int32_t count, kwit_tuning *tuning) {
    int32_t stations = f->strip->count + 1;
    const kwit_vehicle *vehicle = &f->line->vehicle;
    *tuning = (kwit_tuning){
        .style = f->style,
        .run = {.strip = f->strip, .vehicle = vehicle, .last_limit = KWIT_UNLIMITED * vehicle->top_speed},
        .road_width = f->learner->track->width,
        .usual = f->usual,
        .segments = segments,
        .count = count,
    };
    tuning->points = take(f, &f->scratch, stations, sizeof *tuning->points);
    tuning->habits = take(f, &f->scratch, stations, sizeof *tuning->habits);
    if (tuning->points) {
        memcpy(tuning->points, kwit_fit_lane(f), (size_t)stations * sizeof *tuning->points);
    }
    return tuning->points && tuning->habits;
}

static bool tune(kwit_fitter *f, kwit_tuning *tuning, kwit_tie tie) {
    if (!kwit_tune(tuning, tie, &f->scratch)) {
        return lack_memory(f);
    }
    for (int32_t i = 0; i < tuning->count; i++) {
        float *top_speed = &tuning->segments[i].manner.habit.top_speed;
        *top_speed = *top_speed > FLAT_OUT ? 1.0f : *top_speed;
    }
    kwit_tune_lap_time(tuning, f->lap_time);
    return true;
}

/* The upper median of the cornering of some types, or `otherwise` if there are none. */
static float usual_cornering(const kwit_style *style, const bool *counts, float otherwise) {
    float median = 0.0f;
    for (int32_t i = 0; i < KWIT_TURN_TYPE_COUNT; i++) {
        float cornering = style->turns[i].habit.cornering;
        int32_t balance = 0;
        for (int32_t k = 0; k < KWIT_TURN_TYPE_COUNT; k++) {
            balance += !counts[k] ? 0 : style->turns[k].habit.cornering >= cornering ? 1 : -1;
        }
        median = counts[i] && balance >= 0 ? kwit_maxf(median, cornering) : median;
    }
    return median > 0.0f ? median : otherwise;
}

/* Settles the cornering of the types that the laps do not show: those taken flat out, and those that the
 * track lacks. They go by a vote of the other types, so that one weakness does not spread to every kind of
 * turn. A driver who is flat out where that vote would have them lift is simply not afraid there. */
static bool fill_in_types(kwit_fitter *f, kwit_tuning *tuning) {
    kwit_style *style = f->style;
    float *scratch = take(f, &f->scratch, f->strip->count + 1, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    bool shown[KWIT_TURN_TYPE_COUNT];
    for (int32_t type = 0; type < KWIT_TURN_TYPE_COUNT; type++) {
        shown[type] = style->has_turn[type] && !kwit_tune_is_flat_out(tuning, (kwit_turn_type)type, scratch);
    }
    for (const kwit_segment *segment = tuning->segments; segment < tuning->segments + tuning->count;
         segment++) {
        float *cornering = &style->turns[segment->type].habit.cornering;
        if (!shown[segment->type] && is_seen(f, segment)) {
            *cornering = kwit_maxf(*cornering, cornering_seen(f, segment));
        }
    }
    float usual = usual_cornering(style, shown, UNAFRAID);
    for (int32_t type = 0; type < KWIT_TURN_TYPE_COUNT; type++) {
        float *cornering = &style->turns[type].habit.cornering;
        if (style->has_turn[type] && !shown[type]) {
            shown[type] = *cornering > BOLDER * usual;
            *cornering = kwit_maxf(*cornering, shown[type] ? UNAFRAID : usual);
        }
    }
    style->overall.habit.cornering = usual_cornering(style, shown, usual);
    for (int32_t type = 0; type < KWIT_TURN_TYPE_COUNT; type++) {
        style->turns[type].habit = style->has_turn[type] ? style->turns[type].habit : style->overall.habit;
    }
    return true;
}

/* A log does not say when a drift's boost fired, and a racer with the style will earn boosts of its own. So
 * wherever the laps outdo the engine, the driver's own speed is unknown until they next brake. */
static void discount_boosts(kwit_fitter *f) {
    const kwit_vehicle *vehicle = &f->line->vehicle;
    bool boosted = false;
    for (int32_t i = 0; vehicle->drift.enabled && i < f->strip->count; i++) {
        kwit_usual *usual = &f->usual[i];
        float gain =
            (kwit_squaref(usual[1].speed) - kwit_squaref(usual->speed)) / (2.0f * kwit_fit_lane(f)[i].step);
        float most = kwit_drive_available(vehicle, &f->strip->stations[i], usual->speed, 0.0f, 1.0f, 1.0f);
        boosted = usual->speed > BOOSTED_SPEED * vehicle->top_speed ||
                  (most > 0.0f && gain > BOOSTED_GAIN * most) || (boosted && gain > 0.0f);
        usual->boosted = boosted;
        f->lap_time = boosted ? 0.0f : f->lap_time;
    }
}

/* Starts the pedals of every type again from their means, in which each turn counts by the speed lost before
 * it and gained after it. A type that says little about them then takes after those that say much. */
static bool pool_pedals(kwit_fitter *f, kwit_tuning *tuning) {
    float *scratch = take(f, &f->scratch, f->strip->count + 1, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    kwit_habit *overall = &f->style->overall.habit;
    float sums[2] = {0};
    float weights[2] = {0};
    kwit_style_habits(f->style, tuning->segments, tuning->count, f->strip, tuning->road_width,
                      tuning->habits);
    for (int32_t i = 0; i < f->strip->count; i++) {
        const kwit_usual *usual = &f->usual[i];
        float gain =
            usual->boosted ? 0.0f : usual->weight * usual[1].weight * (usual[1].speed - usual->speed);
        sums[gain > 0.0f] +=
            fabsf(gain) * (gain > 0.0f ? tuning->habits[i].throttle : tuning->habits[i].braking);
        weights[gain > 0.0f] += fabsf(gain);
    }
    overall->braking = weights[0] > 0.0f ? sums[0] / weights[0] : overall->braking;
    overall->throttle = weights[1] > 0.0f ? sums[1] / weights[1] : overall->throttle;
    overall->top_speed = kwit_tune_holds_back(tuning, scratch) ? overall->top_speed : 1.0f;
    for (kwit_segment *segment = tuning->segments; segment < tuning->segments + tuning->count; segment++) {
        segment->manner.habit.braking = overall->braking;
        segment->manner.habit.throttle = overall->throttle;
        segment->manner.habit.top_speed = overall->top_speed;
    }
    return true;
}

/* The types are tuned on the line that they would give on any other track, not on the driver's own, so that
 * they carry over. */
static bool learn_types(kwit_fitter *f) {
    kwit_style *style = f->style;
    int32_t count;
    kwit_segment *segments = lay(f, NULL) && learn_gaps(f) ? segments_of(f, &f->scratch, &count) : NULL;
    kwit_tuning tuning;
    if (!segments || !lay(f, style) || !begin_tuning(f, segments, count, &tuning)) {
        return false;
    }
    discount_boosts(f);
    /* A guess must err low: a limit that is never reached has no slope to follow. */
    kwit_habit guess = {.braking = 0.7f, .throttle = 0.9f, .top_speed = KWIT_LEAST_USE};
    guess.cornering = mean_cornering_seen(f, segments, count);
    for (int32_t i = 0; i < f->strip->count; i++) {
        guess.top_speed = kwit_clampf(f->usual[i].speed / f->line->vehicle.top_speed, guess.top_speed, 1.0f);
    }
    for (int32_t i = 0; i < count; i++) {
        segments[i].manner.habit = guess;
    }
    if (!tune(f, &tuning, KWIT_TIE_ALL)) {
        return false;
    }
    style->overall.habit = segments[0].manner.habit;
    learn_spreads(f, segments, count, KWIT_TURN_TYPE_COUNT, &style->overall.habit);
    if (!tune(f, &tuning, KWIT_TIE_TYPE) || !pool_pedals(f, &tuning) || !tune(f, &tuning, KWIT_TIE_TYPE)) {
        return false;
    }
    for (const kwit_segment *segment = segments; segment < segments + count; segment++) {
        if (!is_seen(f, segment)) {
            continue;
        }
        style->has_turn[segment->type] = true;
        style->turns[segment->type].habit = segment->manner.habit;
        learn_spreads(f, segments, count, (int32_t)segment->type, &style->turns[segment->type].habit);
    }
    return fill_in_types(f, &tuning);
}

static bool learn_segments(kwit_fitter *f) {
    kwit_style *style = f->style;
    kwit_tuning tuning;
    /* The first pass finds the driver's own corners, and the second cuts the track at them. */
    for (int32_t pass = 0; pass < 2; pass++) {
        if (!kwit_fit_places(f)) {
            return false;
        }
    }
    for (kwit_segment *segment = style->segments; segment < style->segments + style->segment_count;
         segment++) {
        if (is_seen(f, segment)) { /* any other keeps the habits of its type */
            segment->manner.habit.cornering = cornering_seen(f, segment);
            learn_spreads(f, segment, 1, KWIT_TURN_TYPE_COUNT, &segment->manner.habit);
        }
    }
    return begin_tuning(f, style->segments, style->segment_count, &tuning) && tune(f, &tuning, KWIT_TIE_NONE);
}

kwit_style *kwit_learner_make_style(kwit_learner *learner, const kwit_vehicle *vehicle, kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_fitter f;
    kwit_style *style = NULL;
    if (kwit_fit_begin(&f, learner, vehicle, error) && learn_types(&f) && learn_segments(&f)) {
        style = f.style;
        f.style = NULL;
        kwit_style_seal(style);
    }
    kwit_fit_end(&f);
    kwit_float_mode_leave(mode);
    return style;
}
