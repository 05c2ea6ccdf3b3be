/* The SIMD operations that scoring is written in. A vector has KWIT_WIDTH elements, one for each agent, and
 * every operation gives the same bits at every width. The default width of 1 is plain C, and the others need
 * the vector extensions of gcc or clang. Arithmetic uses C's operators, which also work between a vector and
 * a scalar. */
#ifndef KWIT_UTILITY_KERNEL_SIMD_H
#define KWIT_UTILITY_KERNEL_SIMD_H

#include "utility/cells.h"

#include <string.h>

#ifndef KWIT_WIDTH
#define KWIT_WIDTH 1
#endif

#ifdef __GNUC__
#define KWIT_INLINE static inline __attribute__((always_inline))
#define KWIT_OUTLINE static __attribute__((noinline, unused))
#define PREFETCH __builtin_prefetch
#else
#define KWIT_INLINE static inline
#define KWIT_OUTLINE static
#define PREFETCH(address) ((void)(address))
#endif

enum {
    TILE = 4 /* vectors that go through an op together, so that decoding it is paid for once */
};

/* A loop over `n` vectors, where n is a small constant once inlined. Unrolled, its arrays become registers.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define EACH(v) _Pragma("GCC unroll 8") for (int v = 0; v < n; v++)
#else
#define EACH(v) for (int v = 0; v < n; v++)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#if KWIT_WIDTH == 1

typedef float floats;
typedef int32_t ints;
typedef uint32_t uints;
typedef uint32_t mask;

#define SPLAT(type, x) (x)
#define CONVERT(type, x) ((type)(x))
#define LESS(a, b) ((mask)((a) < (b)))
#define AT_MOST(a, b) ((mask)((a) <= (b)))
#define EQUAL(a, b) ((mask)((a) == (b)))
#define SAME(a, b) ((mask)((a) == (b)))
#define NOT(m) ((m) ^ 1u)
#define PICK(m, a, b) ((m) ? (a) : (b))
#define BITS(m) (m)
#define SQRT sqrtf
#define MIN kwit_minf
#define MAX kwit_maxf

#else

typedef float floats __attribute__((vector_size(4 * KWIT_WIDTH)));
typedef int32_t ints __attribute__((vector_size(4 * KWIT_WIDTH)));
typedef uint32_t uints __attribute__((vector_size(4 * KWIT_WIDTH)));

/* Taking zero away keeps every bit, even the sign of a zero, so it compiles to a broadcast alone. */
#define SPLAT(type, x) ((x) - (type){0})
#define CONVERT(type, x) __builtin_convertvector(x, type)

#if KWIT_WIDTH == 16
#include <immintrin.h>
typedef __mmask16 mask;
#define LESS(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define AT_MOST(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)
#define EQUAL(a, b) _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ)
#define SAME(a, b) _mm512_cmpeq_epi32_mask((__m512i)(a), (__m512i)(b))
#define NOT(m) ((mask) ~(m))
#define PICK(m, a, b) _mm512_mask_blend_ps(m, b, a)
#define BITS(m) ((uint32_t)(m))
#define SQRT _mm512_sqrt_ps
#define MIN _mm512_min_ps
#define MAX _mm512_max_ps
#else
typedef ints mask;
#define LESS(a, b) ((a) < (b))
#define AT_MOST(a, b) ((a) <= (b))
#define EQUAL(a, b) ((a) == (b))
#define SAME(a, b) ((a) == (b))
#define NOT(m) (~(m))
#if KWIT_WIDTH == 8
#include <immintrin.h>
#define PICK(m, a, b) _mm256_blendv_ps(b, a, (floats)(m))
#define BITS(m) ((uint32_t)_mm256_movemask_ps((floats)(m)))
#define SQRT _mm256_sqrt_ps
#define MIN _mm256_min_ps
#define MAX _mm256_max_ps
#elif defined(__SSE2__)
#include <emmintrin.h>
#define PICK(m, a, b) ((floats)(((m) & (ints)(a)) | (~(m) & (ints)(b))))
#define BITS(m) ((uint32_t)_mm_movemask_ps((floats)(m)))
#define SQRT _mm_sqrt_ps
#define MIN _mm_min_ps
#define MAX _mm_max_ps
#else
#include <arm_neon.h>
#define PICK(m, a, b) ((floats)vbslq_f32((uint32x4_t)(m), (float32x4_t)(a), (float32x4_t)(b)))
#define BITS(m) vaddvq_u32((uint32x4_t)((m) & (ints){1, 2, 4, 8}))
#define SQRT(x) ((floats)vsqrtq_f32((float32x4_t)(x)))
/* NEON's own minimum and maximum treat NaN and the sign of zero differently from x86's. */
#define MIN(a, b) PICK((a) < (b), a, b)
#define MAX(a, b) PICK((a) > (b), a, b)
#endif
#endif

