/* Reading, measuring and respacing a line of knots. */
#include "track/knots.h"

#include <stdlib.h>
#include <string.h>

#define SAME_POINT 1e-4f /* road widths within which a point repeats the one before */
#define CROWDED 0.02f    /* road widths; between points this close, rounding swamps the direction */

enum {
    FEWEST_EVEN = 12,    /* spans in a line that has been respaced */
    HEADING_KNOTS = 256, /* the most that a heading looks through, where a vehicle stood still */
};

static kwit_knot *take(const kwit_knots *line, int32_t count) {
    return kwit_loader_take(line->loader, &line->loader->scratch, (size_t)count + 1, sizeof(kwit_knot));
}

static kwit_v3 relative(kwit_vec3 at, kwit_vec3 origin) {
    return v3((float)(at.x - origin.x), (float)(at.y - origin.y), (float)(at.z - origin.z));
}

/* Whether a knot adds nothing between the last one and the point after it. */
static bool is_crowded(const kwit_knots *line, const kwit_knot *last, const kwit_knot *k, kwit_v3 after) {
    float change = fabsf(k->width[0] - last->width[0]) + fabsf(k->width[1] - last->width[1]);
    float gaps = v3_length(v3_sub(k->at, last->at)) + v3_length(v3_sub(after, k->at));
    return gaps + change < CROWDED * line->width;
}

bool kwit_knots_read(kwit_knots *line, const kwit_source_point *points, int32_t count, kwit_vec3 origin) {
    kwit_knot *items = take(line, count);
    if (!items) {
        return false;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < count + line->closed; i++) {
        const kwit_source_point *p = &points[i % count];
        kwit_knot next = {.at = relative(p->at, origin),
                          .up = v3_unit(p->up, v3(0, 0, 0)),
                          .across = v3_unit(p->across, v3(0, 0, 0)),
                          .width = {p->width[0], p->width[1]},
                          .bank = p->bank * KWIT_DEGREE,
                          .point = (float)i};
        if (kept > 0 && i + 1 < count &&
            is_crowded(line, &items[kept - 1], &next, relative(p[1].at, origin))) {
            continue;
        }
        if (kept == 0 || v3_length(v3_sub(next.at, items[kept - 1].at)) > SAME_POINT * line->width) {
            items[kept++] = next;
        } else if (i == count) {
            items[kept - 1] = next;
        }
    }
    line->items = items;
    line->count = kept - 1;
    return line->count >= (line->closed ? 3 : 1) ||
           kwit_fail(line->loader, KWIT_BAD_FILE, line->origin,
                     "'%s' has too few distinct points; give it at least %d", line->name,
                     line->closed ? 3 : 2);
}

bool kwit_knots_detach(kwit_knots *line) {
    kwit_knot *items = take(line, line->count);
    if (!items) {
        return false;
    }
    line->items = memcpy(items, line->items, ((size_t)line->count + 1) * sizeof *items);
    return true;
}

void kwit_knots_close(kwit_knots *line) {
    if (line->closed) {
        float end = line->items[line->count].point;
        line->items[line->count] = line->items[0];
        line->items[line->count].point = end;
    }
}

void kwit_knots_flip(kwit_knots *line) {
    for (int32_t i = 0, j = line->count; i < j; i++, j--) {
        kwit_knot first = line->items[i];
        line->items[i] = line->items[j];
        line->items[j] = first;
    }
}

kwit_knot kwit_knot_between(const kwit_knot *a, const kwit_knot *b, float t) {
    kwit_knot k = {
        .at = v3_lerp(a->at, b->at, t),
        .width = {kwit_lerpf(a->width[0], b->width[0], t), kwit_lerpf(a->width[1], b->width[1], t)},
        .bank = kwit_lerpf(a->bank, b->bank, t),
        .point = kwit_lerpf(a->point, b->point, t),
        .noisy = a->noisy || b->noisy};
    if (!kwit_is_zero(a->up) || !kwit_is_zero(b->up)) {
        kwit_v3 level = v3(0, 0, 1);
        k.up = v3_lerp(kwit_is_zero(a->up) ? level : a->up, kwit_is_zero(b->up) ? level : b->up, t);
    }
    if (!kwit_is_zero(a->across) && !kwit_is_zero(b->across)) {
        k.across = v3_unit(v3_lerp(a->across, b->across, t), a->across);
    }
    return k;
}

double kwit_knots_length(const kwit_knots *line) {
    double length = 0;
    for (int32_t i = 0; i < line->count; i++) {
        length += v3_length(kwit_knots_chord(line, i));
    }
    return length;
}

kwit_v3 kwit_knots_turn(const kwit_knots *line, int32_t index) {
    kwit_v3 in = v3_unit(kwit_knots_chord(line, index - 1), v3(0, 0, 0));
    kwit_v3 out = v3_unit(kwit_knots_chord(line, index), in);
    return kwit_is_zero(in) ? in : v3_sub(out, in);
}

kwit_v3 kwit_knots_heading(const kwit_knots *line, int32_t index, int32_t way) {
    kwit_v3 reach = v3(0, 0, 0);
    for (int32_t k = 1; k <= HEADING_KNOTS && v3_length(reach) < line->width; k++) {
        reach = v3_sub(kwit_knot_at(line, index + way * k), kwit_knot_at(line, index));
    }
    return v3_unit(v3_scale(reach, (float)way), v3(0, 0, 0));
}

bool kwit_knots_resample(kwit_knots *line, float spacing) {
    double length = kwit_knots_length(line);
    int32_t count = kwit_maxi((int32_t)(length / spacing), FEWEST_EVEN);
    kwit_knot *items = take(line, count);
    if (!items) {
        return false;
    }
    int32_t span = 0;
    double start = 0;
    for (int32_t i = 0; i < count; i++) {
        double distance = length * i / count;
        while (span + 1 < line->count && start + v3_length(kwit_knots_chord(line, span)) <= distance) {
            start += v3_length(kwit_knots_chord(line, span++));
        }
        float t = kwit_rampf((float)(distance - start), 0.0f, v3_length(kwit_knots_chord(line, span)));
        items[i] = kwit_knot_between(&line->items[span], &line->items[span + 1], t);
    }
    items[count] = line->items[line->count];
    line->items = items;
    line->count = count;
    return true;
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

float kwit_sort_for_median(float *values, int32_t count) {
    qsort(values, (size_t)count, sizeof *values, compare_floats);
    return values[count / 2];
}

void kwit_knots_tell(const kwit_knots *line, const char *format, ...) {
    if (line->quiet) {
        return;
    }
    char text[384];
    va_list arguments;
    va_start(arguments, format);
    (void)kwit_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    kwit_warn(line->loader, line->origin, "'%.100s' %s", line->name, text);
}
