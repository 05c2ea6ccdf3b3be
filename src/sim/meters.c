/* Meters: spending them, their effects, and what refills them. */
#include "sim/parts.h"

#include <string.h>

/* The library has one figure for the whole field, so this is the first kart's. */
static float fade_seconds(const sim_game *game, float boost) {
    const kwit_vehicle *vehicle = &game->karts[0].vehicle;
    float slowing = OVERSPEED_DRAG * sim_at_speed(&vehicle->braking, vehicle->top_speed);
    return kwit_maxf(boost - 1.0f, 0.0f) * vehicle->top_speed / slowing;
}

void sim_describe_meters(sim_game *game, const sim_racer *racers) {
    for (int32_t m = 0; m < game->desc.meter_count; m++) {
        const sim_meter_rule *rule = &game->desc.meters[m];
        kwit_meter_desc desc = rule->desc;
        desc.fade = game->kart_count > 0 ? fade_seconds(game, desc.boost) : desc.fade;
        int32_t number = 0;
        sim_check(game, kwit_race_add_button(game->race, desc.name, &desc.button));
        sim_check(game, kwit_race_add_meter(game->race, &desc, &number));
        if (game->clock->status != KWIT_OK) {
            return;
        }
        game->meter_buttons[m] = desc.button;
        for (int32_t i = 0; i < rule->pickup_count; i++) {
            const sim_pickup *pickup = &rule->pickups[i];
            sim_check(game, kwit_race_add_meter_pickup(game->race, number, pickup->tag, pickup->amount));
        }
        for (int32_t i = 0; i < game->kart_count; i++) {
            game->karts[i].tanks[m].level = racers[i].meters ? racers[i].meters[m] : rule->start;
        }
    }
}

void sim_tell_meters(sim_game *game) {
    for (int32_t m = 0; m < game->desc.meter_count; m++) {
        for (const sim_kart *kart = game->karts; kart < game->karts + game->kart_count; kart++) {
            sim_check(game, kwit_race_set_meter(game->race, kart->racer, m, kart->tanks[m].level));
        }
    }
}

static void add_to_tank(sim_tank *tank, const sim_meter_rule *rule, float amount) {
    tank->level = kwit_minf(tank->level + amount, rule->desc.capacity);
}

/* A step of the effect costs a whole step's drain, so that a trickle cannot keep it going. */
static void run_tank(sim_tank *tank, const sim_meter_rule *rule, bool pressed, float dt) {
    float cost = rule->desc.drain * dt;
    float needed = tank->spending ? cost : kwit_maxf(rule->least, cost);
    tank->spending = pressed && tank->level >= needed;
    if (tank->spending) {
        tank->level = tank->level < 2.0f * cost ? 0.0f : tank->level - cost;
        tank->lingering = rule->desc.linger;
    } else {
        add_to_tank(tank, rule, rule->desc.refill * dt);
        tank->lingering = kwit_maxf(tank->lingering - dt, 0.0f);
    }
}

static void take_effect(sim_kart *kart, const sim_tank *tank, const sim_meter_rule *rule) {
    kart->meter_acceleration = kwit_maxf(kart->meter_acceleration, rule->desc.acceleration);
    if (rule->desc.boost > kart->meter_boost) {
        kart->meter_boost = rule->desc.boost;
        kart->meter_seconds = tank->lingering;
    }
    kart->meter_shields = kart->meter_shields || rule->shields;
}

void sim_run_meters(const sim_game *game, sim_kart *kart) {
    if (game->desc.meter_count == 0 || game->clock->time <= 0.0) {
        return;
    }
    float dt = game->desc.dt;
    bool able = !sim_is_stunned(kart);
    kart->meter_boost = kart->meter_acceleration = kart->meter_seconds = 0.0f;
    kart->meter_shields = false;
    for (int32_t m = 0; m < game->desc.meter_count; m++) {
        const sim_meter_rule *rule = &game->desc.meters[m];
        sim_tank *tank = &kart->tanks[m];
        tank->lingering = able ? tank->lingering : 0.0f;
        run_tank(tank, rule, able && (kart->controls.buttons >> game->meter_buttons[m] & 1), dt);
        if (kart->drift != 0 && !kart->airborne) {
            add_to_tank(tank, rule, rule->desc.drift_refill * dt);
        }
        if (tank->spending || tank->lingering > 0.0f) {
            take_effect(kart, tank, rule);
        }
    }
}

static float amount_from(const sim_meter_rule *rule, const char *tag) {
    for (int32_t i = 0; i < rule->pickup_count; i++) {
        if (strcmp(rule->pickups[i].tag, tag) == 0) {
            return rule->pickups[i].amount;
        }
    }
    return 0.0f;
}

bool sim_is_pickup(const sim_game *game, const char *tag) {
    for (int32_t m = 0; m < game->desc.meter_count; m++) {
        if (amount_from(&game->desc.meters[m], tag) > 0.0f) {
            return true;
        }
    }
    return false;
}

void sim_refill(const sim_game *game, sim_kart *kart, const char *tag) {
    for (int32_t m = 0; m < game->desc.meter_count; m++) {
        add_to_tank(&kart->tanks[m], &game->desc.meters[m], amount_from(&game->desc.meters[m], tag));
    }
}
