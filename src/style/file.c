/* Reading and writing style files. */
#include "line/style.h"
#include "text/writer.h"
#include "text/yaml.h"

enum {
    MOST_SEGMENTS = 10000,
    MOST_PLACES = 10000, /* in one segment */
};

static const double FARTHEST = 1e7; /* m */

static const struct {
    const char *key;
    size_t offset;
    double low, high;
    int decimals;
} SHARES[] = {
    {"cornering", offsetof(kwit_habit, cornering), 0.05, 1.0, 3},
    {"braking", offsetof(kwit_habit, braking), 0.05, 1.0, 2},
    {"throttle", offsetof(kwit_habit, throttle), 0.05, 1.0, 2},
    {"top_speed", offsetof(kwit_habit, top_speed), 0.05, 1.0, 3},
    {"pace_spread", offsetof(kwit_habit, pace_spread), 0.0, 0.2, 3},
    {"place_spread", offsetof(kwit_habit, place_spread), 0.0, 0.3, 2},
};

#define HABIT_KEYS "cornering", "braking", "throttle", "top_speed", "pace_spread", "place_spread"

static float *share_of(kwit_habit *habit, size_t row) {
    return (float *)(void *)((char *)habit + SHARES[row].offset);
}

/* ---- Reading ---- */

static bool read_habit(kwit_loader *loader, const kwit_yaml *map, kwit_habit *habit) {
    bool good = true;
    for (size_t i = 0; i < KWIT_COUNT(SHARES); i++) {
        good &= kwit_yaml_float(loader, kwit_yaml_get(map, SHARES[i].key), SHARES[i].key, SHARES[i].low,
                                SHARES[i].high, share_of(habit, i));
    }
    return good;
}

/* A list of exactly `count` numbers. */
static bool read_list(kwit_loader *loader, const kwit_yaml *node, const char *what, int32_t count, double low,
                      double high, float *values) {
    if (node && (node->kind != KWIT_YAML_LIST || node->count != count)) {
        return kwit_fail(loader, KWIT_BAD_FILE, node->at,
                         "%s is not a list of three; write [entry, apex, exit]", what);
    }
    for (int32_t i = 0; node && i < count; i++) {
        if (!kwit_yaml_float(loader, node->items[i], what, low, high, &values[i])) {
            return false;
        }
    }
    return true;
}

static bool read_manner(kwit_loader *loader, const kwit_yaml *map, const char *what, kwit_manner *manner) {
    static const char *const KEYS[] = {HABIT_KEYS, "gap", NULL};
    return kwit_yaml_keys(loader, map, what, KEYS) && read_habit(loader, map, &manner->habit) &&
           read_list(loader, kwit_yaml_get(map, "gap"), "gap", KWIT_GAPS, 0.0, 0.5, manner->gap);
}

static bool read_turns(kwit_loader *loader, const kwit_yaml *map, kwit_style *style) {
    bool good = kwit_yaml_keys(loader, map, "turns", kwit_turn_type_names);
    for (int32_t i = 0; i < KWIT_TURN_TYPE_COUNT; i++) {
        const kwit_yaml *turn = kwit_yaml_get(map, kwit_turn_type_names[i]);
        style->turns[i] = style->overall;
        style->has_turn[i] = turn != NULL;
        good &= read_manner(loader, turn, kwit_turn_type_names[i], &style->turns[i]);
    }
    return good;
}

static bool read_caps(kwit_loader *loader, const kwit_yaml *map, kwit_caps *caps) {
    static const char *const KEYS[] = {"contact", "blocking", NULL};
    return kwit_yaml_keys(loader, map, "caps", KEYS) &&
           kwit_yaml_float(loader, kwit_yaml_get(map, "contact"), "contact", 0.0, 1.0, &caps->contact) &&
           kwit_yaml_float(loader, kwit_yaml_get(map, "blocking"), "blocking", 0.0, 1.0, &caps->blocking);
}

static bool read_places(kwit_loader *loader, const kwit_yaml *list, kwit_style *style,
                        kwit_segment *segment) {
    if (!list || !kwit_yaml_expect(loader, list, "place", KWIT_YAML_LIST)) {
        return !list;
    }
    if (list->count > MOST_PLACES) {
        return kwit_fail(loader, KWIT_OVER_LIMIT, list->at, "the segment has %d places; give at most %d",
                         (int)list->count, MOST_PLACES);
    }
    float *places = kwit_loader_take(loader, &style->arena, (size_t)list->count, sizeof *places);
    segment->places = places;
    segment->place_count = list->count;
    return places && read_list(loader, list, "place", list->count, -FARTHEST, FARTHEST, places);
}

