/* Writes a track's source in the YAML format, with every digit that reading it back needs. */
#include "base/number.h"
#include "text/writer.h"
#include "track/source.h"

#include <string.h>

enum {
    DECIMALS = 9 /* a coordinate that was typed has few; one that was computed has only noise past these */
};

/* The bytes of a character that YAML takes only as an escape, or would take for a line's end; 0 for any
 * other. */
static int escaped_length(const unsigned char *c, unsigned *code) {
    if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) {
        *code = c[1];
        return 2;
    }
    if (c[0] >= 0xE0 && c[0] < 0xF0 && c[1] && c[2]) {
        *code = (c[0] & 0x0FU) << 12 | (c[1] & 0x3FU) << 6 | (c[2] & 0x3FU);
        return *code == 0x2028 || *code == 0x2029 || *code == 0xFEFF || *code >= 0xFFFE ? 3 : 0;
    }
    *code = *c;
    return *c < ' ' || *c == 0x7F;
}

static void put_text(kwit_writer *out, const char *before, const char *text) {
    kwit_put(out, before);
    kwit_put(out, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        char piece[8];
        unsigned code = 0;
        int escaped = escaped_length(c, &code);
        if (escaped > 0) {
            (void)kwit_format(piece, sizeof piece, escaped == 3 ? "\\u%04X" : "\\x%02X", code);
            kwit_put(out, piece);
            c += escaped - 1;
        } else {
            if (*c == '"' || *c == '\\') {
                kwit_put(out, "\\");
            }
            kwit_put(out, (const char[]){(char)*c, '\0'});
        }
    }
    kwit_put(out, "\"");
}

static void put_word(kwit_writer *out, const char *before, const char *word) {
    kwit_put(out, before);
    kwit_put(out, word);
}

static void put_float_if(kwit_writer *out, const char *before, float value, bool wanted) {
    if (wanted) {
        kwit_put_float(out, before, value);
    }
}

static void put_position(kwit_writer *out, const char *before, kwit_vec3 at) {
    kwit_put(out, before);
    kwit_put_fixed(out, "[", at.x, DECIMALS);
    kwit_put_fixed(out, ", ", at.y, DECIMALS);
    if (at.z != 0) {
        kwit_put_fixed(out, ", ", at.z, DECIMALS);
    }
    kwit_put(out, "]");
}

static void put_direction(kwit_writer *out, const char *before, kwit_v3 v) {
    if (v3_dot(v, v) > 0) {
        kwit_put(out, before);
        kwit_put_float(out, "[", v.x);
        kwit_put_float(out, ", ", v.y);
        kwit_put_float(out, ", ", v.z);
        kwit_put(out, "]");
    }
}

static void put_point(kwit_writer *out, const kwit_source_point *point, float width) {
    bool even = point->width[KWIT_LEFT] == point->width[KWIT_RIGHT];
    bool usual = even && 2.0f * point->width[KWIT_LEFT] == width;
    /* Sections are written with point numbers, which a name such as "2" would take over. */
    double number = 0;
    bool named = point->name && !kwit_parse_number(point->name, strlen(point->name), &number);
    if (usual && !named && point->bank == 0 && v3_length(point->up) + v3_length(point->across) == 0) {
        put_position(out, "", point->at);
        return;
    }
    put_position(out, "{at: ", point->at);
    if (named) {
        put_text(out, ", name: ", point->name);
    }
    put_float_if(out, ", width: ", 2.0f * point->width[KWIT_LEFT], even && !usual);
    put_float_if(out, ", left: ", point->width[KWIT_LEFT], !even);
    put_float_if(out, ", right: ", point->width[KWIT_RIGHT], !even);
    put_float_if(out, ", bank: ", point->bank, point->bank != 0);
    put_direction(out, ", up: ", point->up);
    put_direction(out, ", across: ", point->across);
    kwit_put(out, "}");
}

static void put_stretch(kwit_writer *out, kwit_stretch stretch) {
    kwit_put_fixed(out, "{from: ", stretch.from, DECIMALS);
    kwit_put_fixed(out, ", to: ", stretch.to, DECIMALS);
}

static void put_section(kwit_writer *out, const kwit_source_section *section) {
    static const char *const edge_keys[] = {", left_edge: ", ", right_edge: "};
    static const char *const run_off_keys[] = {", left_run_off: ", ", right_run_off: "};
    put_stretch(out, section->stretch);
    put_float_if(out, ", grip: ", section->grip, section->grip >= 0);
    put_float_if(out, ", speed: ", section->speed, section->speed >= 0);
    put_float_if(out, ", jump_speed: ", section->jump_speed, section->jump_speed >= 0);
    for (int side = 0; side < 2; side++) {
        if (section->edge[side] >= 0) {
            put_word(out, edge_keys[side], kwit_edge_names[section->edge[side]]);
        }
        put_float_if(out, run_off_keys[side], section->run_off[side], section->run_off[side] >= 0);
    }
    if (section->holds >= 0) {
        put_word(out, ", holds: ", section->holds ? "true" : "false");
    }
    kwit_put(out, "}");
}

