/* Reads the values that a race file gives to the game's own inputs. Only a race can say whether it would take
 * a value, so each is tried on a race of one racer that is never run. */
#include "base/number.h"
#include "sim/race_reader.h"

#include <kartwit/custom.h>

#define LARGEST 1e9 /* of a time or a value, as of any number in a behaviour */

enum {
    MOST_INPUTS = 64, /* in one map */
    MOST_POINTS = 1000,
    WHOLE_RACE = -1, /* in place of the racer that owns an input */
};

typedef struct trial {
    reader *r;
    const sim_racer *racers;
    int32_t racer_count;
    kwit_race *race; /* NULL until there is something to try */
    kwit_racer racer;
    const kwit_behaviour *behaviour; /* that `racer` has; NULL before it has joined */
} trial;

const char *sim_nearest_name(reader *r, const kwit_behaviour *behaviour, kwit_part part, const char *word) {
    int32_t count = kwit_behaviour_count(behaviour, part);
    const char **names = kwit_loader_take(&r->loader, &r->loader.scratch, (size_t)count, sizeof *names);
    for (int32_t i = 0; names && i < count; i++) {
        names[i] = kwit_behaviour_name(behaviour, part, i);
    }
    return names ? kwit_suggest(word, names, (size_t)count, sizeof *names) : NULL;
}

/* ---- The values ---- */

static bool read_value(reader *r, const kwit_yaml *node, const char *name, sim_input_point *point) {
    if (!read_kept_text(r, node, name, &point->word)) {
        return false;
    }
    double number = 0.0;
    point->is_number = kwit_parse_number(node->text, strlen(node->text), &number);
    if (point->is_number) {
        return kwit_yaml_float(&r->loader, node, name, -LARGEST, LARGEST, &point->value);
    }
    int32_t flag = kwit_word_index(node->text, kwit_flag_words);
    point->value = flag < 0 ? NAN : (float)(flag % 2);
    return true;
}

static bool read_point(reader *r, const kwit_yaml *node, const char *name, float earliest,
                       sim_input_point *point) {
    if (node->kind != KWIT_YAML_LIST || node->count != 2) {
        return kwit_fail(
            &r->loader, KWIT_BAD_FILE, node->at,
            "a moment of '%.80s' must be [seconds, value]; write its list as in [[0, 0], [30, 1]]", name);
    }
    if (!kwit_yaml_float(&r->loader, node->items[0], "the time", -LARGEST, LARGEST, &point->time)) {
        return false;
    }
    if (point->time < earliest) {
        return kwit_fail(
            &r->loader, KWIT_BAD_FILE, node->at,
            "this moment of '%.80s' is earlier than the one before it; list them in order of time", name);
    }
    return read_value(r, node->items[1], name, point);
}

static bool read_input(reader *r, const kwit_yaml *key, const kwit_yaml *node, sim_input *input) {
    bool varies = node->kind == KWIT_YAML_LIST;
    int32_t count = varies ? node->count : 1;
    if (count < 1 || count > MOST_POINTS) {
        return kwit_fail(&r->loader, count < 1 ? KWIT_BAD_FILE : KWIT_OVER_LIMIT, node->at,
                         "'%.80s' has %d moments; give it 1 to %d", key->text, count, MOST_POINTS);
    }
    sim_input_point *points = take(r, count, sizeof *points);
    *input = (sim_input){keep(r, key->text), points, count};
    if (!points || !input->name) {
        return false;
    }
    if (!varies) {
        return read_value(r, node, input->name, points);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!read_point(r, node->items[i], input->name, i > 0 ? points[i - 1].time : -INFINITY, &points[i])) {
            return false;
        }
    }
    return true;
}

/* ---- Trying them ---- */

static bool seat(trial *t, const sim_racer *racer) {
    if (t->behaviour == racer->behaviour) {
        return true;
    }
    if (t->race) {
        t->behaviour = racer->behaviour;
        return kwit_race_set_behaviour(t->race, t->racer, racer->behaviour) == KWIT_OK ||
               kwit_out_of_memory(&t->r->loader);
    }
    kwit_race_desc race = kwit_race_desc_default();
    race.track = t->r->desc->track;
    race.max_racers = 1;
    race.max_hazards = race.search_slots = race.calibration_slots = 0;
    t->race = kwit_race_create(&race, &t->r->assets->host, NULL);
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.behaviour = t->behaviour = racer->behaviour;
    desc.line = racer->line;
    return (t->race && kwit_race_add_racer(t->race, &desc, &t->racer) == KWIT_OK) ||
           kwit_out_of_memory(&t->r->loader);
}

