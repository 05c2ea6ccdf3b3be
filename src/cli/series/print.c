/* Prints a series, as tables or as JSON. */
#include "cli/series/series.h"
#include "cli/trials/saved_runs.h"

#include <inttypes.h>

enum {
    MOST_PLACE_COLUMNS = 16, /* a larger field's places share columns */
    CELL_TEXT = 32,
};

static double mean_lap(const series_tally *tally) {
    return tally->sums[SERIES_LAP_MS] / tally->sums[SERIES_LAPS] / 1000.0;
}

/* The best of laps on different tracks would mean nothing. */
static double best_lap(const series_summary *summary, const series_tally *tally) {
    return summary->tracks == 1 && tally->best_lap_ms > 0 ? tally->best_lap_ms / 1000.0 : NAN;
}

static double sector_start(const series_heat *heat, int32_t sector) {
    return heat->length * sector / SERIES_SECTORS;
}

/* ---- Tables ---- */

static void print_cell(int width, int decimals, double value) {
    if (isfinite(value)) {
        printf(" %*.*f", width, decimals, value);
    } else {
        printf(" %*s", width, "-");
    }
}

static void end_row(const series *s, int32_t id) {
    printf("  %s\n", cli_plain(s->names[id]).text);
}

static void print_places(const series *s, const series_summary *summary) {
    int32_t span = (s->racer_count + MOST_PLACE_COLUMNS - 1) / MOST_PLACE_COLUMNS;
    int width = span == 1 ? 3 : 7;
    char cell[CELL_TEXT];
    printf("%28s%% of races in each place\nRacer  Place  95%% interval ", "");
    for (int32_t first = 1; first <= s->racer_count; first += span) {
        int32_t last = kwit_mini(first + span - 1, s->racer_count);
        kwit_format(cell, sizeof cell, first == last ? "%d" : "%d-%d", first, last);
        printf(" %*s", width, cell);
    }
    puts("  Name");
    for (int32_t id = 0; id < s->racer_count; id++) {
        const series_racer *racer = &summary->racers[id];
        printf("%5d %6.2f %13s ", id, cli_sample_mean(&racer->places),
               cli_interval_words(racer->interval).text);
        for (int32_t first = 0; first < s->racer_count; first += span) {
            double count = 0;
            for (int32_t place = first; place < kwit_mini(first + span, s->racer_count); place++) {
                count += racer->place_counts[place];
            }
            print_cell(width, 0, count > 0 ? 100.0 * count / summary->races : NAN);
        }
        end_row(s, id);
    }
}

static void print_means(const series *s, const series_summary *summary) {
    puts("\n                     Lap, s         Passes    Took          Hits\n"
         "Racer  Finished    mean    best   made   lost    lead   given  taken  Contacts  Resets  Name");
    static const int WIDTHS[] = {6, 6, 7, 7, 6, 9, 7};
    for (int32_t id = 0; id < s->racer_count; id++) {
        const series_tally *total = &summary->racers[id].total;
        printf("%5d %8.1f%%", id, 100.0 * total->sums[SERIES_FINISHES] / summary->races);
        print_cell(7, 2, mean_lap(total));
        print_cell(7, 2, best_lap(summary, total));
        for (int32_t sum = SERIES_PASSES_MADE; sum < SERIES_SUMS; sum++) {
            print_cell(WIDTHS[sum - SERIES_PASSES_MADE], 2, total->sums[sum] / summary->races);
        }
        end_row(s, id);
    }
}

static void print_losses(const series *s, const series_summary *summary) {
    puts("\nRacer  Lost a lap  Where it loses most to the quickest racer there");
    for (int32_t id = 0; id < s->racer_count; id++) {
        const series_racer *racer = &summary->racers[id];
        printf("%5d %9.2f s", id, racer->lost_seconds);
        for (int32_t i = 0; i < SERIES_WORST_LOSSES && racer->worst[i].heat; i++) {
            const series_loss *loss = &racer->worst[i];
            printf("%s %.2f s at %.0f-%.0f m", i == 0 ? " " : ",", loss->seconds,
                   sector_start(loss->heat, loss->sector), sector_start(loss->heat, loss->sector + 1));
            if (summary->tracks > 1) {
                printf(" of %s", cli_plain(loss->heat->track).text);
            }
        }
        putchar('\n');
    }
}

static const char *plural(double count) {
    return count == 1 ? "" : "s";
}

static void print_tables(const series *s, const series_summary *summary) {
    print_places(s, summary);
    print_means(s, summary);
    print_losses(s, summary);
    printf("\n%.0f race%s: %" PRId64
           " seed%s on %d track%s. Counts are means for a race. The lead changed %.2f times "
           "a race.\n",
           summary->races, plural(summary->races), summary->seeds, plural((double)summary->seeds),
           summary->tracks, plural(summary->tracks), summary->lead_changes);
    if (summary->seeds == 1) {
        puts("One seed gives no interval; run more with --seeds.");
    } else if (summary->evidence < summary->races) {
        cli_print_repeats(summary->races, summary->evidence, "races");
    }
}

/* ---- JSON ---- */

