#include "line/route.h"

#include "line/profile.h"
#include "line/spline.h"
#include "line/style.h"
#include "vehicle/drift.h"
#include "vehicle/limits.h"

#include <string.h>

/* Times the finest spacing: that of the lanes that only need to be smooth. */
static const double LANE_SPACING = 1.6;
/* In road widths: the radius below which their peaks are flattened. */
static const double TIGHT_RADIUS = 3.0;
/* The search may give up this much time for a line that is easier to steer. */
static const float TIME_TOLERANCE = 1.001f;
/* Whoever follows or resamples a line rounds its apexes off a little. An explicit margin allows for that with
 * this share of the road's width, or this share of itself if that is less. */
static const double ROUNDING = 0.0025;
static const double MOST_ROUNDING = 0.03;
/* Road widths at each end of a branch's route over which its lanes keep to the parent's. */
static const float HELD_WIDTHS = 1.2f;
/* How much tighter than the vehicle's least turn radius a bend can be, and still be scraped round. */
static const float SCRAPE = 1.15f;

typedef struct builder {
    kwit_line *line;
    const kwit_recipe *recipe;
    int32_t index;
    const kwit_ribbon *ribbon;
    const kwit_strip *strip;
    kwit_room *bare, *rooms; /* with the margins alone, and for the lane in hand */
    kwit_lane_point *spare;
    kwit_spline path;
} builder;

kwit_lane_point kwit_lane_between(const kwit_strip *strip, const kwit_lane_point *points, float distance) {
    kwit_cursor at = kwit_strip_cursor(strip, distance);
    const kwit_lane_point *a = &points[at.index];
    const kwit_lane_point *b = a + 1;
    return (kwit_lane_point){
        kwit_lerpf(a->offset, b->offset, at.t), kwit_lerpf(a->along, b->along, at.t),
        kwit_lerpf(a->aside, b->aside, at.t),   kwit_lerpf(a->curvature, b->curvature, at.t),
        kwit_lerpf(a->limit, b->limit, at.t),   kwit_lerpf(a->speed, b->speed, at.t),
        kwit_lerpf(a->time, b->time, at.t),     a->step,
    };
}

/* ---- A branch and its parents ---- */

/* A parent's lane where it passes a station of the branch's route, with the offset as that station measures
 * it. False if the parent's route does not pass there. */
static bool parents_point(const builder *b, int32_t parent, kwit_lane lane, int32_t index,
                          kwit_lane_point *point) {
    const kwit_track *track = b->line->track;
    const kwit_station *station = &b->strip->stations[index];
    const kwit_strip *strip = &track->ribbons[parent].route;
    float distance;
    if (station->ribbon == b->index ||
        !kwit_route_distance(track, parent, (kwit_place){station->ribbon, station->distance, 0.0f, 0.0f},
                             &distance)) {
        return false;
    }
    const kwit_lane_point *points = b->line->routes[parent].lanes[lane];
    kwit_v3 away = v3(0.0f, 0.0f, 0.0f);
    for (int32_t i = 0; i < 3; i++) { /* the two routes' stations need not be parallel */
        distance -= v3_dot(away, station->forward);
        *point = kwit_lane_between(strip, points, distance);
        away = v3_sub(kwit_strip_point(strip, distance, point->offset), station->centre);
    }
    point->offset = v3_dot(away, station->left);
    return true;
}

/* Holds both ends of the lane on the parents', and takes the speeds there from them. */
static void hold_ends(builder *b, kwit_lane lane, kwit_run *run) {
    int32_t n = b->strip->count;
    float leads[2] = {b->ribbon->route_fork, b->strip->length - b->ribbon->route_join};
    for (int32_t end = 0; end < 2; end++) {
        int32_t parent = end ? b->ribbon->join.ribbon : b->ribbon->fork.ribbon;
        float held = kwit_minf(HELD_WIDTHS * (float)b->path.scale, 0.5f * leads[end]);
        for (int32_t k = 0; k <= (int32_t)(held * b->strip->per_metre); k++) {
            kwit_lane_point point;
            int32_t index = end ? n - k : k;
            if (!parents_point(b, parent, lane, index, &point)) {
                break;
            }
            kwit_room_pin(&b->rooms[index], point.offset, 0.0f);
            run->first_speed = index == 0 ? point.speed : run->first_speed;
            run->last_limit = index == n ? point.limit : run->last_limit;
        }
    }
}

/* Seconds that the main road's racing line takes from one progress to another, or less than a lap back. */
static float main_time(const kwit_line *line, float from, float to) {
    const kwit_strip *strip = &line->track->ribbons[0].route;
    const kwit_lane_point *points = line->routes[0].lanes[KWIT_LANE_RACING];
    return kwit_lane_between(strip, points, to).time - kwit_lane_between(strip, points, from).time;
}

/* Seconds lost, outside the route, by being at `speed` where the parent is at `parents`: the vehicle had to
 * slow to it before, or has to regain it after, at `rate`. */
static float time_to_match(float speed, float parents, float rate) {
    return speed < parents ? kwit_squaref(parents - speed) / (2.0f * rate * parents) : 0.0f;
}

