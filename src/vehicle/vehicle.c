/* Vehicles from the game: the default, an estimate, checking and changing units. */
#include "base/loader.h"
#include "vehicle/drift.h"
#include "vehicle/limits.h"
#include "vehicle/presets.h"

#include <string.h>

/* Metres and seconds. Far outside any game, and near enough to 1 for squares and cubes to stay finite. */
static const float SMALLEST = 1e-4f;
static const float LARGEST = 1e6f;

/* The turn radius that stands for a turn rate is held at these shares of the top speed. */
static const float RADIUS_SPEEDS[] = {0.0f, 0.1f, 0.2f, 0.4f, 0.6f, 0.8f, 1.0f, 1.5f};
/* In lengths: that radius at rest, for a vehicle that turns on the spot, and where it does not turn at all.
 */
static const float SPOT_RADIUS = 0.05f;
static const float STRAIGHT_RADIUS = 1e3f;

void kwit_vehicle_init(kwit_vehicle *vehicle, uint32_t size) {
    kwit_sized_init(vehicle, size, kwit_preset_vehicle(KWIT_PRESET_KART), sizeof *vehicle);
}

static float times(float value, double factor) {
    return (float)(value * factor);
}

static void scale_figure(kwit_by_speed *figure, double speed_factor, double value_factor) {
    for (int32_t i = 0; i < KWIT_SPEED_POINTS; i++) {
        figure->speed[i] = i < figure->count ? times(figure->speed[i], speed_factor) : 0.0f;
        figure->value[i] = i < figure->count ? times(figure->value[i], value_factor) : 0.0f;
    }
}

void kwit_vehicle_scale(kwit_vehicle *vehicle, double factor) {
    vehicle->length = times(vehicle->length, factor);
    vehicle->width = times(vehicle->width, factor);
    vehicle->top_speed = times(vehicle->top_speed, factor);
    scale_figure(&vehicle->acceleration, factor, factor);
    scale_figure(&vehicle->braking, factor, factor);
    scale_figure(&vehicle->grip, factor, factor);
    scale_figure(&vehicle->turn_radius, factor, factor);
    scale_figure(&vehicle->turn_rate, factor, 1.0);
    scale_figure(&vehicle->slip_lag, factor, 1.0);
    vehicle->drag = times(vehicle->drag, 1.0 / factor);
    vehicle->downforce = times(vehicle->downforce, 1.0 / factor);
    vehicle->gravity = times(vehicle->gravity, factor);
    vehicle->drift.min_speed = times(vehicle->drift.min_speed, factor);
}

static bool check(const char *name, float value, float low, float high, kwit_error *error) {
    if (value >= low && value <= high) {
        return true;
    }
    kwit_error_set(error, KWIT_BAD_ARGUMENT,
                   "the vehicle's %s is %g in metres and seconds; give a value from %g to %g", name,
                   (double)value, (double)low, (double)high);
    return false;
}

typedef struct range {
    float first_low; /* for the first point */
    float low, high;
} range;

static bool check_figure(const char *name, const kwit_by_speed *figure, range allowed, kwit_error *error) {
    if (figure->count < 1 || figure->count > KWIT_SPEED_POINTS) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "the vehicle's %s has %d points; give 1 to %d", name,
                       (int)figure->count, KWIT_SPEED_POINTS);
        return false;
    }
    for (int32_t i = 0; i < figure->count; i++) {
        float speed = figure->speed[i];
        if (!(speed >= 0.0f && speed <= LARGEST) || (i > 0 && speed <= figure->speed[i - 1])) {
            kwit_error_set(
                error, KWIT_BAD_ARGUMENT,
                "point %d of the vehicle's %s has a bad speed; give speeds that rise from 0 or more", (int)i,
                name);
            return false;
        }
        if (!check(name, figure->value[i], i > 0 ? allowed.low : allowed.first_low, allowed.high, error)) {
            return false;
        }
    }
    return true;
}

/* A figure that may be left out has one form when it is: a single 0. A program that was written before the
 * figure existed may have given it no points at all. */
static bool check_optional_figure(const char *name, kwit_by_speed *figure, float high, kwit_error *error) {
    if (figure->count != 0 && !check_figure(name, figure, (range){0.0f, 0.0f, high}, error)) {
        return false;
    }
    for (int32_t i = 0; i < figure->count; i++) {
        if (figure->value[i] > 0.0f) {
            return true;
        }
    }
    *figure = kwit_at_any_speed(0.0f);
    return true;
}

