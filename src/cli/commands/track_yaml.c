/* Writes a track's source in the YAML format, with every digit that reading it back needs. */
#include "cli/commands/track_output.h"

#include "base/number.h"

#include <string.h>

typedef struct number {
    char text[KWIT_NUMBER_TEXT];
} number;

static number from_float(float value) {
    number n;
    kwit_print_float(n.text, value);
    return n;
}

/* A coordinate that was typed has few digits; one that was computed has noise past the ninth decimal. */
static number from_double(double value) {
    number n;
    kwit_print_fixed(n.text, value, 9);
    return n;
}

static void put_text(FILE *file, const char *before, const char *text) {
    fprintf(file, "%s\"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == 0x7F) {
            fprintf(file, "\\x%02X", *c);
        } else {
            fprintf(file, *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
        }
    }
    fputc('"', file);
}

static void put_float(FILE *file, const char *key, float value, bool wanted) {
    if (wanted) {
        fprintf(file, ", %s: %s", key, from_float(value).text);
    }
}

static void put_position(FILE *file, const char *before, kwit_vec3 at) {
    fprintf(file, "%s[%s, %s", before, from_double(at.x).text, from_double(at.y).text);
    fprintf(file, at.z != 0 ? ", %s]" : "]", from_double(at.z).text);
}

static void put_direction(FILE *file, const char *key, kwit_v3 v) {
    if (v3_dot(v, v) > 0) {
        fprintf(file, ", %s: [%s, %s, %s]", key, from_float(v.x).text, from_float(v.y).text,
                from_float(v.z).text);
    }
}

static void put_point(FILE *file, const kwit_source_point *point, float width) {
    bool even = point->width[KWIT_LEFT] == point->width[KWIT_RIGHT];
    bool usual = even && 2.0f * point->width[KWIT_LEFT] == width;
    if (usual && point->bank == 0 && v3_length(point->up) + v3_length(point->across) == 0) {
        put_position(file, "", point->at);
        return;
    }
    put_position(file, "{at: ", point->at);
    put_float(file, "width", 2.0f * point->width[KWIT_LEFT], even && !usual);
    put_float(file, "left", point->width[KWIT_LEFT], !even);
    put_float(file, "right", point->width[KWIT_RIGHT], !even);
    put_float(file, "bank", point->bank, point->bank != 0);
    put_direction(file, "up", point->up);
    put_direction(file, "across", point->across);
    fputc('}', file);
}

static void put_stretch(FILE *file, kwit_stretch stretch) {
    fprintf(file, "{from: %s, to: %s", from_double(stretch.from).text, from_double(stretch.to).text);
}

static void put_section(FILE *file, const kwit_source_section *section) {
    static const char *const sides[] = {"left", "right"};
    put_stretch(file, section->stretch);
    put_float(file, "grip", section->grip, section->grip >= 0);
    put_float(file, "speed", section->speed, section->speed >= 0);
    put_float(file, "jump_speed", section->jump_speed, section->jump_speed >= 0);
    for (int side = 0; side < 2; side++) {
        if (section->edge[side] >= 0) {
            fprintf(file, ", %s_edge: %s", sides[side], kwit_edge_names[section->edge[side]]);
        }
        if (section->run_off[side] >= 0) {
            fprintf(file, ", %s_run_off: %s", sides[side], from_float(section->run_off[side]).text);
        }
    }
    if (section->holds >= 0) {
        fprintf(file, ", holds: %s", section->holds ? "true" : "false");
    }
    fputc('}', file);
}

static void put_spot(FILE *file, const kwit_source_spot *spot) {
    put_text(file, "{tag: ", spot->tag);
    if (spot->ribbon < 0) {
        put_position(file, ", at: ", spot->at);
    } else {
        fprintf(file, ", point: %s", from_double(spot->point).text);
    }
    put_float(file, "offset", spot->offset, spot->offset != 0);
    put_float(file, "radius", spot->radius, spot->radius > 0);
    fputs(spot->drop ? ", drop: true}" : "}", file);
}

static void put_gate(FILE *file, const kwit_source_gate *gate) {
    put_stretch(file, gate->stretch);
    put_text(file, ", name: ", gate->name);
    fprintf(file, ", kind: %s", kwit_gate_kind_names[gate->kind]);
    put_float(file, "open", gate->open, gate->open > 0);
    put_float(file, "shut", gate->shut, gate->shut > 0);
    put_float(file, "phase", gate->phase, gate->phase > 0);
    fputc('}', file);
}

/* Each item starts a line, and the first one starts its list. */
static void start_item(FILE *file, const char *indent, const char **key) {
    if (*key) {
        fprintf(file, "\n%s%s:", indent, *key);
    }
    fprintf(file, "\n%s  - ", indent);
    *key = NULL;
}

static bool sets_anything(const kwit_source_section *s) {
    return s->grip >= 0 || s->speed >= 0 || s->jump_speed >= 0 || s->holds >= 0 || s->edge[0] >= 0 ||
           s->edge[1] >= 0 || s->run_off[0] >= 0 || s->run_off[1] >= 0;
}

static void put_road(FILE *file, const kwit_source *source, int32_t index, const char *indent) {
    const kwit_source_ribbon *ribbon = &source->ribbons[index];
    float width = ribbon->points[0].width[KWIT_LEFT] + ribbon->points[0].width[KWIT_RIGHT];
    fprintf(file, "\n%swidth: %s", indent, from_float(width).text);
    if (!ribbon->smooth) {
        fprintf(file, "\n%ssmooth: false", indent);
    }
    const char *key = "points";
    for (int32_t i = 0; i < ribbon->count; i++) {
        start_item(file, indent, &key);
        put_point(file, &ribbon->points[i], width);
    }
    key = "sections";
    for (int32_t i = 0; i < source->section_count; i++) {
        if (source->sections[i].stretch.ribbon == index && sets_anything(&source->sections[i])) {
            start_item(file, indent, &key);
            put_section(file, &source->sections[i]);
        }
    }
    key = "spots";
    for (int32_t i = 0; i < source->spot_count; i++) {
        if (kwit_maxi(source->spots[i].ribbon, 0) == index) {
            start_item(file, indent, &key);
            put_spot(file, &source->spots[i]);
        }
    }
    key = "gates";
    for (int32_t i = 0; i < source->gate_count; i++) {
        if (source->gates[i].stretch.ribbon == index) {
            start_item(file, indent, &key);
            put_gate(file, &source->gates[i]);
        }
    }
}

void cli_write_track_yaml(FILE *file, const kwit_source *source) {
    put_text(file, "kartwit: 1\nname: ", source->name);
    fputs(source->closed ? "" : "\nclosed: false", file);
    fprintf(file, "\noff_road: {grip: %s, speed: %s}", from_float(source->off_road_grip).text,
            from_float(source->off_road_speed).text);
    put_road(file, source, 0, "");
    const char *key = "branches";
    for (int32_t i = 1; i < source->ribbon_count; i++) {
        const kwit_source_ribbon *ribbon = &source->ribbons[i];
        start_item(file, "", &key);
        put_text(file, "name: ", ribbon->name);
        for (int end = 0; end < 2; end++) {
            if (ribbon->parents[end] >= 0) {
                put_text(file, end ? "\n    joins: " : "\n    forks_from: ",
                         source->ribbons[ribbon->parents[end]].name);
            }
        }
        if (ribbon->access != KWIT_ACCESS_BOTH) {
            fprintf(file, "\n    access: %s", kwit_access_names[ribbon->access]);
        }
        put_road(file, source, i, "    ");
    }
    fputc('\n', file);
}
