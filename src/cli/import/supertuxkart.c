/* Imports a SuperTuxKart track folder: quads.xml is the road, graph.xml its branches, and scene.xml its
 * items. The game's axes are Unity's. */
#include "cli/import/supertuxkart.h"
#include "cli/import/xml.h"

#include "base/number.h"
#include "cli/system.h"

#include <string.h>

#define PICK_UP_RADIUS 1.1f    /* m, as in the game */
#define UPRIGHT 0.82           /* cosine of the tilt past which the game's road holds or carries a kart */
#define LEAST_HALF_WIDTH 0.01f /* m; a quad may be a triangle, but a road must have some width */
#define DROP_HEIGHT 1000.0     /* m from which the game drops an item that has no height */

enum {
    MOST_QUADS = 100000,
    LEAST_QUAD_BYTES = 32, /* of XML: four corners, each as short as p0="0:0" */
    MOST_EDGES = 4 * MOST_QUADS,
    MOST_CANNONS = 256,
    PATH_ROOM = 4096,
    ENTRY_LEFT = 0,
    ENTRY_RIGHT = 1,
    EXIT_RIGHT = 2,
    EXIT_LEFT = 3,
};

typedef struct quad {
    kwit_vec3 corners[4];
    kwit_origin at;
    kwit_access access;
    int32_t next;   /* its first successor, which is the way on; -1 for none */
    int32_t ribbon; /* -1 until one takes it */
} quad;

typedef struct edge {
    int32_t from, to;
} edge;

typedef struct importer {
    kwit_loader *loader;
    const char *folder;
    kwit_source *source;
    const char *files[3]; /* quads, graph and scene */
    bool has_mode;
    quad *quads;
    edge *forks; /* the edges after each quad's first */
    int32_t quad_count, fork_count, edge_count, cannon_count;
} importer;

static const struct {
    const char *element, *tag;
} items[] = {
    {"item", "item_box"},
    {"banana", "banana"},
    {"small-nitro", "small_nitro"},
    {"big-nitro", "big_nitro"},
};

static void *take(const importer *in, size_t count, size_t size) {
    return kwit_loader_take(in->loader, &in->loader->scratch, count, size);
}

