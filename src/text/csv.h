/* Tables as people save them: commas, semicolons, tabs or spaces between cells; quotes; decimal commas; a
 * title, comments or a logger's preamble above the header, and a row of units below it. Rows are read one at
 * a time, so memory does not grow with the file. */
#ifndef KWIT_TEXT_CSV_H
#define KWIT_TEXT_CSV_H

#include "base/loader.h"

enum {
    KWIT_CSV_MAX_COLUMNS = 4096,
    KWIT_CSV_MAX_PREAMBLE = 1000, /* rows above the header */
};

/* Trimmed, and without its outer quotes. It points into the file, so it has no NUL. */
typedef struct kwit_csv_cell {
    const char *text;
    size_t length; /* 0 for an empty cell */
} kwit_csv_cell;

typedef struct kwit_csv_options {
    /* Whether a cell names a column that the caller wants. The header is the first row with the most such
     * names, with or without a "#" before it. When this is NULL or no row has any, it is the row of words
     * just above the first row of numbers, or the first row if the file has no numbers. */
    bool (*knows)(void *user, const char *name);
    void *user;
    /* Rows of empty cells (",,", or a blank line in a table of one column) are data, unless nothing else
     * follows them. */
    bool keep_empty_rows;
    /* Rows of words between the header and the first row of numbers are units, not data. */
    bool unit_rows;
    size_t most_rows; /* of data, past which the table is refused; 0 for any number */
} kwit_csv_options;

typedef struct kwit_csv {
    int32_t columns;
    const char **names; /* by column, as written; NULL when the file has no header */
    const char **units; /* by column, "" where there is none; NULL when the file has no row of units */
    kwit_origin header; /* the header's row, or else the first row of data */
    /* The current row. A short one is padded with empty cells. */
    kwit_csv_cell *cells;
    int32_t line;
    size_t most_rows; /* no more rows than this will come, for sizing arrays */
    bool failed;      /* kwit_csv_next stopped at a fault, and has reported it */

    /* The reader's own. */
    kwit_loader *loader;
    const kwit_file *file;
    const char *header_row, *row, *next, *end;
    int32_t next_line;
    int32_t filled;
    size_t rows_read;
    char separator, decimal;
    bool keep_empty_rows;
} kwit_csv;

/* Finds the separator and the header. Returns false after reporting a fault, or silently for a NULL file.
 * `options` may be NULL. Memory comes from the loader's scratch arena. */
bool kwit_csv_open(kwit_csv *csv, kwit_loader *loader, const kwit_file *file,
                   const kwit_csv_options *options);
/* Moves to the next row of data. False at the end, or at a fault (see `failed`). */
bool kwit_csv_next(kwit_csv *csv);

/* Where a cell of the current row is, and where a column's name is. */
kwit_origin kwit_csv_at(const kwit_csv *csv, int32_t column);
kwit_origin kwit_csv_name_at(const kwit_csv *csv, int32_t column);
/* Whether a cell of the current row is a number, with a decimal point or comma; reports nothing. */
bool kwit_csv_is_number(const kwit_csv *csv, int32_t column, double *value);
/* Returns false after reporting that the cell is empty or is not a number. */
bool kwit_csv_number(const kwit_csv *csv, int32_t column, double *value);

/* Whether two names agree in their letters and digits, whatever the case, and leaving out a unit in brackets:
 * "Lap Time (s)" is "lap_time". */
bool kwit_csv_same_name(const char *a, const char *b);
/* Writes the form in which names are compared, such as "laptime", as far as it fits. Returns its length. */
size_t kwit_csv_plain_name(char *out, size_t size, const char *name);
/* The first column with one of `names`, which end with NULL and are tried in order; -1 if there is none. */
int32_t kwit_csv_column(const kwit_csv *csv, const char *const *names);

#endif
