/* Finds room for a shortcut: a smooth curve that leaves the main road, keeps clear of it, and joins it again
 * a worthwhile time sooner. */
#include "generator/circuit.h"

#define LEAST_SAVING 1.5f     /* s, by the estimate here, which can be half a second out */
#define LEAST_CUT 15.0f       /* m off the racing line's length, so that it looks like a shortcut too */
#define MOST_SAVING 3.0f      /* s; any more would decide the race */
#define TIGHTEST_RADIUS 12.0f /* m */
#define ISLAND 2.5f           /* m of ground between the two roads, from which they count as apart */
#define LEAST_APART 25.0f     /* m of the shortcut that are apart from the main road */
#define ROUGH_LENGTH 36.0f    /* m; costs more than MOST_SAVING at a crawl, and one boost crosses it */
#define JUNCTION_RADIUS 25.0f /* m; the main road is no tighter where a shortcut leaves or joins it */
#define LONGEST_MOUTH 35.0f   /* m at each end that are not */

enum {
    FEWEST_BYPASSED = 14, /* points of the main road */
    LAST = GEN_SHORTCUT_POINTS - 1,
};

static const float WIDTHS[] = {[GEN_ROUGH] = 6.0f, [GEN_GATED] = 6.0f, [GEN_NARROW] = 4.0f}; /* m */

static float length_between(const gen_shortcut *cut, int32_t from, int32_t to) {
    float length = 0.0f;
    for (int32_t i = from; i < to; i++) {
        length += gen_plan_distance(cut->points[i], cut->points[i + 1]);
    }
    return length;
}

/* Of the racing line round the main road, from the fork to the join. */
static float line_length(const gen_circuit *circuit, const gen_shortcut *cut) {
    float length = 0.0f;
    for (int32_t i = cut->fork; i < cut->join; i++) {
        length += gen_plan_distance(circuit->points[i].line, circuit->points[i + 1].line);
    }
    return length;
}

/* A cubic Bezier curve along the road at both ends, with the handles that would follow a circular arc. */
static void draw_curve(const gen_circuit *circuit, gen_shortcut *cut) {
    const gen_point *a = &circuit->points[cut->fork];
    const gen_point *b = &circuit->points[cut->join];
    float half_turn_cosine = sqrtf(kwit_maxf(0.5f + 0.5f * v3_dot(a->forward, b->forward), 0.0f));
    float handle = 2.0f * gen_plan_distance(a->at, b->at) / (3.0f * (1.0f + half_turn_cosine));
    kwit_v3 out = v3_move(a->at, a->forward, handle);
    kwit_v3 in = v3_move(b->at, b->forward, -handle);
    for (int32_t i = 0; i <= LAST; i++) {
        float t = (float)i / LAST;
        kwit_v3 middle = v3_lerp(out, in, t);
        cut->points[i] =
            v3_lerp(v3_lerp(v3_lerp(a->at, out, t), middle, t), v3_lerp(middle, v3_lerp(in, b->at, t), t), t);
    }
}

static bool is_gentle(const gen_shortcut *cut) {
    for (int32_t i = 1; i < LAST; i++) {
        kwit_v3 in = v3_sub(cut->points[i], cut->points[i - 1]);
        kwit_v3 out = v3_sub(cut->points[i + 1], cut->points[i]);
        if (v3_dot(in, out) <= 0.0f || gen_bend_through(&cut->points[i]) * TIGHTEST_RADIUS > 1.0f) {
            return false;
        }
    }
    return true;
}

static bool is_apart(const gen_circuit *circuit, const gen_shortcut *cut, int32_t index) {
    const gen_point *nearest = &circuit->points[gen_nearest_point(circuit, cut->points[index])];
    return gen_plan_distance(nearest->at, cut->points[index]) > 0.5f * (nearest->width + cut->width) + ISLAND;
}

/* Whether the points from one end up to `to` stay beside the part of the main road at that end. */
static bool is_mouth(const gen_circuit *circuit, const gen_shortcut *cut, int32_t from, int32_t to,
                     int32_t junction) {
    for (int32_t i = from; i <= to; i++) {
        int32_t nearest = gen_nearest_point(circuit, cut->points[i]);
        if (fabsf((float)(nearest - junction)) * circuit->spacing > LONGEST_MOUTH + circuit->spacing) {
            return false;
        }
    }
    return length_between(cut, from, to) <= LONGEST_MOUTH;
}

