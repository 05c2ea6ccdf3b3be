/* What a style makes of a route: habits by station, and wishes for the racing lane. */
#include "line/style.h"

#include "base/random.h"
#include "vehicle/limits.h"

const char *const kwit_turn_type_names[KWIT_TURN_TYPE_COUNT + 1] = {
    [KWIT_TURN_KINK] = "kink",       [KWIT_TURN_SWEEPER] = "sweeper",       [KWIT_TURN_CONSTANT] = "constant",
    [KWIT_TURN_HAIRPIN] = "hairpin", [KWIT_TURN_TIGHTENING] = "tightening", [KWIT_TURN_CHICANE] = "chicane",
};

/* The share by which a track's length may change and still be the style's. */
static const float SAME_LENGTH = 0.005f;
/* A place is held softly enough to smooth away the noise in a log. */
static const float PLACE_FIRMNESS = 1.0f;
static const float GAP_FIRMNESS = 400.0f;
/* m sideways for each m along, at which a gap fades beyond its turn. */
static const float GAP_FADE = 0.1f;

/* Road widths before a jump in which a style uses all of the vehicle. */
static const float RUN_UP = 6.0f;

kwit_style *kwit_style_make(const kwit_host *host) {
    kwit_arena arena = kwit_arena_make(host);
    kwit_style *style = kwit_arena_take(&arena, 1, sizeof *style);
    if (style) {
        style->arena = arena;
        style->pace = style->variation = style->caps.contact = style->caps.blocking = 1.0f;
        style->overall.habit =
            (kwit_habit){.cornering = 1.0f, .braking = 1.0f, .throttle = 1.0f, .top_speed = 1.0f};
        for (int32_t i = 0; i < KWIT_TURN_TYPE_COUNT; i++) {
            style->turns[i] = style->overall;
        }
    }
    return style;
}

void kwit_style_destroy(kwit_style *style) {
    if (style) {
        kwit_arena_free(&style->arena);
    }
}

void kwit_style_seal(kwit_style *style) {
    float figures[] = {style->pace, style->variation, style->caps.contact, style->caps.blocking,
                       style->track_length};
    uint64_t hash = kwit_hash_bytes(0, figures, sizeof figures);
    hash = kwit_hash_bytes(hash, &style->overall, sizeof style->overall);
    hash = kwit_hash_bytes(hash, style->turns, sizeof style->turns);
    hash = kwit_hash_bytes(hash, style->landmarks, sizeof style->landmarks);
    for (int32_t i = 0; i < style->segment_count; i++) {
        const kwit_segment *segment = &style->segments[i];
        float marks[] = {segment->entry, segment->apex, segment->exit};
        hash = kwit_hash_bytes(kwit_hash_bytes(hash, marks, sizeof marks), &segment->manner,
                               sizeof segment->manner);
        if (segment->place_count > 0) {
            hash = kwit_hash_bytes(hash, segment->places, (size_t)segment->place_count * sizeof(float));
        }
    }
    style->hash = hash;
}

void kwit_landmarks_of(const kwit_track *track, double landmarks[KWIT_LANDMARKS][2]) {
    const kwit_strip *strip = &track->ribbons[0].strip;
    for (int32_t i = 0; i < KWIT_LANDMARKS; i++) {
        kwit_v3 point = kwit_strip_point(strip, strip->length * (float)i / KWIT_LANDMARKS, 0.0f);
        landmarks[i][0] = point.x + track->space.origin.x;
        landmarks[i][1] = point.y + track->space.origin.y;
    }
}

bool kwit_style_knows(const kwit_style *style, const kwit_track *track) {
    float length = track->ribbons[0].strip.length;
    bool same = style->segment_count > 0 && fabsf(style->track_length - length) <= SAME_LENGTH * length;
    double landmarks[KWIT_LANDMARKS][2];
    kwit_landmarks_of(track, landmarks);
    for (int32_t i = 0; same && i < KWIT_LANDMARKS; i++) {
        same =
            fabs(landmarks[i][0] - style->landmarks[i][0]) + fabs(landmarks[i][1] - style->landmarks[i][1]) <=
            track->width;
    }
    return same;
}

