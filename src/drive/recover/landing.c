#include "drive/recover/landing.h"

#include "perceive/progress.h"
#include "vehicle/limits.h"

#define REPEAT_LENGTHS 8.0f    /* further on, for each repeat of a warp from one place */
#define CLEAR_LENGTHS 5.0f     /* of road that a landing has before any obstacle */
#define PAST_JUMP_LENGTHS 2.0f /* from a jump's far side to a landing there */
#define BESIDE_WIDTHS 1.6f     /* between two landings side by side */
#define SPARE_WIDTHS 0.25f     /* between a landing and a racer, a trap or an edge beside it */
#define STANDING_SHARE 0.1f    /* of its top speed, below which another racer is an obstacle */
#define RUN_UP_RESERVE 2.0f    /* factor on the distance that reaching a jump's speed should take */
#define MEAN_SPEED 0.7f        /* share of its final speed at which a run-up covers most of its ground */
#define TROUBLED_SECONDS 0.5f  /* without progress, from which the game may well warp the racer */
enum {
    MOST_LANDINGS_TRIED = 24, /* distances along the road, each a length on from the last */
    CROWD = 64, /* racers round one place, which make it no place to land; this bounds the cost of asking */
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

/* `aside` is in metres to the left of the middle of the road. */
static kwit_landing landing_at(const kwit_strip *strip, float distance, float aside) {
    const kwit_station *station = station_at(strip, distance);
    float offset = 0.5f * (station->width[KWIT_LEFT] - station->width[KWIT_RIGHT]) + aside;
    return (kwit_landing){v3_move(station->centre, station->left, offset), station->forward, station->up};
}

/* A place that is being tried. */
typedef struct candidate {
    const kwit_world *world;
    const kwit_body *body;
    kwit_landing landing;
    float lap_progress, spacing;
} candidate;

/* Whether a point is within `radius` of the line from `behind` metres before the landing to `ahead` beyond.
 */
static bool is_near(const candidate *c, kwit_v3 point, float behind, float ahead, float radius) {
    kwit_v3 to = v3_sub(point, c->landing.position);
    float along = kwit_clampf(v3_dot(to, c->landing.forward), -behind, ahead);
    kwit_v3 aside = v3_move(to, c->landing.forward, -along);
    return v3_dot(aside, aside) < radius * radius;
}

/* Twice as far as need be, since a branch and the inside of a bend have metres of their own. */
static kwit_ring_walk walk_round(const candidate *c, const kwit_ordered *ring, int32_t count, float radius) {
    float behind = 2.0f * (radius + c->body->length) + c->spacing;
    float length = 2.0f * (behind + CLEAR_LENGTHS * c->body->length);
    return kwit_ring_walk_from(c->world, ring, count, c->lap_progress - behind, length);
}

static bool meets_hazard(const candidate *c) {
    const kwit_world *world = c->world;
    const kwit_body *body = c->body;
    kwit_ring_walk walk =
        walk_round(c, world->distinct_hazards, world->distinct_count, world->state->widest_hazard);
    for (const kwit_ordered *entry; (entry = kwit_ring_next(&walk));) {
        const kwit_hazard_state *hazard = &world->hazards[entry->slot];
        if (hazard->generation % 2 == 0) {
            continue; /* the game has removed it since the update */
        }
        bool solid = hazard->kind == KWIT_HAZARD_SOLID;
        bool trap = hazard->kind == KWIT_HAZARD_TRAP && hazard->strength > 0.0f;
        float reach = hazard->radius + (solid ? body->length : (0.5f + SPARE_WIDTHS) * body->width);
        if ((solid || trap) && is_near(c, hazard->position, solid ? 0.0f : 0.5f * body->length,
                                       CLEAR_LENGTHS * body->length, reach)) {
            return true;
        }
    }
    return false;
}

/* One that stands needs room to drive round. One that is moving will be gone, so it need only not overlap. */
static bool meets_racer(const candidate *c) {
    const kwit_world *world = c->world;
    const kwit_body *body = c->body;
    kwit_ring_walk walk = walk_round(c, world->ring, world->state->racer_count, body->length);
    for (const kwit_ordered *entry; (entry = kwit_ring_next(&walk));) {
        if (walk.done > CROWD) {
            return true;
        }
        const kwit_body *other = &world->bodies[entry->slot];
        if (other == body || !other->present || (other->pose.condition & KWIT_GHOST)) {
            continue;
        }
        /* It may lie at any angle to the road. */
        float across = kwit_lerpf(other->width, other->length, fabsf(other->motion.nose_across));
        float reach = 0.5f * (body->width + across) + SPARE_WIDTHS * body->width;
        float overlap = 0.5f * (body->length + other->length);
        bool stands = fabsf(other->speed) < STANDING_SHARE * other->top_speed;
        if (is_near(c, other->pose.position, overlap, overlap + (stands ? body->length : 0.0f), reach)) {
            return true;
        }
    }
    return false;
}

static bool is_clear(const candidate *c, const kwit_v3 *taken, int32_t taken_count) {
    const kwit_body *body = c->body;
    for (int32_t i = 0; i < taken_count; i++) {
        if (is_near(c, taken[i], body->length, body->length, (1.0f + SPARE_WIDTHS) * body->width)) {
            return false;
        }
    }
    return !meets_racer(c) && !meets_hazard(c);
}

bool kwit_may_be_warped(const kwit_body *body, const kwit_progress *progress) {
    return progress->stuck_seconds > TROUBLED_SECONDS || body->off_road > 0.0f ||
           (body->pose.condition & (KWIT_AIRBORNE | KWIT_STUNNED)) ||
           body->place.height < -0.5f * body->length;
}

kwit_landing kwit_plain_landing(const kwit_world *world, const kwit_body *body,
                                const kwit_progress *progress) {
    const kwit_strip *strip = &world->track->ribbons[progress->good_route].route;
    return landing_at(strip, progress->good_distance - body->length, 0.0f);
}

kwit_landing kwit_clear_landing(const kwit_world *world, const kwit_body *body, const kwit_vehicle *vehicle,
                                const kwit_progress *progress, const kwit_v3 *taken, int32_t taken_count) {
    static const float SIDES[] = {0.0f, 1.0f, -1.0f};
    const kwit_strip *strip = &world->track->ribbons[progress->good_route].route;
    bool repeat = kwit_is_at_last_warp(progress, body);
    float distance = progress->good_distance - body->length;
    distance += repeat ? (float)progress->warps * REPEAT_LENGTHS * body->length : 0.0f;
    distance = allow_for_jumps(strip, vehicle, distance, repeat);
    for (int tried = 0; tried < MOST_LANDINGS_TRIED; tried++) {
        const kwit_station *station = station_at(strip, distance);
        float spare = 0.5f * (station->width[KWIT_LEFT] + station->width[KWIT_RIGHT]) -
                      (0.5f + SPARE_WIDTHS) * body->width;
        for (size_t side = 0; side < KWIT_COUNT(SIDES); side++) {
            float aside = SIDES[side] * BESIDE_WIDTHS * body->width;
            candidate c = {world, body, landing_at(strip, distance, aside), station->progress,
                           strip->spacing};
            if ((side == 0 || fabsf(aside) <= spare) && is_clear(&c, taken, taken_count)) {
                return c.landing;
            }
        }
        distance = allow_for_jumps(strip, vehicle, distance + kwit_maxf(body->length, strip->spacing), true);
    }
    return landing_at(strip, distance, 0.0f);
}
