/* Following a point along the road from where it just was. */
#include "track/build.h"

#define HEADROOM 0.12f    /* road widths of height that still count as on the surface */
#define HYSTERESIS 0.002f /* road widths by which another ribbon must fit better */
/* A metre past a wall, past an end or at the wrong height counts as this many metres of run-off. */
#define BEYOND_WEIGHT 4.0f
/* The blend of two stations' unit normals is shorter than 1. This floor on its square keeps offsets bounded.
 */
#define LEAST_NORMAL_SQUARED 0.25f

enum {
    MOST_RIBBON_CHANGES = 3 /* changes of ribbon in one step, as when a branch ends where its parent does */
};

float kwit_strip_overrun(const kwit_strip *strip, float distance) {
    return strip->closed ? 0.0f : fabsf(distance - kwit_clampf(distance, 0.0f, strip->length));
}

kwit_v3 kwit_strip_point(const kwit_strip *strip, float distance, float offset) {
    kwit_cursor at = kwit_strip_cursor(strip, distance);
    const kwit_station *a = &strip->stations[at.index];
    kwit_v3 point = v3_move(v3_lerp(a->centre, a[1].centre, at.t), v3_lerp(a->left, a[1].left, at.t), offset);
    if (strip->closed || !(distance < 0.0f || distance > strip->length)) {
        return point;
    }
    if (distance < 0.0f) {
        return v3_move(point, a->forward, distance);
    }
    return v3_move(point, a[1].forward, distance - strip->length);
}

kwit_v3 kwit_track_point(const kwit_track *track, kwit_place place) {
    KWIT_ASSERT(place.ribbon >= 0 && place.ribbon < track->ribbon_count);
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    kwit_v3 up = v3_lerp(strip->stations[at.index].up, strip->stations[at.index + 1].up, at.t);
    return v3_move(kwit_strip_point(strip, place.distance, place.offset), up, place.height);
}

static inline float ahead_of(const kwit_station *station, kwit_v3 point) {
    return v3_dot(v3_sub(point, station->centre), station->forward);
}

/* Where a point is between two stations' planes, from 0 to 1, given how far it is ahead of each. */
static inline float fraction_between(float ahead_of_first, float ahead_of_second) {
    if (ahead_of_second > 0) {
        return 1.0f;
    }
    if (ahead_of_first < 0) {
        return 0.0f;
    }
    return kwit_clampf(ahead_of_first / (ahead_of_first - ahead_of_second), 0.0f, 1.0f);
}

/* Walks to the pair of stations whose planes have the point between them. */
static inline kwit_place project(const kwit_strip *strip, kwit_v3 point, float near, int32_t steps,
                                 kwit_cursor *at) {
    const kwit_station *stations = strip->stations;
    int32_t i = kwit_strip_cursor(strip, near).index;
    float past = ahead_of(&stations[i], point);
    float next = ahead_of(&stations[i + 1], point);
    /* Beyond a bend's centre of curvature the planes cross, and either direction would do. Take the nearer.
     */
    if (past < 0 && !(next > -past)) {
        while (past < 0 && (i > 0 || strip->closed) && steps-- > 0) {
            i = (i > 0 ? i : strip->count) - 1;
            next = past;
            past = ahead_of(&stations[i], point);
        }
    } else {
        while (next > 0 && (i + 1 < strip->count || strip->closed) && steps-- > 0) {
            i = i + 1 < strip->count ? i + 1 : 0;
            past = next;
            next = ahead_of(&stations[i + 1], point);
        }
    }
    float t = fraction_between(past, next);
    const kwit_station *a = &stations[i];
    kwit_v3 from_centre = v3_sub(point, v3_lerp(a->centre, a[1].centre, t));
    kwit_v3 left = v3_lerp(a->left, a[1].left, t);
    kwit_place place = {.distance = ((float)i + t) * strip->spacing,
                        .offset =
                            v3_dot(from_centre, left) / kwit_maxf(v3_dot(left, left), LEAST_NORMAL_SQUARED),
                        .height = v3_dot(from_centre, v3_lerp(a->up, a[1].up, t))};
    if (strip->closed) {
        place.distance = place.distance < strip->length ? place.distance : 0.0f;
    } else if (next > 0 && i + 1 == strip->count) {
        place.distance += next;
    } else if (past < 0 && i == 0) {
        place.distance += past;
    }
    *at = (kwit_cursor){i, t};
    return place;
}

