/* kartwit learn: a style, and a vehicle if none is given, from a log of laps. */
#include "cli/cli.h"
#include "cli/import/logs.h"
#include "cli/seal.h"
#include "line/style.h"
#include "style/log.h"
#include "text/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LAPS = 500,
    NEARBY = 64, /* stations each way in which the road's height is looked for first */
};

/* The default kart suits a road this wide, in m; on a model track the fitted vehicle is smaller. */
static const float LEAST_KART_ROAD = 4.0f;
/* A floor on the upward part of the road's normal, so that a wall-like road gives a bounded height. */
static const float LEAST_UP = 0.3f;

typedef struct learn_run {
    const cli_call *call;
    cli_track_options options;
    const kwit_track *track;
    kwit_learner *learner;
    kwit_vehicle vehicle;
    kwit_style *style;
    kwit_ghost *ghost;
    const char *fitted_path; /* NULL when the vehicle was given */
} learn_run;

static int32_t nearest_from_above(const kwit_strip *strip, kwit_v3 point, int32_t first, int32_t count,
                                  float *apart) {
    int32_t nearest = 0;
    float least = HUGE_VALF;
    for (int32_t k = 0; k < count; k++) {
        int32_t i = ((first + k) % strip->count + strip->count) % strip->count;
        kwit_v3 centre = strip->stations[i].centre;
        float squared = kwit_squaref(centre.x - point.x) + kwit_squaref(centre.y - point.y);
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    *apart = sqrtf(least);
    return nearest;
}

/* Puts a log that has no heights on the road's surface. */
static void add_heights(const kwit_track *track, kwit_lap_log *log) {
    const kwit_strip *strip = &track->ribbons[0].strip;
    int32_t near = 0;
    for (int32_t i = 0; i < log->count; i++) {
        kwit_v3 point = kwit_point_in(&track->space, log->rows[i].position);
        float apart;
        near = nearest_from_above(strip, point, near - NEARBY, 2 * NEARBY, &apart);
        /* Searching the whole lap is kept rare, so that a log of another track is refused quickly. */
        if (apart > track->width && i % (1 + strip->count / NEARBY / 4) == 0) {
            near = nearest_from_above(strip, point, 0, strip->count, &apart);
        }
        const kwit_station *station = &strip->stations[near];
        kwit_v3 away = v3_sub(point, station->centre);
        float rise = -(away.x * station->up.x + away.y * station->up.y) / kwit_maxf(station->up.z, LEAST_UP);
        log->rows[i].position.z = track->space.origin.z + station->centre.z + rise;
    }
}

static bool watch_log(learn_run *l, int32_t racer) {
    kwit_loader loader = kwit_loader_begin(&l->call->host, NULL);
    kwit_lap_log log;
    bool read = cli_read_log_for(&loader, kwit_loader_read(&loader, l->call->operands[1], KWIT_NOWHERE),
                                 l->track, &l->options, racer, &log) &&
                kwit_log_smooth(&log, &loader);
    if (read && !log.has_height) {
        add_heights(l->track, &log);
    }
    for (int32_t i = 0; read && i < log.count; i++) {
        kwit_observation seen = kwit_observation_default();
        seen.time = log.rows[i].time;
        seen.position = log.rows[i].position;
        seen.speed = log.rows[i].speed;
        kwit_learner_watch(l->learner, &seen);
    }
    kwit_loader_end(&loader);
    return read;
}

static kwit_lap_info lap_at(const learn_run *l, int32_t index) {
    kwit_lap_info lap = {.size = sizeof lap};
    kwit_learner_get_lap(l->learner, index, &lap);
    return lap;
}

static void print_laps(const learn_run *l, FILE *file) {
    for (int32_t i = 0; i < kwit_learner_lap_count(l->learner); i++) {
        kwit_lap_info lap = lap_at(l, i);
        fprintf(file, "%s%3d %10.1f %9.2f  %s", i ? "" : "lap   from (s)  time (s)\n", (int)lap.number,
                lap.start, (double)lap.time, lap.verdict == KWIT_LAP_CLEAN ? "used" : "dropped: ");
        fputs(lap.verdict == KWIT_LAP_CLEAN ? "" : lap.reason, file);
        if (lap.distance > 0.0f) {
            fprintf(file, ", %.0f m into the lap", (double)lap.distance);
        }
        fputc('\n', file);
    }
}

static void print_table(const learn_run *l, FILE *file, const char *style_path) {
    print_laps(l, file);
    fputs("\nturn         cornering  braking  throttle\n", file);
    for (int32_t type = -1; type < KWIT_TURN_TYPE_COUNT; type++) {
        kwit_habit habit = type < 0 ? l->style->overall.habit : l->style->turns[type].habit;
        if (type < 0 || l->style->has_turn[type]) {
            fprintf(file, "%-12s %8.0f%% %7.0f%% %8.0f%%\n",
                    type < 0 ? "overall" : kwit_turn_type_names[type], 100.0 * habit.cornering,
                    100.0 * habit.braking, 100.0 * habit.throttle);
        }
    }
    fprintf(file, "\nstyle:   %s\n", cli_plain(style_path).text);
    if (l->fitted_path) {
        fprintf(file, "vehicle: %s (fitted to the laps; the shares above are of this vehicle)\n",
                cli_plain(l->fitted_path).text);
    }
}

static void print_json(const learn_run *l, FILE *file, const char *style_path) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(file));
    kwit_json_object(&json, NULL);
    kwit_json_text(&json, "style", style_path);
    kwit_json_text(&json, "vehicle", l->fitted_path);
    kwit_json_array(&json, "laps");
    for (int32_t i = 0; i < kwit_learner_lap_count(l->learner); i++) {
        kwit_lap_info lap = lap_at(l, i);
        kwit_json_object(&json, NULL);
        kwit_json_integer(&json, "number", lap.number);
        kwit_json_fixed(&json, "start_s", lap.start, 3);
        kwit_json_fixed(&json, "time_s", lap.time, 3);
        kwit_json_flag(&json, "used", lap.verdict == KWIT_LAP_CLEAN);
        kwit_json_text(&json, "reason", lap.reason);
        kwit_json_object_end(&json);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    kwit_json_end_line(&json);
}

