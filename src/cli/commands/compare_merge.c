/* kartwit compare --merge: reads comparisons that were saved as JSON, and adds them up. */
#include "cli/commands/comparison.h"

#include "cli/trials/saved_runs.h"

#include <stdlib.h>
#include <string.h>

typedef struct merger {
    cli_saved_runs runs;
    cli_comparison merged;
} merger;

static bool read_text(merger *m, const cJSON *object, const char *key, const char **text) {
    return cli_saved_text(&m->runs, cli_member(object, key), text);
}

static bool read_motions(merger *m, const cJSON *list, cli_heat *heat) {
    if (!list) {
        return true;
    }
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != cli_seed_count(heat->seeds)) {
        return false;
    }
    heat->motions =
        kwit_arena_take(&m->runs.loader.scratch, (size_t)cli_seed_count(heat->seeds), sizeof(uint64_t));
    uint64_t *next = heat->motions;
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!next || !cli_saved_hash(item, next++)) {
            return false;
        }
    }
    return true;
}

static bool read_heat(merger *m, const cJSON *object, cli_heat *heat) {
    bool good = read_text(m, object, "track", &heat->track) &&
                cli_saved_hash(cli_member(object, "setup"), &heat->setup) &&
                cli_saved_seeds(object, &heat->seeds) && read_motions(m, cli_member(object, "hashes"), heat);
    for (const cli_sum *sum = cli_sums; sum->key; sum++) {
        double value = cJSON_GetNumberValue(cli_member(cli_member(object, "sums"), sum->key));
        *cli_sum_in(&heat->tally, sum) = value;
        good &= isfinite(value);
    }
    return good && heat->tally.entries > 0 && heat->tally.pairs == (double)cli_seed_count(heat->seeds);
}

static bool not_a_comparison(merger *m) {
    return kwit_fail(&m->runs.loader, KWIT_BAD_FILE, m->runs.at,
                     "this is not a whole comparison; give what 'kartwit compare A B --json' prints");
}

static bool read_comparison(void *user, const cJSON *root) {
    merger *m = user;
    cli_comparison *merged = &m->merged;
    const cJSON *heats = cli_member(root, "heats");
    const char *names[2];
    if (cJSON_GetNumberValue(cli_member(root, "kartwit_compare")) != CLI_COMPARISON_VERSION ||
        !cJSON_IsArray(heats) || !heats->child ||
        !read_text(m, cli_member(root, "a"), "behaviour", &names[0]) ||
        !read_text(m, cli_member(root, "b"), "behaviour", &names[1])) {
        return not_a_comparison(m);
    }
    if (merged->names[0] &&
        (strcmp(names[0], merged->names[0]) != 0 || strcmp(names[1], merged->names[1]) != 0)) {
        return kwit_fail(
            &m->runs.loader, KWIT_MISMATCH, m->runs.at,
            "this compares %s with %s, but an earlier one %s with %s; merge only runs of one pair", names[0],
            names[1], merged->names[0], merged->names[1]);
    }
    memcpy((void *)merged->names, (const void *)names, sizeof names);
    for (const cJSON *heat = heats->child; heat; heat = heat->next) {
        if (!cli_has_room_for_heat(&m->runs, merged->heat_count)) {
            return false;
        }
        if (!read_heat(m, heat, &merged->heats[merged->heat_count++])) {
            return not_a_comparison(m);
        }
    }
    return true;
}

static int by_setup_and_seed(const void *left, const void *right) {
    const cli_heat *a = left;
    const cli_heat *b = right;
    if (a->setup != b->setup) {
        return a->setup > b->setup ? 1 : -1;
    }
    return (a->seeds.first > b->seeds.first) - (a->seeds.first < b->seeds.first);
}

static bool sort_heats(cli_comparison *merged) {
    qsort(merged->heats, (size_t)merged->heat_count, sizeof *merged->heats, by_setup_and_seed);
    for (const cli_heat *heat = merged->heats + 1; heat < merged->heats + merged->heat_count; heat++) {
        if (heat->setup == heat[-1].setup && !cli_seeds_follow(heat[-1].seeds, heat->seeds, heat->track)) {
            return false;
        }
    }
    return true;
}

int cli_merge_comparisons(const cli_call *call) {
    merger m = {.runs.loader = kwit_loader_begin(&call->host, NULL)};
    kwit_loader *loader = &m.runs.loader;
    m.merged.heats = kwit_loader_take(loader, &loader->scratch, CLI_MOST_HEATS, sizeof(cli_heat));
    bool good =
        m.merged.heats && cli_read_saved_runs(call, &m.runs, read_comparison, &m) && sort_heats(&m.merged);
    int status = good ? cli_print_comparison(call, &m.merged) : CLI_FAILED;
    kwit_loader_end(loader);
    return status;
}
