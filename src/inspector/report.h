/* The inspector's page. A report takes a dump's lines as tokens, from a running race or from a file, thins
 * them to a size that a browser opens quickly, and writes one HTML file that needs nothing else. */
#ifndef KWIT_INSPECTOR_REPORT_H
#define KWIT_INSPECTOR_REPORT_H

#include "dump/emitter.h"

#include <stdio.h>

typedef struct report report;

/* Bytes of JSON, before packing, past which lines are thinned. */
typedef struct report_budget {
    size_t outline; /* poses, winners and action scores */
    size_t detail;  /* inputs and trees */
} report_budget;

extern const report_budget REPORT_USUAL_BUDGET;

typedef struct report_about {
    const char *name;
    const char *warning; /* shown at the top; may be NULL */
    const char *run; /* of the watch that made it; "" if none did but one may follow, and otherwise NULL */
} report_about;

/* NULL if memory runs out. */
report *report_create(report_budget budget);
void report_destroy(report *page);
kwit_emitter report_emitter(report *page);
/* False if memory ran out, now or earlier. A failed write shows in the stream's error flag. */
bool report_write(const report *page, const report_about *about, FILE *file);

typedef struct report_status {
    int64_t time;    /* s; that it goes on changing tells the page that the watch is alive */
    const char *run; /* the latest that gave a page */
    bool racing;
    const char *errors, *warnings; /* "" for none */
} report_status;

/* The script that tells an open page how a watch stands. */
void report_write_status(const report_status *status, FILE *file);

#endif
