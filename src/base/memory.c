#include "base/memory.h"

#include "base/assert.h"

#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer an arena keeps a poisoned gap after each block, so that overruns are still seen. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define POISON ASAN_POISON_MEMORY_REGION
#define UNPOISON ASAN_UNPOISON_MEMORY_REGION
#define GAP_BYTES 16
#else
#define POISON(start, bytes) ((void)0)
#define UNPOISON(start, bytes) ((void)0)
#define GAP_BYTES 0
#endif

/* m in one of the game's units. A value outside this range is taken for a mistake. */
#define SMALLEST_UNIT 1e-12
#define LARGEST_UNIT 1e12

enum {
    WIDE_ALIGNMENT = 64, /* a cache line, and the widest vector */
    NARROW_ALIGNMENT = 16,
    SMALLEST_CHUNK = 2048,
    LARGEST_CHUNK = 1 << 20,
    LARGEST_STRUCT = 1 << 16, /* a `size` above this was never set */
};

struct kwit_arena_chunk {
    struct kwit_arena_chunk *next;
    size_t used, capacity; /* bytes, this header included */
};

static void *system_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void system_release(void *user, void *block) {
    (void)user;
    free(block);
}

void kwit_host_init(kwit_host *host, uint32_t size) {
    const kwit_host defaults = {0};
    kwit_sized_init(host, size, &defaults, sizeof defaults);
}

kwit_host kwit_host_resolve(const kwit_host *host) {
    kwit_host full = {.size = sizeof full};
    /* A host that was written as {.axes = ...} has no size. Every default is zero, so it can still be read.
     * Ignoring it would silently drop the game's axes and its read_file callback. */
    if (host && host->size == 0) {
        memcpy(&full, host, offsetof(kwit_host, report) + sizeof host->report);
        full.size = sizeof full;
    }
    (void)kwit_sized_read(&full, sizeof full, host);
    if (!full.allocate || !full.release) {
        full.allocate = system_allocate;
        full.release = system_release;
    }
    bool has_unit = full.metres_per_unit > SMALLEST_UNIT && full.metres_per_unit < LARGEST_UNIT;
    if ((uint32_t)full.axes > KWIT_AXES_2D_SCREEN || (!has_unit && full.metres_per_unit != 0))
        full.axes = KWIT_AXES_INVALID;
    if (!has_unit)
        full.metres_per_unit = full.axes == KWIT_AXES_UNREAL ? 0.01 : 1.0;
    return full;
}

static bool overflows(size_t count, size_t size) {
    return size != 0 && count > SIZE_MAX / 2 / size;
}

/* The byte before an aligned block holds its distance from the start of the host's block. */
void *kwit_allocate(const kwit_host *host, size_t count, size_t size) {
    if (overflows(count, size))
        return NULL;
    kwit_host full = kwit_host_resolve(host);
    unsigned char *raw = full.allocate(full.user, count * size + WIDE_ALIGNMENT);
    if (!raw)
        return NULL;
    size_t shift = WIDE_ALIGNMENT - (uintptr_t)raw % WIDE_ALIGNMENT;
    raw[shift - 1] = (unsigned char)shift;
    return memset(raw + shift, 0, count * size);
}

void kwit_release(const kwit_host *host, void *block) {
    if (!block)
        return;
    kwit_host full = kwit_host_resolve(host);
    unsigned char *bytes = block;
    full.release(full.user, bytes - bytes[-1]);
}

kwit_arena kwit_arena_make(const kwit_host *host) {
    return (kwit_arena){.host = kwit_host_resolve(host)};
}

/* Chunks grow with the arena. A large block gets its own, behind the one that is being filled. */
static struct kwit_arena_chunk *add_chunk(kwit_arena *arena, size_t bytes) {
    size_t usual = SMALLEST_CHUNK + (arena->shared / 4 < LARGEST_CHUNK ? arena->shared / 4 : LARGEST_CHUNK);
    bool own = bytes > usual / 2;
    size_t capacity = WIDE_ALIGNMENT + (own ? bytes : usual);
    struct kwit_arena_chunk *chunk = kwit_allocate(&arena->host, 1, capacity);
    if (!chunk)
        return NULL;
    struct kwit_arena_chunk **link = own && arena->chunks ? &arena->chunks->next : &arena->chunks;
    *chunk = (struct kwit_arena_chunk){*link, WIDE_ALIGNMENT, capacity};
    *link = chunk;
    arena->bytes += capacity;
    arena->shared += own ? 0 : capacity;
    POISON((char *)chunk + WIDE_ALIGNMENT, capacity - WIDE_ALIGNMENT);
    return chunk;
}

void *kwit_arena_take(kwit_arena *arena, size_t count, size_t size) {
    if (overflows(count, size))
        return NULL;
    size_t bytes = count * size;
    size_t alignment = bytes < WIDE_ALIGNMENT ? NARROW_ALIGNMENT : WIDE_ALIGNMENT;
    struct kwit_arena_chunk *chunk = arena->chunks;
    size_t start = chunk ? (chunk->used + alignment - 1) & ~(alignment - 1) : 0;
    if (!chunk || start + bytes + GAP_BYTES > chunk->capacity) {
        chunk = add_chunk(arena, bytes + GAP_BYTES);
        if (!chunk)
            return NULL;
        start = chunk->used;
    }
    chunk->used = start + bytes + GAP_BYTES;
    KWIT_ASSERT(start % alignment == 0 && chunk->used <= chunk->capacity);
    UNPOISON((char *)chunk + start, bytes);
    return (char *)chunk + start;
}

char *kwit_arena_text(kwit_arena *arena, const char *text, size_t length) {
    char *copy = kwit_arena_take(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, text, length);
    return copy;
}

void kwit_arena_free(kwit_arena *arena) {
    kwit_arena held = *arena;
    arena->chunks = NULL;
    arena->bytes = 0;
    while (held.chunks) {
        struct kwit_arena_chunk *chunk = held.chunks;
        held.chunks = chunk->next;
        UNPOISON(chunk, chunk->capacity);
        kwit_release(&held.host, chunk);
    }
}

/* Copies the fields that both sides know, and leaves each its own size. */
static bool copy_shared_fields(void *to, const void *from, const void *callers, size_t full_size) {
    uint32_t size = 0;
    if (callers)
        memcpy(&size, callers, sizeof size);
    if (size <= sizeof size || size > LARGEST_STRUCT)
        return false;
    size_t shared = size < full_size ? size : full_size;
    memmove((char *)to + sizeof size, (const char *)from + sizeof size, shared - sizeof size);
    return true;
}

bool kwit_sized_read(void *full, size_t full_size, const void *callers) {
    return copy_shared_fields(full, callers, callers, full_size);
}

bool kwit_sized_write(void *callers, const void *full, size_t full_size) {
    return copy_shared_fields(callers, full, callers, full_size);
}

void kwit_sized_init(void *callers, uint32_t size, const void *defaults, size_t full_size) {
    if (!callers || size < sizeof size)
        return;
    memset(callers, 0, size);
    memcpy(callers, defaults, size < full_size ? size : full_size);
    memcpy(callers, &size, sizeof size);
}
