/* Making and ending a race. */
#include "race/calibration_pool.h"
#include "race/custom.h"
#include "race/rails.h"
#include "race/record/record.h"
#include "race/snapshot/regions.h"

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

static bool is_rate(float rate, const char *name, kwit_error *error) {
    if (!(rate >= 0.1f && rate <= 1e4f)) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "kwit_race_create: %s is %g; give 0.1 to 10000", name, rate);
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
    return is_rate(desc->decision_rate, "decision_rate", error) &&
           is_rate(desc->reduced_rate, "reduced_rate", error) &&
           within(desc->laps, 0, INT32_MAX - 1, "laps", error) &&
           within(desc->max_racers, 1, KWIT_MOST_RACERS, "max_racers", error) &&
           within(desc->max_hazards, 0, KWIT_MOST_RACERS, "max_hazards", error) &&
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
        .can_warp = desc->can_warp,
    };
    size_t racers = (size_t)desc->max_racers;
    race->seats = kwit_arena_take(&race->arena, racers, sizeof *race->seats);
    race->pilots = kwit_arena_take(&race->arena, racers, sizeof *race->pilots);
    race->by_id = kwit_arena_take(&race->arena, racers, sizeof *race->by_id);
    race->searches = kwit_arena_take(&race->arena, (size_t)desc->search_slots, sizeof *race->searches);
    race->rails = kwit_arena_take(&race->arena, racers, sizeof *race->rails);
    race->duties = kwit_arena_take(&race->arena, racers, sizeof *race->duties);
    race->eyes = kwit_arena_take(&race->arena, 1, sizeof *race->eyes);
    race->shown = kwit_arena_take(&race->arena, racers, sizeof *race->shown);
    race->slips = kwit_arena_take(&race->arena, racers, sizeof *race->slips);
    if (!race->shown || !race->slips || !race->rails || !race->duties || !race->eyes || !race->searches ||
        !race->seats || !race->pilots || !race->by_id || !kwit_world_allocate(&race->world, &race->arena) ||
        !kwit_calibrations_allocate(race)) {
        return false;
    }
    for (int32_t i = 0; i < desc->track->gate_count; i++) {
        race->world.gates[i].changes_at = -1.0;
    }
    return kwit_regions_allocate(race);
}

kwit_race *kwit_race_create(const kwit_race_desc *desc, const kwit_host *host, kwit_error *error) {
    kwit_race_desc full;
    if (!read_desc(&full, desc, error) || !kwit_space_suits(&full.track->space, host, error)) {
        return NULL;
    }
    kwit_host resolved = kwit_host_resolve(host);
    kwit_arena arena = kwit_arena_make(&resolved);
    kwit_race *race = kwit_arena_take(&arena, 1, sizeof *race);
    if (race) {
        race->arena = arena;
        race->desc = full;
        if (allocate_pools(race)) {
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
    for (kwit_cast *cast = race->casts, *next; cast; cast = next) {
        next = cast->next;
        kwit_group_free(&cast->group);
        kwit_release(&race->arena.host, cast);
    }
    for (kwit_own_line *own = race->lines, *next; own; own = next) {
        next = own->next;
        kwit_line_destroy(own->line);
        kwit_release(&race->arena.host, own);
    }
    kwit_release(&race->arena.host, race->listeners.ears);
    kwit_arena_free(&race->arena);
}
