/* A search for the lowest point of a noisy function on the unit cube: the separable natural evolution
 * strategy, with mirrored samples. It draws a round of points from a normal distribution, and moves the
 * distribution towards the better ones. Only their order counts, and no one result is trusted, so luck
 * averages out. */
#ifndef KWIT_CLI_TUNE_SEARCH_H
#define KWIT_CLI_TUNE_SEARCH_H

#include <stdint.h>

enum {
    TUNE_MOST_KNOBS = 32,
    TUNE_POPULATION = 12, /* points in a round; even */
};

/* For each parameter, 0 is the low end of its range and 1 the high end. */
typedef struct tune_point {
    double at[TUNE_MOST_KNOBS];
} tune_point;

typedef struct tune_search {
    uint64_t seed;
    int32_t dimensions;
    int32_t round; /* how many have been told */
    tune_point centre, spread;
    tune_point settled; /* a mean of the centres so far, in which the later ones weigh more */
} tune_search;

tune_search tune_search_begin(uint64_t seed, int32_t dimensions, const tune_point *start);
void tune_search_ask(const tune_search *search, tune_point points[TUNE_POPULATION]);
/* The losses of the points just asked for. Lower is better. */
void tune_search_tell(tune_search *search, const double losses[TUNE_POPULATION]);
/* The best guess so far. It need not be a point that was tried. */
tune_point tune_search_answer(const tune_search *search);

#endif
