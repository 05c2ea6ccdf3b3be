/* kartwit race --merge: reads series that were saved as JSON, and adds them up. */
#include "cli/series/series.h"
#include "cli/trials/saved_runs.h"

#include <stdlib.h>

#define LARGEST_SUM 1e13 /* so that the sum of all the heats still fits an int64_t */

typedef struct merger {
    cli_saved_runs runs;
    series merged;
} merger;

static bool read_count(const cJSON *value, double most, double *count) {
    *count = cJSON_GetNumberValue(value);
    return *count >= 0 && *count <= most && *count == floor(*count);
}

static bool is_list_of(const cJSON *list, int64_t count) {
    return cJSON_IsArray(list) && cJSON_GetArraySize(list) == count;
}

static bool read_sectors(const cJSON *list, double sectors[SERIES_SECTORS]) {
    bool good = is_list_of(list, SERIES_SECTORS);
    for (int32_t i = 0; good && i < SERIES_SECTORS; i++) {
        good = read_count(cJSON_GetArrayItem(list, i), LARGEST_SUM, &sectors[i]);
    }
    return good;
}

static bool read_tally(const cJSON *object, series_tally *tally) {
    bool good = read_count(cli_member(object, "best_lap_ms"), LARGEST_SUM, &tally->best_lap_ms) &&
                read_sectors(cli_member(object, "sector_ms"), tally->sector_ms) &&
                read_sectors(cli_member(object, "sector_runs"), tally->sector_runs);
    for (int32_t sum = 0; good && sum < SERIES_SUMS; sum++) {
        good = read_count(cli_member(object, series_sum_keys[sum]), LARGEST_SUM, &tally->sums[sum]);
    }
    return good;
}

static bool read_places(const cJSON *list, int32_t racer_count, int32_t *places) {
    for (const cJSON *item = list->child; item; item = item->next) {
        double place = 0;
        if (!read_count(item, racer_count, &place) || place < 1) {
            return false;
        }
        *places++ = (int32_t)place;
    }
    return true;
}

/* Before any room is made, so that a small file cannot ask for a great deal. */
static bool has_all_its_parts(const cJSON *object, const series_heat *heat, int32_t racer_count) {
    const cJSON *races = cli_member(object, "races");
    const cJSON *sums = cli_member(object, "sums");
    if (!is_list_of(races, cli_seed_count(heat->seeds)) || !is_list_of(sums, racer_count)) {
        return false;
    }
    for (const cJSON *race = races->child; race; race = race->next) {
        if (!is_list_of(cli_member(race, "places"), racer_count)) {
            return false;
        }
    }
    return true;
}

static bool read_heat(merger *m, const cJSON *object, series_heat *heat) {
    int32_t racers = m->merged.racer_count;
    heat->length = cJSON_GetNumberValue(cli_member(object, "length_m"));
    bool good = cli_saved_text(&m->runs, cli_member(object, "track"), &heat->track) &&
                cli_saved_hash(cli_member(object, "setup"), &heat->setup) &&
                cli_saved_seeds(object, &heat->seeds) && heat->length > 0 && heat->length < LARGEST_SUM &&
                has_all_its_parts(object, heat, racers) &&
                series_make_room(heat, racers, &m->runs.loader.scratch);
    int64_t index = 0;
    for (const cJSON *race = good ? cli_member(object, "races")->child : NULL; race && good;
         race = race->next) {
        good = cli_saved_hash(cli_member(race, "hash"), &heat->motions[index]) &&
               read_places(cli_member(race, "places"), racers, &heat->places[index * racers]);
        index++;
    }
    series_tally *tally = heat->tallies;
    for (const cJSON *sums = good ? cli_member(object, "sums")->child : NULL; sums && good;
         sums = sums->next) {
        good = read_tally(sums, tally++);
    }
    return good;
}

static bool read_names(merger *m, const cJSON *racers) {
    series *s = &m->merged;
    s->racer_count = cJSON_GetArraySize(racers);
    s->names = kwit_arena_take(&m->runs.loader.scratch, (size_t)s->racer_count, sizeof *s->names);
    bool good = s->names && s->racer_count > 0 && s->racer_count <= SERIES_MOST_RACERS;
    for (int32_t id = 0; good && id < s->racer_count; id++) {
        good = cli_saved_text(&m->runs, cli_member(cJSON_GetArrayItem(racers, id), "name"), &s->names[id]);
    }
    return good;
}

static bool not_a_series(merger *m) {
    return kwit_fail(
        &m->runs.loader, KWIT_BAD_FILE, m->runs.at,
        "this is not a whole table of races; give what 'kartwit race RACE --seeds N --json' prints");
}

static bool read_series(void *user, const cJSON *root) {
    merger *m = user;
    series *s = &m->merged;
    const cJSON *heats = cli_member(root, "heats");
    uint64_t field = 0;
    if (cJSON_GetNumberValue(cli_member(root, "kartwit_races")) != SERIES_VERSION || !cJSON_IsArray(heats) ||
        !heats->child || !cli_saved_hash(cli_member(root, "field"), &field) ||
        (!s->names && !read_names(m, cli_member(root, "racers")))) {
        return not_a_series(m);
    }
    if (s->heat_count > 0 && field != s->field) {
        return kwit_fail(
            &m->runs.loader, KWIT_MISMATCH, m->runs.at,
            "these races have other racers or rules than the earlier ones; merge only runs of the same "
            "files and options");
    }
    s->field = field;
    for (const cJSON *heat = heats->child; heat; heat = heat->next) {
        if (!cli_has_room_for_heat(&m->runs, s->heat_count)) {
            return false;
        }
        if (!read_heat(m, heat, &s->heats[s->heat_count++])) {
            return not_a_series(m);
        }
    }
    return true;
}

static int by_setup_and_seed(const void *left, const void *right) {
    const series_heat *a = left;
    const series_heat *b = right;
    if (a->setup != b->setup) {
        return a->setup > b->setup ? 1 : -1;
    }
    return (a->seeds.first > b->seeds.first) - (a->seeds.first < b->seeds.first);
}

static bool sort_heats(series *s) {
    qsort(s->heats, (size_t)s->heat_count, sizeof *s->heats, by_setup_and_seed);
    for (const series_heat *heat = s->heats + 1; heat < s->heats + s->heat_count; heat++) {
        if (heat->setup == heat[-1].setup && !cli_seeds_follow(heat[-1].seeds, heat->seeds, heat->track)) {
            return false;
        }
    }
    return true;
}

int series_merge(const cli_call *call) {
    merger m = {.runs.loader = kwit_loader_begin(&call->host, NULL)};
    kwit_loader *loader = &m.runs.loader;
    m.merged.heats = kwit_loader_take(loader, &loader->scratch, CLI_MOST_HEATS, sizeof(series_heat));
    bool good =
        m.merged.heats && cli_read_saved_runs(call, &m.runs, read_series, &m) && sort_heats(&m.merged);
    int status = good ? series_print(call, &m.merged) : CLI_FAILED;
    kwit_loader_end(loader);
    return status;
}
