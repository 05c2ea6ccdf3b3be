/* Setting up and running one race as `kartwit race` does. */
#ifndef KWIT_CLI_COMMANDS_RACE_RUN_H
#define KWIT_CLI_COMMANDS_RACE_RUN_H

#include "cli/cli.h"
#include "sim/race_file.h"

/* Each is optional, and returns false, after saying why, to fail the race. */
typedef struct cli_race_hooks {
    void *user;
    bool (*created)(void *user, sim_game *game); /* with its racers, before the library's first update */
    bool (*stepped)(void *user, sim_game *game);
    /* Called whenever `created` was, before the game is destroyed; `ok` if the race ran to its end. */
    bool (*ended)(void *user, sim_game *game, bool ok);
} cli_race_hooks;

typedef struct cli_race_options {
    sim_overrides overrides;
    int64_t threads;
    double rate; /* Hz */
} cli_race_options;

/* race_run.c */

/* Reads --racers, --laps, --vehicle, --reverse, --no-items and --rolling-start. False after saying what is
 * wrong. */
bool cli_race_overrides(const cli_call *call, sim_overrides *overrides);
/* The same, and the options that only `race` has. */
bool cli_read_race_options(const cli_call *call, int32_t usual_threads, cli_race_options *options);
/* Loads everything afresh through `call->host`, races, and prints the results. Returns the exit code. */
int cli_run_race(const cli_call *call, const cli_race_hooks *hooks);

/* race_results.c */
void cli_print_results(const sim_game *game, const sim_racer *racers);
void cli_print_results_json(const sim_game *game, const sim_racer *racers);

#endif
