/* Tells from a table's columns what kind of road it holds, and reads a centre line or waypoints. */
#include "cli/import/formats.h"

#include "cli/import/axes.h"
#include "cli/import/borders.h"
#include "cli/import/foreign.h"
#include "cli/import/globe.h"
#include "cli/import/logs.h"
#include "cli/import/road.h"
#include "line/precise.h"
#include "track/table.h"

#include <string.h>

/* A log has more columns than a track, such as several heights, so this refuses nothing. */
typedef struct survey {
    bool has[KWIT_TRACK_FIELDS];
    int32_t border_columns;
    int32_t latitude, longitude; /* columns; -1 for none */
    bool has_metres, has_degrees, has_widths;
} survey;

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && !kwit_csv_same_name(name, *names)) {
        names++;
    }
    return *names != NULL;
}

static bool knows(void *user, const char *name) {
    (void)user;
    return kwit_track_field_of(name) >= 0 || cli_is_border_column(name) ||
           is_one_of(name, cli_latitude_names) || is_one_of(name, cli_longitude_names);
}

static bool open_table(kwit_csv *csv, kwit_loader *loader, const kwit_file *file) {
    kwit_csv_options options = {.knows = knows, .unit_rows = true, .most_rows = KWIT_MAX_TRACK_POINTS};
    return kwit_csv_open(csv, loader, file, &options);
}

static survey survey_names(const kwit_csv *csv) {
    survey s = {.latitude = kwit_csv_column(csv, cli_latitude_names),
                .longitude = kwit_csv_column(csv, cli_longitude_names)};
    for (int32_t i = 0; csv->names && i < csv->columns; i++) {
        int field = kwit_track_field_of(csv->names[i]);
        if (field >= 0) {
            s.has[field] = true;
        }
        s.border_columns += cli_is_border_column(csv->names[i]);
    }
    s.has_metres = s.has[KWIT_TRACK_X] && (s.has[KWIT_TRACK_Y] || s.has[KWIT_TRACK_Z]);
    s.has_degrees = s.latitude >= 0 && s.longitude >= 0;
    s.has_widths = s.has[KWIT_TRACK_WIDTH] || s.has[KWIT_TRACK_LEFT] || s.has[KWIT_TRACK_RIGHT];
    return s;
}

/* A table with no header is x, y and widths. This tells one that is plainly just positions, from a trial
 * reading as such. */
static bool check_headerless(const cli_import *in, kwit_csv *trial) {
    kwit_source source = kwit_source_make("");
    kwit_track_table table = kwit_track_table_make();
    table.width = 1;
    if (!kwit_track_table_read(trial, &table, &source) || table.columns[KWIT_TRACK_RIGHT] >= 0) {
        return true;
    }
    cli_points points = {source.ribbons->points, source.ribbons->count};
    int32_t above_zero = 0;
    for (int32_t i = 0; i < points.count; i++) {
        above_zero += points.items[i].at.z > 0;
    }
    kwit_origin at = {in->file, trial->header.line, 1};
    if (table.columns[KWIT_TRACK_Z] < 0) {
        return cli_refuse_widthless(in, at, "this table of x and y");
    }
    if (cli_box_stands(cli_box_of(points))) {
        return cli_refuse_widthless(in, at, "this looks like x, y and z with y up, and");
    }
    return 2 * above_zero > points.count || cli_refuse_widthless(in, at, "this looks like x, y and z, and");
}

/* The checks that need the rows read them from a table of their own, and report nothing of it. */
static bool check_rows(const cli_import *in, bool (*check)(const cli_import *in, kwit_csv *trial)) {
    kwit_loader quiet = kwit_loader_begin(NULL, NULL);
    kwit_csv trial;
    bool ok = !open_table(&trial, &quiet, in->file) || check(in, &trial);
    (void)kwit_loader_end(&quiet);
    return ok;
}

static bool check_not_cones(const cli_import *in, kwit_csv *trial) {
    return cli_check_not_cones(in->loader, trial);
}

/* A map's X and Y are often degrees. As metres, the whole road would be smaller than its width. */
static bool check_not_degrees(const cli_import *in, const kwit_csv *csv, cli_points points) {
    cli_box box = cli_box_of(points);
    kwit_vec3 size = d3_sub(box.high, box.low);
    double extent = fmax(size.x, size.y);
    double width = points.items->width[KWIT_LEFT] + points.items->width[KWIT_RIGHT];
    bool are_degrees = extent > 0 && extent < fmin(width, 1.0) &&
                       fmax(fabs(box.low.x), fabs(box.low.y)) <= 180.0 &&
                       fmin(fabs(box.low.x), fabs(box.low.y)) > extent;
    return !are_degrees ||
           kwit_fail(in->loader, KWIT_BAD_FILE, csv->header,
                     "these positions look like degrees, since in metres the road would be wider than it is "
                     "long; name their columns latitude and longitude");
}

/* A column named height or elevation is the height, whatever its values. */
static bool height_may_be_y(const kwit_csv *csv, const kwit_track_table *table) {
    int32_t column = table->columns[KWIT_TRACK_Z];
    return column >= 0 && (!csv->names || strpbrk(csv->names[column], "zZ"));
}

static bool read_centre_line(const cli_import *in, kwit_csv *csv, const survey *s) {
    kwit_track_table table = kwit_track_table_make();
    table.width = in->options.width;
    if (!kwit_track_table_find(csv, &table)) {
        return false;
    }
    bool in_degrees = s->has_degrees && !s->has_metres;
    if (in_degrees) {
        table.columns[KWIT_TRACK_X] = s->longitude;
        table.columns[KWIT_TRACK_Y] = s->latitude;
        table.scales[KWIT_TRACK_X] = table.scales[KWIT_TRACK_Y] = 1;
    }
    table.may_lack_y = !in_degrees && height_may_be_y(csv, &table);
    if (!kwit_track_table_read(csv, &table, in->source)) {
        return false;
    }
    cli_points points = {in->source->ribbons->points, in->source->ribbons->count};
    if (in_degrees && !cli_project_points(in, points)) {
        return false;
    }
    if (!in_degrees) {
        cli_turn_points(
            points, cli_choose_axes(in, height_may_be_y(csv, &table) && cli_box_stands(cli_box_of(points))));
        if (!check_not_degrees(in, csv, points)) {
            return false;
        }
    }
    if (!kwit_track_table_has_widths(&table)) {
        return cli_road_from_line(in, points, table.width);
    }
    kwit_source_judge_ends(in->loader, in->source, (kwit_origin){in->file, table.last_line, 1});
    return true;
}

bool cli_read_table(const cli_import *in) {
    kwit_csv csv;
    if (!open_table(&csv, in->loader, in->file) || !check_rows(in, check_not_cones)) {
        return false;
    }
    survey s = survey_names(&csv);
    bool has_positions = s.has_metres || s.has_degrees;
    bool is_centre_line = has_positions && s.has_widths;
    if (!is_centre_line && (s.border_columns > 1 || (has_positions && cli_side_column(&csv) >= 0))) {
        return cli_read_borders(in, &csv);
    }
    if (in->options.width <= 0 && has_positions && !s.has_widths) {
        return cli_refuse_widthless(in, csv.header,
                                    s.has_metres ? "this table of positions"
                                                 : "this table of latitudes and longitudes");
    }
    if (in->options.width <= 0 && !csv.names && !check_rows(in, check_headerless)) {
        return false;
    }
    bool is_log = in->options.width > 0 && !s.has_widths && kwit_log_has_times(&csv);
    return is_log ? cli_road_from_csv_log(in) : read_centre_line(in, &csv, &s);
}
