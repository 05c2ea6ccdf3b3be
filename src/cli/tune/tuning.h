/* One run of `kartwit tune`: its goal, its races and its budget. */
#ifndef KWIT_CLI_TUNE_TUNING_H
#define KWIT_CLI_TUNE_TUNING_H

#include "cli/pool.h"
#include "cli/trials/courses.h"
#include "cli/trials/interval.h"
#include "cli/tune/subject.h"

enum {
    TUNE_SENTENCE_BYTES = 1024
};

/* What one candidate did on one course with one seed. */
typedef struct tune_result {
    bool raced;
    bool finished; /* of a lap time: the racer got to the end */
    double value;  /* in the goal's unit */
    double loss;   /* lower is better; infinite for values that do not load */
    uint64_t motion;
} tune_result;

typedef struct tune_tracks {
    cli_courses courses;
    double *references; /* s; of a lap time, by course */
    cli_sample *found;  /* by course: how the answer did */
} tune_tracks;

/* Trials are numbered. Trial n is on course n modulo their count, and its seed depends on n and the stage
 * alone, so candidates meet the same luck and no two stages do. */
typedef enum tune_stage {
    TUNE_MEASURING,
    TUNE_SEARCHING,
    TUNE_REFINING,
    TUNE_CHECKING,
} tune_stage;

typedef struct tune_trials {
    tune_tracks *tracks;
    tune_stage stage;
    int32_t first, count;
} tune_trials;

typedef enum tune_verdict {
    TUNE_INTERRUPTED,
    TUNE_MET,
    TUNE_NEARLY, /* good enough to write, with a warning */
    TUNE_OUT_OF_REACH,
} tune_verdict;

typedef struct tune_run tune_run;

typedef struct tune_goal {
    const char *option; /* that asks for it */
    const char *column; /* what a result's value is */
    bool tunes_director;
    int32_t races_per_trial;
    int64_t usual_budget; /* races */
    /* Each says what is wrong and returns the exit code. The first needs no files. */
    int (*read)(tune_run *run);
    int (*prepare)(tune_run *run);
    int64_t (*least_budget)(const tune_run *run);
    /* Called on any thread. `reference` is the course's. */
    bool (*trial)(const tune_run *run, const tune_candidate *candidate, sim_desc race, double reference,
                  tune_result *result, kwit_error *error);
    /* Sets `best` as it goes, and ends with a verdict. False if it was stopped. */
    bool (*pursue)(tune_run *run);
} tune_goal;

struct tune_run {
    const cli_call *call;
    sim_assets assets;
    tune_subject subject;
    tune_tracks searched, checked;
    cli_pool *pool;
    int64_t seed, threads;
    int64_t budget, spent; /* races */

    const tune_goal *goal;
    double target;                   /* per cent: of the reference's lap time, or of races */
    int32_t best_place, worst_place; /* of the band */
    const char *other_path;          /* the reference or the rival */
    const kwit_behaviour *other;

    bool has_best;
    tune_point best;
    bool failed; /* and has said why */
    tune_verdict verdict;
    cli_sample check; /* of all the checked courses */
    char sentence[TUNE_SENTENCE_BYTES];
};

extern const tune_goal tune_lap_time_goal, tune_beat_goal, tune_places_goal;

/* racing.c. Those that race return NULL or false if the run has been interrupted or has failed. */

/* From the first call to the second, a signal only asks the run to stop. The second returns the signal, or 0.
 */
void tune_catch_signals(void);
int tune_release_signals(void);
/* Says why, and returns false. */
KWIT_PRINTF(2) bool tune_fail(tune_run *run, const char *format, ...);
/* Zeroed, and kept until the run ends. */
void *tune_take(tune_run *run, size_t count, size_t size);
/* Reads an option such as "109%". False after saying what is wrong. */
bool tune_read_percent(const tune_run *run, const char *option, double low, double high, double *percent);
/* Plays on to the end of a game, and notes its motion. False, with the cause in `error`, if the library
 * refused. */
bool tune_play(sim_game *game, tune_result *result, kwit_error *error);
/* The results are by candidate and then by trial. */
const tune_result *tune_race_candidates(tune_run *run, const tune_candidate *candidates, int32_t count,
                                        tune_trials trials);
const tune_result *tune_race_points(tune_run *run, const tune_point *points, int32_t count,
                                    tune_trials trials);
/* The mean value and loss. */
tune_result tune_mean(const tune_result *results, int32_t count);
/* Races one round of a search, with `trials` for each point, and gives the points and their means. */
bool tune_race_round(tune_run *run, tune_search *search, int32_t trials, tune_point points[TUNE_POPULATION],
                     tune_result means[TUNE_POPULATION]);
/* Adds results to their courses' `found`. */
void tune_note_results(tune_trials trials, const tune_result *results);
/* Races `best` on the checked courses, and fills `check`. A value lies from `least` to `most`. */
bool tune_check(tune_run *run, int32_t trials, double least, double most);

/* placings.c: for the goals whose results are finishing places, and so mostly luck. */
int64_t tune_least_for_placings(const tune_run *run);
bool tune_search_placings(tune_run *run, double least, double most);

/* report.c */
void tune_print_plan(const tune_run *run);
void tune_print_outcome(const tune_run *run, bool written);
void tune_write_answer(const tune_run *run, FILE *file);

#endif
