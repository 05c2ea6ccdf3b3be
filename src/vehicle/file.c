/* Reading and writing vehicle files. */
#include "text/writer.h"
#include "vehicle/drift.h"
#include "vehicle/keys.h"
#include "vehicle/limits.h"
#include "vehicle/presets.h"

static const double SMALLEST = 1e-4;
static const double LARGEST = 1e6;

typedef struct field {
    const char *key;
    size_t offset;
    double low, high;
    const char *unit;
} field;

enum {
    SIZE_AND_SPEED = 3 /* the first rows of NUMBERS */
};

static const field NUMBERS[] = {
    {"length", offsetof(kwit_vehicle, length), 1e-4, 1e6, "  # m\n"},
    {"width", offsetof(kwit_vehicle, width), 1e-4, 1e6, "  # m\n"},
    {"top_speed", offsetof(kwit_vehicle, top_speed), 1e-4, 1e6, "  # m/s\n"},
    {"drag", offsetof(kwit_vehicle, drag), 0.0, 1e6, "  # 1/m\n"},
    {"downforce", offsetof(kwit_vehicle, downforce), 0.0, 1e6, "  # 1/m\n"},
    {"gravity", offsetof(kwit_vehicle, gravity), 1e-4, 1e6, "  # m/s^2\n"},
    {"steering_lag", offsetof(kwit_vehicle, steering_lag), 0.0, KWIT_LONGEST_LAG, "  # s\n"},
};

/* These, and the optional figures, are written only when they are not 0, so that a vehicle which needs none
 * of them opens in 1.0.0 too. */
static const field OPTIONAL_NUMBERS[] = {
    {"input_delay", offsetof(kwit_vehicle, input_delay), 0.0, KWIT_LONGEST_DELAY, "  # s\n"},
    {"damping", offsetof(kwit_vehicle, damping), 0.0, KWIT_MOST_DAMPING, "  # 1/s\n"},
    {"thrust", offsetof(kwit_vehicle, thrust), 0.0, 1.0, "\n"},
    {"throttle_steering", offsetof(kwit_vehicle, throttle_steering), 0.0, 1.0, "\n"},
};

static const field OPTIONAL_FIGURES[] = {
    {"turn_rate", offsetof(kwit_vehicle, turn_rate), 0.0, KWIT_FASTEST_TURN, "  # radians/s\n"},
    {"slip_lag", offsetof(kwit_vehicle, slip_lag), 0.0, KWIT_LONGEST_SLIP_LAG, "  # s\n"},
};

/* `low` holds for every point but the first. */
static const field FIGURES[] = {
    {"acceleration", offsetof(kwit_vehicle, acceleration), 0.0, 1e6, "  # m/s^2\n"},
    {"braking", offsetof(kwit_vehicle, braking), 1e-4, 1e6, "  # m/s^2\n"},
    {"grip", offsetof(kwit_vehicle, grip), 1e-4, 1e6, "  # m/s^2\n"},
    {"turn_radius", offsetof(kwit_vehicle, turn_radius), 1e-4, 1e6, "  # m\n"},
};

static const field DRIFT_NUMBERS[] = {
    {"min_speed", offsetof(kwit_drift, min_speed), 0.0, 1e6, "  # m/s\n"},
    {"turn_radius", offsetof(kwit_drift, turn_radius), 0.1, 10.0, "\n"},
    {"grip", offsetof(kwit_drift, grip), 0.1, 10.0, "\n"},
    {"speed", offsetof(kwit_drift, speed), 0.1, 10.0, "\n"},
};

/* Keys of the drift too, which are written only when they are not 0. */
static const field OPTIONAL_DRIFT_NUMBERS[] = {
    {"least_turn", offsetof(kwit_vehicle, drift_least_turn), 0.0, 10.0, "\n"},
    {"kick", offsetof(kwit_vehicle, drift_kick), 0.0, KWIT_LARGEST_KICK, "  # degrees\n"},
    {"kick_seconds", offsetof(kwit_vehicle, drift_kick_seconds), 0.0, KWIT_LONGEST_KICK, "\n"},
    {"lockout", offsetof(kwit_vehicle, drift_lockout), 0.0, KWIT_LONGEST_KICK, "  # s\n"},
    {"boost_at_once", offsetof(kwit_vehicle, drift_boost_at_once), 0.0, 1.0, "\n"},
};

static void *member(void *owner, const field *row) {
    return (char *)owner + row->offset;
}

