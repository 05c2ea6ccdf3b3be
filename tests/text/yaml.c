#include "support/check.h"
#include "support/game.h"

#include "text/yaml.h"

static kwit_loader loader;
static kwit_error error;

/* The node lasts until the next call. */
static const kwit_yaml *parse(const char *text) {
    (void)kwit_loader_end(&loader);
    loader = kwit_loader_begin(NULL, &error);
    return kwit_yaml_parse(&loader, kwit_loader_adopt(&loader, "f.yaml", text, strlen(text)));
}

static const kwit_yaml *value_of(const char *text) {
    const kwit_yaml *value = kwit_yaml_get(parse(text), "a");
    assert_non_null(value);
    return value;
}

static void nodes_keep_their_order_and_place(void **state) {
    (void)state;
    const kwit_yaml *root = parse("# note\n---\nz: [1, {x: y}]\na: ~\nq: 'null'\n---\n");
    assert_int_equal(root->count, 3);
    assert_string_equal(root->keys[0]->text, "z");
    const kwit_yaml *y = kwit_yaml_get(root->items[0]->items[1], "x");
    assert_true(y->at.line == 3 && y->at.column == 12);
    assert_int_equal(root->items[1]->kind, KWIT_YAML_NULL);
    assert_true(root->items[2]->kind == KWIT_YAML_SCALAR && root->items[2]->quoted);
    assert_int_equal(parse("# nothing\n")->kind, KWIT_YAML_NULL);
}

static void a_directive_in_a_comment_or_a_text_is_no_directive(void **state) {
    (void)state;
    assert_string_equal(value_of("# %TAG ! x\na: '%TAG y'")->text, "%TAG y");
}

static void own_keys_beat_merged_ones_and_earlier_merges_beat_later(void **state) {
    (void)state;
    const kwit_yaml *a =
        value_of("p: &p {x: 1, y: 1, w: 1}\nq: &q {y: 2, z: 2}\na: {w: 3, <<: [*p, *q], x: 3}");
    assert_int_equal(a->count, 4);
    const char *const expected[][2] = {{"w", "3"}, {"x", "3"}, {"y", "1"}, {"z", "2"}};
    for (size_t i = 0; i < KWIT_COUNT(expected); i++)
        assert_string_equal(kwit_yaml_get(a, expected[i][0])->text, expected[i][1]);
}

static void an_unquoted_negation_reads_as_typed(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"a: !x", "!x"},         {"a: !x y !z", "!x y !z"},   {"a: y !x", "y !x"},
        {"{a: !x, b: 1}", "!x"}, {"{a: !x y, b: 1}", "!x y"}, {"a: !!str 5", "5"}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++)
        assert_string_equal(value_of(cases[i][0])->text, cases[i][1]);
}

static void each_slip_is_named_at_its_place(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"a: !x !y", ":1:7:", "in quotes"},
        {"b: {a: !x}", ":1:8:", "in quotes"},
        {"a: [!x]", ":1:5:", "in quotes"},
        {"a: !x [y]", ":1:4:", "in quotes"},
        {"a: !!x", ":1:4:", "in quotes"},
        {"a:\n\tb: 1", ":2:1:", "use spaces"},
        {"a:\n  b: 1\n\tc: 1", ":3:1:", "use spaces"},
        {"a: [1, 2\nb: 3", ":1:4:", "[ is not closed"},
        {"a: {x: 1\nb: 3", ":1:4:", "{ is not closed"},
        {"a: 'x\nb: 3", ":1:4:", "quote is not closed"},
        {"a: \"C:\\games\"", ":1:7:", "backslash"},
        {"a: 1\nb 2\nc: 3", ":2:1:", "add the colon"},
        {"a: 1\n  b: 2", ":2:4:", "indentation"},
        {"a:\n    b: 1\n  c: 2", ":3:3:", "line up"},
        {"a: 1\nb: 2\na: 3", ":3:1:", "duplicate key 'a', first on line 1"},
        {"{a: 0,5}", ":1:5:", "write 0.5"},
        {"a: 1\n---\nb: 2", ":2:1:", "second document"},
        {"a: *b", ":1:4:", "no anchor"},
        {"a: &a [*a]", ":1:8:", "its own anchor"},
        {"<<: 1", ":1:1:", "maps only"},
        {"[a]: 1", ":1:1:", "must be a name"},
        {"a: 1\nb: \x01", ":2:4:", "control character"},
        {"a: \"\\0\"", ":1:4:", "zero character"},
        {"```yaml\na: 1\n```", ":1:1:", "Markdown"},
        {"a: 1\nb:\xc2\xa0x\nc: 2", ":2:3:", "no-break space"},
        {"a:\n\xc2\xa0\xc2\xa0x: 1", ":2:1:", "no-break space"},
        {"a: @b", ":1:4:", "in quotes"},
        {"# note\n%TAG ! x\n---\na: 1", "f.yaml:2:1: ", "%TAG"},
        {"a: \"x\u2028y\u2029\"\nb: 1\nb: 2", "f.yaml:3:1: ", "first on line 2"},
        {"a: [\"x\u2028y\", @]", "f.yaml:1:12: ", "cannot start with"},
        {"a: 1 # so\u2028far\nb: 2\n", "f.yaml:1:11: ", "(such as U+2028) in column 10"},
        {"a: \"\\ud83d\\ude00\"", "f.yaml:1:7: ", "type the character itself"},
    };
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        assert_null(parse(cases[i][0]));
        assert_contains(error.text, cases[i][1]);
        assert_contains(error.text, cases[i][2]);
    }
}

