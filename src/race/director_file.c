/* Reads a director's file. Its curves are the decision engine's, read by the engine's own reader. */
#include "race/director.h"
#include "race/director_keys.h"
#include "race/director_layers.h"

#define LONGEST_SECONDS 3600.0
#define LEAST_FACTOR 0.1
#define MOST_FACTOR 3.0

static void read_pair(kwit_reader *r, const kwit_yaml *node, const char *what, double low, double high,
                      float pair[2]) {
    double unused[2];
    if (node && kwit_yaml_numbers(r->loader, node, what, 2, 2, unused)) {
        (void)kwit_yaml_float(r->loader, node->items[0], what, low, high, &pair[0]);
        (void)kwit_yaml_float(r->loader, node->items[1], what, low, high, &pair[1]);
    }
}

/* An absent one gives 1 everywhere. `is_factor` is false for a share, whose `range` and `to` have defaults.
 */
static kwit_response read_response(kwit_reader *r, const kwit_yaml *map, const char *key, bool is_factor) {
    const kwit_yaml *node = kwit_read_key(map, key);
    kwit_response response = {.range = {0.0f, 1.0f}, .to = {node ? 0.0f : 1.0f, 1.0f}};
    kwit_read_curve(r, kwit_read_key(node, "curve"), &response.curve);
    if (!node || !kwit_check_keys(r->loader, node, key, kwit_response_keys)) {
        return response;
    }
    const kwit_yaml *range = kwit_read_key(node, "range");
    const kwit_yaml *to = kwit_read_key(node, "to");
    if (is_factor && (!range || !to)) {
        kwit_fail(r->loader, KWIT_BAD_FILE, node->at,
                  "'%s' needs both 'range', in seconds, and 'to'; write {range: [0, 4], to: [1, 0.9]}", key);
    }
    read_pair(r, range, "'range'", 0.0, is_factor ? LONGEST_SECONDS : 1.0, response.range);
    read_pair(r, to, "'to'", is_factor ? LEAST_FACTOR : 0.0, is_factor ? MOST_FACTOR : 1.0, response.to);
    if (range && response.range[0] == response.range[1]) {
        kwit_fail(r->loader, KWIT_BAD_FILE, range->at, "the ends of this range are equal; make them differ");
    }
    return response;
}

static const kwit_yaml *read_section(kwit_reader *r, const kwit_yaml *root, const char *key,
                                     const kwit_key *keys) {
    const kwit_yaml *section = kwit_read_key(root, key);
    (void)kwit_check_keys(r->loader, section, key, keys);
    return section;
}

static kwit_band read_band(kwit_reader *r, const kwit_yaml *root, const char *key) {
    const kwit_yaml *section = read_section(r, root, key, kwit_band_keys);
    kwit_band band;
    band.skill = read_response(r, section, "skill", true);
    band.power = read_response(r, section, "power", true);
    return band;
}

static void read_script(kwit_reader *r, const kwit_yaml *root, kwit_director *director) {
    const kwit_yaml *script = read_section(r, root, "script", kwit_script_keys);
    director->script = read_response(r, script, "place", false);
    if (script && script->kind == KWIT_YAML_MAP) {
        (void)kwit_yaml_require(r->loader, script, "a script", "place");
        (void)kwit_yaml_float(r->loader, kwit_yaml_require(r->loader, script, "a script", "spread"),
                              "'spread'", 0.01, LONGEST_SECONDS, &director->spread);
    }
}

static void read_director(kwit_loader *loader, const kwit_file *file, kwit_director *director) {
    kwit_reader r = {.loader = loader, .behaviour = &director->store, .action = -1, .list = -1};
    const kwit_yaml *root = kwit_director_resolve(&r, file);
    if (!root) {
        return;
    }
    int32_t focus = KWIT_FOCUS_SPAN;
    director->smoothing = 1.0f;
    (void)kwit_check_keys(loader, root, "a director", kwit_director_keys);
    (void)kwit_yaml_choice(loader, kwit_read_key(root, "players"), "'players'", kwit_focus_names, &focus);
    (void)kwit_yaml_float(loader, kwit_read_key(root, "dead_zone"), "'dead_zone'", 0.0, LONGEST_SECONDS,
                          &director->dead_zone);
    (void)kwit_yaml_float(loader, kwit_read_key(root, "smoothing"), "'smoothing'", 0.0, LONGEST_SECONDS,
                          &director->smoothing);
    director->focus = (kwit_focus)focus;
    director->ahead = read_band(&r, root, "ahead");
    director->behind = read_band(&r, root, "behind");
    director->trailing_player = read_response(
        &r, read_section(&r, root, "trailing_player", kwit_trailing_player_keys), "power", true);
    director->fade = read_response(&r, root, "fade", false);
    read_script(&r, root, director);
    if (loader->errors == 0 && !kwit_read_key(root, "ahead") && !kwit_read_key(root, "behind") &&
        !kwit_read_key(root, "trailing_player")) {
        kwit_warn(loader, root->at, "this director changes nothing; give it 'ahead' or 'behind'");
    }
}

static kwit_director *finish_load(kwit_loader *loader, const kwit_file *file) {
    kwit_arena arena = kwit_arena_make(&loader->host);
    kwit_director *director = file ? kwit_loader_take(loader, &arena, 1, sizeof *director) : NULL;
    if (director) {
        director->store.arena = arena;
        read_director(loader, file, director);
    }
    if (kwit_loader_end(loader) != KWIT_OK) {
        kwit_director_destroy(director);
        return NULL;
    }
    return director;
}

kwit_director *kwit_director_load(const char *path, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    loader.builtins = kwit_shipped_directors;
    return finish_load(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE));
}

kwit_director *kwit_director_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                                   kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    loader.builtins = kwit_shipped_directors;
    return finish_load(&loader, kwit_loader_adopt(&loader, name, data, length));
}

void kwit_director_destroy(kwit_director *director) {
    if (director) {
        kwit_arena_free(&director->store.arena);
    }
}
