/* kartwit check: detects each file's kind from its content, loads it as a game would, and prints every fault.
 */
#include "cli/cli.h"
#include "cli/commands/track_output.h"
#include "cli/director_kind.h"
#include "cli/import/foreign.h"
#include "cli/import/supertuxkart.h"
#include "cli/import/tracks.h"
#include "sim/race_file.h"
#include "text/json.h"
#include "text/yaml.h"
#include "utility/load/expect.h"

#include <kartwit/kartwit.h>

#include <string.h>

/* How much one of a file's keys counts towards a kind. A misspelt key still counts, so that the right loader
 * gets to report it. */
enum {
    EXACT_KEY_VOTES = 3,
    MISSPELT_KEY_VOTES = 1,
};

/* The file may be a pipe, so it is read only once, and its loader is given the text. */
typedef struct checked_file {
    const cli_call *call;
    const char *path;
    const kwit_vehicle *vehicle; /* that tracks are checked for */
    const kwit_file *file;       /* NULL for a SuperTuxKart track */
    kwit_host host;              /* counts the diagnostics */
    int32_t errors, warnings;
    char summary[128];
    kwit_json *json; /* NULL for plain text */
} checked_file;

static void on_diagnostic(void *user, const kwit_error *diagnostic) {
    checked_file *s = user;
    if (diagnostic->status == KWIT_OK)
        s->warnings++;
    else
        s->errors++;
    s->call->host.report(s->call->host.user, diagnostic);
    if (!s->json)
        return;
    kwit_json_object(s->json, NULL);
    kwit_json_text(s->json, "severity", diagnostic->status == KWIT_OK ? "warning" : "error");
    kwit_json_text(s->json, "file", diagnostic->file);
    kwit_json_integer(s->json, "line", diagnostic->line);
    kwit_json_integer(s->json, "column", diagnostic->column);
    kwit_json_text(s->json, "message", diagnostic->message);
    kwit_json_object_end(s->json);
}

static const char *plural(int32_t count) {
    return count == 1 ? "" : "s";
}

static bool check_behaviour(checked_file *s) {
    kwit_layer layer = {s->path, s->file->text, s->file->length};
    kwit_behaviour *behaviour = kwit_racing_load_layers(&layer, 1, &s->host, NULL);
    if (!behaviour)
        return false;
    int32_t actions = kwit_behaviour_count(behaviour, KWIT_PART_ACTION);
    int32_t cases = behaviour->expectation_count;
    (void)kwit_format(s->summary, sizeof s->summary, ", %d action%s, %d expectation%s", actions,
                      plural(actions), cases, plural(cases));
    kwit_loader loader = kwit_loader_begin(&s->host, NULL);
    bool ok = kwit_behaviour_test(&loader, behaviour);
    (void)kwit_loader_end(&loader);
    kwit_behaviour_destroy(behaviour);
    return ok;
}

static bool check_steps(checked_file *s) {
    kwit_planner *planner = kwit_planner_parse(s->path, s->file->text, s->file->length, &s->host, NULL);
    int32_t steps = kwit_planner_step_count(planner), atoms = kwit_planner_atom_count(planner);
    (void)kwit_format(s->summary, sizeof s->summary, ", %d step%s over %d atom%s", steps, plural(steps),
                      atoms, plural(atoms));
    bool ok = planner != NULL;
    kwit_planner_destroy(planner);
    return ok;
}

typedef struct track_remarks {
    kwit_loader loader;
    kwit_origin origin;
} track_remarks;

static void on_track_warning(void *user, const char *text) {
    track_remarks *remarks = user;
    kwit_warn(&remarks->loader, remarks->origin, "%s", text);
}

