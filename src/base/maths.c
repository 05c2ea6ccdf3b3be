/* Each function reduces its argument to a short interval and sums a Taylor series there, in doubles. The
 * float versions stop the series early. */
#include "base/maths.h"

#include <string.h>

/* Constants split in two or three, so that a whole multiple of the first parts is exact. */
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_MIDDLE = 0x1.0b4611a6p-34,
                    HALF_PI_LOW = 0x1.3198a2e037073p-69;
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;
static const double LARGEST_ANGLE = 1e6;    /* rad; beyond it the reduction is no longer exact */
static const double LARGEST_EXPONENT = 750; /* e to this power is past the range of doubles */
static const double LOG2_E = 1.4426950408889634, ROOT_OF_HALF = 0.70710678118654752;

static const double SINE[] = {-1.0 / 6,
                              1.0 / 120,
                              -1.0 / 5040,
                              1.0 / 362880,
                              -1.0 / 39916800,
                              1.0 / 6227020800.0,
                              -1.0 / 1307674368000.0,
                              1.0 / 355687428096000.0};
static const double COSINE[] = {
    -1.0 / 2,       1.0 / 24,        -1.0 / 720,           1.0 / 40320,
    -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200.0, 1.0 / 20922789888000.0};
static const double EXPONENTIAL[] = {1.0 / 2,       1.0 / 6,        1.0 / 24,        1.0 / 120,
                                     1.0 / 720,     1.0 / 5040,     1.0 / 40320,     1.0 / 362880,
                                     1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800.0};
static const double ODD_RECIPROCALS[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};
static const double ARCTANGENT_OF_QUARTERS[] = {0, 0.24497866312686414, 0.46364760900080609,
                                                0.64350110879328437, KWIT_PI / 4};

static inline double series(const double *terms, int count, double x) {
    double sum = terms[count - 1];
#ifdef __GNUC__
#pragma GCC unroll 12
#endif
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + terms[i];
    return sum;
}

static inline int32_t nearest(double x) {
    return (int32_t)(x + copysign(0.5, x));
}

/* sin(x + quarters * 90 degrees) */
static inline double sine(double x, uint32_t quarters, int terms) {
    if (!(fabs(x) < LARGEST_ANGLE)) {
        if (!isfinite(x))
            return NAN;
        x = fmod(x, 2 * KWIT_PI);
    }
    int32_t turns = nearest(x * (2 / KWIT_PI));
    double r = x - turns * HALF_PI_HIGH - turns * HALF_PI_MIDDLE - turns * HALF_PI_LOW;
    double square = r * r;
    quarters += (uint32_t)turns;
    double value = quarters & 1 ? 1 + square * series(COSINE, terms, square)
                                : r + r * square * series(SINE, terms, square);
    return quarters & 2 ? -value : value;
}

/* atan t = atan c + atan((t - c) / (1 + t c)), with c the quarter nearest to t. */
static inline double arctangent(double y, double x, int terms) {
    if (isnan(x) || isnan(y))
        return NAN;
    bool steep = fabs(y) > fabs(x);
    double small = fabs(steep ? x : y), large = fabs(steep ? y : x);
    double t = small < large ? small / large : (double)(large > 0);
    int32_t quarter = (int32_t)(t * 4 + 0.5);
    double u = (t - quarter * 0.25) / (1 + t * quarter * 0.25);
    double angle = ARCTANGENT_OF_QUARTERS[quarter] + (u - u * u * u * series(ODD_RECIPROCALS, terms, -u * u));
    if (steep)
        angle = KWIT_PI / 2 - angle;
    return copysign(signbit(x) ? KWIT_PI - angle : angle, y);
}

static inline double power_of_two(int32_t exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double exponential(double x, int terms) {
    if (!(fabs(x) < LARGEST_EXPONENT)) {
        if (isnan(x))
            return x;
        return x > 0 ? INFINITY : 0;
    }
    int32_t twos = nearest(x * LOG2_E);
    double r = x - twos * LN2_HIGH - twos * LN2_LOW;
    double value = 1 + (r + r * r * series(EXPONENTIAL, terms, r));
    return value * power_of_two(twos / 2) * power_of_two(twos - twos / 2);
}

/* ln m = 2 atanh((m - 1) / (m + 1)), with m within a factor of the root of 2 from 1. */
static inline double logarithm(double x, int terms) {
    if (!(x > 0 && x < INFINITY)) {
        if (x == 0)
            return -INFINITY;
        return x > 0 ? x : NAN;
    }
    int twos;
    double m = frexp(x, &twos);
    if (m < ROOT_OF_HALF) {
        m *= 2;
        twos--;
    }
    double s = (m - 1) / (m + 1);
    return twos * LN2_HIGH +
           (2 * s + (2 * s * s * s * series(ODD_RECIPROCALS, terms, s * s) + twos * LN2_LOW));
}

float kwit_sinf(float x) {
    return (float)sine(x, 0, 4);
}

float kwit_cosf(float x) {
    return (float)sine(x, 1, 4);
}

float kwit_atan2f(float y, float x) {
    return (float)arctangent(y, x, 3);
}

float kwit_expf(float x) {
    return (float)exponential(x, 6);
}

float kwit_logf(float x) {
    return (float)logarithm(x, 4);
}

double kwit_sin(double x) {
    return sine(x, 0, 8);
}

double kwit_cos(double x) {
    return sine(x, 1, 8);
}

double kwit_atan2(double y, double x) {
    return arctangent(y, x, 8);
}

double kwit_exp(double x) {
    return exponential(x, 12);
}

double kwit_log(double x) {
    return logarithm(x, 10);
}

double kwit_pow(double base, double exponent) {
    bool whole = exponent == floor(exponent);
    if (whole && fabs(exponent) <= 64) { /* by squaring, so that 10 squared is exactly 100 */
        double result = 1;
        for (uint32_t left = (uint32_t)fabs(exponent); left; left >>= 1) {
            if (left & 1)
                result *= base;
            base *= base;
        }
        return exponent < 0 ? 1 / result : result;
    }
    if (base < 0 && !whole)
        return NAN;
    double size = fabs(base) == 1 ? 1 : kwit_exp(exponent * kwit_log(fabs(base)));
    return base < 0 && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}
