/* --places: tune a director so that the stand-in player finishes within a band of places. */
#include "cli/tune/tuning.h"

#include <string.h>

#define USUAL_SHARE 80.0 /* per cent of races */
#define SAFE_SECONDS 2.0 /* inside the band, at which a finish counts as safe: about what one hit costs */

static int read_goal(tune_run *run) {
    const char *text = cli_text(run->call, "--places", NULL);
    double best = 0;
    double worst = 0;
    if (!tune_parse_range(text, strlen(text), &best, &worst) || best < 1 || worst < best ||
        worst > SIM_MOST_RACERS || best != floor(best) || worst != floor(worst)) {
        return cli_bad_call(run->call,
                            "--places cannot be '%s'; give the best place and the worst, as in 2..4", text);
    }
    run->best_place = (int32_t)best;
    run->worst_place = (int32_t)worst;
    run->target = USUAL_SHARE;
    return tune_read_percent(run, "--share", 1, 100, &run->target) ? CLI_OK : CLI_BAD_CALL;
}

/* The first one, or -1. */
static int32_t find_player(const sim_desc *race) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        if (race->racers[i].role == KWIT_ROLE_PLAYER) {
            return i;
        }
    }
    return -1;
}

static int prepare(tune_run *run) {
    const sim_desc *race = &run->searched.courses.items[0].race;
    if (find_player(race) < 0) {
        return cli_bad_call(run->call,
                            "--places needs a stand-in player; after the director, name a race file in "
                            "which one racer has 'role: player'");
    }
    if (run->worst_place > race->racer_count ||
        (run->best_place == 1 && run->worst_place == race->racer_count)) {
        return cli_bad_call(run->call, "--places %d..%d is not a part of a field of %d; narrow it",
                            run->best_place, run->worst_place, race->racer_count);
    }
    return CLI_OK;
}

/* Those who did not finish follow the others, a second apart. */
static double time_of(const sim_game *game, int32_t kart) {
    const sim_result *result = &game->karts[kart].result;
    return result->finished ? result->time : game->clock->time + sim_place(game, kart);
}

/* The seconds that the player could have gained or lost without leaving the band; negative outside it. */
static double margin_of(const tune_run *run, const sim_game *game, int32_t player) {
    int32_t own_place = sim_place(game, player);
    double margin = INFINITY;
    for (int32_t i = 0; i < game->kart_count; i++) {
        int32_t place = sim_place(game, i);
        int32_t among_rivals = place - (place > own_place);
        double behind_player = time_of(game, i) - time_of(game, player);
        if (i != player && among_rivals == run->best_place - 1) {
            margin = fmin(margin, -behind_player);
        }
        if (i != player && among_rivals == run->worst_place) {
            margin = fmin(margin, behind_player);
        }
    }
    return margin;
}

/* The loss goes by the margin, which tells a near miss from a far one. */
static bool trial(const tune_run *run, const tune_candidate *candidate, sim_desc race, double reference,
                  tune_result *result, kwit_error *error) {
    (void)reference;
    race.director = candidate->director;
    sim_game *game = sim_create(&race, error);
    bool sound = game && tune_play(game, result, error);
    if (sound) {
        int32_t player = find_player(&race);
        int32_t place = sim_place(game, player);
        double margin = margin_of(run, game, player);
        result->value = place >= run->best_place && place <= run->worst_place ? 100.0 : 0.0;
        result->loss = -margin / (fabs(margin) + SAFE_SECONDS);
    }
    sim_destroy(game);
    return sound;
}

static bool pursue(tune_run *run) {
    if (!tune_search_placings(run, 0.0, 100.0)) {
        return false;
    }
    double share = cli_sample_mean(&run->check);
    cli_interval interval = cli_interval_of(&run->check);
    const char *advice = "";
    run->verdict = TUNE_MET;
    if (interval.high < run->target) {
        run->verdict = TUNE_OUT_OF_REACH;
        advice = " The goal is out of reach of this search; widen the ranges, or vary other parameters.";
    } else if (share < run->target || isnan(interval.low)) {
        run->verdict = TUNE_NEARLY;
        advice = " That neither shows the goal nor rules it out; a larger --budget would tell.";
    }
    char spread[TUNE_SENTENCE_BYTES / 8] = "all alike";
    if (!isnan(interval.low)) {
        kwit_format(spread, sizeof spread, "95%% interval %.0f%% to %.0f%%", floor(interval.low),
                    ceil(interval.high));
    }
    kwit_format(
        run->sentence, sizeof run->sentence,
        "In the check, the player takes places %d to %d in %.1f%% of races (%s), for a goal of %g%%.%s",
        run->best_place, run->worst_place, share, spread, run->target, advice);
    return true;
}

const tune_goal tune_places_goal = {
    .option = "--places",
    .column = "% in the band",
    .tunes_director = true,
    .races_per_trial = 1,
    .usual_budget = 800,
    .read = read_goal,
    .prepare = prepare,
    .least_budget = tune_least_for_placings,
    .trial = trial,
    .pursue = pursue,
};
