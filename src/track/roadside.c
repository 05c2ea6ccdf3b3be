/* The last step for the ribbons, once all are built: which others can be reached from each station, how much
 * run-off it has, and where its walls stand. */
#include "track/build.h"

#define LINK_REACH 2.0f    /* road widths past a station's run-off in which another ribbon is linked */
#define LINK_PROGRESS 4.0f /* road widths of progress by which linked places may differ */
#define OWN_STRETCH 2.0f   /* road widths either way that are not a neighbour */
#define PARALLEL 0.7f      /* cosine within which a neighbour runs alongside, and does not cross */
#define OUTWARD 0.5f       /* cosine within which a neighbour lies beside an edge, and not ahead or behind */
#define LINK_SLOPE 0.5f    /* m of height that a linked road may differ by, for each m sideways */
#define FUNNEL 0.5f        /* m that run-off widens in each m along */
#define SAME_WALL 0.03f    /* road widths within which two ribbons' walls are one */

static const kwit_station *station_of(const kwit_track *track, kwit_place place) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    return kwit_strip_station(strip, kwit_strip_cursor(strip, place.distance));
}

/* Keeps the nearest few, in order. */
static void add_link(kwit_link *links, float *costs, kwit_link link, float cost) {
    for (int k = 0; k < KWIT_LINKS; k++) {
        if (links[k].ribbon < 0 || cost < costs[k]) {
            kwit_link displaced = links[k];
            float displaced_cost = costs[k];
            links[k] = link;
            costs[k] = cost;
            link = displaced;
            cost = displaced_cost;
        }
        if (link.ribbon < 0) {
            return;
        }
    }
}

static void link_station(const kwit_track *track, int32_t index, int32_t at, kwit_link *links) {
    const kwit_ribbon *ribbon = &track->ribbons[index];
    const kwit_station *station = &ribbon->strip.stations[at];
    float costs[KWIT_LINKS] = {0};
    for (int k = 0; k < KWIT_LINKS; k++) {
        links[k].ribbon = -1;
    }
    kwit_junction junction = {.ribbon = -1};
    if (at == 0) {
        junction = ribbon->fork;
    } else if (at == ribbon->strip.count) {
        junction = ribbon->join;
    }
    if (junction.ribbon >= 0) {
        add_link(links, costs, (kwit_link){junction.ribbon, junction.distance}, -1.0f);
    }
    float reach = kwit_maxf(station->width[0] + station->run_off[0], station->width[1] + station->run_off[1]);
    kwit_road_search search = kwit_search_nearby(station->centre);
    for (int32_t other = 0; other < track->ribbon_count && search.effort > 0; other++) {
        search.cost = reach + LINK_REACH * track->width;
        if (other == index || other == junction.ribbon || !kwit_search_ribbon(track, other, &search)) {
            continue;
        }
        float apart = kwit_progress_between(&track->ribbons[0].strip, station->progress,
                                            kwit_track_progress(track, search.place));
        if (fabsf(apart) < LINK_PROGRESS * track->width &&
            fabsf(search.place.height) <
                KWIT_LEVEL * track->width + LINK_SLOPE * fabsf(search.place.offset)) {
            add_link(links, costs, (kwit_link){other, search.place.distance}, search.cost);
        }
    }
}

static bool link_ribbon(kwit_builder *builder, int32_t index) {
    size_t stations = (size_t)builder->ribbons[index].strip.count + 1;
    kwit_link *links = kwit_build_keep(builder, stations * KWIT_LINKS, sizeof *links);
    for (size_t i = 0; links && i < stations; i++) {
        link_station(builder->track, index, (int32_t)i, &links[i * KWIT_LINKS]);
    }
    builder->ribbons[index].links = links;
    return links != NULL;
}

static bool is_linked(const kwit_ribbon *ribbon, int32_t at, int32_t other) {
    for (int k = 0; ribbon->links && k < KWIT_LINKS; k++) {
        if (ribbon->links[(size_t)at * KWIT_LINKS + k].ribbon == other) {
            return true;
        }
    }
    return false;
}

