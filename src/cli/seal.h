/* A last line of comment by which the tool knows a YAML file as its own, and as unedited. */
#ifndef KWIT_CLI_SEAL_H
#define KWIT_CLI_SEAL_H

#include <kartwit/base.h>

#include <stdio.h>

/* Start it as {sink}. */
typedef struct cli_seal {
    kwit_sink sink;
    uint64_t hash;
} cli_seal;

/* Writes to the seal's sink. */
kwit_sink cli_seal_sink(cli_seal *seal);
void cli_seal_end(const cli_seal *seal);
/* Reads the file to its end. */
bool cli_is_sealed(FILE *file);

#endif
