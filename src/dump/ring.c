#include "dump/ring.h"

#include "base/assert.h"

#include <math.h>
#include <string.h>

/* A token is a byte for its kind, then its number, its key and its text if it has them. Texts keep their
 * NULs. */
enum {
    HAS_KEY = 0x80,
    IS_SMALL = 0x40, /* the number is a whole one that fits in a byte, as most are */
    KIND_BITS = 0x3f,
};

typedef struct line_head {
    double time;
    size_t length; /* bytes, with this head */
} line_head;

static size_t number_size(unsigned tag) {
    unsigned kind = tag & KIND_BITS;
    if (kind < KWIT_TOKEN_EXACT)
        return 0;
    if (tag & IS_SMALL)
        return 1;
    return kind <= KWIT_TOKEN_ROUNDED ? sizeof(float) : sizeof(double);
}

typedef void (*byte_writer)(void *user, const void *data, size_t length);

static inline void encode(const kwit_token *token, byte_writer write, void *user) {
    double number = token->number;
    bool small = number >= 0 && number < 256 && number == (unsigned char)number && !signbit(number);
    unsigned char head[1 + sizeof number] = {(unsigned char)token->kind};
    if (token->key)
        head[0] |= HAS_KEY;
    if (small)
        head[0] |= IS_SMALL;
    size_t size = number_size(head[0]);
    if (size == 1)
        head[1] = (unsigned char)number;
    else if (size == sizeof(float))
        memcpy(head + 1, &(float){(float)number}, size);
    else
        memcpy(head + 1, &number, size);
    write(user, head, 1 + size);
    if (token->key)
        write(user, token->key, strlen(token->key) + 1);
    if (token->kind == KWIT_TOKEN_TEXT)
        write(user, token->text, strlen(token->text) + 1);
}

static const char *take_text(const unsigned char **at) {
    const char *text = (const char *)*at;
    *at += strlen(text) + 1;
    return text;
}

void kwit_tokens_play(const unsigned char *bytes, size_t length, const kwit_emitter *emitter) {
    for (const unsigned char *at = bytes; at < bytes + length;) {
        unsigned tag = *at++;
        kwit_token token = {.kind = (kwit_token_kind)(tag & KIND_BITS)};
        size_t size = number_size(tag);
        if (size == 1) {
            token.number = *at;
        } else if (size == sizeof(float)) {
            float number;
            memcpy(&number, at, size);
            token.number = number;
        } else {
            memcpy(&token.number, at, size);
        }
        at += size;
        if (tag & HAS_KEY)
            token.key = take_text(&at);
        if (token.kind == KWIT_TOKEN_TEXT)
            token.text = take_text(&at);
        emitter->put(emitter->user, &token);
    }
}

static void count_bytes(void *size, const void *data, size_t length) {
    (void)data;
    *(size_t *)size += length;
}

void kwit_token_measure(void *size, const kwit_token *token) {
    encode(token, count_bytes, size);
}

static void copy_bytes(void *cursor, const void *data, size_t length) {
    unsigned char **at = cursor;
    memcpy(*at, data, length);
    *at += length;
}

void kwit_token_pack(void *cursor, const kwit_token *token) {
    encode(token, copy_bytes, cursor);
}

/* ---- The ring ---- */

/* `offset` counts from the oldest line, and is at most the capacity. */
static size_t wrapped(const kwit_ring *ring, size_t offset) {
    KWIT_ASSERT(offset <= ring->capacity);
    size_t at = ring->start + offset;
    return at < ring->capacity ? at : at - ring->capacity;
}

static inline void write_at(kwit_ring *ring, size_t offset, const void *data, size_t length) {
    size_t at = wrapped(ring, offset), room = ring->capacity - at;
    memcpy(ring->bytes + at, data, length < room ? length : room);
    if (length > room)
        memcpy(ring->bytes, (const unsigned char *)data + room, length - room);
}

static line_head head_at(const kwit_ring *ring, size_t offset) {
    unsigned char bytes[sizeof(line_head)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = ring->bytes[wrapped(ring, offset + i)];
    line_head head;
    memcpy(&head, bytes, sizeof head);
    return head;
}

static void drop_oldest(kwit_ring *ring) {
    size_t length = head_at(ring, 0).length;
    KWIT_ASSERT(length >= sizeof(line_head) && length <= ring->used);
    ring->start = wrapped(ring, length);
    ring->used -= length;
}

static inline void append(void *user, const void *data, size_t length) {
    kwit_ring *ring = user;
    ring->is_too_long = ring->is_too_long || length > ring->capacity - ring->open;
    if (ring->is_too_long)
        return;
    while (ring->used + ring->open + length > ring->capacity)
        drop_oldest(ring);
    write_at(ring, ring->used + ring->open, data, length);
    ring->open += length;
}

void kwit_ring_put(void *user, const kwit_token *token) {
    kwit_ring *ring = user;
    if (ring->open == 0)
        append(ring, &(line_head){0}, sizeof(line_head));
    encode(token, append, ring);
    if (token->kind != KWIT_TOKEN_LINE_END)
        return;
    if (!ring->is_too_long) {
        write_at(ring, ring->used, &(line_head){ring->time, ring->open}, sizeof(line_head));
        ring->used += ring->open;
    }
    ring->open = 0;
    ring->is_too_long = false;
}

double kwit_ring_oldest(const kwit_ring *ring) {
    return ring->used > 0 ? head_at(ring, 0).time : INFINITY;
}

void kwit_ring_forget(kwit_ring *ring, double time) {
    while (kwit_ring_oldest(ring) < time)
        drop_oldest(ring);
}

static void reverse(unsigned char *bytes, size_t length) {
    for (size_t i = 0; i < length / 2; i++) {
        unsigned char kept = bytes[i];
        bytes[i] = bytes[length - 1 - i];
        bytes[length - 1 - i] = kept;
    }
}

void kwit_ring_play(kwit_ring *ring, const kwit_emitter *emitter) {
    /* Three reversals turn the ring in place, so that no text is split by its end. */
    if (ring->start + ring->used > ring->capacity) {
        reverse(ring->bytes, ring->start);
        reverse(ring->bytes + ring->start, ring->capacity - ring->start);
        reverse(ring->bytes, ring->capacity);
        ring->start = 0;
    }
    for (size_t offset = 0; offset < ring->used;) {
        size_t length = head_at(ring, offset).length;
        kwit_tokens_play(ring->bytes + ring->start + offset + sizeof(line_head), length - sizeof(line_head),
                         emitter);
        offset += length;
    }
}
