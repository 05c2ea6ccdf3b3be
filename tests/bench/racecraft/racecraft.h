/* The racecraft benchmark: each figure is a mean over seeded trials in the reference game. */
#ifndef KWIT_BENCH_RACECRAFT_H
#define KWIT_BENCH_RACECRAFT_H

#include "cli/pool.h"
#include "sim/assets.h"
#include "sim/sim.h"

enum {
    MOST_TRACKS = 128,
    FIELD = 8,
    TRIAL_VALUES = 16,
};

typedef struct bench_track {
    const char *name;
    const kwit_track *track;
    const kwit_line *line; /* for the default kart */
} bench_track;

typedef struct bench {
    sim_assets assets;
    cli_pool *pool;
    bench_track tracks[MOST_TRACKS];
    int32_t track_count;
    const kwit_behaviour *stock;
    const kwit_vehicle *kart;
    uint64_t first_seed;
    int32_t count; /* of races or starts for the figure in hand */
    bool no_items; /* in the races that measure what something is worth */
    bool verbose;  /* list the trials that went badly */
    int32_t missed;
} bench;

/* Trials take the tracks in turn, each with the next seed. */
typedef struct trial {
    int32_t track;
    uint64_t seed;
    double values[TRIAL_VALUES];
} trial;

typedef void trial_function(const bench *b, const void *context, trial *t);

/* The caller frees the result. */
trial *run_trials(const bench *b, int32_t count, trial_function *function, const void *context);
/* Of one value over the trials on one track, or on all for a track of -1. */
double mean_of(const trial *trials, int32_t count, int32_t track, int value);
/* A figure beside its target. */
void report(bench *b, const char *what, double value, const char *unit, bool at_least, double target);

/* These end the program if they fail. */
void *must(const bench *b, const void *loaded);
sim_game *start_game(const sim_desc *desc);
/* Fills `racers` with stock racers in the default kart, and describes the trial's race. */
sim_desc stock_race(const bench *b, const trial *t, sim_racer *racers, int32_t count);
kwit_vehicle *copy_kart(bench *b);
/* One for each track. */
void make_lines(bench *b, const kwit_vehicle *vehicle, const kwit_line **lines);

void measure_worth(bench *b, const char *action);
void measure_looking_ahead(bench *b, const char *name);
void measure_drift(bench *b, const char *name);
void measure_meter(bench *b, const char *name);
void measure_trouble(bench *b, const char *name);
void measure_comeback(bench *b, const char *name);
void measure_difficulty(bench *b, const char *name);
void measure_band(bench *b, const char *name);
void measure_switches(bench *b, const char *name);
void measure_duels(bench *b, const char *name);
void measure_passes(bench *b, const char *name);
void measure_pack(bench *b, const char *name);

#endif