static void put_spot(kwit_writer *out, const kwit_source_spot *spot) {
    put_text(out, "{tag: ", spot->tag);
    if (spot->ribbon < 0) {
        put_position(out, ", at: ", spot->at);
    } else {
        kwit_put_fixed(out, ", point: ", spot->point, DECIMALS);
    }
    put_float_if(out, ", offset: ", spot->offset, spot->offset != 0);
    put_float_if(out, ", radius: ", spot->radius, spot->radius > 0);
    kwit_put(out, spot->drop ? ", drop: true}" : "}");
}

static void put_gate(kwit_writer *out, const kwit_source_gate *gate) {
    put_stretch(out, gate->stretch);
    put_text(out, ", name: ", gate->name);
    put_word(out, ", kind: ", kwit_gate_kind_names[gate->kind]);
    put_float_if(out, ", open: ", gate->open, gate->open > 0);
    put_float_if(out, ", shut: ", gate->shut, gate->shut > 0);
    put_float_if(out, ", phase: ", gate->phase, gate->phase > 0);
    kwit_put(out, "}");
}

static void start_line(kwit_writer *out, const char *indent, const char *text) {
    put_word(out, "\n", indent);
    kwit_put(out, text);
}

/* Each item starts a line, and the first one starts its list. */
static void start_item(kwit_writer *out, const char *indent, const char **key) {
    if (*key) {
        start_line(out, indent, *key);
    }
    start_line(out, indent, "  - ");
    *key = NULL;
}

static bool sets_anything(const kwit_source_section *s) {
    return s->grip >= 0 || s->speed >= 0 || s->jump_speed >= 0 || s->holds >= 0 || s->edge[0] >= 0 ||
           s->edge[1] >= 0 || s->run_off[0] >= 0 || s->run_off[1] >= 0;
}

static void put_road(kwit_writer *out, const kwit_source *source, int32_t index, const char *indent) {
    const kwit_source_ribbon *ribbon = &source->ribbons[index];
    float width = ribbon->points[0].width[KWIT_LEFT] + ribbon->points[0].width[KWIT_RIGHT];
    start_line(out, indent, "");
    kwit_put_float(out, "width: ", width);
    if (!ribbon->smooth) {
        start_line(out, indent, "smooth: false");
    }
    const char *key = "points:";
    for (int32_t i = 0; i < ribbon->count; i++) {
        start_item(out, indent, &key);
        put_point(out, &ribbon->points[i], width);
    }
    key = "sections:";
    for (int32_t i = 0; i < source->section_count; i++) {
        if (source->sections[i].stretch.ribbon == index && sets_anything(&source->sections[i])) {
            start_item(out, indent, &key);
            put_section(out, &source->sections[i]);
        }
    }
    key = "spots:";
    for (int32_t i = 0; i < source->spot_count; i++) {
        if (kwit_maxi(source->spots[i].ribbon, 0) == index) {
            start_item(out, indent, &key);
            put_spot(out, &source->spots[i]);
        }
    }
    key = "gates:";
    for (int32_t i = 0; i < source->gate_count; i++) {
        if (source->gates[i].stretch.ribbon == index) {
            start_item(out, indent, &key);
            put_gate(out, &source->gates[i]);
        }
    }
}

/* The API lets roads share a name, but a file does not. */
static void put_branch_name(kwit_writer *out, const kwit_source *source, int32_t index) {
    const char *name = source->ribbons[index].name;
    char numbered[128];
    for (int32_t i = 0; i < index; i++) {
        if (strcmp(source->ribbons[i].name, source->ribbons[index].name) == 0) {
            (void)kwit_format(numbered, sizeof numbered, "%.100s (%d)", source->ribbons[i].name, (int)index);
            name = numbered;
        }
    }
    put_text(out, "name: ", name);
}

static void put_track(kwit_writer *out, const kwit_source *source) {
    put_text(out, "kartwit: 1\nname: ", source->name);
    kwit_put(out, source->closed ? "" : "\nclosed: false");
    if (source->on_globe) {
        kwit_put_fixed(out, "\norigin: {latitude: ", source->origin.latitude, DECIMALS);
        kwit_put_fixed(out, ", longitude: ", source->origin.longitude, DECIMALS);
        kwit_put(out, "}");
    }
    kwit_put_float(out, "\noff_road: {grip: ", source->off_road_grip);
    kwit_put_float(out, ", speed: ", source->off_road_speed);
    kwit_put(out, "}");
    put_road(out, source, 0, "");
    const char *key = "branches:";
    for (int32_t i = 1; i < source->ribbon_count; i++) {
        const kwit_source_ribbon *ribbon = &source->ribbons[i];
        start_item(out, "", &key);
        put_branch_name(out, source, i);
        for (int end = 0; end < 2; end++) {
            if (ribbon->parents[end] >= 0) {
                put_text(out, end ? "\n    joins: " : "\n    forks_from: ",
                         source->ribbons[ribbon->parents[end]].name);
            }
        }
        if (ribbon->access != KWIT_ACCESS_BOTH) {
            put_word(out, "\n    access: ", kwit_access_names[ribbon->access]);
        }
        put_road(out, source, i, "    ");
    }
    kwit_put(out, "\n");
}

kwit_status kwit_track_write(const kwit_track *track, kwit_sink sink, kwit_error *error) {
    if (!track) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "there is no track to write; check that it loaded");
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_writer out = {sink, false};
    put_track(&out, track->source);
    kwit_float_mode_leave(mode);
    return kwit_writer_end(&out, error);
}
