/* Games call setlocale. Under a German one the C library reads "0.75" as 0 and prints "0,5". */
#define _POSIX_C_SOURCE 200809L

#include "support/check.h"

#include "base/number.h"
#include "text/json.h"
#include "text/yaml.h"

#include <kartwit/vehicle.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static char written[4096];

static bool collect(void *user, const void *data, size_t length) {
    (void)user;
    size_t used = strlen(written);
    (void)kwit_format(written + used, sizeof written - used, "%.*s", (int)length, (const char *)data);
    return true;
}

/* The build makes the locale in LOCALE_FOLDER, where the system has its definition. */
static void turn_german(void) {
    assert_int_equal(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    if (!setlocale(LC_ALL, "de_DE"))
        skip();
    (void)snprintf(written, sizeof written, "%.1f", 0.5);
    assert_string_equal(written, "0,5");
    written[0] = '\0';
}

static void numbers_are_read_with_a_point(void **state) {
    (void)state;
    turn_german();
    double value = 0;
    assert_true(kwit_parse_number("0.75", 4, &value) && value == 0.75);
    assert_true(kwit_parse_number("1.2345678901234567e-40", 22, &value) && value == 1.2345678901234567e-40);
    assert_false(kwit_parse_number("0,75", 4, &value));
}

static void json_is_written_with_a_point(void **state) {
    (void)state;
    turn_german();
    kwit_json json;
    kwit_json_begin(&json, (kwit_sink){collect, NULL});
    kwit_json_float(&json, NULL, 0.5f);
    kwit_json_double(&json, NULL, 1.0 / 3);
    kwit_json_fixed(&json, NULL, 1234.56, 1);
    assert_true(kwit_json_end_line(&json));
    assert_string_equal(written, "0.5,0.3333333333333333,1234.6\n");
}

static void messages_keep_their_points_and_their_commas(void **state) {
    (void)state;
    turn_german();
    kwit_error error;
    (void)kwit_error_set(&error, KWIT_BAD_FILE, "%g, %.2f or %e; not %s", 0.5, -1.25, 100.0, "0,5");
    assert_string_equal(error.text, "0.5, -1.25 or 1.000000e+02; not 0,5");
}

static void a_file_is_read_and_written_as_anywhere_else(void **state) {
    (void)state;
    turn_german();
    const char *text = "{kartwit: 1, top_speed: 20.75, acceleration: 6.5, braking: 12, grip: 12}";
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_int_equal(kwit_vehicle_parse(&vehicle, "v.yaml", text, strlen(text), NULL, NULL), KWIT_OK);
    assert_int_equal(kwit_vehicle_write(&vehicle, (kwit_sink){collect, NULL}, NULL, NULL), KWIT_OK);
    assert_contains(written, "top_speed: 20.75");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_with_a_point),
        cmocka_unit_test(json_is_written_with_a_point),
        cmocka_unit_test(messages_keep_their_points_and_their_commas),
        cmocka_unit_test(a_file_is_read_and_written_as_anywhere_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
