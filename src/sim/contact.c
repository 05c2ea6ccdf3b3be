/* Karts against each other: collisions and the slipstream. A kart is a capsule. Pairs come from a list kept
 * in lap order, so the cost is linear, and two roads that cross in plan are a bridge. */
#include "sim/parts.h"

enum {
    MOST_NEIGHBOURS = 48 /* looked at ahead of one kart; only a heap of karts has more in range */
};

void sim_note_touch(const sim_game *game, sim_kart *kart, int32_t with) {
    double now = game->clock->time;
    sim_touch *oldest = &kart->touches[0];
    kart->touching = true;
    for (int i = 0; i < SIM_TOUCHES; i++) {
        sim_touch *touch = &kart->touches[i];
        if (touch->with == with && now < touch->until) {
            touch->until = now + EPISODE_SECONDS;
            return;
        }
        if (touch->until < oldest->until) {
            oldest = touch;
        }
    }
    *oldest = (sim_touch){with, now + EPISODE_SECONDS};
    kart->result.contacts += !kart->result.finished;
}

/* The change of velocity from a blow of `closing` speed, with friction against the `relative` velocity. */
static kwit_v3 blow(kwit_v3 normal, kwit_v3 relative, float closing, float friction) {
    float push = closing * (1.0f + BOUNCE);
    kwit_v3 sliding = sim_flattened(relative, normal);
    float slide = v3_length(sliding);
    float lost = slide > 0.0f ? kwit_minf(friction * push / slide, 1.0f) : 0.0f;
    return v3_move(v3_scale(normal, push), sliding, -lost);
}

void sim_bounce(sim_kart *kart, kwit_v3 normal, kwit_v3 surface_velocity) {
    kwit_v3 relative = v3_sub(kart->velocity, surface_velocity);
    float closing = -v3_dot(relative, normal);
    if (closing <= 0.0f) {
        return;
    }
    kart->velocity = v3_add(kart->velocity, blow(normal, relative, closing, WALL_FRICTION));
    /* A glancing blow at speed swings the nose along the wall; a square or a gentle one does not. */
    float into = -v3_dot(kart->forward, normal);
    float force = kwit_rampf(closing / kart->vehicle.top_speed, 0.0f, HARD_KNOCK);
    if (into > 0.0f) {
        float swing = into * force * (1.0f - kwit_rampf(into, GLANCING_SINE, SQUARE_SINE));
        kart->forward =
            v3_unit(sim_flattened(v3_move(kart->forward, normal, swing), kart->up), kart->forward);
    }
    if (force >= 1.0f) {
        kart->drift = 0;
        kart->drift_seconds = 0.0f;
    }
}

static float half_spine(const sim_kart *kart) {
    return 0.5f * kwit_maxf(kart->vehicle.length - kart->vehicle.width, 0.0f);
}

kwit_v3 sim_from_spine(const sim_kart *kart, kwit_vec3 point) {
    kwit_v3 to = sim_between(kart->position, point);
    float half = half_spine(kart);
    return v3_move(to, kart->forward, -kwit_clampf(v3_dot(to, kart->forward), -half, half));
}

/* From the nearest point of a's spine to that of b's; `apart` is from centre to centre. */
static kwit_v3 between_spines(const sim_kart *a, const sim_kart *b, kwit_v3 apart) {
    float half_a = half_spine(a);
    float half_b = half_spine(b);
    float aligned = v3_dot(a->forward, b->forward);
    float along_a = v3_dot(apart, a->forward);
    float along_b = v3_dot(apart, b->forward);
    float skew = 1.0f - aligned * aligned;
    bool parallel = skew <= 1e-4f;
    float crossing = parallel ? along_a : (along_a - aligned * along_b) / skew;
    float s = kwit_clampf(crossing, -half_a, half_a);
    float t = kwit_clampf(s * aligned - along_b, -half_b, half_b);
    s = kwit_clampf(t * aligned + along_a, -half_a, half_a);
    return v3_move(v3_move(apart, b->forward, t), a->forward, -s);
}

