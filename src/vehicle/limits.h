/* What a vehicle can do at a station: the model of <kartwit/vehicle.h>, in metres and seconds.
 * `grip_use` and `brake_use` are factors on the vehicle's figures: 1 for the vehicle as it was described. */
#ifndef KWIT_VEHICLE_LIMITS_H
#define KWIT_VEHICLE_LIMITS_H

#include "track/track.h"

#include <kartwit/vehicle.h>

/* A crest may lift the vehicle for a moment. Planning on no grip at all there would slow it on every straight
 * with a bump, so the load counts as at least this. */
#define KWIT_LEAST_LOAD 0.25f
/* The most of the tyres' grip that a slope or an adverse camber is taken to use, so that some speed is left.
 */
#define KWIT_MOST_SLOPE_USE 0.75f
/* Times the top speed: the `limit` where nothing lies ahead. It leaves room for any boost. */
#define KWIT_UNLIMITED 3.0f
/* Times the top speed: the pace through a bend that is tighter than the vehicle can turn. */
#define KWIT_CRAWL 0.06f

/* Checks the caller's vehicle (NULL for the default kart) and converts it. The copy is zero wherever it is
 * unused, so that equal vehicles have equal bytes. */
kwit_status kwit_vehicle_in_metres(const kwit_vehicle *callers, double metres_per_unit, kwit_vehicle *vehicle,
                                   kwit_error *error);
/* Multiplies every length, speed and acceleration. */
void kwit_vehicle_scale(kwit_vehicle *vehicle, double factor);

static inline float kwit_by_speed_at(const kwit_by_speed *figure, float speed) {
    if (speed <= figure->speed[0]) {
        return figure->value[0];
    }
    for (int32_t i = 1; i < figure->count; i++) {
        if (speed < figure->speed[i]) {
            float t = (speed - figure->speed[i - 1]) / (figure->speed[i] - figure->speed[i - 1]);
            return kwit_lerpf(figure->value[i - 1], figure->value[i], t);
        }
    }
    return figure->value[figure->count - 1];
}

static inline float kwit_acceleration_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_by_speed_at(&vehicle->acceleration, speed);
}
static inline float kwit_braking_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_by_speed_at(&vehicle->braking, speed);
}
static inline float kwit_grip_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_by_speed_at(&vehicle->grip, speed);
}
static inline float kwit_turn_radius_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_by_speed_at(&vehicle->turn_radius, speed);
}

/* The factor on grip and braking from the surface, banking, a dip or a crest, and downforce. */
static inline float kwit_traction_at(const kwit_vehicle *vehicle, const kwit_station *station, float speed) {
    bool holds = station->flags & KWIT_STATION_HOLDS;
    float pressing = (vehicle->downforce + (holds ? 0.0f : station->dip)) * speed * speed;
    return station->grip *
           kwit_maxf((holds ? 1.0f : station->up.z) + pressing / vehicle->gravity, KWIT_LEAST_LOAD);
}

/* m/s^2 with which gravity pulls along `direction`, the station's `forward` or `left`. */
static inline float kwit_pull_at(const kwit_vehicle *vehicle, const kwit_station *station,
                                 kwit_v3 direction) {
    return station->flags & KWIT_STATION_HOLDS ? 0.0f : -vehicle->gravity * direction.z;
}

/* m/s^2 of turning towards `side` (1 left, -1 right), banking included. Above 0. */
static inline float kwit_lateral_available(const kwit_vehicle *vehicle, const kwit_station *station,
                                           float speed, float side, float grip_use) {
    float tyres = grip_use * kwit_grip_at(vehicle, speed) * kwit_traction_at(vehicle, station, speed);
    return tyres +
           kwit_maxf(side * kwit_pull_at(vehicle, station, station->left), -KWIT_MOST_SLOPE_USE * tyres);
}

/* The share of the tyres' lengthways grip that is left while turning at `curvature`. */
static inline float kwit_ellipse_left(const kwit_vehicle *vehicle, const kwit_station *station, float speed,
                                      float curvature, float grip_use) {
    float tyres = grip_use * kwit_grip_at(vehicle, speed) * kwit_traction_at(vehicle, station, speed);
    float most = KWIT_MOST_SLOPE_USE * tyres;
    float pull = kwit_pull_at(vehicle, station, station->left);
    float turning = speed * speed * curvature;
    pull = kwit_clampf(pull, kwit_minf(turning, 0.0f) - most, kwit_maxf(turning, 0.0f) + most);
    pull = turning < 0.0f ? kwit_minf(pull, most) : kwit_maxf(pull, -most);
    return sqrtf(kwit_maxf(1.0f - kwit_squaref((turning - pull) / tyres), 0.0f));
}

/* m/s^2 of slowing while turning at `curvature`, drag and slope included. Never negative; 0 in the air. */
static inline float kwit_braking_available(const kwit_vehicle *vehicle, const kwit_station *station,
                                           float speed, float curvature, float grip_use, float brake_use) {
    if (station->flags & KWIT_STATION_GAP) {
        return 0.0f;
    }
    float tyres = brake_use * kwit_braking_at(vehicle, speed) * kwit_traction_at(vehicle, station, speed) *
                  kwit_ellipse_left(vehicle, station, speed, curvature, grip_use);
    float downhill = kwit_minf(kwit_pull_at(vehicle, station, station->forward), KWIT_MOST_SLOPE_USE * tyres);
    return tyres + vehicle->drag * speed * speed - downhill;
}

/* m/s^2 of gaining speed while turning at `curvature`, drag and slope included, the top speed not. Negative
 * where they outweigh the engine. `throttle` is the share that is used of what they leave of the engine. */
static inline float kwit_drive_available(const kwit_vehicle *vehicle, const kwit_station *station,
                                         float speed, float curvature, float grip_use, float throttle) {
    float tyres = kwit_braking_at(vehicle, speed) * kwit_traction_at(vehicle, station, speed) *
                  kwit_ellipse_left(vehicle, station, speed, curvature, grip_use);
    float engine = station->flags & KWIT_STATION_GAP ? 0.0f : kwit_acceleration_at(vehicle, speed);
    float outside = kwit_pull_at(vehicle, station, station->forward) - vehicle->drag * speed * speed;
    float net = engine + outside;
    return kwit_minf(kwit_minf(net, throttle * net), tyres + outside);
}

/* The highest speed at which both the tyres and the steering hold `curvature`. Above 0, and at most
 * KWIT_UNLIMITED times the top speed. */
float kwit_corner_speed(const kwit_vehicle *vehicle, const kwit_station *station, float curvature,
                        float grip_use);

/* One backward step of a lane's `limit`: its value at `station`, where the lane has `curvature`, given its
 * value `step` metres further on. Never below the speed that a jump needs. */
float kwit_limit_before(const kwit_vehicle *vehicle, const kwit_station *station, float curvature, float step,
                        float next_limit, float grip_use, float brake_use);

#endif
