/* The results of a race, as a table and as JSON. */
#include "cli/commands/race_run.h"
#include "text/json.h"

#include <inttypes.h>
#include <kartwit/decisions.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_COLUMNS = 16,
    TIME_TEXT = 24,
};

static double seconds_or_nan(bool known, double seconds) {
    return known ? seconds : NAN;
}

static const char *time_text(char *out, bool known, double seconds) {
    int64_t ms = (int64_t)(seconds * 1000.0 + 0.5);
    kwit_format(out, TIME_TEXT, "%d:%02d.%03d", (int)(ms / 60000), (int)(ms / 1000 % 60), (int)(ms % 1000));
    return known ? out : "-";
}

/* Padded by characters, and with nothing that a terminal would act on. */
static void print_name(const char *name) {
    int columns = 0;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        bool starts = (*c & 0xc0) != 0x80;
        if (starts && columns == NAME_COLUMNS) {
            break;
        }
        bool wide_control = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
        putchar(*c < ' ' || *c == 0x7f || wide_control ? '?' : *c);
        c += wide_control;
        columns += starts;
    }
    printf("%*s", NAME_COLUMNS - columns, "");
}

static void print_row(const sim_game *game, int32_t id, int32_t place, const char *name) {
    const sim_result *result = &game->karts[id].result;
    char time[TIME_TEXT];
    char lap[TIME_TEXT];
    printf("%5d %5d  ", place, id);
    if (name) {
        print_name(name);
    }
    printf("%10s %10s %7d %8.1f s %9d %5d %9d\n", time_text(time, result->finished, result->time),
           time_text(lap, result->laps > 0, result->best_lap), result->resets, result->off_track,
           result->contacts, result->hits_taken, result->switches);
}

/* The usual cause of a field that stays on the grid is a behaviour that forgot its `extends`. */
static void warn_of_idle_racer(const sim_game *game) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        kwit_decision decision = kwit_decision_default();
        if (!game->karts[i].result.finished &&
            kwit_race_get_decision(game->race, game->karts[i].racer, 0, &decision) == KWIT_OK &&
            decision.manoeuvre < 0) {
            printf(
                "Racer %d ended with no action that drives; extend racer.yaml, or give it a fallback with a "
                "'do'.\n",
                i);
            return;
        }
    }
}

/* "finished", "stalled" or "time_limit". */
static const char *ending_of(const sim_game *game) {
    if (game->clock->finished == game->kart_count) {
        return "finished";
    }
    return game->clock->time > game->time_limit ? "time_limit" : "stalled";
}

static void print_early_end(const sim_game *game) {
    const char *ending = ending_of(game);
    if (strcmp(ending, "time_limit") == 0) {
        printf("The race was stopped at its time limit of %.0f s.\n", game->time_limit);
    } else if (strcmp(ending, "stalled") == 0) {
        printf("The race was stopped at %.0f s, because nobody still racing had made headway for %.0f s.\n",
               game->clock->time, game->stall_limit);
    }
}

void cli_print_results(const sim_game *game, const sim_racer *racers) {
    int32_t *by_place = calloc((size_t)game->kart_count, sizeof *by_place);
    bool named = false;
    for (int32_t i = 0; i < game->kart_count; i++) {
        named |= racers[i].name != NULL;
        if (by_place) {
            by_place[sim_place(game, i) - 1] = i;
        }
    }
    printf("Place Racer  %-*s      Time   Best lap  Resets   Off road  Contacts  Hits  Switches\n",
           named ? NAME_COLUMNS : 0, named ? "Name" : "");
    for (int32_t row = 0; row < game->kart_count; row++) {
        int32_t id = by_place ? by_place[row] : row;
        const char *name = racers[id].name ? racers[id].name : "";
        print_row(game, id, by_place ? row + 1 : sim_place(game, id), named ? name : NULL);
    }
    free(by_place);
    int32_t laps = game->track.closed ? game->desc.race.laps : 1;
    printf("\n%d of %d finished %d %s of %.0f m; seed %" PRIu64 ", hash %016" PRIx64 "\n",
           game->clock->finished, game->kart_count, laps, laps == 1 ? "lap" : "laps", game->track.length,
           game->desc.race.seed, game->clock->hash);
    print_early_end(game);
    warn_of_idle_racer(game);
}

static void write_racer(kwit_json *json, const sim_game *game, int32_t id, const char *name) {
    const sim_result *result = &game->karts[id].result;
    const kwit_behaviour *behaviour = game->behaviours[id];
    kwit_json_object(json, NULL);
    kwit_json_integer(json, "id", id);
    kwit_json_text(json, "name", name);
    kwit_json_integer(json, "place", sim_place(game, id));
    kwit_json_flag(json, "finished", result->finished);
    kwit_json_fixed(json, "time_s", seconds_or_nan(result->finished, result->time), 4);
    kwit_json_fixed(json, "best_lap_s", seconds_or_nan(result->laps > 0, result->best_lap), 4);
    kwit_json_integer(json, "laps", result->laps);
    kwit_json_fixed(json, "progress_m", game->karts[id].progress, 2);
    kwit_json_integer(json, "resets", result->resets);
    kwit_json_integer(json, "falls", result->falls);
    kwit_json_fixed(json, "off_track_s", result->off_track, 4);
    kwit_json_integer(json, "contacts", result->contacts);
    kwit_json_integer(json, "switches", result->switches);
    kwit_json_integer(json, "items_used", result->items_used);
    kwit_json_integer(json, "hits_given", result->hits_given);
    kwit_json_integer(json, "hits_taken", result->hits_taken);
    kwit_json_integer(json, "hits_blocked", result->hits_blocked);
    kwit_json_integer(json, "drift_boosts", result->drift_boosts);
    kwit_json_object(json, "actions");
    for (int32_t action = 0; action < kwit_behaviour_count(behaviour, KWIT_PART_ACTION); action++) {
        kwit_json_fixed(json, kwit_behaviour_name(behaviour, KWIT_PART_ACTION, action),
                        sim_action_seconds(game, id, action), 4);
    }
    kwit_json_object_end(json);
    kwit_json_object_end(json);
}

void cli_print_results_json(const sim_game *game, const sim_racer *racers) {
    char hash[17];
    kwit_format(hash, sizeof hash, "%016" PRIx64, game->clock->hash);
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_text(&json, "hash", hash);
    kwit_json_integer(&json, "seed", (int64_t)game->desc.race.seed);
    kwit_json_integer(&json, "laps", game->track.closed ? game->desc.race.laps : 1);
    kwit_json_fixed(&json, "length_m", game->track.length, 2);
    kwit_json_text(&json, "ended", ending_of(game));
    kwit_json_array(&json, "racers");
    for (int32_t i = 0; i < game->kart_count; i++) {
        write_racer(&json, game, i, racers[i].name);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    kwit_json_end_line(&json);
}
