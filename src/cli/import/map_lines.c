#include "cli/import/map_lines.h"

#include "cli/import/globe.h"
#include "cli/import/road.h"
#include "line/precise.h"

#define SAME_PLACE 1.0 /* m between the ends of two lines that meet */

typedef struct piece {
    int32_t line;
    bool backwards;
} piece;

/* The pieces from `first` to `last` are the road. It grows both ways from the middle of the array. */
typedef struct chain {
    const cli_import *in;
    const cli_map_line *lines;
    int32_t line_count;
    kwit_vec3 ends[CLI_MOST_MAP_LINES][2]; /* m, by line */
    bool used[CLI_MOST_MAP_LINES];
    piece pieces[2 * CLI_MOST_MAP_LINES];
    int32_t first, last;
} chain;

/* Near enough to tell which line is the longest, wherever on the globe they are. */
static double rough_length(cli_points line) {
    double length = 0;
    for (int32_t i = 1; i < line.count; i++) {
        kwit_vec3 step = d3_sub(line.items[i].at, line.items[i - 1].at);
        double east = remainder(step.x, 360.0) * cos(line.items[i].at.y * KWIT_PI / 180.0);
        length += sqrt(east * east + step.y * step.y);
    }
    return length;
}

static int32_t longest_line(const cli_map_line *lines, int32_t count) {
    int32_t longest = 0;
    double most = 0;
    for (int32_t i = 0; i < count; i++) {
        double length = rough_length(lines[i].points);
        if (length > most) {
            most = length;
            longest = i;
        }
    }
    return longest;
}

static kwit_vec3 degrees_at_end(const cli_map_line *line, int end) {
    return line->points.items[end ? line->points.count - 1 : 0].at;
}

static bool find_ends(chain *c, int32_t longest) {
    for (int32_t i = 0; i < 2 * c->line_count; i++) {
        if (!cli_is_on_globe(degrees_at_end(&c->lines[i / 2], i % 2))) {
            return cli_project_points(c->in, c->lines[i / 2].points); /* which says so */
        }
    }
    cli_map map = cli_map_make(cli_globe_place(degrees_at_end(&c->lines[longest], 0)));
    for (int32_t i = 0; i < 2 * c->line_count; i++) {
        kwit_vec3 *end = &c->ends[i / 2][i % 2];
        *end = degrees_at_end(&c->lines[i / 2], i % 2);
        (void)cli_map_project(&map, end);
        end->z = 0;
    }
    return true;
}

static bool meet(kwit_vec3 a, kwit_vec3 b) {
    return d3_length(d3_sub(a, b)) < SAME_PLACE;
}

static piece outer_piece(const chain *c, int end) {
    return c->pieces[end ? c->last : c->first];
}

static kwit_vec3 chain_end(const chain *c, int end) {
    piece outer = outer_piece(c, end);
    return c->ends[outer.line][end != outer.backwards];
}

static bool is_closed(const chain *c) {
    return meet(chain_end(c, 0), chain_end(c, 1));
}

static bool refuse_fork(const chain *c, int end) {
    piece outer = outer_piece(c, end);
    kwit_vec3 at = degrees_at_end(&c->lines[outer.line], end != outer.backwards);
    return kwit_fail(c->in->loader, KWIT_BAD_FILE, (kwit_origin){c->in->file, 0, 0},
                     "the lines fork at latitude %.9g, longitude %.9g; remove those that are not the road, "
                     "such as a pit lane",
                     at.y, at.x);
}

/* At the chain's start (0) or its end (1). */
static bool extend(chain *c, int end) {
    while (!is_closed(c)) {
        piece next = {-1, false};
        for (int32_t i = 0; i < c->line_count; i++) {
            bool starts_here = meet(c->ends[i][0], chain_end(c, end));
            if (c->used[i] || starts_here == meet(c->ends[i][1], chain_end(c, end))) {
                continue;
            }
            if (next.line >= 0) {
                return refuse_fork(c, end);
            }
            next = (piece){i, starts_here != (end == 1)};
        }
        if (next.line < 0) {
            break;
        }
        c->used[next.line] = true;
        c->pieces[end ? ++c->last : --c->first] = next;
    }
    return true;
}

/* A loop starts with the piece that comes first in the file. */
static bool gather(const chain *c, cli_map_line *road) {
    const piece *pieces = c->pieces + c->first;
    int32_t count = c->last - c->first + 1;
    int32_t start = 0;
    size_t total = 0;
    for (int32_t k = 0; k < count; k++) {
        total += (size_t)c->lines[pieces[k].line].points.count;
        road->lacks_heights |= c->lines[pieces[k].line].lacks_heights;
        start = is_closed(c) && pieces[k].line < pieces[start].line ? k : start;
    }
    if (!cli_points_reserve(c->in, &road->points, total)) {
        return false;
    }
    for (int32_t k = 0; k < count; k++) {
        piece part = pieces[(start + k) % count];
        cli_points from = c->lines[part.line].points;
        for (int32_t i = k > 0; i < from.count; i++) {
            road->points.items[road->points.count++] = from.items[part.backwards ? from.count - 1 - i : i];
        }
    }
    return true;
}

static bool join_lines(const cli_import *in, const cli_map_line *lines, int32_t count, cli_map_line *road) {
    chain *c = kwit_loader_take(in->loader, &in->loader->scratch, 1, sizeof *c);
    if (!c) {
        return false;
    }
    int32_t longest = longest_line(lines, count);
    c->in = in;
    c->lines = lines;
    c->line_count = count;
    c->first = c->last = CLI_MOST_MAP_LINES;
    c->pieces[c->first] = (piece){longest, false};
    c->used[longest] = true;
    *road = lines[longest];
    if (!find_ends(c, longest) || !extend(c, 1) || !extend(c, 0) || !gather(c, road)) {
        return false;
    }
    int32_t left_out = count - (c->last - c->first + 1);
    if (left_out > 0) {
        kwit_warn(in->loader, (kwit_origin){in->file, 0, 0},
                  "the longest line is taken as the road, and %d other%s left out; if that is the wrong one, "
                  "remove it",
                  (int)left_out, left_out == 1 ? " is" : "s are");
    }
    return true;
}

static void flatten(cli_points points) {
    for (int32_t i = 0; i < points.count; i++) {
        points.items[i].at.z = 0;
    }
}

bool cli_road_from_map(const cli_import *in, cli_map_line *lines, int32_t count, const char *what) {
    cli_map_line road;
    if (!join_lines(in, lines, count, &road)) {
        return false;
    }
    if (road.lacks_heights) {
        flatten(road.points);
        flatten(road.hole);
    }
    in->source->name = road.name && *road.name ? road.name : in->source->name;
    float width = in->options.width > 0 ? in->options.width : road.width;
    if (road.hole.count == 0 && width <= 0) {
        return cli_refuse_widthless(in, (kwit_origin){in->file, 0, 0}, what);
    }
    if (!cli_project_points(in, road.points) || !cli_project_points(in, road.hole)) {
        return false;
    }
    return road.hole.count > 0 ? cli_road_from_rings(in, road.points, road.hole)
                               : cli_road_from_line(in, road.points, width);
}
