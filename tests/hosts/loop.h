/* A seeded circuit of straights and arcs, whose width varies, with a wall on each side. */
#ifndef KWIT_TESTS_HOSTS_LOOP_H
#define KWIT_TESTS_HOSTS_LOOP_H

#include <stdint.h>

enum {
    HOST_MAX_POINTS = 1024
};

/* A test may change the walls and the surface once the game has begun. The library is not told. */
typedef struct host_point {
    double x, y;
    double forward_x, forward_y;
    double curvature;             /* 1/m, positive to the left */
    double width;                 /* m of road */
    double left_wall, right_wall; /* m from the centre */
    double surface;               /* share of the usual grip */
} host_point;

typedef struct host_loop {
    int count;
    double spacing; /* m between points */
    double verge;   /* m from each edge to its wall */
    host_point points[HOST_MAX_POINTS];
} host_loop;

typedef struct host_place {
    int point;       /* the nearest, counted over all laps */
    double distance; /* m since the start line, over all laps */
    double offset;   /* m left of the centre */
} host_place;

/* About 0.7 to 1.4 km, 9 to 19 m wide, with corners of 14 m radius and up. Odd seeds run anticlockwise. */
void host_loop_generate(host_loop *loop, uint32_t seed);

/* The point with any index, counted round the loop. */
const host_point *host_loop_point(const host_loop *loop, int index);

/* Where (x, y) is, by walking from a place near it. */
host_place host_loop_follow(const host_loop *loop, host_place last, double x, double y);

#endif