static bool read_segment(kwit_loader *loader, const kwit_yaml *map, kwit_style *style,
                         kwit_segment *segment) {
    static const char *const KEYS[] = {"at", "turn", HABIT_KEYS, "place", NULL};
    if (!kwit_yaml_keys(loader, map, "a segment", KEYS)) {
        return false;
    }
    const kwit_yaml *at = kwit_yaml_require(loader, map, "a segment", "at");
    const kwit_yaml *turn = kwit_yaml_get(map, "turn");
    int32_t type = KWIT_TURN_CONSTANT;
    float marks[3] = {0};
    if (!at || !read_list(loader, at, "at", 3, 0.0, style->track_length, marks) ||
        !kwit_yaml_choice(loader, turn, "turn", kwit_turn_type_names, &type)) {
        return false;
    }
    if (segment > style->segments && marks[1] <= segment[-1].apex) {
        return kwit_fail(loader, KWIT_BAD_FILE, at->at,
                         "this apex is not past the one before; put the segments in driving order");
    }
    *segment = (kwit_segment){
        marks[0], marks[1], marks[2], (kwit_turn_type)type, turn ? style->turns[type] : style->overall,
        NULL,     0};
    return read_habit(loader, map, &segment->manner.habit) &&
           read_places(loader, kwit_yaml_get(map, "place"), style, segment);
}

static bool read_track(kwit_loader *loader, const kwit_yaml *map, kwit_style *style) {
    static const char *const KEYS[] = {"length", "through", "segments", NULL};
    if (!map || !kwit_yaml_keys(loader, map, "track", KEYS)) {
        return !map;
    }
    const kwit_yaml *length = kwit_yaml_require(loader, map, "track", "length");
    const kwit_yaml *through = kwit_yaml_require(loader, map, "track", "through");
    const kwit_yaml *segments = kwit_yaml_require(loader, map, "track", "segments");
    if (!length || !through || !segments ||
        !kwit_yaml_float(loader, length, "length", 0.0, FARTHEST, &style->track_length) ||
        !kwit_yaml_expect(loader, segments, "segments", KWIT_YAML_LIST)) {
        return false;
    }
    if (through->kind != KWIT_YAML_LIST || through->count != KWIT_LANDMARKS) {
        return kwit_fail(loader, KWIT_BAD_FILE, through->at,
                         "through is not %d points; give [x, y] at the start and at each quarter of the lap",
                         KWIT_LANDMARKS);
    }
    for (int32_t i = 0; i < KWIT_LANDMARKS; i++) {
        if (!kwit_yaml_numbers(loader, through->items[i], "a point", 2, 2, style->landmarks[i])) {
            return false;
        }
    }
    if (segments->count > MOST_SEGMENTS) {
        return kwit_fail(loader, KWIT_OVER_LIMIT, segments->at, "there are %d segments; give at most %d",
                         (int)segments->count, MOST_SEGMENTS);
    }
    style->segments =
        kwit_loader_take(loader, &style->arena, (size_t)segments->count, sizeof *style->segments);
    for (; style->segments && style->segment_count < segments->count; style->segment_count++) {
        if (!read_segment(loader, segments->items[style->segment_count], style,
                          &style->segments[style->segment_count])) {
            return false;
        }
    }
    return style->segments != NULL;
}

/* Ends the load. */
static kwit_style *read_style(kwit_loader *loader, const kwit_file *file) {
    static const char *const KEYS[] = {"kartwit", "pace",  "variation", "caps",
                                       "overall", "turns", "track",     NULL};
    const kwit_yaml *root = kwit_yaml_document(loader, file);
    kwit_style *style = root ? kwit_style_make(&loader->host) : NULL;
    if (root && !style) {
        kwit_out_of_memory(loader);
    }
    if (style) {
        kwit_yaml_keys(loader, root, "a style", KEYS);
        kwit_yaml_float(loader, kwit_yaml_get(root, "pace"), "pace", 0.1, 2.0, &style->pace);
        kwit_yaml_float(loader, kwit_yaml_get(root, "variation"), "variation", 0.0, 5.0, &style->variation);
        read_caps(loader, kwit_yaml_get(root, "caps"), &style->caps);
        read_manner(loader, kwit_yaml_get(root, "overall"), "overall", &style->overall);
        read_turns(loader, kwit_yaml_get(root, "turns"), style);
        read_track(loader, kwit_yaml_get(root, "track"), style);
    }
    if (kwit_loader_end(loader) != KWIT_OK || !style) {
        kwit_style_destroy(style);
        return NULL;
    }
    kwit_style_seal(style);
    return style;
}

kwit_style *kwit_style_load(const char *path, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    return read_style(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE));
}

kwit_style *kwit_style_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                             kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    return read_style(&loader, kwit_loader_adopt(&loader, name, data, length));
}

/* ---- Writing ---- */

/* Writes the shares that differ, as rounded, from those that they would inherit. `before` goes before the
 * first; returns what goes before whatever follows. */
