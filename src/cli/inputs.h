/* The files that a command has read, for the outputs to keep clear of. */
#ifndef KWIT_CLI_INPUTS_H
#define KWIT_CLI_INPUTS_H

#include "cli/system.h"

bool cli_is_input(const cli_file_info *file);

#endif
