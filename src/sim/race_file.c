/* Reads a race file, or makes the usual race on a bare track. */
#include "sim/race_file.h"

#include "base/space.h"
#include "sim/race_reader.h"

#include <string.h>

#define STOCK_BEHAVIOUR "racer.yaml"
#define STOCK_DIRECTOR "rubber_band.yaml"
#define FARTHEST_METRES 1e7
#define LARGEST_SEED 9007199254740992.0 /* whole numbers are exact up to here */

enum {
    DEFAULT_RACERS = 8
};

/* Another file's load has failed and said why: this adds the line that named it. */
static bool blame(reader *r, const kwit_yaml *node, const char *what) {
    const kwit_error *cause = &r->assets->error;
    return node && kwit_fail(&r->loader, cause->status, node->at,
                             "the %s '%s' cannot be used; mend it, or this path", what, node->text);
}

static kwit_loader begin_quietly(const sim_assets *assets) {
    kwit_host quiet = assets->host;
    quiet.report = NULL;
    return kwit_loader_begin(&quiet, NULL);
}

static const char *read_path(reader *r, const kwit_yaml *node, const char *what) {
    const char *text = NULL;
    if (!kwit_yaml_text(&r->loader, node, what, &text)) {
        return NULL;
    }
    return kwit_loader_path(&r->loader, text, node->at.file);
}

/* A bare name that is no file means a shipped one. Each is tried once, however many racers give it. */
static bool is_shipped(reader *r, const kwit_yaml *name, const char *path) {
    if (strpbrk(name->text, "/\\")) {
        return false;
    }
    int32_t missing = kwit_names_find(&r->missing, path, strlen(path));
    if (missing >= 0) {
        return missing;
    }
    kwit_loader probe = begin_quietly(r->assets);
    (void)kwit_loader_read(&probe, path, KWIT_NOWHERE);
    kwit_status status = kwit_loader_end(&probe);
    if (status == KWIT_OUT_OF_MEMORY ||
        !kwit_names_set(&r->missing, &r->loader.scratch, path, status == KWIT_IO_FAILED)) {
        (void)kwit_out_of_memory(&r->loader);
    }
    return status == KWIT_IO_FAILED;
}

static bool read_behaviour(reader *r, const kwit_yaml *node, const kwit_behaviour **behaviour) {
    if (r->overrides.behaviour || !node) {
        *behaviour = r->overrides.behaviour ? sim_load_behaviour(r->assets, r->overrides.behaviour)
                                            : sim_load_shipped(r->assets, STOCK_BEHAVIOUR);
        return *behaviour || blame(r, NULL, "behaviour");
    }
    const char *path = read_path(r, node, "behaviour");
    if (!path) {
        return false;
    }
    *behaviour = is_shipped(r, node, path) ? sim_load_shipped(r->assets, node->text)
                                           : sim_load_behaviour(r->assets, path);
    return *behaviour || blame(r, node, "behaviour");
}

static bool read_director_file(reader *r, const kwit_yaml *node) {
    const char *path = read_path(r, node, "director");
    if (!path) {
        return false;
    }
    bool shipped = is_shipped(r, node, path);
    r->desc->director = sim_load_director(r->assets, shipped ? node->text : path, shipped);
    return r->desc->director || blame(r, node, "director");
}

/* A flag, or a file. */
static bool read_director(reader *r, const kwit_yaml *node) {
    if (!node || !kwit_yaml_expect(&r->loader, node, "director", KWIT_YAML_SCALAR)) {
        return !node;
    }
    bool is_file = strpbrk(node->text, "./\\") != NULL;
    if (is_file) {
        return read_director_file(r, node);
    }
    bool wanted = false;
    if (!kwit_yaml_flag(&r->loader, node, "director", &wanted)) {
        return false;
    }
    if (!wanted) {
        return true;
    }
    r->desc->director = sim_load_director(r->assets, STOCK_DIRECTOR, true);
    return r->desc->director || blame(r, node, "director");
}

