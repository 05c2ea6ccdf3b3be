/* One track file that the tool is reading, and what its readers share. Each function returns false
 * after reporting why not. */
#ifndef KWIT_CLI_IMPORT_IMPORT_H
#define KWIT_CLI_IMPORT_IMPORT_H

#include "cli/import/tracks.h"
#include "style/log.h"
#include "track/source.h"

typedef struct cli_import {
    kwit_loader *loader;
    const kwit_file *file;
    cli_track_options options;
    kwit_source *source;
} cli_import;

/* Until they are projected, points on the globe hold the longitude in x and the latitude in y. */
typedef struct cli_points {
    kwit_source_point *items;
    int32_t count;
} cli_points;

/* Room for `most` points, and none yet. */
bool cli_points_reserve(const cli_import *in, cli_points *points, size_t most);
/* `what` names the file's content, as in "this GPX track". Always false. */
bool cli_refuse_widthless(const cli_import *in, kwit_origin at, const char *what);

#endif
