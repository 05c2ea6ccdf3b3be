/* Finds the places where a valid track will still give a vehicle trouble. */
#include "cli/commands/track_output.h"

#include "line/line.h"
#include "vehicle/limits.h"

/* The line may bend this many times more tightly than the vehicle before a warning. */
#define TURN_SLACK 1.05f
/* The factor on the racing line's speed at which a vehicle still gets round, by braking deeper and using all
 * of the road. */
#define LANDING_SLACK 1.1f
#define UPSIDE_DOWN 0.2f /* the upward part of a normal below which only a fast vehicle stays on */

typedef struct review {
    const kwit_track *track;
    const kwit_vehicle *vehicle;
    const kwit_line *line;
    cli_track_warning *warn;
    void *user;
} review;

/* How bad one station is. Above 1 it gets a warning. */
typedef float measure(const review *r, int32_t ribbon, int32_t station);
typedef void describe(const review *r, int32_t ribbon, int32_t station, char *text, size_t size);

static void report(const review *r, int32_t ribbon, kwit_v3 at, const char *fault) {
    char text[512];
    kwit_vec3 origin = r->track->space.origin;
    (void)kwit_format(text, sizeof text, "on '%.100s' at [%.1f, %.1f], %s", r->track->ribbons[ribbon].name,
                      origin.x + at.x, origin.y + at.y, fault);
    r->warn(r->user, text);
}

static const kwit_station *station_of(const review *r, int32_t ribbon, int32_t station) {
    return &r->track->ribbons[ribbon].strip.stations[station];
}

/* Needs a line. */
static const kwit_lane_point *line_at(const review *r, int32_t ribbon, int32_t station) {
    ptrdiff_t on_route = station_of(r, ribbon, station) - r->track->ribbons[ribbon].route.stations;
    return &r->line->routes[ribbon].lanes[KWIT_LANE_RACING][on_route];
}

static float line_bend(const review *r, int32_t ribbon, int32_t station) {
    return r->line ? fabsf(line_at(r, ribbon, station)->curvature) : 0.0f;
}

static float tightness(const review *r, int32_t ribbon, int32_t station) {
    return line_bend(r, ribbon, station) * kwit_turn_radius_at(r->vehicle, 0) / TURN_SLACK;
}

static void describe_tightness(const review *r, int32_t ribbon, int32_t station, char *text, size_t size) {
    (void)kwit_format(
        text, size,
        "a corner needs a radius of %.3g m, and the vehicle turns no tighter than %.3g m; widen or ease it",
        1.0 / line_bend(r, ribbon, station), (double)kwit_turn_radius_at(r->vehicle, 0));
}

static float narrowness(const review *r, int32_t ribbon, int32_t station) {
    const float *width = station_of(r, ribbon, station)->width;
    return r->vehicle->width / (width[KWIT_LEFT] + width[KWIT_RIGHT]);
}

static void describe_narrowness(const review *r, int32_t ribbon, int32_t station, char *text, size_t size) {
    const float *width = station_of(r, ribbon, station)->width;
    (void)kwit_format(text, size, "the road is %.3g m wide, and the vehicle %.3g m; widen it",
                      (double)(width[KWIT_LEFT] + width[KWIT_RIGHT]), (double)r->vehicle->width);
}

static float jump_demand(const review *r, int32_t ribbon, int32_t station) {
    return station_of(r, ribbon, station)->least_speed / r->vehicle->top_speed;
}

static void describe_jump(const review *r, int32_t ribbon, int32_t station, char *text, size_t size) {
    (void)kwit_format(text, size,
                      "a jump needs %.3g m/s, and the vehicle's top speed is %.3g m/s; shorten it",
                      (double)station_of(r, ribbon, station)->least_speed, (double)r->vehicle->top_speed);
}

static bool is_gap(const kwit_station *station) {
    return station->flags & KWIT_STATION_GAP;
}

/* m/s that a gap which starts just after this station needs. It is 0 anywhere else, with no line, and for a
 * gap beyond the top speed, which has its own warning. */
static float take_off_speed(const review *r, int32_t ribbon, int32_t station) {
    const kwit_station *lip = station_of(r, ribbon, station);
    float needed = kwit_maxf(lip->least_speed, lip[1].least_speed);
    bool takes_off = r->line && !is_gap(lip) && is_gap(lip + 1);
    return takes_off && needed <= r->vehicle->top_speed ? needed : 0.0f;
}

static float short_run_up(const review *r, int32_t ribbon, int32_t station) {
    float needed = take_off_speed(r, ribbon, station);
    return needed > 0.0f ? needed / line_at(r, ribbon, station)->speed : 0.0f;
}

static void describe_run_up(const review *r, int32_t ribbon, int32_t station, char *text, size_t size) {
    (void)kwit_format(text, size,
                      "a jump needs %.3g m/s, and the vehicle gets there at %.3g m/s at most; lengthen the "
                      "run-up, or shorten the jump",
                      (double)take_off_speed(r, ribbon, station), (double)line_at(r, ribbon, station)->speed);
}

/* The highest speed at a lip from which the vehicle can land and still brake for what follows. It cannot
 * brake in the air, and gains speed if it lands lower. */
