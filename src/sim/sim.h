/* The reference kart game. It uses the library as any other game would, and counts the results itself.
 *
 *     sim_racer racers[2] = {{.behaviour = behaviour}, {.start = sim_start_on(track, 60, 0, 0)}};
 *     sim_desc desc = sim_desc_default(track, racers, 2);
 *     sim_game *game = sim_create(&desc, &error);
 *     sim_run_for(game, 5.0);
 *     game->karts[0].result.contacts ...
 *
 * Lengths are in the host's units. Directions are in the files' axes (x east, y north, z up) whatever the
 * host's are: the game converts on each call to the library. */
#ifndef KWIT_SIM_SIM_H
#define KWIT_SIM_SIM_H

#include "base/vec.h"
#include "sim/kit.h"

#include <kartwit/detail.h>
#include <kartwit/director.h>
#include <kartwit/race.h>
#include <kartwit/style.h>

enum {
    SIM_SLOTS = 2,            /* items that a kart can carry, unless race.item_slots is changed */
    SIM_TOUCHES = 4,          /* contact episodes that a kart can be in at once */
    SIM_SPARE_OBSTACLES = 64, /* that can be added after the start */
    SIM_MOST_DELAY_STEPS = 1024,
};

/* ---- Setting a scene ---- */

typedef struct sim_start {
    bool given;     /* false for the racer's place on the grid */
    bool any_level; /* ignore at.z, and stand on the road that is nearest in plan */
    kwit_vec3 at;
    kwit_v3 forward; /* zero for the road's direction */
    float speed;
} sim_start;

typedef struct sim_param {
    const char *name;
    float value;
} sim_param;

/* All zero is a player in the default kart, on the grid. The behaviour, the line and the inputs must
 * outlive the game. */
typedef struct sim_racer {
    const char *name;
    const kwit_behaviour *behaviour; /* NULL for a player: write its kart's `controls` between steps */
    const kwit_vehicle *vehicle;     /* what it really drives */
    const kwit_vehicle *told;        /* what the library is told; NULL for the truth */
    const kwit_line *line;           /* made for `told`; NULL to let the race make one */
    /* For a player: a lap to replay, which must outlive the game. It touches nobody unless `role` is
     * KWIT_ROLE_PLAYER. */
    const kwit_ghost *replay;
    const sim_param *params;
    int32_t param_count;
    int32_t team;
    int32_t team_rank; /* 0 for the library's default */
    kwit_role role;
    bool calibrate;
    sim_start start;
    sim_item items[KWIT_ITEM_SLOTS];
    const float *meters; /* the amount in each at the start; NULL for their rules' */
    sim_inputs inputs;   /* over those of the race */
} sim_racer;

typedef struct sim_obstacle {
    kwit_vec3 at;
    float radius;
    bool any_level; /* as in sim_start */
} sim_obstacle;

typedef struct sim_desc {
    const kwit_track *track;
    kwit_host host; /* the one that the track was made with */
    /* The game sets its track, max_racers and max_hazards, and leaves the rest: laps, seed, tasks... */
    kwit_race_desc race;
    const kwit_director *director; /* NULL for none; must outlive the game */
    const sim_racer *racers;       /* in grid order; a racer's id is its index */
    int32_t racer_count;
    int32_t guests; /* room for racers that the caller adds to the library's race itself */
    const sim_obstacle *obstacles;
    int32_t obstacle_count;
    /* These three must outlive the game. */
    const sim_item_rule *items; /* by sim_item; the stock ones */
    const sim_meter_rule *meters;
    sim_inputs inputs; /* for every racer */
    int32_t item_count, meter_count;
    float dt;           /* s; 1/60 */
    float countdown;    /* s on the grid; 1. Use 0 for a scene that starts at speed */
    bool rolling_start; /* in place of the countdown on the grid; false */
    bool boxes;         /* item boxes; true. Granted items work without them */
    bool rails;         /* move karts that the library puts on rails by its pose, with no physics; false */
    bool count_actions; /* fill sim_action_seconds; true */
} sim_desc;

sim_desc sim_desc_default(const kwit_track *track, const sim_racer *racers, int32_t racer_count);
/* A start on the main road of a track with the default axes: `offset` to the left, facing along it. */
sim_start sim_start_on(const kwit_track *track, float distance, float offset, float speed);
/* The same start, turned to the left. */
sim_start sim_start_turned(sim_start start, float degrees);
/* Lengths, speeds and accelerations times `factor`: a model of the vehicle, or the same in other units. */
kwit_vehicle sim_vehicle_scaled(const kwit_vehicle *vehicle, float factor);

