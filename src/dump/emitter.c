#include "dump/emitter.h"

#include <math.h>

/* JSON has no infinity, so it is written as a number that no float can hold. */
#define BEYOND_FLOAT 1e39

static void print_exact(kwit_json *json, const char *key, double value) {
    if (isinf(value))
        kwit_json_double(json, key, copysign(BEYOND_FLOAT, value));
    else
        kwit_json_float(json, key, (float)value);
}

/* Whole digits are never dropped, so ids and categories pass unchanged, and only zero is written as 0. */
static void print_rounded(kwit_json *json, const char *key, double value) {
    enum {
        MOST_DECIMALS = 12
    };
    int decimals = 0;
    double size = fabs(value);
    while (size > 0 && size < 1000 && decimals <= MOST_DECIMALS) {
        size *= 10;
        decimals++;
    }
    if (decimals > MOST_DECIMALS || size > 1e9)
        print_exact(json, key, value);
    else
        kwit_json_fixed(json, key, value, decimals);
}

void kwit_token_print(void *json, const kwit_token *token) {
    const char *key = token->key;
    switch (token->kind) {
    case KWIT_TOKEN_OBJECT:
        kwit_json_object(json, key);
        break;
    case KWIT_TOKEN_OBJECT_END:
        kwit_json_object_end(json);
        break;
    case KWIT_TOKEN_ARRAY:
        kwit_json_array(json, key);
        break;
    case KWIT_TOKEN_ARRAY_END:
        kwit_json_array_end(json);
        break;
    case KWIT_TOKEN_LINE_END:
        kwit_json_end_line(json);
        break;
    case KWIT_TOKEN_FALSE:
    case KWIT_TOKEN_TRUE:
        kwit_json_flag(json, key, token->kind == KWIT_TOKEN_TRUE);
        break;
    case KWIT_TOKEN_EXACT:
        print_exact(json, key, token->number);
        break;
    case KWIT_TOKEN_ROUNDED:
        print_rounded(json, key, token->number);
        break;
    case KWIT_TOKEN_WHOLE:
        kwit_json_integer(json, key, (int64_t)token->number);
        break;
    case KWIT_TOKEN_FINE:
        kwit_json_fixed(json, key, token->number, 3);
        break;
    case KWIT_TOKEN_DOUBLE:
        kwit_json_double(json, key, token->number);
        break;
    default:
        kwit_json_text(json, key, token->text);
    }
}

void kwit_emitter_bits(const kwit_emitter *emitter, const char *key, uint64_t bits) {
    char digits[21], *at = digits + sizeof digits;
    *--at = '\0';
    do
        *--at = (char)('0' + bits % 10);
    while (bits /= 10);
    emit_text(emitter, key, at);
}
