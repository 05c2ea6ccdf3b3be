/* Centre lines: spacing them evenly, smoothing them and giving them frames. */
#include "track/build.h"

#include <string.h>

enum {
    FEWEST_STATIONS = 12
};

/* Past an open end, the path runs straight on. */
static kwit_v3 path_at(const kwit_path *path, int32_t i) {
    int32_t inside = kwit_index_around(i, path->count, path->closed);
    kwit_v3 at = path->nodes[inside].at;
    if (path->closed || inside == i) {
        return at;
    }
    kwit_v3 inward = v3_sub(path->nodes[i < 0 ? 1 : inside - 1].at, at);
    return v3_move(at, inward, (float)(i < 0 ? i : inside - i));
}

/* The cubic through four evenly spaced points, between the middle two. */
static kwit_v3 cubic(kwit_v3 before, kwit_v3 a, kwit_v3 b, kwit_v3 after, float t) {
    kwit_v3 along = v3_sub(b, a);
    kwit_v3 bend_a = v3_sub(along, v3_sub(a, before));
    kwit_v3 bend_b = v3_sub(v3_sub(after, b), along);
    kwit_v3 bend = v3_move(v3_scale(bend_a, 2.0f - t), bend_b, 1.0f + t);
    return v3_add(a, v3_move(v3_scale(along, t), bend, t * (t - 1.0f) / 6.0f));
}

static float path_step(const kwit_path *path, int32_t i) {
    return v3_length(v3_sub(path->nodes[i + 1].at, path->nodes[i].at));
}

static double path_length(const kwit_path *path) {
    double length = 0;
    for (int32_t i = 0; i < path->count; i++) {
        length += path_step(path, i);
    }
    return length;
}

bool kwit_path_resample(kwit_builder *builder, const kwit_path *from, float spacing, bool curved,
                        kwit_path *to) {
    double length = path_length(from);
    /* Rounding at an odd fraction keeps round lengths off the boundary, where scale would tip the count. */
    int32_t count = kwit_maxi((int32_t)(length / spacing + 0.53), FEWEST_STATIONS);
    kwit_node *nodes = kwit_build_scratch(builder, (size_t)count + 1, sizeof *nodes);
    if (!nodes) {
        return false;
    }
    int32_t span = 0;
    double start = 0;
    for (int32_t i = 0; i < count; i++) {
        double distance = length * i / count;
        while (span + 1 < from->count && start + path_step(from, span) <= distance) {
            start += path_step(from, span++);
        }
        const kwit_node *a = &from->nodes[span];
        float t = kwit_clampf((float)(distance - start) / path_step(from, span), 0.0f, 1.0f);
        nodes[i].at = curved ? cubic(path_at(from, span - 1), a->at, a[1].at, path_at(from, span + 2), t)
                             : v3_lerp(a->at, a[1].at, t);
        nodes[i].up = v3_lerp(a->up, a[1].up, t);
        nodes[i].mark = kwit_lerpf(a->mark, a[1].mark, t);
    }
    nodes[count] = from->nodes[from->count];
    *to = (kwit_path){nodes, count, from->closed};
    return true;
}

static kwit_v3 relaxed(kwit_v3 before, kwit_v3 at, kwit_v3 after, float weight) {
    return v3_move(at, v3_add(v3_sub(before, at), v3_sub(after, at)), 0.25f * weight);
}

static void close_path(kwit_path *path) {
    if (path->closed) {
        path->nodes[path->count].at = path->nodes[0].at;
        path->nodes[path->count].up = path->nodes[0].up;
    }
}

void kwit_path_relax(kwit_path *path, const float *weights) {
    kwit_node *nodes = path->nodes;
    kwit_node before = nodes[path->closed ? path->count - 1 : 0];
    for (int32_t i = !path->closed; i < path->count; i++) {
        kwit_node old = nodes[i];
        nodes[i].at = relaxed(before.at, old.at, nodes[i + 1].at, weights[i]);
        nodes[i].up = relaxed(before.up, old.up, nodes[i + 1].up, weights[i]);
        before = old;
    }
    close_path(path);
}

