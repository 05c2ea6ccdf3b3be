/* The figures that come from whole races. */
#include "base/random.h"
#include "racecraft.h"
#include "sim/duel.h"

#include <stdio.h>
#include <stdlib.h>

#define GRID_PLAY 0.6f   /* m by which a kart may stand off its slot */
#define SLOWER_KART 0.9f /* share of the top speed */

static const char *const DIFFICULTIES[] = {"easy", "normal", "hard", "expert"};

enum {
    DIFFICULTY_COUNT = KWIT_COUNT(DIFFICULTIES)
};

static const kwit_behaviour *load_difficulty(bench *b, const char *name) {
    char file[32];
    kwit_format(file, sizeof file, "%s.yaml", name);
    return must(b, sim_load_shipped(&b->assets, file));
}

void make_lines(bench *b, const kwit_vehicle *vehicle, const kwit_line **lines) {
    for (int32_t i = 0; i < b->track_count; i++) {
        lines[i] = must(b, sim_make_line(&b->assets, b->tracks[i].track, vehicle, NULL));
    }
}

/* The mean lap after the standing start, or NaN if the racer did not finish. */
static double solo_lap(sim_desc desc) {
    desc.boxes = false;
    sim_game *game = start_game(&desc);
    const sim_result *result = &game->karts[0].result;
    double first_lap = 0.0;
    while (sim_step(game)) {
        first_lap = result->laps == 1 ? result->last_lap : first_lap;
    }
    double lap = result->finished ? (result->time - first_lap) / kwit_maxi(result->laps - 1, 1) : NAN;
    sim_destroy(game);
    return lap;
}

/* ---- What an action is worth ---- */

enum {
    LEAD,
    CONTACTS_WITH,
    CONTACTS_WITHOUT,
    RESETS_WITH,
    RESETS_WITHOUT,
};

