#include "health/surroundings.h"

#define AHEAD_SECONDS 1.5f  /* within which a racer follows or passes */
#define BEHIND_SECONDS 0.5f /* within which it defends or gives room */
#define TRAFFIC_LENGTHS 3.0f

enum {
    NEIGHBOURS = 8 /* looked at each way; in a larger heap, one of these is touching it too */
};

bool kwit_is_in_traffic(const kwit_world *world, int32_t slot, float speed) {
    int32_t count = world->state->racer_count;
    if (count < 2) {
        return false;
    }
    const kwit_body *body = &world->bodies[slot];
    int32_t at = world->ring_position[slot];
    float lap = kwit_main_strip(world)->length;
    float ahead = at + 1 < count ? (float)world->ring[at + 1].key : (float)world->ring[0].key + lap;
    float behind = at > 0 ? (float)world->ring[at - 1].key : (float)world->ring[count - 1].key - lap;
    float close = TRAFFIC_LENGTHS * body->length;
    return ahead - body->lap_progress < close + AHEAD_SECONDS * speed ||
           body->lap_progress - behind < close + BEHIND_SECONDS * speed;
}

bool kwit_is_beside_racer(const kwit_world *world, int32_t slot, float reach) {
    const kwit_body *body = &world->bodies[slot];
    int32_t count = world->state->racer_count;
    int32_t each_way = kwit_mini(NEIGHBOURS, count - 1);
    for (int32_t i = -each_way; i <= each_way; i++) {
        const kwit_body *other =
            &world->bodies[world->ring[(world->ring_position[slot] + i + count) % count].slot];
        float sizes = 0.5f * (body->length + body->width + other->length + other->width);
        if (other != body && v3_length(v3_sub(other->pose.position, body->pose.position)) < sizes + reach) {
            return true;
        }
    }
    return false;
}

static bool is_near_hazard(const kwit_world *world, float lap_progress, float reach) {
    const kwit_strip *main = kwit_main_strip(world);
    int32_t count = world->state->hazard_count;
    float widest = reach + world->state->widest_hazard;
    int32_t first = kwit_order_find(world->hazard_ring, count, kwit_strip_wrap(main, lap_progress - widest));
    for (int32_t i = 0; i < count; i++) {
        const kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[(first + i) % count].slot];
        float gap = fabsf(kwit_strip_gap(main, hazard->lap_progress - lap_progress));
        if (gap > widest) {
            return false;
        }
        if (hazard->kind != KWIT_HAZARD_PICKUP && gap < reach + hazard->radius) {
            return true;
        }
    }
    return false;
}

static bool is_near_gate(const kwit_world *world, float lap_progress, float reach) {
    const kwit_track *track = world->track;
    for (int32_t i = 0; i < track->gate_count; i++) {
        const kwit_gate *gate = &track->gates[i];
        const float ends[2] = {gate->from, gate->to};
        for (int end = 0; end < 2; end++) {
            float progress = kwit_track_progress(track, (kwit_place){gate->ribbon, ends[end], 0.0f, 0.0f});
            if (fabsf(kwit_strip_gap(kwit_main_strip(world), progress - lap_progress)) < reach) {
                return true;
            }
        }
    }
    return false;
}

bool kwit_is_near_obstacle(const kwit_world *world, float lap_progress, float reach) {
    return is_near_hazard(world, lap_progress, reach) || is_near_gate(world, lap_progress, reach);
}
