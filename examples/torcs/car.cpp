// SPDX-License-Identifier: GPL-2.0-or-later
// A car's figures and state on the way in; wheel, pedals and gears on the way out.
#include "adapter.h"

#include <algorithm>
#include <cmath>
#include <string>

static const float AIR = 1.23f;           // kg/m^3, as the game's wings have it
static const float DRIVETRAIN = 0.85f;    // share of the engine's power that moves the car
static const float STEERING_LAG = 0.1f;   // s
static const float SLIP_SPEED = 12.0f;    // m/s; slip is counted against at least this: slow wheels chatter
static const float SHIFT_UP = 0.985f;     // of the rev limit
static const float SHIFT_DOWN = 0.9f;     // of the rev limit, in the gear below
static const float SHIFT_CLUTCH = 0.02f;  // without a foot on the clutch, the game cuts the power to shift
static const float LAUNCH_CLUTCH = 0.55f; // at rest; it is let in as first gear catches up with the engine

static float figure(const tCarElt *car, const char *section, const char *key, float otherwise = 0) {
    return GfParmGetNum(car->_carHandle, section, key, nullptr, otherwise);
}

static int top_gear(const tCarElt *car) {
    return car->_gearNb - 1;
}

// m/s at the rev limit.
static float gear_speed(const tCarElt *car, int gear) {
    return car->_enginerpmRedLine * car->_wheelRadius(REAR_RGT) / car->_gearRatio[gear + car->_gearOffset];
}

// N for each (m/s)^2.
static void read_aero(const tCarElt *car, float *drag, float *downforce) {
    float wings = 0, heights = 0;
    for (const char *wing : {SECT_FRNTWING, SECT_REARWING}) {
        wings += AIR * figure(car, wing, PRM_WINGAREA) * sinf(figure(car, wing, PRM_WINGANGLE));
    }
    for (const char *wheel : {SECT_FRNTRGTWHEEL, SECT_FRNTLFTWHEEL, SECT_REARRGTWHEEL, SECT_REARLFTWHEEL}) {
        heights += figure(car, wheel, PRM_RIDEHEIGHT, 0.2f);
    }
    float floor = figure(car, SECT_AERODYNAMICS, PRM_FCL) + figure(car, SECT_AERODYNAMICS, PRM_RCL);
    float body = figure(car, SECT_AERODYNAMICS, PRM_CX) * figure(car, SECT_AERODYNAMICS, PRM_FRNTAREA);
    *drag = 0.645f * body + wings;
    *downforce = 4 * wings + floor * 2 * expf(-3 * powf(1.5f * heights, 4));
}

kwit_vehicle describe_car(const tCarElt *car) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    float mass = figure(car, SECT_CAR, PRM_MASS) + car->_fuel;
    float friction =
        std::min(figure(car, SECT_FRNTRGTWHEEL, PRM_MU, 1), figure(car, SECT_REARRGTWHEEL, PRM_MU, 1));
    float wheelbase = figure(car, SECT_FRNTAXLE, PRM_XPOS) - figure(car, SECT_REARAXLE, PRM_XPOS);
    read_aero(car, &vehicle.drag, &vehicle.downforce);
    vehicle.drag /= mass;
    vehicle.downforce /= mass;
    vehicle.length = car->_dimension_x;
    vehicle.width = car->_dimension_y;
    vehicle.top_speed = gear_speed(car, top_gear(car));
    vehicle.turn_radius = kwit_at_any_speed(wheelbase / tanf(car->_steerLock));
    vehicle.steering_lag = STEERING_LAG;
    vehicle.drift.enabled = false;
    vehicle.grip.count = vehicle.acceleration.count = 6;
    for (int i = 0; i < 6; i++) {
        float speed = vehicle.grip.speed[i] = vehicle.acceleration.speed[i] = vehicle.top_speed * i / 5;
        // The game's tyres lose friction under load: 1.6 times the figure unloaded, and 0.8 times at worst.
        float load = 1 + vehicle.downforce * speed * speed / G;
        vehicle.grip.value[i] = friction * G * (0.8f + 0.8f * powf(0.25f, load / 1.2f));
        vehicle.acceleration.value[i] =
            DRIVETRAIN * car->_engineMaxPw / (mass * std::max(speed, gear_speed(car, 1)));
    }
    vehicle.braking = vehicle.grip;
    return vehicle;
}

kwit_state read_state(const tCarElt *car) {
    kwit_state state = kwit_state_default();
    state.position = {car->_pos_X, car->_pos_Y, car->_pos_Z};
    state.forward = {cos(car->_yaw), sin(car->_yaw), -tan(car->_pitch)};
    state.velocity = {car->_speed_X, car->_speed_Y, car->pub.DynGCg.vel.z};
    if (car->_state & RM_CAR_STATE_NO_SIMU & ~RM_CAR_STATE_PIT) { // being craned away
        state.condition |= KWIT_GHOST;
    }
    if (car->priv.simcollision & (SEM_COLLISION_XYSCENE | SEM_COLLISION_CAR)) {
        state.condition |= KWIT_TOUCHING;
    }
    return state;
}

void read_wheels(const tCarElt *car, kwit_state *state) {
    float way = car->_gear < 0 ? -1 : 1, ground = way * car->_speed_x, load = 0, axles[2] = {};
    for (int wheel = 0; wheel < 4; wheel++) {
        axles[wheel / 2] += way * car->_wheelSpinVel(wheel) * car->_wheelRadius(wheel) / 2;
        load += car->_reaction[wheel];
    }
    state->wheel_spin = std::max(std::max(axles[0], axles[1]) - ground, 0.0f) / std::max(ground, SLIP_SPEED);
    state->wheel_lock = std::max(ground - std::min(axles[0], axles[1]), 0.0f) / std::max(ground, SLIP_SPEED);
    state->condition |= load > 0 ? 0 : KWIT_AIRBORNE;
}

static int gear_for(const tCarElt *car) {
    int gear = std::max(car->_gear, 1);
    float speed = car->_speed_x;
    if (gear < top_gear(car) && speed > SHIFT_DOWN * gear_speed(car, gear) &&
        car->_enginerpm > SHIFT_UP * car->_enginerpmRedLine) {
        return gear + 1;
    }
    return gear > 1 && speed < 0.95f * SHIFT_DOWN * gear_speed(car, gear - 1) ? gear - 1 : gear;
}

void apply_controls(const kwit_controls &controls, tCarElt *car) {
    car->_steerCmd = -controls.steer;
    car->_accelCmd = controls.throttle;
    car->_brakeCmd = controls.brake;
    car->_gearCmd = controls.reverse ? -1 : gear_for(car);
    float launch = 1 - fabsf(car->_speed_x) / (0.5f * gear_speed(car, 1));
    // Engine braking would add to the brakes on the driven wheels alone, and unsettle the car.
    car->_clutchCmd = controls.throttle == 0 ? 1 : std::max(LAUNCH_CLUTCH * launch, SHIFT_CLUTCH);
}
