/* A kart and the road under it: following the surface, flight and landing, walls, drops and gates. */
#include "sim/parts.h"

enum {
    LEFT,
    RIGHT
};

static int side_of(const sim_ground *ground) {
    return ground->location.offset >= 0.0f ? LEFT : RIGHT;
}

bool sim_gate_shut(const sim_game *game, kwit_gate_kind kind, kwit_location location) {
    for (int32_t i = 0; i < game->track.gate_count; i++) {
        const kwit_gate_info *gate = &game->gates[i].info;
        if (game->gates[i].open || gate->kind != kind || gate->ribbon != location.ribbon) {
            continue;
        }
        bool after = location.distance >= gate->from;
        bool before = location.distance <= gate->to;
        bool passes_line = gate->from > gate->to;
        if ((after && before) || (passes_line && (after || before))) {
            return true;
        }
    }
    return false;
}

void sim_read_ground(const sim_game *game, kwit_location location, sim_ground *ground) {
    kwit_road road = {.size = sizeof road};
    kwit_track_get_road(game->desc.track, location, &road);
    *ground = (sim_ground){
        .location = location,
        .forward = sim_vector_in(game, road.forward),
        .left = sim_vector_in(game, road.left),
        .up = sim_vector_in(game, road.up),
        .width = {road.left_width, road.right_width},
        .run_off = {road.left_run_off, road.right_run_off},
        .edge = {road.left_edge, road.right_edge},
        .dip = road.dip,
        .grip = road.grip,
        .speed = road.speed,
        .jump_speed = road.jump_speed,
        .holds = road.holds,
        .gap = road.gap,
        .solid = !road.gap && !sim_gate_shut(game, KWIT_GATE_PLATFORM, location),
    };
    int side = side_of(ground);
    float beyond = fabsf(location.offset) - ground->width[side];
    if (beyond > 0.0f && !kwit_track_on_road(game->desc.track, location)) {
        ground->off_road = true;
        ground->grip = game->track.off_road_grip;
        ground->speed = game->track.off_road_speed;
        ground->solid &= ground->edge[side] != KWIT_EDGE_DROP || beyond <= ground->run_off[side];
    }
}

void sim_follow_ground(const sim_game *game, kwit_vec3 point, sim_ground *ground) {
    kwit_vec3 out = sim_point_out(game, point);
    sim_read_ground(game, kwit_track_relocate(game->desc.track, out, ground->location), ground);
}

/* The height of the main road where it passes nearest in plan. */
static double level_near(const sim_game *game, kwit_vec3 point) {
    kwit_ribbon_info main_road = {.size = sizeof main_road};
    kwit_track_get_ribbon(game->desc.track, 0, &main_road);
    int32_t samples = kwit_mini((int32_t)(main_road.length / game->track.width) + 2, 4096);
    double level = point.z;
    float nearest = INFINITY;
    for (int32_t i = 0; i < samples; i++) {
        kwit_location at = {.distance = main_road.length * (float)i / (float)(samples - 1)};
        kwit_vec3 centre = sim_point_in(game, kwit_track_point_at(game->desc.track, at));
        kwit_v3 to = sim_between(point, centre);
        if (to.x * to.x + to.y * to.y < nearest) {
            nearest = to.x * to.x + to.y * to.y;
            level = centre.z;
        }
    }
    return level;
}

kwit_location sim_find_level(const sim_game *game, kwit_vec3 point, kwit_v3 forward, bool any_level) {
    if (any_level) {
        point.z = level_near(game, point);
    }
    return kwit_track_locate(game->desc.track, sim_point_out(game, point), sim_vector_out(game, forward));
}

/* How far the kart's body is into the wall on its side; not above 0 if it is clear, or there is none. */
static float depth_in_wall(const sim_kart *kart) {
    const sim_ground *ground = &kart->ground;
    int side = side_of(ground);
    float offset = fabsf(ground->location.offset);
    bool on_another_road = offset > ground->width[side] && !ground->off_road;
    if (ground->edge[side] != KWIT_EDGE_WALL || on_another_road) {
        return 0.0f;
    }
    const kwit_vehicle *vehicle = &kart->vehicle;
    float spine = 0.5f * kwit_maxf(vehicle->length - vehicle->width, 0.0f);
    float reach = 0.5f * vehicle->width + spine * fabsf(v3_dot(kart->forward, ground->left));
    return offset + reach - ground->width[side] - ground->run_off[side];
}

