/* The checks that a race's calls share. */
#include "race/race.h"

#define LARGEST_COORDINATE 1e12 /* units */

const kwit_error *kwit_race_error(const kwit_race *race) {
    static const kwit_error no_race = {
        .status = KWIT_BAD_ARGUMENT, .message = "the race is NULL", .text = "the race is NULL"};
    return race ? &race->error : &no_race;
}

static bool is_live(const kwit_race *race, kwit_racer racer) {
    return racer.slot < (uint32_t)race->slot_end && racer.generation % 2 == 1 &&
           race->setups[racer.slot].generation == racer.generation;
}

kwit_status kwit_race_check(kwit_race *race, kwit_racer racer, const char *call) {
    if (!race) {
        return KWIT_BAD_ARGUMENT;
    }
    if (is_live(race, racer)) {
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
    if (status != KWIT_OK || race->setups[racer.slot].group) {
        return status;
    }
    return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: racer %u is a player; give it a behaviour first",
                          call, race->world.bodies[racer.slot].id);
}

int32_t kwit_race_slot_of(const kwit_race *race, uint32_t id) {
    int32_t at = kwit_order_find(race->by_id, race->racer_count, id);
    return at < race->racer_count && race->by_id[at].id == id ? race->by_id[at].slot : -1;
}

uint32_t kwit_race_id_of(const kwit_race *race, kwit_racer racer) {
    return is_live(race, racer) ? race->world.bodies[racer.slot].id : KWIT_NOBODY;
}

kwit_status kwit_race_bad_struct(kwit_race *race, const char *call, const char *type) {
    return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                          "%s: the %s is NULL or has no size; start from %s_default()", call, type, type);
}

bool kwit_is_sane(kwit_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z) < LARGEST_COORDINATE;
}
