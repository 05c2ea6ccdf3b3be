/* A branch's place in the track: its junctions, its progress, and the ribbons that its route runs over. */
#include "track/build.h"

#define LEAST_PROGRESS_RATE 0.05f /* m of progress for each m of a branch, so that progress always rises */

/* One end of the branch, seen from that end: `step` leads from the parent into the branch. */
typedef struct branch_end {
    const kwit_ribbon *parent;
    kwit_attachment at;
    int32_t step;
    int32_t overlap;        /* the last station whose road overlaps the parent's */
    float overlap_distance; /* m along the parent's route, beside it */
    int32_t anchor;         /* the last station that takes its progress from the parent */
} branch_end;

/* The ribbon that a distance along a route lies on. */
static kwit_junction under_route(const kwit_track *track, int32_t route, float distance) {
    const kwit_ribbon *ribbon = &track->ribbons[route];
    if (route == 0 || (distance >= ribbon->route_fork && distance <= ribbon->route_join)) {
        return (kwit_junction){route, kwit_strip_wrap(&ribbon->strip, distance - ribbon->route_fork)};
    }
    kwit_cursor at = kwit_strip_cursor(&ribbon->route, distance);
    bool before = distance < ribbon->route_fork;
    const kwit_station *station = &ribbon->route.stations[at.index + !before];
    float rest = (before ? at.t : at.t - 1.0f) * ribbon->route.spacing;
    return (kwit_junction){station->ribbon,
                           kwit_strip_wrap(&track->ribbons[station->ribbon].strip, station->distance + rest)};
}

static void place_lead(const kwit_track *track, kwit_draft *route, const branch_end *end) {
    float distance = end->at.distance;
    for (int32_t i = end->at.station; i >= 0 && i <= route->strip.count; i -= end->step) {
        kwit_station *station = &route->stations[i];
        distance = kwit_strip_project(&end->parent->route, station->centre, distance).distance;
        kwit_junction under = under_route(track, end->at.parent, distance);
        station->ribbon = (int16_t)under.ribbon;
        station->distance = under.distance;
        station->slant =
            kwit_strip_station(&end->parent->route, kwit_strip_cursor(&end->parent->route, distance))->slant;
        station->progress = kwit_strip_progress(track, &end->parent->route, distance);
    }
}

/* Walks into the branch for as long as it is beside the parent. A racer can change roads there, so the
 * branch takes its progress from the parent. */
static void walk_beside_parent(const kwit_track *track, kwit_draft *route, branch_end *end,
                               int32_t stations) {
    const kwit_strip *road = &end->parent->route;
    float distance = end->at.distance;
    end->overlap = end->anchor = end->at.station;
    end->overlap_distance = distance;
    for (int32_t k = 1; k <= stations; k++) {
        int32_t i = end->at.station + k * end->step;
        kwit_station *station = &route->stations[i];
        kwit_place place = kwit_strip_project(road, station->centre, distance);
        int side = place.offset > 0 ? KWIT_RIGHT : KWIT_LEFT;
        if (kwit_strip_miss_run_off(road, place) > station->width[side] + station->run_off[side] ||
            fabsf(place.height) > 2.0f * KWIT_LEVEL * track->width ||
            kwit_strip_overrun(road, place.distance) > 0) {
            break;
        }
        distance = place.distance;
        if (end->overlap == i - end->step && kwit_strip_miss(road, place) < station->width[side]) {
            end->overlap = i;
            end->overlap_distance = distance;
        }
        end->anchor = i;
        const kwit_station *beside = kwit_strip_station(road, kwit_strip_cursor(road, distance));
        station->slant = v3_dot(station->left, v3_move(beside->forward, beside->left, beside->slant));
        station->progress = kwit_strip_progress(track, road, distance) + beside->slant * place.offset;
    }
}

/* Progress runs evenly between the anchors, and never falls. `span` is what the whole branch covers. */
static void spread_progress(const kwit_strip *lap, kwit_draft *route, const branch_end ends[2], float span) {
    kwit_station *stations = route->stations;
    int32_t first = ends[0].at.station;
    int32_t last = ends[1].at.station;
    float start = stations[first].progress;
    float finish = stations[last].progress;
    for (int32_t i = first; i <= ends[0].anchor; i++) {
        stations[i].progress = kwit_progress_between(lap, start, stations[i].progress);
    }
    for (int32_t i = ends[1].anchor; i <= last; i++) {
        stations[i].progress = span + kwit_progress_between(lap, finish, stations[i].progress);
    }
    for (int32_t i = ends[0].anchor + 1; i < ends[1].anchor; i++) {
        float t = (float)(i - ends[0].anchor) / (float)(ends[1].anchor - ends[0].anchor);
        stations[i].slant = kwit_lerpf(stations[ends[0].anchor].slant, stations[ends[1].anchor].slant, t);
        stations[i].progress =
            kwit_lerpf(stations[ends[0].anchor].progress, stations[ends[1].anchor].progress, t);
    }
    float least = LEAST_PROGRESS_RATE * kwit_minf(route->strip.spacing, span / (float)(last - first));
    for (int32_t i = first + 1; i < last; i++) {
        stations[i].progress = kwit_clampf(stations[i].progress, stations[i - 1].progress + least,
                                           span - least * (float)(last - i));
    }
    for (int32_t i = first; i <= last; i++) {
        stations[i].progress = kwit_strip_wrap(lap, start + stations[i].progress);
    }
}