static bool read_role(reader *r, const kwit_yaml *node, kwit_role *role) {
    int32_t index = KWIT_ROLE_USUAL;
    bool good = kwit_yaml_choice(&r->loader, node, "role", sim_role_names, &index);
    *role = (kwit_role)index;
    return good;
}

static bool read_vehicle(reader *r, const kwit_yaml *node, const kwit_vehicle **vehicle) {
    if (r->overrides.vehicle || !node) {
        *vehicle = r->vehicle ? r->vehicle : sim_load_vehicle(r->assets, r->overrides.vehicle);
        return *vehicle || blame(r, NULL, "vehicle");
    }
    const char *path = read_path(r, node, "vehicle");
    if (!path) {
        return false;
    }
    *vehicle = sim_load_vehicle(r->assets, path);
    return *vehicle || blame(r, node, "vehicle");
}

static bool read_line(reader *r, const kwit_yaml *node, sim_racer *racer) {
    const kwit_style *style = NULL;
    if (node) {
        const char *path = read_path(r, node, "style");
        if (!path) {
            return false;
        }
        style = sim_load_style(r->assets, path);
        if (!style) {
            return blame(r, node, "style");
        }
    }
    racer->line = sim_make_line(r->assets, r->desc->track, racer->vehicle, style);
    return racer->line || blame(r, node, "style");
}

static bool read_place(reader *r, const kwit_yaml *map, const char *what, kwit_vec3 *at, bool *any_level) {
    const kwit_yaml *node = kwit_yaml_require(&r->loader, map, what, "at");
    double xyz[3] = {0};
    if (!node || !kwit_yaml_numbers(&r->loader, node, "at", 2, 3, xyz)) {
        return false;
    }
    if (fabs(xyz[0]) > FARTHEST_METRES || fabs(xyz[1]) > FARTHEST_METRES || fabs(xyz[2]) > FARTHEST_METRES) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, node->at,
                         "this place is over 10,000 km out; give it in metres, as the track does");
    }
    double units = r->units_per_metre;
    *at = (kwit_vec3){xyz[0] * units, xyz[1] * units, xyz[2] * units};
    *any_level = node->count == 2;
    return true;
}

static bool read_start(reader *r, const kwit_yaml *node, sim_start *start) {
    if (!node || r->overrides.track) {
        return true;
    }
    const kwit_yaml *heading = kwit_yaml_get(node, "heading");
    float degrees = 0.0f;
    if (!check_keys(r, node, "start", sim_start_keys) ||
        !read_place(r, node, "start", &start->at, &start->any_level) ||
        !kwit_yaml_float(&r->loader, heading, "heading", -3600, 3600, &degrees)) {
        return false;
    }
    start->given = true;
    start->forward = v3(heading ? 1.0f : 0.0f, 0.0f, 0.0f);
    *start = sim_start_turned(*start, degrees);
    return true;
}

static bool unknown_param(reader *r, const kwit_behaviour *behaviour, const kwit_yaml *key) {
    const char *nearest = sim_nearest_name(r, behaviour, KWIT_PART_PARAM, key->text);
    if (nearest) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, key->at,
                         "the behaviour has no parameter '%s'; did you mean '%s'?", key->text, nearest);
    }
    return kwit_fail(&r->loader, KWIT_BAD_FILE, key->at,
                     "the behaviour has no parameter '%s'; declare it under its 'params', or remove it here",
                     key->text);
}

static bool read_params(reader *r, const kwit_yaml *node, sim_racer *racer) {
    if (!node) {
        return true;
    }
    sim_param *params = take(r, node->count, sizeof *params);
    if (!params || !kwit_yaml_expect(&r->loader, node, "params", KWIT_YAML_MAP)) {
        return false;
    }
    for (int32_t i = 0; i < node->count; i++) {
        const char *name = node->keys[i]->text;
        if (kwit_behaviour_find(racer->behaviour, KWIT_PART_PARAM, name) < 0) {
            return unknown_param(r, racer->behaviour, node->keys[i]);
        }
        params[i].name = keep(r, name);
        if (!params[i].name ||
            !kwit_yaml_float(&r->loader, node->items[i], name, -1e30, 1e30, &params[i].value)) {
            return false;
        }
    }
    racer->params = params;
    racer->param_count = node->count;
    return true;
}

