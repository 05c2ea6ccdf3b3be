/* Maths that gives the same bits on every platform. Of libm, only the exactly rounded functions (sqrt, fabs,
 * floor, ceil, fmod, copysign, ldexp, frexp) may be called anywhere in the library or the reference game. */
#ifndef KWIT_BASE_MATHS_H
#define KWIT_BASE_MATHS_H

#include "base/strict_float.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define KWIT_PI 3.14159265358979323846
#define KWIT_PIF 3.14159265358979323846f
#define KWIT_DEGREE (KWIT_PIF / 180.0f) /* radians */

/* Each gives its second argument when the first is NaN, so a clamp turns NaN into `low`. */
static inline float kwit_minf(float a, float b) {
    return a < b ? a : b;
}
static inline float kwit_maxf(float a, float b) {
    return a > b ? a : b;
}
static inline float kwit_clampf(float x, float low, float high) {
    return kwit_minf(kwit_maxf(x, low), high);
}
static inline float kwit_lerpf(float a, float b, float t) {
    return a + (b - a) * t;
}
/* 0 at `from` and 1 at `to`, clamped. */
static inline float kwit_rampf(float x, float from, float to) {
    return kwit_clampf((x - from) / (to - from), 0.0f, 1.0f);
}
static inline float kwit_signf(float x) {
    return x < 0.0f ? -1.0f : 1.0f;
}
static inline float kwit_squaref(float x) {
    return x * x;
}
static inline int32_t kwit_mini(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static inline int32_t kwit_maxi(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* Within a few units in the last place. Angles are in radians. */
float kwit_sinf(float x);
float kwit_cosf(float x);
float kwit_atan2f(float y, float x);
float kwit_expf(float x);
float kwit_logf(float x);
double kwit_sin(double x);
double kwit_cos(double x);
double kwit_atan2(double y, double x);
double kwit_exp(double x);
double kwit_log(double x);
double kwit_pow(double base, double exponent);

/* A game may run with flush-to-zero or another rounding mode. Every public call and job that computes enters
 * the standard mode first and restores the game's afterwards. This is nearly free when the two are the same.
 */
typedef uint64_t kwit_float_mode;
kwit_float_mode kwit_float_mode_enter(void);
void kwit_float_mode_leave(kwit_float_mode previous);

#endif
