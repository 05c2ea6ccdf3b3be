/* Calibrations as records of a snapshot. */
#include "race/calibration_pool.h"

#include "vehicle/limits.h"

#include <string.h>

#define LARGEST 1e9f /* of any number that is learnt */

size_t kwit_calibration_used(const void *record) {
    const kwit_calibration *calibration = record;
    if (calibration->bytes == 0) {
        return sizeof calibration->bytes;
    }
    return calibration->new_line.own ? calibration->bytes : calibration->points_at;
}

/* A release that did not learn a figure leaves it without bands, and a number at 0. */
static void keep_learnt(kwit_vehicle_learner *learner, kwit_vehicle_learner *saved) {
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        const kwit_by_speed *then = kwit_learner_figure(saved, figure);
        for (int32_t band = 0; then->count == KWIT_BANDS && band < KWIT_BANDS; band++) {
            kwit_learner_figure(learner, figure)->value[band] = then->value[band];
            learner->seconds[figure][band] = kwit_clampf(saved->seconds[figure][band], 0.0f, LARGEST);
        }
    }
    if (saved->vehicle.slip_lag.count != KWIT_BANDS) {
        return;
    }
    for (const kwit_handling_number *row = kwit_handling_numbers; row->key; row++) {
        *kwit_handling_number_of(learner, row) =
            kwit_clampf(*kwit_handling_number_of(saved, row), row->low, row->high);
    }
}

/* Checks a changed vehicle, and fills in any figure that its writer did not have. */
static bool adopt_told(kwit_vehicle *told) {
    kwit_vehicle checked;
    told->size = sizeof *told;
    if (!kwit_is_flag(&told->drift.enabled) || kwit_vehicle_in_metres(told, 1.0, &checked, NULL) != KWIT_OK) {
        return false;
    }
    memcpy(told, &checked, sizeof checked);
    return true;
}

void kwit_calibration_adopt(const kwit_race *race, void *record) {
    kwit_calibration *calibration = record;
    kwit_vehicle_learner saved = calibration->learner;
    int32_t slot = calibration->bytes > 0 ? kwit_race_slot_of(race, calibration->owner) : -1;
    if (slot < 0) {
        memset(calibration, 0, sizeof *calibration);
        return;
    }
    if (!kwit_is_flag(&calibration->changed) || !kwit_is_flag(&calibration->only_told) ||
        (calibration->changed && !adopt_told(&calibration->told))) {
        calibration->bytes = 1; /* which is refused as damaged */
        return;
    }
    kwit_calibration_begin(calibration, race->setups[slot].line);
    keep_learnt(&calibration->learner, &saved);
    kwit_learner_resume(&calibration->learner, &calibration->told);
}

/* ---- Checks ---- */

static bool sweep_is_valid(const kwit_track *track, const kwit_sweep *sweep) {
    return kwit_is_index(sweep->route, track->ribbon_count) && kwit_is_index(sweep->lane, KWIT_LANE_COUNT) &&
           kwit_is_index(sweep->station, track->ribbons[sweep->route].route.count) && sweep->left >= 0;
}

static bool pupil_is_valid(const kwit_track *track, const kwit_pupil *pupil) {
    const kwit_visit *visit = &pupil->visit;
    bool valid = kwit_is_flag(&visit->spoilt) && kwit_is_index(visit->route, track->ribbon_count) &&
                 kwit_is_index(visit->corner, track->ribbons[visit->route].route.count + 1) &&
                 kwit_is_index(visit->last_corner, track->ribbons[visit->route].route.count + 1);
    for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
        valid = valid && sweep_is_valid(track, &pupil->ahead[lane]);
    }
    return valid;
}

static bool has_points(const kwit_by_speed *figure) {
    return figure->count >= 1 && figure->count <= KWIT_SPEED_POINTS;
}

