/* The frame that every racer reads: bodies, hazards, items and the changing parts of the track. It is frozen
 * from kwit_world_index to the end of the update. */
#ifndef KWIT_WORLD_WORLD_H
#define KWIT_WORLD_WORLD_H

#include "world/body.h"
#include "world/order.h"

enum {
    KWIT_MAX_ITEMS = 64, /* the empty slot's 0 included */
    KWIT_MAX_BUTTONS = 32,
    KWIT_MOST_FORMATION_LAPS = 100,
};

#define KWIT_NOBODY UINT32_MAX /* in place of a racer's id */

/* What an item is good for, read from its figures rather than from the name of its role. */
typedef struct kwit_item {
    const char *name, *role;
    float role_code, name_code; /* as category inputs read them */
    float speed, range, homing, area, boost, duration, blast, fade;
    int32_t charges;
    bool forwards, backwards, can_hold, aims_itself, passes_on_touch;
    kwit_item_hits hits;
    const struct kwit_item *backwards_item; /* what it is when sent backwards; NULL if it is the same */
} kwit_item;

/* A kwit_meter_desc. */
typedef struct kwit_meter {
    const char *name, *role;
    float name_code, role_code; /* as category inputs read them */
    int32_t button;
    float capacity, drain, boost, acceleration, linger, fade, refill, drift_refill;
} kwit_meter;

typedef struct kwit_meter_pickup {
    int32_t meter;
    float tag_code; /* as a category */
    float amount;
} kwit_meter_pickup;

typedef struct kwit_hazard_state {
    uint32_t generation; /* odd while in use */
    uint32_t serial;     /* how many hazards came before it */
    kwit_hazard_kind kind;
    uint32_t owner, target; /* racers' ids */
    kwit_v3 position, velocity;
    float radius, strength;
    float age; /* s */
    kwit_place place;
    float lap_progress;
} kwit_hazard_state;

/* In a fixed trap's serial, whose other bits are the index of its spot. */
#define KWIT_FIXED_TRAP_BIT 0x80000000u

typedef struct kwit_spot_state {
    double ready_at; /* s on the world's clock */
    int32_t item;
} kwit_spot_state;

typedef struct kwit_gate_state {
    double changes_at; /* s on the world's clock; negative when not known */
    bool shut;
} kwit_gate_state;

typedef struct kwit_rolling_state {
    float pace_speed; /* m/s; 0 unless a rolling start is under way */
    float green_at;   /* m; the leader's progress at which it ends by itself */
    int32_t formation_laps;
} kwit_rolling_state;

/* The world's few changing numbers, apart from its arrays. */
typedef struct kwit_world_state {
    double clock; /* s */
    uint64_t tick;
    int32_t racer_count;  /* in `ring` and `ranking` */
    int32_t hazard_count; /* in `hazard_ring` */
    int32_t free_hazard;  /* no slot before this is free */
    uint32_t hazards_added;
    float widest_hazard; /* m, its radius */
    kwit_rolling_state rolling;
} kwit_world_state;

/* What the game told of its own rules, in kwit_race_desc. */
typedef struct kwit_game_rules {
    int32_t item_slots;
    float slipstream_gain, slipstream_lengths;
    float side_lane_cost;
    float warp_seconds;
    bool can_warp, box_replaces_item, boosts_add_up;
} kwit_game_rules;

typedef struct kwit_world {
    const kwit_track *track;
    uint64_t seed;
    int32_t laps;
    int32_t max_racers, max_hazards;
    kwit_item items[KWIT_MAX_ITEMS];
    int32_t item_count;
    float buttons[KWIT_MAX_BUTTONS]; /* their names, as categories */
    int32_t button_count;
    kwit_meter meters[KWIT_METERS];
    kwit_meter_pickup meter_pickups[KWIT_METER_PICKUPS];
    int32_t meter_count, meter_pickup_count;
    kwit_game_rules rules;
    bool has_jumps;

    kwit_world_state *state;
    kwit_body *bodies;                    /* by slot */
    const struct kwit_vehicle **vehicles; /* by slot, as the game told them; not saved */
    kwit_ordered *ring;                   /* by progress within the lap: the spatial index */
    int32_t *ring_position;               /* by slot */
    kwit_ordered *ranking;                /* the leader first */
    /* By slot. From `max_hazards` on come the track's fixed traps, in their order along the lap. Those never
     * change, and are not in `hazard_ring`. */
    kwit_hazard_state *hazards;
    int32_t fixed_trap_count;
    kwit_ordered *hazard_ring;
    /* What racers look through: `hazard_ring` and the fixed traps as of the latest update, less any hazard
     * that lies on top of its like. Its length near any place is then bounded by the room there, however many
     * hazards are heaped up. */
    kwit_ordered *distinct_hazards;
    int32_t distinct_count;
    kwit_spot_state *spots;
    kwit_gate_state *gates;
} kwit_world;

/* Takes the arrays that the track and the two limits call for. */
bool kwit_world_allocate(kwit_world *world, kwit_arena *arena);

/* A body enters the index with its first state, and must leave before its slot is cleared. */
void kwit_world_enter(kwit_world *world, int32_t slot);
void kwit_world_leave(kwit_world *world, int32_t slot);

/* Sorts the hazards along the lap, and lists the distinct ones. */
void kwit_world_sort_hazards(kwit_world *world);
/* Sorts the racers along the lap. */
void kwit_world_sort_racers(kwit_world *world);
/* After every body has been observed: advances the clock, and sorts and ranks. */
void kwit_world_index(kwit_world *world, float dt);

/* Whether a hazard will be there in `seconds`. A fixed trap is gone for a while after somebody has hit it. */
static inline bool kwit_hazard_is_there(const kwit_world *world, const kwit_hazard_state *hazard,
                                        float seconds) {
    return !(hazard->serial & KWIT_FIXED_TRAP_BIT) ||
           world->spots[hazard->serial & ~KWIT_FIXED_TRAP_BIT].ready_at <= world->state->clock + seconds;
}

/* A walk over the entries of `ring` or `distinct_hazards` that lie on one stretch of the lap. */
typedef struct kwit_ring_walk {
    const kwit_ordered *ring;
    int32_t count, first, done;
    double end;       /* m along the lap, which may be past the start line */
    float lap_length; /* m; infinite on a stage */
} kwit_ring_walk;

/* `from` is in metres along the lap, and may lie before the start line. */
kwit_ring_walk kwit_ring_walk_from(const kwit_world *world, const kwit_ordered *ring, int32_t count,
                                   float from, float length);
/* NULL at the end. */
const kwit_ordered *kwit_ring_next(kwit_ring_walk *walk);

/* The shorter way round a loop, for a difference of distances on a strip. */
static inline float kwit_strip_gap(const kwit_strip *strip, float difference) {
    if (!strip->closed) {
        return difference;
    }
    float half = 0.5f * strip->length;
    if (difference > half) {
        return difference - strip->length;
    }
    return difference < -half ? difference + strip->length : difference;
}

static inline const kwit_strip *kwit_main_strip(const kwit_world *world) {
    return &world->track->ribbons[0].strip;
}

#endif
