/* Making a game, and seating its racers. */
#include "base/loader.h"
#include "sim/parts.h"

#include <string.h>

enum {
    SPARE_ACTIONS = 32, /* that a behaviour may gain in a reload, and still be timed */
    SHOTS_PER_KART = 3,
    SPARE_SHOTS = 16,
};

/* s lost for each second in a side lane, as measured: karts scrub their tyres and break off their drifts. */
#define SIDE_LANE_COST 0.05

sim_desc sim_desc_default(const kwit_track *track, const sim_racer *racers, int32_t racer_count) {
    sim_desc desc = {
        .track = track,
        .host = kwit_host_default(),
        .race = kwit_race_desc_default(),
        .racers = racers,
        .racer_count = racer_count,
        .items = sim_stock_items,
        .item_count = SIM_ITEM_END,
        .dt = 1.0f / 60.0f,
        .countdown = 1.0f,
        .boxes = true,
        .count_actions = true,
    };
    desc.race.laps = 3;
    desc.race.seed = 1;
    desc.race.item_slots = SIM_SLOTS;
    desc.race.slipstream_gain = TOW_GAIN;
    desc.race.slipstream_lengths = TOW_LENGTHS;
    desc.race.side_lane_cost = SIDE_LANE_COST;
    return desc;
}

/* Claims room in the state block, whose address is NULL while it is being measured. */
static void *claim(sim_game *game, int32_t count, size_t size) {
    size_t at = game->state_size;
    game->state_size += ((size_t)count * size + 63) & ~(size_t)63;
    return game->state ? (char *)game->state + at : NULL;
}

static void lay_out_state(sim_game *game) {
    game->state_size = 0;
    game->clock = claim(game, 1, sizeof *game->clock);
    game->karts = claim(game, game->kart_count, sizeof *game->karts);
    game->order = claim(game, game->kart_count, sizeof *game->order);
    game->props = claim(game, game->prop_room, sizeof *game->props);
    game->shots = claim(game, game->shot_room, sizeof *game->shots);
    game->gates = claim(game, game->track.gate_count, sizeof *game->gates);
    game->action_steps = claim(game, game->kart_count, (size_t)game->action_room * sizeof(int32_t));
    game->waiting_pads = claim(game, game->kart_count, (size_t)game->delay_room * sizeof(sim_pad));
}

static bool allocate_state(sim_game *game, const sim_desc *desc) {
    game->prop_room = game->track.spot_count + sim_box_room() + desc->obstacle_count + SIM_SPARE_OBSTACLES;
    game->shot_room = SPARE_SHOTS + SHOTS_PER_KART * game->kart_count;
    for (int32_t i = 0; i < game->kart_count && desc->count_actions; i++) {
        const kwit_behaviour *behaviour = desc->racers[i].behaviour;
        int32_t actions = behaviour ? kwit_behaviour_count(behaviour, KWIT_PART_ACTION) : 0;
        game->action_room = kwit_maxi(game->action_room, actions + SPARE_ACTIONS);
    }
    for (int32_t i = 0; i < game->kart_count; i++) {
        const kwit_vehicle *vehicle = desc->racers[i].vehicle;
        if (vehicle) {
            game->delay_room = kwit_maxi(game->delay_room, sim_delay_steps(vehicle, desc->dt));
        }
    }
    lay_out_state(game);
    game->state = kwit_allocate(&game->desc.host, 1, game->state_size);
    game->behaviours = kwit_allocate(&game->desc.host, (size_t)game->kart_count, sizeof(kwit_behaviour *));
    lay_out_state(game);
    game->replays = kwit_allocate(&game->desc.host, (size_t)game->kart_count, sizeof(kwit_ghost *));
    return game->state && game->behaviours && game->replays;
}

/* s for which a gate's timetable can hold a kart up. */
static double wait_at(const sim_gate *gate) {
    return gate->info.open > 0.0f ? fmin(gate->info.shut, LONGEST_GATE_WAIT) : 0.0;
}

