/* Each kind's name and usual figures, and their seeded variants. */
#include "numbers.h"
#include "physics.h"

#include <string.h>

static const char *const NAMES[HOST_KINDS] = {"sphere", "kinematic", "hover", "boat", "bike", "tank", "car"};

// clang-format off
static const host_vehicle USUAL[HOST_KINDS] = {
    /*               length width top  accel brake rate radius side grip  response */
    {HOST_SPHERE,    1.8,   1.3,  24,  32,   18,   1.9, 0,     0,   28,   0},
    {HOST_KINEMATIC, 2.2,   1.4,  26,  11,   20,   2.0, 0,     5,   0,    0},
    {HOST_HOVER,     4.0,   2.2,  36,  17,   11,   1.8, 0,     1.1, 0,    0.25},
    {HOST_BOAT,      5.0,   2.0,  22,  7,    4.5,  0,   7.5,   3.0, 0,    0.55},
    {HOST_BIKE,      2.1,   0.8,  44,  8,    9,    0,   4,     0,   11,   0.35},
    {HOST_TANK,      5.5,   3.0,  15,  5,    8,    1.4, 0,     0,   7,    0},
    {HOST_CAR,       4.2,   1.8,  46,  6.5,  9,    0,   5,     0,   10.5, 0},
};
// clang-format on

const char *host_kind_name(host_kind kind) {
    return NAMES[kind];
}

host_kind host_kind_named(const char *name) {
    host_kind kind = 0;
    while (kind < HOST_KINDS && strcmp(NAMES[kind], name) != 0)
        kind++;
    return kind;
}

/* A factor between 1/spread and spread. */
static double factor(uint64_t *chance, double spread) {
    return pow(spread, host_draw(chance, -1, 1));
}

host_vehicle host_vehicle_of(host_kind kind, uint32_t variant) {
    host_vehicle vehicle = USUAL[kind];
    if (variant == 0)
        return vehicle;
    uint64_t chance = (uint64_t)variant * HOST_KINDS + kind;
    double size = factor(&chance, 1.2);
    vehicle.length *= size;
    vehicle.width *= size;
    vehicle.top_speed *= factor(&chance, 1.3);
    vehicle.acceleration *= factor(&chance, 1.4);
    vehicle.braking *= factor(&chance, 1.4);
    vehicle.turn_rate *= factor(&chance, 1.35);
    vehicle.turn_radius *= factor(&chance, 1.25);
    vehicle.side_damping *= factor(&chance, 1.8);
    vehicle.grip *= factor(&chance, 1.4);
    vehicle.response *= factor(&chance, 1.5);
    return vehicle;
}
