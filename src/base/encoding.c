#include "base/encoding.h"

#include <stdbool.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

/* Bytes 0x80 to 0x9f; the rest of Windows-1252 is Latin-1. */
static const uint16_t WINDOWS_1252[32] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                          0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                          0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                          0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};

typedef struct encoding {
    size_t width; /* bytes in one code unit */
    bool big_endian;
} encoding;

static bool is_character(uint32_t c) {
    return c <= LAST_CHARACTER && (c < 0xd800 || c > 0xdfff);
}

/* The bytes in a UTF-8 sequence that starts with `lead`; 0 if no sequence starts so. */
static size_t sequence_length(unsigned char lead) {
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0)
        return 0;
    if (lead < 0xe0)
        return 2;
    if (lead < 0xf0)
        return 3;
    return lead < 0xf8 ? 4 : 0;
}

size_t kwit_utf8_read(const unsigned char *at, size_t left, uint32_t *character) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = sequence_length(*at);
    if (length == 0 || length > left)
        return 0;
    uint32_t c = length == 1 ? *at : *at & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        c = c << 6 | (at[i] & 0x3fu);
    }
    *character = c;
    return c >= SMALLEST[length] && is_character(c) ? length : 0;
}

static size_t write_utf8(char *out, uint32_t c) {
    static const unsigned char LEADS[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = 1u + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    if (out) {
        for (size_t i = length - 1; i > 0; i--, c >>= 6)
            out[i] = (char)(0x80 | (c & 0x3f));
        out[0] = (char)(LEADS[length] | c);
    }
    return length;
}

static uint32_t unit_at(const unsigned char *at, encoding form) {
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++)
        unit = unit << 8 | at[form.big_endian ? i : form.width - 1 - i];
    return unit;
}

/* UTF-16 and UTF-32 are recognised by the first character, which must be a BOM or ASCII. */
static encoding detect(const unsigned char *data, size_t length) {
    static const encoding WIDE[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof WIDE / sizeof WIDE[0]; i++) {
        uint32_t first = length >= WIDE[i].width ? unit_at(data, WIDE[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first >= '\t' && first < 0x7f))
            return WIDE[i];
    }
    return (encoding){1, false};
}

static size_t read_character(const unsigned char *at, size_t left, encoding form, uint32_t *c) {
    if (form.width == 1) {
        size_t length = kwit_utf8_read(at, left, c);
        if (length == 0)
            *c = *at < 0xa0 ? WINDOWS_1252[*at & 0x1f] : *at;
        return length > 0 ? length : 1;
    }
    *c = unit_at(at, form);
    bool is_surrogate_pair =
        form.width == 2 && left >= 4 && *c >> 10 == 0x36 && unit_at(at + 2, form) >> 10 == 0x37;
    if (is_surrogate_pair) {
        *c = 0x10000 + ((*c & 0x3ff) << 10 | (unit_at(at + 2, form) & 0x3ff));
        return 4;
    }
    if (!is_character(*c))
        *c = REPLACEMENT;
    return form.width;
}

size_t kwit_clean_text(char *out, const void *data, size_t length) {
    const unsigned char *bytes = data;
    encoding form = detect(bytes, length);
    size_t used = 0;
    bool after_return = false;
    for (size_t at = 0; at + form.width <= length;) {
        uint32_t c = bytes[at];
        bool is_ascii = form.width == 1 && c < 0x80;
        at += is_ascii ? 1 : read_character(bytes + at, length - at, form, &c);
        /* Files that were joined have a BOM in the middle; DOS ended a file with Ctrl-Z. */
        bool dropped = c == BYTE_ORDER_MARK || (c == '\n' && after_return) || (c == 0x1a && at == length);
        after_return = c == '\r';
        if (!dropped)
            used += write_utf8(out ? out + used : NULL, after_return ? '\n' : c);
    }
    return used;
}
