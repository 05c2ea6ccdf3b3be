/* The CSV reader: separators, headers, numbers and places. */
#include "text/csv.h"

#include "support/check.h"

#include <stdlib.h>

typedef struct table {
    kwit_loader loader;
    kwit_error error;
    kwit_csv csv;
} table;

static bool open_table(table *t, const char *text, kwit_csv_options options) {
    t->loader = kwit_loader_begin(NULL, &t->error);
    return kwit_csv_open(&t->csv, &t->loader, kwit_loader_adopt(&t->loader, "t.csv", text, strlen(text)),
                         &options);
}

static double number(const table *t, int32_t column) {
    double value = 0;
    assert_true(kwit_csv_number(&t->csv, column, &value));
    return value;
}

static bool knows_time(void *user, const char *name) {
    (void)user;
    return kwit_csv_same_name(name, "time") || kwit_csv_same_name(name, "pos_x");
}

static void every_separator_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const texts[] = {
        "a,b\n1.5,-2\n",
        "a;b\n1,5;-2\n",
        "a\tb\n1,5\t-2\n",
        "a | b\n1.5 | -2\n",
        "a  b\n 1.5  -2 \n",
        "a,\tb\n1.5,\t-2",
        "a,b\n\"1,5\", \"-2\"",
        "sep=:\na:b\n1.5:-2\n",
        "```\na,b\n1.5,\342\210\2222\n```\n",
        "Title, with a comma\n\na;b\n# remark\n1,5;-2\na;b\n",
    };
    for (size_t i = 0; i < KWIT_COUNT(texts); i++) {
        table t;
        assert_true(open_table(&t, texts[i], (kwit_csv_options){0}));
        assert_int_equal(t.csv.columns, 2);
        assert_string_equal(t.csv.names[1], "b");
        assert_true(kwit_csv_next(&t.csv));
        assert_near(number(&t, 0), 1.5, 0);
        assert_near(number(&t, 1), -2, 0);
        assert_false(kwit_csv_next(&t.csv));
        assert_int_equal(kwit_loader_end(&t.loader), KWIT_OK);
    }
}

static void the_header_decides_the_separator_however_many_rows_follow(void **state) {
    (void)state;
    static const char *const headers[] = {"Time;Pos X;c;d\n", "Laps, by one, two, three\ntime;b;c;d\n", ""};
    enum {
        ROWS = 2000
    };
    static char text[ROWS * 32];
    for (size_t i = 0; i < KWIT_COUNT(headers); i++) {
        size_t used = kwit_format(text, sizeof text, "%s", headers[i]);
        for (int row = 0; row < ROWS; row++) {
            used += kwit_format(text + used, sizeof text - used, "%d,5;-2,25;3,5;4,5\n", row);
        }
        table t;
        assert_true(open_table(&t, text, (kwit_csv_options){.knows = knows_time}));
        for (int row = 0; row < ROWS; row++) {
            assert_true(kwit_csv_next(&t.csv));
            assert_near(number(&t, 0), row + 0.5, 0);
            assert_near(number(&t, 1), -2.25, 0);
        }
        assert_int_equal(kwit_loader_end(&t.loader), KWIT_OK);
    }
}

static void a_loggers_preamble_and_units_are_not_data(void **state) {
    (void)state;
    table t;
    assert_true(open_table(
        &t, "\"Time\",\"18:37\"\nMarkers,1,2,3\n\nTime,\"Say \"\"hi\"\",\nthen\",PosX (m)\ns,,m\n\n0.1,x,7\n",
        (kwit_csv_options){.knows = knows_time, .unit_rows = true}));
    assert_int_equal(kwit_csv_column(&t.csv, (const char *const[]){"east", "pos x", NULL}), 2);
    assert_int_equal(kwit_csv_column(&t.csv, (const char *const[]){"pos", NULL}), -1);
    assert_string_equal(t.csv.names[1], "Say \"hi\", then");
    assert_string_equal(t.csv.units[2], "m");
    assert_int_equal(kwit_csv_name_at(&t.csv, 2).line, 5);
    assert_true(kwit_csv_next(&t.csv));
    assert_int_equal(t.csv.line, 8);
    assert_near(number(&t, 2), 7, 0);
    kwit_loader_end(&t.loader);
}

