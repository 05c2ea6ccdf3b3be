/* What lies round a racer that is in trouble, flattened into the plane of its escape path. */
#ifndef KWIT_DRIVE_RECOVER_OBSTACLE_MAP_H
#define KWIT_DRIVE_RECOVER_OBSTACLE_MAP_H

#include "drive/recover/escape.h"
#include "drive/recover/marks.h"
#include "perceive/view.h"

enum {
    KWIT_DISCS = KWIT_SEEN_HAZARDS + 2 * KWIT_NEIGHBOURS + KWIT_MARKS,
    KWIT_MAP_COLUMNS = 44, /* along the road */
    KWIT_MAP_ROWS = 32,
};

typedef struct kwit_disc {
    float x, y, radius;
    int32_t soft; /* a place where it got stuck, which costs rather than blocks */
} kwit_disc;

typedef struct kwit_obstacle_map {
    float start; /* m along the route */
    float goal;  /* m beyond that, which the path must reach; negative when any distance will do */
    int32_t disc_count;
    kwit_disc discs[KWIT_DISCS];
    /* When there is a goal: the metres to it from each cell, round the obstacles, for a point that could turn
     * on the spot. This is what leads a search out of a dead end. */
    float map[KWIT_MAP_ROWS][KWIT_MAP_COLUMNS];
} kwit_obstacle_map;

typedef struct kwit_verdict {
    float room;      /* m to the nearest wall, drop or obstacle */
    float distance;  /* m along the route */
    float remaining; /* m, about the least that is left to be racing again */
    bool rough, marked, racing;
} kwit_verdict;

void kwit_obstacle_map_survey(kwit_obstacle_map *around, const kwit_escape *escape, const kwit_view *view,
                              const kwit_stuck_mark marks[KWIT_MARKS]);
/* `near` is a distance along the route that is close to the pose's. */
kwit_verdict kwit_obstacle_map_judge(const kwit_obstacle_map *around, const kwit_escape *escape,
                                     const kwit_view *view, kwit_flat_pose pose, float near);

#endif
