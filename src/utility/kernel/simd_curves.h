/* The curves as the kernel computes them, from the floats that curve.c prepares. */
#ifndef KWIT_UTILITY_KERNEL_SIMD_CURVES_H
#define KWIT_UTILITY_KERNEL_SIMD_CURVES_H

#include "utility/kernel/simd.h"

/* Adding and removing this rounds a small float to a whole number, which sits in the sum's low bits. */
#define KWIT_ROUNDER 12582912.0f
/* ln 2 in two parts, the first short enough that its product with an exponent is exact. */
#define KWIT_LN2_HIGH 0.693359375f
#define KWIT_LN2_LOW (-2.12194440e-4f)
#define KWIT_EXP_LIMIT 80.0f
#define KWIT_LOGISTIC_LIMIT 40.0f /* doublings, past which a logistic rounds to 0 or 1 */
#define KWIT_TINY 1e-37f
#define KWIT_DOUBLE_EXP_LIMIT 709.78f /* e to a higher power is infinite as a double */

/* e^x = 2^n e^r, with |r| at most ln 2 / 2, where the series to r^6 is good to a float's last place or two.
 * The terms are paired so that they do not wait for one another. */
KWIT_INLINE floats exponential(floats x) {
    x = clamp(x, -KWIT_EXP_LIMIT, KWIT_EXP_LIMIT);
    floats shifted = x * 1.44269504f + KWIT_ROUNDER;
    floats n = shifted - KWIT_ROUNDER;
    floats r = x - n * KWIT_LN2_HIGH - n * KWIT_LN2_LOW;
    floats r2 = r * r;
    floats tail = (1.0f / 24 + r * (1.0f / 120)) + r2 * (1.0f / 720);
    floats series = (1.0f + r) + r2 * ((0.5f + r * (1.0f / 6)) + r2 * tail);
    return series * from_bits(((bits_of(shifted) + 127) & 255) << 23);
}

/* ln x = n ln 2 + 2 atanh((m - 1) / (m + 1)), with m between 1 / sqrt 2 and sqrt 2. Finite for any x. */
KWIT_INLINE floats logarithm(floats x) {
    const int32_t one = 0x3f800000, half_root_two = 0x3f3504f3;
    ints bits = bits_of(clamp(x, KWIT_TINY, 1.0f / KWIT_TINY)) + (one - half_root_two);
    floats n = to_floats((bits >> 23) - 127);
    floats m = from_bits((bits & 0x7fffff) + half_root_two);
    floats s = (m - 1.0f) / (m + 1.0f);
    floats s2 = s * s;
    floats series = s * (2.0f + s2 * (2.0f / 3 + s2 * (2.0f / 5 + s2 * (2.0f / 7 + s2 * (2.0f / 9)))));
    return (series + n * KWIT_LN2_LOW) + n * KWIT_LN2_HIGH;
}

KWIT_INLINE floats magnitude(floats x) {
    return from_bits(bits_of(x) & 0x7fffffff);
}

/* cos(2 pi turns), as the sine of an angle within a quarter turn of 0. Exactly 1 and -1 at the crests. */
KWIT_INLINE floats cosine(floats turns) {
    turns = clamp(turns, -1e6f, 1e6f);
    floats off = magnitude(turns - ((turns + KWIT_ROUNDER) - KWIT_ROUNDER));
    floats a = (0.25f - off) * (2.0f * KWIT_PIF);
    floats a2 = a * a;
    floats tail = 1.0f / 5040 - a2 * (1.0f / 362880 - a2 * (1.0f / 39916800));
    floats sine = clamp(a * (1.0f - a2 * (1.0f / 6 - a2 * (1.0f / 120 - a2 * tail))), -1.0f, 1.0f);
    sine = pick(equal(off, splat(0.5f)), splat(-1.0f), sine);
    return pick(equal(off, splat(0.0f)), splat(1.0f), sine);
}

/* x is not negative. */
KWIT_INLINE floats power(floats x, float exponent) {
    if (exponent == 2.0f)
        return x * x;
    if (exponent == 3.0f)
        return x * x * x;
    if (exponent == 0.5f)
        return root(x);
    if (exponent == 1.0f)
        return x;
    floats y = exponential(logarithm(x) * exponent);
    if (exponent > 0.0f)
        y = pick(less(splat(0.0f), x), y, splat(0.0f));
    return y;
}

