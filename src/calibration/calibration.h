/* Self-calibration: what is learnt of one vehicle on one track. It holds the vehicle's figures, a factor for
 * each corner and each slippery patch, the speed limits that follow, and a racing line of its own if the
 * vehicle turns out to need one. Several racers may learn into the same one. */
#ifndef KWIT_CALIBRATION_CALIBRATION_H
#define KWIT_CALIBRATION_CALIBRATION_H

#include "line/relay.h"
#include "perceive/view.h"
#include "vehicle/learner.h"
#include "vehicle/limits.h"
#include "vehicle/response.h"

#define KWIT_LEAST_CORNER_SHARE 0.5f
#define KWIT_MOST_CORNER_SHARE 1.25f
#define KWIT_TOWED 0.08f /* a speed factor this near 1 is a slipstream, not a boost */
#define KWIT_UNSEEN 2.0f /* in the surface row, for a station where nobody has been */

enum {
    KWIT_PUPILS = 8 /* of a group's racers learn at once; any more only drive by what they find */
};

/* What the driver did, and how it was getting on. */
typedef struct kwit_effort {
    float wheel;           /* as it acted during the last tick, after the delay and the lag */
    float throttle, brake; /* as sent for that tick */
    float turning;         /* m/s^2 that it asks for */
    float error;           /* m left of its lane */
    float wide;            /* m outside its lane */
    float slip;            /* the sine of the angle from the course to the nose */
    bool following;        /* a path, rather than crawling or idle */
    bool racing;           /* and not merging back after trouble */
    bool settled;          /* on one lane, with nobody in the way */
    bool pressing;         /* the lane's limit, at full pace, is what holds its speed down */
    bool held_back;        /* the throttle is shut further than that calls for, to spare the tyres */
} kwit_effort;

/* One pass through one corner. */
typedef struct kwit_visit {
    int32_t route, corner; /* the corner counts from 1, with 0 for none */
    int32_t last_corner;   /* on the same route, likewise */
    float seconds;         /* since it began */
    float early_strain;    /* the worst while the last corner could still be to blame */
    float strain;          /* the worst so far; 1 is as much as is safe */
    float grip;            /* the sum over the bands, as believed on the way in */
    float pressed_seconds;
    float sliding_seconds; /* for which the tyres had let go */
    float settled_seconds; /* without a break; it carries over from corner to corner */
    bool spoilt;           /* by traffic or a hit, so an easy pass proves nothing */
} kwit_visit;

/* Where a backward sweep of a lane's limits has got to. */
typedef struct kwit_sweep {
    int32_t route, lane, station;
    int32_t left; /* stations, before it starts again */
} kwit_sweep;

/* A racer's own part in a calibration. It starts as all zero. */
typedef struct kwit_pupil {
    uint32_t racer; /* its id */
    kwit_feel feel;
    kwit_visit visit;
    kwit_sweep ahead[KWIT_LANE_COUNT];
} kwit_pupil;

/* What a racing line depends on, in a few numbers. */
typedef struct kwit_line_needs {
    float turning[2];      /* m/s^2 in a slow bend and a fast one */
    float braking, engine; /* m/s^2 */
    float least_radius;    /* m */
    float response;        /* s */
} kwit_line_needs;

/* Laying the main road's racing lane again, a stretch at a time. */
typedef struct kwit_new_line {
    kwit_line_needs laid_for;
    float seconds;     /* of learning since it was last asked whether the line still suits */
    int32_t stretches; /* left to lay */
    int32_t steps;     /* spent on the one in hand; 0 until it starts */
    kwit_relay_job job;
    bool own; /* a stretch has changed, so the calibration's own points are in use */
} kwit_new_line;

/* A slippery patch that has just been found, as stations of a route. On a loop they may run past its end. */
typedef struct kwit_patch_news {
    int32_t route, first;
    int32_t count; /* 0 for no news */
} kwit_patch_news;

typedef struct kwit_calibration {
    uint32_t bytes;     /* its size, rows and points included; 0 while it is free */
    uint32_t points_at; /* bytes before its points */
    uint32_t owner;     /* a racer's id */
    float busy_seconds; /* for which the limits are still swept quickly, after a change */
    uint64_t group;     /* of the racers that share it; 0 if it is the owner's alone */
    bool changed;       /* the game has changed the vehicle, so `told` is no longer the line's */
    bool only_told;     /* its racer does not calibrate, so the vehicle is believed as told */
    kwit_vehicle told;
    kwit_vehicle_learner learner;
    kwit_sweep everywhere;
    float swept_for; /* the grip and braking, summed, when they last changed much */
    kwit_new_line new_line;
    kwit_patch_news news;
    kwit_pupil pupils[KWIT_PUPILS];
    float rows[]; /* as kwit_learnt has them; then the points of its own racing lane */
} kwit_calibration;

/* ---- The record (calibration.c) ---- */

