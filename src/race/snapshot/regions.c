#include "race/snapshot/regions.h"

#include "race/calibration_pool.h"
#include "race/custom.h"
#include "race/encounters.h"
#include "race/rails.h"
#include "race/snapshot/manifest.h"
#include "race/snapshot/validate.h"
#include "race/surface.h"

#include <string.h>

static void blank_racer(void *record) {
    kwit_racer_state *state = record;
    kwit_driver_reset(&state->driver);
    state->power = 1.0f;
}

#define REGION(title, array, how_many)                                                                       \
    .name = (title), .records = (array), .size = sizeof *(array), .count = (how_many)

void kwit_race_regions(const kwit_race *race, kwit_regions *regions) {
    const kwit_world *world = &race->world;
    const kwit_region table[] = {
        {REGION("clock", world->state, 1), &kwit_world_state_shape, kwit_clock_valid},
        {REGION("bodies", world->bodies, KWIT_BY_RACER), &kwit_body_shape, kwit_body_valid},
        {REGION("drivers", race->states, KWIT_BY_RACER), &kwit_racer_state_shape, kwit_racer_valid,
         .blank = blank_racer},
        {REGION("rails", race->rails, KWIT_BY_RACER), &kwit_rail_shape, kwit_rail_valid},
        {REGION("inputs of rivals", race->rival_inputs, KWIT_BY_RACER), &kwit_rival_inputs_shape},
        {REGION("encounters", race->encounters, KWIT_BY_RACER), &kwit_encounters_shape},
        {REGION("viewers", race->viewers, 1), &kwit_viewer_list_shape, kwit_viewers_valid, kwit_viewers_used},
        {REGION("searches", race->searches, race->desc.search_slots), NULL, kwit_search_slot_valid,
         kwit_search_used},
        {"calibrations", race->calibrations, race->calibration_bytes, race->desc.calibration_slots,
         &kwit_calibration_shape, kwit_calibration_valid, kwit_calibration_used,
         .adopt = kwit_calibration_adopt, .reserve = kwit_calibrations_reserve_relay},
        {REGION("hazards", world->hazards, world->max_hazards), &kwit_hazard_state_shape, kwit_hazard_valid,
         kwit_hazard_used},
        {REGION("spots", world->spots, world->track->spot_count), &kwit_spot_state_shape, kwit_spot_valid,
         .order = world->track->given_spots},
        {REGION("gates", world->gates, world->track->gate_count), &kwit_gate_state_shape, kwit_gate_valid},
        {REGION("grip patches", race->patches, 1), &kwit_grip_patches_shape, kwit_patches_valid,
         kwit_patches_used, .reserve = kwit_surface_open},
    };
    _Static_assert(KWIT_COUNT(table) <= KWIT_MOST_REGIONS, "the regions must fit their list");
    memcpy(regions->list, table, sizeof table);
    regions->count = (int32_t)KWIT_COUNT(table);
}

bool kwit_regions_allocate(kwit_race *race) {
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    size_t largest = 0;
    for (int32_t i = 0; i < regions.count; i++) {
        largest = regions.list[i].size > largest ? regions.list[i].size : largest;
    }
    race->spare_record = kwit_arena_take(&race->arena, 1, largest);
    race->manifest = kwit_manifest_make(race, &regions);
    return race->spare_record && race->manifest;
}

static void reindex_racers(kwit_race *race) {
    kwit_world *world = &race->world;
    world->state->racer_count = 0;
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        world->bodies[slot].id = race->by_id[i].id;
        world->bodies[slot].team_rank = race->setups[slot].team_rank;
        world->bodies[slot].name_code = kwit_category(race->setups[slot].name);
        world->bodies[slot].player = !race->setups[slot].group;
        world->bodies[slot].stands_in = race->setups[slot].role == KWIT_ROLE_PLAYER;
        if (world->bodies[slot].told) {
            kwit_world_enter(world, slot);
        }
        kwit_perception *perception = &race->states[slot].driver.perception;
        for (int32_t n = 0; n < perception->neighbour_count; n++) {
            /* For one that has left, any slot will do: the id in it will not match. */
            perception->neighbours[n].slot =
                kwit_maxi(kwit_race_slot_of(race, perception->neighbours[n].id), 0);
        }
    }
}

static void reindex_hazards(kwit_world *world) {
    kwit_world_state *state = world->state;
    state->hazard_count = state->free_hazard = 0;
    for (int32_t slot = 0; slot < world->max_hazards; slot++) {
        const kwit_hazard_state *hazard = &world->hazards[slot];
        if (hazard->generation % 2 == 1) {
            world->hazard_ring[state->hazard_count++] =
                (kwit_ordered){hazard->lap_progress, hazard->serial, slot};
        }
    }
    /* A landing is looked up in it, even before the next update. */
    kwit_world_sort_hazards(world);
}

void kwit_regions_reindex(kwit_race *race) {
    reindex_racers(race);
    kwit_world_sort_racers(&race->world); /* a landing is looked up among them, even before the next update */
    kwit_calibrations_link(race);
    kwit_encounters_restart(race);
    reindex_hazards(&race->world);
}
