/* From a reader's points to the source's main road. */
#include "cli/import/road.h"

#include "cli/import/trace.h"
#include "line/precise.h"

#define HEIGHT_REACH 30.0 /* m each way over which heights from a map or a receiver are averaged */
/* A share of a line's length; with its ends further apart it is a stage, however few its points. */
#define STAGE_GAP 0.6
#define LOG_STEP 0.25 /* road widths between the points that are kept of a log */

enum {
    HEIGHT_PASSES = 2,
    LEAST_RECORDING = 100, /* rows; fewer are waypoints that happen to have times, and are not smoothed */
};

static kwit_origin whole_file(const cli_import *in) {
    return (kwit_origin){in->file, 0, 0};
}

static bool has_enough(const cli_import *in, cli_points line) {
    return line.count >= 3 ||
           kwit_fail(in->loader, KWIT_BAD_FILE, whole_file(in),
                     "a track needs a line of at least 3 points, and this has %d; list them in driving order",
                     (int)line.count);
}

static bool set_road(const cli_import *in, cli_points line) {
    kwit_source_ribbon *road = kwit_loader_take(in->loader, &in->loader->scratch, 1, sizeof *road);
    if (!road || !has_enough(in, line)) {
        return false;
    }
    *road = (kwit_source_ribbon){
        .name = "main", .at = whole_file(in), .points = line.items, .count = line.count, .parents = {-1, -1}};
    in->source->ribbons = road;
    in->source->ribbon_count = 1;
    return true;
}

/* As a loop or a stage. Its points must have widths. */
static bool set_road_and_ends(const cli_import *in, cli_points line) {
    if (!set_road(in, line)) {
        return false;
    }
    double length = 0;
    for (int32_t i = 1; i < line.count; i++) {
        length += d3_length(d3_sub(line.items[i].at, line.items[i - 1].at));
    }
    double gap = d3_length(d3_sub(line.items[line.count - 1].at, line.items[0].at));
    if (gap <= STAGE_GAP * length) {
        kwit_source_judge_ends(in->loader, in->source, whole_file(in));
        return true;
    }
    in->source->closed = false;
    kwit_warn(in->loader, whole_file(in),
              "the last point is %.0f m from the first, so the road is a stage; for a loop, end with the "
              "first point again",
              gap);
    return true;
}

/* ---- Lines with no widths ---- */

static void set_width(cli_points line, float width) {
    for (int32_t i = 0; i < line.count; i++) {
        line.items[i].width[KWIT_LEFT] = line.items[i].width[KWIT_RIGHT] = 0.5f * width;
    }
}

typedef struct height_mark {
    double distance, sum; /* m along the road from above; the heights of the points before it */
} height_mark;

/* A loop is laid out three times over, so that the average runs on across its start. */
static void average_heights(const kwit_source_ribbon *road, int32_t rounds, height_mark *marks) {
    int32_t total = rounds * road->count;
    for (int32_t i = 0; i < total; i++) {
        kwit_vec3 at = road->points[i % road->count].at;
        kwit_vec3 step = d3_sub(road->points[(i + 1) % road->count].at, at);
        marks[i + 1] =
            (height_mark){marks[i].distance + sqrt(step.x * step.x + step.y * step.y), marks[i].sum + at.z};
    }
    int32_t first = 0;
    int32_t end = 0;
    for (int32_t i = 0; i < road->count; i++) {
        double here = marks[rounds / 2 * road->count + i].distance;
        while (marks[first].distance < here - HEIGHT_REACH) {
            first++;
        }
        while (end < total && marks[end].distance <= here + HEIGHT_REACH) {
            end++;
        }
        road->points[i].at.z = kwit_source_round((marks[end].sum - marks[first].sum) / (end - first));
    }
}

static bool smooth_heights(const cli_import *in) {
    const kwit_source_ribbon *road = in->source->ribbons;
    int32_t rounds = in->source->closed ? 3 : 1;
    height_mark *marks =
        kwit_loader_take(in->loader, &in->loader->scratch, (size_t)rounds * road->count + 1, sizeof *marks);
    for (int pass = 0; marks && pass < HEIGHT_PASSES; pass++) {
        average_heights(road, rounds, marks);
    }
    return marks != NULL;
}

