#include "world/world.h"

/* Below any negated progress, so that those who have finished rank first, by their time. */
#define FINISHED_KEY (-1e10)

static bool has_jumps(const kwit_track *track) {
    for (const kwit_ribbon *ribbon = track->ribbons; ribbon < track->ribbons + track->ribbon_count;
         ribbon++) {
        for (int32_t i = 0; i <= ribbon->strip.count; i++) {
            if (ribbon->strip.stations[i].least_speed > 0.0f) {
                return true;
            }
        }
    }
    return false;
}

bool kwit_world_allocate(kwit_world *world, kwit_arena *arena) {
    size_t racers = (size_t)world->max_racers;
    size_t hazards = (size_t)world->max_hazards;
    world->state = kwit_arena_take(arena, 1, sizeof *world->state);
    world->bodies = kwit_arena_take(arena, racers, sizeof *world->bodies);
    world->vehicles = kwit_arena_take(arena, racers, sizeof *world->vehicles);
    world->ring = kwit_arena_take(arena, racers, sizeof *world->ring);
    world->ring_position = kwit_arena_take(arena, racers, sizeof *world->ring_position);
    world->ranking = kwit_arena_take(arena, racers, sizeof *world->ranking);
    world->hazards = kwit_arena_take(arena, hazards, sizeof *world->hazards);
    world->hazard_ring = kwit_arena_take(arena, hazards, sizeof *world->hazard_ring);
    world->spots = kwit_arena_take(arena, (size_t)world->track->spot_count, sizeof *world->spots);
    world->gates = kwit_arena_take(arena, (size_t)world->track->gate_count, sizeof *world->gates);
    world->item_count = 1;
    world->has_jumps = has_jumps(world->track);
    return world->state && world->bodies && world->vehicles && world->ring && world->ring_position &&
           world->ranking && world->hazards && world->hazard_ring && world->spots && world->gates;
}

void kwit_world_enter(kwit_world *world, int32_t slot) {
    /* Last, until it is sorted. */
    kwit_ordered entry = {.key = INFINITY, .id = world->bodies[slot].id, .slot = slot};
    world->ring[world->state->racer_count] = entry;
    world->ranking[world->state->racer_count++] = entry;
}

void kwit_world_leave(kwit_world *world, int32_t slot) {
    kwit_order_remove(world->ring, world->state->racer_count, slot);
    world->state->racer_count = kwit_order_remove(world->ranking, world->state->racer_count, slot);
}

void kwit_world_sort_racers(kwit_world *world) {
    int32_t count = world->state->racer_count;
    for (int32_t i = 0; i < count; i++) {
        world->ring[i].key = world->bodies[world->ring[i].slot].lap_progress;
    }
    kwit_order_sort(world->ring, count);
    for (int32_t i = 0; i < count; i++) {
        world->ring_position[world->ring[i].slot] = i;
    }
}

static void rank_racers(kwit_world *world) {
    int32_t count = world->state->racer_count;
    for (int32_t i = 0; i < count; i++) {
        const kwit_laps *laps = &world->bodies[world->ranking[i].slot].laps;
        world->ranking[i].key = laps->finished ? FINISHED_KEY + laps->time : -laps->progress;
    }
    kwit_order_sort(world->ranking, count);
    for (int32_t i = 0; i < count; i++) {
        world->bodies[world->ranking[i].slot].rank = i + 1;
    }
}

static void index_hazards(kwit_world *world, float dt) {
    float widest = 0.0f;
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[i].slot];
        hazard->age += dt;
        world->hazard_ring[i].key = hazard->lap_progress;
        widest = kwit_maxf(widest, hazard->radius);
    }
    world->state->widest_hazard = widest;
    kwit_order_sort(world->hazard_ring, world->state->hazard_count);
}

void kwit_world_index(kwit_world *world, float dt) {
    world->state->clock += dt;
    world->state->tick++;
    kwit_world_sort_racers(world);
    rank_racers(world);
    index_hazards(world, dt);
}

kwit_ring_walk kwit_ring_walk_from(const kwit_world *world, const kwit_ordered *ring, int32_t count,
                                   float from, float length) {
    const kwit_strip *main = kwit_main_strip(world);
    float start = main->closed ? kwit_strip_wrap(main, from) : from;
    return (kwit_ring_walk){.ring = ring,
                            .count = count,
                            .first = kwit_order_find(ring, count, start),
                            .end = (double)start + length,
                            .lap_length = main->closed ? main->length : INFINITY};
}

const kwit_ordered *kwit_ring_next(kwit_ring_walk *walk) {
    while (walk->done < walk->count) {
        int32_t at = walk->first + walk->done++;
        bool wrapped = at >= walk->count;
        const kwit_ordered *entry = &walk->ring[wrapped ? at - walk->count : at];
        if (entry->key == INFINITY) {
            continue; /* it has no place yet */
        }
        return entry->key + (wrapped ? walk->lap_length : 0.0f) <= walk->end ? entry : NULL;
    }
    return NULL;
}
