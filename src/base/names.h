/* A hash table from names to numbers, which grows in an arena. */
#ifndef KWIT_BASE_NAMES_H
#define KWIT_BASE_NAMES_H

#include "base/memory.h"

/* Starts zeroed. It keeps the names' pointers, not copies. */
typedef struct kwit_names {
    struct kwit_name_slot *slots;
    uint32_t count, capacity;
    uint64_t seed; /* set it to a hash of the file, so that no file can be crafted to make names collide */
} kwit_names;

/* The number of the first `length` bytes of `name`, or -1. */
int32_t kwit_names_find(const kwit_names *names, const char *name, size_t length);
/* Adds or replaces. False when memory runs out. */
bool kwit_names_set(kwit_names *names, kwit_arena *arena, const char *name, int32_t number);

#endif
