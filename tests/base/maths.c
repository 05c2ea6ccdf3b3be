#include "support/check.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/space.h"

#include <fenv.h>
#include <float.h>

enum {
    SAMPLES = 40000
};

static double uniform(uint64_t purpose, uint64_t i, double low, double high) {
    return low + (high - low) * (double)(kwit_draw_bits(1, 0, purpose, i) >> 11) * 0x1p-53;
}

/* In units of the last place of a number of the expected size. */
static double ulps(double value, double expected, double epsilon) {
    return fabs(value - expected) / (fabs(expected) * epsilon);
}

static void doubles_agree_with_libm(void **state) {
    (void)state;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        double angle = uniform(0, i, -1, 1) * (i % 2 ? 7 : 9e5), power = uniform(1, i, -700, 700);
        double y = uniform(2, i, -3, 3), x = uniform(3, i, -3, 3), positive = exp(i % 2 ? power : x / 3);
        assert_between(ulps(kwit_sin(angle), sin(angle), DBL_EPSILON), 0, 3);
        assert_between(ulps(kwit_cos(angle), cos(angle), DBL_EPSILON), 0, 3);
        assert_between(ulps(kwit_atan2(y, x), atan2(y, x), DBL_EPSILON), 0, 3);
        assert_between(ulps(kwit_exp(power), exp(power), DBL_EPSILON), 0, 3);
        assert_between(ulps(kwit_log(positive), log(positive), DBL_EPSILON), 0, 3);
        assert_between(ulps(kwit_pow(fabs(x), y), pow(fabs(x), y), DBL_EPSILON), 0, 64);
    }
}

static void floats_agree_with_libm(void **state) {
    (void)state;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        float angle = (float)uniform(0, i, -1, 1) * (i % 2 ? 7.0f : 9e5f),
              power = (float)uniform(1, i, -80, 80);
        float y = (float)uniform(2, i, -3, 3), x = (float)uniform(3, i, -3, 3),
              positive = expf(i % 2 ? power : x);
        assert_between(ulps(kwit_sinf(angle), sin((double)angle), FLT_EPSILON), 0, 1);
        assert_between(ulps(kwit_cosf(angle), cos((double)angle), FLT_EPSILON), 0, 1);
        assert_between(ulps(kwit_atan2f(y, x), atan2((double)y, (double)x), FLT_EPSILON), 0, 1);
        assert_between(ulps(kwit_expf(power), exp((double)power), FLT_EPSILON), 0, 1);
        assert_between(ulps(kwit_logf(positive), log((double)positive), FLT_EPSILON), 0, 1);
    }
}

static void assert_same(double value, double expected) {
    if (isnan(expected))
        assert_true(isnan(value));
    else if (isinf(expected))
        assert_true(value == expected);
    else
        assert_near(value, expected, fabs(expected) * 1e-12);
}

static void special_values_follow_libm(void **state) {
    (void)state;
    const double values[] = {0, -0.0, 1, -1, 2, -3, 0.5, -0.5, 101, 1e300, DBL_MIN, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        double x = values[i];
        assert_same(kwit_exp(x), exp(x));
        assert_same(kwit_log(x), log(x));
        assert_true(isfinite(x) ? fabs(kwit_sin(x)) <= 1 : isnan(kwit_sin(x)));
        for (size_t j = 0; j < sizeof values / sizeof *values; j++) {
            assert_same(kwit_atan2(x, values[j]), atan2(x, values[j]));
            if (isfinite(x) && !(x == 0 && signbit(x)))
                assert_same(kwit_pow(x, values[j]), pow(x, values[j]));
        }
    }
    assert_true(kwit_pow(10, 2) == 100 && kwit_exp(0) == 1 && kwit_cosf(0) == 1);
}

static void the_hosts_rounding_mode_is_set_aside_and_restored(void **state) {
    (void)state;
    volatile float one = 1, tiny = 1e-10f;
    assert_int_equal(fesetround(FE_UPWARD), 0);
    kwit_float_mode mode = kwit_float_mode_enter();
    volatile float inside = one + tiny;
    kwit_float_mode_leave(mode);
    volatile float outside = one + tiny;
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_true(inside == 1 && outside > 1);
}

static void normal_draws_have_mean_0_and_deviation_1(void **state) {
    (void)state;
    double sum = 0, squares = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        double x = kwit_draw_normal(7, i, 0, 0);
        assert_between(x, -3.5, 3.5);
        sum += x;
        squares += x * x;
    }
    assert_near(sum / SAMPLES, 0, 0.02); /* four standard errors */
    assert_near(squares / SAMPLES, 1, 0.03);
}

static void every_bit_and_the_length_change_a_hash(void **state) {
    (void)state;
    unsigned char bytes[77] = {0};
    uint64_t plain = kwit_hash_bytes(0, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (unsigned char)(1u << bit % 8);
        assert_true(kwit_hash_bytes(0, bytes, sizeof bytes) != plain);
        bytes[bit / 8] = 0;
        assert_true(kwit_hash_bytes(0, bytes, bit / 8) != plain);
    }
    assert_true(kwit_hash_bytes(1, bytes, sizeof bytes) != plain);
}

static void unreal_points_are_centimetres_with_x_north(void **state) {
    (void)state;
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_UNREAL;
    kwit_space space = kwit_space_of(&host);
    kwit_v3 point = kwit_point_in(&space, (kwit_vec3){100, 200, 300});
    assert_true(point.x == 2 && point.y == 1 && point.z == 3);
    for (host.axes = KWIT_AXES_Z_UP; host.axes <= KWIT_AXES_2D_SCREEN; host.axes++) {
        space = kwit_space_of(&host);
        kwit_v3 back = kwit_point_in(&space, kwit_point_out(&space, point));
        assert_near(v3_length(v3_sub(back, point)), 0, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_agree_with_libm),
        cmocka_unit_test(floats_agree_with_libm),
        cmocka_unit_test(special_values_follow_libm),
        cmocka_unit_test(the_hosts_rounding_mode_is_set_aside_and_restored),
        cmocka_unit_test(normal_draws_have_mean_0_and_deviation_1),
        cmocka_unit_test(every_bit_and_the_length_change_a_hash),
        cmocka_unit_test(unreal_points_are_centimetres_with_x_north),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
