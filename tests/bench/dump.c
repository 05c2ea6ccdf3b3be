/* What recording adds to a race of eight, in processor time, and how many bytes it takes. */
#include "dump/dump.h"
#include "sim/assets.h"
#include "sim/sim.h"

#include <stdio.h>
#include <time.h>

enum {
    RACERS = 8,
    SECONDS = 60,
    ROUNDS = 5, /* the quickest counts */
};

typedef enum mode {
    OFF,
    MUTED,
    FLIGHT,
    TEXT,
    MODES,
} mode;

static const char *const NAMES[MODES] = {"no dump", "muted dump", "flight recorder", "JSON Lines"};

static bool count_bytes(void *bytes, const void *data, size_t length) {
    (void)data;
    *(size_t *)bytes += length;
    return true;
}

/* Processor seconds, or a negative number on failure. */
static double run(const sim_desc *race, mode how, size_t *bytes) {
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.keep_bytes = 64 << 20;
    if (how == FLIGHT)
        desc.keep_seconds = SECONDS;
    else
        desc.sink = (kwit_sink){count_bytes, bytes};
    sim_game *game = sim_create(race, NULL);
    kwit_dump *dump = kwit_dump_create(&desc, NULL, NULL);
    bool sound = game && dump && (how == OFF || kwit_race_record(game->race, dump) == KWIT_OK);
    kwit_dump_set_muted(dump, how == MUTED);
    *bytes = 0;
    clock_t start = clock();
    if (sound)
        sim_run_for(game, SECONDS);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (sound && how == FLIGHT)
        *bytes = dump->ring.used;
    sim_destroy(game);
    return kwit_dump_destroy(dump) == KWIT_OK && sound ? seconds : -1;
}

int main(void) {
    kwit_host host = kwit_host_default();
    sim_assets assets = sim_assets_make(&host, NULL);
    sim_racer racers[RACERS] = {{0}};
    for (int i = 0; i < RACERS; i++)
        racers[i].behaviour = sim_load_shipped(&assets, "racer.yaml");
    const kwit_track *track = sim_load_track(&assets, KWIT_SOURCE_DIR "/examples/tracks/quarry.yaml", false);
    sim_desc race = sim_desc_default(track, racers, RACERS);
    double best[MODES] = {0};
    size_t bytes[MODES] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (mode how = OFF; how < MODES; how++) {
            double seconds = run(&race, how, &bytes[how]);
            best[how] = round == 0 || seconds < best[how] ? seconds : best[how];
        }
    }
    sim_assets_free(&assets);
    for (mode how = OFF; how < MODES; how++) {
        if (best[how] < 0)
            return 1;
        printf("%-16s %5.2f times the race alone; adds %4.0f us and %4.1f kB a racer and second\n",
               NAMES[how], best[how] / best[OFF], 1e6 * (best[how] - best[OFF]) / (RACERS * SECONDS),
               (double)bytes[how] / 1000 / (RACERS * SECONDS));
    }
    return 0;
}