/* ---- The state: plain data, free to read and to change between steps ---- */

typedef struct sim_result {
    bool finished;
    int32_t laps;               /* completed */
    double time;                /* s from the green light to the finish */
    double last_lap, best_lap;  /* s; 0 before the first */
    double off_track;           /* s with the kart's centre beyond every ribbon */
    int32_t resets;             /* warps and rescues */
    int32_t falls;              /* the rescues among them */
    int32_t contacts, switches; /* episodes; changes of the first channel's winner */
    int32_t items_used, hits_given, hits_taken, hits_blocked, drift_boosts;
} sim_result;

/* The road under a kart or a shell, in the game's own axes. Sides are indexed left, then right. */
typedef struct sim_ground {
    kwit_location location;
    kwit_v3 forward, left, up;
    float width[2], run_off[2];
    kwit_edge edge[2];
    float dip, grip, speed, jump_speed; /* grip and speed are those of the ground at the location */
    bool holds, gap;
    bool off_road; /* beyond every ribbon */
    bool solid;    /* there is something to stand on */
} sim_ground;

typedef struct sim_touch {
    int32_t with;
    double until; /* s; a touch before then belongs to the same episode */
} sim_touch;

/* The controls that drive, within their ranges. */
typedef struct sim_pad {
    float steer, throttle, brake;
    float gear; /* 1 or -1 */
    bool drift, handbrake;
} sim_pad;

typedef struct sim_tank {
    float level;
    float lingering; /* s left of the effect after the button */
    bool spending;
} sim_tank;

typedef struct sim_kart {
    kwit_vec3 position;
    kwit_v3 velocity, forward, up;
    float wheel;    /* the steering after its lag; -1 left to 1 right */
    float yaw_rate; /* radians/s to the left; of a vehicle that slides */
    float engine;   /* its share of full thrust, negative in reverse; likewise */
    float wheel_spin, wheel_lock;
    float sliding; /* 0 while the tyres hold, up to 1 */
    sim_ground ground;
    bool airborne, jumping, behind_wall, touching, warped;
    float air_seconds;

    /* Seconds left of each. */
    float spinning, warping, ghost, immune, shield, boost, slowed;
    float boost_factor; /* on the top speed, while `boost` lasts */
    float slow_factor;  /* likewise, while `slowed` lasts */
    float tow;          /* 0 to 1 of the slipstream */
    bool sheltered;     /* in another kart's wake */
    int32_t drift;      /* -1 left, 1 right, 0 none */
    float drift_seconds;
    sim_item items[KWIT_ITEM_SLOTS];
    int32_t charges[KWIT_ITEM_SLOTS]; /* uses left; 0 for a fresh item's */
    int32_t trailing;                 /* the slot held behind, or -1 */
    float item_wait;                  /* s until it can use another */
    float box_wait;                   /* s until it can open another */
    uint32_t pickups;                 /* boxes opened */
    sim_tank tanks[KWIT_METERS];
    /* The largest factors among the meters that are in effect, and the time that those last; 0 with none. */
    float meter_boost, meter_acceleration, meter_seconds;
    bool meter_shields;
    float refill_wait; /* s until a can or a pad refills it again */
    float clearance;   /* how far it can go before any prop is in reach */

    double progress;  /* since the start line; negative on the grid */
    double lap_place; /* the same within one lap */
    double lap_began; /* s */
    bool began_beyond_line;
    double record;      /* the progress at which it last counted as moving on */
    kwit_location safe; /* the last place where it stood on the road */
    sim_touch touches[SIM_TOUCHES];
    sim_result result;

    bool solid_replay;  /* it replays a lap, and can be pushed and hit */
    double replay_time; /* s into that lap, which falls behind the clock when it is held up */

    kwit_racer racer; /* its handle in the race */
    bool on_rails;
    uint32_t told_condition; /* the latest that the library had, with `told_factor`, of a kart on rails */
    float told_factor;
    bool player;
    int32_t team;
    int32_t winner; /* of the first channel, or -1 */
    bool has_decided;
    kwit_controls controls;
    sim_pad pad; /* those that act in this step, after the vehicle's delay */
    kwit_vehicle vehicle;
} sim_kart;

typedef enum sim_prop_kind {
    SIM_OBSTACLE,
    SIM_BOX,
    SIM_PAD,
    SIM_CAN, /* it only refills a meter */
    SIM_FIXED_TRAP,
} sim_prop_kind;

typedef struct sim_prop {
    sim_prop_kind kind;
    kwit_vec3 position;
    kwit_v3 velocity; /* of an obstacle */
    float radius;
    float wait;   /* s until a box, a can or a trap is back */
    int32_t spot; /* in the track; -1 if the game placed it, and then the library knows it as a hazard */
    kwit_hazard hazard;
} sim_prop;

