#include "cli/tune/search.h"

#include "base/maths.h"
#include "base/random.h"

#define FIRST_SPREAD 0.3 /* of a range: the first round reaches most of it */
#define MOST_SPREAD 0.5
/* The centre may lie this far beyond a range, or noise would always keep the answer off its ends. */
#define OVERHANG 0.15

static double within(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* In spreads from the centre. Each odd member mirrors the one before it. */
static double deviation(const tune_search *search, int32_t member, int32_t dimension) {
    double drawn =
        kwit_draw_normal(search->seed, (uint64_t)(member / 2), (uint64_t)dimension, (uint64_t)search->round);
    return member % 2 == 0 ? drawn : -drawn;
}

tune_search tune_search_begin(uint64_t seed, int32_t dimensions, const tune_point *start) {
    tune_search search = {.seed = seed, .dimensions = dimensions, .centre = *start, .settled = *start};
    for (int32_t d = 0; d < dimensions; d++) {
        search.spread.at[d] = FIRST_SPREAD;
    }
    return search;
}

void tune_search_ask(const tune_search *search, tune_point points[TUNE_POPULATION]) {
    for (int32_t i = 0; i < TUNE_POPULATION; i++) {
        points[i] = (tune_point){0};
        for (int32_t d = 0; d < search->dimensions; d++) {
            points[i].at[d] =
                within(search->centre.at[d] + search->spread.at[d] * deviation(search, i, d), 0.0, 1.0);
        }
    }
}

/* By rank, in even steps from the best to the worst. The weights add up to 0 and their sizes to about 1, and
 * equal losses weigh the same, so a round in which nothing differs changes nothing. */
static double weight_of(const double losses[TUNE_POPULATION], int32_t member) {
    int32_t beats = 0;
    for (int32_t i = 0; i < TUNE_POPULATION; i++) {
        beats += (losses[member] < losses[i]) - (losses[member] > losses[i]);
    }
    return 2.0 * beats / (TUNE_POPULATION * TUNE_POPULATION);
}

void tune_search_tell(tune_search *search, const double losses[TUNE_POPULATION]) {
    double dimensions = search->dimensions;
    double spread_rate = (3.0 + kwit_logf((float)dimensions)) / (5.0 * sqrt(dimensions)); /* the usual one */
    double newest_share = 2.0 / (search->round + 2); /* so that round n weighs n in `settled` */
    for (int32_t d = 0; d < search->dimensions; d++) {
        double shift = 0.0;
        double growth = 0.0;
        for (int32_t i = 0; i < TUNE_POPULATION; i++) {
            double z = deviation(search, i, d);
            shift += weight_of(losses, i) * z;
            growth += weight_of(losses, i) * (z * z - 1.0);
        }
        double *centre = &search->centre.at[d];
        double *spread = &search->spread.at[d];
        *centre = within(*centre + *spread * shift, -OVERHANG, 1.0 + OVERHANG);
        *spread = fmin(*spread * kwit_expf((float)(0.5 * spread_rate * growth)), MOST_SPREAD);
        search->settled.at[d] += newest_share * (*centre - search->settled.at[d]);
    }
    search->round++;
}

tune_point tune_search_answer(const tune_search *search) {
    tune_point answer = {0};
    for (int32_t d = 0; d < search->dimensions; d++) {
        answer.at[d] = within(search->settled.at[d], 0.0, 1.0);
    }
    return answer;
}