static void collide(sim_game *game, int32_t first, int32_t second, kwit_v3 apart) {
    sim_kart *a = &game->karts[first];
    sim_kart *b = &game->karts[second];
    kwit_v3 gap = between_spines(a, b, apart);
    float depth = 0.5f * (a->vehicle.width + b->vehicle.width) - v3_length(gap);
    if (depth <= 0.0f) {
        return;
    }
    kwit_v3 normal = v3_unit(sim_flattened(gap, a->up), v3_cross(a->up, a->forward));
    /* A kart weighs as much as its footprint. */
    float mass_a = a->vehicle.length * a->vehicle.width;
    float mass_b = b->vehicle.length * b->vehicle.width;
    float share_b = mass_a / (mass_a + mass_b);
    a->position = sim_moved(a->position, normal, -depth * (1.0f - share_b));
    b->position = sim_moved(b->position, normal, depth * share_b);
    a->clearance -= depth;
    b->clearance -= depth;
    kwit_v3 relative = v3_sub(b->velocity, a->velocity);
    float closing = -v3_dot(relative, normal);
    if (closing > 0.0f) {
        kwit_v3 change = blow(normal, relative, closing, KART_FRICTION);
        a->velocity = v3_move(a->velocity, change, share_b - 1.0f);
        b->velocity = v3_move(b->velocity, change, share_b);
    }
    sim_note_touch(game, a, second);
    sim_note_touch(game, b, first);
}

static bool in_wake(const sim_kart *follower, const sim_kart *leader, kwit_v3 apart) {
    float behind = v3_dot(apart, leader->forward);
    if (behind < leader->vehicle.length || behind > TOW_LENGTHS * leader->vehicle.length) {
        return false;
    }
    float least = TOW_LEAST_SPEED * follower->vehicle.top_speed;
    return v3_dot(apart, apart) - behind * behind < kwit_squaref(TOW_WIDTHS * leader->vehicle.width) &&
           v3_dot(follower->velocity, leader->forward) > least &&
           v3_dot(leader->velocity, leader->forward) > least;
}

/* By insertion, since the order hardly changes from step to step. */
void sim_sort_karts(sim_game *game) {
    sim_rank *order = game->order;
    for (int32_t i = 0; i < game->kart_count; i++) {
        sim_rank rank = {game->karts[order[i].kart].lap_place, order[i].kart};
        int32_t at = i;
        for (; at > 0 && order[at - 1].lap_place > rank.lap_place; at--) {
            order[at] = order[at - 1];
        }
        order[at] = rank;
    }
}

int32_t sim_first_from(const sim_game *game, double lap_place) {
    if (lap_place < 0.0 && game->track.closed) {
        lap_place += game->track.length;
    }
    int32_t low = 0;
    int32_t high = game->kart_count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (game->order[middle].lap_place < lap_place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low % game->kart_count;
}

static void meet_those_ahead(sim_game *game, int32_t rank) {
    int32_t count = game->kart_count;
    int32_t first = game->order[rank].kart;
    sim_kart *a = &game->karts[first];
    for (int32_t k = 1; k < count && k <= MOST_NEIGHBOURS; k++) {
        bool wraps = rank + k >= count;
        const sim_rank *other = &game->order[(rank + k) % count];
        double gap = other->lap_place - game->order[rank].lap_place + (wraps ? game->track.length : 0.0);
        if (gap > TOW_LENGTHS * game->length || (wraps && !game->track.closed)) {
            return;
        }
        const sim_kart *b = &game->karts[other->kart];
        if (sim_is_ghost(b) || b->on_rails) {
            continue;
        }
        kwit_v3 apart = sim_between(a->position, b->position);
        a->sheltered = a->sheltered || in_wake(a, b, apart);
        if (v3_dot(apart, apart) < game->length * game->length) {
            collide(game, first, other->kart, apart);
        }
    }
}

void sim_meet_karts(sim_game *game) {
    float dt = game->desc.dt;
    for (int32_t rank = 0; rank < game->kart_count; rank++) {
        sim_kart *kart = &game->karts[game->order[rank].kart];
        kart->sheltered = false;
        if (!sim_is_ghost(kart) && !kart->on_rails) {
            meet_those_ahead(game, rank);
        }
        float change = kart->sheltered ? dt / TOW_RISE_SECONDS : -dt / TOW_FADE_SECONDS;
        kart->tow = kwit_clampf(kart->tow + change, 0.0f, 1.0f);
    }
}
