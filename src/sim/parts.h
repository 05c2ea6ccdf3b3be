/* How the game's files call each other. */
#ifndef KWIT_SIM_PARTS_H
#define KWIT_SIM_PARTS_H

#include "base/space.h"
#include "sim/rules.h"
#include "sim/sim.h"

/* Whom a kart touches, beside other karts, which go by their index. Props count down from the last. */
enum {
    TOUCH_WALL = -1,
    TOUCH_FIRST_PROP = -2,
};

static inline kwit_v3 sim_between(kwit_vec3 from, kwit_vec3 to) {
    return v3((float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z));
}
static inline kwit_vec3 sim_moved(kwit_vec3 point, kwit_v3 direction, float amount) {
    kwit_v3 by = v3_scale(direction, amount);
    return (kwit_vec3){point.x + by.x, point.y + by.y, point.z + by.z};
}
/* The part of `v` that is square to a unit vector. */
static inline kwit_v3 sim_flattened(kwit_v3 v, kwit_v3 normal) {
    return v3_move(v, normal, -v3_dot(v, normal));
}
static inline kwit_vec3 sim_point_out(const sim_game *game, kwit_vec3 point) {
    return kwit_axes_out(game->desc.host.axes, point);
}
static inline kwit_vec3 sim_point_in(const sim_game *game, kwit_vec3 point) {
    return kwit_axes_in(game->desc.host.axes, point);
}
static inline kwit_vec3 sim_vector_out(const sim_game *game, kwit_v3 v) {
    return sim_point_out(game, (kwit_vec3){v.x, v.y, v.z});
}
static inline kwit_v3 sim_vector_in(const sim_game *game, kwit_vec3 v) {
    kwit_vec3 in = sim_point_in(game, v);
    return v3((float)in.x, (float)in.y, (float)in.z);
}
static inline kwit_v3 sim_against_gravity(const sim_ground *ground) {
    return ground->holds ? ground->up : v3(0.0f, 0.0f, 1.0f);
}
/* What a kart was doing ends when it is put down, or carried on rails. */
static inline void sim_let_go(sim_kart *kart) {
    kart->wheel = kart->yaw_rate = kart->engine = kart->drift_seconds = kart->clearance = 0.0f;
    kart->drift = 0;
}
static inline bool sim_is_ghost(const sim_kart *kart) {
    return kart->ghost > 0.0f || kart->result.finished;
}
static inline bool sim_is_stunned(const sim_kart *kart) {
    return kart->spinning > 0.0f || kart->warping > 0.0f;
}
/* One use of the item in a slot is gone, and the item with its last. */
static inline void sim_spend_charge(const sim_game *game, sim_kart *kart, int32_t slot) {
    int32_t left =
        kart->charges[slot] > 0 ? kart->charges[slot] : game->desc.items[kart->items[slot]].charges;
    kart->charges[slot] = kwit_maxi(left - 1, 0);
    if (kart->charges[slot] == 0) {
        kart->items[slot] = SIM_NO_ITEM;
    }
}
/* Remembers the first call that the library refused. */
static inline void sim_check(sim_game *game, kwit_status status) {
    if (status != KWIT_OK && game->clock->status == KWIT_OK) {
        game->clock->status = status;
    }
}

/* pad.c */
int32_t sim_delay_steps(const kwit_vehicle *vehicle, float dt);
void sim_read_pad(sim_game *game, int32_t index);

/* drive.c */
float sim_speed_factor(const sim_kart *kart);
void sim_boost(sim_kart *kart, float factor, float seconds);
void sim_drive(const sim_game *game, sim_kart *kart);

/* ground.c */
void sim_read_ground(const sim_game *game, kwit_location location, sim_ground *ground);
void sim_follow_ground(const sim_game *game, kwit_vec3 point, sim_ground *ground);
kwit_location sim_find_level(const sim_game *game, kwit_vec3 point, kwit_v3 forward, bool any_level);
void sim_stand(const sim_game *game, sim_kart *kart, kwit_location location, kwit_v3 forward, float speed);
bool sim_gate_shut(const sim_game *game, kwit_gate_kind kind, kwit_location location);
/* False when the kart has fallen off the track. */
bool sim_move(sim_game *game, sim_kart *kart);
void sim_run_gates(sim_game *game);

/* contact.c */
void sim_note_touch(const sim_game *game, sim_kart *kart, int32_t with);
void sim_bounce(sim_kart *kart, kwit_v3 normal, kwit_v3 surface_velocity);
/* From the nearest point of a kart's spine to `point`; its body is all within half its width of the spine. */
kwit_v3 sim_from_spine(const sim_kart *kart, kwit_vec3 point);
void sim_sort_karts(sim_game *game);
/* The index in `order` of the first kart at or after a place in the lap. */
int32_t sim_first_from(const sim_game *game, double lap_place);
void sim_meet_karts(sim_game *game);

/* props.c */
int32_t sim_box_room(void);
void sim_place_props(sim_game *game);
void sim_run_props(sim_game *game);
void sim_meet_props(sim_game *game, int32_t index);

/* items.c */
void sim_describe_items(sim_game *game);
void sim_open_box(sim_game *game, int32_t index);
void sim_use_items(sim_game *game, int32_t index);

/* shots.c */
void sim_throw(sim_game *game, int32_t index, sim_item item, bool backwards);
void sim_run_shots(sim_game *game);

/* hits.c */
/* `attacker` is a kart or -1. A trailed item stops only what is `from_behind`. */
void sim_hit(sim_game *game, int32_t victim, int32_t attacker, sim_item item, bool from_behind);
/* For a trap that is part of the track. */
void sim_spring_trap(sim_game *game, int32_t victim);
/* The first kart that is still racing and is no ghost, or -1. */
int32_t sim_find_leader(const sim_game *game);
void sim_strike(sim_game *game, int32_t index, sim_item item);

/* meters.c */
void sim_describe_meters(sim_game *game, const sim_racer *racers);
void sim_tell_meters(sim_game *game);
void sim_run_meters(const sim_game *game, sim_kart *kart);
/* Whether the spots with this tag refill any meter. */
bool sim_is_pickup(const sim_game *game, const char *tag);
void sim_refill(const sim_game *game, sim_kart *kart, const char *tag);

/* inputs.c */
void sim_tell_inputs(sim_game *game);

/* course.c */
/* A difference of two places in the lap, by the shorter way round. */
double sim_shorter_way(const sim_game *game, double difference);
void sim_line_up(sim_game *game, const sim_racer *racers);
void sim_count_progress(sim_game *game, sim_kart *kart);
void sim_warp(sim_game *game, sim_kart *kart, bool fell);

/* replay.c */
/* After sim_line_up. */
void sim_line_up_replays(sim_game *game);
void sim_run_replay(sim_game *game, int32_t index);

/* rolling.c */
/* After sim_line_up. Fails, with the cause in `error`, if the field does not fit. */
kwit_status sim_line_up_to_roll(sim_game *game, const sim_racer *racers, kwit_error *error);

#endif
