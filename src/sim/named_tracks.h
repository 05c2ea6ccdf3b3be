/* Tracks that have a name and need no file: the shipped ones ("quarry" or "quarry.yaml") and generated ones
 * ("generated:7+hills"). */
#ifndef KWIT_SIM_NAMED_TRACKS_H
#define KWIT_SIM_NAMED_TRACKS_H

#include "base/loader.h"

#include <kartwit/track.h>

/* The tracks of examples/tracks, built in. Ends with a NULL name. */
extern const kwit_builtin sim_shipped_tracks[];

/* Whether `name` has the form of one. It may also be a file's, and then the file wins. */
bool sim_is_track_name(const char *name);
/* Whether `path` is such a name, and no file that can be read has it. */
bool sim_means_named_track(const char *path, const kwit_host *host);
/* Returns NULL after reporting why. */
kwit_track *sim_create_named_track(const char *name, const kwit_host *host, kwit_error *error);

#endif
