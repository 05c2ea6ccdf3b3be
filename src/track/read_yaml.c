/* The YAML track format. The main road's keys are at the top; each branch has the same ones. */
#include "track/keys.h"
#include "track/source.h"

#include <string.h>

#define LEAST_FACTOR 0.01 /* on grip or top speed */
#define MOST_BANK 3600.0  /* degrees: ten turns of a corkscrew */
#define MOST_SPEED 1e5    /* m/s */
#define MOST_SECONDS 1e6
#define ROW_SPREAD 0.8f /* of the road's width that a row of spots is spread over */

enum {
    LONGEST_ROW = 32,
    MOST_NAMED_POINTS = 1024, /* on one road */
};

typedef struct reader {
    kwit_loader *loader;
    kwit_source *source;
    int32_t points_left;
    /* Of the road that is being read. */
    int32_t ribbon;
    int32_t named_count;
    const char **point_names;
    int32_t *named_points;
} reader;

static void *take(const reader *in, size_t count, size_t size) {
    return kwit_loader_take(in->loader, &in->loader->scratch, count, size);
}

static bool get_float(const reader *in, const kwit_yaml *map, const char *key, double low, double high,
                      float *value) {
    return kwit_yaml_float(in->loader, kwit_yaml_get(map, key), key, low, high, value);
}

static bool get_choice(const reader *in, const kwit_yaml *map, const char *key, const char *const *names,
                       int32_t *value) {
    return kwit_yaml_choice(in->loader, kwit_yaml_get(map, key), key, names, value);
}

/* A list that may be absent or left empty. NULL after a fault. */
static const kwit_yaml *get_list(const reader *in, const kwit_yaml *map, const char *key) {
    static const kwit_yaml empty = {.kind = KWIT_YAML_LIST};
    const kwit_yaml *list = kwit_yaml_get(map, key);
    if (!list || list->kind == KWIT_YAML_NULL) {
        return &empty;
    }
    return kwit_yaml_expect(in->loader, list, key, KWIT_YAML_LIST) ? list : NULL;
}

static bool has_room(const reader *in, const kwit_yaml *node, int32_t count, int32_t most, const char *what) {
    return count < most || kwit_fail(in->loader, KWIT_OVER_LIMIT, node->at,
                                     "the track has over %d %s; use fewer", (int)most, what);
}

/* ---- Points ---- */

static bool read_position(const reader *in, const kwit_yaml *node, const char *what, kwit_vec3 *at) {
    double xyz[3] = {0};
    if (!node || !kwit_yaml_numbers(in->loader, node, what, 2, 3, xyz)) {
        return !node;
    }
    *at = (kwit_vec3){xyz[0], xyz[1], xyz[2]};
    return (fabs(at->x) <= KWIT_MAX_COORDINATE && fabs(at->y) <= KWIT_MAX_COORDINATE &&
            fabs(at->z) <= KWIT_MAX_COORDINATE) ||
           kwit_fail(in->loader, KWIT_BAD_FILE, node->at, "%s is over %g m from the origin; move it nearer",
                     what, KWIT_MAX_COORDINATE);
}

static bool get_direction(const reader *in, const kwit_yaml *map, const char *key, kwit_v3 *direction) {
    kwit_vec3 read = {0};
    bool ok = read_position(in, kwit_yaml_get(map, key), key, &read);
    *direction = v3((float)read.x, (float)read.y, (float)read.z);
    return ok;
}

static int32_t named_point(const reader *in, const char *name) {
    for (int32_t i = 0; i < in->named_count; i++) {
        if (strcmp(in->point_names[i], name) == 0) {
            return in->named_points[i];
        }
    }
    return -1;
}

static bool name_point(reader *in, const kwit_yaml *node, int32_t index, kwit_source_point *point) {
    const char *name = NULL;
    if (!node || !kwit_yaml_text(in->loader, node, "a point's name", &name)) {
        return !node;
    }
    if (named_point(in, name) >= 0) {
        return kwit_fail(in->loader, KWIT_BAD_FILE, node->at,
                         "two points of this road are named '%s'; rename one", name);
    }
    if (!has_room(in, node, in->named_count, MOST_NAMED_POINTS, "named points on one road")) {
        return false;
    }
    point->name = in->point_names[in->named_count] = name;
    in->named_points[in->named_count++] = index;
    return true;
}

