/* kartwit track: describes a track, warns of what will hurt, converts it to YAML and draws it. */
#include "cli/cli.h"
#include "cli/commands/track_output.h"
#include "cli/import/tracks.h"
#include "line/line.h"
#include "text/json.h"

#include <string.h>

/* Radians; a road that turns less over its whole length is straight, and has no radius. */
#define LEAST_TURN 0.01f

enum {
    MOST_WARNINGS = 50 /* that are shown */
};

typedef struct warning_list {
    const kwit_host *printer; /* prints the loader's diagnostics */
    const char *path;
    int count;
    char texts[MOST_WARNINGS][512];
} warning_list;

static void add_warning(warning_list *found, const char *text) {
    if (found->count < MOST_WARNINGS) {
        (void)kwit_format(found->texts[found->count], sizeof found->texts[0], "%s", text);
    }
    found->count++;
}

static void on_diagnostic(void *user, const kwit_error *diagnostic) {
    warning_list *found = user;
    found->printer->report(found->printer->user, diagnostic);
    if (diagnostic->status == KWIT_OK) {
        add_warning(found, diagnostic->message);
    }
}

static void on_warning(void *user, const char *text) {
    warning_list *found = user;
    if (found->count < MOST_WARNINGS) {
        fprintf(stderr, "%s: warning: %s\n", cli_plain(found->path).text, cli_plain(text).text);
    }
    add_warning(found, text);
}

typedef struct extremes {
    float narrowest, widest, bend, lowest, highest; /* m, m, 1/m, m, m */
} extremes;

static extremes extremes_of(const kwit_strip *strip) {
    extremes e = {INFINITY, 0, 0, INFINITY, -INFINITY};
    for (int32_t i = 0; i <= strip->count; i++) {
        const kwit_station *station = &strip->stations[i];
        float width = station->width[KWIT_LEFT] + station->width[KWIT_RIGHT];
        e = (extremes){kwit_minf(width, e.narrowest), kwit_maxf(width, e.widest),
                       kwit_maxf(fabsf(station->curvature), e.bend), kwit_minf(station->centre.z, e.lowest),
                       kwit_maxf(station->centre.z, e.highest)};
    }
    return e;
}

/* How many spots have the tag of the one at `index`; 0 unless it is the first of them. */
static int count_tag(const kwit_track *track, int32_t index) {
    int count = 0;
    for (int32_t i = 0; i < track->spot_count; i++) {
        bool same = strcmp(track->spots[i].tag, track->spots[index].tag) == 0;
        if (same && i < index) {
            return 0;
        }
        count += same;
    }
    return count;
}

static float junction_progress(const kwit_track *track, kwit_junction junction) {
    return kwit_track_progress(track, (kwit_place){junction.ribbon, junction.distance, 0, 0});
}

static void print_branches(const kwit_track *track, const kwit_line *line) {
    if (track->ribbon_count > 1) {
        printf("\n%-18s %8s %8s %9s %8s %10s\n", "branch", "from (m)", "to (m)", "length", "saves",
               "if boosted");
    }
    for (int32_t i = 1; i < track->ribbon_count; i++) {
        const kwit_ribbon *ribbon = &track->ribbons[i];
        printf("%-18s %8.0f %8.0f %7.0f m", cli_plain(ribbon->name).text,
               junction_progress(track, ribbon->fork), junction_progress(track, ribbon->join),
               ribbon->strip.length);
        if (line && line->routes[i].passable) {
            printf(" %6.2f s %8.2f s", line->routes[i].saving, line->routes[i].boosted_saving);
        } else if (line) {
            printf(" %19s", "impassable");
        }
        puts(ribbon->barred ? "  barred to the AI" : "");
    }
}

