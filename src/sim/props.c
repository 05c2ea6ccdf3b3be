/* What stands on the track: obstacles, traps, item boxes, boost pads and the cans that refill meters. */
#include "sim/parts.h"

#include <string.h>

enum {
    MOST_ROWS = 8,
    ROW_BOXES = 4,
    ROW_TRIES = 12, /* places tried for each row */
};

#define NEVER_SECONDS 1e6f
#define BOX_TAG "item_box"

int32_t sim_box_room(void) {
    return MOST_ROWS * ROW_BOXES;
}

static kwit_hazard_desc describe(const sim_game *game, const sim_prop *prop) {
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    desc.kind = prop->kind == SIM_OBSTACLE ? KWIT_HAZARD_SOLID : KWIT_HAZARD_PICKUP;
    desc.position = sim_point_out(game, prop->position);
    desc.velocity = sim_vector_out(game, prop->velocity);
    desc.radius = prop->radius;
    return desc;
}

static void announce(sim_game *game, sim_prop *prop) {
    kwit_hazard_desc desc = describe(game, prop);
    sim_check(game, kwit_race_add_hazard(game->race, &desc, &prop->hazard));
}

static void forget_clearances(sim_game *game) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        game->karts[i].clearance = 0.0f;
    }
}

int32_t sim_add_obstacle(sim_game *game, sim_obstacle obstacle) {
    if (game->clock->prop_count == game->prop_room) {
        return -1;
    }
    if (obstacle.any_level) {
        kwit_location location = sim_find_level(game, obstacle.at, v3(0.0f, 0.0f, 0.0f), true);
        location.height = 0.0f;
        obstacle.at.z = sim_point_in(game, kwit_track_point_at(game->desc.track, location)).z;
    }
    sim_prop *prop = &game->props[game->clock->prop_count];
    *prop = (sim_prop){.kind = SIM_OBSTACLE, .position = obstacle.at, .radius = obstacle.radius, .spot = -1};
    announce(game, prop);
    forget_clearances(game);
    return game->clock->prop_count++;
}

void sim_move_obstacle(sim_game *game, int32_t prop, kwit_vec3 at, kwit_v3 velocity, float radius) {
    sim_prop *obstacle = &game->props[prop];
    obstacle->position = at;
    obstacle->velocity = velocity;
    obstacle->radius = radius;
    kwit_hazard_desc desc = describe(game, obstacle);
    sim_check(game, kwit_race_set_hazard(game->race, obstacle->hazard, &desc));
    forget_clearances(game);
}

/* Across the straightest road in the stretch that starts at `from`. */
static void place_row(sim_game *game, sim_prop_kind kind, float from, float stretch) {
    kwit_location best = {.distance = -1.0f};
    kwit_road road = {.size = sizeof road};
    float least = INFINITY;
    for (int i = 0; i < ROW_TRIES; i++) {
        kwit_location at = {.distance = from + stretch * (float)i / ROW_TRIES};
        kwit_track_get_road(game->desc.track, at, &road);
        /* The step keeps rounding from choosing between equal straights. */
        float bend = floorf(fabsf(road.curvature) * game->length * 200.0f);
        if (!road.gap && bend < least) {
            least = bend;
            best = at;
        }
    }
    if (best.distance < 0.0f) {
        return;
    }
    kwit_track_get_road(game->desc.track, best, &road);
    float width = road.left_width + road.right_width;
    int32_t count = (int32_t)kwit_clampf(width / (1.2f * game->length), 1.0f, ROW_BOXES);
    for (int32_t i = 0; i < count; i++) {
        best.offset = road.left_width - width * ((float)i + 0.75f) / ((float)count + 0.5f);
        sim_prop *box = &game->props[game->clock->prop_count++];
        *box = (sim_prop){.kind = kind, .radius = BOX_LENGTHS * game->length, .spot = -1};
        box->position = sim_point_in(game, kwit_track_point_at(game->desc.track, best));
        announce(game, box);
    }
}

/* False for a tag that means nothing in this game. With no items, a box that refills a meter is a can. */
static bool find_kind(const sim_game *game, const char *tag, sim_prop_kind *kind) {
    if (game->desc.boxes && strcmp(tag, BOX_TAG) == 0) {
        *kind = SIM_BOX;
        return true;
    }
    if (strcmp(tag, "fixed_trap") == 0) {
        *kind = SIM_FIXED_TRAP;
        return true;
    }
    *kind = strcmp(tag, "boost_pad") == 0 ? SIM_PAD : SIM_CAN;
    return *kind == SIM_PAD || sim_is_pickup(game, tag);
}

void sim_place_props(sim_game *game) {
    bool has_boxes = false;
    sim_prop_kind kind = SIM_BOX;
    for (int32_t i = 0; i < game->track.spot_count; i++) {
        kwit_spot_info spot = {.size = sizeof spot};
        kwit_track_get_spot(game->desc.track, i, &spot);
        bool box = strcmp(spot.tag, BOX_TAG) == 0;
        has_boxes |= box;
        if (find_kind(game, spot.tag, &kind)) {
            game->props[game->clock->prop_count++] = (sim_prop){
                .kind = kind,
                .position = sim_point_in(game, spot.position),
                .radius = spot.radius,
                .spot = i,
            };
        } else if (box) {
            sim_check(game, kwit_race_set_spot(game->race, i, NEVER_SECONDS, 0));
        }
    }
    if (!has_boxes && find_kind(game, BOX_TAG, &kind)) {
        float length = (float)game->track.length;
        float wanted = length / (BOX_SPACING_SECONDS * game->top_speed) + 0.5f;
        int32_t rows = (int32_t)kwit_clampf(wanted, 1.0f, MOST_ROWS);
        float spacing = length / (float)rows;
        for (int32_t row = 0; row < rows; row++) {
            place_row(game, kind, spacing * ((float)row + 0.3f), spacing * 0.4f);
        }
    }
}

