/* A line of a dump is written once, as a run of tokens that mirror JSON. What holds the pen decides where
 * they go: into text, into the flight recorder, or into the inspector's page. */
#ifndef KWIT_DUMP_PEN_H
#define KWIT_DUMP_PEN_H

#include "text/json.h"

typedef enum kwit_token_kind {
    KWIT_TOKEN_OBJECT,
    KWIT_TOKEN_OBJECT_END,
    KWIT_TOKEN_ARRAY,
    KWIT_TOKEN_ARRAY_END,
    KWIT_TOKEN_LINE_END,
    KWIT_TOKEN_NULL,
    KWIT_TOKEN_FALSE,
    KWIT_TOKEN_TRUE,
    KWIT_TOKEN_TEXT,
    KWIT_TOKEN_EXACT,   /* a float that reads back bit for bit */
    KWIT_TOKEN_ROUNDED, /* a float, to four significant digits */
    KWIT_TOKEN_WHOLE,   /* from -2^31 to 2^32 - 1 */
    KWIT_TOKEN_FINE,    /* a double, to three decimals: milliseconds or millimetres */
    KWIT_TOKEN_DOUBLE,
    KWIT_TOKEN_KINDS,
} kwit_token_kind;

typedef struct kwit_token {
    kwit_token_kind kind;
    const char *key; /* NULL inside an array */
    const char *text;
    double number;
} kwit_token;

typedef struct kwit_pen {
    void (*put)(void *user, const kwit_token *token);
    void *user;
} kwit_pen;

/* A `put` whose `user` is a kwit_json. */
void kwit_token_print(void *json, const kwit_token *token);

static inline void pen_number(const kwit_pen *pen, kwit_token_kind kind, const char *key, double number) {
    pen->put(pen->user, &(kwit_token){kind, key, NULL, number});
}
static inline void pen_object(const kwit_pen *pen, const char *key) {
    pen_number(pen, KWIT_TOKEN_OBJECT, key, 0);
}
static inline void pen_object_end(const kwit_pen *pen) {
    pen_number(pen, KWIT_TOKEN_OBJECT_END, NULL, 0);
}
static inline void pen_array(const kwit_pen *pen, const char *key) {
    pen_number(pen, KWIT_TOKEN_ARRAY, key, 0);
}
static inline void pen_array_end(const kwit_pen *pen) {
    pen_number(pen, KWIT_TOKEN_ARRAY_END, NULL, 0);
}
static inline void pen_line_end(const kwit_pen *pen) {
    pen_number(pen, KWIT_TOKEN_LINE_END, NULL, 0);
}
static inline void pen_flag(const kwit_pen *pen, const char *key, bool value) {
    pen_number(pen, value ? KWIT_TOKEN_TRUE : KWIT_TOKEN_FALSE, key, 0);
}
/* NULL is null. */
static inline void pen_text(const kwit_pen *pen, const char *key, const char *text) {
    pen->put(pen->user, &(kwit_token){text ? KWIT_TOKEN_TEXT : KWIT_TOKEN_NULL, key, text, 0});
}
static inline void pen_exact(const kwit_pen *pen, const char *key, float value) {
    pen_number(pen, KWIT_TOKEN_EXACT, key, value);
}
static inline void pen_rounded(const kwit_pen *pen, const char *key, float value) {
    pen_number(pen, KWIT_TOKEN_ROUNDED, key, value);
}
static inline void pen_whole(const kwit_pen *pen, const char *key, int64_t value) {
    pen_number(pen, KWIT_TOKEN_WHOLE, key, (double)value);
}
static inline void pen_fine(const kwit_pen *pen, const char *key, double value) {
    pen_number(pen, KWIT_TOKEN_FINE, key, value);
}
/* -1 is null. */
static inline void pen_index(const kwit_pen *pen, const char *key, int32_t index) {
    pen_number(pen, index < 0 ? KWIT_TOKEN_NULL : KWIT_TOKEN_WHOLE, key, index);
}
/* The id that stands for no target, or nobody, is null. */
static inline void pen_id(const kwit_pen *pen, const char *key, uint32_t id) {
    pen_number(pen, id == UINT32_MAX ? KWIT_TOKEN_NULL : KWIT_TOKEN_WHOLE, key, id);
}
/* As text, since readers of JSON round large numbers. */
void kwit_pen_bits(const kwit_pen *pen, const char *key, uint64_t bits);

#endif
