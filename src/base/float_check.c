/* Each probe is a sum that comes out differently once the compiler has rewritten it. Its numbers are
 * volatile, so that it is worked out by the same instructions as the rest of the library. */
#include "base/float_check.h"

#include "base/loader.h"

/* The square's last term, 2^-60, survives only in a fused multiply-add. */
static bool fuses(void) {
    volatile double factor = 1.0 + 0x1p-30, rounded_square = 1.0 + 0x1p-29;
    volatile double rest = factor * factor - rounded_square;
    return rest != 0.0;
}

/* The sum has no room for the 1, unless the two large terms are cancelled first. */
static bool reorders(void) {
    volatile double given_small = 1.0, given_large = 0x1p60;
    double small = given_small, large = given_large;
    volatile double rest = (small + large) - large;
    return rest != 0.0;
}

/* 5 / 3 and 5 * (1 / 3) differ in their last bit. */
static bool multiplies_to_divide(void) {
    volatile double five = 5.0;
    volatile double quotient = five / 3.0;
    return quotient != 0x1.aaaaaaaaaaaabp0;
}

/* -0 + 0 is +0, unless the addition is dropped. */
static bool ignores_the_sign_of_zero(void) {
    volatile double negative = -0.0;
    volatile double sum = negative + 0.0;
    return signbit(sum) != 0;
}

bool kwit_float_check_build(kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    bool is_fused = fuses();
    bool is_rewritten = reorders() || multiplies_to_divide() || ignores_the_sign_of_zero();
    kwit_float_mode_leave(mode);
    if (!is_fused && !is_rewritten)
        return true;
    (void)kwit_error_set(error, KWIT_MISMATCH,
                         "kartwit was compiled to %s, which changes its results; compile it with "
                         "-fno-unsafe-math-optimizations -ffp-contract=off",
                         is_rewritten ? "rewrite its arithmetic" : "fuse multiplies and adds");
    return false;
}
