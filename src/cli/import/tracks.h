/* The tool's TRACK operand: a CSV file, a YAML track, a SuperTuxKart track folder, or the name of a shipped
 * or a generated track. */
#ifndef KWIT_CLI_IMPORT_TRACKS_H
#define KWIT_CLI_IMPORT_TRACKS_H

#include <kartwit/track.h>

/* Returns NULL after telling the host's `report` why. */
kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host);

#endif
