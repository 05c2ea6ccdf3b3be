/* Tracks that have a name and need no file. */
#include "sim/named_tracks.h"

#include "generator/generator.h"

#include <string.h>

static const kwit_builtin *find_shipped(const char *name) {
    for (const kwit_builtin *file = sim_shipped_tracks; file->name; file++) {
        size_t stem = strcspn(file->name, ".");
        if (strcmp(file->name, name) == 0 || (strncmp(file->name, name, stem) == 0 && name[stem] == '\0')) {
            return file;
        }
    }
    return NULL;
}

bool sim_is_track_name(const char *name) {
    return gen_is_name(name) || find_shipped(name);
}

bool sim_means_named_track(const char *path, const kwit_host *host) {
    if (!sim_is_track_name(path)) {
        return false;
    }
    kwit_host quiet = kwit_host_resolve(host);
    quiet.report = NULL;
    kwit_loader probe = kwit_loader_begin(&quiet, NULL);
    (void)kwit_loader_read(&probe, path, KWIT_NOWHERE);
    return kwit_loader_end(&probe) == KWIT_IO_FAILED;
}

static bool read_recipe(kwit_loader *loader, const char *name, gen_recipe *recipe) {
    gen_range range;
    kwit_error fault;
    if (!gen_parse_name(name, &range, &fault)) {
        return kwit_fail(loader, fault.status, KWIT_NOWHERE, "%s", fault.message);
    }
    *recipe = range.first;
    return range.count == 1 ||
           kwit_fail(loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
                     "'%.80s' is a range of tracks, and one track is needed here; give one seed", name);
}

kwit_track *sim_create_named_track(const char *name, const kwit_host *host, kwit_error *error) {
    const kwit_builtin *file = find_shipped(name);
    if (file) {
        return kwit_track_parse(file->name, file->text, file->length, host, error);
    }
    kwit_loader loader = kwit_loader_begin(host, error);
    gen_recipe recipe = {0};
    bool valid = read_recipe(&loader, name, &recipe);
    (void)kwit_loader_end(&loader);
    return valid ? gen_create_track(recipe, host, error) : NULL;
}
