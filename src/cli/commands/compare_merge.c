/* kartwit compare --merge: reads comparisons that were saved as JSON, and adds them up. */
#include "cli/commands/comparison.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_HEATS = 100000
};

typedef struct merger {
    kwit_loader loader;
    cli_comparison merged;
    kwit_origin at; /* of the comparison being read */
} merger;

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool read_text(merger *m, const cJSON *object, const char *key, const char **text) {
    const char *value = cJSON_GetStringValue(member(object, key));
    char *copy = value ? kwit_arena_text(&m->loader.scratch, value, strlen(value)) : NULL;
    for (char *c = copy; c && *c; c++) {
        if ((unsigned char)*c < ' ') {
            *c = '?';
        }
    }
    *text = copy;
    return copy != NULL;
}

static bool read_seed(const cJSON *object, const char *key, int64_t *seed) {
    double value = cJSON_GetNumberValue(member(object, key));
    *seed = value >= 0 && value <= (double)CLI_LARGEST_SEED ? (int64_t)value : -1;
    return *seed >= 0;
}

static bool read_heat(merger *m, const cJSON *object, cli_heat *heat) {
    bool good = read_text(m, object, "track", &heat->track) && read_text(m, object, "setup", &heat->setup) &&
                read_seed(object, "first_seed", &heat->first_seed) &&
                read_seed(object, "last_seed", &heat->last_seed);
    for (const cli_sum *sum = cli_sums; sum->key; sum++) {
        double value = cJSON_GetNumberValue(member(member(object, "sums"), sum->key));
        *cli_sum_in(&heat->tally, sum) = value;
        good &= isfinite(value);
    }
    return good && heat->last_seed >= heat->first_seed && heat->tally.entries > 0 &&
           heat->tally.pairs == (double)(heat->last_seed - heat->first_seed + 1);
}

static bool not_a_comparison(merger *m) {
    return kwit_fail(&m->loader, KWIT_BAD_FILE, m->at,
                     "this is not a whole comparison; give what 'kartwit compare A B --json' prints");
}

static bool read_comparison(merger *m, const cJSON *root) {
    cli_comparison *merged = &m->merged;
    const cJSON *heats = member(root, "heats");
    const char *names[2];
    if (cJSON_GetNumberValue(member(root, "kartwit_compare")) != CLI_COMPARISON_VERSION ||
        !cJSON_IsArray(heats) || !heats->child || !read_text(m, member(root, "a"), "behaviour", &names[0]) ||
        !read_text(m, member(root, "b"), "behaviour", &names[1])) {
        return not_a_comparison(m);
    }
    if (merged->names[0] &&
        (strcmp(names[0], merged->names[0]) != 0 || strcmp(names[1], merged->names[1]) != 0)) {
        return kwit_fail(
            &m->loader, KWIT_MISMATCH, m->at,
            "this compares %s with %s, but an earlier one %s with %s; merge only runs of one pair", names[0],
            names[1], merged->names[0], merged->names[1]);
    }
    memcpy((void *)merged->names, (const void *)names, sizeof names);
    for (const cJSON *heat = heats->child; heat; heat = heat->next) {
        if (merged->heat_count == MOST_HEATS) {
            return kwit_fail(&m->loader, KWIT_OVER_LIMIT, m->at,
                             "more than %d ranges of seeds; give each run more seeds", MOST_HEATS);
        }
        if (!read_heat(m, heat, &merged->heats[merged->heat_count++])) {
            return not_a_comparison(m);
        }
    }
    return true;
}

/* A file holds any number of comparisons, one after another. */
static bool read_comparisons(merger *m, const char *path) {
    const kwit_file *file = kwit_loader_read(&m->loader, path, KWIT_NOWHERE);
    if (!file) {
        return false;
    }
    m->at = (kwit_origin){file, 1, 1};
    const char *counted = file->text;
    const char *next = file->text + strspn(file->text, " \t\n");
    do {
        for (; counted < next; counted++) {
            m->at.line += *counted == '\n';
        }
        cJSON *root =
            cJSON_ParseWithLengthOpts(next, (size_t)(file->text + file->length - next), &next, false);
        bool good = root ? read_comparison(m, root) : not_a_comparison(m);
        cJSON_Delete(root);
        if (!good) {
            return false;
        }
        next += strspn(next, " \t\n");
    } while (*next);
    return true;
}

static int by_setup_and_seed(const void *left, const void *right) {
    const cli_heat *a = left;
    const cli_heat *b = right;
    int order = strcmp(a->setup, b->setup);
    return order != 0 ? order : (a->first_seed > b->first_seed) - (a->first_seed < b->first_seed);
}

/* Refuses overlapping seeds: a race that is counted twice would make the confidence interval too narrow. */
static bool sort_heats(cli_comparison *merged) {
    qsort(merged->heats, (size_t)merged->heat_count, sizeof *merged->heats, by_setup_and_seed);
    for (int32_t i = 1; i < merged->heat_count; i++) {
        const cli_heat *heat = &merged->heats[i];
        if (strcmp(heat->setup, heat[-1].setup) == 0 && heat->first_seed <= heat[-1].last_seed) {
            cli_failed("seed %.0f on %s is there twice; merge runs whose --seeds do not overlap",
                       (double)heat->first_seed, heat->track);
            return false;
        }
    }
    return true;
}

int cli_merge_comparisons(const cli_call *call) {
    merger m = {.loader = kwit_loader_begin(&call->host, NULL)};
    m.merged.heats = kwit_loader_take(&m.loader, &m.loader.scratch, MOST_HEATS, sizeof(cli_heat));
    bool good = m.merged.heats != NULL;
    for (int i = 0; good && i < call->operand_count; i++) {
        good = read_comparisons(&m, call->operands[i]);
    }
    good = good && sort_heats(&m.merged);
    if (good) {
        cli_print_comparison(call, &m.merged);
    }
    kwit_loader_end(&m.loader);
    return good ? CLI_OK : CLI_FAILED;
}