#endif

KWIT_INLINE floats splat(float x) {
    return SPLAT(floats, x);
}
KWIT_INLINE ints splat_ints(int32_t x) {
    return SPLAT(ints, x);
}
KWIT_INLINE ints bits_of(floats x) {
    ints bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}
KWIT_INLINE floats from_bits(ints bits) {
    floats x;
    memcpy(&x, &bits, sizeof x);
    return x;
}
KWIT_INLINE floats to_floats(ints x) {
    return CONVERT(floats, x);
}
/* Towards zero; x must fit. */
KWIT_INLINE ints to_ints(floats x) {
    return CONVERT(ints, x);
}

/* The low bits of x, moved up to a float's exponent. */
KWIT_INLINE ints exponent_bits(floats x) {
    return (ints)((uints)bits_of(x) << 23);
}

/* All three are false for NaN. */
KWIT_INLINE mask less(floats a, floats b) {
    return LESS(a, b);
}
KWIT_INLINE mask at_most(floats a, floats b) {
    return AT_MOST(a, b);
}
KWIT_INLINE mask equal(floats a, floats b) {
    return EQUAL(a, b);
}
KWIT_INLINE mask equal_ints(ints a, ints b) {
    return SAME(a, b);
}
KWIT_INLINE mask invert(mask m) {
    return NOT(m);
}
KWIT_INLINE mask nobody(void) {
    return (mask){0};
}
KWIT_INLINE mask everybody(void) {
    return invert(nobody());
}
/* Bit i is element i. */
KWIT_INLINE uint32_t mask_bits(mask m) {
    return BITS(m);
}
/* The lowest bit that is set. There must be one. */
KWIT_INLINE int32_t first_element(uint32_t bits) {
#if KWIT_WIDTH == 1
    return (int32_t)bits - 1;
#else
    return __builtin_ctz(bits);
#endif
}
KWIT_INLINE floats pick(mask m, floats yes, floats no) {
    return PICK(m, yes, no);
}
/* x where the mask is set, and 0 elsewhere. */
KWIT_INLINE floats zero_unless(mask m, floats x) {
#if KWIT_WIDTH == 1 || KWIT_WIDTH == 16
    return pick(m, x, splat(0.0f));
#else
    return from_bits(m & bits_of(x));
#endif
}
KWIT_INLINE ints pick_ints(mask m, ints yes, ints no) {
#if KWIT_WIDTH == 1
    return m ? yes : no;
#else
    return bits_of(pick(m, from_bits(yes), from_bits(no)));
#endif
}
KWIT_INLINE floats root(floats x) {
    return SQRT(x);
}
/* Each gives `b` if either is NaN. */
KWIT_INLINE floats smaller(floats a, floats b) {
    return MIN(a, b);
}
KWIT_INLINE floats larger(floats a, floats b) {
    return MAX(a, b);
}
KWIT_INLINE floats clamp(floats x, float low, float high) {
    return smaller(larger(x, splat(low)), splat(high));
}

KWIT_INLINE floats load(const kwit_cell *cells, int32_t row) {
    floats x;
    memcpy(&x, cells + (ptrdiff_t)row * KWIT_BLOCK, sizeof x);
    return x;
}
KWIT_INLINE floats element_indices(void) {
    static const kwit_cell counting[KWIT_BLOCK] = {{0}, {1}, {2},  {3},  {4},  {5},  {6},  {7},
                                                   {8}, {9}, {10}, {11}, {12}, {13}, {14}, {15}};
    return load(counting, 0);
}
KWIT_INLINE ints load_ints(const kwit_cell *cells, int32_t row) {
    ints x;
    memcpy(&x, cells + (ptrdiff_t)row * KWIT_BLOCK, sizeof x);
    return x;
}
KWIT_INLINE floats load_number(const kwit_cell *cells, kwit_number number) {
    return number.row < 0 ? splat((float)number.value) : load(cells, number.row);
}
/* Elements outside `m` keep what they had. */
KWIT_INLINE void store(kwit_cell *cells, int32_t row, mask m, floats x) {
    x = pick(m, x, load(cells, row));
    memcpy(cells + (ptrdiff_t)row * KWIT_BLOCK, &x, sizeof x);
}
KWIT_INLINE void store_ints(kwit_cell *cells, int32_t row, mask m, ints x) {
    x = pick_ints(m, x, load_ints(cells, row));
    memcpy(cells + (ptrdiff_t)row * KWIT_BLOCK, &x, sizeof x);
}

#endif
