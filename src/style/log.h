/* A log of laps as loggers export it, in seconds and metres. */
#ifndef KWIT_STYLE_LOG_H
#define KWIT_STYLE_LOG_H

#include "text/csv.h"

enum {
    KWIT_LOG_MOST_ROWS = 2000000
};

typedef struct kwit_log_row {
    double time;
    kwit_vec3 position; /* in the files' frame */
    float speed;        /* negative if it is not known */
    int32_t line;
} kwit_log_row;

typedef struct kwit_lap_log {
    kwit_log_row *rows; /* in the loader's scratch memory */
    int32_t count;
    bool has_height;
} kwit_lap_log;

/* Reads at least two rows, or reports why not. Where a `racer` column mixes several, it takes that one, or
 * with a negative number the first. */
bool kwit_log_read(kwit_lap_log *log, kwit_loader *loader, const kwit_file *file, int32_t racer);

/* How the tool reads a log in degrees. */
typedef struct kwit_log_degrees {
    const char *const *names[3]; /* of the columns that go in x, y and z; each list ends with NULL */
    bool preferred;              /* when the log has positions in metres too */
    /* Converts the rows, and may drop some. False after reporting why not. */
    bool (*to_metres)(void *user, kwit_lap_log *log);
    void *user;
} kwit_log_degrees;

bool kwit_log_read_any(kwit_lap_log *log, kwit_loader *loader, const kwit_file *file, int32_t racer,
                       const kwit_log_degrees *degrees);
bool kwit_log_has_times(const kwit_csv *csv);
/* s from a clock's reading such as 1:02:03.5, which may follow a date. */
bool kwit_log_read_clock(const char *text, size_t size, double *time);
/* Smooths the positions as far as their noise calls for. False if memory runs out. */
bool kwit_log_smooth(kwit_lap_log *log, kwit_loader *loader);

#endif
