#include "race/calibration_pool.h"

#include "vehicle/limits.h"

#include <string.h>

/* Speeds can be learnt but the line cannot, and a bend too tight for the steering costs far more than one
 * that is a little too wide. */
#define WARY_RADIUS 1.2f

bool kwit_calibrations_allocate(kwit_race *race) {
    race->desc.calibration_slots = kwit_mini(race->desc.calibration_slots, race->desc.max_racers);
    race->calibration_bytes = kwit_calibration_bytes(race->world.track);
    race->calibrations =
        kwit_arena_take(&race->arena, (size_t)race->desc.calibration_slots, race->calibration_bytes);
    return race->calibrations != NULL;
}

const kwit_vehicle *kwit_wary_vehicle(const kwit_vehicle *callers, const kwit_track *track,
                                      kwit_vehicle *wary) {
    if (kwit_vehicle_in_metres(callers, track->space.metres_per_unit, wary, NULL) != KWIT_OK) {
        return callers;
    }
    kwit_vehicle_scale(wary, track->space.units_per_metre);
    for (int32_t i = 0; i < wary->turn_radius.count; i++) {
        wary->turn_radius.value[i] *= WARY_RADIUS;
    }
    return wary;
}

static void hand_over(kwit_race *race, int32_t number, int32_t slot) {
    kwit_calibration *calibration = kwit_race_calibration(race, number);
    race->states[slot].calibration = number;
    calibration->owner = race->world.bodies[slot].id;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_calibration_start(calibration, race->setups[slot].line);
    kwit_calibration_sweep_all(calibration, race->setups[slot].line);
    kwit_float_mode_leave(mode);
}

void kwit_calibration_offer(kwit_race *race, int32_t slot) {
    for (int32_t number = 1; race->setups[slot].calibrates && number <= race->desc.calibration_slots;
         number++) {
        if (kwit_race_calibration(race, number)->bytes == 0) {
            hand_over(race, number, slot);
            return;
        }
    }
}

void kwit_calibration_release(kwit_race *race, int32_t number) {
    if (number == 0) {
        return;
    }
    memset(kwit_race_calibration(race, number), 0, race->calibration_bytes);
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        if (race->setups[slot].calibrates && race->states[slot].calibration == 0) {
            hand_over(race, number, slot);
            return;
        }
    }
}

void kwit_calibration_tick(const kwit_race *race, int32_t slot, const kwit_view *view, float dt) {
    const kwit_racer_state *state = &race->states[slot];
    kwit_calibration *calibration = kwit_race_calibration(race, state->calibration);
    kwit_effort effort = state->driver.controller.effort;
    effort.full_power = state->power == 1.0f;
    kwit_calibration_learn(calibration, view, &effort, dt);
    kwit_calibration_judge_corner(calibration, view, &effort, dt);
    kwit_calibration_sweep(calibration, view);
}

/* ---- Records from a snapshot ---- */

size_t kwit_calibration_used(const void *record) {
    const kwit_calibration *calibration = record;
    return calibration->bytes > 0 ? calibration->bytes : sizeof calibration->bytes;
}

void kwit_calibration_adopt(const kwit_race *race, void *record) {
    kwit_calibration *calibration = record;
    kwit_calibration learnt = *calibration;
    int32_t slot = learnt.bytes > 0 ? kwit_race_slot_of(race, learnt.owner) : -1;
    if (slot < 0) {
        memset(calibration, 0, sizeof *calibration);
        return;
    }
    const kwit_line *line = race->setups[slot].line;
    kwit_calibration_start(calibration, line);
    memcpy(calibration->seconds, learnt.seconds, sizeof learnt.seconds);
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        const kwit_by_speed *then = kwit_calibration_figure(&learnt, figure);
        kwit_by_speed *now = kwit_calibration_figure(calibration, figure);
        for (int32_t band = 0; then->count == KWIT_BANDS && band < KWIT_BANDS; band++) {
            now->value[band] = kwit_credible(&line->vehicle, figure, now->speed[band], then->value[band]);
        }
    }
}

static bool sweep_is_valid(const kwit_track *track, const kwit_sweep *sweep) {
    return kwit_is_index(sweep->route, track->ribbon_count) && kwit_is_index(sweep->lane, KWIT_LANE_COUNT) &&
           kwit_is_index(sweep->station, track->ribbons[sweep->route].route.count) && sweep->left >= 0;
}

static bool vehicle_is_valid(const kwit_calibration *calibration) {
    const kwit_vehicle *vehicle = &calibration->vehicle;
    kwit_vehicle checked;
    return kwit_is_flag(&vehicle->drift.enabled) && vehicle->size == sizeof *vehicle &&
           vehicle->grip.count == KWIT_BANDS && vehicle->braking.count == KWIT_BANDS &&
           vehicle->acceleration.count == KWIT_BANDS && vehicle->turn_radius.count == KWIT_BANDS &&
           calibration->brake_pedal.count == KWIT_BANDS &&
           kwit_vehicle_in_metres(vehicle, 1.0, &checked, NULL) == KWIT_OK;
}

bool kwit_calibration_valid(const kwit_race *race, const void *record) {
    const kwit_calibration *calibration = record;
    const kwit_track *track = race->world.track;
    const kwit_visit *visit = &calibration->visit;
    if (calibration->bytes != race->calibration_bytes) {
        return calibration->bytes == 0;
    }
    bool valid =
        vehicle_is_valid(calibration) && sweep_is_valid(track, &calibration->everywhere) &&
        kwit_is_flag(&visit->spoilt) && kwit_is_index(visit->route, track->ribbon_count) &&
        (visit->corner == -1 || kwit_is_index(visit->corner, track->ribbons[visit->route].route.count));
    for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
        valid = valid && sweep_is_valid(track, &calibration->ahead[lane]);
    }
    size_t values = kwit_learnt_route_start(track, track->ribbon_count);
    for (size_t i = 0; valid && i < values; i++) {
        valid = calibration->rows[i] >= 0.0f && isfinite(calibration->rows[i]);
    }
    return valid;
}
