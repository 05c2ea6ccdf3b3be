/* Mends points that were measured and not drawn: strays, steps backwards and noise. */
#include "track/knots.h"

/* A zigzag is a turn one way and at once the other, on short steps. */
typedef struct zigzag_test {
    float angle;   /* radians that both turns exceed */
    float step;    /* road widths that no step reaches */
    int32_t count; /* of zigzags in a window that make it noisy */
} zigzag_test;

/* Below the first, the edges are ragged but the road is sound. Once a line is being mended, the second picks
 * the stretches, so that noise near the first's limit is not smoothed in patches. It also takes in the long
 * steps of a log that has one fix a second. */
static const zigzag_test HARMFUL = {0.12f, 1.0f, 6};
static const zigzag_test NOTICEABLE = {0.03f, 3.0f, 5};

/* In road widths. */
#define SLALOM 1.0f       /* aside, from which a zigzag was drawn on purpose */
#define CLUSTER 0.125f    /* the radius within which noisy points are averaged into one */
#define LEAST_BLUR 0.35f  /* for faint noise */
#define MOST_BLUR 0.8f    /* more would straighten a hairpin */
#define DETOUR_GAP 0.5f   /* within which a detour comes back; a loop of real road needs a whole width */
#define DETOUR_SIDE 0.25f /* by which it may come back to one side */
#define LONGEST_DETOUR 12.0f

#define BLUR_PER_NOISE 4.0f /* m more of blur for each m of noise */
#define SHARP_TURN 1.0f     /* the length of kwit_knots_turn at 60 degrees, where a detour may start */
#define DETOUR_SPREAD 0.3f  /* m more to one side for each m that a detour comes back further on */
#define DETOUR_STEPS 1.5f   /* times the step before it, within which a detour comes back in any case */
#define SAME_HEADING 0.7f   /* cosine within which the road carries on as before */
#define STRAY_LEAP 3.0f     /* times the steps around it that the leap to a stray point exceeds */

enum {
    WINDOW = 16,     /* knots */
    LOOK_AHEAD = 4,  /* knots whose mean decides whether a cluster has ended */
    MOST_STRAYS = 3, /* in a row */
    DETOUR_KNOTS = 256,
    MOST_PASSES = 32,
};

static float step_length(const kwit_knots *line, int32_t index) {
    return v3_length(kwit_knots_chord(line, index));
}

/* ---- Finding noise ---- */

static bool zigzags(const kwit_knots *line, int32_t index, zigzag_test test) {
    kwit_v3 first = kwit_knots_turn(line, index);
    if (v3_length(first) <= test.angle) {
        return false;
    }
    kwit_v3 second = kwit_knots_turn(line, index + 1);
    float longest = kwit_maxf(step_length(line, index - 1), step_length(line, index));
    longest = kwit_maxf(longest, step_length(line, index + 1));
    float aside = 0.5f * longest * v3_length(first);
    return v3_dot(first, second) < 0 && v3_length(second) > test.angle && longest < test.step * line->width &&
           aside < SLALOM * line->width;
}

/* The last knot of the first noisy window at or after `from`, or -1. */
static int32_t next_noisy_window(const kwit_knots *line, int32_t from, zigzag_test test) {
    bool recent[WINDOW] = {false};
    int32_t count = 0;
    for (int32_t i = kwit_maxi(from - WINDOW, 0); i < line->count; i++) {
        count -= recent[i % WINDOW];
        recent[i % WINDOW] = zigzags(line, i, test);
        count += recent[i % WINDOW];
        if (i >= from && count >= test.count) {
            return i;
        }
    }
    return -1;
}

bool kwit_knots_are_noisy(const kwit_knots *line) {
    return next_noisy_window(line, 0, HARMFUL) >= 0;
}

/* Returns how many knots are noisy. */
static int32_t mark_noise(kwit_knots *line) {
    int32_t marked = 0;
    for (int32_t end = next_noisy_window(line, 0, NOTICEABLE); end >= 0;
         end = next_noisy_window(line, end + WINDOW / 2, NOTICEABLE)) {
        for (int32_t i = end - WINDOW; i <= end + WINDOW; i++) {
            marked += !kwit_knot_of(line, i)->noisy;
            kwit_knot_of(line, i)->noisy = true;
        }
    }
    kwit_knots_close(line);
    return marked;
}

