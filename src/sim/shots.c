/* Shells in flight and traps on the road. */
#include "sim/parts.h"

enum {
    MOST_VICTIMS = 64 /* karts that one shot looks at */
};

static const sim_item_rule *rule_of(const sim_game *game, const sim_shot *shot) {
    return &game->desc.items[shot->item];
}

static bool flies(const sim_game *game, const sim_shot *shot) {
    return rule_of(game, shot)->kind == SIM_KIND_SHOT;
}

/* Such a shot passes over walls, obstacles and every kart but its target. */
static bool seeks_leader(const sim_game *game, const sim_shot *shot) {
    return rule_of(game, shot)->hits == KWIT_HITS_LEADER;
}

static float radius_of(const sim_game *game, const sim_shot *shot) {
    return rule_of(game, shot)->radius * game->length;
}

static kwit_hazard_desc describe(const sim_game *game, const sim_shot *shot) {
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    desc.kind = flies(game, shot) ? KWIT_HAZARD_SHOT : KWIT_HAZARD_TRAP;
    desc.position = sim_point_out(game, shot->position);
    desc.velocity = sim_vector_out(game, shot->velocity);
    desc.radius = radius_of(game, shot);
    if (shot->owner >= 0) {
        desc.owner = game->karts[shot->owner].racer;
    }
    if (shot->target >= 0) {
        desc.target = game->karts[shot->target].racer;
    }
    return desc;
}

static void remove_shot(sim_game *game, int32_t index) {
    sim_check(game, kwit_race_remove_hazard(game->race, game->shots[index].hazard));
    game->shots[index] = game->shots[--game->clock->shot_count];
}

/* When the pool is full, the oldest goes. */
static void add_shot(sim_game *game, sim_shot shot) {
    if (game->clock->shot_count == game->shot_room) {
        int32_t oldest = 0;
        for (int32_t i = 1; i < game->shot_room; i++) {
            if (game->shots[i].age > game->shots[oldest].age) {
                oldest = i;
            }
        }
        remove_shot(game, oldest);
    }
    shot.position = sim_moved(shot.position, shot.ground.up, -shot.ground.location.height);
    kwit_hazard_desc desc = describe(game, &shot);
    sim_check(game, kwit_race_add_hazard(game->race, &desc, &shot.hazard));
    game->shots[game->clock->shot_count++] = shot;
}

void sim_add_trap(sim_game *game, kwit_vec3 at) {
    sim_shot trap = {.item = SIM_TRAP, .position = at, .owner = -1, .target = -1};
    sim_read_ground(game, sim_find_level(game, at, trap.velocity, false), &trap.ground);
    add_shot(game, trap);
}

/* The nearest kart along the road that is not on the same team, or -1. */
static int32_t pick_target(const sim_game *game, int32_t index, const sim_item_rule *rule, float way) {
    const sim_kart *owner = &game->karts[index];
    int32_t target = -1;
    double nearest = rule->speed * game->top_speed * rule->seconds;
    for (int32_t i = 0; i < game->kart_count; i++) {
        const sim_kart *kart = &game->karts[i];
        double gap = way * sim_shorter_way(game, kart->lap_place - owner->lap_place);
        bool friendly = i == index || (owner->team != 0 && kart->team == owner->team);
        if (!friendly && !sim_is_ghost(kart) && gap > 0.0 && gap < nearest) {
            nearest = gap;
            target = i;
        }
    }
    return target;
}

void sim_throw(sim_game *game, int32_t index, sim_item item, bool backwards) {
    const sim_kart *kart = &game->karts[index];
    const sim_item_rule *rule = &game->desc.items[item];
    kwit_v3 direction = v3_scale(kart->forward, backwards ? -1.0f : 1.0f);
    float clear = 0.5f * kart->vehicle.length + 2.0f * rule->radius * game->length;
    sim_shot shot = {
        .item = item,
        .position = sim_moved(kart->position, direction, clear),
        .velocity = v3_scale(direction, rule->speed * game->top_speed),
        .ground = kart->ground,
        .owner = index,
        .target = -1,
        .way = kwit_signf(v3_dot(direction, kart->ground.forward)),
        .progress = kart->progress,
    };
    if (seeks_leader(game, &shot)) {
        shot.target = sim_find_leader(game);
    } else if (rule->homing) {
        shot.target = pick_target(game, index, rule, shot.way);
    }
    sim_follow_ground(game, shot.position, &shot.ground);
    bool wasted = seeks_leader(game, &shot) && (shot.target < 0 || shot.target == index);
    if (!wasted && (flies(game, &shot) || shot.ground.solid)) {
        add_shot(game, shot);
    }
}

/* Whether the two passed within reach at any time in this step. */
static bool struck(const sim_game *game, const sim_shot *shot, const sim_kart *kart) {
    kwit_v3 back = v3_scale(v3_sub(kart->velocity, shot->velocity), game->desc.dt);
    kwit_v3 apart = sim_between(kart->position, shot->position);
    float when = kwit_clampf(-v3_dot(apart, back) / v3_dot(back, back), 0.0f, 1.0f);
    kwit_v3 gap = sim_from_spine(kart, sim_moved(shot->position, back, when));
    return v3_dot(gap, gap) < kwit_squaref(radius_of(game, shot) + 0.5f * kart->vehicle.width);
}

