#include "base/random.h"

#include <string.h>

/* The sum of four 16-bit uniforms, which has a variance of 1/3. */
float kwit_draw_normal(uint64_t seed, uint64_t id, uint64_t purpose, uint64_t counter) {
    uint64_t bits = kwit_draw_bits(seed, id, purpose, counter);
    int32_t sum = (int32_t)((bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48));
    return (float)(sum - 2 * 0xffff) * (1.7320508f / 65536.0f);
}

/* Compilers turn this into one load on a little-endian machine. */
static inline uint64_t word_at(const unsigned char *p) {
    return (uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 |
           (uint64_t)p[4] << 32 | (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 | (uint64_t)p[7] << 56;
}

/* Every step is a bijection, so a change within one word always changes the hash. */
uint64_t kwit_hash_bytes(uint64_t hash, const void *data, size_t length) {
    const unsigned char *p = data;
    hash = kwit_hash_join(hash, length);
    if (length >= 32) {
        uint64_t a = 1, b = 2, c = 3, d = 4; /* independent lanes keep the multiplier busy */
        for (a ^= hash, b ^= hash, c ^= hash, d ^= hash; length >= 32; p += 32, length -= 32) {
            a = kwit_mix(a ^ word_at(p));
            b = kwit_mix(b ^ word_at(p + 8));
            c = kwit_mix(c ^ word_at(p + 16));
            d = kwit_mix(d ^ word_at(p + 24));
        }
        hash = kwit_hash_join(kwit_hash_join(kwit_hash_join(a, b), c), d);
    }
    for (; length >= 8; p += 8, length -= 8)
        hash = kwit_hash_join(hash, word_at(p));
    uint64_t tail = 0;
    for (size_t i = 0; i < length; i++)
        tail |= (uint64_t)p[i] << (8 * i);
    return kwit_mix(kwit_hash_join(hash, tail));
}

uint64_t kwit_hash_text(const char *text) {
    return kwit_hash_bytes(0, text, strlen(text));
}
