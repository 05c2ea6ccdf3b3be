/* Finding the road nearest to a point, through a tree of spheres round each ribbon's stations. */
#include "track/build.h"

#define BELOW_WEIGHT 3.0f    /* cost of a metre below a road: things rest on a road or fly over it */
#define HEADING_WEIGHT 0.05f /* road widths that facing across a road costs */
#define BRANCH_WEIGHT 0.01f  /* road widths; where roads overlap, the main one wins */
#define ON_EDGE 0.001f       /* road widths by which a place may miss a road that holds it */

enum {
    RUN = 8,            /* stations under one leaf */
    MOST_DEPTH = 32,    /* of the tree */
    NEARBY_EFFORT = 48, /* runs of stations */
};

static kwit_sphere enclose(kwit_sphere a, kwit_sphere b) {
    float apart = v3_length(v3_sub(b.centre, a.centre));
    if (b.radius < 0 || apart + b.radius <= a.radius) {
        return a;
    }
    if (a.radius < 0 || apart + a.radius <= b.radius) {
        return b;
    }
    float radius = 0.5f * (apart + a.radius + b.radius);
    return (kwit_sphere){v3_lerp(a.centre, b.centre, (radius - a.radius) / apart), radius};
}

bool kwit_build_bounds(kwit_builder *builder, int32_t ribbon) {
    const kwit_strip *strip = &builder->ribbons[ribbon].strip;
    size_t leaves = 1;
    while (leaves * RUN < (size_t)strip->count) {
        leaves *= 2;
    }
    kwit_sphere *bounds = kwit_build_keep(builder, 2 * leaves, sizeof *bounds);
    if (!bounds) {
        return false;
    }
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        kwit_sphere sphere = {.radius = -1};
        int32_t first = (int32_t)leaf * RUN;
        for (int32_t i = first; first < strip->count && i <= kwit_mini(first + RUN, strip->count); i++) {
            const kwit_station *station = &strip->stations[i];
            sphere = enclose(sphere,
                             (kwit_sphere){station->centre, kwit_maxf(station->width[0], station->width[1])});
        }
        bounds[leaves + leaf] = sphere;
    }
    for (size_t node = leaves - 1; node >= 1; node--) {
        bounds[node] = enclose(bounds[2 * node], bounds[2 * node + 1]);
    }
    builder->ribbons[ribbon].bounds = bounds;
    builder->ribbons[ribbon].leaves = (int32_t)leaves;
    return true;
}

kwit_road_search kwit_search_make(kwit_v3 point, float cost) {
    return (kwit_road_search){.point = point, .cost = cost, .effort = INT32_MAX};
}

kwit_road_search kwit_search_nearby(kwit_v3 point) {
    return (kwit_road_search){.point = point, .effort = NEARBY_EFFORT};
}

static bool is_skipped(const kwit_strip *strip, const kwit_road_search *search, int32_t index) {
    int32_t apart = kwit_maxi(index - search->skip_at, search->skip_at - index);
    return (strip->closed ? kwit_mini(apart, strip->count - apart) : apart) < search->skip;
}

static bool try_segment(const kwit_track *track, int32_t ribbon, int32_t index, kwit_road_search *search) {
    const kwit_strip *strip = &track->ribbons[ribbon].strip;
    const kwit_station *a = &strip->stations[index];
    float behind = -v3_dot(v3_sub(search->point, a->centre), a->forward);
    float ahead = v3_dot(v3_sub(search->point, a[1].centre), a[1].forward);
    float along = kwit_maxf(kwit_maxf(behind, ahead), 0.0f);
    if (along >= search->cost) {
        return false;
    }
    kwit_place place =
        kwit_strip_project_near(strip, search->point, ((float)index + 0.5f) * strip->spacing, 0);
    float aside = kwit_maxf(kwit_strip_miss(strip, place), 0.0f);
    float height = place.height < 0 ? BELOW_WEIGHT * place.height : place.height;
    float facing = v3_length(search->forward) - v3_dot(search->forward, a->forward);
    float cost = along + sqrtf(aside * aside + height * height) + HEADING_WEIGHT * track->width * facing;
    if (!(cost < search->cost)) {
        return false;
    }
    search->cost = cost;
    search->place = place;
    search->place.ribbon = ribbon;
    return true;
}

static float sphere_gap(kwit_sphere sphere, kwit_v3 point) {
    return sphere.radius < 0 ? INFINITY : v3_length(v3_sub(point, sphere.centre)) - sphere.radius;
}

bool kwit_search_ribbon(const kwit_track *track, int32_t ribbon, kwit_road_search *search) {
    const kwit_ribbon *road = &track->ribbons[ribbon];
    float gap = sphere_gap(road->bounds[1], search->point);
    if (!(gap < search->cost)) {
        return false; /* the usual case on a track with many ribbons, so it is tested before the stack is set
                         up */
    }
    struct pending {
        int32_t node;
        float gap;
    } stack[MOST_DEPTH] = {{1, gap}};
    bool found = false;
    for (int depth = 1; depth > 0 && search->effort > 0;) {
        struct pending top = stack[--depth];
        if (!(top.gap < search->cost)) {
            continue;
        }
        if (top.node < road->leaves) {
            KWIT_ASSERT(depth + 2 <= MOST_DEPTH);
            int32_t child = 2 * top.node;
            struct pending a = {child, sphere_gap(road->bounds[child], search->point)};
            struct pending b = {child + 1, sphere_gap(road->bounds[child + 1], search->point)};
            stack[depth++] = a.gap <= b.gap ? b : a;
            stack[depth++] = a.gap <= b.gap ? a : b;
            continue;
        }
        search->effort--;
        int32_t first = (top.node - road->leaves) * RUN;
        for (int32_t i = first; i < kwit_mini(first + RUN, road->strip.count); i++) {
            found |= !is_skipped(&road->strip, search, i) && try_segment(track, ribbon, i, search);
        }
    }
    return found;
}

kwit_place kwit_search_track(const kwit_track *track, kwit_road_search search) {
    for (int32_t i = 0; i < track->ribbon_count; i++) {
        if (kwit_search_ribbon(track, i, &search)) {
            search.cost -= BRANCH_WEIGHT * track->width;
        }
    }
    return kwit_track_follow(track, search.point, search.place);
}

kwit_place kwit_track_find(const kwit_track *track, kwit_v3 point, kwit_v3 forward) {
    kwit_road_search search = kwit_search_make(point, INFINITY);
    search.forward = v3_unit(forward, v3(0, 0, 0));
    return kwit_search_track(track, search);
}

bool kwit_track_holds(const kwit_track *track, kwit_place place) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    if (kwit_strip_miss(strip, place) <= 0) {
        return true;
    }
    kwit_v3 point = kwit_track_point(track, place);
    const kwit_station *station = kwit_strip_station(strip, kwit_strip_cursor(strip, place.distance));
    for (int32_t i = 0; i < track->ribbon_count; i++) {
        kwit_road_search search = kwit_search_make(point, KWIT_LEVEL * track->width);
        if (i == place.ribbon) {
            search.skip_at = (int32_t)(station - strip->stations);
            search.skip = KWIT_STATIONS_PER_WIDTH;
        }
        const kwit_strip *other = &track->ribbons[i].strip;
        if (kwit_search_ribbon(track, i, &search)) {
            kwit_place there = kwit_strip_project(other, point, search.place.distance);
            if (kwit_maxf(kwit_strip_miss(other, there),
                          kwit_strip_overrun(other, there.distance) - ON_EDGE * track->width) <= 0) {
                return true;
            }
        }
    }
    return false;
}