void sim_run_props(sim_game *game) {
    float dt = game->desc.dt;
    for (int32_t i = 0; i < game->clock->prop_count; i++) {
        sim_prop *prop = &game->props[i];
        if (prop->wait > 0.0f) {
            prop->wait -= dt;
            if (prop->wait <= 0.0f && prop->spot < 0) {
                announce(game, prop);
            }
        } else if (prop->kind == SIM_OBSTACLE && v3_dot(prop->velocity, prop->velocity) > 0.0f) {
            sim_move_obstacle(game, i, sim_moved(prop->position, prop->velocity, dt), prop->velocity,
                              prop->radius);
        }
    }
}

static const char *tag_of(const sim_game *game, const sim_prop *prop) {
    kwit_spot_info spot = {.size = sizeof spot, .tag = BOX_TAG};
    if (prop->spot >= 0) {
        kwit_track_get_spot(game->desc.track, prop->spot, &spot);
    }
    return spot.tag;
}

/* Or a can. */
static void take_box(sim_game *game, int32_t index, sim_prop *box) {
    sim_kart *kart = &game->karts[index];
    float *kart_wait = box->kind == SIM_BOX ? &kart->box_wait : &kart->refill_wait;
    if (box->wait > 0.0f || *kart_wait > 0.0f || kart->result.finished) {
        return;
    }
    box->wait = BOX_RETURN_SECONDS;
    *kart_wait = BOX_ROW_SECONDS;
    if (box->spot < 0) {
        sim_check(game, kwit_race_remove_hazard(game->race, box->hazard));
    } else {
        sim_check(game, kwit_race_set_spot(game->race, box->spot, box->wait, 0));
    }
    sim_refill(game, kart, tag_of(game, box));
    if (box->kind == SIM_BOX) {
        sim_open_box(game, index);
    }
}

static void cross_pad(const sim_game *game, sim_kart *kart, const sim_prop *pad) {
    sim_boost(kart, BOOST_FACTOR, PAD_SECONDS);
    if (kart->refill_wait <= 0.0f && sim_is_pickup(game, tag_of(game, pad))) {
        kart->refill_wait = BOX_ROW_SECONDS;
        sim_refill(game, kart, tag_of(game, pad));
    }
}

static void spring_trap(sim_game *game, int32_t index, sim_prop *trap) {
    if (trap->wait <= 0.0f && !game->karts[index].airborne) {
        trap->wait = BOX_RETURN_SECONDS;
        sim_check(game, kwit_race_set_spot(game->race, trap->spot, trap->wait, 0));
        sim_spring_trap(game, index);
    }
}

static void touch_prop(sim_game *game, int32_t index, int32_t which) {
    sim_kart *kart = &game->karts[index];
    sim_prop *prop = &game->props[which];
    float reach = prop->radius + 0.5f * kart->vehicle.width;
    /* Props are columns, so it does not matter how high above the road a designer put one. */
    kwit_v3 to = sim_flattened(sim_from_spine(kart, prop->position), kart->up);
    if (prop->kind != SIM_OBSTACLE) {
        /* Back along this step's travel too, so that a long step skips nothing. */
        kwit_v3 travel = v3_scale(kart->velocity, -game->desc.dt);
        to = v3_move(to, travel, -kwit_clampf(v3_dot(to, travel) / v3_dot(travel, travel), 0.0f, 1.0f));
    }
    float depth = reach - v3_length(to);
    bool before_green = game->clock->time <= 0.0; /* boxes and pads are off until then */
    if (depth <= 0.0f || (before_green && prop->kind != SIM_OBSTACLE)) {
        return;
    }
    if (prop->kind == SIM_BOX || prop->kind == SIM_CAN) {
        take_box(game, index, prop);
    } else if (prop->kind == SIM_FIXED_TRAP) {
        spring_trap(game, index, prop);
    } else if (prop->kind == SIM_PAD) {
        if (!kart->airborne && !sim_is_stunned(kart)) {
            cross_pad(game, kart, prop);
        }
    } else {
        kwit_v3 normal = v3_scale(v3_unit(to, kart->forward), -1.0f);
        kart->position = sim_moved(kart->position, normal, depth);
        sim_bounce(kart, normal, prop->velocity);
        sim_note_touch(game, kart, TOUCH_FIRST_PROP - which);
    }
}

/* Looks at the props only when the kart has gone as far as the nearest one was. */
void sim_meet_props(sim_game *game, int32_t index) {
    sim_kart *kart = &game->karts[index];
    float travel = sim_speed(kart) * game->desc.dt;
    kart->clearance -= travel;
    if (kart->clearance > 0.0f) {
        return;
    }
    kart->clearance = (float)game->track.length;
    for (int32_t i = 0; i < game->clock->prop_count; i++) {
        const sim_prop *prop = &game->props[i];
        kwit_v3 to = sim_between(kart->position, prop->position);
        float reach = prop->radius + game->length + travel;
        if (v3_dot(to, to) >= kwit_squaref(kart->clearance + reach)) {
            continue;
        }
        float clear = v3_length(to) - reach;
        kart->clearance = kwit_maxf(clear, 0.0f);
        if (clear <= 0.0f) {
            touch_prop(game, index, i);
        }
    }
}
