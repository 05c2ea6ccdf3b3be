/* Most changes to a text's bytes only break its syntax. These keep it, and so reach what is built from it. */
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t room, unsigned seed);

static const char *const NUMBERS[] = {"0",    "1",    "-1",    "2",     "3",         "0.5",   "7",
                                      "-20",  "45",   "90",    "180",   "256",       "1e3",   "99999",
                                      "1e6",  "-1e8", "1e9",   "1e13",  "3e38",      "1e300", "0.01",
                                      "1e-4", "1e-9", "1e-20", "1e-44", "4294967295"};

static bool is_numeric(uint8_t c) {
    return (c >= '0' && c <= '9') || c == '.' || c == '-';
}

static size_t replace(uint8_t *data, size_t length, size_t from, size_t to, const void *text, size_t size) {
    memmove(data + from + size, data + to, length - to);
    memmove(data + from, text, size);
    return length - (to - from) + size;
}

/* The number at or after `at`. */
static size_t change_number(uint8_t *data, size_t length, size_t room, size_t at, const char *number) {
    while (at < length && (data[at] < '0' || data[at] > '9'))
        at++;
    size_t end = at;
    while (at > 0 && is_numeric(data[at - 1]))
        at--;
    while (end < length && is_numeric(data[end]))
        end++;
    return length + strlen(number) > room ? length : replace(data, length, at, end, number, strlen(number));
}

static size_t double_or_drop_line(uint8_t *data, size_t length, size_t room, size_t at, bool doubles) {
    size_t end = at;
    while (at > 0 && data[at - 1] != '\n')
        at--;
    while (end < length && data[end++] != '\n') {
    }
    return doubles && length + (end - at) <= room ? replace(data, length, end, end, data + at, end - at)
                                                  : replace(data, length, at, end, "", 0);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t room, unsigned seed) {
    uint64_t kind = kwit_draw_bits(seed, 0, 0, 0) % 8;
    if (kind >= 4 || length == 0 || length > room)
        return LLVMFuzzerMutate(data, length, room);
    size_t at = kwit_draw_bits(seed, 0, 1, 0) % length;
    uint64_t choice = kwit_draw_bits(seed, 0, 2, 0);
    return kind == 0 ? double_or_drop_line(data, length, room, at, choice % 2)
                     : change_number(data, length, room, at, NUMBERS[choice % KWIT_COUNT(NUMBERS)]);
}
