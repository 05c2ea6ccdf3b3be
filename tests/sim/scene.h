/* Small scenes for the game's tests. Each test gets fresh assets as its state; see SCENE_TEST. */
#ifndef KWIT_TESTS_SIM_SCENE_H
#define KWIT_TESTS_SIM_SCENE_H

#include "sim/assets.h"
#include "sim/sim.h"
#include "support/check.h"

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, scene_setup, scene_teardown)

/* Along +x, with a point every 100 m, so that `from: 1.5` is 150 m. More keys may follow. */
#define STRAIGHT(width)                                                                                      \
    "kartwit: 1\nclosed: false\nsmooth: false\nwidth: " #width "\n"                                          \
    "points: [[0, 0], [100, 0], [200, 0], [300, 0], [400, 0], [1500, 0]]\n"
#define CIRCUIT                                                                                              \
    "kartwit: 1\nwidth: 10\nrun_off: 3\n"                                                                    \
    "points: [[0, 0], [90, 0], [130, 30], [100, 70], [50, 50], [10, 90], [-60, 80], [-90, 30], [-60, 0]]\n"

int scene_setup(void **state);
int scene_teardown(void **state);

const kwit_track *scene_track(void **state, const char *text);
/* A game that ends with the test. */
sim_game *scene_start(void **state, const sim_desc *desc);
/* With no countdown and no boxes. */
sim_game *scene_game(void **state, const kwit_track *track, const sim_racer *racers, int32_t count);
/* One player on the main road. */
sim_game *scene_solo(void **state, const char *track, float distance, float offset, float speed);
/* Whether or not the race is over. */
void scene_step(sim_game *game, double seconds);

#endif
