#include "support/check.h"
#include "support/game.h"

#include "base/loader.h"
#include "base/names.h"
#include "base/random.h"

#define BYTES(text) text, sizeof(text) - 1

static void arena_blocks_are_zeroed_aligned_and_all_returned(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    kwit_arena arena = kwit_arena_make(&host);
    for (size_t size = 0; size < 20000; size += size / 8 + 1) {
        unsigned char *block = kwit_arena_take(&arena, size, 1);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % (size < 64 ? 16 : 64), 0);
        assert_null(memchr(block, 0xff, size));
        memset(block, 0xff, size);
    }
    assert_null(kwit_arena_take(&arena, SIZE_MAX / 2, 4));
    assert_null(kwit_allocate(&host, SIZE_MAX / 2, 4));
    kwit_arena *inside = kwit_arena_take(&arena, 1, sizeof arena);
    *inside = arena;
    kwit_arena_free(inside);
    assert_int_equal(game.bytes, 0);
}

static void an_older_struct_keeps_the_defaults_of_newer_fields(void **state) {
    (void)state;
    struct {
        uint32_t size, old, added;
    } full = {12, 1, 2}, callers = {0, 5, 6};
    assert_false(kwit_sized_read(&full, sizeof full, &callers));
    assert_false(kwit_sized_read(&full, sizeof full, NULL));
    callers.size = 8;
    assert_true(kwit_sized_read(&full, sizeof full, &callers));
    assert_true(full.size == 12 && full.old == 5 && full.added == 2);
    full.old = 7;
    assert_true(kwit_sized_write(&callers, &full, sizeof full));
    assert_true(callers.size == 8 && callers.old == 7 && callers.added == 6);
}

static void names_are_found_after_the_table_grows(void **state) {
    (void)state;
    kwit_arena arena = kwit_arena_make(NULL);
    kwit_names names = {0};
    char text[1000][8];
    for (int32_t i = 0; i < 1000; i++) {
        (void)kwit_format(text[i], sizeof text[i], "n%d", i);
        assert_true(kwit_names_set(&names, &arena, text[i], i));
    }
    for (int32_t i = 0; i < 1000; i++)
        assert_int_equal(kwit_names_find(&names, text[i], strlen(text[i])), i);
    assert_int_equal(kwit_names_find(&names, "n123", 3), 12);
    assert_int_equal(kwit_names_find(&names, "n", 1), -1);
    kwit_arena_free(&arena);
}

static void every_encoding_and_line_end_reads_as_the_same_text(void **state) {
    (void)state;
    const struct {
        const char *data;
        size_t length;
    } saved[] = {
        {BYTES("a\xc3\xa9\n\xe2\x82\xac")},
        {BYTES("\xef\xbb\xbf"
               "a\xc3\xa9\r\n\xe2\x82\xac")},
        {BYTES("a\xe9\r\x80\x1a")},
        {BYTES("\xff\xfe"
               "a\0\xe9\0\r\0\n\0\xac\x20")},
        {BYTES("\xfe\xff\0a\0\xe9\0\n\x20\xac")},
        {BYTES("a\0\xe9\0\n\0\xac\x20")},
        {BYTES("\xff\xfe\0\0a\0\0\0\xe9\0\0\0\n\0\0\0\xac\x20\0\0")},
    };
    kwit_loader loader = kwit_loader_begin(NULL, NULL);
    for (size_t i = 0; i < KWIT_COUNT(saved); i++)
        assert_string_equal(kwit_loader_adopt(&loader, "f", saved[i].data, saved[i].length)->text,
                            saved[0].data);
    assert_string_equal(kwit_loader_adopt(&loader, "f", BYTES("\xff\xfe\x3c\xd8\xc1\xdf\x3c\xd8"))->text,
                        "\xf0\x9f\x8f\x81\xef\xbf\xbd"); /* a chequered flag, then half a pair */
    assert_null(kwit_loader_adopt(&loader, "f", BYTES("\x89PNG\0\0")));
    assert_int_equal(kwit_loader_end(&loader), KWIT_BAD_FILE);
}

static bool read_nothing(void *user, const char *path, kwit_bytes *content) {
    (void)user;
    (void)path;
    (void)content;
    return false;
}

static void note_path(void *user, const char *path) {
    (void)kwit_format(user, KWIT_MAX_PATH_BYTES, "%s", path);
}