static bool road_from_path(const cli_import *in, cli_points path, float width, bool recorded) {
    /* A drawn line that comes round only once is left to the builder, which keeps its points. */
    cli_tracing tracing = {
        .width = width, .least_laps = recorded ? 1 : 2, .trust_heights = !in->source->on_globe};
    if (!has_enough(in, path) || !cli_trace_lap(in, path, &tracing)) {
        return false;
    }
    cli_points line = tracing.laps > 0 ? tracing.lap : path;
    set_width(line, width);
    if (!(tracing.laps > 0 ? set_road(in, line) : set_road_and_ends(in, line))) {
        return false;
    }
    if (tracing.laps > 0) {
        in->source->ribbons->smooth = tracing.sparse;
        kwit_warn(in->loader, whole_file(in),
                  "the centre line is traced from %d whole lap%s, so it follows the driver; check it with "
                  "--svg",
                  (int)tracing.laps, tracing.laps == 1 ? "" : "s");
    }
    return !in->source->on_globe || smooth_heights(in);
}

bool cli_road_from_line(const cli_import *in, cli_points line, float width) {
    return road_from_path(in, line, width, false);
}

bool cli_road_from_log(const cli_import *in, kwit_lap_log *log) {
    cli_points path;
    if ((log->count >= LEAST_RECORDING && !kwit_log_smooth(log, in->loader)) ||
        !cli_points_reserve(in, &path, (size_t)kwit_mini(log->count, KWIT_MAX_TRACK_POINTS))) {
        return false;
    }
    for (const kwit_log_row *row = log->rows; row < log->rows + log->count; row++) {
        kwit_origin place = {in->file, row->line, 1};
        kwit_vec3 at = {kwit_source_round(row->position.x), kwit_source_round(row->position.y),
                        log->has_height ? kwit_source_round(row->position.z) : 0.0};
        if (d3_length(at) > KWIT_MAX_COORDINATE) {
            return kwit_fail(in->loader, KWIT_BAD_FILE, place,
                             "this position is over %g m from the origin; correct or remove it",
                             KWIT_MAX_COORDINATE);
        }
        kwit_vec3 step = d3_sub(at, path.items[kwit_maxi(path.count - 1, 0)].at);
        step.z = in->source->on_globe ? 0.0 : step.z;
        if (path.count > 0 && d3_length(step) < LOG_STEP * in->options.width) {
            continue;
        }
        if (path.count == KWIT_MAX_TRACK_POINTS) {
            return kwit_fail(in->loader, KWIT_OVER_LIMIT, place,
                             "the log passes over %d places; cut it down to a few laps",
                             KWIT_MAX_TRACK_POINTS);
        }
        path.items[path.count++].at = at;
    }
    if (path.count < 3) {
        return kwit_fail(
            in->loader, KWIT_BAD_FILE, whole_file(in),
            "the log moves less than the road is wide; if its positions are in degrees, name the "
            "columns latitude and longitude");
    }
    return road_from_path(in, path, in->options.width, true);
}

/* ---- Borders ---- */

bool cli_road_from_borders(const cli_import *in, cli_points left, cli_points right) {
    if (!has_enough(in, left) || !has_enough(in, right)) {
        return false;
    }
    double width = INFINITY;
    for (int32_t i = 0; i < right.count; i++) {
        width = fmin(width, d3_length(d3_sub(right.items[i].at, left.items[0].at)));
    }
    set_width(left, (float)width); /* the scale by which its ends are judged */
    return set_road_and_ends(in, left) &&
           kwit_source_join_edges(in->loader, in->source, 0, right.items, right.count);
}

static bool runs_anticlockwise(cli_points ring) {
    double area = 0;
    for (int32_t i = 1; i + 1 < ring.count; i++) {
        kwit_vec3 first = ring.items[0].at;
        area += d3_cross(d3_sub(ring.items[i].at, first), d3_sub(ring.items[i + 1].at, first)).z;
    }
    return area > 0;
}

/* The road runs the way that the outer ring does. The left border sets the direction, so an inner ring that
 * runs against the outer one is turned round. */
bool cli_road_from_rings(const cli_import *in, cli_points outer, cli_points inner) {
    if (!runs_anticlockwise(outer)) {
        return cli_road_from_borders(in, outer, inner);
    }
    bool turn = !runs_anticlockwise(inner);
    for (int32_t i = 0, k = inner.count - 1; turn && i < k; i++, k--) {
        kwit_source_point point = inner.items[i];
        inner.items[i] = inner.items[k];
        inner.items[k] = point;
    }
    return cli_road_from_borders(in, inner, outer);
}
