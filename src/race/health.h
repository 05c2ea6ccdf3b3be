/* The race's part in the health report: what the monitors and the checks are told of a racer. */
#ifndef KWIT_RACE_HEALTH_H
#define KWIT_RACE_HEALTH_H

#include "health/diagnose.h"
#include "health/monitor.h"
#include "race/race.h"

void kwit_health_take_sample(kwit_race *race, int32_t slot);

/* Once a bot has steered. It writes only that racer's monitor. */
static inline void kwit_health_watch(kwit_race *race, int32_t slot) {
    const kwit_racer_state *state = &race->states[slot];
    const kwit_driver_controls *controls = &state->driver.controls;
    kwit_monitor *monitor = &race->monitors[slot];
    if (!kwit_monitor_tick(monitor, &race->world, slot, controls->wheel, race->dt)) {
        return;
    }
    if (state->decides) {
        kwit_health_take_sample(race, slot);
    }
    kwit_monitor_pedals(monitor, controls->throttle, controls->brake, race->dt);
}

void kwit_health_report_on(const kwit_race *race, int32_t slot, kwit_health_report *report);

#endif