static void a_duplicate_is_found_in_a_large_map(void **state) {
    (void)state;
    char text[20000];
    size_t used = 0;
    for (int i = 0; i < 1000; i++)
        used += kwit_format(text + used, sizeof text - used, "k%d: 0\n", i);
    assert_int_equal(parse(text)->count, 1000);
    (void)kwit_format(text + used, sizeof text - used, "k500: 1\n");
    assert_null(parse(text));
    assert_contains(error.message, "first on line 501");
}

static void the_format_version_is_checked(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "is empty"},           {"a: 1", "'kartwit: 1'"},  {"kartwit: 2", "format version 2"},
        {"kartwit: one", "number"}, {"kartwit: 1.5", "whole"}, {"kartwit: '1'", ""}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        const kwit_file *file = parse(cases[i][0])->at.file;
        assert_int_equal(kwit_yaml_document(&loader, file) != NULL, cases[i][1][0] == '\0');
        assert_contains(error.message, cases[i][1]);
    }
}

static void numbers_are_read_however_they_are_spelt(void **state) {
    (void)state;
    const char *const cases[] = {"a: 0.5",  "a: .5",    "a: '0.5'",      "a: \"0.5\"",
                                 "a: 5e-1", "a: +0.50", "a: !!float 0.5"};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        float value = 0;
        assert_true(kwit_yaml_float(&loader, value_of(cases[i]), "a", 0, 1, &value) && value == 0.5f);
    }
}

static void a_bad_number_says_what_to_write(void **state) {
    (void)state;
    const char *const cases[][2] = {{"a: 0,5", "write 0.5"}, {"a: .nan", "finite"},
                                    {"a: #5", "no value"},   {"a: [1]", "be a list"},
                                    {"a: -1", "at least 0"}, {"a: 1e39", "too large"}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        float value = 7;
        assert_false(kwit_yaml_float(&loader, value_of(cases[i][0]), "a", 0, INFINITY, &value));
        assert_true(value == 7);
        assert_contains(error.message, cases[i][1]);
    }
    double pair[2];
    assert_false(kwit_yaml_numbers(&loader, value_of("a: [0,5, 1]"), "a", 2, 2, pair));
    assert_contains(error.message, "0.5, not 0,5");
    assert_true(kwit_yaml_numbers(&loader, value_of("a: [0,5]"), "a", 1, 2, pair) && pair[1] == 5);
}

static void flags_take_yes_and_no(void **state) {
    (void)state;
    const char *const cases[] = {"a: no", "a: yes", "a: False", "a: True", "a: off", "a: ON"};
    bool value = true;
    for (size_t i = 0; i < KWIT_COUNT(cases); i++)
        assert_true(kwit_yaml_flag(&loader, value_of(cases[i]), "a", &value) && value == (i % 2 == 1));
    assert_false(kwit_yaml_flag(&loader, value_of("a: maybe"), "a", &value));
}

static void unknown_names_get_the_nearest_or_the_whole_list(void **state) {
    (void)state;
    const char *const names[] = {"weight", "score", "rank", NULL};
    const char *const cases[][2] = {{"wieght: 1", "did you mean 'weight'?"},
                                    {"banana: 1", "use weight, score or rank"},
                                    {"{rank:1}", "space after the colon"}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        assert_false(kwit_yaml_keys(&loader, parse(cases[i][0]), "an action", names));
        assert_contains(error.message, cases[i][1]);
    }
    int32_t index = 0;
    assert_true(kwit_yaml_choice(&loader, value_of("a: rank"), "a", names, &index) && index == 2);
    assert_false(kwit_yaml_choice(&loader, value_of("a: scor"), "a", names, &index));
    assert_contains(error.message, "'score'");
    assert_null(kwit_yaml_require(&loader, parse("a: 1"), "an action", "score"));
    assert_contains(error.message, "has no 'score'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_keep_their_order_and_place),
        cmocka_unit_test(a_directive_in_a_comment_or_a_text_is_no_directive),
        cmocka_unit_test(own_keys_beat_merged_ones_and_earlier_merges_beat_later),
        cmocka_unit_test(an_unquoted_negation_reads_as_typed),
        cmocka_unit_test(each_slip_is_named_at_its_place),
        cmocka_unit_test(a_duplicate_is_found_in_a_large_map),
        cmocka_unit_test(the_format_version_is_checked),
        cmocka_unit_test(numbers_are_read_however_they_are_spelt),
        cmocka_unit_test(a_bad_number_says_what_to_write),
        cmocka_unit_test(flags_take_yes_and_no),
        cmocka_unit_test(unknown_names_get_the_nearest_or_the_whole_list),
    };
    loader = kwit_loader_begin(NULL, NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    (void)kwit_loader_end(&loader);
    return failed;
}
