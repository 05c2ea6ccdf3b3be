#include "perceive/locate.h"

#define SIGHT_SECONDS 4.0f      /* at top speed; longer than any avoidance or looking ahead needs */
#define SIGHT_LAP_SHARE 0.45f   /* at most, so that nothing is seen both ahead and behind */
#define SAME_LEVEL_LENGTHS 2.0f /* of height, within which two things are on one road */
#define END_STATIONS 2.0f       /* before its end, a branch's route hands over to the next road */

static bool lies_on(const kwit_strip *strip, kwit_place place, float beside, float above) {
    const kwit_station *station = &strip->stations[kwit_strip_cursor(strip, place.distance).index];
    return fabsf(place.height) < above && place.offset < station->width[KWIT_LEFT] + beside &&
           -place.offset < station->width[KWIT_RIGHT] + beside;
}

/* Whether the driver can follow `route` from where it is. It can while its own ribbon is part of the route,
 * and also where two roads overlap and locating has picked the other. */
static bool find_on_route(const kwit_view *view, int32_t route, kwit_place *place) {
    const kwit_body *self = view->self;
    const kwit_track *track = view->world->track;
    const kwit_strip *strip = &track->ribbons[route].route;
    if (route == 0 && self->place.ribbon == 0) {
        *place = self->place;
        return true;
    }
    float near = view->perception->motion.distance;
    bool passes = kwit_route_distance(track, route, self->place, &near);
    if (!passes && (route != view->perception->route || self->moved)) {
        return false;
    }
    *place = kwit_strip_project(strip, self->pose.position, near);
    if (route != 0 &&
        (place->distance < 0.0f || place->distance > strip->length - END_STATIONS * strip->spacing)) {
        return false;
    }
    return passes || lies_on(strip, *place, 0.5f * self->width, SAME_LEVEL_LENGTHS * self->length);
}

/* A branch that is no longer wanted is left for its parent, unless the roads have already parted. */
static int32_t route_to_keep(const kwit_view *view) {
    int32_t route = view->perception->route;
    const kwit_ribbon *ribbon = &view->world->track->ribbons[route];
    bool early =
        view->perception->motion.distance < ribbon->route_commit && view->self->place.ribbon != route;
    return route != 0 && early ? ribbon->fork.ribbon : route;
}

kwit_placement kwit_find_placement(const kwit_view *view, int32_t wanted) {
    int32_t route = wanted;
    kwit_place place;
    if (route == 0 || !find_on_route(view, route, &place)) {
        route = route_to_keep(view);
        if (!find_on_route(view, route, &place)) {
            route = view->self->place.ribbon;
            float near = 0.0f;
            kwit_route_distance(view->world->track, route, view->self->place, &near);
            place = kwit_strip_project(&view->world->track->ribbons[route].route, view->self->pose.position,
                                       near);
        }
    }
    if (route == 0 && view->self->place.ribbon == 0) {
        return (kwit_placement){route, view->self->motion};
    }
    const kwit_strip *strip = &view->world->track->ribbons[route].route;
    return (kwit_placement){route, kwit_motion_on(strip, &view->self->pose, place)};
}

bool kwit_project_on_route(const kwit_view *view, kwit_v3 point, kwit_place place, float lap_progress,
                           float radius, kwit_place *on_route) {
    const kwit_body *self = view->self;
    float above = SAME_LEVEL_LENGTHS * self->length;
    /* Where the road floats above the real ground, things stand at our own height. */
    float sunk = kwit_clampf(self->place.height, -above, 0.0f);
    if (view->perception->route == 0 && place.ribbon == 0) {
        *on_route = place;
        return place.height < above && place.height > sunk - above;
    }
    float near = view->perception->motion.distance +
                 kwit_strip_gap(kwit_main_strip(view->world), lap_progress - self->lap_progress);
    kwit_route_distance(view->world->track, view->perception->route, place, &near);
    *on_route = kwit_strip_project(view->strip, point, kwit_strip_wrap(view->strip, near));
    /* What stands beside the road still matters to a racer that is out there too. */
    return lies_on(view->strip, *on_route, radius + self->width + 2.0f * kwit_maxf(self->off_road, 0.0f),
                   on_route->height < 0.0f ? above - sunk : above);
}

float kwit_sight_range(const kwit_view *view) {
    return kwit_minf(SIGHT_SECONDS * view->vehicle->top_speed,
                     SIGHT_LAP_SHARE * kwit_main_strip(view->world)->length);
}
