/* Changing a racer's vehicle. A line never changes, so the new vehicle lives in a calibration, which has
 * speed limits and a racing line of its own, and which snapshots hold. */
#include "health/evidence.h"
#include "race/calibration_pool.h"
#include "race/record/record.h"
#include "vehicle/limits.h"

#include <kartwit/changes.h>

static void change(kwit_race *race, int32_t slot, const kwit_vehicle *vehicle, bool relearn) {
    kwit_body *body = &race->world.bodies[slot];
    kwit_calibration *calibration = kwit_calibration_of(race, slot);
    bool notable = relearn || kwit_is_notable_change(&calibration->told, vehicle);
    kwit_calibration_retell(calibration, race->setups[slot].line, vehicle, relearn);
    body->length = vehicle->length;
    body->width = vehicle->width;
    body->top_speed = vehicle->top_speed;
    race->world.vehicles[slot] = &calibration->told;
    if (relearn) {
        kwit_driver_change_vehicle(&race->states[slot].driver);
        race->monitors[slot] = (kwit_monitor){0};
    }
    if (notable) {
        kwit_record_event(race, slot, "vehicle", NULL, KWIT_NOBODY);
    }
}

kwit_status kwit_race_set_vehicle(kwit_race *race, kwit_racer racer, const kwit_vehicle *vehicle,
                                  bool relearn) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if (!vehicle) {
        return kwit_race_bad_struct(race, __func__, "kwit_vehicle");
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    int32_t slot = (int32_t)racer.slot;
    kwit_vehicle in_metres;
    status =
        kwit_vehicle_in_metres(vehicle, race->desc.track->space.metres_per_unit, &in_metres, &race->error);
    if (status == KWIT_OK && !kwit_calibrations_reserve_relay(race)) {
        status = kwit_race_fail(race, KWIT_OUT_OF_MEMORY, "%s: out of memory", __func__);
    }
    if (status == KWIT_OK && !kwit_calibration_make_own(race, slot)) {
        status =
            kwit_race_fail(race, KWIT_FULL,
                           "%s: a changed vehicle needs a calibration slot, and all %d are in use; raise "
                           "calibration_slots",
                           __func__, race->desc.calibration_slots);
    }
    if (status == KWIT_OK) {
        change(race, slot, &in_metres, relearn);
    }
    kwit_float_mode_leave(mode);
    return status;
}
