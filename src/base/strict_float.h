/* What the same bits ask of the compiler: each operation is rounded once, to its own type, in the order
 * written. meson passes flags for that. This covers the compilers that have no such flag, and refuses a build
 * in which it cannot hold. */
#ifndef KWIT_BASE_STRICT_FLOAT_H
#define KWIT_BASE_STRICT_FLOAT_H

#include <float.h>

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* The amalgamation defines this where its pragmas have overridden the flags, whose macros may still be set.
 */
#ifndef KWIT_FLOAT_FLAGS_OVERRIDDEN
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "fast maths breaks kartwit's tests for NaN and its determinism; add -fno-fast-math or /fp:precise"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || (defined(_M_IX86_FP) && _M_IX86_FP < 2) ||               \
    ((defined(__i386__) || defined(__x86_64__)) && !defined(__SSE2_MATH__))
#error                                                                                                       \
    "x87 maths keeps extra digits, which would change kartwit's results; add -msse2 -mfpmath=sse or /arch:SSE2"
#endif
#endif

#endif
