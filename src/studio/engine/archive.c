#include "studio/engine/archive.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

/* About 28,000 decisions of the stock racer. It bounds the time that a rescoring takes, as well as memory. */
enum {
    MOST_BYTES = 64 << 20,
    FIRST_CAPACITY = 256,
};

static archive_shelf *shelves;
static size_t bytes;
static uint32_t offered, sampling = 1;

archive_shelf *archive_find(int32_t id) {
    archive_shelf *shelf = shelves;
    while (shelf && shelf->id != id)
        shelf = shelf->next;
    return shelf;
}

archive_shelf *archive_add_shelf(int32_t id) {
    archive_shelf *shelf = calloc(1, sizeof *shelf);
    if (shelf) {
        *shelf = (archive_shelf){.next = shelves, .id = id};
        shelves = shelf;
    }
    return shelf;
}

uint32_t archive_sampling(void) {
    return sampling;
}

static size_t size_of_cells(const archive_shelf *shelf) {
    return (size_t)shelf->recorded.behaviour->row_count * sizeof(kwit_cell);
}

/* By lot, since racers decide in turn, and every second decision could be all of some racers' and none of the
 * others'. */
static void halve(void) {
    sampling *= 2;
    for (archive_shelf *shelf = shelves; shelf; shelf = shelf->next) {
        size_t kept = 0;
        for (size_t i = 0; i < shelf->count; i++) {
            archive_decision decision = shelf->decisions[i];
            if (decision.lot % sampling == 0) {
                shelf->decisions[kept++] = decision;
            } else {
                free(decision.cells);
                bytes -= size_of_cells(shelf);
            }
        }
        shelf->count = kept;
    }
}

static bool make_room(archive_shelf *shelf) {
    if (shelf->count < shelf->capacity)
        return true;
    size_t capacity = 2 * shelf->capacity + FIRST_CAPACITY;
    archive_decision *larger = realloc(shelf->decisions, capacity * sizeof *larger);
    if (!larger)
        return false;
    shelf->decisions = larger;
    shelf->capacity = capacity;
    return true;
}

bool archive_add(archive_shelf *shelf, double time, const kwit_cell *cells) {
    uint32_t lot = (uint32_t)kwit_mix(++offered);
    if (lot % sampling != 0)
        return true;
    size_t size = size_of_cells(shelf);
    kwit_cell *copy = make_room(shelf) ? malloc(size) : NULL;
    if (!copy)
        return false;
    shelf->decisions[shelf->count++] = (archive_decision){time, lot, memcpy(copy, cells, size), NULL};
    bytes += size;
    if (bytes > MOST_BYTES)
        halve();
    return true;
}
