/* A series: one field, raced over a range of seeds on each of some tracks. It can be printed, saved, and
 * merged with others. */
#ifndef KWIT_CLI_SERIES_SERIES_H
#define KWIT_CLI_SERIES_SERIES_H

#include "cli/trials/courses.h"
#include "cli/trials/interval.h"
#include "cli/trials/seeds.h"

enum {
    SERIES_VERSION = 1, /* of the JSON */
    SERIES_MOST_RACERS = 1000,
    SERIES_SECTORS = 10, /* equal parts of a lap */
};

/* What is added up for each racer. All are whole numbers, so the order of adding changes nothing. */
typedef enum series_sum {
    SERIES_FINISHES,
    SERIES_LAPS,
    SERIES_LAP_MS,
    SERIES_PASSES_MADE,
    SERIES_PASSES_LOST,
    SERIES_LEADS_TAKEN,
    SERIES_HITS_GIVEN,
    SERIES_HITS_TAKEN,
    SERIES_CONTACTS,
    SERIES_RESETS,
    SERIES_SUMS,
} series_sum;

extern const char *const series_sum_keys[SERIES_SUMS];

typedef struct series_tally {
    double sums[SERIES_SUMS];
    double best_lap_ms; /* 0 for none */
    double sector_ms[SERIES_SECTORS], sector_runs[SERIES_SECTORS];
} series_tally;

/* One range of seeds on one track. */
typedef struct series_heat {
    const char *track;
    uint64_t setup; /* a hash of the track and the racing lines: heats that share it are alike */
    double length;  /* m */
    cli_seeds seeds;
    uint64_t *motions;     /* by seed: the race's hash */
    int32_t *places;       /* by seed, and then by racer */
    series_tally *tallies; /* by racer */
} series_heat;

/* Heats with the same setup are next to each other, in the order of their seeds. */
typedef struct series {
    uint64_t field;     /* a hash of the racers' files and the rules */
    const char **names; /* by racer */
    int32_t racer_count;
    series_heat *heats;
    int32_t heat_count;
} series;

/* Where on one track a racer is slower than the quickest one there. */
typedef struct series_loss {
    const series_heat *heat;
    int32_t sector;
    double seconds; /* each time through */
} series_loss;

enum {
    SERIES_WORST_LOSSES = 3
};

typedef struct series_racer {
    series_tally total;
    double *place_counts; /* by place, from the first */
    cli_sample places;
    cli_interval interval;                  /* of the mean place */
    double lost_seconds;                    /* a lap, in all sectors, as a mean over the tracks */
    series_loss worst[SERIES_WORST_LOSSES]; /* the largest first; a NULL heat where there are fewer */
} series_racer;

typedef struct series_summary {
    double races, evidence;
    int32_t tracks;
    int64_t seeds; /* different ones */
    double lead_changes;
    series_racer *racers;
} series_summary;

/* tally.c */
void series_tally_add(series_tally *sum, const series_tally *more);
/* Needs the heat's seeds. False if memory runs out. */
bool series_make_room(series_heat *heat, int32_t racer_count, kwit_arena *arena);

/* marshal.c: runs one race, and fills a place and a tally for each racer. False with the cause in `error`. */
bool series_race(const sim_desc *race, uint64_t *motion, int32_t *places, series_tally *tallies,
                 kwit_error *error);

/* run.c: false after saying what went wrong. The series' memory belongs to the assets. */
bool series_run(const cli_courses *courses, cli_seeds seeds, int32_t threads, sim_assets *assets,
                series *out);

/* summary.c: false if memory runs out. */
bool series_summarise(const series *s, kwit_arena *arena, series_summary *summary);

/* print.c: as tables, or as JSON under --json. Returns the exit code. */
int series_print(const cli_call *call, const series *s);

/* merge.c: adds up the JSON in the call's operands and prints it. Returns the exit code. */
int series_merge(const cli_call *call);

#endif
