/* The yardstick: the bot that a programmer writes in an afternoon. It aims at a point ahead on the centre
 * line, and slows for the bends. A search tunes it for one vehicle on the very loops that it is then timed
 * on. */
#ifndef KWIT_TESTS_HOSTS_PURSUIT_H
#define KWIT_TESTS_HOSTS_PURSUIT_H

#include "world.h"

typedef struct host_pursuit {
    double look_ahead;   /* s to the point that it aims at */
    double gain;         /* stick for each radian from the nose to that point */
    double anticipation; /* s of the present yaw rate that it counts as turned already */
    double cornering;    /* m/s^2 sideways that it takes a bend at */
    double slowing;      /* m/s^2 that it plans to brake at */
} host_pursuit;

/* One setting for the loops with seeds from `first_loop` on. It takes about a quarter of a second a loop. */
host_pursuit host_pursuit_tune(const host_rules *rules, uint32_t first_loop, int loop_count);

/* Drives alone. It has no way to recover, so it gives up once it has been stuck for some seconds. */
host_tally host_pursuit_race(const host_pursuit *pursuit, const host_rules *rules, uint32_t loop, int laps);

#endif