static bool write_files(const learn_run *l, const char *style_path, const char *ghost_path) {
    static const cli_unnamed BESIDE = {NULL,
                                       "give it to --vehicle to use it, or to --vehicle-out to replace it"};
    const cli_unnamed *unnamed = cli_flag(l->call, "--vehicle-out") ? NULL : &BESIDE;
    cli_output style = {0};
    cli_output vehicle = {0};
    cli_output ghost = {0};
    bool written = cli_output_open(&style, style_path) &&
                   (!l->fitted_path || cli_output_open_unnamed(&vehicle, l->fitted_path, unnamed)) &&
                   (!ghost_path || cli_output_open(&ghost, ghost_path));
    if (written) { /* closing reports a failed write */
        kwit_style_write(l->style, cli_sink(style.file), NULL);
    }
    if (written && l->fitted_path) {
        cli_seal seal = {.sink = cli_sink(vehicle.file)};
        kwit_vehicle_write(&l->vehicle, cli_seal_sink(&seal), NULL, NULL);
        if (unnamed) {
            cli_seal_end(&seal);
        }
    }
    if (written && ghost_path) {
        kwit_ghost_write(l->ghost, cli_sink(ghost.file), NULL);
    }
    written = cli_output_close(&vehicle, written);
    written = cli_output_close(&ghost, written);
    return cli_output_close(&style, written);
}

static int learn(learn_run *l, const char *style_path, int32_t racer) {
    const char *ghost_path = cli_text(l->call, "--ghost", NULL);
    kwit_error error;
    l->learner = kwit_learner_create(l->track, MOST_LAPS, &l->call->host, &error);
    if (!l->learner) {
        return cli_failed("%s", error.message);
    }
    if (!watch_log(l, racer)) {
        return CLI_FAILED;
    }
    if (l->fitted_path) {
        float scale = kwit_minf(l->track->width / LEAST_KART_ROAD, 1.0f);
        l->vehicle.length *= scale;
        l->vehicle.width *= scale;
    }
    if (!l->fitted_path || kwit_learner_fit_vehicle(l->learner, &l->vehicle, &error) == KWIT_OK) {
        l->style = kwit_learner_make_style(l->learner, &l->vehicle, &error);
    }
    l->ghost = l->style && ghost_path ? kwit_learner_make_ghost(l->learner, &error) : NULL;
    if (!l->style || (ghost_path && !l->ghost)) {
        if (!strstr(error.message, "another track")) {
            print_laps(l, stderr);
        }
        return cli_failed("%s: %s%s", l->call->operands[1], error.message,
                          strstr(error.message, "reversed") ? " (--reverse)" : "");
    }
    if (!write_files(l, style_path, ghost_path)) {
        return CLI_FAILED;
    }
    FILE *summary = strcmp(style_path, "-") == 0 ? stderr : stdout;
    if (cli_flag(l->call, "--json")) {
        print_json(l, summary, style_path);
    } else {
        print_table(l, summary, style_path);
    }
    return CLI_OK;
}

