/* The tool's TRACK operand: a CSV file, a YAML track or a SuperTuxKart track folder; and what `kartwit track`
 * writes. */
#ifndef KWIT_CLI_TRACKS_H
#define KWIT_CLI_TRACKS_H

#include "track/source.h"

#include <kartwit/line.h>

#include <stdio.h>

/* NULL after telling the host's `report` why not. */
kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host);
/* Whether a path is a folder, or one of the XML files by which a SuperTuxKart track may be named too. */
bool cli_is_supertuxkart(const char *path);
/* False after reporting why not. */
bool cli_read_supertuxkart(kwit_loader *loader, const char *path, kwit_source *source);

typedef void cli_track_warning(void *user, const char *text);
/* Tells `warn` of all that will hurt the vehicle, which is in metres. `line` may be NULL. */
void cli_review_track(const kwit_track *track, const kwit_vehicle *vehicle, const kwit_line *line,
                      cli_track_warning *warn, void *user);

void cli_write_track_yaml(FILE *file, const kwit_source *source);
/* `line` may be NULL. False when memory runs out. */
bool cli_write_track_svg(FILE *file, const kwit_track *track, const kwit_line *line);

#endif
