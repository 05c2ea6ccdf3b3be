/* Perception: all that a driver knows of the race, measured on the route that it is following. Only this
 * folder writes it. Sensors, manoeuvres, avoidance and control read it through a kwit_view. */
#ifndef KWIT_PERCEIVE_PERCEPTION_H
#define KWIT_PERCEIVE_PERCEPTION_H

#include "perceive/drift_state.h"
#include "world/world.h"

enum {
    KWIT_NEIGHBOURS_AHEAD = 5,
    KWIT_NEIGHBOURS_BEHIND = 3,
    KWIT_NEIGHBOURS = KWIT_NEIGHBOURS_AHEAD + KWIT_NEIGHBOURS_BEHIND,
    KWIT_SEEN_HAZARDS = 40,
};

typedef struct kwit_neighbour {
    int32_t slot;
    uint32_t id;
    float gap;           /* m from centre to centre along the road; positive ahead */
    float offset;        /* m */
    float along, across; /* m/s */
    float slope;         /* of the course that the two of us share, to the left of the road's direction */
    float skew;          /* m by which that course makes us further to its left than our offsets say */
    float reach_along;   /* m between the centres when nose touches tail */
    float reach_across;  /* m between the centres when the sides touch */
    float form;          /* its usual speed, as a share of what the road and its top speed allow */
    bool same_road;      /* if not, only `gap` means anything */
    bool close;          /* near enough to be measured on every tick */
} kwit_neighbour;

/* Whether a racer is getting anywhere, judged by its distance along the race alone. */
typedef struct kwit_progress {
    double mark;         /* m of progress at which `stuck_seconds` last started again */
    double best;         /* m: the furthest that it has got */
    double lowest;       /* m: the least since then */
    float stuck_seconds; /* since it last gained a length; a finished escape starts it again */
    float lost_seconds;  /* since it last got further than ever */
    float wrong_way_seconds;
    float fallen_seconds;
    int32_t good_route; /* where it last drove properly */
    float good_distance;
    double good_progress;
    double warped_from; /* m: `good_progress` at the last warp */
    int32_t warps;      /* in a row from there */
    bool started;
} kwit_progress;

enum {
    KWIT_FAILURES = 3,
    KWIT_LEARNT_WALLS = 6,
};

/* A stretch of road from which the racer has had to be put back. */
typedef struct kwit_failure {
    float distance, length; /* m along the route: where it last drove properly, and how much further it got */
    int16_t route;
    uint8_t count; /* 0 for an entry that is not in use */
    int8_t side;   /* of the road that it was on at first: 1 left, -1 right */
} kwit_failure;

/* Something on the road that the racer has run into, and that the game has not told of. */
typedef struct kwit_wall {
    float distance, offset; /* m, on the route */
    int16_t route;
    bool known;
} kwit_wall;

typedef struct kwit_setbacks {
    kwit_failure failures[KWIT_FAILURES];
    kwit_wall walls[KWIT_LEARNT_WALLS];
    float jostled_metres; /* for which a failure is still put down to a bump with a racer */
    uint8_t oldest_wall;
    int8_t last_side; /* of the road, when it was last out of trouble */
    bool has_walls;
    bool in_trouble; /* on the latest tick */
    bool landing;    /* it has not had control since it was moved, as in a rescue of several steps */
} kwit_setbacks;

/* The macro actions that looking ahead compares with staying on the racing line. */
typedef enum kwit_macro {
    KWIT_MACRO_LEFT,
    KWIT_MACRO_RIGHT,
    KWIT_MACRO_BOOST,
    KWIT_MACRO_COVER,
    KWIT_MACRO_CLEAR, /* the racing line with nobody on it, as a branch offers beside its own time */
    KWIT_MACRO_COUNT,
} kwit_macro;

/* Hold a lane for a while, then go back to the racing line. */
typedef struct kwit_macro_plan {
    float lane;
    int32_t steps; /* of the forecast; 0 for staying on the line, and for no plan yet */
} kwit_macro_plan;

/* What looking ahead has found so far. All zero is a fresh search. */
typedef struct kwit_lookahead {
    kwit_macro_plan plans[KWIT_MACRO_COUNT]; /* the best known for each macro */
    float gains[KWIT_MACRO_COUNT];           /* s */
    uint32_t turn;                           /* of the macros, counted from the start */
} kwit_lookahead;

/* A place that the driver is steering at. */
typedef struct kwit_aim {
    float distance, offset; /* m along the route, and from its centre */
    float radius;           /* m; 0 if there is no such place */
} kwit_aim;

/* What the driver itself was doing on the last tick. It is the only way in which a later stage tells an
 * earlier one anything. */
typedef struct kwit_feedback {
    kwit_lane base;       /* the line that its lanes were counted from */
    float lane;           /* that it drove */
    float wished_lane;    /* that its manoeuvres asked for */
    float pace;           /* share of the lane's speed, times `skill` */
    float skill;          /* the director's factor */
    int32_t branch;       /* the ribbon that it meant to take; 0 for the main road */
    uint32_t pass_target; /* a racer's id */
    float pass_side;      /* 1 on that racer's left, -1 on its right, 0 with no pass */
    float stop_gap;       /* m to an obstacle that no lane got round; infinite if there was none */
    float curvature;      /* 1/m that its path took */
    float throttle;
    float stick; /* the wheel, as far as it had come to act */
    kwit_aim aim;
    bool waiting;      /* on purpose, at a gate or for traffic */
    bool escaping;     /* a recovery had taken over from ordinary steering */
    bool escaped;      /* a recovery reached the end of its escape path */
    double escaped_at; /* m of progress at which it did */
} kwit_feedback;

typedef struct kwit_perception {
    int32_t route;
    kwit_motion motion;
    float blocked_gap; /* m, now, to an obstacle that no lane gets round; infinite if there is none */
    int32_t neighbour_count;
    kwit_neighbour neighbours[KWIT_NEIGHBOURS]; /* those ahead, nearest first, then those behind */
    kwit_progress progress;
    kwit_setbacks setbacks;
    kwit_lookahead lookahead;
    kwit_drift_state drift;
    kwit_feedback last;
} kwit_perception;

/* How much a hazard matters to a driver, the most first. */
typedef enum kwit_threat {
    KWIT_THREAT_IN_THE_WAY,  /* of where it is going, or homing on it */
    KWIT_THREAT_ON_THE_ROAD, /* so it could be in the way after a change of lane */
    KWIT_THREAT_PICKUP,
    KWIT_THREAT_NONE, /* beside the road, leaving us behind, or of no strength */
} kwit_threat;

/* A hazard near the route. */
typedef struct kwit_seen_hazard {
    const kwit_hazard_state *hazard;
    float gap, offset;   /* m */
    float along, across; /* m/s */
} kwit_seen_hazard;

/* The rest of Perception: the hazards that the driver has noticed, or the most threatening if they do not all
 * fit, in their order along the road. They are gathered for sensing and again for acting, so that a
 * racer need not hold them while its decision is scored. */
typedef struct kwit_seen_hazards {
    int32_t count;
    kwit_seen_hazard list[KWIT_SEEN_HAZARDS];
} kwit_seen_hazards;

#endif