/* ada.yaml gives ada-vehicle.yaml. The caller frees it. */
static char *vehicle_path_beside(const char *style_path) {
    static const char ENDING[] = "-vehicle.yaml";
    const char *dot = strrchr(style_path, '.');
    bool has_extension = dot && (strcmp(dot, ".yaml") == 0 || strcmp(dot, ".yml") == 0);
    size_t stem = has_extension ? (size_t)(dot - style_path) : strlen(style_path);
    char *path = malloc(stem + sizeof ENDING);
    if (path) {
        (void)snprintf(path, stem + sizeof ENDING, "%.*s%s", (int)stem, style_path, ENDING);
    }
    return path;
}

static int run(const cli_call *call) {
    const char *style_path = cli_text(call, "-o", NULL);
    const char *given = cli_text(call, "--vehicle", NULL);
    const char *fitted = cli_text(call, "--vehicle-out", NULL);
    int64_t racer = -1;
    if (!cli_integer(call, "--racer", 0, INT32_MAX, &racer)) {
        return CLI_BAD_CALL;
    }
    if (!style_path) {
        return cli_bad_call(call, "there is nowhere to write the style; add -o STYLE.yaml");
    }
    if (given && fitted) {
        return cli_bad_call(
            call, "with --vehicle no vehicle is fitted; leave out one of --vehicle and --vehicle-out");
    }
    if (!given && !fitted && strcmp(style_path, "-") == 0) {
        return cli_bad_call(call, "there is nowhere to write the fitted vehicle; add --vehicle-out FILE");
    }
    learn_run l = {.call = call, .vehicle = kwit_vehicle_default()};
    if (!cli_read_track_options(call, &l.options)) {
        return CLI_BAD_CALL;
    }
    if (given && kwit_vehicle_load(&l.vehicle, given, &call->host, NULL) != KWIT_OK) {
        return CLI_FAILED;
    }
    char *beside = vehicle_path_beside(style_path);
    if (!beside) {
        return cli_failed("there is not enough memory");
    }
    if (!given) {
        l.fitted_path = fitted ? fitted : beside;
    }
    kwit_track *track =
        cli_open_track_with(call->operands[0], cli_flag(call, "--reverse"), &l.options, &call->host);
    l.track = track;
    int code = track ? learn(&l, style_path, (int32_t)racer) : CLI_FAILED;
    kwit_ghost_destroy(l.ghost);
    kwit_style_destroy(l.style);
    kwit_learner_destroy(l.learner);
    kwit_track_destroy(track);
    free(beside);
    return code;
}

static const cli_option OPTIONS[] = {
    {"-o", "STYLE.yaml", "Where to write the style"},
    {"--vehicle", "FILE", "The vehicle that was driven; without it, one is fitted to the laps"},
    {"--vehicle-out", "FILE", "Where to write the fitted vehicle (default: STYLE-vehicle.yaml)"},
    {"--ghost", "CSV", "Also write the fastest clean lap, to replay as a ghost"},
    {"--racer", "N", "Which racer's rows to read from a race's trace (default: the first)"},
    {"--reverse", NULL, "The laps run the other way round the track"},
    CLI_TRACK_OPTIONS,
    {"--json", NULL, "Print the laps and the files written as JSON"},
    {NULL, NULL, NULL},
};

const cli_command cli_learn_command = {
    .name = "learn",
    .operands = "TRACK LAPS",
    .least = 2,
    .most = 2,
    .summary = "Learn a driving style from a person's laps",
    .details =
        "The log needs the columns time, x and y, in the track's coordinates; z and speed are optional.\n"
        "A GPS log, as CSV with latitude and longitude or as GPX, needs a track from the same place, or\n"
        "can be its own track.\n"
        "Other common names and units are understood. Only clean laps are used, and the rest are listed.\n\n"
        "Examples:\n  kartwit learn circuit.csv ada.csv -o ada.yaml\n"
        "  kartwit learn ada.gpx ada.gpx --width 8 -o ada.yaml\n",
    .options = OPTIONS,
    .run = run,
};
