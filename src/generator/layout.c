/* The main road in plan. Bends of several kinds are put in a random order with a straight before each. Their
 * angles are eased until they make one turn, and the straights are stretched until the ends meet. Most
 * layouts then cross themselves, and are thrown away. */
#include "generator/circuit.h"

#include "base/assert.h"
#include "base/memory.h"

#define SHORTEST_LAP 750.0f     /* m */
#define NARROWEST 8.3f          /* m; the stored edges of a bend lie a little inside those given */
#define WIDEST 14.0f            /* m */
#define WIDTH_SPREAD 1.0f       /* m by which a bend may differ from the usual width */
#define SHORTEST_LINK 6.0f      /* m of straight between two bends */
#define LONGEST_STRAIGHT 225.0f /* m; 9 s */
#define HOME_STRAIGHT 150.0f    /* m at least: the grid, and a run to the first corner */
#define BACK_STRAIGHT 130.0f    /* m at least: long enough for a slipstream, or for a jump */
#define LINE_MARGIN 10.0f       /* m between the last corner and the grid */
#define MOST_EASING 0.2f        /* the fraction by which a bend's angle may change to close the lap */
#define MOST_SPREAD 0.36f       /* the greatest distance across the circuit, over its length */
#define CLOSED 0.01f            /* m between the ends of a lap that counts as closed */

enum {
    FEWEST_BENDS = 7,
    MOST_ARCS = 3, /* in a bend */
    CLOSING_ROUNDS = 6,
};

typedef struct span {
    float low, high;
} span;

typedef struct arc_shape {
    span degrees; /* negative against the bend's own direction */
    span radius;  /* m, of the road's inner edge */
} arc_shape;

typedef struct bend_shape {
    int32_t arc_count;
    arc_shape arcs[MOST_ARCS];
} bend_shape;

/* The default kart is flat out from a radius of 39 m. */
static const bend_shape SHAPES[GEN_BEND_COUNT] = {
    [GEN_HAIRPIN] = {1, {{{160, 190}, {4, 8}}}},
    [GEN_SWEEPER] = {1, {{{85, 170}, {26, 50}}}},
    [GEN_CHICANE] = {2, {{{85, 110}, {3.5f, 7}}, {{-110, -85}, {3.5f, 7}}}},
    [GEN_BUS_STOP] = {3, {{{70, 85}, {4, 7}}, {{-160, -140}, {5, 9}}, {{70, 85}, {4, 7}}}},
    [GEN_CORNER] = {1, {{{85, 140}, {3.5f, 10}}}},
    [GEN_KINK] = {1, {{{20, 50}, {20, 70}}}},
    [GEN_ESSES] = {3, {{{60, 100}, {11, 22}}, {{-140, -90}, {10, 20}}, {{70, 120}, {7, 16}}}},
    [GEN_TIGHTENING] = {2, {{{40, 75}, {30, 50}}, {{80, 115}, {4, 8}}}},
    [GEN_DOUBLE_APEX] = {3, {{{55, 80}, {6, 12}}, {{10, 20}, {60, 90}}, {{55, 80}, {6, 12}}}},
};

/* A kind of circuit: the bends from which it draws, besides its hairpin, sweeper and chicane. */
static const struct {
    gen_bend bends[8];
    span link; /* m */
    float back_straight_chance;
} CHARACTERS[] = {
    /* Technical */
    {{GEN_HAIRPIN, GEN_HAIRPIN, GEN_CORNER, GEN_CORNER, GEN_BUS_STOP, GEN_DOUBLE_APEX, GEN_TIGHTENING,
      GEN_KINK},
     {35, 60},
     0.3f},
    /* Flowing */
    {{GEN_SWEEPER, GEN_SWEEPER, GEN_ESSES, GEN_ESSES, GEN_KINK, GEN_TIGHTENING, GEN_DOUBLE_APEX, GEN_CORNER},
     {25, 55},
     0.4f},
    /* Stop and go */
    {{GEN_CORNER, GEN_CORNER, GEN_CORNER, GEN_CORNER, GEN_HAIRPIN, GEN_KINK, GEN_BUS_STOP, GEN_CHICANE},
     {70, 110},
     1.0f},
    /* Some of everything */
    {{GEN_HAIRPIN, GEN_SWEEPER, GEN_CORNER, GEN_CORNER, GEN_KINK, GEN_ESSES, GEN_TIGHTENING, GEN_DOUBLE_APEX},
     {40, 80},
     0.6f},
};

/* An arc or a straight. */
typedef struct piece {
    gen_bend bend;
    float turn;   /* radians to the left */
    float radius; /* of an arc's centre line */
    float length;
    float shortest; /* of a straight */
    float width;
    kwit_v3 start;
    float heading; /* at its start */
} piece;

typedef struct lap {
    piece pieces[GEN_MOST_BENDS * (MOST_ARCS + 1)]; /* the first is the home straight */
    int32_t count;
    float length;
} lap;