static void the_file_system_resolves_its_own_paths_and_the_game_is_told_of_each(void **state) {
    (void)state;
    char opened[KWIT_MAX_PATH_BYTES] = "";
    kwit_host host = kwit_host_default();
    host.user = opened;
    host.opening_file = note_path;
    kwit_loader loader = kwit_loader_begin(&host, NULL);
    assert_null(kwit_loader_read(&loader, ".//..\\missing.yaml",
                                 (kwit_origin){&(kwit_file){.path = "a/b.yaml"}, 0, 0}));
    assert_string_equal(opened, "a/../missing.yaml");
    assert_int_equal(kwit_loader_end(&loader), KWIT_IO_FAILED);
}

static void paths_are_relative_to_their_file_and_resolved(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"a/b.yaml", "c.yaml", "a/c.yaml"},
        {"a/b.yaml", "../../c", "../c"},
        {"a/b.yaml", "./d//e/../c", "a/d/c"},
        {"a/b.yaml", "/x/../../c", "/c"},
        {"a/b.yaml", "d\\c", "a/d/c"},
        {"a/b.yaml", "C:\\x\\..\\c", "C:/c"},
        {"res://a/b.yaml", "../../c", "res://c"},
        {"b.yaml", "a/..", "."},
        {"../b.yaml", "../c", "../../c"},
    };
    kwit_host host = kwit_host_default();
    host.read_file = read_nothing;
    kwit_loader loader = kwit_loader_begin(&host, NULL);
    for (size_t i = 0; i < KWIT_COUNT(cases); i++)
        assert_string_equal(kwit_loader_path(&loader, cases[i][1], &(kwit_file){.path = cases[i][0]}),
                            cases[i][2]);
    assert_int_equal(kwit_loader_end(&loader), KWIT_OK);
}

static void the_game_sees_every_path_and_built_in_files_keep_to_themselves(void **state) {
    (void)state;
    test_game game = {.files = (const test_file[]){{"base", "the game's"}, {0}}};
    kwit_host host = test_game_host(&game);
    kwit_loader loader = kwit_loader_begin(&host, NULL);
    loader.builtins = (const kwit_builtin[]){{"easy", BYTES("easy")}, {"base", BYTES("ours")}, {0}};
    const kwit_file *easy = kwit_loader_read(&loader, "easy", KWIT_NOWHERE);
    assert_string_equal(kwit_loader_read(&loader, "base", (kwit_origin){easy, 1, 1})->text, "ours");
    assert_string_equal(kwit_loader_read(&loader, "mods/../base", KWIT_NOWHERE)->text, "the game's");
    assert_string_equal(game.heard, "[easy][base]");
    assert_null(kwit_loader_read(&loader, "mods/easy", KWIT_NOWHERE));
    assert_int_equal(kwit_loader_end(&loader), KWIT_IO_FAILED);
    assert_true(game.files_open == 0 && game.bytes == 0);
}

static void a_file_that_cannot_be_read_says_why(void **state) {
    (void)state;
    const char *const cases[][2] = {{KWIT_SOURCE_DIR "/absent", "no such file"},
                                    {KWIT_SOURCE_DIR, "folder"},
                                    {"", "empty"},
                                    {"/dev/zero", "at most 32 MB"}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        kwit_error error;
        kwit_loader loader = kwit_loader_begin(NULL, &error);
        assert_null(kwit_loader_read(&loader, cases[i][0], KWIT_NOWHERE));
        assert_int_equal(kwit_loader_end(&loader), error.status);
        assert_contains(error.text, cases[i][1]);
    }
}

static void an_error_shows_its_line_with_a_caret_counted_in_characters(void **state) {
    (void)state;
    kwit_error error;
    kwit_loader loader = kwit_loader_begin(NULL, &error);
    const kwit_file *file = kwit_loader_adopt(&loader, "f.yaml", BYTES("one\n\xc3\xa9\tx \x1b[2J\nthree"));
    kwit_warn(&loader, (kwit_origin){file, 1, 1}, "only a warning");
    kwit_fail(&loader, KWIT_BAD_FILE, (kwit_origin){file, 2, 3}, "bad %s; mend it", "x\x1b");
    kwit_fail(&loader, KWIT_OVER_LIMIT, KWIT_NOWHERE, "a later one");
    assert_int_equal(kwit_loader_end(&loader), KWIT_BAD_FILE);
    assert_string_equal(error.text, "f.yaml:2:3: bad x ; mend it\n    \xc3\xa9 x  [2J\n      ^");
}

