/* Holds the tables of saved fields against the structs as the headers declare them, and against what each
 * release stored. */
#include "race/snapshot/snapshot.h"
#include "race/stage.h"

#include "base/format.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>

static char headers[1 << 20];

static void read_headers(void) {
    glob_t found;
    assert_int_equal(glob(KWIT_SOURCE_DIR "/src/*/*.h", 0, NULL, &found), 0);
    (void)glob(KWIT_SOURCE_DIR "/src/*/*/*.h", GLOB_APPEND, NULL, &found);
    assert_int_equal(glob(KWIT_SOURCE_DIR "/include/kartwit/*.h", GLOB_APPEND, NULL, &found), 0);
    size_t length = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");
        assert_non_null(file);
        length += fread(headers + length, 1, sizeof headers - 1 - length, file);
        assert_int_equal(fclose(file), 0);
    }
    globfree(&found);
    assert_true(length < sizeof headers - 1);
}

/* Copies the next member's name, which is the last word before a comma or a semicolon, brackets and comments
 * aside. Returns where to go on from, or NULL at the struct's end. A flexible array is no part of the struct.
 */
static const char *next_member(const char *at, char name[64]) {
    for (; at && *at != '}'; at = at ? at + 1 : NULL) {
        if (strncmp(at, "/*", 2) == 0) {
            at = strstr(at, "*/");
        } else if (*at == '[') {
            at = strchr(at, at[1] == ']' ? ';' : ']');
        } else if (*at == ',' || *at == ';') {
            return at + 1;
        } else if (isalpha((unsigned char)*at)) {
            int length = 1;
            while (isalnum((unsigned char)at[length]) || at[length] == '_') {
                length++;
            }
            (void)kwit_format(name, 64, "%.*s", length, at);
            at += length - 1;
        }
    }
    return NULL;
}

/* Bytes that no row covers must be too few to be anything but padding. */
static void check_shape(const kwit_shape *shape, size_t size, bool in_list) {
    char opening[128], name[64] = "";
    (void)kwit_format(opening, sizeof opening, "typedef struct %s {", shape->name);
    const char *at = strstr(headers, opening);
    assert_non_null(at);
    size_t count = 0, end = 0;
    for (at = next_member(at + strlen(opening), name); at; at = next_member(at, name), count++) {
        if (count == shape->count || strcmp(shape->fields[count].name, name) != 0) {
            fail_msg("%s.%s needs a row in a table of fields, in its struct's order", shape->name, name);
        }
        const kwit_member *member = &shape->fields[count];
        bool is_list = member->each != member->size;
        assert_between((double)member->offset - (double)end, 0, sizeof(double) - 1);
        end = member->offset + member->size;
        if (in_list && is_list) {
            fail_msg("%s.%s is a list within a list; make it KEPT", shape->name, name);
        }
        if (member->shape) {
            check_shape(member->shape, member->each, in_list || is_list);
        }
    }
    assert_int_equal(count, shape->count);
    assert_between((double)size - (double)end, 0, sizeof(double) - 1);
    assert_true(size <= UINT16_MAX);
}

static void every_member_of_every_record_has_its_row(void **state) {
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), 1, NULL);
    const kwit_manifest *manifest = race->manifest;
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    read_headers();
    for (int32_t i = 0; i < regions.count; i++) {
        const kwit_region *region = &regions.list[i];
        if (region->shape) {
            bool has_rows = region->shape == &kwit_calibration_shape;
            check_shape(region->shape, has_rows ? sizeof(kwit_calibration) : region->size, false);
        }
        assert_true(manifest->starts[i + 1] - manifest->starts[i] <= KWIT_MOST_KEPT);
    }
    assert_between((double)manifest->count, 100, KWIT_MOST_ENTRIES);
    kwit_race_destroy(race);
}

static size_t count_of_key(const kwit_manifest *manifest, kwit_entry wanted) {
    size_t count = 0;
    for (size_t i = 0; i < manifest->count; i++) {
        count += manifest->entries[i].key == wanted.key && manifest->entries[i].size == wanted.size;
    }
    return count;
}

static void no_two_fields_share_a_stored_name(void **state) {
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), 1, NULL);
    for (size_t i = 0; i < race->manifest->count; i++) {
        assert_int_equal(count_of_key(race->manifest, race->manifest->entries[i]), 1);
    }
    kwit_race_destroy(race);
}

/* A snapshot lists every field that its release kept, whatever the race in it was doing. */
static void every_field_that_a_release_stored_is_still_read(void **state) {
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), 1, NULL);
    glob_t found;
    assert_int_equal(glob(KWIT_SOURCE_DIR "/tests/compat/records/*/snapshot.bin", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");
        kwit_snapshot_head head;
        assert_non_null(file);
        assert_int_equal(fread(&head, sizeof head, 1, file), 1);
        assert_true(head.entry_count > 100);
        for (uint32_t number = 0; number < head.entry_count; number++) {
            kwit_entry stored;
            assert_int_equal(fread(&stored, sizeof stored, 1, file), 1);
            if (count_of_key(race->manifest, stored) == 0) {
                fail_msg("entry %u of %s (%u bytes, at %u in its record) has lost its stored name", number,
                         found.gl_pathv[i], stored.size, stored.offset);
            }
        }
        assert_int_equal(fclose(file), 0);
    }
    globfree(&found);
    kwit_race_destroy(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_member_of_every_record_has_its_row),
        SCENE_TEST(no_two_fields_share_a_stored_name),
        SCENE_TEST(every_field_that_a_release_stored_is_still_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
