/* A calibration's record: its size, its rows and its start. */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

#include <string.h>

/* Shares of the top speed at which a line's needs are judged. */
#define SLOW_BEND 0.45f
#define FAST_BEND 0.8f

size_t kwit_calibration_points_at(const kwit_track *track) {
    return offsetof(kwit_calibration, rows) +
           sizeof(float) * kwit_learnt_route_start(track, track->ribbon_count);
}

size_t kwit_calibration_bytes(const kwit_track *track) {
    const size_t alignment = sizeof(uint64_t);
    size_t points = sizeof(kwit_lane_point) * ((size_t)track->ribbons[0].route.count + 1);
    return (kwit_calibration_points_at(track) + points + alignment - 1) / alignment * alignment;
}

float *kwit_calibration_row(kwit_calibration *calibration, const kwit_track *track, int32_t route,
                            int32_t row) {
    return calibration->rows + kwit_learnt_route_start(track, route) +
           (size_t)row * ((size_t)track->ribbons[route].route.count + 1);
}

kwit_lane_point *kwit_calibration_points(kwit_calibration *calibration, const kwit_track *track) {
    return (kwit_lane_point *)(calibration->rows + kwit_learnt_route_start(track, track->ribbon_count));
}

const kwit_lane_point *kwit_calibration_lane(kwit_calibration *calibration, const kwit_line *line,
                                             int32_t route, int32_t lane) {
    if (calibration->new_line.own && route == 0 && lane == KWIT_LANE_RACING) {
        return kwit_calibration_points(calibration, line->track);
    }
    return line->routes[route].lanes[lane];
}

static float turning_at(const kwit_vehicle *vehicle, float speed) {
    static const kwit_station LEVEL = {
        .forward = {{1, 0, 0}}, .left = {{0, 1, 0}}, .up = {{0, 0, 1}}, .grip = 1, .speed = 1};
    return kwit_minf(kwit_lateral_available(vehicle, &LEVEL, speed, 1.0f, 1.0f),
                     speed * kwit_turn_rate_at(vehicle, speed));
}

kwit_line_needs kwit_line_needs_of(const kwit_vehicle *vehicle) {
    float slow = SLOW_BEND * vehicle->top_speed;
    float fast = FAST_BEND * vehicle->top_speed;
    return (kwit_line_needs){
        .turning = {turning_at(vehicle, slow), turning_at(vehicle, fast)},
        .braking = kwit_braking_at(vehicle, fast) + kwit_drag_at(vehicle, fast),
        .engine = kwit_acceleration_at(vehicle, slow) - kwit_drag_at(vehicle, slow),
        .least_radius = kwit_least_radius(vehicle),
        .response = kwit_response_seconds(vehicle, slow),
    };
}

void kwit_calibration_start(kwit_calibration *calibration, const kwit_line *line) {
    const kwit_track *track = line->track;
    uint32_t owner = calibration->owner;
    uint64_t group = calibration->group;
    bool changed = calibration->changed, only_told = calibration->only_told;
    kwit_vehicle told;
    memcpy(&told, changed ? &calibration->told : &line->vehicle, sizeof told);
    memset(calibration, 0, kwit_calibration_bytes(track));
    calibration->changed = changed;
    calibration->only_told = only_told;
    calibration->owner = owner;
    calibration->group = group;
    calibration->bytes = (uint32_t)kwit_calibration_bytes(track);
    calibration->points_at = (uint32_t)kwit_calibration_points_at(track);
    memcpy(&calibration->told, &told, sizeof told);
    if (only_told) {
        kwit_learner_believe(&calibration->learner, &told);
    } else {
        kwit_learner_start(&calibration->learner, &told);
    }
    calibration->new_line.laid_for = kwit_line_needs_of(&line->vehicle);
    for (int32_t route = 0; route < track->ribbon_count; route++) {
        float *shares = kwit_calibration_row(calibration, track, route, KWIT_SHARES_ROW);
        for (int32_t corner = 0; corner < line->routes[route].corner_count; corner++) {
            shares[corner] = 1.0f;
        }
        float *surface = kwit_calibration_row(calibration, track, route, KWIT_SURFACE_ROW);
        for (int32_t i = 0; i <= track->ribbons[route].route.count; i++) {
            surface[i] = KWIT_UNSEEN;
        }
    }
}
