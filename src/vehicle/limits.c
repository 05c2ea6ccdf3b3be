#include "vehicle/limits.h"

enum {
    BISECTIONS = 14, /* to a ten-thousandth of the range */
    SECANTS = 3,
};

/* Share of the turn by which the tyres may be off before the last secant. */
static const float NEAR_ENOUGH = 2e-3f;

/* Times a jump's least speed: the lowest that a lane asks for there, since no driver is exact. */
static const float JUMP_RESERVE = 1.05f;

float kwit_steering_speed(const kwit_vehicle *vehicle, float curvature) {
    const kwit_by_speed *radius = &vehicle->turn_radius;
    float bend = fabsf(curvature);
    float crawl = KWIT_CRAWL * vehicle->top_speed;
    if (radius->value[radius->count - 1] * bend <= 1.0f) {
        return KWIT_UNLIMITED * vehicle->top_speed;
    }
    for (int32_t i = radius->count - 2; i >= 0; i--) {
        if (radius->value[i] * bend <= 1.0f) {
            float t = kwit_rampf(1.0f / bend, radius->value[i], radius->value[i + 1]);
            return kwit_maxf(kwit_lerpf(radius->speed[i], radius->speed[i + 1], t), crawl);
        }
    }
    return crawl;
}

/* m/s^2 of turning that is left over; negative if the tyres do not hold. */
static float spare_grip(const kwit_vehicle *vehicle, const kwit_station *station, float speed,
                        float curvature, float grip_use) {
    return kwit_lateral_available(vehicle, station, speed, kwit_signf(curvature), grip_use) -
           speed * speed * fabsf(curvature);
}

float kwit_corner_speed(const kwit_vehicle *vehicle, const kwit_station *station, float curvature,
                        float grip_use) {
    float most = KWIT_UNLIMITED * vehicle->top_speed;
    if (station->flags & KWIT_STATION_GAP) {
        return most;
    }
    float high = kwit_minf(kwit_steering_speed(vehicle, curvature), most);
    if (spare_grip(vehicle, station, high, curvature, grip_use) >= 0.0f) {
        return high;
    }
    float side = kwit_signf(curvature);
    float bend = fabsf(curvature);
    if (vehicle->grip.count == 1 && vehicle->downforce == 0.0f && station->dip == 0.0f &&
        !kwit_has_slip_lag(vehicle)) {
        return sqrtf(kwit_lateral_available(vehicle, station, 0.0f, side, grip_use) / bend);
    }
    float low = 0.0f;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        float middle = 0.5f * (low + high);
        if (spare_grip(vehicle, station, middle, curvature, grip_use) >= 0.0f) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high;
}

/* The speed at which the tyres just hold, given one a little above it, where `spare` is negative. What they
 * have to spare is nearly straight in the square of the speed, so two secants find it. NaN if they do not. */
static float nearby_corner_speed(const kwit_vehicle *vehicle, const kwit_station *station, float curvature,
                                 float grip_use, float speed, float spare) {
    float squared = speed * speed;
    float next = squared + spare / fabsf(curvature);
    for (int32_t i = 0; i < SECANTS && next > 0.5f * squared && next < speed * speed; i++) {
        float next_spare = spare_grip(vehicle, station, sqrtf(next), curvature, grip_use);
        float slope = (next_spare - spare) / (next - squared);
        bool settled = fabsf(next_spare) < NEAR_ENOUGH * next * fabsf(curvature);
        squared = next;
        spare = next_spare;
        next -= slope < 0.0f ? next_spare / slope : 0.0f;
        if (settled) {
            return sqrtf(kwit_clampf(next, 0.9f * squared, speed * speed));
        }
    }
    return NAN;
}

float kwit_limit_before(const kwit_vehicle *vehicle, const kwit_station *station, float curvature, float step,
                        float next_limit, float grip_use, float brake_use) {
    /* Heun's method: near the apex, the grip left for braking changes quickly with the speed. */
    float squared = next_limit * next_limit;
    float late = kwit_braking_available(vehicle, station, next_limit, curvature, grip_use, brake_use);
    float guess = sqrtf(squared + 2.0f * step * late);
    float early = kwit_braking_available(vehicle, station, guess, curvature, grip_use, brake_use);
    float limit = kwit_minf(sqrtf(squared + step * (late + early)), KWIT_UNLIMITED * vehicle->top_speed);
    if (!(station->flags & KWIT_STATION_GAP)) {
        if (kwit_turn_radius_at(vehicle, limit) * fabsf(curvature) > 1.0f) {
            limit = kwit_minf(limit, kwit_steering_speed(vehicle, curvature));
        }
        float spare = spare_grip(vehicle, station, limit, curvature, grip_use);
        if (spare < 0.0f) {
            float held = nearby_corner_speed(vehicle, station, curvature, grip_use, limit, spare);
            limit = kwit_minf(isnan(held) ? kwit_corner_speed(vehicle, station, curvature, grip_use) : held,
                              limit);
        }
    }
    return kwit_maxf(limit, JUMP_RESERVE * station->least_speed);
}
