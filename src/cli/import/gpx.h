/* The points of a GPX file's tracks, or else of its routes. */
#ifndef KWIT_CLI_IMPORT_GPX_H
#define KWIT_CLI_IMPORT_GPX_H

#include "cli/import/map_lines.h"

typedef struct cli_gpx {
    kwit_lap_log log; /* in degrees; a point with no time has a negative one */
    int32_t timed;    /* points that have a time */
    /* Where each track or route starts in the log, and after them its end. */
    int32_t starts[CLI_MOST_MAP_LINES + 1];
    int32_t line_count;
    const char *name; /* of the first of them; may be NULL */
} cli_gpx;

bool cli_is_gpx(const kwit_file *file);
/* Reads at least two points, or reports why not. */
bool cli_gpx_read(kwit_loader *loader, const kwit_file *file, cli_gpx *gpx);

#endif
