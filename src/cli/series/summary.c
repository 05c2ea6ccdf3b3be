/* From the races of a series to each racer's figures. */
#include "cli/series/series.h"
#include "sim/duel.h"

#include <stdlib.h>
#include <string.h>

typedef struct race_entry {
    int64_t seed;
    const int32_t *places;
} race_entry;

static int by_seed(const void *left, const void *right) {
    const race_entry *a = left;
    const race_entry *b = right;
    return (a->seed > b->seed) - (a->seed < b->seed);
}

/* Lists every race, in the order of their seeds, and counts what they are worth. */
static const race_entry *list_races(const series *s, kwit_arena *arena, series_summary *summary) {
    size_t count = 0;
    for (int32_t i = 0; i < s->heat_count; i++) {
        count += (size_t)cli_seed_count(s->heats[i].seeds);
    }
    race_entry *races = kwit_arena_take(arena, count, sizeof *races);
    uint64_t *motions = kwit_arena_take(arena, count, sizeof *motions);
    if (!races || !motions) {
        return NULL;
    }
    size_t at = 0;
    for (const series_heat *heat = s->heats; heat < s->heats + s->heat_count; heat++) {
        for (int64_t i = 0; i < cli_seed_count(heat->seeds); i++, at++) {
            races[at] = (race_entry){heat->seeds.first + i, &heat->places[i * s->racer_count]};
            motions[at] = heat->motions[i];
        }
    }
    qsort(races, count, sizeof *races, by_seed);
    summary->races = (double)count;
    summary->evidence = cli_count_evidence(motions, count, 0);
    for (size_t i = 0; i < count; i++) {
        summary->seeds += i == 0 || races[i].seed != races[i - 1].seed;
    }
    return races;
}

/* A seed deals a racer much the same luck on every track, so its races also count as one sample together. */
static double margin_by_seed(const race_entry *races, const series_summary *summary, int32_t id,
                             double mean) {
    size_t count = (size_t)summary->races;
    double squares = 0.0;
    double excess = 0.0;
    for (size_t i = 0; i < count; i++) {
        excess += races[i].places[id] - mean;
        if (i + 1 == count || races[i + 1].seed != races[i].seed) {
            squares += excess * excess;
            excess = 0.0;
        }
    }
    double seeds = (double)summary->seeds;
    return sim_student(seeds - 1) * sqrt(squares * seeds / (seeds - 1)) / summary->races;
}

static void count_places(const series *s, const race_entry *races, series_summary *summary, int32_t id) {
    series_racer *racer = &summary->racers[id];
    racer->places = (cli_sample){.evidence = summary->evidence, .least = 1, .most = s->racer_count};
    for (size_t i = 0; i < (size_t)summary->races; i++) {
        cli_sample_add(&racer->places, races[i].places[id]);
        racer->place_counts[races[i].places[id] - 1]++;
    }
    racer->interval = (cli_interval){NAN, NAN};
    if (summary->seeds > 1) {
        double margin = margin_by_seed(races, summary, id, cli_sample_mean(&racer->places));
        racer->interval = cli_interval_at_least(&racer->places, margin);
    }
}

static void note_loss(series_racer *racer, series_loss loss) {
    racer->lost_seconds += loss.seconds;
    for (int32_t i = 0; i < SERIES_WORST_LOSSES; i++) {
        if (loss.seconds > racer->worst[i].seconds) {
            series_loss displaced = racer->worst[i];
            racer->worst[i] = loss;
            loss = displaced;
        }
    }
}

static double sector_seconds(const series_tally *tally, int32_t sector) {
    return tally->sector_ms[sector] / tally->sector_runs[sector] / 1000.0;
}

/* `tallies` are the racers' over all the heats of one track. */
static void find_losses(const series *s, const series_heat *heat, const series_tally *tallies,
                        series_summary *summary) {
    for (int32_t sector = 0; sector < SERIES_SECTORS; sector++) {
        double quickest = INFINITY;
        for (int32_t id = 0; id < s->racer_count; id++) {
            quickest = fmin(quickest, sector_seconds(&tallies[id], sector));
        }
        for (int32_t id = 0; id < s->racer_count; id++) {
            if (tallies[id].sector_runs[sector] > 0) {
                note_loss(&summary->racers[id],
                          (series_loss){heat, sector, sector_seconds(&tallies[id], sector) - quickest});
            }
        }
    }
}

static void add_up_tracks(const series *s, series_tally *of_track, series_summary *summary) {
    for (int32_t i = 0; i < s->heat_count; i++) {
        const series_heat *heat = &s->heats[i];
        for (int32_t id = 0; id < s->racer_count; id++) {
            series_tally_add(&of_track[id], &heat->tallies[id]);
            series_tally_add(&summary->racers[id].total, &heat->tallies[id]);
        }
        if (i + 1 == s->heat_count || heat[1].setup != heat->setup) {
            find_losses(s, heat, of_track, summary);
            memset(of_track, 0, (size_t)s->racer_count * sizeof *of_track);
            summary->tracks++;
        }
    }
}

bool series_summarise(const series *s, kwit_arena *arena, series_summary *summary) {
    size_t racers = (size_t)s->racer_count;
    *summary = (series_summary){.racers = kwit_arena_take(arena, racers, sizeof *summary->racers)};
    series_tally *of_track = kwit_arena_take(arena, racers, sizeof *of_track);
    double *counts = kwit_arena_take(arena, racers * racers, sizeof *counts);
    const race_entry *races = list_races(s, arena, summary);
    if (!summary->racers || !of_track || !counts || !races) {
        return false;
    }
    add_up_tracks(s, of_track, summary);
    for (int32_t id = 0; id < s->racer_count; id++) {
        series_racer *racer = &summary->racers[id];
        racer->place_counts = counts + (size_t)id * racers;
        racer->lost_seconds /= summary->tracks;
        summary->lead_changes += racer->total.sums[SERIES_LEADS_TAKEN] / summary->races;
        count_places(s, races, summary, id);
    }
    return true;
}
