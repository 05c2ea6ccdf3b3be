/* What the shipped rubber band does to a mixed field, and to a player of varying pace. */
#include "racecraft.h"
#include "sim/pilot.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const LEVELS[] = {"easy.yaml", "normal.yaml", "hard.yaml", "expert.yaml"};
static const float PACES[] = {0.85f, 0.9f, 0.95f, 1.0f, 1.05f};

enum {
    PACE_COUNT = KWIT_COUNT(PACES)
};

typedef struct mixed_field {
    const kwit_behaviour *levels[KWIT_COUNT(LEVELS)];
    const kwit_director *director;
} mixed_field;

/* Two of each difficulty, in an order that turns with the seed. */
static sim_desc mixed_race(const bench *b, const mixed_field *field, const trial *t, sim_racer *racers) {
    sim_desc desc = stock_race(b, t, racers, FIELD);
    for (uint64_t i = 0; i < FIELD; i++) {
        racers[i].behaviour = field->levels[(i + t->seed / (uint64_t)b->track_count) % KWIT_COUNT(LEVELS)];
    }
    desc.boxes = false;
    return desc;
}

/* s from the first finisher to the last. */
static double spread_of(const sim_desc *desc) {
    sim_game *game = start_game(desc);
    sim_run(game);
    double first = INFINITY;
    double last = 0.0;
    for (int32_t i = 0; i < FIELD; i++) {
        double time = game->karts[i].result.finished ? game->karts[i].result.time : game->clock->time;
        first = fmin(first, time);
        last = fmax(last, time);
    }
    sim_destroy(game);
    return last - first;
}

static void spread(const bench *b, const void *context, trial *t) {
    const mixed_field *field = context;
    sim_racer racers[FIELD];
    for (int items = 0; items < 2; items++) {
        sim_desc desc = mixed_race(b, field, t, racers);
        desc.boxes = items;
        t->values[2 * items] = spread_of(&desc);
        desc.director = field->director;
        t->values[2 * items + 1] = spread_of(&desc);
    }
}

/* The player is the scripted one, from the middle of the grid. Above a pace of 1 it has a better kart, since
 * nobody can drive faster than the line allows. */
static void places(const bench *b, const void *context, trial *t) {
    const int32_t player = FIELD / 2;
    for (int i = 0; i < PACE_COUNT; i++) {
        sim_racer racers[FIELD];
        sim_desc desc = mixed_race(b, context, t, racers);
        kwit_vehicle kart = pilot_vehicle(b->kart, PACES[i]);
        racers[player].behaviour = NULL;
        racers[player].vehicle = &kart;
        desc.director = ((const mixed_field *)context)->director;
        sim_game *game = start_game(&desc);
        do {
            pilot_drive(game, player, b->tracks[t->track].line, PACES[i]);
        } while (sim_step(game) && !game->karts[player].result.finished);
        t->values[i] = sim_place(game, player);
        sim_destroy(game);
    }
}

void measure_band(bench *b, const char *name) {
    (void)name;
    mixed_field field = {.director = must(b, sim_load_director(&b->assets, "rubber_band.yaml", true))};
    for (size_t i = 0; i < KWIT_COUNT(LEVELS); i++) {
        field.levels[i] = must(b, sim_load_shipped(&b->assets, LEVELS[i]));
    }
    trial *trials = run_trials(b, b->count, spread, &field);
    for (int items = 0; items < 2; items++) {
        double loose = mean_of(trials, b->count, -1, 2 * items);
        double banded = mean_of(trials, b->count, -1, 2 * items + 1);
        report(b, items ? "and with items, to" : "the rubber band cuts the spread to", banded / loose,
               "of it", false, 0.5);
        printf("    first to last at the finish: %.1f s without, %.1f s with\n", loose, banded);
    }
    free(trials);

    trials = run_trials(b, b->count, places, &field);
    double least_gain = INFINITY;
    for (int i = 1; i < PACE_COUNT; i++) {
        least_gain =
            fmin(least_gain, mean_of(trials, b->count, -1, i - 1) - mean_of(trials, b->count, -1, i));
    }
    report(b, "5% more pace gains a player at least", least_gain, "places", true, 0.1);
    printf("    mean place");
    for (int i = 0; i < PACE_COUNT; i++) {
        printf("%s %.2f at %.0f%%", i ? "," : "", mean_of(trials, b->count, -1, i), 100.0 * PACES[i]);
    }
    putchar('\n');
    free(trials);
}