static float fastest_take_off(const review *r, int32_t ribbon, int32_t station) {
    const kwit_strip *route = &r->track->ribbons[ribbon].route;
    const kwit_station *lip = station_of(r, ribbon, station);
    int32_t landing = (int32_t)(lip - route->stations) + 1;
    for (int32_t left = route->count; left > 0 && is_gap(&route->stations[landing]); left--) {
        landing = route->closed ? (landing + 1) % route->count : kwit_mini(landing + 1, route->count);
    }
    float limit = LANDING_SLACK * r->line->routes[ribbon].lanes[KWIT_LANE_RACING][landing].limit;
    float drop = lip->centre.z - route->stations[landing].centre.z;
    return sqrtf(kwit_maxf(limit * limit - 2.0f * r->vehicle->gravity * drop, 0.0f));
}

static float short_landing(const review *r, int32_t ribbon, int32_t station) {
    float needed = take_off_speed(r, ribbon, station);
    return needed > 0.0f ? needed / fastest_take_off(r, ribbon, station) : 0.0f;
}

static void describe_landing(const review *r, int32_t ribbon, int32_t station, char *text, size_t size) {
    (void)kwit_format(text, size,
                      "a jump needs %.3g m/s, and above %.3g m/s the vehicle cannot make the next corner; "
                      "leave more road after the landing, or shorten the jump",
                      (double)take_off_speed(r, ribbon, station),
                      (double)fastest_take_off(r, ribbon, station));
}

static float overhang(const review *r, int32_t ribbon, int32_t station) {
    const kwit_station *there = station_of(r, ribbon, station);
    return there->flags ? 0.0f : 1.0f + UPSIDE_DOWN - there->up.z;
}

static void describe_overhang(const review *r, int32_t ribbon, int32_t station, char *text, size_t size) {
    float up = station_of(r, ribbon, station)->up.z;
    (void)kwit_format(
        text, size,
        "the road is tilted by %.0f degrees, and a slow vehicle will fall; give that section 'holds: true'",
        (double)(kwit_atan2f(sqrtf(kwit_maxf(1.0f - up * up, 0.0f)), up) / KWIT_DEGREE));
}

static const struct {
    measure *badness;
    describe *words;
} checks[] = {
    {tightness, describe_tightness}, {narrowness, describe_narrowness}, {jump_demand, describe_jump},
    {short_run_up, describe_run_up}, {short_landing, describe_landing}, {overhang, describe_overhang},
};

/* One warning for each run of bad stations, at its worst. */
static void check_stations(const review *r, int32_t ribbon, measure *badness, describe *words) {
    int32_t count = r->track->ribbons[ribbon].strip.count;
    int32_t worst = -1;
    for (int32_t i = 0; i <= count; i++) {
        if (i < count && badness(r, ribbon, i) > 1.0f) {
            if (worst < 0 || badness(r, ribbon, i) > badness(r, ribbon, worst)) {
                worst = i;
            }
        } else if (worst >= 0) {
            char text[256];
            words(r, ribbon, worst, text, sizeof text);
            report(r, ribbon, station_of(r, ribbon, worst)->centre, text);
            worst = -1;
        }
    }
}

static void check_folds(const review *r, int32_t ribbon) {
    static const char *const faults[] = {"the left edge folds over itself, and the road is cut short there; "
                                         "ease the bend or narrow its inside",
                                         "the right edge folds over itself, and the road is cut short there; "
                                         "ease the bend or narrow its inside"};
    const kwit_outline *outline = &r->track->ribbons[ribbon].outline;
    for (int side = 0; side < 2; side++) {
        float quiet_until = -1;
        for (const kwit_rung *rung = outline->rungs; rung < outline->rungs + outline->count; rung++) {
            if (v3_dot(v3_sub(rung[1].edge[side], rung->edge[side]), v3_sub(rung[1].centre, rung->centre)) >=
                0) {
                continue;
            }
            if (rung->distance > quiet_until) {
                report(r, ribbon, rung->edge[side], faults[side]);
            }
            quiet_until = rung[1].distance + r->track->width;
        }
    }
}

static void check_spots(const review *r) {
    for (int32_t i = 0; i < r->track->spot_count; i++) {
        const kwit_spot *spot = &r->track->spots[i];
        const kwit_strip *strip = &r->track->ribbons[spot->place.ribbon].strip;
        int side = spot->place.offset > 0 ? KWIT_LEFT : KWIT_RIGHT;
        float beyond = fabsf(spot->place.offset) -
                       kwit_strip_width(strip, kwit_strip_cursor(strip, spot->place.distance), side);
        if (beyond > spot->radius) {
            char text[256];
            (void)kwit_format(text, sizeof text,
                              "a spot (%.60s) is %.1f m off the road; move it onto the road", spot->tag,
                              (double)beyond);
            report(r, spot->place.ribbon, spot->position, text);
        }
    }
}

void cli_review_track(const kwit_track *track, const kwit_vehicle *vehicle, const kwit_line *line,
                      cli_track_warning *warn, void *user) {
    const review r = {track, vehicle, line, warn, user};
    for (int32_t ribbon = 0; ribbon < track->ribbon_count; ribbon++) {
        check_folds(&r, ribbon);
        for (size_t i = 0; i < KWIT_COUNT(checks); i++) {
            check_stations(&r, ribbon, checks[i].badness, checks[i].words);
        }
    }
    check_spots(&r);
}
