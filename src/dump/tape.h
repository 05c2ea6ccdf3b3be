/* Tokens as bytes: cheaper to write than text, and about as small. A tape is a ring, whose oldest lines make
 * way for new ones. */
#ifndef KWIT_DUMP_TAPE_H
#define KWIT_DUMP_TAPE_H

#include "dump/pen.h"

typedef struct kwit_tape {
    unsigned char *bytes;
    size_t capacity;
    size_t start, used; /* the whole lines */
    size_t open;        /* bytes of the line being written, which follows them */
    double time;        /* s, of that line */
    bool spoilt;        /* it is longer than the whole tape */
} kwit_tape;

/* A `put` that adds a token's size to the size_t at `user`. */
void kwit_token_measure(void *size, const kwit_token *token);
/* A `put` that writes at the unsigned char pointer at `user`, and advances it. */
void kwit_token_pack(void *cursor, const kwit_token *token);
/* Gives packed tokens to a pen. */
void kwit_tokens_play(const unsigned char *bytes, size_t length, const kwit_pen *pen);

/* A `put` whose `user` is a tape. The line takes the tape's `time`. */
void kwit_tape_put(void *user, const kwit_token *token);
/* The time of the oldest line; infinity if there is none. */
double kwit_tape_oldest(const kwit_tape *tape);
/* Drops the lines from before `time`. */
void kwit_tape_forget(kwit_tape *tape, double time);
/* Gives every line to a pen, oldest first. */
void kwit_tape_play(kwit_tape *tape, const kwit_pen *pen);

#endif