/* What every racer may have, whether it is driven or replayed. */
static bool read_identity(reader *r, const kwit_yaml *node, sim_racer *racer) {
    kwit_loader *loader = &r->loader;
    return read_role(r, kwit_yaml_get(node, "role"), &racer->role) &&
           kwit_yaml_integer(loader, kwit_yaml_get(node, "team"), "team", 0, INT32_MAX, &racer->team) &&
           kwit_yaml_integer(loader, kwit_yaml_get(node, "team_rank"), "team_rank", 1, INT32_MAX,
                             &racer->team_rank) &&
           kwit_yaml_text(loader, kwit_yaml_get(node, "name"), "name", &racer->name) &&
           (!racer->name || (racer->name = keep(r, racer->name)));
}

static bool read_ghost(reader *r, const kwit_yaml *node, sim_racer *racer) {
    const kwit_yaml *file = kwit_yaml_get(node, "ghost");
    const char *path = check_keys(r, node, "a ghost", sim_ghost_keys) ? read_path(r, file, "ghost") : NULL;
    if (!path) {
        return false;
    }
    if (r->overrides.track) {
        return kwit_fail(
            &r->loader, KWIT_BAD_FILE, file->at,
            "a recorded lap cannot be replayed on another track; drive this racer by a style instead");
    }
    racer->replay = sim_load_ghost(r->assets, path);
    if (!racer->replay) {
        return blame(r, file, "ghost");
    }
    racer->name = "ghost";
    if (!read_identity(r, node, racer)) {
        return false;
    }
    bool rolls = r->desc->rolling_start || r->overrides.rolling_start;
    if (racer->role != KWIT_ROLE_PLAYER || rolls) {
        kwit_ghost_pose pose = {.size = sizeof pose};
        kwit_ghost_get_pose(racer->replay, 0.0, &pose);
        racer->start = (sim_start){.given = true, .at = kwit_axes_in(r->assets->host.axes, pose.position)};
    }
    return read_vehicle(r, NULL, &racer->vehicle) && read_line(r, NULL, racer);
}

/* A NULL node is a stock racer. */
static bool read_racer(reader *r, const kwit_yaml *node, sim_racer *racer) {
    if (kwit_yaml_get(node, "ghost")) {
        return read_ghost(r, node, racer);
    }
    return check_keys(r, node, "a racer", sim_racer_keys) &&
           read_behaviour(r, kwit_yaml_get(node, "behaviour"), &racer->behaviour) &&
           read_vehicle(r, kwit_yaml_get(node, "vehicle"), &racer->vehicle) &&
           read_start(r, kwit_yaml_get(node, "start"), &racer->start) &&
           read_params(r, kwit_yaml_get(node, "params"), racer) && read_identity(r, node, racer) &&
           sim_read_starting_items(r, kwit_yaml_get(node, "items"), racer) &&
           sim_read_starting_meters(r, kwit_yaml_get(node, "meters"), racer) &&
           kwit_yaml_flag(&r->loader, kwit_yaml_get(node, "calibrate"), "calibrate", &racer->calibrate) &&
           read_line(r, kwit_yaml_get(node, "style"), racer);
}

static bool read_list(reader *r, const kwit_yaml *list, const char *what, int32_t most) {
    if (!kwit_yaml_expect(&r->loader, list, what, KWIT_YAML_LIST)) {
        return false;
    }
    return !list || list->count <= most ||
           kwit_fail(&r->loader, KWIT_OVER_LIMIT, list->at, "more than %d %s; use fewer", most, what);
}

