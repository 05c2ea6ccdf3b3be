/* The flags of `kartwit race` that record it: --dump, --report and --watch. */
#ifndef KWIT_CLI_COMMANDS_RACE_RECORDING_H
#define KWIT_CLI_COMMANDS_RACE_RECORDING_H

#include "cli/cli.h"
#include "inspector/report.h"

/* One race. `about` supplies all of the page's details but its name. Returns the exit code. */
int cli_record_race(const cli_call *call, report_about about);
/* The same, and calls `pulse` after each step of the race. */
int cli_record_race_with_pulse(const cli_call *call, report_about about, void (*pulse)(void *user),
                               void *user);
/* Races again after each edit. Returns only on a bad call, or on a failure that no edit can fix. */
int cli_watch_race(const cli_call *call, const char *page);

#endif
