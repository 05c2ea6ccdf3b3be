#include "cli/import/axes.h"

#include "line/precise.h"

/* A road stands if its extent in z is over these times its extents in y and in x. */
#define STANDING_OVER_Y 2.0
#define STANDING_OVER_X 0.1

void cli_box_add(cli_box *box, kwit_vec3 point) {
    box->low = (kwit_vec3){fmin(box->low.x, point.x), fmin(box->low.y, point.y), fmin(box->low.z, point.z)};
    box->high =
        (kwit_vec3){fmax(box->high.x, point.x), fmax(box->high.y, point.y), fmax(box->high.z, point.z)};
}

cli_box cli_box_of(cli_points points) {
    cli_box box = CLI_EMPTY_BOX;
    for (int32_t i = 0; i < points.count; i++) {
        cli_box_add(&box, points.items[i].at);
    }
    return box;
}

bool cli_box_stands(cli_box box) {
    kwit_vec3 size = d3_sub(box.high, box.low);
    return size.z > STANDING_OVER_Y * size.y && size.z > STANDING_OVER_X * size.x;
}

kwit_axes cli_choose_axes(const cli_import *in, bool stands) {
    if (in->options.has_axes) {
        return in->options.axes;
    }
    if (!stands) {
        return KWIT_AXES_Z_UP;
    }
    kwit_warn(in->loader, (kwit_origin){in->file, 0, 0},
              "y looks like the height, so the points are read with y up and z south, as in Godot; say which "
              "with --axes y-up, or with --axes unity if that mirrors the road");
    return KWIT_AXES_Y_UP;
}

void cli_turn_points(cli_points points, kwit_axes axes) {
    for (int32_t i = 0; i < points.count; i++) {
        points.items[i].at = kwit_axes_in(axes, points.items[i].at);
    }
}
