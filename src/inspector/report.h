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
    const char *warning;     /* shown at the top; may be NULL */
    const char *status_file; /* beside the page, when it is to follow a watch; may be NULL */
    const char *run;         /* that the status file names for this page */
} report_about;

/* NULL if memory runs out. */
report *report_create(report_budget budget);
void report_destroy(report *page);
kwit_emitter report_emitter(report *page);
/* False if memory ran out, now or earlier. A failed write shows in the stream's error flag. */
bool report_write(const report *page, const report_about *about, FILE *file);

/* The script that tells an open page of the latest run, and of `error`, which is "" if all is well. */
void report_write_status(const char *run, const char *error, FILE *file);

#endif