void kwit_vehicle_derive_radius(kwit_vehicle *vehicle) {
    kwit_by_speed *radius = &vehicle->turn_radius;
    float least = kwit_maxf(SPOT_RADIUS * vehicle->length, SMALLEST);
    float most = kwit_minf(STRAIGHT_RADIUS * vehicle->length, LARGEST);
    *radius = (kwit_by_speed){.count = KWIT_COUNT(RADIUS_SPEEDS)};
    for (int32_t i = 1; i < radius->count; i++) {
        float speed = kwit_minf(RADIUS_SPEEDS[i] * vehicle->top_speed, LARGEST);
        float rate = kwit_maxf(kwit_by_speed_at(&vehicle->turn_rate, speed), speed / most);
        radius->speed[i] = speed;
        radius->value[i] = kwit_clampf(speed / rate, least, most);
    }
    radius->value[0] = kwit_turns_on_the_spot(vehicle) ? least : radius->value[1];
}

static bool check_steering(kwit_vehicle *vehicle, kwit_error *error) {
    if (!check("steering_lag", vehicle->steering_lag, 0.0f, KWIT_LONGEST_LAG, error) ||
        !check("input_delay", vehicle->input_delay, 0.0f, KWIT_LONGEST_DELAY, error) ||
        !check("throttle_steering", vehicle->throttle_steering, 0.0f, 1.0f, error) ||
        !check_optional_figure("slip_lag", &vehicle->slip_lag, KWIT_LONGEST_SLIP_LAG, error) ||
        !check_optional_figure("turn_rate", &vehicle->turn_rate, KWIT_FASTEST_TURN, error)) {
        return false;
    }
    if (kwit_has_turn_rate(vehicle)) {
        kwit_vehicle_derive_radius(vehicle);
        return true;
    }
    return check_figure("turn_radius", &vehicle->turn_radius, (range){SMALLEST, SMALLEST, LARGEST}, error);
}

/* Builds the drift anew in zeroed memory: the caller's padding and unused tiers may hold anything. */
static bool check_drift(kwit_drift *drift, kwit_error *error) {
    kwit_drift given = *drift;
    memset(drift, 0, sizeof *drift);
    drift->turn_radius = drift->grip = drift->speed = 1.0f;
    if (!given.enabled) {
        return true;
    }
    if (!check("drift.min_speed", given.min_speed, 0.0f, LARGEST, error) ||
        !check("drift.turn_radius", given.turn_radius, 0.1f, 10.0f, error) ||
        !check("drift.grip", given.grip, 0.1f, 10.0f, error) ||
        !check("drift.speed", given.speed, 0.1f, 10.0f, error) ||
        !check("drift.tier_count", (float)given.tier_count, 0.0f, KWIT_DRIFT_TIERS, error)) {
        return false;
    }
    drift->enabled = true;
    drift->min_speed = given.min_speed;
    drift->turn_radius = given.turn_radius;
    drift->grip = given.grip;
    drift->speed = given.speed;
    drift->tier_count = given.tier_count;
    for (int32_t i = 0; i < given.tier_count; i++) {
        kwit_drift_tier tier = given.tiers[i];
        if (!check("drift tier's charge", tier.charge, i ? given.tiers[i - 1].charge : 0.0f, LARGEST,
                   error) ||
            !check("drift tier's boost", tier.boost, 1.0f, KWIT_UNLIMITED, error) ||
            !check("drift tier's duration", tier.duration, 0.0f, LARGEST, error)) {
            return false;
        }
        drift->tiers[i] = tier;
    }
    return true;
}

static bool check_planned_drift(kwit_vehicle *v, kwit_error *error) {
    if (!v->drift.enabled) {
        v->drift_least_turn = v->drift_kick = v->drift_kick_seconds = 0.0f;
        v->drift_lockout = v->drift_boost_at_once = 0.0f;
    }
    return check("drift_least_turn", v->drift_least_turn, 0.0f, 1.0f / v->drift.turn_radius, error) &&
           check("drift_kick", v->drift_kick, 0.0f, KWIT_LARGEST_KICK, error) &&
           check("drift_kick_seconds", v->drift_kick_seconds, 0.0f, KWIT_LONGEST_KICK, error) &&
           check("drift_lockout", v->drift_lockout, 0.0f, KWIT_LONGEST_KICK, error) &&
           check("drift_boost_at_once", v->drift_boost_at_once, 0.0f, 1.0f, error);
}

