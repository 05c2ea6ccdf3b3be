/* A race: the game tells it where every racer is, and gets back each bot's controls.
 *
 *     kwit_race_set_state(race, racer, &state);    for each racer, players too
 *     kwit_race_update(race, dt);
 *     kwit_race_get_controls(race, racer, &controls);
 *
 * A call that fails changes nothing, and kwit_race_error() says why. One thread at a time may use a race. */
#ifndef KARTWIT_RACE_H
#define KARTWIT_RACE_H

#include <kartwit/behaviour.h>
#include <kartwit/line.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_race kwit_race;

/* Handles. All zero is never valid. */
typedef struct kwit_racer {
    uint32_t slot, generation;
} kwit_racer;
typedef struct kwit_hazard {
    uint32_t slot, generation;
} kwit_hazard;

/* Loads a behaviour that may use the racing inputs and manoeuvres. A bare name of a shipped one
 * ("racer.yaml", "hard.yaml") that is not a readable file comes from the library, here and in `extends`. */
KWIT_API kwit_behaviour *kwit_racing_load(const char *path, const kwit_host *host, kwit_error *error);
/* From memory; `name` is shown in messages, and anchors `extends`. */
KWIT_API kwit_behaviour *kwit_racing_parse(const char *name, const void *data, size_t length,
                                           const kwit_host *host, kwit_error *error);
/* From several files applied in order: a difficulty, then a personality. */
KWIT_API kwit_behaviour *kwit_racing_load_layers(const kwit_layer *layers, int32_t count,
                                                 const kwit_host *host, kwit_error *error);

/* ---- The race ---- */

typedef struct kwit_race_desc {
    uint32_t size;
    int32_t laps;              /* 0 for no finish; a stage is always one; 3 */
    const kwit_track *track;   /* must outlive the race, which uses its axes */
    uint64_t seed;             /* of chances and mistakes; 1 */
    int32_t max_racers;        /* 16 */
    int32_t max_hazards;       /* 128 */
    int32_t search_slots;      /* racers that can plan a recovery at once; 2 */
    int32_t calibration_slots; /* racers that can learn their vehicle; 16 */
    float decision_rate;       /* Hz; steering runs on every update; 15 */
    float reduced_rate;        /* Hz; the same for a racer at less than full detail; 4 */
    bool can_warp;             /* the game answers requests for a warp; true */
    kwit_tasks tasks;
    /* The game's own rules, which racers cannot see for themselves. */
    double slipstream_gain;    /* fraction of its top speed that a vehicle gains close behind another; 0 */
    double slipstream_lengths; /* vehicle lengths behind the other within which it does; 10 */
    /* Seconds lost for each second off the racing line, beyond what the longer or tighter path explains: to
     * dirt, to scrubbing tyres or to a drift that breaks off. More makes looking ahead keep to the line; 0 */
    double side_lane_cost;
    int32_t item_slots; /* items that a racer can carry, from 1 to KWIT_ITEM_SLOTS; 2 */
    int32_t max_hits;   /* that kwit_race_report_hit takes between two updates; 32 */
    /* Seconds that a warp costs, from the request until the racer has control again. A racer that is told
     * this asks for a warp whenever that is quicker than driving out of trouble. 0, the default, is not
     * known. */
    double warp_seconds;
    bool box_replaces_item; /* a box gives an item even when no slot is free, in place of one held; false */
    bool boosts_add_up; /* a boost adds its speed to one that is running, and does not replace it; false */
} kwit_race_desc;

KWIT_API void kwit_race_desc_init(kwit_race_desc *desc, uint32_t size);
static inline kwit_race_desc kwit_race_desc_default(void) {
    kwit_race_desc desc;
    kwit_race_desc_init(&desc, sizeof desc);
    return desc;
}

/* A host that names other axes or units than the track's is refused. */
KWIT_API kwit_race *kwit_race_create(const kwit_race_desc *desc, const kwit_host *host, kwit_error *error);
KWIT_API void kwit_race_destroy(kwit_race *race);
/* Why the latest failed call on this race failed. */
KWIT_API const kwit_error *kwit_race_error(const kwit_race *race);
/* Senses, decides and steers. `dt` is the time since the last update, above 0. Allocates nothing. */
KWIT_API kwit_status kwit_race_update(kwit_race *race, double dt);

