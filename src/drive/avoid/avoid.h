/* Avoidance: the writer of Path. At a decision a potential field chooses the lane: the wished-for one
 * attracts, and rivals, hazards and edges repel. On every tick, reflexes bound the speed and the sideways
 * motion. */
#ifndef KWIT_DRIVE_AVOID_AVOID_H
#define KWIT_DRIVE_AVOID_AVOID_H

#include "drive/intent.h"
#include "drive/path.h"

typedef enum kwit_cost_term {
    KWIT_TERM_WISH,
    KWIT_TERM_CHANGE,
    KWIT_TERM_RIVALS,
    KWIT_TERM_HAZARDS,
    KWIT_TERM_SPEED,
    KWIT_TERM_EDGE,
    KWIT_TERM_COUNT,
} kwit_cost_term;

extern const char *const kwit_cost_term_names[KWIT_TERM_COUNT];

enum {
    KWIT_CANDIDATES = 16,
    /* Hazards that the driver adds to those that it sees. */
    KWIT_MOST_REMEMBERED = 4 + KWIT_LEARNT_WALLS,
};

/* The lanes that were weighed, and what each cost. */
typedef struct kwit_lane_costs {
    int32_t count; /* 0 when nothing was in the way */
    float lanes[KWIT_CANDIDATES];
    float costs[KWIT_TERM_COUNT][KWIT_CANDIDATES];
} kwit_lane_costs;

/* Settled on a lane, with nothing in the way. */
static inline kwit_path kwit_path_on(float lane) {
    return (kwit_path){.lane = lane, .leaving_lane = lane, .stop_gap = INFINITY};
}

/* Lets go of the last tick's reflexes. */
static inline void kwit_path_begin_tick(const kwit_view *view, kwit_path *path) {
    path->stop_gap = view->perception->blocked_gap;
    path->waiting = false;
    path->speed_reflexes = 0;
}

/* At a decision: sets the path's lane to the cheapest, and notes what that lane does not clear. */
void kwit_avoid_choose_lane(const kwit_view *view, const kwit_intent *intent,
                            const kwit_seen_hazard *remembered, int32_t remembered_count, kwit_path *path,
                            kwit_lane_costs *weighed);
/* Also at a decision: whether the racer is on the run-up to a jump. */
void kwit_avoid_judge_jumps(const kwit_view *view, kwit_path *path);
/* On every tick: sets the rest of the path. `skill` is the director's factor on the pace. */
void kwit_avoid_tick(const kwit_view *view, const kwit_intent *intent, float skill, kwit_path *path,
                     float dt);

#endif