/* Warns of all that `kartwit track` does, and fails a track that cannot be raced. */
static bool check_fitness(checked_file *s, const kwit_track *track, const kwit_vehicle *vehicle) {
    if (cli_flag(s->call, "--load-only"))
        return true;
    const kwit_file whole = {.path = s->path, .text = ""};
    track_remarks remarks = {kwit_loader_begin(&s->host, NULL), {&whole, 0, 0}};
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = vehicle;
    kwit_error error;
    kwit_line *line = NULL;
    char doubt[256];
    if (cli_doubt_centre_line(track, doubt, sizeof doubt)) {
        kwit_fail(&remarks.loader, KWIT_BAD_FILE, remarks.origin, "%s", doubt);
    } else {
        line = kwit_line_create(track, &desc, NULL, &error);
        if (!line)
            kwit_fail(&remarks.loader, error.status, remarks.origin, "%s", error.message);
    }
    cli_review_track(track, vehicle, line, on_track_warning, &remarks);
    bool has_warnings = remarks.loader.warnings > 0;
    bool ok = line && cli_try_a_lap(&remarks.loader, remarks.origin, track, vehicle, line, has_warnings);
    kwit_line_destroy(line);
    (void)kwit_loader_end(&remarks.loader);
    return ok;
}

static bool check_track(checked_file *s) {
    kwit_track *track =
        s->file ? cli_parse_track(s->file, &s->host) : cli_open_track(s->path, false, &s->host);
    bool ok = track && check_fitness(s, track, s->vehicle);
    kwit_track_destroy(track);
    return ok;
}

static bool check_vehicle(checked_file *s) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    return kwit_vehicle_parse(&vehicle, s->path, s->file->text, s->file->length, &s->host, NULL) == KWIT_OK;
}

static bool check_style(checked_file *s) {
    kwit_style *style = kwit_style_parse(s->path, s->file->text, s->file->length, &s->host, NULL);
    bool ok = style != NULL;
    kwit_style_destroy(style);
    return ok;
}

static bool check_director(checked_file *s) {
    kwit_director *director = kwit_director_parse(s->path, s->file->text, s->file->length, &s->host, NULL);
    bool ok = director != NULL;
    kwit_director_destroy(director);
    return ok;
}

/* Reads one of the vehicle's figures from a calibration file. A bad figure gives `otherwise`, and is left for
 * the real loader to report. */
static float calibrated_figure(const kwit_yaml *root, const char *key, float otherwise) {
    kwit_loader quiet = kwit_loader_begin(NULL, NULL);
    float value = otherwise;
    bool ok = kwit_yaml_float(&quiet, kwit_yaml_get(kwit_yaml_get(root, "calibration"), key), key, 1e-3, 1e4,
                              &value);
    (void)kwit_loader_end(&quiet);
    return ok ? value : otherwise;
}

/* A calibration can only be loaded into a racer, so this makes one of the right size, on a small square
 * track. */
static bool check_calibration(checked_file *s) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    kwit_loader quiet = kwit_loader_begin(NULL, NULL);
    const kwit_yaml *root = kwit_yaml_parse(&quiet, s->file);
    kwit_status fit =
        kwit_vehicle_estimate(&vehicle, calibrated_figure(root, "length", vehicle.length),
                              calibrated_figure(root, "width", vehicle.width),
                              calibrated_figure(root, "top_speed", vehicle.top_speed), NULL, NULL);
    (void)kwit_loader_end(&quiet);
    const float road_in_lengths = 8.0f, side_in_road_widths = 5.0f; /* enough for any vehicle to turn */
    float road = road_in_lengths * (fit == KWIT_OK ? vehicle.length : 1.0f);
    double side = (double)side_in_road_widths * road;
    const kwit_vec3 corners[] = {{0, 0, 0}, {side, 0, 0}, {side, side, 0}, {0, side, 0}};
    kwit_track *track =
        kwit_track_create_loop(corners, (const float[]){road, road, road, road}, 4, &s->host, NULL);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    kwit_race *race = track ? kwit_race_create(&desc, &s->host, NULL) : NULL;
    kwit_racer_desc learner = kwit_racer_desc_default();
    learner.vehicle = &vehicle;
    learner.calibrate = true;
    kwit_racer racer;
    bool ok = race && kwit_race_add_racer(race, &learner, &racer) == KWIT_OK &&
              kwit_race_parse_calibration(race, racer, s->path, s->file->text, s->file->length) == KWIT_OK;
    kwit_race_destroy(race);
    kwit_track_destroy(track);
    return ok;
}

