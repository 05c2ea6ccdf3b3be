#include "cli/import/borders.h"

#include "cli/import/axes.h"
#include "cli/import/globe.h"
#include "cli/import/road.h"
#include "track/table.h"

#include <string.h>

/* The first two sides are KWIT_LEFT and KWIT_RIGHT. */
enum {
    INNER = 2,
    OUTER,
    SIDES,
    NONE = -1,
};

enum {
    X,
    Y,
    Z,
    LONGITUDE,
    LATITUDE,
    AXES,
};

static const char *const SIDE_NAMES[SIDES] = {"left", "right", "inner", "outer"};
static const char *const AXIS_NAMES[AXES] = {"x", "y", "z", "longitude", "latitude"};

typedef struct word {
    const char *text;
    int side, axis;
} word;

/* A name is made of these, in any order. A word comes before any other that it starts with. */
static const word WORDS[] = {
    {"left", KWIT_LEFT, NONE},
    {"right", KWIT_RIGHT, NONE},
    {"inner", INNER, NONE},
    {"inside", INNER, NONE},
    {"outer", OUTER, NONE},
    {"outside", OUTER, NONE},
    {"longitude", NONE, LONGITUDE},
    {"long", NONE, LONGITUDE},
    {"lon", NONE, LONGITUDE},
    {"lng", NONE, LONGITUDE},
    {"latitude", NONE, LATITUDE},
    {"lat", NONE, LATITUDE},
    {"easting", NONE, X},
    {"east", NONE, X},
    {"northing", NONE, Y},
    {"north", NONE, Y},
    {"height", NONE, Z},
    {"elevation", NONE, Z},
    {"altitude", NONE, Z},
    {"alt", NONE, Z},
    {"x", NONE, X},
    {"y", NONE, Y},
    {"z", NONE, Z},
    {"border", NONE, NONE},
    {"boundary", NONE, NONE},
    {"bound", NONE, NONE},
    {"edge", NONE, NONE},
    {"side", NONE, NONE},
    {"track", NONE, NONE},
    {"position", NONE, NONE},
    {"pos", NONE, NONE},
    {"deg", NONE, NONE},
    {"l", KWIT_LEFT, NONE},
    {"r", KWIT_RIGHT, NONE},
};

/* The side and the axis that a name holds. Both are NONE if it holds anything else, or either twice. */
static word meaning_of(const char *name) {
    const word nothing = {name, NONE, NONE};
    char stem[KWIT_STEM_BYTES];
    char plain[KWIT_STEM_BYTES];
    (void)kwit_name_without_unit(name, stem);
    (void)kwit_csv_plain_name(plain, sizeof plain, stem);
    word meaning = nothing;
    for (const char *rest = plain; *rest;) {
        const word *next = WORDS;
        while (next < WORDS + KWIT_COUNT(WORDS) && strncmp(rest, next->text, strlen(next->text)) != 0) {
            next++;
        }
        if (next == WORDS + KWIT_COUNT(WORDS) || (next->side != NONE && meaning.side != NONE) ||
            (next->axis != NONE && meaning.axis != NONE)) {
            return nothing;
        }
        meaning.side = kwit_maxi(meaning.side, next->side);
        meaning.axis = kwit_maxi(meaning.axis, next->axis);
        rest += strlen(next->text);
    }
    return meaning;
}

bool cli_is_border_column(const char *name) {
    word meaning = meaning_of(name);
    return meaning.side != NONE && meaning.axis != NONE;
}

int32_t cli_side_column(const kwit_csv *csv) {
    return kwit_csv_column(csv, (const char *const[]){"side", "border", "edge", "boundary", NULL});
}

typedef struct border {
    int32_t columns[AXES]; /* NONE where there is none */
    double scales[AXES];
    bool in_degrees;
    cli_points points;
} border;

typedef struct reader {
    const cli_import *in;
    kwit_csv *csv;
    int32_t side_column; /* NONE if the borders have columns of their own */
    border borders[SIDES];
} reader;

static bool claim_column(const reader *r, border *b, int axis, int32_t column) {
    if (b->columns[axis] != NONE) {
        return kwit_fail(r->in->loader, KWIT_BAD_FILE, kwit_csv_name_at(r->csv, column),
                         "both '%s' and '%s' could be a border's %s; remove or rename one",
                         r->csv->names[b->columns[axis]], r->csv->names[column], AXIS_NAMES[axis]);
    }
    b->columns[axis] = column;
    b->scales[axis] = kwit_column_scale(r->csv, column);
    return true;
}

static bool find_columns(reader *r) {
    for (int i = 0; i < SIDES * AXES; i++) {
        r->borders[i / AXES].columns[i % AXES] = NONE;
    }
    r->side_column = cli_side_column(r->csv);
    for (int32_t column = 0; column < r->csv->columns; column++) {
        r->side_column = cli_is_border_column(r->csv->names[column]) ? NONE : r->side_column;
    }
    for (int32_t column = 0; column < r->csv->columns; column++) {
        word meaning = meaning_of(r->csv->names[column]);
        for (int side = 0; meaning.axis != NONE && side < SIDES; side++) {
            bool is_its = r->side_column != NONE || meaning.side == side;
            if (is_its && !claim_column(r, &r->borders[side], meaning.axis, column)) {
                return false;
            }
        }
    }
    return true;
}

