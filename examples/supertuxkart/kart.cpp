// SPDX-License-Identifier: GPL-3.0-or-later
// A kart's figures, skid and nitro, from the game's data for it, and its state on each tick.
#include "adapter.h"

#include <config/stk_config.hpp>
#include <karts/kart_properties.hpp>
#include <karts/max_speed.hpp>
#include <karts/skidding.hpp>
#include <modes/world.hpp>
#include <physics/btKart.hpp>
#include <tracks/track.hpp>
#include <utils/constants.hpp>

#include <algorithm>
#include <cmath>

static const float FASTEST = 1.8f;    // top speeds; boosts add up to about this
static const float AXLES = 2;         // the game gives each axle the engine's whole force
static const float AIR_FRICTION = 5;  // N at 1 m/s, rising with the speed to the power of 1.5
static const float BRAKE_FORCE = 2;   // times the engine's
static const float GRIP = 100;        // m/s^2; the game's tyres never slip, and the lock is the limit
static const float DOWNFORCE = 0.05f; // 1/m; the game presses a kart down for as long as all its wheels touch
static const float STEERING_LAG = 0.1f; // s; a player's ramp takes about this long over an ordinary move

// N, in the gear for this speed.
static float engine_force(const KartProperties *figures, float speed) {
    std::vector<float> gears = figures->getGearSwitchRatio();
    size_t gear =
        std::lower_bound(gears.begin(), gears.end(), speed / figures->getEngineMaxSpeed()) - gears.begin();
    return figures->getEnginePower() * (gear < gears.size() ? figures->getGearPowerIncrease()[gear] : 1);
}

static void describe_skid(const KartProperties *figures, kwit_vehicle *vehicle) {
    kwit_drift &drift = vehicle->drift;
    drift.enabled = figures->getSkidEnabled();
    drift.min_speed = figures->getSkidMinSpeed();
    drift.turn_radius = 1 / figures->getSkidReduceTurnMax();
    drift.grip = drift.speed = 1;
    vehicle->drift_least_turn = figures->getSkidReduceTurnMin();
    vehicle->drift_kick = figures->getSkidVisual() * figures->getSkidPostSkidRotateFactor() *
                          figures->getSkidReduceTurnMax() * RAD_TO_DEGREE;
    vehicle->drift_kick_seconds = figures->getSkidVisualTime();
    // The hop that starts a skid must be over too, and that is longest after the shortest useful skid.
    vehicle->drift_lockout = figures->getSkidGraphicalJumpTime() / 2;
    vehicle->drift_boost_at_once = 0.5f;
    drift.tier_count = std::min<int32_t>(figures->getSkidTimeTillBonus().size(), KWIT_DRIFT_TIERS);
    for (int32_t i = 0; i < drift.tier_count; i++) {
        drift.tiers[i] = {figures->getSkidTimeTillBonus()[i],
                          1 + figures->getSkidBonusSpeed()[i] / figures->getEngineMaxSpeed(),
                          figures->getSkidBonusTime()[i]};
    }
}

kwit_vehicle describe_kart(const Kart *kart) {
    const KartProperties *figures = kart->getKartProperties();
    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.length = kart->getKartLength();
    vehicle.width = kart->getKartWidth();
    vehicle.top_speed = figures->getEngineMaxSpeed();
    vehicle.gravity = Track::getCurrentTrack()->getGravity();
    vehicle.grip = kwit_at_any_speed(GRIP);
    vehicle.steering_lag = STEERING_LAG;
    vehicle.drag = 0;
    vehicle.downforce = DOWNFORCE;
    // The engine makes up for the body's damping, so that shows only when the throttle is eased.
    vehicle.damping = -std::log(1 - figures->getStabilityChassisLinearDamping());
    vehicle.acceleration.count = vehicle.braking.count = vehicle.turn_radius.count = KWIT_SPEED_POINTS;
    for (int i = 0; i < KWIT_SPEED_POINTS; i++) {
        float speed = FASTEST * vehicle.top_speed * static_cast<float>(i) / (KWIT_SPEED_POINTS - 1);
        float engine = AXLES * engine_force(figures, speed) / figures->getMass();
        float friction = AXLES * AIR_FRICTION * speed * std::sqrt(speed) / figures->getMass();
        vehicle.acceleration.speed[i] = vehicle.braking.speed[i] = vehicle.turn_radius.speed[i] = speed;
        vehicle.acceleration.value[i] = std::max(engine - friction, 0.0f) + vehicle.damping * speed;
        float load = 1 + DOWNFORCE * speed * speed / vehicle.gravity; // which the game's brakes do not feel
        vehicle.braking.value[i] = BRAKE_FORCE * engine / load;
        vehicle.turn_radius.value[i] = figures->getWheelBase() / std::tan(kart->getMaxSteerAngle(speed));
    }
    describe_skid(figures, &vehicle);
    return vehicle;
}