static void write_numbers(kwit_json *json, const char *key, const double *numbers, int32_t count) {
    kwit_json_array(json, key);
    for (int32_t i = 0; i < count; i++) {
        kwit_json_integer(json, NULL, (int64_t)numbers[i]);
    }
    kwit_json_array_end(json);
}

static void write_losses(kwit_json *json, const series_racer *racer) {
    kwit_json_fixed(json, "lost_s", racer->lost_seconds, 3);
    kwit_json_array(json, "loses_most");
    for (int32_t i = 0; i < SERIES_WORST_LOSSES && racer->worst[i].heat; i++) {
        const series_loss *loss = &racer->worst[i];
        kwit_json_object(json, NULL);
        kwit_json_text(json, "track", loss->heat->track);
        kwit_json_fixed(json, "from_m", sector_start(loss->heat, loss->sector), 1);
        kwit_json_fixed(json, "to_m", sector_start(loss->heat, loss->sector + 1), 1);
        kwit_json_fixed(json, "lost_s", loss->seconds, 3);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
}

static void write_racer(kwit_json *json, const series *s, const series_summary *summary, int32_t id) {
    const series_racer *racer = &summary->racers[id];
    kwit_json_object(json, NULL);
    kwit_json_integer(json, "id", id);
    kwit_json_text(json, "name", s->names[id]);
    kwit_json_fixed(json, "mean_place", cli_sample_mean(&racer->places), 4);
    cli_write_interval(json, racer->interval);
    write_numbers(json, "places", racer->place_counts, s->racer_count);
    kwit_json_fixed(json, "finish_share", racer->total.sums[SERIES_FINISHES] / summary->races, 4);
    kwit_json_fixed(json, "mean_lap_s", mean_lap(&racer->total), 3);
    kwit_json_fixed(json, "best_lap_s", best_lap(summary, &racer->total), 3);
    for (int32_t sum = SERIES_PASSES_MADE; sum < SERIES_SUMS; sum++) {
        kwit_json_fixed(json, series_sum_keys[sum], racer->total.sums[sum] / summary->races, 3);
    }
    write_losses(json, racer);
    kwit_json_object_end(json);
}

static void write_tally(kwit_json *json, const series_tally *tally) {
    kwit_json_object(json, NULL);
    for (int32_t sum = 0; sum < SERIES_SUMS; sum++) {
        kwit_json_integer(json, series_sum_keys[sum], (int64_t)tally->sums[sum]);
    }
    kwit_json_integer(json, "best_lap_ms", (int64_t)tally->best_lap_ms);
    write_numbers(json, "sector_ms", tally->sector_ms, SERIES_SECTORS);
    write_numbers(json, "sector_runs", tally->sector_runs, SERIES_SECTORS);
    kwit_json_object_end(json);
}

static void write_heat(kwit_json *json, const series *s, const series_heat *heat) {
    kwit_json_object(json, NULL);
    kwit_json_text(json, "track", heat->track);
    cli_write_hash(json, "setup", heat->setup);
    kwit_json_double(json, "length_m", heat->length);
    kwit_json_integer(json, "first_seed", heat->seeds.first);
    kwit_json_integer(json, "last_seed", heat->seeds.last);
    kwit_json_array(json, "races");
    for (int64_t i = 0; i < cli_seed_count(heat->seeds); i++) {
        kwit_json_object(json, NULL);
        kwit_json_integer(json, "seed", heat->seeds.first + i);
        cli_write_hash(json, "hash", heat->motions[i]);
        kwit_json_array(json, "places");
        for (int32_t id = 0; id < s->racer_count; id++) {
            kwit_json_integer(json, NULL, heat->places[i * s->racer_count + id]);
        }
        kwit_json_array_end(json);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
    kwit_json_array(json, "sums");
    for (int32_t id = 0; id < s->racer_count; id++) {
        write_tally(json, &heat->tallies[id]);
    }
    kwit_json_array_end(json);
    kwit_json_object_end(json);
}

static void print_json(const series *s, const series_summary *summary) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_integer(&json, "kartwit_races", SERIES_VERSION);
    cli_write_hash(&json, "field", s->field);
    kwit_json_integer(&json, "races", (int64_t)summary->races);
    kwit_json_fixed(&json, "different_races", summary->evidence, 2);
    kwit_json_fixed(&json, "lead_changes", summary->lead_changes, 3);
    kwit_json_array(&json, "racers");
    for (int32_t id = 0; id < s->racer_count; id++) {
        write_racer(&json, s, summary, id);
    }
    kwit_json_array_end(&json);
    kwit_json_array(&json, "heats");
    for (int32_t i = 0; i < s->heat_count; i++) {
        write_heat(&json, s, &s->heats[i]);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    kwit_json_end_line(&json);
}

int series_print(const cli_call *call, const series *s) {
    kwit_arena arena = kwit_arena_make(&call->host);
    series_summary summary;
    bool ok = series_summarise(s, &arena, &summary);
    if (ok && cli_flag(call, "--json")) {
        print_json(s, &summary);
    } else if (ok) {
        print_tables(s, &summary);
    }
    kwit_arena_free(&arena);
    return ok ? CLI_OK : cli_failed("out of memory");
}
