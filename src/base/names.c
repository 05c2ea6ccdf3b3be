#include "base/names.h"

#include "base/assert.h"
#include "base/random.h"

#include <string.h>

typedef struct kwit_name_slot {
    const char *name; /* NULL when free */
    uint32_t hash;
    int32_t number;
} slot;

/* The slot of a name, or the free one where it belongs. The table is never more than half full. */
static slot *probe(const kwit_names *names, const char *name, size_t length, uint32_t hash) {
    KWIT_ASSERT(names->count < names->capacity && (names->capacity & (names->capacity - 1)) == 0);
    for (uint32_t i = hash;; i++) {
        slot *at = &names->slots[i & (names->capacity - 1)];
        if (!at->name || (at->hash == hash && strncmp(at->name, name, length) == 0 && !at->name[length]))
            return at;
    }
}

int32_t kwit_names_find(const kwit_names *names, const char *name, size_t length) {
    if (names->count == 0)
        return -1;
    const slot *at = probe(names, name, length, (uint32_t)kwit_hash_bytes(names->seed, name, length));
    return at->name ? at->number : -1;
}

static bool grow(kwit_names *names, kwit_arena *arena) {
    kwit_names larger = *names;
    larger.capacity = names->capacity ? names->capacity * 2 : 16;
    larger.slots = kwit_arena_take(arena, larger.capacity, sizeof(slot));
    if (!larger.slots)
        return false;
    for (uint32_t i = 0; i < names->capacity; i++) {
        slot old = names->slots[i];
        if (old.name)
            *probe(&larger, old.name, strlen(old.name), old.hash) = old;
    }
    *names = larger;
    return true;
}

bool kwit_names_set(kwit_names *names, kwit_arena *arena, const char *name, int32_t number) {
    if (names->count >= names->capacity / 2 && !grow(names, arena))
        return false;
    size_t length = strlen(name);
    uint32_t hash = (uint32_t)kwit_hash_bytes(names->seed, name, length);
    slot *at = probe(names, name, length, hash);
    names->count += !at->name;
    *at = (slot){name, hash, number};
    return true;
}
