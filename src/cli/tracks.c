#include "cli/tracks.h"

kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host) {
    kwit_track *track = kwit_track_load(path, host, NULL);
    if (!track || !reverse) {
        return track;
    }
    kwit_track *reversed = kwit_track_reversed(track, NULL);
    kwit_track_destroy(track);
    return reversed;
}
