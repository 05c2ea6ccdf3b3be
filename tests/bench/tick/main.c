#define _POSIX_C_SOURCE 200809L /* for clock_gettime */

#include "tick.h"

#include <kartwit/snapshot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    const char *name;
    void (*measure)(sim_assets *assets);
} FIGURES[] = {{"eight", measure_eight},
               {"ahead", measure_ahead},
               {"calibrating", measure_calibrating},
               {"crowd", measure_crowd},
               {"heap", measure_heap}};

static double read_clock(clockid_t which) {
    struct timespec time;
    clock_gettime(which, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

double now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double busy(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void *must(const void *loaded, const kwit_error *error) {
    if (!loaded) {
        fprintf(stderr, "bench_tick: %s\n", error ? error->text : "out of memory");
        exit(1);
    }
    return (void *)loaded;
}

sim_game *start_game(const sim_desc *desc) {
    kwit_error error;
    return must(sim_create(desc, &error), &error);
}

void report(const char *what, double value, const char *unit, bool at_least, double target) {
    bool met = at_least ? value >= target : value <= target;
    printf("%-48s %8.2f %-10s at %-5s %-5g %s\n", what, value, unit, at_least ? "least" : "most", target,
           met ? "met" : "MISSED");
    fflush(stdout);
}

void time_ticks(sim_game *game, int32_t ticks, int32_t repeats, double (*timer)(void), double *times) {
    size_t size = kwit_race_save_size(game->race);
    char *saved = must(malloc(size + game->state_size), NULL);
    kwit_race_save(game->race, saved, size, NULL);
    memcpy(saved + size, game->state, game->state_size);
    for (int32_t repeat = 0; repeat < repeats; repeat++) {
        for (int32_t tick = 0; tick < ticks; tick++) {
            double start = timer();
            sim_consult(game);
            double time = timer() - start;
            times[tick] = repeat == 0 || time < times[tick] ? time : times[tick];
            sim_advance(game);
        }
        if (kwit_race_restore(game->race, saved, size) != KWIT_OK || game->clock->status != KWIT_OK) {
            must(NULL, kwit_race_error(game->race));
        }
        memcpy(game->state, saved + size, game->state_size);
    }
    free(saved);
}

double mean_of(const double *values, int32_t count) {
    double sum = 0.0;
    for (int32_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / count;
}

int main(int argc, char **argv) {
    sim_assets assets = sim_assets_make(NULL, NULL);
    int measured = 0;
    for (size_t i = 0; i < KWIT_COUNT(FIGURES); i++) {
        if (argc == 1 || (argc == 2 && strcmp(argv[1], FIGURES[i].name) == 0)) {
            FIGURES[i].measure(&assets);
            measured++;
        }
    }
    sim_assets_free(&assets);
    if (measured == 0) {
        fputs("Usage: bench_tick [eight | ahead | calibrating | crowd | heap]\n", stderr);
    }
    return measured > 0 ? 0 : 2;
}