/* ---- Thinning ---- */

static bool joins_cluster(const kwit_knots *line, int32_t index, kwit_v3 mean) {
    kwit_v3 ahead = v3(0, 0, 0);
    for (int32_t k = 0; k < LOOK_AHEAD; k++) {
        ahead = v3_move(ahead, v3_sub(line->items[kwit_mini(index + k, line->count)].at, mean),
                        1.0f / LOOK_AHEAD);
    }
    return line->items[index].noisy && v3_length(ahead) < CLUSTER * line->width;
}

/* Averages each run of noisy knots that lie close together. The first and last knots stay. */
static void thin(kwit_knots *line) {
    int32_t kept = 1;
    for (int32_t i = 1; i < line->count;) {
        kwit_knot mean = line->items[i++];
        bool may_shrink = kept + line->count - i > WINDOW;
        for (int32_t members = 2;
             may_shrink && mean.noisy && i < line->count && joins_cluster(line, i, mean.at); members++) {
            mean = kwit_knot_between(&mean, &line->items[i++], 1.0f / (float)members);
        }
        line->items[kept++] = mean;
    }
    line->items[kept] = line->items[line->count];
    line->count = kept;
}

/* ---- Detours ---- */

/* Whether the few knots between `from` and `to` lie a leap away from an evenly stepping line. */
static bool are_strays(const kwit_knots *line, int32_t from, int32_t to, float step) {
    float usual = kwit_maxf(step, step_length(line, to));
    float leap = kwit_minf(step_length(line, from), step_length(line, to - 1));
    float gap = v3_length(v3_sub(line->items[to].at, line->items[from].at));
    return to - from <= MOST_STRAYS + 1 && leap > STRAY_LEAP * usual && leap > gap &&
           gap < DETOUR_STEPS * usual * (float)(to - from) && usual < DETOUR_STEPS * line->width;
}

static bool carries_on(const kwit_knots *line, int32_t index, kwit_v3 heading) {
    bool steps_back = !line->items[index].noisy && v3_dot(kwit_knots_chord(line, index), heading) < 0;
    return !steps_back && v3_dot(kwit_knots_heading(line, index, 1), heading) > SAME_HEADING;
}

/* The knot at which a detour that starts after `from` is back on the road, or `from + 1` if there is none.
 * `kept` is the line up to `from`, without its earlier detours. */
static int32_t detour_end(const kwit_knots *line, const kwit_knots *kept, int32_t from) {
    float step = step_length(kept, kept->count - 1);
    kwit_v3 in = v3_unit(kwit_knots_chord(kept, kept->count - 1), v3(0, 0, 0));
    if (v3_length(v3_sub(v3_unit(kwit_knots_chord(line, from), in), in)) < SHARP_TURN &&
        step_length(line, from) < STRAY_LEAP * step) {
        return from + 1;
    }
    kwit_v3 heading = kwit_knots_heading(kept, kept->count, -1);
    float furthest = kwit_maxf(DETOUR_GAP * line->width, step < line->width ? DETOUR_STEPS * step : 0.0f);
    float travel = step_length(line, from);
    for (int32_t to = from + 2; to < kwit_mini(line->count + line->closed, from + DETOUR_KNOTS); to++) {
        travel += step_length(line, to - 1);
        kwit_v3 gap = v3_sub(line->items[to].at, line->items[from].at);
        float ahead = v3_dot(gap, heading);
        bool is_back =
            ahead > 0 && ahead < furthest && travel > 2.0f * v3_length(gap) &&
            travel < LONGEST_DETOUR * line->width &&
            v3_length(v3_move(gap, heading, -ahead)) < DETOUR_SIDE * line->width + DETOUR_SPREAD * ahead;
        if (are_strays(line, from, to, step) || (is_back && carries_on(line, to, heading))) {
            return to;
        }
    }
    return from + 1;
}