static float saving_of(const builder *b, const kwit_lane_point *points) {
    const kwit_line *line = b->line;
    const kwit_vehicle *vehicle = &line->vehicle;
    int32_t n = b->strip->count;
    int32_t parents[2] = {b->ribbon->fork.ribbon, b->ribbon->join.ribbon};
    kwit_lane_point first = points[0];
    kwit_lane_point last = points[n];
    float staying = main_time(line, b->strip->stations[0].progress, b->strip->stations[n].progress);
    for (int32_t i = 1; i >= 0; i--) {
        kwit_lane_point from;
        kwit_lane_point to;
        if (parents_point(b, parents[i], KWIT_LANE_RACING, 0, &from) &&
            parents_point(b, parents[i], KWIT_LANE_RACING, n, &to)) {
            first = from;
            last = to;
            staying = to.time - from.time;
        }
    }
    /* The parent's clock may have passed the start line, and with long leads the route can span a whole lap.
     */
    const kwit_strip *lap = &line->track->ribbons[0].route;
    if (lap->closed) {
        float span = 0.0f;
        for (int32_t i = 0; i < n; i++) {
            float step = b->strip->stations[i + 1].progress - b->strip->stations[i].progress;
            span += step - lap->length * floorf(step / lap->length + 0.5f);
        }
        float lap_time = line->routes[0].lanes[KWIT_LANE_RACING][lap->count].time;
        staying += lap_time * floorf(span / lap->length - staying / lap_time + 0.5f);
    }
    float engine = kwit_maxf(kwit_acceleration_at(vehicle, 0.5f * (points[n].speed + last.speed)),
                             0.1f * vehicle->acceleration.value[0]);
    return staying - points[n].time -
           time_to_match(points[0].speed, first.speed, kwit_braking_at(vehicle, first.speed)) -
           time_to_match(points[n].speed, last.speed, engine);
}

static bool is_passable(const builder *b, const kwit_lane_point *points) {
    const kwit_vehicle *vehicle = &b->line->vehicle;
    float least_radius = HUGE_VALF;
    for (int32_t i = 0; i < vehicle->turn_radius.count; i++) {
        least_radius = kwit_minf(least_radius, vehicle->turn_radius.value[i]);
    }
    for (int32_t i = 0; i < b->strip->count; i++) {
        const kwit_station *station = &b->strip->stations[i];
        float room = station->width[0] + station->width[1] + station->run_off[0] + station->run_off[1];
        bool take_off = !(station->flags & KWIT_STATION_GAP) && (station[1].flags & KWIT_STATION_GAP);
        float needed = take_off ? kwit_maxf(station->least_speed, station[1].least_speed) : 0.0f;
        if (station->ribbon == b->index && (room < vehicle->width || points[i].speed < needed ||
                                            fabsf(points[i].curvature) * least_radius > SCRAPE)) {
            return false;
        }
    }
    return true;
}

/* ---- Lanes ---- */

static void finish_lane(builder *b, const kwit_run *run, kwit_lane_point *points) {
    kwit_spline_repair(&b->path);
    kwit_spline_write(&b->path, points);
    kwit_profile(run, points);
}

/* Gives the lane its room and wishes; returns how it is to be driven. */
static kwit_run prepare_lane(builder *b, kwit_lane lane) {
    const kwit_vehicle *vehicle = &b->line->vehicle;
    memcpy(b->rooms, b->bare, ((size_t)b->strip->count + 1) * sizeof *b->rooms);
    kwit_corridor_wish(b->rooms, b->strip, lane);
    return (kwit_run){
        .strip = b->strip, .vehicle = vehicle, .last_limit = KWIT_UNLIMITED * vehicle->top_speed};
}

static void lay_lane(builder *b, kwit_lane lane, bool fastest, kwit_run *run, kwit_lane_point *points) {
    int32_t n = b->strip->count;
    if (lane == KWIT_LANE_RACING) {
        kwit_apply_pins(b->line->track, b->recipe, b->index, b->rooms);
    }
    if (b->index > 0) {
        hold_ends(b, lane, run);
    }
    bool persons = lane == KWIT_LANE_RACING && !fastest; /* whose line is to be kept as it is */
    double spacing = (persons ? 1.0 : LANE_SPACING) * b->path.finest;
    b->path.outline = NULL;
    kwit_spline_start(&b->path, spacing);
    kwit_spline_smooth(&b->path, spacing, persons ? 0.0 : TIGHT_RADIUS);
    finish_lane(b, run, points);
    if (fastest) {
        b->path.outline = b->index == 0 && b->recipe->margin > 0.0f ? &b->ribbon->outline : NULL;
        b->path.margin =
            b->recipe->margin + kwit_min(ROUNDING * b->path.scale, MOST_ROUNDING * b->recipe->margin);
        /* The search is not convex, so its result has to earn its place. */
        kwit_spline_hasten(&b->path, run->vehicle, points);
        finish_lane(b, run, b->spare);
        if (b->spare[n].time < TIME_TOLERANCE * points[n].time) {
            memcpy(points, b->spare, ((size_t)n + 1) * sizeof *points);
        }
    }
}

