#include "cli/import/import.h"

bool cli_points_reserve(const cli_import *in, cli_points *points, size_t most) {
    *points =
        (cli_points){kwit_loader_take(in->loader, &in->loader->scratch, most, sizeof *points->items), 0};
    return points->items != NULL;
}

bool cli_refuse_widthless(const cli_import *in, kwit_origin at, const char *what) {
    return kwit_fail(in->loader, KWIT_BAD_FILE, at,
                     "%s has no widths; give the road one in metres, as in 'kartwit track FILE --width 10 "
                     "--yaml road.yaml'",
                     what);
}
