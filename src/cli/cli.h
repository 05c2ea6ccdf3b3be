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
    kwit_host host; /* prints every error and warning of a load, and notes the files that it reads */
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

/* Users' text, with a ? for each control character. The first returns how many characters it printed. The
 * second is for an argument of printf, as in cli_plain(name).text. */
int cli_print_text(const char *text, FILE *file);
typedef struct cli_plain_text {
    char text[KWIT_MAX_PATH_BYTES + 1];
} cli_plain_text;
cli_plain_text cli_plain(const char *text);

/* An output of the command. No file changes until the whole command has succeeded. A NULL path or "-" is
 * standard output. */
typedef struct cli_output {
    FILE *file;
    struct cli_destination *destination;
} cli_output;

/* When an output whose name the tool chose may replace a file. */
typedef struct cli_unnamed {
    const char *mark;   /* found near the start of a file that the tool wrote; NULL for a sealed file */
    const char *advice; /* for when it may not */
} cli_unnamed;

/* False, after saying why, if the file cannot be written, was read by the command, or is another output. */
bool cli_output_open(cli_output *output, const char *path);
/* `unnamed` must stay valid until the output is closed. */
bool cli_output_open_unnamed(cli_output *output, const char *path, const cli_unnamed *unnamed);
/* Finishes the file if `keep` and every write succeeded. False if not, after saying why a write failed. Does
 * nothing to a zeroed output. */
bool cli_output_close(cli_output *output, bool keep);
kwit_sink cli_sink(FILE *file);
/* main calls these before and after a command. The first makes an interrupt tidy up. The second puts every
 * finished output in place if `keep`, and drops them otherwise. It returns whether they are in place, after
 * saying what failed. */
void cli_outputs_begin(void);
bool cli_outputs_end(bool keep);
/* Names one more file for an interrupt to remove, or NULL for none. The path is not copied. */
void cli_remove_on_interrupt(const char *path);

/* No output may replace this file; "-" also stands for standard input. The call's host notes every file that
 * a load opens, so this is for files that are opened in other ways. */
void cli_input_note(const char *path);
void cli_inputs_forget(void);

/* A bar on standard error, on a terminal only. A fraction of 1 clears it. */
void cli_progress(const char *label, double fraction);

#endif