static bool read_numbers(kwit_loader *loader, const kwit_yaml *map, const field *rows, size_t count,
                         void *owner) {
    bool good = true;
    for (const field *row = rows; row < rows + count; row++) {
        good &= kwit_yaml_float(loader, kwit_yaml_get(map, row->key), row->key, row->low, row->high,
                                member(owner, row));
    }
    return good;
}

static bool read_figure(kwit_loader *loader, const kwit_yaml *map, const field *row, double first_low,
                        kwit_vehicle *vehicle) {
    const kwit_yaml *node = kwit_yaml_get(map, row->key);
    kwit_by_speed *figure = member(vehicle, row);
    if (!node) {
        return true;
    }
    if (node->kind != KWIT_YAML_LIST) {
        *figure = kwit_at_any_speed(0.0f);
        return kwit_yaml_float(loader, node, row->key, first_low, row->high, &figure->value[0]);
    }
    if (node->count < 1 || node->count > KWIT_SPEED_POINTS) {
        return kwit_fail(loader, node->count ? KWIT_OVER_LIMIT : KWIT_BAD_FILE, node->at,
                         "%s has %d points; give one number, or 1 to %d pairs of [speed, value]", row->key,
                         (int)node->count, KWIT_SPEED_POINTS);
    }
    figure->count = node->count;
    for (int32_t i = 0; i < node->count; i++) {
        const kwit_yaml *pair = node->items[i];
        if (pair->kind != KWIT_YAML_LIST || pair->count != 2) {
            return kwit_fail(loader, KWIT_BAD_FILE, pair->at,
                             "a point of %s is not a pair; write [[speed, value], ...]", row->key);
        }
        if (!kwit_yaml_float(loader, pair->items[0], "a speed", 0.0, LARGEST, &figure->speed[i]) ||
            !kwit_yaml_float(loader, pair->items[1], row->key, i ? row->low : first_low, row->high,
                             &figure->value[i])) {
            return false;
        }
        if (i > 0 && figure->speed[i] <= figure->speed[i - 1]) {
            return kwit_fail(loader, KWIT_BAD_FILE, pair->at,
                             "the speeds of %s do not rise; put its points in order of speed", row->key);
        }
    }
    return true;
}

static bool read_tier(kwit_loader *loader, const kwit_yaml *map, float least_charge, kwit_drift_tier *tier) {
    if (!kwit_require_known_keys(loader, map, "a tier", kwit_tier_keys)) {
        return false;
    }
    const kwit_yaml *charge = kwit_yaml_require(loader, map, "a tier", "charge");
    const kwit_yaml *boost = kwit_yaml_require(loader, map, "a tier", "boost");
    const kwit_yaml *duration = kwit_yaml_require(loader, map, "a tier", "duration");
    if (!charge || !boost || !duration ||
        !kwit_yaml_float(loader, charge, "charge", 0.0, LARGEST, &tier->charge)) {
        return false;
    }
    if (tier->charge < least_charge) {
        return kwit_fail(loader, KWIT_BAD_FILE, charge->at,
                         "this tier charges sooner than the one before; put the tiers in order of charge");
    }
    return kwit_yaml_float(loader, boost, "boost", 1.0, KWIT_UNLIMITED, &tier->boost) &&
           kwit_yaml_float(loader, duration, "duration", 0.0, LARGEST, &tier->duration);
}

static bool check_least_turn(kwit_loader *loader, const kwit_yaml *drift, const kwit_vehicle *vehicle) {
    float tightest = 1.0f / vehicle->drift.turn_radius;
    return vehicle->drift_least_turn <= tightest ||
           kwit_fail(
               loader, KWIT_BAD_FILE, kwit_yaml_get(drift, "least_turn")->at,
               "least_turn is more than the drift's tightest turn; give at most 1 / turn_radius, which is %g",
               (double)tightest);
}

