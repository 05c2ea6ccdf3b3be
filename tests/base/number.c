#include "support/check.h"

#include "base/format.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"

#include <fenv.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static char text[KWIT_NUMBER_TEXT];

static int significant_digits(const char *number) {
    int count = 0, zeros = 0;
    for (; *number && *number != 'e'; number++) {
        if (*number >= '1' && *number <= '9') {
            count += zeros + 1;
            zeros = 0;
        }
        zeros += *number == '0' && count > 0;
    }
    return count;
}

static int fewest_digits_by_printf(float value) {
    for (int digits = 1;; digits++) {
        char tried[64];
        (void)snprintf(tried, sizeof tried, "%.*g", digits, (double)value);
        if (strtof(tried, NULL) == value)
            return digits;
    }
}

static void floats_read_back_exactly_from_the_fewest_digits(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 60000; i++) {
        /* First every power of two and its neighbours, where the gaps are uneven. */
        uint32_t bits = i < 3 * 255 ? (i / 3 << 23) + i % 3 - 1 : (uint32_t)kwit_mix(i);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            continue;
        size_t length = kwit_print_float(text, value);
        assert_int_equal(length, strlen(text));
        assert_true(strtof(text, NULL) == value && (float)strtod(text, NULL) == value);
        /* From 2^24 on, a short decimal can lie exactly between two floats, and we avoid those. */
        if (fabsf(value) < 0x1p24f)
            assert_between(significant_digits(text), 0, fewest_digits_by_printf(value));
    }
}

static void doubles_read_back_exactly(void **state) {
    (void)state;
    for (uint64_t i = 1; i < 20000; i++) {
        uint64_t bits = kwit_mix(i);
        double value, back = 0;
        memcpy(&value, &bits, sizeof value);
        value = i % 2 || !isfinite(value) ? (double)(bits % 100000000) / 1000 : value;
        assert_true(kwit_parse_number(text, kwit_print_double(text, value), &back));
        assert_true(back == value && strtod(text, NULL) == value);
    }
}

static void numbers_are_printed_as_people_write_them(void **state) {
    (void)state;
    const struct {
        float value;
        const char *text;
    } cases[] = {{0, "0"},        {0.1f, "0.1"},         {-2.5f, "-2.5"},
                 {1200, "1200"},  {0.00025f, "0.00025"}, {1e-10f, "1e-10"},
                 {3e30f, "3e30"}, {NAN, "null"},         {FLT_MAX, "3.4028235e38"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        (void)kwit_print_float(text, cases[i].value);
        assert_string_equal(text, cases[i].text);
    }
}

static void fixed_numbers_are_rounded_without_trailing_zeros(void **state) {
    (void)state;
    const struct {
        double value;
        int decimals;
        const char *text;
    } cases[] = {{1.2345, 2, "1.23"}, {9.999, 2, "10"},    {-0.001, 2, "0"},     {-0.506, 2, "-0.51"},
                 {120.4, 0, "120"},   {1e300, 3, "1e300"}, {INFINITY, 1, "null"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        (void)kwit_print_fixed(text, cases[i].value, cases[i].decimals);
        assert_string_equal(text, cases[i].text);
    }
}

static void decimals_parse_as_strtod_does(void **state) {
    (void)state;
    const char *const cases[] = {"1",
                                 "-.5",
                                 "+1e-3",
                                 "5.",
                                 "007",
                                 "1E3",
                                 "0e999999999999",
                                 "1e-400",
                                 "4.9e-324",
                                 "0.1000000000000000055511151231257827",
                                 "12345678901234567890123456789012345678901234567890123456789012345678901.5"};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double value = NAN;
        assert_true(kwit_parse_number(cases[i], strlen(cases[i]), &value));
        assert_true(value == strtod(cases[i], NULL));
    }
}

static void anything_but_a_finite_decimal_is_refused(void **state) {
    (void)state;
    const char *const cases[] = {"",      "-",   ".",   "1e",   "1e+", "e5", "0,5",
                                 "1.2.3", "nan", "inf", "0x10", " 1",  "1 ", "1e999"};
    double value = 7;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_false(kwit_parse_number(cases[i], strlen(cases[i]), &value));
    assert_true(value == 7);
}

static void formats_match_printf(void **state) {
    (void)state;
#define SAMPLE                                                                                               \
    "%d%% %5s|%-4.*s|%zu %lld %lu %c %#x %.2f %g %8.1e", -3, "ab", 2, "xyz", (size_t)9, -(1LL << 40), 5UL,   \
        'q', 255u, 2.5, 1e-7, 1234.5
    char ours[128], theirs[128];
    assert_int_equal(kwit_format(ours, sizeof ours, SAMPLE), snprintf(theirs, sizeof theirs, SAMPLE));
    assert_string_equal(ours, theirs);
}

static void long_text_is_cut_between_characters(void **state) {
    (void)state;
    char out[5];
    assert_int_equal(kwit_format(out, sizeof out, "%s", "ab\xe2\x82\xac"), 2);
    assert_string_equal(out, "ab");
}

/* 0.1 as a double is 0.1000000000000000055..., and 0.3 is 0.2999999999999999888... */
static void long_numbers_ignore_the_rounding_mode_of_the_game(void **state) {
    (void)state;
    static const int MODES[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < sizeof MODES / sizeof *MODES; i++) {
        double tenth = 0, three_tenths = 0;
        assert_int_equal(fesetround(MODES[i]), 0);
        kwit_float_mode game = kwit_float_mode_enter();
        kwit_parse_number("0.10000000000000000001", 22, &tenth);
        kwit_parse_number("0.30000000000000000001", 22, &three_tenths);
        kwit_format(text, sizeof text, "%.1f %.1f", 0.1, 0.3);
        kwit_float_mode_leave(game);
        int restored = fegetround();
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        assert_int_equal(restored, MODES[i]);
        assert_true(tenth == 0.1 && three_tenths == 0.3);
        assert_string_equal(text, "0.1 0.3");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_read_back_exactly_from_the_fewest_digits),
        cmocka_unit_test(doubles_read_back_exactly),
        cmocka_unit_test(numbers_are_printed_as_people_write_them),
        cmocka_unit_test(fixed_numbers_are_rounded_without_trailing_zeros),
        cmocka_unit_test(decimals_parse_as_strtod_does),
        cmocka_unit_test(anything_but_a_finite_decimal_is_refused),
        cmocka_unit_test(long_numbers_ignore_the_rounding_mode_of_the_game),
        cmocka_unit_test(formats_match_printf),
        cmocka_unit_test(long_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
