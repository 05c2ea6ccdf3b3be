// SPDX-License-Identifier: GPL-3.0-or-later
// The game's power-ups and attachments, as data.
#include "adapter.h"

#include <config/stk_config.hpp>
#include <items/attachment.hpp>
#include <items/flyable.hpp>
#include <items/powerup.hpp>
#include <karts/kart_properties.hpp>

#include <cmath>

// What the game has in its code, and not in its data files.
static const float CAKE_RANGE = 50;    // m within which a cake aims itself
static const float CAKE_BASE = 16;     // m/s that it has on top of a share of the kart's speed
static const float PLUNGER_RANGE = 30; // m; likewise
static const float BALL_HOMING = 0.4f; // a bowling ball is drawn to karts, but cannot follow a bend

struct Items {
    int32_t held[PowerupManager::POWERUP_MAX] = {}; // kartwit's numbers, by the game's
    int32_t attached[Attachment::ATTACH_NOTHING + 1] = {};
};

static kwit_item_desc item_named(const char *name, const char *role) {
    kwit_item_desc item = kwit_item_desc_default();
    item.name = name;
    item.role = role;
    return item;
}

static int32_t add(const Race &race, const kwit_item_desc &item) {
    int32_t number = 0;
    race.check(kwit_race_add_item(race.race, &item, &number));
    return number;
}

static kwit_item_desc shot_named(const char *name, PowerupManager::PowerupType type) {
    kwit_item_desc shot = item_named(name, "projectile");
    shot.forwards = shot.backwards = true;
    shot.speed = Flyable::m_st_speed[type];
    shot.area = Flyable::m_st_extend[type].getX() / 2;
    return shot;
}

static void add_shots(const Race &race, const KartProperties &figures, Items *items) {
    kwit_item_desc cake = shot_named("cake", PowerupManager::POWERUP_CAKE);
    cake.speed += CAKE_BASE;
    cake.range = CAKE_RANGE;
    cake.area =
        figures.getExplosionRadius() / 2; // a near miss explodes on the ground, and spares its thrower
    cake.aims_itself = true;
    items->held[PowerupManager::POWERUP_CAKE] = add(race, cake);

    kwit_item_desc plunger = shot_named("plunger", PowerupManager::POWERUP_PLUNGER);
    plunger.speed *= 2;
    plunger.range = PLUNGER_RANGE;
    plunger.aims_itself = true;
    items->held[PowerupManager::POWERUP_PLUNGER] = add(race, plunger);

    kwit_item_desc ball = shot_named("bowling_ball", PowerupManager::POWERUP_BOWLING);
    ball.homing = BALL_HOMING;
    kwit_item_desc rolled_back = ball;
    rolled_back.speed = 4 * ball.speed;
    rolled_back.range = 2 * rolled_back.speed;
    ball.speed = 2 * (ball.speed + figures.getEngineMaxSpeed());
    ball.range = ball.speed;
    ball.backwards_item = add(race, rolled_back);
    items->held[PowerupManager::POWERUP_BOWLING] = add(race, ball);

    kwit_item_desc basketball = item_named("basketball", "projectile");
    basketball.hits = KWIT_HITS_LEADER;
    items->held[PowerupManager::POWERUP_RUBBERBALL] = add(race, basketball);
}

static void add_attachments(const Race &race, const KartProperties &figures, Items *items) {
    kwit_item_desc dropped = item_named("dropped_gum", "trap");
    dropped.backwards = true;
    kwit_item_desc gum = item_named("gum", "shield");
    gum.duration = figures.getBubblegumShieldDuration();
    gum.backwards_item = add(race, dropped);
    items->held[PowerupManager::POWERUP_BUBBLEGUM] = add(race, gum);
    items->attached[Attachment::ATTACH_BUBBLEGUM_SHIELD] = items->held[PowerupManager::POWERUP_BUBBLEGUM];
    items->attached[Attachment::ATTACH_NOLOK_BUBBLEGUM_SHIELD] =
        items->held[PowerupManager::POWERUP_BUBBLEGUM];

    kwit_item_desc swatter = item_named("swatter", "melee");
    swatter.area = std::sqrt(figures.getSwatterDistance()); // the game's figure is a square
    swatter.duration = figures.getSwatterDuration();
    items->held[PowerupManager::POWERUP_SWATTER] = add(race, swatter);
    items->attached[Attachment::ATTACH_SWATTER] = items->held[PowerupManager::POWERUP_SWATTER];

    kwit_item_desc parachute = item_named("parachute", "drag");
    parachute.hits = KWIT_HITS_ALL_AHEAD;
    items->held[PowerupManager::POWERUP_PARACHUTE] = add(race, parachute);
    items->attached[Attachment::ATTACH_PARACHUTE] = items->held[PowerupManager::POWERUP_PARACHUTE];

    kwit_item_desc anvil = item_named("anvil", "drag");
    anvil.hits = KWIT_HITS_LEADER;
    items->held[PowerupManager::POWERUP_ANVIL] = add(race, anvil);
    items->attached[Attachment::ATTACH_ANVIL] = items->held[PowerupManager::POWERUP_ANVIL];

    kwit_item_desc bomb = item_named("bomb", "bomb");
    bomb.passes_on_touch = true;
    items->attached[Attachment::ATTACH_BOMB] = add(race, bomb);
}

void describe_items(kwit_race_desc *desc) {
    desc->item_slots = 1;
    desc->box_replaces_item = true;
    desc->boosts_add_up = true;
}

void add_items(Race *race) {
    const KartProperties &figures = *race->own->getKartProperties();
    race->items = std::make_shared<Items>();
    add_shots(*race, figures, race->items.get());
    add_attachments(*race, figures, race->items.get());
    kwit_item_desc zipper = item_named("zipper", "boost");
    zipper.boost = 1 + figures.getZipperMaxSpeedIncrease() / figures.getEngineMaxSpeed();
    zipper.duration = figures.getZipperDuration();
    zipper.fade = figures.getZipperFadeOutTime();
    race->items->held[PowerupManager::POWERUP_ZIPPER] = add(*race, zipper);
    race->items->held[PowerupManager::POWERUP_SWITCH] = add(*race, item_named("switch", "switch"));
}

// A player sees what is attached to any kart, but only what their own kart holds.
void read_items(const Race &race, const Kart *kart, kwit_state *state) {
    if (kart == race.own) {
        state->items[0] = race.items->held[kart->getPowerup()->getType()];
        state->charges[0] = state->items[0] ? kart->getPowerup()->getNum() : 0;
        state->attached_seconds = stk_config->ticks2Time(kart->getAttachment()->getTicksLeft());
    }
    state->attached_item = race.items->attached[kart->getAttachment()->getType()];
    state->condition |= kart->isInvulnerable() || kart->isShielded() ? KWIT_IMMUNE : 0;
}

void press_fire(const kwit_controls &controls, PlayerController *pad) {
    pad->action(PA_LOOK_BACK, controls.use_slot >= 0 && controls.backwards);
    pad->action(PA_FIRE, controls.use_slot >= 0);
}
