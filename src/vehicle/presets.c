#include "vehicle/presets.h"

const char *const kwit_preset_names[KWIT_PRESET_COUNT + 1] = {
    "kart", "car", "sphere_kart", "kinematic_kart", "hover", "boat", "bike", NULL};

#define ANY_SPEED(value)                                                                                     \
    {                                                                                                        \
        1, {0.0f}, {                                                                                         \
            value                                                                                            \
        }                                                                                                    \
    }
/* Any kind may be given the kart's drift. */
#define KART_DRIFT(is_enabled)                                                                               \
    {                                                                                                        \
        .enabled = (is_enabled), .min_speed = 10.0f, .turn_radius = 0.7f, .grip = 1.2f, .speed = 0.97f,      \
        .tier_count = 3, .tiers = {                                                                          \
            {0.7f, 1.15f, 0.6f},                                                                             \
            {1.4f, 1.2f, 1.1f},                                                                              \
            {2.4f, 1.25f, 1.7f}                                                                              \
        }                                                                                                    \
    }
#define BODY(its_length, its_width, its_top_speed)                                                           \
    .size = sizeof(kwit_vehicle), .length = (its_length), .width = (its_width),                              \
    .top_speed = (its_top_speed), .gravity = 9.81f

/* Stored files and snapshots rely on the kart, which is the default vehicle, and vehicle files on them all.
 * Where turn_rate is given, turn_radius is worked out from it. */
static const kwit_vehicle PRESETS[KWIT_PRESET_COUNT] = {
    [KWIT_PRESET_KART] = {BODY(1.4f, 0.8f, 25.0f),
                          .acceleration = {2, {0.0f, 25.0f}, {9.0f, 4.1f}}, /* 4 s to the top speed */
                          .braking = ANY_SPEED(16.0f), .grip = ANY_SPEED(16.0f),
                          .turn_radius = {3, {0.0f, 10.0f, 25.0f}, {2.3f, 8.6f, 17.0f}},
                          .steering_lag = 0.08f, .drift = KART_DRIFT(true), .turn_rate = ANY_SPEED(0.0f),
                          .slip_lag = ANY_SPEED(0.0f)},
    /* A sports car on road tyres, whose lock does not narrow with speed. */
    [KWIT_PRESET_CAR] = {BODY(4.3f, 1.8f, 60.0f),
                         .acceleration = {3, {0.0f, 20.0f, 60.0f}, {6.5f, 6.0f, 2.2f}},
                         .braking = ANY_SPEED(10.0f), .grip = ANY_SPEED(10.0f),
                         .turn_radius = ANY_SPEED(5.5f), .drag = 0.0004f, .steering_lag = 0.12f,
                         .drift = KART_DRIFT(false), .turn_rate = ANY_SPEED(0.0f),
                         .slip_lag = ANY_SPEED(0.0f)},
    /* A damped ball, pushed along a facing that turns at one rate. */
    [KWIT_PRESET_SPHERE_KART] = {BODY(2.0f, 1.4f, 25.0f), .acceleration = ANY_SPEED(32.5f),
                                 .braking = ANY_SPEED(16.0f), .grip = ANY_SPEED(60.0f),
                                 .turn_radius = ANY_SPEED(1.0f), .steering_lag = 0.1f,
                                 .drift = KART_DRIFT(false), .damping = 1.3f, .thrust = 1.0f,
                                 .turn_rate = ANY_SPEED(2.0f), .slip_lag = ANY_SPEED(0.77f)},
    /* Moved along its nose by the game, so only its rate of turn limits it. */
    [KWIT_PRESET_KINEMATIC_KART] = {BODY(1.8f, 1.2f, 25.0f), .acceleration = ANY_SPEED(12.0f),
                                    .braking = ANY_SPEED(20.0f), .grip = ANY_SPEED(100.0f),
                                    .turn_radius = ANY_SPEED(1.0f), .steering_lag = 0.05f,
                                    .drift = KART_DRIFT(false), .thrust = 1.0f,
                                    .turn_rate = {3, {0.0f, 5.0f, 25.0f}, {0.0f, 1.8f, 1.3f}},
                                    .slip_lag = ANY_SPEED(0.0f)},
    [KWIT_PRESET_HOVER] = {BODY(3.5f, 2.0f, 40.0f), .acceleration = ANY_SPEED(20.0f),
                           .braking = ANY_SPEED(10.0f), .grip = ANY_SPEED(60.0f),
                           .turn_radius = ANY_SPEED(1.0f), .steering_lag = 0.3f, .drift = KART_DRIFT(false),
                           .damping = 0.5f, .thrust = 1.0f, .turn_rate = ANY_SPEED(1.8f),
                           .slip_lag = ANY_SPEED(0.8f)},
    /* An outboard: the propeller does much of the steering, the keel bites with speed, and drag does most
     * of the braking. */
    [KWIT_PRESET_BOAT] = {BODY(5.0f, 2.0f, 25.0f), .acceleration = ANY_SPEED(8.5f),
                          .braking = ANY_SPEED(3.0f), .grip = ANY_SPEED(20.0f),
                          .turn_radius = ANY_SPEED(1.0f), .drag = 0.0096f, .steering_lag = 0.4f,
                          .drift = KART_DRIFT(false), .damping = 0.1f, .thrust = 1.0f,
                          .throttle_steering = 0.4f, .turn_rate = {2, {0.0f, 12.0f}, {0.5f, 1.1f}},
                          .slip_lag = {2, {0.0f, 25.0f}, {1.0f, 0.45f}}},
    /* The stick sets the lean, which takes time; at 50 degrees the radius is v^2 / 11.7. */
    [KWIT_PRESET_BIKE] = {BODY(2.1f, 0.8f, 60.0f),
                          .acceleration = {3, {0.0f, 25.0f, 60.0f}, {9.0f, 8.5f, 3.5f}},
                          .braking = ANY_SPEED(10.0f), .grip = ANY_SPEED(12.5f),
                          .turn_radius = {8,
                                          {0.0f, 6.0f, 12.0f, 20.0f, 30.0f, 40.0f, 50.0f, 60.0f},
                                          {3.0f, 3.1f, 12.3f, 34.0f, 77.0f, 137.0f, 214.0f, 308.0f}},
                          .drag = 0.0008f, .steering_lag = 0.3f, .drift = KART_DRIFT(false),
                          .turn_rate = ANY_SPEED(0.0f), .slip_lag = ANY_SPEED(0.0f)},
};

