#include "perceive/setbacks.h"

#include "perceive/gates.h"
#include "perceive/locate.h"
#include "perceive/neighbours.h"
#include "perceive/trouble.h"
#include "vehicle/limits.h"

#define SAME_FAILURE_LENGTHS 12.0f /* between two failures that count as one place */
#define LONGEST_FAILURE 20.0f      /* lengths of road that one place may cover */
#define JOSTLE_LENGTHS 15.0f       /* after a bump with a racer, within which a failure is not the road's */
#define FAR_ON_LENGTHS 40.0f       /* a racer that is moved this far on has been helped, as by a portal */
#define TROUBLED_SECONDS 0.5f      /* without progress, before a warp that is for being stuck */

#define WALL_WIDTHS 0.75f    /* a learnt wall's radius */
#define INSIDE_WIDTHS 0.6f   /* from our centre to the edge, beyond which a wall is not that edge's */
#define NEARBY_LENGTHS 0.5f  /* between us and a racer or an obstacle that may be what we touched */
#define JOLT_SHARE 0.06f     /* of the top speed: the least change of velocity that is a blow */
#define JOLT_GRIPS 2.0f      /* and it must be this many times what the tyres could have done in the tick */
#define PUSHING 0.5f         /* throttle at which a vehicle that does not move must be against something */
#define PUSHING_SECONDS 1.0f /* for which it has got nowhere */
enum {
    MOST_FAILURES = 99 /* that are counted at one place */
};

/* ---- Failures ---- */

static bool is_in_trouble(const kwit_view *view) {
    const kwit_body *self = view->self;
    return view->perception->progress.stuck_seconds > TROUBLED_SECONDS || self->off_road > 0.0f ||
           (self->pose.condition & (KWIT_AIRBORNE | KWIT_STUNNED)) || self->place.height < -self->length;
}

/* The entry for a place: the one that has it already, or else that with the fewest failures, emptied. */
static kwit_failure *entry_for(const kwit_view *view, kwit_setbacks *setbacks, int32_t route,
                               float distance) {
    const kwit_strip *strip = &view->world->track->ribbons[route].route;
    kwit_failure *spare = setbacks->failures;
    for (kwit_failure *known = setbacks->failures; known < setbacks->failures + KWIT_FAILURES; known++) {
        float apart = fabsf(kwit_strip_gap(strip, known->distance - distance));
        if (known->count > 0 && known->route == route && apart < SAME_FAILURE_LENGTHS * view->self->length) {
            return known;
        }
        spare = known->count < spare->count ? known : spare;
    }
    *spare = (kwit_failure){.distance = distance, .route = (int16_t)route, .side = setbacks->last_side};
    return spare;
}

/* The racer has just been put back on the road. The progress is still that from before. */
static void note_failure(const kwit_view *view, kwit_setbacks *setbacks) {
    const kwit_body *self = view->self;
    const kwit_progress *progress = &view->perception->progress;
    bool helped = self->laps.progress > progress->best + FAR_ON_LENGTHS * self->length;
    bool jostled = setbacks->jostled_metres > 0.0f;
    if (!progress->started || !setbacks->in_trouble || helped || jostled ||
        (self->pose.condition & KWIT_ON_GRID)) {
        return;
    }
    kwit_failure *failure = entry_for(view, setbacks, progress->good_route, progress->good_distance);
    float length = (float)(progress->best - progress->good_progress);
    failure->length = kwit_clampf(length, failure->length, LONGEST_FAILURE * self->length);
    failure->count = (uint8_t)kwit_mini(failure->count + 1, MOST_FAILURES);
}

const kwit_failure *kwit_next_failure(const kwit_view *view, float *gap) {
    const kwit_perception *perception = view->perception;
    const kwit_failure *next = NULL;
    *gap = INFINITY;
    for (int i = 0; i < KWIT_FAILURES; i++) {
        const kwit_failure *failure = &perception->setbacks.failures[i];
        if (failure->count == 0 || failure->route != perception->route) {
            continue;
        }
        float ahead = kwit_strip_gap(view->strip, failure->distance - perception->motion.distance);
        if (ahead > -failure->length - view->self->length && kwit_maxf(ahead, 0.0f) < *gap) {
            *gap = kwit_maxf(ahead, 0.0f);
            next = failure;
        }
    }
    return next;
}

