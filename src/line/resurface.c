#include "line/resurface.h"

#include "line/profile.h"

#include <string.h>

static size_t points_in(const kwit_line *line, int32_t route) {
    return (size_t)line->track->ribbons[route].route.count + 1;
}

kwit_line *kwit_line_copy(const kwit_line *original, const kwit_track *track, const kwit_host *host) {
    kwit_arena arena = kwit_arena_make(host);
    kwit_line *copy = kwit_arena_take(&arena, 1, sizeof *copy);
    kwit_route_line *routes = kwit_arena_take(&arena, (size_t)track->ribbon_count, sizeof *routes);
    bool whole = copy && routes;
    for (int32_t route = 0; whole && route < track->ribbon_count; route++) {
        routes[route] = original->routes[route];
        for (int32_t lane = 0; whole && lane < KWIT_LANE_COUNT; lane++) {
            routes[route].lanes[lane] =
                kwit_arena_take(&arena, points_in(original, route), sizeof(kwit_lane_point));
            whole = routes[route].lanes[lane] != NULL;
        }
    }
    if (!whole) {
        kwit_arena_free(&arena);
        return NULL;
    }
    *copy = *original;
    copy->arena = arena;
    copy->track = track;
    copy->routes = routes;
    kwit_line_resurface(copy, original);
    return copy;
}

static bool has_other_grip(const kwit_line *copy, const kwit_line *original, int32_t route) {
    const kwit_station *now = copy->track->ribbons[route].route.stations;
    const kwit_station *before = original->track->ribbons[route].route.stations;
    for (size_t i = 0; i < points_in(copy, route); i++) {
        if (now[i].grip != before[i].grip) {
            return true;
        }
    }
    return false;
}

/* The point of another route's lane that lies level with a station; NULL if that route does not pass there.
 */
static const kwit_lane_point *point_beside(const kwit_line *line, int32_t route, int32_t lane,
                                           const kwit_station *station) {
    float distance;
    kwit_place place = {.ribbon = station->ribbon, .distance = station->distance};
    if (!kwit_route_distance(line->track, route, place, &distance)) {
        return NULL;
    }
    kwit_cursor at = kwit_strip_cursor(&line->track->ribbons[route].route, distance);
    return &line->routes[route].lanes[lane][at.index + (at.t > 0.5f)];
}

/* A branch starts and ends at the speeds of the roads that it leaves and joins, so it scales with them. */
static kwit_run run_for(const kwit_line *copy, const kwit_line *original, int32_t route, int32_t lane) {
    const kwit_ribbon *ribbon = &copy->track->ribbons[route];
    const kwit_station *first = ribbon->route.stations, *last = first + ribbon->route.count;
    const kwit_lane_point *points = original->routes[route].lanes[lane];
    kwit_run run = {.strip = &ribbon->route,
                    .vehicle = &copy->vehicle,
                    .habits = original->routes[route].habits,
                    .first_speed = points[0].speed,
                    .last_limit = points[ribbon->route.count].limit};
    if (route == 0) {
        return run;
    }
    const kwit_lane_point *entry = point_beside(original, ribbon->fork.ribbon, lane, first);
    const kwit_lane_point *exit = point_beside(original, ribbon->join.ribbon, lane, last);
    if (entry && entry->speed > 0.0f) {
        run.first_speed *= point_beside(copy, ribbon->fork.ribbon, lane, first)->speed / entry->speed;
    }
    if (exit && exit->limit > 0.0f) {
        run.last_limit *= point_beside(copy, ribbon->join.ribbon, lane, last)->limit / exit->limit;
    }
    return run;
}

/* s by which a branch's racing line beats the main road's over the same part of the lap. */
static float lead_over_main(const kwit_line *line, int32_t route) {
    const kwit_strip *main = &line->track->ribbons[0].route, *strip = &line->track->ribbons[route].route;
    const kwit_lane_point *lap = line->routes[0].lanes[KWIT_LANE_RACING];
    float from = lap[kwit_strip_cursor(main, strip->stations[0].progress).index].time;
    float to = lap[kwit_strip_cursor(main, strip->stations[strip->count].progress).index].time;
    float staying = to < from ? to + lap[main->count].time - from : to - from;
    return staying - line->routes[route].lanes[KWIT_LANE_RACING][strip->count].time;
}

/* The copy's arrays are its own, though a line's readers see them as const. */
static kwit_lane_point *own_points(const kwit_line *copy, int32_t route, int32_t lane) {
    return (kwit_lane_point *)copy->routes[route].lanes[lane];
}

void kwit_line_resurface(kwit_line *copy, const kwit_line *original) {
    int32_t route_count = copy->track->ribbon_count;
    bool changed = false;
    for (int32_t route = 0; route < route_count; route++) {
        changed = changed || has_other_grip(copy, original, route);
        for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
            memcpy(own_points(copy, route, lane), original->routes[route].lanes[lane],
                   points_in(copy, route) * sizeof(kwit_lane_point));
        }
    }
    for (int32_t route = 0; changed && route < route_count; route++) {
        for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
            kwit_run run = run_for(copy, original, route, lane);
            kwit_profile(&run, own_points(copy, route, lane));
        }
    }
    kwit_route_line *routes = (kwit_route_line *)copy->routes;
    for (int32_t route = 1; route < route_count; route++) {
        float gain = lead_over_main(copy, route) - lead_over_main(original, route);
        routes[route].saving = original->routes[route].saving + gain;
        routes[route].boosted_saving = original->routes[route].boosted_saving + gain;
    }
}
