/* A track from the game's arrays, in its own axes and units. */
#include "track/source.h"

#define WHOLE_RIBBON 1e9  /* points; a stretch is cut to its ribbon's end */
#define ON_EDGE_RATIO 4.0 /* of a loop's height to its breadth, above which its axes are probably wrong */

static const kwit_ribbon_desc default_ribbon = {.size = sizeof default_ribbon};
static const kwit_section_desc default_section = {.size = sizeof default_section,
                                                  .to = WHOLE_RIBBON,
                                                  .grip = -1,
                                                  .speed = -1,
                                                  .left_run_off = -1,
                                                  .right_run_off = -1,
                                                  .left_edge = -1,
                                                  .right_edge = -1,
                                                  .holds = -1,
                                                  .jump_speed = -1};
static const kwit_spot_desc default_spot = {.size = sizeof default_spot, .tag = "item_box"};
static const kwit_gate_desc default_gate = {.size = sizeof default_gate};
static const kwit_track_desc default_track = {.size = sizeof default_track,
                                              .closed = true,
                                              .off_road_grip = KWIT_OFF_ROAD_GRIP,
                                              .off_road_speed = KWIT_OFF_ROAD_SPEED};

void kwit_ribbon_desc_init(kwit_ribbon_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &default_ribbon, sizeof default_ribbon);
}

void kwit_section_desc_init(kwit_section_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &default_section, sizeof default_section);
}

void kwit_spot_desc_init(kwit_spot_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &default_spot, sizeof default_spot);
}

void kwit_gate_desc_init(kwit_gate_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &default_gate, sizeof default_gate);
}

void kwit_track_desc_init(kwit_track_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &default_track, sizeof default_track);
}

typedef struct converter {
    kwit_loader *loader;
    kwit_space space;
    float metres; /* in a unit */
    kwit_source source;
    int32_t points_left;
    bool needs_widths;
    /* By ribbon, for one that is given by its edges. The ribbon's own points then hold the left edge. */
    kwit_source_point *right_edges[KWIT_MAX_RIBBONS];
    int32_t right_counts[KWIT_MAX_RIBBONS];
    /* What is being converted, for messages. */
    const char *kind;
    int32_t index;
} converter;

static bool require(const converter *conv, bool condition, const char *fault) {
    if (!condition) {
        kwit_fail(conv->loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE, "%s %d: %s", conv->kind, (int)conv->index,
                  fault);
    }
    return condition;
}

/* An array's stride is the size of its first item, since the game may be built against another release. */
static bool read_item(converter *conv, const char *kind, const void *items, int32_t index, void *full,
                      size_t size) {
    conv->kind = kind;
    conv->index = index;
    size_t stride = *(const uint32_t *)items;
    return require(conv,
                   stride % sizeof(uint32_t) == 0 &&
                       kwit_sized_read(full, size, (const char *)items + stride * (size_t)index),
                   "its size is not set; start from its _default()");
}

static bool convert_position(const converter *conv, kwit_vec3 position, kwit_vec3 *at) {
    kwit_vec3 p = kwit_axes_in(conv->space.axes, position);
    double metres = conv->space.metres_per_unit;
    *at = (kwit_vec3){p.x * metres, p.y * metres, p.z * metres};
    return fabs(at->x) <= KWIT_MAX_COORDINATE && fabs(at->y) <= KWIT_MAX_COORDINATE &&
           fabs(at->z) <= KWIT_MAX_COORDINATE;
}

static bool is_width(float metres) {
    return metres >= 0 && metres <= KWIT_MAX_WIDTH;
}

static const char BAD_POSITION[] =
    "its position is not finite, or is over 100,000 km from the origin; correct it";

/* NULL, or what is wrong with it. */
static const char *convert_point(const converter *conv, const kwit_ribbon_desc *desc, int32_t i,
                                 kwit_source_point *point) {
    point->width[KWIT_LEFT] = conv->metres * (desc->left_widths ? desc->left_widths[i] : 0.5f * desc->width);
    point->width[KWIT_RIGHT] =
        conv->metres * (desc->right_widths ? desc->right_widths[i] : 0.5f * desc->width);
    point->up = desc->ups ? kwit_direction_in(&conv->space, desc->ups[i]) : v3(0, 0, 0);
    point->across = desc->lefts ? kwit_direction_in(&conv->space, desc->lefts[i]) : v3(0, 0, 0);
    if (!convert_position(conv, desc->points[i], &point->at)) {
        return BAD_POSITION;
    }
    bool needs_width = conv->needs_widths || desc->left_widths || desc->right_widths;
    if (!is_width(point->width[0]) || !is_width(point->width[1]) ||
        (needs_width && !(point->width[0] + point->width[1] > 0))) {
        return "its width is not above 0, or is over 100 km; set `width`, or the arrays of widths";
    }
    if (!isfinite(v3_length(point->up) + v3_length(point->across))) {
        return "its up or left is not finite; correct it";
    }
    return NULL;
}

