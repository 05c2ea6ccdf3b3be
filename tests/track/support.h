/* Tracks for the tests of the track model. */
#ifndef KWIT_TESTS_TRACK_SUPPORT_H
#define KWIT_TESTS_TRACK_SUPPORT_H

#include "support/check.h"
#include "track/build.h"

#define FIXTURE(name) KWIT_SOURCE_DIR "/tests/track/fixtures/" name
#define EXAMPLE(name) KWIT_SOURCE_DIR "/examples/tracks/" name

static inline kwit_track *expect_track(kwit_track *track, const kwit_error *error) {
    if (!track) {
        fail_msg("%s", error->text);
    }
    return track;
}

static inline kwit_track *load_track(const char *path) {
    kwit_error error;
    return expect_track(kwit_track_load(path, NULL, &error), &error);
}

static inline kwit_track *parse_track(const char *name, const char *text) {
    kwit_error error;
    return expect_track(kwit_track_parse(name, text, strlen(text), NULL, &error), &error);
}

/* Destroys the track that it is given. */
static inline kwit_track *turn_round(kwit_track *track) {
    kwit_error error;
    kwit_track *reversed = expect_track(kwit_track_create_reversed(track, &error), &error);
    kwit_track_destroy(track);
    return reversed;
}

static inline kwit_location locate(const kwit_track *track, double x, double y, double z) {
    return kwit_track_locate(track, (kwit_vec3){x, y, z}, (kwit_vec3){0});
}

static inline kwit_road road_at(const kwit_track *track, kwit_location location) {
    kwit_road road = {.size = sizeof road};
    assert_int_equal(kwit_track_get_road(track, location, &road), KWIT_OK);
    return road;
}

static inline kwit_track_info info_of(const kwit_track *track) {
    kwit_track_info info = {.size = sizeof info};
    assert_int_equal(kwit_track_get_info(track, &info), KWIT_OK);
    return info;
}

#endif
