/* Finds room for a shortcut: a smooth curve that leaves the main road, keeps clear of it, and joins it again
 * a worthwhile time sooner. */
#include "generator/circuit.h"

#define TOP_SPEED 25.0f       /* m/s; these four are the default kart's */
#define GRIP 16.0f            /* m/s^2 */
#define BRAKING 16.0f         /* m/s^2 */
#define ACCELERATION 6.0f     /* m/s^2, at middling speeds */
#define LINE_GAIN 1.0f        /* road widths that a racing line adds to a corner's radius */
#define LEAST_SAVING 1.8f     /* s, by the estimate here, which can be a second out */
#define MOST_SAVING 3.3f      /* s; any more would decide the race */
#define TIGHTEST_RADIUS 12.0f /* m */
#define ISLAND 2.5f           /* m of ground between the two roads, from which they count as apart */
#define LEAST_APART 25.0f     /* m of the shortcut that are apart from the main road */
#define ROUGH_LENGTH 32.0f    /* m; costs more than MOST_SAVING at a crawl, and one boost crosses it */
#define JUNCTION_RADIUS 25.0f /* m; the main road is no tighter where a shortcut leaves or joins it */
#define LONGEST_MOUTH 35.0f   /* m at each end that are not */

enum {
    FEWEST_BYPASSED = 14, /* points of the main road */
    MOST_BYPASSED = 44,
    LEAD = 8, /* points before the fork and after the join that are timed too, for braking and pulling away */
    LAST = GEN_SHORTCUT_POINTS - 1,
};

static const float WIDTHS[] = {[GEN_ROUGH] = 6.0f, [GEN_GATED] = 6.0f, [GEN_NARROW] = 4.0f}; /* m */

/* A stretch of road to be timed. */
typedef struct run {
    float steps[MOST_BYPASSED + 2 * LEAD];  /* m */
    float speeds[MOST_BYPASSED + 2 * LEAD]; /* m/s */
    int32_t count;
} run;

static void add_step(run *r, float length, float curvature, float width) {
    float radius = 1.0f / kwit_maxf(fabsf(curvature), 1e-4f) + LINE_GAIN * width;
    r->steps[r->count] = length;
    r->speeds[r->count++] = kwit_minf(sqrtf(GRIP * radius), TOP_SPEED);
}

static void add_main_road(run *r, const gen_circuit *circuit, int32_t from, int32_t to) {
    for (int32_t i = from; i < to; i++) {
        add_step(r, circuit->spacing, circuit->points[i].curvature, circuit->points[i].width);
    }
}

static float seconds_of(run *r) {
    for (int32_t i = r->count - 2; i >= 0; i--) {
        float can_brake = sqrtf(kwit_squaref(r->speeds[i + 1]) + 2.0f * BRAKING * r->steps[i]);
        r->speeds[i] = kwit_minf(r->speeds[i], can_brake);
    }
    float seconds = 0.0f;
    float speed = r->speeds[0];
    for (int32_t i = 0; i < r->count; i++) {
        speed = kwit_minf(r->speeds[i], sqrtf(kwit_squaref(speed) + 2.0f * ACCELERATION * r->steps[i]));
        seconds += r->steps[i] / speed;
    }
    return seconds;
}

static float length_between(const gen_shortcut *cut, int32_t from, int32_t to) {
    float length = 0.0f;
    for (int32_t i = from; i < to; i++) {
        length += gen_plan_distance(cut->points[i], cut->points[i + 1]);
    }
    return length;
}

/* Of the circle through a point and its neighbours; an end takes that of the point next to it. */
static float curvature_at(const gen_shortcut *cut, int32_t index) {
    const kwit_v3 *p = &cut->points[kwit_maxi(1, kwit_mini(index, LAST - 1))];
    float twice_area = v3_cross(v3_sub(p[0], p[-1]), v3_sub(p[1], p[0])).z;
    float sides =
        gen_plan_distance(p[-1], p[0]) * gen_plan_distance(p[0], p[1]) * gen_plan_distance(p[-1], p[1]);
    return 2.0f * twice_area / sides;
}

static float saving_of(const gen_circuit *circuit, const gen_shortcut *cut) {
    run staying = {0};
    add_main_road(&staying, circuit, cut->fork - LEAD, cut->join + LEAD);
    run cutting = {0};
    add_main_road(&cutting, circuit, cut->fork - LEAD, cut->fork);
    for (int32_t i = 0; i < LAST; i++) {
        add_step(&cutting, length_between(cut, i, i + 1), curvature_at(cut, i), cut->width);
    }
    add_main_road(&cutting, circuit, cut->join, cut->join + LEAD);
    return seconds_of(&staying) - seconds_of(&cutting);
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
        if (v3_dot(in, out) <= 0.0f || fabsf(curvature_at(cut, i)) * TIGHTEST_RADIUS > 1.0f) {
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
    if (!is_gentle(cut)) {
        return false;
    }
    float saving = saving_of(circuit, cut);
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
    for (int32_t fork = LEAD; fork < circuit->count; fork++) {
        int32_t farthest = kwit_mini(fork + MOST_BYPASSED, circuit->count - LEAD);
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
    for (int32_t i = chosen->fork; i <= chosen->join; i++) {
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
