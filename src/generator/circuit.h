/* A circuit while it is generated, in metres and radians, and the steps that fill it in. It is sized for the
 * default kart. Nothing here depends on the line solver or the racers, so a seed keeps its track when they
 * change. */
#ifndef KWIT_GENERATOR_CIRCUIT_H
#define KWIT_GENERATOR_CIRCUIT_H

#include "base/random.h"
#include "base/vec.h"
#include "generator/generator.h"

#define GEN_SPACING 5.0f      /* m between the main road's points, nearly; a hairpin gets six or more */
#define GEN_LONGEST_LAP 1400  /* m */
#define GEN_VERGE 6.0f        /* m; the least ground between two parts of the main road */
#define GEN_GRID_LENGTH 60.0f /* m of straight behind the start line: room for 20 karts */

enum {
    GEN_MOST_POINTS = GEN_LONGEST_LAP / 5 + 1,
    GEN_MOST_SHORTCUTS = 3,
    GEN_SHORTCUT_POINTS = 17,
    GEN_MOST_BYPASSED = 44, /* points of the main road that a shortcut can skip */
    GEN_LEAD = 8,           /* points before a fork and after a join, in which a kart brakes and pulls away */
    GEN_MOST_SPOTS = 10,
};

/* A stream of random numbers. C leaves the order of a call's arguments and of an initialiser's members open,
 * so no statement may draw twice. */
typedef struct gen_random {
    uint64_t key, counter;
} gen_random;

static inline float gen_between(gen_random *random, float low, float high) {
    return kwit_lerpf(low, high, kwit_draw(random->key, 0, 0, random->counter++));
}
static inline int32_t gen_below(gen_random *random, int32_t count) {
    return (int32_t)(kwit_draw_bits(random->key, 0, 0, random->counter++) % (uint64_t)kwit_maxi(count, 1));
}
static inline bool gen_chance(gen_random *random, float probability) {
    return gen_between(random, 0.0f, 1.0f) < probability;
}
static inline float gen_side(gen_random *random) {
    return gen_chance(random, 0.5f) ? 1.0f : -1.0f;
}

typedef enum gen_bend {
    GEN_HAIRPIN,
    GEN_SWEEPER,
    GEN_CHICANE,
    GEN_BUS_STOP,
    GEN_CORNER,
    GEN_KINK,
    GEN_ESSES,
    GEN_TIGHTENING,
    GEN_DOUBLE_APEX,
    GEN_BEND_COUNT,
    GEN_STRAIGHT = GEN_BEND_COUNT,
} gen_bend;

enum {
    GEN_MOST_BENDS = 12
};

/* What a seed decides once, however many layouts are tried. */
typedef struct gen_theme {
    gen_bend bends[GEN_MOST_BENDS];
    int32_t bend_count;
    float width;         /* m; the usual one */
    float link;          /* m; the longest of the ordinary straights between bends */
    float back_straight; /* m; the least length of a second long straight, or 0 for none */
} gen_theme;

typedef struct gen_point {
    kwit_v3 at;
    kwit_v3 line;    /* where a racing line passes, roughly; set by gen_sketch_line */
    kwit_v3 forward; /* in plan */
    float curvature; /* 1/m, positive to the left */
    float width;
    float bank; /* degrees */
    gen_bend bend;
    bool taken; /* by the grid or a jump, or by a shortcut and its approach */
} gen_point;

typedef enum gen_shortcut_kind {
    GEN_ROUGH,  /* pays only with a boost */
    GEN_GATED,  /* pays while it is open */
    GEN_NARROW, /* always pays, in single file */
} gen_shortcut_kind;

typedef struct gen_shortcut {
    gen_shortcut_kind kind;
    int32_t fork, join; /* points of the main road */
    float width;
    kwit_v3 points[GEN_SHORTCUT_POINTS];
    int32_t first_clear, last_clear; /* its points that are well away from the main road */
    float rough_from, rough_to;      /* in its points */
    float open, shut, phase;         /* s; a gate's timetable */
} gen_shortcut;

typedef struct gen_jump {
    int32_t lip, landing; /* points; both 0 for no jump */
    float speed;          /* m/s */
} gen_jump;

typedef struct gen_spot {
    int32_t point;
    int32_t boxes; /* in a row across the road; 0 for a boost pad */
    float offset;  /* of a pad */
} gen_spot;

typedef struct gen_circuit {
    gen_point points[GEN_MOST_POINTS]; /* the first is on the start line */
    int32_t count;
    float spacing;
    float run_off;
    gen_shortcut shortcuts[GEN_MOST_SHORTCUTS];
    int32_t shortcut_count;
    gen_jump jump;
    gen_spot spots[GEN_MOST_SPOTS];
    int32_t spot_count;
} gen_circuit;

static inline float gen_plan_distance(kwit_v3 a, kwit_v3 b) {
    return sqrtf(kwit_squaref(a.x - b.x) + kwit_squaref(a.y - b.y));
}

/* The curvature in plan of the circle through `p` and the points on each side of it, without its sign. */
static inline float gen_bend_through(const kwit_v3 *p) {
    float twice_area = v3_cross(v3_sub(p[0], p[-1]), v3_sub(p[1], p[0])).z;
    float sides =
        gen_plan_distance(p[-1], p[0]) * gen_plan_distance(p[0], p[1]) * gen_plan_distance(p[-1], p[1]);
    return 2.0f * fabsf(twice_area) / sides;
}

/* The main road's point that is nearest in plan. */
static inline int32_t gen_nearest_point(const gen_circuit *circuit, kwit_v3 at) {
    int32_t nearest = 0;
    float least = INFINITY;
    for (int32_t i = 0; i < circuit->count; i++) {
        float distance = gen_plan_distance(at, circuit->points[i].at);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* The steps, in order. One that returns false has found no room, and another layout must be tried. */

gen_theme gen_pick_theme(gen_random *random, uint32_t features);
bool gen_lay_out(gen_circuit *circuit, const gen_theme *theme, gen_random *random);
bool gen_add_jump(gen_circuit *circuit, gen_random *random);
void gen_sketch_line(gen_circuit *circuit);
bool gen_add_shortcut(gen_circuit *circuit, gen_shortcut_kind kind, gen_random *random);
bool gen_add_spots(gen_circuit *circuit, gen_random *random);
void gen_add_hills(gen_circuit *circuit, gen_random *random);

/* Seconds that a shortcut saves the default kart, on a good surface. It needs the sketched line. */
float gen_saving_of(const gen_circuit *circuit, const gen_shortcut *cut);

enum {
    GEN_MOST_TEXT = 32 << 10
};

/* Writes a YAML track into GEN_MOST_TEXT bytes, and returns its length. */
size_t gen_write_yaml(char *text, const gen_circuit *circuit, gen_recipe recipe);

#endif