/* Blurring shrinks a bend, so what one blur takes away is added before the blur that counts. */
bool kwit_path_smooth(kwit_builder *builder, kwit_path *path, const float *weights, int32_t passes) {
    kwit_path blurred = *path;
    blurred.nodes = kwit_build_scratch(builder, (size_t)path->count + 1, sizeof *path->nodes);
    if (!blurred.nodes) {
        return false;
    }
    memcpy(blurred.nodes, path->nodes, ((size_t)path->count + 1) * sizeof *path->nodes);
    for (int32_t pass = 0; pass < passes; pass++) {
        kwit_path_relax(&blurred, weights);
    }
    for (int32_t i = 0; i <= path->count; i++) {
        kwit_node *node = &path->nodes[i];
        node->at = v3_add(node->at, v3_sub(node->at, blurred.nodes[i].at));
        node->up = v3_add(node->up, v3_sub(node->up, blurred.nodes[i].up));
    }
    for (int32_t pass = 0; pass < passes; pass++) {
        kwit_path_relax(path, weights);
    }
    return true;
}

/* The second derivative by distance. */
static kwit_v3 path_bend(const kwit_path *path, int32_t i) {
    if (!path->closed) {
        i = kwit_mini(kwit_maxi(i, 1), path->count - 1);
    }
    kwit_v3 in = v3_sub(path_at(path, i), path_at(path, i - 1));
    kwit_v3 out = v3_sub(path_at(path, i + 1), path_at(path, i));
    float step = 0.5f * (v3_length(in) + v3_length(out));
    kwit_v3 turn = v3_sub(v3_unit(out, v3(0, 0, 0)), v3_unit(in, v3(0, 0, 0)));
    return step > 0 ? v3_scale(turn, 1.0f / step) : turn;
}

kwit_station kwit_path_station(const kwit_path *path, int32_t index) {
    kwit_station station = {.centre = path->nodes[index].at};
    station.forward = v3_unit(v3_sub(path_at(path, index + 1), path_at(path, index - 1)), v3(1, 0, 0));
    kwit_v3 level = v3_unit(v3_cross(v3(0, 0, 1), station.forward), v3(0, 1, 0));
    station.left = v3_unit(v3_cross(path->nodes[index].up, station.forward), level);
    station.up = v3_cross(station.forward, station.left);
    kwit_v3 bend = path_bend(path, index);
    station.curvature = v3_dot(bend, station.left);
    station.dip = v3_dot(bend, station.up);
    return station;
}

bool kwit_path_draft(kwit_builder *builder, const kwit_path *path, kwit_arena *arena, kwit_draft *draft) {
    draft->stations = kwit_loader_take(builder->loader, arena, (size_t)path->count + 1, sizeof(kwit_station));
    draft->points = kwit_build_scratch(builder, (size_t)path->count + 1, sizeof(float));
    if (!draft->stations || !draft->points) {
        return false;
    }
    float spacing = (float)(path_length(path) / path->count);
    draft->strip = (kwit_strip){.stations = draft->stations,
                                .count = path->count,
                                .spacing = spacing,
                                .per_metre = 1.0f / spacing,
                                .length = spacing * (float)path->count,
                                .closed = path->closed};
    for (int32_t i = 0; i <= path->count; i++) {
        draft->stations[i] = kwit_path_station(path, i);
        draft->stations[i].distance = spacing * (float)i;
        draft->stations[i].progress = spacing * (float)i;
    }
    return true;
}

kwit_node kwit_strip_node(const kwit_strip *strip, float distance) {
    kwit_cursor at = kwit_strip_cursor(strip, distance);
    const kwit_station *a = &strip->stations[at.index];
    kwit_v3 before = kwit_strip_point(strip, (float)(at.index - 1) * strip->spacing, 0);
    kwit_v3 after = kwit_strip_point(strip, (float)(at.index + 2) * strip->spacing, 0);
    return (kwit_node){cubic(before, a->centre, a[1].centre, after, at.t), v3_lerp(a->up, a[1].up, at.t),
                       distance};
}
