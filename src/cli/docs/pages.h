/* The generated reference: each function writes one file from the tables that the loader uses. */
#ifndef KWIT_CLI_DOCS_PAGES_H
#define KWIT_CLI_DOCS_PAGES_H

#include "cli/cli.h"
#include "utility/vocabulary.h"

/* False after saying what went wrong. */
typedef bool cli_page_writer(FILE *out, const kwit_vocabulary *vocabulary);

cli_page_writer cli_write_keys_page;
cli_page_writer cli_write_inputs_page;
cli_page_writer cli_write_manoeuvres_page;
cli_page_writer cli_write_curves_page;
cli_page_writer cli_write_curve_sheet;
cli_page_writer cli_write_schema;
cli_page_writer cli_write_race_schema;
cli_page_writer cli_write_track_schema;
cli_page_writer cli_write_vehicle_schema;
cli_page_writer cli_write_director_schema;

#endif