static void a_long_line_is_shown_around_the_caret(void **state) {
    (void)state;
    char line[3000];
    memset(line, '-', sizeof line);
    line[1999] = 'X';
    kwit_error error;
    kwit_loader loader = kwit_loader_begin(NULL, &error);
    kwit_fail(&loader, KWIT_BAD_FILE,
              (kwit_origin){kwit_loader_adopt(&loader, "f", line, sizeof line), 1, 2000}, "bad");
    (void)kwit_loader_end(&loader);
    assert_int_equal(strchr(error.text, 'X') - strchr(error.text, '\n'),
                     strchr(error.text, '^') - strrchr(error.text, '\n'));
}

static void a_flood_of_errors_is_cut_short(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    kwit_loader loader = kwit_loader_begin(&host, NULL);
    for (int i = 0; i < 1000; i++)
        kwit_fail(&loader, KWIT_BAD_FILE, KWIT_NOWHERE, "bad");
    (void)kwit_loader_end(&loader);
    assert_int_equal(game.errors, KWIT_MAX_REPORTS + 1);
    assert_contains(game.heard, "there are more");
}

static void only_near_names_are_suggested(void **state) {
    (void)state;
    const char *const names[] = {"weight", "min_score", "min_time", "to", "top_speed"};
    const char *const cases[][2] = {
        {"wieght", "weight"}, {"Min-Time", "min_time"}, {"minscore", "min_score"}, {"speed", "top_speed"}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++)
        assert_string_equal(kwit_suggest(cases[i][0], names, KWIT_COUNT(names), sizeof *names), cases[i][1]);
    assert_null(kwit_suggest("banana", names, KWIT_COUNT(names), sizeof *names));
    assert_null(kwit_suggest("x", names, KWIT_COUNT(names), sizeof *names));
}

/* The whole table of insertions, deletions, changes and swaps. */
static int slips_between(const char *a, const char *b) {
    int table[65][65] = {{0}}, rows = (int)strlen(a), columns = (int)strlen(b);
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int least = i + j;
            if (i > 0 && j > 0)
                least = kwit_mini(kwit_mini(table[i - 1][j], table[i][j - 1]) + 1,
                                  table[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = kwit_mini(least, table[i - 2][j - 2] + 1);
            table[i][j] = least;
        }
    }
    return table[rows][columns];
}

static void the_name_with_the_fewest_slips_is_suggested(void **state) {
    (void)state;
    int judged = 0;
    for (uint64_t round = 0; round < 2000; round++) {
        char texts[3][65] = {{0}};
        for (uint64_t t = 0; t < 3; t++)
            for (uint64_t i = 0; i <= round % 64 - (t == 2 && round % 64 > 0); i++)
                texts[t][i] = (char)('a' + kwit_draw_bits(1, round, (uint32_t)t, i) % 2);
        const char *names[] = {texts[1], texts[2]};
        int first = slips_between(texts[0], names[0]), second = slips_between(texts[0], names[1]);
        if (kwit_mini(first, second) > ((int)strlen(texts[0]) + 2) / 3)
            continue;
        judged++;
        assert_ptr_equal(kwit_suggest(texts[0], names, 2, sizeof *names), names[second < first]);
    }
    assert_true(judged > 1000);
}

static void every_status_has_its_own_text(void **state) {
    (void)state;
    for (int a = KWIT_OK; a <= KWIT_MISMATCH; a++)
        for (int b = a + 1; b <= KWIT_MISMATCH + 1; b++)
            assert_string_not_equal(kwit_status_text((kwit_status)a), kwit_status_text((kwit_status)b));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_blocks_are_zeroed_aligned_and_all_returned),
        cmocka_unit_test(an_older_struct_keeps_the_defaults_of_newer_fields),
        cmocka_unit_test(names_are_found_after_the_table_grows),
        cmocka_unit_test(every_encoding_and_line_end_reads_as_the_same_text),
        cmocka_unit_test(the_file_system_resolves_its_own_paths_and_the_game_is_told_of_each),
        cmocka_unit_test(paths_are_relative_to_their_file_and_resolved),
        cmocka_unit_test(the_game_sees_every_path_and_built_in_files_keep_to_themselves),
        cmocka_unit_test(a_file_that_cannot_be_read_says_why),
        cmocka_unit_test(an_error_shows_its_line_with_a_caret_counted_in_characters),
        cmocka_unit_test(a_long_line_is_shown_around_the_caret),
        cmocka_unit_test(a_flood_of_errors_is_cut_short),
        cmocka_unit_test(only_near_names_are_suggested),
        cmocka_unit_test(the_name_with_the_fewest_slips_is_suggested),
        cmocka_unit_test(every_status_has_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
