/* The mean lap of a path that goes round several times, as a log does. */
#ifndef KWIT_CLI_IMPORT_TRACE_H
#define KWIT_CLI_IMPORT_TRACE_H

#include "cli/import/import.h"

typedef struct cli_tracing {
    double width;       /* m; the road's, by which everything is measured */
    int32_t least_laps; /* with fewer, nothing is traced */
    bool trust_heights; /* a pass at another height is on another road */

    int32_t laps; /* that were averaged; 0 if nothing was traced */
    cli_points lap;
    bool sparse; /* its points are so far apart that they need a spline */
} cli_tracing;

/* Fills the second part of `tracing`. False after reporting that there is no memory. */
bool cli_trace_lap(const cli_import *in, cli_points path, cli_tracing *tracing);

#endif
