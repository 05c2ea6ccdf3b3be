/* The lines of a GeoJSON or GPX file. A map often holds one road in several pieces, with other lines beside.
 */
#ifndef KWIT_CLI_IMPORT_MAP_LINES_H
#define KWIT_CLI_IMPORT_MAP_LINES_H

#include "cli/import/import.h"

enum {
    CLI_MOST_MAP_LINES = 1024
};

typedef struct cli_map_line {
    cli_points points;  /* in degrees */
    bool lacks_heights; /* at one point or more */
    float width;        /* m; 0 if the file gives none */
    const char *name;   /* may be NULL */
    cli_points hole;    /* a polygon's inner ring, which makes it the road's surface */
} cli_map_line;

/* Joins the longest line with those that continue it, and makes the source's main road of them. `what` names
 * them in a message. False after reporting why not. */
bool cli_road_from_map(const cli_import *in, cli_map_line *lines, int32_t count, const char *what);

#endif