static const char *write_habit(kwit_writer *writer, const char *before, const char *between, kwit_habit habit,
                               const kwit_habit *inherited) {
    kwit_habit parent = inherited ? *inherited : habit;
    for (size_t i = 0; i < KWIT_COUNT(SHARES); i++) {
        char texts[2][KWIT_NUMBER_TEXT] = {{0}};
        kwit_print_fixed(texts[0], *share_of(&habit, i), SHARES[i].decimals);
        kwit_print_fixed(texts[1], *share_of(&parent, i), SHARES[i].decimals);
        if (!inherited || strcmp(texts[0], texts[1]) != 0) {
            kwit_put(writer, before);
            kwit_put(writer, SHARES[i].key);
            kwit_put(writer, ": ");
            kwit_put(writer, texts[0]);
            before = between;
        }
    }
    return before;
}

static void write_list(kwit_writer *writer, const char *key, const float *values, int32_t count,
                       int decimals) {
    const int32_t a_line = 14;
    kwit_put(writer, key);
    for (int32_t i = 0; i < count; i++) {
        const char *between = i % a_line ? ", " : ",\n         ";
        kwit_put_fixed(writer, i ? between : ": [", values[i], decimals);
    }
    kwit_put(writer, "]");
}

static void write_turns(kwit_writer *writer, const kwit_style *style) {
    const char *heading = "\n# By type of turn, where it differs from `overall`. This carries over to other "
                          "tracks.\nturns:\n  ";
    for (int32_t i = 0; i < KWIT_TURN_TYPE_COUNT; i++) {
        if (style->has_turn[i]) {
            kwit_put(writer, heading);
            kwit_put(writer, kwit_turn_type_names[i]);
            kwit_put(writer, write_habit(writer, ": {", ", ", style->turns[i].habit, &style->overall.habit));
            write_list(writer, "gap", style->turns[i].gap, KWIT_GAPS, 2);
            kwit_put(writer, "}\n");
            heading = "  ";
        }
    }
}

static void write_track(kwit_writer *writer, const kwit_style *style) {
    /* A model track needs more digits. */
    int decimals = style->track_length < 200.0f ? 3 : 2;
    kwit_put(writer, "\n# Turn by turn, on the track that it was learnt on. `at` is the entry, apex and exit "
                     "in m along the lap;\n"
                     "# `place` is m left of the centre, evenly from this entry to the next.\n");
    kwit_put_fixed(writer, "track:\n  length: ", style->track_length, decimals - 1);
    for (int32_t i = 0; i < KWIT_LANDMARKS; i++) {
        kwit_put_fixed(writer, i ? "], [" : "\n  through: [[", style->landmarks[i][0], decimals - 1);
        kwit_put_fixed(writer, ", ", style->landmarks[i][1], decimals - 1);
    }
    kwit_put(writer, "]]\n  segments:\n");
    for (const kwit_segment *segment = style->segments; segment < style->segments + style->segment_count;
         segment++) {
        float marks[] = {segment->entry, segment->apex, segment->exit};
        write_list(writer, "    - {at", marks, 3, decimals - 1);
        kwit_put(writer, ", turn: ");
        kwit_put(writer, kwit_turn_type_names[segment->type]);
        write_habit(writer, ",\n       ", ", ", segment->manner.habit, &style->turns[segment->type].habit);
        if (segment->place_count > 0) {
            write_list(writer, ",\n       place", segment->places, segment->place_count, decimals);
        }
        kwit_put(writer, "}\n");
    }
}

kwit_status kwit_style_write(const kwit_style *style, kwit_sink sink, kwit_error *error) {
    if (!style) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the style is NULL; load or learn one first");
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_writer writer = {sink, false};
    kwit_put_float(&writer, "kartwit: 1\npace: ", style->pace);
    kwit_put_float(&writer, "  # scales every speed\nvariation: ", style->variation);
    kwit_put(&writer, "  # scales the spreads; 0 drives every lap alike\n");
    kwit_put_float(&writer, "caps: {contact: ", style->caps.contact);
    kwit_put_float(&writer, ", blocking: ", style->caps.blocking);
    kwit_put(&writer, "}  # lower them to spare the player; 0 forbids\n");
    kwit_put(&writer,
             "\n# Shares of what the vehicle can do. The spreads are lap-to-lap deviations, of the speed and "
             "in road\n"
             "# widths. `gap` is road widths left unused at a turn's entry, apex and exit.\noverall:");
    kwit_put(&writer, write_habit(&writer, "\n  ", "\n  ", style->overall.habit, NULL));
    write_list(&writer, "gap", style->overall.gap, KWIT_GAPS, 2);
    kwit_put(&writer, "\n");
    write_turns(&writer, style);
    if (style->segment_count > 0) {
        write_track(&writer, style);
    }
    kwit_float_mode_leave(mode);
    return kwit_writer_end(&writer, error);
}
