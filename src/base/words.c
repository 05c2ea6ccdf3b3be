#include "base/words.h"

#include <limits.h>
#include <string.h>

enum {
    LONGEST_SUGGESTED = 64, /* bytes: edit_distance has one bit of a uint64_t for each */
    SHORTEST_PART = 4,      /* bytes; a shorter word is inside too many names to suggest one */
};

int32_t kwit_word_index(const char *word, const char *const *words) {
    for (int32_t i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

static unsigned char lowered(char c) {
    return (unsigned char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool kwit_is_word(const char *text, const char *lower) {
    while (*lower && lowered(*text) == (unsigned char)*lower) {
        text++;
        lower++;
    }
    return !*text && !*lower;
}

bool kwit_has_extension(const char *path, const char *lower) {
    const char *dot = strrchr(path, '.');
    return dot && kwit_is_word(dot, lower);
}

static unsigned char folded(char c) {
    return c == '-' || c == ' ' ? '_' : lowered(c);
}

/* Insertions, deletions, changes and swaps of neighbours; case and the kind of dash are free. The usual table
 * of distances is held a column at a time, as bits that say where it rises and falls on the way down (Myers's
 * method, with Hyyro's swaps). `places` has, for each character, the bits at which the word has it. */
static int32_t edit_distance(const uint64_t *places, size_t length, const char *name) {
    uint64_t rises = UINT64_MAX, falls = 0, level = 0, earlier = 0;
    int32_t distance = (int32_t)length;
    for (; *name; name++) {
        uint64_t matches = places[folded(*name)], swaps = ((~level & matches) << 1) & earlier;
        level = (((matches & rises) + rises) ^ rises) | matches | falls | swaps; /* along the diagonal */
        uint64_t gains = falls | ~(level | rises), losses = level & rises;       /* from the last column */
        distance += (int32_t)(gains >> (length - 1) & 1) - (int32_t)(losses >> (length - 1) & 1);
        gains = gains << 1 | 1;
        rises = losses << 1 | ~(level | gains);
        falls = level & gains;
        earlier = matches;
    }
    return distance;
}

const char *kwit_suggest(const char *word, const char *const *names, size_t count, size_t stride) {
    size_t length = strlen(word);
    if (length == 0 || length > LONGEST_SUGGESTED)
        return NULL;
    uint64_t places[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < length; i++)
        places[folded(word[i])] |= (uint64_t)1 << i;
    const char *best = NULL;
    int32_t allowed = ((int32_t)length + 2) / 3; /* one typing error in every three characters */
    int32_t least = allowed + 2;
    for (size_t i = 0; i < count; i++) {
        const char *name = *(const char *const *)(const void *)((const char *)names + i * stride);
        size_t name_length = name ? strlen(name) : 0;
        if (name_length == 0 || name_length > LONGEST_SUGGESTED)
            continue;
        int32_t distance = edit_distance(places, length, name);
        if (distance > allowed) { /* a part of a name still counts, but ranks below any near miss */
            bool part = length >= SHORTEST_PART && name_length >= SHORTEST_PART &&
                        (strstr(name, word) || strstr(word, name));
            distance = part ? allowed + 1 : INT32_MAX;
        }
        if (distance < least) {
            least = distance;
            best = name;
        }
    }
    return best;
}
