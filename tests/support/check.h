/* cmocka, with a float comparison that fails on NaN (cmocka's own lets it pass). */
#ifndef KWIT_TESTS_CHECK_H
#define KWIT_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static inline void check_between(double value, double low, double high, const char *text, const char *file,
                                 int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not between %.9g and %.9g\n", text, value, low, high);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                              \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
/* cmocka 2.0 deprecates its own, and 1.1 has no other. */
#undef assert_in_range
#define assert_in_range(value, low, high) assert_between((double)(value), (double)(low), (double)(high))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

#endif
