#include "base/number.h"

#include "base/assert.h"
#include "base/maths.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_POWER = 22,  /* the last power of ten that a double holds exactly */
    EXACT_DIGITS = 15, /* any whole number of this many digits is a double */
    KEPT_DIGITS = 60,  /* significant digits that are read; later ones only scale the number */
};

static const double POWERS_OF_TEN[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double times_ten_to(double value, int exponent) {
    for (; exponent > EXACT_POWER; exponent -= EXACT_POWER)
        value *= POWERS_OF_TEN[EXACT_POWER];
    for (; exponent < -EXACT_POWER; exponent += EXACT_POWER)
        value /= POWERS_OF_TEN[EXACT_POWER];
    return exponent < 0 ? value / POWERS_OF_TEN[-exponent] : value * POWERS_OF_TEN[exponent];
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Adds an "e-12" that fills the rest of the text, if there is any rest. */
static bool add_exponent(const char *at, const char *end, int64_t *exponent) {
    if (at == end)
        return true;
    if (*at != 'e' && *at != 'E')
        return false;
    bool negative = ++at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+'))
        at++;
    const char *first = at;
    int64_t written = 0;
    for (; at < end && is_digit(*at); at++)
        if (written < INT32_MAX)
            written = written * 10 + (*at - '0');
    *exponent += negative ? -written : written;
    return at > first && at == end;
}

bool kwit_parse_number(const char *text, size_t length, double *value) {
    const char *at = text, *end = text + length;
    bool negative = at < end && *at == '-', any = false, past_point = false;
    if (at < end && (*at == '-' || *at == '+'))
        at++;
    char digits[KEPT_DIGITS + KWIT_NUMBER_TEXT];
    int count = 0;
    int64_t exponent = 0;
    uint64_t whole = 0;
    for (; at < end && (is_digit(*at) || (*at == '.' && !past_point)); at++) {
        if (*at == '.') {
            past_point = true;
            continue;
        }
        any = true;
        exponent -= past_point;
        if (count == KEPT_DIGITS) {
            exponent++;
        } else if (count > 0 || *at != '0') {
            digits[count++] = *at;
            whole = whole * 10 + (uint64_t)(*at - '0');
        }
    }
    if (!any || !add_exponent(at, end, &exponent))
        return false;
    double size = 0;
    if (count <= EXACT_DIGITS && exponent >= -EXACT_POWER && exponent <= EXACT_POWER) {
        size = times_ten_to((double)whole, (int)exponent);
    } else if (count > 0) { /* with no decimal point, strtod has no use for the locale */
        (void)snprintf(digits + count, KWIT_NUMBER_TEXT, "e%lld", (long long)exponent);
        size = strtod(digits, NULL);
    }
    if (!isfinite(size))
        return false;
    *value = negative ? -size : size;
    return true;
}

static size_t print_word(char *out, const char *word) {
    size_t length = strlen(word);
    memcpy(out, word, length + 1);
    return length;
}

/* Writes digits * 10^exponent, with an exponent only where plain digits would be long. */
static size_t print_decimal(char *out, bool negative, uint64_t digits, int exponent) {
    char reversed[20], *at = out;
    int count = 0;
    for (; digits > 0 && digits % 10 == 0; digits /= 10)
        exponent++;
    for (; digits > 0; digits /= 10)
        reversed[count++] = (char)('0' + digits % 10);
    if (negative)
        *at++ = '-';
    if (count == 0)
        return (size_t)(at - out) + print_word(at, "0");
    int point = count + exponent;                         /* how many digits stand before it */
    int shown = point > 21 || point < -5 ? point - 1 : 0; /* the exponent, where JavaScript would show one */
    point -= shown;
    if (point <= 0) {
        *at++ = '0';
        *at++ = '.';
        for (int i = point; i < 0; i++)
            *at++ = '0';
    }
    for (int i = 0; i < count || i < point; i++) {
        if (i == point && i > 0)
            *at++ = '.';
        *at++ = (char)(i < count ? reversed[count - 1 - i] : '0');
    }
    if (shown != 0) {
        *at++ = 'e';
        if (shown < 0)
            *at++ = '-';
        shown = abs(shown);
        for (int unit = 100; unit > 0; unit /= 10)
            if (shown >= unit)
                *at++ = (char)('0' + shown / unit % 10);
    }
    *at = '\0';
    KWIT_ASSERT(at - out < KWIT_NUMBER_TEXT);
    return (size_t)(at - out);
}

/* Every decimal between the midpoints to a float's neighbours reads back as that float. Doubles hold those
 * midpoints exactly, so we scale them to ten digits or so, and drop digits while a number remains between. */
size_t kwit_print_float(char *out, float value) {
    if (!isfinite(value))
        return print_word(out, "null");
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bool negative = bits >> 31;
    bits &= 0x7fffffffu;
    double size = fabs((double)value);
    if (size < 0x1p24 && size == (double)(uint32_t)size)
        return print_decimal(out, negative, (uint32_t)size, 0);

    int twos = bits >> 23 ? (int)(bits >> 23) - 127 : -126;
    uint64_t half_step_bits = (uint64_t)(twos - 24 + 1023) << 52;
    double above;
    memcpy(&above, &half_step_bits, sizeof above);
    double below = (bits & 0x7fffffu) == 0 && twos > -126 ? above / 2 : above;
    int exponent = (twos * 1233 + 4096 * 64) / 4096 - 64 - 9; /* 1233 / 4096 is log10(2) */
    double scale = times_ten_to(1, -exponent);
    const double margin = 1e-4; /* far above the error of scaling; a reader's rule for ties never matters */
    int64_t low = (int64_t)((size - below) * scale + margin),
            high = (int64_t)((size + above) * scale - margin);
    int dropped = 0;
    for (; high / 1000 > low / 1000; dropped += 3, high /= 1000)
        low /= 1000;
    for (; high / 10 > low / 10; dropped++, high /= 10)
        low /= 10;
    int64_t digits = (int64_t)(size * scale / POWERS_OF_TEN[dropped] + 0.5);
    if (digits <= low)
        digits = low + 1;
    else if (digits > high)
        digits = high;
    return print_decimal(out, negative, (uint64_t)digits, exponent + dropped);
}

size_t kwit_print_double(char *out, double value) {
    if (!isfinite(value))
        return print_word(out, "null");
    double size = fabs(value);
    if (size < 1e9) { /* most are short decimals */
        uint64_t millionths = (uint64_t)(size * 1e6 + 0.5);
        if ((double)millionths / 1e6 == size)
            return print_decimal(out, signbit(value), millionths, -6);
    }
    for (int decimals = EXACT_DIGITS - 1;; decimals++) {
        char text[2 * KWIT_NUMBER_TEXT], *at = text;
        (void)snprintf(text, sizeof text, "%.*e", decimals, size);
        uint64_t digits = 0;
        for (; *at != 'e'; at++)
            if (is_digit(*at))
                digits = digits * 10 + (uint64_t)(*at - '0');
        size_t length = print_decimal(out, signbit(value), digits, (int)strtol(at + 1, NULL, 10) - decimals);
        double back;
        if (decimals == 16 || (kwit_parse_number(out, length, &back) && back == value))
            return length;
    }
}

size_t kwit_print_fixed(char *out, double value, int decimals) {
    decimals = kwit_mini(kwit_maxi(decimals, 0), EXACT_POWER);
    double scaled = fabs(value) * POWERS_OF_TEN[decimals];
    if (!(scaled < 0x1p52))
        return kwit_print_double(out, value);
    uint64_t digits = (uint64_t)(int64_t)(scaled + 0.5);
    return print_decimal(out, value < 0 && digits > 0, digits, -decimals);
}