static bool try_name(trial *t, const kwit_yaml *key, int32_t *number) {
    kwit_loader *loader = &t->r->loader;
    *number = kwit_race_input(t->race, key->text);
    kwit_status status = *number < 0 ? kwit_race_error(t->race)->status
                                     : kwit_race_set_input(t->race, t->racer, *number, 0.0f);
    switch (status) {
    case KWIT_OK:
        return true;
    case KWIT_OUT_OF_MEMORY:
        return kwit_out_of_memory(loader) != NULL;
    case KWIT_FULL:
        return kwit_fail(loader, KWIT_OVER_LIMIT, key->at,
                         "there are over 256 inputs, or over 16 that start with 'rival.'; use fewer");
    case KWIT_NOT_FOUND:
        return kwit_fail(
            loader, KWIT_BAD_FILE, key->at,
            "'%.80s' is built in, so the race works it out; give values to the behaviour's own inputs",
            key->text);
    default:
        return kwit_fail(
            loader, KWIT_BAD_FILE, key->at,
            "'%.80s' describes a target, which a race file cannot feed unless it is a rival; remove it",
            key->text);
    }
}

static bool try_input(trial *t, const sim_racer *racer, const kwit_yaml *key, const kwit_yaml *node,
                      const sim_input *input) {
    int32_t number = -1;
    if (!seat(t, racer) || !try_name(t, key, &number)) {
        return false;
    }
    for (int32_t i = 0; i < input->point_count; i++) {
        const sim_input_point *point = &input->points[i];
        if (isnan(point->value) && isnan(kwit_race_category(t->race, t->racer, number, point->word))) {
            const kwit_yaml *value = node->kind == KWIT_YAML_LIST ? node->items[i]->items[1] : node;
            return kwit_fail(
                &t->r->loader, KWIT_BAD_FILE, value->at,
                "'%.80s' cannot be '%.80s'; give a number, true, false, or one of the categories that "
                "the behaviour declares for it",
                input->name, point->word);
        }
    }
    return true;
}

static bool unknown_input(reader *r, const sim_racer *racers, int32_t count, const kwit_yaml *key) {
    const char *whose = count == 1 ? "the behaviour has no" : "no behaviour in the race has an";
    for (int32_t i = 0; i < count; i++) {
        bool is_new = racers[i].behaviour && (i == 0 || racers[i].behaviour != racers[i - 1].behaviour);
        const char *nearest =
            is_new ? sim_nearest_name(r, racers[i].behaviour, KWIT_PART_INPUT, key->text) : NULL;
        if (nearest) {
            return kwit_fail(&r->loader, KWIT_BAD_FILE, key->at, "%s input '%.80s'; did you mean '%.80s'?",
                             whose, key->text, nearest);
        }
    }
    return kwit_fail(&r->loader, KWIT_BAD_FILE, key->at,
                     "%s input '%.80s'; declare it under a behaviour's 'inputs', or remove it here", whose,
                     key->text);
}

/* An input is read by its `owner`, or by any racer if it has none or is one that rivals see. Of the rivals,
 * the first that reads it says what its words mean. */
static bool try_on_readers(trial *t, int32_t owner, const kwit_yaml *key, const kwit_yaml *node,
                           const sim_input *input) {
    bool shown = sim_is_rival_input(input->name);
    bool is_private = owner != WHOLE_RACE && !shown;
    const sim_racer *readers = &t->racers[is_private ? owner : 0];
    int32_t count = is_private ? 1 : t->racer_count;
    const kwit_behaviour *tried = NULL;
    for (const sim_racer *racer = readers; racer < readers + count && !(shown && tried); racer++) {
        if (!racer->behaviour || racer->behaviour == tried ||
            kwit_behaviour_find(racer->behaviour, KWIT_PART_INPUT, input->name) < 0) {
            continue;
        }
        tried = racer->behaviour;
        if (!try_input(t, racer, key, node, input)) {
            return false;
        }
    }
    return tried || unknown_input(t->r, readers, count, key);
}

static bool read_inputs_of(trial *t, const kwit_yaml *holder, int32_t owner, sim_inputs *inputs) {
    const kwit_yaml *map = kwit_yaml_get(holder, "inputs");
    if (!map || !check_names(t->r, map, "inputs", MOST_INPUTS)) {
        return !map;
    }
    sim_input *list = take(t->r, map->count, sizeof *list);
    for (int32_t i = 0; list && i < map->count; i++) {
        if (!read_input(t->r, map->keys[i], map->items[i], &list[i]) ||
            !try_on_readers(t, owner, map->keys[i], map->items[i], &list[i])) {
            return false;
        }
    }
    *inputs = (sim_inputs){list, list ? map->count : 0};
    return list != NULL;
}

bool sim_read_inputs(reader *r, const kwit_yaml *root, sim_racer *racers) {
    const kwit_yaml *list = kwit_yaml_get(root, "racers");
    if (!list) {
        return true;
    }
    trial t = {.r = r, .racers = racers, .racer_count = list->count};
    bool good = read_inputs_of(&t, root, WHOLE_RACE, &r->desc->inputs);
    for (int32_t i = 0; good && i < list->count; i++) {
        good = read_inputs_of(&t, list->items[i], i, &racers[i].inputs);
    }
    kwit_race_destroy(t.race);
    return good;
}
