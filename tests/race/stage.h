/* Races for the tests of the race layer: whole games, and bare races whose racers a test puts where it likes.
 */
#ifndef KWIT_TESTS_RACE_STAGE_H
#define KWIT_TESTS_RACE_STAGE_H

#include "sim/scene.h"

#include <kartwit/kartwit.h>

#define TICK (1.0f / 60.0f)
#define EXTENDS "kartwit: 1\nextends: racer.yaml\n"
#define assert_ok(call) assert_int_equal(call, KWIT_OK)

const kwit_behaviour *stage_behaviour(void **state, const char *text);
/* The docks: branches, a gate, boxes and a drop. */
const kwit_track *stage_docks(void **state);
/* Fills `racers` with stock ones, and describes a game of one lap on the docks. */
sim_desc stage_desc(void **state, sim_racer *racers, int32_t count);

/* A race of one lap with room for `count`. The test destroys it. `host` may be NULL. */
kwit_race *stage_race(const kwit_track *track, int32_t count, const kwit_host *host);
kwit_racer stage_add(kwit_race *race, uint32_t id, const kwit_behaviour *behaviour);
/* On the main road, facing along it. */
kwit_state stage_state(const kwit_track *track, float distance, float offset, float speed);
void stage_put(kwit_race *race, kwit_racer racer, const kwit_track *track, float distance, float speed);
void stage_run(kwit_race *race, float seconds);
/* Fails unless they are finite and within their ranges. */
kwit_controls stage_controls(kwit_race *race, kwit_racer racer);
/* The name of the winner on the first channel, or "". */
const char *stage_winner(kwit_race *race, kwit_racer racer);

/* A game and its race, saved. */
typedef struct stage_moment {
    unsigned char *race;
    size_t length;
    void *game;
} stage_moment;

stage_moment stage_keep(sim_game *game);
/* Goes back to it, runs on, and gives the race's hash. */
uint64_t stage_hash_after(sim_game *game, const stage_moment *moment, double seconds);
void stage_forget(stage_moment *moment);

#endif
