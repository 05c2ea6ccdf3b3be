// SPDX-License-Identifier: GPL-3.0-or-later
// What is on the road: boxes, cans, bananas, gum and shots.
#include "adapter.h"

#include <config/stk_config.hpp>
#include <items/flyable.hpp>
#include <items/item_manager.hpp>
#include <items/projectile_manager.hpp>
#include <modes/world.hpp>
#include <tracks/track.hpp>

#include <map>

static const float REACH = 1.1f; // m from a kart's centre, within which it hits a thing on the road

struct Things {
    std::map<unsigned, int32_t> spots;     // by the game's number for a thing
    std::map<unsigned, kwit_hazard> traps; // those that are not part of the track
    std::map<std::string, kwit_hazard> shots;
};

static const ItemManager *things() {
    return Track::getCurrentTrack()->getItemManager();
}

static const char *tag_of(const ItemState *thing) {
    switch (thing ? thing->getType() : ItemState::ITEM_NONE) {
    case ItemState::ITEM_BONUS_BOX:
        return "item_box";
    case ItemState::ITEM_BANANA:
        return "fixed_trap";
    case ItemState::ITEM_NITRO_SMALL:
        return "small_nitro";
    case ItemState::ITEM_NITRO_BIG:
        return "big_nitro";
    default:
        return nullptr;
    }
}

// The library adds half of the kart's width to a radius, and the narrowest kart is 0.7 m wide.
static const float RADIUS = REACH - 0.35f;

void describe_spots(Course *course) {
    for (unsigned i = 0; i < things()->getNumberOfItems(); i++) {
        if (const char *tag = tag_of(things()->getItem(i))) {
            kwit_spot_desc spot = kwit_spot_desc_default();
            spot.tag = tag;
            spot.position = to_kartwit(things()->getItem(i)->getXYZ());
            spot.radius = RADIUS;
            course->spots.push_back(spot);
        }
    }
}

// The track numbers its spots in the order of a lap.
void add_things(Race *race) {
    race->things = std::make_shared<Things>();
    kwit_spot_info spot = kwit_spot_info_default();
    for (int32_t number = 0; kwit_track_get_spot(race->track, number, &spot) == KWIT_OK; number++) {
        for (unsigned i = 0; i < things()->getNumberOfItems(); i++) {
            const ItemState *thing = things()->getItem(i);
            if (tag_of(thing) && std::string(tag_of(thing)) == spot.tag &&
                thing->getXYZ().distance(to_game(spot.position)) < RADIUS / 2) {
                race->things->spots[i] = number;
            }
        }
    }
}

// The switch item turns boxes into bananas, cans into gum, and the reverse, for a few seconds.
static bool is_switched(const ItemState *thing) {
    return thing->getOriginalType() != ItemState::ITEM_NONE && thing->getOriginalType() != thing->getType();
}

static void update_spot(const Race &race, const ItemState *thing, int32_t spot) {
    int ticks = std::max({thing->getTicksTillReturn(), is_switched(thing) ? things()->m_switch_ticks : 0, 0});
    race.check(kwit_race_set_spot(race.race, spot, stk_config->ticks2Time(ticks), 0));
}

// Gum that a kart has dropped, and what the switch has made harmful.
static void update_trap(Race *race, unsigned number, const ItemState *thing) {
    auto &traps = race->things->traps;
    bool is_trap = thing && thing->isNegativeItem() && thing->isAvailable() &&
                   (is_switched(thing) || !race->things->spots.count(number));
    if (is_trap && !traps.count(number)) {
        kwit_hazard_desc trap = kwit_hazard_desc_default();
        trap.kind = KWIT_HAZARD_TRAP;
        trap.position = to_kartwit(thing->getXYZ());
        trap.radius = RADIUS;
        race->check(kwit_race_add_hazard(race->race, &trap, &traps[number]));
    } else if (!is_trap && traps.count(number)) {
        race->check(kwit_race_remove_hazard(race->race, traps[number]));
        traps.erase(number);
    }
}

static kwit_hazard_desc describe_shot(const Race &race, const Flyable &shot) {
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    desc.kind = KWIT_HAZARD_SHOT;
    desc.position = to_kartwit(shot.getXYZ());
    desc.velocity = to_kartwit(shot.getVelocity());
    desc.radius = shot.getExtend().getX() / 2;
    // A bowling ball that comes back hits its own thrower too, so it is nobody's.
    if (shot.getType() != PowerupManager::POWERUP_BOWLING) {
        desc.owner = race.racers[shot.getOwner()->getWorldKartId()];
    }
    // Everyone knows that the basketball is after the leader. The game moves it without a velocity.
    if (shot.getType() == PowerupManager::POWERUP_RUBBERBALL && race.own->getPosition() == 1) {
        desc.target = race.self;
        desc.velocity =
            to_kartwit(race.own->getTrans().getBasis().getColumn(2) * Flyable::m_st_speed[shot.getType()]);
    }
    return desc;
}

static void update_shots(Race *race) {
    const auto &flying = ProjectileManager::get()->m_active_projectiles;
    auto &known = race->things->shots;
    for (auto shot = known.begin(); shot != known.end();) {
        bool gone = !flying.count(shot->first) || flying.at(shot->first)->hasHit();
        if (gone) {
            race->check(kwit_race_remove_hazard(race->race, shot->second));
        }
        shot = gone ? known.erase(shot) : std::next(shot);
    }
    for (const auto &[name, shot] : flying) {
        kwit_hazard_desc desc = describe_shot(*race, *shot);
        if (known.count(name)) {
            race->check(kwit_race_set_hazard(race->race, known[name], &desc));
        } else if (!shot->hasHit()) {
            race->check(kwit_race_add_hazard(race->race, &desc, &known[name]));
        }
    }
}

void update_things(Race *race) {
    for (unsigned i = 0; i < things()->getNumberOfItems(); i++) {
        update_trap(race, i, things()->m_all_items[i]);
    }
    for (auto [number, spot] : race->things->spots) {
        update_spot(*race, things()->m_all_items[number], spot);
    }
    update_shots(race);
}
