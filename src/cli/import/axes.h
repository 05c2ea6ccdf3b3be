/* Which way is up in a table of positions. */
#ifndef KWIT_CLI_IMPORT_AXES_H
#define KWIT_CLI_IMPORT_AXES_H

#include "cli/import/import.h"

typedef struct cli_box {
    kwit_vec3 low, high;
} cli_box;

#define CLI_EMPTY_BOX ((cli_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

void cli_box_add(cli_box *box, kwit_vec3 point);
cli_box cli_box_of(cli_points points);
/* Whether a road in this box would stand on its edge with z up, and lie flat with y up. */
bool cli_box_stands(cli_box box);
/* The axes that the user gave. Otherwise y is up if the road `stands`, and a warning says so. */
kwit_axes cli_choose_axes(const cli_import *in, bool stands);
void cli_turn_points(cli_points points, kwit_axes axes);

#endif
