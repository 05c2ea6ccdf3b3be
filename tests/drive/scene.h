/* Small scenes in the reference game, for tests of how racers drive. */
#ifndef KWIT_TESTS_SCENE_H
#define KWIT_TESTS_SCENE_H

#include "sim/assets.h"
#include "sim/sim.h"
#include "support/check.h"

#include <stdio.h>

/* A stage along +x, with walls at its edges. */
#define STRAIGHT(length, width)                                                                              \
    "kartwit: 1\nclosed: false\nrun_off: 0\nwidth: " #width "\npoints: [[0, 0], [" #length ", 0]]\n"

/* An anticlockwise loop that starts at the beginning of a 300 m straight along +x. */
#define OVAL                                                                                                 \
    "kartwit: 1\nwidth: 10\nrun_off: 3\n"                                                                    \
    "points: [[0, 0], [20, 0], [150, 0], [280, 0], [300, 0], [314, 6], [320, 20], [314, 34], [300, 40],\n"   \
    "  [280, 40], [150, 40], [20, 40], [0, 40], [-14, 34], [-20, 20], [-14, 6]]\n"

#define RACER "kartwit: 1\nextends: racer.yaml\n"

typedef struct scene {
    sim_assets assets;
    const kwit_track *track;
    const kwit_behaviour *stock;
    sim_game *game;
} scene;

static inline const kwit_behaviour *scene_behaviour(scene *s, const char *text) {
    const kwit_behaviour *behaviour = sim_load_behaviour_text(&s->assets, text);
    if (!behaviour) {
        fail_msg("%s", s->assets.error.text);
    }
    return behaviour;
}

/* `track` is a track's text, or the name of one of the examples. */
static inline void scene_open(scene *s, const char *track, bool reverse) {
    *s = (scene){.assets = sim_assets_make(NULL, NULL)};
    if (strchr(track, '\n')) {
        s->track =
            sim_load_track_text(&s->assets, &(kwit_builtin){"track.yaml", track, strlen(track)}, reverse);
    } else {
        char path[1024];
        assert_in_range(snprintf(path, sizeof path, "%s/examples/tracks/%s", KWIT_SOURCE_DIR, track), 1,
                        sizeof path - 1);
        s->track = sim_load_track(&s->assets, path, reverse);
    }
    if (!s->track) {
        fail_msg("%s", s->assets.error.text);
    }
    s->stock = sim_load_shipped(&s->assets, "racer.yaml");
    assert_non_null(s->stock);
}

/* No boxes and no countdown. Racers without a line get one that the scene keeps. */
static inline sim_desc scene_desc(scene *s, sim_racer *racers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!racers[i].line && !racers[i].vehicle) {
            racers[i].line = sim_make_line(&s->assets, s->track, sim_load_vehicle(&s->assets, NULL), NULL);
        }
    }
    sim_desc desc = sim_desc_default(s->track, racers, count);
    desc.boxes = false;
    desc.countdown = 0.0f;
    return desc;
}

static inline sim_game *scene_start_with(scene *s, const sim_desc *desc) {
    kwit_error error;
    sim_destroy(s->game);
    s->game = sim_create(desc, &error);
    if (!s->game) {
        fail_msg("%s", error.text);
    }
    return s->game;
}

static inline sim_game *scene_start(scene *s, sim_racer *racers, int32_t count) {
    sim_desc desc = scene_desc(s, racers, count);
    return scene_start_with(s, &desc);
}

static inline void scene_close(scene *s) {
    assert_int_equal(s->game ? s->game->clock->status : KWIT_OK, KWIT_OK);
    sim_destroy(s->game);
    sim_assets_free(&s->assets);
}

/* s for which an action has been a winner. */
static inline double scene_seconds(const scene *s, int32_t kart, const char *action) {
    int32_t index = kwit_behaviour_find(s->game->behaviours[kart], KWIT_PART_ACTION, action);
    assert_true(index >= 0);
    return sim_action_seconds(s->game, kart, index);
}

static inline kwit_standing scene_standing(const scene *s, int32_t kart) {
    kwit_standing standing = kwit_standing_default();
    assert_int_equal(kwit_race_get_standing(s->game->race, s->game->karts[kart].racer, &standing), KWIT_OK);
    return standing;
}

/* Drives a player straight along +x at a steady speed, for one step. */
static inline void scene_cruise(sim_game *game, int32_t kart, float speed) {
    game->karts[kart].controls.throttle = sim_speed(&game->karts[kart]) < speed ? 1.0f : 0.0f;
}

#endif
