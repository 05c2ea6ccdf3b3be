/* Runs the batches of abreast.h. Each lane must get the bits that lane_ops.h gives that consideration. */
#ifndef KWIT_UTILITY_KERNEL_LANE_ABREAST_H
#define KWIT_UTILITY_KERNEL_LANE_ABREAST_H

#include "utility/kernel/abreast.h"
#include "utility/kernel/lane_nodes.h"

/* As through_points. */
KWIT_INLINE floats through_own_points(const kwit_cell *c, int32_t numbers, floats x) {
    const int32_t last = numbers - 3;
    floats y = load(c, 1) + (larger(x, load(c, 0)) - load(c, 0)) * load(c, 2);
    for (int32_t i = 3; i < last; i += 3)
        y = pick(at_most(load(c, i), x), load(c, i + 1) + (x - load(c, i)) * load(c, i + 2), y);
    return pick(at_most(load(c, last), x), load(c, last + 1), y);
}

KWIT_INLINE floats own_curves(const kwit_batch *batch, const kwit_cell *c, floats x) {
    switch (batch->code) {
    case KWIT_OP_SMOOTHSTEP:
        return smoothstep(x);
    case KWIT_OP_SQUARE:
        return x * x;
    case KWIT_OP_STEP:
        return only(at_most(load(c, 0), x), all(1.0f));
    case KWIT_OP_LOGISTIC: {
        floats y;
        logistics((const floats[]){load(c, 0), load(c, 1), load(c, 2), load(c, 3), load(c, 4)}, true, &x, 1,
                  &y);
        return y;
    }
    case KWIT_OP_POINTS:
        return through_own_points(c, batch->numbers, x);
    default:
        return x;
    }
}

/* `cells` are those of one agent. `results` gets a block for each batch. The slowest curves come last in the
 * program, so going backwards starts them first. */
KWIT_INLINE void run_batches(const kwit_program *program, const kwit_cell *cells, float *results) {
    for (int32_t i = program->batch_count - 1; i >= 0; i--) {
        const kwit_batch *batch = &program->batches[i];
        for (int32_t lane = 0; lane < batch->count; lane += KWIT_WIDTH) {
            const kwit_cell *rows = batch->rows + lane;
            floats input = gather(cells, batch->offsets + lane);
            floats x =
                clamp((input - load(rows, KWIT_BATCH_FROM)) / load(rows, KWIT_BATCH_WIDTH), 0.0f, 1.0f);
            floats y = own_curves(batch, rows + (ptrdiff_t)KWIT_BATCH_CURVE * KWIT_BLOCK, x);
            y = stretch(y, load(rows, KWIT_BATCH_LOW), load(rows, KWIT_BATCH_HIGH));
            y = only(equal(input, input), y * load(rows, KWIT_BATCH_WEIGHT));
            memcpy(results + (ptrdiff_t)i * KWIT_BLOCK + lane, &y, sizeof y);
        }
    }
}

#endif
