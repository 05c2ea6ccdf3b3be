// SPDX-License-Identifier: GPL-3.0-or-later
// Power-ups, and what lies on the road: boxes, cans, bananas and gum.
#include "adapter.h"

#include <config/stk_config.hpp>
#include <items/item_manager.hpp>
#include <items/powerup.hpp>
#include <karts/kart_properties.hpp>
#include <tracks/track.hpp>

#include <map>

static const float REACH = 1.1f; // m from a kart's centre, within which it hits a thing on the road

struct Items {
    int32_t numbers[PowerupManager::POWERUP_MAX] = {}; // kartwit's, by the game's
    std::map<unsigned, int32_t> spots;                 // by the game's number for a thing on the road
    std::map<unsigned, kwit_hazard> traps;
};

static const ItemManager *things() {
    return Track::getCurrentTrack()->getItemManager();
}

static const char *tag_of(const ItemState *thing) {
    switch (thing ? thing->getType() : ItemState::ITEM_NONE) {
    case ItemState::ITEM_BONUS_BOX:
        return "item_box";
    case ItemState::ITEM_NITRO_SMALL:
        return "small_nitro";
    case ItemState::ITEM_NITRO_BIG:
        return "big_nitro";
    default:
        return nullptr;
    }
}

void describe_spots(Course *course) {
    for (unsigned i = 0; i < things()->getNumberOfItems(); i++) {
        if (const char *tag = tag_of(things()->getItem(i))) {
            kwit_spot_desc spot = kwit_spot_desc_default();
            spot.tag = tag;
            spot.position = to_kartwit(things()->getItem(i)->getXYZ());
            spot.radius = REACH;
            course->spots.push_back(spot);
        }
    }
}

void describe_items(Race *, kwit_race_desc *desc) {
    desc->item_slots = 1;
}

// The track numbers its spots in the order of a lap.
static void match_spots(Race *race) {
    kwit_spot_info spot = kwit_spot_info_default();
    for (int32_t number = 0; kwit_track_get_spot(race->track, number, &spot) == KWIT_OK; number++) {
        for (unsigned i = 0; i < things()->getNumberOfItems(); i++) {
            const ItemState *thing = things()->getItem(i);
            if (tag_of(thing) && thing->getXYZ().distance(to_game(spot.position)) < REACH / 2) {
                race->items->spots[i] = number;
            }
        }
    }
}

void add_items(Race *race) {
    const KartProperties *figures = race->own->getKartProperties();
    race->items = std::make_shared<Items>();
    kwit_item_desc zipper = kwit_item_desc_default();
    zipper.name = "zipper";
    zipper.role = "boost";
    zipper.boost = 1 + figures->getZipperMaxSpeedIncrease() / figures->getEngineMaxSpeed();
    zipper.duration = figures->getZipperDuration();
    race->check(
        kwit_race_add_item(race->race, &zipper, &race->items->numbers[PowerupManager::POWERUP_ZIPPER]));
    match_spots(race);
}

// A player sees only what their own kart holds.
void read_items(const Race &race, const Kart *kart, kwit_state *state) {
    if (kart == race.own) {
        state->items[0] = race.items->numbers[kart->getPowerup()->getType()];
        state->charges[0] = state->items[0] ? kart->getPowerup()->getNum() : 0;
    }
    state->condition |= kart->isInvulnerable() ? KWIT_IMMUNE : 0;
}

static void update_trap(Race *race, unsigned number, const ItemState *thing) {
    auto &traps = race->items->traps;
    bool is_trap = thing && thing->isNegativeItem() && thing->isAvailable();
    if (is_trap && !traps.count(number)) {
        kwit_hazard_desc trap = kwit_hazard_desc_default();
        trap.kind = KWIT_HAZARD_TRAP;
        trap.position = to_kartwit(thing->getXYZ());
        trap.radius = REACH - race->own->getKartWidth() / 2;
        race->check(kwit_race_add_hazard(race->race, &trap, &traps[number]));
    } else if (!is_trap && traps.count(number)) {
        race->check(kwit_race_remove_hazard(race->race, traps[number]));
        traps.erase(number);
    }
}

void update_items(Race *race) {
    for (unsigned i = 0; i < things()->getNumberOfItems(); i++) {
        update_trap(race, i, things()->m_all_items[i]);
    }
    for (auto [number, spot] : race->items->spots) {
        int ticks = std::max(things()->m_all_items[number]->getTicksTillReturn(), 0);
        race->check(kwit_race_set_spot(race->race, spot, stk_config->ticks2Time(ticks), 0));
    }
}

void press_fire(const kwit_controls &controls, PlayerController *pad) {
    pad->action(PA_LOOK_BACK, controls.use_slot >= 0 && controls.backwards);
    pad->action(PA_FIRE, controls.use_slot >= 0);
}
