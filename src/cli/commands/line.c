/* kartwit line: a lane as CSV. */
#include "base/number.h"
#include "cli/cli.h"
#include "cli/import/tracks.h"
#include "line/style.h"
#include "text/csv.h"
#include "text/json.h"

#include <string.h>

static const char *const LANES[KWIT_LANE_COUNT] = {"racing", "centre", "left", "right"};

/* Road widths within which the ends of a supplied line count as meeting, however close its points are. */
static const double MEETING_WIDTHS = 2.0;
/* They also meet within this many times the line's longest step. */
static const double MEETING_STEPS = 1.5;

enum {
    PIN_X,
    PIN_Y,
    PIN_Z,
    PIN_RADIUS,
    PIN_JOINED,
    PIN_COLUMNS,
};

static const char *const PIN_NAMES[PIN_COLUMNS][4] = {
    {"x", "x_m", NULL},           {"y", "y_m", NULL}, {"z", "z_m", "height", NULL},
    {"radius", "radius_m", NULL}, {"joined", NULL},
};

static bool names_a_pin_column(void *user, const char *name) {
    (void)user;
    for (int column = 0; column < PIN_COLUMNS; column++) {
        for (const char *const *known = PIN_NAMES[column]; *known; known++) {
            if (kwit_csv_same_name(name, *known)) {
                return true;
            }
        }
    }
    return false;
}

static bool read_pin(const kwit_csv *csv, const int32_t *columns, kwit_pin *pin) {
    double values[PIN_COLUMNS] = {[PIN_Z] = pin->position.z, [PIN_JOINED] = pin->joined};
    for (int i = 0; i < PIN_COLUMNS; i++) {
        bool given = columns[i] >= 0 && (i <= PIN_Y || csv->cells[columns[i]].length > 0);
        if (given && !kwit_csv_number(csv, columns[i], &values[i])) {
            return false;
        }
    }
    if (values[PIN_RADIUS] < 0.0) {
        return kwit_fail(csv->loader, KWIT_BAD_FILE, kwit_csv_at(csv, columns[PIN_RADIUS]),
                         "the radius is negative; give 0 or more metres");
    }
    pin->position = (kwit_vec3){values[PIN_X], values[PIN_Y], values[PIN_Z]};
    pin->radius = (float)values[PIN_RADIUS];
    pin->joined = values[PIN_JOINED] != 0.0;
    return true;
}

static double apart(const kwit_pin *a, const kwit_pin *b) {
    double x = a->position.x - b->position.x;
    double y = a->position.y - b->position.y;
    return sqrt(x * x + y * y);
}

/* A supplied line is a whole lap if its ends are about as near as its other points. */
static bool ends_meet(const kwit_track *track, const kwit_pin *pins, int32_t count) {
    double widest = MEETING_WIDTHS * track->width;
    for (int32_t i = 1; i < count; i++) {
        widest = fmax(widest, MEETING_STEPS * apart(&pins[i - 1], &pins[i]));
    }
    return count > 3 && apart(&pins[0], &pins[count - 1]) <= widest;
}

/* The pins live in the loader's scratch memory. */
static bool read_pins(kwit_loader *loader, const char *path, bool joined, const kwit_track *track,
                      kwit_line_desc *desc) {
    kwit_csv csv;
    kwit_csv_options options = {.knows = names_a_pin_column, .unit_rows = true, .most_rows = KWIT_MOST_PINS};
    if (!kwit_csv_open(&csv, loader, kwit_loader_read(loader, path, KWIT_NOWHERE), &options)) {
        return false;
    }
    int32_t columns[PIN_COLUMNS] = {0, csv.columns > 1 ? 1 : -1, -1, -1, -1};
    for (int i = 0; csv.names && i < PIN_COLUMNS; i++) {
        columns[i] = kwit_csv_column(&csv, PIN_NAMES[i]);
    }
    if (columns[PIN_X] < 0 || columns[PIN_Y] < 0) {
        return kwit_fail(loader, KWIT_BAD_FILE, csv.header,
                         "there are no x and y columns; start with the header x,y");
    }
    kwit_pin *pins = kwit_loader_take(loader, &loader->scratch, csv.most_rows, sizeof *pins);
    int32_t count = 0;
    for (; pins && kwit_csv_next(&csv); count++) {
        pins[count] = (kwit_pin){.size = sizeof *pins, .position.z = track->space.origin.z, .joined = joined};
        if (!read_pin(&csv, columns, &pins[count])) {
            return false;
        }
    }
    if (!pins || csv.failed) {
        return false;
    }
    if (count == 0) {
        return kwit_fail(loader, KWIT_BAD_FILE, csv.header, "there are no points; add a row of x,y for each");
    }
    if (joined && columns[PIN_JOINED] < 0) {
        pins[count - 1].joined = ends_meet(track, pins, count);
    }
    desc->pins = pins;
    desc->pin_count = count;
    return true;
}