/* The drift comes in as the kart's, which fills what the file leaves out. */
static bool read_drift(kwit_loader *loader, const kwit_yaml *node, kwit_vehicle *vehicle) {
    kwit_drift *drift = &vehicle->drift;
    drift->enabled = node && node->kind != KWIT_YAML_NULL;
    if (!drift->enabled || (node->kind == KWIT_YAML_SCALAR && strcmp(node->text, "none") == 0)) {
        drift->enabled = false;
        return true;
    }
    if (node->kind == KWIT_YAML_SCALAR) {
        return kwit_yaml_flag(loader, node, "drift", &drift->enabled);
    }
    const kwit_yaml *tiers = kwit_yaml_get(node, "tiers");
    if (!kwit_require_known_keys(loader, node, "drift", kwit_drift_keys) ||
        !read_numbers(loader, node, DRIFT_NUMBERS, KWIT_COUNT(DRIFT_NUMBERS), drift) ||
        !read_numbers(loader, node, OPTIONAL_DRIFT_NUMBERS, KWIT_COUNT(OPTIONAL_DRIFT_NUMBERS), vehicle) ||
        !check_least_turn(loader, node, vehicle) ||
        !kwit_yaml_expect(loader, tiers, "tiers", KWIT_YAML_LIST)) {
        return false;
    }
    if (tiers && tiers->count > KWIT_DRIFT_TIERS) {
        return kwit_fail(loader, KWIT_OVER_LIMIT, tiers->at, "the drift has %d tiers; give at most %d",
                         (int)tiers->count, KWIT_DRIFT_TIERS);
    }
    drift->tier_count = tiers ? tiers->count : drift->tier_count;
    for (int32_t i = 0; tiers && i < tiers->count; i++) {
        if (!read_tier(loader, tiers->items[i], i ? drift->tiers[i - 1].charge : 0.0f, &drift->tiers[i])) {
            return false;
        }
    }
    return true;
}

/* What the file's other keys change: its preset at its size and top speed, or else the kart as it is. */
static bool read_preset(kwit_loader *loader, const kwit_yaml *root, kwit_vehicle *vehicle) {
    const kwit_yaml *name = kwit_yaml_get(root, "preset");
    int32_t preset = KWIT_PRESET_KART;
    if (!kwit_yaml_choice(loader, name, "preset", kwit_preset_names, &preset)) {
        return false;
    }
    *vehicle = *kwit_preset_vehicle(preset);
    if (!name) {
        return true;
    }
    if (!read_numbers(loader, root, NUMBERS, SIZE_AND_SPEED, vehicle)) {
        return false;
    }
    *vehicle = kwit_preset_resized(preset, vehicle->length, vehicle->width, vehicle->top_speed);
    if (kwit_yaml_get(root, "turn_radius")) { /* the preset's rate would overrule it */
        vehicle->turn_rate = kwit_at_any_speed(0.0f);
    }
    return true;
}

static void read_vehicle(kwit_loader *loader, const kwit_file *file, kwit_vehicle *callers) {
    const kwit_yaml *root = kwit_yaml_document(loader, file);
    if (!root) {
        return;
    }
    kwit_vehicle vehicle;
    bool good = kwit_require_known_keys(loader, root, "a vehicle", kwit_vehicle_keys);
    if (!read_preset(loader, root, &vehicle)) {
        return;
    }
    good &= read_numbers(loader, root, NUMBERS, KWIT_COUNT(NUMBERS), &vehicle);
    good &= read_numbers(loader, root, OPTIONAL_NUMBERS, KWIT_COUNT(OPTIONAL_NUMBERS), &vehicle);
    for (const field *row = FIGURES; row < FIGURES + KWIT_COUNT(FIGURES); row++) {
        good &= read_figure(loader, root, row, SMALLEST, &vehicle);
    }
    for (const field *row = OPTIONAL_FIGURES; row < OPTIONAL_FIGURES + KWIT_COUNT(OPTIONAL_FIGURES); row++) {
        good &= read_figure(loader, root, row, 0.0, &vehicle);
    }
    good &= read_drift(loader, kwit_yaml_get(root, "drift"), &vehicle);
    if (!good) {
        return;
    }
    kwit_error fault;
    if (kwit_vehicle_in_metres(&vehicle, 1.0, &vehicle, &fault) != KWIT_OK) {
        kwit_fail(loader, KWIT_BAD_FILE, root->at, "%s", fault.message);
        return;
    }
    kwit_vehicle_scale(&vehicle, kwit_space_of(&loader->host).units_per_metre);
    if (!kwit_sized_write(callers, &vehicle, sizeof vehicle)) {
        kwit_fail(loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
                  "there is no vehicle to fill; pass one from kwit_vehicle_default()");
    }
}

kwit_status kwit_vehicle_load(kwit_vehicle *vehicle, const char *path, const kwit_host *host,
                              kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_loader loader = kwit_loader_begin(host, error);
    read_vehicle(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE), vehicle);
    kwit_float_mode_leave(mode);
    return kwit_loader_end(&loader);
}

