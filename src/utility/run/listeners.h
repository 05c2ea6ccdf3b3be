/* The game's listeners, held by handles. One may add or remove any, itself too, while it is being called. */
#ifndef KWIT_UTILITY_RUN_LISTENERS_H
#define KWIT_UTILITY_RUN_LISTENERS_H

#include "base/loader.h"

/* The owner casts it back to the type that the game gave. */
typedef void kwit_any_callback(void);

typedef struct kwit_listener_slot {
    kwit_any_callback *callback; /* NULL while the slot is free */
    void *user;
    uint32_t generation;
    uint64_t added_after; /* the count of events when it was added; it gets only later ones */
} kwit_listener_slot;

/* It is empty when zeroed. The owner releases `slots`. */
typedef struct kwit_listeners {
    kwit_listener_slot *slots;
    int32_t capacity, count;
    uint64_t events; /* how many have been sent */
} kwit_listeners;

/* Fills `handle` with a slot and a generation. */
kwit_status kwit_listeners_add(kwit_listeners *listeners, const kwit_host *host, kwit_any_callback *callback,
                               void *user, uint32_t handle[2], kwit_error *error);
kwit_status kwit_listeners_remove(kwit_listeners *listeners, uint32_t slot, uint32_t generation,
                                  kwit_error *error);
/* Steps through the listeners for one event. `*at` starts at 0, and the result is false after the last. */
bool kwit_listeners_next(kwit_listeners *listeners, int32_t *at, kwit_listener_slot *entry);

#endif