kwit_status kwit_vehicle_in_metres(const kwit_vehicle *callers, double metres_per_unit, kwit_vehicle *vehicle,
                                   kwit_error *error) {
    const range positive = {SMALLEST, SMALLEST, LARGEST};
    const range fading = {SMALLEST, 0.0f, LARGEST}; /* an engine may fade to nothing, but not at rest */
    kwit_vehicle v = *kwit_preset_vehicle(KWIT_PRESET_KART);
    if (callers) {
        kwit_vehicle_scale(&v, 1.0 / metres_per_unit);
        if (!kwit_sized_read(&v, sizeof v, callers)) {
            return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                                  "the vehicle's size field is not set; start from kwit_vehicle_default()");
        }
        kwit_vehicle_scale(&v, metres_per_unit);
        v.size = sizeof v;
    }
    bool good = check("length", v.length, SMALLEST, LARGEST, error) &&
                check("width", v.width, SMALLEST, LARGEST, error) &&
                check("top_speed", v.top_speed, SMALLEST, LARGEST, error) &&
                check_figure("acceleration", &v.acceleration, fading, error) &&
                check_figure("braking", &v.braking, positive, error) &&
                check_figure("grip", &v.grip, positive, error) &&
                check("drag", v.drag, 0.0f, LARGEST, error) &&
                check("downforce", v.downforce, 0.0f, LARGEST, error) &&
                check("gravity", v.gravity, SMALLEST, LARGEST, error) &&
                check("damping", v.damping, 0.0f, KWIT_MOST_DAMPING, error) &&
                check("thrust", v.thrust, 0.0f, 1.0f, error) && check_steering(&v, error) &&
                check_drift(&v.drift, error) && check_planned_drift(&v, error);
    if (!good) {
        return KWIT_BAD_ARGUMENT;
    }
    memcpy(vehicle, &v, sizeof v);
    return KWIT_OK;
}

/* The kart, stretched in space and speed. Its forces go with its speed in vehicle lengths, which is about the
 * same for a kart and a racing car; but a lorry's tyres are not much worse, and a slow toy needs little. They
 * err low: a racer that calibrates itself finds more, while one that assumes too much leaves the road first.
 */
static kwit_vehicle estimate(float length, float width, float top_speed) {
    const float caution = 0.75f;
    kwit_vehicle v = *kwit_preset_vehicle(KWIT_PRESET_KART);
    float size = length / v.length;
    float pace = top_speed / v.top_speed;
    float force = caution * kwit_minf(kwit_maxf(pace / size, caution), pace);
    v.length = length;
    v.width = width;
    v.top_speed = top_speed;
    v.braking.value[0] *= force;
    v.grip.value[0] *= force;
    for (int32_t i = 0; i < KWIT_SPEED_POINTS; i++) {
        v.acceleration.speed[i] *= pace;
        v.acceleration.value[i] *= force;
        v.turn_radius.speed[i] *= pace;
        v.turn_radius.value[i] *= size;
    }
    v.drift.enabled = false;
    return v;
}

kwit_status kwit_vehicle_estimate(kwit_vehicle *vehicle, float length, float width, float top_speed,
                                  const kwit_host *host, kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_host resolved = kwit_host_resolve(host);
    kwit_space space = kwit_space_of(&resolved);
    double metres = space.metres_per_unit;
    kwit_vehicle guess = estimate(times(length, metres), times(width, metres), times(top_speed, metres));
    kwit_status status = kwit_vehicle_in_metres(&guess, 1.0, &guess, error);
    kwit_vehicle_scale(&guess, space.units_per_metre);
    if (status == KWIT_OK && !kwit_sized_write(vehicle, &guess, sizeof guess)) {
        status = kwit_error_set(error, KWIT_BAD_ARGUMENT,
                                "there is no vehicle to fill; pass one from kwit_vehicle_default()");
    }
    kwit_float_mode_leave(mode);
    return status;
}