/* It must part from the main road once, and meet it once. */
static bool find_clear_stretch(const gen_circuit *circuit, gen_shortcut *cut) {
    int32_t first = 0;
    while (first < LAST && !is_apart(circuit, cut, first)) {
        first++;
    }
    int32_t last = first;
    while (last < LAST && is_apart(circuit, cut, last + 1)) {
        last++;
    }
    cut->first_clear = first;
    cut->last_clear = last;
    return length_between(cut, first, last) >= LEAST_APART &&
           is_mouth(circuit, cut, 0, first - 1, cut->fork) &&
           is_mouth(circuit, cut, last + 1, LAST, cut->join);
}

static bool crowds_another(const gen_circuit *circuit, const gen_shortcut *cut) {
    for (int32_t k = 0; k < circuit->shortcut_count; k++) {
        const gen_shortcut *other = &circuit->shortcuts[k];
        float needed = 0.5f * (cut->width + other->width) + GEN_VERGE;
        for (int32_t i = 0; i <= LAST; i++) {
            for (int32_t j = 0; j <= LAST; j++) {
                if (gen_plan_distance(cut->points[i], other->points[j]) < needed) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool is_sound(const gen_circuit *circuit, gen_shortcut *cut) {
    float bend =
        kwit_maxf(fabsf(circuit->points[cut->fork].curvature), fabsf(circuit->points[cut->join].curvature));
    if (bend * JUNCTION_RADIUS > 1.0f) {
        return false;
    }
    draw_curve(circuit, cut);
    if (line_length(circuit, cut) - length_between(cut, 0, LAST) < LEAST_CUT || !is_gentle(cut)) {
        return false;
    }
    float saving = gen_saving_of(circuit, cut);
    return saving >= LEAST_SAVING && saving <= MOST_SAVING && find_clear_stretch(circuit, cut) &&
           !crowds_another(circuit, cut);
}

static void set_timetable(gen_shortcut *cut, gen_random *random) {
    cut->open = floorf(gen_between(random, 6.0f, 11.0f));
    cut->shut = floorf(gen_between(random, 5.0f, 11.0f));
    cut->phase = floorf(gen_between(random, 0.0f, cut->open + cut->shut));
}

static void roughen(gen_shortcut *cut) {
    float step =
        length_between(cut, cut->first_clear, cut->last_clear) / (float)(cut->last_clear - cut->first_clear);
    float middle = 0.5f * (float)(cut->first_clear + cut->last_clear);
    cut->rough_from = middle - 0.5f * ROUGH_LENGTH / step;
    cut->rough_to = middle + 0.5f * ROUGH_LENGTH / step;
}

/* Every sound curve has the same chance. */
bool gen_add_shortcut(gen_circuit *circuit, gen_shortcut_kind kind, gen_random *random) {
    gen_shortcut *chosen = &circuit->shortcuts[circuit->shortcut_count];
    int32_t found = 0;
    for (int32_t fork = GEN_LEAD; fork < circuit->count; fork++) {
        if (circuit->points[fork - GEN_LEAD].taken) {
            continue;
        }
        int32_t farthest = kwit_mini(fork + GEN_MOST_BYPASSED, circuit->count - GEN_LEAD);
        for (int32_t join = fork; join <= farthest && !circuit->points[join].taken; join++) {
            gen_shortcut cut = {.kind = kind, .fork = fork, .join = join, .width = WIDTHS[kind]};
            if (join - fork >= FEWEST_BYPASSED && is_sound(circuit, &cut) &&
                gen_below(random, ++found) == 0) {
                *chosen = cut;
            }
        }
    }
    if (found == 0) {
        return false;
    }
    /* The approach is kept clear too, so that a racer has time to choose with the items that it holds. */
    for (int32_t i = chosen->fork - GEN_LEAD; i <= chosen->join; i++) {
        circuit->points[i].taken = true;
    }
    if (kind == GEN_GATED) {
        set_timetable(chosen, random);
    } else if (kind == GEN_ROUGH) {
        roughen(chosen);
    }
    circuit->shortcut_count++;
    return true;
}
