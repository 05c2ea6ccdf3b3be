/* Vectors and bounds in doubles, for shapes whose differences a float would lose. */
#ifndef KWIT_LINE_PRECISE_H
#define KWIT_LINE_PRECISE_H

#include "base/vec.h"

#include <kartwit/base.h>

static inline kwit_vec3 d3_of(kwit_v3 a) {
    return (kwit_vec3){a.x, a.y, a.z};
}
/* a + b * factor */
static inline kwit_vec3 d3_move(kwit_vec3 a, kwit_vec3 b, double factor) {
    return (kwit_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}
static inline kwit_vec3 d3_sub(kwit_vec3 a, kwit_vec3 b) {
    return (kwit_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline kwit_vec3 d3_scale(kwit_vec3 a, double factor) {
    return (kwit_vec3){a.x * factor, a.y * factor, a.z * factor};
}
static inline double d3_dot(kwit_vec3 a, kwit_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline kwit_vec3 d3_cross(kwit_vec3 a, kwit_vec3 b) {
    return (kwit_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double d3_length(kwit_vec3 a) {
    return sqrt(d3_dot(a, a));
}
static inline double kwit_min(double a, double b) {
    return a < b ? a : b;
}
static inline double kwit_max(double a, double b) {
    return a > b ? a : b;
}
static inline double kwit_clamp(double x, double low, double high) {
    return kwit_min(kwit_max(x, low), high);
}

#endif
