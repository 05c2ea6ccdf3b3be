#include "style/log.h"

#include "base/maths.h"
#include "base/number.h"
#include "text/csv.h"

#include <string.h>

enum {
    TIME,
    X,
    Y,
    Z,
    SPEED,
    RACER,
    LATITUDE,
    COLUMNS,
};

/* In order of preference. Case, punctuation and a unit in brackets do not count. */
static const char *const NAMES[COLUMNS][18] = {
    [TIME] = {"time", "t", "time_s", "time_ms", "t_s", "t_ms", "time_sec", "session_time", "elapsed_time",
              "elapsed", "timestamp", "timestamp_ms", "seconds", "secs", "gps_time", "utc_time", "lap_time"},
    [X] = {"x", "x_m", "pos_x", "position_x", "x_pos", "x_position", "world_x", "world_position_x",
           "car_coord_x", "gps_x", "east", "easting"},
    [Y] = {"y", "y_m", "pos_y", "position_y", "y_pos", "y_position", "world_y", "world_position_y",
           "car_coord_y", "gps_y", "north", "northing"},
    [Z] = {"z", "z_m", "pos_z", "position_z", "z_pos", "z_position", "world_z", "world_position_z",
           "car_coord_z"},
    [SPEED] = {"speed", "gps_speed", "ground_speed", "speed_mps", "speed_ms", "speed_kmh", "speed_kph",
               "speed_mph", "velocity", "vehicle_speed", "v", "vel", "kmh", "kph", "mph"},
    [RACER] = {"racer"},
    [LATITUDE] = {"lat", "latitude", "gps_latitude"},
};

typedef struct unit {
    const char *name;
    double factor;
} unit;

static const unit TIME_UNITS[] = {{"ms", 1e-3}, {"msec", 1e-3}, {"milliseconds", 1e-3},
                                  {"us", 1e-6}, {"min", 60.0},  {"s", 1.0},
                                  {NULL, 0.0}};
static const unit LENGTH_UNITS[] = {{"cm", 0.01},   {"mm", 1e-3}, {"km", 1e3},
                                    {"ft", 0.3048}, {"m", 1.0},   {NULL, 0.0}};
/* m/s, km/h, mph, knots and ft/s. Labels are often wrong, so the positions decide. */
static const double SPEED_UNITS[] = {1.0, 1.0 / 3.6, 0.44704, 0.514444, 0.3048};

/* The share by which the speeds may disagree with the positions. */
static const double SPEED_TOLERANCE = 0.12;
/* Rows further apart than this many of the file's units of time are taken to count milliseconds. */
static const double LONGEST_INTERVAL = 4.0;
/* s between the positions that a speed is checked against. */
static const double CHECK_SECONDS = 0.5;

enum {
    SAMPLES = 255,        /* rows from which a median is taken */
    MOST_NEIGHBOURS = 64, /* rows each way that are looked at together */
};

static bool is_among(const char *name, const char *const *names) {
    while (*names && !kwit_csv_same_name(name, *names)) {
        names++;
    }
    return *names != NULL;
}

/* `user` is the kwit_log_degrees, if there is one. */
static bool is_known(void *user, const char *name) {
    const kwit_log_degrees *degrees = user;
    bool known = degrees && (is_among(name, degrees->names[0]) || is_among(name, degrees->names[1]));
    for (int32_t column = 0; !known && column < COLUMNS; column++) {
        known = is_among(name, NAMES[column]);
    }
    return known;
}

bool kwit_log_has_times(const kwit_csv *csv) {
    return kwit_csv_column(csv, NAMES[TIME]) >= 0;
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Whether the last word of a text is `word`. */
static bool ends_with(const char *text, const char *word) {
    size_t end = strlen(text);
    size_t length = strlen(word);
    while (end > 0 && !is_letter(text[end - 1])) {
        end--;
    }
    if (end < length || (end > length && is_letter(text[end - length - 1]))) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if ((text[end - length + i] | ('a' - 'A')) != word[i]) {
            return false;
        }
    }
    return true;
}

/* From the row of units or the end of the name; `absent` if neither says. */
static double unit_of(const kwit_csv *csv, int32_t column, const unit *units, double absent) {
    for (; csv->names && column >= 0 && units->name; units++) {
        if ((csv->units && ends_with(csv->units[column], units->name)) ||
            ends_with(csv->names[column], units->name)) {
            return units->factor;
        }
    }
    return absent;
}