static bool read_racers(reader *r, const kwit_yaml *root) {
    const kwit_yaml *list = kwit_yaml_get(root, "racers");
    if (!read_list(r, list, "racers", SIM_MOST_RACERS)) {
        return false;
    }
    if (list && list->count == 0) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, list->at,
                         "the race has no racers; list one, such as {behaviour: racer.yaml}");
    }
    int32_t listed = list ? list->count : 1;
    int32_t count = list ? listed : DEFAULT_RACERS;
    if (r->overrides.racers > 0) {
        count = r->overrides.racers;
    }
    sim_racer *racers = take(r, kwit_maxi(count, listed), sizeof *racers);
    for (int32_t i = 0; racers && i < listed; i++) {
        if (!read_racer(r, list ? list->items[i] : NULL, &racers[i])) {
            return false;
        }
    }
    if (!racers || !sim_read_inputs(r, root, racers)) {
        return false;
    }
    for (int32_t i = listed; i < count; i++) {
        racers[i] = racers[i % listed];
        racers[i].name = NULL;
        racers[i].start.given = false;
    }
    r->desc->racers = racers;
    r->desc->racer_count = count;
    return true;
}

static bool read_obstacles(reader *r, const kwit_yaml *list) {
    if (!list || r->overrides.track) {
        return true;
    }
    if (!read_list(r, list, "obstacles", SIM_MOST_OBSTACLES)) {
        return false;
    }
    sim_obstacle *obstacles = take(r, list->count, sizeof *obstacles);
    for (int32_t i = 0; obstacles && i < list->count; i++) {
        const kwit_yaml *node = list->items[i];
        sim_obstacle *obstacle = &obstacles[i];
        if (!check_keys(r, node, "an obstacle", sim_obstacle_keys) ||
            !read_place(r, node, "an obstacle", &obstacle->at, &obstacle->any_level)) {
            return false;
        }
        const kwit_yaml *radius = kwit_yaml_require(&r->loader, node, "an obstacle", "radius");
        if (!radius || !kwit_yaml_float(&r->loader, radius, "radius", 0.001, 10000, &obstacle->radius)) {
            return false;
        }
        obstacle->radius *= (float)r->units_per_metre;
    }
    r->desc->obstacles = obstacles;
    r->desc->obstacle_count = list->count;
    return obstacles != NULL;
}

static bool read_seed(reader *r, const kwit_yaml *node) {
    double seed = (double)r->desc->race.seed;
    if (!kwit_yaml_number(&r->loader, node, "seed", 0, LARGEST_SEED, &seed)) {
        return false;
    }
    r->desc->race.seed = (uint64_t)seed;
    return !node || seed == floor(seed) ||
           kwit_fail(&r->loader, KWIT_BAD_FILE, node->at, "the seed has a fraction; give a whole number");
}

static bool read_track(reader *r, const kwit_yaml *node, bool reverse) {
    if (r->overrides.track) {
        r->desc->track = sim_load_track(r->assets, r->overrides.track, reverse);
        return r->desc->track != NULL;
    }
    const char *path = read_path(r, node, "track");
    if (!path) {
        return false;
    }
    bool named = sim_is_track_name(node->text) && is_shipped(r, node, path);
    r->desc->track = named ? sim_load_named_track(r->assets, node->text, reverse)
                           : sim_load_track(r->assets, path, reverse);
    return r->desc->track || blame(r, node, "track");
}

