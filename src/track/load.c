/* Tracks from files, from memory and from other tracks. */
#include "text/yaml.h"
#include "track/source.h"

#include <string.h>

static const char *base_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\') {
            name = path + 1;
        }
    }
    return name;
}

const char *kwit_track_name_of(kwit_loader *loader, const char *path) {
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    char *stem = kwit_loader_take(loader, &loader->scratch, length + 1, 1);
    if (stem) {
        memcpy(stem, name, length);
        stem[length] = '\0';
    }
    return stem;
}

kwit_track *kwit_track_read(kwit_loader *loader, const kwit_file *file) {
    const char *stem = file ? kwit_track_name_of(loader, file->path) : NULL;
    if (!stem) {
        return NULL;
    }
    kwit_source source = kwit_source_make(stem);
    bool read = kwit_is_yaml(file) ? kwit_source_read_yaml(loader, file, &source)
                                   : kwit_source_read_csv(loader, file, &source);
    return read ? kwit_track_build(loader, &source) : NULL;
}

kwit_track *kwit_track_load(const char *path, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    kwit_track *track = kwit_track_read(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE));
    kwit_loader_end(&loader);
    return track;
}

kwit_track *kwit_track_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                             kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    kwit_track *track = kwit_track_read(&loader, kwit_loader_adopt(&loader, name, data, length));
    kwit_loader_end(&loader);
    return track;
}

kwit_track *kwit_track_create_reversed(const kwit_track *track, kwit_error *error) {
    if (!track) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "there is no track to reverse; check that it loaded");
        return NULL;
    }
    kwit_loader loader = kwit_loader_begin(&track->arena.host, error);
    kwit_source *source = kwit_source_copy(&loader, &loader.scratch, track->source);
    kwit_track *reversed = NULL;
    if (source) {
        kwit_source_reverse(source);
        reversed = kwit_track_build(&loader, source);
    }
    kwit_loader_end(&loader);
    return reversed;
}
