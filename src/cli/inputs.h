/* The files that a command has read, for the outputs to keep clear of. */
#ifndef KWIT_CLI_INPUTS_H
#define KWIT_CLI_INPUTS_H

#include <stdbool.h>
#include <sys/stat.h>

bool cli_is_same_file(const struct stat *a, const struct stat *b);
bool cli_is_input(const struct stat *file);

#endif
