/* Warnings of what a race's behaviours wait for and nothing in the race gives them. */
#ifndef KWIT_CLI_COMMANDS_RACE_UNFED_H
#define KWIT_CLI_COMMANDS_RACE_UNFED_H

#include "sim/sim.h"

/* Reports each through the host, at its place in the behaviour's file. */
void cli_warn_of_unfed(const kwit_host *host, const sim_desc *desc);

#endif
