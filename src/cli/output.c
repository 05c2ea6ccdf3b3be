/* Output files. Each is written under a temporary name in its own folder. All of a command's outputs are put
 * in place together, once the command has succeeded. */
#define _XOPEN_SOURCE 700

#include "cli/cli.h"
#include "cli/inputs.h"
#include "cli/seal.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEMPORARY_NAME ".kartwit-XXXXXX"

enum {
    MOST_OUTPUTS = 64,
    MARK_BYTES = 1024, /* at the start of a file, in which its writer's mark is looked for */
    COPY_BYTES = 1 << 14,
};

struct cli_destination {
    char *name;               /* as the user gave it */
    char *path;               /* with links followed; NULL for a stream */
    char *volatile temporary; /* NULL for a stream */
    cli_file_info old;        /* of the file if it exists, and otherwise of its folder */
    bool exists;
    bool finished;
    const cli_unnamed *unnamed; /* NULL if the user named it */
};

typedef struct cli_destination destination;

static destination destinations[MOST_OUTPUTS];
static int destination_count;
static const char *volatile doomed_path; /* an interrupt removes it too */
static bool stdout_taken, stdout_reported;
/* The errno of the last failed write to a sink. stdio remembers that a write failed, but not why. */
static int write_error;

/* ---- Faults ---- */

static const char *advice_for(int cause) {
    switch (cause) {
    case ENOENT:
        return "create its folder first";
    case ENOSPC:
    case EFBIG:
#ifdef EDQUOT
    case EDQUOT:
#endif
        return "make room, or write elsewhere";
    case EBUSY:
        return "close the program that has it open";
    case EPIPE:
        return "its reader stopped early";
    default:
        return "write elsewhere";
    }
}

static bool cannot_write(const char *name, int cause) {
    return cli_error("cannot write %s: %s; %s", name, strerror(cause), advice_for(cause));
}

/* 0, or the errno of a write that failed. */
static int flush(FILE *file) {
    bool flushed = fflush(file) == 0;
    if (flushed && !ferror(file))
        return 0;
    int cause = flushed ? write_error : errno;
    /* Windows has no errno of its own for a pipe whose reader has gone. */
    cli_file_info stream;
    if (cli_stream_info(file, &stream) && stream.kind == CLI_FILE_PIPE)
        return EPIPE;
    return cause ? cause : EIO;
}

static bool flush_stdout(void) {
    int cause = flush(stdout);
    if (cause != 0 && !stdout_reported)
        cannot_write("standard output", cause);
    stdout_reported |= cause != 0;
    return cause == 0;
}

/* ---- Where an output goes ---- */

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* The path of `name` in the folder of `path`. The caller frees it. */
static char *path_beside(const char *path, const char *name) {
    size_t folder = folder_length(path), size = folder + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        (void)snprintf(joined, size, "%.*s%s", (int)folder, path, name);
    return joined;
}

/* False with errno set. A device or a pipe cannot be replaced, so it gets no `path` and is written directly.
 */
static bool locate(destination *d) {
    d->exists = cli_path_info(d->name, &d->old);
    if (d->exists && d->old.kind != CLI_FILE_PLAIN)
        return true;
    if (!d->exists && (errno != ENOENT || !*d->name))
        return false;
    d->path = cli_follow_links(d->name);
    if (!d->path || d->exists)
        return d->path != NULL;
    char *folder = path_beside(d->path, ".");
    bool found = folder && cli_path_info(folder, &d->old);
    free(folder);
    return found;
}

static bool is_same_place(const destination *a, const destination *b) {
    if (a->exists != b->exists || !cli_is_same_file(&a->old, &b->old))
        return false;
    if (a->exists)
        return a->old.kind != CLI_FILE_DEVICE; /* /dev/null takes any number of outputs */
    return cli_is_same_name(a->path + folder_length(a->path), b->path + folder_length(b->path));
}

static bool is_standard_output(const destination *d) {
    cli_file_info stream;
    return d->path && d->exists && cli_stream_info(stdout, &stream) && cli_is_same_file(&stream, &d->old);
}

static bool is_no_input(const destination *d) {
    return !d->path || !d->exists || !cli_is_input(&d->old) ||
           cli_error("%s is also an input; give the output another name", d->name);
}

/* `d` is the newest destination. */
static bool is_free(const destination *d) {
    for (const destination *other = destinations; other < d; other++) {
        if (is_same_place(other, d))
            return cli_error("%s is named for two outputs; give each its own file", d->name);
    }
    if (is_standard_output(d))
        return cli_error("%s is named for two outputs, since standard output goes there too; give each its "
                         "own file",
                         d->name);
    return is_no_input(d);
}

/* ---- Writing ---- */

static FILE *open_temporary(destination *d) {
    if (d->exists && access(d->path, W_OK) != 0)
        return NULL;
    char *temporary = path_beside(d->path, TEMPORARY_NAME);
    FILE *file = temporary ? cli_create_temporary(temporary, d->exists ? &d->old : NULL) : NULL;
    if (file)
        d->temporary = temporary;
    else
        free(temporary);
    return file;
}

static bool open_stdout(cli_output *output) {
    if (stdout_taken)
        return cli_error("standard output is named for two outputs; give one of them a file");
    stdout_taken = true;
    output->file = stdout;
    return true;
}

