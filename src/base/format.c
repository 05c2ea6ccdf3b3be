/* Hands the C library one conversion at a time, so that we know which text is a number and can put a decimal
 * point back into it. */
#include "base/format.h"

#include "base/assert.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#endif

/* Whatever stands between a number's digits, where C has a point, is the locale's separator. */
static void restore_point(char *number) {
    char *separator = number + strspn(number, " +-");
    size_t digits = strspn(separator, "0123456789");
    separator += digits;
    size_t length = strcspn(separator, "0123456789eE ");
    if (digits > 0 && length > 0) {
        *separator = '.';
        memmove(separator + 1, separator + length, strlen(separator + length) + 1);
    }
}

/* Copies the conversion at `format` to `spec`, with each * filled in. Returns what follows it. */
static const char *read_spec(const char *format, char *spec, size_t size, va_list *arguments) {
    size_t used = 0;
    bool more = true;
    for (; more && *format && used + 16 < size; format++) {
        more = used == 0 || strchr("-+ #.*0123456789hlzjt", *format);
        if (*format == '*')
            used += (size_t)snprintf(spec + used, size - used, "%d", va_arg(*arguments, int));
        else
            spec[used++] = *format;
    }
    spec[used] = '\0';
    return format;
}

static void convert(char *out, size_t size, const char *spec, va_list *arguments) {
    char kind = spec[strlen(spec) - 1];
    /* NOLINTBEGIN(bugprone-branch-clone): the branches differ in the type that they fetch */
    if (strchr("eEfFgG", kind)) {
        (void)snprintf(out, size, spec, va_arg(*arguments, double));
        restore_point(out);
    } else if (kind == '%') {
        (void)snprintf(out, size, "%%");
    } else if (kind == 's' || kind == 'p') {
        (void)snprintf(out, size, spec, va_arg(*arguments, const char *));
    } else if (strpbrk(spec, "zt")) {
        (void)snprintf(out, size, spec, va_arg(*arguments, size_t));
    } else if (strstr(spec, "ll") || strchr(spec, 'j')) {
        (void)snprintf(out, size, spec, va_arg(*arguments, long long));
    } else if (strchr(spec, 'l')) {
        (void)snprintf(out, size, spec, va_arg(*arguments, long));
    } else {
        (void)snprintf(out, size, spec, va_arg(*arguments, int));
    }
    /* NOLINTEND(bugprone-branch-clone) */
}

/* The length of `text` without a last character that was cut short. */
static size_t whole_characters(const char *text, size_t length) {
    size_t lead = length;
    while (lead > 0 && ((unsigned char)text[lead - 1] & 0xc0) == 0x80)
        lead--;
    unsigned char first = lead > 0 ? (unsigned char)text[lead - 1] : 0;
    size_t wanted = (size_t)(first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0); /* bytes after the first */
    return length - lead < wanted ? lead - 1 : length;
}

size_t kwit_vformat(char *out, size_t size, const char *format, va_list arguments) {
    KWIT_ASSERT(size >= 1);
    va_list rest;
    va_copy(rest, arguments);
    size_t used = 0;
    while (*format && used + 1 < size) {
        if (*format != '%') {
            out[used++] = *format++;
            continue;
        }
        char spec[64];
        format = read_spec(format, spec, sizeof spec, &rest);
        out[used] = '\0';
        convert(out + used, size - used, spec, &rest);
        used += whole_characters(out + used, strlen(out + used));
    }
    va_end(rest);
    out[used] = '\0';
    return used;
}

size_t kwit_format(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = kwit_vformat(out, size, format, arguments);
    va_end(arguments);
    return length;
}
