/* Saving and loading what a racer has learnt. The file holds the figures themselves rather than corrections,
 * so it still fits when the game's estimate changes a little, as it does with the fuel load. */
#include "race/calibration_pool.h"

#include "text/writer.h"
#include "text/yaml.h"
#include "vehicle/limits.h"

#include <kartwit/calibration.h>

#define SAME_VEHICLE 0.02f /* share by which its size and top speed may differ */
#define PATCH_STEPS 20.0f  /* into which the grip of a patch is rounded, so that a few lines hold it */
#define LARGEST 1e9

enum {
    HASH_TEXT = 17
};

static const char *const FIGURE_KEYS[KWIT_FIGURE_COUNT + 1] = {
    "turn_radius", "grip", "braking", "brake_pedal", "acceleration", "slip_lag", NULL};

static kwit_status find_calibration(kwit_race *race, kwit_racer racer, const char *call,
                                    kwit_calibration **calibration) {
    kwit_status status = kwit_race_check(race, racer, call);
    if (status != KWIT_OK) {
        return status;
    }
    *calibration =
        race->setups[racer.slot].calibrates ? kwit_calibration_of(race, (int32_t)racer.slot) : NULL;
    if (*calibration) {
        return KWIT_OK;
    }
    uint32_t id = race->world.bodies[racer.slot].id;
    return race->setups[racer.slot].calibrates
               ? kwit_race_fail(race, KWIT_FULL,
                                "%s: racer %u is waiting for a slot; raise calibration_slots", call, id)
               : kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                                "%s: racer %u does not calibrate; add it with `calibrate` set", call, id);
}

kwit_status kwit_race_get_learnt_vehicle(kwit_race *race, kwit_racer racer, kwit_vehicle *vehicle) {
    kwit_calibration *calibration = NULL;
    kwit_status status = find_calibration(race, racer, __func__, &calibration);
    if (!calibration) {
        return status;
    }
    kwit_vehicle learnt = calibration->learner.vehicle;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_vehicle_scale(&learnt, race->world.track->space.units_per_metre);
    kwit_float_mode_leave(mode);
    return kwit_sized_write(vehicle, &learnt, sizeof learnt)
               ? KWIT_OK
               : kwit_race_bad_struct(race, __func__, "kwit_vehicle");
}

static void print_hash(char text[HASH_TEXT], const kwit_track *track) {
    kwit_format(text, HASH_TEXT, "%08x%08x", (unsigned)(track->identity >> 32),
                (unsigned)(track->identity & UINT32_MAX));
}

/* ---- Saving ---- */

static void put_bands(kwit_writer *writer, const char *before, const float *values) {
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        kwit_put_float(writer, band == 0 ? before : ", ", values[band]);
    }
    kwit_put(writer, "]\n");
}

static void put_corners(kwit_writer *writer, kwit_calibration *calibration, const kwit_line *line) {
    bool any = false;
    kwit_put(writer, "  corners:");
    for (int32_t route = 0; route < line->track->ribbon_count; route++) {
        const float *shares = kwit_calibration_row(calibration, line->track, route, KWIT_SHARES_ROW);
        for (int32_t corner = 0; corner < line->routes[route].corner_count; corner++) {
            kwit_put(writer, any ? "" : " # ribbon, metres to the apex, share of the grip");
            kwit_put_fixed(writer, "\n    - [", route, 0);
            kwit_put_fixed(writer, ", ", line->routes[route].corners[corner].apex, 2);
            kwit_put_float(writer, ", ", shares[corner]);
            kwit_put(writer, "]");
            any = true;
        }
    }
    kwit_put(writer, any ? "\n" : " []\n");
}

static void put_handling(kwit_writer *writer, kwit_vehicle_learner *learner) {
    kwit_put(writer, "  handling:\n");
    for (const kwit_handling_number *row = kwit_handling_numbers; row->key; row++) {
        kwit_put(writer, "    ");
        kwit_put(writer, row->key);
        kwit_put_float(writer, ": ", *kwit_handling_number_of(learner, row));
        kwit_put(writer, "\n");
    }
}

static float rounded_surface(float surface) {
    return kwit_minf(floorf(surface * PATCH_STEPS + 0.5f) / PATCH_STEPS, 1.0f);
}

