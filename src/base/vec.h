/* The part of cglm that gives the same bits everywhere, under short names. The inner frame is right-handed,
 * in metres, with z up. */
#ifndef KWIT_BASE_VEC_H
#define KWIT_BASE_VEC_H

#include "base/maths.h"

#include <cglm/struct/vec3.h>

typedef vec3s kwit_v3;

static inline kwit_v3 v3(float x, float y, float z) {
    return (kwit_v3){{x, y, z}};
}
static inline kwit_v3 v3_add(kwit_v3 a, kwit_v3 b) {
    return glms_vec3_add(a, b);
}
static inline kwit_v3 v3_sub(kwit_v3 a, kwit_v3 b) {
    return glms_vec3_sub(a, b);
}
static inline kwit_v3 v3_scale(kwit_v3 a, float factor) {
    return glms_vec3_scale(a, factor);
}
/* a + b * factor */
static inline kwit_v3 v3_move(kwit_v3 a, kwit_v3 b, float factor) {
    return v3_add(a, v3_scale(b, factor));
}
static inline kwit_v3 v3_lerp(kwit_v3 a, kwit_v3 b, float t) {
    return v3_move(a, v3_sub(b, a), t);
}
static inline float v3_dot(kwit_v3 a, kwit_v3 b) {
    return glms_vec3_dot(a, b);
}
static inline kwit_v3 v3_cross(kwit_v3 a, kwit_v3 b) {
    return glms_vec3_cross(a, b);
}
static inline float v3_length(kwit_v3 a) {
    return sqrtf(v3_dot(a, a));
}
/* cglm's own normalize changes its test for zero between versions. */
static inline kwit_v3 v3_unit(kwit_v3 a, kwit_v3 fallback) {
    float length = v3_length(a);
    return length > 1e-12f ? v3_scale(a, 1.0f / length) : fallback;
}

#endif