/* NULL after reporting that there is no memory. */
static const char *ribbon_name(const converter *conv, const kwit_ribbon_desc *desc) {
    if (conv->index == 0) {
        return "main";
    }
    return desc->name ? desc->name : kwit_branch_name(conv->loader, conv->index);
}

/* NULL after reporting why not. */
static kwit_source_point *take_points(converter *conv, int32_t count) {
    if (count > conv->points_left) {
        kwit_fail(conv->loader, KWIT_OVER_LIMIT, KWIT_NOWHERE, "the track has over %d points; thin them out",
                  KWIT_MAX_TRACK_POINTS);
        return NULL;
    }
    conv->points_left -= count;
    return kwit_loader_take(conv->loader, &conv->loader->scratch, (size_t)count, sizeof(kwit_source_point));
}

/* NULL after reporting why not. */
static kwit_source_point *convert_edge(converter *conv, const char *side, const kwit_vec3 *edge,
                                       int32_t count) {
    if (!require(conv, edge && count >= 2, "an edge has too few points; set both edges, and their counts")) {
        return NULL;
    }
    kwit_source_point *points = take_points(conv, count);
    for (int32_t i = 0; points && i < count; i++) {
        if (!convert_position(conv, edge[i], &points[i].at)) {
            kwit_fail(conv->loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE, "ribbon %d, point %d of the %s edge: %s",
                      (int)conv->index, (int)i, side, BAD_POSITION);
            return NULL;
        }
    }
    return points;
}

static bool convert_edges(converter *conv, const kwit_ribbon_desc *desc, kwit_source_ribbon *ribbon) {
    if (!require(conv, !desc->points, "it has both `points` and edges; give one or the other")) {
        return false;
    }
    ribbon->count = desc->left_count;
    ribbon->points = convert_edge(conv, "left", desc->left_edge, desc->left_count);
    if (!ribbon->points) {
        return false;
    }
    conv->right_counts[conv->index] = desc->right_count;
    conv->right_edges[conv->index] = convert_edge(conv, "right", desc->right_edge, desc->right_count);
    return conv->right_edges[conv->index] != NULL;
}

static bool convert_centre_line(converter *conv, const kwit_ribbon_desc *desc, kwit_source_ribbon *ribbon) {
    if (!require(conv, desc->points && desc->count >= 2, "it has too few points; set `points` and `count`")) {
        return false;
    }
    ribbon->count = desc->count;
    ribbon->points = take_points(conv, desc->count);
    for (int32_t i = 0; ribbon->points && i < desc->count; i++) {
        const char *fault = convert_point(conv, desc, i, &ribbon->points[i]);
        if (fault) {
            return kwit_fail(conv->loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE, "ribbon %d, point %d: %s",
                             (int)conv->index, (int)i, fault);
        }
    }
    return ribbon->points != NULL;
}

static bool convert_ribbon(converter *conv, const kwit_ribbon_desc *desc, kwit_source_ribbon *ribbon) {
    *ribbon = (kwit_source_ribbon){
        .name = ribbon_name(conv, desc), .parents = {-1, -1}, .access = desc->access, .smooth = desc->smooth};
    if (!ribbon->name || !require(conv, (uint32_t)desc->access <= KWIT_ACCESS_BARRED,
                                  "its access is unknown; use a kwit_access")) {
        return false;
    }
    bool has_edges = desc->left_edge || desc->right_edge;
    return has_edges ? convert_edges(conv, desc, ribbon) : convert_centre_line(conv, desc, ribbon);
}

static bool convert_stretch(const converter *conv, kwit_stretch *stretch, bool may_wrap) {
    if (!require(conv, stretch->ribbon >= 0 && stretch->ribbon < conv->source.ribbon_count,
                 "there is no such ribbon; count them from 0")) {
        return false;
    }
    double end = kwit_source_end(&conv->source, stretch->ribbon);
    if (stretch->to > end) {
        stretch->to = end;
    }
    may_wrap = may_wrap && stretch->ribbon == 0 && conv->source.closed;
    return require(
        conv, stretch->from >= 0 && stretch->from <= end && stretch->to >= (may_wrap ? 0 : stretch->from),
        "its stretch is not on its ribbon; give `from` and `to` in order, in points from 0");
}

static bool is_surface_factor(float factor) {
    return factor > 0 && factor <= KWIT_MAX_SURFACE_FACTOR;
}