static bool drop_detours(kwit_knots *line) {
    kwit_knots kept = *line;
    if (!kwit_knots_detach(&kept)) {
        return false;
    }
    kept.closed = false;
    kept.count = 1;
    int32_t detours = 0;
    float first = 0;
    for (int32_t i = 1; i < line->count;) {
        int32_t next = detour_end(line, &kept, i);
        bool is_noise = line->items[i].noisy && step_length(line, i) < line->width;
        if (next > i + 1 && !is_noise && detours++ == 0) {
            first = line->items[i + 1].point;
        }
        kept.items[++kept.count] = line->items[next];
        i = next;
    }
    if (kept.count < (line->closed ? 3 : 1)) {
        return true;
    }
    line->items = kept.items;
    line->count = kept.count;
    if (detours > 0) {
        kwit_knots_tell(line,
                        "strays or steps backwards in %d place%s, first at point %d (counting from 0), and "
                        "those points are left out; remove them",
                        (int)detours, detours == 1 ? "" : "s", (int)first);
    }
    return true;
}

/* ---- Smoothing ---- */

static void blur(kwit_knots *line, int32_t passes) {
    for (int32_t pass = 0; pass < passes; pass++) {
        kwit_knot before = *kwit_knot_of(line, -1);
        for (int32_t i = !line->closed; i < line->count; i++) {
            kwit_knot old = line->items[i];
            if (old.noisy) {
                kwit_knot around = kwit_knot_between(&before, &line->items[i + 1], 0.5f);
                line->items[i] = kwit_knot_between(&old, &around, 0.5f);
                line->items[i].point = old.point;
            }
            before = old;
        }
        kwit_knots_close(line);
    }
}

/* Each pass adds half of a step's square to the square of the blur. Returns 0 if nothing is noisy. */
static int32_t passes_needed(const kwit_knots *line) {
    double steps = 0;
    double squares = 0;
    int32_t count = 0;
    for (int32_t i = !line->closed; i < line->count; i++) {
        if (line->items[i].noisy) {
            kwit_v3 a = kwit_knot_at(line, i - 1);
            kwit_v3 b = line->items[i + 1].at;
            kwit_v3 aside =
                v3_sub(v3_lerp(a, b, kwit_segment_foot(a, b, line->items[i].at)), line->items[i].at);
            squares += v3_dot(aside, aside);
            steps += 0.5f * v3_length(v3_sub(b, a));
            count++;
        }
    }
    if (count == 0) {
        return 0;
    }
    float noise = sqrtf((float)(squares / count));
    float reach = kwit_minf(LEAST_BLUR * line->width + BLUR_PER_NOISE * noise, MOST_BLUR * line->width);
    return (int32_t)kwit_clampf(2.0f * kwit_squaref(reach / (float)(steps / count)), 1.0f, MOST_PASSES);
}

/* As in kwit_polyline_smooth, what a trial blur takes from the bends is added before the real one. */
bool kwit_knots_smooth(kwit_knots *line, int32_t passes) {
    kwit_knots trial = *line;
    if (!kwit_knots_detach(&trial)) {
        return false;
    }
    blur(&trial, passes);
    for (int32_t i = 0; i <= line->count; i++) {
        line->items[i].at = v3_add(line->items[i].at, v3_sub(line->items[i].at, trial.items[i].at));
    }
    blur(line, passes);
    return true;
}

static bool smooth(kwit_knots *line) {
    for (int32_t i = 0; i < line->count; i++) {
        /* The end of a long straight stays where it is. */
        line->items[i].noisy &=
            kwit_maxf(step_length(line, i - 1), step_length(line, i)) < NOTICEABLE.step * line->width;
    }
    return kwit_knots_smooth(line, passes_needed(line));
}

bool kwit_mend_noise(kwit_knots *line) {
    int32_t noisy = mark_noise(line);
    if (noisy == 0) {
        return drop_detours(line);
    }
    kwit_knots_tell(line,
                    "zigzags from point to point along %d of its %d points, so a smooth line is laid through "
                    "them; to choose the line yourself, smooth or thin the points",
                    (int)noisy, (int)(line->count + !line->closed));
    thin(line);
    return drop_detours(line) && smooth(line);
}
