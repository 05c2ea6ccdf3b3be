/* Chooses the figures and the tracks, and spreads the trials over the cores. */
#include "base/number.h"
#include "generator/generator.h"
#include "racecraft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct figure {
    const char *name;
    void (*measure)(bench *b, const char *name);
    int32_t count; /* by default */
    const char *help;
} figure;

static const figure FIGURES[] = {
    {"overtake_inside", measure_worth, 1000, "places that the action is worth"},
    {"defend", measure_worth, 1000, "likewise"},
    {"fire_item", measure_worth, 1000, "likewise"},
    {"take_shortcut", measure_worth, 1000, "likewise; any other action of racer.yaml can be named too"},
    {"looking_ahead", measure_looking_ahead, 1000, "places that it is worth to the expert"},
    {"drift", measure_drift, 60, "share of a lap that drifting saves"},
    {"meter", measure_meter, 60,
     "race time that choosing when to spend nitro saves over emptying it at once"},
    {"trouble", measure_trouble, 1000, "starts facing anywhere, off the road, at a wall and in a U"},
    {"comeback", measure_comeback, 300, "an expert from last place, behind slower karts"},
    {"difficulty", measure_difficulty, 120, "lap time from each difficulty to the next"},
    {"rubber_band", measure_band, 120, "the spread of a mixed field, and a player's place by its pace"},
    {"switches", measure_switches, 120, "changes of driving action in traffic"},
    {"duels", measure_duels, 120, "getting by a slightly slower racer, and by a blocker"},
    {"passes", measure_passes, 120, "passes among eight stock racers without items"},
    {"pack", measure_pack, 12, "sixteen GT cars with the slowest on pole; only if named, with circuits"},
};

typedef struct options {
    double first_seed, count, threads;
    bool reverse, check;
    const char *tracks[MOST_TRACKS];
    const char *figures[64];
    size_t track_count, figure_count;
} options;

typedef struct batch {
    const bench *b;
    trial_function *function;
    const void *context;
    trial *trials;
} batch;

static void print_diagnostic(void *user, const kwit_error *diagnostic) {
    (void)user;
    fprintf(stderr, "%s\n", diagnostic->text);
}

void *must(const bench *b, const void *loaded) {
    if (!loaded) {
        fprintf(stderr, "racecraft: cannot go on: %s\n", b->assets.error.message);
        exit(1);
    }
    return (void *)loaded;
}

sim_game *start_game(const sim_desc *desc) {
    kwit_error error;
    sim_game *game = sim_create(desc, &error);
    if (!game) {
        print_diagnostic(NULL, &error);
        exit(1);
    }
    return game;
}

sim_desc stock_race(const bench *b, const trial *t, sim_racer *racers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        racers[i] = (sim_racer){.behaviour = b->stock, .vehicle = b->kart, .line = b->tracks[t->track].line};
    }
    sim_desc desc = sim_desc_default(b->tracks[t->track].track, racers, count);
    desc.race.seed = t->seed;
    desc.count_actions = false;
    return desc;
}

static void run_trial(void *context, uint32_t index) {
    const batch *work = context;
    work->function(work->b, work->context, &work->trials[index]);
}

trial *run_trials(const bench *b, int32_t count, trial_function *function, const void *context) {
    batch work = {b, function, context, must(b, calloc((size_t)count, sizeof(trial)))};
    for (int32_t i = 0; i < count; i++) {
        work.trials[i].seed = b->first_seed + (uint64_t)i;
        work.trials[i].track = (int32_t)(work.trials[i].seed % (uint64_t)b->track_count);
    }
    cli_pool_run(b->pool, run_trial, &work, (uint32_t)count);
    return work.trials;
}

double mean_of(const trial *trials, int32_t count, int32_t track, int value) {
    double sum = 0.0;
    int32_t taken = 0;
    for (int32_t i = 0; i < count; i++) {
        if (track < 0 || trials[i].track == track) {
            sum += trials[i].values[value];
            taken++;
        }
    }
    return taken > 0 ? sum / taken : NAN;
}

void report(bench *b, const char *what, double value, const char *unit, bool at_least, double target) {
    bool met = at_least ? value >= target : value < target;
    printf("%-44s %8.3f %-8s %-8s %-6g %s\n", what, value, unit, at_least ? "at least" : "under", target,
           met ? "met" : "MISSED");
    fflush(stdout);
    b->missed += !met;
}

static int usage(void) {
    fputs("Usage: bench_racecraft [FIGURE...] [--count N] [--first-seed N] [--threads N] [--track FILE]...\n"
          "                       [--reverse] [--no-items] [--verbose] [--check]\n\n"
          "Measures the shipped behaviours on the shipped tracks. --count is the races or starts for each\n"
          "figure. --verbose lists the trials that went badly; --first-seed S --count 1 repeats one.\n"
          "--track also takes generated:1-40. --no-items applies to what an action is worth.\n"
          "--check exits with 1 if a target is missed. The figures, all by default:\n\n",
          stderr);
    for (size_t i = 0; i < KWIT_COUNT(FIGURES); i++) {
        fprintf(stderr, "  %-16s %s (%d)\n", FIGURES[i].name, FIGURES[i].help, FIGURES[i].count);
    }
    return 2;
}

