/* Opens a TRACK operand of any kind. */
#include "cli/import/tracks.h"

#include "cli/import/supertuxkart.h"
#include "sim/named_tracks.h"

static kwit_track *import(const char *path, const kwit_host *host) {
    kwit_loader loader = kwit_loader_begin(host, NULL);
    kwit_source source = kwit_source_make(path);
    kwit_track *track =
        cli_read_supertuxkart(&loader, path, &source) ? kwit_track_build(&loader, &source) : NULL;
    kwit_loader_end(&loader);
    return track;
}

static kwit_track *open_forwards(const char *path, const kwit_host *host) {
    if (cli_is_supertuxkart(path)) {
        return import(path, host);
    }
    if (sim_means_named_track(path, host)) {
        return sim_create_named_track(path, host, NULL);
    }
    return kwit_track_load(path, host, NULL);
}

kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host) {
    kwit_track *track = open_forwards(path, host);
    if (!track || !reverse) {
        return track;
    }
    kwit_track *reversed = kwit_track_create_reversed(track, NULL);
    kwit_track_destroy(track);
    return reversed;
}