/* The size of one, rows and points included; a multiple of its alignment. */
size_t kwit_calibration_bytes(const kwit_track *track);
/* Where the points start. */
size_t kwit_calibration_points_at(const kwit_track *track);
float *kwit_calibration_row(kwit_calibration *calibration, const kwit_track *track, int32_t route,
                            int32_t row);
/* They mean something only while `new_line.own` is set. */
kwit_lane_point *kwit_calibration_points(kwit_calibration *calibration, const kwit_track *track);
/* One of the line's lanes, or the calibration's own in its place. */
const kwit_lane_point *kwit_calibration_lane(kwit_calibration *calibration, const kwit_line *line,
                                             int32_t route, int32_t lane);

/* Forgets everything but its owner, its group and a changed vehicle. The limits are left to be swept. */
void kwit_calibration_start(kwit_calibration *calibration, const kwit_line *line);

/* m at full lock and a slow pace. What is believed of a slower one still is seldom measured. */
static inline float kwit_least_radius(const kwit_vehicle *vehicle) {
    return kwit_turn_radius_at(vehicle, 0.1f * vehicle->top_speed);
}

kwit_line_needs kwit_line_needs_of(const kwit_vehicle *vehicle);

/* Real tyres and springs turn only part of the load that a dip adds into grip, so only part is counted on. */
static inline float kwit_trusted_dip(float dip) {
    return kwit_minf(dip, 0.5f * dip);
}

/* What a view reads of one. `main_route` is the line's, with the calibration's points. */
static inline kwit_learnt kwit_calibration_learnt(const kwit_calibration *calibration,
                                                  const kwit_route_line *main_route) {
    const kwit_vehicle_learner *learner = &calibration->learner;
    return (kwit_learnt){&learner->vehicle,     &calibration->told,
                         &learner->brake_pedal, learner->drive_share,
                         calibration->rows,     calibration->new_line.own ? main_route : NULL};
}

/* ---- One racer's share of a tick, once it has steered ---- */

typedef struct kwit_practice {
    kwit_calibration *calibration;
    kwit_pupil *pupil;
    const kwit_view *view; /* the racer's own, which reads this calibration */
    const kwit_effort *effort;
    const kwit_yaw_response *response;
    bool leads;      /* it is the first to practise on this calibration in this tick */
    bool full_power; /* no director changes its engine */
    float dt;
} kwit_practice;

/* Learns the vehicle, the patches and the corners (learn.c). */
void kwit_calibration_learn(const kwit_practice *practice);
/* Brings a few limits up to date, most of them on the road ahead (limits.c). */
void kwit_calibration_sweep(const kwit_practice *practice);

/* Tells a `listener` of the patch in the `finder`'s news, unless it has driven there itself (learn.c). */
void kwit_calibration_warn(kwit_calibration *listener, kwit_calibration *finder, const kwit_track *track);

/* ---- A changed vehicle (change.c) ---- */

/* kwit_calibration_start, and then whatever a changed vehicle needs of the line. */
void kwit_calibration_begin(kwit_calibration *calibration, const kwit_line *line);
/* With `relearn` it starts again. Otherwise what has been learnt stands, relative to the new figures. */
void kwit_calibration_retell(kwit_calibration *calibration, const kwit_line *line, const kwit_vehicle *told,
                             bool relearn);
/* Whether it is more than a moment's wear. */
bool kwit_is_notable_change(const kwit_vehicle *before, const kwit_vehicle *after);

/* ---- Limits (limits.c) ---- */

/* Brings them all up to date; too long for a tick. */
void kwit_calibration_sweep_all(kwit_calibration *calibration, const kwit_line *line);
/* Brings those of one sweep up to date, to its end. */
void kwit_calibration_sweep_through(kwit_calibration *calibration, const kwit_line *line, kwit_sweep sweep);
/* After something has been learnt that changes them much. */
void kwit_calibration_hurry(kwit_calibration *calibration);

/* ---- Corners (corners.c) ---- */

/* Takes the `seconds` since it was last called. */
void kwit_calibration_judge_corner(const kwit_practice *practice, float seconds);
/* For a corner as it was saved. The line may have moved since, so it is whichever has that apex in it now. */
void kwit_calibration_set_share(kwit_calibration *calibration, const kwit_line *line, int32_t route,
                                float apex, float share);
/* The share for the corner that a station belongs to. */
float kwit_corner_share(const kwit_view *view, float distance);

/* ---- A line of its own (new_line.c) ---- */

/* Has the next tick ask whether the line still suits the vehicle. */
void kwit_new_line_ask_soon(kwit_calibration *calibration);
/* Whether kwit_new_line_work has anything to do. */
bool kwit_new_line_is_due(const kwit_calibration *calibration);
/* One tick's work, for a racer who is `distance` metres along the main road. Returns whether it used `relay`.
 */
bool kwit_new_line_work(kwit_calibration *calibration, const kwit_line *line, kwit_relay *relay,
                        float distance);

#endif
