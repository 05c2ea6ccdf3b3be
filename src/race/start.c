/* The game's calls for a rolling start. */
#include "race/race.h"
#include "world/rolling_start.h"

#include <kartwit/start.h>

#include <float.h>

#define FASTEST_PACE 1e6f /* m/s; beyond any vehicle */

static bool has_started(const kwit_race *race) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        if (race->world.bodies[race->by_id[i].slot].laps.time > 0.0) {
            return true;
        }
    }
    return false;
}

kwit_status kwit_race_begin_rolling_start(kwit_race *race, float pace_speed, int32_t formation_laps) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    float speed = (float)(pace_speed * race->world.track->space.metres_per_unit);
    kwit_float_mode_leave(mode);
    if (!(speed >= FLT_MIN && speed <= FASTEST_PACE)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: the pace speed is %g; give a speed above 0, in units/s", __func__,
                              (double)pace_speed);
    }
    int32_t most_laps = kwit_main_strip(&race->world)->closed ? KWIT_MOST_FORMATION_LAPS : 0;
    if (formation_laps < 0 || formation_laps > most_laps) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: %d formation laps cannot be driven; give 0 to %d on a loop, and 0 on a stage", __func__,
            (int)formation_laps, KWIT_MOST_FORMATION_LAPS);
    }
    if (has_started(race)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: the race has started; call this before the first update, or while the "
                              "racers are KWIT_ON_GRID",
                              __func__);
    }
    kwit_rolling_begin(&race->world, speed, formation_laps);
    return KWIT_OK;
}

kwit_status kwit_race_give_green_light(kwit_race *race) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_rolling_end(&race->world);
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}

bool kwit_race_is_rolling(const kwit_race *race) {
    return race && kwit_is_rolling(&race->world);
}
