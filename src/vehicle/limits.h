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

/* The most that a vehicle may be given. */
#define KWIT_LONGEST_LAG 5.0f       /* s */
#define KWIT_LONGEST_DELAY 1.0f     /* s */
#define KWIT_LONGEST_SLIP_LAG 60.0f /* s */
#define KWIT_FASTEST_TURN 100.0f    /* radians/s */
#define KWIT_MOST_DAMPING 100.0f    /* 1/s */

/* Sines of the angle between nose and course. Tyres give their most at about the first. A vehicle that turns
 * by sliding is never planned for more than the second, from which the nose takes too long to come back. */
#define KWIT_TYRE_SLIP 0.14f
#define KWIT_MOST_SLIP 0.66f

/* Checks the caller's vehicle (NULL for the default kart) and converts it. The copy is zero wherever it is
 * unused, so that equal vehicles have equal bytes. */
kwit_status kwit_vehicle_in_metres(const kwit_vehicle *callers, double metres_per_unit, kwit_vehicle *vehicle,
                                   kwit_error *error);
/* Multiplies every length, speed and acceleration. */
void kwit_vehicle_scale(kwit_vehicle *vehicle, double factor);
/* Sets turn_radius to what turn_rate comes to, so that either can be read from any checked vehicle. */
void kwit_vehicle_derive_radius(kwit_vehicle *vehicle);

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

static inline float kwit_slip_lag_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_by_speed_at(&vehicle->slip_lag, speed);
}

static inline bool kwit_has_turn_rate(const kwit_vehicle *vehicle) {
    return vehicle->turn_rate.count > 1 || vehicle->turn_rate.value[0] > 0.0f;
}
static inline bool kwit_has_slip_lag(const kwit_vehicle *vehicle) {
    return vehicle->slip_lag.count > 1 || vehicle->slip_lag.value[0] > 0.0f;
}
static inline bool kwit_turns_on_the_spot(const kwit_vehicle *vehicle) {
    return vehicle->turn_rate.value[0] > 0.0f;
}

/* Radians/s at which the nose turns at full lock and full throttle. */
static inline float kwit_turn_rate_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_has_turn_rate(vehicle) ? kwit_by_speed_at(&vehicle->turn_rate, speed)
                                       : speed / kwit_turn_radius_at(vehicle, speed);
}

/* m/s^2 of side force for each radian of slip; very large for a vehicle that has none. */
static inline float kwit_slip_stiffness(const kwit_vehicle *vehicle, float speed) {
    const float least_lag = 1e-3f; /* s */
    return speed / kwit_maxf(kwit_slip_lag_at(vehicle, speed), least_lag);
}

/* m/s^2 of slowing with no pedal pressed. */
static inline float kwit_drag_at(const kwit_vehicle *vehicle, float speed) {
    return vehicle->drag * speed * speed + vehicle->damping * speed;
}

/* Seconds from a move of the stick until the course has made most of its change. */
static inline float kwit_response_seconds(const kwit_vehicle *vehicle, float speed) {
    return vehicle->input_delay + vehicle->steering_lag + kwit_slip_lag_at(vehicle, speed);
}

