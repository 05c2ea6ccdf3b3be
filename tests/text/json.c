#include "support/check.h"

#include "text/json.h"

static char written[20000];
static size_t used, room;

static bool collect(void *user, const void *data, size_t length) {
    (void)user;
    if (length > room - used)
        return false;
    memcpy(written + used, data, length);
    used += length;
    written[used] = '\0';
    return true;
}

static void begin(kwit_json *json, size_t bytes) {
    used = 0;
    room = bytes;
    kwit_json_begin(json, (kwit_sink){collect, NULL});
}

static void commas_and_lines_fall_into_place(void **state) {
    (void)state;
    kwit_json json;
    begin(&json, sizeof written - 1);
    kwit_json_object(&json, NULL);
    kwit_json_array(&json, "a");
    kwit_json_integer(&json, NULL, INT64_MIN);
    kwit_json_float(&json, NULL, 0.1f);
    kwit_json_double(&json, NULL, NAN);
    kwit_json_array(&json, NULL);
    kwit_json_array_end(&json);
    kwit_json_array_end(&json);
    kwit_json_flag(&json, "b", true);
    kwit_json_text(&json, "c", NULL);
    kwit_json_object_end(&json);
    assert_true(kwit_json_end_line(&json));
    kwit_json_fixed(&json, NULL, 1.26, 1);
    assert_true(kwit_json_end_line(&json));
    assert_string_equal(written, "{\"a\":[-9223372036854775808,0.1,null,[]],\"b\":true,\"c\":null}\n1.3\n");
}

static void any_bytes_become_a_valid_string_that_cannot_end_a_script(void **state) {
    (void)state;
    kwit_json json;
    begin(&json, sizeof written - 1);
    kwit_json_text(&json, NULL, "\"\\\n</script>\xc3\xa9\xff\xe2\x82");
    assert_true(kwit_json_end_line(&json));
    assert_string_equal(written, "\"\\\"\\\\\\u000a\\u003c/script>\xc3\xa9\\ufffd\\ufffd\\ufffd\"\n");
}

static void a_long_line_arrives_whole_or_is_reported(void **state) {
    (void)state;
    for (size_t short_by = 0; short_by < 2; short_by++) {
        kwit_json json;
        begin(&json, 15000 - short_by);
        for (int i = 0; i < 3000; i++)
            kwit_json_float(&json, NULL, 0.25f); /* five bytes, with its comma or the line's end */
        assert_int_equal(kwit_json_end_line(&json), short_by == 0);
        assert_true(short_by > 0 || used == 15000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_and_lines_fall_into_place),
        cmocka_unit_test(any_bytes_become_a_valid_string_that_cannot_end_a_script),
        cmocka_unit_test(a_long_line_arrives_whole_or_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
