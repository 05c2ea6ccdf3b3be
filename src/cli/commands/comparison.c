/* Prints a comparison, as a table or as JSON. */
#include "cli/commands/comparison.h"

#include "text/json.h"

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
    for (const cli_sum *sum = cli_sums; sum->key; sum++) {
        kwit_json_double(json, sum->key, *cli_sum_in(&heat.tally, sum));
    }
    kwit_json_object_end(json);
    kwit_json_object_end(json);
}

static void print_json(const cli_comparison *comparison) {
    sim_tally total = total_of(comparison);
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_integer(&json, "kartwit_compare", CLI_COMPARISON_VERSION);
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
        printf(" +/- %4.2f  %s\n", sim_tally_margin(tally), cli_plain(name).text);
    } else {
        printf("%9s  %s\n", "", cli_plain(name).text);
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
               side->resets / total.entries, cli_plain(comparison->names[i]).text);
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
    if (cli_flag(call, "--json")) {
        print_json(comparison);
    } else {
        print_table(comparison);
    }
}
