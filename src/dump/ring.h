/* Tokens packed as bytes, which are cheaper to write than text and about as small. The flight recorder keeps
 * them in a ring buffer, whose oldest lines make way for new ones. */
#ifndef KWIT_DUMP_RING_H
#define KWIT_DUMP_RING_H

#include "dump/emitter.h"

typedef struct kwit_ring {
    unsigned char *bytes;
    size_t capacity;
    size_t start, used; /* the whole lines */
    size_t open;        /* bytes of the line being written, which follows them */
    double time;        /* s, of that line */
    bool is_too_long;   /* that line is longer than the whole ring, so it is dropped */
} kwit_ring;

/* A `put` that adds a token's size to the size_t at `user`. */
void kwit_token_measure(void *size, const kwit_token *token);
/* A `put` that writes at the unsigned char pointer at `user`, and advances it. */
void kwit_token_pack(void *cursor, const kwit_token *token);
/* Gives packed tokens to an emitter. */
void kwit_tokens_play(const unsigned char *bytes, size_t length, const kwit_emitter *emitter);

/* A `put` whose `user` is a ring. The line takes the ring's `time`. */
void kwit_ring_put(void *user, const kwit_token *token);
/* The time of the oldest line; infinity if there is none. */
double kwit_ring_oldest(const kwit_ring *ring);
/* Drops the lines from before `time`. */
void kwit_ring_forget(kwit_ring *ring, double time);
/* Gives every line to an emitter, oldest first. */
void kwit_ring_play(kwit_ring *ring, const kwit_emitter *emitter);

#endif