/* Leaves the columns that give the position in X, Y and Z. With y up, a flat road needs no y. */
static bool settle_columns(const reader *r, int side, border *b) {
    b->in_degrees = b->columns[X] == NONE && (b->columns[LONGITUDE] != NONE || b->columns[LATITUDE] != NONE);
    for (int axis = X; b->in_degrees && axis <= Y; axis++) {
        b->columns[axis] = b->columns[LONGITUDE + axis];
        b->scales[axis] = 1;
    }
    int missing = b->columns[X] == NONE ? X : NONE;
    if (b->columns[Y] == NONE && (b->in_degrees || b->columns[Z] == NONE)) {
        missing = missing == NONE ? Y : missing;
    }
    if (missing != NONE) {
        return kwit_fail(r->in->loader, KWIT_BAD_FILE, r->csv->header,
                         "this looks like a table of borders, but no column gives the %s one's %s; name the "
                         "columns left_x, left_y, right_x and right_y",
                         SIDE_NAMES[side], AXIS_NAMES[missing + (b->in_degrees ? LONGITUDE : 0)]);
    }
    return cli_points_reserve(r->in, &b->points, r->csv->most_rows);
}

static bool add_point(const reader *r, border *b) {
    double values[Z + 1] = {0};
    for (int axis = X; axis <= Z; axis++) {
        if (b->columns[axis] == NONE) {
            continue;
        }
        if (!kwit_csv_number(r->csv, b->columns[axis], &values[axis])) {
            return false;
        }
        values[axis] *= b->scales[axis];
        if (fabs(values[axis]) > KWIT_MAX_COORDINATE) {
            return kwit_fail(r->in->loader, KWIT_BAD_FILE, kwit_csv_at(r->csv, b->columns[axis]),
                             "this is over %g m from the origin; move it nearer", KWIT_MAX_COORDINATE);
        }
    }
    b->points.items[b->points.count++].at = (kwit_vec3){values[X], values[Y], values[Z]};
    return true;
}

/* One border may have fewer points than the other, and so empty cells. */
static bool is_left_empty(const reader *r, const border *b) {
    bool empty = true;
    for (int axis = X; axis <= Z; axis++) {
        empty = empty && (b->columns[axis] == NONE || r->csv->cells[b->columns[axis]].length == 0);
    }
    return empty;
}

/* `first` is KWIT_LEFT or INNER, and the other border is the side after it. */
static bool read_side_by_side(reader *r, int first) {
    border *pair = &r->borders[first];
    bool ok = settle_columns(r, first, &pair[0]) && settle_columns(r, first + 1, &pair[1]);
    while (ok && kwit_csv_next(r->csv)) {
        ok = (is_left_empty(r, &pair[0]) || add_point(r, &pair[0])) &&
             (is_left_empty(r, &pair[1]) || add_point(r, &pair[1]));
    }
    return ok && !r->csv->failed;
}

static bool read_labelled_rows(reader *r, int *first) {
    while (kwit_csv_next(r->csv)) {
        kwit_csv_cell cell = r->csv->cells[r->side_column];
        char label[KWIT_STEM_BYTES] = {0};
        memcpy(label, cell.text, cell.length < sizeof label ? cell.length : sizeof label - 1);
        int side = meaning_of(label).side;
        *first = *first == NONE && side != NONE ? side - side % 2 : *first;
        if (side == NONE || side - side % 2 != *first) {
            return kwit_fail(
                r->in->loader, KWIT_BAD_FILE, kwit_csv_at(r->csv, r->side_column),
                "'%.40s' is not one of the two borders; write left and right, or inner and outer", label);
        }
        border *b = &r->borders[side];
        if ((b->points.count == 0 && !settle_columns(r, side, b)) || !add_point(r, b)) {
            return false;
        }
    }
    *first = kwit_maxi(*first, KWIT_LEFT);
    return !r->csv->failed;
}

static bool has_columns(const border *b) {
    bool any = false;
    for (int axis = 0; axis < AXES; axis++) {
        any = any || b->columns[axis] != NONE;
    }
    return any;
}

static bool to_metres(const reader *r, const border *pair) {
    if (pair[0].in_degrees != pair[1].in_degrees && pair[0].points.count > 0 && pair[1].points.count > 0) {
        return kwit_fail(r->in->loader, KWIT_BAD_FILE, r->csv->header,
                         "one border is in degrees and the other is not; give both in the same way");
    }
    if (pair->in_degrees) {
        return cli_project_points(r->in, pair[0].points) && cli_project_points(r->in, pair[1].points);
    }
    kwit_axes axes = cli_choose_axes(r->in, cli_box_stands(cli_box_of(pair->points)));
    cli_turn_points(pair[0].points, axes);
    cli_turn_points(pair[1].points, axes);
    return true;
}

bool cli_read_borders(const cli_import *in, kwit_csv *csv) {
    reader r = {.in = in, .csv = csv};
    if (!find_columns(&r)) {
        return false;
    }
    int first = NONE;
    if (r.side_column == NONE) {
        first = has_columns(&r.borders[KWIT_LEFT]) || has_columns(&r.borders[KWIT_RIGHT]) ? KWIT_LEFT : INNER;
    }
    if (!(r.side_column == NONE ? read_side_by_side(&r, first) : read_labelled_rows(&r, &first)) ||
        !to_metres(&r, &r.borders[first])) {
        return false;
    }
    return first == INNER
               ? cli_road_from_rings(in, r.borders[OUTER].points, r.borders[INNER].points)
               : cli_road_from_borders(in, r.borders[KWIT_LEFT].points, r.borders[KWIT_RIGHT].points);
}
