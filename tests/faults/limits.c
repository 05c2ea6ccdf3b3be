/* Input past a limit is refused by name, within 256 MB; below the limits, memory grows in proportion. */
#include "support/check.h"
#include "support/game.h"

#include "faults/readers.h"
#include "text/yaml.h"

enum {
    MOST_BYTES = 256 << 20,
    TEXT_BYTES = 20 << 20,
};

static char *text;
static size_t used;
static test_game game;

KWIT_PRINTF(1) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    used += kwit_vformat(text + used, TEXT_BYTES - used, format, arguments);
    va_end(arguments);
}

static void repeat(const char *part, size_t count) {
    for (size_t length = strlen(part); count > 0; count--, used += length)
        memcpy(text + used, part, length + 1);
}

/* Reads the text so far, and starts a new one. */
static kwit_error read_with(const char *name, const test_file *files) {
    game = (test_game){.files = files ? files : (const test_file[]){{0}}};
    kwit_host host = test_game_host(&game);
    kwit_error error = {0};
    bool taken = find_reader(name)->read(text, used, &host, &error);
    game.files = NULL;
    used = 0;
    assert_int_equal(taken, error.status == KWIT_OK);
    assert_between((double)game.peak_bytes, 0, MOST_BYTES);
    return error;
}

static void assert_over_limit(const char *name, const char *part) {
    kwit_error error = read_with(name, NULL);
    assert_contains(error.text, part);
    assert_int_equal(error.status, KWIT_OVER_LIMIT);
}