/* Waiting at a gate is not a stall. A kart may just miss each gate's opening on each lap. */
static void allow_for_gates(sim_game *game) {
    double laps = game->track.closed ? kwit_maxi(game->desc.race.laps, 1) : 1;
    game->stall_limit = STALL_SECONDS;
    for (int32_t i = 0; i < game->track.gate_count; i++) {
        game->stall_limit = fmax(game->stall_limit, STALL_SECONDS + wait_at(&game->gates[i]));
        game->time_limit += laps * wait_at(&game->gates[i]);
    }
}

/* On a stage, the grid stands ahead of the start, and a large one can reach the finish. */
static bool grid_fits(const sim_game *game, const sim_desc *desc, kwit_error *error) {
    for (int32_t i = 0; !game->track.closed && i < game->kart_count; i++) {
        if (!desc->racers[i].start.given && game->karts[i].progress >= game->track.length) {
            kwit_error_set(error, KWIT_BAD_ARGUMENT,
                           "a grid of %d racers reaches past the finish of this %.0f m stage; race fewer, or "
                           "lengthen the stage",
                           game->kart_count, game->track.length);
            return false;
        }
    }
    return true;
}

/* Few races have any, and the rest are spared a pass over their karts in every step. */
static bool keep_inputs(sim_game *game, const sim_racer *racers) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        if (racers[i].inputs.count == 0) {
            continue;
        }
        if (!game->inputs) {
            game->inputs = kwit_allocate(&game->desc.host, (size_t)game->kart_count, sizeof *game->inputs);
        }
        if (!game->inputs) {
            return false;
        }
        game->inputs[i] = racers[i].inputs;
    }
    return true;
}

static double time_limit_for(const sim_game *game, const kwit_vehicle *vehicle) {
    double laps = game->track.closed ? game->desc.race.laps : 1;
    if (laps <= 0) {
        return INFINITY;
    }
    return STALL_SECONDS + LIMIT_FACTOR * laps * game->track.length / vehicle->top_speed;
}

static kwit_status add_kart(sim_game *game, int32_t index, const sim_racer *racer) {
    sim_kart *kart = &game->karts[index];
    kwit_vehicle standard = kwit_vehicle_default();
    float units_per_metre = (float)kwit_space_of(&game->desc.host).units_per_metre;
    kart->vehicle = racer->vehicle ? *racer->vehicle : sim_vehicle_scaled(&standard, units_per_metre);
    kart->controls = kwit_controls_default();
    kart->player = !racer->behaviour;
    kart->team = racer->team;
    kart->winner = kart->trailing = -1;
    memcpy(kart->items, racer->items, sizeof kart->items);
    game->behaviours[index] = racer->behaviour;
    game->replays[index] = racer->replay;
    kart->solid_replay = racer->replay && racer->role == KWIT_ROLE_PLAYER;
    game->length = kwit_maxf(game->length, kwit_maxf(kart->vehicle.length, kart->vehicle.width));
    game->top_speed = kwit_maxf(game->top_speed, kart->vehicle.top_speed);
    double limit = time_limit_for(game, &kart->vehicle);
    if (limit > game->time_limit) {
        game->time_limit = limit;
    }

    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.id = (uint32_t)index;
    desc.name = racer->name;
    desc.behaviour = racer->behaviour;
    desc.vehicle = racer->told ? racer->told : &kart->vehicle;
    desc.line = racer->line;
    desc.team = racer->team;
    desc.team_rank = kwit_maxi(racer->team_rank, 1);
    desc.calibrate = racer->calibrate;
    kwit_status status = kwit_race_add_racer(game->race, &desc, &kart->racer);
    if (status == KWIT_OK) {
        status = kwit_race_set_role(game->race, kart->racer, racer->role);
    }
    for (int32_t i = 0; i < racer->param_count && status == KWIT_OK; i++) {
        status = kwit_race_set_param(game->race, kart->racer, racer->params[i].name, racer->params[i].value);
    }
    return status;
}