/* Lists one kwit_lead for each run of a lead's stations that lies on one ribbon, and one for the parent's
 * road beside the junction. Returns how many there are; `leads` may be NULL. */
static int32_t list_leads(const kwit_track *track, const kwit_strip *route, const branch_end *end,
                          kwit_lead *leads) {
    int32_t first = end->step > 0 ? 0 : end->at.station + 1;
    int32_t last = end->step > 0 ? end->at.station - 1 : route->count;
    int32_t count = 0;
    for (int32_t i = first, from = first; i <= last; i++) {
        const kwit_station *start = &route->stations[from];
        if (i < last && route->stations[i + 1].ribbon == start->ribbon) {
            continue;
        }
        if (leads) {
            leads[count] =
                (kwit_lead){start->ribbon, start->distance - route->spacing,
                            (float)(i - from + 2) * route->spacing, (float)(from - 1) * route->spacing};
        }
        count++;
        from = i + 1;
    }
    if (leads) {
        float beside =
            fabsf(kwit_progress_between(&end->parent->route, end->at.distance, end->overlap_distance));
        kwit_junction under = under_route(track, end->at.parent, end->at.distance);
        float back = (end->step > 0 ? 0.0f : beside) + route->spacing;
        leads[count] = (kwit_lead){under.ribbon, under.distance - back, beside + 2.0f * route->spacing,
                                   (float)end->at.station * route->spacing - back};
    }
    return count + 1;
}

static void cut_strip(kwit_builder *builder, int32_t index, const branch_end ends[2]) {
    kwit_ribbon *ribbon = &builder->ribbons[index];
    const kwit_draft *route = &builder->routes[index];
    kwit_draft *draft = &builder->drafts[index];
    int32_t first = ends[0].at.station;
    float spacing = route->strip.spacing;
    *draft = (kwit_draft){route->strip, route->stations + first, route->points + first};
    draft->strip.stations = draft->stations;
    draft->strip.count = ends[1].at.station - first;
    draft->strip.length = spacing * (float)draft->strip.count;
    for (int32_t i = 0; i <= draft->strip.count; i++) {
        draft->stations[i].ribbon = (int16_t)index;
        draft->stations[i].distance = spacing * (float)i;
    }
    ribbon->strip = draft->strip;
    ribbon->route = route->strip;
    ribbon->route_fork = spacing * (float)first;
    ribbon->route_join = spacing * (float)ends[1].at.station;
    ribbon->route_commit = spacing * (float)ends[0].overlap;
    ribbon->route_merge = spacing * (float)ends[1].overlap;
    ribbon->fork = under_route(builder->track, ends[0].at.parent, ends[0].at.distance);
    ribbon->join = under_route(builder->track, ends[1].at.parent, ends[1].at.distance);
}

bool kwit_attach_branch(kwit_builder *builder, int32_t ribbon, const kwit_attachment ends[2]) {
    const kwit_track *track = builder->track;
    const kwit_strip *lap = &track->ribbons[0].strip;
    kwit_draft *route = &builder->routes[ribbon];
    KWIT_ASSERT(ends[0].parent < ribbon && ends[1].parent < ribbon);
    branch_end branch_ends[2];
    for (int i = 0; i < 2; i++) {
        branch_ends[i] =
            (branch_end){.parent = &track->ribbons[ends[i].parent], .at = ends[i], .step = i ? -1 : 1};
        place_lead(track, route, &branch_ends[i]);
        walk_beside_parent(track, route, &branch_ends[i], (ends[1].station - ends[0].station - 1) / 2);
    }
    float span = route->stations[ends[1].station].progress - route->stations[ends[0].station].progress;
    if (lap->closed) {
        span = kwit_strip_wrap(lap, span);
    }
    if (!(span > 0)) {
        const kwit_source_ribbon *source = &builder->source->ribbons[ribbon];
        return kwit_fail(builder->loader, KWIT_BAD_FILE, source->at,
                         "the branch '%s' joins before it forks; list its points in driving order",
                         source->name);
    }
    spread_progress(lap, route, branch_ends, span);
    cut_strip(builder, ribbon, branch_ends);
    int32_t before = list_leads(track, &route->strip, &branch_ends[0], NULL);
    int32_t after = list_leads(track, &route->strip, &branch_ends[1], NULL);
    kwit_lead *leads = kwit_build_keep(builder, (size_t)before + (size_t)after, sizeof *leads);
    if (!leads) {
        return false;
    }
    list_leads(track, &route->strip, &branch_ends[0], leads);
    list_leads(track, &route->strip, &branch_ends[1], leads + before);
    builder->ribbons[ribbon].leads = leads;
    builder->ribbons[ribbon].lead_count = before + after;
    return true;
}
