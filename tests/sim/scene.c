#include "sim/scene.h"

#include <stdlib.h>

enum {
    MOST_GAMES = 32
};

typedef struct scene {
    sim_assets assets; /* first, so that the state is also the assets */
    sim_game *games[MOST_GAMES];
    int game_count;
} scene;

int scene_setup(void **state) {
    scene *s = calloc(1, sizeof *s);
    if (s) {
        s->assets = sim_assets_make(NULL, NULL);
    }
    *state = s;
    return s ? 0 : -1;
}

int scene_teardown(void **state) {
    scene *s = *state;
    for (int i = 0; i < s->game_count; i++) {
        sim_destroy(s->games[i]);
    }
    sim_assets_free(&s->assets);
    free(s);
    return 0;
}

const kwit_track *scene_track(void **state, const char *text) {
    scene *s = *state;
    kwit_builtin *file = kwit_arena_take(&s->assets.arena, 1, sizeof *file);
    assert_non_null(file);
    *file = (kwit_builtin){"track.yaml", text, strlen(text)};
    const kwit_track *track = sim_load_track_text(&s->assets, file, false);
    if (!track) {
        fail_msg("%s", s->assets.error.text);
    }
    return track;
}

sim_game *scene_start(void **state, const sim_desc *desc) {
    scene *s = *state;
    kwit_error error;
    assert_true(s->game_count < MOST_GAMES);
    sim_game *game = sim_create(desc, &error);
    if (!game) {
        fail_msg("%s", error.text);
    }
    return s->games[s->game_count++] = game;
}

sim_game *scene_game(void **state, const kwit_track *track, const sim_racer *racers, int32_t count) {
    sim_desc desc = sim_desc_default(track, racers, count);
    desc.countdown = 0.0f;
    desc.boxes = false;
    return scene_start(state, &desc);
}

sim_game *scene_solo(void **state, const char *track, float distance, float offset, float speed) {
    const kwit_track *loaded = scene_track(state, track);
    return scene_game(state, loaded, &(sim_racer){.start = sim_start_on(loaded, distance, offset, speed)}, 1);
}

void scene_step(sim_game *game, double seconds) {
    for (int steps = (int)(seconds / game->desc.dt + 0.5); steps > 0; steps--) {
        sim_step(game);
    }
    assert_int_equal(game->clock->status, KWIT_OK);
}
