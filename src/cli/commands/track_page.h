/* The page on which a track is drawn. */
#ifndef KWIT_CLI_COMMANDS_TRACK_PAGE_H
#define KWIT_CLI_COMMANDS_TRACK_PAGE_H

#include "cli/commands/track_output.h"

#define CLI_PAGE_BORDER 50.0f /* px */

typedef struct cli_track_page {
    FILE *file;
    const kwit_track *track;
    const kwit_line *line;
    float west, north, scale, width, height; /* m, m, px/m, px, px */
    float slowest, fastest;                  /* m/s */
} cli_track_page;

/* px from the top left corner. */
static inline kwit_v3 cli_page_point(const cli_track_page *page, kwit_v3 p) {
    return v3(CLI_PAGE_BORDER + (p.x - page->west) * page->scale,
              CLI_PAGE_BORDER + (page->north - p.y) * page->scale, 0);
}

/* Users' text as the content of an element. */
void cli_put_svg_text(FILE *file, const char *text);
/* The names of points, branches and gates, and the distances along the main road. */
void cli_put_track_labels(const cli_track_page *page);

#endif
