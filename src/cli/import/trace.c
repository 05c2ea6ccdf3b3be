/* A log has no start line, and has out-laps, stops and strays. So lines are tried across it in many places,
 * and the one that cuts the most laps of about one length is taken. Those laps are then averaged. */
#include "cli/import/trace.h"

#include "line/precise.h"

#include <stdlib.h>

/* In road widths. */
#define LINE_REACH 1.0  /* to each side of the path */
#define LINE_HEIGHT 0.3 /* above and below it */
#define LEAST_LAP 8.0
#define SEARCH 2.0 /* along another lap, past where a point is expected */
#define ON_LAP 0.5 /* from the traced lap, within which the log has joined it */

#define SAME_HEADING 0.5 /* cosine */
#define SAME_LENGTH 0.05 /* the share by which a lap may differ from the median */

enum {
    TRIED_LINES = 48,
    MOST_LAPS = 256,    /* that are looked for */
    MOST_AVERAGED = 16, /* of those */
    MOST_STEPS = 64,    /* along another lap, for one point */
    TRIED_STARTS = 256,
    START_STEP = 4, /* points of the log between two that are tried as the start */
};

typedef struct tracer {
    cli_points path;
    const double *distances; /* m along the path, by point */
    const cli_tracing *tracing;
} tracer;

typedef struct crossing {
    int32_t span; /* from this point to the next */
    kwit_vec3 at;
    double distance;
} crossing;

typedef struct lap {
    crossing from, to;
} lap;

typedef struct lap_list {
    lap items[MOST_LAPS];
    int32_t count;
} lap_list;

static kwit_vec3 point_at(const tracer *t, int32_t index) {
    return t->path.items[index].at;
}

/* From one point to another, without a difference in height that cannot be trusted. */
static kwit_vec3 between(const tracer *t, kwit_vec3 from, kwit_vec3 to) {
    return (kwit_vec3){to.x - from.x, to.y - from.y, t->tracing->trust_heights ? to.z - from.z : 0.0};
}

/* ---- Finding the laps ---- */

static double length_of(const lap *l) {
    return l->to.distance - l->from.distance;
}

static int compare_laps(const void *first, const void *second) {
    const lap *a = first;
    const lap *b = second;
    if (length_of(a) != length_of(b)) {
        return length_of(a) < length_of(b) ? -1 : 1;
    }
    return a->from.span - b->from.span;
}

/* Whether a span of the path passes `centre`, going the way of the unit vector `forward`. */
static bool crosses(const tracer *t, int32_t span, kwit_vec3 centre, kwit_vec3 forward, crossing *found) {
    kwit_vec3 from = point_at(t, span);
    kwit_vec3 to = point_at(t, span + 1);
    double before = d3_dot(d3_sub(from, centre), forward);
    double after = d3_dot(d3_sub(to, centre), forward);
    double length = t->distances[span + 1] - t->distances[span];
    if (before > 0 || after <= 0 || after - before < SAME_HEADING * length) {
        return false;
    }
    double share = -before / (after - before);
    *found = (crossing){span, d3_move(from, d3_sub(to, from), share), t->distances[span] + share * length};
    kwit_vec3 off = between(t, centre, found->at);
    return d3_length(off) < LINE_REACH * t->tracing->width && fabs(off.z) < LINE_HEIGHT * t->tracing->width;
}

/* Sorted by length. */
static void cut_laps(const tracer *t, int32_t index, lap_list *laps) {
    laps->count = 0;
    int32_t ahead = index + 1;
    while (ahead + 1 < t->path.count && t->distances[ahead] - t->distances[index] < t->tracing->width) {
        ahead++;
    }
    kwit_vec3 forward = between(t, point_at(t, index), point_at(t, ahead));
    if (!(d3_length(forward) > 0)) {
        return;
    }
    forward = d3_scale(forward, 1.0 / d3_length(forward));
    crossing last = {.span = -1};
    for (int32_t span = 0; span + 1 < t->path.count && laps->count < MOST_LAPS; span++) {
        crossing now;
        if (!crosses(t, span, point_at(t, index), forward, &now)) {
            continue;
        }
        if (last.span >= 0 && now.distance - last.distance > LEAST_LAP * t->tracing->width) {
            laps->items[laps->count++] = (lap){last, now};
        }
        last = now;
    }
    qsort(laps->items, (size_t)laps->count, sizeof *laps->items, compare_laps);
}

/* Keeps the laps that are about as long as the median one, and puts that first. */
static void keep_usual_laps(lap_list *laps) {
    if (laps->count == 0) {
        return;
    }
    lap median = laps->items[(laps->count - 1) / 2];
    laps->items[(laps->count - 1) / 2] = laps->items[0];
    laps->items[0] = median;
    int32_t kept = 1;
    for (int32_t i = 1; i < laps->count; i++) {
        if (fabs(length_of(&laps->items[i]) / length_of(&median) - 1.0) < SAME_LENGTH) {
            laps->items[kept++] = laps->items[i];
        }
    }
    laps->count = kept;
}

static void find_laps(const tracer *t, lap_list *best, lap_list *trial) {
    for (int64_t k = 0; k < TRIED_LINES; k++) {
        cut_laps(t, (int32_t)(k * (t->path.count - 1) / TRIED_LINES), trial);
        keep_usual_laps(trial);
        if (trial->count > best->count) {
            *best = *trial;
        }
    }
}

/* ---- Averaging them ---- */

