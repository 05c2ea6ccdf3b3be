/* Files that people give as tracks, and that are not. Each function returns false after saying what the file
 * looks like and what to do. */
#ifndef KWIT_CLI_IMPORT_FOREIGN_H
#define KWIT_CLI_IMPORT_FOREIGN_H

#include "text/csv.h"

/* By its name, before it is read: most of these are not text. */
bool cli_check_track_name(kwit_loader *loader, const char *path);
/* Another program's format, or a dump. */
bool cli_check_not_foreign(kwit_loader *loader, const kwit_file *file);
/* Another of kartwit's YAML files. */
bool cli_check_yaml_is_track(kwit_loader *loader, const kwit_file *file);
/* Reads some of the table's rows. */
bool cli_check_not_cones(kwit_loader *loader, kwit_csv *csv);

#endif
