/* The limit: the behaviour of shape.h written into the code, so that the compiler folds every constant. It
 * has no state, no checks for unset inputs, and no fused multiply-add, which would change the bits. */
#ifndef KWIT_BENCH_LIMIT_H
#define KWIT_BENCH_LIMIT_H

#include "shape.h"

#include <stdint.h>

/* `count` is a multiple of 16. */
typedef void limit_function(const float *const columns[SHAPE_INPUTS], int count, int32_t *winners);
limit_function limit_plain, limit_sse2, limit_neon, limit_avx2, limit_avx512;

#endif
