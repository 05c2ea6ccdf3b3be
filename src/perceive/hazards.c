#include "perceive/hazards.h"

#include "base/random.h"
#include "perceive/lanes.h"
#include "perceive/locate.h"

#include <string.h>

#define SURROUNDING_LENGTHS 10.0f /* behind, and twice that ahead: as far as an escape path can lead */
#define MOST_BEHIND 0.45f         /* of a lap, so that nothing is seen both ahead and behind */
/* Widths from our centre to a hazard's rim, within which it is in the way: half a width to spare. */
#define REACH_WIDTHS 1.0f
#define SETTLING_SECONDS 1.0f /* for which a driver that is off its lane is still where it is now */
/* Factor on the distance of an obstacle in the way, when the nearest are kept. */
#define IN_THE_WAY_NEARER 0.25f

/* The stretch of the lap that is looked at, in metres from the driver. */
typedef struct stretch {
    float shots_behind; /* shots are seen from this far back */
    float behind;       /* and all else from this far */
    float ahead;
    bool solids_only;
} stretch;

static bool notices(const kwit_view *view, const kwit_hazard_state *hazard) {
    if (hazard->kind == KWIT_HAZARD_SOLID || hazard->kind == KWIT_HAZARD_PICKUP) {
        return true;
    }
    bool own_shot = hazard->kind == KWIT_HAZARD_SHOT && hazard->owner == view->self->id;
    if (hazard->age < view->settings->reaction || own_shot) {
        return false;
    }
    /* One draw for each hazard and lap, so that looking more often does not see more. */
    uint64_t meeting = (uint64_t)hazard->serial << 16 | (uint16_t)view->self->laps.done;
    return kwit_draw(view->world->seed, view->self->id, KWIT_DRAW_NOTICE, meeting) <
           view->settings->alertness;
}

bool kwit_hazard_measure(const kwit_view *view, const kwit_hazard_state *hazard, kwit_seen_hazard *seen) {
    kwit_place place;
    if (!kwit_project_on_route(view, hazard->position, hazard->place, hazard->lap_progress, hazard->radius,
                               &place)) {
        return false;
    }
    const kwit_station *station = kwit_station_at(view, place.distance);
    *seen = (kwit_seen_hazard){
        .hazard = hazard,
        .gap = kwit_strip_gap(view->strip, place.distance - view->perception->motion.distance),
        .offset = place.offset,
        .along = v3_dot(hazard->velocity, station->forward),
        .across = v3_dot(hazard->velocity, station->left),
    };
    return true;
}

/* ---- Threat ---- */

/* s until we meet it; infinite if we never do. */
static float seconds_to_meet(const kwit_view *view, const kwit_seen_hazard *seen) {
    float between = fabsf(seen->gap) - seen->hazard->radius - 0.5f * view->self->length;
    if (between <= 0.0f) {
        return 0.0f;
    }
    float closing = kwit_signf(seen->gap) * (kwit_road_speed(view) - seen->along);
    return closing > 0.0f ? between / closing : INFINITY;
}

/* The way is all of the road between the lane being driven and the one wished for. An obstacle that the
 * driver is steering round then stays in it, and is not forgotten half-way through the swerve. */
static bool is_in_the_way(const kwit_view *view, float distance, float offset, float reach) {
    const kwit_feedback *last = &view->perception->last;
    kwit_section section = kwit_section_at(view, last->base, distance);
    float driven = kwit_section_offset(&section, last->lane);
    float wished = kwit_section_offset(&section, last->wished_lane);
    return offset > kwit_minf(driven, wished) - reach && offset < kwit_maxf(driven, wished) + reach;
}

kwit_threat kwit_threat_of(const kwit_view *view, const kwit_seen_hazard *seen) {
    const kwit_hazard_state *hazard = seen->hazard;
    const kwit_motion *motion = &view->perception->motion;
    float seconds = seconds_to_meet(view, seen);
    if (seconds == INFINITY || (hazard->strength == 0.0f && hazard->kind != KWIT_HAZARD_SOLID)) {
        return KWIT_THREAT_NONE;
    }
    bool hurts = hazard->kind != KWIT_HAZARD_PICKUP;
    if (hurts && hazard->target == view->self->id) {
        return KWIT_THREAT_IN_THE_WAY;
    }
    float distance = motion->distance + kwit_road_speed(view) * seconds;
    float offset = seen->offset + seen->across * seconds;
    float reach = hazard->radius + REACH_WIDTHS * view->self->width;
    /* A driver that is off the road has its own place to reckon with as well. */
    const kwit_station *station = kwit_station_at(view, distance);
    if (offset - reach > kwit_maxf(station->width[KWIT_LEFT], motion->offset) ||
        offset + reach < kwit_minf(-station->width[KWIT_RIGHT], motion->offset)) {
        return KWIT_THREAT_NONE;
    }
    if (!hurts) {
        return KWIT_THREAT_PICKUP;
    }
    bool dead_ahead = seconds < SETTLING_SECONDS && fabsf(offset - motion->offset) < reach;
    return dead_ahead || is_in_the_way(view, distance, offset, reach) ? KWIT_THREAT_IN_THE_WAY
                                                                      : KWIT_THREAT_ON_THE_ROAD;
}

/* ---- Keeping those that matter most ---- */

/* Lower is kept sooner. */
typedef struct rank {
    int32_t kind;
    float nearness;
} rank;

