/* Built once for each instruction set, like the kernel, under the name LIMIT. */
#include "limit.h"

#include "utility/kernel/simd_curves.h"

#ifndef LIMIT
#define LIMIT limit_plain
#endif

KWIT_INLINE floats segment(const shape_action *a, int i, floats x) {
    float slope = (a->heights[i + 1] - a->heights[i]) / (SHAPE_XS[i + 1] - SHAPE_XS[i]);
    return (a->heights[i] - SHAPE_XS[i] * slope) + x * slope;
}

KWIT_INLINE floats score(const shape_action *a, const floats *x) {
    float at_zero = 1 / (1 + expf(a->steepness * a->midpoint));
    float scale = 1 / (1 / (1 + expf(a->steepness * (a->midpoint - 1))) - at_zero);
    floats line = a->line[0] + (a->line[1] - a->line[0]) * x[a->inputs[0]];
    floats parabola = a->parabola[0] + (a->parabola[1] - a->parabola[0]) * x[a->inputs[1]] * x[a->inputs[1]];
    floats divisor, u = two_to_the((a->midpoint - x[a->inputs[2]]) * (a->steepness * 1.44269504f), &divisor);
    floats bend = scale * divisor / (divisor + u) - at_zero * scale;
    floats at = x[a->inputs[3]];
    floats height = pick(less(at, splat(SHAPE_XS[1])), segment(a, 0, at),
                         pick(less(at, splat(SHAPE_XS[2])), segment(a, 1, at), segment(a, 2, at)));
    return (line * parabola) * (bend * height);
}

KWIT_INLINE void compete(int action, const floats *x, floats *best, ints *winner) {
    floats value = score(&SHAPE[action], x);
    *winner = pick_ints(less(*best, value), splat_ints(action), *winner);
    *best = larger(value, *best);
}

void LIMIT(const float *const columns[SHAPE_INPUTS], int count, int32_t *winners) {
    for (int first = 0; first < count; first += KWIT_WIDTH) {
        floats x[SHAPE_INPUTS], best = splat(0.0f);
        for (int i = 0; i < SHAPE_INPUTS; i++) {
            floats raw;
            memcpy(&raw, columns[i] + first, sizeof raw);
            x[i] = clamp(raw, 0.0f, 1.0f);
        }
        ints winner = splat_ints(-1);
        compete(0, x, &best, &winner);
        compete(1, x, &best, &winner);
        compete(2, x, &best, &winner);
        compete(3, x, &best, &winner);
        compete(4, x, &best, &winner);
        compete(5, x, &best, &winner);
        memcpy(winners + first, &winner, sizeof winner);
    }
}
