/* A road from a table of its two borders. */
#ifndef KWIT_CLI_IMPORT_BORDERS_H
#define KWIT_CLI_IMPORT_BORDERS_H

#include "cli/import/import.h"
#include "text/csv.h"

/* Whether a column's name is that of one coordinate of one border, such as left_border_x or "Y right (ft)".
 */
bool cli_is_border_column(const char *name);
/* The column that says which border each row belongs to; -1 if there is none. */
int32_t cli_side_column(const kwit_csv *csv);
/* Reads a table that has either kind of column. False after reporting why not. */
bool cli_read_borders(const cli_import *in, kwit_csv *csv);

#endif
