/* Memory from the game's allocator: single blocks, and arenas that are freed whole. */
#ifndef KWIT_BASE_MEMORY_H
#define KWIT_BASE_MEMORY_H

#include "base/strict_float.h"

#include <kartwit/base.h>

#define KWIT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Marks a resolved host whose axes or unit were invalid. No track can be built with it, and so no race. */
#define KWIT_AXES_INVALID ((kwit_axes)(KWIT_AXES_2D_SCREEN + 1))

/* Fills in the defaults of the caller's host, which may be NULL or come from an older release. */
kwit_host kwit_host_resolve(const kwit_host *host);

/* Zeroed and aligned to 64 bytes. NULL when memory runs out or count * size overflows, never for size 0. */
void *kwit_allocate(const kwit_host *host, size_t count, size_t size);
void kwit_release(const kwit_host *host, void *block);

typedef struct kwit_arena {
    kwit_host host;
    struct kwit_arena_chunk *chunks;
    size_t bytes;  /* taken from the host so far */
    size_t shared; /* of those, in chunks that hold many blocks; the next such chunk grows with them */
} kwit_arena;

kwit_arena kwit_arena_make(const kwit_host *host);
/* As kwit_allocate, but blocks under 64 bytes are aligned to 16. */
void *kwit_arena_take(kwit_arena *arena, size_t count, size_t size);
char *kwit_arena_text(kwit_arena *arena, const char *text, size_t length);
/* The arena may itself live in one of its blocks. */
void kwit_arena_free(kwit_arena *arena);

/* Public structs start with their size, so that a game built against an older header keeps working. `read`
 * copies the caller's struct over `full`, which holds the defaults. `write` fills as much of the caller's
 * struct as fits. Both return false for NULL and for a size that was never set. */
bool kwit_sized_read(void *full, size_t full_size, const void *callers);
bool kwit_sized_write(void *callers, const void *full, size_t full_size);
/* The body of every _init(): copies `size` bytes of the defaults and records the size. */
void kwit_sized_init(void *callers, uint32_t size, const void *defaults, size_t full_size);

#endif
