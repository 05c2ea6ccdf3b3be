#include "perceive/hazards.h"

#include "base/random.h"
#include "perceive/locate.h"

#define SURROUNDING_LENGTHS 10.0f /* behind, and twice that ahead: as far as an escape path can lead */
#define MOST_BEHIND 0.45f         /* of a lap, so that nothing is seen both ahead and behind */
enum {
    MOST_EXAMINED = 4 * KWIT_SEEN_HAZARDS /* hazards in one look, which bounds its cost */
};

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

static void gather(const kwit_view *view, stretch within, kwit_seen_hazards *seen) {
    const kwit_world *world = view->world;
    const kwit_strip *main = kwit_main_strip(world);
    int32_t count = world->state->hazard_count;
    seen->count = 0;
    if (count == 0) {
        return;
    }
    float behind = kwit_minf(within.shots_behind + world->state->widest_hazard, MOST_BEHIND * main->length);
    int32_t first =
        kwit_order_find(world->hazard_ring, count, kwit_strip_wrap(main, view->self->lap_progress - behind));
    for (int32_t i = 0; i < kwit_mini(count, MOST_EXAMINED) && seen->count < KWIT_SEEN_HAZARDS; i++) {
        int32_t at = first + i < count ? first + i : first + i - count;
        const kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[at].slot];
        float gap = kwit_strip_gap(main, hazard->lap_progress - view->self->lap_progress);
        if (gap > within.ahead + world->state->widest_hazard || gap < -behind - main->spacing) {
            break;
        }
        if (hazard->kind != KWIT_HAZARD_SHOT && gap < -hazard->radius - within.behind) {
            continue;
        }
        bool wanted = within.solids_only ? hazard->kind == KWIT_HAZARD_SOLID : notices(view, hazard);
        if (wanted && kwit_hazard_measure(view, hazard, &seen->list[seen->count])) {
            seen->count++;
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
