/* What a report holds between taking lines (store.c) and writing the page (page.c). */
#ifndef KWIT_INSPECTOR_STORE_H
#define KWIT_INSPECTOR_STORE_H

#include "inspector/report.h"

enum {
    SHELF_OUTLINE,
    SHELF_DETAIL,
    SHELVES,
    ALWAYS_KEPT = 32,
    AGENT_COUNTERS = 1 << 16,
};

typedef struct growing {
    char *data;
    size_t length, capacity;
} growing;

/* Lines of JSON, one after another. */
typedef struct shelf {
    growing lines;
    size_t budget;   /* bytes */
    size_t optional; /* bytes in lines that may be thinned */
    int level;       /* one in 2^level of those is kept */
    kwit_json json;
} shelf;

typedef struct stored_line {
    uint32_t length[SHELVES]; /* 0 if it has nothing there */
    uint8_t level;            /* the highest at which it is kept */
    bool is_decision;
} stored_line;

struct report {
    shelf shelves[SHELVES];
    growing index; /* of stored_line */
    bool failed;

    /* The line that is arriving. */
    size_t starts[SHELVES];
    int depth;
    shelf *target; /* of its present member; NULL drops it */
    bool is_decision, is_periodic, is_switch;
    uint32_t counter;

    uint32_t counts[AGENT_COUNTERS + 1]; /* periodic lines so far, by agent; the last is for those of none */
};

#endif
