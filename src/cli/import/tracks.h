/* The tool's TRACK operand: a YAML, CSV, GeoJSON or GPX file, a SuperTuxKart track folder, or the name of a
 * shipped or a generated track. */
#ifndef KWIT_CLI_IMPORT_TRACKS_H
#define KWIT_CLI_IMPORT_TRACKS_H

#include "base/loader.h"
#include "cli/cli.h"

#include <kartwit/track.h>

/* What a file may not say of itself. All zero for nothing. */
typedef struct cli_track_options {
    float width; /* m */
    bool has_axes;
    kwit_axes axes;
} cli_track_options;

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_TRACK_OPTIONS \
    {"--width", "METRES", "The road's width, for a file that has none"}, \
    {"--axes", "NAME", "The axes of a CSV file: z-up, y-up (as in Godot), unity, unreal or screen"}
/* clang-format on */

/* Reads those options. False after saying what is wrong. */
bool cli_read_track_options(const cli_call *call, cli_track_options *options);

/* Each returns NULL after telling the host's `report` why. */
kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host);
kwit_track *cli_open_track_with(const char *path, bool reverse, const cli_track_options *options,
                                const kwit_host *host);
/* For a file that has been read, which may have been a pipe. */
kwit_track *cli_parse_track(const kwit_file *file, const kwit_host *host);

#endif