/* Checking fills in what a caller may leave out, and a saved vehicle must have it all. */
static bool vehicle_is_valid(const kwit_vehicle *vehicle) {
    kwit_vehicle checked;
    return kwit_is_flag(&vehicle->drift.enabled) && vehicle->size == sizeof *vehicle &&
           has_points(&vehicle->turn_radius) && has_points(&vehicle->turn_rate) &&
           has_points(&vehicle->slip_lag) && kwit_vehicle_in_metres(vehicle, 1.0, &checked, NULL) == KWIT_OK;
}

static bool learner_is_valid(const kwit_vehicle_learner *learner) {
    const kwit_vehicle *vehicle = &learner->vehicle;
    const kwit_by_speed *figures[] = {&vehicle->grip,        &vehicle->braking,  &vehicle->acceleration,
                                      &vehicle->turn_radius, &vehicle->slip_lag, &learner->brake_pedal};
    for (size_t i = 0; i < KWIT_COUNT(figures); i++) {
        if (figures[i]->count != KWIT_BANDS) {
            return false;
        }
    }
    return vehicle_is_valid(vehicle);
}

static bool new_line_is_valid(const kwit_track *track, const kwit_new_line *new_line) {
    const kwit_strip *strip = &track->ribbons[0].route;
    int32_t length = kwit_relay_stations(track);
    int32_t firsts = strip->closed ? strip->count : strip->count - length + 1;
    const kwit_relay_job *job = &new_line->job;
    bool job_is_valid = new_line->steps == 0 || (vehicle_is_valid(&job->vehicle) &&
                                                 job->first_speed >= 0.0f && job->first_speed <= LARGEST &&
                                                 job->last_limit >= 0.0f && job->last_limit <= LARGEST);
    return kwit_is_flag(&new_line->own) && job->clearance >= 0.0f &&
           kwit_is_index(new_line->stretches, length > 0 ? strip->count : 1) &&
           kwit_is_index(job->first, firsts) && kwit_is_index(new_line->steps, UINT16_MAX) && job_is_valid;
}

static bool news_is_valid(const kwit_track *track, const kwit_patch_news *news) {
    return kwit_is_index(news->route, track->ribbon_count) &&
           kwit_is_index(news->first, track->ribbons[news->route].route.count) &&
           kwit_is_index(news->count, track->ribbons[news->route].route.count + 1);
}

static bool points_are_valid(const kwit_lane_point *points, const kwit_strip *strip) {
    for (const kwit_lane_point *point = points; point <= points + strip->count; point++) {
        const float numbers[] = {point->offset, point->along, point->aside, point->curvature,
                                 point->limit,  point->speed, point->time,  point->step};
        for (size_t i = 0; i < KWIT_COUNT(numbers); i++) {
            if (!(fabsf(numbers[i]) <= LARGEST)) {
                return false;
            }
        }
        if (point->step <= 0.0f || point->limit < 0.0f || point->speed < 0.0f) {
            return false;
        }
    }
    return true;
}

bool kwit_calibration_valid(const kwit_race *race, const void *record) {
    const kwit_calibration *calibration = record;
    const kwit_track *track = race->world.track;
    if (calibration->bytes != race->calibration_bytes) {
        return calibration->bytes == 0;
    }
    bool valid = calibration->points_at == kwit_calibration_points_at(track) &&
                 kwit_is_flag(&calibration->changed) && kwit_is_flag(&calibration->only_told) &&
                 vehicle_is_valid(&calibration->told) && learner_is_valid(&calibration->learner) &&
                 sweep_is_valid(track, &calibration->everywhere) &&
                 new_line_is_valid(track, &calibration->new_line) && news_is_valid(track, &calibration->news);
    for (int32_t i = 0; i < KWIT_PUPILS; i++) {
        valid = valid && pupil_is_valid(track, &calibration->pupils[i]);
    }
    size_t values = kwit_learnt_route_start(track, track->ribbon_count);
    for (size_t i = 0; valid && i < values; i++) {
        valid = calibration->rows[i] >= 0.0f && isfinite(calibration->rows[i]);
    }
    const kwit_lane_point *points = (const kwit_lane_point *)(calibration->rows + values);
    return valid && (!calibration->new_line.own || points_are_valid(points, &track->ribbons[0].route));
}
