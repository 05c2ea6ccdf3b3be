/* A host's world, with no driver: cars on a loop, the path from a pad to the physics, contacts, and tallies.
 */
#ifndef KWIT_TESTS_HOSTS_WORLD_H
#define KWIT_TESTS_HOSTS_WORLD_H

#include "loop.h"
#include "physics.h"

enum {
    HOST_MAX_CARS = 8,
    HOST_MAX_LAPS = 64,
    HOST_MAX_DELAY = 128, /* frames */
};

/* What the physics is, and how a pad reaches it. */
typedef struct host_rules {
    host_vehicle vehicle;
    double frame_rate;   /* Hz */
    double delay;        /* s before any input acts; rounded to whole frames */
    double steering_lag; /* s in which the steering then makes 63% of a change */
} host_rules;

typedef struct host_tally {
    int laps;
    double lap_times[HOST_MAX_LAPS]; /* s; the first is from the grid */
    int wall_hits, car_hits;         /* contacts at least half a second apart */
    int reversals;                   /* changes of the stick's direction, by more than 2% of full lock */
    int warps;
    double stuck; /* s spent below a twentieth of the top speed down the road, after the start */
    double time;  /* s that the above cover */
} host_tally;

typedef struct host_car {
    host_body body;
    host_place place;
    host_pad queue[HOST_MAX_DELAY];
    double steering; /* after its lag */
    bool touching;   /* in the last frame */
    double last_wall_hit, last_car_hit, lap_began;
    double stick_extreme, stick_direction;
    host_tally tally;
} host_car;

typedef struct host_world {
    host_rules rules; /* a test may change them between frames */
    host_loop loop;
    int laps; /* after which a car drives on, but its tally stops */
    int frame;
    double time;
    int car_count;
    host_car cars[HOST_MAX_CARS];
} host_world;

/* Puts the cars on the grid of the world's loop, which must be there already. */
void host_world_start(host_world *world, const host_rules *rules, int cars, int laps);
/* One frame, with a pad for each car. */
void host_world_step(host_world *world, const host_pad *pads);
/* Puts a car down at rest. */
void host_world_place(host_world *world, int car, double x, double y, double heading);
bool host_world_finished(const host_world *world);

#endif