static void print_table(const kwit_track *track, const kwit_line *line) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    extremes e = extremes_of(lap);
    printf("%s: a %s of %.1f m%s, with %d branch%s\n", cli_plain(track->name).text,
           lap->closed ? "loop" : "stage", track->source_length, track->reversed ? ", reversed" : "",
           (int)track->ribbon_count - 1, track->ribbon_count == 2 ? "" : "es");
    printf("  width            %.1f to %.1f m, median %.1f\n", e.narrowest, e.widest, track->width);
    if (e.bend * lap->length > LEAST_TURN) {
        printf("  tightest radius  %.1f m\n", 1.0 / e.bend);
    }
    printf("  height range     %.1f m\n", e.highest - e.lowest);
    if (line) {
        printf("  %-16s %.2f s on the racing line\n", lap->closed ? "lap" : "run",
               kwit_line_lap_time(line, KWIT_LANE_RACING));
    }
    for (int32_t i = 0; i < track->spot_count; i++) {
        int count = count_tag(track, i);
        if (count > 0) {
            printf("  %-16s %d\n", cli_plain(track->spots[i].tag).text, count);
        }
    }
    if (track->gate_count > 0) {
        printf("  gates            %d\n", (int)track->gate_count);
    }
    print_branches(track, line);
}

static void write_branch(kwit_json *json, const kwit_track *track, const kwit_line *line, int32_t index) {
    const kwit_ribbon *ribbon = &track->ribbons[index];
    bool passable = line && line->routes[index].passable;
    kwit_json_object(json, NULL);
    kwit_json_text(json, "name", ribbon->name);
    kwit_json_text(json, "forks_from", track->ribbons[ribbon->fork.ribbon].name);
    kwit_json_text(json, "joins", track->ribbons[ribbon->join.ribbon].name);
    kwit_json_fixed(json, "from_m", junction_progress(track, ribbon->fork), 2);
    kwit_json_fixed(json, "to_m", junction_progress(track, ribbon->join), 2);
    kwit_json_fixed(json, "length_m", ribbon->strip.length, 2);
    kwit_json_flag(json, "barred", ribbon->barred);
    kwit_json_fixed(json, "saving_s", passable ? line->routes[index].saving : NAN, 3);
    kwit_json_fixed(json, "boosted_saving_s", passable ? line->routes[index].boosted_saving : NAN, 3);
    kwit_json_object_end(json);
}

