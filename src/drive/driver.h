/* A driver: what its manoeuvres asked for at the last decision, and the pad that carries it out. */
#ifndef KWIT_DRIVE_DRIVER_H
#define KWIT_DRIVE_DRIVER_H

#include "calibration/calibration.h"
#include "perceive/lookahead.h"

/* Written afresh at each decision by the winners' manoeuvres. */
typedef struct kwit_intent {
    kwit_lane base;
    float lane;           /* wished for; the field may choose another */
    float pace;           /* share of the speed that the lane allows */
    float most_speed;     /* m/s */
    float care;           /* 1 avoids contact with racers, 0 does not try */
    float go_round;       /* a racer ahead is steered round when we close on it by this share of our speed */
    float headway;        /* s to keep behind a racer that we follow */
    float concede;        /* lengths of lead at which a racer beside us is let go into a corner */
    float lean;           /* share of a drift's extra grip to use */
    uint32_t pass_target; /* a racer's id */
    bool pulled_out;      /* of its slipstream */
    float pass_side;      /* 1 to pass on its left, -1 on its right */
    float block_side;     /* the side being covered, or 0 */
    float patience;       /* s that a recovery may wait for traffic */
    int32_t branch;       /* the ribbon to take; 0 for the main road */
    int32_t use_slot, hold_slot;
    uint32_t buttons;
    bool drives; /* some manoeuvre has taken the wheel */
    bool recovers, warps, drifts, backwards;
} kwit_intent;

/* How human the driver is: the behaviour's `settings`. */
typedef struct kwit_temper {
    float reaction;  /* s */
    float alertness; /* chance of noticing a trap or a shot */
    float mistakes;  /* chance of misjudging a corner */
    float clearance; /* own widths to keep beside others */
    float greed;     /* factor on the pull of pick-ups */
    float rollouts;  /* of looking ahead, at each decision */
    float place_seconds, item_seconds, hit_seconds;
    float tow_gain, tow_lengths;
    float gain_bucket; /* s */
} kwit_temper;

/* A kwit_controls in the inner frame. */
typedef struct kwit_pad {
    float wheel; /* -1 to 1, positive to the left */
    float throttle, brake;
    bool reverse, drift;
} kwit_pad;

typedef enum kwit_field_term {
    KWIT_TERM_WISH,
    KWIT_TERM_CHANGE,
    KWIT_TERM_RIVALS,
    KWIT_TERM_HAZARDS,
    KWIT_TERM_SPEED,
    KWIT_TERM_EDGE,
    KWIT_TERM_COUNT,
} kwit_field_term;

extern const char *const kwit_field_term_names[KWIT_TERM_COUNT];

enum {
    KWIT_CANDIDATES = 16
};

/* Bits of kwit_account.reflexes. */
enum {
    KWIT_REFLEX_SWERVES = 1 << 0, /* the field chose another lane than the one wished for */
    KWIT_REFLEX_GIVES_ROOM = 1 << 1,
    KWIT_REFLEX_FOLLOWS = 1 << 2, /* slowed for a racer */
    KWIT_REFLEX_STOPS = 1 << 3,   /* slowed for an obstacle or a gate */
};

/* Steering's own story of the latest tick, for dumps and debug drawing. */
typedef struct kwit_account {
    float aim_distance; /* m along the route: the far point, by which it means to be on its lane */
    float wanted_speed; /* m/s */
    uint32_t reflexes;
    int32_t candidate_count; /* 0 when nothing was in the way at the last decision */
    float candidates[KWIT_CANDIDATES];
    float costs[KWIT_TERM_COUNT][KWIT_CANDIDATES];
} kwit_account;

/* Whether a racer is getting anywhere, judged by progress alone. */
typedef struct kwit_headway {
    double mark;         /* m of progress at which `stuck_seconds` last started again */
    double best;         /* m: the furthest that it has got */
    double lowest;       /* m: the least since then */
    float stuck_seconds; /* since it last gained a length; a finished recovery starts it again */
    float lost_seconds;  /* since it last got further than ever */
    float wrong_way_seconds;
    int32_t good_route; /* where it last drove properly */
    float good_distance;
    double good_progress;
    double warped_from; /* m: `good_progress` at the last warp */
    int32_t warps;      /* in a row from there */
    bool started;
} kwit_headway;

enum {
    KWIT_WAY_MOVES = 48,
    KWIT_MARKS = 3,
};

typedef struct kwit_flat_pose {
    float x, y, cos, sin;
} kwit_flat_pose;

/* One size of move. */
typedef struct kwit_gait {
    float speed, radius;      /* of its turns */
    float step;               /* m */
    float step_sin, step_cos; /* of the angle that a turning move makes */
} kwit_gait;

/* A planned way out of trouble, in the plane of the road where it was planned. */
typedef struct kwit_way {
    kwit_v3 origin, x, y;
    kwit_gait gaits[2];  /* the usual one, and a crawl in short, tight moves */
    kwit_flat_pose from; /* where the present move starts */
    int32_t index, count;
    int8_t moves[KWIT_WAY_MOVES];
} kwit_way;

typedef enum kwit_recovery_stage {
    KWIT_RECOVERY_MERGES, /* by ordinary steering */
    KWIT_RECOVERY_STOPS,
    KWIT_RECOVERY_SEARCHES,
    KWIT_RECOVERY_FOLLOWS,
    KWIT_RECOVERY_SHUNTS,
} kwit_recovery_stage;

typedef struct kwit_recovery {
    kwit_recovery_stage stage;
    float stage_seconds;
    float blocked_seconds; /* on the throttle without moving */
    float waited;          /* s, for traffic */
    int32_t failures;      /* of searches and ways, in this recovery */
    uint32_t ticket;       /* tells its searches apart */
    bool reversing;        /* while it shunts */
    kwit_way way;
    kwit_hazard_state marks[KWIT_MARKS]; /* where it got stuck; they repel while their strength lasts */
} kwit_recovery;

typedef struct kwit_driver {
    kwit_outlook outlook;
    kwit_intent intent;
    kwit_temper temper;
    float lane;         /* chosen by the field */
    float leaving_lane; /* trails `lane`, for as long as the vehicle takes to get there */
    float stop_gap;     /* m to an obstacle that no lane gets round; infinite if there is none */
    float curvature;    /* 1/m that the wheel last asked for */
    float lagged_yaw;   /* radians/s that it should have by now, given the steering's lag */
    float trim;         /* 1/m more that the wheel must ask for to get that */
    float throttle_cut; /* share of the pedal that traction control holds back */
    float brake_cut;    /* and that anti-lock does */
    float misjudged;    /* share of speed too many, in this corner */
    float whim;         /* share of speed by which its style departs from its habit, just here */
    float skill;        /* the director's factor on pace */
    bool sees_hazards;  /* at the latest decision */
    bool waiting;       /* for a gate */
    kwit_foresight foresight;
    kwit_headway headway;
    kwit_recovery recovery;
    kwit_pad pad;
    kwit_effort effort;
    kwit_account account;
} kwit_driver;

/* For a racer that the AI takes over, wherever it is. */
void kwit_driver_reset(kwit_driver *driver);
kwit_intent kwit_intent_idle(void);

/* The steps of a tick, in order. `watch` runs for players too, so that their warps have a place to go. */
void kwit_driver_watch(kwit_view *view, kwit_driver *driver, float dt);
/* Only at a decision, once the manoeuvres have written the intent. */
void kwit_driver_plan(kwit_view *view, kwit_driver *driver, kwit_sightings *sightings);
void kwit_driver_steer(const kwit_view *view, kwit_driver *driver, float dt);

#endif
