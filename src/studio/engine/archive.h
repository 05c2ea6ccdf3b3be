/* The agents as they were before each recorded decision, so that all can be made again under an edit. An
 * engine runs one race or opens one dump, so it has one archive, which lasts as long as it does. */
#ifndef KWIT_STUDIO_ENGINE_ARCHIVE_H
#define KWIT_STUDIO_ENGINE_ARCHIVE_H

#include "cli/replay/sandbox.h"

/* A channel's winner. */
typedef struct archive_choice {
    int32_t action;
    uint32_t target;
} archive_choice;

typedef struct archive_decision {
    double time;              /* s */
    uint32_t lot;             /* drawn when it is added; its low bits say how long it outlasts thinning */
    kwit_cell *cells;         /* the behaviour's row_count */
    archive_choice *outcomes; /* by channel, under the recorded behaviour; NULL until first needed */
} archive_decision;

/* The decisions that one behaviour made. */
typedef struct archive_shelf {
    struct archive_shelf *next;
    int32_t id; /* of the behaviour, in the dump */
    sandbox recorded;
    archive_decision *decisions;
    size_t count, capacity;
} archive_shelf;

/* NULL if there is none. */
archive_shelf *archive_find(int32_t id);
/* The caller then loads its sandbox. NULL if memory runs out. */
archive_shelf *archive_add_shelf(int32_t id);
/* False if memory runs out. */
bool archive_add(archive_shelf *shelf, double time, const kwit_cell *cells);
/* One decision in this many has been kept. */
uint32_t archive_sampling(void);

#endif
