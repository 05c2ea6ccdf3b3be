/* kartwit @VERSION@: the whole library as one C file. It is made from the sources, so change those instead.
 * README.md says how to build it, and LICENSE gives its terms. */

#ifdef __cplusplus
#error "kartwit.c is C, and not C++; compile it as C11 or later"
#endif

#define KWIT_VERSION_TEXT "@VERSION@"
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

/* ======== The same bits, whatever the flags ======== */

#if defined(__clang__)

/* This undoes -funsafe-math-optimizations and its parts. base/strict_float.h refuses -ffast-math, and
 * base/float_check.c refuses a build for a processor on which clang ignores these pragmas. */
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma clang fp reassociate(off)
#pragma STDC FP_CONTRACT OFF

/* Under -ffp-contract=fast, clang fuses a multiply and an add in spite of any pragma, and no macro shows that
 * the flag was given. It leaves alone operations that may trap. That costs some speed, so it is asked for
 * only where the instruction set can fuse. A build that passes -ffp-contract=off can define
 * KWIT_FP_CONTRACT_OFF, as CMakeLists.txt does. */
#if !defined(KWIT_FP_CONTRACT_OFF) && (defined(__x86_64__) || defined(__i386__))
#define KWIT_NEVER_FUSE _Pragma("clang fp exceptions(maytrap)")
#else
#define KWIT_NEVER_FUSE
#endif
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
KWIT_NEVER_FUSE
#endif

#elif defined(__GNUC__)

#pragma GCC optimize("no-fast-math", "no-unsafe-math-optimizations", "no-associative-math")
#pragma GCC optimize("no-reciprocal-math", "no-finite-math-only", "signed-zeros", "fp-contract=off")
#pragma GCC optimize("no-math-errno", "no-trapping-math")
#if (defined(__x86_64__) || defined(__i386__)) && (!defined(__SSE2_MATH__) || __FLT_EVAL_METHOD__ < 0)
#pragma GCC target("sse2", "fpmath=sse")
#endif
#define KWIT_FLOAT_FLAGS_OVERRIDDEN

/* With -flto, a function that was inlined into the game's code would be compiled by the game's rules. */
#if !defined(KWIT_API) && !defined(_WIN32)
#define KWIT_API __attribute__((visibility("default"), noinline))
#pragma GCC diagnostic ignored "-Wattributes"
#endif

#elif defined(_MSC_VER)

#pragma float_control(precise, on)
#pragma fp_contract(off)

#endif

enum kwit_any_enum {
    KWIT_ANY_ENUMERATOR
};
struct kwit_any_struct {
    char first;
    double second;
};
typedef char kwit_does_not_build_with_fshort_enums[sizeof(enum kwit_any_enum) == 4 ? 1 : -1];
typedef char kwit_does_not_build_with_fpack_struct[sizeof(struct kwit_any_struct) >= 12 ? 1 : -1];
typedef char kwit_does_not_build_with_fsingle_precision_constant[sizeof 0.1 == 8 ? 1 : -1];

/* ======== The SIMD kernels that this compiler can make ======== */

#define KWIT_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define KWIT_BEGIN_TARGET(name)                                                                              \
    KWIT_NEVER_FUSE KWIT_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define KWIT_END_TARGET _Pragma("clang attribute pop")
#else
#define KWIT_BEGIN_TARGET(name) _Pragma("GCC push_options") KWIT_PRAGMA(GCC target(name))
#define KWIT_END_TARGET _Pragma("GCC pop_options")
#endif

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 9)
#if defined(__x86_64__)
#define KWIT_HAS_SSE2
/* gcc does not align the stack for wide vectors on Windows. */
#if !defined(_WIN32) && !defined(__CYGWIN__)
#define KWIT_HAS_AVX2
#define KWIT_HAS_AVX512
#include <immintrin.h>
#endif
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define KWIT_HAS_NEON
#endif
#endif

/* Each file's headers are part of this one, and no build uses all that they define. */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
/* These guess, and inlining across the files at -O3 makes them guess wrongly. The sources are built with
 * them. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