static bool convert_section(const converter *conv, const kwit_section_desc *desc,
                            kwit_source_section *section) {
    *section = (kwit_source_section){
        .stretch = {desc->ribbon, desc->from, desc->to},
        .grip = desc->grip,
        .speed = desc->speed,
        .jump_speed = desc->jump_speed * conv->metres,
        .run_off = {desc->left_run_off * conv->metres, desc->right_run_off * conv->metres},
        .edge = {desc->left_edge, desc->right_edge},
        .holds = desc->holds};
    return convert_stretch(conv, &section->stretch, true) &&
           require(conv,
                   (desc->grip < 0 || is_surface_factor(desc->grip)) &&
                       (desc->speed < 0 || is_surface_factor(desc->speed)),
                   "its grip or speed is no share; give one above 0 and up to 10") &&
           require(conv, desc->left_edge <= KWIT_EDGE_DROP && desc->right_edge <= KWIT_EDGE_DROP,
                   "an edge is unknown; use a kwit_edge") &&
           require(conv,
                   section->run_off[0] <= KWIT_MAX_WIDTH && section->run_off[1] <= KWIT_MAX_WIDTH &&
                       isfinite(section->jump_speed),
                   "its run-off or jump speed is not finite; correct it");
}

static bool convert_spot(const converter *conv, const kwit_spot_desc *desc, kwit_source_spot *spot) {
    *spot = (kwit_source_spot){.tag = desc->tag, .ribbon = -1, .radius = desc->radius * conv->metres};
    return require(conv, desc->tag && *desc->tag, "it has no tag; give it one, such as \"item_box\"") &&
           require(conv, convert_position(conv, desc->position, &spot->at) && is_width(spot->radius),
                   "its position is not finite, or its radius is below 0; correct it");
}

static bool convert_gate(const converter *conv, const kwit_gate_desc *desc, kwit_source_gate *gate) {
    *gate = (kwit_source_gate){
        desc->name, {desc->ribbon, desc->from, desc->to}, desc->kind, desc->open, desc->shut, desc->phase};
    return convert_stretch(conv, &gate->stretch, false) &&
           require(conv, (uint32_t)desc->kind <= KWIT_GATE_PLATFORM,
                   "its kind is unknown; use a kwit_gate_kind") &&
           require(conv,
                   desc->open >= 0 && desc->shut >= 0 && desc->phase >= 0 &&
                       isfinite(desc->open + desc->shut + desc->phase),
                   "its timetable is not finite, or is below 0; correct it");
}

static void *take_array(const converter *conv, const char *name, const void *items, int32_t count,
                        int32_t most, size_t size) {
    if (count < 0 || (count > 0 && !items)) {
        kwit_fail(conv->loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
                  "`%s` is NULL, or its count is below 0; set both", name);
    } else if (count > most) {
        kwit_fail(conv->loader, KWIT_OVER_LIMIT, KWIT_NOWHERE, "the track has over %d %s; use fewer",
                  (int)most, name);
    } else {
        return kwit_loader_take(conv->loader, &conv->loader->scratch, (size_t)count, size);
    }
    return NULL;
}

static bool convert_arrays(converter *conv, const kwit_track_desc *desc) {
    kwit_source *source = &conv->source;
    source->ribbons = take_array(conv, "ribbons", desc->ribbons, desc->ribbon_count, KWIT_MAX_RIBBONS,
                                 sizeof *source->ribbons);
    source->sections = take_array(conv, "sections", desc->sections, desc->section_count, KWIT_MAX_SECTIONS,
                                  sizeof *source->sections);
    source->spots =
        take_array(conv, "spots", desc->spots, desc->spot_count, KWIT_MAX_SPOTS, sizeof *source->spots);
    source->gates =
        take_array(conv, "gates", desc->gates, desc->gate_count, KWIT_MAX_GATES, sizeof *source->gates);
    bool ok = source->ribbons && source->sections && source->spots && source->gates;
    for (int32_t i = 0; ok && i < desc->ribbon_count; i++) {
        kwit_ribbon_desc item = default_ribbon;
        ok = read_item(conv, "ribbon", desc->ribbons, i, &item, sizeof item) &&
             convert_ribbon(conv, &item, &source->ribbons[source->ribbon_count++]);
    }
    for (int32_t i = 0; ok && i < desc->section_count; i++) {
        kwit_section_desc item = default_section;
        ok = read_item(conv, "section", desc->sections, i, &item, sizeof item) &&
             convert_section(conv, &item, &source->sections[source->section_count++]);
    }
    for (int32_t i = 0; ok && i < desc->spot_count; i++) {
        kwit_spot_desc item = default_spot;
        ok = read_item(conv, "spot", desc->spots, i, &item, sizeof item) &&
             convert_spot(conv, &item, &source->spots[source->spot_count++]);
    }
    for (int32_t i = 0; ok && i < desc->gate_count; i++) {
        kwit_gate_desc item = default_gate;
        ok = read_item(conv, "gate", desc->gates, i, &item, sizeof item) &&
             convert_gate(conv, &item, &source->gates[source->gate_count++]);
    }
    return ok;
}