static kwit_status set_scene(sim_game *game, const sim_desc *desc) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        kwit_status status = add_kart(game, i, &desc->racers[i]);
        if (status != KWIT_OK) {
            return status;
        }
    }
    for (int32_t i = 0; i < game->track.gate_count; i++) {
        game->gates[i] = (sim_gate){.info = {.size = sizeof(kwit_gate_info)}, .open = true};
        kwit_track_get_gate(desc->track, i, &game->gates[i].info);
    }
    allow_for_gates(game);
    game->countdown_steps =
        (int64_t)((desc->rolling_start ? ROLLING_SECONDS : desc->countdown) / desc->dt + 0.5f);
    game->clock->time = (double)-game->countdown_steps * desc->dt;
    sim_check(game, kwit_race_set_director(game->race, desc->director));
    sim_describe_items(game);
    sim_describe_meters(game, desc->racers);
    sim_line_up(game, desc->racers);
    sim_line_up_replays(game);
    sim_place_props(game);
    /* Obstacles come last, where a shell looks for them. */
    for (int32_t i = 0; i < desc->obstacle_count; i++) {
        sim_add_obstacle(game, desc->obstacles[i]);
    }
    return game->clock->status;
}

static bool start_game(sim_game *game, const sim_desc *desc, kwit_error *error) {
    kwit_track_get_info(desc->track, &game->track);
    if (!allocate_state(game, desc) || !keep_inputs(game, desc->racers)) {
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory for %d karts; race fewer",
                       desc->racer_count);
        return false;
    }
    game->desc.race.track = desc->track;
    game->desc.race.max_racers = game->kart_count + desc->guests;
    game->desc.race.max_hazards = game->prop_room - game->track.spot_count + game->shot_room;
    game->desc.race.max_hits = game->kart_count + game->shot_room;
    game->race = kwit_race_create(&game->desc.race, &game->desc.host, error);
    if (game->race && set_scene(game, desc) != KWIT_OK) {
        if (error) {
            *error = *kwit_race_error(game->race);
        }
        return false;
    }
    return game->race &&
           (!desc->rolling_start || sim_line_up_to_roll(game, desc->racers, error) == KWIT_OK) &&
           grid_fits(game, desc, error);
}

sim_game *sim_create(const sim_desc *desc, kwit_error *error) {
    if (!desc->track || desc->racer_count < 1 || !(desc->dt > 0.0f) || !(desc->countdown >= 0.0f)) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "a game needs a track, a racer and a time step above 0");
        return NULL;
    }
    kwit_host host = kwit_host_resolve(&desc->host);
    sim_game *game = kwit_allocate(&host, 1, sizeof *game);
    if (!game) {
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory for a game");
        return NULL;
    }
    *game = (sim_game){.desc = *desc, .track = {.size = sizeof game->track}, .kart_count = desc->racer_count};
    game->desc.host = host;
    game->desc.racers = NULL;
    game->desc.obstacles = NULL;
    kwit_float_mode mode = kwit_float_mode_enter();
    bool started = start_game(game, desc, error);
    kwit_float_mode_leave(mode);
    if (!started) {
        sim_destroy(game);
        return NULL;
    }
    return game;
}

void sim_destroy(sim_game *game) {
    if (game) {
        kwit_host host = game->desc.host;
        kwit_race_destroy(game->race);
        kwit_release(&host, (void *)game->behaviours);
        kwit_release(&host, (void *)game->replays);
        kwit_release(&host, game->inputs);
        kwit_release(&host, game->state);
        kwit_release(&host, game);
    }
}

kwit_status sim_set_behaviour(sim_game *game, int32_t kart, const kwit_behaviour *behaviour) {
    kwit_status status = kwit_race_set_behaviour(game->race, game->karts[kart].racer, behaviour);
    if (status == KWIT_OK) {
        size_t room = (size_t)game->action_room;
        memset(game->action_steps + (size_t)kart * room, 0, room * sizeof(int32_t));
        game->behaviours[kart] = behaviour;
        game->karts[kart].player = !behaviour;
        game->karts[kart].has_decided = false;
        game->karts[kart].winner = -1;
        game->karts[kart].controls = kwit_controls_default();
    }
    return status;
}
