/* All that the game asks of the library on every frame: tell it the states, update it, take the controls. */
#include "sim/parts.h"

#include <kartwit/start.h>

static uint32_t bit_if(bool holds, uint32_t bit) {
    return holds ? bit : 0U;
}

static uint32_t condition_of(const sim_game *game, const sim_kart *kart) {
    bool immune = kart->immune > 0.0f || kart->shield > 0.0f || kart->meter_shields || kart->result.finished;
    bool on_grid = game->clock->time < 0.0 && !game->desc.rolling_start;
    return bit_if(on_grid, KWIT_ON_GRID) | bit_if(sim_is_stunned(kart), KWIT_STUNNED) |
           bit_if(kart->airborne, KWIT_AIRBORNE) | bit_if(sim_is_ghost(kart), KWIT_GHOST) |
           bit_if(immune, KWIT_IMMUNE) | bit_if(kart->touching, KWIT_TOUCHING) |
           bit_if(kart->warped, KWIT_WARPED) | bit_if(kart->on_rails, KWIT_ON_RAILS);
}

/* Until the kart's speed factor next changes, the slipstream apart. */
static float factor_seconds(const sim_kart *kart) {
    float boosted = kart->meter_boost > 1.0f ? kart->meter_seconds : 0.0f;
    if (kart->boost > 0.0f && kart->boost_factor >= kart->meter_boost) {
        boosted = kart->boost;
    }
    return boosted > 0.0f ? boosted : kart->slowed;
}

static void tell_states(sim_game *game) {
    kwit_state state = kwit_state_default();
    for (int32_t i = 0; i < game->kart_count; i++) {
        sim_kart *kart = &game->karts[i];
        state.condition = condition_of(game, kart);
        state.speed_factor = sim_speed_factor(kart);
        if (kart->on_rails && state.condition == kart->told_condition &&
            state.speed_factor == kart->told_factor) {
            continue;
        }
        kart->told_condition = state.condition;
        kart->told_factor = state.speed_factor;
        state.position = sim_point_out(game, kart->position);
        state.forward = sim_vector_out(game, kart->forward);
        state.velocity = sim_vector_out(game, kart->velocity);
        state.factor_seconds = factor_seconds(kart);
        state.wheel_spin = kart->wheel_spin;
        state.wheel_lock = kart->wheel_lock;
        state.drift = kart->drift;
        state.drift_seconds = kart->drift_seconds;
        for (int slot = 0; slot < game->desc.race.item_slots; slot++) {
            state.charges[slot] = kart->charges[slot];
            state.items[slot] = (int32_t)kart->items[slot];
        }
        sim_check(game, kwit_race_set_state(game->race, kart->racer, &state));
        kart->touching = kart->warped = false;
    }
}

/* Of a player's controls, the library supplies only the director's power and the pose for a warp. */
static void fetch_controls(sim_game *game, sim_kart *kart) {
    if (!kart->player) {
        sim_check(game, kwit_race_get_controls(game->race, kart->racer, &kart->controls));
        return;
    }
    kwit_controls advice = kwit_controls_default();
    sim_check(game, kwit_race_get_controls(game->race, kart->racer, &advice));
    kart->controls.power = advice.power;
    kart->controls.warp_position = advice.warp_position;
    kart->controls.warp_forward = advice.warp_forward;
}

static void fetch_pose(sim_game *game, sim_kart *kart) {
    kwit_rails_pose pose = {.size = sizeof pose};
    sim_check(game, kwit_race_get_rails_pose(game->race, kart->racer, &pose));
    kart->on_rails = pose.detail == KWIT_DETAIL_RAILS;
    if (kart->on_rails) {
        kart->position = sim_point_in(game, pose.position);
        kart->forward = sim_vector_in(game, pose.forward);
        kart->up = sim_vector_in(game, pose.up);
        kart->velocity = sim_vector_in(game, pose.velocity);
    }
}

void sim_consult(sim_game *game) {
    kwit_float_mode mode = kwit_float_mode_enter();
    sim_run_gates(game);
    tell_states(game);
    sim_tell_meters(game);
    sim_tell_inputs(game);
    if (game->desc.rolling_start && game->clock->steps == game->countdown_steps) {
        sim_check(game, kwit_race_give_green_light(game->race));
    }
    sim_check(game, kwit_race_update(game->race, game->desc.dt));
    for (int32_t i = 0; i < game->kart_count; i++) {
        sim_kart *kart = &game->karts[i];
        if (game->desc.rails) {
            fetch_pose(game, kart);
        }
        if (!kart->on_rails) {
            fetch_controls(game, kart);
        }
    }
    kwit_float_mode_leave(mode);
}
