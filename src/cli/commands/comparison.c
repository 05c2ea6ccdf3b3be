/* Prints a comparison, as a table or as JSON. */
#include "cli/commands/comparison.h"

#include "cli/trials/interval.h"
#include "cli/trials/saved_runs.h"

#include <stdlib.h>
#include <string.h>

const cli_sum cli_sums[] = {
    {"pairs", offsetof(sim_tally, pairs)},
    {"entries", offsetof(sim_tally, entries)},
    {"lead", offsetof(sim_tally, lead)},
    {"lead_square", offsetof(sim_tally, lead_square)},
    {"a_places", offsetof(sim_tally, sides[0].places)},
    {"a_wins", offsetof(sim_tally, sides[0].wins)},
    {"a_finishers", offsetof(sim_tally, sides[0].finishers)},
    {"a_seconds", offsetof(sim_tally, sides[0].seconds)},
    {"a_contacts", offsetof(sim_tally, sides[0].contacts)},
    {"a_resets", offsetof(sim_tally, sides[0].resets)},
    {"a_switches", offsetof(sim_tally, sides[0].switches)},
    {"b_places", offsetof(sim_tally, sides[1].places)},
    {"b_wins", offsetof(sim_tally, sides[1].wins)},
    {"b_finishers", offsetof(sim_tally, sides[1].finishers)},
    {"b_seconds", offsetof(sim_tally, sides[1].seconds)},
    {"b_contacts", offsetof(sim_tally, sides[1].contacts)},
    {"b_resets", offsetof(sim_tally, sides[1].resets)},
    {"b_switches", offsetof(sim_tally, sides[1].switches)},
    {NULL, 0},
};

/* Swapping the grid makes such a pair of races a tie, whatever the seed. */
static bool is_mirror_match(const cli_comparison *comparison) {
    return strcmp(comparison->names[0], comparison->names[1]) == 0;
}

/* What some heats show together. */
typedef struct finding {
    sim_tally total;
    double evidence; /* pairs of races */
    cli_interval interval;
} finding;

/* `motions` has room for those of all the heats. */
static finding find(const cli_comparison *comparison, int32_t first, int32_t end, uint64_t *motions) {
    finding found = {0};
    size_t known = 0;
    double half_field = 0.0; /* the largest lead that there can be */
    for (const cli_heat *heat = comparison->heats + first; heat < comparison->heats + end; heat++) {
        sim_tally_add(&found.total, &heat->tally);
        half_field = fmax(half_field, 0.5 * heat->tally.entries / heat->tally.pairs);
        for (int64_t i = 0; heat->motions && i < cli_seed_count(heat->seeds); i++) {
            motions[known++] = heat->motions[i];
        }
    }
    const sim_tally *total = &found.total;
    found.evidence = cli_count_evidence(motions, known, total->pairs - (double)known);
    cli_sample leads = {total->pairs,   total->lead, total->lead_square,
                        found.evidence, -half_field, half_field};
    found.interval = is_mirror_match(comparison) ? (cli_interval){0.0, 0.0} : cli_interval_of(&leads);
    return found;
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
    cli_write_hash(json, "setup", heat.setup);
    kwit_json_integer(json, "first_seed", heat.seeds.first);
    kwit_json_integer(json, "last_seed", heat.seeds.last);
    kwit_json_object(json, "sums");
    for (const cli_sum *sum = cli_sums; sum->key; sum++) {
        kwit_json_double(json, sum->key, *cli_sum_in(&heat.tally, sum));
    }
    kwit_json_object_end(json);
    if (heat.motions) {
        kwit_json_array(json, "hashes");
        for (int64_t i = 0; i < cli_seed_count(heat.seeds); i++) {
            cli_write_hash(json, NULL, heat.motions[i]);
        }
        kwit_json_array_end(json);
    }
    kwit_json_object_end(json);
}

