/* Opens a TRACK operand of any kind. */
#include "cli/import/tracks.h"

#include "cli/import/supertuxkart.h"

static kwit_track *import(const char *path, const kwit_host *host) {
    kwit_loader loader = kwit_loader_begin(host, NULL);
    kwit_source source = kwit_source_make(path);
    kwit_track *track =
        cli_read_supertuxkart(&loader, path, &source) ? kwit_track_build(&loader, &source) : NULL;
    kwit_loader_end(&loader);
    return track;
}

kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host) {
    kwit_track *track = cli_is_supertuxkart(path) ? import(path, host) : kwit_track_load(path, host, NULL);
    if (!track || !reverse) {
        return track;
    }
    kwit_track *reversed = kwit_track_create_reversed(track, NULL);
    kwit_track_destroy(track);
    return reversed;
}
