/* The generated reference: each function writes one file from the tables that the loader uses. */
#ifndef KWIT_CLI_REFERENCE_H
#define KWIT_CLI_REFERENCE_H

#include "cli/cli.h"
#include "utility/vocabulary.h"

/* False after saying what went wrong. */
typedef bool cli_page_writer(FILE *out, const kwit_vocabulary *vocabulary);
cli_page_writer cli_write_schema, cli_write_curve_sheet;

#endif
