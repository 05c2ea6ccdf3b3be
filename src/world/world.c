#include "world/world.h"

/* Below any negated progress, so that those who have finished rank first, by their time. */
#define FINISHED_KEY (-1e10)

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
    return world->state && world->bodies && world->vehicles && world->ring && world->ring_position &&
           world->ranking && world->hazards && world->hazard_ring && world->spots && world->gates;
}

void kwit_world_enter(kwit_world *world, int32_t slot) {
    kwit_ordered entry = {.id = world->bodies[slot].id, .slot = slot};
    world->ring[world->state->racer_count] = entry;
    world->ranking[world->state->racer_count++] = entry;
}

void kwit_world_leave(kwit_world *world, int32_t slot) {
    kwit_order_remove(world->ring, world->state->racer_count, slot);
    world->state->racer_count = kwit_order_remove(world->ranking, world->state->racer_count, slot);
}

static void index_racers(kwit_world *world) {
    int32_t count = world->state->racer_count;
    for (int32_t i = 0; i < count; i++) {
        world->ring[i].key = world->bodies[world->ring[i].slot].lap_progress;
        const kwit_laps *laps = &world->bodies[world->ranking[i].slot].laps;
        world->ranking[i].key = laps->finished ? FINISHED_KEY + laps->time : -laps->progress;
    }
    kwit_order_sort(world->ring, count);
    kwit_order_sort(world->ranking, count);
    for (int32_t i = 0; i < count; i++) {
        world->ring_position[world->ring[i].slot] = i;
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
    index_racers(world);
    index_hazards(world, dt);
}