/* Rounding must not keep a curve from its ends, or it could not veto. */
KWIT_INLINE floats pin_ends(floats x, floats y) {
    y = pick(less(x, splat(1.0f)), clamp(y, 0.0f, 1.0f), splat(1.0f));
    return pick(less(splat(0.0f), x), y, splat(0.0f));
}

KWIT_INLINE floats smoothstep(floats unit) {
    return unit * unit * (3.0f - 2.0f * unit);
}

KWIT_INLINE floats step_up(const float *c, floats x) {
    return zero_unless(at_most(splat(c[0]), x), splat(1.0f));
}

/* 2^t as a fraction, for t within 126 of 0: a Pade approximant, bent to be exact at the halves so that it has
 * no jumps, and good to two parts in a million. */
KWIT_INLINE floats two_to_the(floats t, floats *divisor) {
    floats shifted = t + KWIT_ROUNDER;
    floats r = t - (shifted - KWIT_ROUNDER);
    floats even = r * r + 25.0263849f, odd = r * 8.67348408f;
    *divisor = even - odd;
    return from_bits(bits_of(even + odd) + exponent_bits(shifted));
}

/* The rescaled logistic, as (top - slope u) / (1 + shift u) with u = 2^((centre - x) rate). That form takes
 * no difference of nearly equal sigmoids, and only one division. The constants overshoot slightly, so that
 * the clamp makes the ends exact. */
KWIT_INLINE void logistic(const float *c, const floats *unit, int n, floats *y) {
    const floats centre = splat(c[0]), rate = splat(c[1]), top = splat(c[2]), slope = splat(c[3]),
                 shift = splat(c[4]);
    /* Each step has a long latency, so all the vectors take one before any takes the next. */
    floats u[TILE], divisor[TILE];
    EACH (v)
        u[v] = (centre - unit[v]) * rate;
    if (c[1] > KWIT_LOGISTIC_LIMIT) {
        EACH (v)
            u[v] = clamp(u[v], -KWIT_LOGISTIC_LIMIT, KWIT_LOGISTIC_LIMIT);
    }
    EACH (v)
        u[v] = two_to_the(u[v], &divisor[v]);
    EACH (v)
        y[v] = top * divisor[v] - slope * u[v];
    EACH (v)
        y[v] = y[v] / (divisor[v] + shift * u[v]);
    EACH (v)
        y[v] = clamp(y[v], 0.0f, 1.0f);
}

/* `c` holds the number of points, and then each one's x, y and slope towards the next. There are `n` vectors,
 * and `unit` says that they lie from 0 to 1. */
KWIT_INLINE void through_points(const float *c, const floats *x, bool unit, int n, floats *y) {
    const float *point = c + 1, *last = point + 3 * ((ptrdiff_t)c[0] - 1);
    if (unit && point[0] == 0) {
        EACH (v)
            y[v] = point[1] + x[v] * point[2];
    } else {
        EACH (v)
            y[v] = point[1] + (larger(x[v], splat(point[0])) - point[0]) * point[2];
    }
    for (point += 3; point < last; point += 3) {
        EACH (v)
            y[v] = pick(at_most(splat(point[0]), x[v]), point[1] + (x[v] - point[0]) * point[2], y[v]);
    }
    EACH (v)
        y[v] = pick(at_most(splat(last[0]), x[v]), splat(last[1]), y[v]);
}

/* `c` holds the number of points, and then each one's x, y, 1 / width and the cubic's other three
 * coefficients. */
KWIT_INLINE floats through_bezier(const float *c, floats x) {
    const float *point = c + 1, *last = point + 6 * ((ptrdiff_t)c[0] - 1);
    floats y = splat(point[1]);
    for (; point < last; point += 6) {
        floats t = clamp((x - point[0]) * point[2], 0.0f, 1.0f);
        y = pick(at_most(splat(point[0]), x), point[1] + t * (point[3] + t * (point[4] + t * point[5])), y);
    }
    return pick(at_most(splat(last[0]), x), splat(last[1]), y);
}

KWIT_INLINE floats log_odds(floats x) {
    return logarithm(x) - logarithm(1.0f - x);
}