/* m of run-off that one side may have: half of the way to a road that runs alongside. */
static float room_beside(const kwit_track *track, int32_t index, int32_t at, int side) {
    const kwit_ribbon *ribbon = &track->ribbons[index];
    const kwit_station *station = &ribbon->strip.stations[at];
    kwit_v3 out = v3_scale(station->left, kwit_side_sign(side));
    kwit_v3 edge = v3_move(station->centre, out, station->width[side]);
    float room = station->run_off[side];
    kwit_road_search search = kwit_search_nearby(edge);
    for (int32_t other = 0; other < track->ribbon_count && room > 0 && search.effort > 0; other++) {
        search.cost = 2.0f * room;
        search.skip_at = at;
        search.skip =
            other == index ? (int32_t)(OWN_STRETCH * track->width * ribbon->strip.per_metre) + 2 : 0;
        if (is_linked(ribbon, at, other) || !kwit_search_ribbon(track, other, &search)) {
            continue;
        }
        const kwit_station *there = station_of(track, search.place);
        kwit_v3 towards = v3_unit(v3_sub(there->centre, edge), out);
        if (fabsf(search.place.height) < KWIT_LEVEL * track->width && v3_dot(towards, out) > OUTWARD &&
            fabsf(v3_dot(there->forward, station->forward)) > PARALLEL) {
            room = 0.5f * search.cost;
        }
    }
    return room;
}

static void limit_run_off(kwit_builder *builder, int32_t index, int side) {
    kwit_draft *draft = &builder->drafts[index];
    const kwit_strip *strip = &draft->strip;
    for (int32_t i = 0; i <= strip->count; i++) {
        kwit_station *station = &draft->stations[i];
        float inside = kwit_draft_reach(draft, i, side) - station->width[side];
        station->run_off[side] =
            kwit_maxf(kwit_minf(room_beside(builder->track, index, i, side), inside), 0.0f);
    }
    /* A wall that closes in does so at a slant. A loop is swept twice, to carry that over the start line. */
    for (int32_t step = -1; step <= 1; step += 2) {
        for (int32_t k = 0; k < strip->count * (strip->closed ? 2 : 1); k++) {
            int32_t from = step > 0 ? k : strip->count - k;
            const kwit_station *before =
                &draft->stations[kwit_index_around(from, strip->count, strip->closed)];
            kwit_station *station =
                &draft->stations[kwit_index_around(from + step, strip->count, strip->closed)];
            station->run_off[side] =
                kwit_minf(station->run_off[side], before->run_off[side] + FUNNEL * strip->spacing);
        }
    }
    if (strip->closed) {
        draft->stations[strip->count].run_off[side] = draft->stations[0].run_off[side];
    }
}

/* Whether a station's wall or drop would stand on a linked ribbon's road or run-off. */
static bool blocks_another(const kwit_track *track, int32_t index, int32_t at, int side) {
    const kwit_ribbon *ribbon = &track->ribbons[index];
    const kwit_station *station = &ribbon->strip.stations[at];
    const kwit_link *links = &ribbon->links[(size_t)at * KWIT_LINKS];
    kwit_v3 wall = v3_move(station->centre, station->left,
                           kwit_side_sign(side) * (station->width[side] + station->run_off[side]));
    for (int k = 0; k < KWIT_LINKS && links[k].ribbon >= 0; k++) {
        const kwit_strip *other = &track->ribbons[links[k].ribbon].strip;
        kwit_place place = kwit_strip_project(other, wall, links[k].distance);
        if (kwit_strip_miss_run_off(other, place) < -SAME_WALL * track->width &&
            kwit_strip_overrun(other, place.distance) == 0 &&
            fabsf(place.height) < KWIT_LEVEL * track->width) {
            return true;
        }
    }
    return false;
}

static void open_junctions(kwit_builder *builder, int32_t index) {
    kwit_draft *draft = &builder->drafts[index];
    for (int32_t i = 0; i <= draft->strip.count; i++) {
        for (int side = 0; side < 2; side++) {
            if (blocks_another(builder->track, index, i, side)) {
                draft->stations[i].edge[side] = KWIT_EDGE_OPEN;
            }
        }
    }
}

static void copy_to_leads(kwit_builder *builder, int32_t index) {
    kwit_draft *route = &builder->routes[index];
    for (int32_t i = 0; i <= route->strip.count; i++) {
        kwit_station *station = &route->stations[i];
        const kwit_station *under =
            station_of(builder->track, (kwit_place){station->ribbon, station->distance, 0, 0});
        for (int side = 0; side < 2 && station->ribbon != index; side++) {
            station->run_off[side] = under->run_off[side];
            station->edge[side] = under->edge[side];
        }
    }
}

bool kwit_build_roadside(kwit_builder *builder) {
    int32_t count = builder->track->ribbon_count;
    for (int32_t i = 0; i < count && count > 1; i++) {
        if (!link_ribbon(builder, i)) {
            return false;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        limit_run_off(builder, i, KWIT_LEFT);
        limit_run_off(builder, i, KWIT_RIGHT);
    }
    for (int32_t i = 0; i < count && count > 1; i++) {
        open_junctions(builder, i);
    }
    for (int32_t i = 1; i < count; i++) {
        copy_to_leads(builder, i);
    }
    return true;
}
