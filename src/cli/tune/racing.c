/* Racing candidates on all cores, in an order that the number of threads cannot change. */
#include "base/number.h"
#include "base/random.h"
#include "cli/system.h"
#include "cli/tune/tuning.h"

#include <stdatomic.h>
#include <string.h>

enum {
    TRIALS_PER_THREAD = 12 /* in one batch; the progress bar moves between batches */
};

static cli_interrupt_handler *former_handler;
static atomic_int caught_signal;

static void note_signal(int number) {
    caught_signal = number;
}

void tune_catch_signals(void) {
    former_handler = cli_catch_interrupts(note_signal);
}

int tune_release_signals(void) {
    (void)cli_catch_interrupts(former_handler);
    return caught_signal;
}

bool tune_fail(tune_run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kwit_vformat(run->sentence, sizeof run->sentence, format, arguments);
    va_end(arguments);
    run->failed = true;
    return cli_error("%s", run->sentence);
}

void *tune_take(tune_run *run, size_t count, size_t size) {
    void *block = kwit_arena_take(&run->assets.arena, count, size);
    if (!block) {
        tune_fail(run, "out of memory");
    }
    return block;
}

bool tune_read_percent(const tune_run *run, const char *option, double low, double high, double *percent) {
    const char *text = cli_text(run->call, option, NULL);
    if (!text) {
        return true;
    }
    size_t digits = strcspn(text, " %");
    const char *unit = text + digits + strspn(text + digits, " ");
    if (strcmp(unit, "%") != 0 || !kwit_parse_number(text, digits, percent) || *percent < low ||
        *percent > high) {
        return cli_call_error(run->call,
                              "%s cannot be '%s'; give a percentage from %g%% to %g%%, with its sign%s",
                              option, text, low, high, strchr(text, ',') ? " and a decimal point" : "");
    }
    return true;
}

bool tune_play(sim_game *game, tune_result *result, kwit_error *error) {
    while (!sim_over(game) && !caught_signal) {
        sim_step(game);
    }
    result->motion = game->clock->hash;
    if (game->clock->status != KWIT_OK) {
        *error = *kwit_race_error(game->race);
    }
    return game->clock->status == KWIT_OK;
}

typedef struct batch {
    const tune_run *run;
    const tune_candidate *candidates;
    tune_trials trials;
    tune_result *results;
    int32_t first_job;
    atomic_bool has_error;
    kwit_error error; /* written by the job that sets `has_error` */
} batch;

static void run_trial(void *context, uint32_t index) {
    batch *b = context;
    int32_t job = b->first_job + (int32_t)index;
    int32_t trial = b->trials.first + job % b->trials.count;
    const tune_candidate *candidate = &b->candidates[job / b->trials.count];
    const tune_tracks *tracks = b->trials.tracks;
    int32_t course = trial % tracks->courses.count;
    sim_desc race = tracks->courses.items[course].race;
    race.race.seed = kwit_draw_bits((uint64_t)b->run->seed, (uint64_t)trial, b->trials.stage, 0);
    tune_result *result = &b->results[job];
    *result = (tune_result){.value = NAN, .loss = INFINITY};
    if (caught_signal) {
        return;
    }
    kwit_error error;
    if ((candidate->behaviour || candidate->director) &&
        !b->run->goal->trial(b->run, candidate, race, tracks->references[course], result, &error) &&
        !atomic_exchange(&b->has_error, true)) {
        b->error = error;
    }
    result->raced = !caught_signal;
}

static bool race_into(tune_run *run, const tune_candidate *candidates, int32_t count, tune_trials trials,
                      tune_result *results) {
    static const char *const LABELS[] = {"measuring", "searching", "refining ", "checking "};
    batch b = {.run = run, .candidates = candidates, .trials = trials, .results = results};
    int32_t total = count * trials.count;
    while (b.first_job < total && !caught_signal && !b.has_error) {
        cli_progress(LABELS[trials.stage], (double)run->spent / (double)run->budget);
        int32_t jobs = kwit_mini(total - b.first_job, (int32_t)run->threads * TRIALS_PER_THREAD);
        cli_pool_run(run->pool, run_trial, &b, (uint32_t)jobs);
        for (int32_t i = 0; i < jobs; i++) {
            run->spent += results[b.first_job++].raced ? run->goal->races_per_trial : 0;
        }
    }
    if (b.has_error) {
        return tune_fail(run, "a race stopped: %s", b.error.message);
    }
    return !caught_signal;
}