/* `c` holds m, k, c and b, and then the sign of a negative base's power, or 0 if that power is not real. */
KWIT_INLINE floats curvature(kwit_curve_kind kind, const float *c, floats x) {
    floats d = x - c[2];
    switch (kind) {
    case KWIT_CURVE_CURVATURE_POLYNOMIAL: {
        floats sign = pick(less(d, splat(0.0f)), splat(c[4]), splat(1.0f));
        return c[0] * power(magnitude(d), c[1]) * sign + c[3];
    }
    case KWIT_CURVE_CURVATURE_LOGISTIC:
        return c[0] / (1.0f + exponential((0.5f - d) * (10.0f * c[1]))) + c[3];
    case KWIT_CURVE_CURVATURE_LOGIT:
        return c[0] * log_odds(d) * 0.2f + 0.5f + c[3];
    case KWIT_CURVE_CURVATURE_NORMAL:
        return c[0] * exponential((d - 0.5f) * (d - 0.5f) * (-30.0f * c[1])) + c[3];
    case KWIT_CURVE_CURVATURE_SINE:
        return 0.5f * c[0] * cosine(d - 0.25f) + 0.5f + c[3];
    default:
        return c[0] * d + c[3];
    }
}

/* `y`, or 0 where Curvature's formula, which it works out in doubles, is infinite or NaN. */
KWIT_INLINE floats where_finite(kwit_curve_kind kind, const float *c, floats x, floats y) {
    const floats zero = splat(0.0f), most = splat(KWIT_DOUBLE_EXP_LIMIT);
    floats d = x - c[2];
    switch (kind) {
    case KWIT_CURVE_CURVATURE_POLYNOMIAL:
        if (c[4] == 0.0f)
            y = pick(less(d, zero), zero, y);
        if (c[1] < 0.0f)
            y = pick(equal(d, zero), zero, y);
        return pick(less(most, logarithm(magnitude(d)) * c[1]), zero, y);
    case KWIT_CURVE_CURVATURE_LOGIT:
        return pick(less(zero, d), pick(less(d, splat(1.0f)), y, zero), zero);
    case KWIT_CURVE_CURVATURE_NORMAL:
        return pick(less(most, (d - 0.5f) * (d - 0.5f) * (-30.0f * c[1])), zero, y);
    default:
        return y;
    }
}

/* Out of line, to keep the kernel's loop small. */
KWIT_OUTLINE floats rare_curve(kwit_curve_kind kind, const float *c, floats x) {
    floats unit = clamp(x, 0.0f, 1.0f);
    switch (kind) {
    case KWIT_CURVE_BEZIER:
        return through_bezier(c, x);
    case KWIT_CURVE_BELL: {
        floats z = (unit - c[0]) * c[1];
        return exponential(z * z * -0.5f);
    }
    case KWIT_CURVE_LOGIT:
        return pin_ends(unit, 0.5f + log_odds(unit) * c[0]);
    case KWIT_CURVE_SINE:
        return 0.5f - 0.5f * cosine(unit * c[0] + c[1]);
    case KWIT_CURVE_EXPONENTIAL:
        return c[0] == 0.0f ? unit : pin_ends(unit, (exponential(unit * c[0]) - 1.0f) * c[1]);
    default:
        return where_finite(kind, c, unit, clamp(curvature(kind, c, unit), 0.0f, 1.0f));
    }
}

KWIT_INLINE floats apply_curve(kwit_curve_kind kind, const float *c, floats x) {
    floats y;
    switch (kind) {
    case KWIT_CURVE_LINEAR:
        return x;
    case KWIT_CURVE_SMOOTHSTEP:
        return smoothstep(clamp(x, 0.0f, 1.0f));
    case KWIT_CURVE_POWER:
        return power(clamp(x, 0.0f, 1.0f), c[0]);
    case KWIT_CURVE_STEP:
        return step_up(c, x);
    case KWIT_CURVE_LOGISTIC:
        x = clamp(x, 0.0f, 1.0f);
        logistic(c, &x, 1, &y);
        return y;
    case KWIT_CURVE_POINTS:
        through_points(c, &x, false, 1, &y);
        return y;
    default:
        return rare_curve(kind, c, x);
    }
}

#endif