void sim_stand(const sim_game *game, sim_kart *kart, kwit_location location, kwit_v3 forward, float speed) {
    location.height = 0.0f;
    sim_read_ground(game, location, &kart->ground);
    kart->position = sim_point_in(game, kwit_track_point_at(game->desc.track, location));
    kart->up = kart->ground.up;
    kart->forward = v3_unit(sim_flattened(forward, kart->up), kart->ground.forward);
    kart->velocity = v3_scale(kart->forward, speed);
    kart->behind_wall = depth_in_wall(kart) > kart->vehicle.length;
    kart->airborne = kart->jumping = false;
    kart->air_seconds = 0.0f;
    sim_let_go(kart);
}

/* Sends the kart back to where it was, off something that stands across its way. */
static void rebound(const sim_game *game, sim_kart *kart, kwit_vec3 from, const sim_ground *was) {
    float way = kwit_signf(v3_dot(sim_between(from, kart->position), was->forward));
    kart->position = from;
    kart->ground = *was;
    sim_bounce(kart, v3_scale(was->forward, -way), v3(0.0f, 0.0f, 0.0f));
    sim_note_touch(game, kart, TOUCH_WALL);
}

/* A kart that starts behind a wall may come in through it, but none gets out. */
static void meet_wall(const sim_game *game, sim_kart *kart, kwit_vec3 from, const sim_ground *was) {
    sim_ground *ground = &kart->ground;
    float depth = depth_in_wall(kart);
    if (depth <= 0.0f || kart->behind_wall) {
        kart->behind_wall = depth > 0.0f;
        return;
    }
    if (depth > kart->vehicle.length + sim_speed(kart) * game->desc.dt) {
        /* Too deep to have come through its face: this is the end of a wall, or the back of one. */
        kart->behind_wall = ground->location.ribbon != was->location.ribbon;
        if (!kart->behind_wall) {
            rebound(game, kart, from, was);
        }
        return;
    }
    float inwards = -kwit_signf(ground->location.offset);
    kwit_v3 normal = v3_scale(ground->left, inwards);
    kwit_location location = ground->location;
    location.offset += inwards * depth;
    kart->position = sim_moved(kart->position, normal, depth);
    sim_read_ground(game, location, ground);
    sim_bounce(kart, normal, v3(0.0f, 0.0f, 0.0f));
    sim_note_touch(game, kart, TOUCH_WALL);
}

/* A barrier stands at each end of its stretch, so it keeps in a kart that it has shut on. */
static bool crosses_barrier(const sim_game *game, const sim_kart *kart, const sim_ground *was) {
    kwit_location before = was->location;
    kwit_location after = kart->ground.location;
    if (before.ribbon != after.ribbon) {
        return false;
    }
    float way = kwit_signf(v3_dot(kart->velocity, was->forward));
    after.distance += way * 0.5f * kart->vehicle.length;
    for (int32_t i = 0; i < game->track.gate_count; i++) {
        const kwit_gate_info *gate = &game->gates[i].info;
        if (game->gates[i].open || gate->kind != KWIT_GATE_BARRIER || gate->ribbon != after.ribbon) {
            continue;
        }
        const float ends[2] = {gate->from, gate->to};
        for (int end = 0; end < 2; end++) {
            if ((ends[end] - before.distance) * way >= 0.0f && (ends[end] - after.distance) * way <= 0.0f) {
                return true;
            }
        }
    }
    return false;
}

/* The far lip of the gap that a kart has just entered. */
static kwit_vec3 far_lip(const sim_game *game, const sim_kart *kart, float way) {
    kwit_ribbon_info ribbon = {.size = sizeof ribbon};
    kwit_road road = {.size = sizeof road, .gap = true};
    kwit_location at = kart->ground.location;
    kwit_track_get_ribbon(game->desc.track, at.ribbon, &ribbon);
    float step = 0.25f * ribbon.spacing;
    for (int32_t left = (int32_t)(ribbon.length / step); road.gap && left > 0; left--) {
        at.distance += way * step;
        kwit_track_get_road(game->desc.track, at, &road);
    }
    at.height = 0.0f;
    return sim_point_in(game, kwit_track_point_at(game->desc.track, at));
}

