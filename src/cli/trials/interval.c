#include "cli/trials/interval.h"

#include "base/format.h"
#include "sim/duel.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TAIL 0.025 /* the chance that is left beyond each end */

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Kish's effective size, where each different race weighs as much as its repeats. */
double cli_count_evidence(uint64_t *hashes, size_t count, double unknown) {
    if (count > 0) {
        qsort(hashes, count, sizeof *hashes, by_value);
    }
    double squares = unknown;
    size_t first = 0;
    for (size_t i = 1; i <= count; i++) {
        if (i == count || hashes[i] != hashes[first]) {
            squares += (double)(i - first) * (double)(i - first);
            first = i;
        }
    }
    double total = (double)count + unknown;
    return total > 0 ? total * total / squares : 0.0;
}

/* Student's interval trusts the spread of the sample, and a small one often has none. So each end also allows
 * for the most extreme result, at the highest rate at which the sample could have missed it by chance. */
cli_interval cli_interval_at_least(const cli_sample *sample, double margin) {
    double n = sample->evidence;
    if (n < 2) {
        return (cli_interval){NAN, NAN};
    }
    double mean = cli_sample_mean(sample);
    double spread = fmax(sample->sum_of_squares / sample->count - mean * mean, 0.0);
    double reach = fmax(sim_student(n - 1) * sqrt(spread / (n - 1)), margin);
    double unseen = 1.0 - pow(TAIL, 1.0 / n);
    double below = fmax(reach, unseen * (mean - sample->least));
    double above = fmax(reach, unseen * (sample->most - mean));
    return (cli_interval){fmax(mean - below, sample->least), fmin(mean + above, sample->most)};
}

cli_interval cli_interval_of(const cli_sample *sample) {
    return cli_interval_at_least(sample, 0.0);
}

cli_interval_text cli_interval_words(cli_interval interval) {
    cli_interval_text words = {"-"};
    if (!isnan(interval.low)) {
        /* Adding zero turns -0 into 0. */
        kwit_format(words.text, sizeof words.text, "%.2f to %.2f", floor(100.0 * interval.low) / 100.0,
                    ceil(100.0 * interval.high) / 100.0 + 0.0);
    }
    return words;
}

void cli_write_interval(kwit_json *json, cli_interval interval) {
    kwit_json_array(json, "interval_95");
    kwit_json_fixed(json, NULL, interval.low, 4);
    kwit_json_fixed(json, NULL, interval.high, 4);
    kwit_json_array_end(json);
}

void cli_print_repeats(double count, double evidence, const char *things) {
    printf(
        "Some of the %.0f %s repeat exactly, so they count as %.1f%s. Race with items, or on more tracks.\n",
        count, things, evidence, evidence < 2 ? ", which gives no interval" : "");
}
