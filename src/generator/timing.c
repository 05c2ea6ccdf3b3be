/* A rough racing line, and the default kart's time along it, by which shortcuts are judged. */
#include "generator/circuit.h"

#define TOP_SPEED 25.0f   /* m/s */
#define GRIP 16.0f        /* m/s^2 */
#define BRAKING 16.0f     /* m/s^2 */
#define ACCELERATION 5.0f /* m/s^2, out of a corner */
#define EDGE_MARGIN 0.6f  /* m between the line and the road's edge */
#define TAUTNESS 0.1f     /* the weight of a short line against a smooth one */

enum {
    RELAXING_ROUNDS = 150,
    MOST_STEPS = GEN_MOST_BYPASSED + 2 * GEN_LEAD,
};

/* A path to be timed. */
typedef struct run {
    kwit_v3 points[MOST_STEPS + 1];
    float bends[MOST_STEPS + 1]; /* 1/m */
    int32_t count;
} run;

/* The midpoint of the line's points that are `reach` before and after one. */
static kwit_v3 line_between(const gen_circuit *circuit, int32_t index, int32_t reach) {
    kwit_v3 before = circuit->points[(index + circuit->count - reach) % circuit->count].line;
    return v3_lerp(before, circuit->points[(index + reach) % circuit->count].line, 0.5f);
}

/* Each point moves across the road towards the cubic through its four neighbours. */
void gen_sketch_line(gen_circuit *circuit) {
    for (int32_t i = 0; i < circuit->count; i++) {
        circuit->points[i].line = circuit->points[i].at;
    }
    for (int32_t round = 0; round < RELAXING_ROUNDS; round++) {
        for (int32_t i = 0; i < circuit->count; i++) {
            gen_point *p = &circuit->points[i];
            kwit_v3 wish =
                v3_lerp(line_between(circuit, i, 1), line_between(circuit, i, 2), (TAUTNESS - 1.0f) / 3.0f);
            kwit_v3 left = v3(-p->forward.y, p->forward.x, 0.0f);
            float room = 0.5f * p->width - EDGE_MARGIN;
            p->line = v3_move(p->at, left, kwit_clampf(v3_dot(v3_sub(wish, p->at), left), -room, room));
        }
    }
}

static float step_after(const run *r, int32_t index) {
    return gen_plan_distance(r->points[index], r->points[index + 1]);
}

static float seconds_of(const run *r) {
    float limits[MOST_STEPS + 1];
    limits[r->count - 1] = TOP_SPEED;
    for (int32_t i = r->count - 2; i >= 0; i--) {
        float can_brake = sqrtf(kwit_squaref(limits[i + 1]) + 2.0f * BRAKING * step_after(r, i));
        float bend = kwit_maxf(r->bends[i], GRIP / kwit_squaref(TOP_SPEED));
        limits[i] = kwit_minf(sqrtf(GRIP / bend), can_brake);
    }
    float seconds = 0.0f;
    float speed = limits[0];
    for (int32_t i = 0; i + 1 < r->count; i++) {
        speed = kwit_minf(limits[i], sqrtf(kwit_squaref(speed) + 2.0f * ACCELERATION * step_after(r, i)));
        seconds += step_after(r, i) / speed;
    }
    return seconds;
}

static void add_point(run *r, kwit_v3 at, float bend) {
    r->points[r->count] = at;
    r->bends[r->count++] = bend;
}

static void add_main_road(run *r, const gen_circuit *circuit, int32_t first, int32_t last) {
    for (int32_t i = first; i <= last; i++) {
        kwit_v3 around[3];
        for (int32_t k = 0; k < 3; k++) {
            around[k] = circuit->points[(i + k - 1 + circuit->count) % circuit->count].line;
        }
        add_point(r, around[1], gen_bend_through(&around[1]));
    }
}

/* The shortcut is timed along its centre, which errs on the slow side. */
float gen_saving_of(const gen_circuit *circuit, const gen_shortcut *cut) {
    run staying = {0};
    add_main_road(&staying, circuit, cut->fork - GEN_LEAD, cut->join + GEN_LEAD);
    run cutting = {0};
    add_main_road(&cutting, circuit, cut->fork - GEN_LEAD, cut->fork - 1);
    for (int32_t i = 1; i < GEN_SHORTCUT_POINTS - 1; i++) {
        add_point(&cutting, cut->points[i], gen_bend_through(&cut->points[i]));
    }
    add_main_road(&cutting, circuit, cut->join + 1, cut->join + GEN_LEAD);
    return seconds_of(&staying) - seconds_of(&cutting);
}
