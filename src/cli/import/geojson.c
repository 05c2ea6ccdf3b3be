/* A road from GeoJSON (RFC 7946), through cJSON. */
#include "cli/import/formats.h"

#include "base/number.h"
#include "cli/import/map_lines.h"

#include <cJSON.h>
#include <string.h>

enum {
    MOST_VALUES = 1500000, /* cJSON keeps about 80 bytes for each */
};

typedef struct reader {
    const cli_import *in;
    cli_map_line *lines;
    int32_t line_count, point_count;
    const cJSON *properties; /* of the feature that is being read */
} reader;

static kwit_origin whole_file(const reader *r) {
    return (kwit_origin){r->in->file, 0, 0};
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* [longitude, latitude], and perhaps a height. */
static bool read_position(const cJSON *position, kwit_vec3 *at, bool *lacks_height) {
    const cJSON *longitude = cJSON_IsArray(position) ? position->child : NULL;
    const cJSON *latitude = longitude ? longitude->next : NULL;
    if (!latitude || !cJSON_IsNumber(longitude) || !cJSON_IsNumber(latitude)) {
        return false;
    }
    bool has_height = latitude->next && cJSON_IsNumber(latitude->next);
    *at = (kwit_vec3){longitude->valuedouble, latitude->valuedouble,
                      has_height ? latitude->next->valuedouble : 0};
    *lacks_height |= !has_height;
    return true;
}

static bool read_positions(reader *r, const cJSON *list, cli_points *points, bool *lacks_heights) {
    int32_t count = list && cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    r->point_count += count;
    if (r->point_count > KWIT_MAX_TRACK_POINTS) {
        return kwit_fail(r->in->loader, KWIT_OVER_LIMIT, whole_file(r),
                         "the lines have over %d points; thin them out", KWIT_MAX_TRACK_POINTS);
    }
    if (!cli_points_reserve(r->in, points, (size_t)count + 1)) {
        return false;
    }
    const cJSON *position = count > 0 ? list->child : NULL;
    while (position && read_position(position, &points->items[points->count].at, lacks_heights)) {
        points->count++;
        position = position->next;
    }
    return (!position && count >= 2) ||
           kwit_fail(r->in->loader, KWIT_BAD_FILE, whole_file(r),
                     "in the coordinates of LineString or ring %d, position %d is missing or is not "
                     "[longitude, latitude]; give two or more positions, with numbers and no quotes",
                     (int)r->line_count, (int)points->count + 1);
}

/* OpenStreetMap gives a width as text. 0 if there is none that can be used. */
static float width_of(const cJSON *properties) {
    const cJSON *given = cJSON_GetObjectItem(properties, "width");
    const char *text = cJSON_GetStringValue(given);
    double width = cJSON_GetNumberValue(given);
    if (text && !kwit_parse_number(text, strlen(text), &width)) {
        return 0;
    }
    return width > 0 && width <= KWIT_MAX_WIDTH ? (float)width : 0.0f;
}

static bool add_line(reader *r, const cJSON *positions, const cJSON *hole) {
    if (r->line_count == CLI_MOST_MAP_LINES) {
        return kwit_fail(r->in->loader, KWIT_OVER_LIMIT, whole_file(r),
                         "the file has over %d lines and polygons; keep only the road", CLI_MOST_MAP_LINES);
    }
    cli_map_line *line = &r->lines[r->line_count++];
    line->width = width_of(r->properties);
    line->name = cJSON_GetStringValue(cJSON_GetObjectItem(r->properties, "name"));
    return read_positions(r, positions, &line->points, &line->lacks_heights) &&
           (!hole || read_positions(r, hole, &line->hole, &line->lacks_heights));
}

static bool add_line_string(reader *r, const cJSON *positions) {
    return add_line(r, positions, NULL);
}

static bool add_polygon(reader *r, const cJSON *rings) {
    const cJSON *outer = rings ? rings->child : NULL;
    const cJSON *hole = outer ? outer->next : NULL;
    if (hole && hole->next) {
        return kwit_fail(r->in->loader, KWIT_BAD_FILE, whole_file(r),
                         "a polygon has several holes, so it is not one road; keep only the infield's, or "
                         "draw the centre line");
    }
    return add_line(r, outer, hole);
}

static bool add_each(reader *r, const cJSON *list, bool (*add)(reader *r, const cJSON *item)) {
    bool ok = true;
    for (const cJSON *item = list ? list->child : NULL; ok && item; item = item->next) {
        ok = add(r, item);
    }
    return ok;
}

/* Points, and features with no geometry, are passed over. cJSON bounds the depth. */
static bool add_object(reader *r, const cJSON *object) {
    const char *type = cJSON_GetStringValue(member(object, "type"));
    const cJSON *coordinates = member(object, "coordinates");
    if (!object || cJSON_IsNull(object)) {
        return true;
    }
    type = type ? type : "";
    if (strcmp(type, "FeatureCollection") == 0) {
        return add_each(r, member(object, "features"), add_object);
    }
    if (strcmp(type, "GeometryCollection") == 0) {
        return add_each(r, member(object, "geometries"), add_object);
    }
    if (strcmp(type, "Feature") == 0) {
        r->properties = member(object, "properties");
        return add_object(r, member(object, "geometry"));
    }
    if (strcmp(type, "LineString") == 0) {
        return add_line_string(r, coordinates);
    }
    if (strcmp(type, "MultiLineString") == 0) {
        return add_each(r, coordinates, add_line_string);
    }
    if (strcmp(type, "Polygon") == 0) {
        return add_polygon(r, coordinates);
    }
    if (strcmp(type, "MultiPolygon") == 0) {
        return add_each(r, coordinates, add_polygon);
    }
    return strcmp(type, "Point") == 0 || strcmp(type, "MultiPoint") == 0 ||
           kwit_fail(r->in->loader, KWIT_BAD_FILE, whole_file(r),
                     "'%.40s' is not a type of GeoJSON; give each object a \"type\" such as \"Feature\" or "
                     "\"LineString\"",
                     type);
}

static kwit_origin origin_at(const kwit_file *file, const char *place) {
    kwit_origin at = {file, 1, 1};
    for (const char *c = file->text; c < place && *c; c++) {
        at.line += *c == '\n';
        at.column = *c == '\n' ? 1 : at.column + (((unsigned char)*c & 0xc0) != 0x80);
    }
    return at;
}

/* The caller deletes it. */
static cJSON *parse(const reader *r) {
    const kwit_file *file = r->in->file;
    size_t values = 0;
    for (const char *c = file->text; *c; c++) {
        values += *c == ',' || *c == '[' || *c == '{';
    }
    if (values > MOST_VALUES) {
        kwit_fail(r->in->loader, KWIT_OVER_LIMIT, whole_file(r),
                  "the file has over %d values; keep only the road, or thin its points out", MOST_VALUES);
        return NULL;
    }
    const char *end = file->text;
    cJSON *root = cJSON_ParseWithOpts(file->text, &end, true);
    if (!root) {
        kwit_fail(
            r->in->loader, KWIT_BAD_FILE, origin_at(file, end),
            "this is not valid JSON, or it nests over %d deep; mend its commas, quotes and brackets, or "
            "export it again",
            CJSON_NESTING_LIMIT);
    }
    return root;
}

bool cli_is_geojson(const kwit_file *file) {
    bool is_json = file->text[strspn(file->text, " \t\n")] == '{';
    return kwit_has_extension(file->path, ".geojson") || (is_json && strstr(file->text, "\"coordinates\""));
}

/* The name belongs to the JSON, which is deleted before the track is built. */
static bool keep_name(const cli_import *in) {
    size_t size = strlen(in->source->name) + 1;
    char *name = kwit_loader_take(in->loader, &in->loader->scratch, size, 1);
    in->source->name = name ? memcpy(name, in->source->name, size) : NULL;
    return name != NULL;
}

bool cli_read_geojson(const cli_import *in) {
    reader r = {.in = in,
                .lines =
                    kwit_loader_take(in->loader, &in->loader->scratch, CLI_MOST_MAP_LINES, sizeof *r.lines)};
    cJSON *root = r.lines ? parse(&r) : NULL;
    bool ok = root && add_object(&r, root);
    if (ok && r.line_count == 0) {
        ok = kwit_fail(in->loader, KWIT_BAD_FILE, whole_file(&r),
                       "this GeoJSON has no LineString or Polygon; draw the road's centre line as one");
    }
    ok = ok && cli_road_from_map(in, r.lines, r.line_count, "this GeoJSON line") && keep_name(in);
    cJSON_Delete(root);
    return ok;
}