static void write_csv(FILE *file, const kwit_line *line, int32_t ribbon, kwit_lane lane) {
    const kwit_strip *strip = &line->track->ribbons[ribbon].strip;
    fputs("x,y,z,speed,time,distance,offset,curvature\n", file);
    for (int32_t i = 0; i < strip->count + !strip->closed; i++) {
        double distance = (double)i * strip->spacing;
        kwit_line_sample at = kwit_line_sample_default();
        kwit_line_get_sample(line, lane, ribbon, distance, &at);
        double cells[] = {at.position.x, at.position.y, at.position.z, at.speed,
                          at.time,       distance,      at.offset,     at.curvature};
        for (size_t k = 0; k < KWIT_COUNT(cells); k++) {
            char text[KWIT_NUMBER_TEXT];
            bool last = k + 1 == KWIT_COUNT(cells);
            fwrite(text, 1, kwit_print_fixed(text, cells[k], last ? 6 : 4), file);
            fputc(last ? '\n' : ',', file);
        }
    }
}

static void write_corners(kwit_json *json, const kwit_route_line *route) {
    kwit_json_array(json, "corners");
    for (const kwit_corner *corner = route->corners; corner < route->corners + route->corner_count;
         corner++) {
        kwit_json_object(json, NULL);
        kwit_json_text(json, "type", kwit_turn_type_names[corner->type]);
        kwit_json_fixed(json, "brake_m", corner->brake, 2);
        kwit_json_fixed(json, "entry_m", corner->entry, 2);
        kwit_json_fixed(json, "apex_m", corner->apex, 2);
        kwit_json_fixed(json, "exit_m", corner->exit, 2);
        kwit_json_fixed(json, "angle_deg", corner->angle / KWIT_DEGREE, 1);
        kwit_json_fixed(json, "radius_m", corner->radius, 2);
        kwit_json_fixed(json, "speed_m_s", corner->speed, 2);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
}

static void write_json(FILE *file, const kwit_line *line, kwit_lane lane) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(file));
    kwit_json_object(&json, NULL);
    kwit_json_fixed(&json, "lap_time_s", kwit_line_lap_time(line, lane), 3);
    kwit_json_object(&json, "lane_times_s");
    for (int i = 0; i < KWIT_LANE_COUNT; i++) {
        kwit_json_fixed(&json, LANES[i], kwit_line_lap_time(line, (kwit_lane)i), 3);
    }
    kwit_json_object_end(&json);
    write_corners(&json, &line->routes[0]);
    kwit_json_array(&json, "branches");
    for (int32_t i = 1; i < line->track->ribbon_count; i++) {
        kwit_json_object(&json, NULL);
        kwit_json_text(&json, "name", line->track->ribbons[i].name);
        kwit_json_flag(&json, "passable", line->routes[i].passable);
        kwit_json_fixed(&json, "saving_s", line->routes[i].saving, 3);
        kwit_json_fixed(&json, "boosted_saving_s", line->routes[i].boosted_saving, 3);
        kwit_json_object_end(&json);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    kwit_json_end_line(&json);
}

