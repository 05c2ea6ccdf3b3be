/* kartwit compare: which of two behaviours places better, over many seeds and tracks. */
#include "base/random.h"
#include "cli/commands/comparison.h"
#include "cli/commands/race_run.h"
#include "cli/import/track_list.h"
#include "cli/import/tracks.h"
#include "cli/pool.h"
#include "cli/trials/courses.h"

enum {
    DEFAULT_SEEDS = 50,
    PAIRS_PER_THREAD = 16, /* in one batch; the progress bar moves between batches */
};

typedef struct pair_job {
    int32_t heat;
    int64_t seed;
    sim_tally tally;
    bool ok;
    kwit_error error;
} pair_job;

typedef struct compare_run {
    sim_assets assets;
    const kwit_behaviour *sides[2];
    cli_comparison comparison;
    sim_desc *races; /* by heat */
    pair_job *jobs;
    cli_seeds seeds;
    int64_t threads;
} compare_run;

static int add_heat(const cli_call *call, compare_run *c, const char *name) {
    cli_comparison *comparison = &c->comparison;
    sim_desc *race = &c->races[comparison->heat_count];
    if (race->racer_count % 2 != 0) {
        return cli_bad_call(call, "%d racers on %s do not make two equal sides; give --racers an even number",
                            race->racer_count, name);
    }
    uint64_t *motions = kwit_arena_take(&c->assets.arena, (size_t)cli_seed_count(c->seeds), sizeof *motions);
    if (!motions) {
        return cli_failed("out of memory");
    }
    uint64_t setup = cli_hash_setup(race);
    race->race.seed = setup;
    for (int32_t i = 0; i < comparison->heat_count; i++) {
        if (setup == comparison->heats[i].setup) {
            return cli_bad_call(call, "%s is the same race as %s; give it once, and more --seeds", name,
                                comparison->heats[i].track);
        }
    }
    comparison->heats[comparison->heat_count++] =
        (cli_heat){.track = name, .setup = setup, .seeds = c->seeds, .motions = motions};
    return CLI_OK;
}

static int load_heats(const cli_call *call, compare_run *c, const sim_overrides *overrides) {
    cli_track_list tracks;
    int status = cli_list_tracks(call, 2, &c->assets.arena, &tracks);
    if (status != CLI_OK) {
        return status;
    }
    int32_t given = tracks.count;
    int32_t count = given;
    while (given == 0 && sim_shipped_tracks[count].name) {
        count++;
    }
    c->races = kwit_arena_take(&c->assets.arena, (size_t)count, sizeof *c->races);
    c->comparison.heats = kwit_arena_take(&c->assets.arena, (size_t)count, sizeof(cli_heat));
    status = c->races && c->comparison.heats ? CLI_OK : cli_failed("out of memory");
    for (int32_t i = 0; i < count && status == CLI_OK; i++) {
        const kwit_builtin *shipped = given == 0 ? &sim_shipped_tracks[i] : NULL;
        const char *name = shipped ? shipped->name : tracks.names[i];
        bool loaded;
        if (shipped) {
            const kwit_track *track = sim_load_track_text(&c->assets, shipped, overrides->reverse);
            loaded = sim_race_on(&c->assets, track, overrides, &c->races[i]);
        } else {
            loaded = sim_load_race(&c->assets, name, overrides, &c->races[i]);
        }
        status = loaded ? add_heat(call, c, name) : CLI_FAILED;
    }
    return status;
}

static void run_pair(void *context, uint32_t index) {
    const compare_run *c = context;
    pair_job *job = &c->jobs[index];
    sim_desc race = c->races[job->heat];
    /* Mixed with the setup, or one seed would deal the same items on every track. */
    race.race.seed = kwit_hash_join(race.race.seed, (uint64_t)job->seed);
    job->ok = sim_duel(&race, c->sides, &job->tally, &job->error);
}