static void duel(const bench *b, const void *sides, trial *t) {
    sim_racer racers[FIELD];
    sim_desc desc = stock_race(b, t, racers, FIELD);
    desc.boxes = !b->no_items;
    sim_tally tally = {0};
    kwit_error error;
    if (!sim_duel(&desc, sides, &tally, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(1);
    }
    t->values[LEAD] = tally.lead;
    for (int side = 0; side < 2; side++) {
        t->values[CONTACTS_WITH + side] = tally.sides[side].contacts / tally.entries;
        t->values[RESETS_WITH + side] = tally.sides[side].resets / tally.entries;
    }
}

/* `change` is what makes the second side of `file`. */
static void measure_lead(bench *b, const char *what, const char *file, const char *change) {
    char text[256];
    kwit_format(text, sizeof text, "kartwit: 1\nextends: %s\n%s\n", file, change);
    const kwit_behaviour *sides[2] = {must(b, sim_load_shipped(&b->assets, file)),
                                      must(b, sim_load_behaviour_text(&b->assets, text))};
    int32_t pairs = (b->count + 1) / 2;
    trial *trials = run_trials(b, pairs, duel, sides);
    sim_tally tally = {.pairs = pairs};
    for (int32_t i = 0; i < pairs; i++) {
        tally.lead += trials[i].values[LEAD];
        tally.lead_square += trials[i].values[LEAD] * trials[i].values[LEAD];
    }
    kwit_format(text, sizeof text, "%s is worth", what);
    report(b, text, sim_tally_lead(&tally), "places", true, 0.25);
    printf("    +/- %.2f in %d races; with and without: contacts %.2f and %.2f, resets %.3f and %.3f\n   ",
           sim_tally_margin(&tally), 2 * pairs, mean_of(trials, pairs, -1, CONTACTS_WITH),
           mean_of(trials, pairs, -1, CONTACTS_WITHOUT), mean_of(trials, pairs, -1, RESETS_WITH),
           mean_of(trials, pairs, -1, RESETS_WITHOUT));
    for (int32_t track = 0; track < b->track_count; track++) {
        printf(" %s %+.2f", b->tracks[track].name, mean_of(trials, pairs, track, LEAD));
    }
    putchar('\n');
    free(trials);
}

void measure_worth(bench *b, const char *action) {
    char change[128];
    kwit_format(change, sizeof change, "actions: {%s: {weight: 0}}", action);
    measure_lead(b, action, "racer.yaml", change);
}

void measure_looking_ahead(bench *b, const char *name) {
    measure_lead(b, name, "expert.yaml", "params: {rollouts: 0}");
}

/* ---- Another kart: one that cannot drift, or a slower one ---- */

typedef struct other_kart {
    kwit_vehicle *vehicle;
    const kwit_line *lines[MOST_TRACKS];
    const kwit_behaviour *driver;
} other_kart;

/* In the assets' memory, since they tell lines apart by their vehicles' addresses. */
kwit_vehicle *copy_kart(bench *b) {
    kwit_vehicle *vehicle = must(b, kwit_arena_take(&b->assets.arena, 1, sizeof *vehicle));
    *vehicle = *b->kart;
    return vehicle;
}

static void drift_or_not(const bench *b, const void *context, trial *t) {
    const other_kart *other = context;
    sim_racer racer;
    sim_desc desc = stock_race(b, t, &racer, 1);
    racer.behaviour = other->driver;
    t->values[1] = solo_lap(desc);
    racer.vehicle = other->vehicle;
    racer.line = other->lines[t->track];
    t->values[2] = solo_lap(desc);
    t->values[0] = 100.0 * (1.0 - t->values[1] / t->values[2]);
}

void measure_drift(bench *b, const char *name) {
    (void)name;
    /* Whether a gate happens to be open is worth more than all the drifts of a lap, so both keep to the main
     * road. */
    const char *main_road = "kartwit: 1\nextends: racer.yaml\nactions: {take_shortcut: {weight: 0}}\n";
    other_kart other = {.vehicle = copy_kart(b),
                        .driver = must(b, sim_load_behaviour_text(&b->assets, main_road))};
    other.vehicle->drift.enabled = false;
    make_lines(b, other.vehicle, other.lines);
    trial *trials = run_trials(b, b->count, drift_or_not, &other);
    report(b, "drifting saves", mean_of(trials, b->count, -1, 0), "% of lap", true, 2.0);
    for (int32_t track = 0; track < b->track_count; track++) {
        printf("    %s: %.2f s with, %.2f s without; the line's own time is %.2f s\n", b->tracks[track].name,
               mean_of(trials, b->count, track, 1), mean_of(trials, b->count, track, 2),
               kwit_line_lap_time(other.lines[track], KWIT_LANE_RACING));
    }
    free(trials);
}

/* Without items the seed may decide nothing, and every trial on a track would be the same race. */
static void shuffle_on_the_grid(sim_game *game, uint64_t seed) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        kwit_location at = game->karts[i].ground.location;
        at.distance += GRID_PLAY * (2.0f * kwit_draw(seed, (uint64_t)i, 0, 0) - 1.0f);
        at.offset += GRID_PLAY * (2.0f * kwit_draw(seed, (uint64_t)i, 1, 0) - 1.0f);
        sim_put(game, i, sim_start_on(game->desc.track, at.distance, at.offset, 0.0f));
    }
}

static void come_back(const bench *b, const void *context, trial *t) {
    const other_kart *other = context;
    sim_racer racers[FIELD];
    sim_desc desc = stock_race(b, t, racers, FIELD);
    desc.boxes = false;
    for (int32_t i = 0; i < FIELD - 1; i++) {
        racers[i].vehicle = other->vehicle;
        racers[i].line = other->lines[t->track];
    }
    racers[FIELD - 1].behaviour = other->driver;
    sim_game *game = start_game(&desc);
    shuffle_on_the_grid(game, t->seed);
    sim_run(game);
    t->values[2] = sim_place(game, FIELD - 1);
    t->values[0] = t->values[2] == 1 ? 100.0 : 0.0;
    t->values[1] = game->karts[FIELD - 1].result.contacts;
    sim_destroy(game);
}

void measure_comeback(bench *b, const char *name) {
    (void)name;
    other_kart other = {.vehicle = copy_kart(b), .driver = load_difficulty(b, "expert")};
    other.vehicle->top_speed *= SLOWER_KART;
    make_lines(b, other.vehicle, other.lines);
    trial *trials = run_trials(b, b->count, come_back, &other);
    report(b, "an expert from last place wins", mean_of(trials, b->count, -1, 0), "%", true, 90.0);
    report(b, "its contacts", mean_of(trials, b->count, -1, 1), "a race", false, 1.0);
    for (int32_t track = 0; track < b->track_count; track++) {
        printf("    %s: wins %.0f%%, mean place %.2f, contacts %.2f\n", b->tracks[track].name,
               mean_of(trials, b->count, track, 0), mean_of(trials, b->count, track, 2),
               mean_of(trials, b->count, track, 1));
    }
    for (const trial *t = trials; b->verbose && t < trials + b->count; t++) {
        if (t->values[2] > 1 || t->values[1] > 1) {
            printf("    seed %.0f on %s: place %.0f, %.0f contacts\n", (double)t->seed,
                   b->tracks[t->track].name, t->values[2], t->values[1]);
        }
    }
    free(trials);
}

