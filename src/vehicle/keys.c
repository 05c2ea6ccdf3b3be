#include "vehicle/keys.h"

/* clang-format off */
const kwit_key kwit_vehicle_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"preset", "preset", "The kind of vehicle to start from. It is resized to `length`, `width` and `top_speed`."},
    {"length", "constant", "In metres."},
    {"width", "constant", "In metres."},
    {"top_speed", "constant", "In m/s. The engine gives nothing above it."},
    {"acceleration", "figure", "In m/s^2, from the engine, before drag."},
    {"braking", "figure", "In m/s^2, before drag and downforce."},
    {"grip", "figure", "In m/s^2 sideways, before downforce."},
    {"turn_radius", "figure", "In metres, at full lock."},
    {"turn_rate", "figure", "In radians a second at full lock, for a vehicle that turns at a rate and not on a radius."},
    {"slip_lag", "figure", "The seconds in which a sideways slide loses 63% of its speed."},
    {"drag", "constant", "In 1/m. It slows the vehicle by this times the square of its speed."},
    {"damping", "constant", "In 1/s. It slows the vehicle by this times its speed."},
    {"downforce", "constant", "In 1/m. It presses the vehicle down by this times the square of its speed."},
    {"gravity", "constant", "In m/s^2."},
    {"steering_lag", "constant", "The seconds in which the turn makes 63% of a change of steering."},
    {"input_delay", "constant", "The seconds before the vehicle starts to answer a control."},
    {"thrust", "constant", "The share of the engine and the brakes that needs no grip, from 0 to 1."},
    {"throttle_steering", "constant", "The share of the steering that needs throttle, from 0 to 1."},
    {"drift", "drift", "`true` for the default kart's drift, or a map. There is none by default."},
    {0},
};

const kwit_key kwit_drift_keys[] = {
    {"min_speed", "constant", "In m/s. Below it a drift neither starts nor lasts."},
    {"turn_radius", "constant", "A factor on the turn radius while drifting."},
    {"grip", "constant", "A factor on the sideways grip while drifting."},
    {"speed", "constant", "A factor on the top speed while drifting."},
    {"least_turn", "constant", "The share of full lock at which a drift still turns with the stick fully out. At 0 it can go straight."},
    {"kick", "constant", "The degrees by which the nose swings on into the bend when a drift is released at its tightest."},
    {"kick_seconds", "constant", "The seconds that the swing takes. After a shorter drift it stops after that long."},
    {"lockout", "constant", "The seconds from a release before another drift can start."},
    {"boost_at_once", "constant", "The share of a tier's extra speed that comes at the release, from 0 to 1."},
    {"tiers", "[tier", "Up to three boosts that a drift can earn, in order of charge."},
    {0},
};

const kwit_key kwit_tier_keys[] = {
    {"charge", "constant", "The seconds of drifting that earn it."},
    {"boost", "constant", "Its factor on the top speed."},
    {"duration", "constant", "The seconds for which it lasts."},
    {0},
};
/* clang-format on */