kwit_vehicle estimate_kart(const Kart *kart, const kwit_host &host) {
    const KartProperties *figures = kart->getKartProperties();
    kwit_error error;
    kwit_vehicle vehicle = kwit_vehicle_default();
    if (kwit_vehicle_estimate(&vehicle, kart->getKartLength(), kart->getKartWidth(),
                              figures->getEngineMaxSpeed(), &host, &error) != KWIT_OK) {
        give_up(error.text);
    }
    describe_skid(figures, &vehicle);
    return vehicle;
}

void describe_nitro(Race *race) {
    const KartProperties *figures = race->own->getKartProperties();
    float engine = engine_force(figures, figures->getEngineMaxSpeed());
    race->check(kwit_race_add_button(race->race, "nitro", &race->nitro_button));
    kwit_meter_desc nitro = kwit_meter_desc_default();
    nitro.name = "nitro";
    nitro.button = race->nitro_button;
    nitro.capacity = figures->getNitroMax();
    nitro.drain = figures->getNitroConsumption();
    nitro.boost = 1 + figures->getNitroMaxSpeedIncrease() / figures->getEngineMaxSpeed();
    nitro.acceleration = figures->getNitroEngineMult() * (1 + figures->getNitroEngineForce() / engine);
    nitro.linger = figures->getNitroDuration();
    nitro.fade = figures->getNitroFadeOutTime();
    race->check(kwit_race_add_meter(race->race, &nitro, &race->nitro));
    race->check(kwit_race_add_meter_pickup(race->race, race->nitro, "small_nitro",
                                           figures->getNitroSmallContainer()));
    race->check(
        kwit_race_add_meter_pickup(race->race, race->nitro, "big_nitro", figures->getNitroBigContainer()));
}

// What boosts and items have made of the top speed. Slow ground is the track's to tell.
static void read_boosts(const Kart *kart, kwit_state *state) {
    const MaxSpeed *cap = kart->m_max_speed;
    float top_speed = kart->getKartProperties()->getEngineMaxSpeed();
    float ground = cap->m_speed_decrease[MaxSpeed::MS_DECREASE_TERRAIN].getSlowdownFraction();
    float slowest = 1, by_items = 1;
    for (const auto &decrease : cap->m_speed_decrease) {
        slowest = std::min(slowest, decrease.getSlowdownFraction());
    }
    if (slowest < ground) {
        by_items = slowest;
    }
    if (slowest > 0) {
        state->speed_factor = by_items * cap->getCurrentMaxSpeed() / (slowest * top_speed);
    }
    for (const auto &increase : cap->m_speed_increase) {
        state->factor_seconds =
            std::max(state->factor_seconds, stk_config->ticks2Time(increase.getTimeLeft()));
    }
}

kwit_state read_state(const Kart *kart) {
    kwit_state state = kwit_state_default();
    state.position = to_kartwit(kart->getXYZ());
    state.forward = to_kartwit(kart->getTrans().getBasis().getColumn(2));
    state.velocity = to_kartwit(kart->getVelocity());
    state.condition |= World::getWorld()->isStartPhase() ? KWIT_ON_GRID : 0;
    state.condition |= kart->getVehicle()->getNumWheelsOnGround() == 0 ? KWIT_AIRBORNE : 0;
    read_boosts(kart, &state);
    const Skidding *skid = kart->getSkidding();
    state.drift = (skid->getSkidState() == Skidding::SKID_ACCUMULATE_RIGHT) -
                  (skid->getSkidState() == Skidding::SKID_ACCUMULATE_LEFT);
    state.drift_seconds = state.drift != 0 ? stk_config->ticks2Time(skid->m_skid_time) : 0;
    return state;
}
