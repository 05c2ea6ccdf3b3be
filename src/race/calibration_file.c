/* Saving and loading what a racer has learnt. The file holds the figures themselves rather than corrections,
 * so it still fits when the game's estimate changes a little, as it does with the fuel load. */
#include "race/calibration_pool.h"

#include "text/writer.h"
#include "text/yaml.h"
#include "vehicle/limits.h"

#include <kartwit/calibration.h>

#define SAME_VEHICLE 0.02f /* share by which its size and top speed may differ */
#define LARGEST 1e9

enum {
    HASH_TEXT = 17
};

static const char *const FIGURE_KEYS[KWIT_FIGURE_COUNT + 1] = {"turn_radius", "grip",         "braking",
                                                               "brake_pedal", "acceleration", NULL};

static kwit_status find_calibration(kwit_race *race, kwit_racer racer, const char *call,
                                    kwit_calibration **calibration) {
    kwit_status status = kwit_race_check(race, racer, call);
    if (status != KWIT_OK) {
        return status;
    }
    *calibration = kwit_calibration_of(race, (int32_t)racer.slot);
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
    kwit_vehicle learnt = calibration->vehicle;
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

kwit_status kwit_race_write_calibration(kwit_race *race, kwit_racer racer, kwit_sink sink) {
    kwit_calibration *calibration = NULL;
    kwit_status status = find_calibration(race, racer, __func__, &calibration);
    if (!calibration) {
        return status;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_writer writer = {.sink = sink};
    kwit_put_float(&writer, "kartwit: 1\ncalibration:\n  length: ", calibration->vehicle.length);
    kwit_put_float(&writer, "\n  width: ", calibration->vehicle.width);
    kwit_put_float(&writer, "\n  top_speed: ", calibration->vehicle.top_speed);
    kwit_put(&writer, "\n  figures: # from rest to the top speed, with the seconds of evidence for each\n");
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        kwit_put(&writer, "    ");
        kwit_put(&writer, FIGURE_KEYS[figure]);
        put_bands(&writer, ":\n      values: [", kwit_calibration_figure(calibration, figure)->value);
        put_bands(&writer, "      seconds: [", calibration->seconds[figure]);
    }
    char hash[HASH_TEXT];
    print_hash(hash, race->world.track);
    kwit_put(&writer, "  track: \"");
    kwit_put(&writer, hash);
    kwit_put(&writer, "\"\n");
    put_corners(&writer, calibration, race->setups[racer.slot].line);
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
    kwit_by_speed *believed = kwit_calibration_figure(r->calibration, figure);
    if (!node) {
        return true;
    }
    if (!kwit_yaml_keys(r->loader, node, name, keys) ||
        !read_bands(r, node, name, "values", believed->value) ||
        !read_bands(r, node, name, "seconds", r->calibration->seconds[figure])) {
        return false;
    }
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        believed->value[band] =
            kwit_credible(&r->line->vehicle, figure, believed->speed[band], believed->value[band]);
    }
    return true;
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

static bool read_corners(const reader *r, const kwit_yaml *map) {
    const kwit_yaml *corners = kwit_yaml_get(map, "corners");
    const char *saved = "";
    if (!kwit_yaml_text(r->loader, kwit_yaml_get(map, "track"), "track", &saved) ||
        !kwit_yaml_expect(r->loader, corners, "corners", KWIT_YAML_LIST)) {
        return false;
    }
    char hash[HASH_TEXT];
    print_hash(hash, r->line->track);
    bool good = true;
    for (int32_t i = 0; good && corners && i < corners->count; i++) {
        good = read_corner(r, corners->items[i], strcmp(saved, hash) == 0);
    }
    return good;
}

static bool read_document(const reader *r, const kwit_yaml *root) {
    static const char *const root_keys[] = {"kartwit", "calibration", NULL};
    static const char *const keys[] = {"length", "width", "top_speed", "figures", "track", "corners", NULL};
    const kwit_vehicle *told = &r->line->vehicle;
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
    return good && read_corners(r, map);
}

/* Ends the load. */
static kwit_status load(kwit_race *race, kwit_racer racer, kwit_loader *loader, const kwit_file *file) {
    kwit_calibration *own = kwit_calibration_of(race, (int32_t)racer.slot);
    const kwit_yaml *root = kwit_yaml_document(loader, file);
    reader r = {loader, race->setups[racer.slot].line,
                root ? kwit_loader_take(loader, &loader->scratch, 1, race->calibration_bytes) : NULL};
    if (r.calibration) {
        r.calibration->owner = own->owner;
        kwit_calibration_start(r.calibration, r.line);
        if (read_document(&r, root)) {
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
