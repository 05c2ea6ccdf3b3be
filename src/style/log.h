/* A log of laps as loggers export it, in seconds and metres. */
#ifndef KWIT_STYLE_LOG_H
#define KWIT_STYLE_LOG_H

#include "base/loader.h"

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
/* Smooths the positions as far as their noise calls for. False if memory runs out. */
bool kwit_log_smooth(kwit_lap_log *log, kwit_loader *loader);

#endif
