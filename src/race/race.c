/* Making and ending a race. */
#include "base/float_check.h"
#include "race/calibration_pool.h"
#include "race/custom.h"
#include "race/encounters.h"
#include "race/health.h"
#include "race/rails.h"
#include "race/record/record.h"
#include "race/snapshot/regions.h"
#include "race/surface.h"

void kwit_race_desc_init(kwit_race_desc *desc, uint32_t size) {
    kwit_race_desc defaults = {
        .laps = 3,
        .seed = 1,
        .max_racers = 16,
        .max_hazards = 128,
        .search_slots = 2,
        .calibration_slots = 16,
        .decision_rate = 15.0f,
        .reduced_rate = 4.0f,
        .can_warp = true,
        .slipstream_lengths = 10.0,
        .item_slots = 2,
        .max_hits = 32,
    };
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

static bool within(int32_t value, int32_t low, int32_t high, const char *name, kwit_error *error) {
    if (value < low || value > high) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "kwit_race_create: %s is %d; give %d to %d", name, value,
                       low, high);
        return false;
    }
    return true;
}

static bool is_between(double value, double low, double high, const char *name, kwit_error *error) {
    if (!(value >= low && value <= high)) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "kwit_race_create: %s is %g; give %g to %g", name, value,
                       low, high);
        return false;
    }
    return true;
}

static bool read_desc(kwit_race_desc *desc, const kwit_race_desc *callers, kwit_error *error) {
    *desc = kwit_race_desc_default();
    if (!kwit_sized_read(desc, sizeof *desc, callers) || !desc->track) {
        kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "kwit_race_create: there is no track; start from kwit_race_desc_default() and set one");
        return false;
    }
    return is_between(desc->decision_rate, 0.1, 1e4, "decision_rate", error) &&
           is_between(desc->reduced_rate, 0.1, 1e4, "reduced_rate", error) &&
           is_between(desc->slipstream_gain, 0.0, 1.0, "slipstream_gain", error) &&
           is_between(desc->slipstream_lengths, 0.0, 100.0, "slipstream_lengths", error) &&
           is_between(desc->side_lane_cost, 0.0, 1.0, "side_lane_cost", error) &&
           is_between(desc->warp_seconds, 0.0, 60.0, "warp_seconds", error) &&
           within(desc->item_slots, 1, KWIT_ITEM_SLOTS, "item_slots", error) &&
           within(desc->laps, 0, INT32_MAX - 1, "laps", error) &&
           within(desc->max_racers, 1, KWIT_MOST_RACERS, "max_racers", error) &&
           within(desc->max_hazards, 0, KWIT_MOST_RACERS, "max_hazards", error) &&
           within(desc->max_hits, 0, KWIT_MOST_RACERS, "max_hits", error) &&
           within(desc->search_slots, 0, 1024, "search_slots", error) &&
           within(desc->calibration_slots, 0, KWIT_MOST_RACERS, "calibration_slots", error);
}

static bool allocate_pools(kwit_race *race) {
    const kwit_race_desc *desc = &race->desc;
    race->world = (kwit_world){
        .track = desc->track,
        .seed = desc->seed,
        .laps = desc->laps,
        .max_racers = desc->max_racers,
        .max_hazards = desc->max_hazards,
        .rules = {.item_slots = desc->item_slots,
                  .slipstream_gain = (float)desc->slipstream_gain,
                  .slipstream_lengths = (float)desc->slipstream_lengths,
                  .side_lane_cost = (float)desc->side_lane_cost,
                  .warp_seconds = (float)desc->warp_seconds,
                  .can_warp = desc->can_warp,
                  .box_replaces_item = desc->box_replaces_item,
                  .boosts_add_up = desc->boosts_add_up},
    };
    size_t racers = (size_t)desc->max_racers;
    race->setups = kwit_arena_take(&race->arena, racers, sizeof *race->setups);
    race->monitors = kwit_arena_take(&race->arena, racers, sizeof *race->monitors);
    race->states = kwit_arena_take(&race->arena, racers, sizeof *race->states);
    race->by_id = kwit_arena_take(&race->arena, racers, sizeof *race->by_id);
    race->searches = kwit_arena_take(&race->arena, (size_t)desc->search_slots, sizeof *race->searches);
    race->rails = kwit_arena_take(&race->arena, racers, sizeof *race->rails);
    race->duties = kwit_arena_take(&race->arena, racers, sizeof *race->duties);
    race->viewers = kwit_arena_take(&race->arena, 1, sizeof *race->viewers);
    race->rival_inputs = kwit_arena_take(&race->arena, racers, sizeof *race->rival_inputs);
    race->orders = kwit_arena_take(&race->arena, racers, sizeof *race->orders);
    race->patches = kwit_arena_take(&race->arena, 1, sizeof *race->patches);
    if (!race->patches || !race->rival_inputs || !race->orders || !race->rails || !race->duties ||
        !race->viewers || !race->searches || !race->setups || !race->states || !race->monitors ||
        !race->by_id || !kwit_world_allocate(&race->world, &race->arena) ||
        !kwit_calibrations_allocate(race) || !kwit_encounters_allocate(race)) {
        return false;
    }
    for (int32_t i = 0; i < desc->track->gate_count; i++) {
        race->world.gates[i].changes_at = -1.0;
    }
    return kwit_regions_allocate(race);
}

kwit_race *kwit_race_create(const kwit_race_desc *desc, const kwit_host *host, kwit_error *error) {
    kwit_race_desc full;
    if (!kwit_float_check_build(error) || !read_desc(&full, desc, error) ||
        !kwit_space_suits(&full.track->space, host, error)) {
        return NULL;
    }
    kwit_host resolved = kwit_host_resolve(host);
    kwit_arena arena = kwit_arena_make(&resolved);
    kwit_race *race = kwit_arena_take(&arena, 1, sizeof *race);
    if (race) {
        race->arena = arena;
        race->desc = full;
        kwit_float_mode mode = kwit_float_mode_enter();
        bool allocated = allocate_pools(race);
        kwit_float_mode_leave(mode);
        if (allocated) {
            return race;
        }
        kwit_race_destroy(race);
    }
    kwit_error_set(error, KWIT_OUT_OF_MEMORY,
                   "kwit_race_create: out of memory; lower max_racers or the pools");
    return NULL;
}

void kwit_race_destroy(kwit_race *race) {
    if (!race) {
        return;
    }
    while (race->dumps) {
        kwit_dump_detach(race->dumps);
    }
    kwit_surface_close(race);
    for (kwit_racer_group *group = race->groups, *next; group; group = next) {
        next = group->next;
        kwit_group_free(&group->agents);
        kwit_release(&race->arena.host, group);
    }
    for (kwit_own_line *own = race->lines, *next; own; own = next) {
        next = own->next;
        kwit_line_destroy(own->line);
        kwit_release(&race->arena.host, own);
    }
    kwit_release(&race->arena.host, race->listeners.slots);
    kwit_arena_free(&race->arena);
}