int32_t kwit_failures_on(const kwit_view *view, int32_t route) {
    int32_t count = 0;
    for (int i = 0; i < KWIT_FAILURES; i++) {
        const kwit_failure *failure = &view->perception->setbacks.failures[i];
        count += failure->route == route ? failure->count : 0;
    }
    return count;
}

/* ---- Walls ---- */

static bool is_beside_a_racer(const kwit_view *view) {
    float near = NEARBY_LENGTHS * view->self->length;
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *other = &view->perception->neighbours[i];
        if (other->same_road && kwit_gap_between(other) < near &&
            fabsf(kwit_offset_from(view, other)) < other->reach_across + near) {
            return true;
        }
    }
    return false;
}

static bool is_beside_a_hazard(const kwit_view *view) {
    const kwit_world *world = view->world;
    const kwit_body *self = view->self;
    float near = (0.5f + NEARBY_LENGTHS) * self->length;
    float reach = 2.0f * (near + world->state->widest_hazard);
    kwit_ring_walk walk = kwit_ring_walk_from(world, world->distinct_hazards, world->distinct_count,
                                              self->lap_progress - reach, 2.0f * reach);
    for (const kwit_ordered *entry; (entry = kwit_ring_next(&walk));) {
        const kwit_hazard_state *hazard = &world->hazards[entry->slot];
        if (hazard->kind != KWIT_HAZARD_PICKUP &&
            v3_length(v3_sub(hazard->position, self->pose.position)) < hazard->radius + near) {
            return true;
        }
    }
    return false;
}

/* Whether the game has told of something that is near enough to be what we ran into. */
static bool is_explained(const kwit_view *view) {
    const kwit_body *self = view->self;
    return self->off_road > -INSIDE_WIDTHS * self->width || (self->pose.condition & KWIT_HELPLESS) ||
           is_beside_a_racer(view) || kwit_next_gate(view).gap < 2.0f * self->length ||
           is_beside_a_hazard(view);
}

static float wall_radius(const kwit_view *view) {
    return WALL_WIDTHS * view->self->width;
}

/* Whether a wall covers a point of the route. */
static bool covers(const kwit_view *view, const kwit_wall *wall, float distance, float offset) {
    return wall->known && wall->route == view->perception->route &&
           fabsf(kwit_strip_gap(view->strip, wall->distance - distance)) < wall_radius(view) &&
           fabsf(wall->offset - offset) < wall_radius(view);
}

/* `along` and `across` are the direction from our centre to what we touched, of length 1. */
static void note_wall(const kwit_view *view, kwit_setbacks *setbacks, float along, float across) {
    const kwit_motion *motion = &view->perception->motion;
    float head_on = fabsf(along * motion->nose_along + across * motion->nose_across);
    float reach = 0.5f * kwit_lerpf(view->self->width, view->self->length, head_on) + wall_radius(view);
    float distance = kwit_strip_wrap(view->strip, motion->distance + along * reach);
    float offset = motion->offset + across * reach;
    for (int i = 0; i < KWIT_LEARNT_WALLS; i++) {
        if (covers(view, &setbacks->walls[i], distance, offset)) {
            return;
        }
    }
    setbacks->walls[setbacks->oldest_wall] =
        (kwit_wall){distance, offset, (int16_t)view->perception->route, true};
    setbacks->oldest_wall = (uint8_t)((setbacks->oldest_wall + 1) % KWIT_LEARNT_WALLS);
    setbacks->has_walls = true;
}

