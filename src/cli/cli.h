/* What the tool's commands share: their table row, arguments, diagnostics and output files. */
#ifndef KWIT_CLI_CLI_H
#define KWIT_CLI_CLI_H

#include "base/loader.h"

#include <stdio.h>

enum {
    CLI_OK = 0,
    CLI_FAILED = 1,   /* a bad file or a failed check */
    CLI_BAD_CALL = 2, /* bad arguments */
};

typedef struct cli_option {
    const char *name;  /* "--laps" or "-o" */
    const char *value; /* its placeholder in the help, such as "N"; NULL for a flag */
    const char *help;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *operands;      /* as the usage line shows them */
    int least, most;           /* how many operands; a `most` of -1 is any number */
    const char *summary;       /* one line */
    const char *details;       /* the rest of --help, with an example */
    const cli_option *options; /* ends with a NULL name */
    int (*run)(const cli_call *call);
} cli_command;

struct cli_call {
    const cli_command *command;
    char **operands;
    int operand_count;
    const char **names, **values; /* the options given, in order */
    int option_count;
    kwit_host host; /* prints every error and warning of a load to standard error */
};

bool cli_flag(const cli_call *call, const char *name);
/* The last value given, or `absent`. */
const char *cli_text(const cli_call *call, const char *name, const char *absent);
/* These leave `value` alone if the option is absent, and return false after saying what is wrong. */
bool cli_number(const cli_call *call, const char *name, double low, double high, double *value);
bool cli_integer(const cli_call *call, const char *name, int64_t low, int64_t high, int64_t *value);

/* These print "kartwit: ..." to standard error, and return CLI_BAD_CALL and CLI_FAILED. */
KWIT_PRINTF(2) int cli_bad_call(const cli_call *call, const char *format, ...);
KWIT_PRINTF(1) int cli_failed(const char *format, ...);
/* The same two for a function that returns success as a bool: they return false. */
KWIT_PRINTF(2) bool cli_call_error(const cli_call *call, const char *format, ...);
KWIT_PRINTF(1) bool cli_error(const char *format, ...);

/* An output that replaces its file whole or not at all. A NULL path or "-" is standard output. */
typedef struct cli_output {
    FILE *file;
    char *path, *temporary;
} cli_output;

bool cli_output_open(cli_output *output, const char *path);
/* Keeps the file if `keep` and every write succeeded. False if it was not kept, after saying why a write
 * failed. Does nothing to a zeroed output. */
bool cli_output_close(cli_output *output, bool keep);
kwit_sink cli_sink(FILE *file);
/* main calls these before and after a command. The first sets up the signal handlers. The second returns
 * false, after saying why, if a write to standard output failed. */
void cli_outputs_begin(void);
bool cli_outputs_end(void);
/* No output may replace one of these files. The list ends with NULL, and must stay valid. */
void cli_outputs_protect(char *const *paths);

/* A bar on standard error, on a terminal only. A fraction of 1 clears it. */
void cli_progress(const char *label, double fraction);

#endif