const tune_result *tune_race_candidates(tune_run *run, const tune_candidate *candidates, int32_t count,
                                        tune_trials trials) {
    tune_result *results = tune_take(run, (size_t)count * (size_t)trials.count, sizeof *results);
    return results && race_into(run, candidates, count, trials, results) ? results : NULL;
}

tune_result tune_mean(const tune_result *results, int32_t count) {
    tune_result mean = {.raced = true};
    for (int32_t i = 0; i < count; i++) {
        mean.raced = mean.raced && results[i].raced;
        mean.value += results[i].value / count;
        mean.loss += results[i].loss / count;
    }
    return mean;
}

/* For a run that is interrupted before its search has an answer. */
static void keep_best_raced(tune_run *run, const tune_point *points, int32_t count,
                            const tune_result *results, int32_t trials) {
    double lowest = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        tune_result mean = tune_mean(results + i * trials, trials);
        if (mean.raced && mean.loss < lowest) {
            lowest = mean.loss;
            run->best = points[i];
            run->has_best = true;
        }
    }
}

/* Values that load one at a time may still not load together. They lose, and are not an error. */
static bool load_points(tune_run *run, const tune_point *points, int32_t count, tune_candidate *candidates) {
    for (int32_t i = 0; i < count; i++) {
        kwit_error error;
        if (!tune_load_candidate(&run->subject, &points[i], &candidates[i], &error) &&
            error.status != KWIT_BAD_FILE) {
            return tune_fail(run, "%s no longer loads: %s", run->subject.path, error.message);
        }
    }
    return true;
}

const tune_result *tune_race_points(tune_run *run, const tune_point *points, int32_t count,
                                    tune_trials trials) {
    tune_candidate *candidates = tune_take(run, (size_t)count, sizeof *candidates);
    tune_result *results =
        candidates ? tune_take(run, (size_t)count * (size_t)trials.count, sizeof *results) : NULL;
    if (!results) {
        return NULL;
    }
    bool whole =
        load_points(run, points, count, candidates) && race_into(run, candidates, count, trials, results);
    for (int32_t i = 0; i < count; i++) {
        tune_free_candidate(&candidates[i]);
    }
    if (!run->has_best) {
        keep_best_raced(run, points, count, results, trials.count);
    }
    return whole ? results : NULL;
}

bool tune_race_round(tune_run *run, tune_search *search, int32_t trials, tune_point points[TUNE_POPULATION],
                     tune_result means[TUNE_POPULATION]) {
    tune_search_ask(search, points);
    tune_trials fresh = {&run->searched, TUNE_SEARCHING, search->round * trials, trials};
    const tune_result *results = tune_race_points(run, points, TUNE_POPULATION, fresh);
    if (!results) {
        return false;
    }
    double losses[TUNE_POPULATION];
    for (int32_t i = 0; i < TUNE_POPULATION; i++) {
        means[i] = tune_mean(results + i * trials, trials);
        losses[i] = means[i].loss;
    }
    tune_search_tell(search, losses);
    return true;
}

void tune_note_results(tune_trials trials, const tune_result *results) {
    for (int32_t i = 0; i < trials.count; i++) {
        cli_sample_add(&trials.tracks->found[(trials.first + i) % trials.tracks->courses.count],
                       results[i].value);
    }
}

bool tune_check(tune_run *run, int32_t count, double least, double most) {
    tune_trials trials = {&run->checked, TUNE_CHECKING, 0, count};
    uint64_t *motions = tune_take(run, (size_t)count, sizeof *motions);
    const tune_result *results = motions ? tune_race_points(run, &run->best, 1, trials) : NULL;
    if (!results) {
        return false;
    }
    if (isnan(results[0].value)) {
        return tune_fail(run, "the values that were found do not load together; narrow the ranges");
    }
    run->check = (cli_sample){.least = least, .most = most};
    for (int32_t i = 0; i < count; i++) {
        cli_sample_add(&run->check, results[i].value);
        motions[i] = results[i].motion;
    }
    run->check.evidence = cli_count_evidence(motions, (size_t)count, 0);
    tune_note_results(trials, results);
    return true;
}