static void put_patches(kwit_writer *writer, kwit_calibration *calibration, const kwit_track *track) {
    bool any = false;
    kwit_put(writer, "  patches:");
    for (int32_t route = 0; route < track->ribbon_count; route++) {
        const kwit_strip *strip = &track->ribbons[route].route;
        const float *surface = kwit_calibration_row(calibration, track, route, KWIT_SURFACE_ROW);
        for (int32_t first = 0, last = 0; first <= strip->count; first = ++last) {
            float grip = rounded_surface(surface[first]);
            while (last < strip->count && rounded_surface(surface[last + 1]) == grip) {
                last++;
            }
            if (grip < 1.0f) {
                kwit_put(writer,
                         any ? "" : " # ribbon, metres to the start and to the end, share of the grip");
                kwit_put_fixed(writer, "\n    - [", route, 0);
                kwit_put_fixed(writer, ", ", (float)first * strip->spacing, 3);
                kwit_put_fixed(writer, ", ", (float)last * strip->spacing, 3);
                kwit_put_fixed(writer, ", ", grip, 2);
                kwit_put(writer, "]");
                any = true;
            }
        }
    }
    kwit_put(writer, any ? "\n" : " []\n");
}

kwit_status kwit_race_write_calibration(kwit_race *race, kwit_racer racer, kwit_sink sink) {
    kwit_calibration *calibration = NULL;
    kwit_status status = find_calibration(race, racer, __func__, &calibration);
    if (!calibration) {
        return status;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_writer writer = {.sink = sink};
    kwit_put_float(&writer, "kartwit: 1\ncalibration:\n  length: ", calibration->learner.vehicle.length);
    kwit_put_float(&writer, "\n  width: ", calibration->learner.vehicle.width);
    kwit_put_float(&writer, "\n  top_speed: ", calibration->learner.vehicle.top_speed);
    kwit_put(&writer, "\n  figures: # from rest to the top speed, with the seconds of evidence for each\n");
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        kwit_put(&writer, "    ");
        kwit_put(&writer, FIGURE_KEYS[figure]);
        put_bands(&writer, ":\n      values: [", kwit_learner_figure(&calibration->learner, figure)->value);
        put_bands(&writer, "      seconds: [", calibration->learner.seconds[figure]);
    }
    put_handling(&writer, &calibration->learner);
    char hash[HASH_TEXT];
    print_hash(hash, race->world.track);
    kwit_put(&writer, "  track: \"");
    kwit_put(&writer, hash);
    kwit_put(&writer, "\"\n");
    put_corners(&writer, calibration, race->setups[racer.slot].line);
    put_patches(&writer, calibration, race->world.track);
    kwit_float_mode_leave(mode);
    return kwit_writer_end(&writer, &race->error);
}

/* ---- Loading ---- */

typedef struct reader {
    kwit_loader *loader;
    const kwit_line *line;
    kwit_calibration *calibration; /* in scratch memory, until all is read */
} reader;

static bool read_match(const reader *r, const kwit_yaml *map, const char *key, float own) {
    const kwit_yaml *node = kwit_yaml_require(r->loader, map, "calibration", key);
    float value = 0.0f;
    if (!node || !kwit_yaml_float(r->loader, node, key, 0.0, LARGEST, &value)) {
        return false;
    }
    return fabsf(value - own) <= SAME_VEHICLE * own ||
           kwit_fail(r->loader, KWIT_MISMATCH, node->at,
                     "this was learnt in a vehicle whose %s is %g, not %g; keep one file for each vehicle",
                     key, (double)value, (double)own);
}

static bool read_bands(const reader *r, const kwit_yaml *map, const char *what, const char *key,
                       float *values) {
    const kwit_yaml *node = kwit_yaml_require(r->loader, map, what, key);
    double numbers[KWIT_BANDS];
    bool good = node && kwit_yaml_numbers(r->loader, node, key, KWIT_BANDS, KWIT_BANDS, numbers);
    for (int32_t band = 0; good && band < KWIT_BANDS; band++) {
        good = kwit_yaml_float(r->loader, node->items[band], key, 0.0, LARGEST, &values[band]);
    }
    return good;
}

static bool read_figure(const reader *r, const kwit_yaml *node, kwit_figure figure) {
    static const char *const keys[] = {"values", "seconds", NULL};
    const char *name = FIGURE_KEYS[figure];
    kwit_by_speed *believed = kwit_learner_figure(&r->calibration->learner, figure);
    return !node || (kwit_yaml_keys(r->loader, node, name, keys) &&
                     read_bands(r, node, name, "values", believed->value) &&
                     read_bands(r, node, name, "seconds", r->calibration->learner.seconds[figure]));
}

