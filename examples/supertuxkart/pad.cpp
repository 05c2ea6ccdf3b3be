// SPDX-License-Identifier: GPL-3.0-or-later
// A gamepad in kartwit's hands. Everything goes through the game's own PlayerController, so the kart has a
// player's controls and steering ramp.
#include "adapter.h"

#include <config/stk_config.hpp>
#include <modes/world.hpp>

#include <algorithm>
#include <cmath>

static const float TOUCH_SECONDS = 0.1f; // the game reports a scrape only on some of its ticks

namespace {

class Pad : public PlayerController {
  public:
    explicit Pad(Kart *kart) : PlayerController(kart), race(kart) {
        PlayerController::reset();
    }

    // The race does not wait for this kart as it would for a person, and gives it no camera or sounds.
    bool isPlayerController() const override {
        return false;
    }
    bool isLocalPlayerController() const override {
        return false;
    }
    void crashed(const AbstractKart *) override {
        touch = TOUCH_SECONDS;
    }
    void crashed(const Material *) override {
        touch = TOUCH_SECONDS;
    }

    void update(int ticks) override {
        float dt = stk_config->ticks2Time(ticks);
        kwit_controls controls = race.update(dt, touch > 0);
        touch -= dt;
        if (World::getWorld()->isStartPhase()) {
            // The game's AI always gets the best start boost, and so does this kart.
            m_kart->setStartupBoost(m_kart->getStartupBoostFromStartTicks(stk_config->time2Ticks(1)));
        } else {
            press(controls);
        }
        PlayerController::update(ticks);
    }

  private:
    void axis(PlayerAction which, float travel) {
        action(which, static_cast<int>(std::lround(travel * Input::MAX_VALUE)));
    }

    void press(const kwit_controls &controls) {
        bool right = controls.steer > 0;
        axis(right ? PA_STEER_LEFT : PA_STEER_RIGHT, 0);
        axis(right ? PA_STEER_RIGHT : PA_STEER_LEFT, std::fabs(controls.steer));
        press_pedals(controls);
        action(PA_DRIFT, controls.drift);
        action(PA_NITRO, static_cast<int>(controls.buttons >> race.nitro_button & 1));
        press_fire(controls, this);
        press_rescue(controls, this);
    }

    // The brake is on or off, so part of it is given in pulses. At rest it is the reverse gear.
    void press_pedals(const kwit_controls &controls) {
        float speed = m_kart->getSpeed();
        float forwards = controls.reverse ? 0 : controls.throttle;
        float backwards = controls.reverse ? controls.throttle : 0;
        if (speed > 0) {
            backwards = std::max(backwards, controls.brake);
        } else if (speed < 0) {
            forwards = std::max(forwards, controls.brake);
        }
        brake_owed = backwards > 0 ? brake_owed + backwards : 0;
        bool brakes = brake_owed >= 0.5f;
        brake_owed -= brakes ? 1 : 0;
        axis(PA_ACCEL, forwards);
        axis(PA_BRAKE, brakes ? 1 : 0);
    }

    Race race;
    float touch = 0;      // s for which the latest contact still counts
    float brake_owed = 0; // ticks of full braking
};

} // namespace

Controller *make_pad(Kart *kart) {
    return new Pad(kart);
}

bool is_pad(const Controller *controller) {
    return dynamic_cast<const Pad *>(controller) != nullptr;
}