static bool hits_a_kart(sim_game *game, const sim_shot *shot) {
    double place = kwit_track_progress_at(game->desc.track, shot->ground.location);
    /* Wide, since progress runs faster than distance on a shortcut or inside a hairpin. */
    float closing = (kwit_maxf(rule_of(game, shot)->speed, SHELL_SPEED) + 1.0f) * game->top_speed;
    double window = 3.0f * (kwit_maxf(game->length, radius_of(game, shot)) + closing * game->desc.dt);
    int32_t first = sim_first_from(game, place - window);
    for (int32_t k = 0; k < game->kart_count && k < MOST_VICTIMS; k++) {
        const sim_rank *rank = &game->order[(first + k) % game->kart_count];
        if (fabs(sim_shorter_way(game, rank->lap_place - place)) > window) {
            break;
        }
        const sim_kart *kart = &game->karts[rank->kart];
        bool own = rank->kart == shot->owner && (flies(game, shot) || shot->age < ARMING_SECONDS);
        bool passed_over = seeks_leader(game, shot) && rank->kart != shot->target;
        if (!own && !passed_over && !sim_is_ghost(kart) && struck(game, shot, kart)) {
            bool from_behind = v3_dot(shot->velocity, kart->forward) > 0.5f * v3_length(shot->velocity);
            sim_hit(game, rank->kart, shot->owner, shot->item, from_behind && !seeks_leader(game, shot));
            return true;
        }
    }
    return false;
}

/* It turns back when it has gone by, so it waits beside a leader that is on a branch or is being warped. */
static void keep_up_with_target(const sim_game *game, sim_shot *shot) {
    double place = kwit_track_progress_at(game->desc.track, shot->ground.location);
    shot->progress += sim_shorter_way(game, place - shot->progress);
    shot->way = game->karts[shot->target].progress >= shot->progress ? 1.0f : -1.0f;
}

/* Along the road, edging over to its target's side, and straight at the target once that is near. */
static kwit_v3 homing_direction(const sim_game *game, sim_shot *shot) {
    const sim_ground *ground = &shot->ground;
    float offset = 0.0f;
    if (seeks_leader(game, shot)) {
        keep_up_with_target(game, shot);
    } else if (shot->target >= 0 && sim_is_ghost(&game->karts[shot->target])) {
        shot->target = -1;
    }
    if (shot->target >= 0) {
        const sim_kart *target = &game->karts[shot->target];
        kwit_v3 to = sim_between(shot->position, target->position);
        double place = kwit_track_progress_at(game->desc.track, ground->location);
        float near = HOMING_LENGTHS * game->length;
        if (v3_length(to) < near && fabs(sim_shorter_way(game, target->lap_place - place)) < 2.0f * near) {
            return to;
        }
        offset =
            kwit_clampf(target->ground.location.offset, -0.5f * ground->width[1], 0.5f * ground->width[0]);
    }
    float aside = (offset - ground->location.offset) / (0.5f * HOMING_LENGTHS * game->length);
    return v3_move(v3_scale(ground->forward, shot->way), ground->left, aside);
}

static bool is_stopped(const sim_game *game, const sim_shot *shot) {
    if (seeks_leader(game, shot)) {
        return game->karts[shot->target].result.finished;
    }
    const sim_ground *ground = &shot->ground;
    int side = ground->location.offset >= 0.0f ? 0 : 1;
    bool outside = fabsf(ground->location.offset) > ground->width[side] + ground->run_off[side];
    if ((ground->off_road && outside && ground->edge[side] != KWIT_EDGE_OPEN) ||
        sim_gate_shut(game, KWIT_GATE_BARRIER, ground->location)) {
        return true;
    }
    for (int32_t i = game->clock->prop_count - 1; i >= 0 && game->props[i].kind == SIM_OBSTACLE; i--) {
        kwit_v3 to = sim_between(shot->position, game->props[i].position);
        if (v3_dot(to, to) < kwit_squaref(game->props[i].radius + radius_of(game, shot))) {
            return true;
        }
    }
    return false;
}

/* A shell skims the surface, over gaps too. */
static void fly(sim_game *game, sim_shot *shot) {
    sim_ground *ground = &shot->ground;
    kwit_v3 direction = rule_of(game, shot)->homing ? homing_direction(game, shot) : shot->velocity;
    direction = v3_unit(sim_flattened(direction, ground->up), ground->forward);
    shot->velocity = v3_scale(direction, rule_of(game, shot)->speed * game->top_speed);
    shot->position = sim_moved(shot->position, shot->velocity, game->desc.dt);
    sim_follow_ground(game, shot->position, ground);
    shot->position = sim_moved(shot->position, ground->up, -ground->location.height);
    kwit_hazard_desc desc = describe(game, shot);
    sim_check(game, kwit_race_set_hazard(game->race, shot->hazard, &desc));
}

void sim_run_shots(sim_game *game) {
    for (int32_t i = game->clock->shot_count - 1; i >= 0; i--) {
        sim_shot *shot = &game->shots[i];
        shot->age += game->desc.dt;
        if (flies(game, shot)) {
            fly(game, shot);
        }
        if (hits_a_kart(game, shot) || shot->age > rule_of(game, shot)->seconds ||
            (flies(game, shot) && is_stopped(game, shot))) {
            remove_shot(game, i);
        }
    }
}
