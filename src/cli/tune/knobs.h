/* The parameters that a search may change, and their ranges. */
#ifndef KWIT_CLI_TUNE_KNOBS_H
#define KWIT_CLI_TUNE_KNOBS_H

#include "cli/cli.h"
#include "cli/tune/search.h"
#include "utility/tree.h"

typedef struct tune_knob {
    const char *name;
    double low, high;
    double step;     /* between the values that it may take */
    double grid;     /* a value that is a whole number of steps from all the others */
    double original; /* in the file; it may lie outside the range */
    bool idle;       /* it changes nothing, so it keeps its value and is not written */
} tune_knob;

typedef struct tune_knobs {
    tune_knob items[TUNE_MOST_KNOBS];
    int32_t count;
} tune_knobs;

/* Reads every --vary, as parameters of `file`, whose path is `path`. False after saying what is wrong. */
bool tune_read_knobs(const cli_call *call, const char *path, const kwit_behaviour *file, tune_knobs *knobs);
/* Reads "LO..HI". */
bool tune_parse_range(const char *text, size_t length, double *low, double *high);
/* The value at a share of the way along its range. It is rounded, so that what is raced is what is written.
 */
double tune_knob_value(const tune_knob *knob, double share);
/* The point that is nearest to the file's own values. */
tune_point tune_original_point(const tune_knobs *knobs);

#endif
