#include "text/json.h"

#include "base/assert.h"
#include "base/encoding.h"
#include "base/number.h"

#include <string.h>

void kwit_json_begin(kwit_json *json, kwit_sink sink) {
    json->sink = sink;
    json->failed = !sink.write;
    json->needs_comma = false;
    json->used = 0;
}

static void flush(kwit_json *json) {
    if (!json->failed && json->used > 0)
        json->failed = !json->sink.write(json->sink.user, json->buffer, json->used);
    json->used = 0;
}

static inline char *room_for(kwit_json *json, size_t bytes) {
    KWIT_ASSERT(bytes <= sizeof json->buffer && json->used <= sizeof json->buffer);
    if (json->used + bytes > sizeof json->buffer)
        flush(json);
    return json->buffer + json->used;
}

static inline void put(kwit_json *json, char c) {
    *room_for(json, 1) = c;
    json->used++;
}

static void put_word(kwit_json *json, const char *word) {
    while (*word)
        put(json, *word++);
}

static void put_escape(kwit_json *json, uint32_t character) {
    put_word(json, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        put(json, "0123456789abcdef"[character >> shift & 15]);
}

/* Escapes "<" as well, so that the text is safe inside a page's script element. */
static void put_string(kwit_json *json, const char *text) {
    put(json, '"');
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        uint32_t c = *at;
        size_t length = c < 0x80 ? 1 : kwit_utf8_read(at, 4, &c); /* it stops at the NUL */
        if (length == 0) {                                        /* a byte that is not UTF-8 */
            put_escape(json, 0xfffd);
            at++;
            continue;
        }
        bool is_control = c < ' ' || (c >= 0x7f && c < 0xa0), is_line_separator = c == 0x2028 || c == 0x2029;
        if (is_control || is_line_separator || c == '<') {
            put_escape(json, c);
            at += length;
            continue;
        }
        if (c == '"' || c == '\\')
            put(json, '\\');
        for (; length > 0; length--)
            put(json, (char)*at++);
    }
    put(json, '"');
}

static inline void begin_value(kwit_json *json, const char *key) {
    if (json->needs_comma)
        put(json, ',');
    json->needs_comma = true;
    if (key) {
        put_string(json, key);
        put(json, ':');
    }
}

static inline char *begin_number(kwit_json *json, const char *key) {
    begin_value(json, key);
    return room_for(json, KWIT_NUMBER_TEXT);
}

bool kwit_json_end_line(kwit_json *json) {
    put(json, '\n');
    flush(json);
    json->needs_comma = false;
    return !json->failed;
}

void kwit_json_object(kwit_json *json, const char *key) {
    begin_value(json, key);
    put(json, '{');
    json->needs_comma = false;
}

void kwit_json_object_end(kwit_json *json) {
    put(json, '}');
    json->needs_comma = true;
}

void kwit_json_array(kwit_json *json, const char *key) {
    begin_value(json, key);
    put(json, '[');
    json->needs_comma = false;
}

void kwit_json_array_end(kwit_json *json) {
    put(json, ']');
    json->needs_comma = true;
}

void kwit_json_text(kwit_json *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text)
        put_string(json, text);
    else
        put_word(json, "null");
}

void kwit_json_flag(kwit_json *json, const char *key, bool value) {
    begin_value(json, key);
    put_word(json, value ? "true" : "false");
}

void kwit_json_integer(kwit_json *json, const char *key, int64_t value) {
    char digits[KWIT_NUMBER_TEXT], *at = digits + sizeof digits;
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    *--at = '\0';
    do
        *--at = (char)('0' + size % 10);
    while (size /= 10);
    if (value < 0)
        *--at = '-';
    begin_value(json, key);
    put_word(json, at);
}

void kwit_json_float(kwit_json *json, const char *key, float value) {
    char *out = begin_number(json, key);
    json->used += kwit_print_float(out, value);
}

void kwit_json_double(kwit_json *json, const char *key, double value) {
    char *out = begin_number(json, key);
    json->used += kwit_print_double(out, value);
}

void kwit_json_fixed(kwit_json *json, const char *key, double value, int decimals) {
    char *out = begin_number(json, key);
    json->used += kwit_print_fixed(out, value, decimals);
}
