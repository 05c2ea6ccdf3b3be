/* From a race file, or a bare track, and the caller's overrides to the description of a game. */
#ifndef KWIT_SIM_RACE_FILE_H
#define KWIT_SIM_RACE_FILE_H

#include "sim/assets.h"
#include "sim/sim.h"

enum {
    SIM_MOST_RACERS = 100000,
    SIM_MOST_LAPS = 10000,
    SIM_MOST_OBSTACLES = 10000,
};

/* Zero and NULL leave what the file says, or else the default: 8 stock racers, 3 laps, seed 1. */
typedef struct sim_overrides {
    int32_t racers; /* cuts the file's list short, or repeats it on the grid */
    int32_t laps;
    bool has_seed;
    uint64_t seed;
    const char *behaviour, *vehicle; /* for every racer */
    const char *track; /* in place of a race file's own, whose starts and obstacles are then dropped */
    const char *director;
    bool reverse;
    bool no_items;
    bool rolling_start;
} sim_overrides;

/* Says nothing of a file that cannot be read. */
bool sim_is_race_file(sim_assets *assets, const char *path);
/* Fills `desc`, whose arrays then belong to `assets`. A YAML file with `track` or `racers` is a race;
 * anything else is a track. False after reporting through the assets' host. `overrides` may be NULL. */
bool sim_load_race(sim_assets *assets, const char *path, const sim_overrides *overrides, sim_desc *desc);
/* The same for a track that is already loaded, whichever way round; false for a NULL one. */
bool sim_race_on(sim_assets *assets, const kwit_track *track, const sim_overrides *overrides, sim_desc *desc);

#endif