static bool read_number(const char *text, double most, double *value) {
    return text && kwit_parse_number(text, strlen(text), value) && *value >= 1 && *value <= most;
}

static bool read_options(char **arguments, bench *b, options *o) {
    bool good = true;
    for (char **next = arguments; good && *next; next++) {
        const char *word = *next;
        if (strcmp(word, "--count") == 0) {
            good = read_number(*++next, 1e7, &o->count);
        } else if (strcmp(word, "--first-seed") == 0) {
            good = read_number(*++next, 1e15, &o->first_seed);
        } else if (strcmp(word, "--threads") == 0) {
            good = read_number(*++next, CLI_MOST_THREADS, &o->threads);
        } else if (strcmp(word, "--track") == 0) {
            good = o->track_count < MOST_TRACKS && (o->tracks[o->track_count++] = *++next) != NULL;
        } else if (strcmp(word, "--reverse") == 0) {
            o->reverse = true;
        } else if (strcmp(word, "--no-items") == 0) {
            b->no_items = true;
        } else if (strcmp(word, "--verbose") == 0) {
            b->verbose = true;
        } else if (strcmp(word, "--check") == 0) {
            o->check = true;
        } else if ((good = word[0] != '-' && o->figure_count < KWIT_COUNT(o->figures))) {
            o->figures[o->figure_count++] = word;
        }
    }
    return good;
}

static void add_track(bench *b, const char *name, const kwit_track *track) {
    if (b->track_count == MOST_TRACKS) {
        fprintf(stderr, "racecraft: more than %d tracks\n", MOST_TRACKS);
        exit(2);
    }
    const kwit_line *line = must(b, sim_make_line(&b->assets, must(b, track), b->kart, NULL));
    b->tracks[b->track_count++] = (bench_track){name, track, line};
}

static void add_generated_tracks(bench *b, const char *names, bool reverse) {
    gen_range range;
    if (!gen_parse_name(names, &range, &b->assets.error)) {
        must(b, NULL);
    }
    for (uint32_t i = 0; i < range.count; i++) {
        char *name = must(b, kwit_arena_take(&b->assets.arena, GEN_NAME_BYTES, 1));
        gen_print_name(name, (gen_recipe){range.first.seed + i, range.first.features});
        add_track(b, name, sim_load_named_track(&b->assets, name, reverse));
    }
}

static void load(bench *b, const options *o) {
    b->stock = must(b, sim_load_shipped(&b->assets, "racer.yaml"));
    b->kart = must(b, sim_load_vehicle(&b->assets, NULL));
    for (size_t i = 0; i < o->track_count; i++) {
        const char *name = o->tracks[i];
        if (gen_is_name(name)) {
            add_generated_tracks(b, name, o->reverse);
            continue;
        }
        bool named = sim_means_named_track(name, &b->assets.host);
        add_track(b, name,
                  named ? sim_load_named_track(&b->assets, name, o->reverse)
                        : sim_load_track(&b->assets, name, o->reverse));
    }
    for (const kwit_builtin *file = sim_shipped_tracks; o->track_count == 0 && file->name; file++) {
        add_track(b, file->name, sim_load_track_text(&b->assets, file, o->reverse));
    }
}

static bool measure(bench *b, const options *o, const char *name) {
    const figure *chosen = kwit_behaviour_find(b->stock, KWIT_PART_ACTION, name) >= 0 ? &FIGURES[0] : NULL;
    for (size_t i = 0; i < KWIT_COUNT(FIGURES); i++) {
        chosen = strcmp(name, FIGURES[i].name) == 0 ? &FIGURES[i] : chosen;
    }
    if (chosen) {
        b->count = o->count > 0 ? (int32_t)o->count : chosen->count;
        chosen->measure(b, name);
    }
    return chosen != NULL;
}

int main(int argc, char **argv) {
    kwit_host host = kwit_host_default();
    host.report = print_diagnostic;
    bench b = {.assets = sim_assets_make(&host, NULL)};
    options o = {.first_seed = 1, .threads = cli_core_count()};
    if (argc < 1 || !read_options(argv + 1, &b, &o)) {
        return usage();
    }
    b.first_seed = (uint64_t)o.first_seed;
    b.pool = cli_pool_create((int32_t)o.threads);
    load(&b, &o);
    bool known = true;
    size_t usual_count = KWIT_COUNT(FIGURES) - 1; /* the last needs tracks that suit cars */
    for (size_t i = 0; known && i < (o.figure_count > 0 ? o.figure_count : usual_count); i++) {
        known = measure(&b, &o, o.figure_count > 0 ? o.figures[i] : FIGURES[i].name);
    }
    cli_pool_destroy(b.pool);
    sim_assets_free(&b.assets);
    return known ? o.check && b.missed > 0 : usage();
}
