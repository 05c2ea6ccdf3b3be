/* The outcome of `kartwit compare`, which can be printed, saved, and merged with others. */
#ifndef KWIT_CLI_COMMANDS_COMPARISON_H
#define KWIT_CLI_COMMANDS_COMPARISON_H

#include "cli/trials/seeds.h"
#include "sim/duel.h"

/* One range of seeds on one track. */
typedef struct cli_heat {
    const char *track;
    uint64_t setup; /* a hash of the track, the field and the rules: heats that share it are alike */
    cli_seeds seeds;
    uint64_t *motions; /* by seed: the hash of its pair of races; NULL in JSON from release 1.0.0 */
    sim_tally tally;
} cli_heat;

typedef struct cli_comparison {
    const char *names[2];
    cli_heat *heats;
    int32_t heat_count;
} cli_comparison;

enum {
    CLI_COMPARISON_VERSION = 1 /* of the JSON */
};

/* A member of a tally, and its key in the JSON. */
typedef struct cli_sum {
    const char *key;
    size_t offset;
} cli_sum;

extern const cli_sum cli_sums[]; /* ends with a NULL key */

static inline double *cli_sum_in(sim_tally *tally, const cli_sum *sum) {
    return (double *)(void *)((char *)tally + sum->offset);
}

/* As a table, or as JSON under --json. Returns the exit code. */
int cli_print_comparison(const cli_call *call, const cli_comparison *comparison);
/* Adds up the JSON in the call's operands and prints it. Returns the exit code. */
int cli_merge_comparisons(const cli_call *call);

#endif
