#include "utility/vocabulary.h"

#include "base/random.h"

#include <string.h>

int32_t kwit_table_find(kwit_table table, const char *name) {
    for (int32_t i = 0; i < table.count; i++) {
        if (strcmp(*(const char *const *)kwit_table_row(table, i), name) == 0)
            return i;
    }
    return -1;
}

float kwit_category(const char *text) {
    const uint32_t largest = (1u << 24) - 1;
    return text && *text ? (float)(1 + kwit_hash_text(text) % largest) : 0.0f;
}

float kwit_input_word(const kwit_input_row *input, const char *word) {
    for (int32_t i = 0; input->choices && input->choices[i]; i++) {
        if (strcmp(input->choices[i], word) == 0)
            return (float)i;
    }
    return input->choices ? NAN : kwit_category(word);
}
