/* Numbers as text, whatever the locale. */
#ifndef KWIT_BASE_NUMBER_H
#define KWIT_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

enum {
    KWIT_NUMBER_TEXT = 32 /* room for any number and its NUL */
};

/* The whole text must be one finite decimal: "1", "-.5", "+1e-3". */
bool kwit_parse_number(const char *text, size_t length, double *value);

/* Each writes a JSON number, or "null" for NaN and infinities, and returns its length. */
size_t kwit_print_float(char *out, float value);                /* the fewest digits that read back exactly */
size_t kwit_print_double(char *out, double value);              /* reads back exactly */
size_t kwit_print_fixed(char *out, double value, int decimals); /* rounded, without trailing zeros */

#endif
