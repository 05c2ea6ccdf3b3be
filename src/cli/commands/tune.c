/* kartwit tune: finds the values of some parameters that meet a goal, and writes them as a short file. */
#include "cli/commands/race_run.h"
#include "cli/commands/race_unfed.h"
#include "cli/import/tracks.h"
#include "cli/tune/tuning.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_RACES = 1000000,
    STOPPED_BY_SIGNAL = 128, /* plus its number, as a shell reports it */
};

static const tune_goal *const GOALS[] = {&tune_lap_time_goal, &tune_beat_goal, &tune_places_goal};
/* They have no timed gates, at which a second decides a lap. The second pair stands in when the first has all
 * been searched. */
static const char *const USUAL_CHECKS[][2] = {
    {"generated:1001-1004", "generated:1005-1008+hills+shortcuts+jumps"},
    {"generated:9001-9004", "generated:9005-9008+hills+shortcuts+jumps"}};

static bool choose_goal(tune_run *run) {
    const cli_call *call = run->call;
    for (size_t i = 0; i < KWIT_COUNT(GOALS); i++) {
        if (run->goal && cli_flag(call, GOALS[i]->option)) {
            return cli_call_error(call, "%s and %s are two goals; give one", run->goal->option,
                                  GOALS[i]->option);
        }
        run->goal = cli_flag(call, GOALS[i]->option) ? GOALS[i] : run->goal;
    }
    if (!run->goal) {
        return cli_call_error(call, "there is no goal; give --lap-time 109%% --of REFERENCE, --beat RIVAL or "
                                    "--places 2..4");
    }
    if (cli_flag(call, "--of") && run->goal != &tune_lap_time_goal) {
        return cli_call_error(call, "--of belongs to --lap-time; leave it out");
    }
    if (cli_flag(call, "--share") && run->goal != &tune_places_goal) {
        return cli_call_error(call, "--share belongs to --places; leave it out");
    }
    return true;
}

static int read_options(tune_run *run, sim_overrides *overrides) {
    const cli_call *call = run->call;
    if (!choose_goal(run) || !cli_race_overrides(call, overrides) ||
        !cli_integer(call, "--seed", 0, INT64_MAX, &run->seed) ||
        !cli_integer(call, "--budget", 1, MOST_RACES, &run->budget) ||
        !cli_integer(call, "--threads", 1, CLI_MOST_THREADS, &run->threads)) {
        return CLI_BAD_CALL;
    }
    const char *output = cli_text(call, "-o", "");
    if (!*output || strcmp(output, "-") == 0) {
        return cli_bad_call(call, "the answer needs a file; add -o OUT.yaml");
    }
    run->subject.path = call->operands[0];
    run->subject.output = output;
    run->subject.is_director = run->goal->tunes_director;
    return run->goal->read(run);
}

static int load_given_checks(tune_run *run, const sim_overrides *overrides) {
    const cli_call *call = run->call;
    const char **names = tune_take(run, (size_t)call->option_count, sizeof *names);
    int count = 0;
    for (int i = 0; names && i < call->option_count; i++) {
        if (strcmp(call->names[i], "--check") == 0) {
            names[count++] = call->values[i];
        }
    }
    cli_courses *checked = &run->checked.courses;
    int status =
        names ? cli_load_courses_on(call, names, count, &run->assets, overrides, checked) : CLI_FAILED;
    for (int32_t i = 0; status == CLI_OK && i < checked->count; i++) {
        if (cli_find_course(&run->searched.courses, &checked->items[i])) {
            return cli_bad_call(call, "--check %s is a track that is searched; check on another",
                                checked->items[i].name);
        }
    }
    return status;
}