gen_theme gen_pick_theme(gen_random *random, uint32_t features) {
    gen_theme theme = {.bends = {GEN_HAIRPIN, GEN_SWEEPER, GEN_CHICANE}, .bend_count = 3};
    int32_t character = gen_below(random, (int32_t)KWIT_COUNT(CHARACTERS));
    int32_t wanted = FEWEST_BENDS + gen_below(random, GEN_MOST_BENDS - FEWEST_BENDS + 1);
    while (theme.bend_count < wanted) {
        int32_t pick = gen_below(random, (int32_t)KWIT_COUNT(CHARACTERS[0].bends));
        theme.bends[theme.bend_count++] = CHARACTERS[character].bends[pick];
    }
    theme.width = gen_between(random, NARROWEST, WIDEST - 0.5f * WIDTH_SPREAD);
    theme.link = gen_between(random, CHARACTERS[character].link.low, CHARACTERS[character].link.high);
    if (gen_chance(random, CHARACTERS[character].back_straight_chance) || (features & GEN_JUMPS)) {
        theme.back_straight = BACK_STRAIGHT;
    }
    return theme;
}

static void add_straight(lap *l, float shortest, float longest, float width, gen_random *random) {
    float length = gen_between(random, shortest, longest);
    l->pieces[l->count++] =
        (piece){.bend = GEN_STRAIGHT, .length = length, .shortest = shortest, .width = width};
}

static void add_bend(lap *l, gen_bend bend, float width, gen_random *random) {
    float side = gen_side(random);
    for (int32_t i = 0; i < SHAPES[bend].arc_count; i++) {
        const arc_shape *shape = &SHAPES[bend].arcs[i];
        float turn = side * KWIT_DEGREE * gen_between(random, shape->degrees.low, shape->degrees.high);
        float radius = 0.5f * width + gen_between(random, shape->radius.low, shape->radius.high);
        l->pieces[l->count++] = (piece){.bend = bend, .turn = turn, .radius = radius, .width = width};
    }
}

static void draw_pieces(lap *l, const gen_theme *theme, gen_random *random) {
    gen_bend order[GEN_MOST_BENDS] = {0};
    for (int32_t i = 0; i < theme->bend_count; i++) {
        int32_t other = gen_below(random, i + 1);
        order[i] = order[other];
        order[other] = theme->bends[i];
    }
    int32_t back = 2 + gen_below(random, theme->bend_count - 3);
    l->count = 0;
    for (int32_t i = 0; i < theme->bend_count; i++) {
        float width = theme->width + gen_between(random, -WIDTH_SPREAD, WIDTH_SPREAD);
        width = kwit_clampf(width, NARROWEST, WIDEST);
        if (i == 0) {
            width = kwit_minf(theme->width + WIDTH_SPREAD, WIDEST);
            add_straight(l, HOME_STRAIGHT, HOME_STRAIGHT + theme->link, width, random);
        } else if (i == back && theme->back_straight > 0.0f) {
            add_straight(l, theme->back_straight, theme->back_straight + theme->link, width, random);
        } else {
            add_straight(l, SHORTEST_LINK, theme->link, width, random);
        }
        add_bend(l, order[i], width, random);
    }
}

/* Hairpins and chicanes keep their angles, or they would be something else. */
static bool can_ease(const piece *p) {
    return p->bend != GEN_STRAIGHT && p->bend != GEN_HAIRPIN && p->bend != GEN_CHICANE;
}

/* Makes the angles add up to one turn, whichever way is nearer. */
static bool close_angles(lap *l) {
    float total = 0.0f;
    float flexible = 0.0f;
    for (const piece *p = l->pieces; p < l->pieces + l->count; p++) {
        total += p->turn;
        flexible += can_ease(p) ? fabsf(p->turn) : 0.0f;
    }
    float easing = (kwit_signf(total) * 2.0f * KWIT_PIF - total) / flexible;
    if (fabsf(easing) > MOST_EASING) {
        return false;
    }
    for (piece *p = l->pieces; p < l->pieces + l->count; p++) {
        if (can_ease(p)) {
            p->turn += easing * fabsf(p->turn);
        }
        if (p->bend != GEN_STRAIGHT) {
            p->length = p->radius * fabsf(p->turn);
        }
    }
    return true;
}

static kwit_v3 direction_of(float heading) {
    return v3(kwit_cosf(heading), kwit_sinf(heading), 0.0f);
}

static kwit_v3 point_along(const piece *p, float distance) {
    if (p->bend == GEN_STRAIGHT) {
        return v3_move(p->start, direction_of(p->heading), distance);
    }
    float half_turn = 0.5f * p->turn * distance / p->length;
    float chord = 2.0f * p->radius * kwit_sinf(fabsf(half_turn));
    return v3_move(p->start, direction_of(p->heading + half_turn), chord);
}

/* Lays the pieces end to end, eastwards from the origin. Returns where the last one ends. */
static kwit_v3 chain(lap *l) {
    kwit_v3 at = v3(0.0f, 0.0f, 0.0f);
    float heading = 0.0f;
    l->length = 0.0f;
    for (piece *p = l->pieces; p < l->pieces + l->count; p++) {
        p->start = at;
        p->heading = heading;
        at = point_along(p, p->length);
        heading += p->turn;
        l->length += p->length;
    }
    return at;
}

