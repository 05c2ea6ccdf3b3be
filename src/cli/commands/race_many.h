/* The part of `kartwit race` that sums up many races in one table. */
#ifndef KWIT_CLI_COMMANDS_RACE_MANY_H
#define KWIT_CLI_COMMANDS_RACE_MANY_H

#include "cli/cli.h"

bool cli_asks_for_many_races(const cli_call *call);
/* Returns the exit code. */
int cli_run_many_races(const cli_call *call);

#endif
