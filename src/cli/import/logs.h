/* Logs of laps as the tool takes them: CSV in metres or degrees, or GPX. */
#ifndef KWIT_CLI_IMPORT_LOGS_H
#define KWIT_CLI_IMPORT_LOGS_H

#include "cli/import/import.h"
#include "text/csv.h"

/* Names of columns in degrees; each list ends with NULL. */
extern const char *const cli_latitude_names[];
extern const char *const cli_longitude_names[];

/* Reads a log in the coordinates of `track`. `racer` is as for kwit_log_read. */
bool cli_read_log_for(kwit_loader *loader, const kwit_file *file, const kwit_track *track,
                      const cli_track_options *options, int32_t racer, kwit_lap_log *log);
/* Makes the source's main road from a CSV log. */
bool cli_road_from_csv_log(const cli_import *in);

#endif
