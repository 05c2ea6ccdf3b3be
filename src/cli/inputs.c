/* The files that a command has read. They are known by device and inode, so no spelling of a path, and no
 * link, can hide one. */
#define _XOPEN_SOURCE 700

#include "cli/inputs.h"

#include "cli/cli.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 64
};

typedef struct identity {
    dev_t device;
    ino_t inode;
} identity;

/* Files may be loaded on any thread. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static identity *inputs;
static size_t count, capacity;
static bool incomplete; /* memory ran out, so any file may be an input */

bool cli_is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static void add(const struct stat *file) {
    if (count == capacity) {
        size_t more = 2 * capacity + FIRST_CAPACITY;
        identity *larger = realloc(inputs, more * sizeof *inputs);
        if (!larger) {
            incomplete = true;
            return;
        }
        inputs = larger;
        capacity = more;
    }
    inputs[count++] = (identity){file->st_dev, file->st_ino};
}

void cli_input_note(const char *path) {
    struct stat named, piped;
    (void)pthread_mutex_lock(&lock);
    if (stat(path, &named) == 0)
        add(&named);
    if (strcmp(path, "-") == 0 && fstat(STDIN_FILENO, &piped) == 0)
        add(&piped);
    (void)pthread_mutex_unlock(&lock);
}

bool cli_is_input(const struct stat *file) {
    (void)pthread_mutex_lock(&lock);
    bool found = incomplete;
    for (size_t i = 0; !found && i < count; i++)
        found = inputs[i].device == file->st_dev && inputs[i].inode == file->st_ino;
    (void)pthread_mutex_unlock(&lock);
    return found;
}

void cli_inputs_forget(void) {
    free(inputs);
    inputs = NULL;
    count = capacity = 0;
    incomplete = false;
}
