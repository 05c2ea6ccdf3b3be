/* Logs in degrees or in another game's axes, both for learning and for tracing a road, and GPX as a road. */
#include "cli/import/logs.h"

#include "cli/import/axes.h"
#include "cli/import/formats.h"
#include "cli/import/globe.h"
#include "cli/import/gpx.h"
#include "cli/import/road.h"

#include <stdlib.h>

enum {
    SAMPLES = 31 /* rows from which the middle of a log is found */
};

const char *const cli_latitude_names[] = {"latitude",         "lat",          "gps_latitude",
                                          "gps_lat",          "lat_deg",      "latitude_deg",
                                          "latitude_degrees", "position_lat", NULL};
const char *const cli_longitude_names[] = {
    "longitude",     "lon",     "lng",      "gps_longitude", "gps_lon",
    "gps_long",      "lon_deg", "long_deg", "longitude_deg", "longitude_degrees",
    "position_long", "long",    NULL};
static const char *const HEIGHT_NAMES[] = {"altitude", "elevation",    "alt",        "ele",
                                           "height",   "gps_altitude", "altitude_m", "elevation_m",
                                           "alt_m",    "height_m",     NULL};

typedef struct placing {
    kwit_loader *loader;
    const kwit_file *file;
    const kwit_source *track; /* whose origin the log is measured from */
    kwit_source *traced;      /* or, in its place, one that takes its origin from the log */
    bool was_in_degrees;
} placing;

/* A receiver with no fix gives 0, 0. */
static bool has_fix(kwit_vec3 degrees) {
    return cli_is_on_globe(degrees) && (degrees.x != 0 || degrees.y != 0);
}

