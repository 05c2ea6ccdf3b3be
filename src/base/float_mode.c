/* The standard mode rounds to nearest, keeps subnormal numbers and traps on nothing. */
#include "base/maths.h"

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#include <xmmintrin.h>

#define STANDARD_MODE 0x1f80u
#define MODE_BITS 0xffc0u /* the rest of MXCSR only records exceptions */

static kwit_float_mode get_mode(void) {
    return _mm_getcsr() & MODE_BITS;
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
