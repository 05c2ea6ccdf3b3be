/* Making and ending a race, and the checks that its calls share. */
#include "race/calibration.h"
#include "race/custom.h"
#include "race/rails.h"
#include "race/record.h"
#include "race/regions.h"
#include "sense/sense.h"

#define LARGEST_COORDINATE 1e12 /* units */

extern const kwit_builtin kwit_shipped_behaviours[];

kwit_behaviour *kwit_racing_load_layers(const kwit_layer *layers, int32_t count, const kwit_host *host,
                                        kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    loader.builtins = kwit_shipped_behaviours;
    kwit_behaviour *behaviour = kwit_behaviour_build(&loader, kwit_racing_vocabulary(), layers, count);
    kwit_loader_end(&loader);
    return behaviour;
}

kwit_behaviour *kwit_racing_load(const char *path, const kwit_host *host, kwit_error *error) {
    return kwit_racing_load_layers(&(kwit_layer){.path = path}, 1, host, error);
}

kwit_behaviour *kwit_racing_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                                  kwit_error *error) {
    /* A layer without data would be read from its path. */
    kwit_layer layer = {name ? name : "behaviour", data ? data : "", data ? length : 0};
    return kwit_racing_load_layers(&layer, 1, host, error);
}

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

const kwit_error *kwit_race_error(const kwit_race *race) {
    static const kwit_error no_race = {
        .status = KWIT_BAD_ARGUMENT, .message = "the race is NULL", .text = "the race is NULL"};
    return race ? &race->error : &no_race;
}

kwit_status kwit_race_check(kwit_race *race, kwit_racer racer, const char *call) {
    if (!race) {
        return KWIT_BAD_ARGUMENT;
    }
    if (racer.slot < (uint32_t)race->slot_end && racer.generation % 2 == 1 &&
        race->seats[racer.slot].generation == racer.generation) {
        return KWIT_OK;
    }
    return kwit_race_fail(race, KWIT_STALE_HANDLE,
                          "%s: that racer was removed, or never added; use a handle from kwit_race_add_racer",
                          call);
}

kwit_status kwit_race_check_phase(kwit_race *race, kwit_race_phase most, const char *call) {
    if (!race) {
        return KWIT_BAD_ARGUMENT;
    }
    if (race->phase <= most) {
        return KWIT_OK;
    }
    return kwit_race_fail(
        race, KWIT_BAD_ARGUMENT,
        "%s: this callback may not make that call; make it once kwit_race_update has returned", call);
}

kwit_status kwit_race_check_change(kwit_race *race, kwit_racer racer, const char *call) {
    kwit_status status = kwit_race_check_phase(race, KWIT_RACE_TELLING, call);
    return status == KWIT_OK ? kwit_race_check(race, racer, call) : status;
}

kwit_status kwit_race_check_bot(kwit_race *race, kwit_racer racer, const char *call) {
    kwit_status status = kwit_race_check(race, racer, call);
    if (status != KWIT_OK || race->seats[racer.slot].cast) {
        return status;
    }
    return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: racer %u is a player; give it a behaviour first",
                          call, race->world.bodies[racer.slot].id);
}

int32_t kwit_race_slot_of(const kwit_race *race, uint32_t id) {
    int32_t at = kwit_order_find(race->by_id, race->racer_count, id);
    return at < race->racer_count && race->by_id[at].id == id ? race->by_id[at].slot : -1;
}

kwit_status kwit_race_bad_struct(kwit_race *race, const char *call, const char *type) {
    return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                          "%s: the %s is NULL or has no size; start from %s_default()", call, type, type);
}

bool kwit_is_sane(kwit_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z) < LARGEST_COORDINATE;
}