/* The lip of a jump is a kicker, so a gap needs the speed that the track states whatever its shape. A slower
 * kart leaves at the same angle and falls short; a faster one is thrown no higher than it needs. */
static void take_off(const sim_game *game, sim_kart *kart, float needed) {
    const sim_ground *ground = &kart->ground;
    kwit_v3 up = sim_against_gravity(ground);
    float along = v3_dot(kart->velocity, ground->forward);
    kwit_v3 span = sim_between(kart->position, far_lip(game, kart, kwit_signf(along)));
    float rise = v3_dot(span, up);
    float run = v3_length(sim_flattened(span, up));
    float speed = sim_speed(kart);
    if (needed <= 0.0f || run < 0.1f * kart->vehicle.length) {
        return;
    }
    float sag = 0.5f * kart->vehicle.gravity * run;
    float climb = (rise * needed / run + sag / needed) * kwit_minf(speed / needed, 1.0f);
    if (speed > needed) {
        climb = kwit_maxf(climb, rise * speed / run + sag / speed);
    }
    kwit_v3 level = v3_unit(sim_flattened(kart->velocity, up), kart->forward);
    kart->velocity = v3_move(v3_scale(level, speed), up, climb);
}

static void settle(sim_kart *kart) {
    sim_ground *ground = &kart->ground;
    kwit_v3 along = sim_flattened(kart->velocity, ground->up);
    /* A landing loses the speed into the road; a road that merely bends takes none. */
    kart->velocity = kart->airborne ? along : v3_scale(v3_unit(along, along), sim_speed(kart));
    kart->position = sim_moved(kart->position, ground->up, -ground->location.height);
    ground->location.height = 0.0f;
    kart->up = ground->up;
    kart->forward = v3_unit(sim_flattened(kart->forward, kart->up), ground->forward);
    kart->airborne = kart->jumping = false;
    kart->air_seconds = 0.0f;
    if (!ground->off_road && ground->jump_speed <= 0.0f) {
        kart->safe = ground->location;
    }
}

bool sim_move(sim_game *game, sim_kart *kart) {
    float dt = game->desc.dt;
    float lip = LIP_LENGTHS * kart->vehicle.length;
    kwit_vec3 from = kart->position;
    sim_ground was = kart->ground;
    const sim_ground *ground = &kart->ground;
    kart->position = sim_moved(from, kart->velocity, dt);
    sim_follow_ground(game, kart->position, &kart->ground);
    if (game->track.gate_count > 0 && crosses_barrier(game, kart, &was)) {
        rebound(game, kart, from, &was);
    }
    bool above = !kart->airborne || was.location.height >= -lip;
    if (above) {
        meet_wall(game, kart, from, &was);
    }
    float height = ground->location.height;
    if (ground->gap && !was.gap && !kart->jumping && above && height < kart->vehicle.length) {
        kart->jumping = true;
        take_off(game, kart, ground->jump_speed > 0.0f ? ground->jump_speed : was.jump_speed);
    }
    bool reaches = above || height >= -lip;
    if (ground->solid && (!kart->airborne || (height <= 0.0f && reaches))) {
        settle(kart);
        return true;
    }
    kart->airborne = true;
    kart->air_seconds += dt;
    /* Over a gap the centre line may arch far above a good flight. */
    float lost = FALL_LENGTHS * kart->vehicle.length * (ground->gap ? 2.0f : 1.0f);
    return height > -lost && kart->air_seconds < FLIGHT_SECONDS;
}

void sim_run_gates(sim_game *game) {
    for (int32_t i = 0; i < game->track.gate_count; i++) {
        sim_gate *gate = &game->gates[i];
        double period = (double)gate->info.open + gate->info.shut;
        if (gate->by_hand || period <= 0.0) {
            continue;
        }
        double time = game->clock->time + gate->info.phase;
        double phase = time - period * floor(time / period);
        gate->open = phase < gate->info.open;
        double change = (gate->open ? gate->info.open : period) - phase;
        bool changes = gate->info.open > 0.0f && gate->info.shut > 0.0f;
        sim_check(game, kwit_race_set_gate(game->race, i, gate->open, changes ? (float)change : -1.0f));
    }
}

void sim_set_gate(sim_game *game, int32_t gate, bool open) {
    game->gates[gate].open = open;
    game->gates[gate].by_hand = true;
    sim_check(game, kwit_race_set_gate(game->race, gate, open, -1.0f));
}
