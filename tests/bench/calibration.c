/* bench_calibration [--vehicle FILE] TRACK...: the third lap of a calibrating racer that is told a figure 30%
 * off, in percent over that of a racer that is told the truth and does not calibrate. Exits with 1 if one is
 * over 3% slower or needs a reset. */
#include "sim/sim.h"

#include <stdio.h>
#include <string.h>

#define MOST_LOSS 3.0 /* percent */

typedef struct lie {
    const char *name;
    float grip, braking, steering;
} lie;

static const lie LIES[] = {
    {"truth", 1.0f, 1.0f, 1.0f},    {"grip-", 0.7f, 1.0f, 1.0f},    {"grip+", 1.3f, 1.0f, 1.0f},
    {"braking-", 1.0f, 0.7f, 1.0f}, {"braking+", 1.0f, 1.3f, 1.0f}, {"steer-", 1.0f, 1.0f, 0.7f},
    {"steer+", 1.0f, 1.0f, 1.3f},
};
enum {
    LIE_COUNT = sizeof LIES / sizeof *LIES
};

static void scale(kwit_by_speed *figure, float factor) {
    for (int32_t i = 0; i < figure->count; i++)
        figure->value[i] *= factor;
}

/* NaN unless it finishes without a reset. */
static double third_lap(const kwit_track *track, sim_racer racer) {
    sim_desc desc = sim_desc_default(track, &racer, 1);
    desc.boxes = false;
    sim_game *game = sim_create(&desc, NULL);
    if (!game)
        return NAN;
    sim_run(game);
    sim_result result = game->karts[0].result;
    sim_destroy(game);
    return result.finished && result.resets == 0 ? result.last_lap : NAN;
}

static bool measure(const kwit_track *track, const kwit_behaviour *behaviour, const kwit_vehicle *real) {
    sim_racer racer = {.behaviour = behaviour, .vehicle = real};
    double informed = third_lap(track, racer);
    printf(" %7.2f", informed);
    kwit_vehicle told;
    racer.told = &told;
    racer.calibrate = true;
    bool good = true;
    for (int i = 0; i < LIE_COUNT; i++) {
        told = *real;
        scale(&told.grip, LIES[i].grip);
        scale(&told.braking, LIES[i].braking);
        scale(&told.turn_radius, 1.0f / LIES[i].steering);
        double loss = 100.0 * (third_lap(track, racer) / informed - 1.0);
        printf(" %+8.1f", loss);
        good = good && loss <= MOST_LOSS;
    }
    /* An estimate has no drift, so its yardstick has none either. */
    kwit_vehicle plain = *real;
    plain.drift.enabled = false;
    racer.vehicle = &plain;
    good = kwit_vehicle_estimate(&told, real->length, real->width, real->top_speed, NULL, NULL) == KWIT_OK &&
           good;
    informed = third_lap(track, (sim_racer){.behaviour = behaviour, .vehicle = &plain});
    printf(" %+8.1f\n", 100.0 * (third_lap(track, racer) / informed - 1.0));
    return good;
}

int main(int count, char **words) {
    kwit_error error;
    kwit_vehicle vehicle = kwit_vehicle_default();
    int first = count > 2 && strcmp(words[1], "--vehicle") == 0 ? 3 : 1;
    kwit_behaviour *behaviour = first == 1 || kwit_vehicle_load(&vehicle, words[2], NULL, &error) == KWIT_OK
                                    ? kwit_racing_load("racer.yaml", NULL, &error)
                                    : NULL;
    if (!behaviour) {
        puts(error.text);
        return 1;
    }
    printf("%-16s %7s", "track", "lap s");
    for (int i = 0; i < LIE_COUNT; i++)
        printf(" %8s", LIES[i].name);
    printf(" %8s\n", "estimate");
    bool good = count > first;
    for (int i = first; i < count; i++) {
        const char *slash = strrchr(words[i], '/');
        kwit_track *track = kwit_track_load(words[i], NULL, &error);
        printf(track ? "%-16s" : "%s\n", !track ? error.text : slash ? slash + 1 : words[i]);
        good = track && measure(track, behaviour, &vehicle) && good;
        kwit_track_destroy(track);
    }
    kwit_behaviour_destroy(behaviour);
    return good ? 0 : 1;
}