static bool read_race(reader *r, const kwit_yaml *root) {
    kwit_loader *loader = &r->loader;
    sim_desc *desc = r->desc;
    bool reverse = false;
    if (!check_keys(r, root, "a race", sim_race_keys) ||
        !kwit_yaml_integer(loader, kwit_yaml_get(root, "laps"), "laps", 1, SIM_MOST_LAPS, &desc->race.laps) ||
        !sim_read_items(r, root) ||
        !kwit_yaml_flag(loader, kwit_yaml_get(root, "rolling_start"), "rolling_start",
                        &desc->rolling_start) ||
        !kwit_yaml_flag(loader, kwit_yaml_get(root, "reverse"), "reverse", &reverse) ||
        !read_seed(r, kwit_yaml_get(root, "seed")) || !read_director(r, kwit_yaml_get(root, "director")) ||
        !read_obstacles(r, kwit_yaml_get(root, "obstacles"))) {
        return false;
    }
    const kwit_yaml *track = kwit_yaml_require(loader, root, "a race", "track");
    const kwit_yaml *racers = kwit_yaml_require(loader, root, "a race", "racers");
    return track && racers && read_track(r, track, reverse || r->overrides.reverse) &&
           read_vehicle(r, kwit_yaml_get(root, "vehicle"), &r->vehicle) &&
           sim_read_meters(r, kwit_yaml_get(root, "meters")) && read_racers(r, root);
}

static bool read_file(reader *r, const char *path) {
    const kwit_yaml *root = kwit_yaml_document(&r->loader, kwit_loader_read(&r->loader, path, KWIT_NOWHERE));
    return root && read_race(r, root);
}

/* Quietly: whatever is wrong with the file, its own reader says. A lack of memory may not come again. */
static bool find_kind(sim_assets *assets, const char *path, bool *is_race) {
    kwit_loader probe = begin_quietly(assets);
    const kwit_yaml *root = kwit_yaml_parse(&probe, kwit_loader_read(&probe, path, KWIT_NOWHERE));
    *is_race = kwit_yaml_get(root, "track") || kwit_yaml_get(root, "racers");
    if (kwit_loader_end(&probe) != KWIT_OUT_OF_MEMORY) {
        return true;
    }
    kwit_loader aloud = kwit_loader_begin(&assets->host, &assets->error);
    (void)kwit_out_of_memory(&aloud);
    return kwit_loader_end(&aloud) == KWIT_OK;
}

bool sim_is_race_file(sim_assets *assets, const char *path) {
    bool is_race = false;
    return find_kind(assets, path, &is_race) && is_race;
}

/* From a race file at `path`, or else on `track`. */
static bool describe_race(sim_assets *assets, const char *path, const kwit_track *track,
                          const sim_overrides *overrides, sim_desc *desc) {
    kwit_error first = {0};
    reader r = {
        .loader = kwit_loader_begin(&assets->host, &first),
        .assets = assets,
        .overrides = overrides ? *overrides : (sim_overrides){0},
        .desc = desc,
        .units_per_metre = kwit_space_of(&assets->host).units_per_metre,
    };
    *desc = sim_desc_default(track, NULL, 0);
    desc->host = assets->host;
    bool loaded = path ? read_file(&r, path) : read_racers(&r, NULL);
    if (first.status != KWIT_OK) {
        assets->error = first;
    }
    loaded &= kwit_loader_end(&r.loader) == KWIT_OK;
    if (loaded && r.overrides.director) {
        desc->director = sim_load_director(assets, r.overrides.director, false);
        loaded = desc->director != NULL;
    }
    if (r.overrides.laps > 0) {
        desc->race.laps = r.overrides.laps;
    }
    if (r.overrides.has_seed) {
        desc->race.seed = r.overrides.seed;
    }
    desc->rolling_start = desc->rolling_start || r.overrides.rolling_start;
    desc->boxes = desc->boxes && !r.overrides.no_items;
    return loaded;
}

bool sim_race_on(sim_assets *assets, const kwit_track *track, const sim_overrides *overrides,
                 sim_desc *desc) {
    return track && describe_race(assets, NULL, track, overrides, desc);
}

bool sim_load_race(sim_assets *assets, const char *path, const sim_overrides *overrides, sim_desc *desc) {
    bool is_race = false;
    if (!find_kind(assets, path, &is_race)) {
        return false;
    }
    if (is_race) {
        return describe_race(assets, path, NULL, overrides, desc);
    }
    return sim_race_on(assets, sim_load_track(assets, path, overrides && overrides->reverse), overrides,
                       desc);
}
