#include "utility/run/listeners.h"

#include <string.h>

static bool grow(kwit_listeners *listeners, const kwit_host *host) {
    int32_t room = 2 * listeners->room + 2;
    kwit_ear *ears = kwit_allocate(host, (size_t)room, sizeof *ears);
    if (!ears)
        return false;
    if (listeners->ears)
        memcpy(ears, listeners->ears, (size_t)listeners->room * sizeof *ears);
    kwit_release(host, listeners->ears);
    listeners->ears = ears;
    listeners->room = room;
    return true;
}

kwit_status kwit_listeners_add(kwit_listeners *listeners, const kwit_host *host, kwit_hearing *hear,
                               void *user, uint32_t handle[2], kwit_error *error) {
    if (!hear)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the listener is NULL; pass a function");
    if (listeners->count == listeners->room && !grow(listeners, host))
        return kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
    uint32_t slot = 0;
    while (listeners->ears[slot].hear)
        slot++;
    listeners->ears[slot] = (kwit_ear){hear, user, listeners->ears[slot].generation + 1, listeners->told};
    listeners->count++;
    handle[0] = slot;
    handle[1] = listeners->ears[slot].generation;
    return KWIT_OK;
}

kwit_status kwit_listeners_remove(kwit_listeners *listeners, uint32_t slot, uint32_t generation,
                                  kwit_error *error) {
    kwit_ear *ear = slot < (uint32_t)listeners->room ? &listeners->ears[slot] : NULL;
    if (!ear || !ear->hear || ear->generation != generation)
        return kwit_error_set(error, KWIT_STALE_HANDLE, "there is no such listener; it was removed already");
    ear->hear = NULL;
    listeners->count--;
    return KWIT_OK;
}

/* The ear is a copy, since a listener that adds another can move the array. */
bool kwit_listeners_next(kwit_listeners *listeners, int32_t *at, kwit_ear *ear) {
    listeners->told += *at == 0;
    while (*at < listeners->room) {
        *ear = listeners->ears[(*at)++];
        if (ear->hear && ear->born < listeners->told)
            return true;
    }
    return false;
}
