/* Each reader is given too little memory, and its sample cut short or damaged. */
#include "support/check.h"
#include "support/game.h"

#include "base/loader.h"
#include "base/random.h"
#include "faults/readers.h"

#include <glob.h>

enum {
    SAMPLE_BYTES = 1 << 16,
    DAMAGED_COPIES = 300,
};

static char bytes[SAMPLE_BYTES];

static size_t read_bytes(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    assert_true(length < sizeof bytes);
    return length;
}

static size_t read_sample(const reader *r) {
    char path[KWIT_MAX_PATH_BYTES];
    (void)kwit_format(path, sizeof path, "%s/tests/faults/samples/%s", KWIT_SOURCE_DIR, r->sample);
    return read_bytes(path);
}

/* Whatever the bytes, a read returns all its memory, and fails exactly when it reports an error. */
static kwit_status try_reading(const reader *r, size_t length, test_game *game) {
    game->files = (const test_file[]){{0}};
    kwit_host host = test_game_host(game);
    kwit_error error = {0};
    char *exact = malloc(length + (length == 0)); /* so that a sanitizer sees a read past the end */
    assert_non_null(exact);
    bool taken = r->read(memcpy(exact, bytes, length), length, &host, &error);
    free(exact);
    game->files = NULL;
    if (game->bytes != 0 || (taken ? game->errors > 0 : error.status == KWIT_OK || !error.text[0]))
        fail_msg("%s, %zu bytes, failing allocation %d: %s, %zu bytes kept; %s", r->name, length,
                 (int)game->failing, taken ? "taken" : "refused", game->bytes, game->heard);
    return taken ? KWIT_OK : error.status;
}

static void each_failed_allocation_is_a_clean_error(void **state) {
    (void)state;
    for (const reader *r = READERS; r->name; r++) {
        size_t length = read_sample(r);
        test_game whole = {0};
        if (try_reading(r, length, &whole) != KWIT_OK)
            fail_msg("%s", whole.heard);
        assert_true(whole.allocations > 0);
        for (int64_t failing = 1; failing <= whole.allocations; failing++) {
            test_game game = {.failing = failing};
            if (try_reading(r, length, &game) != KWIT_OUT_OF_MEMORY)
                fail_msg("%s hid the failure of allocation %d: %s", r->name, (int)failing, game.heard);
        }
    }
}

static void a_sample_cut_at_any_byte_is_read_or_refused(void **state) {
    (void)state;
    for (const reader *r = READERS; r->name; r++)
        for (size_t length = read_sample(r); length-- > 0;)
            (void)try_reading(r, length, &(test_game){0});
}

static void a_damaged_sample_is_read_or_refused(void **state) {
    (void)state;
    static const char MARKS[] = "-.019e,:[]{}!*&$#' \n";
    for (const reader *r = READERS; r->name; r++) {
        size_t length = read_sample(r);
        for (uint64_t i = 0; i < DAMAGED_COPIES; i++) {
            char *at = &bytes[kwit_draw_bits(1, i, 0, 0) % length], was = *at;
            *at = MARKS[kwit_draw_bits(1, i, 1, 0) % (sizeof MARKS - 1)];
            (void)try_reading(r, length, &(test_game){0});
            *at = was;
        }
    }
}

/* tests/fuzz/cases/READER.NAME holds an input that broke that reader, or readers like it. */
static void what_fuzzing_found_stays_mended(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(KWIT_SOURCE_DIR "/tests/fuzz/cases/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        char name[32];
        (void)kwit_format(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
        if (find_reader(name)) /* tests/fuzz/cases.c has the rest */
            (void)try_reading(find_reader(name), read_bytes(found.gl_pathv[i]), &(test_game){0});
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_is_a_clean_error),
        cmocka_unit_test(a_sample_cut_at_any_byte_is_read_or_refused),
        cmocka_unit_test(a_damaged_sample_is_read_or_refused),
        cmocka_unit_test(what_fuzzing_found_stays_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
