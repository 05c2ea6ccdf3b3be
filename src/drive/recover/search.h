/* Hybrid A*: an escape path back into the race in arcs that the vehicle can drive, forwards and in reverse. A
 * search is pointer-free and runs a few steps a tick, in a slot of the race's pool. */
#ifndef KWIT_DRIVE_RECOVER_SEARCH_H
#define KWIT_DRIVE_RECOVER_SEARCH_H

#include "drive/recover/obstacle_map.h"
#include "drive/recover/recover.h"

enum {
    KWIT_SEARCH_NODES = 2048,
    KWIT_SEARCH_CELL_BITS = 12,
    KWIT_SEARCH_CELLS = 1 << KWIT_SEARCH_CELL_BITS,
    KWIT_SEARCH_BUDGET = 96, /* nodes expanded in a tick, by all the searches of a race */
};

typedef struct kwit_search_node {
    float x, y, cos, sin; /* in the escape path's plane */
    float distance;       /* m along the route */
    float cost, estimate; /* m; the estimate includes the cost */
    float room;           /* m to the nearest thing */
    int16_t parent;
    int8_t move;
    uint8_t depth;
} kwit_search_node;

typedef struct kwit_search {
    uint32_t ticket; /* the owner's count of requests; 0 while the slot is free */
    uint32_t owner;  /* a racer's id */
    uint64_t served; /* the tick */
    int32_t route;
    int32_t node_count, open_count;
    kwit_escape escape;
    kwit_obstacle_map around;
    kwit_search_node nodes[KWIT_SEARCH_NODES];
    uint16_t open[KWIT_SEARCH_NODES];  /* a heap */
    uint32_t cells[KWIT_SEARCH_CELLS]; /* a set of the poses reached */
} kwit_search;

/* For each driver whose recovery is searching, on one thread and in id order. Takes what it uses from
 * `budget`. A driver that finds no free slot tries again on the next tick. */
void kwit_search_serve(kwit_search *pool, int32_t slots, const kwit_view *view, kwit_recovery *recovery,
                       int32_t *budget);

/* Whether a search's counts and links stay inside it. For data from outside. */
bool kwit_search_valid(const kwit_search *search, const kwit_track *track);

#endif