static const char *keep_text(const importer *in, const char *text, size_t length) {
    char *copy = take(in, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

static bool is_true(const cli_element *element, const char *attribute) {
    const char *text = cli_xml_text(element, attribute);
    return (*text && strchr("TtYy", *text)) || strcmp(text, "1") == 0 || strcmp(text, "#t") == 0 ||
           strcmp(text, "#T") == 0;
}

static bool keep_attribute(const importer *in, const cli_element *element, const char *attribute,
                           const char **kept) {
    const char *text = cli_xml_text(element, attribute);
    if (*text) {
        *kept = keep_text(in, text, strlen(text));
    }
    return *kept != NULL;
}

static kwit_v3 between(kwit_vec3 from, kwit_vec3 to) {
    return v3((float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z));
}

/* Adds an anti-gravity section over a stretch and one quad either side. Sections that touch are merged. */
static void add_anti_gravity(kwit_source *source, kwit_stretch stretch) {
    stretch.from = fmax(stretch.from - 1, 0);
    stretch.to = fmin(stretch.to + 1, kwit_source_end(source, stretch.ribbon));
    if (source->section_count > 0) {
        kwit_stretch *last = &source->sections[source->section_count - 1].stretch;
        bool touches = last->to >= stretch.from && last->from <= stretch.to;
        bool full = source->section_count >= KWIT_MAX_SECTIONS - KWIT_MAX_RIBBONS - MOST_CANNONS;
        if (last->ribbon == stretch.ribbon && (touches || full)) {
            *last =
                (kwit_stretch){stretch.ribbon, fmin(last->from, stretch.from), fmax(last->to, stretch.to)};
            return;
        }
    }
    source->sections[source->section_count] = kwit_source_section_make(stretch);
    source->sections[source->section_count++].holds = 1;
}

/* ---- The four files ---- */

static bool visit_track(void *user, const cli_element *element) {
    importer *in = user;
    if (cli_xml_is(element, 1, "mode") && !in->has_mode) {
        in->has_mode = true;
        return keep_attribute(in, element, "quads", &in->files[0]) &&
               keep_attribute(in, element, "graph", &in->files[1]) &&
               keep_attribute(in, element, "scene", &in->files[2]);
    }
    if (element->depth == 0 &&
        (is_true(element, "arena") || is_true(element, "soccer") || is_true(element, "cutscene"))) {
        return kwit_fail(
            in->loader, KWIT_BAD_FILE, element->at,
            "this is an arena, a soccer field or a cut-scene, with no road to race on; choose a race track");
    }
    return element->depth > 0 || keep_attribute(in, element, "name", &in->source->name);
}

static bool is_index(double value, int32_t count) {
    return value >= 0 && value < count && value == floor(value);
}

/* Three numbers, or "N:K" for corner K of the earlier quad N. */
static bool read_corner(const importer *in, const cli_element *element, int corner, kwit_vec3 *at) {
    const char name[] = {'p', (char)('0' + corner), '\0'};
    const char *text = cli_xml_text(element, name);
    const char *colon = strchr(text, ':');
    double v[3] = {0};
    if (!colon) {
        bool ok = cli_xml_numbers(element, name, 3, v);
        *at = kwit_axes_in(KWIT_AXES_UNITY, (kwit_vec3){v[0], v[1], v[2]});
        return ok;
    }
    if (!kwit_parse_number(text, (size_t)(colon - text), &v[0]) ||
        !kwit_parse_number(colon + 1, strlen(colon + 1), &v[1]) || !is_index(v[0], in->quad_count) ||
        !is_index(v[1], 4)) {
        return kwit_fail(
            in->loader, KWIT_BAD_FILE, element->at,
            "%s=\"%.60s\" names no corner; give an earlier quad and a corner from 0 to 3, as in \"0:3\"",
            name, text);
    }
    *at = in->quads[(int32_t)v[0]].corners[(int)v[1]];
    return true;
}

static kwit_access access_of(const cli_element *element) {
    const char *direction = cli_xml_text(element, "direction");
    if (is_true(element, "ai-ignore")) {
        return KWIT_ACCESS_BARRED;
    }
    if (strcmp(direction, "forward") == 0) {
        return KWIT_ACCESS_FORWARD;
    }
    return strcmp(direction, "reverse") == 0 ? KWIT_ACCESS_REVERSE : KWIT_ACCESS_BOTH;
}

static bool visit_quads(void *user, const cli_element *element) {
    importer *in = user;
    if (element->depth == 0) {
        size_t room = element->at.file->length / LEAST_QUAD_BYTES;
        in->quads = take(in, room < MOST_QUADS ? room : MOST_QUADS, sizeof *in->quads);
        return in->quads != NULL;
    }
    if (!cli_xml_is(element, 1, "quad")) {
        return true;
    }
    if (in->quad_count == MOST_QUADS) {
        return kwit_fail(in->loader, KWIT_OVER_LIMIT, element->at, "the track has over %d quads; use fewer",
                         MOST_QUADS);
    }
    quad read = {.at = element->at, .access = access_of(element), .next = -1, .ribbon = -1};
    for (int corner = 0; corner < 4; corner++) {
        if (!read_corner(in, element, corner, &read.corners[corner])) {
            return false;
        }
    }
    in->quads[in->quad_count++] = read;
    return true;
}

static bool add_edge(importer *in, kwit_origin at, int32_t from, int32_t to) {
    quad *start = &in->quads[from];
    bool forks = start->next >= 0 && start->next != to;
    if (++in->edge_count > MOST_EDGES || (forks && in->fork_count == KWIT_MAX_RIBBONS - 1)) {
        return kwit_fail(in->loader, KWIT_OVER_LIMIT, at,
                         "the graph has over %d edges or %d branches; use fewer", MOST_EDGES,
                         KWIT_MAX_RIBBONS - 1);
    }
    if (forks) {
        in->forks[in->fork_count++] = (edge){from, to};
    } else {
        start->next = to;
    }
    return true;
}

static bool visit_graph(void *user, const cli_element *element) {
    importer *in = user;
    bool loop = cli_xml_is(element, 1, "edge-loop");
    bool run = loop || cli_xml_is(element, 1, "edge-line");
    if (!run && !cli_xml_is(element, 1, "edge")) {
        return true;
    }
    double from = 0;
    double to = 0;
    if (!cli_xml_numbers(element, "from", 1, &from) || !cli_xml_numbers(element, "to", 1, &to)) {
        return false;
    }
    if (!is_index(from, in->quad_count) || !is_index(to, in->quad_count)) {
        return kwit_fail(in->loader, KWIT_BAD_FILE, element->at,
                         "this edge names a quad that is not there; use 0 to %d", (int)in->quad_count - 1);
    }
    for (int32_t i = (int32_t)from; run && i < (int32_t)to; i++) {
        if (!add_edge(in, element->at, i, i + 1)) {
            return false;
        }
    }
    if (loop) {
        return add_edge(in, element->at, (int32_t)to, (int32_t)from);
    }
    return run || add_edge(in, element->at, (int32_t)from, (int32_t)to);
}

/* The point of a ribbon that is nearest to the middle of a line across the road; `gap` is in m squared. */
static int32_t nearest_point(const kwit_source_ribbon *ribbon, const double *ends, double *gap) {
    kwit_vec3 at =
        kwit_axes_in(KWIT_AXES_UNITY, (kwit_vec3){0.5 * (ends[0] + ends[3]), 0.5 * (ends[1] + ends[4]),
                                                  0.5 * (ends[2] + ends[5])});
    int32_t nearest = 0;
    *gap = INFINITY;
    for (int32_t i = 0; i < ribbon->count; i++) {
        kwit_v3 apart = between(at, ribbon->points[i].at);
        if (v3_dot(apart, apart) < *gap) {
            *gap = v3_dot(apart, apart);
            nearest = i;
        }
    }
    return nearest;
}

/* A cannon carries a kart from one line to another, as a road that holds it does. */
static bool add_cannon(importer *in, const cli_element *element) {
    kwit_source *source = in->source;
    double lines[2][6];
    if (++in->cannon_count > MOST_CANNONS) {
        return kwit_fail(in->loader, KWIT_OVER_LIMIT, element->at, "the track has over %d cannons; use fewer",
                         MOST_CANNONS);
    }
    if (!cli_xml_numbers(element, "p1", 3, lines[0]) || !cli_xml_numbers(element, "p2", 3, lines[0] + 3) ||
        !cli_xml_numbers(element, "target-p1", 3, lines[1]) ||
        !cli_xml_numbers(element, "target-p2", 3, lines[1] + 3)) {
        return false;
    }
    kwit_stretch best = {0};
    double least = INFINITY;
    for (int32_t i = 0; i < source->ribbon_count; i++) {
        double gaps[2];
        int32_t from = nearest_point(&source->ribbons[i], lines[0], &gaps[0]);
        int32_t to = nearest_point(&source->ribbons[i], lines[1], &gaps[1]);
        if (gaps[0] + gaps[1] < least) {
            least = gaps[0] + gaps[1];
            best = (kwit_stretch){i, from, to};
        }
    }
    if (best.from <= best.to) {
        add_anti_gravity(source, best);
    }
    return true;
}

static bool visit_scene(void *user, const cli_element *element) {
    importer *in = user;
    if (cli_xml_is(element, 2, "cannon")) {
        return add_cannon(in, element);
    }
    for (size_t i = 0; i < KWIT_COUNT(items); i++) {
        if (!cli_xml_is(element, 1, items[i].element) || is_true(element, "ctf")) {
            continue;
        }
        if (in->source->spot_count == KWIT_MAX_SPOTS) {
            return kwit_fail(in->loader, KWIT_OVER_LIMIT, element->at,
                             "the track has over %d items; use fewer", KWIT_MAX_SPOTS);
        }
        kwit_vec3 at = {.y = DROP_HEIGHT};
        if (!cli_xml_numbers(element, "x", 1, &at.x) || !cli_xml_numbers(element, "z", 1, &at.z) ||
            (*cli_xml_text(element, "y") && !cli_xml_numbers(element, "y", 1, &at.y))) {
            return false;
        }
        in->source->spots[in->source->spot_count++] =
            (kwit_source_spot){.tag = items[i].tag,
                               .at = kwit_axes_in(KWIT_AXES_UNITY, at),
                               .ribbon = -1,
                               .radius = PICK_UP_RADIUS,
                               .drop = !*cli_xml_text(element, "drop") || is_true(element, "drop")};
    }
    return true;
}

static bool read_file(importer *in, const char *name, bool needed, const char *root,
                      bool (*visit)(void *, const cli_element *)) {
    char path[PATH_ROOM];
    cli_file_info info;
    (void)kwit_format(path, sizeof path, "%s/%s", in->folder, name);
    if (!cli_path_info(path, &info)) {
        return !needed || kwit_fail(in->loader, KWIT_IO_FAILED, KWIT_NOWHERE,
                                    "the folder '%s' has no %s; give a SuperTuxKart race track's folder, or "
                                    "a CSV or YAML file",
                                    in->folder, name);
    }
    cli_xml_format format = {.root = root, .visit = visit, .lax = true};
    return cli_xml_read(in->loader, kwit_loader_read(in->loader, path, KWIT_NOWHERE), &format, in);
}

/* ---- From quads to ribbons ---- */

static kwit_source_point rung(kwit_vec3 left, kwit_vec3 right) {
    kwit_v3 across = between(right, left);
    float half = kwit_maxf(0.5f * v3_length(across), LEAST_HALF_WIDTH);
    return (kwit_source_point){
        .at = {0.5 * (left.x + right.x), 0.5 * (left.y + right.y), 0.5 * (left.z + right.z)},
        .width = {half, half},
        .across = v3_unit(across, v3(0, 0, 0))};
}

static bool is_tilted(const quad *q) {
    kwit_v3 normal = v3_cross(between(q->corners[ENTRY_LEFT], q->corners[EXIT_RIGHT]),
                              between(q->corners[ENTRY_RIGHT], q->corners[EXIT_LEFT]));
    return fabsf(normal.z) < UPRIGHT * v3_length(normal);
}

/* The directions that both allow. */
static kwit_access combine(kwit_access a, kwit_access b) {
    if (a == KWIT_ACCESS_BOTH || a == b) {
        return b;
    }
    return b == KWIT_ACCESS_BOTH ? a : KWIT_ACCESS_BARRED;
}

/* Takes the quads from `first` on, until they reach one that a ribbon has. */
static bool add_ribbon(importer *in, int32_t parent, int32_t first) {
    kwit_source *source = in->source;
    int32_t index = source->ribbon_count++;
    int32_t count = 0;
    int32_t end = first;
    for (; in->quads[end].ribbon < 0; end = in->quads[end].next, count++) {
        in->quads[end].ribbon = index;
    }
    /* The main road must come back to its first quad, and a branch must end on another road. */
    bool ends_well = index == 0 ? end == first : in->quads[end].ribbon != index;
    if (!ends_well) {
        return kwit_fail(
            in->loader, KWIT_BAD_FILE, in->quads[end].at,
            "the road comes back to this quad (%d) without passing the start; mend the edges in the graph",
            (int)end);
    }
    kwit_source_ribbon *ribbon = &source->ribbons[index];
    *ribbon = (kwit_source_ribbon){.name = index == 0 ? "main" : kwit_branch_name(in->loader, index),
                                   .at = in->quads[first].at,
                                   .points = take(in, (size_t)count + 1, sizeof(kwit_source_point)),
                                   .count = count + (index > 0),
                                   .parents = {parent, index == 0 ? -1 : in->quads[end].ribbon}};
    const quad *q = &in->quads[first];
    int32_t gaps = 0;
    for (int32_t i = 0; ribbon->points && i < count; i++, q = &in->quads[q->next]) {
        kwit_source_point entry = rung(q->corners[ENTRY_LEFT], q->corners[ENTRY_RIGHT]);
        if (i > 0 && v3_length(between(entry.at, ribbon->points[i].at)) > 2.0f * entry.width[0] &&
            gaps++ == 0) {
            kwit_warn(in->loader, q->at,
                      "this quad does not touch the one before it; if it starts a branch, the track needs "
                      "its graph.xml");
        }
        ribbon->points[i] = entry;
        ribbon->points[i + 1] = rung(q->corners[EXIT_LEFT], q->corners[EXIT_RIGHT]);
        ribbon->access = index > 0 ? combine(ribbon->access, q->access) : KWIT_ACCESS_BOTH;
        if (is_tilted(q)) {
            add_anti_gravity(source, (kwit_stretch){index, i, i + 1});
        }
    }
    return ribbon->name && ribbon->points;
}

/* Adds the main road, and then each branch in the graph's order, once the road that it leaves has been added.
 * An edge that leads straight from one road to another has no quads of its own, so it makes no branch. */
static bool add_ribbons(importer *in) {
    for (int32_t i = 0; i < in->quad_count; i++) {
        if (in->quads[i].next < 0) {
            in->quads[i].next = (i + 1) % in->quad_count;
        }
    }
    bool ok = add_ribbon(in, -1, 0);
    for (int32_t i = 0; ok && i < in->fork_count; i++) {
        edge fork = in->forks[i];
        if (in->quads[fork.from].ribbon >= 0 && in->quads[fork.to].ribbon < 0) {
            ok = add_ribbon(in, in->quads[fork.from].ribbon, fork.to);
            i = -1;
        }
    }
    return ok;
}

static bool is_folder(const char *path) {
    cli_file_info info;
    return cli_path_info(path, &info) && info.kind == CLI_FILE_FOLDER;
}

static const char *folder_of(const importer *in, const char *path) {
    if (is_folder(path)) {
        return path;
    }
    const char *slash = strrchr(path, '/');
    return slash ? keep_text(in, path, (size_t)(slash - path)) : ".";
}

bool cli_is_supertuxkart(const char *path) {
    size_t length = strlen(path);
    return is_folder(path) || (length > 4 && strcmp(path + length - 4, ".xml") == 0);
}

bool cli_read_supertuxkart(kwit_loader *loader, const char *path, kwit_source *source) {
    importer in = {.loader = loader, .source = source, .files = {"quads.xml", "graph.xml", "scene.xml"}};
    in.folder = folder_of(&in, path);
    in.forks = take(&in, KWIT_MAX_RIBBONS, sizeof *in.forks);
    source->ribbons = take(&in, KWIT_MAX_RIBBONS, sizeof *source->ribbons);
    source->sections = take(&in, KWIT_MAX_SECTIONS, sizeof *source->sections);
    source->spots = take(&in, KWIT_MAX_SPOTS, sizeof *source->spots);
    if (!in.folder || !in.forks || !source->ribbons || !source->sections || !source->spots ||
        !read_file(&in, "track.xml", false, "track", visit_track) ||
        !read_file(&in, in.files[0], true, "quads", visit_quads)) {
        return false;
    }
    if (in.quad_count == 0) {
        return kwit_fail(loader, KWIT_BAD_FILE, KWIT_NOWHERE,
                         "%s/%s has no quads; export the track with its drive line", in.folder, in.files[0]);
    }
    return read_file(&in, in.files[1], false, "graph", visit_graph) && add_ribbons(&in) &&
           read_file(&in, in.files[2], false, "scene", visit_scene);
}
