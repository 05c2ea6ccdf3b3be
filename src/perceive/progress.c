#include "perceive/progress.h"

#include "vehicle/limits.h"

#define REGAINED_LENGTHS 12.0f   /* of steady driving, after which ground lost earlier is forgotten */
#define SAME_PLACE_LENGTHS 10.0f /* a warp from this near to the last is a repeat */
#define REPEAT_LENGTHS 8.0f      /* further on, for each repeat */
#define CLEAR_LENGTHS 5.0f       /* of road that a landing has before any obstacle */
#define RUN_UP_RESERVE 2.0f
#define LAUNCH_SECONDS 0.6f /* in which a vehicle that is free makes one stride from rest */
#define MARK_SECONDS 15.0f  /* in which the memory of getting stuck fades */
enum {
    MOST_LANDINGS_TRIED = 24,
    MOST_HAZARDS_TRIED = 64, /* for each, which bounds its cost */
};

static void note_good_place(const kwit_view *view, kwit_headway *headway) {
    headway->good_route = view->outlook->route;
    headway->good_distance = view->outlook->motion.distance;
    headway->good_progress = view->self->laps.progress;
}

static void restart(const kwit_view *view, kwit_headway *headway) {
    bool repeat = headway->good_progress < headway->warped_from + SAME_PLACE_LENGTHS * view->self->length;
    headway->warps = !headway->started ? 0 : repeat ? kwit_mini(headway->warps + 1, 100) : 1;
    headway->warped_from = headway->started ? headway->good_progress : -INFINITY;
    headway->mark = headway->best = headway->lowest = view->self->laps.progress;
    headway->stuck_seconds = headway->lost_seconds = 0.0f;
    headway->started = true;
    note_good_place(view, headway);
}

/* The progress that shows a racer is not stuck: its length, or less for one too long or too weak to cover
 * that soon from rest. */
static float stride_of(const kwit_view *view) {
    float launch = 0.5f * kwit_acceleration_at(view->vehicle, 0.0f) * LAUNCH_SECONDS * LAUNCH_SECONDS;
    return kwit_minf(view->self->length, launch);
}

void kwit_headway_watch(const kwit_view *view, kwit_driver *driver, float dt) {
    const kwit_body *self = view->self;
    kwit_headway *headway = &driver->headway;
    bool against = view->outlook->motion.nose_along < -0.2f && !(self->pose.condition & KWIT_HELPLESS);
    headway->wrong_way_seconds = against ? headway->wrong_way_seconds + dt : 0.0f;
    if (self->moved) {
        restart(view, headway);
        return;
    }
    if (!(self->pose.condition & KWIT_HELPLESS) && !driver->waiting) {
        headway->stuck_seconds += dt;
        headway->lost_seconds += dt;
    }
    double progress = self->laps.progress;
    if (progress > headway->mark + stride_of(view)) {
        headway->mark = progress;
        headway->stuck_seconds = 0.0f;
        if (!(self->pose.condition & KWIT_AIRBORNE) && fabsf(self->place.height) < self->length &&
            self->off_road < 0.0f) {
            note_good_place(view, headway);
        }
    }
    headway->lowest = progress < headway->lowest ? progress : headway->lowest;
    if (progress > headway->best + self->length ||
        progress > headway->lowest + REGAINED_LENGTHS * self->length) {
        headway->best = headway->lowest = progress;
        headway->lost_seconds = 0.0f;
    }
    for (int i = 0; i < KWIT_MARKS; i++) {
        kwit_hazard_state *mark = &driver->recovery.marks[i];
        mark->strength = kwit_maxf(mark->strength - dt / MARK_SECONDS, 0.0f);
    }
}

static const kwit_station *station_at(const kwit_strip *strip, float distance) {
    return kwit_strip_station(strip, kwit_strip_cursor(strip, distance));
}

static bool is_jump(const kwit_station *station) {
    return station->least_speed > 0.0f || (station->flags & KWIT_STATION_GAP);
}

static float run_up_for(const kwit_vehicle *vehicle, float speed) {
    return RUN_UP_RESERVE * speed * speed / (2.0f * kwit_acceleration_at(vehicle, 0.7f * speed));
}

