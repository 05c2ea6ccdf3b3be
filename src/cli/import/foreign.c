#include "cli/import/foreign.h"

#include "text/yaml.h"

#include <string.h>

#define AS_TABLE "as a CSV of x, y and z, and read that with --width"
#define MESH_ADVICE "export its centre line or its borders as CSV, or let the game probe the mesh"
#define MAP_ADVICE "convert it to GeoJSON or GPX"

enum {
    HEAD_BYTES = 2048,       /* in which a format's mark is looked for */
    LARGEST_OTHER = 1 << 20, /* bytes; a larger YAML file is taken to be a track, and is parsed only once */
    CONE_ROWS = 2000,
    CONE_COLUMNS = 32,
};

typedef struct format {
    const char *what, *advice;
    const char *extensions[8];
    const char *marks[4]; /* near the start of the text; one that starts with ^ must be the very start */
} format;

static const format FORMATS[] = {
    {"a Godot scene or resource",
     "save the baked points of its Curve3D " AS_TABLE " and --axes y-up",
     {".tscn", ".tres", ".scn"},
     {"^[gd_scene", "^[gd_resource"}},
    {"a Unity scene or prefab",
     "save the road's waypoints " AS_TABLE " and --axes unity",
     {".unity", ".prefab"},
     {"%TAG !u! tag:unity3d"}},
    {"an Unreal level",
     "save the points of the road's spline as a CSV of x_cm, y_cm and z_cm, and read that with --width and "
     "--axes unreal",
     {".umap", ".uasset"},
     {"^Begin Map"}},
    {"a mesh", MESH_ADVICE, {".obj", ".fbx", ".gltf", ".glb", ".blend", ".stl", ".dae"}, {0}},
    {"a tile map",
     "save waypoints as a CSV of x and y, or let the game probe the tiles",
     {".tmx", ".ldtk"},
     {0}},
    {"a picture", "save the road's centre line " AS_TABLE, {".png", ".jpg", ".jpeg", ".svg"}, {"<svg"}},
    {"a spreadsheet", "save it as CSV", {".xlsx", ".xls", ".ods"}, {0}},
    {"an archive", "unpack it, and name the track inside", {".zip", ".gz", ".7z"}, {0}},
    {"KML", MAP_ADVICE, {".kml", ".kmz"}, {"<kml"}},
    {"OpenStreetMap data", "export the road's ways as GeoJSON", {".osm", ".pbf"}, {"<osm "}},
    {"a shapefile", MAP_ADVICE, {".shp"}, {0}},
    {"a fitness tracker's file", "convert it to GPX", {".fit", ".tcx"}, {"<TrainingCenterDatabase"}},
    {"an OpenDRIVE road", "sample its reference line " AS_TABLE, {".xodr"}, {"<OpenDRIVE"}},
    {"a TORCS file",
     "make the track in the game, from its segments, with kwit_track_create",
     {0},
     {"<params "}},
    {"a dump", "open it with 'kartwit inspect'", {0}, {"^{\"type\":\"header\""}},
};

static bool refuse(kwit_loader *loader, const kwit_file *file, const char *what, const char *advice) {
    return kwit_fail(loader, KWIT_BAD_FILE, (kwit_origin){file, 0, 0},
                     "this looks like %s, which is not read as a track; %s", what, advice);
}

bool cli_check_track_name(kwit_loader *loader, const char *path) {
    for (const format *f = FORMATS; f < FORMATS + KWIT_COUNT(FORMATS); f++) {
        for (const char *const *extension = f->extensions; *extension; extension++) {
            if (kwit_has_extension(path, *extension)) {
                return refuse(loader, &(kwit_file){.path = path, .text = ""}, f->what, f->advice);
            }
        }
    }
    return true;
}

/* The start of the text, without the spaces between any opening brackets. */
static void copy_head(const kwit_file *file, char head[HEAD_BYTES]) {
    const char *text = file->text + strspn(file->text, " \t\n");
    size_t length = 0;
    if (*text == '[') {
        head[length++] = *text++;
        text += strspn(text, " \t\n");
    }
    (void)kwit_format(head + length, HEAD_BYTES - length, "%.*s", HEAD_BYTES - 2, text);
}