static bool read_point(reader *in, const kwit_yaml *node, float width, int32_t index,
                       kwit_source_point *point) {
    const kwit_yaml *map = node->kind == KWIT_YAML_MAP ? node : NULL;
    const kwit_yaml *at = map ? kwit_yaml_require(in->loader, map, "a point", "at") : node;
    if (!kwit_require_known_keys(in->loader, map, "a point", kwit_point_keys) || !at ||
        !read_position(in, at, "a point", &point->at) ||
        !get_float(in, map, "width", 0, KWIT_MAX_WIDTH, &width)) {
        return false;
    }
    point->width[KWIT_LEFT] = point->width[KWIT_RIGHT] = 0.5f * width;
    if (!get_float(in, map, "left", 0, KWIT_MAX_WIDTH, &point->width[KWIT_LEFT]) ||
        !get_float(in, map, "right", 0, KWIT_MAX_WIDTH, &point->width[KWIT_RIGHT]) ||
        !get_float(in, map, "bank", -MOST_BANK, MOST_BANK, &point->bank) ||
        !get_direction(in, map, "up", &point->up) || !get_direction(in, map, "across", &point->across) ||
        !name_point(in, kwit_yaml_get(map, "name"), index, point)) {
        return false;
    }
    return point->width[KWIT_LEFT] + point->width[KWIT_RIGHT] > 0 ||
           kwit_fail(in->loader, KWIT_BAD_FILE, node->at,
                     "the road has no width at this point; give the road a 'width', such as 'width: 10'");
}

static bool read_points(reader *in, const kwit_yaml *road, float width, kwit_source_ribbon *ribbon) {
    const kwit_yaml *list =
        kwit_yaml_require(in->loader, road, in->ribbon ? "a branch" : "a track", "points");
    if (!list || !kwit_yaml_expect(in->loader, list, "points", KWIT_YAML_LIST)) {
        return false;
    }
    int least = in->ribbon == 0 && in->source->closed ? 3 : 2;
    in->points_left -= list->count;
    if (in->points_left < 0) {
        return has_room(in, list, KWIT_MAX_TRACK_POINTS, KWIT_MAX_TRACK_POINTS, "points");
    }
    if (list->count < least) {
        return kwit_fail(in->loader, KWIT_BAD_FILE, list->at, "'%s' has too few points; give it at least %d",
                         ribbon->name, least);
    }
    ribbon->at = list->at;
    ribbon->count = list->count;
    ribbon->points = take(in, (size_t)list->count, sizeof *ribbon->points);
    in->named_count = 0;
    bool ok = ribbon->points != NULL;
    for (int32_t i = 0; ok && i < list->count; i++) {
        ok = read_point(in, list->items[i], width, i, &ribbon->points[i]);
    }
    return ok;
}

/* A place along the road: a point's name, or its number from 0, which may have a fraction. */
static bool get_place(const reader *in, const kwit_yaml *map, const char *key, double *point) {
    const kwit_yaml *node = kwit_yaml_get(map, key);
    if (node && node->kind == KWIT_YAML_SCALAR && named_point(in, node->text) >= 0) {
        *point = named_point(in, node->text);
        return true;
    }
    if (!node || node->kind != KWIT_YAML_SCALAR || strchr("0123456789.+-", *node->text)) {
        return kwit_yaml_number(in->loader, node, key, 0, kwit_source_end(in->source, in->ribbon), point);
    }
    const char *near =
        kwit_suggest(node->text, in->point_names, (size_t)in->named_count, sizeof *in->point_names);
    if (near) {
        return kwit_fail(in->loader, KWIT_BAD_FILE, node->at,
                         "this road has no point named '%s'; did you mean '%s'?", node->text, near);
    }
    return kwit_fail(in->loader, KWIT_BAD_FILE, node->at,
                     "this road has no point named '%s'; name one, as in {at: [0, 0], name: %s}, or give its "
                     "number from 0",
                     node->text, node->text);
}