kwit_status kwit_vehicle_parse(kwit_vehicle *vehicle, const char *name, const void *data, size_t length,
                               const kwit_host *host, kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_loader loader = kwit_loader_begin(host, error);
    read_vehicle(&loader, kwit_loader_adopt(&loader, name, data, length), vehicle);
    kwit_float_mode_leave(mode);
    return kwit_loader_end(&loader);
}

static void write_numbers(kwit_writer *writer, const char *indent, const field *rows, size_t count,
                          void *owner) {
    for (const field *row = rows; row < rows + count; row++) {
        kwit_put(writer, indent);
        kwit_put(writer, row->key);
        kwit_put_float(writer, ": ", *(float *)member(owner, row));
        kwit_put(writer, row->unit);
    }
}

static void write_figure(kwit_writer *writer, const field *row, const kwit_by_speed *figure) {
    kwit_put(writer, row->key);
    if (figure->count == 1) {
        kwit_put_float(writer, ": ", figure->value[0]);
    } else {
        for (int32_t i = 0; i < figure->count; i++) {
            kwit_put_float(writer, i ? "], [" : ": [[", figure->speed[i]);
            kwit_put_float(writer, ", ", figure->value[i]);
        }
        kwit_put(writer, "]]");
    }
    kwit_put(writer, row->unit);
}

static void write_unless_zero(kwit_writer *writer, const char *indent, const field *rows, size_t count,
                              kwit_vehicle *vehicle) {
    for (const field *row = rows; row < rows + count; row++) {
        if (*(float *)member(vehicle, row) > 0.0f) {
            write_numbers(writer, indent, row, 1, vehicle);
        }
    }
}

static void write_optional(kwit_writer *writer, kwit_vehicle *vehicle) {
    write_unless_zero(writer, "", OPTIONAL_NUMBERS, KWIT_COUNT(OPTIONAL_NUMBERS), vehicle);
    for (const field *row = OPTIONAL_FIGURES; row < OPTIONAL_FIGURES + KWIT_COUNT(OPTIONAL_FIGURES); row++) {
        const kwit_by_speed *figure = member(vehicle, row);
        if (figure->count > 1 || figure->value[0] > 0.0f) {
            write_figure(writer, row, figure);
        }
    }
}

static void write_drift(kwit_writer *writer, kwit_vehicle *vehicle) {
    kwit_drift *drift = &vehicle->drift;
    kwit_put(writer, "drift:\n");
    write_numbers(writer, "  ", DRIFT_NUMBERS, KWIT_COUNT(DRIFT_NUMBERS), drift);
    write_unless_zero(writer, "  ", OPTIONAL_DRIFT_NUMBERS, KWIT_COUNT(OPTIONAL_DRIFT_NUMBERS), vehicle);
    kwit_put(writer, drift->tier_count ? "  tiers:\n" : "  tiers: []\n");
    for (int32_t i = 0; i < drift->tier_count; i++) {
        kwit_put_float(writer, "    - {charge: ", drift->tiers[i].charge);
        kwit_put_float(writer, ", boost: ", drift->tiers[i].boost);
        kwit_put_float(writer, ", duration: ", drift->tiers[i].duration);
        kwit_put(writer, "}\n");
    }
}

kwit_status kwit_vehicle_write(const kwit_vehicle *vehicle, kwit_sink sink, const kwit_host *host,
                               kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_host resolved = kwit_host_resolve(host);
    kwit_vehicle metric;
    kwit_status status =
        kwit_vehicle_in_metres(vehicle, kwit_space_of(&resolved).metres_per_unit, &metric, error);
    if (status == KWIT_OK) {
        kwit_writer writer = {sink, false};
        kwit_put(&writer, "kartwit: 1\n");
        write_numbers(&writer, "", NUMBERS, KWIT_COUNT(NUMBERS), &metric);
        for (const field *row = FIGURES; row < FIGURES + KWIT_COUNT(FIGURES); row++) {
            bool derived = member(&metric, row) == &metric.turn_radius && kwit_has_turn_rate(&metric);
            if (!derived) {
                write_figure(&writer, row, member(&metric, row));
            }
        }
        write_optional(&writer, &metric);
        if (metric.drift.enabled) {
            write_drift(&writer, &metric);
        }
        status = kwit_writer_end(&writer, error);
    }
    kwit_float_mode_leave(mode);
    return status;
}
