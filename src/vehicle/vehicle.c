/* Vehicles from the game: the default, an estimate, checking and changing units. */
#include "base/loader.h"
#include "vehicle/limits.h"

#include <string.h>

static const kwit_vehicle KART = {
    .size = sizeof KART,
    .length = 1.4f,
    .width = 0.8f,
    .top_speed = 25.0f,
    .acceleration = {2, {0.0f, 25.0f}, {9.0f, 4.1f}}, /* 4 s from rest to the top speed */
    .braking = {1, {0.0f}, {16.0f}},
    .grip = {1, {0.0f}, {16.0f}},
    .turn_radius = {3, {0.0f, 10.0f, 25.0f}, {2.3f, 8.6f, 17.0f}},
    .gravity = 9.81f,
    .steering_lag = 0.08f,
    .drift = {.enabled = true,
              .min_speed = 10.0f,
              .turn_radius = 0.7f,
              .grip = 1.2f,
              .speed = 0.97f,
              .tier_count = 3,
              .tiers = {{0.7f, 1.15f, 0.6f}, {1.4f, 1.2f, 1.1f}, {2.4f, 1.25f, 1.7f}}},
};

/* Metres and seconds. Far outside any game, and near enough to 1 for squares and cubes to stay finite. */
static const float SMALLEST = 1e-4f;
static const float LARGEST = 1e6f;

void kwit_vehicle_init(kwit_vehicle *vehicle, uint32_t size) {
    kwit_sized_init(vehicle, size, &KART, sizeof KART);
}

static float times(float value, double factor) {
    return (float)(value * factor);
}

static void scale_figure(kwit_by_speed *figure, double factor) {
    for (int32_t i = 0; i < KWIT_SPEED_POINTS; i++) {
        figure->speed[i] = i < figure->count ? times(figure->speed[i], factor) : 0.0f;
        figure->value[i] = i < figure->count ? times(figure->value[i], factor) : 0.0f;
    }
}

void kwit_vehicle_scale(kwit_vehicle *vehicle, double factor) {
    vehicle->length = times(vehicle->length, factor);
    vehicle->width = times(vehicle->width, factor);
    vehicle->top_speed = times(vehicle->top_speed, factor);
    scale_figure(&vehicle->acceleration, factor);
    scale_figure(&vehicle->braking, factor);
    scale_figure(&vehicle->grip, factor);
    scale_figure(&vehicle->turn_radius, factor);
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

/* Only an engine may fade to nothing, and not at rest. */
static bool check_figure(const char *name, const kwit_by_speed *figure, bool may_fade, kwit_error *error) {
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
        if (!check(name, figure->value[i], may_fade && i > 0 ? 0.0f : SMALLEST, LARGEST, error)) {
            return false;
        }
    }
    return true;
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

kwit_status kwit_vehicle_in_metres(const kwit_vehicle *callers, double metres_per_unit, kwit_vehicle *vehicle,
                                   kwit_error *error) {
    kwit_vehicle v = KART;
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
                check_figure("acceleration", &v.acceleration, true, error) &&
                check_figure("braking", &v.braking, false, error) &&
                check_figure("grip", &v.grip, false, error) &&
                check_figure("turn_radius", &v.turn_radius, false, error) &&
                check("drag", v.drag, 0.0f, LARGEST, error) &&
                check("downforce", v.downforce, 0.0f, LARGEST, error) &&
                check("gravity", v.gravity, SMALLEST, LARGEST, error) &&
                check("steering_lag", v.steering_lag, 0.0f, 5.0f, error) && check_drift(&v.drift, error);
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
    float size = length / KART.length;
    float pace = top_speed / KART.top_speed;
    float force = caution * kwit_minf(kwit_maxf(pace / size, caution), pace);
    kwit_vehicle v = KART;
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
