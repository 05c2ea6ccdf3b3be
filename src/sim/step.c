/* A step of the game: every kart acts on its controls, and the results are counted. */
#include "base/memory.h"
#include "base/random.h"
#include "sim/parts.h"

#include <kartwit/decisions.h>

#include <string.h>

/* For the results only: nothing in the game depends on what a racer has chosen. */
static void note_winners(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    int32_t channels =
        game->desc.count_actions ? kwit_behaviour_count(game->behaviours[index], KWIT_PART_CHANNEL) : 1;
    for (int32_t channel = 0; channel < channels; channel++) {
        kwit_decision decision = {.size = sizeof decision, .action = -1};
        kwit_race_get_decision(game->race, kart->racer, channel, &decision);
        int32_t action = decision.action;
        if (channel == 0) {
            kart->result.switches += kart->has_decided && action != kart->winner;
            kart->has_decided |= action >= 0;
            kart->winner = action;
        }
        if (action >= 0 && action < game->action_room) {
            game->action_steps[(size_t)index * (size_t)game->action_room + (size_t)action]++;
        }
    }
}

static void run_timers(sim_kart *kart, float dt) {
    float *timers[] = {&kart->spinning, &kart->warping,   &kart->ghost,    &kart->immune, &kart->shield,
                       &kart->boost,    &kart->item_wait, &kart->box_wait, &kart->slowed, &kart->refill_wait};
    for (size_t i = 0; i < KWIT_COUNT(timers); i++) {
        *timers[i] = kwit_maxf(*timers[i] - dt, 0.0f);
    }
}

static uint64_t hash_motion(uint64_t hash, const sim_kart *kart) {
    /* Adding zero makes -0 and 0 alike. */
    const double parts[3] = {kart->position.x + 0.0, kart->position.y + 0.0, kart->position.z + 0.0};
    uint64_t bits[3];
    memcpy(bits, parts, sizeof bits);
    return kwit_hash_join(hash, bits[0] + 3 * bits[1] + 5 * bits[2]);
}

static void run_physics(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    if (kart->controls.warp && kart->warping <= 0.0f) {
        sim_warp(game, kart, false);
    }
    sim_use_items(game, index);
    sim_run_meters(game, kart);
    if (kart->warping <= 0.0f) {
        sim_drive(game, kart);
        if (!sim_move(game, kart)) {
            sim_warp(game, kart, true);
        }
    }
    sim_meet_props(game, index);
}

static void run_kart(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    run_timers(kart, game->desc.dt);
    if (kart->on_rails) {
        sim_follow_ground(game, kart->position, &kart->ground);
        sim_let_go(kart);
    } else {
        run_physics(game, index);
    }
    if (!kart->result.finished && game->clock->time > 0.0) {
        kart->result.off_track += kart->ground.off_road ? game->desc.dt : 0.0f;
        if (!kart->player) {
            note_winners(game, index);
        }
    }
    sim_count_progress(game, kart);
    game->clock->hash = hash_motion(game->clock->hash, kart);
}

bool sim_advance(sim_game *game) {
    sim_clock *clock = game->clock;
    kwit_float_mode mode = kwit_float_mode_enter();
    bool racing = clock->steps >= game->countdown_steps;
    bool moving = racing || game->desc.rolling_start;
    clock->steps++;
    clock->time = (double)(clock->steps - game->countdown_steps) * game->desc.dt;
    for (int32_t i = 0; i < game->kart_count; i++) {
        sim_kart *kart = &game->karts[i];
        sim_read_pad(game, i);
        if (racing && game->replays[i]) {
            run_timers(kart, game->desc.dt);
            sim_run_replay(game, i);
        } else if (moving && !game->replays[i]) {
            run_kart(game, i);
        }
        kart->controls.use_slot = -1;
        kart->controls.warp = false;
    }
    if (moving) {
        sim_sort_karts(game);
        sim_meet_karts(game);
        sim_run_shots(game);
        sim_run_props(game);
    }
    kwit_float_mode_leave(mode);
    return !sim_over(game);
}

bool sim_step(sim_game *game) {
    sim_consult(game);
    return sim_advance(game);
}

bool sim_over(const sim_game *game) {
    const sim_clock *clock = game->clock;
    return clock->finished == game->kart_count || clock->status != KWIT_OK ||
           clock->time - clock->moved_on > game->stall_limit || clock->time > game->time_limit;
}

void sim_run(sim_game *game) {
    sim_run_for(game, INFINITY);
}

void sim_run_for(sim_game *game, double seconds) {
    double end = game->clock->time + seconds - 0.5 * game->desc.dt;
    while (game->clock->time < end && !sim_over(game)) {
        sim_step(game);
    }
}

double sim_action_seconds(const sim_game *game, int32_t kart, int32_t action) {
    if (action < 0 || action >= game->action_room) {
        return 0.0;
    }
    return game->action_steps[(size_t)kart * (size_t)game->action_room + (size_t)action] *
           (double)game->desc.dt;
}