/* How much of the stretching a piece takes: the long straights most, and those at a limit none. */
static float give_of(const piece *p) {
    bool free = p->bend == GEN_STRAIGHT && p->length > p->shortest && p->length < LONGEST_STRAIGHT;
    return free ? p->length : 0.0f;
}

/* The weighted least-squares change to the straights that cancels `miss`, held within their limits. */
static bool stretch(lap *l, kwit_v3 miss) {
    float xx = 0.0f, xy = 0.0f, yy = 0.0f;
    for (const piece *p = l->pieces; p < l->pieces + l->count; p++) {
        kwit_v3 d = direction_of(p->heading);
        xx += give_of(p) * d.x * d.x;
        xy += give_of(p) * d.x * d.y;
        yy += give_of(p) * d.y * d.y;
    }
    float determinant = xx * yy - xy * xy;
    if (determinant < 1.0f) {
        return false; /* the free straights are parallel */
    }
    kwit_v3 pull =
        v3((xy * miss.y - yy * miss.x) / determinant, (xy * miss.x - xx * miss.y) / determinant, 0);
    for (piece *p = l->pieces; p < l->pieces + l->count; p++) {
        if (p->bend == GEN_STRAIGHT) {
            float change = give_of(p) * v3_dot(pull, direction_of(p->heading));
            p->length = kwit_clampf(p->length + change, p->shortest, LONGEST_STRAIGHT);
        }
    }
    return true;
}

static bool close_ends(lap *l) {
    for (int32_t round = 0; round < CLOSING_ROUNDS; round++) {
        kwit_v3 miss = chain(l);
        if (v3_length(miss) < CLOSED) {
            return l->length >= SHORTEST_LAP && l->length <= (float)GEN_LONGEST_LAP;
        }
        if (!stretch(l, miss)) {
            return false;
        }
    }
    return false;
}

/* Evenly spaced points, from a start line that leaves room for the grid on the home straight. */
static void sample(gen_circuit *circuit, const lap *l) {
    circuit->count = (int32_t)(l->length / GEN_SPACING);
    KWIT_ASSERT(circuit->count <= GEN_MOST_POINTS);
    circuit->spacing = l->length / (float)circuit->count;
    float line = GEN_GRID_LENGTH + LINE_MARGIN;
    float along = line;
    const piece *p = l->pieces;
    for (int32_t i = 0; i < circuit->count; i++) {
        while (along > p->length) {
            along -= p->length;
            p = &l->pieces[(p - l->pieces + 1) % l->count];
        }
        float from_line = circuit->spacing * (float)(circuit->count - i);
        circuit->points[i] = (gen_point){
            .at = v3_sub(point_along(p, along), v3(line, 0.0f, 0.0f)),
            .forward = direction_of(p->heading + p->turn * along / p->length),
            .curvature = p->turn / p->length,
            .width = p->width,
            .bend = p->bend,
            .taken = i == 0 || from_line <= GEN_GRID_LENGTH,
        };
        along += circuit->spacing;
    }
}

/* Spreads each step in the width over the points after it. */
static void taper(gen_circuit *circuit) {
    const float most_change = 0.2f; /* m from one point to the next */
    for (int32_t i = 1; i < circuit->count; i++) {
        float before = circuit->points[i - 1].width;
        circuit->points[i].width =
            kwit_clampf(circuit->points[i].width, before - most_change, before + most_change);
    }
}

/* Two points may be close only if the road between them is as short as a half circle. */
static bool crowds_itself(const gen_circuit *circuit) {
    for (int32_t i = 0; i < circuit->count; i++) {
        for (int32_t k = i + 1; k < circuit->count; k++) {
            const gen_point *a = &circuit->points[i];
            const gen_point *b = &circuit->points[k];
            float needed = 0.5f * (a->width + b->width) + GEN_VERGE;
            float by_road = circuit->spacing * (float)kwit_mini(k - i, circuit->count - (k - i));
            if (by_road > 0.5f * KWIT_PIF * needed && gen_plan_distance(a->at, b->at) < needed) {
                return true;
            }
        }
    }
    return false;
}

/* A circuit that folds into its site is more interesting than a long thin one. */
static bool is_compact(const gen_circuit *circuit) {
    float farthest = 0.0f;
    for (int32_t i = 0; i < circuit->count; i++) {
        for (int32_t k = i + 1; k < circuit->count; k++) {
            farthest = kwit_maxf(farthest, gen_plan_distance(circuit->points[i].at, circuit->points[k].at));
        }
    }
    return farthest <= MOST_SPREAD * circuit->spacing * (float)circuit->count;
}

bool gen_lay_out(gen_circuit *circuit, const gen_theme *theme, gen_random *random) {
    lap l;
    draw_pieces(&l, theme, random);
    if (!close_angles(&l) || !close_ends(&l)) {
        return false;
    }
    *circuit = (gen_circuit){0};
    sample(circuit, &l);
    taper(circuit);
    return !crowds_itself(circuit) && is_compact(circuit);
}
