/* Output files. Each is written under a temporary name in the same folder, and renamed when it is complete.
 */
#define _XOPEN_SOURCE 700

#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_ENDING ".XXXXXX"

enum {
    MOST_OPEN = 16,
    NEW_FILE_MODE = 0666,
};

/* The temporary files that the signal handler must remove. */
static char *volatile temporaries[MOST_OPEN];
/* The errno of the last failed write to a sink. stdio remembers that a write failed, but not why. */
static int write_error;
static bool stdout_reported;
static char *const *protected_paths; /* ends with NULL */

static void swap_temporary(const char *from, char *to) {
    for (int i = 0; i < MOST_OPEN; i++) {
        if (temporaries[i] == from) {
            temporaries[i] = to;
            return;
        }
    }
}

static void remove_temporaries(int number) {
    for (int i = 0; i < MOST_OPEN; i++)
        if (temporaries[i])
            (void)unlink(temporaries[i]);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void cli_outputs_begin(void) {
    /* A closed pipe or a size limit then fails the write, which we report. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < KWIT_COUNT(INTERRUPTS); i++)
        if (signal(INTERRUPTS[i], remove_temporaries) == SIG_IGN)
            (void)signal(INTERRUPTS[i], SIG_IGN);
}

static const char *advice_for(int cause) {
    switch (cause) {
    case ENOENT:
        return "create its folder first";
    case ENOSPC:
    case EFBIG:
    case EDQUOT:
        return "make room, or write elsewhere";
    case EPIPE:
        return "its reader stopped early";
    default:
        return "write elsewhere";
    }
}

static bool cannot_write(const char *name, int cause) {
    cli_failed("cannot write %s: %s; %s", name, strerror(cause), advice_for(cause));
    return false;
}

/* 0, or the errno of a write that failed. */
static int flush(FILE *file) {
    if (fflush(file) != 0)
        return errno;
    if (!ferror(file))
        return 0;
    return write_error ? write_error : EIO;
}

bool cli_outputs_end(void) {
    int cause = flush(stdout);
    if (cause != 0 && !stdout_reported)
        cannot_write("standard output", cause);
    stdout_reported |= cause != 0;
    return cause == 0;
}

static FILE *open_beside(cli_output *output, mode_t mode) {
    size_t size = strlen(output->path) + sizeof TEMPORARY_ENDING;
    output->temporary = malloc(size);
    if (!output->temporary)
        return NULL;
    (void)snprintf(output->temporary, size, "%s" TEMPORARY_ENDING, output->path);
    int descriptor = mkstemp(output->temporary);
    if (descriptor < 0)
        return NULL;
    (void)fchmod(descriptor, mode);
    FILE *file = fdopen(descriptor, "wb");
    if (file) {
        swap_temporary(NULL, output->temporary);
    } else {
        (void)close(descriptor);
        (void)unlink(output->temporary);
    }
    return file;
}

/* Of two outputs to one file, only the last to close would be kept. */
static bool is_being_written(const char *path) {
    size_t length = strlen(path);
    for (int i = 0; i < MOST_OPEN; i++) {
        const char *other = temporaries[i];
        if (other && strlen(other) == length + strlen(TEMPORARY_ENDING) && strncmp(other, path, length) == 0)
            return true;
    }
    return false;
}

void cli_outputs_protect(char *const *paths) {
    protected_paths = paths;
}

static bool is_protected(const struct stat *file) {
    for (char *const *path = protected_paths; path && *path; path++) {
        struct stat other;
        if (stat(*path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino)
            return true;
    }
    return false;
}

static void free_output(cli_output *output) {
    free(output->path);
    free(output->temporary);
    *output = (cli_output){0};
}

bool cli_output_open(cli_output *output, const char *path) {
    *output = (cli_output){.file = stdout};
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return true;
    struct stat old;
    bool exists = stat(path, &old) == 0, replaces = exists && S_ISREG(old.st_mode);
    if (replaces && is_protected(&old)) {
        cli_failed("%s is also an input; give the output another name", path);
        *output = (cli_output){0};
        return false;
    }
    mode_t mask = umask(0);
    (void)umask(mask);
    /* A link is written through; a device or a pipe cannot be replaced, so it is written directly. */
    output->path = replaces ? realpath(path, NULL) : strdup(path);
    if (output->path && is_being_written(output->path)) {
        cli_failed("%s is named for two outputs; give each its own file", path);
        free_output(output);
        return false;
    }
    if (!output->path || (replaces && access(path, W_OK) != 0))
        output->file = NULL;
    else if (replaces || (!exists && *path))
        output->file = open_beside(output, replaces ? old.st_mode : NEW_FILE_MODE & ~mask);
    else
        output->file = fopen(path, "wb");
    if (output->file)
        return true;
    cannot_write(path, errno);
    free_output(output);
    return false;
}

bool cli_output_close(cli_output *output, bool keep) {
    if (!output->file)
        return keep;
    if (output->file == stdout) {
        free_output(output);
        return cli_outputs_end() && keep;
    }
    int cause = flush(output->file);
    if (fclose(output->file) != 0 && cause == 0)
        cause = errno;
    if (output->temporary) {
        if (keep && cause == 0 && rename(output->temporary, output->path) != 0)
            cause = errno;
        if (!keep || cause != 0)
            (void)unlink(output->temporary);
        swap_temporary(output->temporary, NULL);
    }
    if (cause != 0)
        cannot_write(output->path, cause);
    free_output(output);
    return keep && cause == 0;
}

static bool write_to_file(void *file, const void *data, size_t length) {
    if (fwrite(data, 1, length, file) == length)
        return true;
    write_error = errno;
    return false;
}

kwit_sink cli_sink(FILE *file) {
    return (kwit_sink){write_to_file, file};
}
