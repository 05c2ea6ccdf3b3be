/* Eight stock racers with items, on each shipped track. */
#include "../scoring/pointer_tree.h"
#include "tick.h"

#include <kartwit/snapshot.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    FIELD = 8,
    TICKS = 90 * 60,
    REPEATS = 5,
    TREE_DECISIONS = 20000,
};

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* With `trouble`, half of them start across the road, each inside a U of obstacles, and must search. */
static sim_game *start_race(sim_assets *assets, const kwit_builtin *file, const kwit_behaviour *behaviour,
                            bool trouble) {
    static const float walls[][2] = {{3, -2.4f}, {3, -1.2f},    {3, 0},      {3, 1.2f},
                                     {3, 2.4f},  {1.5f, -2.4f}, {1.5f, 2.4f}};
    const kwit_track *track = must(sim_load_track_text(assets, file, false), &assets->error);
    sim_racer racers[FIELD];
    sim_obstacle obstacles[FIELD * KWIT_COUNT(walls)];
    sim_desc desc = sim_desc_default(track, racers, FIELD);
    desc.obstacles = obstacles;
    desc.count_actions = false;
    for (int i = 0; i < FIELD; i++) {
        racers[i] = (sim_racer){.behaviour = behaviour};
        float distance = 15.0f * (float)i;
        for (size_t w = 0; trouble && i % 2 && w < KWIT_COUNT(walls); w++) {
            racers[i].start = sim_start_turned(sim_start_on(track, distance, 0.0f, 0.0f), 20.0f);
            obstacles[desc.obstacle_count++] = (sim_obstacle){
                sim_start_on(track, distance + walls[w][0], walls[w][1], 0.0f).at, 0.6f, false};
        }
    }
    return start_game(&desc);
}

static void time_snapshot(sim_game *game) {
    size_t size = kwit_race_save_size(game->race);
    size_t length = 0;
    char *buffer = must(malloc(size), NULL);
    double save = INFINITY;
    double restore = INFINITY;
    sim_run_for(game, 20.0);
    for (int i = 0; i < 200; i++) {
        double start = now();
        kwit_race_save(game->race, buffer, size, &length);
        double middle = now();
        kwit_race_restore(game->race, buffer, length);
        restore = fmin(restore, now() - middle);
        save = fmin(save, middle - start);
    }
    printf("    a snapshot: %zu KB of at most %zu, %.1f us to save and %.1f us to restore\n", length / 1024,
           size / 1024, save / 1e3, restore / 1e3);
    free(buffer);
}

void measure_eight(sim_assets *assets) {
    static double times[TICKS];
    const kwit_behaviour *stock = must(sim_load_shipped(assets, "racer.yaml"), &assets->error);
    double tree = INFINITY;
    double sum = 0.0;
    double worst = 0.0;
    int tracks = 0;
    for (const kwit_builtin *file = sim_shipped_tracks; file->name; file++, tracks++) {
        for (int trouble = 0; trouble < 2; trouble++) {
            sim_game *game = start_race(assets, file, stock, trouble);
            int32_t ticks = trouble ? TICKS / 3 : TICKS;
            time_ticks(game, ticks, REPEATS, now, times);
            sim_destroy(game);
            sum += trouble ? 0.0 : mean_of(times, ticks);
            qsort(times, (size_t)ticks, sizeof *times, compare);
            worst = fmax(worst, times[ticks - 1] / times[ticks / 2]);
            tree = fmin(tree, pointer_tree_time(TREE_DECISIONS));
        }
    }
    double per_racer = sum / tracks / FIELD;
    report("a racer's tick, of eight", per_racer / tree, "decisions", false, 9.0);
    printf("    %.0f ns a racer; a pointer-tree decision takes %.0f ns\n", per_racer, tree);
    report("the worst tick, searches included", worst, "medians", false, 20.0);
    sim_game *game = start_race(assets, sim_shipped_tracks, stock, false);
    time_snapshot(game);
    sim_destroy(game);
}

void measure_ahead(sim_assets *assets) {
    static double times[TICKS];
    const char *const texts[] = {"kartwit: 1\nextends: expert.yaml\n",
                                 "kartwit: 1\nextends: expert.yaml\nparams: {rollouts: 0}\n"};
    double sums[2] = {0};
    double tree = INFINITY;
    int tracks = 0;
    for (const kwit_builtin *file = sim_shipped_tracks; file->name; file++, tracks++) {
        for (int i = 0; i < 2; i++) {
            const kwit_behaviour *expert = must(sim_load_behaviour_text(assets, texts[i]), &assets->error);
            sim_game *game = start_race(assets, file, expert, false);
            time_ticks(game, TICKS, REPEATS, now, times);
            sim_destroy(game);
            sums[i] += mean_of(times, TICKS);
            tree = fmin(tree, pointer_tree_time(TREE_DECISIONS));
        }
    }
    report("an expert's tick, of eight", sums[0] / tracks / FIELD / tree, "decisions", false, 18.0);
    report("eight experts' tick, looking ahead", sums[0] / sums[1], "times", false, 3.0);
}

/* From the grid, with all there is to learn: the racers are told only the kart's size and top speed. */
void measure_calibrating(sim_assets *assets) {
    static double times[TICKS];
    const kwit_behaviour *stock = must(sim_load_shipped(assets, "racer.yaml"), &assets->error);
    kwit_vehicle guess = kwit_vehicle_default();
    kwit_vehicle_estimate(&guess, guess.length, guess.width, guess.top_speed, NULL, NULL);
    double sums[2] = {0};
    double longest = 0.0;
    for (const kwit_builtin *file = sim_shipped_tracks; file->name; file++) {
        for (int calibrates = 0; calibrates < 2; calibrates++) {
            sim_racer racers[FIELD];
            for (int i = 0; i < FIELD; i++) {
                racers[i] = (sim_racer){
                    .behaviour = stock, .told = calibrates ? &guess : NULL, .calibrate = calibrates};
            }
            sim_desc desc = sim_desc_default(must(sim_load_track_text(assets, file, false), &assets->error),
                                             racers, FIELD);
            desc.count_actions = false;
            sim_game *game = start_game(&desc);
            time_ticks(game, TICKS, REPEATS, now, times);
            sim_destroy(game);
            sums[calibrates] += mean_of(times, TICKS);
            qsort(times, TICKS, sizeof *times, compare);
            longest = fmax(longest, calibrates ? times[TICKS - 1] : 0.0);
        }
    }
    report("eight calibrating racers' tick", sums[1] / sums[0], "times", false, 2.0);
    printf("    their longest tick, with a line being laid, takes %.0f us\n", longest / 1e3);
}