kwit_place kwit_strip_project_near(const kwit_strip *strip, kwit_v3 point, float near, int32_t steps) {
    kwit_cursor at;
    return project(strip, point, near, steps, &at);
}

kwit_place kwit_strip_project(const kwit_strip *strip, kwit_v3 point, float near) {
    return kwit_strip_project_near(strip, point, near, strip->count);
}

float kwit_strip_miss(const kwit_strip *strip, kwit_place place) {
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    return kwit_maxf(place.offset - kwit_strip_width(strip, at, KWIT_LEFT),
                     -place.offset - kwit_strip_width(strip, at, KWIT_RIGHT));
}

float kwit_strip_miss_run_off(const kwit_strip *strip, kwit_place place) {
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    const kwit_station *a = &strip->stations[at.index];
    int side = place.offset >= 0 ? KWIT_LEFT : KWIT_RIGHT;
    return fabsf(place.offset) - kwit_strip_width(strip, at, side) -
           kwit_lerpf(a->run_off[side], a[1].run_off[side], at.t);
}

/* m, weighted: how far a place is from its ribbon's road. It is 0 on the road. */
static float distance_off_road(const kwit_track *track, kwit_place place) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    float beyond = kwit_maxf(kwit_strip_miss_run_off(strip, place), 0.0f) +
                   kwit_maxf(fabsf(place.height) - HEADROOM * track->width, 0.0f) +
                   (place.ribbon > 0 ? kwit_strip_overrun(strip, place.distance) : 0.0f);
    return kwit_maxf(kwit_strip_miss(strip, place), 0.0f) + BEYOND_WEIGHT * beyond;
}

static kwit_place project_on(const kwit_track *track, int32_t ribbon, kwit_v3 point, float near) {
    kwit_place place = kwit_strip_project(&track->ribbons[ribbon].strip, point, near);
    place.ribbon = ribbon;
    return place;
}

static const kwit_link *links_at(const kwit_ribbon *ribbon, float distance) {
    const kwit_strip *strip = &ribbon->strip;
    return &ribbon->links[(kwit_strip_station(strip, kwit_strip_cursor(strip, distance)) - strip->stations) *
                          KWIT_LINKS];
}

/* Returns the place on a linked ribbon that fits the point better, or else `place`. Past the end of a branch,
 * any linked ribbon is better. */
static kwit_place best_linked_place(const kwit_track *track, kwit_v3 point, kwit_place place) {
    const kwit_ribbon *ribbon = &track->ribbons[place.ribbon];
    const kwit_strip *strip = &ribbon->strip;
    const kwit_link *links = links_at(ribbon, place.distance);
    bool ran_out = place.ribbon > 0 && kwit_strip_overrun(strip, place.distance) > 0;
    float best = ran_out ? INFINITY : distance_off_road(track, place) - HYSTERESIS * track->width;
    for (int k = 0; k < KWIT_LINKS && links[k].ribbon >= 0 && best > 0; k++) {
        const kwit_strip *linked = &track->ribbons[links[k].ribbon].strip;
        kwit_place other = project_on(track, links[k].ribbon, point, links[k].distance);
        bool on_it = other.ribbon == 0 || kwit_strip_overrun(linked, other.distance) == 0;
        float cost = distance_off_road(track, other);
        if (cost < best && (on_it || (ran_out && other.ribbon < place.ribbon))) {
            best = cost;
            place = other;
        }
    }
    return place;
}