bool kwit_log_read_clock(const char *text, size_t size, double *time) {
    const char *colon = size ? memchr(text, ':', size) : NULL;
    const char *end = text + size;
    const char *at = colon;
    while (colon && at > text && at[-1] >= '0' && at[-1] <= '9') {
        at--;
    }
    for (*time = 0.0; colon; at++) {
        char digits[KWIT_NUMBER_TEXT];
        size_t length = 0;
        for (; at < end && length < sizeof digits && ((*at >= '0' && *at <= '9') || *at == '.' || *at == ',');
             at++) {
            digits[length++] = (char)(*at == ',' ? '.' : *at);
        }
        double part;
        if (!kwit_parse_number(digits, length, &part)) {
            return false;
        }
        *time = 60.0 * *time + part;
        if (at == end || *at != ':') {
            return true;
        }
    }
    return false;
}

static bool read_time(const kwit_csv *csv, int32_t column, double factor, double *time) {
    if (kwit_csv_is_number(csv, column, time)) {
        *time *= factor;
        return true;
    }
    return kwit_log_read_clock(csv->cells[column].text, csv->cells[column].length, time);
}

typedef struct layout {
    int32_t columns[COLUMNS]; /* -1 for none */
    double factors[Z + 1];
    bool in_degrees;
} layout;

static void find_degrees(const kwit_csv *csv, const kwit_log_degrees *degrees, layout *table) {
    bool has_metres = table->columns[X] >= 0 && table->columns[Y] >= 0;
    table->in_degrees = degrees && (degrees->preferred || !has_metres) &&
                        kwit_csv_column(csv, degrees->names[0]) >= 0 &&
                        kwit_csv_column(csv, degrees->names[1]) >= 0;
    for (int32_t i = X; table->in_degrees && i <= Z; i++) {
        table->columns[i] = kwit_csv_column(csv, degrees->names[i - X]);
    }
}

static bool find_columns(const kwit_csv *csv, const kwit_log_degrees *degrees, layout *table) {
    int32_t *columns = table->columns;
    for (int32_t i = 0; i < COLUMNS; i++) {
        columns[i] = csv->names ? kwit_csv_column(csv, NAMES[i]) : i <= Y && i < csv->columns ? i : -1;
    }
    find_degrees(csv, degrees, table);
    if (!csv->names && csv->columns == Y + 2) {
        columns[SPEED] = Y + 1;
    }
    if ((columns[X] < 0 || columns[Y] < 0) && columns[LATITUDE] >= 0) {
        return kwit_fail(
            csv->loader, KWIT_BAD_FILE, kwit_csv_name_at(csv, columns[LATITUDE]),
            degrees ? "there is a latitude but no longitude; name its column longitude"
                    : "the positions are latitudes and longitudes, which only 'kartwit learn' reads; "
                      "add x and y columns in metres, from the track's origin");
    }
    for (int32_t i = TIME; i <= Y; i++) {
        if (columns[i] < 0) {
            return kwit_fail(
                csv->loader, KWIT_BAD_FILE, csv->header,
                "there is no %s column; name the columns time, x, y and, optionally, z and speed",
                NAMES[i][0]);
        }
    }
    table->factors[TIME] = unit_of(csv, columns[TIME], TIME_UNITS, 1.0);
    for (int32_t i = X; i <= Z; i++) {
        table->factors[i] = table->in_degrees && i != Z ? 1.0 : unit_of(csv, columns[i], LENGTH_UNITS, 1.0);
    }
    return true;
}

/* Fills the log's next row. A receiver may have a fix and no height. */
static bool read_row(const kwit_csv *csv, const layout *table, kwit_lap_log *log) {
    const int32_t *columns = table->columns;
    const double *factors = table->factors;
    const double farthest = 1e14;
    double values[SPEED + 1] = {[SPEED] = -1.0};
    if (!read_time(csv, columns[TIME], factors[TIME], &values[TIME]) || fabs(values[TIME]) > farthest) {
        return false;
    }
    for (int32_t i = X; i <= SPEED; i++) {
        double value = 0.0;
        if (columns[i] >= 0 && kwit_csv_is_number(csv, columns[i], &value) && fabs(value) < farthest) {
            values[i] = i == SPEED ? fabs(value) : value * factors[i];
        } else if (i == Z && table->in_degrees) {
            log->has_height = false;
        } else if (columns[i] >= 0 && i != SPEED) {
            return false;
        }
    }
    log->rows[log->count] =
        (kwit_log_row){values[TIME], {values[X], values[Y], values[Z]}, (float)values[SPEED], csv->line};
    return true;
}

