/* What slip does to a vehicle's limits. With the nose at an angle b to the course, the side force is
 * v sin b / slip_lag and the engine, less drag, gives some push along the nose. So
 *
 *     turning = side cos b + push sin b          gain of speed = push cos b - side sin b
 *
 * from which tan b = turning / (v / slip_lag + gain of speed). */
#include "vehicle/limits.h"

#define TINY 1e-6f          /* (m/s^2)^2; stands for none where it divides */
#define LEAST_TURNING 0.05f /* of the tyres' grip, so that some speed is left for any bend */
/* Braking as hard as v / slip_lag would leave no slip that turns the vehicle. This share of it is counted on.
 */
#define STEERABLE_BRAKING 0.8f
#define LEAST_BRAKING 0.1f /* of what it has in a straight line */

static float cosine_of(float sine) {
    return sqrtf(1.0f - sine * sine);
}

float kwit_sliding_turning(const kwit_vehicle *vehicle, float speed, float tyres) {
    float lag = kwit_slip_lag_at(vehicle, speed);
    bool slip_binds = tyres * lag > KWIT_MOST_SLIP * speed;
    if (!slip_binds && (vehicle->thrust == 0.0f || speed <= 0.0f)) {
        return tyres;
    }
    float sine = slip_binds ? KWIT_MOST_SLIP : tyres * lag / speed;
    float side = slip_binds ? speed * sine / lag : tyres;
    float cosine = cosine_of(sine);
    float push =
        vehicle->thrust *
        kwit_maxf(kwit_acceleration_at(vehicle, speed) - kwit_drag_at(vehicle, speed * cosine), 0.0f);
    return kwit_maxf(side * cosine + push * sine, LEAST_TURNING * tyres);
}

float kwit_thrust_braking(const kwit_vehicle *vehicle, float speed, float turning, float straight) {
    float stiffness = kwit_slip_stiffness(vehicle, speed);
    float most = STEERABLE_BRAKING * (stiffness - turning * cosine_of(KWIT_MOST_SLIP) / KWIT_MOST_SLIP);
    return kwit_lerpf(straight, kwit_clampf(most, LEAST_BRAKING * straight, straight), vehicle->thrust);
}

/* To the second order in the slip, at full throttle. */
float kwit_scrub_at(const kwit_vehicle *vehicle, float speed) {
    float stiffness = kwit_slip_stiffness(vehicle, speed);
    float engine = kwit_acceleration_at(vehicle, speed);
    float keel = kwit_maxf(stiffness - kwit_drag_at(vehicle, speed), 0.0f);
    return vehicle->thrust * (keel + 0.5f * engine) / kwit_maxf(kwit_squaref(keel + engine), TINY);
}