static void print_json(const kwit_track *track, const kwit_line *line, const warning_list *found) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    extremes e = extremes_of(lap);
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_text(&json, "name", track->name);
    kwit_json_fixed(&json, "length_m", track->source_length, 3);
    kwit_json_integer(&json, "branches", track->ribbon_count - 1);
    kwit_json_flag(&json, "closed", lap->closed);
    kwit_json_fixed(&json, "least_width_m", e.narrowest, 2);
    kwit_json_fixed(&json, "median_width_m", track->width, 2);
    kwit_json_fixed(&json, "most_width_m", e.widest, 2);
    kwit_json_fixed(&json, "tightest_radius_m", e.bend > 0 ? 1.0 / e.bend : NAN, 2);
    kwit_json_fixed(&json, "height_range_m", e.highest - e.lowest, 2);
    kwit_json_fixed(&json, "lap_s", line ? kwit_line_lap_time(line, KWIT_LANE_RACING) : NAN, 2);
    kwit_json_integer(&json, "gates", track->gate_count);
    kwit_json_object(&json, "spots");
    for (int32_t i = 0; i < track->spot_count; i++) {
        int count = count_tag(track, i);
        if (count > 0) {
            kwit_json_integer(&json, track->spots[i].tag, count);
        }
    }
    kwit_json_object_end(&json);
    kwit_json_array(&json, "routes");
    for (int32_t i = 1; i < track->ribbon_count; i++) {
        write_branch(&json, track, line, i);
    }
    kwit_json_array_end(&json);
    kwit_json_array(&json, "warnings");
    for (int i = 0; i < found->count && i < MOST_WARNINGS; i++) {
        kwit_json_text(&json, NULL, found->texts[i]);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

static bool write_files(const cli_call *call, const kwit_track *track, const kwit_line *line) {
    const char *yaml = cli_text(call, "--yaml", NULL);
    const char *svg = cli_text(call, "--svg", NULL);
    cli_output output = {0};
    if (yaml) {
        if (!cli_output_open(&output, yaml)) {
            return false;
        }
        (void)kwit_track_write(track, cli_sink(output.file), NULL); /* closing reports a failed write */
        if (!cli_output_close(&output, true)) {
            return false;
        }
    }
    return !svg || (cli_output_open(&output, svg) &&
                    cli_output_close(&output, cli_write_track_svg(output.file, track, line)));
}

static int describe(const cli_call *call, const kwit_track *track, const kwit_vehicle *vehicle,
                    warning_list *found) {
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = vehicle;
    kwit_error error;
    kwit_line *line = kwit_line_create(track, &desc, NULL, &error);
    if (!line) {
        on_warning(found, error.message);
    }
    char doubt[256];
    if (cli_doubt_centre_line(track, doubt, sizeof doubt)) {
        on_warning(found, doubt);
    }
    cli_review_track(track, vehicle, line, on_warning, found);
    if (found->count > MOST_WARNINGS) {
        fprintf(stderr, "%s: %d more warnings\n", cli_plain(found->path).text, found->count - MOST_WARNINGS);
    }
    bool written = write_files(call, track, line);
    bool output_taken =
        strcmp(cli_text(call, "--yaml", ""), "-") == 0 || strcmp(cli_text(call, "--svg", ""), "-") == 0;
    if (written && !output_taken && cli_flag(call, "--json")) {
        print_json(track, line, found);
    } else if (written && !output_taken) {
        print_table(track, line);
    }
    kwit_line_destroy(line);
    bool fails_strict = found->count > 0 && cli_flag(call, "--strict");
    return written && !fails_strict ? CLI_OK : CLI_FAILED;
}

static int run(const cli_call *call) {
    cli_track_options options;
    if (!cli_read_track_options(call, &options)) {
        return CLI_BAD_CALL;
    }
    warning_list found = {.printer = &call->host, .path = call->operands[0]};
    kwit_host host = call->host;
    host.user = &found;
    host.report = on_diagnostic;
    kwit_vehicle vehicle = kwit_vehicle_default();
    const char *vehicle_path = cli_text(call, "--vehicle", NULL);
    if (vehicle_path && kwit_vehicle_load(&vehicle, vehicle_path, &call->host, NULL) != KWIT_OK) {
        return CLI_FAILED;
    }
    kwit_track *track = cli_open_track_with(found.path, cli_flag(call, "--reverse"), &options, &host);
    int status = track ? describe(call, track, &vehicle, &found) : CLI_FAILED;
    kwit_track_destroy(track);
    return status;
}

static const cli_option OPTIONS[] = {
    {"--vehicle", "FILE", "Check the track for this vehicle (default: the built-in kart)"},
    {"--reverse", NULL, "Reverse the track's direction"},
    CLI_TRACK_OPTIONS,
    {"--svg", "FILE", "Draw it, with the racing lines coloured by speed"},
    {"--yaml", "FILE", "Convert it to a YAML track"},
    {"--strict", NULL, "Fail if there is any warning"},
    {"--json", NULL, "Print JSON, not a table"},
    {NULL, NULL, NULL},
};

const cli_command cli_track_command = {
    .name = "track",
    .operands = "TRACK",
    .least = 1,
    .most = 1,
    .summary = "Describe, check, convert or draw a track",
    .details =
        "TRACK, here and in every other command, is one of these:\n"
        "  A CSV file (x, y, right width, left width), a YAML track or a SuperTuxKart track folder\n"
        "  A CSV file of borders, waypoints or laps, in metres or degrees; GeoJSON or GPX\n"
        "  A shipped track: docks, orchard, pass or quarry\n"
        "  generated:SEED, with any of +hills, +shortcuts, +gates, +jumps, +all and +large\n\n"
        "The command warns of places that will cause trouble, such as a corner tighter than the vehicle\n"
        "can turn, a jump that no speed suits, or a branch that does not join. For --svg and --yaml, a\n"
        "FILE of - means standard output.\n\n"
        "Examples:\n  kartwit track quarry --svg quarry.svg\n"
        "  kartwit track spa.geojson --width 12 --yaml spa.yaml\n"
        "  kartwit track generated:7+hills+jumps --yaml seven.yaml",
    .options = OPTIONS,
    .run = run,
};