static bool read_rows(kwit_lap_log *log, kwit_csv *csv, const layout *table, double racer) {
    const int32_t *columns = table->columns;
    bool chosen = racer >= 0.0;
    kwit_origin skipped_at = KWIT_NOWHERE;
    kwit_origin other_at = KWIT_NOWHERE;
    int32_t skipped = 0;
    while (kwit_csv_next(csv)) {
        double whose = racer;
        if (columns[RACER] >= 0 && kwit_csv_is_number(csv, columns[RACER], &whose) && racer < 0.0) {
            racer = whose;
        }
        if (whose != racer) {
            other_at = other_at.file ? other_at : kwit_csv_at(csv, columns[RACER]);
        } else if (read_row(csv, table, log)) {
            log->count++;
        } else if (skipped++ == 0) {
            skipped_at = kwit_csv_at(csv, 0);
        }
    }
    if (!csv->failed && log->count < 2) {
        return kwit_fail(
            csv->loader, KWIT_BAD_FILE, skipped ? skipped_at : csv->header, "%s",
            chosen && other_at.file
                ? "that racer is not in the log; choose one from its racer column"
                : "the log has fewer than two rows with a time, an x and a y; give it whole laps");
    }
    if (skipped > 0) {
        kwit_warn(csv->loader, skipped_at,
                  "this row lacks a number for its time or its position; such rows are left out, %d in all",
                  (int)skipped);
    }
    if (!chosen && other_at.file) {
        kwit_warn(csv->loader, other_at, "the log holds several racers; only racer %g is read", racer);
    }
    return !csv->failed;
}

static double apart(const kwit_log_row *a, const kwit_log_row *b) {
    kwit_vec3 d = {a->position.x - b->position.x, a->position.y - b->position.y,
                   a->position.z - b->position.z};
    return sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
}

/* The median of a measure over rows spread through the log, leaving out those where it is not above 0. */
static double median_of(const kwit_lap_log *log, double (*measure)(const kwit_lap_log *log, int32_t index)) {
    double sorted[SAMPLES] = {0};
    int32_t count = 0;
    for (int64_t k = 0; k < SAMPLES; k++) {
        double value = measure(log, (int32_t)(k * (log->count - 1) / SAMPLES));
        int32_t at = count;
        for (; value > 0.0 && at > 0 && sorted[at - 1] > value; at--) {
            sorted[at] = sorted[at - 1];
        }
        if (value > 0.0) {
            sorted[at] = value;
            count++;
        }
    }
    return sorted[count / 2];
}

static double interval_at(const kwit_lap_log *log, int32_t index) {
    return log->rows[index + 1].time - log->rows[index].time;
}

/* m/s in one of the speed column's units. At a crawl, noise outweighs the motion, so that is left out. */
static double speed_unit_at(const kwit_lap_log *log, int32_t index) {
    const kwit_log_row *first = &log->rows[index];
    const kwit_log_row *last = first + 1;
    float fastest = 0.0f;
    for (int32_t k = 0; k < SAMPLES; k++) {
        fastest = kwit_maxf(fastest, log->rows[(int64_t)k * log->count / SAMPLES].speed);
    }
    while (last < log->rows + log->count - 1 && last->time - first->time < CHECK_SECONDS &&
           last - first < (ptrdiff_t)MOST_NEIGHBOURS * MOST_NEIGHBOURS) {
        last++;
    }
    bool moving = kwit_minf(first->speed, last->speed) > 0.25f * fastest && last->time > first->time;
    return moving ? 2.0 * apart(first, last) / ((last->time - first->time) * (first->speed + last->speed))
                  : 0.0;
}

static void settle_speeds(kwit_lap_log *log, const kwit_csv *csv, int32_t column) {
    double measured = median_of(log, speed_unit_at);
    double factor = 0.0;
    double error = SPEED_TOLERANCE;
    for (size_t i = 0; i < KWIT_COUNT(SPEED_UNITS); i++) {
        if (fabs(measured / SPEED_UNITS[i] - 1.0) < error) {
            error = fabs(measured / SPEED_UNITS[i] - 1.0);
            factor = SPEED_UNITS[i];
        }
    }
    if (factor == 0.0 && measured > 0.0) {
        kwit_warn(csv->loader, csv->names ? kwit_csv_name_at(csv, column) : csv->header,
                  "these speeds fit the positions in none of m/s, km/h, mph, knots and ft/s; speeds are "
                  "taken from the positions");
    }
    for (kwit_log_row *row = log->rows; row < log->rows + log->count; row++) {
        row->speed = factor > 0.0 && row->speed >= 0.0f ? (float)(row->speed * factor) : -1.0f;
    }
}

bool kwit_log_read(kwit_lap_log *log, kwit_loader *loader, const kwit_file *file, int32_t racer) {
    return kwit_log_read_any(log, loader, file, racer, NULL);
}