static bool read_handling(const reader *r, const kwit_yaml *map) {
    const char *keys[KWIT_HANDLING_NUMBERS + 1];
    for (int32_t i = 0; i <= KWIT_HANDLING_NUMBERS; i++) {
        keys[i] = kwit_handling_numbers[i].key;
    }
    bool good = kwit_yaml_keys(r->loader, map, "handling", keys);
    for (const kwit_handling_number *row = kwit_handling_numbers; good && row->key; row++) {
        good = kwit_yaml_float(r->loader, kwit_yaml_get(map, row->key), row->key, row->low, row->high,
                               kwit_handling_number_of(&r->calibration->learner, row));
    }
    return good;
}

/* Where the last patch ended. They come in order, so that no file can ask for much work. */
typedef struct patch_end {
    int32_t route;
    float distance;
} patch_end;

static bool read_patch(const reader *r, const kwit_yaml *node, bool same_track, patch_end *end) {
    const kwit_track *track = r->line->track;
    double numbers[4];
    int32_t route = 0;
    float from = 0.0f, to = 0.0f, grip = 1.0f;
    if (!kwit_yaml_numbers(r->loader, node, "a patch", 4, 4, numbers) ||
        !kwit_yaml_integer(r->loader, node->items[0], "its ribbon", 0,
                           same_track ? track->ribbon_count - 1 : INT32_MAX, &route) ||
        !kwit_yaml_float(r->loader, node->items[1], "its start", 0.0, LARGEST, &from) ||
        !kwit_yaml_float(r->loader, node->items[2], "its end", 0.0, LARGEST, &to) ||
        !kwit_yaml_float(r->loader, node->items[3], "its share", 0.0, 1.0, &grip)) {
        return false;
    }
    if (to < from || route < end->route || (route == end->route && from < end->distance)) {
        return kwit_fail(
            r->loader, KWIT_BAD_FILE, node->at,
            "this patch ends before it starts, or starts before the last one ends; put the patches in order");
    }
    *end = (patch_end){route, to};
    if (same_track) {
        const kwit_strip *strip = &track->ribbons[route].route;
        float *surface = kwit_calibration_row(r->calibration, track, route, KWIT_SURFACE_ROW);
        int32_t first = (int32_t)kwit_minf(from * strip->per_metre + 0.5f, (float)strip->count + 1.0f);
        int32_t last = (int32_t)kwit_minf(to * strip->per_metre + 0.5f, (float)strip->count);
        for (int32_t i = first; i <= last; i++) {
            surface[i] = kwit_maxf(grip, KWIT_LEAST_SURFACE);
        }
    }
    return true;
}

/* A file from this track is taken to know the whole of its main road. */
static void mark_road_seen(const reader *r) {
    float *surface = kwit_calibration_row(r->calibration, r->line->track, 0, KWIT_SURFACE_ROW);
    for (int32_t i = 0; i <= r->line->track->ribbons[0].route.count; i++) {
        surface[i] = 1.0f;
    }
}

static bool read_corner(const reader *r, const kwit_yaml *node, bool same_track) {
    const kwit_track *track = r->line->track;
    double numbers[3];
    int32_t route = 0;
    float apex = 0.0f, share = 1.0f;
    if (!kwit_yaml_numbers(r->loader, node, "a corner", 3, 3, numbers) ||
        !kwit_yaml_integer(r->loader, node->items[0], "its ribbon", 0,
                           same_track ? track->ribbon_count - 1 : INT32_MAX, &route) ||
        !kwit_yaml_float(r->loader, node->items[1], "its apex", 0.0, LARGEST, &apex) ||
        !kwit_yaml_float(r->loader, node->items[2], "its share", KWIT_LEAST_CORNER_SHARE,
                         KWIT_MOST_CORNER_SHARE, &share)) {
        return false;
    }
    if (same_track) {
        kwit_calibration_set_share(r->calibration, r->line, route, apex, share);
    }
    return true;
}