static void print_json(const cli_comparison *comparison, const finding *found) {
    sim_tally total = found->total;
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_integer(&json, "kartwit_compare", CLI_COMPARISON_VERSION);
    kwit_json_integer(&json, "races", (int64_t)(2 * total.pairs));
    kwit_json_fixed(&json, "places_ahead", sim_tally_lead(&total), 4);
    cli_write_interval(&json, found->interval);
    kwit_json_fixed(&json, "different_races", 2 * found->evidence, 2);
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

static void print_verdict(const cli_comparison *comparison, const finding *found) {
    double lead = sim_tally_lead(&found->total);
    const char *better = lead > 0 ? "A" : "B";
    cli_interval interval = found->interval;
    if (is_mirror_match(comparison)) {
        puts("A and B are the same file, so they tie.");
        return;
    }
    if (isnan(interval.low) && lead != 0) {
        printf("%s is better by %.2f places in these races, which are too few to tell more.\n", better,
               fabs(lead));
    } else if (isnan(interval.low)) {
        puts("A and B tie in these races, which are too few to tell more.");
    } else if (interval.low > 0 || interval.high < 0) {
        cli_interval of_better = lead > 0 ? interval : (cli_interval){-interval.high, -interval.low};
        printf("%s is better by %.2f places (95%% interval %s).\n", better, fabs(lead),
               cli_interval_words(of_better).text);
    } else if (lead != 0 && found->total.lead_square <= lead * found->total.lead) { /* every pair agrees */
        printf("%s is better by %.2f places in these races, which are too few to be sure; run more with "
               "--seeds.\n",
               better, fabs(lead));
    } else {
        printf("No clear difference: A is ahead by %s places (95%% interval).\n",
               cli_interval_words(interval).text);
    }
    if (found->total.pairs == 1) {
        puts("One seed gives no interval; run more with --seeds.");
    } else if (found->evidence < found->total.pairs) {
        cli_print_repeats(found->total.pairs, found->evidence, "pairs of races");
    }
}

/* Heats with the same setup are next to each other. */
static void print_tracks(const cli_comparison *comparison, uint64_t *motions) {
    puts("\n  Races  A's lead    95% interval  Track");
    int32_t first = 0;
    for (int32_t end = 1; end <= comparison->heat_count; end++) {
        if (end == comparison->heat_count || comparison->heats[end].setup != comparison->heats[first].setup) {
            finding found = find(comparison, first, end, motions);
            printf("%7.0f  %+8.2f  %14s  %s\n", 2 * found.total.pairs, sim_tally_lead(&found.total),
                   cli_interval_words(found.interval).text, cli_plain(comparison->heats[first].track).text);
            first = end;
        }
    }
    putchar('\n');
}

static void print_sides(const cli_comparison *comparison, sim_tally total) {
    puts("   Mean place   Wins  Finished  Mean time  Contacts  Resets  Behaviour");
    for (int i = 0; i < 2; i++) {
        const sim_side_tally *side = &total.sides[i];
        printf("%c  %10.2f %5.1f%% %8.1f%% %8.2f s %9.2f %7.2f  %s\n", 'A' + i, side->places / total.entries,
               50 * side->wins / total.pairs, 100 * side->finishers / total.entries,
               side->finishers > 0 ? side->seconds / side->finishers : 0.0, side->contacts / total.entries,
               side->resets / total.entries, cli_plain(comparison->names[i]).text);
    }
}

int cli_print_comparison(const cli_call *call, const cli_comparison *comparison) {
    size_t pairs = 0;
    for (const cli_heat *heat = comparison->heats; heat < comparison->heats + comparison->heat_count;
         heat++) {
        pairs += heat->motions ? (size_t)cli_seed_count(heat->seeds) : 0;
    }
    uint64_t *motions = calloc(pairs + 1, sizeof *motions);
    if (!motions) {
        return cli_failed("out of memory");
    }
    finding found = find(comparison, 0, comparison->heat_count, motions);
    if (cli_flag(call, "--json")) {
        print_json(comparison, &found);
    } else {
        print_sides(comparison, found.total);
        print_tracks(comparison, motions);
        print_verdict(comparison, &found);
    }
    free(motions);
    return CLI_OK;
}
