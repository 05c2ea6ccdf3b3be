/* The names of generated tracks: generated:SEED or generated:FIRST-LAST, then +FEATURE for each feature. */
#include "generator/generator.h"

#include "base/loader.h"

#include <string.h>

/* A name is printed with the earliest rows that cover its features. */
static const struct {
    const char *word;
    uint32_t bits;
} FEATURES[] = {
    {"all", GEN_ALL},     {"hills", GEN_HILLS}, {"shortcuts", GEN_SHORTCUTS},
    {"gates", GEN_GATES}, {"jumps", GEN_JUMPS}, {"large", GEN_LARGE},
};

bool gen_is_name(const char *name) {
    return strncmp(name, GEN_PREFIX, strlen(GEN_PREFIX)) == 0;
}

/* Moves `text` past the digits. */
static bool parse_seed(const char **text, uint32_t *seed) {
    size_t digits = strspn(*text, "0123456789");
    uint64_t value = 0;
    for (size_t i = 0; i < digits && value <= GEN_LARGEST_SEED; i++) {
        value = 10 * value + (uint64_t)((*text)[i] - '0');
    }
    *text += digits;
    *seed = (uint32_t)value;
    return digits > 0 && value <= GEN_LARGEST_SEED;
}

static bool parse_seeds(const char **text, gen_range *range) {
    if (!parse_seed(text, &range->first.seed)) {
        return false;
    }
    uint32_t last = range->first.seed;
    if (**text == '-') {
        (*text)++;
        if (!parse_seed(text, &last) || last < range->first.seed) {
            return false;
        }
    }
    range->count = last - range->first.seed + 1;
    return **text == '\0' || **text == '+';
}

/* 0 for an unknown word. */
static uint32_t feature_named(const char *word, size_t length) {
    for (size_t i = 0; i < KWIT_COUNT(FEATURES); i++) {
        if (strlen(FEATURES[i].word) == length && strncmp(FEATURES[i].word, word, length) == 0) {
            return FEATURES[i].bits;
        }
    }
    return 0;
}

bool gen_parse_name(const char *name, gen_range *range, kwit_error *error) {
    *range = (gen_range){0};
    const char *text = gen_is_name(name) ? name + strlen(GEN_PREFIX) : "";
    if (!parse_seeds(&text, range)) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT,
                       "'%.80s' has no valid seed; give a whole number up to %d, as in generated:7, or a "
                       "rising range, as in generated:1-40",
                       name, GEN_LARGEST_SEED);
        return false;
    }
    while (*text == '+') {
        text++;
        size_t length = strcspn(text, "+");
        uint32_t bits = feature_named(text, length);
        if (bits == 0) {
            kwit_error_set(
                error, KWIT_BAD_ARGUMENT,
                "'%.80s' asks for an unknown feature; after each '+' give hills, shortcuts, gates, "
                "jumps, all or large",
                name);
            return false;
        }
        range->first.features |= bits;
        text += length;
    }
    return true;
}

void gen_print_name(char name[GEN_NAME_BYTES], gen_recipe recipe) {
    size_t length = kwit_format(name, GEN_NAME_BYTES, GEN_PREFIX "%u", (unsigned)recipe.seed);
    uint32_t unnamed = recipe.features;
    for (size_t i = 0; i < KWIT_COUNT(FEATURES); i++) {
        if ((unnamed & FEATURES[i].bits) == FEATURES[i].bits) {
            length += kwit_format(name + length, GEN_NAME_BYTES - length, "+%s", FEATURES[i].word);
            unnamed &= ~FEATURES[i].bits;
        }
    }
}
