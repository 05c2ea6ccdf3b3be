/* A picture of every curve. Each row's example is loaded as a designer's file would be, and sampled. */
#include "cli/docs/pages.h"
#include "utility/kernel/curve.h"
#include "utility/run/blackboard.h"

/* In pixels, but for the counts. */
enum {
    COLUMNS = 4,
    SAMPLES = 120,
    CELL_WIDTH = 220,
    CELL_HEIGHT = 180,
    PLOT_WIDTH = 180,
    PLOT_HEIGHT = 120,
    PLOT_LEFT = 24,
    PLOT_TOP = 36,
};

static bool draw_curve(FILE *out, int index) {
    const kwit_curve_row *row = &kwit_curves[index];
    char text[256];
    size_t length = kwit_format(text, sizeof text, "kartwit: 1\nactions: {a: {score: {value: 0, curve: %s}}}",
                                row->example);
    kwit_error error;
    kwit_behaviour *behaviour = kwit_behaviour_parse(row->name, text, length, NULL, &error);
    if (!behaviour)
        return cli_error("%s", error.text);
    fprintf(out, "<g transform=\"translate(%d %d)\">\n<text class=\"name\" y=\"-10\">%s</text>\n",
            index % COLUMNS * CELL_WIDTH + PLOT_LEFT, index / COLUMNS * CELL_HEIGHT + PLOT_TOP, row->name);
    fprintf(out, "<path class=\"grid\" d=\"M0 0H%dV%dH0ZM%d 0V%dM0 %dH%d\"/>\n", PLOT_WIDTH, PLOT_HEIGHT,
            PLOT_WIDTH / 2, PLOT_HEIGHT, PLOT_HEIGHT / 2, PLOT_WIDTH);
    fprintf(out,
            "<text x=\"-12\" y=\"8\">1</text><text x=\"-12\" y=\"%d\">0</text><text x=\"%d\" "
            "y=\"%d\">1</text>\n<polyline points=\"",
            PLOT_HEIGHT + 12, PLOT_WIDTH - 5, PLOT_HEIGHT + 14);
    for (int i = 0; i <= SAMPLES; i++) {
        float x = (float)i / SAMPLES,
              y = kwit_blackboard_curve((kwit_blackboard){0}, &behaviour->nodes[0].curve, x);
        fprintf(out, "%s%.1f,%.1f", i ? " " : "", (double)x * PLOT_WIDTH, (1.0 - y) * PLOT_HEIGHT);
    }
    fputs("\"/>\n</g>\n", out);
    kwit_behaviour_destroy(behaviour);
    return true;
}

bool cli_write_curve_sheet(FILE *out, const kwit_vocabulary *vocabulary) {
    (void)vocabulary;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\">\n"
            "<style>text{font:11px sans-serif;fill:#666}.name{font:bold 13px monospace;fill:#222}"
            ".grid{fill:none;stroke:#ddd}polyline{fill:none;stroke:#1769aa;stroke-width:2;stroke-linejoin:"
            "round}</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            COLUMNS * CELL_WIDTH, (KWIT_CURVE_KINDS + COLUMNS - 1) / COLUMNS * CELL_HEIGHT);
    bool ok = true;
    for (int i = 0; ok && i < KWIT_CURVE_KINDS; i++)
        ok = draw_curve(out, i);
    fputs("</svg>\n", out);
    return ok;
}
