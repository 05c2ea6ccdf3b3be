/* What the tool needs of the operating system, beyond standard C. system_posix.c supplies it, or
 * system_windows.c with console_windows.c. Paths are UTF-8, with forward slashes. */
#ifndef KWIT_CLI_SYSTEM_H
#define KWIT_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* main calls this first. Afterwards the standard streams carry UTF-8 bytes unchanged, a closed pipe or a size
 * limit fails a write instead of ending the program, and paths among the arguments have forward slashes. */
void cli_system_begin(char **arguments);

/* ---- Files ---- */

typedef enum cli_file_kind {
    CLI_FILE_PLAIN,
    CLI_FILE_FOLDER,
    CLI_FILE_DEVICE,
    CLI_FILE_PIPE,
} cli_file_kind;

typedef struct cli_file_info {
    cli_file_kind kind;
    uint64_t device, node; /* together, they identify a file under any of its names */
    uint64_t size;         /* bytes */
    uint64_t modified;     /* in the system's finest unit; it is only good for comparing */
    uint32_t links;        /* hard links */
    uint32_t permissions;
} cli_file_info;

/* Both follow symbolic links, and return false with errno set. */
bool cli_path_info(const char *path, cli_file_info *info);
bool cli_stream_info(FILE *stream, cli_file_info *info);

static inline bool cli_is_same_file(const cli_file_info *a, const cli_file_info *b) {
    return a->device == b->device && a->node == b->node;
}

/* Whether two names in one folder would be the same file. */
bool cli_is_same_name(const char *a, const char *b);

/* The caller frees these two results, which are NULL with errno set on failure. The first is the absolute
 * path of a file that exists. The second is the end of a chain of symbolic links, which need not exist. */
char *cli_real_path(const char *path);
char *cli_follow_links(const char *path);

/* Creates a file that is to replace `old`, or to be a new file if that is NULL. The XXXXXX at the end of
 * `path` is filled in. NULL with errno set. */
FILE *cli_create_temporary(char *path, const cli_file_info *old);
/* Renames a file, over another if there is one. False with errno set. */
bool cli_replace_file(const char *from, const char *to);

/* ---- Interrupts: Ctrl-C, or a request to end ---- */

/* It gets a signal's number. It may run in a signal handler or on another thread. */
typedef void cli_interrupt_handler(int number);

/* Returns the handler that it replaces. */
cli_interrupt_handler *cli_catch_interrupts(cli_interrupt_handler *handler);
/* An interrupt that comes between these two calls waits for the second. */
void cli_hold_interrupts(void);
void cli_release_interrupts(void);
/* Ends the program as the interrupt would have, had it not been caught. */
void cli_end_by_interrupt(int number);

/* ---- Time ---- */

/* Nanoseconds since 1970. */
int64_t cli_now(void);
void cli_sleep(int32_t milliseconds);
/* Seconds from some fixed moment. Where the system measures it finely enough this is processor time, which
 * other programs disturb less than they do wall-clock time. */
double cli_stopwatch(void);

/* Whether a stream goes to a terminal. */
bool cli_is_terminal(FILE *stream);

#endif
