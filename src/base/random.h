/* Keyed random draws and hashes. A draw depends on its key alone, so no order of calls can change it. */
#ifndef KWIT_BASE_RANDOM_H
#define KWIT_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* A bijection in which every bit of x moves every bit of the result (SplitMix64's constants). */
static inline uint64_t kwit_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

static inline uint64_t kwit_hash_join(uint64_t hash, uint64_t value) {
    return kwit_mix(hash + 0x9e3779b97f4a7c15u) ^ value;
}

static inline uint64_t kwit_draw_bits(uint64_t seed, uint64_t id, uint64_t purpose, uint64_t counter) {
    return kwit_mix(kwit_hash_join(kwit_hash_join(kwit_hash_join(seed, id), purpose), counter));
}

/* Uniform in [0, 1). */
static inline float kwit_draw(uint64_t seed, uint64_t id, uint64_t purpose, uint64_t counter) {
    return (float)(kwit_draw_bits(seed, id, purpose, counter) >> 40) * (1.0f / 16777216.0f);
}

/* Close to normal, with mean 0 and deviation 1; never beyond 3.5. */
float kwit_draw_normal(uint64_t seed, uint64_t id, uint64_t purpose, uint64_t counter);

/* Several bytes a cycle; chains through `hash`. Not cryptographic. */
uint64_t kwit_hash_bytes(uint64_t hash, const void *data, size_t length);
uint64_t kwit_hash_text(const char *text);

#endif
