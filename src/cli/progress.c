/* The progress bar. */
#include "cli/cli.h"
#include "cli/system.h"

#include <string.h>

enum {
    BAR_WIDTH = 30 /* characters */
};

void cli_progress(const char *label, double fraction) {
    static int shown = -1, shown_width, terminal = -1;
    int percent = 0; /* -1 clears the bar */
    if (fraction >= 1)
        percent = -1;
    else if (fraction > 0)
        percent = (int)(fraction * 100);
    if (terminal < 0)
        terminal = cli_is_terminal(stderr);
    if (!terminal || percent == shown)
        return;
    shown = percent;
    int width = 0;
    fputc('\r', stderr);
    if (percent >= 0) {
        char bar[BAR_WIDTH + 1] = {0};
        memset(bar, '#', (size_t)(percent * BAR_WIDTH / 100));
        width = fprintf(stderr, "%s [%-*s] %d%%", label, BAR_WIDTH, bar, percent);
    }
    /* Spaces rub out the rest of the last bar, since a Windows console may not know escape codes. */
    fprintf(stderr, "%*s%s", shown_width > width ? shown_width - width : 0, "", percent < 0 ? "\r" : "");
    shown_width = width;
}