static int compare_latitudes(const void *first, const void *second) {
    const kwit_vec3 *a = first;
    const kwit_vec3 *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* The fix with the median latitude, which is not a stray one. */
static bool find_middle(const placing *p, const kwit_lap_log *log, kwit_vec3 *middle) {
    kwit_vec3 fixes[SAMPLES];
    size_t count = 0;
    for (int64_t k = 0; k < SAMPLES; k++) {
        fixes[count] = log->rows[k * log->count / SAMPLES].position;
        count += has_fix(fixes[count]);
    }
    if (count == 0) {
        return kwit_fail(p->loader, KWIT_BAD_FILE, (kwit_origin){p->file, log->rows->line, 1},
                         "latitude %.9g, longitude %.9g is not a fix, and nor are the rest; give decimal "
                         "degrees, and check their order",
                         log->rows->position.y, log->rows->position.x);
    }
    qsort(fixes, count, sizeof *fixes, compare_latitudes);
    *middle = fixes[count / 2];
    return true;
}

static bool find_map(const placing *p, const kwit_lap_log *log, cli_map *map) {
    kwit_origin whole = {p->file, 0, 0};
    kwit_vec3 middle = {0};
    if (!p->traced && !p->track->on_globe) {
        return kwit_fail(
            p->loader, KWIT_BAD_FILE, whole,
            "the positions are latitudes and longitudes, and the track has no place on the globe; "
            "give it an 'origin', or trace one with 'kartwit track LOG --width 10 --yaml road.yaml'");
    }
    if (!find_middle(p, log, &middle)) {
        return false;
    }
    if (p->traced) {
        p->traced->on_globe = true;
        p->traced->origin = cli_globe_place(middle);
    }
    *map = cli_map_make(p->traced ? p->traced->origin : p->track->origin);
    double distance = cli_map_project(map, &middle);
    return distance <= CLI_MAP_REACH ||
           kwit_fail(
               p->loader, KWIT_BAD_FILE, whole,
               "the log was recorded over %.0f km from the track; give a track from the same place, and "
               "check the order of latitude and longitude",
               CLI_MAP_REACH / 1000);
}

static bool to_metres(void *user, kwit_lap_log *log) {
    placing *p = user;
    cli_map map;
    if (!find_map(p, log, &map)) {
        return false;
    }
    p->was_in_degrees = true;
    int32_t kept = 0;
    kwit_origin first_stray = KWIT_NOWHERE;
    for (int32_t i = 0; i < log->count; i++) {
        kwit_log_row row = log->rows[i];
        if (has_fix(row.position) && cli_map_project(&map, &row.position) <= CLI_MAP_REACH) {
            log->rows[kept++] = row;
        } else if (!first_stray.file) {
            first_stray = (kwit_origin){p->file, row.line, 1};
        }
    }
    if (first_stray.file) {
        kwit_warn(p->loader, first_stray,
                  "this point has no fix, or is far from the rest; such points are left out, %d in all",
                  (int)(log->count - kept));
    }
    log->count = kept;
    return kept >= 2 || kwit_fail(p->loader, KWIT_BAD_FILE, first_stray,
                                  "the log has fewer than two points with a fix; give it whole laps");
}

static bool read_csv(placing *p, int32_t racer, kwit_lap_log *log) {
    kwit_log_degrees degrees = {.names = {cli_longitude_names, cli_latitude_names, HEIGHT_NAMES},
                                .preferred = p->track && p->track->on_globe,
                                .to_metres = to_metres,
                                .user = p};
    return kwit_log_read_any(log, p->loader, p->file, racer, &degrees);
}

static bool take_timed_points(placing *p, const cli_gpx *gpx, kwit_lap_log *log) {
    if (gpx->timed < 2) {
        return kwit_fail(p->loader, KWIT_BAD_FILE, (kwit_origin){p->file, 0, 0},
                         "the points of this GPX file have no times, so it is a route and not a log; export "
                         "the recording with its times");
    }
    *log = (kwit_lap_log){.rows = gpx->log.rows, .has_height = gpx->log.has_height};
    for (int32_t i = 0; i < gpx->log.count; i++) {
        if (gpx->log.rows[i].time >= 0) {
            log->rows[log->count++] = gpx->log.rows[i];
        }
    }
    return to_metres(p, log);
}

static void turn_rows(kwit_lap_log *log, kwit_axes axes) {
    for (int32_t i = 0; i < log->count; i++) {
        log->rows[i].position = kwit_axes_in(axes, log->rows[i].position);
    }
}

static cli_box box_of_log(const kwit_lap_log *log) {
    cli_box box = CLI_EMPTY_BOX;
    for (int32_t i = 0; i < log->count; i++) {
        cli_box_add(&box, log->rows[i].position);
    }
    return box;
}

bool cli_read_log_for(kwit_loader *loader, const kwit_file *file, const kwit_track *track,
                      const cli_track_options *options, int32_t racer, kwit_lap_log *log) {
    placing p = {.loader = loader, .file = file, .track = track->source};
    cli_gpx gpx;
    if (!file || !(cli_is_gpx(file) ? cli_gpx_read(loader, file, &gpx) && take_timed_points(&p, &gpx, log)
                                    : read_csv(&p, racer, log))) {
        return false;
    }
    if (p.was_in_degrees) {
        log->has_height = false; /* a receiver's heights are too rough to tell whether it is on the road */
        return true;
    }
    const kwit_source_ribbon *road = track->source->ribbons;
    bool track_stands = cli_box_stands(cli_box_of((cli_points){road->points, road->count}));
    cli_import in = {loader, file, *options, NULL};
    turn_rows(log, cli_choose_axes(&in, !track_stands && cli_box_stands(box_of_log(log))));
    return true;
}

bool cli_road_from_csv_log(const cli_import *in) {
    placing p = {.loader = in->loader, .file = in->file, .traced = in->source};
    kwit_lap_log log;
    if (!read_csv(&p, -1, &log)) {
        return false;
    }
    if (!p.was_in_degrees) {
        turn_rows(&log, cli_choose_axes(in, cli_box_stands(box_of_log(&log))));
    }
    return cli_road_from_log(in, &log);
}

static bool road_from_routes(const cli_import *in, const cli_gpx *gpx) {
    cli_map_line *lines =
        kwit_loader_take(in->loader, &in->loader->scratch, (size_t)gpx->line_count, sizeof *lines);
    cli_points all;
    if (!lines || !cli_points_reserve(in, &all, (size_t)gpx->log.count)) {
        return false;
    }
    for (; all.count < gpx->log.count; all.count++) {
        all.items[all.count].at = gpx->log.rows[all.count].position;
    }
    for (int32_t i = 0; i < gpx->line_count; i++) {
        lines[i] = (cli_map_line){.points = {all.items + gpx->starts[i], gpx->starts[i + 1] - gpx->starts[i]},
                                  .lacks_heights = !gpx->log.has_height};
    }
    return cli_road_from_map(in, lines, gpx->line_count, "this GPX file");
}

bool cli_read_gpx(const cli_import *in) {
    cli_gpx gpx;
    if (!cli_gpx_read(in->loader, in->file, &gpx)) {
        return false;
    }
    in->source->name = gpx.name && *gpx.name ? gpx.name : in->source->name;
    bool is_recording = 2 * gpx.timed > gpx.log.count;
    if (!is_recording || in->options.width <= 0) {
        return in->options.width > 0
                   ? road_from_routes(in, &gpx)
                   : cli_refuse_widthless(in, (kwit_origin){in->file, 0, 0}, "this GPX file");
    }
    placing p = {.loader = in->loader, .file = in->file, .traced = in->source};
    kwit_lap_log log;
    return take_timed_points(&p, &gpx, &log) && cli_road_from_log(in, &log);
}
