/* The --seeds of a command that races many times. */
#ifndef KWIT_CLI_TRIALS_SEEDS_H
#define KWIT_CLI_TRIALS_SEEDS_H

#include "cli/cli.h"

#define CLI_LARGEST_SEED ((int64_t)1 << 53) /* JSON readers keep whole numbers exactly up to here */

typedef struct cli_seeds {
    int64_t first, last;
} cli_seeds;

static inline int64_t cli_seed_count(cli_seeds seeds) {
    return seeds.last - seeds.first + 1;
}

/* Leaves `seeds` alone if the option is absent. False after saying what is wrong. */
bool cli_read_seeds(const cli_call *call, cli_seeds *seeds);

#endif
