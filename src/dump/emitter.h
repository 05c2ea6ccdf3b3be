/* A line of a dump is written once, as a run of tokens that mirror JSON. What holds the emitter decides where
 * they go: into text, into the flight recorder, or into the inspector's page. */
#ifndef KWIT_DUMP_EMITTER_H
#define KWIT_DUMP_EMITTER_H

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

typedef struct kwit_emitter {
    void (*put)(void *user, const kwit_token *token);
    void *user;
} kwit_emitter;

/* A `put` whose `user` is a kwit_json. */
void kwit_token_print(void *json, const kwit_token *token);

static inline void emit_number(const kwit_emitter *emitter, kwit_token_kind kind, const char *key,
                               double number) {
    emitter->put(emitter->user, &(kwit_token){kind, key, NULL, number});
}
static inline void emit_object(const kwit_emitter *emitter, const char *key) {
    emit_number(emitter, KWIT_TOKEN_OBJECT, key, 0);
}
static inline void emit_object_end(const kwit_emitter *emitter) {
    emit_number(emitter, KWIT_TOKEN_OBJECT_END, NULL, 0);
}
static inline void emit_array(const kwit_emitter *emitter, const char *key) {
    emit_number(emitter, KWIT_TOKEN_ARRAY, key, 0);
}
static inline void emit_array_end(const kwit_emitter *emitter) {
    emit_number(emitter, KWIT_TOKEN_ARRAY_END, NULL, 0);
}
static inline void emit_line_end(const kwit_emitter *emitter) {
    emit_number(emitter, KWIT_TOKEN_LINE_END, NULL, 0);
}
static inline void emit_flag(const kwit_emitter *emitter, const char *key, bool value) {
    emit_number(emitter, value ? KWIT_TOKEN_TRUE : KWIT_TOKEN_FALSE, key, 0);
}
/* NULL is null. */
static inline void emit_text(const kwit_emitter *emitter, const char *key, const char *text) {
    emitter->put(emitter->user, &(kwit_token){text ? KWIT_TOKEN_TEXT : KWIT_TOKEN_NULL, key, text, 0});
}
static inline void emit_exact(const kwit_emitter *emitter, const char *key, float value) {
    emit_number(emitter, KWIT_TOKEN_EXACT, key, value);
}
static inline void emit_rounded(const kwit_emitter *emitter, const char *key, float value) {
    emit_number(emitter, KWIT_TOKEN_ROUNDED, key, value);
}
static inline void emit_whole(const kwit_emitter *emitter, const char *key, int64_t value) {
    emit_number(emitter, KWIT_TOKEN_WHOLE, key, (double)value);
}
static inline void emit_fine(const kwit_emitter *emitter, const char *key, double value) {
    emit_number(emitter, KWIT_TOKEN_FINE, key, value);
}
/* -1 is null. */
static inline void emit_index(const kwit_emitter *emitter, const char *key, int32_t index) {
    emit_number(emitter, index < 0 ? KWIT_TOKEN_NULL : KWIT_TOKEN_WHOLE, key, index);
}
/* The id that stands for no target, or nobody, is null. */
static inline void emit_id(const kwit_emitter *emitter, const char *key, uint32_t id) {
    emit_number(emitter, id == UINT32_MAX ? KWIT_TOKEN_NULL : KWIT_TOKEN_WHOLE, key, id);
}
/* As text, since readers of JSON round large numbers. */
void kwit_emitter_bits(const kwit_emitter *emitter, const char *key, uint64_t bits);

#endif
