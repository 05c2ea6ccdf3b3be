/* What a hit does to a kart, and the items that hit at once. */
#include "sim/parts.h"

#include <kartwit/events.h>

static void hurt(sim_kart *kart, const sim_harm *harm) {
    /* A kart in the air keeps its speed, so that a hit does not also throw it into a gap. */
    kart->velocity = v3_scale(kart->velocity, kart->airborne ? 1.0f : harm->speed_kept);
    kart->spinning = harm->spin;
    kart->immune = harm->spin + IMMUNE_SECONDS;
    kart->boost = 0.0f;
    if (harm->slow_seconds > 0.0f) {
        kart->slowed = harm->slow_seconds;
        kart->slow_factor = harm->slow;
    }
    kart->result.hits_taken++;
}

static void take_hit(sim_game *game, int32_t victim, int32_t attacker, sim_item item, const sim_harm *harm,
                     bool from_behind) {
    sim_kart *kart = &game->karts[victim];
    if (kart->immune > 0.0f) {
        return;
    }
    if (kart->meter_shields) {
        kart->result.hits_blocked++;
    } else if (kart->shield > 0.0f) {
        kart->shield = 0.0f;
        kart->result.hits_blocked++;
    } else if (kart->trailing >= 0 && from_behind) {
        sim_spend_charge(game, kart, kart->trailing);
        kart->trailing = -1;
        kart->result.hits_blocked++;
    } else {
        hurt(kart, harm);
        kwit_racer by = attacker >= 0 ? game->karts[attacker].racer : (kwit_racer){0};
        sim_check(game, kwit_race_report_hit(game->race, kart->racer, by, (int32_t)item));
        if (attacker >= 0 && attacker != victim) {
            game->karts[attacker].result.hits_given++;
        }
    }
}

void sim_hit(sim_game *game, int32_t victim, int32_t attacker, sim_item item, bool from_behind) {
    take_hit(game, victim, attacker, item, &game->desc.items[item].harm, from_behind);
}

void sim_spring_trap(sim_game *game, int32_t victim) {
    static const sim_harm spin = {.speed_kept = HIT_SPEED_KEPT, .spin = SPIN_SECONDS, .slow = 1.0f};
    take_hit(game, victim, -1, SIM_NO_ITEM, &spin, false);
}

int32_t sim_find_leader(const sim_game *game) {
    int32_t leader = -1;
    for (int32_t i = 0; i < game->kart_count; i++) {
        const sim_kart *kart = &game->karts[i];
        if (!sim_is_ghost(kart) && (leader < 0 || kart->progress > game->karts[leader].progress)) {
            leader = i;
        }
    }
    return leader;
}

/* Near along the lap too, so that a strike does not reach the other level of a bridge. */
static bool is_within(const sim_game *game, const sim_kart *user, const sim_kart *kart, float radius) {
    float reach = radius * game->length + 0.5f * kart->vehicle.width;
    return v3_length(sim_between(user->position, kart->position)) <= reach &&
           fabs(sim_shorter_way(game, kart->lap_place - user->lap_place)) <= 3.0f * reach;
}

void sim_strike(sim_game *game, int32_t index, sim_item item) {
    const sim_item_rule *rule = &game->desc.items[item];
    const sim_kart *user = &game->karts[index];
    int32_t leader = sim_find_leader(game);
    for (int32_t i = 0; i < game->kart_count; i++) {
        const sim_kart *kart = &game->karts[i];
        bool reached = (rule->hits == KWIT_HITS_NEARBY && is_within(game, user, kart, rule->radius)) ||
                       (rule->hits == KWIT_HITS_ALL_AHEAD && kart->progress > user->progress) ||
                       (rule->hits == KWIT_HITS_LEADER && i == leader);
        if (reached && i != index && !sim_is_ghost(kart)) {
            sim_hit(game, i, index, item, false);
        }
    }
}