/* ---- Racers ---- */

typedef struct kwit_racer_desc {
    uint32_t size;
    uint32_t id;                     /* unique, and the same on every peer; by default the lowest free one */
    const char *name;                /* for dumps and `rival.name`; its first 47 bytes are copied */
    const kwit_behaviour *behaviour; /* must outlive the racer; NULL for a player, whom we only observe */
    const kwit_vehicle *vehicle;     /* copied; NULL for the default kart */
    const kwit_line *line;           /* must outlive the racer; brings its own vehicle; NULL to share one */
    const kwit_style *style;         /* whom to drive like, when `line` is NULL; not kept; see style.h */
    int32_t team;                    /* 0 for none */
    bool calibrate;                  /* learn the vehicle's real limits while driving, if a slot is free */
    /* Since 1.1.0. Calibrating racers that have the same number here, and the same vehicle and style or the
     * same line, learn together in one slot. 0, the default, learns alone. */
    uint64_t calibration_group;
    int32_t
        team_rank; /* since 1.1.0: 1, the default, for a team's leader, 2 for its second driver, and so on */
} kwit_racer_desc;

KWIT_API void kwit_racer_desc_init(kwit_racer_desc *desc, uint32_t size);
static inline kwit_racer_desc kwit_racer_desc_default(void) {
    kwit_racer_desc desc;
    kwit_racer_desc_init(&desc, sizeof desc);
    return desc;
}

KWIT_API kwit_status kwit_race_add_racer(kwit_race *race, const kwit_racer_desc *desc, kwit_racer *racer);
KWIT_API kwit_status kwit_race_remove_racer(kwit_race *race, kwit_racer racer);
/* Gives a racer to another behaviour, keeping state by name, or with NULL to a player. */
KWIT_API kwit_status kwit_race_set_behaviour(kwit_race *race, kwit_racer racer,
                                             const kwit_behaviour *behaviour);
/* Sets one of the behaviour's `params` for this racer. */
KWIT_API kwit_status kwit_race_set_param(kwit_race *race, kwit_racer racer, const char *name, float value);
/* Sets them all, from their values in `from` at a blend of 0 to those in `to` at 1: a difficulty slider. */
KWIT_API kwit_status kwit_race_blend_params(kwit_race *race, kwit_racer racer, const kwit_behaviour *from,
                                            const kwit_behaviour *to, float blend);

enum {
    KWIT_ITEM_SLOTS = 4
};

/* Bits of kwit_state.condition. */
enum {
    KWIT_ON_GRID = 1 << 0, /* waiting for the start */
    KWIT_STUNNED = 1 << 1, /* the controls do nothing: spun by an item, or being warped */
    KWIT_AIRBORNE = 1 << 2,
    KWIT_IMMUNE = 1 << 3,   /* items cannot hurt it */
    KWIT_GHOST = 1 << 4,    /* others pass through it */
    KWIT_TOUCHING = 1 << 5, /* in contact with a wall, an obstacle or a racer */
    KWIT_WARPED = 1 << 6,   /* the game has moved it since the last update; a long jump needs no telling */
    KWIT_HIDDEN = 1 << 7,   /* no viewer can see it, as behind a hill */
    KWIT_ON_RAILS = 1 << 8, /* the game moves it by kwit_race_get_rails_pose */
};