/* A blow comes from the side that the velocity was knocked away from. */
static void feel_blow(const kwit_view *view, const kwit_motion *before, kwit_setbacks *setbacks, float dt) {
    const kwit_motion *now = &view->perception->motion;
    float along = before->along - now->along;
    float across = before->across - now->across;
    float jolt = sqrtf(along * along + across * across);
    float least = kwit_maxf(JOLT_SHARE * view->self->top_speed,
                            JOLT_GRIPS * dt * kwit_braking_at(view->vehicle, fabsf(before->along)));
    if (jolt > least && !is_explained(view)) {
        note_wall(view, setbacks, along / jolt, across / jolt);
    }
}

/* For a game that does not tell of contact, and for a wall that was met too gently to feel. */
static void feel_resistance(const kwit_view *view, kwit_setbacks *setbacks, float dt) {
    const kwit_perception *perception = view->perception;
    float stuck = perception->progress.stuck_seconds;
    bool just_now = stuck >= PUSHING_SECONDS && stuck < PUSHING_SECONDS + dt;
    if (just_now && perception->last.throttle > PUSHING && !perception->last.escaping &&
        fabsf(view->self->speed) < KWIT_STOPPED_SHARE * kwit_manoeuvring_scale(view) && !is_explained(view)) {
        note_wall(view, setbacks, perception->motion.nose_along, perception->motion.nose_across);
    }
}

/* What can be driven through has gone, or was never there. */
static void forget_walls_passed_through(const kwit_view *view, kwit_setbacks *setbacks) {
    const kwit_motion *motion = &view->perception->motion;
    for (int i = 0; i < KWIT_LEARNT_WALLS; i++) {
        if (covers(view, &setbacks->walls[i], motion->distance, motion->offset)) {
            setbacks->walls[i].known = false;
        }
    }
}

int32_t kwit_walls_ahead(const kwit_view *view, kwit_hazard_state *states, kwit_seen_hazard *seen) {
    const kwit_perception *perception = view->perception;
    int32_t count = 0;
    for (int i = 0; perception->setbacks.has_walls && i < KWIT_LEARNT_WALLS; i++) {
        const kwit_wall *wall = &perception->setbacks.walls[i];
        float gap = kwit_strip_gap(view->strip, wall->distance - perception->motion.distance);
        if (wall->known && wall->route == perception->route && gap > -view->self->length &&
            gap < kwit_sight_range(view)) {
            states[count] = (kwit_hazard_state){.kind = KWIT_HAZARD_TRAP,
                                                .owner = KWIT_NOBODY,
                                                .target = KWIT_NOBODY,
                                                .radius = wall_radius(view),
                                                .strength = view->settings->learnt_wall_factor};
            seen[count] = (kwit_seen_hazard){.hazard = &states[count], .gap = gap, .offset = wall->offset};
            count++;
        }
    }
    return count;
}

/* ---- Watching ---- */

void kwit_setbacks_watch(const kwit_view *view, const kwit_motion *before, kwit_setbacks *setbacks,
                         float dt) {
    const kwit_body *self = view->self;
    const kwit_motion *motion = &view->perception->motion;
    if (self->moved) {
        note_failure(view, setbacks);
        setbacks->jostled_metres = 0.0f;
        setbacks->in_trouble = false;
        setbacks->landing = true;
        return;
    }
    setbacks->landing = setbacks->landing && (self->pose.condition & KWIT_STUNNED);
    setbacks->in_trouble = !setbacks->landing && is_in_trouble(view);
    setbacks->jostled_metres = kwit_maxf(setbacks->jostled_metres - fabsf(motion->along) * dt, 0.0f);
    if (!setbacks->in_trouble) {
        setbacks->last_side = motion->offset > 0.0f ? 1 : -1;
    }
    if (!(self->pose.condition & KWIT_TOUCHING)) {
        if (setbacks->has_walls && !setbacks->in_trouble) {
            forget_walls_passed_through(view, setbacks);
        }
    } else if (is_beside_a_racer(view)) {
        setbacks->jostled_metres = JOSTLE_LENGTHS * self->length;
    } else if (before) {
        feel_blow(view, before, setbacks, dt);
    }
    feel_resistance(view, setbacks, dt);
}
