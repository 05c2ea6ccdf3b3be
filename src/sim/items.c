/* Items: what a box gives, using and trailing them, shells in flight and traps on the road. */
#include "base/random.h"
#include "sim/parts.h"

#include <kartwit/events.h>

enum {
    DRAW_BOX = 0x51b0c5, /* keeps the game's draws apart from the library's */
    MOST_VICTIMS = 64,   /* karts that one shot looks at */
};

typedef struct item_rule {
    const char *name, *role;
    float speed;   /* times the top speed */
    float seconds; /* that it lasts */
    float odds[2]; /* for the leader and for the last kart; straight between */
} item_rule;

static const item_rule ITEMS[SIM_ITEM_END] = {
    [SIM_NO_ITEM] = {"", "", 0.0f, 0.0f, {0.0f, 0.0f}},
    [SIM_SHELL] = {"shell", "projectile", SHELL_SPEED, SHELL_SECONDS, {0.35f, 0.20f}},
    [SIM_HOMING_SHELL] = {"homing_shell", "projectile", HOMING_SPEED, HOMING_SECONDS, {0.05f, 0.30f}},
    [SIM_TRAP] = {"trap", "trap", 0.0f, TRAP_SECONDS, {0.35f, 0.05f}},
    [SIM_SHIELD] = {"shield", "shield", 0.0f, SHIELD_SECONDS, {0.10f, 0.05f}},
    [SIM_BOOST] = {"boost", "boost", 0.0f, BOOST_SECONDS, {0.15f, 0.40f}},
};

static bool is_thrown(sim_item item) {
    return item == SIM_SHELL || item == SIM_HOMING_SHELL || item == SIM_TRAP;
}

void sim_describe_items(sim_game *game) {
    for (sim_item item = SIM_SHELL; item < SIM_ITEM_END; item++) {
        const item_rule *rule = &ITEMS[item];
        kwit_item_desc desc = kwit_item_desc_default();
        desc.name = rule->name;
        desc.role = rule->role;
        desc.speed = rule->speed * game->top_speed;
        desc.range = desc.speed * rule->seconds;
        desc.homing = item == SIM_HOMING_SHELL ? 1.0f : 0.0f;
        desc.area = is_thrown(item) ? SHOT_LENGTHS * game->length : 0.0f;
        desc.boost = item == SIM_BOOST ? BOOST_FACTOR : 1.0f;
        desc.duration = is_thrown(item) ? 0.0f : rule->seconds;
        desc.forwards = item != SIM_TRAP;
        desc.backwards = desc.can_hold = is_thrown(item);
        int32_t number = 0;
        sim_check(game, kwit_race_add_item(game->race, &desc, &number));
    }
}

bool sim_grant(sim_game *game, int32_t kart, sim_item item) {
    sim_item *slots = game->karts[kart].items;
    for (int i = 0; i < SIM_SLOTS; i++) {
        if (slots[i] == SIM_NO_ITEM) {
            slots[i] = item;
            return true;
        }
    }
    return false;
}

void sim_open_box(sim_game *game, int32_t index) {
    int32_t others = game->kart_count - 1;
    float behind = others > 0 ? (float)(sim_place(game, index) - 1) / (float)others : 0.5f;
    float draw = kwit_draw(game->desc.race.seed, (uint64_t)index, DRAW_BOX, game->karts[index].pickups++);
    sim_item item = SIM_SHELL;
    for (; item < SIM_ITEM_END - 1; item++) {
        draw -= kwit_lerpf(ITEMS[item].odds[0], ITEMS[item].odds[1], behind);
        if (draw < 0.0f) {
            break;
        }
    }
    sim_grant(game, index, item);
}