static int load_usual_checks(tune_run *run, const sim_overrides *overrides) {
    cli_courses *checked = &run->checked.courses;
    for (size_t set = 0; set < KWIT_COUNT(USUAL_CHECKS); set++) {
        int status = cli_load_courses_on(run->call, USUAL_CHECKS[set], KWIT_COUNT(USUAL_CHECKS[set]),
                                         &run->assets, overrides, checked);
        int32_t kept = 0;
        for (int32_t i = 0; status == CLI_OK && i < checked->count; i++) {
            if (!cli_find_course(&run->searched.courses, &checked->items[i])) {
                checked->items[kept++] = checked->items[i];
            }
        }
        checked->count = kept;
        if (status != CLI_OK || kept > 0) {
            return status;
        }
    }
    return cli_bad_call(run->call,
                        "the usual tracks for the check are all searched; name others with --check");
}

static bool replays_a_lap(const sim_desc *race) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        if (race->racers[i].replay) {
            return true;
        }
    }
    return false;
}

/* A recorded lap belongs to its own track, so such a race is checked only on other seeds. */
static int load_checks(tune_run *run, const sim_overrides *overrides) {
    run->checked.courses.field = run->searched.courses.field;
    if (cli_flag(run->call, "--check")) {
        return load_given_checks(run, overrides);
    }
    if (replays_a_lap(&run->searched.courses.items->race)) {
        run->checked.courses = run->searched.courses;
        return CLI_OK;
    }
    return load_usual_checks(run, overrides);
}

static bool make_room(tune_run *run, tune_tracks *tracks) {
    tracks->references = tune_take(run, (size_t)tracks->courses.count, sizeof *tracks->references);
    tracks->found = tune_take(run, (size_t)tracks->courses.count, sizeof *tracks->found);
    return tracks->references && tracks->found;
}

static int load_tracks(tune_run *run, const sim_overrides *overrides) {
    int status = cli_load_courses(run->call, 1, &run->assets, overrides, &run->searched.courses);
    if (status != CLI_OK) {
        return status;
    }
    cli_warn_of_unfed(&run->call->host, &run->searched.courses.items[0].race);
    status = load_checks(run, overrides);
    if (status == CLI_OK && (!make_room(run, &run->searched) || !make_room(run, &run->checked))) {
        return CLI_FAILED;
    }
    return status;
}

static int settle_budget(tune_run *run) {
    int64_t least = run->goal->least_budget(run);
    if (run->budget == 0) {
        run->budget = 2 * least > run->goal->usual_budget ? 2 * least : run->goal->usual_budget;
    }
    if (run->budget < least) {
        return cli_bad_call(run->call,
                            "--budget %" PRId64
                            " is too small for these tracks and parameters; give at least %" PRId64,
                            run->budget, least);
    }
    return CLI_OK;
}

static int set_up(tune_run *run) {
    sim_overrides overrides;
    int status = read_options(run, &overrides);
    if (status == CLI_OK) {
        status = tune_open_subject(run->call, &run->assets, &run->subject);
    }
    if (status == CLI_OK) {
        status = load_tracks(run, &overrides);
    }
    if (status == CLI_OK) {
        status = run->goal->prepare(run);
    }
    return status == CLI_OK ? settle_budget(run) : status;
}

/* Returns the signal that interrupted it, or 0. */
static int pursue_goal(tune_run *run) {
    run->pool = cli_pool_create((int32_t)run->threads);
    tune_catch_signals();
    bool whole = run->goal->pursue(run);
    int signal = tune_release_signals();
    cli_pool_destroy(run->pool);
    cli_progress("", 1.0);
    if (whole) {
        return 0;
    }
    kwit_format(run->sentence, sizeof run->sentence, "The run was interrupted%s",
                run->has_best ? ". These are its best values so far, and they have not been checked."
                              : " before it had raced any values.");
    return signal;
}