static kwit_vec3 foot_on(const tracer *t, int32_t span, kwit_vec3 point) {
    kwit_vec3 from = point_at(t, span);
    kwit_vec3 step = between(t, from, point_at(t, span + 1));
    double squared = d3_dot(step, step);
    double share = squared > 0 ? d3_dot(between(t, from, point), step) / squared : 0.0;
    return d3_move(from, d3_sub(point_at(t, span + 1), from), kwit_clamp(share, 0.0, 1.0));
}

/* Where a lap passes `point`. `span` is where it passed the point before, which was `moved` m back. */
static kwit_vec3 follow(const tracer *t, const lap *other, int32_t *span, kwit_vec3 point, double moved) {
    kwit_vec3 best = foot_on(t, *span, point);
    double limit = t->distances[*span + 1] + moved + SEARCH * t->tracing->width;
    int32_t last = kwit_mini(other->to.span, *span + MOST_STEPS);
    for (int32_t i = *span + 1; i <= last && t->distances[i] < limit; i++) {
        kwit_vec3 foot = foot_on(t, i, point);
        if (d3_length(between(t, foot, point)) < d3_length(between(t, best, point))) {
            best = foot;
            *span = i;
        }
    }
    return best;
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* The mean without the highest and lowest quarter, which a stray lap does not move. */
static double middle_mean(double *values, int32_t count) {
    qsort(values, (size_t)count, sizeof *values, compare_numbers);
    int32_t dropped = (count + 1) / 4;
    double sum = 0;
    for (int32_t i = dropped; i < count - dropped; i++) {
        sum += values[i];
    }
    return sum / (count - 2 * dropped);
}

/* Moves each point of the first lap to the middle of all of them. The last point repeats the start. */
static void average_laps(const tracer *t, const lap *laps, int32_t count, cli_points *mean) {
    int32_t spans[MOST_AVERAGED] = {0};
    for (int32_t k = 0; k < count; k++) {
        spans[k] = laps[k].from.span;
    }
    kwit_vec3 previous = laps->from.at;
    for (int32_t i = laps->from.span; i <= laps->to.span + 1; i++) {
        kwit_vec3 point = i == laps->from.span ? laps->from.at : point_at(t, i);
        point = i > laps->to.span ? laps->to.at : point;
        double x[MOST_AVERAGED] = {point.x};
        double y[MOST_AVERAGED] = {point.y};
        double z[MOST_AVERAGED] = {point.z};
        for (int32_t k = 1; k < count; k++) {
            kwit_vec3 foot = follow(t, &laps[k], &spans[k], point, d3_length(between(t, previous, point)));
            x[k] = foot.x;
            y[k] = foot.y;
            z[k] = foot.z;
        }
        previous = point;
        mean->items[mean->count++].at =
            (kwit_vec3){middle_mean(x, count), middle_mean(y, count), middle_mean(z, count)};
    }
}

/* Spreads the gap between the lap's two ends over all of it. The two ends lie on the line that cut the laps,
 * between two of the log's points, so both are then left out. */
static void close_lap(cli_points *mean) {
    kwit_vec3 gap = d3_sub(mean->items[0].at, mean->items[mean->count - 1].at);
    mean->count -= 2;
    for (int32_t i = 0; i < mean->count; i++) {
        kwit_vec3 at = d3_move(mean->items[i + 1].at, gap, (i + 0.5) / mean->count);
        mean->items[i].at =
            (kwit_vec3){kwit_source_round(at.x), kwit_source_round(at.y), kwit_source_round(at.z)};
    }
}

/* The lap's point at which the log first joins it. */
static int32_t find_start(const tracer *t, cli_points mean, double step) {
    double near = ON_LAP * fmax(t->tracing->width, step);
    for (int32_t k = 0; k < TRIED_STARTS && k * START_STEP < t->path.count; k++) {
        int32_t nearest = -1;
        double least = near;
        for (int32_t i = 0; i < mean.count; i++) {
            double apart = d3_length(between(t, mean.items[i].at, point_at(t, k * START_STEP)));
            if (apart < least) {
                least = apart;
                nearest = i;
            }
        }
        if (nearest >= 0) {
            return nearest;
        }
    }
    return 0;
}

bool cli_trace_lap(const cli_import *in, cli_points path, cli_tracing *tracing) {
    double *distances =
        kwit_loader_take(in->loader, &in->loader->scratch, (size_t)path.count, sizeof *distances);
    lap_list *lists = kwit_loader_take(in->loader, &in->loader->scratch, 2, sizeof *lists);
    if (!distances || !lists) {
        return false;
    }
    tracer t = {path, distances, tracing};
    for (int32_t i = 1; i < path.count; i++) {
        distances[i] = distances[i - 1] + d3_length(between(&t, point_at(&t, i - 1), point_at(&t, i)));
    }
    find_laps(&t, &lists[0], &lists[1]);
    const lap *laps = lists->items;
    if (lists->count < tracing->least_laps) {
        return true;
    }
    size_t room = (size_t)(laps->to.span - laps->from.span) + 2;
    cli_points mean;
    if (!cli_points_reserve(in, &mean, room) || !cli_points_reserve(in, &tracing->lap, room)) {
        return false;
    }
    double step = length_of(laps) / (laps->to.span - laps->from.span);
    tracing->sparse = step > tracing->width;
    /* Long steps cut the corners, and so would their average. */
    tracing->laps = tracing->sparse ? 1 : kwit_mini(lists->count, MOST_AVERAGED);
    average_laps(&t, laps, tracing->laps, &mean);
    close_lap(&mean);
    int32_t start = find_start(&t, mean, step);
    for (; tracing->lap.count < mean.count; tracing->lap.count++) {
        tracing->lap.items[tracing->lap.count] = mean.items[(start + tracing->lap.count) % mean.count];
    }
    return true;
}
