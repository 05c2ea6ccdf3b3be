/* The help and the manual page, both printed from the commands' rows. Lists of commands end with NULL. */
#ifndef KWIT_CLI_HELP_H
#define KWIT_CLI_HELP_H

#include "cli/cli.h"

void cli_print_overview(FILE *out, const cli_command *const *commands);
void cli_print_usage(FILE *out, const cli_command *command);
void cli_print_help(FILE *out, const cli_command *command);
void cli_print_manual(FILE *out, const cli_command *const *commands);

#endif
