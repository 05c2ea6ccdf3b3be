/* The syntax of a table, for the reader's own use: where a row's cells begin and end, and what number a cell
 * holds. */
#ifndef KWIT_TEXT_CSV_CELLS_H
#define KWIT_TEXT_CSV_CELLS_H

#include "text/csv.h"

typedef struct kwit_csv_row {
    const char *start, *next;
    int32_t line, next_line;
    int32_t count; /* up to the last cell that is not empty */
    int32_t cells; /* with the empty ones at the end */
    bool comment;
} kwit_csv_row;

/* The row that starts at `p`. Fills at most `room` cells. */
kwit_csv_row kwit_csv_split_row(const char *p, int32_t line, char separator, kwit_csv_cell *cells,
                                int32_t room);
/* Reports that a row is over the limit, and returns false. */
bool kwit_csv_too_many_columns(const kwit_csv *csv, int32_t line);
/* Where a cell is, in the row at `start`. */
kwit_origin kwit_csv_cell_origin(const kwit_csv *csv, const char *start, int32_t line, int32_t column);

/* The decimal mark that a cell must be using, or 0 if it cannot tell, as with "1,234". */
char kwit_csv_proven_decimal(kwit_csv_cell cell);
/* `usual` is the file's decimal mark, which is used only when the cell itself is ambiguous. */
bool kwit_csv_parse_cell(kwit_csv_cell cell, char usual, double *value);

#endif
