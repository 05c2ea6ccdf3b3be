// SPDX-License-Identifier: GPL-3.0-or-later
// The times when the game moves a kart: rescues, explosions and cannons.
#include "adapter.h"

#include <config/stk_config.hpp>
#include <karts/cannon_animation.hpp>
#include <karts/kart_properties.hpp>
#include <karts/rescue_animation.hpp>
#include <tracks/check_cannon.hpp>
#include <tracks/check_manager.hpp>
#include <tracks/track.hpp>

#include <cmath>

static const float MOUTH_RADIUS = 1.5f; // m; a cannon lands a kart as far off centre as it took it
static const float RESCUE_LOSS = 0.6f;  // s, beyond the animation: the game lands a kart a quad or two back

// The point of a road that is nearest to a place, and how far off it is.
static std::pair<double, float> nearest_point(const Road &road, const btVector3 &place) {
    std::pair<double, float> best = {0, INFINITY};
    for (size_t i = 0; i < road.points.size(); i++) {
        if (float distance = place.distance(to_game(road.points[i])); distance < best.second) {
            best = {static_cast<double>(i), distance};
        }
    }
    return best;
}

// A cannon carries a kart from one line to another, as a road that holds it does.
static void add_cannon(Course *course, const CheckCannon *cannon) {
    kwit_section_desc section = kwit_section_desc_default();
    section.holds = 1;
    section.jump_speed = 0;
    float least = INFINITY;
    for (size_t i = 0; i < course->roads.size(); i++) {
        auto from = nearest_point(course->roads[i], (cannon->getLeftPoint() + cannon->getRightPoint()) / 2);
        auto to = nearest_point(course->roads[i], (cannon->getTargetLeft() + cannon->getTargetRight()) / 2);
        if (from.second + to.second < least) {
            least = from.second + to.second;
            section.ribbon = static_cast<int32_t>(i);
            section.from = from.first;
            section.to = to.first;
        }
    }
    if (section.from < section.to) {
        course->sections.push_back(section);
        kwit_spot_desc mouth = kwit_spot_desc_default();
        mouth.tag = "must_pass";
        mouth.position = to_kartwit((cannon->getLeftPoint() + cannon->getRightPoint()) / 2);
        mouth.radius = MOUTH_RADIUS;
        course->spots.push_back(mouth);
    }
}

void describe_cannons(Course *course) {
    const CheckManager *checks = Track::getCurrentTrack()->getCheckManager();
    for (unsigned i = 0; i < checks->getCheckStructureCount(); i++) {
        if (const auto *cannon = dynamic_cast<const CheckCannon *>(checks->getCheckStructure(i))) {
            add_cannon(course, cannon);
        }
    }
}

void describe_rescues(const Kart *kart, kwit_race_desc *desc) {
    desc->can_warp = true;
    desc->warp_seconds = kart->getKartProperties()->getRescueDuration() + RESCUE_LOSS;
}

void read_trouble(const Kart *kart, kwit_state *state) {
    const AbstractKartAnimation *animation = kart->getKartAnimation();
    if (!animation) {
        return;
    }
    // A kart that has been blown up comes down where it was, so it is still something to steer round.
    state->condition |= KWIT_STUNNED;
    if (dynamic_cast<const CannonAnimation *>(animation)) {
        state->condition |= KWIT_GHOST | KWIT_AIRBORNE;
    } else if (dynamic_cast<const RescueAnimation *>(animation)) {
        bool lands = animation->getAnimationTimer() <= stk_config->ticks2Time(2);
        state->condition |= KWIT_GHOST | (lands ? KWIT_WARPED : 0);
    }
}

// The game chooses where the kart lands.
void press_rescue(const kwit_controls &controls, PlayerController *pad) {
    pad->action(PA_RESCUE, controls.warp && !pad->getKart()->getKartAnimation());
}