kwit_place kwit_track_follow(const kwit_track *track, kwit_v3 point, kwit_place last) {
    KWIT_ASSERT(last.ribbon >= 0 && last.ribbon < track->ribbon_count);
    const kwit_ribbon *ribbon = &track->ribbons[last.ribbon];
    const kwit_strip *strip = &ribbon->strip;
    kwit_cursor at;
    kwit_place place = project(strip, point, last.distance, strip->count, &at);
    place.ribbon = last.ribbon;
    if (!ribbon->links || ribbon->links[(size_t)(at.index + (at.t > 0.5f)) * KWIT_LINKS].ribbon < 0) {
        return place;
    }
    for (int changes = 0; changes < MOST_RIBBON_CHANGES; changes++) {
        int32_t before = place.ribbon;
        place = best_linked_place(track, point, place);
        if (place.ribbon == before) {
            break;
        }
    }
    return place;
}

float kwit_strip_progress(const kwit_track *track, const kwit_strip *strip, float distance) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    kwit_cursor at = kwit_strip_cursor(strip, distance);
    const kwit_station *a = &strip->stations[at.index];
    float progress = a->progress + kwit_progress_between(lap, a->progress, a[1].progress) * at.t;
    if (!strip->closed) {
        progress += distance - kwit_strip_wrap(strip, distance);
    }
    return lap->closed ? kwit_strip_wrap(lap, progress) : progress;
}

float kwit_track_progress(const kwit_track *track, kwit_place place) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    if (place.ribbon == 0) {
        return strip->closed ? kwit_strip_wrap(strip, place.distance) : place.distance;
    }
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    float slant = kwit_lerpf(strip->stations[at.index].slant, strip->stations[at.index + 1].slant, at.t);
    float progress = kwit_strip_progress(track, strip, place.distance) + slant * place.offset;
    const kwit_strip *lap = &track->ribbons[0].strip;
    return lap->closed ? kwit_strip_wrap(lap, progress) : progress;
}

/* Where a place falls on one of the stretches of other ribbons that a route runs over. */
static bool lead_distance(const kwit_track *track, const kwit_ribbon *branch, kwit_place place,
                          float *distance) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    for (int32_t i = 0; i < branch->lead_count; i++) {
        const kwit_lead *lead = &branch->leads[i];
        float into = place.distance - lead->from;
        if (strip->closed) {
            into = kwit_strip_wrap(strip, into);
        }
        if (lead->ribbon == place.ribbon && into >= 0 && into <= lead->length) {
            *distance = lead->route_from + into;
            return true;
        }
    }
    return false;
}

/* The same for a place on a ribbon that only overlaps the route, or the roads of its leads. */
static bool linked_distance(const kwit_track *track, int32_t route, kwit_place place, float *distance) {
    const kwit_link *links = links_at(&track->ribbons[place.ribbon], place.distance);
    for (int k = 0; k < KWIT_LINKS && links[k].ribbon >= 0; k++) {
        if (links[k].ribbon == route) {
            *distance = track->ribbons[route].route_fork + links[k].distance;
            return true;
        }
        if (lead_distance(track, &track->ribbons[route],
                          (kwit_place){links[k].ribbon, links[k].distance, 0, 0}, distance)) {
            return true;
        }
    }
    return false;
}

bool kwit_route_distance(const kwit_track *track, int32_t route, kwit_place place, float *distance) {
    const kwit_ribbon *ribbon = &track->ribbons[route];
    if (place.ribbon == route) {
        *distance = ribbon->route_fork + place.distance;
        return true;
    }
    float near = 0;
    bool on_lead = lead_distance(track, ribbon, place, &near);
    if (!on_lead && !linked_distance(track, route, place, &near)) {
        return false;
    }
    kwit_place there = kwit_strip_project(&ribbon->route, kwit_track_point(track, place), near);
    if (!on_lead && (kwit_strip_miss(&ribbon->route, there) > 0 ||
                     kwit_strip_overrun(&ribbon->route, there.distance) > 0 ||
                     fabsf(there.height - place.height) > KWIT_LEVEL * track->width)) {
        return false;
    }
    *distance = kwit_strip_wrap(&ribbon->route, there.distance);
    return true;
}