typedef struct keeper {
    const kwit_view *view;
    bool by_distance;
    kwit_seen_hazards *seen;
    /* Ranks are worked out only once the list has overflowed, which in most games it never does. */
    bool ranked;
    rank ranks[KWIT_SEEN_HAZARDS];
    int32_t worst;
} keeper;

static bool comes_before(rank a, rank b) {
    return a.kind != b.kind ? a.kind < b.kind : a.nearness < b.nearness;
}

static rank rank_of(const keeper *k, const kwit_seen_hazard *seen) {
    const kwit_view *view = k->view;
    if (k->by_distance) {
        /* What is in the way ahead is what an escape has to get past, however much else stands nearer. */
        float apart = v3_length(v3_sub(seen->hazard->position, view->self->pose.position));
        bool in_the_way = kwit_threat_of(view, seen) == KWIT_THREAT_IN_THE_WAY;
        return (rank){0, (apart - seen->hazard->radius) * (in_the_way ? IN_THE_WAY_NEARER : 1.0f)};
    }
    kwit_threat threat = kwit_threat_of(view, seen);
    if (threat != KWIT_THREAT_IN_THE_WAY) {
        return (rank){(int32_t)threat + 1, fabsf(seen->gap)};
    }
    /* Those that we would really touch come before those that we would only pass closely, such as a row of
     * cones along the racing line. */
    float seconds = seconds_to_meet(view, seen);
    float distance = view->perception->motion.distance + kwit_road_speed(view) * seconds;
    bool touches = seen->hazard->target == view->self->id ||
                   is_in_the_way(view, distance, seen->offset + seen->across * seconds,
                                 seen->hazard->radius + 0.5f * view->self->width);
    return (rank){touches ? 0 : 1, seconds};
}

static void find_worst(keeper *k) {
    k->worst = 0;
    for (int32_t i = 1; i < KWIT_SEEN_HAZARDS; i++) {
        k->worst = comes_before(k->ranks[i], k->ranks[k->worst]) ? k->worst : i;
    }
}

/* Hazards are offered in their order along the road, and stay in it. */
static void offer(keeper *k, const kwit_seen_hazard *offered) {
    kwit_seen_hazards *seen = k->seen;
    if (seen->count < KWIT_SEEN_HAZARDS) {
        seen->list[seen->count++] = *offered;
        return;
    }
    if (!k->ranked) {
        for (int32_t i = 0; i < KWIT_SEEN_HAZARDS; i++) {
            k->ranks[i] = rank_of(k, &seen->list[i]);
        }
        find_worst(k);
        k->ranked = true;
    }
    rank its = rank_of(k, offered);
    if (!comes_before(its, k->ranks[k->worst])) {
        return;
    }
    size_t after = (size_t)(KWIT_SEEN_HAZARDS - 1 - k->worst);
    memmove(&seen->list[k->worst], &seen->list[k->worst + 1], after * sizeof *seen->list);
    memmove(&k->ranks[k->worst], &k->ranks[k->worst + 1], after * sizeof *k->ranks);
    seen->list[KWIT_SEEN_HAZARDS - 1] = *offered;
    k->ranks[KWIT_SEEN_HAZARDS - 1] = its;
    find_worst(k);
}

/* ---- Gathering ---- */

static void gather(const kwit_view *view, stretch within, kwit_seen_hazards *seen) {
    const kwit_world *world = view->world;
    const kwit_strip *main = kwit_main_strip(world);
    int32_t count = world->distinct_count;
    seen->count = 0;
    if (count == 0) {
        return;
    }
    keeper k;
    k.view = view;
    k.by_distance = within.solids_only;
    k.seen = seen;
    k.ranked = false;
    float behind = kwit_minf(within.shots_behind + world->state->widest_hazard, MOST_BEHIND * main->length);
    int32_t first = kwit_order_find(world->distinct_hazards, count,
                                    kwit_strip_wrap(main, view->self->lap_progress - behind));
    for (int32_t i = 0; i < count; i++) {
        int32_t at = first + i < count ? first + i : first + i - count;
        const kwit_hazard_state *hazard = &world->hazards[world->distinct_hazards[at].slot];
        float gap = kwit_strip_gap(main, hazard->lap_progress - view->self->lap_progress);
        if (gap > within.ahead + world->state->widest_hazard || gap < -behind - main->spacing) {
            break;
        }
        if (hazard->kind != KWIT_HAZARD_SHOT && gap < -hazard->radius - within.behind) {
            continue;
        }
        if (!kwit_hazard_is_there(world, hazard, kwit_maxf(gap, 0.0f) / kwit_road_speed(view))) {
            continue;
        }
        bool wanted = within.solids_only ? hazard->kind == KWIT_HAZARD_SOLID : notices(view, hazard);
        kwit_seen_hazard measured;
        if (wanted && kwit_hazard_measure(view, hazard, &measured)) {
            offer(&k, &measured);
        }
    }
}

void kwit_hazards_gather(const kwit_view *view, kwit_seen_hazards *seen) {
    float range = kwit_sight_range(view);
    gather(view, (stretch){KWIT_SIGHT_BEHIND * range, view->self->length, range, false}, seen);
}

void kwit_hazards_gather_solids(const kwit_view *view, kwit_seen_hazards *seen) {
    float around = SURROUNDING_LENGTHS * view->self->length;
    gather(view, (stretch){around, around, 2.0f * around, true}, seen);
}