/* Where a loop's start line cuts a corner, the order of the apexes is not that of the exits. */
static int32_t first_apex(const kwit_route_line *route) {
    return route->corner_count > 1 && route->corners[0].apex > route->corners[1].apex;
}

void kwit_style_segments(const kwit_style *style, const kwit_route_line *route, kwit_segment *segments) {
    for (int32_t i = 0; i < route->corner_count; i++) {
        const kwit_corner *corner = &route->corners[(i + first_apex(route)) % route->corner_count];
        segments[i] = (kwit_segment){
            corner->entry, corner->apex, corner->exit, corner->type, style->turns[corner->type], NULL, 0};
    }
}

static int32_t station_near(const kwit_strip *strip, float distance) {
    return kwit_mini((int32_t)(kwit_maxf(distance, 0.0f) * strip->per_metre + 0.5f), strip->count);
}

/* The first index, not below `least`, of the station at `distance`. */
static int32_t station_from(const kwit_strip *strip, float distance, int32_t least) {
    int32_t index = station_near(strip, distance);
    while (strip->closed && index < least) {
        index += strip->count;
    }
    return kwit_maxi(index, least);
}

kwit_leg kwit_leg_at(const kwit_strip *strip, const kwit_segment *segments, int32_t count, int32_t index) {
    if (index == count) {
        return (kwit_leg){0, 0, station_near(strip, segments[0].apex), 0, 0};
    }
    int32_t first = station_near(strip, segments[index].apex);
    bool last = index == count - 1;
    if (last && !strip->closed) {
        return (kwit_leg){first, first, strip->count, index, index};
    }
    int32_t next = last ? 0 : index + 1;
    int32_t end = station_near(strip, segments[next].apex) + (last ? strip->count : 0);
    int32_t exit = kwit_mini(station_from(strip, segments[index].exit, first), end);
    int32_t entry = kwit_mini(station_from(strip, segments[next].entry, first), end);
    return (kwit_leg){first, (exit + entry) / 2, end, index, next};
}

/* A pace multiplies speeds, and so accelerations by its square. */
static kwit_habit paced(const kwit_style *style, kwit_habit habit, float road_width) {
    float squared = style->pace * style->pace;
    float top_speed = habit.top_speed * style->pace;
    return (kwit_habit){
        .cornering = kwit_minf(habit.cornering * squared, 1.0f),
        .braking = kwit_minf(habit.braking * squared, 1.0f),
        .throttle = kwit_minf(habit.throttle * squared, 1.0f),
        .top_speed = top_speed < 1.0f ? top_speed : KWIT_UNLIMITED,
        .pace_spread = habit.pace_spread * style->variation,
        .place_spread = habit.place_spread * style->variation * road_width,
    };
}

/* No style is so easy that it falls short at a jump. */
static void run_up_to_jumps(const kwit_strip *strip, float road_width, kwit_habit *habits) {
    float left = 0.0f; /* m of run-up */
    for (int32_t k = (strip->closed ? 2 : 1) * strip->count - 1; k >= 0; k--) {
        int32_t i = k % strip->count;
        left = strip->stations[i].least_speed > 0.0f ? RUN_UP * road_width : left - strip->spacing;
        if (left > 0.0f) {
            habits[i].cornering = habits[i].throttle = 1.0f;
            habits[i].top_speed = KWIT_UNLIMITED;
        }
    }
}

void kwit_style_habits(const kwit_style *style, const kwit_segment *segments, int32_t count,
                       const kwit_strip *strip, float road_width, kwit_habit *habits) {
    for (int32_t i = 0; count == 0 && i < strip->count; i++) {
        habits[i] = paced(style, style->overall.habit, road_width);
    }
    for (int32_t k = 0; k < kwit_leg_count(strip, count); k++) {
        kwit_leg leg = kwit_leg_at(strip, segments, count, k);
        kwit_habit habit = paced(style, segments[leg.from].manner.habit, road_width);
        kwit_habit leaving = habit;
        kwit_habit nearing = paced(style, segments[leg.to].manner.habit, road_width);
        habit.braking = nearing.braking;
        for (int32_t i = leg.first; i < leg.end; i++) {
            float t = kwit_rampf((float)i, (float)leg.first, (float)leg.end);
            habit.cornering = i < leg.change ? leaving.cornering : nearing.cornering;
            habit.pace_spread = kwit_lerpf(leaving.pace_spread, nearing.pace_spread, t);
            habit.place_spread = kwit_lerpf(leaving.place_spread, nearing.place_spread, t);
            habits[i % strip->count] = habit;
        }
    }
    run_up_to_jumps(strip, road_width, habits);
    habits[strip->count] = habits[strip->closed ? 0 : strip->count - 1];
}

