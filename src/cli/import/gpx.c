/* GPX 1.0 and 1.1, through expat. */
#include "cli/import/gpx.h"

#include "base/number.h"
#include "cli/import/globe.h"
#include "cli/import/xml.h"

#include <string.h>

typedef struct reader {
    cli_gpx *gpx;
    int32_t room;
    const char *line_tag, *point_tag;
    int point_depth;
    bool in_line;
    kwit_log_row *point; /* that is open; NULL if none is */
    int32_t heights;     /* points that have one */
    bool point_has_height;
} reader;

static bool read_degrees(const cli_element *element, const char *attribute, double *value) {
    if (!*cli_xml_text(element, attribute)) {
        return kwit_fail(element->loader, KWIT_BAD_FILE, element->at,
                         "this <%s> has no %s; add it, in degrees", element->name, attribute);
    }
    return cli_xml_numbers(element, attribute, 1, value);
}

static bool begin_point(reader *r, const cli_element *element) {
    kwit_lap_log *log = &r->gpx->log;
    if (log->count == r->room) {
        return kwit_fail(element->loader, KWIT_OVER_LIMIT, element->at,
                         "the file has over %d points; thin them out", KWIT_MAX_TRACK_POINTS);
    }
    r->point = &log->rows[log->count++];
    r->point_has_height = false;
    *r->point = (kwit_log_row){.time = -1.0, .speed = -1.0f, .line = element->at.line};
    kwit_vec3 *at = &r->point->position;
    if (!read_degrees(element, "lat", &at->y) || !read_degrees(element, "lon", &at->x)) {
        return false;
    }
    return cli_is_on_globe(*at) ||
           kwit_fail(
               element->loader, KWIT_BAD_FILE, element->at,
               "latitude %.9g, longitude %.9g is no place on the globe; give decimal degrees, and check "
               "their order",
               at->y, at->x);
}

static bool visit(void *user, const cli_element *element) {
    reader *r = user;
    if (cli_xml_is(element, 1, r->line_tag)) {
        if (r->gpx->line_count == CLI_MOST_MAP_LINES) {
            return kwit_fail(element->loader, KWIT_OVER_LIMIT, element->at,
                             "the file has over %d tracks or routes; keep only the road", CLI_MOST_MAP_LINES);
        }
        r->in_line = true;
    }
    return !r->in_line || !cli_xml_is(element, r->point_depth, r->point_tag) || begin_point(r, element);
}

static bool read_detail(reader *r, const cli_element *element, const char *text) {
    if (strcmp(element->name, "ele") == 0) {
        kwit_vec3 *at = &r->point->position;
        r->point_has_height = true;
        return (kwit_parse_number(text, strlen(text), &at->z) && cli_is_on_globe(*at)) ||
               kwit_fail(element->loader, KWIT_BAD_FILE, element->at,
                         "'%.40s' is not a height; write it in metres, like 12.5", text);
    }
    if (strcmp(element->name, "time") == 0) {
        return kwit_log_read_clock(text, strlen(text), &r->point->time) ||
               kwit_fail(element->loader, KWIT_BAD_FILE, element->at,
                         "'%.40s' is not a time; write it like 2024-05-17T14:03:07.25Z", text);
    }
    return true;
}

static bool keep_name(cli_gpx *gpx, kwit_loader *loader, const char *text) {
    char *name = kwit_loader_take(loader, &loader->scratch, strlen(text) + 1, 1);
    gpx->name = name ? memcpy(name, text, strlen(text) + 1) : NULL;
    return name != NULL;
}

static bool leave(void *user, const cli_element *element, const char *text) {
    reader *r = user;
    cli_gpx *gpx = r->gpx;
    if (r->point && element->depth > r->point_depth) {
        return element->depth > r->point_depth + 1 || !*text || read_detail(r, element, text);
    }
    if (r->point) {
        r->heights += r->point_has_height;
        gpx->timed += r->point->time >= 0;
        r->point = NULL;
    }
    if (r->in_line && !gpx->name && cli_xml_is(element, 2, "name")) {
        return keep_name(gpx, element->loader, text);
    }
    if (r->in_line && element->depth == 1) {
        r->in_line = false;
        if (gpx->log.count > gpx->starts[gpx->line_count]) {
            gpx->starts[++gpx->line_count] = gpx->log.count;
        }
    }
    return true;
}

bool cli_is_gpx(const kwit_file *file) {
    bool is_xml = file->text[strspn(file->text, " \t\n")] == '<';
    return kwit_has_extension(file->path, ".gpx") || (is_xml && strstr(file->text, "<gpx"));
}

static bool read_points(kwit_loader *loader, const kwit_file *file, reader *r) {
    static const cli_xml_format FORMAT = {.root = "gpx", .visit = visit, .leave = leave};
    bool ok = cli_xml_read(loader, file, &FORMAT, r);
    r->gpx->log.has_height = r->heights == r->gpx->log.count;
    return ok;
}

bool cli_gpx_read(kwit_loader *loader, const kwit_file *file, cli_gpx *gpx) {
    /* Each point takes more than this many bytes. */
    size_t most_points = file->length / strlen("<rtept/>") + 1;
    int32_t room = most_points < KWIT_MAX_TRACK_POINTS ? (int32_t)most_points : KWIT_MAX_TRACK_POINTS;
    *gpx =
        (cli_gpx){.log.rows = kwit_loader_take(loader, &loader->scratch, (size_t)room, sizeof(kwit_log_row))};
    reader tracks = {.gpx = gpx, .room = room, .line_tag = "trk", .point_tag = "trkpt", .point_depth = 3};
    reader routes = {.gpx = gpx, .room = room, .line_tag = "rte", .point_tag = "rtept", .point_depth = 2};
    if (!gpx->log.rows || !read_points(loader, file, &tracks) ||
        (gpx->log.count == 0 && !read_points(loader, file, &routes))) {
        return false;
    }
    return gpx->log.count >= 2 ||
           kwit_fail(loader, KWIT_BAD_FILE, (kwit_origin){file, 0, 0},
                     "this GPX file has no track or route of two points or more; waypoints have no order, so "
                     "export them as a route");
}
