/* Each of these makes the source's main road from points in metres, and decides whether it is a loop. Each
 * returns false after reporting why not. */
#ifndef KWIT_CLI_IMPORT_ROAD_H
#define KWIT_CLI_IMPORT_ROAD_H

#include "cli/import/import.h"

bool cli_road_from_line(const cli_import *in, cli_points line, float width);
bool cli_road_from_log(const cli_import *in, kwit_lap_log *log);
bool cli_road_from_borders(const cli_import *in, cli_points left, cli_points right);
bool cli_road_from_rings(const cli_import *in, cli_points outer, cli_points inner);

#endif