/* Keeps a lane `gap` metres from one side between two stations, and less and less beyond them. */
static void leave_gap(const kwit_strip *strip, int32_t first, int32_t last, bool left, float gap,
                      kwit_room *rooms) {
    int32_t fade = kwit_mini((int32_t)(gap / (GAP_FADE * strip->spacing)), strip->count);
    for (int32_t i = first - fade; gap > 0.0f && i <= last + fade; i++) {
        if (!strip->closed && (i < 0 || i > strip->count)) {
            continue;
        }
        kwit_room *room = &rooms[strip->closed ? (i + strip->count) % strip->count : i];
        float beyond = (float)kwit_maxi(kwit_maxi(first - i, i - last), 0) * strip->spacing;
        float kept = kwit_minf(gap - GAP_FADE * beyond, KWIT_MOST_GAP * (room->high - room->low));
        if (left) {
            room->wish_high = kwit_minf(room->wish_high, room->high - kept);
        } else {
            room->wish_low = kwit_maxf(room->wish_low, room->low + kept);
        }
        room->firmness = GAP_FIRMNESS;
    }
}

bool kwit_style_leave_gaps(const kwit_segment *segments, const kwit_route_line *route,
                           const kwit_strip *strip, float road_width, kwit_room *rooms) {
    bool any = false;
    for (int32_t i = 0; i < route->corner_count; i++) {
        const kwit_corner *corner = &route->corners[(i + first_apex(route)) % route->corner_count];
        const float *gap = segments[i].manner.gap;
        bool left = corner->angle > 0.0f;
        int32_t entry = station_near(strip, corner->entry);
        int32_t apex = station_from(strip, corner->apex, entry);
        int32_t exit = station_from(strip, corner->exit, apex);
        leave_gap(strip, entry, apex, !left, gap[KWIT_GAP_ENTRY] * road_width, rooms);
        leave_gap(strip, entry, exit, left, gap[KWIT_GAP_APEX] * road_width, rooms);
        leave_gap(strip, apex, exit, !left, gap[KWIT_GAP_EXIT] * road_width, rooms);
        any = any || gap[KWIT_GAP_ENTRY] + gap[KWIT_GAP_APEX] + gap[KWIT_GAP_EXIT] > 0.0f;
    }
    if (strip->closed) {
        rooms[strip->count] = rooms[0];
    }
    return any;
}

int32_t kwit_place_station(const kwit_style *style, const kwit_strip *strip, int32_t segment, int32_t place) {
    const kwit_segment *own = &style->segments[segment];
    bool last = segment == style->segment_count - 1;
    int32_t first = strip->closed || segment > 0 ? station_near(strip, own->entry) : 0;
    int32_t end = last && !strip->closed
                      ? strip->count
                      : station_from(strip, style->segments[last ? 0 : segment + 1].entry, first + 1);
    int32_t index = first + (int32_t)((int64_t)(end - first) * place / own->place_count);
    return strip->closed ? index % strip->count : kwit_mini(index, strip->count);
}

bool kwit_style_pass_places(const kwit_style *style, const kwit_strip *strip, kwit_room *rooms) {
    bool any = false;
    for (int32_t i = 0; i < style->segment_count; i++) {
        for (int32_t k = 0; k < style->segments[i].place_count; k++) {
            kwit_room *room = &rooms[kwit_place_station(style, strip, i, k)];
            room->wish_low = room->wish_high =
                kwit_clampf(style->segments[i].places[k], room->low, room->high);
            room->firmness = PLACE_FIRMNESS;
            any = true;
        }
    }
    return any;
}
