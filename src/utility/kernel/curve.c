/* The table of curves, and the floats that simd_curves.h reads for each. */
#include "utility/kernel/curve.h"

#include "utility/kernel/simd_curves.h"

/* Below this a logistic or an exponential is a straight line to within a float's rounding of it. */
#define LEAST_BEND 0.01
#define MOST_RATE 60.0  /* of an exponential; e to this power still fits in a float */
#define MOST_SLOPE 1e18 /* between two points; its product with any input still fits in a float */

static double bounded(double x, double low, double high) {
    if (x < low)
        return low;
    return x > high ? high : x;
}

static int32_t prepare_copy(const double *numbers, int32_t count, float *prepared) {
    for (int32_t i = 0; i < count; i++)
        prepared[i] = (float)numbers[i];
    return count;
}

static int32_t prepare_power(const double *numbers, int32_t count, float *prepared) {
    prepared[0] = (float)bounded(numbers[0], 1e-6, 1e6);
    return count;
}

static double logistic_u(const float *prepared, float x) {
    float t = kwit_clampf((prepared[0] - x) * prepared[1], -KWIT_LOGISTIC_LIMIT, KWIT_LOGISTIC_LIMIT);
    float divisor;
    double dividend = two_to_the(t, &divisor);
    return dividend / divisor;
}

/* With s(x) the sigmoid, (s(x) - s(0)) / (s(1) - s(0)) is proportional to (1 - e^(-kx)) s(x). Both factors
 * come from one exponential, u = e^(k (centre - x)), whose centre is kept within 0 to 1 so that it stays in
 * range. The ends are then fitted to the very u that the kernel will compute. */
static int32_t prepare_logistic(const double *numbers, int32_t count, float *prepared) {
    const double overshoot = 4e-7; /* a few roundings of a float, so that the curve surely reaches 0 and 1 */
    const double most_beyond = 20; /* powers of e by which a midpoint outside 0 to 1 can shift the curve */
    const double log2_e = 1.4426950408889634;
    double midpoint = numbers[0], k = bounded(numbers[1], LEAST_BEND, 1e6), centre = bounded(midpoint, 0, 1);
    prepared[0] = (float)centre;
    prepared[1] = (float)(k * log2_e);
    prepared[4] = (float)kwit_exp(bounded(k * (midpoint - centre), -most_beyond, most_beyond));
    double at_0 = logistic_u(prepared, 0), at_1 = logistic_u(prepared, 1);
    double slope =
        (1 + prepared[4] * at_1) / (at_0 * (1 - overshoot) - at_1 * (1 + overshoot)) * (1 + overshoot);
    prepared[2] = (float)(slope * at_0 * (1 - overshoot));
    prepared[3] = (float)slope;
    return count + 3;
}

/* Parameters can put points out of order; one that falls behind makes a jump at the one before. */
static int32_t prepare_points(const double *numbers, int32_t count, float *prepared) {
    int32_t used = 0;
    prepared[used++] = (float)count / 2;
    double x = numbers[0];
    for (int32_t i = 0; i < count; i += 2) {
        double width = i + 2 < count ? numbers[i + 2] - x : 0;
        prepared[used++] = (float)x;
        prepared[used++] = (float)numbers[i + 1];
        double slope = 0;
        if (width > 0) {
            slope = bounded((numbers[i + 3] - numbers[i + 1]) / width, -MOST_SLOPE, MOST_SLOPE);
            x = numbers[i + 2];
        }
        prepared[used++] = (float)slope;
    }
    return used;
}

/* Between two points, the control heights lie a third of the way along each one's slope. */
static int32_t prepare_bezier(const double *numbers, int32_t count, float *prepared) {
    int32_t used = 0;
    prepared[used++] = (float)count / 4;
    double x = numbers[0];
    for (int32_t i = 0; i < count; i += 4) {
        const double *point = numbers + i, *next = i + 4 < count ? point + 4 : point;
        double width = next[0] > x ? next[0] - x : 0, rise = next[1] - point[1];
        double leaving = point[3] * width, arriving = next[2] * width;
        prepared[used++] = (float)x;
        prepared[used++] = (float)point[1];
        prepared[used++] = width > 1 / MOST_SLOPE ? (float)(1 / width) : 0.0f;
        prepared[used++] = (float)leaving;
        prepared[used++] = (float)(3 * rise - 2 * leaving - arriving);
        prepared[used++] = (float)(leaving + arriving - 2 * rise);
        if (width > 0)
            x = next[0];
    }
    return used;
}

