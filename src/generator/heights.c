/* What takes a circuit off the flat: a jump, hills and banking. */
#include "generator/circuit.h"

#define RAMP_HEIGHT 0.6f /* m */
#define BANK_STEP 2.0f   /* degrees from one point to the next */
#define BLEND 12.0f      /* m over which a shortcut goes from the main road's height to the ground's */

enum {
    GAP_POINTS = 2,
    /* Of straight on each side of the gap: enough to reach the jump's speed from a hairpin, and to brake for
     * one after landing. They are the same so that the track can be reversed. */
    RUN_UP_POINTS = 11,
    RAMP_POINTS = 3,
    WAVE_COUNT = 3,
};

static bool is_free_straight(const gen_circuit *circuit, int32_t from, int32_t to) {
    for (int32_t i = from; i <= to; i++) {
        if (circuit->points[i].bend != GEN_STRAIGHT || circuit->points[i].taken) {
            return false;
        }
    }
    return true;
}

/* Not on the home straight, where the field is still in one bunch. */
bool gen_add_jump(gen_circuit *circuit, gen_random *random) {
    int32_t first_bend = 0;
    while (circuit->points[first_bend].bend == GEN_STRAIGHT) {
        first_bend++;
    }
    gen_jump *jump = &circuit->jump;
    int32_t found = 0;
    for (int32_t lip = first_bend + RUN_UP_POINTS; lip + GAP_POINTS + RUN_UP_POINTS < circuit->count; lip++) {
        if (is_free_straight(circuit, lip - RUN_UP_POINTS, lip + GAP_POINTS + RUN_UP_POINTS) &&
            gen_below(random, ++found) == 0) {
            *jump = (gen_jump){.lip = lip, .landing = lip + GAP_POINTS};
        }
    }
    if (found == 0) {
        return false;
    }
    jump->speed = floorf(gen_between(random, 13.0f, 18.0f));
    for (int32_t i = jump->lip - RUN_UP_POINTS; i <= jump->landing + RUN_UP_POINTS; i++) {
        float from_gap = (float)kwit_maxi(jump->lip - i, i - jump->landing);
        circuit->points[i].at.z = RAMP_HEIGHT * kwit_squaref(kwit_rampf(from_gap, RAMP_POINTS, 0.0f));
        circuit->points[i].taken = true;
    }
    return true;
}

/* The ground is a sum of plane waves, so roads that are near each other are at much the same height. */
typedef struct wave {
    kwit_v3 across; /* radians/m */
    float phase, height;
} wave;

static void draw_waves(wave waves[WAVE_COUNT], gen_random *random) {
    /* The slopes add up to 16% at most, and no crest is sharp enough to throw a kart. */
    static const struct {
        float length, slope; /* m, and rise over run */
    } SIZES[WAVE_COUNT] = {{520.0f, 0.07f}, {260.0f, 0.055f}, {140.0f, 0.035f}};
    for (int32_t i = 0; i < WAVE_COUNT; i++) {
        float rate = 2.0f * KWIT_PIF / (SIZES[i].length * gen_between(random, 0.8f, 1.2f));
        float bearing = gen_between(random, 0.0f, 2.0f * KWIT_PIF);
        waves[i].across = v3(rate * kwit_cosf(bearing), rate * kwit_sinf(bearing), 0.0f);
        waves[i].phase = gen_between(random, 0.0f, 2.0f * KWIT_PIF);
        waves[i].height = SIZES[i].slope * gen_between(random, 0.6f, 1.0f) / rate;
    }
}

/* The start line, which is the origin, is at 0. */
static float ground_at(const wave waves[WAVE_COUNT], kwit_v3 at) {
    float height = 0.0f;
    for (const wave *w = waves; w < waves + WAVE_COUNT; w++) {
        height += w->height * (kwit_sinf(v3_dot(w->across, at) + w->phase) - kwit_sinf(w->phase));
    }
    return height;
}

/* A road is level from side to side, so where a shortcut overlaps the main road it takes that road's height.
 */
static void raise_shortcut(const gen_circuit *circuit, gen_shortcut *cut, const wave waves[WAVE_COUNT]) {
    for (kwit_v3 *at = cut->points; at < cut->points + GEN_SHORTCUT_POINTS; at++) {
        const gen_point *road = &circuit->points[gen_nearest_point(circuit, *at)];
        kwit_v3 beside = v3_move(road->at, road->forward, v3_dot(v3_sub(*at, road->at), road->forward));
        float edge = 0.5f * road->width;
        float apart = kwit_rampf(gen_plan_distance(*at, beside), edge, edge + BLEND);
        at->z = ground_at(waves, v3_lerp(beside, *at, apart * apart * (3.0f - 2.0f * apart)));
    }
}

/* Banking builds up from each end of a sweeper. One that a shortcut bypasses stays level, for its junctions.
 */
static void bank_sweepers(gen_circuit *circuit, float degrees) {
    gen_point *points = circuit->points;
    for (int32_t i = 1; i < circuit->count; i++) {
        bool banked = points[i].bend == GEN_SWEEPER && !points[i].taken;
        points[i].bank = banked ? kwit_minf(points[i - 1].bank + BANK_STEP, degrees) : 0.0f;
    }
    for (int32_t i = circuit->count - 2; i > 0; i--) {
        points[i].bank = kwit_minf(points[i].bank, points[i + 1].bank + BANK_STEP);
    }
    for (int32_t i = 0; i < circuit->count; i++) {
        points[i].bank *= kwit_signf(points[i].curvature);
    }
}

void gen_add_hills(gen_circuit *circuit, gen_random *random) {
    wave waves[WAVE_COUNT];
    draw_waves(waves, random);
    for (gen_point *p = circuit->points; p < circuit->points + circuit->count; p++) {
        p->at.z += ground_at(waves, p->at);
    }
    for (int32_t i = 0; i < circuit->shortcut_count; i++) {
        raise_shortcut(circuit, &circuit->shortcuts[i], waves);
    }
    bank_sweepers(circuit, floorf(gen_between(random, 4.0f, 13.0f)));
}
