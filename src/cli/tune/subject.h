/* The file that is tuned, and the short files that extend it. Each candidate is loaded from the very text
 * that would be written for it. */
#ifndef KWIT_CLI_TUNE_SUBJECT_H
#define KWIT_CLI_TUNE_SUBJECT_H

#include "cli/tune/knobs.h"
#include "sim/assets.h"

typedef struct tune_subject {
    const char *path, *output;
    bool is_director;
    char base[KWIT_MAX_PATH_BYTES + 1]; /* `path`, as the output names it */
    kwit_host host;                     /* which reports nothing */
    tune_knobs knobs;
} tune_subject;

/* One of the two, or neither if the values do not load. */
typedef struct tune_candidate {
    kwit_behaviour *behaviour;
    kwit_director *director;
} tune_candidate;

/* Needs `path`, `output` and `is_director`. Reads the knobs, and returns the exit code. */
int tune_open_subject(const cli_call *call, sim_assets *assets, tune_subject *subject);
/* Loads both ends of each range. False after saying what is wrong. */
bool tune_try_ranges(const cli_call *call, const tune_subject *subject);
/* Writes the file for a point. False if the sink fails. */
bool tune_write_subject(kwit_sink sink, const tune_subject *subject, const tune_point *point);
/* False, with the cause in `error`, if it does not load. */
bool tune_load_candidate(const tune_subject *subject, const tune_point *point, tune_candidate *candidate,
                         kwit_error *error);
void tune_free_candidate(tune_candidate *candidate);

#endif