/* With the wrong axes (y up for z up, or the reverse), a flat loop stands on its edge. A road that really is
 * vertical has normals of its own, or a section that holds the vehicle. */
static bool stands_on_edge(const kwit_source *source) {
    const kwit_source_ribbon *main = &source->ribbons[0];
    kwit_vec3 low = main->points[0].at, high = low;
    for (int32_t i = 1; i < main->count; i++) {
        kwit_vec3 at = main->points[i].at;
        low = (kwit_vec3){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (kwit_vec3){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
    }
    bool has_normals = v3_length(main->points[0].up) + v3_length(main->points[0].across) != 0.0f;
    bool is_tall = high.z - low.z > ON_EDGE_RATIO * fmin(high.x - low.x, high.y - low.y);
    return source->closed && !has_normals && source->section_count == 0 && is_tall;
}

bool kwit_source_convert(kwit_loader *loader, const kwit_track_desc *callers, bool needs_widths,
                         kwit_source *source) {
    kwit_track_desc desc = default_track;
    const char *fault = NULL;
    if (!kwit_sized_read(&desc, sizeof desc, callers)) {
        fault = "the track's description is NULL or has no size; start from kwit_track_desc_default()";
    } else if (desc.ribbon_count == 0) {
        fault = "the track has no ribbon; set `ribbons` and `ribbon_count`";
    } else if (!is_surface_factor(desc.off_road_grip) || !is_surface_factor(desc.off_road_speed)) {
        fault = "the off-road grip or speed is no share; give one above 0 and up to 10";
    }
    if (fault) {
        return kwit_fail(loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE, "%s", fault);
    }
    converter conv = {.loader = loader,
                      .space = kwit_space_of(&loader->host),
                      .source = kwit_source_make(desc.name ? desc.name : "track"),
                      .points_left = KWIT_MAX_TRACK_POINTS,
                      .needs_widths = needs_widths};
    conv.metres = (float)conv.space.metres_per_unit;
    conv.source.closed = desc.closed;
    conv.source.off_road_grip = desc.off_road_grip;
    conv.source.off_road_speed = desc.off_road_speed;
    if (!convert_arrays(&conv, &desc)) {
        return false;
    }
    if (loader->host.axes != KWIT_AXES_INVALID && stands_on_edge(&conv.source)) {
        return kwit_fail(
            loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
            "the loop stands on its edge; set the host's `axes` to the game's, or give the road its `ups`");
    }
    for (int32_t i = 0; i < conv.source.ribbon_count; i++) {
        if (conv.right_edges[i] &&
            !kwit_source_join_edges(loader, &conv.source, i, conv.right_edges[i], conv.right_counts[i])) {
            return false;
        }
    }
    *source = conv.source;
    return true;
}

static kwit_track *create(kwit_loader *loader, const kwit_track_desc *desc) {
    kwit_source source;
    return kwit_source_convert(loader, desc, true, &source) ? kwit_track_build(loader, &source) : NULL;
}

kwit_track *kwit_track_create(const kwit_track_desc *desc, const kwit_host *host, kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_loader loader = kwit_loader_begin(host, error);
    kwit_track *track = create(&loader, desc);
    kwit_loader_end(&loader);
    kwit_float_mode_leave(mode);
    return track;
}

kwit_track *kwit_track_create_loop(const kwit_vec3 *points, const float *widths, int32_t count,
                                   const kwit_host *host, kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_loader loader = kwit_loader_begin(host, error);
    int32_t readable = widths && count > 0 && count <= KWIT_MAX_TRACK_POINTS ? count : 0;
    float *halves = kwit_loader_take(&loader, &loader.scratch, (size_t)readable, sizeof *halves);
    for (int32_t i = 0; halves && i < readable; i++) {
        halves[i] = 0.5f * widths[i];
    }
    kwit_ribbon_desc ribbon = default_ribbon;
    ribbon.count = count;
    ribbon.points = points;
    ribbon.left_widths = ribbon.right_widths = widths ? halves : NULL;
    ribbon.smooth = true;
    kwit_track_desc desc = default_track;
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    kwit_track *track = halves ? create(&loader, &desc) : NULL;
    kwit_loader_end(&loader);
    kwit_float_mode_leave(mode);
    return track;
}
