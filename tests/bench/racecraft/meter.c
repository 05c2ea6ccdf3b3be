/* What choosing the moment to spend a meter is worth, for each way of refilling one. */
#include "racecraft.h"
#include "sim/duel.h"

#include <stdio.h>
#include <stdlib.h>

#define SPENDTHRIFT                                                                                          \
    "kartwit: 1\nextends: racer.yaml\n"                                                                      \
    "actions: {spend_from_meter: {score: {input: our_meter.fill, curve: {step: 0.001}}}}\n"

enum {
    SAVING, /* % */
    WITH_CHOICE,
    AT_ONCE,
};

static const sim_pickup CANS[] = {{"item_box", 1.5f}};

/* The first is the nitro of examples/races/nitro.yaml. */
static const struct {
    const char *name;
    float refill, drift_refill, linger;
    int32_t pickup_count;
} KINDS[] = {
    {.name = "refilled by cans", .pickup_count = 1},
    {.name = "refilled by time", .refill = 0.15f},
    {.name = "refilled by drifts", .drift_refill = 0.5f},
    {.name = "that lingers", .linger = 0.5f, .pickup_count = 1},
};

typedef struct contest {
    sim_meter_rule meter;
    const kwit_behaviour *spendthrift;
} contest;

static sim_meter_rule describe_nitro(size_t kind) {
    sim_meter_rule rule = {.desc = kwit_meter_desc_default(),
                           .start = 2.0f,
                           .least = 0.1f,
                           .pickups = CANS,
                           .pickup_count = KINDS[kind].pickup_count};
    rule.desc.name = "nitro";
    rule.desc.capacity = 4.0f;
    rule.desc.boost = 1.3f;
    rule.desc.acceleration = 2.0f;
    rule.desc.refill = KINDS[kind].refill;
    rule.desc.drift_refill = KINDS[kind].drift_refill;
    rule.desc.linger = KINDS[kind].linger;
    return rule;
}

/* The whole race, so that nitro which is kept for a later lap is not lost from the count. */
static double race_time(const sim_desc *desc) {
    sim_game *game = start_game(desc);
    sim_run(game);
    double time = game->karts[0].result.finished ? game->karts[0].result.time : NAN;
    sim_destroy(game);
    return time;
}

static void choose_or_not(const bench *b, const void *context, trial *t) {
    const contest *c = context;
    sim_racer racer;
    sim_desc desc = stock_race(b, t, &racer, 1);
    desc.boxes = false;
    desc.meters = &c->meter;
    desc.meter_count = 1;
    t->values[WITH_CHOICE] = race_time(&desc);
    racer.behaviour = c->spendthrift;
    t->values[AT_ONCE] = race_time(&desc);
    t->values[SAVING] = 100.0 * (1.0 - t->values[WITH_CHOICE] / t->values[AT_ONCE]);
}

static void duel(const bench *b, const void *context, trial *t) {
    const contest *c = context;
    sim_racer racers[FIELD];
    sim_desc desc = stock_race(b, t, racers, FIELD);
    desc.boxes = false;
    desc.meters = &c->meter;
    desc.meter_count = 1;
    const kwit_behaviour *sides[2] = {b->stock, c->spendthrift};
    sim_tally tally = {0};
    kwit_error error;
    t->values[0] = sim_duel(&desc, sides, &tally, &error) ? tally.lead : NAN;
}

/* In a pack, the first to arrive takes the can and the others hold a quick racer up. */
static void measure_in_traffic(bench *b, const contest *c) {
    trial *trials = run_trials(b, b->count, duel, c);
    double lead = mean_of(trials, b->count, -1, 0);
    double square = 0.0;
    for (const trial *t = trials; t < trials + b->count; t++) {
        square += (t->values[0] - lead) * (t->values[0] - lead);
    }
    printf("    four against four: %+.2f places, with a standard error of %.2f\n", lead,
           sqrt(square / kwit_maxi(b->count - 1, 1) / b->count));
    free(trials);
}

void measure_meter(bench *b, const char *name) {
    (void)name;
    contest c = {.spendthrift = must(b, sim_load_behaviour_text(&b->assets, SPENDTHRIFT))};
    for (size_t kind = 0; kind < KWIT_COUNT(KINDS); kind++) {
        c.meter = describe_nitro(kind);
        trial *trials = run_trials(b, b->count, choose_or_not, &c);
        char what[64];
        kwit_format(what, sizeof what, "timing a nitro %s saves", KINDS[kind].name);
        report(b, what, mean_of(trials, b->count, -1, SAVING), "% of lap", true, 1.0);
        int32_t quicker = 0;
        for (const trial *t = trials; t < trials + b->count; t++) {
            quicker += t->values[SAVING] > 0.0;
        }
        printf("    quicker in %d of %d races\n", quicker, b->count);
        for (int32_t track = 0; b->verbose && track < b->track_count; track++) {
            printf("    %s: %.2f s, against %.2f s\n", b->tracks[track].name,
                   mean_of(trials, b->count, track, WITH_CHOICE), mean_of(trials, b->count, track, AT_ONCE));
        }
        free(trials);
        measure_in_traffic(b, &c);
    }
}