static int32_t prepare_bell(const double *numbers, int32_t count, float *prepared) {
    prepared[0] = (float)numbers[0];
    prepared[1] = (float)(1 / bounded(numbers[1], 1e-6, 1e6));
    return count;
}

static int32_t prepare_logit(const double *numbers, int32_t count, float *prepared) {
    prepared[0] = (float)(1 / bounded(numbers[0], LEAST_BEND, 1e6));
    return count;
}

static int32_t prepare_exponential(const double *numbers, int32_t count, float *prepared) {
    (void)count;
    double rate = bounded(numbers[0], -MOST_RATE, MOST_RATE);
    bool straight = fabs(rate) < LEAST_BEND / 10;
    prepared[0] = straight ? 0.0f : (float)rate;
    prepared[1] = straight ? 0.0f : (float)(1 / (kwit_exp(rate) - 1));
    return 2;
}

static int32_t prepare_curvature(const double *numbers, int32_t count, float *prepared) {
    double remainder = fabs(fmod(numbers[1], 2));
    float sign = 0; /* of a negative base to this power */
    if (remainder == 0)
        sign = 1;
    else if (remainder == 1)
        sign = -1;
    prepared[prepare_copy(numbers, count, prepared)] = sign;
    return count + 1;
}

#define NUMBER(name, preset, low, high, help)                                                                \
    { name, KWIT_KIND_NUMBER, preset, low, high, "", help, NULL }
#define ARGUMENTS(rows) 0, (int32_t)KWIT_COUNT(rows), rows

static const kwit_argument_row power_arguments[] = {
    NUMBER("exponent", 2, 1e-6f, 1e6f, "Above 1 starts slowly; below 1 starts fast.")};
static const kwit_argument_row step_arguments[] = {NUMBER("at", 0.5f, 0, 0, "Where it becomes 1.")};
static const kwit_argument_row logistic_arguments[] = {
    NUMBER("midpoint", 0.5f, 0, 0, "Where it is steepest."),
    NUMBER("steepness", 10, 1e-6f, 1e6f, "Higher is closer to a step."),
};
static const kwit_argument_row bell_arguments[] = {
    NUMBER("centre", 0.5f, 0, 0, "Where it is 1."),
    NUMBER("width", 0.15f, 1e-6f, 1e6f, "The standard deviation: it is 0.61 this far from the centre."),
};
static const kwit_argument_row logit_arguments[] = {
    NUMBER("steepness", 10, 1e-6f, 1e6f,
           "Higher is flatter in the middle. The curve is the inverse of a logistic of this steepness.")};
static const kwit_argument_row sine_arguments[] = {
    NUMBER("cycles", 0.5f, -1e3f, 1e3f, "Waves between 0 and 1; a half rises, and a whole one is a hump."),
    NUMBER("phase", 0, -1e3f, 1e3f, "Shifts the wave to the left, by this many cycles."),
};
static const kwit_argument_row exponential_arguments[] = {
    NUMBER("rate", 3, -60, 60, "Positive starts slowly; negative starts fast.")};
static const kwit_argument_row curvature_arguments[] = {
    NUMBER("m", 1, 0, 0, "The slope."),
    NUMBER("k", 1, 0, 0, "The exponent."),
    NUMBER("c", 0, 0, 0, "The shift in x."),
    NUMBER("b", 0, 0, 0, "The shift in y."),
};

