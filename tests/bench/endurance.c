/* A race of 24 hours, or of as many as are given. It must not grow in memory or lose precision: the library's
 * clock and progress must still agree with the game's, and the last hour's laps be as quick as the first's.
 */
#include "sim/assets.h"
#include "sim/sim.h"
#include "support/game.h"

enum {
    FIELD = 4
};

#define HOUR 3600.0 /* s */

typedef struct drift {
    double seconds, metres, lap_seconds; /* the largest disagreements */
    double lap;                          /* s, the field's mean */
} drift;

static drift run_hour(sim_game *game) {
    double before = 0.0;
    double after = 0.0;
    for (int i = 0; i < FIELD; i++) {
        before += game->karts[i].progress;
    }
    sim_run_for(game, HOUR);
    sim_consult(game);
    drift d = {0};
    for (int i = 0; i < FIELD; i++) {
        const sim_kart *kart = &game->karts[i];
        kwit_standing standing = kwit_standing_default();
        kwit_race_get_standing(game->race, kart->racer, &standing);
        d.seconds = fmax(d.seconds, fabs(standing.time - game->clock->time));
        d.metres = fmax(d.metres, fabs(standing.progress - kart->progress));
        d.lap_seconds = fmax(d.lap_seconds, fabs(standing.last_lap - kart->result.last_lap));
        after += kart->progress;
    }
    sim_advance(game);
    d.lap = HOUR * FIELD * game->track.length / (after - before);
    return d;
}

int main(int argc, char **argv) {
    static test_game memory;
    long hours = argc > 1 ? strtol(argv[1], NULL, 10) : 24;
    sim_assets assets = sim_assets_make(NULL, NULL);
    sim_racer racers[FIELD];
    for (int i = 0; i < FIELD; i++) {
        racers[i] = (sim_racer){.behaviour = sim_load_shipped(&assets, "racer.yaml"), .calibrate = i == 0};
    }
    sim_desc desc =
        sim_desc_default(sim_load_track_text(&assets, &sim_shipped_tracks[2], false), racers, FIELD);
    desc.race.laps = 0;
    desc.director = sim_load_director(&assets, "rubber_band.yaml", true);
    desc.host = test_game_host(&memory);
    sim_game *game = sim_create(&desc, NULL);
    int64_t allocations = memory.allocations;
    bool sound = game && hours > 0;
    double first_lap = 0.0;
    for (long hour = 1; sound && hour <= hours; hour++) {
        drift d = run_hour(game);
        first_lap = hour == 1 ? d.lap : first_lap;
        printf("hour %2ld: laps of %.2f s; off by %.4f s, %.3f m and %.4f s a lap; %d allocations\n", hour,
               d.lap, d.seconds, d.metres, d.lap_seconds, (int)(memory.allocations - allocations));
        fflush(stdout);
        sound = !sim_over(game) && memory.allocations == allocations && d.seconds < 2.0 * desc.dt &&
                d.metres < 1.0 && d.lap_seconds < desc.dt && fabs(d.lap / first_lap - 1.0) < 0.03;
    }
    puts(sound ? "sound" : "FAILED");
    sim_destroy(game);
    sim_assets_free(&assets);
    return !sound;
}