static int tune(tune_run *run) {
    cli_output output;
    if (!cli_output_open(&output, run->subject.output)) {
        return CLI_FAILED;
    }
    /* Only now, since an output that is one of the files it extends would fail to load for the wrong reason.
     */
    if (!tune_try_ranges(run->call, &run->subject)) {
        cli_output_close(&output, false);
        return CLI_BAD_CALL;
    }
    if (!cli_flag(run->call, "--json")) {
        tune_print_plan(run);
    }
    int signal = pursue_goal(run);
    bool wanted = !run->failed && run->has_best && run->verdict != TUNE_OUT_OF_REACH;
    if (wanted) {
        tune_write_answer(run, output.file);
    }
    bool written = cli_output_close(&output, wanted);
    if (run->failed || written != wanted) {
        return CLI_FAILED;
    }
    tune_print_outcome(run, written);
    if (signal != 0) {
        return cli_outputs_end(written) || !written ? STOPPED_BY_SIGNAL + signal : CLI_FAILED;
    }
    return written ? CLI_OK : CLI_FAILED;
}

static int run_command(const cli_call *call) {
    tune_run run = {.call = call,
                    .assets = sim_assets_make(&call->host, cli_open_track),
                    .seed = 1,
                    .threads = cli_core_count()};
    int status = set_up(&run);
    if (status == CLI_OK) {
        status = tune(&run);
    }
    sim_assets_free(&run.assets);
    return status;
}

static const cli_option OPTIONS[] = {
    {"--vary", "NAME=LO..HI", "A parameter and its range; repeat it for more. LO..HI:1 keeps to steps of 1"},
    {"-o", "OUT.yaml", "The file to write, which extends FILE"},
    {"--lap-time", "N%", "The goal: to lap alone, without items, in this share of the reference's time"},
    {"--of", "REFERENCE", "The behaviour whose lap time is 100%"},
    {"--beat", "RIVAL", "The goal: to finish as far ahead of this behaviour as it can"},
    {"--places", "BEST..WORST",
     "The goal, for a director: that the stand-in player finishes in these places"},
    {"--share", "N%", "The share of races in which it should (default: 80%)"},
    {"--check", "TRACK",
     "A track to check the answer on; repeat it for more (default: eight generated ones)"},
    {"--budget", "N",
     "The most races to run (default: 450 for --lap-time, 1200 for --beat, 800 for --places)"},
    {"--seed", "N", "The random seed for the search and its races (default: 1)"},
    {"--racers", "N", "How many racers (default: 8)"},
    {"--laps", "N", "How many laps (default: 3)"},
    {"--vehicle", "FILE", "Every racer's vehicle (default: the built-in kart)"},
    {"--reverse", NULL, "Race the tracks the other way"},
    {"--no-items", NULL, "Leave out the item boxes"},
    {"--rolling-start", NULL, "Roll up to the line in formation, instead of starting from the grid"},
    {"--threads", "N", "How many races to run at once (default: one for each core)"},
    {"--json", NULL, "Print the outcome as one line of JSON"},
    {NULL, NULL, NULL},
};

const cli_command cli_tune_command = {
    .name = "tune",
    .operands = "FILE [RACE] [TRACK...]",
    .least = 1,
    .most = -1,
    .summary = "Find the values of parameters that meet a goal",
    .details =
        "FILE is a behaviour, or with --places a director. It searches on the tracks that you name, or else "
        "on\n"
        "the race file's own or the shipped ones. It then checks its answer on other seeds and tracks, and\n"
        "writes a short file that extends FILE. The answer depends on --seed, and not on the number of "
        "threads.\n"
        "If the goal is out of reach, it prints the closest values, writes nothing and exits with 1. If it "
        "is\n"
        "interrupted, it writes its best values so far.\n"
        "\n"
        "Examples:\n"
        "  kartwit tune expert.yaml --vary pace=0.7..1 --lap-time 109% --of expert.yaml -o medium.yaml\n"
        "  kartwit tune mine.yaml generated:1-20+all --vary aim=0.1..0.9 --beat expert.yaml -o boss.yaml\n"
        "  kartwit tune climb.yaml race.yaml --vary spread=4..30 --vary last_share=0..1 --places 2..4 -o "
        "close.yaml",
    .options = OPTIONS,
    .run = run_command,
};
