#include "world/order.h"

#include <stdbool.h>
#include <string.h>

/* Insertion gives way to heapsort after this many moves for each entry. */
enum {
    MOVES_PER_ENTRY = 24
};

static bool precedes(kwit_ordered a, kwit_ordered b) {
    return a.key < b.key || (a.key == b.key && a.id < b.id);
}

static void sift_down(kwit_ordered *heap, int32_t count, int32_t at) {
    kwit_ordered entry = heap[at];
    for (int32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && precedes(heap[child], heap[child + 1]);
        if (!precedes(entry, heap[child])) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = entry;
}

static void heapsort_entries(kwit_ordered *list, int32_t count) {
    for (int32_t i = count / 2 - 1; i >= 0; i--) {
        sift_down(list, count, i);
    }
    for (int32_t end = count - 1; end > 0; end--) {
        kwit_ordered last = list[0];
        list[0] = list[end];
        list[end] = last;
        sift_down(list, end, 0);
    }
}

void kwit_order_sort(kwit_ordered *list, int32_t count) {
    int64_t moves_left = (int64_t)count * MOVES_PER_ENTRY;
    for (int32_t i = 1; i < count; i++) {
        kwit_ordered entry = list[i];
        int32_t at = i;
        for (; at > 0 && precedes(entry, list[at - 1]); at--) {
            list[at] = list[at - 1];
        }
        list[at] = entry;
        moves_left -= i - at;
        if (moves_left < 0) {
            heapsort_entries(list, count);
            return;
        }
    }
}

int32_t kwit_order_find(const kwit_ordered *list, int32_t count, double key) {
    int32_t low = 0;
    while (low < count) {
        int32_t middle = low + (count - low) / 2;
        if (list[middle].key < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

int32_t kwit_order_remove(kwit_ordered *list, int32_t count, int32_t slot) {
    for (int32_t i = 0; i < count; i++) {
        if (list[i].slot == slot) {
            memmove(&list[i], &list[i + 1], (size_t)(count - i - 1) * sizeof *list);
            return count - 1;
        }
    }
    return count;
}
