/* The way from a kart's controls to its physics: they are made sound, and wait out the vehicle's delay. */
#include "sim/parts.h"

int32_t sim_delay_steps(const kwit_vehicle *vehicle, float dt) {
    return (int32_t)kwit_clampf(vehicle->input_delay / dt + 0.5f, 0.0f, SIM_MOST_DELAY_STEPS);
}

static sim_pad pad_of(const kwit_controls *controls) {
    return (sim_pad){
        .steer = isnan(controls->steer) ? 0.0f : kwit_clampf(controls->steer, -1.0f, 1.0f),
        .throttle = kwit_clampf(controls->throttle, 0.0f, 1.0f),
        .brake = kwit_clampf(controls->brake, 0.0f, 1.0f),
        .gear = controls->reverse ? -1.0f : 1.0f,
        .drift = controls->drift,
        .handbrake = controls->handbrake,
    };
}

void sim_read_pad(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    kart->pad = pad_of(&kart->controls);
    if (game->delay_room == 0) {
        return;
    }
    sim_pad *queue = game->waiting_pads + (size_t)index * (size_t)game->delay_room;
    int32_t delay = kwit_mini(sim_delay_steps(&kart->vehicle, game->desc.dt), game->delay_room);
    int64_t now = game->clock->steps;
    sim_pad newest = kart->pad;
    if (delay > 0) {
        kart->pad = queue[(now + game->delay_room - delay) % game->delay_room];
    }
    queue[now % game->delay_room] = newest;
}