static int solve_and_write(const cli_call *call, const kwit_track *track, const kwit_line_desc *desc,
                           kwit_lane lane) {
    int64_t branch = 0;
    if (!cli_integer(call, "--branch", 0, track->ribbon_count - 1, &branch)) {
        return CLI_BAD_CALL;
    }
    kwit_error error;
    kwit_line *line = kwit_line_create(track, desc, &call->host, &error);
    if (!line) {
        return cli_failed("%s", error.message);
    }
    cli_output output = {0};
    bool written = cli_output_open(&output, cli_text(call, "-o", NULL));
    if (written && cli_flag(call, "--json")) {
        write_json(output.file, line, lane);
    } else if (written) {
        write_csv(output.file, line, (int32_t)branch, lane);
    }
    written = written && cli_output_close(&output, true);
    kwit_line_destroy(line);
    return written ? CLI_OK : CLI_FAILED;
}

static int run(const cli_call *call) {
    double margin = -1.0;
    if (!cli_number(call, "--margin", 0.0, 1e4, &margin)) {
        return CLI_BAD_CALL;
    }
    const char *lane_name = cli_text(call, "--lane", LANES[0]);
    int lane = 0;
    while (lane < KWIT_LANE_COUNT && strcmp(lane_name, LANES[lane]) != 0) {
        lane++;
    }
    if (lane == KWIT_LANE_COUNT) {
        return cli_bad_call(call, "there is no lane '%s'; give racing, centre, left or right", lane_name);
    }
    const char *supplied = cli_text(call, "--follow", NULL);
    if (supplied && cli_text(call, "--pins", NULL)) {
        return cli_bad_call(call,
                            "--follow and --pins do not go together; use --pins with a `joined` column");
    }
    const char *pins = cli_text(call, "--pins", supplied);
    const char *vehicle_path = cli_text(call, "--vehicle", NULL);
    kwit_vehicle vehicle = kwit_vehicle_default();
    if (vehicle_path && kwit_vehicle_load(&vehicle, vehicle_path, &call->host, NULL) != KWIT_OK) {
        return CLI_FAILED;
    }
    const char *style_path = cli_text(call, "--style", NULL);
    kwit_style *style = style_path ? kwit_style_load(style_path, &call->host, NULL) : NULL;
    if (style_path && !style) {
        return CLI_FAILED;
    }
    kwit_line_desc desc = kwit_line_desc_default();
    desc.style = style;
    desc.vehicle = &vehicle;
    desc.margin = (float)margin;
    kwit_track *track = cli_open_track(call->operands[0], cli_flag(call, "--reverse"), &call->host);
    kwit_loader loader = kwit_loader_begin(&call->host, NULL);
    bool ready = track && (!pins || read_pins(&loader, pins, supplied != NULL, track, &desc));
    int code = ready ? solve_and_write(call, track, &desc, (kwit_lane)lane) : CLI_FAILED;
    kwit_loader_end(&loader);
    kwit_track_destroy(track);
    kwit_style_destroy(style);
    return code;
}

static const cli_option OPTIONS[] = {
    {"--vehicle", "FILE", "The vehicle (default: the built-in kart)"},
    {"--margin", "M", "Metres from the line to every edge (default: a safe margin for the vehicle)"},
    {"--style", "FILE", "Compute the line and speeds that this style would drive"},
    {"--lane", "NAME", "racing, centre, left or right (default: racing)"},
    {"--branch", "N", "Write this branch, counted from 1, in place of the main road"},
    {"--reverse", NULL, "Drive the track the other way"},
    {"--pins", "CSV", "Places that the line must pass: x, y, and optionally z, radius and joined"},
    {"--follow", "CSV", "A line, or a part of one, to follow: x, y, and optionally z and radius"},
    {"--json", NULL, "Print lap times, corners and the time that each branch saves, instead of the points"},
    {"-o", "FILE", "Where to write (default: standard output)"},
    {NULL, NULL, NULL},
};

const cli_command cli_line_command = {
    .name = "line",
    .operands = "TRACK",
    .least = 1,
    .most = 1,
    .summary = "Write the fastest line round a track, with its speeds, as CSV",
    .details = "The columns are x, y, z (m), speed (m/s), time (s), distance (m along the centre line),\n"
               "offset (m to its left) and curvature (1/m, positive to the left).\n\n"
               "Example:\n  kartwit line circuit.csv --vehicle car.yaml --margin 0.7 -o line.csv\n",
    .options = OPTIONS,
    .run = run,
};
