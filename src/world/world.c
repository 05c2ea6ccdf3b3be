#include "world/world.h"

#include <string.h>

/* Below any negated progress, so that those who have finished rank first, by their time. */
#define FINISHED_KEY (-1e10)
#define SAME_PLACE 0.25f /* share of its radius within which a hazard lies on top of another */
enum {
    MOST_COMPARED = 32 /* of the hazards before it, which bounds the cost of indexing one */
};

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

/* Returns how many the track has. With no `traps` to fill, it only counts them. */
static int32_t list_fixed_traps(const kwit_track *track, kwit_hazard_state *traps) {
    int32_t count = 0;
    for (int32_t i = 0; i < track->spot_count; i++) {
        const kwit_spot *spot = &track->spots[i];
        if (strcmp(spot->tag, KWIT_FIXED_TRAP_TAG) != 0) {
            continue;
        }
        if (traps) {
            traps[count] = (kwit_hazard_state){.generation = 1,
                                               .serial = KWIT_FIXED_TRAP_BIT | (uint32_t)i,
                                               .kind = KWIT_HAZARD_TRAP,
                                               .owner = KWIT_NOBODY,
                                               .target = KWIT_NOBODY,
                                               .position = spot->position,
                                               .radius = spot->radius,
                                               .strength = 1.0f,
                                               .age = INFINITY,
                                               .place = spot->place,
                                               .lap_progress = spot->progress};
        }
        count++;
    }
    return count;
}

bool kwit_world_allocate(kwit_world *world, kwit_arena *arena) {
    size_t racers = (size_t)world->max_racers;
    world->fixed_trap_count = list_fixed_traps(world->track, NULL);
    size_t hazards = (size_t)world->max_hazards + (size_t)world->fixed_trap_count;
    world->state = kwit_arena_take(arena, 1, sizeof *world->state);
    world->bodies = kwit_arena_take(arena, racers, sizeof *world->bodies);
    world->vehicles = kwit_arena_take(arena, racers, sizeof *world->vehicles);
    world->ring = kwit_arena_take(arena, racers, sizeof *world->ring);
    world->ring_position = kwit_arena_take(arena, racers, sizeof *world->ring_position);
    world->ranking = kwit_arena_take(arena, racers, sizeof *world->ranking);
    world->hazards = kwit_arena_take(arena, hazards, sizeof *world->hazards);
    world->hazard_ring = kwit_arena_take(arena, hazards, sizeof *world->hazard_ring);
    world->distinct_hazards = kwit_arena_take(arena, hazards, sizeof *world->distinct_hazards);
    world->spots = kwit_arena_take(arena, (size_t)world->track->spot_count, sizeof *world->spots);
    world->gates = kwit_arena_take(arena, (size_t)world->track->gate_count, sizeof *world->gates);
    if (world->hazards) {
        list_fixed_traps(world->track, world->hazards + world->max_hazards);
    }
    world->item_count = 1;
    world->has_jumps = has_jumps(world->track);
    return world->state && world->bodies && world->vehicles && world->ring && world->ring_position &&
           world->ranking && world->hazards && world->hazard_ring && world->distinct_hazards &&
           world->spots && world->gates;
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

/* Whether a racer that keeps clear of one, or collects it, has done the same for the other. */
static bool stands_for(const kwit_hazard_state *kept, const kwit_hazard_state *hazard) {
    kwit_v3 apart = v3_sub(kept->position, hazard->position);
    kwit_v3 parting = v3_sub(kept->velocity, hazard->velocity);
    return !(kept->serial & KWIT_FIXED_TRAP_BIT) && kept->kind == hazard->kind &&
           kept->radius >= hazard->radius && kept->strength >= hazard->strength &&
           kept->owner == hazard->owner && kept->target == hazard->target &&
           v3_dot(parting, parting) == 0.0f &&
           v3_dot(apart, apart) <= kwit_squaref(SAME_PLACE * hazard->radius);
}

static bool is_distinct(const kwit_world *world, const kwit_ordered *entry) {
    const kwit_hazard_state *hazard = &world->hazards[entry->slot];
    int32_t last = kwit_maxi(world->distinct_count - MOST_COMPARED, 0);
    for (int32_t i = world->distinct_count - 1; i >= last; i--) {
        const kwit_ordered *kept = &world->distinct_hazards[i];
        if (entry->key - kept->key > hazard->radius) {
            break;
        }
        if (stands_for(&world->hazards[kept->slot], hazard)) {
            return false;
        }
    }
    return true;
}

/* Lists the fixed traps from `slot` on, as far as `progress`. Returns the slot of the next. */
static int32_t merge_fixed_traps(kwit_world *world, int32_t slot, double progress) {
    int32_t end = world->max_hazards + world->fixed_trap_count;
    for (; slot < end && world->hazards[slot].lap_progress < progress; slot++) {
        const kwit_hazard_state *trap = &world->hazards[slot];
        world->distinct_hazards[world->distinct_count++] =
            (kwit_ordered){trap->lap_progress, trap->serial, slot};
        world->state->widest_hazard = kwit_maxf(world->state->widest_hazard, trap->radius);
    }
    return slot;
}

void kwit_world_sort_hazards(kwit_world *world) {
    kwit_order_sort(world->hazard_ring, world->state->hazard_count);
    world->distinct_count = 0;
    int32_t next_trap = world->max_hazards;
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        next_trap = merge_fixed_traps(world, next_trap, world->hazard_ring[i].key);
        if (is_distinct(world, &world->hazard_ring[i])) {
            world->distinct_hazards[world->distinct_count++] = world->hazard_ring[i];
        }
    }
    merge_fixed_traps(world, next_trap, INFINITY);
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
    kwit_world_sort_hazards(world);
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
        double key = wrapped ? entry->key + walk->lap_length : entry->key;
        return key <= walk->end ? entry : NULL;
    }
    return NULL;
}
