#include "perceive/view.h"

#include "base/random.h"
#include "calibration/calibration.h"

#define SIGHT_SECONDS 4.0f       /* neighbours and hazards further off than this at top speed are ignored */
#define SIGHT_BEHIND_SHARE 0.75f /* of that, looking back */
#define CLOSE_SECONDS 2.5f       /* until contact, for a neighbour to be measured on every tick */
#define CLOSE_LENGTHS 3.0f
#define SAME_LEVEL_LENGTHS 2.0f /* of height, within which two things are on one road */
#define MERGING_SECONDS 0.3f
#define SURROUNDING_LENGTHS 10.0f
enum {
    MOST_EXAMINED = 4 * KWIT_SIGHTINGS /* hazards in one look, which bounds its cost */
};

static void set_route(kwit_view *view, int32_t route) {
    view->outlook->route = route;
    view->strip = &view->world->track->ribbons[route].route;
    view->laid = &view->line->routes[route];
    if (view->calibration) {
        view->learnt_rows = view->calibration->rows + kwit_calibration_route_start(view->world->track, route);
    }
}

kwit_view kwit_view_make(const kwit_world *world, int32_t slot, const kwit_line *line,
                         const kwit_calibration *calibration, kwit_outlook *outlook) {
    kwit_view view = {.world = world,
                      .self = &world->bodies[slot],
                      .line = line,
                      .vehicle = calibration ? &calibration->vehicle : &line->vehicle,
                      .calibration = calibration,
                      .outlook = outlook};
    set_route(&view, outlook->route);
    return view;
}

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
    float near = view->outlook->motion.distance;
    bool passes = kwit_route_distance(track, route, self->place, &near);
    if (!passes && (route != view->outlook->route || self->moved)) {
        return false;
    }
    *place = kwit_strip_project(strip, self->pose.position, near);
    if (route != 0 && (place->distance < 0.0f || place->distance > strip->length - 2.0f * strip->spacing)) {
        return false;
    }
    return passes || lies_on(strip, *place, 0.5f * self->width, SAME_LEVEL_LENGTHS * self->length);
}

/* A branch that is no longer wanted is left for its parent, unless the roads have already parted. */
static int32_t route_to_keep(const kwit_view *view) {
    int32_t route = view->outlook->route;
    const kwit_ribbon *ribbon = &view->world->track->ribbons[route];
    bool early = view->outlook->motion.distance < ribbon->route_commit && view->self->place.ribbon != route;
    return route != 0 && early ? ribbon->fork.ribbon : route;
}

bool kwit_view_locate(kwit_view *view, int32_t wanted) {
    int32_t before = view->outlook->route;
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
    set_route(view, route);
    bool plain = route == 0 && view->self->place.ribbon == 0;
    view->outlook->motion =
        plain ? view->self->motion : kwit_motion_on(view->strip, &view->self->pose, place);
    return route != before;
}

bool kwit_view_project(const kwit_view *view, kwit_v3 point, kwit_place place, float lap_progress,
                       float radius, kwit_place *on_route) {
    const kwit_body *self = view->self;
    float above = SAME_LEVEL_LENGTHS * self->length;
    if (view->outlook->route == 0 && place.ribbon == 0) {
        *on_route = place;
        return fabsf(place.height) < above;
    }
    float near = view->outlook->motion.distance +
                 kwit_strip_gap(kwit_main_strip(view->world), lap_progress - self->lap_progress);
    kwit_route_distance(view->world->track, view->outlook->route, place, &near);
    *on_route = kwit_strip_project(view->strip, point, kwit_strip_wrap(view->strip, near));
    /* What stands beside the road still matters to a racer that is out there too. */
    return lies_on(view->strip, *on_route, radius + self->width + 2.0f * kwit_maxf(self->off_road, 0.0f),
                   above);
}

/* Half of a body's extent along the road and across it. */
static void half_extents(const kwit_body *body, const kwit_motion *motion, float *along, float *across) {
    float c = fabsf(motion->nose_along);
    float s = fabsf(motion->nose_across);
    *along = 0.5f * (body->length * c + body->width * s);
    *across = 0.5f * (body->length * s + body->width * c);
}

