/* What a sample of races shows, and no more. */
#ifndef KWIT_CLI_TRIALS_INTERVAL_H
#define KWIT_CLI_TRIALS_INTERVAL_H

#include "text/json.h"

/* Both ends are NaN if there is no interval. */
typedef struct cli_interval {
    double low, high;
} cli_interval;

typedef struct cli_sample {
    double count, sum, sum_of_squares;
    double evidence;    /* how many different races it is worth; at most `count` */
    double least, most; /* that a result can be */
} cli_sample;

static inline void cli_sample_add(cli_sample *sample, double value) {
    sample->count++;
    sample->sum += value;
    sample->sum_of_squares += value * value;
}

static inline double cli_sample_mean(const cli_sample *sample) {
    return sample->sum / sample->count;
}

/* How many different races these are worth, by the hashes of their motion, which it sorts. Identical races
 * are one piece of evidence. `unknown` more races have no hash, and are taken to differ. */
double cli_count_evidence(uint64_t *hashes, size_t count, double unknown);
/* The 95% interval of the mean. There is none with less than two races' worth of evidence. */
cli_interval cli_interval_of(const cli_sample *sample);
/* The same, but reaching at least `margin` either way. */
cli_interval cli_interval_at_least(const cli_sample *sample, double margin);

/* "LOW to HIGH", rounded outwards to two decimals, or "-" for none. It is for an argument of printf, as in
 * cli_interval_words(interval).text. */
typedef struct cli_interval_text {
    char text[64];
} cli_interval_text;
cli_interval_text cli_interval_words(cli_interval interval);
/* As the key "interval_95", with nulls for none. */
void cli_write_interval(kwit_json *json, cli_interval interval);
/* Tells the user that some of `count` races, or whatever `things` names, repeat each other. */
void cli_print_repeats(double count, double evidence, const char *things);

#endif
