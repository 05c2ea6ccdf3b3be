/* Hybrid A*: a way back into the race in arcs that the vehicle can drive, forwards and in reverse. A search
 * is pointer-free and runs a few steps a tick, in a slot of the race's pool. */
#ifndef KWIT_DRIVE_RECOVER_SEARCH_H
#define KWIT_DRIVE_RECOVER_SEARCH_H

#include "drive/recover/obstacle_map.h"

enum {
    KWIT_ESCAPE_NODES = 2048,
    KWIT_ESCAPE_CELLS = 2 * KWIT_ESCAPE_NODES, /* a power of two */
    KWIT_ESCAPE_BUDGET = 96,                   /* nodes expanded in a tick, by all the searches of a race */
};

typedef struct kwit_escape_node {
    float x, y, cos, sin; /* in the way's plane */
    float distance;       /* m along the route */
    float cost, estimate; /* m; the estimate includes the cost */
    float room;           /* m to the nearest thing */
    int16_t parent;
    int8_t move;
    uint8_t depth;
} kwit_escape_node;

typedef struct kwit_escape {
    uint32_t ticket; /* the owner's count of requests; 0 while the slot is free */
    uint32_t owner;  /* a racer's id */
    uint64_t served; /* the tick */
    int32_t route;
    int32_t node_count, open_count;
    kwit_way way;
    kwit_surroundings around;
    kwit_escape_node nodes[KWIT_ESCAPE_NODES];
    uint16_t open[KWIT_ESCAPE_NODES];  /* a heap */
    uint32_t cells[KWIT_ESCAPE_CELLS]; /* a set of the poses reached */
} kwit_escape;

/* For each driver whose recovery is searching, on one thread and in id order. Takes what it uses from
 * `budget`. A driver that finds no free slot tries again on the next tick. */
void kwit_escape_serve(kwit_escape *pool, int32_t slots, const kwit_view *view, kwit_driver *driver,
                       int32_t *budget);

/* Whether a search's counts and links stay inside it. For data from outside. */
bool kwit_escape_valid(const kwit_escape *escape, const kwit_track *track);

/* A move is a gear (its sign) and a turn: 1 to the right, 2 straight on, 3 to the left; 4 to 6 at a crawl. */
enum {
    KWIT_LAST_MOVE = 6
};

static inline float kwit_move_gear(int move) {
    return move < 0 ? -1.0f : 1.0f;
}

static inline bool kwit_move_crawls(int move) {
    return move > 3 || move < -3;
}

static inline float kwit_move_turn(int move) {
    return (float)(((move < 0 ? -move : move) + 2) % 3 - 1);
}

static inline const kwit_gait *kwit_move_gait(const kwit_way *way, int move) {
    return &way->gaits[kwit_move_crawls(move)];
}

kwit_flat_pose kwit_way_advance(const kwit_way *way, kwit_flat_pose from, int move);

#endif
