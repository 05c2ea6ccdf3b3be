/* Small arithmetic and seeded chance for the hosts, which use nothing private to the library. */
#ifndef KWIT_TESTS_HOSTS_NUMBERS_H
#define KWIT_TESTS_HOSTS_NUMBERS_H

#include <math.h>
#include <stdint.h>

static inline double host_clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* `value` moved towards `target` by at most `step`. */
static inline double host_towards(double value, double target, double step) {
    return value + host_clamp(target - value, -step, step);
}

/* The share of a gap that closes in `dt`, with the time constant `lag`. */
static inline double host_share(double dt, double lag) {
    return lag > 0 ? 1 - exp(-dt / lag) : 1;
}

/* A draw between `low` and `high`, by SplitMix64. */
static inline double host_draw(uint64_t *state, double low, double high) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    bits ^= bits >> 31;
    return low + (high - low) * (double)(bits >> 11) * 0x1p-53;
}

#endif
