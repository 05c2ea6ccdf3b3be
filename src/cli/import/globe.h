/* From WGS 84 degrees to metres east and north of an origin. In degrees, x is the longitude and y the
 * latitude. Heights are left as they are. */
#ifndef KWIT_CLI_IMPORT_GLOBE_H
#define KWIT_CLI_IMPORT_GLOBE_H

#include "cli/import/import.h"

/* The plane that touches the globe at an origin. */
typedef struct cli_map {
    kwit_vec3 centre, east, north; /* from the middle of the earth */
} cli_map;

bool cli_is_on_globe(kwit_vec3 degrees);
/* The place of a position, rounded so that a YAML track holds it exactly. */
kwit_globe_place cli_globe_place(kwit_vec3 degrees);
cli_map cli_map_make(kwit_globe_place origin);
/* Converts `position`, and returns its distance from the origin through the earth, in m. */
double cli_map_project(const cli_map *map, kwit_vec3 *position);

#define CLI_MAP_REACH 2e5 /* m from the origin; the map shrinks lengths there by 0.05% */

/* Converts a line. The first point that is converted becomes the source's origin. False after reporting a
 * point that is not in degrees, or is out of reach. */
bool cli_project_points(const cli_import *in, cli_points points);

#endif