static bool check_race(checked_file *s) {
    sim_assets assets = sim_assets_make(&s->host, cli_open_track);
    sim_desc desc;
    bool ok = sim_load_race(&assets, s->path, NULL, &desc);
    if (ok) {
        const kwit_vehicle *first = desc.racers[0].vehicle;
        ok = check_fitness(s, desc.track, first ? first : s->vehicle);
    }
    sim_assets_free(&assets);
    return ok;
}

typedef struct kind {
    const char *name;
    bool (*check)(checked_file *s);
    const char *keys[16]; /* typical of this kind; an earlier kind wins a tie */
} kind;

static const kind KINDS[] = {
    {"track", check_track, {"points", "closed", "branches", "sections", "spots", "gates", "off_road"}},
    {"plan", check_steps, {"steps"}},
    {"behaviour",
     check_behaviour,
     {"actions", "extends", "params", "inputs", "select", "channels", "targets", "manoeuvres", "curves",
      "trees", "settings", "facts", "steps", "expect"}},
    {"race", check_race, {"track", "racers", "obstacles", "laps", "items", "vehicle"}},
    {"vehicle",
     check_vehicle,
     {"top_speed", "acceleration", "braking", "grip", "turn_radius", "drag", "downforce", "drift", "length",
      "steering_lag", "preset", "turn_rate", "slip_lag"}},
    {"style", check_style, {"overall", "turns", "pace", "variation", "caps", "track"}},
    {"calibration", check_calibration, {"calibration"}},
    {"director",
     check_director,
     {"players", "dead_zone", "smoothing", "ahead", "behind", "trailing_player", "fade", "script"}},
};

/* The kind that the most of the file's keys belong to. */
static const kind *kind_by_keys(const kwit_yaml *root) {
    const kind *best = NULL;
    int32_t most = 0;
    for (const kind *k = KINDS; k < KINDS + KWIT_COUNT(KINDS); k++) {
        int32_t votes = 0;
        for (int32_t i = 0; i < kwit_mini(root->count, KWIT_MAX_REPORTS); i++) {
            const char *key = root->keys[i]->text,
                       *nearest = kwit_suggest(key, k->keys, KWIT_COUNT(k->keys), sizeof *k->keys);
            if (nearest)
                votes += strcmp(nearest, key) == 0 ? EXACT_KEY_VOTES : MISSPELT_KEY_VOTES;
        }
        if (votes > most) {
            most = votes;
            best = k;
        }
    }
    return best;
}

/* Returns NULL after reporting why the kind is unknown. */
static const kind *find_kind(checked_file *s, kwit_loader *loader) {
    if (cli_is_supertuxkart(s->path) || sim_means_named_track(s->path, &s->host))
        return &KINDS[0];
    s->file = cli_check_track_name(loader, s->path) ? kwit_loader_read(loader, s->path, KWIT_NOWHERE) : NULL;
    if (!s->file)
        return NULL;
    static const char dump[] = "{\"type\":\"header\"";
    if (strncmp(s->file->text, dump, strlen(dump)) == 0) {
        kwit_fail(loader, KWIT_BAD_FILE, (kwit_origin){s->file, 0, 0},
                  "this is a dump, which holds nothing to mend; open it with 'kartwit inspect'");
        return NULL;
    }
    if (!kwit_is_yaml(s->file))
        return &KINDS[0];
    const kwit_yaml *root = kwit_yaml_document(loader, s->file);
    const kind *found = root ? kind_by_keys(root) : NULL;
    /* A short file of parameters is whatever it extends. */
    if (found && found->check == check_behaviour && !kwit_yaml_get(root, "actions") &&
        cli_is_director(&s->host, s->file))
        return &KINDS[KWIT_COUNT(KINDS) - 1];
    if (root && !found)
        kwit_fail(loader, KWIT_BAD_FILE, root->at,
                  "cannot tell what this file is; add 'actions' for a behaviour, 'steps' for a plan, "
                  "'points' for a "
                  "track, 'top_speed' for a vehicle or 'racers' for a race");
    return found;
}

