/* A road from a table of centre points and widths. */
#include "track/table.h"

#include <string.h>

#define MOST_BANK 360.0 /* degrees */

/* Names are compared by their letters alone, and may end in a unit. */
static const struct {
    const char *title;
    const char *names[12];
} fields[KWIT_TRACK_FIELDS] = {
    {"x",
     {"x", "east", "easting", "pos x", "position x", "x pos", "centre x", "center x", "x centre",
      "x center"}},
    {"y",
     {"y", "north", "northing", "pos y", "position y", "y pos", "centre y", "center y", "y centre",
      "y center"}},
    {"the height",
     {"z", "height", "elevation", "altitude", "alt", "pos z", "position z", "z pos", "centre z", "center z"}},
    {"the right width",
     {"right", "right width", "width right", "w tr right", "w right", "right w", "wr", "track width right"}},
    {"the left width",
     {"left", "left width", "width left", "w tr left", "w left", "left w", "wl", "track width left"}},
    {"the width", {"width", "w", "track width", "road width", "total width", "full width", "w tr"}},
    {"the banking", {"bank", "banking", "bank deg", "banking deg"}},
};

static const struct {
    const char *name;
    double metres;
} units[] = {
    {"m", 1},     {"metres", 1},  {"meters", 1},    {"cm", 0.01},   {"mm", 0.001},
    {"km", 1000}, {"ft", 0.3048}, {"feet", 0.3048}, {"yd", 0.9144},
};

/* m in the unit that a word names, or 0. */
static double unit_size(const char *word) {
    for (size_t i = 0; i < KWIT_COUNT(units); i++) {
        if (kwit_csv_same_name(word, units[i].name)) {
            return units[i].metres;
        }
    }
    return 0;
}

double kwit_name_without_unit(const char *name, char stem[KWIT_STEM_BYTES]) {
    size_t length = strlen(name);
    size_t cut = length;
    while (cut > 0 && !strchr("_ ([/", name[cut - 1])) {
        cut--;
    }
    double unit = cut > 0 ? unit_size(name + cut) : 0;
    length = unit > 0 ? cut : length;
    memset(stem, 0, KWIT_STEM_BYTES);
    memcpy(stem, name, length < KWIT_STEM_BYTES ? length : KWIT_STEM_BYTES - 1);
    return unit > 0 ? unit : 1;
}

double kwit_column_scale(const kwit_csv *csv, int32_t column) {
    char stem[KWIT_STEM_BYTES];
    double unit_below = csv->units ? unit_size(csv->units[column]) : 0;
    return unit_below > 0 ? unit_below : kwit_name_without_unit(csv->names[column], stem);
}

int kwit_track_field_of(const char *name) {
    char stem[KWIT_STEM_BYTES];
    (void)kwit_name_without_unit(name, stem);
    for (int field = 0; field < KWIT_TRACK_FIELDS; field++) {
        for (const char *const *known = fields[field].names; *known; known++) {
            if (kwit_csv_same_name(stem, *known)) {
                return field;
            }
        }
    }
    return -1;
}

static bool knows(void *user, const char *name) {
    (void)user;
    return kwit_track_field_of(name) >= 0;
}

kwit_track_table kwit_track_table_make(void) {
    kwit_track_table table = {0};
    for (int field = 0; field < KWIT_TRACK_FIELDS; field++) {
        table.columns[field] = -1;
        table.scales[field] = 1;
    }
    return table;
}

bool kwit_track_table_has_widths(const kwit_track_table *table) {
    const int32_t *columns = table->columns;
    return columns[KWIT_TRACK_LEFT] >= 0 || columns[KWIT_TRACK_RIGHT] >= 0 || columns[KWIT_TRACK_WIDTH] >= 0;
}

/* The width column to ask for, when a table has too few. */
static int missing_width(const int32_t *columns) {
    if (columns[KWIT_TRACK_LEFT] >= 0) {
        return KWIT_TRACK_RIGHT;
    }
    return columns[KWIT_TRACK_RIGHT] >= 0 ? KWIT_TRACK_LEFT : KWIT_TRACK_WIDTH;
}

bool kwit_track_table_find(const kwit_csv *csv, kwit_track_table *table) {
    for (int32_t column = 0; csv->names && column < csv->columns; column++) {
        int field = kwit_track_field_of(csv->names[column]);
        if (field < 0) {
            continue;
        }
        if (table->columns[field] >= 0) {
            return kwit_fail(csv->loader, KWIT_BAD_FILE, kwit_csv_name_at(csv, column),
                             "both '%s' and '%s' could be %s; remove or rename one",
                             csv->names[table->columns[field]], csv->names[column], fields[field].title);
        }
        table->columns[field] = column;
        table->scales[field] = kwit_column_scale(csv, column);
    }
    return true;
}

static bool check_named_columns(const kwit_csv *csv, const kwit_track_table *table) {
    const int32_t *columns = table->columns;
    if (columns[KWIT_TRACK_X] < 0 || (columns[KWIT_TRACK_Y] < 0 && !table->may_lack_y)) {
        return kwit_fail(
            csv->loader, KWIT_BAD_FILE, csv->header,
            "no column is named %s; name the columns x, y, right_width and left_width, in metres "
            "with x east and y north",
            columns[KWIT_TRACK_X] < 0 ? "x" : "y");
    }
    bool needs_widths = table->width <= 0 || kwit_track_table_has_widths(table);
    if (needs_widths && (columns[KWIT_TRACK_LEFT] < 0 || columns[KWIT_TRACK_RIGHT] < 0) &&
        columns[KWIT_TRACK_WIDTH] < 0) {
        return kwit_fail(csv->loader, KWIT_BAD_FILE, csv->header,
                         "no column gives %s; add right_width and left_width, or one column named width",
                         fields[missing_width(columns)].title);
    }
    return true;
}

