/* Reads a race file's meters, and what each racer starts with in them. */
#include "sim/race_reader.h"
#include "sim/rules.h"

#define LEAST_AMOUNT 1e-3
#define MOST_AMOUNT 1e6

/* A track need not have every kind of pick-up, so a tag that it lacks is no error. */
static void warn_if_untagged(reader *r, const kwit_yaml *key) {
    kwit_track_info track = {.size = sizeof track};
    kwit_track_get_info(r->desc->track, &track);
    const char *nearest = NULL;
    for (int32_t i = 0; i < track.spot_count; i++) {
        kwit_spot_info spot = {.size = sizeof spot};
        kwit_track_get_spot(r->desc->track, i, &spot);
        if (strcmp(spot.tag, key->text) == 0) {
            return;
        }
        nearest = nearest ? nearest : kwit_suggest(key->text, &spot.tag, 1, sizeof spot.tag);
    }
    if (nearest) {
        kwit_warn(&r->loader, key->at, "the track has no spot tagged '%.80s'; did you mean '%.80s'?",
                  key->text, nearest);
    } else if (strcmp(key->text, "item_box") != 0) {
        kwit_warn(&r->loader, key->at,
                  "the track has no spot tagged '%.80s'; add some to its 'spots', or use item_box",
                  key->text);
    }
}

/* `room` is how many more the race can have. */
static bool read_pickups(reader *r, const kwit_yaml *map, int32_t room, sim_meter_rule *rule) {
    if (!map || !check_names(r, map, "pickups", room)) {
        return !map;
    }
    sim_pickup *pickups = take(r, map->count, sizeof *pickups);
    for (int32_t i = 0; pickups && i < map->count; i++) {
        pickups[i].tag = keep(r, map->keys[i]->text);
        if (!pickups[i].tag ||
            !kwit_yaml_float(&r->loader, map->items[i], pickups[i].tag, 0, MOST_AMOUNT, &pickups[i].amount)) {
            return false;
        }
        warn_if_untagged(r, map->keys[i]);
    }
    rule->pickups = pickups;
    rule->pickup_count = map->count;
    return pickups != NULL;
}

static bool read_figures(reader *r, const kwit_yaml *node, sim_meter_rule *rule) {
    kwit_meter_desc *desc = &rule->desc;
    const figure figures[] = {
        {"capacity", LEAST_AMOUNT, MOST_AMOUNT, &desc->capacity},
        {"drain", LEAST_AMOUNT, MOST_AMOUNT, &desc->drain},
        {"boost", 1, 3, &desc->boost},
        {"acceleration", 1, 10, &desc->acceleration},
        {"linger", 0, 60, &desc->linger},
        {"refill", 0, MOST_AMOUNT, &desc->refill},
        {"drift_refill", 0, MOST_AMOUNT, &desc->drift_refill},
    };
    if (!read_figure_table(r, node, figures, KWIT_COUNT(figures))) {
        return false;
    }
    rule->start = desc->capacity;
    rule->least = kwit_minf(METER_LEAST_SECONDS * desc->drain, desc->capacity);
    const figure amounts[] = {{"start", 0, desc->capacity, &rule->start},
                              {"least", 0, desc->capacity, &rule->least}};
    return read_figure_table(r, node, amounts, KWIT_COUNT(amounts));
}

static bool read_meter(reader *r, const kwit_yaml *key, const kwit_yaml *node, sim_meter_rule *rule) {
    kwit_meter_desc *desc = &rule->desc;
    *desc = kwit_meter_desc_default();
    desc->name = keep(r, key->text);
    desc->capacity = METER_CAPACITY;
    if (!desc->name || !check_keys(r, node, "a meter", sim_meter_keys) ||
        !read_kept_text(r, kwit_yaml_get(node, "role"), "role", &desc->role)) {
        return false;
    }
    if (strcmp(desc->role, "boost") == 0) {
        desc->boost = BOOST_FACTOR;
        desc->acceleration = BOOST_THRUST;
    }
    rule->shields = strcmp(desc->role, "shield") == 0;
    return read_figures(r, node, rule);
}

bool sim_read_meters(reader *r, const kwit_yaml *map) {
    if (!map || !check_names(r, map, "meters", KWIT_METERS)) {
        return !map;
    }
    sim_meter_rule *rules = take(r, KWIT_METERS, sizeof *rules);
    int32_t pickup_room = KWIT_METER_PICKUPS;
    for (int32_t i = 0; rules && i < map->count; i++) {
        if (!read_meter(r, map->keys[i], map->items[i], &rules[i]) ||
            !read_pickups(r, kwit_yaml_get(map->items[i], "pickups"), pickup_room, &rules[i])) {
            return false;
        }
        pickup_room -= rules[i].pickup_count;
    }
    r->desc->meters = rules;
    r->desc->meter_count = rules ? map->count : 0;
    return rules != NULL;
}

bool sim_read_starting_meters(reader *r, const kwit_yaml *map, sim_racer *racer) {
    if (!map) {
        return true;
    }
    if (r->desc->meter_count == 0) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, map->at,
                         "the race has no meters; describe them under its own 'meters', beside 'racers'");
    }
    const char *names[KWIT_METERS + 1] = {0};
    for (int32_t m = 0; m < r->desc->meter_count; m++) {
        names[m] = r->desc->meters[m].desc.name;
    }
    float *levels = kwit_yaml_keys(&r->loader, map, "a racer's meters", names)
                        ? take(r, KWIT_METERS, sizeof *levels)
                        : NULL;
    for (int32_t m = 0; levels && m < r->desc->meter_count; m++) {
        const sim_meter_rule *rule = &r->desc->meters[m];
        levels[m] = rule->start;
        if (!kwit_yaml_float(&r->loader, kwit_yaml_get(map, names[m]), names[m], 0, rule->desc.capacity,
                             &levels[m])) {
            return false;
        }
    }
    racer->meters = levels;
    return levels != NULL;
}