/* The sine of the slip that is no sign of trouble: what it takes to build all of the side force. */
static inline float kwit_usual_slip(const kwit_vehicle *vehicle, float speed) {
    float sideways = kwit_grip_at(vehicle, speed) * kwit_slip_lag_at(vehicle, speed);
    return kwit_clampf(sideways / speed, KWIT_TYRE_SLIP, KWIT_MOST_SLIP);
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

/* m/s^2 of turning for a vehicle that slips, whose side force is at most `tyres` (slide.c). */
float kwit_sliding_turning(const kwit_vehicle *vehicle, float speed, float tyres);
/* m/s^2 of slowing for a vehicle with thrust while `turning`, given what it has in a `straight` line. */
float kwit_thrust_braking(const kwit_vehicle *vehicle, float speed, float turning, float straight);
/* s^2/m: a vehicle with thrust loses this times the square of its turning from its acceleration. */
float kwit_scrub_at(const kwit_vehicle *vehicle, float speed);

/* m/s^2 of turning, where the tyres have this `traction`. */
static inline float kwit_turning_on(const kwit_vehicle *vehicle, float speed, float traction) {
    float tyres = kwit_grip_at(vehicle, speed) * traction;
    return kwit_has_slip_lag(vehicle) ? kwit_sliding_turning(vehicle, speed, tyres) : tyres;
}

/* m/s^2 of turning towards `side` (1 left, -1 right), banking included. Above 0. */
static inline float kwit_lateral_available(const kwit_vehicle *vehicle, const kwit_station *station,
                                           float speed, float side, float grip_use) {
    float tyres = grip_use * kwit_turning_on(vehicle, speed, kwit_traction_at(vehicle, station, speed));
    return tyres +
           kwit_maxf(side * kwit_pull_at(vehicle, station, station->left), -KWIT_MOST_SLOPE_USE * tyres);
}

/* The share of the pedals' force that is left while turning at `curvature`. */
static inline float kwit_ellipse_left(const kwit_vehicle *vehicle, const kwit_station *station, float speed,
                                      float curvature, float grip_use) {
    float tyres = grip_use * kwit_grip_at(vehicle, speed) * kwit_traction_at(vehicle, station, speed);
    float most = KWIT_MOST_SLOPE_USE * tyres;
    float pull = kwit_pull_at(vehicle, station, station->left);
    float turning = speed * speed * curvature;
    pull = kwit_clampf(pull, kwit_minf(turning, 0.0f) - most, kwit_maxf(turning, 0.0f) + most);
    pull = turning < 0.0f ? kwit_minf(pull, most) : kwit_maxf(pull, -most);
    float left = sqrtf(kwit_maxf(1.0f - kwit_squaref((turning - pull) / tyres), 0.0f));
    return kwit_lerpf(left, 1.0f, vehicle->thrust);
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
    float slowing = tyres + kwit_drag_at(vehicle, speed) - downhill;
    if (vehicle->thrust > 0.0f) {
        return kwit_thrust_braking(vehicle, speed, speed * speed * fabsf(curvature) / grip_use, slowing);
    }
    return slowing;
}

/* m/s^2 of gaining speed while turning at `curvature`, drag and slope included, the top speed not. Negative
 * where they outweigh the engine. `throttle` is the share that is used of what they leave of the engine. */
static inline float kwit_drive_available(const kwit_vehicle *vehicle, const kwit_station *station,
                                         float speed, float curvature, float grip_use, float throttle) {
    float tyres = kwit_braking_at(vehicle, speed) * kwit_traction_at(vehicle, station, speed) *
                  kwit_ellipse_left(vehicle, station, speed, curvature, grip_use);
    float engine = station->flags & KWIT_STATION_GAP ? 0.0f : kwit_acceleration_at(vehicle, speed);
    float outside = kwit_pull_at(vehicle, station, station->forward) - kwit_drag_at(vehicle, speed);
    if (vehicle->thrust > 0.0f) {
        tyres += vehicle->thrust * engine;
        outside -= kwit_scrub_at(vehicle, speed) * kwit_squaref(speed * speed * curvature);
    }
    float net = engine + outside;
    return kwit_minf(kwit_minf(net, throttle * net), tyres + outside);
}

/* The highest speed at which the steering reaches `curvature`, at least a crawl. */
float kwit_steering_speed(const kwit_vehicle *vehicle, float curvature);
/* The highest speed at which both the tyres and the steering hold `curvature`. Above 0, and at most
 * KWIT_UNLIMITED times the top speed. */
float kwit_corner_speed(const kwit_vehicle *vehicle, const kwit_station *station, float curvature,
                        float grip_use);

/* One backward step of a lane's `limit`: its value at `station`, where the lane has `curvature`, given its
 * value `step` metres further on. Never below the speed that a jump needs. */
float kwit_limit_before(const kwit_vehicle *vehicle, const kwit_station *station, float curvature, float step,
                        float next_limit, float grip_use, float brake_use);

#endif
