#include "cli/import/globe.h"

#include "line/precise.h"

#define RADIANS (KWIT_PI / 180.0) /* in a degree */
/* WGS 84 */
#define EQUATOR_RADIUS 6378137.0 /* m */
#define FLATTENING (1.0 / 298.257223563)

bool cli_is_on_globe(kwit_vec3 degrees) {
    /* Some receivers count longitudes from 0 to 360. */
    return degrees.x >= -180.0 && degrees.x <= 360.0 && fabs(degrees.y) <= 90.0 &&
           fabs(degrees.z) <= CLI_MAP_REACH;
}

kwit_globe_place cli_globe_place(kwit_vec3 degrees) {
    const double steps = 1e8; /* in a degree; about a millimetre each */
    double longitude = degrees.x > 180.0 ? degrees.x - 360.0 : degrees.x;
    return (kwit_globe_place){.latitude = floor(degrees.y * steps + 0.5) / steps,
                              .longitude = floor(longitude * steps + 0.5) / steps};
}

/* At sea level, with z towards the north pole and x towards longitude 0. */
static kwit_vec3 in_space(double latitude, double longitude) {
    const double eccentricity_squared = FLATTENING * (2.0 - FLATTENING);
    double sine = kwit_sin(latitude * RADIANS);
    double radius = EQUATOR_RADIUS / sqrt(1.0 - eccentricity_squared * sine * sine);
    double from_axis = radius * kwit_cos(latitude * RADIANS);
    return (kwit_vec3){from_axis * kwit_cos(longitude * RADIANS), from_axis * kwit_sin(longitude * RADIANS),
                       radius * (1.0 - eccentricity_squared) * sine};
}

cli_map cli_map_make(kwit_globe_place origin) {
    double latitude = origin.latitude * RADIANS;
    double longitude = origin.longitude * RADIANS;
    kwit_vec3 up = {kwit_cos(latitude) * kwit_cos(longitude), kwit_cos(latitude) * kwit_sin(longitude),
                    kwit_sin(latitude)};
    kwit_vec3 east = {-kwit_sin(longitude), kwit_cos(longitude), 0};
    return (cli_map){in_space(origin.latitude, origin.longitude), east, d3_cross(up, east)};
}

double cli_map_project(const cli_map *map, kwit_vec3 *position) {
    kwit_vec3 away = d3_sub(in_space(position->y, position->x), map->centre);
    position->x = kwit_source_round(d3_dot(away, map->east));
    position->y = kwit_source_round(d3_dot(away, map->north));
    return d3_length(away);
}

bool cli_project_points(const cli_import *in, cli_points points) {
    kwit_origin whole = {in->file, 0, 0};
    cli_map map = cli_map_make(in->source->origin);
    for (int32_t i = 0; i < points.count; i++) {
        kwit_vec3 degrees = points.items[i].at;
        if (!cli_is_on_globe(degrees)) {
            return kwit_fail(
                in->loader, KWIT_BAD_FILE, whole,
                "latitude %.9g, longitude %.9g and height %g, at point %d (counting from 0), are "
                "no place on the globe; give decimal degrees of WGS 84, and check their order",
                degrees.y, degrees.x, degrees.z, (int)i);
        }
        if (!in->source->on_globe) {
            in->source->on_globe = true;
            in->source->origin = cli_globe_place(degrees);
            map = cli_map_make(in->source->origin);
        }
        double distance = cli_map_project(&map, &points.items[i].at);
        if (distance > CLI_MAP_REACH) {
            return kwit_fail(
                in->loader, KWIT_OVER_LIMIT, whole,
                "latitude %.9g, longitude %.9g, at point %d (counting from 0), is %.0f km from the "
                "first point, and the limit is %.0f km; remove the stray point or shorten the road",
                degrees.y, degrees.x, (int)i, distance / 1000, CLI_MAP_REACH / 1000);
        }
    }
    return true;
}
