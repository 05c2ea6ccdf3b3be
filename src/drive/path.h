/* Path: the lane to drive and the bounds on doing so. Only avoid/ writes it, and it is all that control is
 * told. */
#ifndef KWIT_DRIVE_PATH_H
#define KWIT_DRIVE_PATH_H

#include "perceive/lanes.h"

/* The ways in which a driver departs from its intent without an action asking for it. */
typedef enum kwit_reflex {
    KWIT_REFLEX_SWERVES = 1 << 0,    /* takes another lane to miss a hazard */
    KWIT_REFLEX_GIVES_ROOM = 1 << 1, /* to a racer alongside */
    KWIT_REFLEX_FOLLOWS = 1 << 2,    /* slows for a racer ahead */
    KWIT_REFLEX_STOPS = 1 << 3,      /* slows for an obstacle or a gate */
    KWIT_REFLEX_GOES_ROUND = 1 << 4, /* takes another lane to get by a slower racer */
    KWIT_REFLEX_DETOURS = 1 << 5,    /* takes another lane for a pick-up */
    KWIT_REFLEX_HOLDS_LANE = 1 << 6, /* is too fast for the lane wished for, or nearly on it */
    KWIT_REFLEX_CONCEDES = 1 << 7,   /* drops in behind a racer alongside, before a corner */
    KWIT_REFLEX_BACKS_OUT = 1 << 8,  /* of a gap that is closing */
    KWIT_REFLEX_GIVES_WAY = 1 << 9,  /* waits for traffic during a recovery */
    KWIT_REFLEX_RUNS_UP = 1 << 10,   /* sets its pace aside, to take a jump at the line's own speed */
} kwit_reflex;

enum {
    KWIT_REFLEX_COUNT = 11
};

/* As dumps name them, by bit. */
extern const char *const kwit_reflex_names[KWIT_REFLEX_COUNT];

/* What keeps a vehicle from touching things, worked out on every tick. */
typedef struct kwit_bounds {
    float least_across, most_across; /* m/s to the left, for the racers at our sides */
    float left_out, right_out;       /* m/s at which we may move towards each edge when making room */
    float speed;                     /* m/s */
    float acceleration;              /* m/s^2 with which that bound is changing */
} kwit_bounds;

typedef struct kwit_path {
    kwit_lane base;
    float lane;
    float leaving_lane; /* trails `lane`, for as long as the vehicle takes to get there */
    float pace;         /* share of the lane's speed, with the director's factor in it */
    float most_speed, misjudged, pace_noise, lean; /* as the intent has them */
    bool drifts, drifts_by_plan, handbrake;
    bool racing; /* rather than merging back after trouble */
    kwit_bounds bounds;

    float stop_gap;  /* m to an obstacle that no lane gets round; infinite if there is none */
    bool running_up; /* to a jump, or over it */
    bool waiting;    /* for a gate */
    /* For each neighbour: the metres that `lane` leaves beside it when we draw level. */
    float planned_room[KWIT_NEIGHBOURS];
    uint32_t lane_reflexes;  /* why `lane` is not the one wished for */
    uint32_t speed_reflexes; /* why `bounds` holds the vehicle back */
} kwit_path;

/* In place of a path while a recovery is escaping: a slow arc, forwards or in reverse. */
typedef struct kwit_crawl {
    float gear;      /* 1 or -1 */
    float speed;     /* m/s in the gear's own direction; 0 to stand */
    float curvature; /* 1/m, to the left */
    float spin;      /* radians/s to the left, for a vehicle that turns on the spot; only at a speed of 0 */
} kwit_crawl;

/* m/s to drive at `distance` along the route, before the bounds. */
float kwit_path_speed(const kwit_view *view, const kwit_path *path, float distance);
/* m/s^2: the most that the driver's style asks of the engine; infinite without one. */
float kwit_path_acceleration(const kwit_view *view, const kwit_path *path);

/* The habits of the driver's style at `distance`; NULL without a style. */
static inline const kwit_habit *kwit_habit_at(const kwit_view *view, float distance) {
    const kwit_habit *habits = view->route_line->habits;
    return habits ? &habits[kwit_strip_cursor(view->strip, distance).index] : NULL;
}

#endif