static bool get_stretch(const reader *in, const kwit_yaml *map, bool may_wrap, kwit_stretch *stretch) {
    *stretch = (kwit_stretch){in->ribbon, 0, kwit_source_end(in->source, in->ribbon)};
    if (!get_place(in, map, "from", &stretch->from) || !get_place(in, map, "to", &stretch->to)) {
        return false;
    }
    bool loop = in->ribbon == 0 && in->source->closed;
    if (loop && stretch->to == 0 && stretch->from > 0) {
        stretch->to = kwit_source_end(in->source, 0);
    }
    return stretch->from <= stretch->to || (may_wrap && loop) ||
           kwit_fail(in->loader, KWIT_BAD_FILE, map->at, "'to' comes before 'from'; swap them");
}

/* ---- What lies along a road ---- */

static bool read_surface(const reader *in, const kwit_yaml *map, kwit_stretch stretch) {
    kwit_source_section *section = &in->source->sections[in->source->section_count++];
    *section = kwit_source_section_make(stretch);
    bool holds = false;
    bool ok = get_float(in, map, "grip", LEAST_FACTOR, KWIT_MAX_SURFACE_FACTOR, &section->grip) &&
              get_float(in, map, "speed", LEAST_FACTOR, KWIT_MAX_SURFACE_FACTOR, &section->speed) &&
              get_float(in, map, "jump_speed", 0, MOST_SPEED, &section->jump_speed) &&
              kwit_yaml_flag(in->loader, kwit_yaml_get(map, "holds"), "holds", &holds);
    section->holds = kwit_yaml_get(map, "holds") ? holds : -1;
    for (int side = 0; ok && side < 2; side++) {
        ok = get_choice(in, map, "edge", kwit_edge_names, &section->edge[side]) &&
             get_choice(in, map, side == KWIT_LEFT ? "left_edge" : "right_edge", kwit_edge_names,
                        &section->edge[side]) &&
             get_float(in, map, "run_off", 0, KWIT_MAX_WIDTH, &section->run_off[side]) &&
             get_float(in, map, side == KWIT_LEFT ? "left_run_off" : "right_run_off", 0, KWIT_MAX_WIDTH,
                       &section->run_off[side]);
    }
    return ok;
}

static bool read_section(const reader *in, const kwit_yaml *map) {
    kwit_stretch stretch;
    /* Each road so far has one more, for its own surface keys. */
    int32_t listed = in->source->section_count - in->source->ribbon_count;
    return has_room(in, map, listed, KWIT_MAX_SECTIONS, "sections") &&
           kwit_require_known_keys(in->loader, map, "a section", kwit_section_keys) &&
           get_stretch(in, map, true, &stretch) && read_surface(in, map, stretch);
}

static float width_at(const kwit_source_ribbon *ribbon, double point) {
    const float *a = ribbon->points[(int32_t)point % ribbon->count].width;
    const float *b = ribbon->points[((int32_t)point + 1) % ribbon->count].width;
    return kwit_lerpf(a[0] + a[1], b[0] + b[1], (float)(point - floor(point)));
}

static bool read_spot(const reader *in, const kwit_yaml *map) {
    if (!kwit_require_known_keys(in->loader, map, "a spot", kwit_spot_keys)) {
        return false;
    }
    const kwit_yaml *tag = kwit_yaml_require(in->loader, map, "a spot", "tag");
    const kwit_yaml *at = kwit_yaml_get(map, "at");
    kwit_source_spot spot = {.ribbon = at ? -1 : in->ribbon};
    int32_t row = 1;
    if (!tag || !kwit_yaml_text(in->loader, tag, "tag", &spot.tag) ||
        !read_position(in, at, "at", &spot.at) || !get_place(in, map, "point", &spot.point) ||
        !get_float(in, map, "offset", -KWIT_MAX_WIDTH, KWIT_MAX_WIDTH, &spot.offset) ||
        !get_float(in, map, "radius", 0, KWIT_MAX_WIDTH, &spot.radius) ||
        !kwit_yaml_flag(in->loader, kwit_yaml_get(map, "drop"), "drop", &spot.drop) ||
        !kwit_yaml_integer(in->loader, kwit_yaml_get(map, "row"), "row", 1, LONGEST_ROW, &row)) {
        return false;
    }
    bool has_point = kwit_yaml_get(map, "point") != NULL;
    bool has_point_options = kwit_yaml_get(map, "row") || kwit_yaml_get(map, "offset");
    bool has_one_place = at ? !has_point && !has_point_options : has_point;
    if (!has_one_place) {
        return kwit_fail(in->loader, KWIT_BAD_FILE, map->at,
                         "a spot needs one place; give either 'at', or 'point' with any 'offset' and 'row'");
    }
    float gap = ROW_SPREAD * width_at(&in->source->ribbons[in->ribbon], spot.point) / (float)row;
    for (int32_t i = 0; i < row; i++) {
        if (!has_room(in, map, in->source->spot_count, KWIT_MAX_SPOTS, "spots")) {
            return false;
        }
        kwit_source_spot *placed = &in->source->spots[in->source->spot_count++];
        *placed = spot;
        placed->offset += gap * (0.5f * (float)(row - 1) - (float)i);
    }
    return true;
}

