#include "utility/run/listeners.h"

#include <string.h>

static bool grow(kwit_listeners *listeners, const kwit_host *host) {
    int32_t capacity = 2 * listeners->capacity + 2;
    kwit_listener_slot *slots = kwit_allocate(host, (size_t)capacity, sizeof *slots);
    if (!slots)
        return false;
    if (listeners->slots)
        memcpy(slots, listeners->slots, (size_t)listeners->capacity * sizeof *slots);
    kwit_release(host, listeners->slots);
    listeners->slots = slots;
    listeners->capacity = capacity;
    return true;
}

kwit_status kwit_listeners_add(kwit_listeners *listeners, const kwit_host *host, kwit_any_callback *callback,
                               void *user, uint32_t handle[2], kwit_error *error) {
    if (!callback)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the listener is NULL; pass a function");
    if (listeners->count == listeners->capacity && !grow(listeners, host))
        return kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
    uint32_t slot = 0;
    while (listeners->slots[slot].callback)
        slot++;
    listeners->slots[slot] =
        (kwit_listener_slot){callback, user, listeners->slots[slot].generation + 1, listeners->events};
    listeners->count++;
    handle[0] = slot;
    handle[1] = listeners->slots[slot].generation;
    return KWIT_OK;
}

kwit_status kwit_listeners_remove(kwit_listeners *listeners, uint32_t slot, uint32_t generation,
                                  kwit_error *error) {
    kwit_listener_slot *entry = slot < (uint32_t)listeners->capacity ? &listeners->slots[slot] : NULL;
    if (!entry || !entry->callback || entry->generation != generation)
        return kwit_error_set(error, KWIT_STALE_HANDLE, "there is no such listener; it was removed already");
    entry->callback = NULL;
    listeners->count--;
    return KWIT_OK;
}

/* The entry is a copy, since a listener that adds another can move the array. */
bool kwit_listeners_next(kwit_listeners *listeners, int32_t *at, kwit_listener_slot *entry) {
    if (*at == 0)
        listeners->events++;
    while (*at < listeners->capacity) {
        *entry = listeners->slots[(*at)++];
        if (entry->callback && entry->added_after < listeners->events)
            return true;
    }
    return false;
}
