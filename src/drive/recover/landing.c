#include "drive/recover/landing.h"

#include "perceive/progress.h"
#include "vehicle/limits.h"

#define REPEAT_LENGTHS 8.0f    /* further on, for each repeat of a warp from one place */
#define CLEAR_LENGTHS 5.0f     /* of road that a landing has before any obstacle */
#define PAST_JUMP_LENGTHS 2.0f /* from a jump's far side to a landing there */
#define RUN_UP_RESERVE 2.0f    /* factor on the distance that reaching a jump's speed should take */
#define MEAN_SPEED 0.7f        /* share of its final speed at which a run-up covers most of its ground */
#define TROUBLED_SECONDS 0.5f  /* without progress, from which the game may well warp the racer */
enum {
    MOST_LANDINGS_TRIED = 24,
};

static const kwit_station *station_at(const kwit_strip *strip, float distance) {
    return kwit_strip_station(strip, kwit_strip_cursor(strip, distance));
}

static bool is_jump(const kwit_station *station) {
    return station->least_speed > 0.0f || (station->flags & KWIT_STATION_GAP);
}

static float run_up_for(const kwit_vehicle *vehicle, float speed) {
    return RUN_UP_RESERVE * speed * speed / (2.0f * kwit_acceleration_at(vehicle, MEAN_SPEED * speed));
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
        while (i < strip->count && is_jump(station_at(strip, distance + (float)i * strip->spacing))) {
            i++;
        }
        return distance + (float)i * strip->spacing + PAST_JUMP_LENGTHS * vehicle->length;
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
    for (int32_t i = 0; i < count; i++) {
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
                               const kwit_progress *progress, bool asked) {
    const kwit_strip *strip = &world->track->ribbons[progress->good_route].route;
    float distance = progress->good_distance - body->length;
    /* This is asked on every tick, so a racer that is plainly driving along is spared the search. */
    bool troubled = asked || progress->stuck_seconds > TROUBLED_SECONDS || body->off_road > 0.0f ||
                    (body->pose.condition & (KWIT_AIRBORNE | KWIT_STUNNED)) ||
                    body->place.height < -0.5f * body->length;
    if (!troubled) {
        return landing_at(strip, distance);
    }
    bool repeat = kwit_is_at_last_warp(progress, body);
    distance += repeat ? (float)progress->warps * REPEAT_LENGTHS * body->length : 0.0f;
    distance = allow_for_jumps(strip, vehicle, distance, repeat);
    for (int tried = 0; tried < MOST_LANDINGS_TRIED && is_obstructed(world, body, strip, distance); tried++) {
        distance = allow_for_jumps(strip, vehicle, distance + kwit_maxf(body->length, strip->spacing), true);
    }
    return landing_at(strip, distance);
}