static kwit_hazard_desc describe(const sim_game *game, const sim_shot *shot) {
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    desc.kind = shot->item == SIM_TRAP ? KWIT_HAZARD_TRAP : KWIT_HAZARD_SHOT;
    desc.position = sim_point_out(game, shot->position);
    desc.velocity = sim_vector_out(game, shot->velocity);
    desc.radius = SHOT_LENGTHS * game->length;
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
static int32_t pick_target(const sim_game *game, int32_t index, float way) {
    const sim_kart *owner = &game->karts[index];
    int32_t target = -1;
    double nearest = HOMING_SPEED * game->top_speed * HOMING_SECONDS;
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

static void throw_item(sim_game *game, int32_t index, sim_item item) {
    const sim_kart *kart = &game->karts[index];
    bool backwards = item == SIM_TRAP || kart->controls.backwards;
    kwit_v3 direction = v3_scale(kart->forward, backwards ? -1.0f : 1.0f);
    float clear = 0.5f * kart->vehicle.length + 2.0f * SHOT_LENGTHS * game->length;
    sim_shot shot = {
        .item = item,
        .position = sim_moved(kart->position, direction, clear),
        .velocity = v3_scale(direction, ITEMS[item].speed * game->top_speed),
        .ground = kart->ground,
        .owner = index,
        .way = kwit_signf(v3_dot(direction, kart->ground.forward)),
    };
    shot.target = item == SIM_HOMING_SHELL ? pick_target(game, index, shot.way) : -1;
    sim_follow_ground(game, shot.position, &shot.ground);
    if (item != SIM_TRAP || shot.ground.solid) {
        add_shot(game, shot);
    }
}

void sim_use_items(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    int32_t use = kart->controls.use_slot;
    int32_t hold = kart->controls.hold_slot;
    bool able = !sim_is_stunned(kart) && !kart->result.finished;
    if (able && use >= 0 && use < SIM_SLOTS && kart->items[use] != SIM_NO_ITEM && kart->item_wait <= 0.0f) {
        sim_item item = kart->items[use];
        kart->items[use] = SIM_NO_ITEM;
        kart->item_wait = ITEM_GAP_SECONDS;
        kart->result.items_used++;
        if (item == SIM_BOOST) {
            sim_boost(kart, BOOST_FACTOR, BOOST_SECONDS);
        } else if (item == SIM_SHIELD) {
            kart->shield = SHIELD_SECONDS;
        } else {
            throw_item(game, index, item);
        }
    }
    bool trails = able && hold >= 0 && hold < SIM_SLOTS && is_thrown(kart->items[hold]);
    kart->trailing = trails ? hold : -1;
}

static void hit(sim_game *game, const sim_shot *shot, int32_t victim) {
    sim_kart *kart = &game->karts[victim];
    bool from_behind = v3_dot(shot->velocity, kart->forward) > 0.5f * v3_length(shot->velocity);
    if (kart->immune > 0.0f) {
        return;
    }
    if (kart->shield > 0.0f) {
        kart->shield = 0.0f;
        kart->result.hits_blocked++;
    } else if (kart->trailing >= 0 && from_behind) {
        kart->items[kart->trailing] = SIM_NO_ITEM;
        kart->trailing = -1;
        kart->result.hits_blocked++;
    } else {
        /* A kart in the air keeps its speed, so that a hit does not also throw it into a gap. */
        kart->velocity = v3_scale(kart->velocity, kart->airborne ? 1.0f : HIT_SPEED_KEPT);
        kart->spinning = SPIN_SECONDS;
        kart->immune = SPIN_SECONDS + IMMUNE_SECONDS;
        kart->boost = 0.0f;
        kart->result.hits_taken++;
        kwit_racer by = shot->owner >= 0 ? game->karts[shot->owner].racer : (kwit_racer){0};
        sim_check(game, kwit_race_report_hit(game->race, kart->racer, by, (int32_t)shot->item));
        if (shot->owner >= 0 && shot->owner != victim) {
            game->karts[shot->owner].result.hits_given++;
        }
    }
}

/* Whether the two passed within reach at any time in this step. */
static bool struck(const sim_game *game, const sim_shot *shot, const sim_kart *kart) {
    kwit_v3 back = v3_scale(v3_sub(kart->velocity, shot->velocity), game->desc.dt);
    kwit_v3 apart = sim_between(kart->position, shot->position);
    float when = kwit_clampf(-v3_dot(apart, back) / v3_dot(back, back), 0.0f, 1.0f);
    kwit_v3 gap = sim_from_spine(kart, sim_moved(shot->position, back, when));
    return v3_dot(gap, gap) < kwit_squaref(SHOT_LENGTHS * game->length + 0.5f * kart->vehicle.width);
}

static bool hits_a_kart(sim_game *game, const sim_shot *shot) {
    double place = kwit_track_progress_at(game->desc.track, shot->ground.location);
    /* Wide, since progress runs faster than distance on a shortcut or inside a hairpin. */
    double window = 3.0f * (game->length + (SHELL_SPEED + 1.0f) * game->top_speed * game->desc.dt);
    int32_t first = sim_first_from(game, place - window);
    for (int32_t k = 0; k < game->kart_count && k < MOST_VICTIMS; k++) {
        const sim_rank *rank = &game->order[(first + k) % game->kart_count];
        if (fabs(sim_shorter_way(game, rank->lap_place - place)) > window) {
            break;
        }
        const sim_kart *kart = &game->karts[rank->kart];
        bool own = rank->kart == shot->owner && (shot->item != SIM_TRAP || shot->age < ARMING_SECONDS);
        if (!own && !sim_is_ghost(kart) && struck(game, shot, kart)) {
            hit(game, shot, rank->kart);
            return true;
        }
    }
    return false;
}

/* Along the road, edging over to its target's side, and straight at the target once that is near. */
static kwit_v3 homing_direction(const sim_game *game, sim_shot *shot) {
    const sim_ground *ground = &shot->ground;
    float offset = 0.0f;
    if (shot->target >= 0 && sim_is_ghost(&game->karts[shot->target])) {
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
    const sim_ground *ground = &shot->ground;
    int side = ground->location.offset >= 0.0f ? 0 : 1;
    bool outside = fabsf(ground->location.offset) > ground->width[side] + ground->run_off[side];
    if ((ground->off_road && outside && ground->edge[side] != KWIT_EDGE_OPEN) ||
        sim_gate_shut(game, KWIT_GATE_BARRIER, ground->location)) {
        return true;
    }
    for (int32_t i = game->clock->prop_count - 1; i >= 0 && game->props[i].kind == SIM_OBSTACLE; i--) {
        kwit_v3 to = sim_between(shot->position, game->props[i].position);
        if (v3_dot(to, to) < kwit_squaref(game->props[i].radius + SHOT_LENGTHS * game->length)) {
            return true;
        }
    }
    return false;
}

/* A shell skims the surface, over gaps too. */
static void fly(sim_game *game, sim_shot *shot) {
    sim_ground *ground = &shot->ground;
    kwit_v3 direction = shot->item == SIM_HOMING_SHELL ? homing_direction(game, shot) : shot->velocity;
    direction = v3_unit(sim_flattened(direction, ground->up), ground->forward);
    shot->velocity = v3_scale(direction, ITEMS[shot->item].speed * game->top_speed);
    shot->position = sim_moved(shot->position, shot->velocity, game->desc.dt);
    sim_follow_ground(game, shot->position, ground);
    shot->position = sim_moved(shot->position, ground->up, -ground->location.height);
    kwit_hazard_desc desc = describe(game, shot);
    sim_check(game, kwit_race_set_hazard(game->race, shot->hazard, &desc));
}

void sim_run_shots(sim_game *game) {
    for (int32_t i = game->clock->shot_count - 1; i >= 0; i--) {
        sim_shot *shot = &game->shots[i];
        bool flies = shot->item != SIM_TRAP;
        shot->age += game->desc.dt;
        if (flies) {
            fly(game, shot);
        }
        if (hits_a_kart(game, shot) || shot->age > ITEMS[shot->item].seconds ||
            (flies && is_stopped(game, shot))) {
            remove_shot(game, i);
        }
    }
}
