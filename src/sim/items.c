/* Items: what they are, what a box gives, and using and trailing them. */
#include "base/random.h"
#include "sim/parts.h"

enum {
    DRAW_BOX = 0x51b0c5 /* keeps the game's draws apart from the library's */
};

/* clang-format off */
#define ODDS(leader, last) .odds = {leader, last}, .odds_count = 2, .charges = 1
#define THROWN .radius = SHOT_LENGTHS, .boost = 1.0f, .backwards = true, .can_hold = true, \
               .harm = {.speed_kept = HIT_SPEED_KEPT, .spin = SPIN_SECONDS, .slow = 1.0f}

const sim_item_rule sim_stock_items[SIM_ITEM_END] = {
    [SIM_NO_ITEM] = {.name = "", .role = ""},
    [SIM_SHELL] = {"shell", "projectile", SIM_KIND_SHOT, ODDS(0.35f, 0.20f), THROWN,
                   .speed = SHELL_SPEED, .seconds = SHELL_SECONDS},
    [SIM_HOMING_SHELL] = {"homing_shell", "projectile", SIM_KIND_SHOT, ODDS(0.05f, 0.30f), THROWN,
                          .speed = HOMING_SPEED, .seconds = HOMING_SECONDS, .homing = true},
    [SIM_TRAP] = {"trap", "trap", SIM_KIND_TRAP, ODDS(0.35f, 0.05f), THROWN, .seconds = TRAP_SECONDS},
    [SIM_SHIELD] = {"shield", "shield", SIM_KIND_SHIELD, ODDS(0.10f, 0.05f), .seconds = SHIELD_SECONDS,
                    .boost = 1.0f},
    [SIM_BOOST] = {"boost", "boost", SIM_KIND_BOOST, ODDS(0.15f, 0.40f), .seconds = BOOST_SECONDS,
                   .boost = BOOST_FACTOR},
};
/* clang-format on */

static kwit_item_desc describe(const sim_game *game, const sim_item_rule *rule) {
    bool on_user = rule->kind == SIM_KIND_SHIELD || rule->kind == SIM_KIND_BOOST;
    kwit_item_desc desc = kwit_item_desc_default();
    desc.name = rule->name;
    desc.role = rule->role;
    desc.charges = rule->charges;
    desc.hits = rule->hits;
    desc.speed = rule->speed * game->top_speed;
    desc.range = desc.speed * rule->seconds;
    if (rule->kind == SIM_KIND_SHOT && rule->hits == KWIT_HITS_LEADER) {
        /* The lead that it can make up. */
        desc.range = (desc.speed - game->top_speed) * rule->seconds;
    }
    desc.homing = rule->homing ? 1.0f : 0.0f;
    desc.area = rule->radius * game->length;
    desc.boost = rule->boost;
    desc.duration = on_user ? rule->seconds : 0.0f;
    desc.forwards = on_user || rule->kind == SIM_KIND_SHOT;
    desc.backwards = rule->backwards;
    desc.can_hold = rule->can_hold;
    desc.backwards_item = rule->backwards_as;
    return desc;
}

void sim_describe_items(sim_game *game) {
    for (int32_t item = SIM_NO_ITEM + 1; item < game->desc.item_count; item++) {
        kwit_item_desc desc = describe(game, &game->desc.items[item]);
        int32_t number = 0;
        sim_check(game, kwit_race_add_item(game->race, &desc, &number));
    }
}

bool sim_grant(sim_game *game, int32_t kart, sim_item item) {
    sim_kart *holder = &game->karts[kart];
    for (int i = 0; i < game->desc.race.item_slots; i++) {
        if (holder->items[i] == SIM_NO_ITEM) {
            holder->items[i] = item;
            holder->charges[i] = 0;
            return true;
        }
    }
    return false;
}

/* `behind` is 0 for the leader and 1 for the last kart. */
static float odds_of(const sim_item_rule *rule, float behind) {
    if (rule->odds_count < 2) {
        return rule->odds[0];
    }
    float along = behind * (float)(rule->odds_count - 1);
    int32_t before = kwit_mini((int32_t)along, rule->odds_count - 2);
    return kwit_lerpf(rule->odds[before], rule->odds[before + 1], along - (float)before);
}

void sim_open_box(sim_game *game, int32_t index) {
    int32_t others = game->kart_count - 1;
    float behind = others > 0 ? (float)(sim_place(game, index) - 1) / (float)others : 0.5f;
    float total = 0.0f;
    for (int32_t item = SIM_NO_ITEM + 1; item < game->desc.item_count; item++) {
        total += odds_of(&game->desc.items[item], behind);
    }
    float draw =
        total * kwit_draw(game->desc.race.seed, (uint64_t)index, DRAW_BOX, game->karts[index].pickups++);
    sim_item drawn = SIM_NO_ITEM;
    for (int32_t item = SIM_NO_ITEM + 1; item < game->desc.item_count && draw >= 0.0f; item++) {
        float odds = odds_of(&game->desc.items[item], behind);
        drawn = odds > 0.0f ? (sim_item)item : drawn;
        draw -= odds;
    }
    sim_grant(game, index, drawn);
}

static void take_effect(sim_game *game, int32_t index, sim_item held) {
    sim_kart *kart = &game->karts[index];
    sim_item other = game->desc.items[held].backwards_as;
    sim_item item = kart->controls.backwards && other != SIM_NO_ITEM ? other : held;
    const sim_item_rule *rule = &game->desc.items[item];
    switch (rule->kind) {
    case SIM_KIND_SHOT:
        sim_throw(game, index, item, kart->controls.backwards && rule->backwards);
        break;
    case SIM_KIND_TRAP:
        sim_throw(game, index, item, true);
        break;
    case SIM_KIND_SHIELD:
        kart->shield = rule->seconds;
        break;
    case SIM_KIND_BOOST:
        sim_boost(kart, rule->boost, rule->seconds);
        break;
    case SIM_KIND_STRIKE:
        sim_strike(game, index, item);
        break;
    }
}

/* SIM_NO_ITEM for a slot that the kart does not have. */
static sim_item item_in(const sim_game *game, const sim_kart *kart, int32_t slot) {
    return slot >= 0 && slot < game->desc.race.item_slots ? kart->items[slot] : SIM_NO_ITEM;
}

void sim_use_items(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    int32_t use = kart->controls.use_slot;
    int32_t hold = kart->controls.hold_slot;
    bool able = !sim_is_stunned(kart) && !kart->result.finished;
    sim_item item = item_in(game, kart, use);
    if (able && item != SIM_NO_ITEM && kart->item_wait <= 0.0f) {
        sim_spend_charge(game, kart, use);
        kart->item_wait = ITEM_GAP_SECONDS;
        kart->result.items_used++;
        take_effect(game, index, item);
    }
    bool trails = able && game->desc.items[item_in(game, kart, hold)].can_hold;
    kart->trailing = trails ? hold : -1;
}