typedef struct kwit_state {
    uint32_t size;
    uint32_t condition;
    kwit_vec3 position;   /* units; the middle of the vehicle */
    kwit_vec3 forward;    /* where its nose points; any length */
    kwit_vec3 velocity;   /* units/s */
    float speed_factor;   /* on its top speed: above 1 while boosted, below while slowed by an item; 1 */
    float factor_seconds; /* s for which that factor will last; 0 when not known */
    float wheel_spin;     /* driven wheels' speed over the ground's, less 1; for traction control; 0 */
    float wheel_lock;     /* 1 less the slowest wheel's speed over the ground's; for anti-lock; 0 */
    int32_t drift;        /* the direction that a drift is locked in: -1 left, 1 right, 0 none */
    float drift_seconds;  /* s for which that drift has charged */
    int32_t items[KWIT_ITEM_SLOTS];   /* from kwit_race_add_item; 0 for an empty slot */
    int32_t charges[KWIT_ITEM_SLOTS]; /* uses left; 0 for a fresh item's */
    /* Since 1.1.0. An item that is at work on the vehicle, such as a shield or a bomb; 0 for none. */
    int32_t attached_item;
    float attached_seconds; /* s that it has left; 0 when not known */
} kwit_state;

KWIT_API void kwit_state_init(kwit_state *state, uint32_t size);
static inline kwit_state kwit_state_default(void) {
    kwit_state state;
    kwit_state_init(&state, sizeof state);
    return state;
}

/* A racer takes part from its first state on. */
KWIT_API kwit_status kwit_race_set_state(kwit_race *race, kwit_racer racer, const kwit_state *state);

typedef struct kwit_controls {
    uint32_t size;
    float steer;       /* -1 full left to 1 full right; full is the vehicle's turn radius at this speed */
    float throttle;    /* 0 to 1 */
    float brake;       /* 0 to 1 */
    float power;       /* the director's factor on engine and top speed, which the game may apply; 1 */
    int32_t use_slot;  /* the item to use, for one update; -1 for none */
    int32_t hold_slot; /* the item to trail behind as a guard; -1 for none */
    uint32_t buttons;  /* bit i: the button that kwit_race_add_button numbered i */
    bool backwards;    /* send the used item backwards */
    bool reverse;      /* the throttle drives backwards */
    bool drift;        /* the drift button; `steer` picks the direction when it goes down */
    bool warp;         /* please put the vehicle, at rest, at the pose below */
    kwit_vec3 warp_position;         /* units; on the road's surface, so add the ride height */
    kwit_vec3 warp_forward, warp_up; /* of length 1 */
    /* Asked for only by `pull_handbrake` in YAML. For a vehicle that has no drift, `drift` is set with it. */
    bool handbrake;
} kwit_controls;

KWIT_API void kwit_controls_init(kwit_controls *controls, uint32_t size);
static inline kwit_controls kwit_controls_default(void) {
    kwit_controls controls;
    kwit_controls_init(&controls, sizeof controls);
    return controls;
}

/* Always finite. A player's are idle, but for `power` and the pose that a warp should use. After a
 * failure they are idle too. */
KWIT_API kwit_status kwit_race_get_controls(kwit_race *race, kwit_racer racer, kwit_controls *controls);

typedef struct kwit_standing {
    uint32_t size;
    int32_t place;   /* from 1 */
    int32_t laps;    /* completed */
    int32_t ribbon;  /* 0 on the main road */
    double progress; /* units since the start line; negative on the grid */
    double time;     /* s from the start to the finish, or to now */
    float last_lap;  /* s; 0 before the first */
    float best_lap;  /* s; 0 before the first */
    bool finished;
    bool wrong_way;
    bool off_road;
} kwit_standing;

KWIT_API void kwit_standing_init(kwit_standing *standing, uint32_t size);
static inline kwit_standing kwit_standing_default(void) {
    kwit_standing standing;
    kwit_standing_init(&standing, sizeof standing);
    return standing;
}

KWIT_API kwit_status kwit_race_get_standing(kwit_race *race, kwit_racer racer, kwit_standing *standing);

/* ---- Items, hazards and the changing parts of the track ---- */

/* Whom an item hits. */
typedef enum kwit_item_hits {
    KWIT_HITS_NEARBY = 0,    /* whoever is in its way or within its area */
    KWIT_HITS_ALL_AHEAD = 1, /* every racer in a better place than its user, as lightning does */
    KWIT_HITS_LEADER = 2,    /* the first of those who are still racing, ghosts apart */
} kwit_item_hits;