static bool read_gate(const reader *in, const kwit_yaml *map) {
    if (!kwit_require_known_keys(in->loader, map, "a gate", kwit_gate_keys) ||
        !kwit_yaml_require(in->loader, map, "a gate", "from") ||
        !has_room(in, map, in->source->gate_count, KWIT_MAX_GATES, "gates")) {
        return false;
    }
    kwit_source_gate *gate = &in->source->gates[in->source->gate_count++];
    int32_t kind = KWIT_GATE_BARRIER;
    bool ok = kwit_yaml_text(in->loader, kwit_yaml_get(map, "name"), "name", &gate->name) &&
              get_stretch(in, map, false, &gate->stretch) &&
              get_choice(in, map, "kind", kwit_gate_kind_names, &kind) &&
              get_float(in, map, "open", 0, MOST_SECONDS, &gate->open) &&
              get_float(in, map, "shut", 0, MOST_SECONDS, &gate->shut) &&
              get_float(in, map, "phase", 0, MOST_SECONDS, &gate->phase);
    gate->kind = (kwit_gate_kind)kind;
    if (!kwit_yaml_get(map, "to")) {
        gate->stretch.to = gate->stretch.from;
    }
    return ok;
}

static bool read_each(const reader *in, const kwit_yaml *road, const char *key,
                      bool (*read)(const reader *, const kwit_yaml *)) {
    const kwit_yaml *list = get_list(in, road, key);
    bool ok = list != NULL;
    for (int32_t i = 0; ok && i < list->count; i++) {
        ok = read(in, list->items[i]);
    }
    return ok;
}

/* ---- Roads ---- */

/* `width` holds the default, and takes the road's own. */
static bool read_road(reader *in, const kwit_yaml *road, float *width) {
    kwit_source_ribbon *ribbon = &in->source->ribbons[in->ribbon];
    in->source->ribbon_count = in->ribbon + 1;
    ribbon->smooth = true;
    return get_float(in, road, "width", 0, KWIT_MAX_WIDTH, width) &&
           kwit_yaml_flag(in->loader, kwit_yaml_get(road, "smooth"), "smooth", &ribbon->smooth) &&
           read_points(in, road, *width, ribbon) &&
           read_surface(in, road, (kwit_stretch){in->ribbon, 0, kwit_source_end(in->source, in->ribbon)}) &&
           read_each(in, road, "sections", read_section) && read_each(in, road, "spots", read_spot) &&
           read_each(in, road, "gates", read_gate);
}

static bool name_branch(const reader *in, const kwit_yaml *map, const char **names) {
    const kwit_yaml *name = kwit_yaml_get(map, "name");
    const char **own = &in->source->ribbons[in->ribbon].name;
    *own = kwit_branch_name(in->loader, in->ribbon);
    if (!*own || !kwit_yaml_text(in->loader, name, "name", own)) {
        return false;
    }
    for (int32_t i = 0; i < in->ribbon; i++) {
        if (strcmp(names[i], *own) == 0) {
            return kwit_fail(in->loader, KWIT_BAD_FILE, (name ? name : map)->at,
                             "two roads are named '%s'; rename one", *own);
        }
    }
    return true;
}

