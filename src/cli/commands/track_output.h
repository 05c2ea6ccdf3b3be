/* What `kartwit track` writes besides its summary: warnings and a drawing. */
#ifndef KWIT_CLI_COMMANDS_TRACK_OUTPUT_H
#define KWIT_CLI_COMMANDS_TRACK_OUTPUT_H

#include "track/source.h"

#include <kartwit/line.h>

#include <stdio.h>

typedef void cli_track_warning(void *user, const char *text);
/* Calls `warn` for each place that will give the vehicle trouble. The vehicle is in metres, and `line` may be
 * NULL. */
void cli_review_track(const kwit_track *track, const kwit_vehicle *vehicle, const kwit_line *line,
                      cli_track_warning *warn, void *user);

/* `line` may be NULL. Returns false when memory runs out. */
bool cli_write_track_svg(FILE *file, const kwit_track *track, const kwit_line *line);

#endif
