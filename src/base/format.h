/* printf into a buffer, with a decimal point in numbers whatever the locale. */
#ifndef KWIT_BASE_FORMAT_H
#define KWIT_BASE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define KWIT_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define KWIT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define KWIT_PRINTF(at)
#endif

/* Text that does not fit is cut between characters. `size` is at least 1. Returns the length written. */
KWIT_PRINTF(3) size_t kwit_format(char *out, size_t size, const char *format, ...);
size_t kwit_vformat(char *out, size_t size, const char *format, va_list arguments);

#endif
