/* Setting up one race in the reference game, and playing it to the end. */
#include "cli/commands/race_run.h"

#include "base/number.h"
#include "cli/commands/race_unfed.h"
#include "cli/import/tracks.h"
#include "cli/pool.h"
#include "cli/trials/seeds.h"

#define TRACE_HZ 20.0      /* the trace has at least this many rows a second for each kart */
#define TRACE_SLACK 1.001  /* so that the rounding of dt cannot turn 3 steps between rows into 2 */
#define NEARLY_DONE 0.999f /* a progress of 1 would clear the bar */

enum {
    PROGRESS_STEPS = 64 /* between updates of the progress bar */
};

bool cli_race_overrides(const cli_call *call, sim_overrides *overrides) {
    int64_t racers = 0;
    int64_t laps = 0;
    bool good = cli_integer(call, "--racers", 1, SIM_MOST_RACERS, &racers) &&
                cli_integer(call, "--laps", 1, SIM_MOST_LAPS, &laps);
    *overrides = (sim_overrides){
        .racers = (int32_t)racers,
        .laps = (int32_t)laps,
        .vehicle = cli_text(call, "--vehicle", NULL),
        .reverse = cli_flag(call, "--reverse"),
        .rolling_start = cli_flag(call, "--rolling-start"),
        .no_items = cli_flag(call, "--no-items"),
    };
    return good;
}

bool cli_read_race_options(const cli_call *call, int32_t usual_threads, cli_race_options *options) {
    int64_t seed = -1;
    *options = (cli_race_options){.threads = usual_threads, .rate = 60.0};
    bool good = cli_race_overrides(call, &options->overrides) &&
                cli_integer(call, "--seed", 0, CLI_LARGEST_SEED, &seed) &&
                cli_integer(call, "--threads", 1, CLI_MOST_THREADS, &options->threads) &&
                cli_number(call, "--rate", TRACE_HZ, 1000.0, &options->rate);
    options->overrides.behaviour = cli_text(call, "--behaviour", NULL);
    options->overrides.director = cli_text(call, "--director", NULL);
    options->overrides.has_seed = seed >= 0;
    options->overrides.seed = (uint64_t)seed;
    return good;
}

static void trace_karts(FILE *file, const sim_game *game) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        const sim_kart *kart = &game->karts[i];
        const kwit_controls *controls = &kart->controls;
        const double cells[] = {
            game->clock->time,
            i,
            kart->position.x,
            kart->position.y,
            kart->position.z,
            sim_speed(kart),
            kwit_atan2f(kart->forward.y, kart->forward.x) / KWIT_DEGREE,
            kart->progress,
            controls->steer,
            controls->reverse ? -controls->throttle : controls->throttle,
            controls->brake,
        };
        char row[KWIT_COUNT(cells) * KWIT_NUMBER_TEXT];
        size_t length = 0;
        for (size_t k = 0; k < KWIT_COUNT(cells); k++) {
            length += kwit_print_fixed(row + length, cells[k], 4);
            row[length++] = k + 1 < KWIT_COUNT(cells) ? ',' : '\n';
        }
        fwrite(row, 1, length, file);
    }
}

static double fraction_done(const sim_game *game) {
    double whole = game->track.length * (game->track.closed ? game->desc.race.laps : 1);
    double sum = 0.0;
    for (int32_t i = 0; i < game->kart_count; i++) {
        sum += game->karts[i].result.finished ? whole : game->karts[i].progress;
    }
    return kwit_clampf((float)(sum / whole / game->kart_count), 0.0f, NEARLY_DONE);
}

static bool play(sim_game *game, const cli_race_hooks *hooks, FILE *trace) {
    int64_t trace_steps = (int64_t)(TRACE_SLACK / (TRACE_HZ * game->desc.dt));
    bool ok = true;
    if (trace) {
        fputs("time,racer,x,y,z,speed,heading,progress,steer,throttle,brake\n", trace);
    }
    while (ok && !sim_over(game)) {
        sim_step(game);
        ok = !hooks->stepped || hooks->stepped(hooks->user, game);
        int64_t since_start = game->clock->steps - game->countdown_steps;
        if (trace && since_start >= 0 && (since_start % trace_steps == 0 || sim_over(game))) {
            trace_karts(trace, game);
        }
        if (since_start % PROGRESS_STEPS == 0) {
            cli_progress("racing", fraction_done(game));
        }
    }
    cli_progress("racing", 1.0);
    if (game->clock->status != KWIT_OK) {
        cli_failed("the race stopped: %s", kwit_race_error(game->race)->message);
        return false;
    }
    return ok;
}

static int run_game(const cli_call *call, const sim_desc *desc, const cli_race_hooks *hooks) {
    kwit_error error;
    sim_game *game = sim_create(desc, &error);
    if (!game) {
        return cli_failed("%s", error.message);
    }
    const char *trace_path = cli_text(call, "--trace", NULL);
    cli_output trace = {0};
    bool ok = !trace_path || cli_output_open(&trace, trace_path);
    if (ok) {
        ok = (!hooks->created || hooks->created(hooks->user, game)) && play(game, hooks, trace.file);
        ok = (!hooks->ended || hooks->ended(hooks->user, game, ok)) && ok;
        ok = (!trace_path || cli_output_close(&trace, ok)) && ok;
    }
    if (ok && cli_flag(call, "--json")) {
        cli_print_results_json(game, desc->racers);
    } else if (ok) {
        cli_print_results(game, desc->racers);
    }
    sim_destroy(game);
    return ok ? CLI_OK : CLI_FAILED;
}

int cli_run_race(const cli_call *call, const cli_race_hooks *hooks) {
    cli_race_options options;
    if (!cli_read_race_options(call, 1, &options)) {
        return CLI_BAD_CALL;
    }
    sim_assets assets = sim_assets_make(&call->host, cli_open_track);
    sim_desc desc;
    int status = CLI_FAILED;
    if (sim_load_race(&assets, call->operands[0], &options.overrides, &desc)) {
        cli_warn_of_unfed(&call->host, &desc);
        cli_pool *pool = cli_pool_create((int32_t)options.threads);
        desc.race.tasks = cli_pool_tasks(pool);
        desc.dt = 1.0f / (float)options.rate;
        status = run_game(call, &desc, hooks);
        cli_pool_destroy(pool);
    }
    sim_assets_free(&assets);
    return status;
}
