/* The time to lay all the lanes of a circuit, and of one ten times as long. Track files given as arguments
 * are timed as well, and their median is printed. */
#include "line/shapes.h"

#include <stdio.h>
#include <time.h>

enum {
    ROUNDS = 5, /* the quickest counts */
    MOST_FILES = 256,
};

static const double MOST_GROWTH = 15.0;

/* Destroys the track. Negative if it could not be made. */
static double milliseconds_for(const char *name, kwit_track *track) {
    kwit_vehicle car = point_mass();
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = &car;
    desc.margin = 0.7f;
    kwit_track_info info = {.size = sizeof info};
    double least = HUGE_VAL;
    float lap = 0.0f;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        kwit_line *line = kwit_line_create(track, &desc, NULL, NULL);
        least = fmin(least, 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
        lap = kwit_line_lap_time(line, KWIT_LANE_RACING);
        kwit_line_destroy(line);
    }
    kwit_track_get_info(track, &info);
    kwit_track_destroy(track);
    printf("%8.0f m %8.2f s a lap %8.1f ms  %s%s\n", info.length, (double)lap, least, name,
           lap > 0.0f ? "" : " (failed)");
    return lap > 0.0f ? least : -1.0;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    double times[MOST_FILES];
    int count = kwit_mini(argc - 1, MOST_FILES);
    for (int i = 0; i < count; i++) {
        times[i] = milliseconds_for(argv[i + 1], kwit_track_load(argv[i + 1], NULL, NULL));
    }
    if (count > 0) {
        qsort(times, (size_t)count, sizeof *times, by_size);
        printf("median %.1f ms\n", 0.5 * (times[count / 2] + times[(count - 1) / 2]));
    }
    double one = milliseconds_for("made-up circuit", circuit_of(4, 1.0, NULL));
    double ten = milliseconds_for("about ten times as long", circuit_of(46, 1.0, NULL));
    printf("the long one takes %.1f times as long; the target is at most %.0f\n", ten / one, MOST_GROWTH);
    return one > 0.0 && ten > 0.0 && ten <= MOST_GROWTH * one && (count == 0 || times[0] > 0.0)
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
