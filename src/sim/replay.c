/* Karts that replay a recorded lap. A ghost follows it exactly. One that stands in for a player is solid: a
 * push takes it off the recorded path for a while, and a knock or a hit makes it run late. */
#include "sim/parts.h"

typedef struct recorded {
    kwit_vec3 position;
    kwit_v3 forward, velocity;
} recorded;

static recorded recorded_at(const sim_game *game, int32_t index, double time) {
    kwit_ghost_pose pose = {.size = sizeof pose};
    kwit_ghost_get_pose(game->replays[index], time, &pose);
    return (recorded){sim_point_in(game, pose.position), sim_vector_in(game, pose.forward),
                      sim_vector_in(game, pose.velocity)};
}

static float distance_from_recording(const sim_game *game, int32_t index, double time) {
    return v3_length(sim_between(game->karts[index].position, recorded_at(game, index, time).position));
}

/* The moment, up to its start, at which the recording passes the kart's place on the grid. A recording that
 * does not pass there is joined at its own start. */
static void join_recording(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    float nearest = distance_from_recording(game, index, 0.0);
    for (;;) {
        float earlier = distance_from_recording(game, index, kart->replay_time - game->desc.dt);
        if (earlier >= nearest) {
            break;
        }
        nearest = earlier;
        kart->replay_time -= game->desc.dt;
    }
    if (nearest > kart->ground.width[0] + kart->ground.width[1]) {
        kart->replay_time = 0.0;
        sim_put(game, index, (sim_start){.given = true, .at = recorded_at(game, index, 0.0).position});
    }
}

void sim_line_up_replays(sim_game *game) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        sim_kart *kart = &game->karts[i];
        if (kart->solid_replay) {
            join_recording(game, i);
            /* It cannot keep formation, so it waits at its start, out of the way of those who do. */
            kart->ghost = game->desc.rolling_start ? GHOST_SECONDS : 0.0f;
        } else if (game->replays[i]) {
            kart->ghost = INFINITY;
        }
    }
}

/* The share of the recorded speed at which it covers this step. */
static float find_pace(const sim_game *game, const sim_kart *kart, const recorded *now) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    float most =
        kwit_minf(kart->controls.power, MOST_POWER) * (kart->slowed > 0.0f ? kart->slow_factor : 1.0f);
    float wanted = v3_length(now->velocity);
    if (wanted < REPLAY_AT_REST * vehicle->top_speed || (game->desc.rolling_start && kart->ghost > 0.0f)) {
        return most;
    }
    float speed = kwit_maxf(v3_dot(kart->velocity, now->forward), 0.0f);
    float change = kart->spinning > 0.0f ? -SPIN_BRAKE * sim_at_speed(&vehicle->braking, speed)
                                         : sim_at_speed(&vehicle->acceleration, speed);
    return kwit_clampf((speed + change * game->desc.dt) / wanted, 0.0f, most);
}

static recorded follow_as_solid(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    recorded before = recorded_at(game, index, kart->replay_time);
    float pace = find_pace(game, kart, &before);
    kart->replay_time += (double)(pace * game->desc.dt);
    recorded after = recorded_at(game, index, kart->replay_time);
    after.velocity = v3_scale(after.velocity, pace);
    float travel = v3_length(after.velocity) * game->desc.dt;
    float still_astray = 1.0f / (1.0f + travel / (REJOIN_LENGTHS * kart->vehicle.length));
    after.position = sim_moved(after.position, sim_between(before.position, kart->position), still_astray);
    return after;
}

void sim_run_replay(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    recorded pose =
        kart->solid_replay ? follow_as_solid(game, index) : recorded_at(game, index, game->clock->time);
    kart->position = pose.position;
    kart->forward = pose.forward;
    kart->velocity = pose.velocity;
    sim_follow_ground(game, kart->position, &kart->ground);
    kart->up = kart->ground.up;
    sim_count_progress(game, kart);
}