typedef struct kwit_item_desc {
    uint32_t size;
    int32_t charges;  /* uses in a fresh one; 1 */
    const char *name; /* copied */
    const char *role; /* "projectile", "trap", "shield", "boost" or the game's own; copied */
    float speed;      /* units/s over the ground; 0 for one that stays where it is dropped */
    float range;      /* units */
    float homing;     /* 0 flies straight, 1 follows its target round any bend */
    float area;       /* units; the radius within which it hits */
    float boost;      /* factor on the user's top speed; 1 */
    float duration;   /* s that a boost, a shield or an `area` round the user lasts */
    bool forwards;    /* can be sent ahead */
    bool backwards;   /* can be sent or dropped behind */
    bool can_hold;    /* can be trailed behind as a guard */
    /* Since 1.1.0. For an item that is something else when it is sent backwards, such as a shield that is
     * dropped as a trap: the number of that other item, which must have been added first. The fields above
     * then describe only the forward use. 0, the default, is the same item both ways. */
    int64_t backwards_item;
    kwit_item_hits hits;  /* for the two that reach down the field, a `range` of 0 means any distance */
    float blast;          /* units; where it hits, it also hurts everyone this near, its user too */
    float fade;           /* s after `duration` in which a boost dies away */
    bool aims_itself;     /* it is launched at the nearest racer on its side, if that is within `range` */
    bool passes_on_touch; /* while it is attached, it goes to any racer that is touched */
} kwit_item_desc;

KWIT_API void kwit_item_desc_init(kwit_item_desc *desc, uint32_t size);
static inline kwit_item_desc kwit_item_desc_default(void) {
    kwit_item_desc desc;
    kwit_item_desc_init(&desc, sizeof desc);
    return desc;
}

/* Describes a kind of item, of at most 63. `item` gets its number, from 1. */
KWIT_API kwit_status kwit_race_add_item(kwit_race *race, const kwit_item_desc *desc, int32_t *item);
/* Names a button, of at most 32, for `press` in YAML. `bit` gets its number. */
KWIT_API kwit_status kwit_race_add_button(kwit_race *race, const char *name, int32_t *bit);

typedef enum kwit_hazard_kind {
    KWIT_HAZARD_SOLID = 0,  /* an obstacle: always seen, never driven through */
    KWIT_HAZARD_TRAP = 1,   /* hurts when touched; may go unnoticed */
    KWIT_HAZARD_SHOT = 2,   /* a projectile in flight */
    KWIT_HAZARD_PICKUP = 3, /* attracts */
} kwit_hazard_kind;

typedef struct kwit_hazard_desc {
    uint32_t size;
    kwit_hazard_kind kind;
    kwit_vec3 position; /* units */
    kwit_vec3 velocity; /* units/s */
    float radius;       /* units */
    float strength;     /* factor on how hard it repels or attracts; 1 */
    kwit_racer owner;   /* who sent it, if anyone */
    kwit_racer target;  /* whom it homes on, if anyone */
} kwit_hazard_desc;

KWIT_API void kwit_hazard_desc_init(kwit_hazard_desc *desc, uint32_t size);
static inline kwit_hazard_desc kwit_hazard_desc_default(void) {
    kwit_hazard_desc desc;
    kwit_hazard_desc_init(&desc, sizeof desc);
    return desc;
}

KWIT_API kwit_status kwit_race_add_hazard(kwit_race *race, const kwit_hazard_desc *desc, kwit_hazard *hazard);
/* Moves or resizes it. */
KWIT_API kwit_status kwit_race_set_hazard(kwit_race *race, kwit_hazard hazard, const kwit_hazard_desc *desc);
KWIT_API kwit_status kwit_race_remove_hazard(kwit_race *race, kwit_hazard hazard);

/* One of the track's spots gives nothing for the next `seconds`. `item` is what it holds, or 0 when that is
 * not known. */
KWIT_API kwit_status kwit_race_set_spot(kwit_race *race, int32_t spot, float seconds, int32_t item);
/* One of the track's gates is open or shut, and will change in `seconds` (negative if not known). */
KWIT_API kwit_status kwit_race_set_gate(kwit_race *race, int32_t gate, bool open, float seconds);

#ifdef __cplusplus
}
#endif

#endif