static void measure(const kwit_view *view, kwit_neighbour *neighbour) {
    const kwit_body *self = view->self;
    const kwit_body *other = kwit_body_of(view, neighbour);
    const kwit_motion *mine = &view->outlook->motion;
    kwit_place place;
    /* Where roads meet, a racer counts as on ours a little before it is. */
    float reach = other->length + MERGING_SECONDS * fabsf(other->speed);
    neighbour->same_road =
        kwit_view_project(view, other->pose.position, other->place, other->lap_progress, reach, &place);
    if (!neighbour->same_road) {
        neighbour->gap =
            kwit_strip_gap(kwit_main_strip(view->world), other->lap_progress - self->lap_progress);
        return;
    }
    bool plain = view->outlook->route == 0 && other->place.ribbon == 0;
    kwit_motion theirs = plain ? other->motion : kwit_motion_on(view->strip, &other->pose, place);
    float gap = kwit_strip_gap(view->strip, theirs.distance - mine->distance);

    /* The centre line's metres are too long on the inside of a bend and too short on the outside. */
    kwit_v3 between = v3_sub(other->pose.position, self->pose.position);
    float squared = v3_dot(between, between) - kwit_squaref(theirs.offset - mine->offset);
    neighbour->gap = fabsf(gap) < 8.0f * self->length ? copysignf(sqrtf(kwit_maxf(squared, 0.0f)), gap) : gap;
    neighbour->offset = theirs.offset;
    neighbour->along = theirs.along;
    neighbour->across = theirs.across;

    float my_along, my_across, their_along, their_across;
    half_extents(self, mine, &my_along, &my_across);
    half_extents(other, &theirs, &their_along, &their_across);
    neighbour->reach_along = my_along + their_along;
    neighbour->reach_across = my_across + their_across;
}

static void add_neighbour(const kwit_view *view, int32_t slot) {
    kwit_neighbour *neighbour = &view->outlook->neighbours[view->outlook->neighbour_count++];
    *neighbour = (kwit_neighbour){.slot = slot, .id = view->world->bodies[slot].id, .form = 1.0f};
    measure(view, neighbour);
    /* One that is ahead may brake at any moment, so it counts as closing on us a little. */
    float closing = copysignf(1.0f, neighbour->gap) * (view->outlook->motion.along - neighbour->along);
    closing = kwit_maxf(closing, 0.0f) + (neighbour->gap > 0.0f ? 0.25f * fabsf(view->self->speed) : 0.0f);
    neighbour->close = neighbour->same_road &&
                       fabsf(neighbour->gap) < CLOSE_LENGTHS * view->self->length + CLOSE_SECONDS * closing;
}

/* Walks the ring from the driver's own entry; returns how many entries it used up. */
static int32_t gather_one_way(const kwit_view *view, int32_t way, int32_t most, float range, int32_t others) {
    const kwit_world *world = view->world;
    const kwit_strip *main = kwit_main_strip(world);
    int32_t count = world->state->racer_count;
    int32_t at = world->ring_position[view->self - world->bodies];
    int32_t used = 0;
    float wrapped = 0.0f;
    for (int32_t found = 0; found < most && used < kwit_mini(others, 4 * most); used++) {
        at += way;
        if (at < 0 || at >= count) {
            if (!main->closed) {
                break;
            }
            at -= way * count;
            wrapped = main->length;
        }
        if ((float)way * ((float)world->ring[at].key - view->self->lap_progress) + wrapped > range) {
            break;
        }
        if (!(world->bodies[world->ring[at].slot].pose.condition & KWIT_GHOST)) {
            add_neighbour(view, world->ring[at].slot);
            found++;
        }
    }
    return used;
}

static float sight_range(const kwit_view *view) {
    return kwit_minf(SIGHT_SECONDS * view->vehicle->top_speed, 0.45f * kwit_main_strip(view->world)->length);
}

void kwit_view_gather(const kwit_view *view) {
    kwit_outlook *outlook = view->outlook;
    kwit_outlook known = *outlook;
    outlook->neighbour_count = 0;
    if (view->self->pose.condition & KWIT_GHOST) {
        return;
    }
    float range = sight_range(view);
    int32_t others = view->world->state->racer_count - 1;
    others -= gather_one_way(view, 1, KWIT_NEIGHBOURS_AHEAD, range, others);
    gather_one_way(view, -1, KWIT_NEIGHBOURS_BEHIND, SIGHT_BEHIND_SHARE * range, others);
    for (int32_t i = 0; i < outlook->neighbour_count; i++) {
        for (int32_t k = 0; k < known.neighbour_count; k++) {
            if (known.neighbours[k].id == outlook->neighbours[i].id) {
                outlook->neighbours[i].form = known.neighbours[k].form;
            }
        }
    }
}