static bool read_places(const reader *r, const kwit_yaml *map) {
    const kwit_yaml *corners = kwit_yaml_get(map, "corners");
    const kwit_yaml *patches = kwit_yaml_get(map, "patches");
    const char *saved = "";
    if (!kwit_yaml_text(r->loader, kwit_yaml_get(map, "track"), "track", &saved) ||
        !kwit_yaml_expect(r->loader, corners, "corners", KWIT_YAML_LIST) ||
        !kwit_yaml_expect(r->loader, patches, "patches", KWIT_YAML_LIST)) {
        return false;
    }
    char hash[HASH_TEXT];
    print_hash(hash, r->line->track);
    bool same_track = strcmp(saved, hash) == 0;
    if (same_track) {
        mark_road_seen(r);
    }
    bool good = true;
    for (int32_t i = 0; good && corners && i < corners->count; i++) {
        good = read_corner(r, corners->items[i], same_track);
    }
    patch_end end = {0, 0.0f};
    for (int32_t i = 0; good && patches && i < patches->count; i++) {
        good = read_patch(r, patches->items[i], same_track, &end);
    }
    return good;
}

static bool read_document(const reader *r, const kwit_yaml *root) {
    static const char *const root_keys[] = {"kartwit", "calibration", NULL};
    static const char *const keys[] = {"length", "width",   "top_speed", "figures", "handling",
                                       "track",  "corners", "patches",   NULL};
    const kwit_vehicle *told = &r->calibration->told;
    const kwit_yaml *map = kwit_yaml_require(r->loader, root, "a calibration file", "calibration");
    const kwit_yaml *figures = kwit_yaml_get(map, "figures");
    bool good = map && kwit_yaml_keys(r->loader, root, "a calibration file", root_keys) &&
                kwit_yaml_keys(r->loader, map, "calibration", keys) &&
                read_match(r, map, "length", told->length) && read_match(r, map, "width", told->width) &&
                read_match(r, map, "top_speed", told->top_speed) &&
                kwit_yaml_keys(r->loader, figures, "figures", FIGURE_KEYS);
    for (int32_t figure = 0; good && figure < KWIT_FIGURE_COUNT; figure++) {
        good = read_figure(r, kwit_yaml_get(figures, FIGURE_KEYS[figure]), figure);
    }
    return good && read_handling(r, kwit_yaml_get(map, "handling")) && read_places(r, map);
}

/* Ends the load. */
static kwit_status load(kwit_race *race, kwit_racer racer, kwit_loader *loader, const kwit_file *file) {
    kwit_calibration *own = kwit_calibration_of(race, (int32_t)racer.slot);
    const kwit_yaml *root = kwit_yaml_document(loader, file);
    reader r = {loader, race->setups[racer.slot].line,
                root ? kwit_loader_take(loader, &loader->scratch, 1, race->calibration_bytes) : NULL};
    if (r.calibration) {
        r.calibration->owner = own->owner;
        r.calibration->group = own->group;
        r.calibration->changed = own->changed;
        memcpy(&r.calibration->told, &own->told, sizeof own->told);
        kwit_calibration_begin(r.calibration, r.line);
        if (read_document(&r, root)) {
            kwit_learner_resume(&r.calibration->learner, &r.calibration->told);
            kwit_new_line_ask_soon(r.calibration);
            kwit_calibration_sweep_all(r.calibration, r.line);
            memcpy(own, r.calibration, race->calibration_bytes);
        }
    }
    return kwit_loader_end(loader);
}

kwit_status kwit_race_load_calibration(kwit_race *race, kwit_racer racer, const char *path) {
    kwit_calibration *calibration = NULL;
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    status = status == KWIT_OK ? find_calibration(race, racer, __func__, &calibration) : status;
    if (!calibration) {
        return status;
    }
    kwit_loader loader = kwit_loader_begin(&race->arena.host, &race->error);
    return load(race, racer, &loader, kwit_loader_read(&loader, path, KWIT_NOWHERE));
}

kwit_status kwit_race_parse_calibration(kwit_race *race, kwit_racer racer, const char *name, const void *data,
                                        size_t length) {
    kwit_calibration *calibration = NULL;
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    status = status == KWIT_OK ? find_calibration(race, racer, __func__, &calibration) : status;
    if (!calibration) {
        return status;
    }
    kwit_loader loader = kwit_loader_begin(&race->arena.host, &race->error);
    return load(race, racer, &loader, kwit_loader_adopt(&loader, name, data, length));
}