const kwit_curve_row kwit_curves[KWIT_CURVE_KINDS] = {
    {"linear", "The identity, and the default. It is the only curve that continues beyond 0 and 1.", "linear",
     0, 0, NULL, prepare_copy},
    {"smoothstep", "Eases in and out: 3x² − 2x³.", "smoothstep", 0, 0, NULL, prepare_copy},
    {"power", "x to a power.", "{power: 2}", ARGUMENTS(power_arguments), prepare_power},
    {"step", "Jumps from 0 to 1 at one point.", "{step: 0.5}", ARGUMENTS(step_arguments), prepare_copy},
    {"logistic", "An S-curve, rescaled to reach 0 and 1 exactly, so that it can veto.",
     "{logistic: {midpoint: 0.5, steepness: 10}}", ARGUMENTS(logistic_arguments), prepare_logistic},
    {"points", "Straight lines through points [x, y], with x rising. A y may exceed 1.",
     "{points: [[0, 0.1], [0.3, 0.8], [0.7, 0.5], [1, 1]]}", 2, 0, NULL, prepare_points},
    {"bezier", "Godot's Curve, through points [x, y, left slope, right slope]. Slopes default to 0.",
     "{bezier: [[0, 0, 0, 3], [0.6, 0.9], [1, 0.4]]}", 4, 0, NULL, prepare_bezier},
    {"bell", "A Gaussian hump, for a value that is best in the middle.", "{bell: {centre: 0.5, width: 0.15}}",
     ARGUMENTS(bell_arguments), prepare_bell},
    {"logit", "Steep at both ends and level between: 0.5 + ln(x / (1 − x)) / steepness, held within 0 and 1.",
     "{logit: 10}", ARGUMENTS(logit_arguments), prepare_logit},
    {"sine", "A wave from 0 to 1: 0.5 − 0.5 cos(2π (cycles x + phase)).", "{sine: {cycles: 1.5}}",
     ARGUMENTS(sine_arguments), prepare_copy},
    {"exponential", "(e^(rate x) − 1) / (e^rate − 1).", "{exponential: 3}", ARGUMENTS(exponential_arguments),
     prepare_exponential},
    {"curvature_linear", "Curvature's m (x − c) + b, held within 0 and 1.",
     "{curvature_linear: {m: -2, b: 1.5}}", ARGUMENTS(curvature_arguments), prepare_curvature},
    {"curvature_polynomial",
     "Curvature's m (x − c)^k + b, held within 0 and 1. It is 0 where a negative base has a fractional "
     "power, and where 0 has a negative one.",
     "{curvature_polynomial: {m: 4, k: 2, c: 0.5}}", ARGUMENTS(curvature_arguments), prepare_curvature},
    {"curvature_logistic", "Curvature's m / (1 + e^(−10 k (x − 0.5 − c))) + b, held within 0 and 1.",
     "{curvature_logistic: {m: -1, b: 1}}", ARGUMENTS(curvature_arguments), prepare_curvature},
    {"curvature_logit",
     "Curvature's m ln((x − c) / (1 − (x − c))) / 5 + 0.5 + b, held within 0 and 1. It is 0 unless x − c is "
     "above 0 and below 1, so it drops at its top end, which `logit` does not.",
     "{curvature_logit: {m: 1}}", ARGUMENTS(curvature_arguments), prepare_curvature},
    {"curvature_normal", "Curvature's m e^(−30 k (x − c − 0.5)²) + b, held within 0 and 1.",
     "{curvature_normal: {c: 0.2}}", ARGUMENTS(curvature_arguments), prepare_curvature},
    {"curvature_sine", "Curvature's 0.5 m sin(2π (x − c)) + 0.5 + b, held within 0 and 1.",
     "{curvature_sine: {m: 1}}", ARGUMENTS(curvature_arguments), prepare_curvature},
};

float kwit_blackboard_curve(kwit_blackboard blackboard, const kwit_curve *curve, float x) {
    if (curve->prepared)
        return apply_curve(curve->kind, curve->prepared, x);
    double numbers[4 * KWIT_MOST_POINTS];
    KWIT_ASSERT((size_t)curve->count <= KWIT_COUNT(numbers));
    float prepared[KWIT_CURVE_PREPARED];
    for (int32_t i = 0; i < curve->count; i++) {
        kwit_number number = curve->numbers[i];
        bool is_agents = blackboard.cells && number.row >= 0;
        numbers[i] = is_agents ? (double)kwit_blackboard_number(blackboard, number) : number.value;
    }
    kwit_curves[curve->kind].prepare(numbers, curve->count, prepared);
    return apply_curve(curve->kind, prepared, x);
}

bool kwit_curve_breaks_within(const kwit_curve *curve, double low, double high, float *x) {
    if (curve->kind < KWIT_CURVE_CURVATURE_LINEAR)
        return false;
    double numbers[KWIT_COUNT(curvature_arguments)];
    float prepared[KWIT_COUNT(numbers) + 1];
    for (size_t i = 0; i < KWIT_COUNT(numbers); i++)
        numbers[i] = curve->numbers[i].value;
    (void)prepare_curvature(numbers, KWIT_COUNT(numbers), prepared);
    /* A formula that breaks anywhere breaks at an end, or where x is c. */
    const double suspects[] = {high, low, bounded(numbers[2], low, high)};
    for (size_t i = 0; i < KWIT_COUNT(suspects); i++) {
        *x = (float)bounded(suspects[i], 0, 1);
        if (where_finite(curve->kind, prepared, *x, 1.0f) == 0.0f)
            return true;
    }
    return false;
}
