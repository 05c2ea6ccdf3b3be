/* Comparing short texts: finding one in a list, ignoring case, and allowing for typing errors. */
#ifndef KWIT_BASE_WORDS_H
#define KWIT_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The index of a word among `words`, which end with NULL; -1 if it is not there. */
int32_t kwit_word_index(const char *word, const char *const *words);
/* Whether a text is `lower` in any case of A to Z, whatever the locale. */
bool kwit_is_word(const char *text, const char *lower);
/* The same for the end of a path, as in ".csv". */
bool kwit_has_extension(const char *path, const char *lower);

/* The name nearest to a misspelt word, or NULL if none is near. Names are read `stride` bytes apart, so
 * that `names` can point at the first row's name in a table. */
const char *kwit_suggest(const char *word, const char *const *names, size_t count, size_t stride);

#endif
