/* Converts a text file from any common encoding to UTF-8. */
#ifndef KWIT_BASE_ENCODING_H
#define KWIT_BASE_ENCODING_H

#include <stddef.h>
#include <stdint.h>

/* Reads one character of well-formed UTF-8 and returns its length in bytes, or 0 if it is malformed. */
size_t kwit_utf8_read(const unsigned char *at, size_t left, uint32_t *character);

/* Converts UTF-8, UTF-16 or UTF-32, with or without a BOM, to UTF-8 with "\n" line ends. A byte that is not
 * UTF-8 is read as Windows-1252, which covers Latin-1. Returns the length; with a NULL `out` it only
 * measures. */
size_t kwit_clean_text(char *out, const void *data, size_t length);

#endif
