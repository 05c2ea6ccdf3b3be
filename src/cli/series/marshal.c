/* Watches one race of a series, for what the game does not count itself: passes, the lead and sector times.
 */
#include "cli/series/series.h"

#include <kartwit/events.h>
#include <stdlib.h>

typedef struct stopwatch {
    int32_t next;    /* the boundary that comes next, counted from the start line */
    double began;    /* s; when it crossed the one before, or NaN */
    double progress; /* after the previous step */
    bool stopped;
} stopwatch;

typedef struct marshal {
    sim_game *game;
    series_tally *tallies;
    stopwatch *watches;
    int32_t leader;
} marshal;

static double milliseconds(double seconds) {
    return round(1000.0 * seconds);
}

static double sector_length(const sim_game *game) {
    return game->track.length / SERIES_SECTORS;
}

static void hear(void *user, const kwit_event *event) {
    const marshal *m = user;
    uint32_t count = (uint32_t)m->game->kart_count;
    if (event->kind == KWIT_EVENT_PASS && event->id < count && event->other_id < count) {
        m->tallies[event->id].sums[SERIES_PASSES_MADE]++;
        m->tallies[event->other_id].sums[SERIES_PASSES_LOST]++;
    }
}

static void cross_boundary(stopwatch *watch, series_tally *tally, double time) {
    if (!isnan(watch->began)) {
        int32_t sector = (watch->next - 1) % SERIES_SECTORS;
        tally->sector_ms[sector] += milliseconds(time - watch->began);
        tally->sector_runs[sector]++;
    }
    watch->began = time;
    watch->next++;
}

/* A boundary counts once, so time spent going backwards is charged to the sector that was reached. */
static void time_sectors(const sim_game *game, const sim_kart *kart, stopwatch *watch, series_tally *tally) {
    if (watch->stopped) {
        return;
    }
    if (kart->result.finished) {
        cross_boundary(watch, tally, kart->result.time);
        watch->stopped = true;
        return;
    }
    while (kart->progress >= watch->next * sector_length(game) && kart->progress > watch->progress) {
        double beyond =
            (kart->progress - watch->next * sector_length(game)) / (kart->progress - watch->progress);
        cross_boundary(watch, tally, game->clock->time - beyond * game->desc.dt);
    }
    watch->progress = kart->progress;
}

static int32_t find_foremost(const sim_game *game) {
    int32_t foremost = 0;
    for (int32_t i = 1; i < game->kart_count; i++) {
        foremost = game->karts[i].progress > game->karts[foremost].progress ? i : foremost;
    }
    return foremost;
}

/* The lead changes with a clear length, so that two karts side by side do not trade it on every step, or at
 * the flag by any margin. */
static void follow_lead(marshal *m) {
    const sim_game *game = m->game;
    int32_t foremost = find_foremost(game);
    double margin = game->karts[foremost].progress - game->karts[m->leader].progress;
    if (foremost != m->leader && (margin > game->length || game->clock->finished > 0)) {
        m->leader = foremost;
        m->tallies[foremost].sums[SERIES_LEADS_TAKEN]++;
    }
}

static void note_results(const sim_kart *kart, series_tally *tally) {
    const sim_result *result = &kart->result;
    tally->sums[SERIES_FINISHES] = result->finished;
    tally->sums[SERIES_LAPS] = result->laps;
    tally->sums[SERIES_LAP_MS] = result->laps > 0 ? milliseconds(kart->lap_began) : 0.0;
    tally->sums[SERIES_HITS_GIVEN] = result->hits_given;
    tally->sums[SERIES_HITS_TAKEN] = result->hits_taken;
    tally->sums[SERIES_CONTACTS] = result->contacts;
    tally->sums[SERIES_RESETS] = result->resets;
    tally->best_lap_ms = milliseconds(result->best_lap);
}

static void watch_race(marshal *m) {
    sim_game *game = m->game;
    m->leader = find_foremost(game);
    for (int32_t i = 0; i < game->kart_count; i++) {
        double progress = game->karts[i].progress;
        int32_t next = progress > 0 ? (int32_t)(progress / sector_length(game)) + 1 : 0;
        m->watches[i] = (stopwatch){.next = next, .began = NAN, .progress = progress};
        m->tallies[i] = (series_tally){0};
    }
    while (!sim_over(game)) {
        bool is_open = game->clock->finished == 0;
        sim_step(game);
        for (int32_t i = 0; i < game->kart_count; i++) {
            time_sectors(game, &game->karts[i], &m->watches[i], &m->tallies[i]);
        }
        if (is_open) {
            follow_lead(m);
        }
    }
}

bool series_race(const sim_desc *race, uint64_t *motion, int32_t *places, series_tally *tallies,
                 kwit_error *error) {
    marshal m = {.game = sim_create(race, error), .tallies = tallies};
    if (!m.game) {
        return false;
    }
    m.watches = calloc((size_t)race->racer_count, sizeof *m.watches);
    bool sound = m.watches && kwit_race_listen(m.game->race, hear, &m, NULL) == KWIT_OK;
    if (sound) {
        watch_race(&m);
        for (int32_t i = 0; i < race->racer_count; i++) {
            note_results(&m.game->karts[i], &tallies[i]);
            places[i] = sim_place(m.game, i);
        }
        *motion = m.game->clock->hash;
        sound = m.game->clock->status == KWIT_OK;
        *error = *kwit_race_error(m.game->race);
    } else {
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
    }
    free(m.watches);
    sim_destroy(m.game);
    return sound;
}
