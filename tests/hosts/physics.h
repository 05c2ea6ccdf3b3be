/* Vehicles of seven kinds, as games build them. None shares code or equations with the library's model.
 * Metres and seconds, on a plane with y to the left of x. Angles are radians, anticlockwise. */
#ifndef KWIT_TESTS_HOSTS_PHYSICS_H
#define KWIT_TESTS_HOSTS_PHYSICS_H

#include <stdbool.h>
#include <stdint.h>

#define HOST_PI 3.14159265358979323846

typedef enum host_kind {
    HOST_SPHERE,    /* a ball rolled by a torque, under a body that only shows where the torque points */
    HOST_KINEMATIC, /* a character body, whose velocity is blended towards its nose */
    HOST_HOVER,     /* a fan and a yaw torque, with little to hold it sideways */
    HOST_BOAT,      /* a rudder that needs a flow, a keel, and a slow hull */
    HOST_BIKE,      /* turns by leaning, which takes time */
    HOST_TANK,      /* two tracks, so it spins on the spot */
    HOST_CAR,       /* two axles with brush tyres, and a handbrake */
    HOST_KINDS,
} host_kind;

/* A kind leaves the figures that it does not use at 0. */
typedef struct host_vehicle {
    host_kind kind;
    double length, width; /* m */
    double top_speed;     /* m/s */
    double acceleration;  /* m/s^2 from rest */
    double braking;       /* m/s^2 */
    double turn_rate;     /* rad/s at full lock */
    double turn_radius;   /* m at full lock */
    double side_damping;  /* 1/s at which sideways speed dies away, at the top speed */
    double grip;          /* m/s^2 that friction can give */
    double response;      /* s that the yaw or the lean takes to follow the steering */
} host_vehicle;

typedef struct host_pad {
    double steer; /* 1 is full right */
    double throttle, brake;
    bool reverse, handbrake;
} host_pad;

typedef struct host_body {
    double x, y, vx, vy;
    double heading, yaw_rate;
    double roll_x, roll_y;  /* sphere: the velocity at which it would roll without skidding */
    double drive;           /* kinematic: the speed that it aims for; boat: the propeller's share of thrust */
    double lean, lean_rate; /* bike; positive to the left */
    double left, right;     /* tank: each track's speed */
} host_body;

const char *host_kind_name(host_kind kind);
/* HOST_KINDS for an unknown name. */
host_kind host_kind_named(const char *name);

/* Variant 0 is the kind's usual vehicle. Any other has each figure changed by a seeded factor. */
host_vehicle host_vehicle_of(host_kind kind, uint32_t variant);

/* Moves a body on by `dt`, on ground that gives the share `surface` of the usual grip. */
void host_move(const host_vehicle *vehicle, host_body *body, host_pad pad, double surface, double dt);

#endif
