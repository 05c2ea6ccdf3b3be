/* A list of slots that is kept sorted from frame to frame. */
#ifndef KWIT_WORLD_ORDER_H
#define KWIT_WORLD_ORDER_H

#include <stdint.h>

typedef struct kwit_ordered {
    double key;
    uint32_t id; /* settles ties, so that the order of slots never shows */
    int32_t slot;
} kwit_ordered;

/* Linear when little has changed since the last sort, and never worse than n log n. */
void kwit_order_sort(kwit_ordered *list, int32_t count);
/* The first entry whose key is at least `key`, or `count`. */
int32_t kwit_order_find(const kwit_ordered *list, int32_t count, double key);
/* Takes a slot out, if it is there, and returns the new count. */
int32_t kwit_order_remove(kwit_ordered *list, int32_t count, int32_t slot);

#endif
