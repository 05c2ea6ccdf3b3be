/* An escape path: a few arcs, forwards and in reverse, and turns on the spot, that lead a vehicle out of
 * trouble. It lies in the plane of the road where it was planned. */
#ifndef KWIT_DRIVE_RECOVER_ESCAPE_H
#define KWIT_DRIVE_RECOVER_ESCAPE_H

#include "world/body.h"

#include <stdlib.h>

enum {
    KWIT_ESCAPE_MOVES = 48,
};

typedef struct kwit_flat_pose {
    float x, y, cos, sin;
} kwit_flat_pose;

/* A motion primitive: one size of move. */
typedef struct kwit_primitive {
    float speed, radius;      /* of its turns */
    float step;               /* m */
    float step_sin, step_cos; /* of the angle that a turning move makes */
} kwit_primitive;

typedef struct kwit_escape {
    kwit_v3 origin, x, y;
    kwit_primitive primitives[2]; /* the usual one, and a crawl in short, tight moves */
    float spin_metres; /* of driving that take as long as a radian on the spot; 0 for a vehicle that cannot */
    kwit_flat_pose from; /* where the present move starts */
    int32_t index, count;
    int8_t moves[KWIT_ESCAPE_MOVES];
} kwit_escape;

/* A move is one of these, negated for reverse gear. */
enum {
    KWIT_MOVE_RIGHT = 1,
    KWIT_MOVE_STRAIGHT,
    KWIT_MOVE_LEFT,
    KWIT_MOVE_TURNS = KWIT_MOVE_LEFT, /* add this for the same move at a crawl */
    /* On the spot, for a vehicle that can. These have no reverse. */
    KWIT_MOVE_SPIN_RIGHT = 2 * KWIT_MOVE_TURNS + 1,
    KWIT_MOVE_SPIN_LEFT,
    KWIT_LAST_MOVE = KWIT_MOVE_SPIN_LEFT,
};

/* Radians that one spin turns: enough to leave the search's cell, and fine enough to aim through a gap. */
#define KWIT_SPIN_ANGLE (KWIT_PIF / 6.0f)

static inline bool kwit_move_spins(int move) {
    return move >= KWIT_MOVE_SPIN_RIGHT;
}

static inline float kwit_move_gear(int move) {
    return move < 0 ? -1.0f : 1.0f;
}

static inline bool kwit_move_crawls(int move) {
    return abs(move) > KWIT_MOVE_TURNS && !kwit_move_spins(move);
}

/* 1 to the left, -1 to the right, 0 straight on. */
static inline float kwit_move_turn(int move) {
    if (kwit_move_spins(move)) {
        return move == KWIT_MOVE_SPIN_LEFT ? 1.0f : -1.0f;
    }
    int plain = kwit_move_crawls(move) ? abs(move) - KWIT_MOVE_TURNS : abs(move);
    return (float)(plain - KWIT_MOVE_STRAIGHT);
}

static inline const kwit_primitive *kwit_move_primitive(const kwit_escape *escape, int move) {
    return &escape->primitives[kwit_move_crawls(move)];
}

/* Where a move leads. */
kwit_flat_pose kwit_escape_advance(const kwit_escape *escape, kwit_flat_pose from, int move);
/* A body in the path's plane. */
kwit_flat_pose kwit_escape_pose(const kwit_escape *escape, const kwit_body *body);

#endif