static void an_alias_bomb_is_refused(void **state) {
    (void)state;
    add("kartwit: 1\na0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++)
        add("a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    assert_over_limit("behaviour", "counting each alias");
}

static void long_text_counts_each_time_it_is_aliased(void **state) {
    (void)state;
    add("kartwit: 1\na: &a ");
    repeat("x", 100000);
    add("\nb: [");
    repeat("*a,", 1000);
    add("]");
    assert_over_limit("plan", "counting each alias");
}

static void deep_nesting_is_refused_with_or_without_aliases(void **state) {
    (void)state;
    repeat("[", 100000);
    assert_over_limit("behaviour", "nested over 128 deep");
    add("a0: &a0 x\n");
    for (int i = 1; i < 200; i++)
        add("a%d: &a%d [*a%d]\n", i, i, i - 1);
    assert_over_limit("vehicle", "nested over 128 deep");
}

static void too_many_values_or_bytes_are_refused(void **state) {
    (void)state;
    repeat("- 1\n", KWIT_YAML_MAX_NODES);
    assert_over_limit("track", "over 500000 values");
    repeat("# a comment of thirty-two bytes\n", KWIT_YAML_MAX_BYTES / 32 + 1);
    assert_over_limit("plan", "at most 16 MB");
}

static void an_extends_cycle_is_named(void **state) {
    (void)state;
    const test_file files[] = {
        {"a.yaml", "{kartwit: 1, extends: c.yaml}"}, {"c.yaml", "{kartwit: 1, extends: ./x/../a.yaml}"}, {0}};
    add("{kartwit: 1, extends: a.yaml}");
    kwit_error error = read_with("behaviour", files);
    assert_int_not_equal(error.status, KWIT_OK);
    assert_contains(error.text, "c.yaml:1:");
}

static void a_track_of_a_million_kilometres_is_refused(void **state) {
    (void)state;
    add("0,0,5,5\n3e8,0,5,5\n0,3e8,5,5\n");
    assert_int_not_equal(read_with("circuit", NULL).status, KWIT_OK);
    add("0,0,5,5\n9e7,0,5,5\n0,9e7,5,5\n"); /* each point within bounds */
    assert_over_limit("circuit", "");
}

static void too_many_rows_are_refused_and_blank_lines_cost_little(void **state) {
    (void)state;
    repeat("1,2,3\n", 250001);
    assert_over_limit("circuit", "t.csv:250001:1: the table has over 250000 rows");
    add("0,0,9\n40,0,9\n40,30,9\n");
    repeat("\n", 5000000);
    assert_int_equal(read_with("circuit", NULL).status, KWIT_OK);
}

static void too_many_atoms_or_steps_are_refused(void **state) {
    (void)state;
    add("kartwit: 1\nsteps:\n");
    for (int i = 0; i < 5000; i++)
        add("  s%d: {gives: a%d}\n", i, i);
    assert_over_limit("plan", "over 4096 atoms");
    add("kartwit: 1\nsteps:\n");
    for (int i = 0; i < 17000; i++)
        add("  s%d: {gives: a}\n", i);
    assert_over_limit("plan", "over 16384 steps");
}

static void long_text_counts_each_time_its_tree_is_used(void **state) {
    (void)state;
    add("kartwit: 1\ntrees: {t: {value: 1, name: ");
    repeat("x", 64000);
    add("}}\nactions: {a: {score: {sum: [");
    repeat("{use: t},", 1000);
    add("]}}}");
    assert_over_limit("behaviour", "1000000 values in all");
}

static void many_small_files_over_large_maps_are_refused(void **state) {
    (void)state;
    enum {
        FILES = 60,
        MAPS = 100
    };
    static char paths[FILES][16], layer[MAPS * 32];
    test_file files[FILES + 1] = {{0}};
    add("kartwit: 1\nactions:\n");
    for (int i = 0; i < MAPS; i++)
        add("  a%d: {k: 1}\n", i);
    memcpy(layer, text, used + 1);
    used = 0;
    add("kartwit: 1\nactions:\n  a0: &large {");
    for (int i = 0; i < 1000; i++)
        add("k%d: 1, ", i);
    add("}\n");
    for (int i = 1; i < MAPS; i++)
        add("  a%d: *large\n", i);
    char *base = memcpy(test_malloc(used + 1), text, used + 1);
    used = 0;
    add("kartwit: 1\nextends: [");
    for (int i = 0; i < FILES; i++) {
        (void)kwit_format(paths[i], sizeof paths[i], "f%d.yaml", i);
        files[i] = (test_file){paths[i], i == 0 ? base : layer};
        add("%s, ", paths[i]);
    }
    add("]");
    kwit_error error = read_with("behaviour", files);
    test_free(base);
    assert_contains(error.text, "merging these files");
    assert_int_equal(error.status, KWIT_OVER_LIMIT);
}

static void write_steps(int count) {
    add("kartwit: 1\nsteps:\n");
    for (int i = 0; i < 10 * count; i++)
        add("  s%d: {needs: a%d, gives: b%d}\n", i, i, i);
}

static void write_behaviour(int count) {
    add("kartwit: 1\ninputs: {x: {range: [0, 1]}}\nactions:\n");
    for (int i = 0; i < count; i++)
        add("  a%d: {score: {product: [{input: x, curve: {power: %d}}, 0.5]}}\n", i, i + 1);
}

static void write_circuit(int count) {
    for (int i = 0, points = 50 * count; i < points; i++)
        add("%.3f,%.3f,5,5\n", points * cos(2 * KWIT_PI * i / points),
            points * sin(2 * KWIT_PI * i / points));
}

static void ten_times_the_input_takes_about_ten_times_the_memory(void **state) {
    (void)state;
    const struct {
        const char *reader;
        void (*write)(int count);
    } cases[] = {{"plan", write_steps}, {"behaviour", write_behaviour}, {"circuit", write_circuit}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        cases[i].write(20);
        assert_string_equal(read_with(cases[i].reader, NULL).text, "");
        double small = (double)game.peak_bytes;
        cases[i].write(200);
        assert_string_equal(read_with(cases[i].reader, NULL).text, "");
        assert_between((double)game.peak_bytes / small, 1, 15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alias_bomb_is_refused),
        cmocka_unit_test(long_text_counts_each_time_it_is_aliased),
        cmocka_unit_test(deep_nesting_is_refused_with_or_without_aliases),
        cmocka_unit_test(too_many_values_or_bytes_are_refused),
        cmocka_unit_test(an_extends_cycle_is_named),
        cmocka_unit_test(a_track_of_a_million_kilometres_is_refused),
        cmocka_unit_test(too_many_rows_are_refused_and_blank_lines_cost_little),
        cmocka_unit_test(too_many_atoms_or_steps_are_refused),
        cmocka_unit_test(long_text_counts_each_time_its_tree_is_used),
        cmocka_unit_test(many_small_files_over_large_maps_are_refused),
        cmocka_unit_test(ten_times_the_input_takes_about_ten_times_the_memory),
    };
    text = malloc(TEXT_BYTES);
    int failed = text ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    free(text);
    return failed;
}
