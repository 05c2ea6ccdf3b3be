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
#define COASTING_LOCK 0.6f /* share of the lock that holds a turn; the rest swings the nose into it */
#define MUCH_THROTTLE_STEERING 0.4f

static float cosine_of(float sine) {
    return sqrtf(1.0f - sine * sine);
}

/* m/s^2 of turning at full lock, for a vehicle that steers partly by its throttle. */
static float steered_turning(const kwit_vehicle *vehicle, float speed, float throttle) {
    float authority = 1.0f - vehicle->throttle_steering * (1.0f - throttle);
    return speed * kwit_turn_rate_at(vehicle, speed) * authority;
}

/* The same with no more throttle than holds the speed. */
static float steady_turning(const kwit_vehicle *vehicle, float speed) {
    float engine = kwit_maxf(kwit_acceleration_at(vehicle, speed), TINY);
    return steered_turning(vehicle, speed, kwit_minf(kwit_drag_at(vehicle, speed) / engine, 1.0f));
}

static float turning_by_slip(const kwit_vehicle *vehicle, float speed, float tyres) {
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

float kwit_sliding_turning(const kwit_vehicle *vehicle, float speed, float tyres) {
    float turning = turning_by_slip(vehicle, speed, tyres);
    if (vehicle->throttle_steering > 0.0f) {
        turning = kwit_minf(turning, kwit_maxf(steady_turning(vehicle, speed), LEAST_TURNING * tyres));
    }
    return turning;
}

float kwit_thrust_braking(const kwit_vehicle *vehicle, float speed, float turning, float straight) {
    float stiffness = kwit_slip_stiffness(vehicle, speed);
    float most = STEERABLE_BRAKING * (stiffness - turning * cosine_of(KWIT_MOST_SLIP) / KWIT_MOST_SLIP);
    if (vehicle->throttle_steering > 0.0f) { /* a tighter turn than this takes some throttle */
        float coasting = COASTING_LOCK * steered_turning(vehicle, speed, 0.0f);
        float steady = kwit_maxf(steady_turning(vehicle, speed), coasting + TINY);
        float relied_on = kwit_minf(vehicle->throttle_steering / MUCH_THROTTLE_STEERING, 1.0f);
        most = kwit_minf(most, straight * (1.0f - relied_on * kwit_rampf(turning, coasting, steady)));
    }
    return kwit_lerpf(straight, kwit_clampf(most, LEAST_BRAKING * straight, straight), vehicle->thrust);
}

/* To the second order in the slip, at full throttle. */
float kwit_scrub_at(const kwit_vehicle *vehicle, float speed) {
    float stiffness = kwit_slip_stiffness(vehicle, speed);
    float engine = kwit_acceleration_at(vehicle, speed);
    float keel = kwit_maxf(stiffness - kwit_drag_at(vehicle, speed), 0.0f);
    return vehicle->thrust * (keel + 0.5f * engine) / kwit_maxf(kwit_squaref(keel + engine), TINY);
}