static void rows_of_empty_cells_count_when_asked(void **state) {
    (void)state;
    static const struct {
        const char *text;
        bool keep;
        int rows;
    } cases[] = {{"a,b\n1,2\n,\n\n3\n", true, 3},
                 {"a,b\n1,2\n,\n\n3\n", false, 2},
                 {"time\n0,5\n\n3\n", true, 3},
                 {"a,b\n1,2\n,\n3\n,\n\"\",\"\"\n", true, 3},
                 {"time\n1\n\n\n", true, 1}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        table t;
        assert_true(open_table(&t, cases[i].text,
                               (kwit_csv_options){.knows = knows_time, .keep_empty_rows = cases[i].keep}));
        int rows = 0;
        for (; kwit_csv_next(&t.csv); rows++) {
            assert_true(rows == 0 || t.csv.columns == 1 || t.csv.cells[1].length == 0);
        }
        assert_int_equal(rows, cases[i].rows);
        assert_true((size_t)rows <= t.csv.most_rows);
        kwit_loader_end(&t.loader);
    }
}

static void the_rest_of_the_file_says_whether_a_mark_groups_thousands(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1,234;0.5", 1234},   {"1,234;0,5", 1.234},  {"1.234;0,5", 1234},      {"1.234;0.5", 1.234},
        {"1.234,5;1", 1234.5}, {"1,234.5;1", 1234.5}, {"1.234.567;1", 1234567}, {"0.125;2,5;3,5", 0.125},
    };
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        table t;
        assert_true(open_table(&t, cases[i].text, (kwit_csv_options){0}));
        assert_null(t.csv.names);
        assert_true(kwit_csv_next(&t.csv));
        assert_near(number(&t, 0), cases[i].value, 0);
        kwit_loader_end(&t.loader);
    }
}

static void a_fault_names_its_line_and_character(void **state) {
    (void)state;
    table t;
    assert_true(open_table(&t, "a,speed\n1,2\n\xC3\xA9, fast\n1,2,3\n", (kwit_csv_options){0}));
    assert_true(kwit_csv_next(&t.csv));
    assert_true(kwit_csv_next(&t.csv));
    double value = 0;
    assert_false(kwit_csv_number(&t.csv, 1, &value));
    assert_contains(t.error.text, "t.csv:3:4: 'fast' in column 2 (speed) is not a number");
    assert_false(kwit_csv_next(&t.csv));
    assert_true(t.csv.failed);
    kwit_loader_end(&t.loader);
}

static void no_table_and_too_wide_a_table_are_refused(void **state) {
    (void)state;
    table t;
    assert_false(open_table(&t, "\n# nothing\n", (kwit_csv_options){0}));
    assert_int_equal(kwit_loader_end(&t.loader), KWIT_BAD_FILE);
    static char wide[2 * KWIT_CSV_MAX_COLUMNS + 3];
    for (size_t i = 0; i + 1 < sizeof wide; i++) {
        wide[i] = i % 2 ? ',' : '1';
    }
    assert_false(open_table(&t, wide, (kwit_csv_options){0}));
    assert_int_equal(kwit_loader_end(&t.loader), KWIT_OVER_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_separator_gives_the_same_cells),
        cmocka_unit_test(the_header_decides_the_separator_however_many_rows_follow),
        cmocka_unit_test(a_loggers_preamble_and_units_are_not_data),
        cmocka_unit_test(rows_of_empty_cells_count_when_asked),
        cmocka_unit_test(the_rest_of_the_file_says_whether_a_mark_groups_thousands),
        cmocka_unit_test(a_fault_names_its_line_and_character),
        cmocka_unit_test(no_table_and_too_wide_a_table_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
