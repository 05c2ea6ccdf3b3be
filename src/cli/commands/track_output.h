/* What `kartwit track` and `kartwit check` say of a track that has loaded: warnings and a drawing. */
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

/* Whether the main road is plainly not a centre line. If so, `text` says why. */
bool cli_doubt_centre_line(const kwit_track *track, char *text, size_t size);
/* Has the stock racer drive a lap of the reference game alone. False after reporting where it was stranded.
 * A clumsy vehicle may fall off a sound road, so the caller says whether a fall is the road's fault. */
bool cli_try_a_lap(kwit_loader *loader, kwit_origin origin, const kwit_track *track,
                   const kwit_vehicle *vehicle, const kwit_line *line, bool falls_count);

/* `line` may be NULL. Returns false when memory runs out. */
bool cli_write_track_svg(FILE *file, const kwit_track *track, const kwit_line *line);

#endif
