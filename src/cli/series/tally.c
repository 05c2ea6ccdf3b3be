/* The sums that a series keeps for each racer. */
#include "cli/series/series.h"

const char *const series_sum_keys[SERIES_SUMS] = {
    "finishes",    "laps",       "lap_ms",     "passes_made", "passes_lost",
    "leads_taken", "hits_given", "hits_taken", "contacts",    "resets",
};

void series_tally_add(series_tally *sum, const series_tally *more) {
    for (int32_t i = 0; i < SERIES_SUMS; i++) {
        sum->sums[i] += more->sums[i];
    }
    for (int32_t i = 0; i < SERIES_SECTORS; i++) {
        sum->sector_ms[i] += more->sector_ms[i];
        sum->sector_runs[i] += more->sector_runs[i];
    }
    if (more->best_lap_ms > 0 && (sum->best_lap_ms == 0 || more->best_lap_ms < sum->best_lap_ms)) {
        sum->best_lap_ms = more->best_lap_ms;
    }
}

bool series_make_room(series_heat *heat, int32_t racer_count, kwit_arena *arena) {
    size_t races = (size_t)cli_seed_count(heat->seeds);
    heat->motions = kwit_arena_take(arena, races, sizeof *heat->motions);
    heat->places = kwit_arena_take(arena, races, (size_t)racer_count * sizeof *heat->places);
    heat->tallies = kwit_arena_take(arena, (size_t)racer_count, sizeof *heat->tallies);
    return heat->motions && heat->places && heat->tallies;
}
