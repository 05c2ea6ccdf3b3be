/* The game's listeners, held by handles. One may add or remove any, itself too, while it is being called. */
#ifndef KWIT_UTILITY_RUN_LISTENERS_H
#define KWIT_UTILITY_RUN_LISTENERS_H

#include "base/loader.h"

/* The owner casts it back to the type that the game gave. */
typedef void kwit_hearing(void);

typedef struct kwit_ear {
    kwit_hearing *hear; /* NULL while the slot is free */
    void *user;
    uint32_t generation;
    uint64_t born; /* the count of things told when it came; it hears only later ones */
} kwit_ear;

/* All zero is empty. The owner releases `ears`. */
typedef struct kwit_listeners {
    kwit_ear *ears;
    int32_t room, count;
    uint64_t told;
} kwit_listeners;

/* Fills `handle` with a slot and a generation. */
kwit_status kwit_listeners_add(kwit_listeners *listeners, const kwit_host *host, kwit_hearing *hear,
                               void *user, uint32_t handle[2], kwit_error *error);
kwit_status kwit_listeners_remove(kwit_listeners *listeners, uint32_t slot, uint32_t generation,
                                  kwit_error *error);
/* To tell one thing: `for (int32_t at = 0; kwit_listeners_next(listeners, &at, &ear);)`. */
bool kwit_listeners_next(kwit_listeners *listeners, int32_t *at, kwit_ear *ear);

#endif