/* A shell in flight or a trap on the road. */
typedef struct sim_shot {
    sim_item item;
    kwit_vec3 position;
    kwit_v3 velocity;
    sim_ground ground;
    int32_t owner, target; /* karts, or -1 */
    float way;             /* 1 with the race, -1 against it */
    float age;
    double progress; /* as a kart's; only of one that goes for the leader */
    kwit_hazard hazard;
} sim_shot;

typedef struct sim_clock {
    int64_t steps;
    double time;     /* s since the green light; negative on the grid */
    double moved_on; /* s; when anyone last made headway */
    uint64_t hash;   /* of every kart's motion in every step */
    int32_t finished, prop_count, shot_count;
    kwit_status status; /* the first refusal by the library, which ends the race; see kwit_race_error */
} sim_clock;

typedef struct sim_rank {
    double lap_place;
    int32_t kart;
} sim_rank;

typedef struct sim_gate {
    kwit_gate_info info;
    bool open;
    bool by_hand; /* sim_set_gate has taken it off its timetable */
} sim_gate;

typedef struct sim_game {
    kwit_race *race;
    sim_desc desc; /* without its racers and obstacles */
    kwit_track_info track;
    int32_t kart_count, prop_room, shot_room, action_room;
    int32_t delay_room; /* steps; the longest delay in the field at the start, and the longest from then on */
    float length, top_speed; /* the largest in the field, which size the items */
    double time_limit;       /* s */
    double stall_limit;      /* s without headway */
    int64_t countdown_steps;
    const kwit_behaviour **behaviours;
    const kwit_ghost **replays;
    sim_inputs *inputs; /* by kart; NULL if no kart has its own */
    int32_t meter_buttons[KWIT_METERS];
    /* All that changes is in one block without pointers of its own. To rewind, copy `state` back, and
     * restore the library's snapshot of the same moment. */
    void *state;
    size_t state_size;
    sim_clock *clock;
    sim_kart *karts;
    sim_prop *props;
    sim_shot *shots;
    sim_gate *gates;
    sim_rank *order;       /* the karts by lap_place */
    int32_t *action_steps; /* action_room for each kart */
    sim_pad *waiting_pads; /* delay_room for each kart */
} sim_game;

/* ---- Running ---- */

/* The library's first update is in the first step, so a dump or a director can be attached before it. */
sim_game *sim_create(const sim_desc *desc, kwit_error *error);
void sim_destroy(sim_game *game);
/* Tells the library the state, updates it, and moves everything by dt. False once the race is over, though
 * it can still be stepped. */
bool sim_step(sim_game *game);
/* The two halves of a step: all that it asks of the library on every frame, and the rest. */
void sim_consult(sim_game *game);
bool sim_advance(sim_game *game);
/* Everyone has finished, or nobody is getting anywhere. */
bool sim_over(const sim_game *game);
void sim_run(sim_game *game);
/* Stops early if the race is over. */
void sim_run_for(sim_game *game, double seconds);

/* From 1: finishers by time, then the rest by progress. */
int32_t sim_place(const sim_game *game, int32_t kart);
double sim_action_seconds(const sim_game *game, int32_t kart, int32_t action);
/* The drift tier that a kart has charged, from 0 for none. */
int32_t sim_drift_tier(const sim_kart *kart);
/* Whether the game moves this vehicle as a hull that slides, and not on tyres that grip. */
bool sim_slides(const kwit_vehicle *vehicle);
float sim_at_speed(const kwit_by_speed *figure, float speed);
static inline float sim_speed(const sim_kart *kart) {
    return v3_length(kart->velocity);
}

/* ---- Changing the scene ---- */

/* Moves a kart at no cost; its progress changes by the shorter way round. */
void sim_put(sim_game *game, int32_t kart, sim_start start);
/* False if its slots are full. */
bool sim_grant(sim_game *game, int32_t kart, sim_item item);
/* Returns its index in `props`, or -1 if there is no room. */
int32_t sim_add_obstacle(sim_game *game, sim_obstacle obstacle);
void sim_move_obstacle(sim_game *game, int32_t prop, kwit_vec3 at, kwit_v3 velocity, float radius);
void sim_add_trap(sim_game *game, kwit_vec3 at);
void sim_set_gate(sim_game *game, int32_t gate, bool open);
/* NULL hands the kart to a player. Its action times start again. */
kwit_status sim_set_behaviour(sim_game *game, int32_t kart, const kwit_behaviour *behaviour);

#endif