/* ---- Difficulties ---- */

/* The laps come first among the values, then the gain of each over the one below. */
static void each_difficulty(const bench *b, const void *context, trial *t) {
    const kwit_behaviour *const *behaviours = context;
    for (int i = 0; i < DIFFICULTY_COUNT; i++) {
        sim_racer racer;
        sim_desc desc = stock_race(b, t, &racer, 1);
        racer.behaviour = behaviours[i];
        t->values[i] = solo_lap(desc);
        t->values[DIFFICULTY_COUNT + i] = i > 0 ? 100.0 * (1.0 - t->values[i] / t->values[i - 1]) : 0.0;
    }
}

void measure_difficulty(bench *b, const char *name) {
    (void)name;
    const kwit_behaviour *behaviours[DIFFICULTY_COUNT];
    for (int i = 0; i < DIFFICULTY_COUNT; i++) {
        behaviours[i] = load_difficulty(b, DIFFICULTIES[i]);
    }
    trial *trials = run_trials(b, b->count, each_difficulty, behaviours);
    for (int i = 1; i < DIFFICULTY_COUNT; i++) {
        char what[64];
        kwit_format(what, sizeof what, "%s beats %s by", DIFFICULTIES[i], DIFFICULTIES[i - 1]);
        report(b, what, mean_of(trials, b->count, -1, DIFFICULTY_COUNT + i), "% of lap", true, 2.0);
    }
    for (int32_t track = 0; track < b->track_count; track++) {
        printf("    %s:", b->tracks[track].name);
        for (int i = 0; i < DIFFICULTY_COUNT; i++) {
            printf(" %s %.2f s", DIFFICULTIES[i], mean_of(trials, b->count, track, i));
        }
        putchar('\n');
    }
    free(trials);
}

/* ---- A stock race ---- */

enum {
    SWITCH_RATE,
    CONTACTS,
    RESETS,
    OFF_ROAD,
    ITEMS_USED,
    HITS,
    FINISHED,
};

static void race_in_traffic(const bench *b, const void *context, trial *t) {
    (void)context;
    sim_racer racers[FIELD];
    sim_desc desc = stock_race(b, t, racers, FIELD);
    sim_game *game = start_game(&desc);
    sim_run(game);
    for (int32_t i = 0; i < FIELD; i++) {
        const sim_result *result = &game->karts[i].result;
        t->values[SWITCH_RATE] += result->switches / (result->finished ? result->time : game->clock->time);
        t->values[CONTACTS] += result->contacts;
        t->values[RESETS] += result->resets;
        t->values[OFF_ROAD] += result->off_track;
        t->values[ITEMS_USED] += result->items_used;
        t->values[HITS] += result->hits_taken;
        t->values[FINISHED] += result->finished;
    }
    for (int i = 0; i < TRIAL_VALUES; i++) {
        t->values[i] /= FIELD;
    }
    sim_destroy(game);
}

void measure_switches(bench *b, const char *name) {
    (void)name;
    int32_t count = b->count;
    trial *trials = run_trials(b, count, race_in_traffic, NULL);
    report(b, "changes of driving action", mean_of(trials, count, -1, SWITCH_RATE), "a second", false, 0.5);
    for (int32_t track = 0; track < b->track_count; track++) {
        printf(
            "    %s: %.2f; for each racer %.2f contacts, %.2f resets, %.2f s off the road, %.1f items used, "
            "%.1f hits; %.0f%% finish\n",
            b->tracks[track].name, mean_of(trials, count, track, SWITCH_RATE),
            mean_of(trials, count, track, CONTACTS), mean_of(trials, count, track, RESETS),
            mean_of(trials, count, track, OFF_ROAD), mean_of(trials, count, track, ITEMS_USED),
            mean_of(trials, count, track, HITS), 100.0 * mean_of(trials, count, track, FINISHED));
    }
    free(trials);
}
