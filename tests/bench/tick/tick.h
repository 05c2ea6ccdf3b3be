/* The whole-tick benchmark. A tick is all that the reference game asks of the library in a frame: setting
 * states, the update, and reading controls or poses. A race repeats exactly, so each tick is run several
 * times and its least time is taken, which leaves out what other programs cost. */
#ifndef KWIT_BENCH_TICK_H
#define KWIT_BENCH_TICK_H

#include "sim/assets.h"
#include "sim/sim.h"

/* ns on a steady clock. */
double now(void);
/* ns of this thread's processor time: dearer to read, but fair to a tick so long that it is always
 * interrupted. */
double busy(void);
/* Ends the program if `loaded` is NULL. */
void *must(const void *loaded, const kwit_error *error);
sim_game *start_game(const sim_desc *desc);
/* A figure beside its target. */
void report(const char *what, double value, const char *unit, bool at_least, double target);

/* Fills `times` with the ns of each of the next `ticks` ticks, and leaves the game as it was. */
void time_ticks(sim_game *game, int32_t ticks, int32_t repeats, double (*timer)(void), double *times);
double mean_of(const double *values, int32_t count);

void measure_eight(sim_assets *assets);
void measure_ahead(sim_assets *assets);
void measure_calibrating(sim_assets *assets);
void measure_crowd(sim_assets *assets);
void measure_heap(sim_assets *assets);

#endif