void kwit_view_refresh(const kwit_view *view) {
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        kwit_neighbour *neighbour = &view->outlook->neighbours[i];
        if (!neighbour->close) {
            continue;
        }
        const kwit_body *other = kwit_body_of(view, neighbour);
        if (other->present && other->id == neighbour->id) {
            measure(view, neighbour);
        } else {
            neighbour->same_road = false;
        }
        neighbour->close = neighbour->same_road;
    }
}

const kwit_neighbour *kwit_view_neighbour(const kwit_view *view, uint32_t id) {
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        if (view->outlook->neighbours[i].id == id) {
            return &view->outlook->neighbours[i];
        }
    }
    return NULL;
}

static bool notices(const kwit_view *view, const kwit_hazard_state *hazard, float reaction, float alertness) {
    if (hazard->kind == KWIT_HAZARD_SOLID || hazard->kind == KWIT_HAZARD_PICKUP) {
        return true;
    }
    if (hazard->age < reaction || (hazard->kind == KWIT_HAZARD_SHOT && hazard->owner == view->self->id)) {
        return false;
    }
    /* One draw for each hazard and lap, so that looking more often does not see more. */
    uint64_t meeting = (uint64_t)hazard->serial << 16 | (uint16_t)view->self->laps.done;
    return kwit_draw(view->world->seed, view->self->id, KWIT_DRAW_NOTICE, meeting) < alertness;
}

void kwit_view_add_sighting(const kwit_view *view, const kwit_hazard_state *hazard,
                            kwit_sightings *sightings) {
    kwit_place place;
    if (sightings->count == KWIT_SIGHTINGS ||
        !kwit_view_project(view, hazard->position, hazard->place, hazard->lap_progress, hazard->radius,
                           &place)) {
        return;
    }
    const kwit_station *station = kwit_station_at(view, place.distance);
    sightings->list[sightings->count++] = (kwit_sighting){
        .hazard = hazard,
        .gap = kwit_strip_gap(view->strip, place.distance - view->outlook->motion.distance),
        .offset = place.offset,
        .along = v3_dot(hazard->velocity, station->forward),
        .across = v3_dot(hazard->velocity, station->left),
    };
}

/* Visits the hazards from `behind` metres back to `ahead` metres on, in that order. Shots are seen from the
 * start, and all else from `near_behind`. */
static void sight_between(const kwit_view *view, float behind, float near_behind, float ahead, float reaction,
                          float alertness, bool solids_only, kwit_sightings *sightings) {
    const kwit_world *world = view->world;
    const kwit_strip *main = kwit_main_strip(world);
    int32_t count = world->state->hazard_count;
    sightings->count = 0;
    if (count == 0) {
        return;
    }
    behind = kwit_minf(behind + world->state->widest_hazard, 0.45f * main->length);
    int32_t first =
        kwit_order_find(world->hazard_ring, count, kwit_strip_wrap(main, view->self->lap_progress - behind));
    for (int32_t i = 0; i < kwit_mini(count, MOST_EXAMINED) && sightings->count < KWIT_SIGHTINGS; i++) {
        int32_t at = first + i < count ? first + i : first + i - count;
        const kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[at].slot];
        float gap = kwit_strip_gap(main, hazard->lap_progress - view->self->lap_progress);
        if (gap > ahead + world->state->widest_hazard || gap < -behind - main->spacing) {
            break;
        }
        bool passed = hazard->kind != KWIT_HAZARD_SHOT && gap < -hazard->radius - near_behind;
        if (!passed &&
            (solids_only ? hazard->kind == KWIT_HAZARD_SOLID : notices(view, hazard, reaction, alertness))) {
            kwit_view_add_sighting(view, hazard, sightings);
        }
    }
}

void kwit_view_sight(const kwit_view *view, float reaction, float alertness, kwit_sightings *sightings) {
    float range = sight_range(view);
    sight_between(view, SIGHT_BEHIND_SHARE * range, view->self->length, range, reaction, alertness, false,
                  sightings);
}

void kwit_view_sight_solids(const kwit_view *view, kwit_sightings *sightings) {
    float around = SURROUNDING_LENGTHS * view->self->length;
    sight_between(view, around, around, 2.0f * around, 0.0f, 1.0f, true, sightings);
}
