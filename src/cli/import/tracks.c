/* Opens a TRACK operand of any kind. */
#include "cli/import/tracks.h"

#include "cli/import/foreign.h"
#include "cli/import/formats.h"
#include "cli/import/gpx.h"
#include "cli/import/supertuxkart.h"
#include "sim/named_tracks.h"
#include "text/yaml.h"

#include <string.h>

#define LEAST_WIDTH 0.01 /* m */

bool cli_read_track_options(const cli_call *call, cli_track_options *options) {
    static const struct {
        const char *name;
        kwit_axes axes;
    } AXES[] = {{"z-up", KWIT_AXES_Z_UP},   {"y-up", KWIT_AXES_Y_UP},     {"godot", KWIT_AXES_GODOT},
                {"unity", KWIT_AXES_UNITY}, {"unreal", KWIT_AXES_UNREAL}, {"screen", KWIT_AXES_2D_SCREEN}};
    double width = 0;
    if (!cli_number(call, "--width", LEAST_WIDTH, KWIT_MAX_WIDTH, &width)) {
        return false;
    }
    *options = (cli_track_options){.width = (float)width};
    const char *axes = cli_text(call, "--axes", NULL);
    for (size_t i = 0; axes && i < KWIT_COUNT(AXES); i++) {
        if (strcmp(axes, AXES[i].name) == 0) {
            options->has_axes = true;
            options->axes = AXES[i].axes;
        }
    }
    return !axes || options->has_axes ||
           cli_call_error(call, "--axes cannot be '%s'; give z-up, y-up, unity, unreal or screen", axes);
}

static bool read_yaml(const cli_import *in) {
    in->source->default_width = in->options.width;
    return cli_check_yaml_is_track(in->loader, in->file) &&
           kwit_source_read_yaml(in->loader, in->file, in->source);
}

static bool read_source(const cli_import *in) {
    const kwit_file *file = in->file;
    if (cli_is_gpx(file)) {
        return cli_read_gpx(in);
    }
    if (!kwit_is_yaml_path(file->path) && cli_is_geojson(file)) {
        return cli_read_geojson(in);
    }
    if (!cli_check_not_foreign(in->loader, file)) {
        return false;
    }
    if (cli_is_supertuxkart(file->path)) {
        return cli_read_supertuxkart(in->loader, file->path, in->source);
    }
    return kwit_is_yaml(file) ? read_yaml(in) : cli_read_table(in);
}

/* An option that the file had no use for must not seem to have worked. */
static void warn_of_unused_width(const cli_import *in) {
    const float *first = in->source->ribbons->points->width;
    if (in->options.width > 0 && first[KWIT_LEFT] + first[KWIT_RIGHT] != in->options.width) {
        kwit_warn(in->loader, (kwit_origin){in->file, 0, 0},
                  "the file has widths of its own, and they are kept; leave out --width, or remove them");
    }
}

static kwit_track *build_from(kwit_loader *loader, const kwit_file *file, const cli_track_options *options) {
    const char *name = file ? kwit_track_name_of(loader, file->path) : NULL;
    kwit_source source = kwit_source_make(name);
    cli_import in = {loader, file, *options, &source};
    if (!name || !read_source(&in)) {
        return NULL;
    }
    warn_of_unused_width(&in);
    return kwit_track_build(loader, &source);
}

static kwit_track *import_folder(kwit_loader *loader, const char *path) {
    kwit_source source = kwit_source_make(path);
    return cli_read_supertuxkart(loader, path, &source) ? kwit_track_build(loader, &source) : NULL;
}

static kwit_track *open_forwards(const char *path, const cli_track_options *options, const kwit_host *host) {
    bool is_folder = cli_is_supertuxkart(path) && !kwit_has_extension(path, ".xml");
    if (!is_folder && sim_means_named_track(path, host)) {
        return sim_create_named_track(path, host, NULL);
    }
    kwit_loader loader = kwit_loader_begin(host, NULL);
    kwit_track *track = NULL;
    if (is_folder) {
        track = import_folder(&loader, path);
    } else if (cli_check_track_name(&loader, path)) {
        track = build_from(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE), options);
    }
    kwit_loader_end(&loader);
    return track;
}

kwit_track *cli_open_track_with(const char *path, bool reverse, const cli_track_options *options,
                                const kwit_host *host) {
    kwit_track *track = open_forwards(path, options, host);
    if (!track || !reverse) {
        return track;
    }
    kwit_track *reversed = kwit_track_create_reversed(track, NULL);
    kwit_track_destroy(track);
    return reversed;
}

kwit_track *cli_open_track(const char *path, bool reverse, const kwit_host *host) {
    return cli_open_track_with(path, reverse, &(cli_track_options){0}, host);
}

kwit_track *cli_parse_track(const kwit_file *file, const kwit_host *host) {
    kwit_loader loader = kwit_loader_begin(host, NULL);
    kwit_track *track = build_from(&loader, file, &(cli_track_options){0});
    kwit_loader_end(&loader);
    return track;
}
