#include "cli/commands/comparison.h"

#include "text/json.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    MOST_HEATS = 100000,
};

typedef struct sum_field {
    const char *key;
    size_t offset;
} sum_field;

#define SIDE_FIELDS(prefix, i)                                                                               \
    {prefix "places", offsetof(sim_tally, sides[i].places)},                                                 \
        {prefix "wins", offsetof(sim_tally, sides[i].wins)},                                                 \
        {prefix "finishers", offsetof(sim_tally, sides[i].finishers)},                                       \
        {prefix "seconds", offsetof(sim_tally, sides[i].seconds)},                                           \
        {prefix "contacts", offsetof(sim_tally, sides[i].contacts)},                                         \
        {prefix "resets", offsetof(sim_tally, sides[i].resets)}, {                                           \
        prefix "switches", offsetof(sim_tally, sides[i].switches)                                            \
    }

static const sum_field SUMS[] = {
    {"pairs", offsetof(sim_tally, pairs)},
    {"entries", offsetof(sim_tally, entries)},
    {"lead", offsetof(sim_tally, lead)},
    {"lead_square", offsetof(sim_tally, lead_square)},
    SIDE_FIELDS("a_", 0),
    SIDE_FIELDS("b_", 1),
};

static double *field_of(sim_tally *tally, const sum_field *field) {
    return (double *)(void *)((char *)tally + field->offset);
}

static sim_tally total_of(const cli_comparison *comparison) {
    sim_tally total = {0};
    for (int32_t i = 0; i < comparison->heat_count; i++) {
        sim_tally_add(&total, &comparison->heats[i].tally);
    }
    return total;
}

static void write_side(kwit_json *json, const char *key, const char *name, const sim_tally *total, int i) {
    const sim_side_tally *side = &total->sides[i];
    kwit_json_object(json, key);
    kwit_json_text(json, "behaviour", name);
    kwit_json_fixed(json, "mean_place", side->places / total->entries, 4);
    kwit_json_fixed(json, "win_share", side->wins / (2 * total->pairs), 4);
    kwit_json_fixed(json, "finish_share", side->finishers / total->entries, 4);
    kwit_json_fixed(json, "mean_time_s", side->seconds / side->finishers, 3);
    kwit_json_fixed(json, "contacts", side->contacts / total->entries, 3);
    kwit_json_fixed(json, "resets", side->resets / total->entries, 3);
    kwit_json_fixed(json, "switches", side->switches / total->entries, 3);
    kwit_json_object_end(json);
}

static void write_heat(kwit_json *json, cli_heat heat) {
    kwit_json_object(json, NULL);
    kwit_json_text(json, "track", heat.track);
    kwit_json_text(json, "setup", heat.setup);
    kwit_json_integer(json, "first_seed", heat.first_seed);
    kwit_json_integer(json, "last_seed", heat.last_seed);
    kwit_json_object(json, "sums");
    for (size_t i = 0; i < KWIT_COUNT(SUMS); i++) {
        kwit_json_double(json, SUMS[i].key, *field_of(&heat.tally, &SUMS[i]));
    }
    kwit_json_object_end(json);
    kwit_json_object_end(json);
}

static void print_json(const cli_comparison *comparison) {
    sim_tally total = total_of(comparison);
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_integer(&json, "kartwit_compare", FORMAT_VERSION);
    kwit_json_integer(&json, "races", (int64_t)(2 * total.pairs));
    kwit_json_fixed(&json, "places_ahead", sim_tally_lead(&total), 4);
    kwit_json_array(&json, "interval_95");
    kwit_json_fixed(&json, NULL, sim_tally_lead(&total) - sim_tally_margin(&total), 4);
    kwit_json_fixed(&json, NULL, sim_tally_lead(&total) + sim_tally_margin(&total), 4);
    kwit_json_array_end(&json);
    write_side(&json, "a", comparison->names[0], &total, 0);
    write_side(&json, "b", comparison->names[1], &total, 1);
    kwit_json_array(&json, "heats");
    for (int32_t i = 0; i < comparison->heat_count; i++) {
        write_heat(&json, comparison->heats[i]);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    kwit_json_end_line(&json);
}

static void print_lead(const sim_tally *tally, const char *name) {
    printf("%7.0f  %+10.2f", 2 * tally->pairs, sim_tally_lead(tally));
    if (tally->pairs > 1) {
        printf(" +/- %4.2f  %s\n", sim_tally_margin(tally), name);
    } else {
        printf("%9s  %s\n", "", name);
    }
}

static void print_verdict(const sim_tally *total) {
    double lead = sim_tally_lead(total);
    double margin = sim_tally_margin(total);
    if (isnan(margin)) {
        puts("One seed gives no interval; run more with --seeds.");
    } else if (fabs(lead) > margin) {
        printf("%s is better by %.2f places (95%% interval %.2f to %.2f).\n", lead > 0 ? "A" : "B",
               fabs(lead), fabs(lead) - margin, fabs(lead) + margin);
    } else {
        printf("No clear difference: A is ahead by %.2f to %.2f places (95%% interval).\n", lead - margin,
               lead + margin);
    }
}

/* Heats with the same setup are next to each other. */
static void print_table(const cli_comparison *comparison) {
    sim_tally total = total_of(comparison);
    puts("   Mean place   Wins  Finished  Mean time  Contacts  Resets  Behaviour");
    for (int i = 0; i < 2; i++) {
        const sim_side_tally *side = &total.sides[i];
        printf("%c  %10.2f %5.1f%% %8.1f%% %8.2f s %9.2f %7.2f  %s\n", 'A' + i, side->places / total.entries,
               50 * side->wins / total.pairs, 100 * side->finishers / total.entries,
               side->finishers > 0 ? side->seconds / side->finishers : 0.0, side->contacts / total.entries,
               side->resets / total.entries, comparison->names[i]);
    }
    puts("\n  Races  A's lead, in places  Track");
    sim_tally track = {0};
    for (int32_t i = 0; i < comparison->heat_count; i++) {
        const cli_heat *heat = &comparison->heats[i];
        sim_tally_add(&track, &heat->tally);
        if (i + 1 == comparison->heat_count || strcmp(heat->setup, heat[1].setup) != 0) {
            print_lead(&track, heat->track);
            track = (sim_tally){0};
        }
    }
    putchar('\n');
    print_verdict(&total);
}

void cli_print_comparison(const cli_call *call, const cli_comparison *comparison) {
    (cli_flag(call, "--json") ? print_json : print_table)(comparison);
}

/* ---- Merging ---- */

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
        *c = (unsigned char)*c < ' ' ? '?' : *c;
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
    for (size_t i = 0; i < KWIT_COUNT(SUMS); i++) {
        double value = cJSON_GetNumberValue(member(member(object, "sums"), SUMS[i].key));
        *field_of(&heat->tally, &SUMS[i]) = value;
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
    if (cJSON_GetNumberValue(member(root, "kartwit_compare")) != FORMAT_VERSION || !cJSON_IsArray(heats) ||
        !heats->child || !read_text(m, member(root, "a"), "behaviour", &names[0]) ||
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

/* Counting a race twice would narrow the interval for nothing. */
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