/* A vehicle that plans its drifts spends most of a lap boosted, so its lanes are laid for that speed. Their
 * own speeds are those without a drift, since the behaviour may choose none. */
static void shape_lane(builder *b, kwit_lane lane, bool fastest, kwit_run *run, kwit_lane_point *points) {
    const kwit_vehicle *plain = run->vehicle;
    if (!fastest || !kwit_drift_is_planned(plain)) {
        lay_lane(b, lane, fastest, run, points);
        return;
    }
    kwit_vehicle drifting = kwit_vehicle_with_drifts(plain);
    run->vehicle = &drifting;
    lay_lane(b, lane, fastest, run, points);
    run->vehicle = plain;
    kwit_profile(run, points);
}

/* A style places the racing lane by its own track's segments if it can, and otherwise by the types of the
 * fastest line's corners. False if memory runs out. */
static bool style_racing_lane(builder *b, kwit_arena *scratch, kwit_route_line *route, kwit_run *run,
                              kwit_lane_point *points) {
    const kwit_style *style = b->recipe->style;
    const kwit_track *track = b->line->track;
    kwit_habit *habits = kwit_arena_take(&b->line->arena, (size_t)b->strip->count + 1, sizeof *habits);
    if (!habits) {
        return false;
    }
    if (b->index == 0 && kwit_style_knows(style, track)) {
        shape_lane(b, KWIT_LANE_RACING, !kwit_style_pass_places(style, b->strip, b->rooms), run, points);
        kwit_style_habits(style, style->segments, style->segment_count, b->strip, track->width, habits);
    } else {
        shape_lane(b, KWIT_LANE_RACING, true, run, points);
        bool found = kwit_find_corners(route, scratch, b->strip, run->vehicle, track->width);
        kwit_segment *segments = kwit_arena_take(scratch, (size_t)route->corner_count, sizeof *segments);
        if (!found || !segments) {
            return false;
        }
        kwit_style_segments(style, route, segments);
        kwit_style_habits(style, segments, route->corner_count, b->strip, track->width, habits);
        prepare_lane(b, KWIT_LANE_RACING);
        if (kwit_style_leave_gaps(segments, route, b->strip, track->width, b->rooms)) {
            shape_lane(b, KWIT_LANE_RACING, true, run, points);
        }
    }
    run->habits = route->habits = habits;
    kwit_profile(run, points);
    return true;
}

static void judge_route(builder *b, kwit_run run, kwit_route_line *route) {
    const kwit_lane_point *points = route->lanes[KWIT_LANE_RACING];
    route->passable = is_passable(b, points);
    if (b->index > 0) {
        route->saving = saving_of(b, points);
        memcpy(b->spare, points, ((size_t)b->strip->count + 1) * sizeof *points);
        run.boosted = true;
        kwit_profile(&run, b->spare);
        route->boosted_saving = saving_of(b, b->spare);
    }
}

static bool lay_lanes(builder *b, kwit_arena *scratch, kwit_route_line *route) {
    kwit_line *line = b->line;
    size_t count = (size_t)b->strip->count + 1;
    b->bare = kwit_arena_take(scratch, count, sizeof *b->bare);
    b->rooms = kwit_arena_take(scratch, count, sizeof *b->rooms);
    b->spare = kwit_arena_take(scratch, count, sizeof *b->spare);
    kwit_lane_point *points = kwit_arena_take(&line->arena, KWIT_LANE_COUNT * count, sizeof *points);
    if (!b->bare || !b->rooms || !b->spare || !points ||
        !kwit_spline_reserve(&b->path, scratch, b->strip, b->rooms, kwit_usual_width(b->strip))) {
        return false;
    }
    kwit_corridor_measure(b->bare, b->strip, &line->vehicle, b->recipe->margin);
    route->lanes[KWIT_LANE_RACING] = points;
    kwit_run run = prepare_lane(b, KWIT_LANE_RACING);
    if (!b->recipe->style) {
        shape_lane(b, KWIT_LANE_RACING, true, &run, points);
    } else if (!style_racing_lane(b, scratch, route, &run, points)) {
        return false;
    }
    judge_route(b, run, route);
    for (int32_t lane = KWIT_LANE_CENTRE; lane < KWIT_LANE_COUNT; lane++) {
        points += count;
        route->lanes[lane] = points;
        run = prepare_lane(b, lane);
        run.habits = route->habits;
        shape_lane(b, lane, false, &run, points);
    }
    return kwit_find_corners(route, &line->arena, b->strip, &line->vehicle, line->track->width);
}

bool kwit_lay_route(kwit_line *line, const kwit_recipe *recipe, int32_t ribbon, kwit_route_line *route) {
    builder b = {.line = line, .recipe = recipe, .index = ribbon, .ribbon = &line->track->ribbons[ribbon]};
    b.strip = &b.ribbon->route;
    kwit_arena scratch = kwit_arena_make(&line->arena.host);
    bool laid = lay_lanes(&b, &scratch, route);
    kwit_arena_free(&scratch);
    return laid;
}