bool cli_check_not_foreign(kwit_loader *loader, const kwit_file *file) {
    char head[HEAD_BYTES];
    copy_head(file, head);
    for (const format *f = FORMATS; f < FORMATS + KWIT_COUNT(FORMATS); f++) {
        for (const char *const *mark = f->marks; *mark; mark++) {
            bool at_start = **mark == '^';
            bool found = at_start ? strstr(head, *mark + 1) == head
                                  : (*head == '<' || *head == '%') && strstr(head, *mark);
            if (found) {
                return refuse(loader, file, f->what, f->advice);
            }
        }
    }
    bool is_json = *head == '{' || (*head == '[' && (head[1] == '[' || head[1] == '{'));
    return !is_json || kwit_is_yaml(file) || kwit_has_extension(file->path, ".csv") ||
           refuse(loader, file, "JSON other than GeoJSON", "save its points " AS_TABLE);
}

/* ---- Our own files ---- */

static const struct {
    const char *what, *advice;
    const char *keys[8]; /* any of which tells it from a track */
} OTHER_KINDS[] = {
    {"a race file", "run it with 'kartwit race', or name its track", {"racers", "track"}},
    {"a director", "name it in a race file", {"players", "dead_zone", "ahead", "behind"}},
    {"a behaviour",
     "name a track here, and give the behaviour to 'kartwit race TRACK --behaviour FILE'",
     {"actions", "extends", "params", "inputs", "trees"}},
    {"a plan", "give it to 'kartwit plan'", {"steps"}},
    {"a vehicle",
     "name a track here, and give the vehicle to --vehicle",
     {"top_speed", "preset", "acceleration"}},
    {"a calibration", "name a track here", {"calibration"}},
};

static bool check_keys(kwit_loader *loader, const kwit_file *file, const kwit_yaml *root) {
    if (!root || kwit_yaml_get(root, "points")) {
        return true;
    }
    /* A style has a 'track' too, so it is told first. */
    if (kwit_yaml_get(root, "overall") || kwit_yaml_get(root, "turns") || kwit_yaml_get(root, "pace")) {
        return refuse(loader, file, "a style",
                      "name a track here, and give the style to a racer in a race file");
    }
    for (size_t i = 0; i < KWIT_COUNT(OTHER_KINDS); i++) {
        for (const char *const *key = OTHER_KINDS[i].keys; *key; key++) {
            if (kwit_yaml_get(root, *key)) {
                return refuse(loader, file, OTHER_KINDS[i].what, OTHER_KINDS[i].advice);
            }
        }
    }
    return true;
}

bool cli_check_yaml_is_track(kwit_loader *loader, const kwit_file *file) {
    kwit_loader quiet = kwit_loader_begin(NULL, NULL);
    bool ok = file->length > LARGEST_OTHER || check_keys(loader, file, kwit_yaml_parse(&quiet, file));
    (void)kwit_loader_end(&quiet);
    return ok;
}

/* ---- Cones ---- */

static bool holds_word(const char *text, size_t length, const char *word) {
    char start[32] = {0};
    char plain[sizeof start];
    memcpy(start, text, length < sizeof start ? length : sizeof start - 1);
    (void)kwit_csv_plain_name(plain, sizeof plain, start);
    return strstr(plain, word) != NULL;
}

/* Formula Student marks the left border with blue cones and the right with yellow ones. */
static bool has_cone_colours(kwit_csv *csv) {
    int32_t blue[CONE_COLUMNS] = {0};
    int32_t yellow[CONE_COLUMNS] = {0};
    int32_t columns = kwit_mini(csv->columns, CONE_COLUMNS);
    int32_t rows = 0;
    for (; rows < CONE_ROWS && kwit_csv_next(csv); rows++) {
        for (int32_t i = 0; i < columns; i++) {
            blue[i] += holds_word(csv->cells[i].text, csv->cells[i].length, "blue");
            yellow[i] += holds_word(csv->cells[i].text, csv->cells[i].length, "yellow");
        }
    }
    for (int32_t i = 0; i < columns; i++) {
        if (4 * blue[i] > rows && 4 * yellow[i] > rows) {
            return true;
        }
    }
    return false;
}

bool cli_check_not_cones(kwit_loader *loader, kwit_csv *csv) {
    static const char *const names[] = {"cone", "cone_type", "cone_colour", "cone_color", "cone_id", NULL};
    return (kwit_csv_column(csv, names) < 0 && !has_cone_colours(csv)) ||
           refuse(loader, csv->file, "a list of cones",
                  "it is not a centre line. Put each side's cones in driving order, in the columns left_x, "
                  "left_y, right_x and right_y");
}