/* Moves a landing that is too near to a jump back for a run-up, or, when `over`, to its far side. */
static float allow_for_jumps(const kwit_strip *strip, const kwit_vehicle *vehicle, float distance,
                             bool over) {
    int32_t reach =
        kwit_mini((int32_t)(run_up_for(vehicle, vehicle->top_speed) * strip->per_metre), strip->count / 2);
    for (int32_t i = 0; i <= reach; i++) {
        float ahead = (float)i * strip->spacing;
        const kwit_station *station = station_at(strip, distance + ahead);
        if (!is_jump(station)) {
            continue;
        }
        float needed =
            run_up_for(vehicle, kwit_minf(station->least_speed, vehicle->top_speed)) + vehicle->length;
        if (ahead > needed) {
            continue;
        }
        float start = distance + ahead - needed;
        if (!over && (strip->closed || start > 0.0f) && !is_jump(station_at(strip, start))) {
            return start;
        }
        for (; i < strip->count && is_jump(station_at(strip, distance + (float)i * strip->spacing)); i++) {
        }
        return distance + (float)i * strip->spacing + 2.0f * vehicle->length;
    }
    return distance;
}

static kwit_landing landing_at(const kwit_strip *strip, float distance) {
    const kwit_station *station = station_at(strip, distance);
    float middle = 0.5f * (station->width[KWIT_LEFT] - station->width[KWIT_RIGHT]);
    return (kwit_landing){v3_move(station->centre, station->left, middle), station->forward, station->up};
}

static bool is_obstructed(const kwit_world *world, const kwit_body *body, const kwit_strip *strip,
                          float distance) {
    const kwit_strip *main = kwit_main_strip(world);
    kwit_landing landing = landing_at(strip, distance);
    int32_t count = world->state->hazard_count;
    /* Twice as far as need be, since a branch and the inside of a bend have metres of their own. */
    float behind = 2.0f * (world->state->widest_hazard + body->length) + strip->spacing;
    float span = 2.0f * (behind + CLEAR_LENGTHS * body->length);
    float from = kwit_strip_wrap(main, station_at(strip, distance)->progress - behind);
    int32_t first = kwit_order_find(world->hazard_ring, count, from);
    for (int32_t i = 0; i < kwit_mini(count, MOST_HAZARDS_TRIED); i++) {
        const kwit_ordered *entry = &world->hazard_ring[(first + i) % count];
        if (entry->key + (first + i < count ? 0.0f : main->length) > from + span) {
            break;
        }
        const kwit_hazard_state *hazard = &world->hazards[entry->slot];
        kwit_v3 to = v3_sub(hazard->position, landing.position);
        float along = kwit_clampf(v3_dot(to, landing.forward), 0.0f, CLEAR_LENGTHS * body->length);
        kwit_v3 aside = v3_move(to, landing.forward, -along);
        if (hazard->kind == KWIT_HAZARD_SOLID &&
            v3_dot(aside, aside) < kwit_squaref(hazard->radius + body->length)) {
            return true;
        }
    }
    return false;
}

kwit_landing kwit_warp_landing(const kwit_world *world, const kwit_body *body, const kwit_vehicle *vehicle,
                               const kwit_driver *driver) {
    const kwit_headway *headway = &driver->headway;
    const kwit_strip *strip = &world->track->ribbons[headway->good_route].route;
    float distance = headway->good_distance - body->length;
    /* This is asked on every tick, so a racer that is plainly driving along is spared the search. */
    bool troubled = driver->intent.warps || headway->stuck_seconds > 0.5f || body->off_road > 0.0f ||
                    (body->pose.condition & (KWIT_AIRBORNE | KWIT_STUNNED)) ||
                    body->place.height < -0.5f * body->length;
    if (!troubled) {
        return landing_at(strip, distance);
    }
    bool repeat = headway->good_progress < headway->warped_from + SAME_PLACE_LENGTHS * body->length;
    distance += repeat ? (float)headway->warps * REPEAT_LENGTHS * body->length : 0.0f;
    distance = allow_for_jumps(strip, vehicle, distance, repeat);
    for (int tried = 0; tried < MOST_LANDINGS_TRIED && is_obstructed(world, body, strip, distance); tried++) {
        distance = allow_for_jumps(strip, vehicle, distance + kwit_maxf(body->length, strip->spacing), true);
    }
    return landing_at(strip, distance);
}
