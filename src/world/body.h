/* What everyone can see of one racer: its state as the game told it, and where that puts it on the track. */
#ifndef KWIT_WORLD_BODY_H
#define KWIT_WORLD_BODY_H

#include "track/track.h"

#include <kartwit/meters.h>

/* A kwit_state in the inner frame. */
typedef struct kwit_pose {
    kwit_v3 position, forward, velocity;
    uint32_t condition;
    float speed_factor, factor_seconds, wheel_spin, wheel_lock, drift_seconds;
    int32_t drift; /* 1 left, -1 right, 0 none */
    uint8_t items[KWIT_ITEM_SLOTS], charges[KWIT_ITEM_SLOTS];
    int32_t attached_item;
    float attached_seconds;
} kwit_pose;

/* A racer's motion in the frame of a strip. */
typedef struct kwit_motion {
    float distance, offset;        /* m */
    float along, across;           /* m/s */
    float nose_along, nose_across; /* the nose's direction */
} kwit_motion;

typedef struct kwit_laps {
    double progress;    /* m since the start line */
    double time;        /* s since it left the grid; stops at the finish */
    double lap_started; /* s */
    float last, best;   /* s */
    int32_t crossings;  /* of the start line, less those made backwards; -1 on the grid */
    int32_t done;
    bool finished;
} kwit_laps;

/* Where a racer belongs during a rolling start; all zero otherwise. */
typedef struct kwit_formation_place {
    bool placed;
    float behind;           /* m behind the front of the formation */
    float across;           /* from -1 at the right edge to 1 at the left */
    float standing_seconds; /* for which it has not been rolling */
} kwit_formation_place;

typedef struct kwit_body {
    uint32_t id;
    int32_t team, team_rank;
    float name_code; /* as a category input reads it */
    bool told;       /* the game has given a state */
    bool present;    /* and an update has placed it */
    bool player;     /* it has no behaviour */
    bool stands_in;  /* it has the role of a player */
    bool moved;      /* it was warped just before this frame */
    float length, width, top_speed;
    kwit_pose pose;

    kwit_place place;
    kwit_motion motion; /* on the ribbon of `place` */
    kwit_v3 last_position, last_forward;
    float speed;           /* m/s along the nose */
    float acceleration;    /* m/s^2, smoothed */
    float yaw_rate;        /* radians/s, to the left */
    float off_road;        /* m beyond the nearer edge; negative on the road */
    float lap_progress;    /* m, within the lap */
    float astray_seconds;  /* spent far from the road that it was on */
    float astray_metres;   /* covered meanwhile */
    float perched_seconds; /* for which the game has called it airborne while it hardly moved */
    float held_seconds[KWIT_ITEM_SLOTS];
    uint8_t held_items[KWIT_ITEM_SLOTS];
    float meter_levels[KWIT_METERS];
    kwit_laps laps;
    /* What a bot shows the others of its plan. A `pace` of 0 is for one that can only be watched. */
    float pace, lane;
    bool keeps_to_centre; /* its lanes are counted from the centre, as in a formation */
    bool blocks;          /* its lane is meant to keep a rival behind */
    uint32_t attacks;     /* the id of the racer that it has pulled out to pass */
    int32_t rank;         /* from 1 */
    kwit_formation_place formation;
} kwit_body;

/* Conditions in which a racer cannot help its lack of progress. */
#define KWIT_HELPLESS (KWIT_ON_GRID | KWIT_STUNNED | KWIT_AIRBORNE)

/* s, which is longer than the top of any jump lasts. */
#define KWIT_BEACHED_SECONDS 0.8f

/* Whether it is at rest with its wheels in the air. Its pose is then no longer KWIT_AIRBORNE, since waiting
 * will not bring it down. */
static inline bool kwit_is_beached(const kwit_body *body) {
    return body->perched_seconds > KWIT_BEACHED_SECONDS;
}

/* Whether the others take it for a player, as they do one that stands in for a player. */
static inline bool kwit_counts_as_player(const kwit_body *body) {
    return body->player || body->stands_in;
}

/* m/s along its course, and 0 in reverse. A vehicle that slides is faster than its speed along the nose says.
 */
static inline float kwit_course_speed(const kwit_body *body) {
    return body->speed > 0.0f ? v3_length(body->pose.velocity) : 0.0f;
}

static inline bool kwit_shows_its_plan(const kwit_body *body) {
    return body->pace > 0.0f;
}

kwit_motion kwit_motion_on(const kwit_strip *strip, const kwit_pose *pose, kwit_place place);

/* Brings a body up to date with its pose. `laps` is the length of the race, or 0. */
void kwit_body_observe(kwit_body *body, const kwit_track *track, int32_t laps, float dt);
/* The same, without locating, for a pose that is known to be `motion` on the main road. */
void kwit_body_carry(kwit_body *body, const kwit_track *track, int32_t laps, const kwit_motion *motion,
                     float height, float dt);

#endif
