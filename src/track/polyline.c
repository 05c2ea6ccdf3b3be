/* Centre lines: spacing them evenly, smoothing them and giving them frames. */
#include "track/build.h"

#include <string.h>

/* An odd rounding, so that a round length is never on the boundary between two counts of vertices, where a
 * change of scale could tip it. */
#define COUNT_ROUNDING 0.53

enum {
    FEWEST_STATIONS = 12
};

/* Past an open end, the polyline runs straight on. */
static kwit_v3 polyline_at(const kwit_polyline *polyline, int32_t i) {
    int32_t inside = kwit_index_around(i, polyline->count, polyline->closed);
    kwit_v3 at = polyline->vertices[inside].at;
    if (polyline->closed || inside == i) {
        return at;
    }
    kwit_v3 inward = v3_sub(polyline->vertices[i < 0 ? 1 : inside - 1].at, at);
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

static float polyline_step(const kwit_polyline *polyline, int32_t i) {
    return v3_length(v3_sub(polyline->vertices[i + 1].at, polyline->vertices[i].at));
}

static double polyline_length(const kwit_polyline *polyline) {
    double length = 0;
    for (int32_t i = 0; i < polyline->count; i++) {
        length += polyline_step(polyline, i);
    }
    return length;
}

bool kwit_polyline_resample(kwit_builder *builder, const kwit_polyline *from, float spacing, bool curved,
                            kwit_polyline *to) {
    double length = polyline_length(from);
    KWIT_ASSERT(from->count >= 1);
    int32_t count = kwit_maxi((int32_t)(length / spacing + COUNT_ROUNDING), FEWEST_STATIONS);
    kwit_vertex *vertices = kwit_build_scratch(builder, (size_t)count + 1, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    int32_t span = 0;
    double start = 0;
    for (int32_t i = 0; i < count; i++) {
        double distance = length * i / count;
        while (span + 1 < from->count && start + polyline_step(from, span) <= distance) {
            start += polyline_step(from, span++);
        }
        const kwit_vertex *a = &from->vertices[span];
        float t = kwit_clampf((float)(distance - start) / polyline_step(from, span), 0.0f, 1.0f);
        if (curved) {
            vertices[i].at =
                cubic(polyline_at(from, span - 1), a->at, a[1].at, polyline_at(from, span + 2), t);
        } else {
            vertices[i].at = v3_lerp(a->at, a[1].at, t);
        }
        vertices[i].up = v3_lerp(a->up, a[1].up, t);
        vertices[i].mark = kwit_lerpf(a->mark, a[1].mark, t);
    }
    vertices[count] = from->vertices[from->count];
    *to = (kwit_polyline){vertices, count, from->closed};
    return true;
}

static kwit_v3 relaxed(kwit_v3 before, kwit_v3 at, kwit_v3 after, float weight) {
    return v3_move(at, v3_add(v3_sub(before, at), v3_sub(after, at)), 0.25f * weight);
}

static void close_polyline(kwit_polyline *polyline) {
    if (polyline->closed) {
        polyline->vertices[polyline->count].at = polyline->vertices[0].at;
        polyline->vertices[polyline->count].up = polyline->vertices[0].up;
    }
}

void kwit_polyline_relax(kwit_polyline *polyline, const float *weights) {
    kwit_vertex *vertices = polyline->vertices;
    kwit_vertex before = vertices[polyline->closed ? polyline->count - 1 : 0];
    for (int32_t i = !polyline->closed; i < polyline->count; i++) {
        kwit_vertex old = vertices[i];
        vertices[i].at = relaxed(before.at, old.at, vertices[i + 1].at, weights[i]);
        vertices[i].up = relaxed(before.up, old.up, vertices[i + 1].up, weights[i]);
        before = old;
    }
    close_polyline(polyline);
}

/* Blurring shrinks a bend. So a trial blur measures the shrinkage, and that much is added before the real
 * blur. */
bool kwit_polyline_smooth(kwit_builder *builder, kwit_polyline *polyline, const float *weights,
                          int32_t passes) {
    kwit_polyline blurred = *polyline;
    blurred.vertices = kwit_build_scratch(builder, (size_t)polyline->count + 1, sizeof *polyline->vertices);
    if (!blurred.vertices) {
        return false;
    }
    memcpy(blurred.vertices, polyline->vertices, ((size_t)polyline->count + 1) * sizeof *polyline->vertices);
    for (int32_t pass = 0; pass < passes; pass++) {
        kwit_polyline_relax(&blurred, weights);
    }
    for (int32_t i = 0; i <= polyline->count; i++) {
        kwit_vertex *vertex = &polyline->vertices[i];
        vertex->at = v3_add(vertex->at, v3_sub(vertex->at, blurred.vertices[i].at));
        vertex->up = v3_add(vertex->up, v3_sub(vertex->up, blurred.vertices[i].up));
    }
    for (int32_t pass = 0; pass < passes; pass++) {
        kwit_polyline_relax(polyline, weights);
    }
    return true;
}

/* The second derivative by distance. */
static kwit_v3 polyline_bend(const kwit_polyline *polyline, int32_t i) {
    if (!polyline->closed) {
        i = kwit_mini(kwit_maxi(i, 1), polyline->count - 1);
    }
    kwit_v3 in = v3_sub(polyline_at(polyline, i), polyline_at(polyline, i - 1));
    kwit_v3 out = v3_sub(polyline_at(polyline, i + 1), polyline_at(polyline, i));
    float step = 0.5f * (v3_length(in) + v3_length(out));
    kwit_v3 turn = v3_sub(v3_unit(out, v3(0, 0, 0)), v3_unit(in, v3(0, 0, 0)));
    return step > 0 ? v3_scale(turn, 1.0f / step) : turn;
}

kwit_station kwit_polyline_station(const kwit_polyline *polyline, int32_t index) {
    kwit_station station = {.centre = polyline->vertices[index].at};
    station.forward =
        v3_unit(v3_sub(polyline_at(polyline, index + 1), polyline_at(polyline, index - 1)), v3(1, 0, 0));
    kwit_v3 level = v3_unit(v3_cross(v3(0, 0, 1), station.forward), v3(0, 1, 0));
    station.left = v3_unit(v3_cross(polyline->vertices[index].up, station.forward), level);
    station.up = v3_cross(station.forward, station.left);
    kwit_v3 bend = polyline_bend(polyline, index);
    station.curvature = v3_dot(bend, station.left);
    station.dip = v3_dot(bend, station.up);
    return station;
}

bool kwit_polyline_draft(kwit_builder *builder, const kwit_polyline *polyline, kwit_arena *arena,
                         kwit_draft *draft) {
    draft->stations =
        kwit_loader_take(builder->loader, arena, (size_t)polyline->count + 1, sizeof(kwit_station));
    draft->points = kwit_build_scratch(builder, (size_t)polyline->count + 1, sizeof(float));
    if (!draft->stations || !draft->points) {
        return false;
    }
    float spacing = (float)(polyline_length(polyline) / polyline->count);
    draft->strip = (kwit_strip){.stations = draft->stations,
                                .count = polyline->count,
                                .spacing = spacing,
                                .per_metre = 1.0f / spacing,
                                .length = spacing * (float)polyline->count,
                                .closed = polyline->closed};
    for (int32_t i = 0; i <= polyline->count; i++) {
        draft->stations[i] = kwit_polyline_station(polyline, i);
        draft->stations[i].distance = spacing * (float)i;
        draft->stations[i].progress = spacing * (float)i;
    }
    return true;
}

kwit_vertex kwit_strip_vertex(const kwit_strip *strip, float distance) {
    kwit_cursor at = kwit_strip_cursor(strip, distance);
    const kwit_station *a = &strip->stations[at.index];
    kwit_v3 before = kwit_strip_point(strip, (float)(at.index - 1) * strip->spacing, 0);
    kwit_v3 after = kwit_strip_point(strip, (float)(at.index + 2) * strip->spacing, 0);
    return (kwit_vertex){cubic(before, a->centre, a[1].centre, after, at.t), v3_lerp(a->up, a[1].up, at.t),
                         distance};
}
