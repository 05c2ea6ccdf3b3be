/* The readers of the formats that only the tool has. Each returns false after reporting why not. */
#ifndef KWIT_CLI_IMPORT_FORMATS_H
#define KWIT_CLI_IMPORT_FORMATS_H

#include "cli/import/import.h"

bool cli_is_geojson(const kwit_file *file);
bool cli_read_geojson(const cli_import *in);

bool cli_read_gpx(const cli_import *in);

/* Any CSV track: the library's centre line, borders, waypoints, degrees or a log. */
bool cli_read_table(const cli_import *in);

#endif