const kwit_vehicle *kwit_preset_vehicle(kwit_preset preset) {
    return &PRESETS[preset];
}

static void stretch(kwit_by_speed *figure, float speed_factor, float value_factor) {
    for (int32_t i = 0; i < figure->count; i++) {
        figure->speed[i] *= speed_factor;
        figure->value[i] *= value_factor;
    }
}

/* Times and rates stay as they are, so speeds, accelerations and radii all go with the top speed. That keeps
 * the balance of engine and drag, and with it the way that the kind handles. */
kwit_vehicle kwit_preset_resized(kwit_preset preset, float length, float width, float top_speed) {
    kwit_vehicle vehicle = PRESETS[preset];
    float pace = top_speed / vehicle.top_speed;
    /* Wheels steer by a radius that goes with the wheelbase, and tyres grip alike at any top speed. */
    bool on_tyres = vehicle.thrust == 0.0f;
    float force = on_tyres ? 1.0f : pace;
    float radius = on_tyres ? length / vehicle.length : pace;
    if (preset == KWIT_PRESET_BIKE) {
        radius = pace * pace; /* the same lean at every share of the top speed */
    }
    stretch(&vehicle.acceleration, pace, force);
    stretch(&vehicle.braking, pace, force);
    stretch(&vehicle.grip, pace, force);
    stretch(&vehicle.turn_radius, pace, radius);
    stretch(&vehicle.turn_rate, pace, 1.0f);
    stretch(&vehicle.slip_lag, pace, 1.0f);
    vehicle.drag *= force / (pace * pace);
    vehicle.length = length;
    vehicle.width = width;
    vehicle.top_speed = top_speed;
    return vehicle;
}