bool kwit_log_read_any(kwit_lap_log *log, kwit_loader *loader, const kwit_file *file, int32_t racer,
                       const kwit_log_degrees *degrees) {
    kwit_csv csv;
    kwit_csv_options options = {
        .knows = is_known, .user = (void *)degrees, .unit_rows = true, .most_rows = KWIT_LOG_MOST_ROWS};
    layout table;
    const int32_t *columns = table.columns;
    if (!kwit_csv_open(&csv, loader, file, &options) || !find_columns(&csv, degrees, &table)) {
        return false;
    }
    *log = (kwit_lap_log){kwit_loader_take(loader, &loader->scratch, csv.most_rows, sizeof *log->rows), 0,
                          columns[Z] >= 0};
    if (!log->rows || !read_rows(log, &csv, &table, racer) ||
        (degrees && table.in_degrees && !degrees->to_metres(degrees->user, log))) {
        return false;
    }
    if (unit_of(&csv, columns[TIME], TIME_UNITS, 0.0) == 0.0 &&
        median_of(log, interval_at) > LONGEST_INTERVAL) {
        for (int32_t i = 0; i < log->count; i++) {
            log->rows[i].time /= 1000.0;
        }
    }
    if (columns[SPEED] >= 0) {
        settle_speeds(log, &csv, columns[SPEED]);
    }
    return true;
}

/* s that it takes to drive the noise in a position, judged by a fourth difference, which motion hardly shows
 * in. */
static double noise_at(const kwit_lap_log *log, int32_t index) {
    static const double WEIGHTS[] = {1.0, -4.0, 6.0, -4.0, 1.0};
    const double gain = 9.85; /* the median length of that difference, for white noise of 1 in x and y */
    if (index + (int32_t)KWIT_COUNT(WEIGHTS) > log->count) {
        return 0.0;
    }
    const kwit_log_row *rows = log->rows + index;
    double x = 0.0;
    double y = 0.0;
    for (size_t k = 0; k < KWIT_COUNT(WEIGHTS); k++) {
        x += WEIGHTS[k] * rows[k].position.x;
        y += WEIGHTS[k] * rows[k].position.y;
    }
    const kwit_log_row *far = rows + 1;
    while (far < log->rows + log->count - 1 && far->time - rows->time < 1.0 && far - rows < MOST_NEIGHBOURS) {
        far++;
    }
    return sqrt(x * x + y * y) / gain * (far->time - rows->time) / (apart(rows, far) + 1e-9);
}

/* The least-squares parabola through the rows within `window` seconds, which does not cut corners. */
static kwit_vec3 smoothed(const kwit_lap_log *log, int32_t index, double window) {
    const kwit_log_row *row = &log->rows[index];
    int32_t ends[2] = {0, 0};
    double m[5] = {0};
    for (int32_t side = 0, way = -1; side < 2; side++, way = 1) {
        for (int32_t k = way; way * k <= MOST_NEIGHBOURS && index + k >= 0 && index + k < log->count;
             k += way) {
            double t = way * (row[k].time - row->time);
            if (t < 0.0 || t > window) {
                break;
            }
            ends[side] = k;
        }
    }
    for (int32_t k = ends[0]; k <= ends[1]; k++) {
        double power = 1.0;
        for (int32_t i = 0; i < 5; i++) {
            m[i] += power;
            power *= (row[k].time - row->time) / window;
        }
    }
    double c[3] = {m[2] * m[4] - m[3] * m[3], m[2] * m[3] - m[1] * m[4], m[1] * m[3] - m[2] * m[2]};
    double determinant = m[0] * c[0] + m[1] * c[1] + m[2] * c[2];
    kwit_vec3 position = row->position;
    for (int32_t k = ends[0]; k <= ends[1] && determinant > 1e-3; k++) {
        double t = (row[k].time - row->time) / window;
        double weight = (c[0] + t * (c[1] + t * c[2])) / determinant;
        position.x += weight * (row[k].position.x - row->position.x);
        position.y += weight * (row[k].position.y - row->position.y);
        position.z += weight * (row[k].position.z - row->position.z);
    }
    return position;
}

bool kwit_log_smooth(kwit_lap_log *log, kwit_loader *loader) {
    const double least_noise = 0.003; /* s */
    const double widest = 1.1;        /* s each way */
    double noise = median_of(log, noise_at);
    if (noise < least_noise) {
        return true;
    }
    double window = kwit_minf((float)(5.0 * sqrt(noise)), (float)widest);
    kwit_vec3 *positions = kwit_loader_take(loader, &loader->scratch, (size_t)log->count, sizeof *positions);
    for (int32_t i = 0; positions && i < log->count; i++) {
        positions[i] = smoothed(log, i, window);
    }
    for (int32_t i = 0; positions && i < log->count; i++) {
        log->rows[i].position = positions[i];
    }
    return positions != NULL;
}
