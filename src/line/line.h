/* The lanes that one vehicle drives on one track, as steering reads them. */
#ifndef KWIT_LINE_LINE_H
#define KWIT_LINE_LINE_H

#include "track/track.h"

#include <kartwit/line.h>

enum {
    KWIT_LANE_COUNT = KWIT_LANE_RIGHT + 1,
    KWIT_MOST_PINS = 1000000,
};

/* Where a lane crosses one station of a route. */
typedef struct kwit_lane_point {
    float offset;       /* m, left of the station's centre */
    float along, aside; /* the lane's unit direction, in the station's forward and left */
    float curvature;    /* 1/m, in the road's plane, positive to the left */
    float limit;        /* m/s from which all that lies ahead can just be made; may exceed the top speed */
    float speed;        /* m/s on a flying lap */
    float time;         /* s from the route's first station, on a flying lap */
    float step;         /* m along the lane to the next station */
} kwit_lane_point;

static inline kwit_lane_point kwit_lane_blend(const kwit_lane_point *a, const kwit_lane_point *b, float t) {
    return (kwit_lane_point){
        .offset = kwit_lerpf(a->offset, b->offset, t),
        .along = kwit_lerpf(a->along, b->along, t),
        .aside = kwit_lerpf(a->aside, b->aside, t),
        .curvature = kwit_lerpf(a->curvature, b->curvature, t),
        .limit = kwit_lerpf(a->limit, b->limit, t),
        .speed = kwit_lerpf(a->speed, b->speed, t),
        .time = kwit_lerpf(a->time, b->time, t),
        .step = kwit_lerpf(a->step, b->step, t),
    };
}

typedef enum kwit_turn_type {
    KWIT_TURN_KINK,
    KWIT_TURN_SWEEPER,
    KWIT_TURN_CONSTANT,
    KWIT_TURN_TIGHTENING,
    KWIT_TURN_HAIRPIN,
    KWIT_TURN_CHICANE,
    KWIT_TURN_TYPE_COUNT,
} kwit_turn_type;

/* A bend of the racing line; distances are along the route. */
typedef struct kwit_corner {
    float brake, entry, apex, exit; /* m; `brake` is `entry` when it is taken flat out */
    float angle;                    /* radians turned, positive to the left */
    float radius;                   /* m, the least */
    float speed;                    /* m/s, the least */
    kwit_turn_type type;
} kwit_corner;

/* How much of the vehicle a style uses at one station, as shares. The lanes' speeds include it, and their
 * limits its cornering and braking. */
typedef struct kwit_habit {
    float cornering, braking;
    float throttle;     /* of the acceleration that is left after drag and slope */
    float top_speed;    /* KWIT_UNLIMITED if it does not hold back */
    float pace_spread;  /* the deviation of the speed from lap to lap, as a share */
    float place_spread; /* m; that of the offset */
} kwit_habit;

typedef struct kwit_route_line {
    /* Indexed by kwit_lane, then like the route's stations, the one at `count` included. On a branch's route
     * each lane starts and ends on the same lane of the parent's route. */
    const kwit_lane_point *lanes[KWIT_LANE_COUNT];
    const kwit_corner *corners;
    int32_t corner_count;
    const int32_t *next_corner; /* by station: the first corner whose exit lies ahead, or -1 */
    const kwit_habit *habits;   /* by station; NULL without a style */
    /* s that the branch saves over staying on the parent, without and with a boost that ignores slow ground.
     */
    float saving, boosted_saving;
    bool passable; /* the vehicle fits, can turn its bends and can reach the speed of its jumps */
} kwit_route_line;

/* A style's limits on what its racer's behaviour may do to others, each from 0 to 1 for no limit. */
typedef struct kwit_caps {
    float contact;  /* how far it may relax its care */
    float blocking; /* how far towards a side lane it may move to cover */
} kwit_caps;

struct kwit_line {
    kwit_arena arena;
    const kwit_track *track;
    kwit_vehicle vehicle;          /* in metres */
    uint64_t identity;             /* of what the game gave, track aside, and so the same in every release */
    uint64_t hash;                 /* of that, and of the line that this release laid for it */
    const kwit_route_line *routes; /* by ribbon */
    uint64_t style;                /* the hash of its style; 0 without one */
    kwit_caps caps;
};

#endif