/* `csv` is on its first row. */
static bool lay_out_by_place(const kwit_csv *csv, kwit_track_table *table) {
    int32_t count = csv->columns;
    while (count > 0 && csv->cells[count - 1].length == 0) {
        count--;
    }
    table->columns[KWIT_TRACK_X] = 0;
    table->columns[KWIT_TRACK_Y] = 1;
    if (table->width > 0 && (count == 2 || count == 3)) {
        table->columns[KWIT_TRACK_Z] = count == 3 ? 2 : -1;
        return true;
    }
    table->columns[count == 3 ? KWIT_TRACK_WIDTH : KWIT_TRACK_RIGHT] = 2;
    table->columns[KWIT_TRACK_LEFT] = count == 3 ? -1 : 3;
    return count == 3 || count == 4 ||
           kwit_fail(csv->loader, KWIT_BAD_FILE, csv->header,
                     "with no header, %d columns could mean anything; give x, y, right width and left width, "
                     "or add a row that names the columns (x, y, z, width, right_width, left_width)",
                     (int)count);
}

static bool lay_out(const kwit_csv *csv, kwit_track_table *table) {
    return csv->names ? check_named_columns(csv, table) : lay_out_by_place(csv, table);
}

static double largest_value(int field) {
    if (field <= KWIT_TRACK_Z) {
        return KWIT_MAX_COORDINATE;
    }
    return field == KWIT_TRACK_BANK ? MOST_BANK : KWIT_MAX_WIDTH;
}

static bool read_point(const kwit_csv *csv, const kwit_track_table *table, kwit_source_point *point) {
    double values[KWIT_TRACK_FIELDS] = {[KWIT_TRACK_WIDTH] = table->width};
    for (int field = 0; field < KWIT_TRACK_FIELDS; field++) {
        int32_t column = table->columns[field];
        if (column < 0) {
            continue;
        }
        if (!kwit_csv_number(csv, column, &values[field])) {
            return false;
        }
        values[field] *= table->scales[field];
        double high = largest_value(field);
        double low = field <= KWIT_TRACK_Z || field == KWIT_TRACK_BANK ? -high : 0;
        if (values[field] < low || values[field] > high) {
            return kwit_fail(csv->loader, KWIT_BAD_FILE, kwit_csv_at(csv, column),
                             "%s is %g; give a value from %g to %g", fields[field].title, values[field], low,
                             high);
        }
    }
    bool sides = table->columns[KWIT_TRACK_LEFT] >= 0 && table->columns[KWIT_TRACK_RIGHT] >= 0;
    *point = (kwit_source_point){
        .at = {values[KWIT_TRACK_X], values[KWIT_TRACK_Y], values[KWIT_TRACK_Z]},
        .width = {(float)(sides ? values[KWIT_TRACK_LEFT] : 0.5 * values[KWIT_TRACK_WIDTH]),
                  (float)(sides ? values[KWIT_TRACK_RIGHT] : 0.5 * values[KWIT_TRACK_WIDTH])},
        .bank = (float)values[KWIT_TRACK_BANK]};
    return point->width[0] + point->width[1] > 0 ||
           kwit_fail(csv->loader, KWIT_BAD_FILE,
                     kwit_csv_at(csv, table->columns[sides ? KWIT_TRACK_RIGHT : KWIT_TRACK_WIDTH]),
                     "the road has no width here; give it one above 0");
}

bool kwit_track_table_read(kwit_csv *csv, kwit_track_table *table, kwit_source *source) {
    kwit_loader *loader = csv->loader;
    kwit_source_ribbon *road = kwit_loader_take(loader, &loader->scratch, 1, sizeof *road);
    kwit_source_point *points = kwit_loader_take(loader, &loader->scratch, csv->most_rows, sizeof *points);
    if (!road || !points) {
        return false;
    }
    *road = (kwit_source_ribbon){.name = "main", .at = csv->header, .points = points, .parents = {-1, -1}};
    source->ribbons = road;
    source->ribbon_count = 1;
    while (kwit_csv_next(csv)) {
        if ((road->count == 0 && !lay_out(csv, table)) || !read_point(csv, table, &points[road->count++])) {
            return false;
        }
        table->last_line = csv->line;
    }
    if (csv->failed) {
        return false;
    }
    if (road->count < 3) {
        return kwit_fail(
            loader, KWIT_BAD_FILE, csv->header,
            "a track needs at least 3 rows of x, y, right width and left width, and this has %d; "
            "list the centre line's points in driving order",
            (int)road->count);
    }
    return true;
}

bool kwit_source_read_csv(kwit_loader *loader, const kwit_file *file, kwit_source *source) {
    kwit_csv csv;
    kwit_csv_options options = {.knows = knows, .unit_rows = true, .most_rows = KWIT_MAX_TRACK_POINTS};
    kwit_track_table table = kwit_track_table_make();
    if (!kwit_csv_open(&csv, loader, file, &options) || !kwit_track_table_find(&csv, &table) ||
        !kwit_track_table_read(&csv, &table, source)) {
        return false;
    }
    kwit_source_judge_ends(loader, source, (kwit_origin){file, table.last_line, 1});
    return true;
}
