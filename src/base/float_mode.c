/* The standard mode rounds to nearest, keeps subnormal numbers and traps on nothing. */
#include "base/maths.h"

#if (defined(__x86_64__) || defined(__i386__)) && (defined(__GNUC__) || defined(__clang__))

/* x86 has two modes: MXCSR, here in the low half, and the x87's control word. Our own maths follows the
 * first, but the C library's strtod and printf round by the second. */
#define STANDARD_MODE ((kwit_float_mode)0x037fu << 32 | 0x1f80u)
#define SSE_BITS 0xffc0u /* the rest of MXCSR only records exceptions */

static kwit_float_mode get_mode(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    return (kwit_float_mode)x87 << 32 | (sse & SSE_BITS);
}

/* The x87 would trap on an exception that it had recorded, as soon as the game's mode unmasked it. */
static void set_mode(kwit_float_mode mode) {
    uint32_t sse = (uint32_t)mode;
    uint16_t x87 = (uint16_t)(mode >> 32);
    __asm__ volatile("ldmxcsr %0\n\tfnclex\n\tfldcw %1" : : "m"(sse), "m"(x87) : "memory");
}

#elif defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

#define STANDARD_MODE 0x1f80u
#define SSE_BITS 0xffc0u

static kwit_float_mode get_mode(void) {
    return _mm_getcsr() & SSE_BITS;
}

static void set_mode(kwit_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

#define STANDARD_MODE 0u

static kwit_float_mode get_mode(void) {
    kwit_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(kwit_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else
#include <fenv.h>

#define STANDARD_MODE ((kwit_float_mode)FE_TONEAREST)

static kwit_float_mode get_mode(void) {
    return (kwit_float_mode)fegetround();
}

static void set_mode(kwit_float_mode mode) {
    (void)fesetround((int)mode);
}

#endif

kwit_float_mode kwit_float_mode_enter(void) {
    kwit_float_mode previous = get_mode();
    if (previous != STANDARD_MODE)
        set_mode(STANDARD_MODE);
    return previous;
}

void kwit_float_mode_leave(kwit_float_mode previous) {
    if (previous != STANDARD_MODE)
        set_mode(previous);
}
