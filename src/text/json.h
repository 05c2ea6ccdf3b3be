/* A JSON writer that allocates nothing. It places the commas; a failed sink is remembered. */
#ifndef KWIT_TEXT_JSON_H
#define KWIT_TEXT_JSON_H

#include <kartwit/base.h>

typedef struct kwit_json {
    kwit_sink sink;
    bool failed;
    bool needs_comma;
    size_t used;
    char buffer[4096];
} kwit_json;

void kwit_json_begin(kwit_json *json, kwit_sink sink);
/* Ends a line of JSON Lines and hands all that is buffered to the sink. False if any write has failed. */
bool kwit_json_end_line(kwit_json *json);

/* `key` is NULL inside an array and at the top. NaN and infinities are written as null. */
void kwit_json_object(kwit_json *json, const char *key);
void kwit_json_object_end(kwit_json *json);
void kwit_json_array(kwit_json *json, const char *key);
void kwit_json_array_end(kwit_json *json);
void kwit_json_text(kwit_json *json, const char *key, const char *text); /* NULL is null */
void kwit_json_flag(kwit_json *json, const char *key, bool value);
void kwit_json_integer(kwit_json *json, const char *key, int64_t value);
void kwit_json_float(kwit_json *json, const char *key, float value); /* reads back exactly */
void kwit_json_double(kwit_json *json, const char *key, double value);
void kwit_json_fixed(kwit_json *json, const char *key, double value, int decimals);

#endif
