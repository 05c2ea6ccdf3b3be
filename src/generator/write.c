/* A generated circuit as a YAML track. */
#include "generator/circuit.h"

#include "base/assert.h"
#include "base/format.h"

#define LARGE_SCALE 2.0f    /* the factor on every position of a large circuit */
#define ESCAPE_RUN_OFF 7.0f /* m on the outside of a hairpin */

typedef struct writer {
    char *text;
    size_t length;
    float scale;
} writer;

KWIT_PRINTF(2) static void put(writer *w, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    w->length += kwit_vformat(w->text + w->length, GEN_MOST_TEXT - w->length, format, arguments);
    va_end(arguments);
    KWIT_ASSERT(w->length + 1 < GEN_MOST_TEXT);
}

/* Rounded here, since C libraries differ in how they print a tie. */
static double rounded(float value, double step) {
    return step * floor(value / step + 0.5);
}

static void put_position(writer *w, kwit_v3 at) {
    at = v3_scale(at, w->scale);
    put(w, "[%.3f, %.3f, %.3f]", rounded(at.x, 0.001), rounded(at.y, 0.001), rounded(at.z, 0.001));
}

static void put_points(writer *w, const gen_circuit *circuit) {
    put(w, "points:\n");
    for (const gen_point *p = circuit->points; p < circuit->points + circuit->count; p++) {
        put(w, "  - {at: ");
        put_position(w, p->at);
        put(w, ", width: %.1f, bank: %d}\n", rounded(p->width, 0.1), (int)p->bank);
    }
}

/* Hairpins get room to overshoot, and sweepers have no wall on their outside. */
static void put_bend_section(writer *w, const gen_point *first, int32_t from, int32_t to) {
    const char *outside = first->curvature > 0.0f ? "right" : "left";
    if (first->bend == GEN_HAIRPIN) {
        put(w, "  - {from: %d, to: %d, %s_run_off: %d}\n", from, to, outside, (int)ESCAPE_RUN_OFF);
    } else if (first->bend == GEN_SWEEPER) {
        put(w, "  - {from: %d, to: %d, %s_edge: open}\n", from, to, outside);
    }
}

static void put_sections(writer *w, const gen_circuit *circuit) {
    put(w, "sections:\n");
    int32_t from = 0;
    for (int32_t i = 1; i < circuit->count; i++) {
        if (circuit->points[i].bend != circuit->points[from].bend) {
            put_bend_section(w, &circuit->points[from], from, i);
            from = i;
        }
    }
    const gen_jump *jump = &circuit->jump;
    if (jump->landing > 0) {
        put(w, "  - {from: %d, to: %d, edge: drop, run_off: 1}\n", jump->lip - 1, jump->landing + 1);
        put(w, "  - {from: %d, to: %d, jump_speed: %d}\n", jump->lip, jump->landing, (int)jump->speed);
    }
}

static void put_spots(writer *w, const gen_circuit *circuit) {
    put(w, "spots:\n");
    for (const gen_spot *spot = circuit->spots; spot < circuit->spots + circuit->spot_count; spot++) {
        if (spot->boxes > 0) {
            put(w, "  - {tag: item_box, point: %d, row: %d}\n", spot->point, spot->boxes);
        } else {
            put(w, "  - {tag: boost_pad, point: %d, offset: %.1f, radius: 1.5}\n", spot->point,
                rounded(spot->offset, 0.1));
        }
    }
}

static void put_shortcut(writer *w, const gen_shortcut *cut) {
    static const char *const NAMES[] = {[GEN_ROUGH] = "gravel", [GEN_GATED] = "yard", [GEN_NARROW] = "alley"};
    put(w,
        "  - name: %s\n    width: %d\n    run_off: 0.5\n    forks_from: main\n    joins: main\n    points:\n",
        NAMES[cut->kind], (int)cut->width);
    for (int32_t i = 0; i < GEN_SHORTCUT_POINTS; i++) {
        put(w, "      - ");
        put_position(w, cut->points[i]);
        put(w, "\n");
    }
    if (cut->kind == GEN_ROUGH) {
        put(w, "    sections:\n      - {from: %.1f, to: %.1f, speed: 0.25, grip: 0.85}\n",
            rounded(cut->rough_from, 0.1), rounded(cut->rough_to, 0.1));
    } else if (cut->kind == GEN_GATED) {
        put(w, "    gates:\n      - {name: yard gate, from: %d, open: %d, shut: %d, phase: %d}\n",
            cut->first_clear, (int)cut->open, (int)cut->shut, (int)cut->phase);
    }
}

size_t gen_write_yaml(char *text, const gen_circuit *circuit, gen_recipe recipe) {
    writer w = {.text = text, .scale = recipe.features & GEN_LARGE ? LARGE_SCALE : 1.0f};
    char name[GEN_NAME_BYTES];
    gen_print_name(name, recipe);
    put(&w, "kartwit: 1\nname: \"%s\"\nrun_off: %.1f\n", name, rounded(circuit->run_off, 0.5));
    put_points(&w, circuit);
    put_sections(&w, circuit);
    put_spots(&w, circuit);
    if (circuit->shortcut_count > 0) {
        put(&w, "branches:\n");
    }
    for (int32_t i = 0; i < circuit->shortcut_count; i++) {
        put_shortcut(&w, &circuit->shortcuts[i]);
    }
    return w.length;
}