/* `names` are those of the roads before it. */
static bool read_branch(reader *in, const kwit_yaml *map, float width, const char **names) {
    kwit_source_ribbon *ribbon = &in->source->ribbons[in->ribbon];
    int32_t access = KWIT_ACCESS_BOTH;
    ribbon->parents[0] = ribbon->parents[1] = -1;
    bool ok = kwit_require_known_keys(in->loader, map, "a branch", kwit_branch_keys) &&
              name_branch(in, map, names) && get_choice(in, map, "forks_from", names, &ribbon->parents[0]) &&
              get_choice(in, map, "joins", names, &ribbon->parents[1]) &&
              get_choice(in, map, "access", kwit_access_names, &access) && read_road(in, map, &width);
    ribbon->access = (kwit_access)access;
    names[in->ribbon] = ribbon->name;
    return ok;
}

static bool read_origin(const reader *in, const kwit_yaml *map) {
    if (!map) {
        return true;
    }
    kwit_globe_place *origin = &in->source->origin;
    in->source->on_globe = true;
    return kwit_yaml_expect(in->loader, map, "origin", KWIT_YAML_MAP) &&
           kwit_require_known_keys(in->loader, map, "origin", kwit_origin_keys) &&
           kwit_yaml_require(in->loader, map, "origin", "latitude") &&
           kwit_yaml_require(in->loader, map, "origin", "longitude") &&
           kwit_yaml_number(in->loader, kwit_yaml_get(map, "latitude"), "latitude", -90, 90,
                            &origin->latitude) &&
           kwit_yaml_number(in->loader, kwit_yaml_get(map, "longitude"), "longitude", -180, 180,
                            &origin->longitude);
}

static bool read_settings(const reader *in, const kwit_yaml *root) {
    kwit_source *source = in->source;
    const kwit_yaml *ground = kwit_yaml_get(root, "off_road");
    return kwit_require_known_keys(in->loader, root, "a track", kwit_track_keys) &&
           kwit_yaml_text(in->loader, kwit_yaml_get(root, "name"), "name", &source->name) &&
           kwit_yaml_flag(in->loader, kwit_yaml_get(root, "closed"), "closed", &source->closed) &&
           read_origin(in, kwit_yaml_get(root, "origin")) &&
           kwit_require_known_keys(in->loader, ground, "off_road", kwit_off_road_keys) &&
           get_float(in, ground, "grip", LEAST_FACTOR, KWIT_MAX_SURFACE_FACTOR, &source->off_road_grip) &&
           get_float(in, ground, "speed", LEAST_FACTOR, KWIT_MAX_SURFACE_FACTOR, &source->off_road_speed);
}

bool kwit_source_read_yaml(kwit_loader *loader, const kwit_file *file, kwit_source *source) {
    reader in = {.loader = loader, .source = source, .points_left = KWIT_MAX_TRACK_POINTS};
    const kwit_yaml *root = kwit_yaml_document(loader, file);
    const kwit_yaml *branches = root && read_settings(&in, root) ? get_list(&in, root, "branches") : NULL;
    if (!branches || !has_room(&in, branches, branches->count - 1, KWIT_MAX_RIBBONS - 1, "branches")) {
        return false;
    }
    source->ribbons = take(&in, (size_t)branches->count + 1, sizeof *source->ribbons);
    source->sections = take(&in, KWIT_MAX_SECTIONS + KWIT_MAX_RIBBONS, sizeof *source->sections);
    source->spots = take(&in, KWIT_MAX_SPOTS, sizeof *source->spots);
    source->gates = take(&in, KWIT_MAX_GATES, sizeof *source->gates);
    in.point_names = take(&in, MOST_NAMED_POINTS, sizeof *in.point_names);
    in.named_points = take(&in, MOST_NAMED_POINTS, sizeof *in.named_points);
    if (!source->ribbons || !source->sections || !source->spots || !source->gates || !in.point_names ||
        !in.named_points) {
        return false;
    }
    const char *names[KWIT_MAX_RIBBONS + 1] = {"main"};
    source->ribbons[0] = (kwit_source_ribbon){.name = names[0], .parents = {-1, -1}};
    float width = source->default_width;
    bool ok = read_road(&in, root, &width);
    for (in.ribbon = 1; ok && in.ribbon <= branches->count; in.ribbon++) {
        ok = read_branch(&in, branches->items[in.ribbon - 1], width, names);
    }
    return ok;
}