static void print_verdict(const checked_file *s, const kind *found, bool ok) {
    if (s->json) {
        kwit_json_array_end(s->json);
        kwit_json_text(s->json, "kind", found ? found->name : NULL);
        kwit_json_flag(s->json, "ok", ok);
        kwit_json_object_end(s->json);
        (void)kwit_json_end_line(s->json);
    } else if (s->errors == 0 && found && ok) {
        printf("%s: ok (%s%s)", cli_plain(s->path).text, found->name, s->summary);
    } else {
        printf("%s: failed with %d error%s", cli_plain(s->path).text, s->errors, plural(s->errors));
    }
    if (!s->json && s->warnings > 0)
        printf(", %d warning%s", s->warnings, plural(s->warnings));
    if (!s->json)
        printf("\n");
    (void)fflush(stdout); /* to stay in step with standard error */
}

static bool check_file(const cli_call *call, const char *path, const kwit_vehicle *vehicle) {
    kwit_json json;
    checked_file s = {.call = call,
                      .path = path,
                      .vehicle = vehicle,
                      .host = call->host,
                      .json = cli_flag(call, "--json") ? &json : NULL};
    s.host.user = &s;
    s.host.report = on_diagnostic;
    if (s.json) {
        kwit_json_begin(&json, cli_sink(stdout));
        kwit_json_object(&json, NULL);
        kwit_json_text(&json, "file", path);
        kwit_json_array(&json, "diagnostics");
    }
    kwit_loader loader = kwit_loader_begin(&s.host, NULL);
    const kind *found = find_kind(&s, &loader);
    bool ok = found && found->check(&s) && s.errors == 0 && !(cli_flag(call, "--strict") && s.warnings > 0);
    (void)kwit_loader_end(&loader);
    print_verdict(&s, found, ok);
    return ok;
}

static int run(const cli_call *call) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    const char *vehicle_path = cli_text(call, "--vehicle", NULL);
    if (vehicle_path && kwit_vehicle_load(&vehicle, vehicle_path, &call->host, NULL) != KWIT_OK)
        return CLI_FAILED;
    bool ok = true;
    for (int i = 0; i < call->operand_count; i++)
        ok &= check_file(call, call->operands[i], &vehicle);
    return ok ? CLI_OK : CLI_FAILED;
}

static const cli_option OPTIONS[] = {
    {"--vehicle", "FILE", "Check tracks for this vehicle (default: the built-in kart)"},
    {"--load-only", NULL, "Only load tracks: lay no racing line, and drive no trial lap"},
    {"--strict", NULL, "Fail on warnings too"},
    {"--json", NULL, "Print a line of JSON for each file: file, kind, ok and diagnostics"},
    {0},
};

const cli_command cli_check_command = {
    .name = "check",
    .operands = "FILE...",
    .least = 1,
    .most = -1,
    .summary =
        "Find the errors in behaviours, plans, tracks, vehicles, races, styles, directors and calibrations",
    .details =
        "The kind of each file is detected from its content. Errors and warnings go to standard error.\n"
        "For a behaviour, its expectations are run too. For a race, the files that it names are checked.\n"
        "A track gets the warnings of 'kartwit track', and fails if a racer is stranded on a trial lap.\n\n"
        "Example:\n"
        "  kartwit check behaviours/*.yaml examples/vehicles/kart.yaml\n",
    .options = OPTIONS,
    .run = run,
};