/* Tallies are added in a fixed order, so the threads change nothing. */
static int run_heats(compare_run *c, cli_pool *pool) {
    int64_t heats = c->comparison.heat_count;
    int64_t total = heats * cli_seed_count(c->seeds);
    int64_t batch = c->threads * PAIRS_PER_THREAD;
    for (int64_t done = 0; done < total; done += batch) {
        cli_progress("comparing", (double)done / (double)total);
        int64_t count = total - done < batch ? total - done : batch;
        for (int64_t i = 0; i < count; i++) {
            c->jobs[i] = (pair_job){.heat = (int32_t)((done + i) % heats),
                                    .seed = c->seeds.first + (done + i) / heats};
        }
        cli_pool_run(pool, run_pair, c, (uint32_t)count);
        for (int64_t i = 0; i < count; i++) {
            if (!c->jobs[i].ok) {
                cli_progress("comparing", 1.0);
                return cli_failed("a race stopped: %s", c->jobs[i].error.message);
            }
            cli_heat *heat = &c->comparison.heats[c->jobs[i].heat];
            sim_tally_add(&heat->tally, &c->jobs[i].tally);
            heat->motions[c->jobs[i].seed - c->seeds.first] = c->jobs[i].tally.motion;
        }
    }
    cli_progress("comparing", 1.0);
    return CLI_OK;
}

static int compare(const cli_call *call, compare_run *c, const sim_overrides *overrides) {
    for (int i = 0; i < 2; i++) {
        c->comparison.names[i] = call->operands[i];
        c->sides[i] = sim_load_behaviour(&c->assets, call->operands[i]);
        if (!c->sides[i]) {
            return CLI_FAILED;
        }
    }
    int status = load_heats(call, c, overrides);
    if (status != CLI_OK) {
        return status;
    }
    c->jobs = kwit_arena_take(&c->assets.arena, (size_t)c->threads * PAIRS_PER_THREAD, sizeof *c->jobs);
    if (!c->jobs) {
        return cli_failed("out of memory");
    }
    cli_pool *pool = cli_pool_create((int32_t)c->threads);
    status = run_heats(c, pool);
    cli_pool_destroy(pool);
    return status == CLI_OK ? cli_print_comparison(call, &c->comparison) : status;
}

static int run(const cli_call *call) {
    if (cli_flag(call, "--merge")) {
        return cli_merge_comparisons(call);
    }
    if (call->operand_count < 2) {
        return cli_bad_call(call, "too few arguments; give two behaviours");
    }
    compare_run c = {.assets = sim_assets_make(&call->host, cli_open_track),
                     .seeds = {1, DEFAULT_SEEDS},
                     .threads = cli_core_count()};
    sim_overrides overrides;
    if (!cli_race_overrides(call, &overrides) || !cli_read_seeds(call, &c.seeds) ||
        !cli_integer(call, "--threads", 1, CLI_MOST_THREADS, &c.threads)) {
        return CLI_BAD_CALL;
    }
    int status = compare(call, &c, &overrides);
    sim_assets_free(&c.assets);
    return status;
}

static const cli_option OPTIONS[] = {
    {"--seeds", "N|FIRST-LAST", "How many seeds, or which; each is two races on each track (default: 50)"},
    {"--racers", "N", "How many racers; an even number, half for each side (default: 8)"},
    {"--laps", "N", "How many laps (default: 3)"},
    {"--vehicle", "FILE", "Every racer's vehicle (default: the built-in kart)"},
    {"--reverse", NULL, "Race the tracks the other way"},
    {"--no-items", NULL, "Leave out the item boxes"},
    {"--rolling-start", NULL, "Roll up to the line in formation, instead of starting from the grid"},
    {"--threads", "N", "How many races to run at once (default: one for each core)"},
    {"--json", NULL, "Print one line of JSON, which --merge can read"},
    {"--merge", NULL, "Add up the JSON files given, instead of racing"},
    {NULL, NULL, NULL},
};

const cli_command cli_compare_command = {
    .name = "compare",
    .operands = "A B [TRACK-or-RACE...]",
    .least = 1,
    .most = -1,
    .summary = "Race two behaviours against each other, many times",
    .details =
        "Half of the racers use behaviour A and half use B, in alternate grid positions. Each seed is raced\n"
        "twice, with the positions swapped. The result is B's mean place minus A's, with a 95% confidence\n"
        "interval, so above 0 means that A is better. It does not depend on the number of threads. If you\n"
        "name no track, the shipped ones are used. generated:1-40 stands for 40 generated tracks.\n"
        "\n"
        "Examples:\n"
        "  kartwit compare mine.yaml racer.yaml\n"
        "  kartwit compare mine.yaml racer.yaml generated:1-40+all --seeds 5\n"
        "  parallel kartwit compare a.yaml b.yaml --json --seeds {} ::: 1-100 101-200 >runs.json\n"
        "  kartwit compare --merge runs.json",
    .options = OPTIONS,
    .run = run,
};
