/* The steps of reading a CSV track, for the tool, which takes more kinds of table than the library. */
#ifndef KWIT_TRACK_TABLE_H
#define KWIT_TRACK_TABLE_H

#include "text/csv.h"
#include "track/source.h"

enum {
    KWIT_TRACK_X,
    KWIT_TRACK_Y,
    KWIT_TRACK_Z,
    KWIT_TRACK_RIGHT,
    KWIT_TRACK_LEFT,
    KWIT_TRACK_WIDTH,
    KWIT_TRACK_BANK,
    KWIT_TRACK_FIELDS,
};

enum {
    KWIT_STEM_BYTES = 64
};

typedef struct kwit_track_table {
    int32_t columns[KWIT_TRACK_FIELDS]; /* -1 for none */
    double scales[KWIT_TRACK_FIELDS];
    /* m, or 0. With a width, the table needs none, and a third column with no name is z. */
    float width;
    bool may_lack_y;   /* if it has a z */
    int32_t last_line; /* that was read */
} kwit_track_table;

/* Writes a column's name without a unit of length at its end, and returns that unit in m, or 1. */
double kwit_name_without_unit(const char *name, char stem[KWIT_STEM_BYTES]);
/* m in a column's unit, from the row of units or else from its name. */
double kwit_column_scale(const kwit_csv *csv, int32_t column);
/* The field that a column's name stands for, or -1. */
int kwit_track_field_of(const char *name);

/* With no columns. */
kwit_track_table kwit_track_table_make(void);
bool kwit_track_table_has_widths(const kwit_track_table *table);
/* These return false after reporting why not. The first finds the columns that have names. The second makes
 * the rows the source's main road, and does not judge whether that is a loop. */
bool kwit_track_table_find(const kwit_csv *csv, kwit_track_table *table);
bool kwit_track_table_read(kwit_csv *csv, kwit_track_table *table, kwit_source *source);

#endif