bool cli_output_open_unnamed(cli_output *output, const char *path, const cli_unnamed *unnamed) {
    *output = (cli_output){0};
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return open_stdout(output);
    if (destination_count == MOST_OUTPUTS)
        return cli_error("a command writes at most %d files; ask for fewer", MOST_OUTPUTS);
    destination *d = &destinations[destination_count];
    *d = (destination){.name = strdup(path), .unnamed = unnamed};
    if (!d->name || !locate(d)) {
        int cause = errno;
        free(d->name);
        free(d->path);
        return cannot_write(path, cause);
    }
    destination_count++;
    if (!is_free(d))
        return false;
    *output = (cli_output){d->path ? open_temporary(d) : fopen(path, "wb"), d};
    return output->file || cannot_write(path, errno);
}

bool cli_output_open(cli_output *output, const char *path) {
    return cli_output_open_unnamed(output, path, NULL);
}

static bool has_mark(FILE *file, const char *mark) {
    char start[MARK_BYTES + 1] = {0};
    return fread(start, 1, MARK_BYTES, file) > 0 && strstr(start, mark);
}

/* Whether the old file holds nothing of the user's. */
static bool may_replace_unnamed(const destination *d) {
    FILE *old = fopen(d->path, "rb");
    const char *mark = d->unnamed->mark;
    bool ours = old && (mark ? has_mark(old, mark) : cli_is_sealed(old));
    if (old)
        (void)fclose(old);
    return ours || cli_error("%s already exists, and you did not name it; %s", d->name, d->unnamed->advice);
}

bool cli_output_close(cli_output *output, bool keep) {
    cli_output open = *output;
    *output = (cli_output){0};
    if (!open.file)
        return keep;
    if (open.file == stdout)
        return flush_stdout() && keep;
    destination *d = open.destination;
    int cause = flush(open.file);
    if (fclose(open.file) != 0 && cause == 0)
        cause = errno;
    if (cause != 0)
        return cannot_write(d->name, cause);
    bool needs_leave = d->unnamed && d->path && d->exists;
    d->finished = keep && (!needs_leave || may_replace_unnamed(d));
    return d->finished;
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

/* ---- Putting the outputs in place ---- */

static bool is_ready(const destination *d) {
    return d->finished && d->temporary;
}

static bool has_hard_links(const destination *d) {
    return d->exists && d->old.links > 1;
}

/* A rename would part a file from its other names, so it is written over. The new bytes have just fitted on
 * the same disk; if the copy fails all the same, they are left under their temporary name. */
static bool copy_in_place(destination *d) {
    FILE *from = fopen(d->temporary, "rb"), *to = from ? fopen(d->path, "wb") : NULL;
    int cause = to ? 0 : errno;
    char bytes[COPY_BYTES];
    for (size_t count = COPY_BYTES; cause == 0 && count == COPY_BYTES;) {
        count = fread(bytes, 1, COPY_BYTES, from);
        if (ferror(from) || fwrite(bytes, 1, count, to) != count)
            cause = errno;
    }
    if (to && fclose(to) != 0 && cause == 0)
        cause = errno;
    if (from)
        (void)fclose(from);
    if (cause == 0)
        return true;
    cli_error("cannot write %s: %s; its new content is in %s", d->name, strerror(cause), d->temporary);
    free(d->temporary);
    d->temporary = NULL;
    return false;
}

static bool rename_into_place(destination *d) {
    if (!cli_replace_file(d->temporary, d->path))
        return cannot_write(d->name, errno);
    free(d->temporary);
    d->temporary = NULL;
    return true;
}

/* In order of how likely each step is to fail. A file may have been read after its output was opened. */
static bool put_in_place(void) {
    const destination *end = destinations + destination_count;
    bool ok = true;
    for (destination *d = destinations; ok && d < end; d++)
        ok = !is_ready(d) || is_no_input(d);
    for (destination *d = destinations; ok && d < end; d++)
        ok = !is_ready(d) || !has_hard_links(d) || copy_in_place(d);
    for (destination *d = destinations; ok && d < end; d++)
        ok = !is_ready(d) || has_hard_links(d) || rename_into_place(d);
    return ok;
}

static void remove_temporaries(void) {
    for (int i = 0; i < destination_count; i++)
        if (destinations[i].temporary)
            (void)unlink(destinations[i].temporary);
}

static void on_interrupt(int number) {
    remove_temporaries();
    if (doomed_path)
        (void)unlink(doomed_path);
    cli_end_by_interrupt(number);
}

void cli_remove_on_interrupt(const char *path) {
    doomed_path = path;
}

void cli_outputs_begin(void) {
    (void)cli_catch_interrupts(on_interrupt);
}

bool cli_outputs_end(bool keep) {
    bool ok = flush_stdout();
    /* An interrupt waits, so that it cannot leave some outputs new and some old. */
    cli_hold_interrupts();
    ok = ok && keep && put_in_place();
    remove_temporaries();
    while (destination_count > 0) {
        destination *d = &destinations[--destination_count];
        free(d->name);
        free(d->path);
        free(d->temporary);
    }
    stdout_taken = false;
    cli_release_interrupts();
    return ok;
}
