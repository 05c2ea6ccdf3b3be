/* Runs the same races with every SIMD width that this machine has, on one thread and two, and in a host that
 * flushes to zero and rounds upwards. Prints their one hash, or fails if they differ. run.sh compares that
 * hash across compilers and platforms. */
#include "race/race.h"
#include "base/random.h"
#include "cli/pool.h"
#include "sim/assets.h"
#include "sim/sim.h"

#include <kartwit/snapshot.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

enum {
    FIELD = 8,
    CROWD = 600, /* enough for a race to split its work */
    CROWD_STEPS = 90,
};

typedef struct variant {
    kwit_simd simd;
    int32_t threads;
    bool odd_mode;
} variant;

static void set_odd_mode(bool odd) {
#if defined(__SSE2__)
    const unsigned flush = 0x8040, upwards = 0x4000;
    _mm_setcsr(odd ? _mm_getcsr() | flush | upwards : _mm_getcsr() & ~(flush | upwards));
    /* The x87 too: upwards, and at single precision, as Direct3D 9 leaves it. */
    const uint16_t x87 = odd ? 0x087f : 0x037f;
    __asm__ volatile("fldcw %0" : : "m"(x87));
#elif defined(__aarch64__)
    const uint64_t flush = 1u << 24, upwards = 1u << 22;
    __asm__ volatile("msr fpcr, %0" : : "r"(odd ? flush | upwards : 0));
#else
    (void)odd;
#endif
}

static void *must(const void *loaded, const kwit_error *error) {
    if (!loaded) {
        fprintf(stderr, "%s\n", error->text);
        exit(1);
    }
    return (void *)loaded;
}

static sim_desc describe(sim_assets *assets, int track, sim_racer *racers, int32_t count) {
    static const char *const behaviours[] = {"racer.yaml", "easy.yaml", "bully.yaml", "expert.yaml"};
    const kwit_error *error = &assets->error;
    const kwit_track *road = must(sim_load_track_text(assets, &sim_shipped_tracks[track], false), error);
    const kwit_vehicle *kart = must(sim_load_vehicle(assets, NULL), error);
    for (int32_t i = 0; i < count; i++) {
        racers[i] = (sim_racer){.behaviour = must(sim_load_shipped(assets, behaviours[i % 4]), error),
                                .line = must(sim_make_line(assets, road, kart, NULL), error),
                                .calibrate = i == 1};
    }
    sim_desc desc = sim_desc_default(road, racers, count);
    desc.director = must(sim_load_director(assets, "rubber_band.yaml", true), error);
    desc.rails = true;
    return desc;
}

static sim_game *start(const sim_desc *desc, kwit_simd simd) {
    kwit_error error;
    sim_game *game = must(sim_create(desc, &error), &error);
    for (kwit_racer_group *group = game->race->groups; group; group = group->next) {
        group->agents.simd = simd;
    }
    return game;
}

/* The library's hash of every tick, then the game's own of every position. */
static uint64_t run(sim_game *game, int64_t most_steps, uint64_t hash) {
    while (game->clock->steps < most_steps && sim_step(game)) {
        hash = kwit_hash_join(hash, kwit_race_hash(game->race));
    }
    hash = kwit_hash_join(hash, game->clock->hash);
    bool whole = most_steps < INT64_MAX ? game->clock->steps == most_steps : game->clock->finished == FIELD;
    if (!whole) {
        fputs("a race ended early\n", stderr);
        exit(1);
    }
    sim_destroy(game);
    return hash;
}

static uint64_t hash_generated_track(sim_assets *assets, uint64_t hash) {
    kwit_track_info info = kwit_track_info_default();
    kwit_track_get_info(must(sim_load_named_track(assets, "generated:1+all", false), &assets->error), &info);
    return kwit_hash_join(hash, info.hash);
}

/* A whole race with items, shortcuts, a gate and a recovery; then the start of a crowd at all three levels.
 */
static uint64_t hash_of(sim_assets *assets, variant v) {
    static sim_racer racers[CROWD];
    cli_pool *pool = cli_pool_create(v.threads);
    sim_desc desc = describe(assets, 2, racers, FIELD);
    racers[FIELD - 1].start =
        (sim_start){.given = true, .at = {30.0, 4.0, 0.0}, .forward = {{-1.0f, 1.0f, 0.0f}}};
    desc.race.laps = 2;
    desc.race.tasks = cli_pool_tasks(pool);
    uint64_t hash = run(start(&desc, v.simd), INT64_MAX, 0);

    desc = describe(assets, 3, racers, CROWD);
    desc.countdown = 0.0f;
    desc.race.tasks = cli_pool_tasks(pool);
    sim_game *crowd = start(&desc, v.simd);
    kwit_viewer viewer = kwit_viewer_default();
    viewer.reduced_distance = 120.0f;
    kwit_race_set_viewers(crowd->race, &viewer, 1);
    hash = run(crowd, CROWD_STEPS, hash);
    cli_pool_destroy(pool);
    return hash_generated_track(assets, hash);
}

static bool agrees(sim_assets *assets, variant v, uint64_t expected) {
    uint64_t hash = hash_of(assets, v);
    fprintf(stderr, "  %-7s %d thread%s %s %016" PRIx64 "\n", kwit_simd_names[v.simd], (int)v.threads,
            v.threads > 1 ? "s" : " ", v.odd_mode ? "flush-to-zero" : "             ", hash);
    return hash == expected;
}

int main(void) {
    /* The first run keeps whatever mode the program started in, which -ffast-math sets to flush. */
    sim_assets assets = sim_assets_make(NULL, NULL);
    uint64_t expected = hash_of(&assets, (variant){KWIT_SIMD_PLAIN, 1, false});
    set_odd_mode(false);
    bool same = true;
    kwit_simd widest = KWIT_SIMD_PLAIN;
    for (int simd = KWIT_SIMD_PLAIN + 1; simd < KWIT_SIMD_KINDS; simd++) {
        if (kwit_simd_available((kwit_simd)simd)) {
            widest = (kwit_simd)simd;
            same &= agrees(&assets, (variant){widest, simd == KWIT_SIMD_SSE2 ? 2 : 1, false}, expected);
        }
    }
    /* The files are loaded again, since loading computes too. */
    sim_assets_free(&assets);
    set_odd_mode(true);
    same &= agrees(&assets, (variant){widest, 2, true}, expected);
    sim_assets_free(&assets);
    if (same) {
        printf("%016" PRIx64 "\n", expected);
    }
    return !same;
}
